"""The words that dates are made of, and a one-letter class for each.

M month     W weekday    R today, yesterday    P part of a day   U unit     L last, next, this
Y year      d 1 to 31    o 1st to 31st         n other count     I a whole date in figures
A ago       B before     F after, later        O of              S 's       t the          x anything else
H holiday   E eve
"""

import re
from functools import lru_cache

from themeflow.etl.language.numbers import NUMBER_WORDS
from themeflow.etl.language.word_lists import word_set

_MONTH_NAMES = "January February March April May June July August September October November December"
_WEEKDAY_NAMES = "monday tuesday wednesday thursday friday saturday sunday"

MONTH_NAMES = tuple(_MONTH_NAMES.split())
# As news writes them before a day: "Sept. 4", but "March 4".
SHORT_MONTHS = tuple(name if len(name) <= 5 else "Sept." if name[0] == "S" else f"{name[:3]}." for name in MONTH_NAMES)
# The abbreviations among those, without case or full stop. Unlike "mar" and "may", none is also a word.
MONTH_ABBREVIATIONS = frozenset(name[:-1].lower() for name in SHORT_MONTHS if name.endswith("."))
MONTHS = {form.lower(): n for n, name in enumerate(MONTH_NAMES, 1) for form in (name, name[:3])} | {"sept": 9}
WEEKDAYS = {name: n for n, name in enumerate(_WEEKDAY_NAMES.split())}
NUMBERS = NUMBER_WORDS | {"a": 1}
NEAR_DAYS = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
SHIFTS = {"last": -1, "this": 0, "next": 1}
UNITS = {unit + ending: unit for unit in ("day", "week", "weekend", "month", "quarter", "year") for ending in ("", "s")}
DAY_PARTS = word_set("morning afternoon evening night")
# Words that tell a time by themselves. "March" and "May" are left out, being verbs too.
TIME_WORDS = frozenset({*map(str.lower, MONTH_NAMES), *WEEKDAYS, *NEAR_DAYS, *DAY_PARTS} - {"march", "may"}) | word_set(
    """day week weekend month year decade century hour minute moment time noon midnight dawn spring summer autumn winter
    now then ago later early earlier late soon already still recently again always often sometimes currently previously
    immediately eventually finally ever yet once long meanwhile shortly usually initially afterward afterwards daily
    twice"""
)

_CLASSES = {
    **dict.fromkeys(WEEKDAYS, "W"),
    **dict.fromkeys(NUMBERS, "n"),
    **dict.fromkeys(NEAR_DAYS, "R"),
    **dict.fromkeys(SHIFTS, "L"),
    **dict.fromkeys(UNITS, "U"),
    **dict.fromkeys(DAY_PARTS, "P"),
    **dict.fromkeys(("before", "earlier"), "B"),
    **dict.fromkeys(("after", "later"), "F"),
    **{"christmas": "H", "thanksgiving": "H", "eve": "E"},
    **{"ago": "A", "of": "O", "the": "t", "'s": "S", "\u2019s": "S", ",": ",", ".": ".", "-": "-"},
}
_FIGURES = re.compile(
    r"(?P<Y>1[5-9]\d\d|20\d\d)|(?P<d>0?[1-9]|[12]\d|3[01])|(?P<o>(?:[1-9]|[12]\d|3[01])(?:st|nd|rd|th))|(?P<n>\d{1,3})"
    r"|(?P<I>\d{4}-\d\d-\d\d|\d{4}/\d\d?/\d\d?|\d\d?/\d\d?/(?:\d{4}|\d\d)|\d\d?\.\d\d?\.\d{4})",
    re.ASCII,
)


@lru_cache(maxsize=1 << 16)
def word_class(text: str) -> str:
    lower = text.lower()
    if lower.removesuffix(".") in MONTHS:
        return "M" if text[0].isupper() else "x"
    match = _FIGURES.fullmatch(lower)
    return match.lastgroup or "x" if match else _CLASSES.get(lower, "x")
