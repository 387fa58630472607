"""The arguments of an event that a noun or an adjective names."""

from collections.abc import Iterator
from operator import itemgetter

from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.entities import PLACE_TYPES, TIME_TYPES
from themeflow.etl.language.syntax import MODIFYING, NOMINAL, Token

# A role, the position of its content word, and its span of tokens.
Argument = tuple[str, int, int, int]
# "Vey's attack" and "Vey's arrest" do not say who acted, so a possessor and a modifier get roles that do not either.
POSSESSOR, MODIFIER = "ARGM-POS", "ARGM-ADJ"
_PREPOSITIONS = {"by": "ARG0", "of": "ARG1", "on": "ARG1", "against": "ARG1"}
_MODIFIERS = MODIFYING | {"nummod", "npadvmod"}
# Verbs that only say when and where their subject took place.
_OCCURRING = frozenset({"happen", "occur", "strike", "hit", "begin", "erupt"})


def nominal_arguments(word: Token) -> list[Argument]:
    found = []
    for role, head, top in _fillers(word):
        span = top.subtree()
        first, last = (head, head) if word in span else (span[0], span[-1])
        found.append((role, head.i, first.i, last.i + 1))
    return sorted(found, key=itemgetter(2))


def _fillers(word: Token) -> Iterator[tuple[str, Token, Token]]:
    """Each role with its content word and the top of its phrase."""
    for child in word.children:
        if child.dep == "prep" and (noun := child.child("pobj")):
            yield _circumstance(noun) or _PREPOSITIONS.get(child.lower, "ARGM-ADV"), noun, child
        elif child.dep == "poss":
            yield _circumstance(child) or POSSESSOR, child, child
        elif child.dep in _MODIFIERS and (child.pos in NOMINAL or child.pos == "NUM" or child.entity):
            yield _circumstance(child) or MODIFIER, child, child
    if (above := word.head) is None:
        return
    if word.dep in ("acomp", "oprd") and (subject := above.child("dobj") or above.child(*NOUN_SUBJECTS)):
        yield "ARG1", subject, subject
    elif word.dep == "amod" and word.pos == "ADJ":
        yield "ARG1", above, above
    elif word.dep == "nsubj" and above.lemma in _OCCURRING:
        for phrase in above.dependents("prep", "npadvmod", "dobj"):
            noun = phrase.child("pobj") or phrase
            if role := _circumstance(noun):
                yield role, noun, phrase


def _circumstance(noun: Token) -> str | None:
    if noun.entity in TIME_TYPES or (noun.pos == "NUM" and len(noun.text) == 4 and noun.text[:2] in ("19", "20")):
        return "ARGM-TMP"
    return "ARGM-LOC" if noun.entity in PLACE_TYPES else None
