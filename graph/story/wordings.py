"""One form for the many wordings of a state, a cause or a source: "lies in a coma", "was due to", "came from"."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from themeflow.etl.language.clauses import subject_of
from themeflow.etl.language.syntax import NOMINAL, Token
from themeflow.etl.language.word_lists import by_word, word_set

AGENT, PATIENT = "agent", "patient"
CAUSE, SOURCE, DEAD = "cause", "come from", "dead"
_LINKING = word_set("be remain stay lie")
# Verbs that leave a state to their object: "faces charges".
_UNDERGOING = word_set("face await stand")
# Verbs that leave it to an adjective: "found guilty", "set free".
_DECLARING = word_set("find pronounce declare confirm plead set walk list report presume fear")
_DECLARED = word_set("guilty innocent dead free missing")
_TRAVELLING = word_set("fly return come go arrive be get head")
_SEEKING = word_set("search hunt look comb scour")
_LASTING = word_set("continue go_on be resume intensify widen enter")
# What is done to a thing of somebody's is done to them: (verbs, nouns, the development).
_BY_PROXY = (
    (word_set("find recover identify discover locate"), word_set("body remain remains corpse wreck wreckage"), "find"),
    (word_set("drop dismiss withdraw throw_out"), word_set("charge case"), "exonerate"),
    (word_set("overturn quash reverse"), word_set("conviction sentence"), "quash"),
    (word_set("announce confirm mourn"), word_set("death"), DEAD),
)
# Nouns that tell a development as past when something is said to follow it.
_PAST_EVENTS = by_word(dead="death", release="release", acquit="acquittal", convict="conviction", rescue="rescue")


class Form(NamedTuple):
    """`turned` if it says the opposite of its verb, as "ruled out sabotage" and "by fire, not by flood" do."""

    token: Token
    word: str
    heads: Mapping[str, Token]
    turned: bool = False


def normal_forms(verb: Token, lemma: str, heads: Mapping[str, Token]) -> Iterator[Form]:
    """`heads` are the verb's arguments. The one who is in a state, or is sought, becomes its PATIENT."""
    subject = _subject(verb)
    if causes := list(_causes(verb, lemma, heads, subject)):
        yield from causes
    elif subject and (source := _source(verb, lemma)):
        yield Form(verb, SOURCE, {PATIENT: subject, AGENT: source})
    else:
        form = _idiom(verb, lemma, heads, subject) or (subject and _state(verb, lemma, heads, subject))
        yield form or Form(verb, lemma, heads)
        yield from _told_by_nouns(verb, lemma, heads, subject)


def object_of(token: Token, *prepositions: str) -> Token | None:
    for word in token.children:
        if word.lower in prepositions and (noun := word.child("pobj")):
            return noun
    return None


def _subject(verb: Token) -> Token | None:
    """The parser takes the participle of "debris found off the cape is ..." for a verb, above this one or below it."""
    subject = subject_of(verb)
    if subject and subject.dep == "csubj":
        return subject.child("nsubj") or subject
    if verb.dep == "ccomp" and verb.head and verb.head.child("prt") and not verb.child("mark"):
        return verb.head.child("nsubj") or subject
    return subject


def _owner(noun: Token) -> Token | None:
    return noun.child("poss") or object_of(noun, "of", "against")


def _source(verb: Token, lemma: str) -> Token | None:
    if lemma == "be" and (said := verb.child("attr")) and said.lower in ("that", "those", "part"):
        return object_of(said, "of")
    if lemma in ("be", "come", "originate", "belong"):
        return object_of(verb, "to" if lemma == "belong" else "from")
    return None


def _told_by_nouns(verb: Token, lemma: str, heads: Mapping[str, Token], subject: Token | None) -> Iterator[Form]:
    thing = heads.get(PATIENT)
    if thing and (source := object_of(thing, "from") or object_of(verb, "from")) and source.head:
        yield Form(source.head, SOURCE, {PATIENT: thing, AGENT: source})
    if subject and subject.lemma in _SEEKING and lemma in _LASTING and (sought := object_of(subject, "for")):
        yield Form(subject, "search", {PATIENT: sought})
    past = object_of(verb, "after", "following", "since")
    if past and past.lemma in _PAST_EVENTS and (who := _owner(past)):
        yield Form(past, _PAST_EVENTS[past.lemma], {PATIENT: who})


