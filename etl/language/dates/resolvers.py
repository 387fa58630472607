"""One function for each kind of time expression. Each returns None for words that only look like a date."""

import re
from dataclasses import dataclass
from datetime import date

from themeflow.etl.language.dates import words
from themeflow.etl.language.dates.periods import Period, calendar_day, period
from themeflow.etl.language.dates.tense import FUTURE, PAST, UNKNOWN, direction
from themeflow.etl.language.entities import TIME_TYPES
from themeflow.etl.language.numbers import CURRENCY_SIGNS, NUMBER_WORDS
from themeflow.etl.language.syntax import Token, verb_above
from themeflow.etl.language.word_lists import word_set

_HABITUAL = ("every", "each", "any", "a", "per")
_ANCHORED_ELSEWHERE = word_set("that following previous preceding same first second third fourth one")
# "Today's world" is an age, and "today's vote" a day.
_OF_AN_AGE = word_set("world society youth standard dollar generation economy technology")
# Four figures after one of these are a sum or a serial number.
_LABELS = CURRENCY_SIGNS | word_set("# flight resolution room")
# The count in "forty two days ago" or "two or three days ago" is not its last word.
_BEFORE_PART_OF_COUNT = word_set("- or to than half hundred") | {word for word, n in NUMBER_WORDS.items() if n >= 20}
_NAMED_DAYS = ("black", "good", "bloody", "super", "ash", "palm", "easter", "cyber", "holy", "fat", "maundy", "shrove")
_BEFORE_DATES = word_set(
    "in on since until till by from through to of for before after during between and or early late mid -"
)


@dataclass(frozen=True, slots=True)
class Expression:
    """Tokens `start` up to `end`; `period` is None when the text and the document's date do not settle it."""

    start: int
    end: int
    unit: str
    relative: bool
    period: Period | None


@dataclass(frozen=True, slots=True)
class Phrase:
    """A span that a pattern proposed, in its sentence."""

    tokens: list[Token]
    classes: str
    start: int
    end: int
    today: date | None

    def token(self, letters: str) -> Token | None:
        """The span's first token of one of these classes."""
        return next((self.tokens[i] for i in range(self.start, self.end) if self.classes[i] in letters), None)

    def word(self, letters: str) -> str:
        token = self.token(letters)
        return token.lower.removesuffix(".") if token else ""

    def before(self, steps: int = 1) -> str:
        return self.tokens[self.start - steps].lower if self.start >= steps else ""

    def after(self, steps: int = 1) -> str:
        return self.tokens[self.end + steps - 1].lower if self.end + steps <= len(self.tokens) else ""

    def direction(self) -> int:
        if self.before() in ("since", "past"):
            return PAST
        return FUTURE if self.before() == "coming" else direction(self.token("WM") or self.tokens[self.start])

    def found(self, unit: str, day: date | None, shift: int = 0, *, relative: bool = True) -> Expression:
        return Expression(self.start, self.end, unit, relative, period(unit, day, shift) if day else None)


