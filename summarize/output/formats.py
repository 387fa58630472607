"""A summary as text, plain lines, JSON, Markdown or HTML. Articles' wording never acts as markup."""

import json
import re
import textwrap
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import groupby
from typing import TYPE_CHECKING
from urllib.parse import quote

from themeflow.errors import ThemeflowError, UsageError
from themeflow.progress import one_line
from themeflow.summarize.file_names import short_names
from themeflow.summarize.output.citations import SummarySentence, Support

if TYPE_CHECKING:
    from themeflow.summarize.output.report.story import Story

_REPORT = "themeflow.summarize.output.report"
_MOST_NAMED = 3
# Stands for the spaces of a citation while lines are wrapped. `one_line` lets no control character through.
_GLUE = "\x00"
_LOCAL = re.compile(r"\s*(file:|/(?!/)|\\|[a-z]:[/\\])", re.IGNORECASE)  # a path, given as an article's URL
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#@]|:(?=//)|(?<=www)\.|^[-+=]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )")


@dataclass(frozen=True)
class Brief:
    """What the formats show of a `Summary`."""

    collection: str
    method: str
    sentences: tuple[SummarySentence, ...]
    reason: str | None = None  # why there are no sentences: nothing is relevant, or nothing is new
    story: "Story | None" = field(default=None, repr=False, compare=False)  # gathered only for a report
    stories: tuple[str, ...] = ()  # the collections that an answer from a whole workspace comes from

    @property
    def paragraphs(self) -> list[list[SummarySentence]]:
        return [list(own) for _, own in groupby(self.sentences, lambda sentence: sentence.paragraph)]

    @property
    def text(self) -> str:
        """The sentences, with a blank line between paragraphs."""
        return "\n\n".join(" ".join(sentence.text for sentence in own) for own in self.paragraphs)


def cite(summary: Brief) -> tuple[dict[SummarySentence, str], list[SummarySentence | Support]]:
    """Each sentence's citation, such as "1; also 2, 3", and the articles in the order of their numbers.

    In "1, 4", article 4 gave words. The sentences' own sources come first.
    Where many articles agree, those already listed are named before others.
    """
    sources: dict[str, SummarySentence | Support] = {}
    for sentence in summary.sentences:
        sources.setdefault(sentence.document_id, sentence)
    for origin in (origin for sentence in summary.sentences for origin in sentence.origins):
        sources.setdefault(origin.document_id, origin)
    numbers = {document_id: number for number, document_id in enumerate(sources, 1)}
    citations = {}
    for sentence in summary.sentences:
        own = dict.fromkeys([sentence.document_id, *(origin.document_id for origin in sentence.origins)])
        support = [other for other in sentence.support if other.document_id not in own]
        named = sorted(support, key=lambda other: other.document_id not in numbers)[:_MOST_NAMED]
        for other in named:
            sources.setdefault(other.document_id, other)
            numbers.setdefault(other.document_id, len(sources))
        also = ", ".join(map(str, sorted(numbers[other.document_id] for other in named)))
        more = f" and {len(support) - len(named)} more" if len(support) > len(named) else ""
        citations[sentence] = ", ".join(str(numbers[id]) for id in own) + (f"; also {also}{more}" if named else "")
    return citations, list(sources.values())


def describe(sources: Sequence[SummarySentence | Support]) -> list[str]:
    """Title, outlet, date and URL. The file is named only where no URL tells the article from the others."""
    names, urls = short_names(source.source for source in sources), Counter(source.url for source in sources)
    lines = []
    for source in sources:
        url = None if _LOCAL.match(source.url or "") else source.url
        place = names[source.source] + ("" if source.row is None else f", row {source.row}")
        parts = (source.title, source.outlet, source.date, None if url and urls[url] == 1 else place, url)
        lines.append(one_line(" - ".join(str(part) for part in parts if part)))
    return lines


