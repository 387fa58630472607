"""Publication dates in stamps, date lines, addresses and names. What is ambiguous stays unknown."""

import datetime
import re
from functools import lru_cache

from themeflow.etl.language.dates.words import MONTHS

_MONTH = rf"(?:{'|'.join(sorted(MONTHS, key=len, reverse=True))})(?![a-z])\.?"
_DAY, _YEAR = r"(?<![\d:])\d\d?(?:st|nd|rd|th)?", r"(?:1[89]|20)\d\d"
_WORDED = rf"(?:(?<![a-z]){_MONTH} *{_DAY}|{_DAY}(?:\.? |-)(?:of )?{_MONTH})"
_FULL = rf"(?:{_WORDED}(?:, *| +|-){_YEAR}|(?<!\d){_YEAR}[-/.]\d\d?[-/.]\d\d?|(?<!\d)\d\d?[-/.]\d\d?[-/.]{_YEAR})"
_WEEKDAY = r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?"
_ZONE = r"(?-i:(?:[A-Z]{1,3}T|UTC)(?![A-Za-z]))"
_CLOCK = (
    r"T?\d\d?(?:[:.]\d\d(?::\d\d(?:\.\d+)?)?|(?= ?[ap]\.?m))(?: ?[ap]\.?m\b\.?)?"
    rf"(?:Z| \(?{_ZONE}\)?)?(?: ?[+-]\d\d:?\d\d|[+-]\d\d?)?"
)
_LABEL = r"(?<![a-z])(?:first |last |originally )?(?:publish(?:ed)?|publication|posted|filed|updated?|modified|date)\b"
_AGE = r"\b(?:\d+|an?) ?(?:min|h|day|week)\w* (?:ago|read)"
_LEADING = re.compile(rf"(?i)(?:{_LABEL}(?: on)?:? +)?(?:{_WEEKDAY},? +)?({_FULL})(?!\d)(?:[ ,|-]*(?:at )?{_CLOCK})?")
_ANY_DAY = re.compile(rf"(?i)({_FULL}|{_WORDED}(?!\d))")
_TRIMMINGS = re.compile(rf"(?i){_LABEL}|{_WEEKDAY}|{_CLOCK}|{_AGE}|\b(?:on|at)\b")
_NAMES = r"(?:[A-Z][\w.'’&-]*,? *(?:(?:and|for|of|de|van|von|in|the) +)*)"
_PAPER = "(?:News|Times|Post|Press|Herald|Courier|Journal|Tribune|Gazette|Mail|Guardian|Telegraph|Reuters|Staff)"
_CREDITS = re.compile(rf"\b[Bb][Yy]:? {_NAMES}{{1,9}}+|^{_NAMES}{{0,3}}{_PAPER}\b")
_FIELD = re.compile(rf"(?:(?<=[|·•/])|^) *(?!Photo|File|Image){_NAMES}{{1,6}}+(?=[|·•/]|$)")
_UPDATED = re.compile(r"(?i)(?:updated?|modified)(?!.*(?:publi|posted|filed))")
_IN_NAME = re.compile(rf"(?i)(?<!\d)(?:{_YEAR}( ?)\d\d\1\d\d|\d\d \d\d {_YEAR}|{_WORDED},? {_YEAR})(?!\d)")
_IN_URL = re.compile(rf"(?i)/{_YEAR}(?:([/-])(?:\d\d?|{_MONTH})\1\d\d?|\d{{4}})(?=/)|-{_YEAR}-\d\d-\d\d(?=/)")


@lru_cache(maxsize=4_096)
def read_stamp(stamp: str, year: int | None = None) -> datetime.datetime | None:
    """A time in any usual spelling, in the writer's own zone, if it names one day beyond doubt."""
    from dateutil.parser import parse

    # Each reading fills a missing part differently, and takes 03/04 the other way round.
    ways = [(datetime.datetime(year or 2000, 1, 1), False), (datetime.datetime(year or 2004, 3, 3), True)]
    year_first, either_end = re.match(r"\s*\d{4}", stamp), re.match(r"\s*\d\d-\d\d-\d\d\b", stamp)
    try:
        one, other = (
            parse(stamp[:100], default=default, dayfirst=swap and not year_first, tzinfos=lambda _, offset: offset)
            for default, swap in ways
        )
        return one if one == other and one.year >= 1800 and not either_end and one.utctimetuple() else None
    except (ValueError, OverflowError):
        leading = _LEADING.match(stamp.strip())
        return read_stamp(leading[1]) if leading and leading[1] != stamp else None


def _day(text: str, year: int | None = None) -> datetime.date | None:
    stamp = read_stamp(text.replace(",", ", "), year)
    return stamp and stamp.date()


def leading_date(line: str) -> tuple[datetime.date | None, str] | None:
    """The date that a line opens with, and the rest of the line. The date is None for one like 03/04/2021."""
    match = _LEADING.match(line)
    return match and (_day(match[1]), line[match.end() :])


def is_date_line(line: str, credited: bool = True) -> bool:
    """Whether a line only says when an article appeared or changed, and by whom. `credited` allows "| Lenn Post"."""
    if len(line) > 200 or not re.search(rf"(?i){_FULL}|^(?:last |first )?(?:published|posted|updated)", line):
        return False
    rest = _CREDITS.sub("", _TRIMMINGS.sub(" ", _ANY_DAY.sub(" ", line)))
    if credited and re.search("[|·•]| / ", line):
        rest = _FIELD.sub("", rest)
    return not re.search(r"\w", rest)


def publication_day(printed: str, stamp: datetime.date | None, url: str | None) -> datetime.date | None:
    """The day from which an article's "today" counts, given its date lines, its metadata's stamp and its address."""
    if stamp is not None and not isinstance(stamp, datetime.datetime):
        return stamp
    parts, year = _ANY_DAY.split(printed), stamp.year if stamp else None
    days = [(label, _day(text, year)) for label, text in zip(parts[::2], parts[1::2], strict=False)]
    days.sort(key=lambda pair: "publi" not in pair[0].lower())
    first = [day for label, day in days if not _UPDATED.search(label)]
    first += [_day(match[0][1:]) for match in _IN_URL.finditer(url or "")]
    if stamp is None:
        return next(filter(None, first or [day for _, day in days]), None)
    # Sites stamp in UTC wherever they are. An update may show an earlier local day, but not a later one.
    zones = (-11, 13) if stamp.utcoffset() == datetime.timedelta() else ()
    local = {(stamp + datetime.timedelta(hours=hours)).date() for hours in zones}
    shown = first + [day for _, day in days if day and day < stamp.date()]
    return next((day for day in shown if day in local), stamp.date())


def date_in_name(name: str) -> datetime.date | None:
    """The date in a file name or a wire story's id, such as 2031-03-04-flood.txt or XYZ20310304.0001."""
    return next(filter(None, (_day(match[0]) for match in _IN_NAME.finditer(re.sub(r"[-_.]", " ", name)))), None)