def numeric_date(phrase: Phrase) -> Expression | None:
    """2031-03-04, 3/24/2031, 24.3.2031. In 3/4/2031 the order of day and month is unknown, and so is the value."""
    text = "".join(token.text for token in phrase.tokens[phrase.start : phrase.end])
    a, b, c = map(int, re.findall(r"\d+", text))
    if a < 100 and c < 100:
        near = phrase.today.year if phrase.today else 2000
        c += 100 * ((near + 20 - c) // 100)
    orders = [(a, b, c)] if a > 99 else [(c, b, a)] if "." in text else [(c, a, b), (c, b, a)]
    days = {day for order in orders if (day := calendar_day(*order))}
    return phrase.found("day", days.pop() if len(days) == 1 else None, relative=False) if days else None


def month_and_day(phrase: Phrase) -> Expression | None:
    """March 4; Tuesday, 4 March 2031; the 4th of March last year."""
    month, day, today = words.MONTHS[phrase.word("M")], int(phrase.word("do").rstrip("stndrh")), phrase.today
    if not calendar_day(2000, month, day) or phrase.after() in ("percent", "%", "million", "billion"):
        return None
    if stated := phrase.word("Y"):
        return phrase.found("day", calendar_day(int(stated), month, day), relative=False)
    if shared := _shared_year(phrase):
        return phrase.found("day", calendar_day(shared, month, day), relative=False)
    if today is None or _is_in_another_year(phrase):
        return phrase.found("day", None)
    if phrase.word("U") == "year":
        return phrase.found(
            "day", calendar_day(today.year + words.SHIFTS[phrase.tokens[phrase.end - 2].lower], month, day)
        )
    days = [found for shift in (-1, 0, 1) if (found := calendar_day(today.year + shift, month, day))]
    if name := phrase.word("W"):
        days = [found for found in days if found.weekday() == words.WEEKDAYS[name]]
    return phrase.found("day", _likeliest(days, today, phrase))


def day_of_near_year(phrase: Phrase) -> Expression | None:
    """March 4 last year."""
    return month_and_day(phrase) if phrase.word("U") == "year" else None


def _is_in_another_year(phrase: Phrase) -> bool:
    """Whether the sentence has left the present: "in June of that year", "In 1987 it opened on June 4"."""
    if phrase.word("L") or phrase.today is None:
        return False
    if {phrase.after(), phrase.after(2)} & {"that", "same", "following"} and "year" in map(phrase.after, (2, 3, 4)):
        return True
    opening = re.match("xY", phrase.classes)
    return opening is not None and phrase.tokens[0].lower == "in" and int(phrase.tokens[1].text) != phrase.today.year


def holiday(phrase: Phrase) -> Expression | None:
    """Christmas Day, Christmas Eve and Thanksgiving Day (as kept in the United States); alone, these name a season."""
    today, stated = phrase.today, phrase.word("Y")
    if phrase.word("UE") not in ("day", "eve") or phrase.before() in _HABITUAL:
        return None
    years = [int(stated)] if stated else [today.year + step for step in (-1, 0, 1)] if today else []
    days = [day for year in years if (day := calendar_day(year, 12, 25))]
    if phrase.word("H") == "thanksgiving":
        days = [date(day.year, 11, 22 + (3 - date(day.year, 11, 22).weekday()) % 7) for day in days]
    chosen = _likeliest(days, today, phrase) if today and not stated else next(iter(days), None)
    return phrase.found("day", chosen, -1 if phrase.word("E") else 0, relative=not stated)


def _shared_year(phrase: Phrase) -> int | None:
    """The year that closes a range or list: "March 4-6, 2031", "between March and May 2031"."""
    rest = re.match(r"[-x](d|M\.?d?),?Y", phrase.classes[phrase.end :])
    if rest is None or phrase.after() not in ("-", "\u2013", "and", "to", "or", "through"):
        return None
    last = phrase.tokens[phrase.end + 1].lower.removesuffix(".")
    wraps = words.MONTHS.get(last, 12) < words.MONTHS[phrase.word("M")]
    return int(phrase.tokens[phrase.end + rest.end() - 1].text) - wraps


def _likeliest(days: list[date], today: date, phrase: Phrase) -> date | None:
    """The nearest day, with those on the wrong side for the tense counted as further off; last and next are binding."""
    way = phrase.direction()
    if shift := words.SHIFTS.get(phrase.word("L")):
        days = [day for day in days if (day - today).days * shift > 0]

    def cost(day: date) -> int:
        gap = (day - today).days
        return abs(gap) * (6 if gap * way < 0 else 1)

    return min(days, key=cost, default=None)


def month(phrase: Phrase) -> Expression | None:
    """March 2031, last March, March of next year, in March."""
    number, today, shift = words.MONTHS[phrase.word("M")], phrase.today, words.SHIFTS.get(phrase.word("L"))
    if stated := phrase.word("Y"):
        return phrase.found("month", date(int(stated), number, 1), relative=False)
    if phrase.word("U") not in ("", "year") or (shift is None and not _is_bare_month(phrase)):
        return None
    if shared := _shared_year(phrase):
        return phrase.found("month", date(shared, number, 1), relative=False)
    if today is None or phrase.before() in _ANCHORED_ELSEWHERE or _is_in_another_year(phrase):
        return phrase.found("month", None)
    if phrase.word("U"):
        return phrase.found("month", calendar_day(today.year + (shift or 0), number, 1))
    current = today.replace(day=1)
    months = [found for step in (-1, 0, 1) if (found := calendar_day(today.year + step, number, 1))]
    return phrase.found("month", _likeliest(months, current, phrase))


def _is_bare_month(phrase: Phrase) -> bool:
    """Months are also names and verbs: "Theresa May", "June Okafor", "March for Rivers"."""
    token = phrase.tokens[phrase.start]
    if phrase.before() in _HABITUAL or _starts_name(phrase) or token.entity in ("PERSON", "ORG") or token.tag == "MD":
        return False
    if len(token.lower.removesuffix(".")) == 3 and token.lower != "may":
        return False
    return phrase.before() in ("in", "since", "until", "early", "late", "during") or token.entity == "DATE"


def _starts_name(phrase: Phrase) -> bool:
    """Whether the span opens a title such as "Sunday Times" or "Today Show"."""
    if phrase.end == len(phrase.tokens):
        return False
    last, following = phrase.tokens[phrase.end - 1], phrase.tokens[phrase.end]
    if not (last.text[0].isupper() and following.text.istitle()) or phrase.classes[phrase.end] == "M":
        return False
    return last.dep == "compound" and (phrase.before() == "the" or last.entity not in TIME_TYPES)


def weekday(phrase: Phrase) -> Expression | None:
    """Tuesday, last Tuesday, Tuesday night, Tuesday of next week."""
    before, today = phrase.before(), phrase.today
    named = before in _NAMED_DAYS and phrase.tokens[phrase.start - 1].text[0].isupper()
    if named or phrase.before(2) == "every" or _starts_name(phrase):
        return None
    # "A Sunday rally" was on one day; "on a Sunday" could be any.
    if before in _HABITUAL and not (before == "a" and phrase.tokens[phrase.end - 1].dep in ("compound", "nmod")):
        return None
    if phrase.word("U") not in ("", "week"):
        return None
    counted = phrase.after() in ("before", "after", "of") and before == "the"
    if today is None or counted or before in _ANCHORED_ELSEWHERE:
        return phrase.found("day", None)
    gap, shift = words.WEEKDAYS[phrase.word("W")] - today.weekday(), words.SHIFTS.get(phrase.word("L"))
    back, ahead = -(-gap % 7), gap % 7
    if phrase.word("U"):
        return phrase.found("day", today, gap + 7 * (shift or 0))
    if shift:
        return phrase.found("day", today, (back or -7) if shift < 0 else (ahead or 7))
    way = phrase.direction()
    if way == UNKNOWN:
        way = FUTURE if ahead in (1, 2) else PAST
    if way == PAST and ahead == 1 and _is_fresh_report(phrase):
        return phrase.found("day", None)
    return phrase.found("day", today, ahead if way == FUTURE else back)


def _is_fresh_report(phrase: Phrase) -> bool:
    """An article can be a day ahead of its own date, when filed from another time zone or for the next morning.

    So tomorrow's weekday on the main verb, in the past tense, may be tomorrow as well as six days ago.
    """
    verb = verb_above(phrase.tokens[phrase.start])
    return verb is not None and verb.head is None and phrase.before() != "since"


def near_day(phrase: Phrase) -> Expression | None:
    """Today, tomorrow morning, last night, this evening, the day before yesterday."""
    if name := phrase.word("R"):
        token = phrase.tokens[phrase.start]
        if token.text[0].isupper() and _is_title_word(phrase):
            return None
        further = {"before": -1, "after": 1}.get(phrase.word("BF"), 0)
        if further and phrase.word("U") != "day":
            return None
        return phrase.found("day", None if _means_nowadays(phrase) else phrase.today, words.NEAR_DAYS[name] + further)
    if (phrase.word("L"), phrase.word("P")) == ("last", "night") and not _is_determined(phrase):
        return phrase.found("day", phrase.today, -1)
    return phrase.found("day", phrase.today) if phrase.word("L") == "this" else None


def _is_title_word(phrase: Phrase) -> bool:
    """A capital inside a sentence makes a name: "USA Today", "the Tonight Show"."""
    if phrase.classes[phrase.start] != "R":
        return False
    return phrase.before()[:1].isalpha() or (phrase.before() == '"' and phrase.after() == '"') or _starts_name(phrase)


def _means_nowadays(phrase: Phrase) -> bool:
    """"Today" in a general statement, as in "few use it today", is an age and not a day."""  # fmt: skip
    token = phrase.tokens[phrase.start]
    if token.lower != "today":
        return False
    if token.dep == "poss" and token.head:
        return token.head.lemma in _OF_AN_AGE
    verb = verb_above(token)
    if verb is None or verb.tag not in ("VBZ", "VBP"):
        return False
    return (token.i == 0 and token.dep == "npadvmod") or any(
        child.lower in ("still", "even") for child in (*verb.children, *token.children)
    )


def _is_determined(phrase: Phrase) -> bool:
    """In "the last week of term" and "her next year", last and next do not count from today."""
    return phrase.start > 0 and (
        phrase.before() in ("the", "a") or phrase.tokens[phrase.start - 1].tag in ("PRP$", "POS")
    )


def offset(phrase: Phrase) -> Expression | None:
    """Three days ago. "Three days later" counts from an event of the story, so it has no value."""
    count = phrase.word("dn")
    if phrase.word("F") == "after":
        return None
    inexact = phrase.before(2 if phrase.before() == "and" else 1) in _BEFORE_PART_OF_COUNT or phrase.word("F")
    return phrase.found(
        words.UNITS[phrase.word("U")], None if inexact else phrase.today, -(words.NUMBERS.get(count) or int(count))
    )


def near_period(phrase: Phrase) -> Expression | None:
    """Last week, this month, next year."""
    unit, shift, today = phrase.word("U"), words.SHIFTS[phrase.word("L")], phrase.today
    if (
        unit == "day"
        or unit.endswith("s")
        or (shift and _is_determined(phrase) and phrase.before() not in ("'s", "\u2019s"))
    ):
        return None
    if unit == "weekend" and not shift and today and today.weekday() < 5 and phrase.direction() == PAST:
        shift = -1
    return phrase.found(unit, today, shift)


def year(phrase: Phrase) -> Expression | None:
    """Four figures, unless they count something or tell the hour."""
    token = phrase.tokens[phrase.start]
    if phrase.before() in _LABELS or phrase.after() in ("gmt", "utc", "hours"):
        return None
    counts = token.dep == "nummod" and token.head is not None and token.head.i > token.i and token.head.tag == "NNS"
    if token.entity != "DATE" and (counts or phrase.before() not in _BEFORE_DATES):
        return None
    return phrase.found("year", date(int(token.text), 1, 1), relative=False)
