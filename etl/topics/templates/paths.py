"""Topical paths through WordNet, after Harabagiu and Maiorano (2002): the candidate slots of an ad hoc template."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl import wordnet

Ints = NDArray[np.int64]
TABLE_PATH = Path(__file__).parents[2] / "data" / "concept_links.parquet"
# Principle 2: a path has at most four relations, and so five synsets.
LONGEST = 4
# Principle 1: one path between two synsets may be an accident.
FEWEST_PATHS = 2


@dataclass(frozen=True)
class ConceptGraph:
    """Synset i points to `targets[offsets[i]:offsets[i + 1]]`. `topics` are those that a TOPIC relation points to."""

    offsets: Ints
    targets: Ints
    topics: Ints

    def paths(self, starts: Collection[int], ends: Collection[int]) -> Ints:
        """Each path without a loop from one of `starts` to one of `ends`, where the two principles hold.

        A row has a path's synsets; a short path repeats its last one.
        """
        is_end = np.zeros(len(self.offsets), dtype=bool)
        is_end[list(ends)] = True
        walks, found = np.array(sorted(starts), dtype=np.int64)[:, None], []
        for length in range(1, LONGEST + 1):
            firsts = self.offsets[walks[:, -1]]
            counts = self.offsets[walks[:, -1] + 1] - firsts
            rows = np.repeat(np.arange(len(walks)), counts)
            steps = self.targets[np.arange(len(rows)) + (firsts - counts.cumsum() + counts)[rows]]
            if length == LONGEST:
                rows, steps = rows[is_end[steps]], steps[is_end[steps]]
            walks = np.column_stack([walks[rows], steps])
            walks = walks[(walks[:, :-1] != walks[:, -1:]).all(axis=1)]
            found.append(walks[is_end[walks[:, -1]]][:, np.minimum(np.arange(LONGEST + 1), length)])
        paths = np.vstack(found)
        _, pairs, times = np.unique(paths[:, 0] * len(is_end) + paths[:, -1], return_inverse=True, return_counts=True)
        redundant: Ints = paths[times[pairs] >= FEWEST_PATHS]
        return redundant


@cache
def concept_graph() -> ConceptGraph:
    """IS-A, HAS-PART, ENTAIL, TOPIC, ANTONYM and GLOSS. Two relations between the same synsets are one link."""
    columns = {name: wordnet.lists("synsets", name) for name in ("hypernym", "part", "entails", "topic")}
    columns["other"] = wordnet.Lists.of(pl.read_parquet(TABLE_PATH, glob=False).to_series())
    count = len(columns["topic"].offsets) - 1
    edges = [np.repeat(np.arange(count), np.diff(each.offsets)) * count + each.values for each in columns.values()]
    ordered = np.sort(np.concatenate(edges))
    sources, targets = np.divmod(ordered[np.diff(ordered, prepend=-1) > 0], count)
    offsets = np.append(0, np.bincount(sources, minlength=count).cumsum())
    return ConceptGraph(offsets, targets, np.unique(columns["topic"].values).astype(np.int64))


def topical_concepts(senses: Mapping[str, Collection[int]], used: Mapping[int, float]) -> dict[str, set[int]]:
    """For each starting noun, the synsets on its topical paths. `used` weighs the concepts of the topic's signature.

    Paths lead from the noun to a topic synset or a concept of the signature, and from those concepts to the noun or
    to its own topic synset. Of a noun's `senses`, the one whose paths cover most weight is taken.
    """
    graph = concept_graph()
    starts = {sense for each in senses.values() for sense in each}
    outward = graph.paths(starts, {*graph.topics.tolist(), *used})
    own_topics = {sense: wordnet.related(sense, "topic") for sense in starts}
    inward = graph.paths(used, starts.union(*own_topics.values()))

    def concepts(sense: int) -> set[int]:
        paths = outward[outward[:, 0] == sense], inward[np.isin(inward[:, -1], (sense, *own_topics[sense]))]
        return {sense, *np.vstack(paths).ravel().tolist()}

    def weight(found: set[int]) -> float:
        return sum(value for concept, value in used.items() if concept in found)

    return {noun: max(map(concepts, each), key=weight) for noun, each in senses.items()}
