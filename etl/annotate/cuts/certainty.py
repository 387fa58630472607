"""Whether the date that `times` gives for a relative time is certain enough to print.

`times` takes the likeliest reading. A weekday has two, so only the tense of the event that it dates can settle it.
"""

from collections.abc import Sequence
from datetime import date
from itertools import takewhile

from themeflow.etl.annotate.cuts import lexicon
from themeflow.etl.language.dates.tense import APPOINTMENTS, FUTURE, PAST, direction
from themeflow.etl.language.numbers import LOOSENING
from themeflow.etl.language.syntax import MODIFYING, Token, is_verb

VAGUE = LOOSENING | {"over", "than", "just", "only", "exactly", "barely"}
# A weekday five days off is also two days off in the other direction.
_FARTHEST = 4
_LOOKING_AHEAD = ("for", "until", "till", "by", "before", "ahead", "through", "to", "from", "eve")


def is_certain(tokens: Sequence[Token], top: Token, start: int, shape: str, unit: str, day: date, today: date) -> bool:
    """`top` heads the time, which starts at token `start`. `shape` has the classes of its words."""
    before = tokens[start - 1] if start else None
    if "A" in shape:
        # Near either end of a year, "two years ago" may be the neighbouring one.
        central = {"day": True, "month": 8 <= today.day <= 23, "year": 4 <= today.month <= 9}.get(unit, False)
        return central and not (before and before.lower in VAGUE)
    if "W" in shape:
        return _is_settled(top, before, shape, (day - today).days)
    if shape == "LM":
        # Last month is seldom called "last October", and "this October" is not of another year.
        months = 12 * (day.year - today.year) + day.month - today.month
        return day.year == today.year if tokens[start].lower == "this" else abs(months) > 1
    if top.lower in ("today", "tomorrow") and before is not None and before.lower == "of":
        return before.head is not None and before.head.lower == "as"  # "the world of tomorrow"
    return not (top.lower == "today" and _means_nowadays(top))


def _is_settled(top: Token, before: Token | None, shape: str, gap: int) -> bool:
    if "L" in shape:
        # "Next Friday" has two readings, and so has "last Monday" on a Wednesday.
        return "U" in shape or -7 <= gap <= -3
    if gap == 0 or abs(gap) > _FARTHEST:
        return gap == 0
    if top.dep in ("poss", *MODIFYING) and top.head is not None and top.head.pos == "NOUN":
        # No verb dates "Saturday's issue", but nobody schedules "Saturday's crash".
        return gap < 0 and top.head.lemma in lexicon.UNFORESEEN
    path: list[Token] = []
    for above in top.ancestors():
        if is_verb(above):
            # In "said Tuesday he would go", the parser may give the day to the wrong verb.
            misread = before is not None and is_verb(before) and above.i > top.i
            return not misread and _tense_agrees(top, path, above, gap)
        path.append(above)
    return False


def _tense_agrees(top: Token, path: Sequence[Token], verb: Token, gap: int) -> bool:
    """`path` has the words between a weekday and the verb above it."""
    first = verb.child("aux", "auxpass") or verb
    if gap > 0:
        planned = first.lower in ("will", "would", "to") or verb.lower in ("scheduled", "due", "set", "expected")
        return planned and direction(top) == FUTURE and not any(word.pos == "NOUN" for word in path)
    if may_lie_ahead(top):
        return False
    # "Agreed to meet Tuesday", "was leaving Tuesday" and "a summit starting Tuesday" may all lie ahead.
    pending = first.tag == "TO" or (verb.tag == "VBG" and (verb.dep != "advcl" or verb.lemma in lexicon.NEEDS_TIME))
    return not pending and direction(top) == PAST


def may_lie_ahead(time: Token) -> bool:
    """Whether a past verb leaves its time open, as in "called a vote for June" and "moved it from June"."""
    path = takewhile(lambda word: not is_verb(word), time.ancestors())
    return any(word.lower in _LOOKING_AHEAD or word.lemma in APPOINTMENTS for word in path)


def _means_nowadays(today: Token) -> bool:
    if today.dep == "poss":
        return today.head is None or today.head.lemma not in lexicon.UNFORESEEN | APPOINTMENTS
    verb = next(filter(is_verb, today.ancestors()), None)
    if verb is None:
        return True
    first = verb.child("aux", "auxpass") or verb
    return first.tag not in ("VBD", "VBN", "TO") and first.lower != "will"
