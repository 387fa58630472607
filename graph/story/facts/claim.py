"""What a sentence claims, in the terms that `judge` compares. It is stored, so two collections can be compared."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from themeflow.etl import wordnet
from themeflow.etl.language.keys import key, rarity
from themeflow.etl.language.stems import stem
from themeflow.etl.language.verbs import LIGHT_VERBS

FACTUAL = ("asserted", "reported")
_SENSES = 3  # rarer senses make nearly all words synonyms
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
    def rarities(self) -> dict[str, float]:
        return {own: rarity(own) for own in self.weights}

    @cached_property
    def named(self) -> frozenset[str]:
        return frozenset(map(word_key, self.names))

    @cached_property
    def length(self) -> float:
        return math.sqrt(sum(self.weights.values())) or 1

    @cached_property
    def senses(self) -> dict[str, frozenset[int | str]]:
        return {word_key(word): meanings(word) for word in self.words}

    @cached_property
    def meaning(self) -> frozenset[int | str]:
        return frozenset().union(*self.senses.values())

    @cached_property
    def phrases(self) -> frozenset[tuple[str, str]]:
        return frozenset(pairwise(map(word_key, self.words)))

    @cached_property
    def themes(self) -> dict[str, float]:
        """Each with the weight of its word."""
        return {event.theme: self.weights.get(word_key(event.word), 0) for event in self.events if event.theme}

    @cached_property
    def verbs(self) -> list[Event]:
        return [event for event in self.events if event.verbal and event.word not in LIGHT_VERBS]

    @cached_property
    def clauses(self) -> list[tuple[Event, list[tuple[str, float]], float]]:
        """Each of its verbs, with the keys of its clause and their rarities, and the sum of those."""
        weighed = ((event, [(own, self.rarities[own]) for own in event.clause]) for event in self.verbs)
        return [(event, parts, sum(weight for _, weight in parts)) for event, parts in weighed]

    @cached_property
    def core_weights(self) -> list[tuple[str, float]]:
        return self.weighed(self.core)

    def weighed(self, words: Iterable[str]) -> list[tuple[str, float]]:
        """The key and weight of each of some of its words."""
        return [(own, self.weights[own]) for own in map(word_key, words)]

    @cached_property
    def mentioned(self) -> frozenset[int | str]:
        """The meanings of its events."""
        return frozenset().union(*(meanings(event.word) for event in self.events))

    @cached_property
    def told(self) -> frozenset[int | str]:
        """The themes and meanings of its verbs."""
        return frozenset(filter(None, (e.theme for e in self.verbs))).union(*(meanings(e.word) for e in self.verbs))

    @cached_property
    def told_broadly(self) -> frozenset[int]:
        return frozenset().union(*(broader(event.word) for event in self.verbs))

    @cached_property
    def values(self) -> frozenset[tuple[float, str]]:
        """Its numbers. One or two says little without what it counts."""
        return frozenset((a.value, a.unit if a.value <= 2 else "") for a in self.amounts if a.value > 2 or a.unit)

    @cached_property
    def measures(self) -> frozenset[str]:
        return frozenset(amount.measure for amount in self.amounts if amount.measure)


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
def broader(verb: str) -> frozenset[int]:
    """What a verb is a way of doing: to hurl is to throw."""
    return frozenset(above for sense in wordnet.senses(verb, "VERB")[:1] for above in wordnet.hypernyms(sense))
