"""Blocking: the few claims that are worth judging against another."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from operator import itemgetter

from themeflow.graph.story.facts.claim import Claim

# In a collection of up to so many sentences, every pair with enough in common is judged.
SMALL = 600
# In a larger one, a word leads to so many of its first and of its latest sentences, and the closest few are judged.
_FIRST, _LATEST, _CLOSEST = 8, 16, 8
# The least cosine of two claims' words. Less will do at the top of an article, where the story's common words tell it.
_CLOSE, _CLOSE_TO_TOP, _TOP = 0.14, 0.05, 2
_NEIGHBOURS = 6


class Index:
    """Claims by their words. Unless it is `whole`, a search takes no longer for there being more claims."""

    def __init__(self, claims: Iterable[Claim] = (), *, whole: bool) -> None:
        self.claims: list[Claim] = []
        self._whole = whole
        self._lengths: list[float] = []
        self._places: dict[str, list[int]] = defaultdict(list)
        for claim in claims:
            self.add(claim)

    def add(self, claim: Claim) -> None:
        for word in claim.weights:
            self._places[word].append(len(self.claims))
        self.claims.append(claim)
        self._lengths.append(claim.length)

    def near(self, claim: Claim) -> dict[int, float]:
        """Places in `claims` with their cosines, the closest first."""
        shared: dict[int, float] = defaultdict(float)
        for word, weight in claim.weights.items():
            places = self._places.get(word, [])
            if not self._whole and len(places) > _FIRST + _LATEST:
                places = places[:_FIRST] + places[-_LATEST:]
            for place in places:
                shared[place] += weight
        close, length, lengths, claims, top = [], claim.length, self._lengths, self.claims, claim.position < _TOP
        for at, weight in shared.items():
            cosine = weight / length / lengths[at]
            if cosine >= _CLOSE_TO_TOP and (cosine >= _CLOSE or top or claims[at].position < _TOP):
                close.append((-cosine, at))
        return {at: -cosine for cosine, at in sorted(close)[: None if self._whole else _CLOSEST]}


def close_pairs(claims: Mapping[str, Claim], *, whole: bool) -> list[tuple[str, str, float]]:
    """Each sentence with each earlier one that is near it, and their cosine."""
    ids, index, pairs = list(claims), Index(whole=whole), []
    for id, claim in claims.items():
        pairs += [(id, ids[place], cosine) for place, cosine in index.near(claim).items()]
        index.add(claim)
    return pairs


def note_neighbours(claims: Mapping[str, Claim], pairs: Iterable[tuple[str, str, float]]) -> None:
    near = {id: claim.neighbours for id, claim in claims.items()}
    for one, other, cosine in sorted(pairs, key=itemgetter(2), reverse=True):
        if len(near[one]) < _NEIGHBOURS:
            near[one][other] = round(cosine, 2)
        if len(near[other]) < _NEIGHBOURS:
            near[other][one] = round(cosine, 2)
