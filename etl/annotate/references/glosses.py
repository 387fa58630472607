"""Organizations, products and little-known places that their article describes, as in "Velmark, a shipping firm"."""

from collections.abc import Iterator

from themeflow.etl.annotate.references.need import Need, name_cue
from themeflow.etl.annotate.references.roles import LONGEST_APPOSITION, stands_anywhere
from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.entities import is_known_place
from themeflow.etl.language.names import is_acronym
from themeflow.etl.language.syntax import Sentence, Token

_TYPES = ("ORG", "PRODUCT", "GPE", "LOC", "FAC")


class Glosses:
    """What one article has said so far of the things that it names. Another article may mean another by that name."""

    def __init__(self) -> None:
        self._given: dict[str, str] = {}

    def needs(self, sentence: Sentence) -> Iterator[Need]:
        """A description stays with a first mention, and is added to one that opens its clause or ends its sentence."""
        tokens = sentence.tokens
        for head in tokens:
            after = sentence.token_at(head.i + 1)
            if head.entity not in _TYPES or head.quoted or after is None or (after.entity and not after.entity_start):
                continue
            start = next(i for i in range(head.i, -1, -1) if i == 0 or tokens[i].entity_start)
            name = sentence.span_text(start, head.i + 1)
            if name not in self._given and after.text != ",":
                continue
            cues = frozenset(filter(None, [name_cue(name)]))
            if gloss := _gloss(sentence, head):
                if cues and not is_known_place(name.lower()):
                    self._given.setdefault(name, gloss)
                    yield Need(head.start, after.end, "name", cues, True, sentence.text[head.start : after.end])
            elif name in self._given and head.child("appos", "relcl") is None:
                if (closing := _closing(head, after, tokens[start])) is not None:
                    yield Need(head.start, head.end, "name", cues, True, f"{head.text}, {self._given[name]}{closing}")
                elif is_acronym(name):
                    yield Need(head.start, head.end, "acronym", cues)


def _gloss(sentence: Sentence, head: Token) -> str | None:
    noun = head.child("appos")
    if noun is None or noun.pos != "NOUN" or sentence.word_at(head.i + 1) != "," or noun.child("conj", "relcl", "acl"):
        return None
    words = [token for token in noun.subtree() if token.i > head.i + 1]
    words = words[: -1 if words and words[-1].text == "," else None]
    if not 2 < len(words) <= LONGEST_APPOSITION or words[0].i != head.i + 2 or words[0].text not in ("a", "an"):
        return None
    closed = sentence.word_at(words[-1].i + 1) in (",", ".")
    plain = stands_anywhere(words) and all(token.lower != "the" for token in words)
    return sentence.span_text(words[0].i, words[-1].i + 1) if closed and plain else None


def _closing(head: Token, after: Token, first: Token) -> str | None:
    """What ends a description that is put after this name; None where none fits."""
    if any(child.i < first.i and child.lower != "the" for child in head.children) or head.dep == "conj":
        return None
    if head.dep in NOUN_SUBJECTS and after.pos in ("VERB", "AUX") and after.text[0].isalpha():
        return ","
    return "" if after.text == "." and head.dep in ("dobj", "pobj") else None
