"""Whether an article's "today" is the day of its date.

Newspaper copy is often dated when it is filed, and worded for the next morning's readers.
"""

from datetime import date, timedelta

from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.dates.tense import FUTURE, direction
from themeflow.etl.language.dates.words import SHIFTS, WEEKDAYS
from themeflow.etl.language.syntax import Document, Token, noted, verb_above
from themeflow.etl.language.word_lists import word_set

_CLOSED_ON_SUNDAYS = word_set("court judge jury parliament senate congress council regulator authority stock")
_YEARS_TURN = 3  # days on either side


def counts_from_date(document: Document, unit: str, shape: str) -> bool:
    """Whether a relative time surely counts from the article's date. `shape` has the classes of its words."""
    today = document.date
    if today is None or "W" in shape:
        return True
    if unit == "day" and "M" not in shape:
        return not _may_be_for_tomorrow(document)
    if "U" not in shape or "L" not in shape:
        return True
    if unit == "year" or "M" in shape:
        margin = timedelta(_YEARS_TURN)
        return (today - margin).year == (today + margin).year
    return unit != "month" or (today + timedelta(1)).day > 1 or _reports_today(_words(document, "today"))


@noted
def _may_be_for_tomorrow(document: Document) -> bool:
    todays, day = _words(document, "today", "tonight"), document.date or date.min
    if _reports_today(todays):
        return False
    yesterdays = _words(document, "yesterday")
    named = {WEEKDAYS[word.lower] for word in _words(document, *WEEKDAYS)}
    # A writer has one name for a day, so the one that is called "Sunday" is not "today" or "yesterday".
    if day.weekday() in named or (yesterdays and (day.weekday() - 1) % 7 in named):
        return True
    if day.weekday() == WEEKDAYS["monday"] and any(map(_dates_business, yesterdays)):
        return True
    # Where all of today still lies ahead, it may not have begun.
    return any(direction(word) == FUTURE for word in todays)


def _words(document: Document, *wanted: str) -> list[Token]:
    """In the writer's own words, and without "last" or "next"."""
    return [
        token
        for sentence in document.sentences
        for token in sentence.tokens
        if token.lower in wanted and not token.quoted and sentence.word_at(token.i - 1) not in SHIFTS
    ]


def _reports_today(todays: list[Token]) -> bool:
    """No morning paper can say what somebody "said today"."""
    verbs = (word.head for word in todays if word.head is not None and word.dep == "npadvmod")
    return any((verb.child("aux", "auxpass") or verb).tag == "VBD" and verb.lemma != "be" for verb in verbs)


def _dates_business(day: Token) -> bool:
    verb = verb_above(day)
    subjects = verb.dependents(*NOUN_SUBJECTS) if verb else ()
    return any(noun.lemma in _CLOSED_ON_SUNDAYS for noun in subjects)
