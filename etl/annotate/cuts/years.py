"""A month or a day that its source writes without a year, and the same with the year, where that is certain.

In its article, "in June" counts from the day of writing. In a brief it would count from the sentence before it.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from themeflow.etl.annotate.cuts.certainty import may_lie_ahead
from themeflow.etl.annotate.cuts.dates import Time
from themeflow.etl.language.dates.tense import FUTURE, PAST, direction
from themeflow.etl.language.dates.words import SHIFTS, word_class
from themeflow.etl.language.edits import Edit
from themeflow.etl.language.speech import is_speech
from themeflow.etl.language.syntax import Document, Sentence, Token, verb_above

_SHAPE = re.compile(r"(W,?)?(M\.?[do]|dM)|M")
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")
# A passage with one of these may be telling of any year.
_LOOKING_BACK = re.compile(
    r"anniversar|(?:year|decade)s? (?:ago|after|later|earlier|before|since)"
    r"|(?:that|same|following|next|each|every) year"
)
_JOINING = ("and", "or", "to", "through", "-", "\u2013", "/", "of")
_PASSAGE = 3  # sentences
_FARTHEST_BACK, _FARTHEST_AHEAD, _SOON = 270, 180, 90  # days
# News names this day without its year, however long ago it was.
_SEPTEMBER_11 = (9, 11)


def year_edits(sentence: Sentence, times: Sequence[Time], document: Document) -> Iterator[tuple[Edit, Edit]]:
    """For each such date, the edit that leaves it as it is and the one that adds the year."""
    for time in times:
        words, day = sentence.tokens[time.start : time.end], time.first_day
        shape = "".join(word_class(token.text) for token in words)
        if day is None or document.date is None or words[0].quoted or not _SHAPE.fullmatch(shape):
            continue
        month = words[shape.index("M")]
        settled = _stands_alone(sentence, time, month) and _is_near(month, time.unit, day, document.date)
        if settled and not _may_be_another_year(sentence, document, month, day.year):
            start, end = words[0].start, words[-1].end
            written = sentence.text[start:end]
            # The stop of "in Oct." may be the sentence's too.
            if not written.endswith("."):
                dated = f"{written}{',' * (shape[-1] != 'M')} {day.year}"
                yield Edit(start, end, written, "date"), Edit(start, end, dated, "dated")


def _stands_alone(sentence: Sentence, time: Time, month: Token) -> bool:
    """Whether it dates a verb, and is no end of a range. "The April 19 raid" may be of any year."""
    after = sentence.word_at(time.end)
    listed = any(word_class(sentence.word_at(time.end + step).title()) in "MdY" for step in (1, 2))
    if after in SHIFTS or after in ("-", "\u2013", "/", "of", "'s") or (after in (*_JOINING, ",") and listed):
        return False
    if sentence.word_at(time.start - 1) in _JOINING:
        return False
    above = month.head.head if month.dep == "pobj" and month.head else month.head
    return month.dep in ("pobj", "npadvmod") and above is not None and verb_above(month) is not None


def _is_near(month: Token, unit: str, day: date, today: date) -> bool:
    """Whether the tense agrees, and the same date in the neighbouring year is much the less likely."""
    gap = (day - today).days
    if (unit, day.month) == ("month", today.month) or (unit, day.month, day.day) == ("day", *_SEPTEMBER_11):
        return False
    if gap > 0:
        verb = verb_above(month)
        # The present tense also tells of what happens every year.
        planned = verb is not None and any(aux.lower in ("will", "to") for aux in verb.dependents("aux"))
        # What "was to open in March" may have been meant for the March that has passed.
        farthest = _SOON if verb and verb.head and _is_old_plan(verb.head) else _FARTHEST_AHEAD
        return planned and gap <= farthest and direction(month) == FUTURE
    return -gap <= (_FARTHEST_AHEAD if may_lie_ahead(month) else _FARTHEST_BACK) and direction(month) == PAST


def _is_old_plan(verb: Token) -> bool:
    first = verb.child("aux", "auxpass") or verb
    return first.tag == "VBD" and not is_speech(verb)


def _may_be_another_year(sentence: Sentence, document: Document, month: Token, year: int) -> bool:
    """Whether the lead or this passage tells of an earlier year, or the article gives this month another."""
    place = document.sentences.index(sentence)
    told = (document.sentences[0], *document.sentences[max(place - _PASSAGE, 0) : place + 1])
    passage = " ".join(each.text for each in told)
    if _LOOKING_BACK.search(passage.lower()) or any(int(found) < year for found in _YEAR.findall(passage)):
        return True
    dated = re.compile(rf"\b{re.escape(month.text[:3])}[a-z]*\.?(?: \d\d?)?,? (?:of )?(\d{{4}})\b")
    return any(int(found) != year for each in document.sentences for found in dated.findall(each.text))
