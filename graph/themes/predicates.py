"""What a verb states: the event behind an idiom, and whether it is an event at all."""

from functools import lru_cache

from themeflow.etl import wordnet
from themeflow.etl.language.speech import SPEECH
from themeflow.etl.language.syntax import Token
from themeflow.etl.language.verbs import ATTRIBUTING, EMPTY_VERBS, RAISING

# Verbs that leave the event to their object: "carry out an attack".
_LIGHT = frozenset({"make", "take", "give", "launch", "conduct", "carry out", "stage", "hold", "reach", "pay", "mount"})
# Verbs that leave it to a noun after "under", "on" or "into": "place under arrest", "put on trial".
_PLACING = frozenset({"place", "put", "take", "be", "come", "go", "keep", "hold", "remain", "bring"})
_IRREGULAR_EVENTS = {
    "custody": "arrest",
    "trial": "try",
    "strike": "strike",
    "siege": "besiege",
    "death": "die",
    "dead": "die",
}
_EVENT_CLASSES = ("act", "event", "communication", "cognition")
_FRAMING = SPEECH | EMPTY_VERBS | RAISING
# Verbs that only voice or hold a statement, and so are never a theme's event.
VOICING = ATTRIBUTING | {"note", "comment", "speak", "think", "know", "mean"}
_STEM = 4
_ENDINGS = (("", ""), ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""))


def event_of(verb: Token, lemma: str) -> tuple[str, Token | None]:
    """The predicate that a verb stands for, with the noun that names it when the verb is part of an idiom."""
    nouns = verb.dependents("dobj", "nsubjpass") if lemma in _LIGHT else []
    if lemma in _PLACING:
        markers = [word for word in verb.dependents("prep") if word.lower in ("under", "on", "into")]
        bare = [noun for marker in markers for noun in marker.dependents("pobj") if not noun.child("det", "poss")]
        nouns = bare + nouns
    for noun in nouns:
        if noun.pos == "NOUN" and (event := _verb_of(noun.lemma)):
            return event, noun
    return lemma, None


@lru_cache(1 << 14)
def verb_for(lemma: str, pos: str) -> str:
    """The verb that tells the same event as a noun or an adjective, or else the word itself.

    A word of a headline may be tagged as a name, and then keeps its ending.
    """
    if lemma in _IRREGULAR_EVENTS:
        return _IRREGULAR_EVENTS[lemma]
    bases = [lemma.removesuffix(ending) + rest for ending, rest in _ENDINGS if lemma.endswith(ending)]
    bases += [base[:-1] for base in bases if base[-1:] == base[-2:-1]]
    if verb := next((base for base in bases if wordnet.senses(base, "VERB")), None):
        return verb
    derived = wordnet.derived_forms(lemma, "ADJ" if pos == "ADJ" else "NOUN", "VERB")
    return min((verb for verb in derived if verb[: _STEM - 1] == lemma[: _STEM - 1]), key=len, default=lemma)


@lru_cache(1 << 14)
def _verb_of(noun: str) -> str | None:
    """Looser than a nominalization: the verb of "make an apology" is derived from the noun."""
    if noun in _IRREGULAR_EVENTS:
        return _IRREGULAR_EVENTS[noun]
    if wordnet.noun_class(noun) not in _EVENT_CLASSES:
        return None
    verbs = [verb for verb in wordnet.derived_forms(noun, "NOUN", "VERB") if verb[:_STEM] == noun[:_STEM]]
    return min(verbs, key=len, default=None)


def is_substantive(verb: Token, event: str, heads: list[Token]) -> bool:
    """False of "said that ...", "began to ..." and "the ruling party", and of a verb with no participant."""
    if not heads or verb.dep == "amod" or event in VOICING:
        return False
    if event in _FRAMING and any(head.pos in ("VERB", "AUX") for head in heads):
        return False
    return event not in _FRAMING or len(heads) > 1
