"""Calendar arithmetic: the day, week, month, quarter or year around a date."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta

_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}


@dataclass(frozen=True, slots=True)
class Period:
    """`value` is in TimeML's form; `first` and `last` are both covered."""

    value: str
    first: date
    last: date


def period(unit: str, day: date, shift: int = 0) -> Period | None:
    """The period that holds `day`, moved by `shift` of its own length; None beyond the calendar's ends."""
    try:
        return _in_months(unit, day, shift) if unit in _MONTHS_IN else _in_days(unit, day, shift)
    except (ValueError, OverflowError):
        return None


def _in_days(unit: str, day: date, shift: int) -> Period:
    if unit == "day":
        day += timedelta(days=shift)
        return Period(day.isoformat(), day, day)
    monday = day + timedelta(days=7 * shift - day.weekday())
    year, week, _ = monday.isocalendar()
    value, sunday = f"{year:04}-W{week:02}", monday + timedelta(days=6)
    return (
        Period(f"{value}-WE", monday + timedelta(days=5), sunday)
        if unit == "weekend"
        else Period(value, monday, sunday)
    )


def _in_months(unit: str, day: date, shift: int) -> Period:
    length = _MONTHS_IN[unit]
    year, before = divmod(((day.year * 12 + day.month - 1) // length + shift) * length, 12)
    first = date(year, before + 1, 1)
    last = date(year, before + length, calendar.monthrange(year, before + length)[1])
    suffix = {"month": f"-{before + 1:02}", "quarter": f"-Q{before // 3 + 1}", "year": ""}[unit]
    return Period(f"{year:04}{suffix}", first, last)


def calendar_day(year: int, month: int, day: int) -> date | None:
    """The date, if the calendar has it."""
    try:
        return date(year, month, day)
    except ValueError:
        return None
