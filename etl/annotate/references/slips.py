"""Sentences that a slip of the keyboard or of grammar has garbled in their source."""

import re
from collections.abc import Sequence

from themeflow.etl.annotate.references.grammar import is_ungrammatical
from themeflow.etl.language.syntax import FINITE, Sentence

_DOUBLED = re.compile(r"(?<![\w'’-])([^\W\d_]+) \1(?![\w'’-])")
# English doubles these: "had had", "turned it in in May", "gave her her due".
_MAY_DOUBLE = frozenset({"had", "that", "is", "in", "on", "her", "do", "very", "many", "no", "so", "blah", "really"})
_SLIP = re.compile(
    r" (?:(?:the|an?) (?:the|an?|of|and|with|from|was|were)"  # an article with no noun
    r"|(?:and other|of one|is one|was one) the"
    r"|(?:by|of|with|from) at(?! (?:least|most|best|worst|the|an?|all|first|last|times|one|any|home|risk|\d))(?= [a-z])"
    r"|between (?:over|of|in|for)(?! [\d$])|at \d+ least|to so (?:that|they|he|she|it|we)"
    r"|according(?! (?:to|as)\b)|(?:about|least) than|(?:considering|mulling) to"
    r"|(?:although|even though) (?:was|were)"  # the subject is lost
    r"|(?:than|some|about|least) \d[\d,]* of [a-z]{4,}s|total of \d+ (?:[A-Z]\w+ )*[A-Z]\w+'s"
    r"|[b-df-hj-np-uwyz],?(?= [a-z]{3})"  # a stray letter
    r")(?= )"
)
# Two words typed twice, a day that has lost its space, and a sentence that runs on from a broken one.
_BOTCHED = re.compile(
    r" (?:(?!and |or |by |to |after |upon )([a-z]+) (?!and |or |by |to |after |upon )([a-z]+) \1 \2 (?!\1\b)"
    r"|[a-z]++(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|(?<=[a-z]{4})(?<!approx)\. [a-z]))"
)
_TYPESETTING = re.compile(r"\((?i:(?:begin|end|un)? ?ital(?:ic)?s?)\)")


def has_slip(sentence: Sentence, collection: Sequence[Sentence]) -> bool:
    if _SLIP.search(sentence.text) or _BOTCHED.search(sentence.text) or _TYPESETTING.search(sentence.text):
        return True
    if _parts_subject(sentence) or is_ungrammatical(sentence):
        return True
    return any(_is_stutter(found[1], collection) for found in _DOUBLED.finditer(sentence.text))


def _is_stutter(word: str, collection: Sequence[Sentence]) -> bool:
    """Some names are double, as Pago Pago is. Then no sentence has the half after another part of the name."""
    if word.islower():
        return word not in _MAY_DOUBLE
    doubled = sum(f"{word} {word}" in sentence.text for sentence in collection)
    single = re.compile(rf"\b(?!{word})[A-Z][a-z]+ {word}\b(?! {word})")
    return sum(word in sentence.text and bool(single.search(sentence.text)) for sentence in collection) > doubled


def _parts_subject(sentence: Sentence) -> bool:
    """As in "The new port, was built in May, will open": the "which" is lost."""
    comma = next((token for token in sentence.tokens[:8] if token.text == "," or token.pos in ("VERB", "AUX")), None)
    if comma is None or comma.text != "," or sentence.word_at(comma.i + 1) not in ("was", "were", "is", "are"):
        return False
    rest = sentence.tokens[comma.i + 2 :]
    return any(token.tag in FINITE and token.i and sentence.word_at(token.i - 1) == "," for token in rest) and (
        sentence.word_at(0) == "the"
    )
