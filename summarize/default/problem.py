"""The objective: what each wording is worth, as the arrays that the search works on."""

from collections.abc import Iterable, Sequence

import numpy as np

from themeflow.etl.topics.concepts.coverage import chances_of_use
from themeflow.summarize.default import links
from themeflow.summarize.default.material import Material
from themeflow.summarize.default.options import Options, introductions, ones
from themeflow.summarize.default.plan import Floats, Plan, opening_values
from themeflow.summarize.default.risks import price_risks
from themeflow.summarize.default.search import Problem, Values, whole
from themeflow.summarize.default.settings import USUAL_WORDS, Settings, room
from themeflow.summarize.default.wordings import Cues
from themeflow.types import Budget

# How much a reader notices a term's second use, by its kind.
_NOTICED = {"verb": 0.65, "number": 3.0, "noun": 0.45, "phrase": 0.3, "name": 0.35, "other": 0.35}
_TOPICAL = 0.7
_LONG_SUMMARY = 200  # words
# With a budget in sentences, each is wanted whatever its risks, and its words have a price in place of a limit.
_COUNTED_SENTENCE, _COUNTED_WORD = 60.0, 0.25


def build_problem(material: Material, options: Options, plan: Plan, budget: Budget, settings: Settings) -> Problem:
    wordings, sentence, uses = options.wordings, options.sentence, options.uses
    size, sentences = len(wordings), len(material.sources)
    # The plan's facts are further terms, numbered after the words and pairs.
    owner, term = np.append(uses.wording, plan.wording), np.append(uses.term, len(uses.terms) + plan.fact)
    worth = _worth(options, plan, budget, settings)
    depth = worth.shape[1]
    rank = np.minimum(np.append(uses.rank, np.zeros_like(plan.fact)), depth - 1)

    shared = np.bincount(np.unique(term * sentences + sentence[owner]) // sentences)[term] > 1
    varying = shared & np.take(worth.any(axis=1), term)
    kept, own_term = np.unique(term[varying], return_inverse=True)
    columns, column = np.unique(own_term * depth + rank[varying], return_inverse=True)

    alone = np.bincount(owner, worth[term, rank] * ~shared, size).astype(np.float32)
    risks = price_risks(material, options, settings, room(budget))
    first_words = (options.described["opening"].to_numpy() * _scale(options, settings))[uses.term] * (uses.rank == 0)
    cues = list(dict.fromkeys(cues for wording in wordings for cues in (*wording.after, *wording.before)))
    supplies, displaces = introductions(material, options, cues)
    return Problem(
        sentence=sentence,
        cost=np.array([budget.cost(wording.text) for wording in wordings], dtype=np.int64),
        alone=alone - whole(risks.anywhere + _prices(options, budget, settings)),
        opening=whole(
            opening_values(plan, options, settings)
            - risks.first
            + settings.opening * np.bincount(uses.wording, first_words, size)
        ),
        uses=ones((size, len(columns)), owner[varying], column),
        use_term=columns // depth,
        use_rank=columns % depth,
        worth=worth[kept],
        supplies=supplies,
        displaces=displaces,
        requires=_marks(cues, [wording.after for wording in wordings]),
        forbids=_marks(cues, [wording.before for wording in wordings]),
        follows=np.where([w.continues for w in wordings], links.previous_rows(material.sentences)[sentence], -1),
        link=whole(links.link_values(material, options, settings)),
        leaps=links.leaps(material.sentences),
        undated=whole(risks.undated),
        retold=whole(risks.retold),
        disorder=links.disorder(material.sentences),
        unclear=whole(risks.unclear),
    )


def _scale(options: Options, settings: Settings) -> Floats:
    return np.where(options.described["term"].str.contains(" ", literal=True), settings.bigram, 1.0)


def _worth(options: Options, plan: Plan, budget: Budget, settings: Settings) -> Values:
    """What each use of each term adds. A long summary has to repeat its main terms, so it pays less for that."""
    terms = chances_of_use(options.described, max(budget.words, USUAL_WORDS)) * _scale(options, settings)[:, None]
    terms[:, 1:] -= settings.repeat / room(budget) * _noticed(options)[:, None]
    return whole(np.vstack([terms, plan.rewards(settings, terms.shape[1])]))


def _noticed(options: Options) -> Floats:
    """The words for a story's subject recur in any good text, so a term counts less by its chance of being in one."""
    kinds = options.described["kind"].to_list()
    topical = np.array([kind in ("noun", "phrase", "other") for kind in kinds])
    discount = (options.is_name + _TOPICAL * topical) * options.described["chance"].to_numpy()
    return np.asarray(np.array([_NOTICED.get(kind, 0.0) for kind in kinds]) * (1 - discount))


def _prices(options: Options, budget: Budget, settings: Settings) -> Floats:
    """What each wording costs the reader, wherever it stands."""
    wordings = options.wordings
    words = np.array([wording.text.count(" ") for wording in wordings])
    return np.asarray(
        settings.cut * np.array([len(wording.cuts) for wording in wordings])
        + settings.presuming * np.array([wording.presumes for wording in wordings])
        - settings.detail * (budget.words >= _LONG_SUMMARY) * words
        - (budget.unit == "sentences") * (_COUNTED_SENTENCE - _COUNTED_WORD * words)
    )


def _marks(cues: Sequence[Cues], lists: Sequence[Iterable[Cues]]) -> Values:
    column = {own: number for number, own in enumerate(cues)}
    pairs = np.array([(row, column[own]) for row, some in enumerate(lists) for own in some], np.intp).reshape(-1, 2)
    return ones((len(lists), len(cues)), *pairs.T)
