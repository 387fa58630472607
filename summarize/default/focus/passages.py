"""The sentences that may answer a question, each worded as it would be shown. That wording is what gets ranked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from themeflow.etl.meaning.encoder import Vectors
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.faults import retelling_chances, same_fact_chances
from themeflow.summarize.default.focus.material import KNOWABLE, divide
from themeflow.summarize.default.focus.novelty import Reader, new_sentences
from themeflow.summarize.default.focus.retrieval import read_vectors, vector_of
from themeflow.summarize.default.focus.story import Floats, read_story
from themeflow.summarize.default.material import Material, read_material
from themeflow.summarize.default.options import Options, list_options
from themeflow.summarize.default.wordings import Cues, Source, Wording
from themeflow.summarize.method import Request

_SHORTLIST = 44
# The articles of each story that may hold the answer.
Places = Sequence[tuple[Collection, list[str]]]


@dataclass(frozen=True, eq=False)
class Shortlist:
    """One story's share of the closest sentences. `unexplained` has the cues that each would need for a stranger."""

    collection: Collection
    material: Material
    options: Options
    unexplained: list[list[Cues]]

    @cached_property
    def retold(self) -> Floats:
        return retelling_chances(self.material, self.options, same_fact_chances(self.material))


@dataclass(frozen=True)
class Passage:
    """`number` is its wording's place among the shortlist's options, and `answer` the words of it that answer."""

    shortlist: Shortlist
    number: int
    cosine: float
    answer: str = ""

    @property
    def row(self) -> int:
        return int(self.shortlist.options.sentence[self.number])

    @property
    def sentence_id(self) -> str:
        return str(self.shortlist.material.sentences["sentence_id"][self.row])

    @property
    def vector(self) -> Vectors:
        return np.asarray(self.shortlist.material.sentences["vector"][self.row])

    @property
    def source(self) -> Source:
        return self.shortlist.material.sources[self.row]

    @property
    def wording(self) -> Wording:
        return self.shortlist.options.wordings[self.number]


def find_passages(places: Places, question: str, request: Request) -> list[Passage]:
    """The closest by meaning, no two with the same words."""
    if not places:
        return []
    rows = pl.concat(
        _sentences(collection, articles, question, request).with_columns(place=pl.lit(place))
        for place, (collection, articles) in enumerate(places)
    )
    ranked = rows.sort("cosine", descending=True, maintain_order=True)
    closest = ranked.unique(["place", "text"], keep="first", maintain_order=True).head(_SHORTLIST)
    found: list[Passage] = []
    for (place,), own in closest.group_by("place", maintain_order=True):
        found.extend(_worded(places[place][0], own.drop("place"), request))
    return found


def _sentences(collection: Collection, articles: list[str], question: str, request: Request) -> pl.DataFrame:
    rows, vectors = read_vectors(collection, articles)
    rows = rows.with_columns(vector=vectors, cosine=np.round((vectors @ vector_of(question)).astype(np.float64), 4))
    if request.since or request.known:
        story = collection.shared(read_story)
        read, unread = divide(collection, story, request)
        among = unread & story.sentences["sentence_id"].is_in(rows["sentence_id"].implode()).to_numpy()
        new = new_sentences(collection, story, Reader(collection, read), among) if read.height else among
        rows = rows.filter(pl.col("sentence_id").is_in(story.sentences["sentence_id"].filter(new).implode()))
    return rows


def _worded(collection: Collection, rows: pl.DataFrame, request: Request) -> Iterator[Passage]:
    """Each sentence's fullest wording that can stand first. It has none if what is overtaken in it cannot be cut."""
    material = read_material(collection, rows, collection.sql("default/concepts"))
    unexplained = [[n.cues for n in own.needs if not n.clear and n.first is None] for own in material.sources]
    material = replace(material, sources=list(map(_for_one_who_asked, material.sources)))
    shortlist = Shortlist(collection, material, list_options(material, request.budget, request.verbatim), unexplained)
    best: dict[int, tuple[int, int, int]] = {}
    for number, wording in enumerate(shortlist.options.wordings):
        if not wording.after and not wording.continues:
            row = int(shortlist.options.sentence[number])
            rank = (sum(cut.end - cut.start for cut in wording.cuts), len(wording.cuts), number)
            best[row] = min(best.get(row, rank), rank)
    return (Passage(shortlist, rank[-1], material.sentences["cosine"][row]) for row, rank in best.items())


def _for_one_who_asked(source: Source) -> Source:
    """Whoever asks about a story knows of "the fire". A pronoun still needs its antecedent."""
    return replace(source, needs=[replace(n, clear=True) if n.kind in KNOWABLE else n for n in source.needs])
