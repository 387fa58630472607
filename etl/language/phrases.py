"""The words of a noun phrase that say who or what it is."""

from itertools import pairwise

from themeflow.etl.language.clauses import ASIDES
from themeflow.etl.language.syntax import Sentence, Token


def core(head: Token) -> list[Token]:
    """The phrase up to its first aside, with no mark at either end."""
    words = [head]
    for word in words:
        if word.children:
            words += [child for child in word.children if child.dep not in ASIDES]
    by_place = {word.i: word for word in words}
    start = end = head.i
    while start - 1 in by_place:
        start -= 1
    while end + 1 in by_place:
        end += 1
    while start < head.i and by_place[start].pos == "PUNCT":
        start += 1
    while end > head.i and by_place[end].pos in ("PUNCT", "CCONJ"):
        end -= 1
    return [by_place[i] for i in range(start, end + 1)]


def noun_phrase(head: Token) -> str:
    words = core(head)
    gaps = [" " * (b.start > a.end) for a, b in pairwise(words)]
    return "".join(word.text + gap for word, gap in zip(words, [*gaps, ""], strict=True))


def describes_next(noun: Token, sentence: Sentence) -> bool:
    """Whether a name follows it between commas, as in "after the death of Vey, the mayor, Tom Lind, said"."""
    comma = end = core(noun)[-1].i + 1
    while (token := sentence.token_at(end + 1)) and token.entity == "PERSON":
        end += 1
    if end == comma or not sentence.word_at(comma) == sentence.word_at(end + 1) == ",":
        return False
    verb = sentence.token_at(end + 2)
    return verb is not None and verb.pos in ("VERB", "AUX")
