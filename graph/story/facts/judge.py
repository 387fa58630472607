"""Whether two sentences state the same fact. Support, repeats, novelty and `REDUNDANT` all rest on this judgement.

Two logistic models read how much of each claim the other has. A repeat is what a reader would feel is told twice, even
in a side clause or with another figure. Support is one way and strict: a `conflict` overrules the model,
as does a main clause or a figure that the other lacks.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from operator import attrgetter, mul
from pathlib import Path
from typing import NamedTuple

from themeflow.etl.shipped import read_shipped
from themeflow.graph.story.facts.claim import Amount, Claim, Event, word_key
from themeflow.graph.story.facts.conflicts import agree, conflict, contradicts
from themeflow.graph.story.facts.likeness import Features, both_ways, core_share, mentioned, one_way, said, share

MODEL_FILE = Path(__file__).parents[2] / "data" / "same_fact.json"
# The least probabilities. A repeat that is missed spoils a brief, and a citation that is wrong misleads.
REPEATS, SUPPORTS = 0.5, 0.85
# Pairs are stored from this chance up, for a method that puts a price on the risk.
POSSIBLE = 0.15
# The most that a bare pair scores: "resigned over the crash" shares all but its news with the report of the crash.
_REFERENCE = 0.4
_MOSTLY, _NEARLY = 0.5, 0.75
# A supporter has this share of each main clause, and is this near to a round figure.
_CONTENT, _ROUNDING = 0.7, 0.05
_FEW_WORDS = 4
_START, _END = attrgetter("start"), attrgetter("end")


class Verdict(NamedTuple):
    """`score` is the chance of a repeat. `supported` says that the second supports the first."""

    score: float
    repeats: bool
    supported: bool
    supporting: bool


@dataclass(frozen=True)
class Model:
    """The weights of the features of `both_ways` and of `one_way`."""

    repeats: Mapping[str, float]
    supports: Mapping[str, float]


@cache
def shipped_model() -> Model:
    return Model(**read_shipped(MODEL_FILE))


def judge(one: Claim, other: Claim, model: Model | None = None) -> Verdict:
    model = model or shipped_model()
    score = repeat_chance(model.repeats, both_ways(one, other))
    if score < REPEATS:
        return Verdict(score, False, False, False)
    return Verdict(score, True, _supported(one, other, score, model), _supported(other, one, score, model))


def repeats(one: Claim, other: Claim) -> bool:
    return repeat_chance(shipped_model().repeats, both_ways(one, other)) >= REPEATS


def _supported(claim: Claim, other: Claim, score: float, model: Model) -> bool:
    likely = chance(model.supports, one_way(claim, other, score)) >= SUPPORTS
    return likely and not conflict(claim, other) and _has_content(claim, other) and _has_figures(claim, other)


def _has_content(claim: Claim, other: Claim) -> bool:
    """Whether the other has the subject, and most words of the main clause and of each clause joined to it."""
    words = said(claim, other)
    if any(own not in words and own not in claim.terms.named for own in map(word_key, claim.subject)):
        return False  # "the child's body" is not "the man's body"
    if len(claim.weights) < _FEW_WORDS and core_share(other, claim) < _MOSTLY:
        return False  # so few words turn up in sentences about something else
    return all(share(claim, words, part) >= _CONTENT for part in (claim.core, *claim.joined) if part)


def _has_figures(claim: Claim, other: Claim) -> bool:
    """Whether a reader would find its figures in the other. "About 105" may be true of 115, but 115 is no source."""
    for own in claim.amounts:
        leeway = _ROUNDING * own.value if own.value % 10 == 0 else 0
        alike = [amount for amount in other.amounts if agree(own, amount)]
        if alike and all(abs(own.value - amount.value) > leeway for amount in alike):
            return False
    return True


def novelty(claim: Claim, read: Iterable[Claim]) -> float:
    """The share of a claim that is news to whoever has `read` these: all, with another figure, stance or party."""
    alike = [(other, repeats(claim, other) or _has_clause(claim, other)) for other in read]
    # One sentence may join the figures of several, or set the latest toll in the first report's words.
    known = all(
        any(_is_known(own, amount, same) for other, same in alike for amount in other.amounts) for own in claim.amounts
    )
    uncounted = replace(claim, amounts=[])
    told = [other for other, same in alike if same and not contradicts(uncounted, other)]
    strangers = {claim.main.agent, claim.main.patient} - {""} - {id for other in told for id in other.entities}
    if not (told and known) or (strangers and not _is_named(claim, told)):
        return float(bool(claim.words))
    parts = [said(claim, other) for other in told]
    return 1 - share(claim, {own: max(each.get(own, 0) for each in parts) for own in claim.weights}, claim.words)


def _has_clause(claim: Claim, other: Claim) -> bool:
    """Whether the other has one of a claim's verbs, with nearly all the words that go with it."""
    words = said(claim, other)
    verbs = (event for event in mentioned(claim, other) if event in claim.terms.verbs)
    return any(sum(words.get(own, 0) for own in verb.clause) > _NEARLY * len(verb.clause) for verb in verbs)


def _is_named(claim: Claim, told: Iterable[Claim]) -> bool:
    """Whether they have all the names of a claim. Two collections share no entity's id."""
    return claim.terms.named.intersection(claim.weights) <= {own for other in told for own in other.weights}


def _is_known(own: Amount, read: Amount, same_fact: bool) -> bool:
    return agree(own, read) and (same_fact or bool(own.measure and own.measure == read.measure))


def shared_span(claim: Claim, other: Claim) -> tuple[int, int]:
    """The least stretch of a sentence with the verbs and figures that the other has too: cut it, and nothing repeats.

    Nouns count only where no verb does. The main verb is in it if most of its clause is shared, or nothing else is.
    """
    events = mentioned(claim, other)
    parts: list[Event | Amount] = [*([event for event in events if event.verbal] or events)]
    if claim.amounts and other.amounts:
        parts += [a for a in claim.amounts if any(agree(a, b) or agree(b, a) for b in other.amounts)]
    if not parts or (claim.main not in parts and core_share(claim, other) > _MOSTLY):
        parts.append(claim.main)
    return min(map(_START, parts)), max(map(_END, parts))


def repeat_chance(weights: Mapping[str, float], features: Features) -> float:
    return min(chance(weights, features), _REFERENCE if features["bare"] else 1)


def chance(weights: Mapping[str, float], features: Features) -> float:
    total = weights["bias"] + sum(map(mul, map(weights.__getitem__, features), features.values()))
    return round(1 / (1 + math.exp(-total)), 4)
