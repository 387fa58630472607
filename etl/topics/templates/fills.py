"""The text that fills a slot."""

from typing import NamedTuple

from themeflow.etl.language.clauses import ASIDES
from themeflow.etl.language.syntax import Sentence, Token

# A filler's phrase stops short of these.
_ASIDES = ASIDES | {"conj", "cc", "punct", "mark", "case"}


class Fill(NamedTuple):
    """A row of `frame_fills`, whose `frame` is the template's name."""

    template: str
    slot: str
    sentence_id: str
    head: int
    text: str
    lemma: str
    target: int | None


def fill(template: str, slot: str, sentence: Sentence, head: Token, target: int | None = None) -> Fill:
    """The slot filled by the phrase of `head`."""
    phrase = [head]
    for token in phrase:
        phrase.extend(child for child in token.children if child.dep not in _ASIDES)
    places = [token.i for token in phrase]
    return Fill(
        template, slot, sentence.id, head.i, sentence.span_text(min(places), max(places) + 1), head.lemma, target
    )
