"""The objective: what each wording is worth, as the arrays that the search works on."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from themeflow.etl.topics.concepts.coverage import chances_of_use
from themeflow.summarize.default import links
from themeflow.summarize.default.material import Material
from themeflow.summarize.default.openings import event_values
from themeflow.summarize.default.options import Options, ones, stated_facts, supplies
from themeflow.summarize.default.search import Flags, Problem, Values
from themeflow.summarize.default.settings import Settings
from themeflow.summarize.default.wordings import Cues
from themeflow.types import Budget

Floats = NDArray[np.float64]
_THOUSANDTHS = 1000
# How much a reader notices a term's second use, by its kind.
_NOTICED = {"verb": 0.65, "number": 0.65, "noun": 0.45, "phrase": 0.3, "name": 0.35, "other": 0.35}
_TOPICAL = 0.7
_SHORT_SUMMARY, _LONG_SUMMARY = 100, 200  # words
_SAME_NEWS = 10  # days


def build_problem(material: Material, options: Options, budget: Budget, settings: Settings) -> Problem:
    wordings, sentence, uses = options.wordings, options.sentence, options.uses
    size, sentences = len(wordings), len(material.sources)
    # Themes and figures are further terms, numbered after the words and pairs.
    stating, stated, relevance = stated_facts(material, options)
    owner, term = np.append(uses.wording, stating), np.append(uses.term, len(uses.terms) + stated)
    worth = _worth(options, relevance, budget, settings)
    depth = worth.shape[1]
    rank = np.minimum(np.append(uses.rank, np.zeros_like(stated)), depth - 1)

    shared = np.bincount(np.unique(term * sentences + sentence[owner]) // sentences)[term] > 1
    varying = shared & np.take(worth.any(axis=1), term)
    kept, own_term = np.unique(term[varying], return_inverse=True)
    columns, column = np.unique(own_term * depth + rank[varying], return_inverse=True)

    alone = np.bincount(owner, worth[term, rank] * ~shared, size).astype(np.float32)
    leads = material.sentences["position"].to_numpy()[sentence] == 0
    named = np.bincount(uses.wording, options.is_name[uses.term], size) > 0
    first_words = (options.described["opening"].to_numpy() * _scale(options, settings))[uses.term] * (uses.rank == 0)
    cues = list(dict.fromkeys(cues for wording in wordings for cues in (*wording.after, *wording.before)))
    return Problem(
        sentence=sentence,
        cost=np.array([budget.cost(wording.text) for wording in wordings], dtype=np.int64),
        alone=alone - _whole(_prices(material, options, budget, settings)),
        opening=_whole(
            event_values(material, settings)[sentence]
            + settings.opening * np.bincount(uses.wording, first_words, size)
            + settings.lead * leads
            + settings.dated * _dated(options)
            + settings.named * named
        ),
        reopening=_whole(settings.reopening * (leads.astype(float) + named)),
        uses=ones((size, len(columns)), owner[varying], column),
        use_term=columns // depth,
        use_rank=columns % depth,
        worth=worth[kept],
        supplies=supplies(material, options, cues),
        requires=_marks(cues, [wording.after for wording in wordings]),
        forbids=_marks(cues, [wording.before for wording in wordings]),
        follows=np.where([w.continues for w in wordings], links.previous_rows(material.sentences)[sentence], -1),
        link=_whole(links.link_values(material, settings)),
        clash=links.clashes(material),
        disorder=links.disorder(material.sentences),
    )


def _whole(values: ArrayLike) -> Values:
    return np.round(np.multiply(values, _THOUSANDTHS)).astype(np.float32)


def _scale(options: Options, settings: Settings) -> Floats:
    return np.where(options.described["term"].str.contains(" ", literal=True), settings.bigram, 1.0)


def _worth(options: Options, relevance: Floats, budget: Budget, settings: Settings) -> Values:
    """What each use of each term adds. A long summary has to repeat its main terms, so it pays less for that."""
    words = max(budget.words, _SHORT_SUMMARY)
    terms = chances_of_use(options.described, words) * _scale(options, settings)[:, None]
    terms[:, 1:] -= settings.repeat * _SHORT_SUMMARY / words * _noticed(options)[:, None]
    facts = np.outer(settings.theme * relevance, np.eye(terms.shape[1])[0])
    # A measure is worth nothing in itself, and has one figure in a text.
    facts[relevance == 0, 1:] -= settings.refigure
    return _whole(np.vstack([terms, facts]))


def _noticed(options: Options) -> Floats:
    """The words for a story's subject recur in any good text, so a term counts less by its chance of being in one."""
    kinds = options.described["kind"]
    topical = kinds.is_in(("noun", "phrase", "other")).fill_null(False).to_numpy()
    discount = (options.is_name + _TOPICAL * topical) * options.described["chance"].to_numpy()
    return np.asarray(kinds.replace_strict(_NOTICED, default=0, return_dtype=pl.Float64).to_numpy() * (1 - discount))


def _prices(material: Material, options: Options, budget: Budget, settings: Settings) -> Floats:
    """What each wording costs the reader, wherever it stands."""
    wordings, sentence = options.wordings, options.sentence
    days = material.sentences["date"].cast(pl.Float64)
    distant = np.abs((days - days.median()).to_numpy()) > _SAME_NEWS
    detail = settings.detail if budget.words >= _LONG_SUMMARY else 0
    return np.asarray(
        settings.sentence
        + settings.depth * np.log1p(material.sentences["position"].to_numpy()[sentence])
        + settings.cut * np.array([len(wording.cuts) for wording in wordings])
        + settings.lean * np.array([sum(cues.article is not None for cues in wording.after) for wording in wordings])
        - settings.distant * (_dated(options) & distant[sentence])
        - detail * np.array([wording.text.count(" ") for wording in wordings])
    )


def _dated(options: Options) -> Flags:
    return np.array([any(edit.kind == "date" and edit.replacement for edit in w.edits) for w in options.wordings])


def _marks(cues: Sequence[Cues], lists: Sequence[Iterable[Cues]]) -> Values:
    column = {own: number for number, own in enumerate(cues)}
    pairs = np.array([(row, column[own]) for row, some in enumerate(lists) for own in some], np.intp).reshape(-1, 2)
    return ones((len(lists), len(cues)), *pairs.T)
