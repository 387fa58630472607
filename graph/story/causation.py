"""The cause and the effect that a clause names, however it words them."""

from collections.abc import Iterator
from itertools import pairwise

from themeflow.etl.language.syntax import NOMINAL, Token
from themeflow.graph.story.forms import AGENT, CAUSE, PATIENT, Clause, Form, object_of


def cause_forms(clause: Clause) -> Iterator[Form]:
    """The cause is the AGENT. One that is ruled out is `turned`."""
    verb = clause.verb
    if clause.lemma == "rule out" and (excluded := verb.child("dobj", "nsubjpass")):
        yield Form(verb, CAUSE, {AGENT: excluded}, turned=True)
    cause, effect = _cause_and_effect(clause)
    if cause:
        rest = {PATIENT: effect} if effect else {}
        yield Form(verb, CAUSE, {AGENT: cause, **rest})
        if other := _rejected(verb.subtree(), cause):
            yield Form(other, CAUSE, {AGENT: other, **rest}, turned=True)


def _cause_and_effect(clause: Clause) -> tuple[Token | None, Token | None]:
    verb, lemma, heads, subject = clause
    target = heads.get(PATIENT)
    if lemma in ("cause", "trigger", "spark"):
        return heads.get(AGENT), target
    if lemma in ("blame", "attribute", "trace"):
        named = object_of(verb, "on", "to") or (target and object_of(target, "on"))
        return (named, target) if named else (target, object_of(verb, "for"))
    if lemma in ("result", "stem"):
        return object_of(verb, "from"), subject
    if lemma == "have" and target and target.lower == "nothing" and (do := target.child("relcl", "acl")):
        return object_of(do, "with"), subject
    if lemma == "be" and subject and (said := verb.child("attr", "acomp", "prep")):
        if subject.lemma == "cause" and said.dep == "attr":
            return said, object_of(subject, "of")
        if said.lemma in ("cause", "responsible"):
            return subject, object_of(said, "of", "for")
        if said.lemma in ("result", "due"):
            return object_of(said, "of", "to") or said.child("pobj"), subject
    return None, None


def _rejected(words: list[Token], cause: Token) -> Token | None:
    """The noun of ", not a leak" or "and not by a leak", after the cause."""
    for before, word in pairwise(words):
        if word.i > cause.i and word.lower == "not" and before.lower in (",", "and"):
            after = (each for each in words if each.i > word.i and each.dep != "compound")
            noun = next((each for each in after if each.pos in (*NOMINAL, "VERB")), None)
            return noun if noun and noun.pos != "VERB" else None
    return None
