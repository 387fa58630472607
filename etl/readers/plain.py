"""Plain text: an optional title, byline and date line, then the prose."""

import datetime
import re

from themeflow.etl.clean import BYLINE, ends_sentence, normalize, paragraphs, prose, split_dateline
from themeflow.etl.readers.dates import date_in_name, leading_date
from themeflow.etl.readers.reader import Content, Reader
from themeflow.types import Article

_HEAD_LINES = 6
_TITLE_WORDS = 25
_TITLE_LABEL = re.compile(r"(?:#{1,3}|title:|headline:) +", re.IGNORECASE)
_AFTER_DATE = re.compile(r'(?: *[-:|–—]+ *| *)(?=[A-Z"“])')


def read(content: Content) -> list[Article]:
    head, date, body = _split_at_date_line(normalize(content.text).split("\n"))
    above = paragraphs("\n".join(line for line in head if not BYLINE.fullmatch(line.strip())))
    found = above + paragraphs("\n".join(body))
    title = None
    if len(found) > 1 and _is_title(found[0], above_date=len(above) == 1):
        title = found.pop(0)
        if label := _TITLE_LABEL.match(title):
            title = title[label.end() :]
        if date is None:
            date, title = _take_date(title)
    # The date may open the first paragraph, with a caption or a subheading above it.
    for i in range(min(len(found), 2)):
        if date is None and not any(map(ends_sentence, found[:i])):
            date, found[i] = _take_date(found[i])
    text, dateline = prose(found)
    if date is None and dateline:
        date = date_in_name(dateline)
    return [Article(text, content.source, title=title, date=date or date_in_name(content.name), dateline=dateline)]


def _split_at_date_line(lines: list[str]) -> tuple[list[str], datetime.date | None, list[str]]:
    """The lines above the date line, its date, and the lines below it."""
    filled = [i for i, line in enumerate(lines) if line.strip()][:_HEAD_LINES]
    for count, i in enumerate(filled):
        dated = leading_date(lines[i].strip())
        following = lines[i + 1].strip() if i + 1 < len(lines) else ""
        # Hard wrapping can leave a date alone on a line in the middle of a sentence.
        wrapped = following[:1].islower() or (i > 0 and re.search(r"\b(?:on|of|since|until|from|by) *$", lines[i - 1]))
        if dated and not dated[1].strip() and not wrapped:
            return lines[:i], dated[0], lines[i + 1 :]
        if count and ends_sentence(lines[i]) and len(lines[i].split()) > _TITLE_WORDS:
            break
    return [], None, lines


def _is_title(paragraph: str, above_date: bool) -> bool:
    if _TITLE_LABEL.match(paragraph):
        return True
    if len(paragraph.split()) > _TITLE_WORDS or BYLINE.fullmatch(paragraph):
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
