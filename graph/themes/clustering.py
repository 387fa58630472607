"""Step 2 of theme discovery: cluster the mentions of one event, by average link on learned scores.

The first round joins mentions that use one word, the second the groups that use related words. Each mention or group
is scored against only a few others, found by an index, so the time is linear.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.special import expit

from themeflow.etl.language.entities import PLACE_TYPES
from themeflow.etl.language.syntax import Document
from themeflow.etl.topics.concepts.forest import Forest
from themeflow.etl.topics.concepts.words import Floats, Indexes
from themeflow.graph.themes.candidates import LIMITS, Limits, candidates
from themeflow.graph.themes.evidence import Evidence, Groups, Habits
from themeflow.graph.themes.identity import Identity, by_person
from themeflow.graph.themes.propositions import Proposition

_DATA = Path(__file__).parent.parent / "data"
ROUNDS = ("one word", "related words")
# The mean chance of being one event at which two groups join, in each round.
LIKELY = (0.45, 0.37)
_PAIRS_AT_ONCE = 15_000


@dataclass(frozen=True)
class Scorer:
    """Boosted trees for each round, and what training saw of each word."""

    forests: Sequence[Forest]
    habits: Habits


@cache
def shipped_scorer() -> Scorer:
    trees, words = (pl.read_parquet(_DATA / f"event_{name}.parquet", glob=False) for name in ("trees", "habits"))
    recurring = {a: value for a, b, value in words.iter_rows() if a == b}
    partners = {(a, b): value for a, b, value in words.iter_rows() if a != b}
    return Scorer([Forest.from_frame(trees.filter(round=name)) for name in ROUNDS], Habits(recurring, partners))


def cluster(
    mentions: Sequence[Proposition], documents: Sequence[Document], scorer: Scorer, limits: Limits = LIMITS
) -> list[list[Proposition]]:
    """Every mention is in one cluster. Clusters and their members come from the articles' leads downwards."""
    if not mentions:
        return []
    evidence = Evidence(sorted(mentions, key=lambda each: each.sentence.position), documents)
    groups: Groups = [(number,) for number in range(len(mentions))]
    for number in range(len(ROUNDS)):
        groups = _round(number, evidence, groups, documents, scorer, limits)
    clusters: dict[int, list[Proposition]] = {}
    for group in groups:
        members = [evidence.mentions[number] for number in group]
        clusters |= {group[members.index(part[0])]: part for part in by_person(members)}
    return [clusters[number] for number in sorted(clusters)]


def _round(
    number: int, evidence: Evidence, groups: Groups, documents: Sequence[Document], scorer: Scorer, limits: Limits
) -> Groups:
    left, right = candidates(evidence.mentions, groups, scorer.habits if number else None, limits)
    if not len(left):
        return groups
    chances = _chances(evidence, groups, left, right, scorer.forests[number], scorer.habits)
    return join(groups, identities(evidence.mentions, groups, documents), left, right, chances, LIKELY[number])


def _chances(
    evidence: Evidence, groups: Groups, left: Indexes, right: Indexes, forest: Forest, habits: Habits
) -> Floats:
    """Many pairs are scored a batch at a time, those of one word together, since they share their groups."""
    words = pl.Series([evidence.mentions[group[0]].event for group in groups]).rank("dense").to_numpy()
    order, scores = np.lexsort((right, words[right])), np.empty(len(left))
    for batch in np.array_split(order, -(-len(order) // _PAIRS_AT_ONCE)):
        scores[batch] = forest.predict(evidence.compare(groups, left[batch], right[batch], habits))
    return np.asarray(expit(scores, out=scores))


def identities(
    mentions: Sequence[Proposition], groups: Groups, documents: Sequence[Document]
) -> Callable[[int], Identity]:
    """Each group's, by its number. It is read only when asked for, since most groups never come near a join."""
    places = {
        document.id: frozenset([w.lemma for each in document.sentences for w in each.tokens if w.entity in PLACE_TYPES])
        for document in documents
    }

    def known(number: int) -> Identity:
        first, *rest = [Identity.of(mentions[i], places[mentions[i].sentence.document_id]) for i in groups[number]]
        for other in rest:
            first.absorb(other)
        return first

    return known


def join(
    groups: Groups, known: Callable[[int], Identity], left: Indexes, right: Indexes, chances: Floats, least: float
) -> Groups:
    """Join the likeliest two groups, again and again. Their chance is the mean over the pairs that were scored."""
    chances = chances.round(6)
    # A mean reaches `least` only if one of its pairs does. So the sets that such pairs connect are joined apart.
    likely = chances >= least
    graph = coo_array((chances[likely], (left[likely], right[likely])), (len(groups), len(groups)))
    part = connected_components(graph, directed=False)[1]
    inside = np.flatnonzero(part[left] == part[right])
    inside = inside[np.argsort(part[left[inside]], kind="stable")]
    members = list(groups)
    for own in np.split(inside, np.flatnonzero(np.diff(part[left[inside]])) + 1):
        pairs = zip(left[own].tolist(), right[own].tolist(), chances[own].tolist(), strict=True)
        _join_part(members, known, pairs, least)
    return sorted(tuple(sorted(group)) for group in members if group)


def _join_part(
    members: list[Sequence[int]],
    read: Callable[[int], Identity],
    pairs: Iterable[tuple[int, int, float]],
    least: float,
) -> None:
    identities: dict[int, Identity] = {}

    def known(number: int) -> Identity:
        return identities.get(number) or identities.setdefault(number, read(number))

    links: dict[int, dict[int, tuple[float, float]]] = defaultdict(dict)
    queue = []
    for a, b, chance in pairs:
        weight: float = len(members[a]) * len(members[b])
        links[a][b] = links[b][a] = (chance, weight)
        if chance >= least:
            queue.append((-chance, a, b))
    heapq.heapify(queue)
    while queue:
        negated, a, b = heapq.heappop(queue)
        if b not in links[a] or links[a][b][0] != -negated or known(a).excludes(known(b)):
            continue
        if len(members[a]) < len(members[b]):
            a, b = b, a
        members[a], members[b] = (*members[a], *members[b]), ()
        identities[a].absorb(identities.pop(b))
        ours = links[a]
        for other, (chance, weight) in links.pop(b).items():
            theirs = links[other]
            del theirs[b]
            if other != a:
                before, had = ours.get(other, (0.0, 0))
                mean = (before * had + chance * weight) / (had + weight)
                ours[other] = theirs[a] = (mean, had + weight)
                if mean >= least:
                    heapq.heappush(queue, (-mean, a, other))
