"""What a sentence claims, in the terms that `judge` compares. It is stored, so two collections can be compared."""

import json
import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from themeflow.etl import wordnet
from themeflow.etl.language.keys import key, rarity
from themeflow.etl.language.stems import stem
from themeflow.etl.language.verbs import LIGHT_VERBS

_SENSES = 3  # rarer senses make nearly all words synonyms
_NOTHING: frozenset[int | str] = frozenset()
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class Event(NamedTuple):
    """An event mention, by a verb or not. `agent` and `patient` are entity ids, or empty where there is no name.

    `clause` are the keys of the words that go with a verb, its understood subject among them.
    """

    word: str
    verbal: bool
    theme: str
    status: str
    negated: bool
    agent: str
    patient: str
    start: int
    end: int
    clause: list[str]


class Amount(NamedTuple):
    """A number and what it counts. A `central` one belongs to the main claim; `measure` is that of `figures`."""

    unit: str
    value: float
    bound: str
    central: bool
    measure: str
    start: int
    end: int


@dataclass(frozen=True)
class Claim:
    """Words are lemmas of content words, without the attribution and the days. A pronoun stands as its name.

    `core` are the words of the main clause, and `subject` some of those, as is the `content` of "concluded that ...".
    `main` is its event. `joined` are the words of each clause that "and" or "but" sets beside it.
    `commonness` says of each of `words` how much the collection uses it, from 0 to 1. `days` are the first
    and last day of each time that is named, and `main_days` those of the main clause. Days are ordinals.
    `neighbours` are the closest sentences of its collection, with their cosines.
    """

    document_id: str
    published: int | None
    position: int
    words: list[str]
    commonness: list[float]
    core: list[str]
    names: list[str]
    subject: list[str]
    content: list[str]
    joined: list[list[str]]
    main: Event
    events: list[Event]
    entities: list[str]
    speaker: str
    amounts: list[Amount]
    days: list[tuple[int, int]]
    main_days: list[tuple[int, int]]
    neighbours: dict[str, float]

    def dumps(self) -> str:
        return _ENCODER.encode({name: getattr(self, name) for name in self.__dataclass_fields__})

    @classmethod
    def loads(cls, text: str) -> "Claim":
        values = json.loads(text)
        events, amounts = [Event(*each) for each in values["events"]], [Amount(*each) for each in values["amounts"]]
        values |= {name: [tuple(span) for span in values[name]] for name in ("days", "main_days")}
        return cls(**values | {"main": Event(*values["main"]), "events": events, "amounts": amounts})

    @cached_property
    def weights(self) -> dict[str, float]:
        """What each word's key tells. The words for a story's subject recur whatever is said, so they tell little."""
        pairs = zip(map(word_key, self.words), self.commonness, strict=True)
        return {own: rarity(own) * (1 - common) for own, common in pairs}

    @cached_property
    def length(self) -> float:
        return math.sqrt(sum(self.weights.values())) or 1

    @cached_property
    def phrases(self) -> frozenset[tuple[str, str]]:
        return frozenset(pairwise(map(word_key, self.words)))

    @cached_property
    def terms(self) -> "Terms":
        return Terms(self)


class Terms:
    """A claim laid out for comparing with many others, so that most questions are whether two sets meet."""

    def __init__(self, claim: Claim) -> None:
        weights = self.weights = claim.weights
        core = dict.fromkeys(weights, 0.0)
        for own in map(word_key, claim.core):
            core[own] += weights[own]
        senses = dict(zip(map(word_key, claim.words), map(meanings, claim.words), strict=True))
        # Each key with its meanings, its weight, and its weight in the main clause.
        self.words = list(zip(weights, senses.values(), weights.values(), core.values(), strict=True))
        self.core_weight = sum(core.values())
        self.meaning = _NOTHING.union(*senses.values())
        self.named = frozenset(map(word_key, claim.names))
        self.entities = frozenset(claim.entities)
        # Each event with its meanings, and each theme with the weight of its word.
        self.events = [(event, meanings(event.word)) for event in claim.events]
        self.themes = {event.theme: weights.get(word_key(event.word), 0) for event in claim.events if event.theme}
        self.mentioned = _NOTHING.union(self.themes, *[own for _, own in self.events])
        self.verbs = [event for event in claim.events if event.verbal and event.word not in LIGHT_VERBS]
        # A verb is told again by the claim whose `told` has one of its cues.
        self.told = _NOTHING.union(
            *[_telling(verb.word) for verb in self.verbs], [v.theme for v in self.verbs if v.theme]
        )
        self.main_cues = _cues(claim.main.word) | {claim.main.theme}
        self.clauses = [
            (verb.theme, _cues(verb.word), verb.clause, sum(map(rarity, verb.clause))) for verb in self.verbs
        ]
        # One or two says little without what it counts.
        self.values = {(a.value, a.unit if a.value <= 2 else "") for a in claim.amounts if a.value > 2 or a.unit}
        self.measures = {amount.measure for amount in claim.amounts if amount.measure}


@lru_cache(maxsize=200_000)
def word_key(word: str) -> str:
    return key(stem(word))


@lru_cache(maxsize=200_000)
def meanings(word: str) -> frozenset[int | str]:
    """Two words may say the same if these meet: "throw" and "hurl", "withdraw" and "withdrawal"."""
    verbs = (word, *wordnet.derived_forms(word, "NOUN", "VERB")[:1])
    senses = [sense for verb in verbs for sense in wordnet.senses(verb, "VERB")[:_SENSES]]
    return frozenset((word_key(word), *senses, *wordnet.senses(word, "NOUN")[:_SENSES]))


@lru_cache(maxsize=200_000)
def _cues(verb: str) -> frozenset[int | str]:
    """What the `_telling` of another verb has if the two are synonyms, or one is a way of doing the other."""
    own = meanings(verb)
    return own.union(_broader(verb), [~sense for sense in own if isinstance(sense, int)])


@lru_cache(maxsize=200_000)
def _telling(verb: str) -> frozenset[int | str]:
    """Its broader senses are inverted, so that two ways of doing one thing do not meet."""
    return meanings(verb).union([~sense for sense in _broader(verb)])


def _broader(verb: str) -> list[int]:
    """What a verb is a way of doing: to hurl is to throw."""
    return [above for sense in wordnet.senses(verb, "VERB")[:1] for above in wordnet.hypernyms(sense)]
