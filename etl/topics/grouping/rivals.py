"""Parting like events, which their words alone would join: two earthquakes, two fires at shops of one chain.

A group is cut where years pass with no article. It is also cut where it falls into two sides that name other places and
people. That takes less where no dates show the sides to be of one time.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from themeflow.etl.topics.grouping.bags import Bags, Labels, Numbers
from themeflow.etl.topics.grouping.settings import Rivalry

Flags = NDArray[np.bool_]

# The sides of a group are found among so many of its articles, and the others follow.
_SAMPLE = 120
# A side has so many articles, and with fewer than the second its names must be twice as distinct.
_FEWEST, _ENOUGH = 2, 3
# Sides that are closer than this many days are of one time. An annual event and the last are not.
_ONE_TIME = 330
_TINY = 1e-9


def part_rivals(bags: Bags, labels: Labels, movable: Flags, rivalry: Rivalry) -> Labels:
    """The labels, with new ones for the sides that are cut off. Only `movable` articles leave their group."""
    labels, free = labels.copy(), int(labels.max()) + 1
    groups = [np.flatnonzero(labels == label) for label in np.unique(labels[movable])]
    while groups:
        rows = groups.pop()
        if len(rows) < 2 or not movable[rows].any():
            continue
        fixed = ~movable[rows]
        for side in _cuts(bags.take(rows), rivalry):
            leaving = side if (fixed & side).sum() < (fixed & ~side).sum() else ~side
            if not (leaving & fixed).any():
                labels[rows[leaving]], free = free, free + 1
                groups += [rows[leaving], rows[~leaving]]
                break
    return labels


def _cuts(group: Bags, rivalry: Rivalry) -> Iterator[Flags]:
    """For each way in which the group should be cut, the articles of one side."""
    days = np.unique(group.days[~np.isnan(group.days)])
    for day in days[:-1][np.diff(days) > rivalry.apart]:
        early, late = group.days <= day, group.days > day
        yield early | (~late & _nearer(group, early, late))
    size = len(group.days)
    if size < 2 * _FEWEST:
        return
    rows = np.unique(np.linspace(0, size - 1, min(size, _SAMPLE)).round().astype(np.int64))
    sample = group.take(rows)
    words, names = ((own @ own.T).toarray() * (1 - np.eye(len(rows))) for own in (sample.words, sample.names))
    side = _weakest_cut(words)
    bar = rivalry.shared * (rivalry.of_one_time if _of_one_time(sample.days[side], sample.days[~side]) else 1)
    if _shared(names, side) < bar / (1 + (min(side.sum(), (~side).sum()) < _ENOUGH)):
        one, other = (np.isin(np.arange(size), rows[own]) for own in (side, ~side))
        yield one | (~other & _nearer(group, one, other))


def _weakest_cut(similarity: Numbers) -> Flags:
    """The normalized cut of Shi and Malik (2000), with at least `_FEWEST` on each side."""
    degree = similarity.sum(axis=1) + _TINY
    vector = np.linalg.eigh(similarity / np.sqrt(np.outer(degree, degree)))[1][:, -2] / np.sqrt(degree)
    vector *= np.sign(vector[np.abs(vector).argmax()])
    order = np.argsort(vector.round(9), kind="stable")
    volume = np.cumsum(degree[order])[:-1]
    across = volume - similarity[np.ix_(order, order)].cumsum(axis=0).cumsum(axis=1).diagonal()[:-1]
    cost = (across / volume + across / (degree.sum() - volume)).round(9)
    size = _FEWEST + int(cost[_FEWEST - 1 : len(order) - _FEWEST].argmin())
    return np.isin(np.arange(len(order)), order[:size])


def _shared(names: Numbers, side: Flags) -> float:
    """How alike the sides' names are, as a share of how alike they are within each. It is 1 if a side has none."""
    within = np.prod([names[np.ix_(own, own)].sum() / (own.sum() * (own.sum() - 1)) for own in (side, ~side)])
    return float(names[np.ix_(side, ~side)].mean() / np.sqrt(within)) if within > _TINY else 1


def _of_one_time(one: Numbers, other: Numbers) -> bool:
    return bool((np.abs(one[:, None] - other) < _ONE_TIME).any())


def _nearer(group: Bags, one: Flags, other: Flags) -> Flags:
    """Which articles are more like the one side than the other."""
    lean = group.words.T @ (one / one.sum() - other / other.sum())
    return np.asarray(group.words @ lean > 0)
