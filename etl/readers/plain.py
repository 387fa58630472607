"""Plain text: an optional title, byline and date line, then the prose."""

import datetime
import re
from collections.abc import Callable

from themeflow.etl.parse import clean
from themeflow.etl.parse.clean import BYLINE, ends_sentence, paragraphs
from themeflow.etl.readers.dates import date_in_name, is_date_line, leading_date, publication_day
from themeflow.etl.readers.hyphens import mend_words
from themeflow.etl.readers.limits import check_length
from themeflow.etl.readers.reader import Content, Reader
from themeflow.types import Article

LIST_MARK = re.compile(r"""^(?:[•▪●◦‣■►➢\uf0b7] *|[*+–·-] +|\d\d?[.)] +(?=["“A-Z]))""")

_OTHER_BULLET = re.compile(r"(?m)^[ \t]*(?:[‣■►➢\uf0b7][ \t]*|[*+·-][ \t]+(?=[\"“]?[A-Z])(?<=\t))")
_RULE = re.compile(r"(?m)^[ \t]*(?:={3,}|-{3,}|_{3,})[ \t]*$")
_ADDRESS = re.compile(r"(?i:(?:url|link|source): *)?(https?://\S+)")
_CREDIT = re.compile(rf"{BYLINE.pattern}|(?i:authors?|byline|source): .{{1,60}}")
_HEAD_LINES = 6
_TITLE_WORDS = 25
_TITLE_LABEL = re.compile(r"^(?:#{1,3}|title:|headline:) +", re.IGNORECASE)
_AFTER_DATE = re.compile(r'(?: *[-:|–—]+ *| *)(?=[A-Z"“])')


def read(content: Content) -> list[Article]:
    check_length(len(content.text))
    return [compose(_tidy(content.text).split("\n"), content, join=lambda lines: paragraphs("\n".join(lines)))]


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
    printed: str = "",
    join: Callable[[list[str]], list[str]] = list,
) -> Article:
    """An article from paragraphs, or lines to `join`, and metadata. What the metadata lacks is sought in the head.

    `printed` is any date line that stood outside the paragraphs.
    """
    check_length(sum(map(len, found)))
    title = title and " ".join(clean.normalize(title).split())
    same = (title or "\n").casefold()
    found, address = _without_address([s for i, s in enumerate(found) if i >= _HEAD_LINES or s.casefold() != same])
    url = url if url and url.startswith(("http://", "https://")) else address
    head, date_lines, body = _split_at_date_lines(found, titled=bool(title), wrapping=join is not list)
    above = join([text for text in head if not _CREDIT.fullmatch(text.strip())])
    found, above_date, written = above + join(body), len(above) == 1, None
    # Of points without full stops, the first is a title only if it is clearly the shorter.
    point = not any(map(ends_sentence, found)) and found and len(found[0]) * len(found) > 0.75 * len("".join(found))
    if not title and len(found) > 1 and _is_title(found[0], above_date, bool(point)):
        title = _TITLE_LABEL.sub("", found.pop(0))
        if not (date or date_lines):
            written, title = _take_date(title)
    # The date may open the first paragraph, with a caption or a subheading above it.
    for i in range(min(len(found), 2)):
        if not (date or written or date_lines or any(map(ends_sentence, found[:i]))):
            written, found[i] = _take_date(found[i])
    found = [clean.restore_spaces(LIST_MARK.sub("", paragraph)) for paragraph in found]
    # Notes that are all points and no full stops would give no summary.
    if len(found) > 1 and not any(map(ends_sentence, found)):
        found = [f"{point}." if point[-1:].isalnum() and point.count(" ") > 2 else point for point in found]
    text, dateline = clean.prose(found)
    printed = " | ".join([printed, *date_lines, str(written or ""), (date and dateline) or ""])
    date = publication_day(printed, date, url) or date_in_name(dateline or "") or date_in_name(content.name)
    return Article(text, content.source, row, title=title or None, date=date, dateline=dateline, url=url)


def _tidy(text: str) -> str:
    return _OTHER_BULLET.sub("• ", _RULE.sub("", mend_words(text.replace("\r\r\n", "\n"))))


def _without_address(lines: list[str]) -> tuple[list[str], str | None]:
    """Take out a line above the prose that only gives the article's address."""
    for i, line in enumerate(lines[: 2 * _HEAD_LINES]):
        if match := _ADDRESS.fullmatch(line.strip()):
            return lines[:i] + lines[i + 1 :], match[1]
        if ends_sentence(line) or line.lstrip()[:1].islower():
            break
    return lines, None


def _split_at_date_lines(lines: list[str], titled: bool, wrapping: bool) -> tuple[list[str], list[str], list[str]]:
    """The lines above the date lines, those lines, and the lines below them."""
    places: list[int] = []
    for count, i in enumerate(i for i, line in enumerate(lines) if line.strip()):
        line, following = lines[i].strip(), "".join(lines[i + 1 : i + 2]).strip()
        # Hard wrapping can leave a date alone on a line in the middle of a sentence.
        wrapped = following[:1].islower() or (i > 0 and re.search(r"\b(?:on|of|since|until|from|by) *$", lines[i - 1]))
        prose = ends_sentence(line) and line.count(" ") >= _TITLE_WORDS
        if is_date_line(line, titled or count > 0) and not (wrapping and wrapped):
            places.append(i)
        elif not _CREDIT.fullmatch(line) and (places or count + 1 >= _HEAD_LINES or (count and prose)):
            break
    return (lines[: places[0]], [lines[i] for i in places], lines[places[-1] + 1 :]) if places else ([], [], lines)


def _is_title(paragraph: str, above_date: bool, point: bool) -> bool:
    if _TITLE_LABEL.match(paragraph):
        return True
    if len(paragraph.split()) > _TITLE_WORDS or BYLINE.fullmatch(paragraph) or LIST_MARK.match(paragraph):
        return False
    runs_on = point or paragraph.endswith((",", ":", ";")) or clean.split_dateline(paragraph)[0]
    return above_date or not (runs_on or ends_sentence(paragraph) or re.search(r"[a-z]{4}[.!?] ", paragraph))


def _take_date(line: str) -> tuple[datetime.date | None, str]:
    """Split off a date that stands before a line without being part of it."""
    dated = leading_date(line)
    gap = dated and _AFTER_DATE.match(dated[1])
    return (dated[0], dated[1][gap.end() :]) if dated and dated[0] and gap else (None, line)


READER = Reader("text", accepts=lambda content: True, read=read)
