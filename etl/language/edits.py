"""Changes to a sentence's wording. A summary shows a source's text with its edits applied, and nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Edit:
    """Put `replacement` in place of `original[start:end]`. `kind` says what was changed, such as "clause" or "date"."""

    start: int
    end: int
    replacement: str
    kind: str


def apply_edits(original: str, edits: Iterable[Edit]) -> str:
    pieces, done = [], 0
    for edit in sorted(edits):
        if not done <= edit.start <= edit.end <= len(original):
            raise ValueError(f"{edit} overlaps another edit or lies outside its sentence.")
        pieces += [original[done : edit.start], edit.replacement]
        done = edit.end
    return "".join([*pieces, original[done:]])
