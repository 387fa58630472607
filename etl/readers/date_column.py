"""A column of dates. Its own values may prove whether the day or the month comes first; nothing else does."""

import datetime
import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice

from themeflow.etl.readers.dates import read_stamp

_NUMERIC = re.compile(r"(?:[A-Za-z]+,? )?(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])")
_NUMBER = re.compile(r"(?:/Date\()?(\d{1,19})(?:[.,]\d+)?(?:(?:[+-]\d{4})?\)/)?")
_COMPACT = re.compile(r"(?:19|20)\d{6}(?:\d{4}|\d{6})?")


def read_dates(cells: Mapping[int, object], order: str | None) -> dict[int, datetime.date | str]:
    """For each row, its date or the reason why that is unknown."""
    readings = {number: _readings(cell, order) for number, cell in cells.items()}
    numeric = [set(found) for found in readings.values() if found and "any" not in found]
    possible = {order} if order else {"dmy", "mdy", "ymd"}.intersection(*numeric)
    cause = "ambiguous" if possible else "ambiguous in a column that mixes orders"
    doubt = f"not in the order {order}" if order else f"day and month are {cause}; give --date-order dmy or mdy"
    dates: dict[int, datetime.date | str] = {}
    for number, found in readings.items():
        days = {day for way, day in found.items() if way == "any" or way in possible or not possible}
        dates[number] = days.pop() if len(days) == 1 else doubt if found else "not a date that can be read"
    return dates


def holds_dates(cells: Mapping[int, object], name: str) -> bool:
    """Whether most of a column's first cells are dates. A bare number is one only under a name that says so."""
    sample, numbers = [str(cell) for cell in islice(cells.values(), 9)], re.search("(?i)date|time", name)
    dates = [text for text in sample if len(text) < 60 and (numbers or not _NUMBER.fullmatch(text))]
    return 2 * sum(bool(_readings(text, None)) for text in dates) > len(sample)


def _readings(cell: object, order: str | None) -> dict[str, datetime.date]:
    """The day that a cell stands for, in its own time zone, in each order of day, month and year that makes sense."""
    text, ways = " ".join(str(cell).split()).lstrip("'")[:100], {}
    if match := _NUMERIC.match(text):
        first, gap, second, last = match.groups()
        # With slashes or dots, a short year stands last unless the user says otherwise.
        for way in (
            ("dmy", "mdy", "ymd") if len(first) == len(last) and (gap == "-" or order == "ymd") else ("dmy", "mdy")
        ):
            layout = " ".join(f"%{part}" for part in way.replace("y", "Y" if len(last) == 4 else "y"))
            with suppress(ValueError):
                ways[way] = datetime.datetime.strptime(f"{first} {second} {last}", layout).date()
        return ways
    if (match := _NUMBER.fullmatch(text)) and not _COMPACT.fullmatch(text := match[1]):
        if 25_569 < int(text) < 73_051:  # a spreadsheet's days, from 1970 to 2099
            return {"any": datetime.date(1899, 12, 30) + datetime.timedelta(int(text))}
        seconds = (n for power in (0, 3, 6, 9) if 10**8 <= (n := int(text) // 10**power) < 4 * 10**9)
        return {"any": datetime.datetime.fromtimestamp(own, datetime.UTC).date()} if (own := next(seconds, 0)) else {}
    with suppress(ValueError):  # the usual spelling, and far quicker to read
        return {"any": datetime.datetime.fromisoformat(text).date()}
    return {"any": stamp.date()} if (stamp := read_stamp(text)) else {}
