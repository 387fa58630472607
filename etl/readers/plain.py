"""Plain text: an optional title, byline and date line, then the prose."""

import datetime
import re
from dataclasses import replace

from themeflow.etl.parse.clean import (
    BYLINE,
    ends_sentence,
    normalize,
    paragraphs,
    prose,
    restore_spaces,
    split_dateline,
)
from themeflow.etl.readers.dates import date_in_name, leading_date, without_byline
from themeflow.etl.readers.hyphens import mend_words
from themeflow.etl.readers.limits import check_length
from themeflow.etl.readers.reader import Content, Reader
from themeflow.types import Article

LIST_MARK = re.compile(r"""^(?:[•▪●◦‣■►➢\uf0b7] *|[*+–·-] +|\d\d?[.)] +(?=["“A-Z]))""")

_OTHER_BULLET = re.compile(r"(?m)^[ \t]*(?:[‣■►➢\uf0b7][ \t]*|[*+·-][ \t]+(?=[\"“]?[A-Z])(?<=\t))")
_RULE = re.compile(r"(?m)^[ \t]*(?:={3,}|-{3,}|_{3,})[ \t]*$")
_ADDRESS = re.compile(r"(?i:(?:url|link|source): *)?(https?://\S+)")
_CREDIT = re.compile(r"(?i:authors?|byline|source): .{1,60}")
_HEAD_LINES = 6
_TITLE_WORDS = 25
_TITLE_LABEL = re.compile(r"(?:#{1,3}|title:|headline:) +", re.IGNORECASE)
_AFTER_DATE = re.compile(r'(?: *[-:|–—]+ *| *)(?=[A-Z"“])')


def read(content: Content) -> list[Article]:
    check_length(len(content.text))
    lines, url = _without_address(_tidy(content.text).split("\n"))
    head, date, body = _split_at_date_line(lines)
    above = paragraphs("\n".join(line for line in head if not _is_credit(line.strip())))
    found = above + paragraphs("\n".join(body))
    return [_article(found, content, None, date, len(above) == 1, url)]


def read_layout(text: str) -> list[str]:
    """The paragraphs of plain text that is only a part of a document."""
    return paragraphs(_tidy(text))


def compose(
    found: list[str],
    content: Content,
    title: str | None = None,
    date: datetime.date | None = None,
    url: str | None = None,
    row: int | None = None,
) -> Article:
    """An article from another format's paragraphs and metadata. What the metadata lacks is sought as in plain text."""
    check_length(sum(map(len, found)))
    found = [text for i, text in enumerate(found) if i >= _HEAD_LINES or text.casefold() != (title or "").casefold()]
    found, address = _without_address(found)
    head, written, body = _split_at_date_line(found, wrapping=False)
    above = [text for text in head if not _is_credit(text)]
    title = title and " ".join(normalize(title).split())
    return replace(_article(above + body, content, title, date or written, len(above) == 1, url or address), row=row)


def _tidy(text: str) -> str:
    return _OTHER_BULLET.sub("• ", _RULE.sub("", mend_words(text.replace("\r\r\n", "\n"))))


def _article(
    found: list[str], content: Content, title: str | None, date: datetime.date | None, above_date: bool, url: str | None
) -> Article:
    if not title and len(found) > 1 and _is_title(found[0], above_date):
        title = found.pop(0)
        if label := _TITLE_LABEL.match(title):
            title = title[label.end() :]
        if date is None:
            date, title = _take_date(title)
    # The date may open the first paragraph, with a caption or a subheading above it.
    for i in range(min(len(found), 2)):
        if date is None and not any(map(ends_sentence, found[:i])):
            date, found[i] = _take_date(found[i])
    found = [restore_spaces(LIST_MARK.sub("", paragraph)) for paragraph in found]
    # Notes that are all points and no full stops would give no summary.
    if len(found) > 1 and not any(map(ends_sentence, found)):
        found = [f"{point}." if point[-1:].isalnum() and point.count(" ") > 2 else point for point in found]
    text, dateline = prose(found)
    date = date or date_in_name(dateline or "") or date_in_name(content.name)
    return Article(text, content.source, title=title or None, date=date, dateline=dateline, url=url)


def _without_address(lines: list[str]) -> tuple[list[str], str | None]:
    """Take out a line above the prose that only gives the article's address."""
    for i, line in enumerate(lines[: 2 * _HEAD_LINES]):
        if match := _ADDRESS.fullmatch(line.strip()):
            return lines[:i] + lines[i + 1 :], match[1]
        if ends_sentence(line) or line.lstrip()[:1].islower():
            break
    return lines, None


def _is_credit(line: str) -> bool:
    return bool(BYLINE.fullmatch(line) or _CREDIT.fullmatch(line))


def _split_at_date_line(lines: list[str], wrapping: bool = True) -> tuple[list[str], datetime.date | None, list[str]]:
    """The lines above the date line, its date, and the lines below it."""
    filled = [i for i, line in enumerate(lines) if line.strip()][:_HEAD_LINES]
    for count, i in enumerate(filled):
        dated = leading_date(without_byline(lines[i].strip()))
        following = lines[i + 1].strip() if i + 1 < len(lines) else ""
        # Hard wrapping can leave a date alone on a line in the middle of a sentence.
        wrapped = following[:1].islower() or (i > 0 and re.search(r"\b(?:on|of|since|until|from|by) *$", lines[i - 1]))
        if dated and not dated[1].strip() and not (wrapping and wrapped):
            return lines[:i], dated[0], lines[i + 1 :]
        if count and ends_sentence(lines[i]) and len(lines[i].split()) > _TITLE_WORDS:
            break
    return [], None, lines


def _is_title(paragraph: str, above_date: bool) -> bool:
    if _TITLE_LABEL.match(paragraph):
        return True
    if len(paragraph.split()) > _TITLE_WORDS or BYLINE.fullmatch(paragraph) or LIST_MARK.match(paragraph):
        return False
    if above_date:
        return True
    if paragraph.endswith((",", ":", ";")) or split_dateline(paragraph)[0]:
        return False
    return not ends_sentence(paragraph) and not re.search(r"[a-z]{4}[.!?] ", paragraph)


def _take_date(line: str) -> tuple[datetime.date | None, str]:
    """Split off a date that stands before a line without being part of it."""
    dated = leading_date(line)
    gap = dated and _AFTER_DATE.match(dated[1])
    return (dated[0], dated[1][gap.end() :]) if dated and dated[0] and gap else (None, line)


READER = Reader("text", accepts=lambda content: True, read=read)
