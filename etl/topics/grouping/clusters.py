"""Average-link clustering in rounds, after the sub-cluster component algorithm of Monath et al. (2021).

In each round every group joins its nearest neighbour, if that is near enough, and the bar falls from round to round.
The mean similarity of two groups is the product of their mean vectors, so no table of all pairs is ever held.
A review then undoes the early joins that the finished groups show to be wrong.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from themeflow.etl.topics.grouping.bags import Bags, Labels, Numbers
from themeflow.etl.topics.grouping.rivals import part_rivals
from themeflow.etl.topics.grouping.settings import Rivalry, Settings

NEW = -1
_FIRST_BAR = 0.5
_FALL = 0.85
_LARGE_HEAP = 400
_SMALL_HEAP = 20
_REVIEWS = 2
# A new article is compared with so many stored stories, each with at least this share of the likeness that joins.
_NEAREST_STORIES, _REACH = 3, 0.5
_YEAR = 365
_TINY = 1e-6
_PAIRS_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class _Points:
    """Articles or groups: a row of word weights for each, and its mean, first and last days, or NaN.

    None joins another that is more days `apart` from it than this.
    """

    words: csr_array
    days: Numbers
    first: Numbers
    last: Numbers
    apart: float

    def take(self, rows: Labels) -> "_Points":
        return _Points(self.words[rows], self.days[rows], self.first[rows], self.last[rows], self.apart)

    def means(self, labels: Labels) -> "_Points":
        members = csr_array((1 / np.bincount(labels)[labels], (labels, np.arange(len(labels)))))
        with np.errstate(invalid="ignore"):
            days = np.bincount(labels, np.nan_to_num(self.days)) / np.bincount(labels, ~np.isnan(self.days))
        first, last = np.full((2, len(days)), np.nan)
        np.fmin.at(first, labels, self.first)
        np.fmax.at(last, labels, self.last)
        return _Points(members @ self.words, days, first, last, self.apart)


def cluster(bags: Bags, known: Labels, settings: Settings, rivalry: Rivalry | None = None, heap: int = 0) -> Labels:
    """A story's number for each article. With a `rivalry`, like events are kept apart.

    `known` has the number of an article's story, or `NEW`. Known stories keep their numbers and are never merged.
    `heap` counts the articles, if some are left out as being beyond reach.
    """
    bags = bags.compact()
    points = _Points(bags.words, bags.days, bags.days, bags.days, rivalry.apart if rivalry else np.inf)
    labels = _link(points, known, _threshold(heap or len(known), settings), settings)
    for _ in range(_REVIEWS):
        before, labels = labels, _review(points, labels, np.flatnonzero(known == NEW), settings)
        if np.array_equal(before, labels):
            break
    return part_rivals(bags, labels, known == NEW, rivalry) if rivalry else labels


def within_reach(old: Bags, stories: Labels, new: Bags, settings: Settings) -> Labels:
    """The rows of the `old` articles whose story is among the nearest to a new article, and near enough to draw it."""
    members = csr_array((1 / np.bincount(stories)[stories], (stories, np.arange(len(stories)))))
    shared = np.unique(new.words.indices)
    by_word, seekers = (members @ old.words[:, shared]).T.tocsr(), new.words[:, shared]
    least = _REACH * _threshold(len(stories) + len(new.days), settings)
    reached = np.zeros(members.shape[0], bool)
    step, most = max(1, _PAIRS_AT_ONCE // len(reached)), min(_NEAREST_STORIES, len(reached))
    days = _Points(old.words[:, :0], old.days, old.days, old.days, np.inf).means(stories).days
    for start in range(0, len(new.days), step):
        table = (seekers[start : start + step] @ by_word).toarray()
        # Of stories that are equally like it, the closest in time comes first.
        gaps = np.abs(np.nan_to_num(new.days[start : start + step, None] - days))
        nearest = np.argpartition(-(table / (1 + gaps / _YEAR)), most - 1, axis=1)[:, :most]
        reached[nearest[np.take_along_axis(table, nearest, axis=1) >= least]] = True
    return np.flatnonzero(reached[stories])


def _threshold(heap: int, settings: Settings) -> float:
    """The fewer stories there are, the less likely it is that two resemble each other by chance."""
    return float(settings.threshold * (min(max(heap, _SMALL_HEAP), _LARGE_HEAP) / _LARGE_HEAP) ** settings.leniency)


def _link(points: _Points, known: Labels, threshold: float, settings: Settings) -> Labels:
    settled = int(known.max(initial=NEW)) + 1
    labels = np.where(known == NEW, settled + np.cumsum(known == NEW) - 1, known)
    bar = _FIRST_BAR
    seeking = np.unique(labels[known == NEW])
    while len(seeking):
        groups = points.means(labels)
        nearest, similarity = _nearest(groups.take(seeking), seeking, groups, settings)
        bar = max(threshold, min(bar * _FALL, similarity.max()))
        joins = similarity >= bar
        merged = _merge(len(groups.days), seeking[joins], nearest[joins])
        labels = merged[labels]
        # A merger is no nearer than its nearest part, so a group with no neighbour now need not look again.
        seeking = np.unique(merged[seeking[similarity >= threshold]])
        seeking = seeking[seeking >= settled]
    return labels


def _review(points: _Points, labels: Labels, movable: Labels, settings: Settings) -> Labels:
    """Move each article that is nearer to the centre of another group than to that of the rest of its own."""
    groups, sizes, own = points.means(labels), np.bincount(labels), labels[movable]
    groups.words.sort_indices()  # for the look-up below
    squares = (groups.words * groups.words).sum(axis=1)
    # Lone articles draw nobody: two of them would only change places.
    scale = (sizes > 1) / np.sqrt(np.maximum(squares, _TINY))
    centres = replace(groups, words=csr_array(groups.words * scale[:, None]))
    articles = points.take(movable)
    nearest, similarity = _nearest(articles, own, centres, settings)
    words = articles.words.tocoo()
    shared = words.data * groups.words[own[words.row], words.col] if words.nnz else None
    with_own = np.bincount(words.row, shared, len(movable)) * sizes[own]
    rest = np.sqrt(np.maximum(squares[own] * sizes[own] ** 2 - 2 * with_own + 1, _TINY))
    staying = (with_own - 1) / rest * _timeliness(articles.days - groups.days[own], settings)
    moved = labels.copy()
    moved[movable] = np.where(similarity > np.maximum(staying.round(9), settings.attraction), nearest, own)
    return moved


def _nearest(seekers: _Points, own: Labels, groups: _Points, settings: Settings) -> tuple[Labels, Numbers]:
    """The nearest group to each seeker, other than its `own`, and their similarity."""
    by_word = groups.words.T.tocsr()
    nearest, similarity = np.zeros_like(own), np.zeros(len(own))
    step = max(1, _PAIRS_AT_ONCE // len(groups.days))
    for start in range(0, len(own), step):
        block = slice(start, start + step)
        pairs = seekers.words[block] @ by_word
        rows = start + np.repeat(np.arange(pairs.shape[0]), np.diff(pairs.indptr))
        pairs.data *= _timeliness(seekers.days[rows] - groups.days[pairs.indices], settings)
        gaps = np.fmax(
            seekers.first[rows] - groups.last[pairs.indices], groups.first[pairs.indices] - seekers.last[rows]
        )
        pairs.data *= (own[rows] != pairs.indices) & ~(gaps > groups.apart)
        table = pairs.toarray()
        nearest[block], similarity[block] = table.argmax(axis=1), table.max(axis=1)
    return nearest, similarity.round(9)


def _timeliness(gap: Numbers, settings: Settings) -> Numbers:
    """What is left of a similarity across a gap in days. An unknown date counts against nothing."""
    left: Numbers = settings.distant + (1 - settings.distant) * np.exp(-np.abs(np.nan_to_num(gap)) / settings.days)
    return left


def _merge(groups: int, joining: Labels, joined: Labels) -> Labels:
    """Each group's new number: the lowest among those that it is linked to.

    A group has one link of its own at most, and a known story has none, so no chain of links holds two known stories.
    """
    links = csr_array((np.ones(len(joining)), (joining, joined)), shape=(groups, groups))
    _, components = connected_components(links, directed=False)
    lowest: Labels = np.unique(components, return_index=True)[1][components]
    return lowest
