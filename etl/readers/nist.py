"""The SGML and XML of NIST's and the LDC's news corpora. It is seldom well formed, so it is read by pattern."""

import datetime
import html
import re

from themeflow.etl.language.dates.words import MONTH_NAMES
from themeflow.etl.parse.clean import normalize, paragraphs, prose, unwrap
from themeflow.etl.readers.dates import date_in_name, leading_date
from themeflow.etl.readers.reader import Content, Reader
from themeflow.types import Article

_OPENING = re.compile(r"\s*(?:<[^<>]*>\s*){0,5}<DOC[\s>]", re.IGNORECASE)
_DOC = re.compile(r"<DOC(?=[\s>])", re.IGNORECASE)
_ID = re.compile(r"""[^>]*?\bid=["']([^"']+)""", re.IGNORECASE)
_ASIDE = re.compile(r"<(ANNOTATION|TRAILER|TABLE)>.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.IGNORECASE | re.DOTALL)
_PARAGRAPH = re.compile(r"</?P>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_TYPESETTING = re.compile(r"&(?:Cx[0-9a-f]{2}|HT|LR|QC|QL|QR|UR);")


def read(content: Content) -> list[Article]:
    records = _DOC.split(content.text)[1:]
    return [_article(record, row, len(records), content) for row, record in enumerate(records, 1)]


def _article(record: str, row: int, rows: int, content: Content) -> Article:
    text, dateline = prose([part for body in _elements(record, "TEXT") for part in _paragraphs(body)])
    name = attribute[1] if (attribute := _ID.match(record)) else _field(record, "DOCNO")
    date = _date(record, name or "") or date_in_name(content.name)
    # An article may be filed the day after its dateline, from which its "today" counts.
    if date and dateline and (eve := date - datetime.timedelta(days=1)):
        date = eve if re.search(rf"(?i)\b{MONTH_NAMES[eve.month - 1][:3]}[a-z]*\.? {eve.day}\b", dateline) else date
    title = _field(record, "HEADLINE") or _field(record, "HEAD") or _field(record, "HL")
    own = (text, content.source, row if rows > 1 else None, title, date, dateline or _field(record, "DATELINE"))
    return Article(*own, given_id=name, open_ended=row == rows and "</doc>" not in record.lower())


def _elements(record: str, tag: str) -> list[str]:
    """The contents of each such element. One that is never closed runs to the end of the record."""
    return re.findall(rf"<{tag}(?:\s[^<>]*)?>(.*?)(?:</{tag}>|\Z)", record, re.IGNORECASE | re.DOTALL)


def _field(record: str, tag: str) -> str | None:
    return next((unwrap(_characters(element).split("\n")) or None for element in _elements(record, tag)), None)


def _characters(markup: str) -> str:
    return normalize(html.unescape(_TYPESETTING.sub("", _TAG.sub("", markup).replace("&amp;amp;", "&amp;"))))


def _paragraphs(body: str) -> list[str]:
    parts = _PARAGRAPH.split(_ASIDE.sub("", body))
    if len(parts) == 1:
        return paragraphs(_characters(parts[0]))
    return [paragraph for part in parts if (paragraph := unwrap(_characters(part).split("\n")))]


def _date(record: str, name: str) -> datetime.date | None:
    """The stamp's day, unless the id is far from it: a few agencies put the day first."""
    stamp = re.sub(r"^(\d\d)/(\d\d)/(\d{4})", r"\3-\1-\2", _field(record, "DATE_TIME") or "")
    stamped = dated[0] if (dated := leading_date(stamp)) else None
    # The TREC disks write the year in two digits: AP880911-0016, and with the year last, LA091189-0016.
    name = re.sub(r"^(?:AP|WSJ)([89]\d{5})-", r"19\1-", name)
    named = date_in_name(re.sub(r"^LA(\d{4})([89]\d)-", r"19\2\1-", name))
    return named if not stamped or (named and abs((named - stamped).days) > 7) else stamped


READER = Reader("nist", accepts=lambda content: bool(_OPENING.match(content.text)), read=read)
