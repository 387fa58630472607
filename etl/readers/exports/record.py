"""One article of a download, and the labelled lines that stand around its prose."""

import datetime
import re
from dataclasses import dataclass, field

from themeflow.etl.language.dates.words import MONTH_NAMES
from themeflow.etl.readers.dates import read_stamp

_MONTH = rf"(?:{'|'.join(name[:3] for name in MONTH_NAMES)}|spring|summer|fall|autumn|winter)[a-z]*\.?"
# A magazine's date may lack the day.
_DATE = re.compile(
    rf"(?:[a-z]+day,? +)?(?P<day>{_MONTH} +\d\d?(?:st|nd|rd|th)?,? +\d{{4}}|\d\d?\.? +{_MONTH},? +\d{{4}}"
    rf"|\d{{4}}-\d\d-\d\d)|{_MONTH}(?: ?[-/] ?{_MONTH})?,? +\d{{4}}",
    re.IGNORECASE,
)
_LABEL = re.compile(r"\s*([A-Z][\w /()&-]{1,40}):(?:\s+|$)(.*)")
COPYRIGHT = re.compile(r"\s*(?:Copyright\b|©|\([cC]\)).{0,80}(?:\d{4}|\([cC]\)|©)|.{0,120}(?i:all rights reserved)\.?$")


@dataclass
class Record:
    """`closed` says that the lines which follow an article were there, so that its text is whole."""

    body: str
    title: str | None = None
    date: datetime.date | None = None
    outlet: str | None = None
    author: str | None = None
    dateline: str | None = None
    url: str | None = None
    id: str | None = None
    fields: dict[str, str] = field(default_factory=dict)
    closed: bool = True


def is_date_line(line: str) -> bool:
    """Whether a line is a date, with at most a weekday, a time or an edition after it."""
    match = _DATE.match(line := line.strip())
    rest = line[match.end() :] if match else ""
    return bool(match) and (not rest or bool(re.match(r"(?i)[, ]+(?:[a-z]+day\b|\d|- |.{0,30}edition)", rest)))


def day_in(text: str) -> datetime.date | None:
    stamps = (read_stamp(match["day"]) for match in _DATE.finditer(text) if match["day"])
    return next((stamp.date() for stamp in stamps if stamp), None)


def without_by(byline: str) -> str:
    return re.sub(r"(?i)^by:? +", "", byline)


def labelled(text: str) -> dict[str, str]:
    """The values of lines such as "Section: News". One may be wrapped, or stand below its label."""
    found: dict[str, str] = {}
    name = None
    for line in text.split("\n"):
        if match := _LABEL.match(line):
            name = match[1]
            found[name] = match[2]
        elif name and line:
            found[name] += f" {line}"
        elif name and found[name]:
            name = None
    return {name: " ".join(value.split()) for name, value in found.items()}


def split_trailer(text: str, sure: re.Pattern[str], likely: re.Pattern[str]) -> tuple[str, str]:
    """The prose, and the labelled lines below it.

    They begin at the first `sure` label, or at the `likely` ones just above it. Further up, those are the prose's own.
    """
    end = match.start() if (match := sure.search(text)) else len(text)
    blocks = re.split(r"(?<=\n\n)(?=.)", text[:end])
    while len(blocks) > 1 and (likely.match(blocks[-1]) or COPYRIGHT.match(blocks[-1]) or not blocks[-1].strip()):
        blocks.pop()
    lines = "".join(blocks).rstrip().split("\n")
    while len(lines) > 1 and (likely.match(lines[-1]) or COPYRIGHT.match(lines[-1])):
        lines.pop()
    prose = "\n".join(lines)
    return prose, text[len(prose) :]
