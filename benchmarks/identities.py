"""Identities against the entity clusters of ECB+: `python -m benchmarks DATA identities`.

It counts pairs of gold mentions, from two articles of one story, that are both in a chain with a name.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations

import polars as pl

from benchmarks.bench import Bench, markdown
from themeflow.etl.coreference.linking import link_entities
from themeflow.etl.stage import Inputs
from training.ecb import TEST_TOPICS, Story, stories

Linker = Callable[[Inputs], pl.DataFrame]


def by_spelling(inputs: Inputs) -> pl.DataFrame:
    return inputs["mentions"].drop_nulls("entity").select("mention_id", entity_id=pl.col("entity").str.to_lowercase())


def labelled(story: Story, linker: Linker) -> list[tuple[str, str, str]]:
    """The article, gold cluster and identity of each gold mention that has one."""
    linked = story.inputs["mentions"].join(linker(story.inputs), "mention_id")
    found = {row[:2]: row[2:] for row in linked.select("sentence_id", "head", "document_id", "entity_id").iter_rows()}
    heads = zip(story.mentions, story.heads(), strict=True)
    return [(found[head][0], cluster, found[head][1]) for (cluster, _), head in heads if head in found]


def scores(measured: Iterable[Story], linker: Linker) -> tuple[float, float, float]:
    """Precision, recall and F1."""
    pairs = Counter(
        (first[1] == second[1], first[2] == second[2])
        for story in measured
        for first, second in combinations(labelled(story, linker), 2)
        if first[0] != second[0]
    )
    right = pairs[True, True]
    precision, recall = right / (right + pairs[False, True]), right / (right + pairs[True, False])
    return precision, recall, 2 * precision * recall / (precision + recall)


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    measured = list(stories(bench.data / "gold" / "events", TEST_TOPICS, ("mentions",), "entities"))
    linkers: dict[str, Linker] = {"same spelling": by_spelling, "`identities`": link_entities}
    rows = [[name, *(f"{score:.3f}" for score in scores(measured, linker))] for name, linker in linkers.items()]
    yield "identities", markdown(["linked by", "precision", "recall", "F1"], rows)
