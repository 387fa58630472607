"""Beam search over sequences of wordings. A step picks the next sentence, its trimming and its place at once.

Values are whole numbers held in floats, so sums are exact in whatever order a machine's BLAS takes them.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Values = NDArray[np.float32]
Flags = NDArray[np.bool_]
Indexes = NDArray[np.intp]

# Unfinished paragraphs are compared as if each word left would earn this share of the best rate on offer.
_PRICE = 0.8
_SHORTLIST = 12


def whole(values: ArrayLike) -> Values:
    """In the search's units, which are thousandths."""
    return np.round(np.multiply(values, 1000)).astype(np.float32)


@dataclass(frozen=True)
class Problem:
    """Wordings are the rows of most arrays, and `sentence` maps them to the rows of `link` and `disorder`.

    Terms that only one sentence has are counted in `alone`. Each use of another is a column of `uses`: the
    `use_rank`-th in its wording, of the term `use_term`. `worth[term, k]` is what a text gains from the term's
    (k + 1)-th use, and its last column from any more. `link[a, b]` is the value of b straight after a, and
    `disorder[a, b]` bars b after a in a paragraph that a does not open. `retold[w, s]` is the price of what wording w
    shares with sentence s. Two wordings pay the lesser of their two prices, since either may cut what is shared.
    `unclear[a, b]` is the price of b once a has been told, and a text pays the least over its sentences.
    `leaps[a, b]` says that b is of another day than a, and then b's wording pays what it has in `undated`.
    `follows` is the sentence that a wording must come straight after, or -1.
    """

    sentence: Indexes
    cost: NDArray[np.int64]
    alone: Values
    opening: Values
    uses: Values
    use_term: Indexes
    use_rank: Indexes
    worth: Values
    supplies: Flags
    displaces: Flags
    requires: Values
    forbids: Values
    follows: Indexes
    link: Values
    leaps: Flags
    undated: Values
    retold: Values
    disorder: Flags
    unclear: Values


@dataclass(frozen=True)
class _Beam:
    """Texts in the making, a row each. `retold` is what each would pay for the repeats in each wording."""

    paths: Indexes
    score: Values
    spent: NDArray[np.int64]
    counts: Indexes
    met: Flags
    retold: Values

    def take(self, rows: Indexes) -> "_Beam":
        return _Beam(*(part[rows] for part in vars(self).values()))


def search(problem: Problem, limit: int, paragraphs: int, width: int) -> list[list[int]]:
    """The wordings of each paragraph. Each is searched in turn, knowing all that the earlier ones said."""
    beam = _Beam(
        np.zeros((1, 0), np.intp),
        np.zeros(1, np.float32),
        np.zeros(1, np.int64),
        np.zeros((1, len(problem.worth)), np.intp),
        np.zeros((1, problem.supplies.shape[1]), bool),
        np.zeros((1, len(problem.cost)), np.float32),
    )
    found = []
    for number in range(1, paragraphs + 1):
        start = beam.paths.shape[1]
        beam = _paragraph(problem, beam, limit * number // paragraphs, width)
        found.append(beam.paths[0, start:].tolist())
    return [paragraph for paragraph in found if paragraph]


def _paragraph(problem: Problem, beam: _Beam, limit: int, width: int) -> _Beam:
    start, best = beam.paths.shape[1], beam
    while True:
        gains = _gains(problem, beam, start, limit)
        if not np.isfinite(gains).any():
            return best
        totals = beam.score[:, None] + gains
        row, wording = np.unravel_index(totals.argmax(), totals.shape)
        if totals[row, wording] > best.score[0] or not best.paths.size:
            best = _extend(problem, beam, np.array([row]), np.array([wording]), totals)
        spent = beam.spent[:, None] + problem.cost
        rates = (gains / problem.cost).max(axis=1)
        price = np.round(_PRICE * max(float(np.median(rates[np.isfinite(rates)])), 0), 2)
        promise = np.where(spent + problem.cost.min() <= limit, totals - price * spent, -np.inf)
        rows, wordings = _most_promising(problem, beam, promise, max(limit // 30, 1), width)
        if not rows.size:
            return best
        beam = _extend(problem, beam, rows, wordings, totals)


def _gains(problem: Problem, beam: _Beam, start: int, limit: int) -> Values:
    """What each wording would add to each text, or minus infinity where it is not allowed."""
    ranks = np.minimum(beam.counts[:, problem.use_term] + problem.use_rank, problem.worth.shape[1] - 1)
    gains = problem.worth[problem.use_term, ranks] @ problem.uses.T + problem.alone - beam.retold
    barred = beam.spent[:, None] + problem.cost > limit
    barred |= (~beam.met @ problem.requires.T + beam.met @ problem.forbids.T) > 0
    if beam.paths.size:
        gains -= problem.unclear[problem.sentence[beam.paths]].min(axis=1)[:, problem.sentence]
    written = problem.sentence[beam.paths[:, start:]]
    if written.size:
        gains += problem.link[written[:, -1]][:, problem.sentence]
        gains -= problem.leaps[written[:, -1]][:, problem.sentence] * problem.undated
        barred |= (problem.follows >= 0) & (problem.follows != written[:, -1:])
        barred |= np.take(problem.disorder[written[:, 1:]].any(axis=1), problem.sentence, axis=1)
    else:
        gains += 0 if start else problem.opening
        barred |= problem.follows >= 0
    return np.where(barred, np.float32(-np.inf), gains)


def _most_promising(
    problem: Problem, beam: _Beam, promise: NDArray[np.float64], band: int, width: int
) -> tuple[Indexes, Indexes]:
    """The best extensions. Of those with the same sentences and about the same length, only one is kept."""
    flat = promise.ravel()
    many = min(width * _SHORTLIST, flat.size)
    places = np.flatnonzero(np.isfinite(flat) & (flat >= np.partition(flat, -many)[-many]))
    rows, wordings = np.divmod(places[np.argsort(-flat[places], kind="stable")], promise.shape[1])
    chosen = np.sort(problem.sentence[np.column_stack([beam.paths[rows], wordings])], axis=1)
    keys = np.column_stack([chosen, (beam.spent[rows] + problem.cost[wordings]) // band])
    firsts: dict[tuple[int, ...], int] = {}
    for place, key in enumerate(keys.tolist()):
        firsts.setdefault(tuple(key), place)
        if len(firsts) == width:
            break
    kept = list(firsts.values())
    return rows[kept], wordings[kept]


def _extend(problem: Problem, beam: _Beam, rows: Indexes, wordings: Indexes, totals: Values) -> _Beam:
    kept = beam.take(rows)
    texts, uses = np.divmod(np.flatnonzero(problem.uses[wordings] > 0), max(len(problem.use_term), 1))
    np.add.at(kept.counts, (texts, problem.use_term[uses]), 1)
    sentence = problem.sentence
    retold = np.minimum(problem.retold[wordings][:, sentence], problem.retold[:, sentence[wordings]].T)
    return _Beam(
        np.column_stack([kept.paths, wordings]),
        totals[rows, wordings],
        kept.spent + problem.cost[wordings],
        kept.counts,
        kept.met & ~problem.displaces[wordings] | problem.supplies[wordings],
        kept.retold + retold,
    )
