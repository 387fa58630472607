"""An inverted index whose answers are bounded, so that linking sentences is linear in a collection's size."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence

from themeflow.graph.discourse.bounds import Reach, Scope
from themeflow.graph.discourse.profiles import Profile

Keys = Callable[[Profile], Iterable[Hashable]]


class Postings:
    """The sentences that have each key."""

    def __init__(self, scope: Scope, keys: Keys) -> None:
        profiles, self._prominent = scope.profiles, scope.prominent
        self._wide = _Index(profiles, sorted(scope.prominent), keys, scope.bounds.wide)
        is_large = len(scope.prominent) < len(profiles)
        self._narrow = _Index(profiles, range(len(profiles)), keys, scope.bounds.narrow) if is_large else None

    def near(self, keys: Collection[Hashable], row: int) -> list[Collection[int]]:
        """For each key, the rows with it that are within this row's reach."""
        if self._narrow is None:
            return self._wide.near(keys, row)
        found = self._narrow.near(keys, row)
        if row in self._prominent:
            return [{*narrow, *wide} for narrow, wide in zip(found, self._wide.near(keys, row), strict=True)]
        return found

    def near_any(self, keys: Collection[Hashable], row: int) -> set[int]:
        """The other sentences that share one of the keys."""
        found = set[int]().union(*self.near(keys, row))
        found.discard(row)
        return found


class _Index:
    def __init__(self, profiles: Sequence[Profile], rows: Iterable[int], keys: Keys, reach: Reach) -> None:
        self._nearest = reach.nearest
        self._rows: dict[Hashable, list[int]] = defaultdict(list)
        for row in rows:
            for key in keys(profiles[row]):
                self._rows[key].append(row)
        self._leading = {
            key: sorted(own, key=lambda row: profiles[row].sentence.position)[: reach.leading]
            for key, own in self._rows.items()
            if len(own) > reach.nearest + reach.leading
        }

    def near(self, keys: Iterable[Hashable], row: int) -> list[Collection[int]]:
        return [self._some(key, row) if key in self._leading else self._rows.get(key, ()) for key in keys]

    def _some(self, key: Hashable, row: int) -> set[int]:
        """Of the rows with a common key, those nearest in the story and those that open articles."""
        rows, nearest = self._rows[key], self._nearest
        start = min(max(bisect_right(rows, row) - nearest * 3 // 4, 0), len(rows) - nearest)
        return {*rows[start : start + nearest], *self._leading[key]}
