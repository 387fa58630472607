"""How much of an event a figure covers: where it was counted, and whether it is only someone's share of the total."""

from collections.abc import Sequence
from functools import lru_cache

from themeflow.etl.language.entities import TIME_TYPES
from themeflow.etl.language.numbers import CURRENCY_CODES
from themeflow.etl.language.syntax import MODIFYING, Token
from themeflow.etl.language.word_lists import word_set
from themeflow.etl.wordnet import ancestors, noun_class, senses

STORMS = word_set("hurricane typhoon cyclone")
_COMPASS = word_set("northern southern eastern western")
_LOCATING = word_set("in at near off outside across throughout")
_WARDS = word_set("hospital clinic morgue mortuary infirmary")
_ELSEWHERE = word_set("neighboring neighbouring elsewhere separate separately unrelated")
_LOCALITIES = word_set("village town city district county province state region area camp neighborhood suburb")
_BYSTANDERS = word_set(
    "witness eyewitness survivor resident villager farmer fisherman neighbor neighbour passenger bystander relative"
)
_HANDLING = word_set("count find pull carry bury recover treat lose")


def place_of(tokens: Sequence[Token], clause: Sequence[Token]) -> str:
    """The nearest place that the clause is set in, or else the nearest that it names."""
    return next(filter(None, (place_at(tokens, token) for token in sorted(clause, key=_is_located, reverse=True))), "")


def _is_located(token: Token) -> bool:
    return token.dep == "pobj" and token.head is not None and token.head.lower in _LOCATING


def place_at(tokens: Sequence[Token], token: Token) -> str:
    """The name of the place that ends at this token."""
    if token.pos != "PROPN" or token.entity in (*TIME_TYPES, "NORP") or token.lower in CURRENCY_CODES:
        return ""
    if any(child.lower in STORMS for child in token.children):
        return ""
    if token.dep == "appos" and token.head and token.head.entity == "GPE":  # "Glendale, Calif."
        return place_at(tokens, token.head)
    if not _is_located(token) and (token.entity not in ("GPE", "LOC") or token.dep in MODIFYING):
        return ""
    first = token.i
    while first:
        previous = tokens[first - 1]
        joined = previous.end == tokens[first].start and "-" in (previous.text, tokens[first].text)
        if not joined and ((previous.pos, previous.dep) != ("PROPN", "compound") or previous.lower in _COMPASS):
            break
        first -= 1
    return " ".join(word.text for word in tokens[first : token.i + 1]).replace(" - ", "-")


def are_apart(place: str, other: str) -> bool:
    """Whether they are two countries, or two states, so that neither lies in the other."""
    (one, rank), (another, other_rank) = _territory(place), _territory(other)
    return bool(rank) and rank == other_rank and one != another


@lru_cache(1 << 12)
def _territory(place: str) -> tuple[int, str]:
    for synset in senses(place.lower(), "NOUN"):
        for rank, sense in (("country", 1), ("state", 0)):
            if senses(rank, "NOUN")[sense] in ancestors(synset):
                return synset, rank
    return 0, ""


def scope_of(tokens: Sequence[Token], anchor: Token, clause: Sequence[Token], running: bool, alleged: bool) -> str:
    """'seen' for one witness's or one hospital's count, 'local' for one place's among others, or else 'whole'.

    'heard' is a bystander's word for the total, or one side's claim. It replaces no better source's figure.
    """
    above = list(anchor.ancestors())
    if any(_is_witnessing(verb) for verb in above[:3]) or (not running and _is_of_a_ward(clause, above)):
        return "seen"
    if any(token.lower == "among" and token.head in above[:3] for token in clause):
        return "seen"
    if any(token.tag == "PRP$" for token in tokens[max(anchor.i - 1, 0) : anchor.i]):  # "the town buried its 50 dead"
        return "local"
    for token in (*clause, *tokens[max(anchor.i - 8, 0) : anchor.i]):
        before = tokens[token.i - 1] if token.i else token
        alone = token.lower == "alone" and before.pos in ("NOUN", "PROPN")
        one = before.lower in ("one", "another") and before is not anchor and token.lemma in _LOCALITIES
        if alone or one or token.lower in _ELSEWHERE:
            return "local"
    saying = [verb for verb in above if verb.child("ccomp")]
    # "Accused of killing 12" doubts who did it, and "claims that 12 died" doubts the number.
    claimed = alleged and any(verb.lemma in ("claim", "allege") for verb in saying)
    lay = any(sayer.lemma in _BYSTANDERS for verb in saying for sayer in verb.dependents("nsubj"))
    return "heard" if claimed or lay else "whole"


def _is_witnessing(verb: Token) -> bool:
    """As in "I counted 20 bodies". Rescuers who count them speak for the whole."""
    if verb.lemma != "see" and verb.lemma not in _HANDLING:
        return False
    subject = verb.child("nsubj") or (verb.head.child("nsubj") if verb.head and verb.dep != "ccomp" else None)
    if subject is None:
        return False
    person = subject.entity == "PERSON" or noun_class(subject.lemma) == "person"
    if verb.lemma == "see":
        return person or subject.pos == "PRON"
    return subject.lower in ("i", "he", "she") or subject.lemma == "witness" or (person and subject.tag != "NNS")


def _is_of_a_ward(clause: Sequence[Token], above: Sequence[Token]) -> bool:
    """The hospital holds the people counted or gives the count. "Hospital officials" may speak for all."""
    sources = [word for verb in above for subject in verb.dependents("nsubj") for word in subject.subtree()]
    return any(
        token.lower in _WARDS and token.dep != "compound" and not (token.head and token.head.lower == "to")
        for token in (*clause, *sources)
    )
