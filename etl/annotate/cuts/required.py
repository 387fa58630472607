"""Words that lean on the rest of their article, and so must go: a dateline, a connective, and "here"."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from themeflow.etl.annotate.cuts.deletion import is_dash
from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.edits import Edit
from themeflow.etl.language.entities import PLACE_TYPES
from themeflow.etl.language.leaning import DETACHABLE_OPENING, is_idle_connective, is_idle_place
from themeflow.etl.language.syntax import Sentence
from themeflow.etl.parse.clean import split_dateline

# A paper's name before the place, or an agency that the cleaning does not know.
_CREDITED_PLACE = re.compile(
    r"(?:(?:[A-Z][a-z]+ ){2,5}[A-Z]{4,}(?: [A-Z]{2,})*(?:, [A-Z][\w.]+)? (?:--|—) (?!.*(?:--|—))"
    r"|(?:[A-Z]\w+ ){1,3}News Service [A-Z]{4,}(?: [A-Z]{2,})* "
    r"|[A-Z]{4,}(?: [A-Z]{2,})*(?:, [A-Z][\w. ]+)? \([A-Z][\w ]{1,24}\)(?::| --?| [–—]) )(?=[A-Z])"
)


@dataclass(frozen=True, slots=True)
class Requirement:
    """Tokens `start` up to `end` mislead outside their article. They may be dropped, or reworded.

    Words that `may_stay` mislead nobody, and say little.
    """

    start: int
    end: int
    kind: str
    droppable: bool
    rewordings: tuple[Edit, ...] = ()
    may_stay: bool = False


def opening(sentence: Sentence) -> Requirement | None:
    """A dateline or a connective at the start. What follows it is the sentence proper."""
    dateline, rest = split_dateline(sentence.text)
    start = len(sentence.text) - len(rest) if dateline else 0
    found = DETACHABLE_OPENING.match(sentence.text, start)
    end = bisect_left(sentence.tokens, found.end() if found else start, key=lambda token: token.start)
    if not 0 < end < len(sentence.tokens) or sentence.tokens[0].quoted:
        return None
    # Without its "Earlier", an old figure would pass for the latest.
    superseded = found and found[0] == "Earlier," and any(token.entity == "CARDINAL" for token in sentence.tokens)
    if superseded or (found and sentence.tokens[end].lower in ("yet", "so", "then", "for", "neither", "nor")):
        return Requirement(0, end, "connective", droppable=False)
    return Requirement(0, end, "dateline" if dateline else "connective", droppable=True)


def bare_dateline(sentence: Sentence) -> Requirement | None:
    """As in "Orlen -- A ferry sank". With no capitals or agency to go by, it takes the parse to know the place."""
    if credit := _CREDITED_PLACE.match(sentence.text):
        end = bisect_left(sentence.tokens, credit.end(), key=lambda token: token.start)
        return Requirement(0, end, "dateline", droppable=True) if end < len(sentence.tokens) else None
    if sentence.position > 1:
        return None
    dashes = [token.i for token in sentence.tokens if not token.text.isalnum() and is_dash(sentence, token.i)]
    if not dashes or not 0 < dashes[0] < min(5, len(sentence.tokens) - 1):
        return None
    place, rest = sentence.tokens[: dashes[0]], sentence.tokens[dashes[0] + 1]
    named = place[0].entity in PLACE_TYPES and all(token.pos in ("PROPN", "PUNCT") for token in place)
    if named and rest.text[0].isupper() and (len(dashes) == 1 or not any(t.dep in NOUN_SUBJECTS for t in place)):
        return Requirement(0, rest.i, "dateline", droppable=True)
    return None


def inner_links(sentence: Sentence, first: int) -> Iterator[Requirement]:
    for token in sentence.tokens[first:]:
        if token.quoted:
            continue
        if token.text == "here":
            yield Requirement(token.i, token.i + 1, "place", is_idle_place(sentence, token))
        elif is_idle_connective(sentence, token):
            yield Requirement(token.i, token.i + 1, "connective", droppable=True)
