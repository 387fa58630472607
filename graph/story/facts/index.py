"""Blocking: the few claims that are worth judging against another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from themeflow.graph.story.facts.claim import Claim
from themeflow.graph.story.facts.judge import POSSIBLE, Verdict, judge

# In a collection of up to so many sentences, every pair with enough in common is judged.
SMALL = 600
# In a larger one, a word leads to so many of its first and of its latest sentences, and the closest few are judged.
_FIRST, _LATEST, _CLOSEST = 8, 16, 8
# The weight of the words that two claims must share, unless it is this share of all that one has.
_EVIDENCE, _SHARE = 4.0, 0.3


class Index:
    """Claims by their words. Unless it is `whole`, a search takes no longer for there being more claims."""

    def __init__(self, claims: Iterable[Claim] = (), *, whole: bool) -> None:
        self.claims: list[Claim] = []
        self._whole = whole
        self._totals: list[float] = []
        self._places: dict[str, list[int]] = defaultdict(list)
        for claim in claims:
            self.add(claim)

    def add(self, claim: Claim) -> None:
        for word in claim.weights:
            self._places[word].append(len(self.claims))
        self.claims.append(claim)
        self._totals.append(sum(claim.weights.values()))

    def near(self, claim: Claim) -> list[int]:
        """Places in `claims`, the closest first."""
        shared: dict[int, float] = defaultdict(float)
        for word, weight in claim.weights.items():
            places = self._places.get(word, [])
            if not self._whole and len(places) > _FIRST + _LATEST:
                places = places[:_FIRST] + places[-_LATEST:]
            for place in places:
                shared[place] += weight
        total = sum(claim.weights.values())
        enough = [
            (-weight, place)
            for place, weight in shared.items()
            if weight >= _EVIDENCE or weight >= _SHARE * min(total, self._totals[place])
        ]
        return [place for _, place in sorted(enough)[: None if self._whole else _CLOSEST]]


def repeated(claims: Mapping[str, Claim], *, whole: bool) -> Iterator[tuple[str, str, Verdict]]:
    """Each sentence with each earlier one that it may repeat."""
    ids, index = list(claims), Index(whole=whole)
    for id, claim in claims.items():
        for place in index.near(claim):
            if (verdict := judge(claim, index.claims[place])).score >= POSSIBLE:
                yield id, ids[place], verdict
        index.add(claim)
