"""An inverted index whose answers are bounded, so that linking sentences is linear in a collection's size."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from themeflow.graph.discourse.profiles import Profile

_NEAREST = 48
_LEADING = 16


class Postings:
    """The sentences that have each key."""

    def __init__(self, profiles: Sequence[Profile], keys: Callable[[Profile], Iterable[Hashable]]) -> None:
        self._rows: dict[Hashable, list[int]] = defaultdict(list)
        for profile in profiles:
            for key in keys(profile):
                self._rows[key].append(profile.row)
        self._leading = {
            key: sorted(rows, key=lambda row: profiles[row].sentence.position)[:_LEADING]
            for key, rows in self._rows.items()
            if len(rows) > _NEAREST + _LEADING
        }

    def count(self, key: Hashable) -> int:
        return len(self._rows.get(key, ()))

    def near(self, key: Hashable, row: int) -> list[int]:
        """All the rows with a key or, for a common key, those nearest in the story and those that open articles."""
        rows = self._rows.get(key, [])
        if key not in self._leading:
            return rows
        start = min(max(bisect_right(rows, row) - _NEAREST * 3 // 4, 0), len(rows) - _NEAREST)
        return list({*rows[start : start + _NEAREST], *self._leading[key]})

    def near_any(self, keys: Iterable[Hashable], row: int) -> set[int]:
        """The other sentences that share one of the keys."""
        return {other for key in keys for other in self.near(key, row)} - {row}
