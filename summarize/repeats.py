"""Which of a method's candidates repeat one another."""

from collections import defaultdict
from collections.abc import Sequence

import polars as pl

from themeflow.graph.story.facts.claim import Claim
from themeflow.graph.story.facts.index import SMALL, Index
from themeflow.graph.story.facts.judge import repeats
from themeflow.summarize.collection import Collection

# So many of the best candidates are judged, each against so many of the closest.
_MOST_JUDGED, _CLOSEST = 1500, 40


class Repeats:
    """The `stored` pairs. A large collection stores only the closest, so there the best candidates are judged too."""

    def __init__(self, collection: Collection, ids: Sequence[str], stored: pl.DataFrame) -> None:
        self._stored: dict[str, set[str]] = defaultdict(set)
        for one, other in stored.iter_rows():
            self._stored[one].add(other)
            self._stored[other].add(one)
        large = collection.sql("facts/size")["claims"].sum() > SMALL
        self._claims = stored_claims(collection, ids[:_MOST_JUDGED]) if large else {}
        self._ids, self._index = list(self._claims), Index(self._claims.values(), whole=True)

    def of(self, id: str) -> set[str]:
        if (claim := self._claims.get(id)) is None:
            return self._stored[id]
        near = list(self._index.near(claim))[:_CLOSEST]
        return self._stored[id] | {self._ids[at] for at in near if repeats(claim, self._index.claims[at])}


def stored_claims(collection: Collection, ids: Sequence[str]) -> dict[str, Claim]:
    """In the order of `ids`."""
    found = dict(collection.sql("facts/claims", ids=list(ids)).iter_rows())
    return {id: Claim.loads(found[id]) for id in ids if id in found}
