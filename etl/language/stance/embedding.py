"""An event's status within its sentence: what each word between it and the root makes of it."""

from dataclasses import fields
from operator import attrgetter
from typing import Any

from themeflow.etl.language.clauses import SUBJECTS, auxiliaries
from themeflow.etl.language.negation import SUPPOSING, modal_of
from themeflow.etl.language.stance import governors as words
from themeflow.etl.language.stance.cues import (
    CONDITIONS,
    is_definite,
    is_governed,
    is_inverted,
    is_later,
    is_negative,
    is_told,
    opener,
)
from themeflow.etl.language.stance.links import Reading, climb
from themeflow.etl.language.stance.sources import charges, tags
from themeflow.etl.language.stance.status import (
    ALLEGED,
    FUTURE,
    HYPOTHETICAL,
    OPINION,
    QUESTION,
    REPORTED,
    weaker,
)
from themeflow.etl.language.syntax import Sentence, Token, is_verb

_MODALS = {"will": FUTURE, "shall": FUTURE, "should": OPINION, "ought": OPINION}
_QUALIFYING = frozenset({"advmod", "amod", "det", "mark", "advcl"})
_STATE = attrgetter(*(each.name for each in fields(Reading)))
_ASKING = ("did", "does", "was", "is", "are", "has")


class Embedding:
    """Reads any token of one sentence."""

    def __init__(self, sentence: Sentence) -> None:
        self._tags = tags(sentence)
        self._marks = [token for token in sentence.tokens if token.text == "?"]
        self._charged = {i for start, end in charges(sentence) for i in range(start + 1, end)}
        if sentence.tokens[0].lower in _ASKING and sentence.tokens[0].pos == "AUX":
            self._marks.append(sentence.tokens[-1])  # a question without its mark
        # "Allegedly, ..." covers every clause, though it hangs on the first.
        opening = sentence.tokens[0]
        self._opening = words.QUALIFIERS.get(opening.lower) if opening.dep == "advmod" else None
        self._risen: dict[tuple[object, ...], tuple[Any, ...]] = {}

    def read(self, token: Token) -> Reading:
        reading = Reading(negated=is_negative(token))
        self._qualify(token, reading, True)
        reading = self._rise(token, reading)
        if token.i in self._charged and is_verb(token) and not reading.attributed:
            reading.status = weaker(reading.status, ALLEGED)
        if self._opening and is_verb(token):
            reading.weaken(self._opening)
            reading.attributed |= self._opening in (REPORTED, ALLEGED)
        for tag in self._tags:
            if _covers(tag, token):
                reading.attribute(words.SAYING.get(tag.lemma, REPORTED), tag)
        if reading.unreal and reading.status == ALLEGED:
            reading.status = HYPOTHETICAL
        return reading

    def _rise(self, word: Token, reading: Reading) -> Reading:
        """Up to the root. Events that reach a verb in the same state fare alike from there, so only one goes on."""
        passed = []
        while (head := word.head) is not None:
            if is_verb(word):
                passed.append(place := (word, _STATE(reading)))
                if place in self._risen:
                    reading = Reading(*self._risen[place])
                    break
            if climb(word, head, reading):
                self._qualify(head, reading, False)
            word = head
        for place in passed:
            self._risen[place] = _STATE(reading)
        return reading

    def _qualify(self, word: Token, reading: Reading, first: bool) -> None:
        """The word's own modal, adverbs and conjunction."""
        almost = False
        for child in word.children:
            if child.dep not in _QUALIFYING:
                continue
            almost |= child.dep == "advmod" and child.lower in ("almost", "nearly")
            if child.dep in ("advmod", "amod", "det") and (status := words.QUALIFIERS.get(child.lower)):
                if first or child.dep == "advmod" or child.lower == "any":
                    reading.weaken(status)
                    reading.attributed |= status in (REPORTED, ALLEGED)
            elif child.i == 0 and child.lower in ("whether", "that") and child.dep == "mark":
                reading.suppose(QUESTION if child.lower == "whether" else HYPOTHETICAL)
            elif child.dep in ("mark", "advmod") and child.lower in CONDITIONS and word.dep != "ROOT":
                if child.lower in SUPPOSING or word.tag != "VBD":
                    reading.suppose(QUESTION if word.dep in ("ccomp", "pcomp") else HYPOTHETICAL)
            elif child.dep == "advcl" and (opener(child) in ("if", "unless") or is_inverted(child)):
                reading.suppose(HYPOTHETICAL)
        if not is_verb(word) and word.tag != "MD":
            if word.pos in ("NOUN", "PROPN") and first and is_definite(word) and not is_governed(word):
                reading.granted = True
            return
        if almost or is_inverted(word):
            reading.weaken(HYPOTHETICAL)
        if modal := modal_of(word):
            reading.suppose(FUTURE if modal == "would" and is_told(word) else _MODALS.get(modal, HYPOTHETICAL))
        elif word.tag == "VB" and word.dep in ("ROOT", "ccomp") and not auxiliaries(word):
            if word.dep == "ccomp" and word.head and word.head.lemma in words.IMPLYING:
                return
            reading.weaken(HYPOTHETICAL)  # an order, or a subjunctive
        elif word.tag == "VB" and word.dep == "ROOT" and not word.child(*SUBJECTS, "expl"):
            reading.weaken(HYPOTHETICAL)
        elif word.tag in ("VBZ", "VBP", "VBG") and any(map(is_later, word.dependents("npadvmod", "advmod"))):
            reading.weaken(FUTURE)
        if self._marks and self._is_asked(word):
            reading.weaken(QUESTION)

    def _is_asked(self, verb: Token) -> bool:
        """In '"Who did it?" she asked', only what stands before the mark is."""
        return any(verb.i < mark.i and (verb.quoted or not mark.quoted) for mark in self._marks)


def _covers(tag: Token, token: Token) -> bool:
    """An attribution covers its whole sentence, but for its own words."""
    if token is tag or (tag.quoted and not token.quoted):
        return False
    below = token
    for above in token.ancestors():
        if above is tag:
            return tag.lower != "according" and below.i < tag.i and below.dep not in SUBJECTS
        below = above
    return True
