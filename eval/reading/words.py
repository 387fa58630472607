"""What the measures know of English, which is the parse, WordNet and the few lists here.

None of it comes from the summarizer, on purpose: a judge that shared its lists would miss just what it misses.
"""

import re
from functools import lru_cache

from themeflow.etl import wordnet
from themeflow.etl.language.syntax import Sentence, Token

NOUNS = ("NOUN", "PROPN")
SUBJECTS = ("nsubj", "nsubjpass")
_SENSES = 2  # a word's rarer senses would tie it to nearly anything
_VERSATILE = 12  # a verb with more senses than this, such as "make" or "take", names no event of its own
_ANYWHERE = "also|consequently|furthermore|however|instead|meanwhile|moreover|nevertheless|nonetheless|therefore|thus"
_CONNECTIVE = re.compile(
    rf"\W*({_ANYWHERE}|and|but|nor|or|so|yet|still|then|besides|finally|indeed|likewise|otherwise|similarly"
    r"|afterwards?|as a result|even so|for (?:example|instance)|in (?:addition|contrast|fact|other words)"
    r"|by contrast|on the other hand)(?![\w-]| (?:of|to|far|many|much)\b)"
)
_TITLED = {"mr": "male", "mrs": "female", "ms": "female", "miss": "female"}


def connective(sentence: Sentence) -> str | None:
    """The words that tie a sentence to the one before: at its start, or beside its main verb."""
    if found := _CONNECTIVE.match(sentence.text.lower()):
        return found[1]
    verbs = (sentence.root, *sentence.root.dependents("ccomp"))
    adverbs = (adverb.lower for verb in verbs for adverb in verb.dependents("advmod") if not adverb.children)
    return next((adverb for adverb in adverbs if re.fullmatch(_ANYWHERE, adverb)), None)


def content_words(sentence: Sentence) -> set[str]:
    return {token.lemma for token in sentence.tokens if _has_content(token)}


def _has_content(token: Token) -> bool:
    if token.stop or not token.lemma[:1].isalnum():
        return False
    return token.pos != "VERB" or not (reports(token) or len(wordnet.senses(token.lemma, "VERB")) > _VERSATILE)


def reports(verb: Token) -> bool:
    """Whether it gives what someone said or thought."""
    if verb.pos != "VERB":
        return False
    return verb.lemma in ("say", "tell") or verb.child("ccomp") is not None or verb.dep == "parataxis"


def verb_class(lemma: str) -> str | None:
    return next(map(wordnet.lexical_class, wordnet.senses(lemma, "VERB")), None)


def names_event(noun: Token, verb: Token) -> bool:
    """As "explosion" names what "exploded" told."""
    return verb.pos == "VERB" and verb.lemma in wordnet.derived_forms(noun.lemma, "NOUN", "VERB")


@lru_cache(1 << 16)
def is_kind_of(lemma: str, general: str) -> bool:
    meant = wordnet.senses(general, "NOUN")[:_SENSES]
    return any(not wordnet.ancestors(sense).isdisjoint(meant) for sense in wordnet.senses(lemma, "NOUN")[:_SENSES])


def fits_name(noun: Token, name: Token) -> bool:
    """As "the company" may stand for any organization's name."""
    general = {"ORG": "organization", "GPE": "location"}.get(name.entity)
    return general is not None and is_kind_of(noun.lemma, general)


def is_unknown(token: Token) -> bool:
    return not wordnet.senses(token.lemma, "NOUN")


def is_person(token: Token) -> bool:
    return token.entity == "PERSON" or (token.pos == "PROPN" and is_unknown(token)) or is_kind_of(token.lemma, "person")


def is_place_or_nationality(token: Token) -> bool:
    """WordNet knows "Chile" as a place, and "Chilean" as an adjective."""
    classes = set(map(wordnet.lexical_class, wordnet.senses(token.lower, "NOUN")))
    adjective = bool(wordnet.senses(token.lower, "ADJ")) and not wordnet.is_common_noun(token.lower)
    return adjective or not classes.isdisjoint(("location", "object"))


def gender(token: Token) -> str | None:
    """What a title or a common noun shows. A given name shows nothing."""
    if titled := _TITLED.get(token.lower.rstrip(".")):
        return titled
    return next((sex for sex in ("female", "male") if token.pos == "NOUN" and is_kind_of(token.lemma, sex)), None)
