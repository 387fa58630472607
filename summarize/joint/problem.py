"""From a collection's material to the arrays that the search works on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from themeflow.etl.stems import stems
from themeflow.summarize.joint.coverage import Uses, chances_of_use, describe, find_uses
from themeflow.summarize.joint.material import Material
from themeflow.summarize.joint.search import SAME_FACT, Flags, Indexes, Problem, Values
from themeflow.summarize.joint.settings import Settings
from themeflow.summarize.joint.wordings import Cues, Wording, verbatim_wordings, wordings_of
from themeflow.types import Budget

_THOUSANDTHS = 1000
_SAME_NEWS = 10  # days
_SHORT_SUMMARY = 100  # words; a longer one has to use its main terms again and again


@dataclass(frozen=True)
class Options:
    """Every wording within the budget, and the row of its sentence in the material."""

    wordings: list[Wording]
    sentence: Indexes
    uses: Uses
    described: pl.DataFrame


def list_options(material: Material, budget: Budget, verbatim: bool) -> Options:
    chances = dict(material.concepts["term", "chance"].iter_rows())
    spread = Counter[str]()
    for source in material.sources:
        own = stems(" ".join([source.text, *(need.first or "" for need in source.needs)]))
        spread.update({*own, *map(" ".join, pairwise(own))})

    @cache
    def worth(text: str) -> float:
        return sum(chances.get(stem, 0) for stem in stems(text))

    found = [
        (row, wording)
        for row, source in enumerate(material.sources)
        for wording in (
            verbatim_wordings(source)
            if verbatim
            else wordings_of(source, worth, lambda cues: any(spread[cue] for cue in cues.terms))
        )
        if budget.cost(wording.text) <= budget.limit
    ]
    uses = find_uses([wording.text for _, wording in found])
    rows = np.array([row for row, _ in found], dtype=np.intp)
    return Options([wording for _, wording in found], rows, uses, describe(uses.terms, material.concepts))


def build_problem(material: Material, options: Options, budget: Budget, settings: Settings) -> Problem:
    wordings, sentence, uses, described = options.wordings, options.sentence, options.uses, options.described
    size = len(wordings)
    is_pair = described["term"].str.contains(" ", literal=True).to_numpy()
    scale = np.where(is_pair, settings.bigram, 1)
    stated, relevance = _stated(material, options)
    # Names recur in any good text. Other shared words suggest that two wordings state one fact.
    evidence_of = {kind: getattr(settings, f"same_{kind}") for kind in ("verb", "number", "noun", "phrase", "name")}
    is_name = (described["kind"] == "name").fill_null(False).to_numpy()
    telling_terms = described["kind"].replace_strict(evidence_of, default=0, return_dtype=pl.Int64).to_numpy()
    telling_terms = np.round(telling_terms * (1 - is_name * described["chance"].to_numpy()))
    term_worth = chances_of_use(described, max(budget.words, 100)) * scale[:, None]
    term_worth[:, 1:] -= (
        settings.repeat * _SHORT_SUMMARY / max(budget.words, _SHORT_SUMMARY) * telling_terms[:, None] / SAME_FACT
    )
    worth = _whole(np.vstack([term_worth, np.outer(settings.theme * relevance, np.eye(term_worth.shape[1])[0])]))
    owner = np.concatenate([uses.wording, stated[0]])
    term = np.concatenate([uses.term, len(uses.terms) + stated[1]])
    rank = np.minimum(np.concatenate([uses.rank, np.zeros_like(stated[1])]), worth.shape[1] - 1)
    sentences_with = np.bincount(np.unique(term * len(material.sources) + sentence[owner]) // len(material.sources))
    shared = sentences_with[term] > 1

    varying = shared & worth.any(axis=1)[term]
    kept, own_term = np.unique(term[varying], return_inverse=True)
    columns, column = np.unique(own_term * worth.shape[1] + rank[varying], return_inverse=True)
    evidence = np.append(telling_terms, [SAME_FACT] * len(relevance))
    telling = shared & (evidence[term] > 0)
    facts, fact = np.unique(term[telling], return_inverse=True)

    positions = material.sentences["position"].to_numpy()[sentence]
    prices = settings.sentence + settings.depth * np.log1p(positions)
    prices += [
        settings.cut * len(w.cuts) + settings.lean * sum(c.article is not None for c in w.after) for w in wordings
    ]
    named = np.bincount(uses.wording, is_name[uses.term], size) > 0
    themed = np.bincount(stated[0], np.minimum(relevance, 1)[stated[1]] ** 2, size)
    opening = np.bincount(uses.wording, (described["opening"].to_numpy() * scale)[uses.term] * (uses.rank == 0), size)
    dated = np.array([any(e.kind == "date" and e.replacement for e in wording.edits) for wording in wordings])
    days = material.sentences["date"].cast(pl.Float64)
    prices -= settings.distant * (dated & (np.abs((days - days.median()).to_numpy()) > _SAME_NEWS)[sentence])
    previous = _previous(material.sentences)
    cues = list(dict.fromkeys(cues for wording in wordings for cues in (*wording.after, *wording.before)))
    return Problem(
        sentence=sentence,
        cost=np.array([budget.cost(wording.text) for wording in wordings], dtype=np.int64),
        alone=np.bincount(owner, worth[term, rank] * ~shared, size).astype(np.float32) - _whole(prices),
        opening=_whole(
            settings.opening * opening
            + settings.lead * (positions == 0)
            + settings.dated * dated
            + settings.named * named
            + settings.main * themed
        ),
        uses=_ones((size, len(columns)), owner[varying], column),
        use_term=columns // worth.shape[1],
        use_rank=columns % worth.shape[1],
        worth=worth[kept],
        facts=_ones((size, len(facts)), owner[telling], fact),
        fact_weight=evidence[facts].astype(np.float32),
        supplies=_supplies(uses, cues, size) & _same_events(material, options, is_name, cues),
        requires=_marks(cues, [wording.after for wording in wordings]),
        forbids=_marks(cues, [wording.before for wording in wordings]),
        follows=np.where([wording.continues for wording in wordings], previous[sentence], -1),
        link=_links(material, previous, settings),
        clash=_clashes(material),
        disorder=_disorder(material.sentences),
    )


def _whole(values: ArrayLike) -> Values:
    return np.round(np.multiply(values, _THOUSANDTHS)).astype(np.float32)


def _ones(shape: tuple[int, int], rows: ArrayLike, columns: ArrayLike) -> Values:
    matrix = np.zeros(shape, dtype=np.float32)
    matrix[np.asarray(rows, dtype=np.intp), np.asarray(columns, dtype=np.intp)] = 1
    return matrix


def _stated(material: Material, options: Options) -> tuple[Indexes, np.ndarray]:
    """The (wording, fact) pairs for the themes and figures that no cut removes, and each fact's relevance."""
    places, relevance = defaultdict(list), {}
    for sentence_id, start, fact, own in material.statements.iter_rows():
        places[sentence_id].append((start, relevance.setdefault(fact, (len(relevance), own))[0]))
    ids = material.sentences["sentence_id"].to_list()
    pairs = {
        (number, fact)
        for number, (row, wording) in enumerate(zip(options.sentence.tolist(), options.wordings, strict=True))
        for start, fact in places[ids[row]]
        if not any(cut.start <= start < cut.end for cut in wording.cuts)
    }
    return np.array(sorted(pairs), dtype=np.intp).reshape(-1, 2).T, np.array([own for _, own in relevance.values()])


