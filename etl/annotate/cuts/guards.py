"""What no optional cut may take, whichever rule proposed it."""

from collections.abc import Sequence

from themeflow.etl.annotate.cuts import lexicon
from themeflow.etl.annotate.cuts.claims import holds_antecedent, is_negation
from themeflow.etl.language.syntax import Sentence, Token

_POINTING = ("the", "this", "these", "that", "those", "such", "both", "another", "other")
_BOUNDS = ("about", "around", "some", "least", "nearly", "almost", "roughly")
_CONCEDING = ("though", "although", "albeit", "but", "however", "temporarily")
_STAND_INS = ("former", "latter", "both", "others", "neither", "either")


def is_hedge(token: Token) -> bool:
    """"May" is one as a modal, and "about" or "at least" before a number."""  # fmt: skip
    if token.lower in ("about", "around", "some", "least"):
        return token.dep in ("advmod", "quantmod") or token.lower == "least"
    return token.lower in lexicon.HEDGES or (token.lower == "may" and token.tag == "MD")


def is_protected(token: Token) -> bool:
    return token.quoted or is_negation(token) or is_hedge(token) or token.lower in lexicon.CONDITIONS


def may_go(sentence: Sentence, places: Sequence[int], *, attribution: bool = False) -> bool:
    """Only a cut that was judged as an `attribution` may take a source and leave what it said."""
    lost = sentence.tokens[places[0] : places[-1] + 1]
    protected = any(is_protected(token) and not _bounds_lost_number(token, lost) for token in lost)
    # "..., though it was later cleared" and "-- for now" limit what stays.
    protected |= any(token.lower in _CONCEDING for token in lost) or lost[-1].lower in ("now", "far", "yet")
    if protected or (not attribution and any(_attributes(token, lost) for token in lost)):
        return False
    return not holds_antecedent(sentence, places) and not _is_described_later(sentence, lost)


def _bounds_lost_number(token: Token, lost: Sequence[Token]) -> bool:
    """In ", killing at least 14", the bound goes with the number, so nothing that stays is made surer."""
    following = next((other for other in lost if other.i == token.i + 1), None)
    return not token.quoted and token.lower in _BOUNDS and following is not None and following.tag in ("CD", "$")


def _attributes(token: Token, lost: Sequence[Token]) -> bool:
    """Whether this word may give the source of something that stays."""
    if token.lower == "according":
        return True
    if token.pos != "VERB" or token.lemma not in lexicon.REPORTING:
        return False
    said = token.dependents("ccomp", "dobj", "xcomp", "nsubjpass")
    if token.lemma == "tell":
        said = token.dependents("ccomp", "xcomp")
    return token.lower == "citing" or not said or not all(token.i < part.i <= lost[-1].i for part in said)


def _is_described_later(sentence: Sentence, lost: Sequence[Token]) -> bool:
    """Whether "the bridge", or a bare surname, follows the only mention of it."""
    known = {token.lemma for token in sentence.tokens[: lost[0].i]}
    new = {token.lemma for token in lost if token.pos in ("NOUN", "PROPN") and token.entity != "DATE"} - known
    if not new:
        return False
    for token in sentence.tokens[lost[-1].i + 1 :]:
        if token.lower in _STAND_INS and token.dep not in ("amod", "det", "preconj"):
            return True
        if token.lemma in new and (token.entity == "PERSON" or any(c.lower in _POINTING for c in token.children)):
            return True
    return False
