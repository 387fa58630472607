"""A digest as text, Markdown, HTML or JSON. Articles' wording never acts as markup."""

import datetime
import json
import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from urllib.parse import quote

from themeflow.errors import UsageError
from themeflow.progress import one_line
from themeflow.summarize.digest.story import DigestStory
from themeflow.summarize.output.formats import FORMATS, Brief, cite, describe, escape_markdown

Renderer = Callable[[Sequence[DigestStory], int], str]

_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f]{1,2000}", re.IGNORECASE)
_WIDTH = 100
_GLUE = "\x00"  # stands for the spaces of a citation while lines are wrapped


@dataclass(frozen=True)
class _Shown:
    """A story in words. A paragraph has its label and its sentences with their citations; a source may have a link."""

    story: DigestStory
    tag: str
    facts: str
    paragraphs: list[tuple[str, list[tuple[str, str]]]]
    sources: list[tuple[str, str | None]]


def _count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def _day(date: datetime.date) -> str:
    return f"{date.day} {date:%b} {date.year}"


def _show(story: DigestStory) -> _Shown:
    brief = Brief(story.collection, "", story.sentences)
    citations, sources = cite(brief)
    counts = _count(story.articles, "article", "articles") + ("" if story.new else f", {story.new_articles:,} new")
    independent = f"{story.independent:,} independent" if story.independent < story.articles else ""
    days = " to ".join(map(_day, sorted({day for day in (story.first_date, story.last_date) if day})))
    paragraphs = [
        ("Changed" if story.corrections and not number else "", [(one_line(s.text), citations[s]) for s in own])
        for number, own in enumerate(brief.paragraphs)
    ]
    links = [source.url if _WEB_ADDRESS.fullmatch(source.url or "") else None for source in sources]
    named = [
        (line.removesuffix(f" - {one_line(link)}") if link else line, link)
        for line, link in zip(describe(sources), links, strict=True)
    ]
    facts = " · ".join(filter(None, (counts, independent, days, one_line(story.collection))))
    return _Shown(story, "New" if story.new else "Update", facts, paragraphs, named)


def _extent(stories: Sequence[DigestStory], waiting: int) -> str:
    new = sum(story.new for story in stories)
    parts = [_count(new, "new story", "new stories")] * bool(new)
    parts += [_count(len(stories) - new, "update", "updates")] * (new < len(stories))
    more = f" {_count(waiting, 'more story has', 'more stories have')} new articles." if waiting else ""
    return f"{', '.join(parts) or 'Nothing new'}.{more}"


def _fill(text: str, indent: str = "") -> str:
    lines = textwrap.fill(text, _WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
    return lines.replace(_GLUE, " ")


def _text(stories: Sequence[DigestStory], waiting: int) -> str:
    """With nothing to tell it is empty, so that cron sends no mail."""
    blocks = [f"Digest: {_extent(stories, waiting)}"]
    for number, shown in enumerate(map(_show, stories), 1):
        blocks += ["-" * _WIDTH, _fill(f"{number}. {shown.tag.upper()}: {one_line(shown.story.headline)}", "   ")]
        blocks[-1] += "\n" + _fill(f"   {shown.facts}", "   ")
        for label, sentences in shown.paragraphs:
            cited = (text + f" [{citation}]".replace(" ", _GLUE) for text, citation in sentences)
            blocks.append(_fill(f"{label}: " * bool(label) + " ".join(cited)))
        listed = (
            f"[{n}] {line}" + (f" - {one_line(url)}" if url else "") for n, (line, url) in enumerate(shown.sources, 1)
        )
        blocks.append("\n".join(listed))
    return "\n\n".join(blocks) + "\n" if stories else ""


def _markdown(stories: Sequence[DigestStory], waiting: int) -> str:
    """No tables, no HTML and no line broken inside a paragraph, so that it pastes into mail or chat."""
    blocks = [f"**Digest:** {_extent(stories, waiting)}"]
    for shown in map(_show, stories):
        blocks += [f"## {escape_markdown(shown.story.headline)}", f"**{shown.tag}** · {escape_markdown(shown.facts)}"]
        for label, sentences in shown.paragraphs:
            cited = (f"{escape_markdown(text)} [{citation}]" for text, citation in sentences)
            blocks.append(f"**{label}:** " * bool(label) + " ".join(cited))
        listed = (
            f"{n}. [{escape_markdown(line)}]({quote(url, safe='%/:?#=&@+,;!$~')})"
            if url
            else f"{n}. {escape_markdown(line)}"
            for n, (line, url) in enumerate(shown.sources, 1)
        )
        blocks.append("\n".join(listed))
    return "\n\n".join(blocks) + "\n" if stories else ""


def _html(stories: Sequence[DigestStory], waiting: int) -> str:
    from themeflow.summarize.output.report.page import render_page

    values = {"stories": list(map(_show, stories)), "extent": _extent(stories, waiting)}
    return render_page("themeflow.summarize.digest", "digest.html", ("digest.css",), **values)


def _json(stories: Sequence[DigestStory], waiting: int) -> str:
    def entry(story: DigestStory) -> dict[str, object]:
        summary = json.loads(FORMATS["json"].render(Brief(story.collection, "", story.sentences)))
        return {own.name: getattr(story, own.name) for own in fields(story)} | {"sentences": summary["sentences"]}

    return json.dumps(list(map(entry, stories)), indent=2, default=str) + "\n"


_RENDERERS: dict[str, Renderer] = {"text": _text, "markdown": _markdown, "html": _html, "json": _json}


def find_format(name: str) -> Renderer:
    if name not in _RENDERERS:
        raise UsageError(f"Unknown format {name!r}. Choose from {', '.join(_RENDERERS)}.")
    return _RENDERERS[name]
