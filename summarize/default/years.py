"""A brief gives the year with its first date, and again only after another year has been named."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from themeflow.etl.language.edits import Edit, apply_edits
from themeflow.summarize.default.wordings import Source, Wording

_YEAR = re.compile(r"\b(?:1[89]|2[01])\d\d\b")


def with_year_once(chosen: Sequence[tuple[Source, Wording]]) -> Iterator[tuple[Edit, ...]]:
    """The edits of each wording. The search writes every date with its year, so this only shortens a text."""
    told = ""
    for source, wording in chosen:
        edits: list[Edit] = []
        for edit in wording.edits:
            if edit.kind == "dated":
                years = _YEAR.findall(f"{told} {apply_edits(source.text[: edit.start], edits)}")
                known = years[-1:] == _YEAR.findall(edit.replacement)
                edit = replace(
                    edit, replacement=_without_year(source, edit) if known else edit.replacement, kind="date"
                )
            if edit.replacement != source.text[edit.start : edit.end]:
                edits.append(edit)
        told += f" {apply_edits(source.text, edits)}"
        yield tuple(edits)


def _without_year(source: Source, dated: Edit) -> str:
    for edit in source.required:
        if (edit.start, edit.end, edit.kind) == (dated.start, dated.end, "date") and edit.replacement:
            opens = dated.replacement[0].isupper()
            return edit.replacement[0].upper() + edit.replacement[1:] if opens else edit.replacement
    return dated.replacement
