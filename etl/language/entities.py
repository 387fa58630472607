"""The entity recognizer's types, and the type of what a common noun denotes."""

from functools import lru_cache

from themeflow.etl import wordnet
from themeflow.etl.language.titles import NOUN_GENDERS, TITLES
from themeflow.etl.language.word_lists import word_set

NAME_TYPES = word_set("PERSON ORG GPE LOC FAC NORP EVENT PRODUCT WORK_OF_ART LAW LANGUAGE")
PLACE_TYPES = word_set("GPE LOC FAC")
# A nationality names its country, and a building names none.
REGION_TYPES = word_set("GPE LOC NORP")
TIME_TYPES = word_set("DATE TIME")
# Descriptions that commonly stand for a name of a given type.
TYPE_NOUNS = dict.fromkeys(word_set("company firm agency organization organisation"), "ORG") | dict.fromkeys(
    word_set("city town country village province island"), "GPE"
)
# Nouns that mostly occur in idioms or measure something else, so that a repeat seldom means the same thing.
LIGHT_NOUNS = word_set(
    """way time end rest number fact kind sort type part side lot one thing day week month year moment beginning start
    middle top majority use result point matter percent amount level future past behalf order"""
)
PLURAL_NOUNS = word_set("people police")
_CLASS_TYPES = {"person": "PERSON", "group": "ORG", "location": "LOC"}
# WordNet's commonest sense of these is not the one that news means.
_PEOPLE = word_set("queen star head chief judge coach driver suspect minister secretary justice pilot doctor official")


@lru_cache(1 << 16)
def noun_type(lemma: str) -> str | None:
    """PERSON, ORG or LOC, for a common noun that denotes one."""
    if lemma in _PEOPLE or lemma in NOUN_GENDERS or lemma in TITLES:
        return "PERSON"
    return TYPE_NOUNS.get(lemma) or _CLASS_TYPES.get(wordnet.noun_class(lemma) or "")


def is_known_place(name: str) -> bool:
    """Whether WordNet has a region, or a natural feature such as an island, of this name."""
    return any(wordnet.lexical_class(sense) in ("location", "object") for sense in wordnet.senses(name, "NOUN"))


@lru_cache(1 << 16)
def is_nationality(word: str) -> bool:
    if wordnet.is_common_noun(word):
        return False
    return any(map(is_known_place, wordnet.derived_forms(word, "ADJ", "NOUN")))
