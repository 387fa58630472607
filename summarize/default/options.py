"""Every wording that the search may choose, with its terms and the referents that it introduces."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from themeflow.etl.language.stems import stems
from themeflow.etl.topics.concepts.coverage import Uses, describe, find_uses
from themeflow.summarize.default.material import Material
from themeflow.summarize.default.search import Flags, Indexes, Values
from themeflow.summarize.default.wordings import Cues, Wording, verbatim_wordings, wordings_of
from themeflow.types import Budget

# From this many words, a summary has room for passages of an article.
_PASSAGES = 200
SAME_EVENTS = 21  # days
# What a brief must tell, even if it has to leave "the government" unexplained.
_VITAL = ("central", "development")
_DATES = ("date", "dated", "day")


@dataclass(frozen=True)
class Options:
    """`sentence` is each wording's row in the material, and `described` has a row for each of `uses.terms`."""

    wordings: list[Wording]
    sentence: Indexes
    uses: Uses
    described: pl.DataFrame

    @cached_property
    def is_name(self) -> Flags:
        return (self.described["kind"] == "name").fill_null(False).to_numpy()

    @cached_property
    def dated(self) -> Flags:
        """The wordings in which an edit gives a date."""
        return np.array([any(edit.kind in _DATES and edit.replacement for edit in w.edits) for w in self.wordings])

    def datable(self, sentences: int) -> Flags:
        """Which of so many sentences have a `dated` wording."""
        return np.bincount(self.sentence, self.dated, sentences) > 0


def list_options(material: Material, budget: Budget, verbatim: bool) -> Options:
    chances = dict(zip(material.concepts["term"].to_list(), material.concepts["chance"].to_list(), strict=True))
    present: set[str] = set()
    for source in material.sources:
        own = stems(" ".join([source.text, *(need.first or "" for need in source.needs)]))
        present.update(own, map(" ".join, pairwise(own)))

    is_long = budget.words >= _PASSAGES

    @cache
    def worth(text: str) -> float:
        return sum(chances.get(word, 0) for word in stems(text))

    def recurs(cues: Cues) -> bool:
        return (is_long and cues.article is not None) or not present.isdisjoint(cues.terms)

    found = [
        (row, wording)
        for row, source in enumerate(material.sources)
        for wording in (verbatim_wordings(source) if verbatim else wordings_of(source, worth, recurs))
        if budget.cost(wording.text) <= budget.limit
    ]
    statements = material.statements.iter_rows()
    vital = {material.row_of.get(id) for id, _, job, _, weight in statements if job in _VITAL and weight == 1}
    found += [(row, own) for row, w in found if row in vital for own in _presuming(w)]
    if is_long:
        found += [(row, _in_passage(w)) for row, w in found if any(cues.article for cues in w.after)]
    uses = find_uses([wording.text for _, wording in found])
    rows = np.array([row for row, _ in found], dtype=np.intp)
    return Options([wording for _, wording in found], rows, uses, describe(uses.terms, material.concepts))


def _presuming(wording: Wording) -> Iterator[Wording]:
    """As the first sentence, or after one on the same events. After another case, "the verdict" would mislead."""
    if article := next((cues.article for cues in wording.after if cues.article), None):
        plain = replace(wording, after=tuple(cues for cues in wording.after if not cues.article), presumes=True)
        yield replace(plain, before=(*plain.before, Cues(frozenset())))
        yield replace(plain, after=(*plain.after, Cues(frozenset(), article)))


def _in_passage(wording: Wording) -> Wording:
    """Straight after the sentence before it in its article, a description has the context that its writer gave it."""
    return replace(wording, after=tuple(cues for cues in wording.after if not cues.article), continues=True)


def ones(shape: tuple[int, int], rows: ArrayLike, columns: ArrayLike) -> Values:
    matrix = np.zeros(shape, dtype=np.float32)
    matrix[np.asarray(rows, dtype=np.intp), np.asarray(columns, dtype=np.intp)] = 1
    return matrix


def introductions(material: Material, options: Options, cues: Sequence[Cues]) -> tuple[Flags, Flags]:
    """Whether each wording introduces each referent, and whether it puts another in its place: "a second virus"."""
    uses = options.uses
    column = {term: number for number, term in enumerate(uses.terms)}
    pairs = [(column[term], number) for number, own in enumerate(cues) for term in own.terms if term in column]
    terms, referents = np.array(pairs, np.intp).reshape(-1, 2).T
    named, place = np.unique(terms, return_inverse=True)
    used = np.isin(uses.term, named)
    has = ones((len(options.wordings), len(named)), uses.wording[used], np.searchsorted(named, uses.term[used]))
    worded = has @ ones((len(named), len(cues)), place, referents) > 0
    same = _same_events(material, options, cues)
    return (worded | np.array([not own.terms for own in cues], bool)) & same, worded & ~same


def _same_events(material: Material, options: Options, cues: Sequence[Cues]) -> Flags:
    """Whether each wording is on the events of each need's article: from it, or of its time with mostly its names."""
    number_of = {id: number for number, id in enumerate(material.sentences["document_id"].unique(maintain_order=True))}
    article = material.sentences["document_id"].rle_id().to_numpy()[options.sentence]
    naming = options.is_name[options.uses.term]
    names, name = np.unique(options.uses.term[naming], return_inverse=True)
    has = ones((len(article), len(names)), options.uses.wording[naming], name)
    shared = has @ ones((len(names), len(number_of)), name, article[options.uses.wording[naming]])
    near = (shared > 0) & (2 * shared >= has.sum(axis=1, keepdims=True))
    days = material.sentences.unique("document_id", maintain_order=True)["date"].cast(pl.Float64).to_numpy()
    near &= ~(np.abs(days[article, None] - days) > SAME_EVENTS)
    near[np.arange(len(article)), article] = True
    anywhere = np.column_stack([near, np.ones(len(article), bool)])
    return anywhere[:, [number_of.get(own.article, -1) for own in cues]]
