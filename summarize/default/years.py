"""A brief gives the year with its first date, and again only when the year changes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from themeflow.etl.language.edits import Edit
from themeflow.summarize.default.wordings import Source, Wording

_YEAR = re.compile(r"\b\d{4}\b")


def with_year_once(chosen: Sequence[tuple[Source, Wording]]) -> Iterator[tuple[Edit, ...]]:
    """The edits of each wording. The search writes every date with its year, so this only shortens a text."""
    current: list[str] = []
    for source, wording in chosen:
        edits = []
        for edit in wording.edits:
            if edit.kind == "dated":
                year = _YEAR.findall(edit.replacement)
                text = _without_year(source, edit) if year == current else edit.replacement
                edits.append(replace(edit, replacement=text, kind="date"))
                current = year
            else:
                edits.append(edit)
        # A first year may also be one that the source wrote.
        current = current or _YEAR.findall(wording.text)[:1]
        yield tuple(edits)


def _without_year(source: Source, dated: Edit) -> str:
    for edit in source.required:
        if (edit.start, edit.end, edit.kind) == (dated.start, dated.end, "date") and edit.replacement:
            return edit.replacement[0].upper() + edit.replacement[1:] if dated.start == 0 else edit.replacement
    return dated.replacement
