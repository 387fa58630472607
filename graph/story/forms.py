"""The normal form of a clause: one word for what it tells, and its parties by role."""

from collections.abc import Mapping
from typing import NamedTuple

from themeflow.etl.language.syntax import Token

AGENT, PATIENT = "agent", "patient"
CAUSE, SOURCE, DEAD = "cause", "come from", "dead"


class Clause(NamedTuple):
    """`heads` are the verb's arguments, by AGENT, PATIENT or preposition."""

    verb: Token
    lemma: str
    heads: Mapping[str, Token]
    subject: Token | None


class Form(NamedTuple):
    """`token` tells the `word`. It is `turned` if it says the opposite of that, as "alive" does of DEAD."""

    token: Token
    word: str
    heads: Mapping[str, Token]
    turned: bool = False


def object_of(token: Token, *prepositions: str) -> Token | None:
    for word in token.children:
        if word.lower in prepositions and (noun := word.child("pobj")):
            return noun
    return None
