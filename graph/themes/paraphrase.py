"""The paraphrase classifier of step 2: logistic regression on a pair of predicate-argument structures.

The features are of the kinds in Hickl et al. (2006): lexical and WordNet relations between the predicates,
the alignment of their arguments, shared words, and polarity.
"""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import mul
from pathlib import Path

import polars as pl

from themeflow.etl import wordnet
from themeflow.etl.language.verbs import EMPTY_VERBS
from themeflow.etl.shipped import read_shipped
from themeflow.etl.topics.signatures import background
from themeflow.graph.themes.propositions import Proposition, consistent, same_referent

MODEL_FILE = Path(__file__).parent.parent / "data" / "paraphrase.json"
FEATURES = (
    "same_predicate", "same_empty_predicate", "synonyms", "related", "antonyms",
    "same_agent", "same_patient", "same_recipient", "synonyms_of_same_patient", "conflicts", "crossed",
    "cosine", "containment", "shared_weight", "polarity_differs",
)  # fmt: skip
_COMMON_SENSES = 3


@dataclass(frozen=True)
class ParaphraseModel:
    """`synonyms` are pairs of predicates, in alphabetical order, that the training corpora use for one another."""

    intercept: float
    coefficients: tuple[float, ...]
    synonyms: frozenset[tuple[str, str]]

    def probability(self, a: Proposition, b: Proposition) -> float:
        return 1 / (1 + math.exp(-self.log_odds(a, b)))

    def log_odds(self, a: Proposition, b: Proposition) -> float:
        return sum(map(mul, self.coefficients, pair_features(a, b, self.synonyms)), self.intercept)

    def interchangeable(self, a: str, b: str) -> bool:
        """Whether one predicate can ever stand for the other. Shared arguments do not make "free" mean "arrest"."""
        pair = (min(a, b), max(a, b))
        if a == b or pair in self.synonyms:
            return True
        _, related, opposed = _lexical_relations(*pair)
        return not opposed and (related or share_sense(*pair))


@cache
def shipped_model() -> ParaphraseModel:
    saved = read_shipped(MODEL_FILE)
    synonyms = frozenset((a, b) for a, b in (pair.split("/") for pair in saved["synonyms"]))
    return ParaphraseModel(saved["intercept"], tuple(saved["coefficients"][name] for name in FEATURES), synonyms)


def pair_features(a: Proposition, b: Proposition, synonyms: frozenset[tuple[str, str]]) -> tuple[float, ...]:
    """The values of `FEATURES`, whichever structure comes first."""
    same = a.event == b.event
    pair = (min(a.event, b.event), max(a.event, b.event))
    synonymous, related, opposed = (False, False, False) if same else _lexical_relations(*pair)
    matched = {role for role, each in a.core.items() if role in b.core and same_referent(each, b.core[role])}
    crossed = any(
        same_referent(x, y)
        for x in a.core.values()
        for y in b.core.values()
        if x.role not in matched and y.role not in matched
    )
    shared, first, second = weight_of(a.words & b.words), weight_of(a.words), weight_of(b.words)
    return (
        same,
        same and a.event in EMPTY_VERBS,
        synonymous or pair in synonyms,
        related,
        opposed,
        "ARG0" in matched,
        "ARG1" in matched,
        "ARG2" in matched,
        "ARG1" in matched and not same and (pair in synonyms or share_sense(*pair)),
        conflicts(a, b),
        crossed,
        shared and shared / math.sqrt(first * second),
        shared and shared / min(first, second),
        math.log1p(shared),
        a.negated != b.negated,
    )


def conflicts(a: Proposition, b: Proposition) -> int:
    """In how many core roles the two structures have arguments that cannot mean the same."""
    return len([role for role, each in a.core.items() if role in b.core and not consistent(each, b.core[role])])


@lru_cache(1 << 16)
def share_sense(a: str, b: str) -> bool:
    """Whether two verbs that name events have any sense in common, however rare."""
    return EMPTY_VERBS.isdisjoint((a, b)) and wordnet.synonymous(a, b, "VERB")


@lru_cache(1 << 16)
def common_senses(event: str) -> frozenset[int]:
    return frozenset(wordnet.senses(event, "VERB")[:_COMMON_SENSES])


@lru_cache(1 << 16)
def _neighbours(event: str) -> frozenset[int]:
    relations = ("hypernym", "entails", "similar")
    return frozenset(near for sense in common_senses(event) for r in relations for near in wordnet.related(sense, r))


@lru_cache(1 << 16)
def _lexical_relations(a: str, b: str) -> tuple[bool, bool, bool]:
    first, second = common_senses(a), common_senses(b)
    related = bool(first & _neighbours(b) or second & _neighbours(a)) or a.split()[0] == b.split()[0]
    return not first.isdisjoint(second), related, b in wordnet.antonyms(a, "VERB")


@cache
def _rarities() -> dict[str, float]:
    """Inverse document frequencies in general news. The empty word has that of a word never seen."""
    words = background().filter(pl.col("length") == 1)
    count = pl.col("document_count")
    rarity = ((count.max() + 1) / pl.when(pl.col("term") == "").then(1).otherwise(count)).log()
    return dict(zip(words["term"].to_list(), words.select(rarity.round(6)).to_series().to_list(), strict=True))


@lru_cache(1 << 14)
def weight_of(words: frozenset[str]) -> float:
    """How much these words tell together: the sum of their inverse document frequencies."""
    rarities = _rarities()
    return math.fsum([rarities.get(word) or rarities[""] for word in words])
