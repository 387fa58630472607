"""A column of dates. Its own values may prove whether the day or the month comes first; nothing else does."""

import datetime
import numbers
import re
from collections.abc import Mapping
from decimal import Decimal

from themeflow.etl.readers.dates import leading_date

_NUMERIC = re.compile(r"(?:[A-Za-z]+,? )?(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])")
_NUMBER = re.compile(r"(?:/Date\()?(-?\d{1,19})(?:[.,]\d+)?(?:(?:[+-]\d{4})?\)/)?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:T\d{4}.*|(?:[01]\d|2[0-3])(?:[0-5]\d){1,2}Z?)?")
_CLOCK = re.compile(r"T?\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[+-]\d\d:?\d\d)?")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)

# The day that a cell stands for in each order of day, month and year that makes sense of it.
Readings = dict[str, datetime.date]
_ANY_ORDER = "any"


def read_dates(cells: Mapping[int, object], order: str | None) -> dict[int, datetime.date | str]:
    """For each row, its date or the reason why that is unknown."""
    readings = {number: _readings(cell, order) for number, cell in cells.items()}
    numeric = [set(found) for found in readings.values() if found and _ANY_ORDER not in found]
    possible = {order} if order else {"dmy", "mdy", "ymd"}.intersection(*numeric)
    dates: dict[int, datetime.date | str] = {}
    for number, found in readings.items():
        days = {day for way, day in found.items() if way == _ANY_ORDER or way in possible or not possible}
        if len(days) == 1:
            dates[number] = days.pop()
        elif not found:
            dates[number] = "not a date that can be read"
        elif order:
            dates[number] = f"not in the order {order}"
        else:
            cause = "ambiguous" if possible else "ambiguous in a column that mixes orders"
            dates[number] = f"day and month are {cause}; give --date-order dmy or mdy"
    return dates


def _readings(cell: object, order: str | None) -> Readings:
    if isinstance(cell, datetime.date):
        return {_ANY_ORDER: datetime.date(cell.year, cell.month, cell.day)}
    if not isinstance(cell, str | numbers.Real | Decimal):
        return {}
    text = " ".join(str(cell).split()).lstrip("'")[:100]
    if match := _NUMERIC.match(text):
        first, gap, second, last = match.groups()
        ways = {"dmy": _day(last, second, first), "mdy": _day(last, first, second)}
        # With slashes or dots, a short year stands last unless the user says otherwise.
        if len(first) == len(last) == 2 and (gap == "-" or order == "ymd"):
            ways["ymd"] = _day(first, second, last)
    else:
        ways = {_ANY_ORDER: _from_digits(text) or _written(text)}
    return {way: day for way, day in ways.items() if day}


def _full_year(year: str) -> int:
    return int(year) if len(year) > 2 else datetime.datetime.strptime(year, "%y").year


def _day(year: str, month: str, day: str) -> datetime.date | None:
    try:
        return datetime.date(_full_year(year), int(month), int(day))
    except ValueError:
        return None


def _from_digits(text: str) -> datetime.date | None:
    """20240304, a spreadsheet's day number, or seconds since 1970 and their thousandths, down to nanoseconds."""
    match = _NUMBER.fullmatch(text)
    if (compact := _COMPACT.fullmatch(match[1] if match else text)) and (day := _day(*compact.groups())):
        return day
    number = int(match[1]) if match else 0
    if 25_569 < number < 73_051:  # 1970 to 2099
        return _SPREADSHEET_EPOCH + datetime.timedelta(number)
    for unit in (1, 10**3, 10**6, 10**9):
        if 10**8 <= number // unit < 4 * 10**9:
            return datetime.datetime.fromtimestamp(number // unit, datetime.UTC).date()
    return None


def _written(text: str) -> datetime.date | None:
    """The day as it is written, in its own time zone."""
    if (dated := leading_date(text)) and dated[0]:
        return dated[0]
    # 4-Mar-24, 2024-Mar-04, 04MAR2024 and Mon Mar 4 10:00:00 +0000 2024 have the same parts in other places.
    rest = _CLOCK.sub(" ", text)
    figures = re.findall(r"\d+", rest)
    if len(figures) != 2:
        return None
    day, year = reversed(figures) if len(figures[0]) == 4 else figures
    if len(year) not in (2, 4):
        return None
    tries = (leading_date(f"{day} {word} {_full_year(year)}") for word in re.findall("[A-Za-z]{3,}", rest))
    return next((dated[0] for dated in tries if dated), None)
