"""The model-labelled stories in `story_labels.csv`, which say what fault each of a story's candidates would add.

A sentence is given by its corpus, topic, document and offsets, and has a `number` within its topic.

- `worth`: 2 for a main point, 1 for a detail that an editor would let stand, and 0 for what nobody would miss.
- `opener`: 2 for an excellent first sentence, 1 for one that would do, and 0 for one that would be faulted there.
- `stale`: it gives as current, or as still to come, what a later article overtook.
- `garbled`: it is ungrammatical, or holds debris.
- `needs`: the numbers of the sentences without which it is unclear after another article's opening, given that people
  are named in full, pronouns replaced, a leading "But" dropped and weekdays rewritten. 0 stands for what no one gives.
- `facts`: letters for what it tells. Two sentences that share one would be faulted for repeating each other.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from themeflow import Collection
from themeflow.etl.stage import Inputs
from themeflow.summarize.default.search import Flags
from themeflow.workspace.building.tasks import StoredFrames
from themeflow.workspace.stages import with_required
from training.corpora import in_workspace

LABELS = Path(__file__).with_name("story_labels.csv")
_SAMPLED = "duc2006"  # its topics have 25 articles, of which 10 are labelled
_PLACE = ["document_id", "start_char", "end_char"]


@dataclass(frozen=True)
class Story:
    """`labels` has a row for each labelled sentence that is still split in the same way, with its `sentence_id`."""

    corpus: str
    name: str
    labels: pl.DataFrame

    def of(self, ids: pl.Series) -> "Story":
        """With a row for each of some sentences, in their order. It is null for one that has no labels."""
        return Story(
            self.corpus, self.name, ids.to_frame().join(self.labels, "sentence_id", "left", maintain_order="left")
        )

    @cached_property
    def facts(self) -> list[set[str]]:
        return [set(own.split()) for own in self.labels["facts"].fill_null("")]

    @cached_property
    def retells(self) -> Flags:
        return np.array([[bool(a & b) for b in self.facts] for a in self.facts])

    @cached_property
    def explains(self) -> Flags:
        """`[a, b]` says that a is all that b needs, or tells every fact of that."""
        row_of = {str(number): row for row, number in enumerate(self.labels["number"])}
        stands_for = np.array([[bool(b) and b <= a for b in self.facts] for a in self.facts]) | np.eye(
            len(self.facts), dtype=bool
        )
        found = np.zeros_like(stands_for)
        for row, needs in enumerate(self.labels["needs"]):
            if needs and row_of.keys() >= set(needs.split()):
                found[:, row] = stands_for[:, [row_of[number] for number in needs.split()]].all(axis=1)
        return np.asarray(found)


def stories(data: Path, corpora: Sequence[str], stages: Sequence[str]) -> Iterator[tuple[Story, Collection, Inputs]]:
    """Each story with its collection, and the frames of these stages and of those that they need."""
    labels = pl.read_csv(LABELS, schema_overrides={"needs": pl.String})
    for corpus in corpora:
        with in_workspace(data, corpus, stages, corpus == _SAMPLED) as (session, names):
            collections = [session.collection(name) for name in names]
            ids = {own.name: own.sentences["document_id"].unique().sort().to_list() for own in collections}
            every = sorted(set().union(*ids.values()))
            stored = StoredFrames(session.database, with_required(stages), every, names)
            for collection in collections:
                name, sentences = collection.name, collection.sentences.select("sentence_id", *_PLACE)
                own = labels.filter(corpus=corpus, topic=name).join(sentences, _PLACE, maintain_order="left")
                yield (
                    Story(corpus, name, own.drop(_PLACE)),
                    collection,
                    Inputs(stored.part(ids[name], name), None, name),
                )


def folds(names: Sequence[str], count: int = 5) -> list[int]:
    """The sets of one update topic, such as D0703A-A and D0703A-B, share a fold."""
    topics = sorted({name.partition("-")[0] for name in names})
    return [topics.index(name.partition("-")[0]) % count for name in names]
