"""How alike two claims are: the features that `judge` weighs."""

import math
from collections.abc import Iterable, Mapping

from themeflow.graph.story.facts.claim import FACTUAL, Claim, Event, broader, meanings

Features = dict[str, float]
Said = Mapping[str, float]
_SYNONYM = 0.7  # what a synonym counts beside the word itself
_THIN = 2.0  # added to the weight of a clause, so that one shared word is not all of it
# A third sentence that is close to both shows a rewording. Without one, their own cosine counts this much.
_UNBRIDGED = 0.7
_FEW = 2
_UNDATED = 2  # how many days apart undated articles are taken to be


def both_ways(one: Claim, other: Claim, words: tuple[Said, Said] | None = None) -> Features:
    """What speaks for a repeat. A `bare` pair shares no verb or figure, and few words but names.

    `words` are what each has `said` of the other, if the caller has that at hand.
    """
    there, back = words or (said(one, other), said(other, one))
    cosine = (_weight(one, there) + _weight(other, back)) / (2 * one.length * other.length)
    bridge = _UNBRIDGED * cosine
    for id in one.neighbours.keys() & other.neighbours.keys():
        bridge = max(bridge, min(one.neighbours[id], other.neighbours[id]))
    themes, values = one.themes.keys() & other.themes.keys(), one.values & other.values
    rare = math.log1p(math.fsum([one.themes[each] + other.themes[each] for each in themes]) / 2) if themes else 0.0
    clause = max(_retold_clause(one, other, there), _retold_clause(other, one, back))
    retold = (is_retold(one.main, other) + is_retold(other.main, one)) / 2
    bare = (
        not (clause or retold or values) and len((one.weights.keys() & other.weights) - one.named - other.named) <= _FEW
    )
    return {
        "words": math.sqrt(cosine),
        "core": max(core_share(one, there), core_share(other, back)),
        "bridge": bridge,
        "clause": clause,
        "main retold": retold,
        "main theme": one.main.theme in themes or other.main.theme in themes,
        "rare themes": rare,
        "bare": bare,
        "bare themes": bare * rare,
        "people": math.log1p(len(set(one.entities).intersection(other.entities))),
        "figures": math.log1p(len(values)),
        "measure": not one.measures.isdisjoint(other.measures),
        "same time": bool(other.days) and any(span in other.days for span in one.days),
        "days apart": math.log1p(
            abs(one.published - other.published) if one.published and other.published else _UNDATED
        ),
        "one article": one.document_id == other.document_id,
    }


def one_way(claim: Claim, other: Claim, repeat: float) -> Features:
    """What speaks for the other's support of a claim, beside the chance of a `repeat`."""
    words, main = said(claim, other), claim.main
    return {
        "repeat": repeat,
        "words": share(claim, words, claim.words),
        "core": core_share(claim, words),
        "phrases": len(claim.phrases & other.phrases) / (len(claim.phrases) + 2),
        "main theme": main.theme in other.themes,
        "both main": bool(tellings(main, [other.main])),
        "same time": any(span in other.days for span in claim.main_days),
        "factual": main.status in FACTUAL,
    }


def said(claim: Claim, other: Claim) -> dict[str, float]:
    """The keys of a claim that the other has, itself or by a synonym."""
    theirs, meaning = other.weights, other.meaning
    return {own: 1 if own in theirs else _SYNONYM for own, s in claim.senses.items() if not s.isdisjoint(meaning)}


def share(claim: Claim, said: Said, words: Iterable[str]) -> float:
    return _share(claim.weighed(words), said)


def core_share(claim: Claim, said: Said) -> float:
    return _share(claim.core_weights, said)


def _share(weighed: Iterable[tuple[str, float]], said: Said) -> float:
    found = whole = 0.0
    for own, weight in weighed:
        whole += weight
        if own in said:
            found += weight * said[own]
    return found / whole if whole else 0


def tellings(event: Event, events: Iterable[Event]) -> list[Event]:
    """The mentions of its theme, or with its word or a synonym: two collections share no theme."""
    own = meanings(event.word)
    return [e for e in events if (event.theme and e.theme == event.theme) or not own.isdisjoint(meanings(e.word))]


def is_mentioned(event: Event, other: Claim) -> bool:
    """Whether it has `tellings` among the other's events."""
    return event.theme in other.themes or not meanings(event.word).isdisjoint(other.mentioned)


def is_retold(event: Event, other: Claim) -> bool:
    """A verb tells an event again. A noun, as in "resigned over the crash", only refers to it."""
    own = meanings(event.word)
    if event.theme in other.told or not own.isdisjoint(other.told):
        return True
    return not (own.isdisjoint(other.told_broadly) and broader(event.word).isdisjoint(other.told))


def _retold_clause(claim: Claim, other: Claim, said: Said) -> float:
    """Among the clauses whose verb the other has, the greatest share of one's words that it has too."""
    best = 0.0
    for event, parts, whole in claim.clauses if other.verbs else ():
        if is_retold(event, other):
            best = max(best, sum([weight * said[own] for own, weight in parts if own in said]) / (whole + _THIN))
    return best


def _weight(claim: Claim, said: Said) -> float:
    weights = claim.weights
    return sum([weights[own] * part for own, part in said.items()])
