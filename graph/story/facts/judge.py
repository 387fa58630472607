"""Whether two sentences state the same fact. Support, repeats, novelty and `REDUNDANT` all rest on this judgement.

Two logistic models read how much of each claim the other has. A repeat is what a reader would feel is told twice, even
in a side clause or with another figure. Support is one way and strict: `conflict` overrules the model.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from themeflow.etl import wordnet
from themeflow.etl.language.numbers import Number
from themeflow.etl.shipped import read_shipped
from themeflow.graph.story.facts.claim import Amount, Claim, Event, meanings, word_key

MODEL_FILE = Path(__file__).parents[2] / "data" / "same_fact.json"
Features = dict[str, float]
# The least probabilities. A repeat that is missed spoils a brief, and a citation that is wrong misleads.
REPEATS, SUPPORTS = 0.5, 0.75
# Below this, one sentence must also tell the main event of the other.
_CERTAIN = 0.93
# Pairs are stored from this chance up, for a method that puts a price on the risk.
POSSIBLE = 0.12
_MOSTLY = 0.5
_SYNONYM = 0.7  # what a synonym counts beside the word itself
_FACTUAL = ("asserted", "reported")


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
    there, back = one_way(one, other), one_way(other, one)
    score = chance(model.repeats, both_ways(one, other, there, back))
    if score < _CERTAIN and (score < REPEATS or not (_retold(one, other) or _retold(other, one))):
        return Verdict(score, False, False, False)
    supported = chance(model.supports, there) >= SUPPORTS and not conflict(one, other)
    supporting = chance(model.supports, back) >= SUPPORTS and not conflict(other, one)
    return Verdict(score, True, supported, supporting)


def novelty(claim: Claim, read: Iterable[Claim]) -> float:
    """The share of a claim that is news to whoever has `read` these: all, if it has another figure or stance."""
    told = [other for other in read if judge(claim, other).repeats and not _contradicts(claim, other)]
    known = [amount for other in told for amount in other.amounts]
    if not told or not all(any(_agree(own, amount) for amount in known) for own in claim.amounts):
        return float(bool(claim.words))
    said = [_said(claim, other) for other in told]
    return 1 - _share(claim, {own: max(each.get(own, 0) for each in said) for own in claim.weights}, claim.words)


def shared_span(claim: Claim, other: Claim) -> tuple[int, int]:
    """The least stretch of a sentence with the verbs and figures that the other has too: cut it, and nothing repeats.

    Nouns count only where no verb does. The main verb is in it if most of its clause is shared, or nothing else is.
    """
    events = [event for event in claim.events if _tellings(event, other.events)]
    figures = [a for a in claim.amounts if any(_agree(a, b) or _agree(b, a) for b in other.amounts)]
    parts: list[Event | Amount] = [*([event for event in events if event.verbal] or events), *figures]
    if not parts or _share(claim, _said(claim, other), claim.core) > _MOSTLY:
        parts.append(claim.main)
    return min(part.start for part in parts), max(part.end for part in parts)


def chance(weights: Mapping[str, float], features: Features) -> float:
    total = weights["bias"] + sum(weights[name] * value for name, value in features.items())
    return round(1 / (1 + math.exp(-total)), 4)


def one_way(claim: Claim, other: Claim) -> Features:
    """How much of a claim the other has."""
    said, main = _said(claim, other), claim.main
    return {
        "words": _share(claim, said, claim.words),
        "core": _share(claim, said, claim.core),
        "evidence": math.log1p(sum(claim.weights[own] * part for own, part in said.items())),
        "phrases": len(claim.phrases & other.phrases) / (len(claim.phrases) + 2),
        "main theme": main.theme in other.themes,
        "both main": bool(_tellings(main, [other.main])),
        "days apart": math.log1p(abs(claim.published - other.published)) if claim.published and other.published else 0,
        "other people": len(set(claim.entities).difference(other.entities)) / (len(claim.entities) + 1),
    }


def both_ways(one: Claim, other: Claim, there: Features, back: Features) -> Features:
    features = {f"most {name}": max(there[name], back[name]) for name in ("words", "core", "main theme")}
    features |= {f"least {name}": min(there[name], back[name]) for name in ("words", "core", "evidence", "phrases")}
    return features | {
        "themes": math.log1p(len(one.themes & other.themes)),
        "figure": any(a.value > 2 and (_agree(a, b) or _agree(b, a)) for a in one.amounts for b in other.amounts),
        "same day": any(a[0] == a[1] == b[0] == b[1] for a in one.days for b in other.days),
        "one article": one.document_id == other.document_id,
    }


def conflict(claim: Claim, other: Claim) -> bool:
    """Whether the other, however like it, may not be cited for a claim."""
    main = claim.main
    tellings = _tellings(main, other.events)
    if not any(_same_parts(main, each) for each in tellings) or any(each.negated != main.negated for each in tellings):
        return True
    if _contradicts(claim, other):
        return True
    if main.status not in _FACTUAL and claim.speaker and other.speaker and claim.speaker != other.speaker:
        return True
    if any(name and name not in other.entities and name != other.speaker for name in (main.agent, main.patient)):
        return True
    if claim.subject and not _share(claim, _said(claim, other), claim.subject) and not (main.agent or main.patient):
        return True
    if main.status in _FACTUAL and other.published and min(claim.main_days, default=(0, 0))[0] > other.published + 1:
        return True
    return any(own.central and not any(_agree(own, amount) for amount in other.amounts) for own in claim.amounts)


def _contradicts(claim: Claim, other: Claim) -> bool:
    """Whether the other gives one of the claim's events another stance, or it has another figure, day or quality."""
    for event in claim.events:
        tellings = _tellings(event, other.events)
        if tellings and not any(_same_stance(event, each, event is claim.main) for each in tellings):
            return True
    for own in claim.amounts:
        rivals = [amount for amount in other.amounts if own.unit and amount.unit == own.unit]
        if rivals and not any(_agree(own, amount) for amount in rivals):
            return True
    opposites = {each for word in claim.core if word not in other.words for each in wordnet.antonyms(word)}
    return _other_days(claim.main_days, other.days) or not opposites.difference(claim.words).isdisjoint(other.words)


