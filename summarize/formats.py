"""A summary as text, plain lines, JSON or Markdown. Articles' wording never acts as markup."""

import json
import re
import textwrap
from collections.abc import Callable
from dataclasses import asdict, dataclass

from themeflow.errors import UsageError
from themeflow.progress import one_line
from themeflow.summarize.summary import Summary, SummarySentence

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#@]|:(?=//)|(?<=www)\.|^[-+=]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )")


def _cited(summary: Summary) -> tuple[list[int], list[SummarySentence]]:
    """Each sentence's citation number, and one sentence from each source, in the order of the numbers."""
    sources: dict[str, SummarySentence] = {}
    for sentence in summary.sentences:
        sources.setdefault(sentence.document_id, sentence)
    numbers = {document_id: number for number, document_id in enumerate(sources, 1)}
    return [numbers[sentence.document_id] for sentence in summary.sentences], list(sources.values())


def _describe(source: SummarySentence) -> str:
    place = source.source if source.row is None else f"{source.source}, row {source.row}"
    return one_line(" - ".join(str(part) for part in (source.title, source.date, place, source.url) if part))


def _escape_markdown(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def _text(summary: Summary) -> str:
    numbers, sources = _cited(summary)
    body = " ".join(f"{one_line(s.text)} [{n}]" for s, n in zip(summary.sentences, numbers, strict=True))
    lines = textwrap.wrap(body, 100, break_long_words=False, break_on_hyphens=False)
    return "\n".join([*lines, "", "Sources", *(f"[{n}] {_describe(s)}" for n, s in enumerate(sources, 1)), ""])


def _plain(summary: Summary) -> str:
    return "".join(one_line(sentence.text) + "\n" for sentence in summary.sentences)


def _json(summary: Summary) -> str:
    return json.dumps(asdict(summary), indent=2, default=str) + "\n"


def _markdown(summary: Summary) -> str:
    numbers, sources = _cited(summary)
    body = " ".join(f"{_escape_markdown(s.text)} \\[{n}\\]" for s, n in zip(summary.sentences, numbers, strict=True))
    listed = (f"{n}. {_escape_markdown(_describe(s))}" for n, s in enumerate(sources, 1))
    return "\n".join([body, "", "**Sources**", "", *listed, ""])


@dataclass(frozen=True)
class Format:
    suffix: str
    render: Callable[[Summary], str]


FORMATS = {
    "text": Format(".txt", _text),
    "plain": Format(".txt", _plain),
    "json": Format(".json", _json),
    "markdown": Format(".md", _markdown),
}


def find_format(name: str) -> Format:
    if name not in FORMATS:
        raise UsageError(f"Unknown format {name!r}. Choose from {', '.join(FORMATS)}.")
    return FORMATS[name]