def _stories(summary: Brief, sources: Sequence[SummarySentence | Support]) -> list[str]:
    """Each story that an answer comes from, with the numbers of the articles that gave its sentences."""
    lines = []
    for name in summary.stories:
        own = {sentence.document_id for sentence in summary.sentences if sentence.collection == name}
        numbers = ", ".join(str(n) for n, source in enumerate(sources, 1) if source.document_id in own)
        lines.append(f"{one_line(name)} [{numbers}]")
    return lines


def escape_markdown(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def _text(summary: Brief) -> str:
    if not summary.sentences:
        return ""
    citations, sources = cite(summary)
    bodies = (
        " ".join(one_line(s.text) + f" [{citations[s]}]".replace(" ", _GLUE) for s in own) for own in summary.paragraphs
    )
    body = "\n\n".join(textwrap.fill(own, 100, break_long_words=False, break_on_hyphens=False) for own in bodies)
    listed = (f"[{n}] {line}" for n, line in enumerate(describe(sources), 1))
    stories = [*(f"Story: {line}" for line in _stories(summary, sources)), ""] if summary.stories else []
    return "\n".join([body.replace(_GLUE, " "), "", *stories, "Sources", *listed, ""])


def _plain(summary: Brief) -> str:
    return "".join(one_line(sentence.text) + "\n" for sentence in summary.sentences)


def _json(summary: Brief) -> str:
    fields = asdict(replace(summary, story=None))
    del fields["story"]
    for edit in (edit for sentence in fields["sentences"] for edit in sentence["edits"]):
        del edit["origin"]  # `origins` has it, by its place in the article
    return json.dumps(fields, indent=2, default=str) + "\n"


def _markdown(summary: Brief) -> str:
    if not summary.sentences:
        return ""
    citations, sources = cite(summary)
    body = "\n\n".join(
        " ".join(f"{escape_markdown(s.text)} \\[{citations[s]}\\]" for s in own) for own in summary.paragraphs
    )
    listed = (f"{n}. {escape_markdown(line)}" for n, line in enumerate(describe(sources), 1))
    stories = (part for line in _stories(summary, sources) for part in (f"**Story:** {escape_markdown(line)}", ""))
    return "\n".join([body, "", *stories, "**Sources**", "", *listed, ""])


def render_report(summary: Brief, index: str | None = None) -> str:
    """`index` is the file beside it that lists it among others."""
    from themeflow.summarize.output.report.page import render_page

    if summary.story is None:
        raise UsageError("The html format shows more than a summary holds: call summarize with report=True.")
    assets = ("report.css", "days.css", "report.js")
    return render_page(_REPORT, "report.html", assets, summary=summary, story=summary.story, index=index)


def render_index(summaries: Mapping[str, Brief | ThemeflowError], files: Mapping[str, str]) -> str:
    """A page that leads to each collection's file in its own folder, and names those that have none."""
    from themeflow.summarize.output.report.page import render_page

    written = [(own, quote(files[name])) for name, own in summaries.items() if isinstance(own, Brief)]
    failed = [name for name, own in summaries.items() if not isinstance(own, Brief)]
    return render_page(_REPORT, "index.html", ("report.css",), written=written, failed=failed)


@dataclass(frozen=True)
class Format:
    suffix: str
    render: Callable[[Brief], str]


FORMATS = {
    "text": Format(".txt", _text),
    "plain": Format(".txt", _plain),
    "json": Format(".json", _json),
    "markdown": Format(".md", _markdown),
    "html": Format(".html", render_report),
}


def render_many(summaries: Sequence[Brief], format: str) -> str:
    """A JSON list, or else each summary that has anything to say under its collection's name."""
    render = find_format(format).render
    if format == "json":
        return json.dumps([json.loads(render(summary)) for summary in summaries], indent=2) + "\n"

    def heading(name: str) -> str:
        return f"## {escape_markdown(name)}\n" if format == "markdown" else f"==> {one_line(name)} <=="

    return "\n".join(f"{heading(own.collection)}\n{render(own)}" for own in summaries if own.sentences)


def find_format(name: str) -> Format:
    if name not in FORMATS:
        raise UsageError(f"Unknown format {name!r}. Choose from {', '.join(FORMATS)}.")
    return FORMATS[name]