def _idiom(verb: Token, lemma: str, heads: Mapping[str, Token], subject: Token | None) -> Form | None:
    """A development or a state that its verb alone does not tell."""
    target = heads.get(PATIENT)
    if lemma in _SEEKING and (sought := object_of(verb, "for") or (target and object_of(target, "for"))):
        return Form(verb, "search", {PATIENT: sought})
    if lemma in _DECLARING and (declared := _declared(verb, lemma, subject)):
        return declared
    if verb.lower == "missing" and subject and not verb.child("dobj"):
        return Form(verb, "missing", {PATIENT: subject})
    if lemma in ("die", "pass away") and subject:
        return Form(verb, DEAD, {**_others(heads), PATIENT: subject})
    if lemma in _TRAVELLING and subject and any(word.lower == "home" and word.i > verb.i for word in verb.children):
        return Form(verb, "go home", {PATIENT: subject})
    if lemma == "be" and (claim := verb.child("attr")) and claim.lemma == "claim" and (what := object_of(claim, "of")):
        return Form(claim, "claim", {PATIENT: what})
    if target is None:
        return None
    for verbs, nouns, word in _BY_PROXY:
        if lemma in verbs and target.lemma in nouns and (who := _owner(target) or object_of(verb, "against")):
            return Form(verb, word, {PATIENT: who})
    if lemma in ("jail", "imprison") and (term := object_of(verb, "for")) and term.lemma in ("year", "month", "life"):
        return Form(verb, "sentence", {PATIENT: target})
    left = target if lemma == "leave" else object_of(verb, "from") if lemma == "release" else None
    if left and left.lemma in ("hospital", "clinic") and (patient := subject if left is target else target):
        return Form(verb, "discharge", {PATIENT: patient})
    for trial in verb.subtree() if lemma in ("put", "go", "bring") else ():
        if trial.lower == "trial" and trial.head and trial.head.lower in ("on", "to") and not trial.child("det"):
            return Form(trial, "in trial", {PATIENT: target})
    return None


def _declared(verb: Token, lemma: str, subject: Token | None) -> Form | None:
    said = next((word for word in verb.children if word.lower in _DECLARED), None)
    who = said and (said.child("nsubj") or verb.child("dobj") or subject)
    if said is None or who is None:
        return None
    turned = any(word.lower == "not" and word.i == said.i - 1 for word in verb.children)
    word = "innocent" if said.lower == "guilty" and (turned or said.child("neg")) else said.lower
    if lemma == "plead" and word != "guilty":
        word = "plea"
    return Form(said, f"feared {word}" if lemma in ("fear", "presume") else word, {PATIENT: who}, turned)


def _state(verb: Token, lemma: str, heads: Mapping[str, Token], subject: Token) -> Form | None:
    if lemma in _UNDERGOING and (faced := verb.child("dobj")):
        return Form(verb, f"face {faced.lemma}", {**_others(heads), PATIENT: subject})
    if lemma not in _LINKING or verb.child("expl"):
        return None
    if quality := verb.child("acomp", "attr", "oprd"):
        if any(word.lower == "at" and word.i == quality.i - 1 for word in (*quality.children, *verb.children)):
            return Form(quality, f"in {quality.lower}", {PATIENT: subject})
        if quality.lower == "alive" and verb.tag in ("VBZ", "VBP"):
            return Form(quality, DEAD, {PATIENT: subject}, turned=True)
        return Form(
            quality, quality.lower if quality.pos == "VERB" else quality.lemma, {**_others(heads), PATIENT: subject}
        )
    for word in verb.children:
        state = word.child("pobj", "amod", "pcomp") if word.lower in ("in", "on", "under", "at") else None
        if state and state.pos != "PROPN" and state.entity != "DATE":
            return Form(state, f"in {state.lemma}", {**_others(heads, state), PATIENT: subject})
        if word.lower in ("down", "over", "offline", "underway") and not word.child("pobj"):
            return Form(word, word.lower, {**_others(heads), PATIENT: subject})
    return None


def _others(heads: Mapping[str, Token], without: Token | None = None) -> dict[str, Token]:
    return {role: head for role, head in heads.items() if role not in (AGENT, PATIENT) and head is not without}


def _causes(verb: Token, lemma: str, heads: Mapping[str, Token], subject: Token | None) -> Iterator[Form]:
    cause = effect = None
    if lemma in ("cause", "trigger", "spark"):
        cause, effect = heads.get(AGENT), heads.get(PATIENT)
    elif lemma in ("blame", "attribute", "trace"):
        target = heads.get(PATIENT)
        named = object_of(verb, "on", "to") or (target and object_of(target, "on"))
        cause, effect = (named, target) if named else (target, object_of(verb, "for"))
    elif lemma in ("result", "stem"):
        cause, effect = object_of(verb, "from"), subject
    elif lemma == "rule out" and (excluded := verb.child("dobj", "nsubjpass")):
        yield Form(verb, CAUSE, {AGENT: excluded}, turned=True)
    elif lemma == "be" and subject and (said := verb.child("attr", "acomp", "prep")):
        if subject.lemma == "cause" and said.dep == "attr":
            cause, effect = said, object_of(subject, "of")
        elif said.lemma in ("cause", "responsible"):
            cause, effect = subject, object_of(said, "of", "for")
        elif said.lemma in ("result", "due"):
            cause, effect = object_of(said, "of", "to") or said.child("pobj"), subject
    if cause:
        rest = {PATIENT: effect} if effect else {}
        yield Form(verb, CAUSE, {AGENT: cause, **rest})
        if other := _rejected(verb.subtree(), cause):
            yield Form(other, CAUSE, {AGENT: other, **rest}, turned=True)


def _rejected(clause: list[Token], cause: Token) -> Token | None:
    """The noun of ", not a leak" or "and not by a leak", after the cause."""
    for before, word in pairwise(clause):
        if word.i > cause.i and word.lower == "not" and before.lower in (",", "and"):
            after = (each for each in clause if each.i > word.i and each.dep != "compound")
            noun = next((each for each in after if each.pos in (*NOMINAL, "VERB")), None)
            return noun if noun and noun.pos != "VERB" else None
    return None
