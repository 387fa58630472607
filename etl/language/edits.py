"""Changes to a sentence's wording. A summary shows a source's text with its edits applied, and nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple


class Origin(NamedTuple):
    """Where an edit's words stand in another sentence: `sentences.text[start:end]`."""

    sentence_id: str
    start: int
    end: int


@dataclass(frozen=True, order=True)
class Edit:
    """Put `replacement` in place of `original[start:end]`. `kind` says what was changed, such as "clause" or "date".

    An edit that brings in words may give their `origin`. Otherwise they are looked for when the summary is cited.
    """

    start: int
    end: int
    replacement: str
    kind: str
    origin: Origin | None = field(default=None, compare=False)


def apply_edits(original: str, edits: Iterable[Edit]) -> str:
    pieces, done = [], 0
    for edit in sorted(edits):
        if not done <= edit.start <= edit.end <= len(original):
            raise ValueError(f"{edit} overlaps another edit or lies outside its sentence.")
        pieces += [original[done : edit.start], edit.replacement]
        done = edit.end
    return "".join([*pieces, original[done:]])
