"""How alike two claims are: the features that `judge` weighs."""

import math
from collections.abc import Iterable, Mapping

from themeflow.etl.language.keys import rarity
from themeflow.etl.language.stance import FACTUAL
from themeflow.graph.story.facts.claim import Claim, Event, Terms, meanings, word_key

Features = dict[str, float]
Said = Mapping[str, float]
_SYNONYM = 0.7  # what a synonym counts beside the word itself
_THIN = 2.0  # added to the weight of a clause, so that one shared word is not all of it
# A third sentence that is close to both shows a rewording. Without one, their own cosine counts this much.
_UNBRIDGED = 0.7
_FEW = 2
_UNDATED = 2  # how many days apart undated articles are taken to be


def both_ways(one: Claim, other: Claim) -> Features:
    """What speaks for a repeat. A `bare` pair shares no verb or figure, and few words but names."""
    own, theirs = one.terms, other.terms
    there, own_weight, own_core = overlap(own, theirs)
    back, their_weight, their_core = overlap(theirs, own)
    cosine = (own_weight + their_weight) / (2 * one.length * other.length)
    bridge = _UNBRIDGED * cosine
    for id, near in one.neighbours.items():
        if near > bridge and id in other.neighbours:
            bridge = max(bridge, min(near, other.neighbours[id]))
    themes, values = own.themes.keys() & theirs.themes.keys(), own.values & theirs.values
    rare = math.log1p(math.fsum([own.themes[each] + theirs.themes[each] for each in themes]) / 2) if themes else 0.0
    clause = max(_retold_clause(own, theirs, there), _retold_clause(theirs, own, back))
    # A verb tells an event again. A noun, as in "resigned over the crash", only refers to it.
    retold = 1 - (own.main_cues.isdisjoint(theirs.told) + theirs.main_cues.isdisjoint(own.told)) / 2
    bare = not (clause or retold or values) and (
        len(there) <= _FEW or len((there.keys() & theirs.weights.keys()) - own.named - theirs.named) <= _FEW
    )
    return {
        "words": math.sqrt(cosine),
        "core": max(own_core, their_core),
        "bridge": bridge,
        "clause": clause,
        "main retold": retold,
        "main theme": one.main.theme in themes or other.main.theme in themes,
        "rare themes": rare,
        "bare": bare,
        "bare themes": bare * rare,
        "people": math.log1p(len(own.entities & theirs.entities)),
        "figures": math.log1p(len(values)),
        "measure": not own.measures.isdisjoint(theirs.measures),
        "same time": bool(one.days and other.days) and any(span in other.days for span in one.days),
        "days apart": math.log1p(
            abs(one.published - other.published) if one.published and other.published else _UNDATED
        ),
        "one article": one.document_id == other.document_id,
    }


def one_way(claim: Claim, other: Claim, repeat: float) -> Features:
    """What speaks for the other's support of a claim, beside the chance of a `repeat`."""
    (words, _, core), main = overlap(claim.terms, other.terms), claim.main
    return {
        "repeat": repeat,
        "words": share(claim, words, claim.words),
        "core": core,
        "phrases": len(claim.phrases & other.phrases) / (len(claim.phrases) + 2),
        "main theme": main.theme in other.terms.themes,
        "both main": bool(tellings(main, [other.main])),
        "same time": any(span in other.days for span in claim.main_days),
        "factual": main.status in FACTUAL,
    }


def overlap(claim: Terms, other: Terms) -> tuple[dict[str, float], float, float]:
    """The keys of a claim that the other has, itself or by a synonym; their weight; and their share of its core."""
    found, whole, core = {}, 0.0, 0.0
    meaning = other.meaning
    for own, senses, weight, core_weight in claim.words:
        if not senses.isdisjoint(meaning):
            found[own] = part = 1.0 if own in other.weights else _SYNONYM
            whole += weight * part
            core += core_weight * part
    return found, whole, core and core / claim.core_weight


def said(claim: Claim, other: Claim) -> dict[str, float]:
    return overlap(claim.terms, other.terms)[0]


def core_share(claim: Claim, other: Claim) -> float:
    return overlap(claim.terms, other.terms)[2]


def share(claim: Claim, said: Said, words: Iterable[str]) -> float:
    found = whole = 0.0
    weights = claim.weights
    for own in map(word_key, words):
        whole += weights[own]
        if own in said:
            found += weights[own] * said[own]
    return found / whole if whole else 0


def tellings(event: Event, events: Iterable[Event]) -> list[Event]:
    """The mentions of its theme, or with its word or a synonym: two collections share no theme."""
    own = meanings(event.word)
    return [e for e in events if (event.theme and e.theme == event.theme) or not own.isdisjoint(meanings(e.word))]


def mentioned(claim: Claim, other: Claim) -> list[Event]:
    """Those of its events that have `tellings` among the other's."""
    theirs = other.terms.mentioned
    return [event for event, senses in claim.terms.events if event.theme in theirs or not senses.isdisjoint(theirs)]


def _retold_clause(claim: Terms, other: Terms, said: Said) -> float:
    """Among the clauses whose verb the other has, the greatest share of one's words that it has too."""
    best, told = 0.0, other.told
    for theme, cues, words, whole in claim.clauses:
        if theme in told or not cues.isdisjoint(told):
            best = max(best, sum([rarity(own) * said[own] for own in words if own in said]) / (whole + _THIN))
    return best
