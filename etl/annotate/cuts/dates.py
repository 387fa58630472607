"""Relative times: each is dropped, or written as the date that it stands for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from themeflow.etl.annotate.cuts import lexicon
from themeflow.etl.annotate.cuts.claims import is_counted, is_restricting
from themeflow.etl.annotate.cuts.splices import Requirement
from themeflow.etl.language.dates.tense import UNKNOWN, direction
from themeflow.etl.language.dates.words import SHIFTS, word_class
from themeflow.etl.language.edits import Edit
from themeflow.etl.language.syntax import Sentence, Token

_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_SHORT_MONTHS = "Jan. Feb. March April May June July Aug. Sept. Oct. Nov. Dec.".split()  # noqa: SIM905
_SEASONS = ("spring", "summer", "fall", "autumn", "winter", "season")
_PARTS = ("early", "late", "earlier", "later", "sometime", "overnight", "mid", "midday")
_VAGUE = ("about", "nearly", "almost", "around", "some", "over", "than", "least", "roughly", "just", "only", "exactly")


@dataclass(frozen=True, slots=True)
class Time:
    """A relative row of `times`."""

    start: int
    end: int
    unit: str
    first_day: date | None
    last_day: date | None


def date_changes(sentence: Sentence, times: Sequence[Time], today: date | None) -> Iterator[Requirement]:
    tokens = sentence.tokens
    for time in sorted((*times, *_seasons(tokens)), key=lambda time: time.start):
        shape = "".join(word_class(token.text) for token in tokens[time.start : time.end])
        # A calendar date means the same in a summary, and "two days later" counts from the story.
        if ("L" not in shape and set(shape) & {"M", "H"}) or (shape.endswith("F") and _follows_event(tokens, time)):
            continue
        if tokens[time.start].quoted or shape.endswith("F"):
            yield Requirement(time.start, time.end, "date", droppable=False)
        else:
            yield _change(tokens, time, shape, _written(tokens, time, shape, today))


def _seasons(tokens: Sequence[Token]) -> Iterator[Time]:
    for token in tokens[1:]:
        if (
            token.text in _SEASONS
            and tokens[token.i - 1].lower in SHIFTS
            and tokens[token.i - 2].tag not in ("DT", "PRP$")
        ):
            yield Time(token.i - 1, token.i + 1, "season", None, None)


def _follows_event(tokens: Sequence[Token], time: Time) -> bool:
    verb = _verb_above(tokens[time.start])
    return any(token.pos == "VERB" and token is not verb for token in tokens[: time.start])


def _verb_above(token: Token) -> Token | None:
    return next((above for above in token.ancestors() if above.pos in ("VERB", "AUX")), None)


def _written(tokens: Sequence[Token], time: Time, shape: str, today: date | None) -> str | None:
    """The date as a newspaper prints it, unless its value is in doubt. A week is given by its month."""
    day, last = time.first_day, time.last_day
    if day is None or last is None or today is None:
        return None
    if "A" in shape:
        # "Two years ago" is rounded, so near either end of a year it may be the neighbouring one.
        central = {"day": True, "month": 8 <= today.day <= 23, "year": 4 <= today.month <= 9}.get(time.unit, False)
        if not central or (time.start and tokens[time.start - 1].lower in _VAGUE):
            return None
    if "W" in shape:
        # Six days off is also one day off in the other direction, and "next Friday" has two readings.
        gap = abs((day - today).days)
        if gap >= 6 or (gap and "L" not in shape and direction(tokens[time.start]) == UNKNOWN):
            return None
    if time.unit == "day":
        return f"{_SHORT_MONTHS[day.month - 1]} {day.day}" if abs((day - today).days) < 180 else None
    if time.unit == "year":
        return str(day.year)
    if day.month != last.month:
        return None
    return _MONTHS[day.month - 1] + (f" {day.year}" if "M" in shape else "")


def _change(tokens: Sequence[Token], time: Time, shape: str, written: str | None) -> Requirement:
    start, end = time.start, time.end
    while start and tokens[start - 1].lower in _PARTS:
        start -= 1
    inside = tokens[time.start : end]
    top = next(token for token in reversed(inside) if token.head not in inside)
    before = tokens[start - 1] if start else None
    after = tokens[end] if end < len(tokens) else None
    is_day = time.unit == "day"
    # "Since last week" is not "since October", nor is "until late Friday" the same as "until Friday".
    part = tokens[start].lower if start < time.start else ""
    exact = written if time.unit in ("day", "month", "year") else None
    if exact and part in ("early", "late"):
        exact = f"{part} {'on ' * is_day}{exact}"

    def change(first: int, last: int, text: str | None, *, droppable: bool = False) -> Requirement:
        edit = Edit(tokens[first].start, tokens[last - 1].end, text, "date") if text else None
        return Requirement(first, last, "date", droppable, edit)

    if after is not None and after.tag == "POS":
        if before is not None and before.tag in ("DT", "PRP$", "JJ") and before.head is after.head:
            return change(start, end, None)
        return change(
            start, end + 1, f"the {written}" if written else "the" if time.unit in ("day", "week", "weekend") else None
        )
    if before is not None and _governs(before, inside):
        if before.lower not in ("on", "during") and not (before.lower == "in" and not is_day):
            return change(start, end, exact)
        start -= 1
        top = before
    elif top.dep in ("compound", "nmod", "amod") and before is not None and before.tag in ("DT", "PRP$", "POS"):
        if before.lower in ("a", "an"):
            article = before.text[0] + ("n" if written and written[0] in "AO" else "")
            edit = Edit(before.start, inside[-1].end, f"{article} {written}", "date") if written else None
            return Requirement(start, end, "date", is_day, edit)
        return change(start, end, written, droppable=is_day)
    elif top.dep in ("nsubj", "nsubjpass", "attr", "conj") and not _is_misread_adverb(top, before):
        return change(start, end, None if part else exact)
    elif before is not None and (before.tag == "DT" or before.text == "-" or before.lemma == "spend"):
        return change(start, end, None)
    if (after is not None and after.text == "-") or _is_in_range(tokens, start, end):
        return change(start, end, written and f"{'on' if is_day else 'in'} {written}")
    phrase = f"in {exact}" if exact and not is_day else written and f"{'on' if is_day else 'in'} {written}"
    vague = "A" in shape and start > 0 and tokens[start - 1].lower in _VAGUE
    # Undated, what happened months ago would read as the latest news.
    distant = phrase is not None and (time.unit == "year" or (time.unit == "month" and "M" in shape))
    return change(start, end, phrase, droppable=not (vague or distant) and _is_incidental(top, time.unit))


def _governs(before: Token, inside: Sequence[Token]) -> bool:
    """Whether the word before a time is its preposition, even if the parser missed that."""
    if before.tag not in ("IN", "TO") or before.dep in ("mark", "prt"):
        return False
    if before.lower == "in" and inside[0].lower in SHIFTS and inside[-1].tag != "POS":
        return False  # "moved in last week"
    return before.lower in ("on", "in", "of") or any(before in token.ancestors() for token in inside)


def _is_misread_adverb(top: Token, before: Token | None) -> bool:
    """The parser takes the day in "said Tuesday he would go" or "voters Tuesday chose" for a subject."""
    if top.head is not None and len(top.head.dependents("nsubj", "nsubjpass")) > 1:
        return True
    return before is not None and before.pos in ("VERB", "PROPN") and top.dep != "attr"


def _is_in_range(tokens: Sequence[Token], start: int, end: int) -> bool:
    """"Monday and Tuesday", "Monday through Friday", "as early as Monday": no one part can go."""  # fmt: skip
    beyond = tokens[end : end + 3]
    joined = bool(beyond) and beyond[0].lower in ("and", "or", "through", "to")
    if joined and any(word_class(token.text) in "WRL" for token in beyond):
        return True
    return start > 0 and tokens[start - 1].lower in ("and", "or", "than", "as", "only", "until")


def _is_incidental(top: Token, unit: str) -> bool:
    """Whether the claim holds without its time. "300 died this year" and "no trains ran Monday" do not."""
    verb = _verb_above(top)
    if verb is None:
        return False
    # "A poll released" and "a plan to be announced" are left hanging without their day.
    bare = all(child is top or child.dep.startswith("aux") or child.pos == "PUNCT" for child in verb.children)
    if bare and verb.tag == "VBN" and verb.dep in ("acl", "relcl"):
        return False
    if verb.lemma in lexicon.REPORTING and verb.child("neg") is None and top.head is verb:
        return True
    if verb.lemma == "take" and any(child.lower in ("place", "effect") for child in verb.children):
        return False
    complete = verb.child("dobj", "xcomp", "acomp", "attr") is not None and verb.lemma not in ("schedule", "set")
    if (verb.lemma in lexicon.NEEDS_TIME and not complete) or (top.head and top.head.lower == "due"):
        return False
    if unit != "day" and (is_counted(verb) or any(t.pos == "NUM" and t.entity != "DATE" for t in verb.subtree())):
        return False
    return not is_restricting(top)
