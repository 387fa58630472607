"""CM0, the control: no compression."""

from collections.abc import Sequence

from themeflow.summarize.collection import Collection
from themeflow.summarize.edits import Edit


def keep_whole(collection: Collection, row: int, earlier: Sequence[int]) -> tuple[Edit, ...]:
    return ()
