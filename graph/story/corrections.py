"""Statements that say the opposite of each other: a retraction, a corrected cause, or a dispute between sources."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from themeflow.etl import wordnet
from themeflow.etl.language.syntax import NOMINAL, Token
from themeflow.etl.language.word_lists import word_set
from themeflow.graph.story.forms import AGENT, CAUSE, DEAD, PATIENT, SOURCE
from themeflow.graph.story.parties import Party
from themeflow.graph.story.tellings import CORRECTING, Change, Relation, Telling, details, proper_names

# Words that take back the clause below them: "wrongly said that", "retracted its claim that".
_WITHDRAWING = word_set("retract withdraw recant")
_WRONGLY = word_set("wrongly mistakenly erroneously incorrectly")
_WRONG = word_set("false untrue wrong incorrect mistaken erroneous unfounded")
# Those whose finding settles a matter, where a party's word only disputes it.
_FINDERS = word_set(
    "police investigator investigation inquiry coroner pathologist autopsy test analysis examination review inspector"
)
_LIMITING = word_set("only just all every always more than enough again")
_AFTER_ALL = re.compile(r"\b(?:after all[,.]|in fact\b|turn(?:s|ed) out\b)")
_REAL = word_set("real actual true")
# A denial is compared with so many statements of its verb and party.
_COMPARED = 40


def corrections(tellings: Sequence[Telling]) -> Iterator[Change]:
    claims: dict[tuple[str, str], list[Telling]] = defaultdict(list)

    def is_comparable(telling: Telling) -> bool:
        return not telling.is_vague and telling.tense != "ahead" and bool(telling.core)

    denials = [
        telling for telling in tellings if _is_denial(telling) and is_comparable(telling) and _is_outright(telling)
    ]
    denied = {denial.word for denial in denials}
    for telling in tellings:
        stated = telling.word in denied and not telling.negated and _is_claim(telling) and not _is_denial(telling)
        if stated and is_comparable(telling):
            for key in _keys(telling):
                claims[telling.word, key].append(telling)
    for denial in denials:
        found = (claim for key in _keys(denial) for claim in claims[denial.word, key][-_COMPARED:])
        for claim in dict.fromkeys(found):
            if claim.sentence is not denial.sentence and _is_same(denial, claim):
                yield from _judge(denial, claim)
    causes = [telling for telling in tellings if telling.word == CAUSE and not _is_denial(telling)]
    for real in (cause for cause in causes if _is_real_cause(cause)):
        for claim in causes[:_COMPARED]:
            if claim.precedes(real) and _is_other_cause(real, claim):
                yield Change(real.words, claim.words, "retracts", "correction", True)


def _keys(telling: Telling) -> list[str]:
    """A cause is known by any of its words: "DNS" is the "DNS failure"."""
    if telling.word in (CAUSE, SOURCE):
        return sorted(telling.parties[AGENT].words) if AGENT in telling.parties else []
    party = telling.parties.get(PATIENT) or telling.parties[AGENT]
    return [party.key]


def _is_denial(telling: Telling) -> bool:
    if _is_withdrawn(telling):
        return not telling.negated or telling.status == "denied"
    return telling.status == "denied" or (telling.negated and telling.factual and telling.tense != "none")


def _is_claim(telling: Telling) -> bool:
    """A cause or a source that is only supposed is still put forward."""
    supposed = telling.word in (CAUSE, SOURCE) and telling.status != "question"
    return supposed or (telling.factual and telling.tense != "none") or telling.status == "alleged"


def _is_outright(denial: Telling) -> bool:
    """False of "not all", "not only" and "no more than", and of "found nothing from the jet"."""
    if denial.word == SOURCE and denial.token is not denial.verb:
        return False
    if denial.verb.dep == "relcl" and denial.status != "denied":
        return False  # it only tells which one is meant
    if any(word.lower in _WRONGLY for word in denial.verb.children):
        return False  # whoever was "wrongly convicted" was convicted
    words = (word for word in denial.verb.subtree() if denial.sentence.word_at(word.i - 1) != "after")
    return _LIMITING.isdisjoint(word.lower for word in words)


def _is_withdrawn(telling: Telling) -> bool:
    clause = telling.verb
    if clause.dep not in ("ccomp", "acl", "relcl") or (frame := clause.head) is None:
        return False
    above = frame.head if frame.pos in NOMINAL and frame.head else frame
    if (frame.pos in NOMINAL and not clause.child("mark")) or above.child("neg"):
        return False
    words = {word.lower for word in above.children}
    return above.lemma in _WITHDRAWING or bool(words & _WRONGLY or (frame.dep == "nsubj" and words & _WRONG))


def _is_same(denial: Telling, claim: Telling) -> bool:
    """Whether the claim has all that is denied: "was not shot in the back" leaves "was shot" standing."""
    if denial.is_at_other_time(claim):
        return False
    if denial.word in (CAUSE, SOURCE):
        denied, claimed = denial.parties[AGENT], claim.parties[AGENT]
        if not (denied.may_be(claimed) or denied.words <= claimed.words):
            return False
        one, other = denial.parties.get(PATIENT), claim.parties.get(PATIENT)
        if one and other and _are_alike(one, other):
            return True
        return _share_a_place(denial, claim) if denial.word == SOURCE else not (one and other)
    for role, head in denial.heads.items():
        party, other = denial.parties.get(role), claim.parties.get(role)
        if party is None:
            if role in (AGENT, PATIENT) and head.lower not in ("one", "nobody", "anyone"):
                return False
        elif head.lower != "one" and (other is None or not party.may_be(other) or not _is_known(party, head, other)):
            return False
    return details(denial) <= {token.lemma for token in claim.sentence.tokens}


def _is_known(party: Party, head: Token, other: Party) -> bool:
    """Whether a denial of the one bears on the other: it is of the very one, or of any."""
    if any(word.lower in ("no", "any") for word in head.children):
        return True
    bare = not (party.whole or other.whole or party.count or other.count)
    return (party.whole and other.whole) or (party.words == other.words and (bare or head.dep == "dobj"))


def _are_alike(one: Party, other: Party) -> bool:
    return one.may_be(other) or wordnet.synonymous(one.key, other.key, "NOUN", 2)


def _share_a_place(one: Telling, other: Telling) -> bool:
    """Two words for a thing, "debris" and "wreckage", are known for one by the name that both sentences set it at."""
    if any(party.person for telling in (one, other) for party in telling.core.values()):
        return False
    shared = proper_names(one.sentence) & proper_names(other.sentence)
    return bool(shared - one.parties[AGENT].words - other.parties[AGENT].words)


def _judge(denial: Telling, claim: Telling) -> Iterator[Change]:
    """A later word replaces an earlier one if it settles the matter. Otherwise the two sources differ."""
    later, earlier = (claim, denial) if denial.precedes(claim) else (denial, claim)
    own = later.sentence.document_id == earlier.sentence.document_id
    in_order = earlier.precedes(later) or (not own and _owns_up(later) and not _owns_up(earlier))
    if in_order and _settles(later, earlier):
        if earlier.tense == "perfect" and earlier is denial:
            return  # "has not yet" was true when it was said, and is one of the outcomes
        changed = earlier.tense in ("present", "ongoing") and later.word not in (CAUSE, SOURCE)
        relation: Relation = "supersedes" if changed and not _owns_up(later) else "retracts"
        yield Change(later.words, earlier.words, relation, "correction", True)
    elif denial.speaker != claim.speaker or denial.origin != claim.origin:
        yield Change(denial.words, claim.words, "disputes", "denial", False)


def _owns_up(telling: Telling) -> bool:
    sentence, frame = telling.sentence, telling.verb.head
    now = frame is not None and any(word.lower == "now" for word in frame.children)
    owning = any(token.lemma in CORRECTING for token in sentence.tokens) or _AFTER_ALL.search(sentence.text)
    return bool(now or owning) or _is_withdrawn(telling)


def _settles(later: Telling, earlier: Telling) -> bool:
    """An accusation was made and a denial was given, whatever follows, and no accused party's word undoes a report."""
    if earlier.status == "denied" or (earlier.status == "alleged" and earlier.word not in (CAUSE, SOURCE)):
        return False
    if _is_withdrawn(later):
        return True
    if not later.factual or later.word == DEAD:
        return later.factual
    speaker = set((later.speaker or "").lower().split())
    finder = any(word in _FINDERS or word.removesuffix("s") in _FINDERS for word in speaker)
    own = later.status == "asserted" or (speaker <= {"we", "i"} and bool(speaker) and not later.verb.quoted)
    return own or speaker == set((earlier.speaker or "?").lower().split()) or finder or _owns_up(later)


def _is_real_cause(telling: Telling) -> bool:
    tokens = telling.sentence.tokens
    real = any(token.lower in _REAL and token.head and token.head.lemma == "cause" for token in tokens)
    actually = any(word.lower in ("actually", "instead") for word in telling.verb.children)
    correction = tokens[0].lemma == "correction" or _AFTER_ALL.search(telling.sentence.text) is not None
    return (real or actually or correction) and telling.factual and AGENT in telling.parties


def _is_other_cause(real: Telling, claim: Telling) -> bool:
    cause, effect, told = claim.parties.get(AGENT), real.parties.get(PATIENT), claim.parties.get(PATIENT)
    if not (cause and effect and told and _are_alike(effect, told)) or claim.negated:
        return False
    return cause.words.isdisjoint(token.lemma for token in real.sentence.tokens)
