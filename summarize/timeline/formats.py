"""A timeline as text, Markdown, HTML or JSON. Articles' wording never acts as markup."""

import json
import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

from themeflow.errors import UsageError
from themeflow.progress import one_line
from themeflow.summarize.output.formats import FORMATS, Brief, cite, describe, escape_markdown
from themeflow.summarize.timeline.entry import TimelineEntry

Entries = Sequence[TimelineEntry]
# It is given the entries, the headline, and the reason if there are none.
Renderer = Callable[[Entries, str, str | None], str]

_WIDTH = 100
_GLUE = "\x00"  # stands for the spaces of a citation while lines are wrapped


class _Line(NamedTuple):
    entry: TimelineEntry
    day: str
    citation: str


def _brief(entries: Entries) -> Brief:
    return Brief("", "", tuple(entry.sentence for entry in entries))


def _show(entries: Entries) -> tuple[list[_Line], list[str]]:
    """The lines, and the sources in the order of their numbers."""
    citations, sources = cite(_brief(entries))
    days = ("By " * (not entry.exact) + f"{entry.date.day} {entry.date:%b} {entry.date.year}" for entry in entries)
    lines = [_Line(entry, day, citations[entry.sentence]) for entry, day in zip(entries, days, strict=True)]
    return lines, describe(sources)


def _text(entries: Entries, headline: str, reason: str | None) -> str:
    if not entries:
        return ""
    lines, sources = _show(entries)
    margin = max(len(line.day) for line in lines)
    wrapper = textwrap.TextWrapper(_WIDTH, "", " " * (margin + 2), break_long_words=False, break_on_hyphens=False)
    blocks = (
        wrapper.fill(f"{day:>{margin}}  {one_line(entry.text)}" + f" [{citation}]".replace(" ", _GLUE))
        for entry, day, citation in lines
    )
    listed = (f"[{n}] {line}" for n, line in enumerate(sources, 1))
    return "\n".join(["\n\n".join(blocks).replace(_GLUE, " "), "", "Sources", *listed, ""])


def _markdown(entries: Entries, headline: str, reason: str | None) -> str:
    if not entries:
        return ""
    lines, sources = _show(entries)
    items = (f"- **{day}:** {escape_markdown(entry.text)} \\[{citation}\\]" for entry, day, citation in lines)
    listed = (f"{n}. {escape_markdown(line)}" for n, line in enumerate(sources, 1))
    return "\n".join([*items, "", "**Sources**", "", *listed, ""])


def _html(entries: Entries, headline: str, reason: str | None) -> str:
    from themeflow.summarize.output.report.page import render_page

    lines, sources = _show(entries)
    values = {"headline": headline, "reason": reason, "lines": lines, "sources": sources}
    return render_page("themeflow.summarize.timeline", "entries.html", ("days.css",), **values)


def _json(entries: Entries, headline: str, reason: str | None) -> str:
    sentences = json.loads(FORMATS["json"].render(_brief(entries)))["sentences"]
    listed = []
    for entry, fields in zip(entries, sentences, strict=True):
        del fields["paragraph"]
        published = fields.pop("date")
        own = {"date": entry.date.isoformat(), "exact": entry.exact, "main": entry.main, "articles": entry.articles}
        listed.append(own | fields | {"published": published})
    return json.dumps(listed, indent=2) + "\n"


_RENDERERS: dict[str, Renderer] = {"text": _text, "markdown": _markdown, "html": _html, "json": _json}


def find_format(name: str) -> Renderer:
    if name not in _RENDERERS:
        raise UsageError(f"Unknown format {name!r}. Choose from {', '.join(_RENDERERS)}.")
    return _RENDERERS[name]
