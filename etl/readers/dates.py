"""Publication dates, as they are written in date lines and in names. What is ambiguous stays unknown."""

import datetime
import re

from themeflow.etl.language.dates.words import MONTHS

_MONTH = rf"(?P<month>{'|'.join(sorted(MONTHS, key=len, reverse=True))})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:1[89]|20)\d\d)"
_LABEL = r"(?:(?:first |last )?(?:date|published|posted|updated|filed)(?: on)?:? +)?"
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? +)?"
_TIME = (
    r"(?:(?:T|,? +(?:at +|[-|] +)?)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b\.?)?"
    r"(?:Z| ?[+-]\d\d:?\d\d| (?-i:[A-Z]{1,3}T|UTC)\b)?)?"
)
_FORMS = (
    rf"{_MONTH} +{_DAY}(?:, *| +){_YEAR}",
    rf"{_DAY}(?:\.? |-)(?:of )?{_MONTH},?[ -]{_YEAR}",
    rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    rf"(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.]{_YEAR}",
)
_LEADING = [re.compile(rf"{_LABEL}{_WEEKDAY}{form}(?!\d){_TIME}", re.IGNORECASE) for form in _FORMS]
_BYLINE = re.compile(r"^(?:By|BY) [^|·•]{3,60}?(?: [|·•–—-] | on |, (?=\w+\.? \d|\d))")
_COMPACT = re.compile(rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?:T.*)?")
_IN_NAME = [
    re.compile(rf"(?<!\d){_YEAR}(?P<gap> ?)(?P<month>\d\d)(?P=gap)(?P<day>\d\d)(?!\d)"),
    re.compile(rf"(?<![a-z]){_FORMS[0]}(?!\d)", re.IGNORECASE),
    re.compile(rf"(?<!\d){_FORMS[1]}(?!\d)", re.IGNORECASE),
    re.compile(rf"(?<!\d)(?P<first>\d\d) (?P<second>\d\d) {_YEAR}(?!\d)"),
]


def leading_date(line: str) -> tuple[datetime.date | None, str] | None:
    """The date that a line opens with, and the rest of the line. The date is None for one like 03/04/2021."""
    for form in _LEADING:
        if match := form.match(line):
            return _date(match), line[match.end() :]
    return None


def without_byline(line: str) -> str:
    """A line such as "By Ana Brell | March 4, 2024" from its date on."""
    return _BYLINE.sub("", line)


def stated_date(stamp: str, whole: bool = False) -> datetime.date | None:
    """The date in a field of metadata, or with `whole` in a line that says nothing else. It is the writer's own day."""
    stamp = " ".join(stamp.split())
    if compact := _COMPACT.fullmatch(stamp):
        return _date(compact)
    dated = leading_date(without_byline(stamp))
    return dated[0] if dated and not (whole and dated[1]) else None


def date_in_name(name: str) -> datetime.date | None:
    """The date in a file name or a wire story's id, such as 2031-03-04-flood.txt or XYZ20310304.0001."""
    spaced = re.sub(r"[-_.]", " ", name)
    return next((date for form in _IN_NAME for match in form.finditer(spaced) if (date := _date(match))), None)


def _date(match: re.Match[str]) -> datetime.date | None:
    parts = match.groupdict()
    if "first" in parts:
        month, day = sorted((int(parts["first"]), int(parts["second"])))
        if month != day <= 12:
            return None
    else:
        month = int(parts["month"]) if parts["month"].isdigit() else MONTHS[parts["month"][:3].casefold()]
        day = int(parts["day"])
    try:
        return datetime.date(int(parts["year"]), month, day)
    except ValueError:
        return None
