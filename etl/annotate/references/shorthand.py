"""Phrases that look complete, and yet recall what their article has told: "the three blasts", "the Arden blast"."""

import re
from collections.abc import Container, Iterator

from themeflow.etl import wordnet
from themeflow.etl.annotate.cuts.lexicon import UNFORESEEN
from themeflow.etl.annotate.references.cast import Cast
from themeflow.etl.annotate.references.need import Need, name_cue
from themeflow.etl.language.entities import TIME_TYPES, is_known_place, noun_type
from themeflow.etl.language.syntax import MODIFYING, Sentence, Token
from themeflow.etl.language.word_lists import word_set

_BACKWARD = re.compile(
    r"^(?:As well as|Besides|Apart from|Aside from|In addition to) the(?: [a-z-]+){1,3},"
    r"|\b[Tt]he (?:above|aforementioned|aforesaid|foregoing)\b(?![- ](?:average|normal|ground))"
    r"|^The (?:two|three|four|five)(?: accused)?(?=,| (?:are|were|have|had|will|also)\b)"
)
_FEW = word_set("two three four five six seven eight nine")
# With even a famous name, as in "the Texas case", these are one of several that the article has told apart.
_MATTERS = word_set("case plan proposal")


class Shorthand:
    """The names that one article has explained by a noun before them: "the sleeping pill Plan D"."""

    def __init__(self) -> None:
        self._explained: set[str] = set()

    def needs(self, sentence: Sentence, said: Container[str], cast: Cast) -> Iterator[Need]:
        """`said` has the lemmas of the article so far."""
        yield from (Need(*found.span(), "description") for found in _BACKWARD.finditer(sentence.text))
        explained = set()
        for token in sentence.tokens:
            if token.dep in MODIFYING or token.entity in TIME_TYPES:
                continue
            if token.pos == "NOUN" and not _is_name(token) and token.children and token.children[0].lower == "the":
                if (word := _recalling_word(token, sentence, said)) and (cue := name_cue(word.text)):
                    yield Need(token.children[0].start, token.end, "description", frozenset({cue}))
            elif _is_name(token) and token not in cast.namings:
                first = min([token.i, *(word.i for word in token.dependents("compound") if _is_name(word))])
                name = sentence.span_text(first, token.i + 1)
                if _is_explained(token, sentence.token_at(first - 1), name):
                    explained.add(name)
                elif name in self._explained - explained and not token.child("appos", "relcl") and name_cue(name):
                    yield Need(sentence.tokens[first].start, token.end, "name", frozenset({name_cue(name)}))
        self._explained |= explained


def _is_name(token: Token) -> bool:
    return token.pos == "PROPN" or (token.pos == "NOUN" and token.i > 0 and token.text.istitle())


def _is_explained(head: Token, before: Token | None, name: str) -> bool:
    noun = head.head if head.dep == "appos" else before if before in head.children and head.child("det") else None
    if noun is None or noun.tag != "NN" or noun_type(noun.lemma) == "PERSON":
        return False
    # A name of three words, such as "Orlen Harbour Board", tends to say what it is.
    short = (
        name.count(" ") < 2 and not name.isupper() and head.entity not in ("PERSON", "ORG", "LAW") and not head.quoted
    )
    return short and not wordnet.senses(name.lower(), "NOUN")


def _recalling_word(noun: Token, sentence: Sentence, said: Container[str]) -> Token | None:
    """The count or the name in a definite phrase, if the reader must have met it."""
    if any(child.i > noun.i and child.dep in ("prep", "relcl", "acl", "appos") for child in noun.children):
        return None
    earlier = {token.lemma for token in sentence.tokens[: noun.children[0].i]}
    for word in noun.children[1:]:
        if word.i > noun.i or word.lemma in earlier:
            continue
        if word.dep == "nummod" and word.lower in _FEW and noun.tag == "NNS" and word.i + 1 == noun.i:
            # Two people, firms or countries are as often brought in by their names.
            return None if word.lower == "two" and not _is_happening(noun) else word
        if word.pos == "PROPN" and word.dep == "compound" and word.lemma in said and word.entity not in TIME_TYPES:
            obscure = not (word.children or word.text.isupper() or is_known_place(word.lower))
            if noun.lemma in _MATTERS or (obscure and _is_happening(noun)):
                return word
    return None


def _is_happening(noun: Token) -> bool:
    return noun.lemma in UNFORESEEN or wordnet.noun_class(noun.lemma) in ("event", "act")
