"""The days that a collection's sentences name beyond doubt, and the verb that each one dates."""

import datetime
from collections import defaultdict
from dataclasses import dataclass

from themeflow.etl.annotate.cuts.lexicon import NEEDS_TIME
from themeflow.etl.language.dates.tense import APPOINTMENTS
from themeflow.etl.language.dates.words import word_class
from themeflow.etl.language.speech import FRAMING
from themeflow.etl.language.syntax import Sentence, Token, is_verb
from themeflow.etl.stage import Inputs

# Further from its article, a day with no year may belong to any year.
_NEAR = datetime.timedelta(days=200)
_PARTS = ("early", "late", "earlier", "later", "overnight")
_RANGES = ("-", "\u2013", "and", "or", "through", "to")


@dataclass(frozen=True, slots=True)
class Time:
    """A row of `times`. `day` is None unless it is one certain day. `verb` is the verb that it sets in time."""

    words: list[Token]
    day: datetime.date | None
    verb: Token | None


def read_times(inputs: Inputs) -> dict[str, list[Time]]:
    """By sentence. No day is later than its article."""
    sentences = {s.id: (s, document.date) for document in inputs.documents for s in document.sentences}
    # `cuts` writes a relative day out only where its date is certain.
    written = inputs["cuts"].filter(kind="dated")["sentence_id", "start_char", "end_char"].rows_by_key("sentence_id")
    events = set(inputs["event_words"]["sentence_id", "token"].iter_rows())
    stated = set(inputs["times"].filter(unit="day", relative=False)["first_day"].drop_nulls())
    rows = inputs["times"].sort("sentence_id", "start_token")
    found = defaultdict(list)
    for id, start, end, unit, relative, day in rows[
        "sentence_id", "start_token", "end_token", "unit", "relative", "first_day"
    ].iter_rows():
        sentence, published = sentences[id]
        words = sentence.tokens[start:end]
        if unit != "day" or day is None or words[0].quoted or _is_in_range(sentence, start, end):
            certain = False
        elif not relative:
            certain = published is None or day <= published
        elif any(word_class(word.text) in "MH" for word in words):
            anniversary = any((o.month, o.day) == (day.month, day.day) and o.year < day.year for o in stated)
            certain = published is not None and day <= published < day + _NEAR and not anniversary
        else:
            certain = any(low <= words[0].start < high for low, high in written.get(id, ())) and day <= published
        found[id].append(Time(words, day if certain else None, _dated_verb(sentence, words, events)))
    return found


def _is_in_range(sentence: Sentence, start: int, end: int) -> bool:
    """As in "Sept. 8-12" and "Monday and Tuesday"."""

    def is_date(place: int) -> bool:
        return (token := sentence.token_at(place)) is not None and word_class(token.text) in "WRMd"

    return (sentence.word_at(end) in _RANGES and is_date(end + 1)) or (
        sentence.word_at(start - 1) in _RANGES and is_date(start - 2)
    )


def _dated_verb(sentence: Sentence, words: list[Token], events: set[tuple[str, int]]) -> Token | None:
    """None for "since Monday" and "Monday's vote", and wherever the time may as well date something else."""
    top = next(word for word in reversed(words) if word.head not in words)
    first = words[0].i - (sentence.word_at(words[0].i - 1) in _PARTS)
    first -= sentence.word_at(first - 1) in ("on", "in")
    before, after = sentence.token_at(first - 1), sentence.token_at(words[-1].i + 1)
    if (after and after.tag == "POS") or (before and before.tag in ("IN", "TO", "DT") and before.dep != "prt"):
        return None
    if before and before.lemma in FRAMING and is_verb(before):  # the parser may give "said Monday" to the next verb
        return before
    ahead = (t for t in sentence.tokens[words[-1].i + 1 :] if t.pos not in ("ADV", "AUX"))
    earlier = (t for t in sentence.tokens[:first] if t not in sentence.root.dependents("aux", "auxpass"))
    if next(ahead, None) is sentence.root and not any(is_verb(t) and t.dep != "amod" for t in earlier):
        return sentence.root
    if top.dep == "pobj" and top.head and top.head.i == first:
        top = top.head
    elif top.dep not in ("npadvmod", "advmod"):
        return None
    for above in top.ancestors():
        if is_verb(above) and not _is_participle(above):
            between = sentence.tokens[above.i + 1 : top.i]
            rivals = (t for t in between if is_verb(t) and t.dep != "amod" and not _is_participle(t))
            return None if any(rivals) or any(_may_take_time(sentence, t, events) for t in between) else above
        if above.pos == "NOUN" and (sentence.id, above.i) in events and _is_known(above):
            return None
    return None


def _is_participle(verb: Token) -> bool:
    """As "killing" in "exploded in a market, killing five on Monday", which has the day of the verb above it."""
    plain = verb.tag == "VBG" and verb.dep in ("advcl", "acl") and not verb.child("aux", "mark", "advmod")
    return plain and verb.head is not None and verb.head.i < verb.i and verb.lemma not in NEEDS_TIME


def _is_known(noun: Token) -> bool:
    """ "Condemned the attack on Monday" may date the attack. "Voiced concern on Monday" has one day."""
    return any(child.dep == "poss" or child.lower in ("the", "this", "that") for child in noun.children) or (
        noun.dep != "dobj" and noun.head is not None and noun.head.lower not in ("in", "at")
    )


def _may_take_time(sentence: Sentence, noun: Token, events: set[tuple[str, int]]) -> bool:
    """In "was held for the murder on Monday", the day may be the murder's. "Died in a crash on Monday" has one day."""
    if noun.pos != "NOUN" or noun.dep != "pobj" or noun.head is None:
        return False
    apart = noun.head.lower in ("for", "over", "after", "before", "about", "following", "with", "ahead")
    return apart and ((sentence.id, noun.i) in events or noun.lemma in APPOINTMENTS)
