"""Relative times: each is dropped, or written as the date that it stands for, with and without its year.

A time is dropped only if the claim holds without it: "no trains ran Monday" needs its day. A date is written only if it
is certain, and an uncertain weekday may stay. Any other time that can be neither dropped nor written bars its sentence,
unless an optional cut takes those words.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import takewhile

from themeflow.etl.annotate.cuts import lexicon
from themeflow.etl.annotate.cuts.certainty import VAGUE, is_certain
from themeflow.etl.annotate.cuts.deletion import article_for
from themeflow.etl.annotate.cuts.filing import counts_from_date
from themeflow.etl.annotate.cuts.guards import is_counted, is_restricting
from themeflow.etl.annotate.cuts.required import Requirement
from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.dates.words import MONTH_NAMES, SHIFTS, SHORT_MONTHS, word_class
from themeflow.etl.language.edits import Edit
from themeflow.etl.language.speech import IMPUTING
from themeflow.etl.language.syntax import FINITE, MODIFYING, Document, Sentence, Token

_SEASONS = ("spring", "summer", "fall", "autumn", "winter", "season")
_PARTS = ("early", "late", "earlier", "later", "sometime", "overnight", "mid", "midday")
_HALF_YEAR, _FORTNIGHT = 180, 14  # days


@dataclass(frozen=True, slots=True)
class Time:
    """A relative row of `times`."""

    start: int
    end: int
    unit: str
    first_day: date | None
    last_day: date | None


class _Phrase:
    """A time with any "early" or "late" before it, its neighbours, and the ways to write its date, if that is known."""

    def __init__(
        self, tokens: Sequence[Token], time: Time, shape: str, today: date | None, year: bool, sure: bool
    ) -> None:
        self.tokens, self.unit, self.shape, self.kind = tokens, time.unit, shape, "dated" if year else "date"
        self.start, self.end, self.is_day = time.start, time.end, time.unit == "day"
        while self.start and tokens[self.start - 1].lower in _PARTS:
            self.start -= 1
        self.part = tokens[self.start].lower if self.start < time.start else ""
        self.inside = tokens[time.start : time.end]
        self.top = next(token for token in reversed(self.inside) if token.head not in self.inside)
        self.before = tokens[self.start - 1] if self.start else None
        self.after = tokens[self.end] if self.end < len(tokens) else None
        self.age = (today - time.first_day).days if today and time.first_day else 0
        self.written = None
        if (
            sure
            and today
            and time.first_day
            and is_certain(tokens, self.top, time.start, shape, time.unit, time.first_day, today)
        ):
            self.written = _written(time, shape, today, year)

    @property
    def exact(self) -> str | None:
        """The same period: "since last week" is not "since October", nor is "until late Friday" "until Friday"."""
        if self.written is None or self.unit not in ("day", "month", "year"):
            return None
        on = self.is_day and not (self.before and self.before.lower == "into")
        return f"{self.part} {'on ' * on}{self.written}" if self.part in ("early", "late") else self.written

    def reworded(self, text: str | None, *, back: int = 0, ahead: int = 0, droppable: bool = False) -> Requirement:
        """With `text` in place of it and of so many tokens on each side."""
        start, end = self.start - back, self.end + ahead
        edits = (Edit(self.tokens[start].start, self.tokens[end - 1].end, text, self.kind),) if text else ()
        return Requirement(start, end, "date", droppable, edits)


def date_changes(sentence: Sentence, times: Sequence[Time], document: Document) -> Iterator[Requirement]:
    tokens, today = sentence.tokens, document.date
    for time in sorted((*times, *_seasons(tokens)), key=lambda time: time.start):
        shape = "".join(word_class(token.text) for token in tokens[time.start : time.end])
        # A calendar date means the same in a summary, and "two days later" counts from the story.
        if ("L" not in shape and set(shape) & {"M", "H"}) or (shape.endswith("F") and _follows_event(tokens, time)):
            continue
        if tokens[time.start].quoted or shape.endswith("F"):
            change = Requirement(time.start, time.end, "date", droppable=False)
        else:
            sure = counts_from_date(document, time.unit, shape)
            change, dated = (_change(_Phrase(tokens, time, shape, today, year, sure)) for year in (False, True))
            change = replace(change, rewordings=change.rewordings + dated.rewordings)
        weekday = "W" in shape and "L" not in shape
        # "Thirty years ago" is as true some days later. With no date to go by, so is "last year".
        lasting = time.unit == "year" and ("A" in shape or (today is None and "L" in shape))
        yield replace(change, may_stay=(weekday or lasting) and not change.rewordings)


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


def _written(time: Time, shape: str, today: date, year: bool) -> str | None:
    """The date as a newspaper prints it. A week is given by its month."""
    day, last = time.first_day, time.last_day
    if day is None or last is None:
        return None
    if time.unit == "day":
        return f"{SHORT_MONTHS[day.month - 1]} {day.day}" + f", {day.year}" * year
    if time.unit == "year":
        return str(day.year)
    if day > today and day.month == today.month:
        return None  # "next week" is not "in May" to one who writes in May
    # "Last May" may be a year away.
    distant = "M" in shape or abs((day - today).days) >= _HALF_YEAR
    return MONTH_NAMES[day.month - 1] + f" {day.year}" * (year or distant) if day.month == last.month else None


def _change(phrase: _Phrase) -> Requirement:
    """What can stand for a time depends on its place in the grammar."""
    top, before, after = phrase.top, phrase.before, phrase.after
    if after is not None and after.tag == "POS":
        return _as_possessive(phrase, after)
    if before is not None and _governs(before, phrase.inside):
        plain = before.lower in ("on", "during") or (before.lower == "in" and not phrase.is_day)
        return _as_adverb(phrase, before, back=1) if plain else phrase.reworded(phrase.exact)
    if before is None and after is not None and after.tag in FINITE:
        return phrase.reworded(None if phrase.part else phrase.exact)  # "Tuesday saw ..."
    if top.dep in MODIFYING and before is not None and before.tag in ("DT", "PRP$", "POS"):
        return _as_modifier(phrase, before)
    if top.dep in (*NOUN_SUBJECTS, "attr", "conj") and not _is_misread_adverb(top, before):
        return phrase.reworded(None if phrase.part else phrase.exact)
    if before is not None and (before.tag == "DT" or before.text == "-" or before.lemma == "spend"):
        return phrase.reworded(None)
    return _as_adverb(phrase, top, back=0)


def _as_possessive(phrase: _Phrase, ending: Token) -> Requirement:
    """As in "Tuesday's crash", which becomes "the Oct. 14 crash". "This year's first" becomes "2031's first"."""
    before, rest = phrase.before, phrase.tokens[ending.i + 1 :]
    if phrase.part or not rest or (before and before.tag in ("DT", "PRP$", "JJ") and before.head is ending.head):
        return phrase.reworded(None)
    adjectives = list(takewhile(lambda token: token.tag == "JJ" and token.text.islower(), rest[:-1]))
    ranked = any(token.entity == "ORDINAL" or token.lower in lexicon.RANKS for token in adjectives)
    plain = rest[len(adjectives)].tag.startswith("NN") and rest[len(adjectives)].text not in MONTH_NAMES and not ranked
    if plain and phrase.written:
        # "The deadly Oct. 14 attack", but "the 2031 general election".
        words = [token.text for token in takewhile(_is_descriptive, adjectives)]
        return phrase.reworded(" ".join(["the", *words, phrase.written]), ahead=1 + len(words))
    if phrase.unit in ("month", "year"):
        return phrase.reworded(phrase.written)
    undated = plain and phrase.unit in ("week", "weekend") and phrase.kind == "date"
    return phrase.reworded("the" if undated else None, ahead=1)


def _is_descriptive(adjective: Token) -> bool:
    return adjective.text in lexicon.DESCRIPTIVE or adjective.text.endswith(("ous", "ful", "less"))


def _as_modifier(phrase: _Phrase, determiner: Token) -> Requirement:
    """As in "a Tuesday crash", which becomes "an Oct. 14 crash" or "a crash"."""
    change = phrase.reworded(phrase.written, droppable=phrase.is_day)
    if phrase.written is None or determiner.lower not in ("a", "an"):
        return change
    dated = f"{article_for(determiner.text, phrase.written)} {phrase.written}"
    return replace(change, rewordings=phrase.reworded(dated, back=1).rewordings)


def _as_adverb(phrase: _Phrase, top: Token, back: int) -> Requirement:
    """As in "left Tuesday". In "left on Tuesday", `top` is the preposition, one token `back`."""
    tokens, start = phrase.tokens, phrase.start - back
    dated = phrase.written and f"{'on' if phrase.is_day else 'in'} {phrase.written}"
    if (phrase.after is not None and phrase.after.text == "-") or _is_in_range(tokens, start, phrase.end):
        return phrase.reworded(dated, back=back)
    if phrase.exact and not phrase.is_day:
        dated = f"in {phrase.exact}"
    if dated and start and dated.startswith(f"{tokens[start - 1].lower} "):
        dated = None  # "in in 2031"
    vague = "A" in phrase.shape and start > 0 and tokens[start - 1].lower in VAGUE
    # Undated, what happened weeks ago would read as the latest news.
    distant = phrase.unit == "year" or phrase.age >= _FORTNIGHT or (dated is not None and "M" in phrase.shape)
    timed = start > 0 and tokens[start - 1].lower in ("a.m.", "p.m.", "noon", "midnight")
    needed = vague or distant or timed or _is_described(tokens, phrase.end)
    return phrase.reworded(dated, back=back, droppable=not needed and _is_incidental(top, phrase.unit))


def _is_described(tokens: Sequence[Token], end: int) -> bool:
    """As in "Saturday, her 85th birthday". "Resigned Saturday, a week after the flood" can do without its day."""
    if end + 2 >= len(tokens) or tokens[end].text != "," or tokens[end + 1].tag not in ("DT", "PRP$"):
        return False
    noun = tokens[end + 1].head
    if noun is None or noun.dep not in ("appos", "npadvmod", "conj") or noun.lemma in lexicon.MOVES:
        return False
    return all(token.lower not in ("after", "before") for token in tokens[noun.i + 1 : noun.i + 2])


def _governs(before: Token, inside: Sequence[Token]) -> bool:
    """Whether the word before a time is its preposition, even if the parser missed that."""
    if before.lower in ("until", "till", "since", "from", "during"):
        return True
    if before.tag not in ("IN", "TO") or before.dep in ("mark", "prt"):
        return False
    if before.lower == "in" and inside[0].lower in SHIFTS and inside[-1].tag != "POS":
        return before.head is None or before.head.i != before.i - 1 or before.head.pos != "VERB"  # "moved in"
    return before.lower in ("on", "in", "of") or any(before in token.ancestors() for token in inside)


def _is_misread_adverb(top: Token, before: Token | None) -> bool:
    """The parser takes the day in "said Tuesday he would go" or "voters Tuesday chose" for a subject."""
    if top.head is not None and len(top.head.dependents(*NOUN_SUBJECTS)) > 1:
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
    if verb is None or _is_left_hanging(verb, top):
        return False
    if verb.lemma in IMPUTING and verb.child("neg") is None and top.head is verb:
        return True
    counted = is_counted(verb) or any(token.pos == "NUM" and token.entity != "DATE" for token in verb.subtree())
    return not (_needs_time(verb, top) or (counted and unit != "day") or is_restricting(top))


def _is_left_hanging(verb: Token, top: Token) -> bool:
    """As "a poll released", "a fair, which opened" and "is due to arrive" are without their day."""
    rest = (child for child in verb.children if child.i > verb.i and child is not top)
    if any(child.pos != "PUNCT" and child.lower != "here" for child in rest):
        return False
    if verb.dep == "conj":
        return verb.child("auxpass") is not None and verb.lemma not in lexicon.HARMS | lexicon.HAPPENINGS
    return verb.dep in ("xcomp", "relcl") or (verb.tag == "VBN" and verb.dep == "acl")


def _needs_time(verb: Token, top: Token) -> bool:
    if verb.lemma in lexicon.FOR_A_TIME:
        return True
    if verb.lemma == "take" and any(child.lower in ("place", "effect") for child in verb.children):
        return True
    complete = verb.child("dobj", "xcomp", "acomp", "attr") is not None and verb.lemma not in ("schedule", "set")
    return (verb.lemma in lexicon.NEEDS_TIME and not complete) or (top.head is not None and top.head.lower == "due")