def _said(claim: Claim, other: Claim) -> dict[str, float]:
    """The keys of a claim that the other has, itself or by a synonym."""
    theirs, meaning = other.weights, other.meaning
    return {own: 1 if own in theirs else _SYNONYM for own, s in claim.senses.items() if not s.isdisjoint(meaning)}


def _share(claim: Claim, said: Mapping[str, float], words: Sequence[str]) -> float:
    found = whole = 0.0
    for own in map(word_key, words):
        whole += claim.weights[own]
        found += claim.weights[own] * said.get(own, 0)
    return found / whole if whole else 0


def _tellings(event: Event, events: Iterable[Event]) -> list[Event]:
    """The mentions of its theme, or with its word or a synonym: two collections share no theme."""
    own = meanings(event.word)
    return [e for e in events if (event.theme and e.theme == event.theme) or not own.isdisjoint(meanings(e.word))]


def _retold(claim: Claim, other: Claim) -> bool:
    """A verb tells an event again. A noun, as in "resigned over the crash", only refers to it."""
    main, verbs = claim.main, [event for event in other.events if event.verbal]
    return bool(_tellings(main, verbs)) or any(_way_of(main.word, e.word) or _way_of(e.word, main.word) for e in verbs)


def _way_of(verb: str, broader: str) -> bool:
    """To hurl is to throw."""
    return any(not meanings(broader).isdisjoint(wordnet.hypernyms(own)) for own in wordnet.senses(verb, "VERB")[:1])


def _same_stance(one: Event, other: Event, main: bool) -> bool:
    same_status = one.status == other.status or (one.status in _FACTUAL and other.status in _FACTUAL)
    return one.negated == other.negated and (same_status or not main)


def _same_parts(one: Event, other: Event) -> bool:
    """Whether two mentions have one stance, and name nobody different in one role."""
    roles = ((one.agent, other.agent), (one.patient, other.patient))
    swapped = (one.agent and one.agent == other.patient) or (one.patient and one.patient == other.agent)
    return _same_stance(one, other, True) and not swapped and all(a == b or not (a and b) for a, b in roles)


def _agree(one: Amount, other: Amount) -> bool:
    """Whether the numbers are equal, or the first rounds the other, or the other is a round lower bound."""
    if one.value == other.value:
        return one.unit == other.unit or not (one.measure and other.measure)
    pairs = ((one, other), (other, one)) if other.bound == "over" else ((one, other),)
    return one.unit == other.unit and any(Number(0, 0, 0, a.value, a.bound, "", 0).covers(b.value) for a, b in pairs)


def _other_days(days: Sequence[tuple[int, int]], others: Sequence[tuple[int, int]]) -> bool:
    return bool(days and others) and not any(a[0] <= b[1] and b[0] <= a[1] for a in days for b in others)
