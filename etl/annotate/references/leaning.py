"""Connectives, adverbs and elliptical numbers that lean on the sentence before."""

import re
from collections.abc import Iterator

from themeflow.etl.annotate.references.need import SUBJECTS, Need, word_at
from themeflow.etl.language.markers import find_marker
from themeflow.etl.language.syntax import NOMINAL, Sentence, Token
from themeflow.etl.language.word_lists import word_set

_OPENERS = re.compile(
    r"\W*(or|also|plus|additionally|separately|elsewhere|accordingly|hence|again|rather|first|second|third|next"
    r"|(?:earlier|later)(?: in the day)?|previously|subsequently|afterwards|eventually"
    r"|soon after(?:ward)?|shortly after(?:ward)?|in turn"
    r"|in response|in return|in the meantime|after all|in any case|either way"
    r"|outside|inside|nearby|in all"
    r"|on the contrary|what's more|worse)(?=,| (?:he|she|they|the|it)\b)",
    re.IGNORECASE,
)
_INNER = re.compile(
    r"^[^,]{1,40}, (for example|for instance|in turn|by contrast),|^(\w+ (?:miles|kilometers) away)(?! from)"
)
_RELATIVE_TIME = re.compile(
    r"\b(?:(?:since|until|by) then|at (?:the|that) time(?! of| when| that)"
    r"|(?:that|the same|the next|the following|the previous)"
    r" (?:day|night|morning|evening|week|month|year)|(?:minute|hour|day|week|month|year)s? (?:later|earlier)(?! than)"
    r"|(?:do|does|did|done|doing) so(?! \w+ly)|the latter)\b",
    re.IGNORECASE,
)
_RELATIVE_WORDS = word_set("then time day night morning evening week month year minute hour so latter")
_QUANTIFIERS = word_set("some many most both all several none neither few each another one first second third other")
_NEEDS_A_PLACE = word_set("be come live stay get bring go remain belong reach")


def leaning_needs(sentence: Sentence) -> Iterator[Need]:
    text = sentence.text
    if (marker := find_marker(sentence)) and (found := re.search(rf"\b{marker}s?\b", text, re.IGNORECASE)):
        yield Need(*found.span(), "connective")
    elif found := _OPENERS.match(text):
        yield Need(*found.span(1), "connective")
    elif found := _INNER.match(text):
        yield Need(*found.span(found.lastindex or 0), "connective")
    for found in _RELATIVE_TIME.finditer(text) if _RELATIVE_WORDS & {t.lemma for t in sentence.tokens} else ():
        if not _has_anchor(sentence, found.start()):
            yield Need(*found.span(), "adverb")
    for token in sentence.tokens:
        word = token.lower
        if word == "here" and not token.quoted:
            yield _here(token, sentence)
        elif word == "there" and token.dep == "advmod" and word_at(sentence, token.i - 1) != "out":
            if not any(t.entity in ("GPE", "LOC", "FAC", "ORG") or t.dep == "pobj" for t in sentence.tokens[: token.i]):
                yield Need(token.start, token.end, "adverb")
        elif word == "then" and token.dep == "advmod" and token.head and token.head.pos == "VERB":
            if not _has_anchor(sentence, token.start) and not any(t.pos == "VERB" for t in sentence.tokens[: token.i]):
                yield Need(token.start, token.end, "adverb")
        elif word == "too" and token.head is sentence.root and word_at(sentence, token.i + 1) in (",", "."):
            yield Need(token.start, token.end, "connective")
        elif token.dep in SUBJECTS and _is_elliptical(token, sentence):
            yield Need(token.start, token.end, "ellipsis")


def _has_anchor(sentence: Sentence, place: int) -> bool:
    """Whether the sentence has already given a time, or told of an event."""
    before = [token for token in sentence.tokens if token.end < place]
    dated = any(
        token.entity == "DATE" and (token.pos == "PROPN" or (len(token.text) == 4 and token.text.isdigit()))
        for token in before
    )
    return dated or sum(token.pos == "VERB" for token in before) > 1


def _here(token: Token, sentence: Sentence) -> Need:
    """It means the place in the dateline, which a summary lacks. It is left out where the verb can do without it."""
    before = sentence.tokens[token.i - 1]
    spare = token.i > 0 and before.pos in ("VERB", *NOMINAL) and token.dep == "advmod"
    if spare and token.head is not None and token.head.lemma not in _NEEDS_A_PLACE:
        return Need(before.end, token.end, "place", later="", clear=True)
    return Need(token.start, token.end, "place")


def _is_elliptical(subject: Token, sentence: Sentence) -> bool:
    """As in "Twelve were hurt" and "The second failed", with no plural before them in the sentence."""
    if subject.lower not in _QUANTIFIERS and (subject.tag != "CD" or subject.entity not in ("", "CARDINAL")):
        return False
    if subject.child("prep", "relcl", "acl") or word_at(sentence, subject.i - 1) == "no":
        return False
    if word_at(sentence, subject.i + 1) == "-" or (subject.head and subject.head.dep not in ("ROOT", "ccomp")):
        return False
    return not any(token.tag == "NNS" and token.dep not in SUBJECTS for token in sentence.tokens[: subject.i])
