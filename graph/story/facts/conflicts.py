"""What rules out citing one sentence for another, however alike they are."""

from collections.abc import Sequence

from themeflow.etl import wordnet
from themeflow.etl.language.keys import rarity
from themeflow.etl.language.numbers import Number
from themeflow.etl.language.stance import FACTUAL
from themeflow.graph.story.facts.claim import Amount, Claim, Event, word_key
from themeflow.graph.story.facts.likeness import said, share, tellings

# The least shares of a claim's subject and content that the other must have, and of its clause in the same clause.
_SUBJECT, _CONTENT, _CLAUSE = 0.3, 0.5, 0.2


def conflict(claim: Claim, other: Claim) -> bool:
    """Whether the other, however like it, may not be cited for a claim."""
    main = claim.main
    told = tellings(main, other.events)
    if not any(_same_parts(main, each) for each in told) or any(each.negated != main.negated for each in told):
        return True
    if contradicts(claim, other):
        return True
    if main.status not in FACTUAL and claim.speaker and other.speaker and claim.speaker != other.speaker:
        return True
    if any(name and name not in other.entities and name != other.speaker for name in (main.agent, main.patient)):
        return True
    if _other_parties(claim, other, told):
        return True
    if main.status in FACTUAL and other.published and min(claim.main_days, default=(0, 0))[0] > other.published + 1:
        return True
    return any(own.central and not any(agree(own, amount) for amount in other.amounts) for own in claim.amounts)


def contradicts(claim: Claim, other: Claim) -> bool:
    """Whether the other gives one of the claim's events another stance, or it has another figure, day or quality."""
    for event in claim.events:
        told = tellings(event, other.events)
        if told and not any(_same_stance(event, each, event is claim.main) for each in told):
            return True
    for own in claim.amounts:
        rivals = [amount for amount in other.amounts if own.unit and amount.unit == own.unit]
        if rivals and not any(agree(own, amount) for amount in rivals):
            return True
    opposites = {each for word in claim.core if word not in other.words for each in wordnet.antonyms(word)}
    return _other_days(claim.main_days, other.days) or not opposites.difference(claim.words).isdisjoint(other.words)


def _other_parties(claim: Claim, other: Claim, told: Sequence[Event]) -> bool:
    """Whether the same deed is told of others: another subject, content or clause, or a name of its own in each."""
    words, needs = said(claim, other), ((claim.subject, _SUBJECT), (claim.content, _CONTENT))
    if any(part and share(claim, words, part) < least for part, least in needs):
        return True
    clause = {own: rarity(own) for own in claim.main.clause}
    if all(sum(clause.get(own, 0) for own in each.clause) < _CLAUSE * (sum(clause.values()) + 1) for each in told):
        return True
    return _has_own_name(claim, other) and _has_own_name(other, claim)


def _has_own_name(claim: Claim, other: Claim) -> bool:
    return any(own in claim.terms.named and own not in other.weights for own in map(word_key, claim.core))


def _same_stance(one: Event, other: Event, main: bool) -> bool:
    same_status = one.status == other.status or (one.status in FACTUAL and other.status in FACTUAL)
    return one.negated == other.negated and (same_status or not main)


def _same_parts(one: Event, other: Event) -> bool:
    """Whether two mentions have one stance, and name nobody different in one role."""
    roles = ((one.agent, other.agent), (one.patient, other.patient))
    swapped = (one.agent and one.agent == other.patient) or (one.patient and one.patient == other.agent)
    return _same_stance(one, other, True) and not swapped and all(a == b or not (a and b) for a, b in roles)


def agree(one: Amount, other: Amount) -> bool:
    """Whether the numbers are equal, or the first rounds the other, or the other is a round lower bound."""
    if one.value == other.value:
        return one.unit == other.unit or not (one.measure and other.measure)
    pairs = ((one, other), (other, one)) if other.bound == "over" else ((one, other),)
    return one.unit == other.unit and any(Number(0, 0, 0, a.value, a.bound, "", 0).covers(b.value) for a, b in pairs)


def _other_days(days: Sequence[tuple[int, int]], others: Sequence[tuple[int, int]]) -> bool:
    return bool(days and others) and not any(a[0] <= b[1] and b[0] <= a[1] for a in days for b in others)
