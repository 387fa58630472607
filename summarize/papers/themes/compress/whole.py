"""CM0, the control: no compression."""

from collections.abc import Sequence

from themeflow.etl.language.edits import Edit
from themeflow.summarize.collection import Collection


def keep_whole(collection: Collection, row: int, earlier: Sequence[int]) -> tuple[Edit, ...]:
    return ()
