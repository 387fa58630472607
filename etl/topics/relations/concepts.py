"""Steps 1 and 2 of TR2: morphological expansion, and normalization to name classes and WordNet's classes."""

from functools import lru_cache

from themeflow.etl import wordnet
from themeflow.etl.language.entities import PLACE_TYPES
from themeflow.etl.language.syntax import Token
from themeflow.etl.language.word_lists import by_word

_NAME_CLASSES = dict.fromkeys(PLACE_TYPES, "LOCATION") | by_word(
    PERSON="PERSON", ORGANIZATION="ORG", DATE="DATE", TIME="TIME", MONEY="MONEY", QUANTITY="QUANTITY PERCENT"
)
# "Tuesday" and "dollars" say nothing that their class does not.
_MEASURES = frozenset({"DATE", "TIME", "MONEY", "QUANTITY"})
# A noun is normalized to the first of these hypernyms that its commonest sense has.
_HYPERNYMS = (
    "person", "organization", "location", "disease", "drug", "weapon", "vehicle", "structure", "crime",
    "natural phenomenon", "animal", "food", "document", "substance",
)  # fmt: skip
_EVENT_CLASSES = frozenset({"act", "event", "communication", "process"})
_SHARED_LETTERS = 3
_REMEMBERED = 1 << 16


@lru_cache(_REMEMBERED)
def verb_of(noun: str) -> str | None:
    """The verb that a noun nominalizes: "explosion" gives explode, but "bomber" names no event and gives nothing."""
    if wordnet.noun_class(noun) not in _EVENT_CLASSES:
        return None
    shared = {verb: _shared_start(noun, verb) for verb in wordnet.derived_forms(noun, "NOUN", "VERB")}
    verbs = [verb for verb in shared if shared[verb] >= _SHARED_LETTERS and len(verb) <= len(noun) and " " not in verb]
    return max(verbs, key=lambda verb: (shared[verb], -len(verb)), default=None)


def _shared_start(a: str, b: str) -> int:
    return next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def event_of(token: Token) -> str | None:
    """The verb that this word is or nominalizes."""
    if token.pos == "VERB":
        return token.lemma
    return verb_of(token.lemma) if token.pos == "NOUN" and not token.entity else None


@lru_cache(_REMEMBERED)
def _hypernym(noun: str) -> str | None:
    above = {synset for sense in wordnet.senses(noun, "NOUN")[:1] for synset in wordnet.ancestors(sense)}
    return next((name.upper() for name in _HYPERNYMS if wordnet.senses(name, "NOUN")[0] in above), None)


def concepts_of(token: Token) -> tuple[str, ...]:
    """What a dependent counts as: its lemma, then its class if it has one."""
    found = _NAME_CLASSES.get(token.entity) or (_hypernym(token.lemma) if token.pos == "NOUN" else None)
    if found is None:
        return (token.lemma,)
    return (found,) if found in _MEASURES else (token.lemma, found)


def is_class(concept: str) -> bool:
    return concept.isupper()