def _supplies(uses: Uses, cues: Sequence[Cues], size: int) -> Flags:
    column = {term: number for number, term in enumerate(uses.terms)}
    pairs = np.array([(column[c], n) for n, own in enumerate(cues) for c in own.terms if c in column], np.intp).reshape(
        -1, 2
    )
    named, place = np.unique(pairs[:, 0], return_inverse=True)
    used = np.isin(uses.term, named)
    has = _ones((size, len(named)), uses.wording[used], np.searchsorted(named, uses.term[used]))
    return has @ _ones((len(named), len(cues)), place, pairs[:, 1]) > 0


def _same_events(material: Material, options: Options, is_name: Flags, cues: Sequence[Cues]) -> Flags:
    """Whether each wording is about the events of each need's article: it is from it, or has mostly its names."""
    number_of = {id: number for number, id in enumerate(material.sentences["document_id"].unique(maintain_order=True))}
    article = material.sentences["document_id"].rle_id().to_numpy()[options.sentence]
    naming = is_name[options.uses.term]
    names, name = np.unique(options.uses.term[naming], return_inverse=True)
    has = _ones((len(article), len(names)), options.uses.wording[naming], name)
    shared = has @ _ones((len(names), len(number_of)), name, article[options.uses.wording[naming]])
    near = (shared > 0) & (2 * shared >= has.sum(axis=1, keepdims=True))
    near[np.arange(len(article)), article] = True
    anywhere = np.column_stack([near, np.ones(len(article), bool)])
    return anywhere[:, [number_of.get(own.article, -1) for own in cues]]


def _marks(cues: Sequence[Cues], lists: Sequence[Iterable[Cues]]) -> Values:
    column = {own: number for number, own in enumerate(cues)}
    pairs = np.array([(row, column[own]) for row, some in enumerate(lists) for own in some], np.intp).reshape(-1, 2)
    return _ones((len(lists), len(cues)), *pairs.T)


def _previous(sentences: pl.DataFrame) -> Indexes:
    """The row of the sentence before each in its article; past the last row where that is no candidate."""
    places = sentences["document_id", "position"].rows()
    row_at = {place: row for row, place in enumerate(places)}
    return np.array([row_at.get((document, position - 1), len(places)) for document, position in places], np.intp)


def _matrix(sentences: pl.DataFrame, edges: pl.DataFrame) -> np.ndarray:
    """The heaviest edge from each candidate to each."""
    row_of = {id: row for row, id in enumerate(sentences["sentence_id"])}
    matrix = np.zeros((len(row_of), len(row_of)))
    for source, target, weight in edges.iter_rows():
        if source in row_of and target in row_of:
            pair = row_of[source], row_of[target]
            matrix[pair] = max(matrix[pair], weight or 0)
    return matrix


def _links(material: Material, previous: Indexes, settings: Settings) -> Values:
    sentences = material.sentences
    article = sentences["document_id"].rle_id().to_numpy()
    related = _matrix(sentences, material.coherence)
    days = sentences["date"].cast(pl.Float64).to_numpy()
    return _whole(
        settings.edge * np.sqrt(_matrix(sentences, material.discourse))
        + settings.relation * np.maximum(related, related.T)
        + settings.neighbour * (np.arange(len(previous))[:, None] == previous)
        + settings.article * (article[:, None] == article)
        - settings.backward * (days[:, None] > days)
    )


def _clashes(material: Material) -> Flags:
    repeats = _matrix(material.sentences, material.redundant) > 0
    return np.asarray(repeats | repeats.T | np.eye(len(repeats), dtype=bool))


def _disorder(sentences: pl.DataFrame) -> Flags:
    """Sentences of one article keep their order."""
    article = sentences["document_id"].rle_id().to_numpy()
    return np.asarray(np.tril(article[:, None] == article))
