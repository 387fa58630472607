"""One form for the many wordings of a state, a cause or a source: "lies in a coma", "was due to", "came from"."""

from collections.abc import Iterator, Mapping

from themeflow.etl import wordnet
from themeflow.etl.language.clauses import subject_of
from themeflow.etl.language.syntax import Token
from themeflow.etl.language.word_lists import by_word, word_set
from themeflow.graph.story.causation import cause_forms
from themeflow.graph.story.forms import AGENT, DEAD, PATIENT, SOURCE, Clause, Form, object_of

_LINKING = word_set("be remain stay lie")
# Verbs that leave a state to their object: "faces charges".
_UNDERGOING = word_set("face await stand")
# Verbs that leave it to an adjective: "found guilty", "set free".
_DECLARING = word_set("find pronounce declare confirm plead set walk list report presume fear")
_DECLARED = word_set("guilty innocent dead free missing")
_SEEKING = word_set("search hunt look comb scour")
_LASTING = word_set("continue go_on be resume intensify widen enter")
# What is done to a thing of somebody's is done to them: (verbs, nouns, the development).
_BY_PROXY = (
    (word_set("find recover identify discover locate"), word_set("body remain remains corpse wreck wreckage"), "find"),
    (word_set("drop dismiss withdraw throw_out"), word_set("charge case"), "exonerate"),
    (word_set("overturn quash reverse"), word_set("conviction sentence"), "quash"),
    (word_set("announce confirm mourn"), word_set("death"), DEAD),
)
# Verbs that tell a development of their subject, alone or with one word beside them.
_OF_THE_SUBJECT = {
    **dict.fromkeys([("die", ""), ("pass away", ""), ("succumb", "injury"), ("succumb", "wound")], DEAD),
    **dict.fromkeys([(verb, "home") for verb in ("fly", "return", "come", "go", "arrive", "be", "get")], "go home"),
    **dict.fromkeys([("leave", "hospital"), ("leave", "clinic")], "discharge"),
    **dict.fromkeys([("leave", "prison"), ("leave", "jail")], "release"),
    **{("turn up", ""): "find", ("turn in", "himself"): "surrender", ("turn in", "herself"): "surrender"},
    **{("give up", "himself"): "surrender", ("give up", "herself"): "surrender", ("open", "again"): "reopen"},
}
# The same of their object: "taken into custody", "jailed for six years".
_OF_THE_OBJECT = {
    **{("take", "custody"): "arrest", ("release", "hospital"): "discharge"},
    **{(verb, term): "sentence" for verb in ("jail", "imprison") for term in ("year", "month", "life")},
}
_IDIOMATIC = {verb for verb, _ in (*_OF_THE_SUBJECT, *_OF_THE_OBJECT)}
_PROCEEDING = word_set("deliberate continue resume open begin start expect due")
# Nouns that tell a development as past when something is said to follow it.
_PAST_EVENTS = by_word(dead="death", release="release", acquit="acquittal", convict="conviction", rescue="rescue")


def normal_forms(verb: Token, lemma: str, heads: Mapping[str, Token]) -> Iterator[Form]:
    """`heads` are the verb's arguments. The one who is in a state, or is sought, becomes its PATIENT."""
    subject = _subject(verb)
    if causes := list(cause_forms(Clause(verb, lemma, heads, subject))):
        yield from causes
    elif subject and (source := _source(verb, lemma)):
        yield Form(verb, SOURCE, {PATIENT: subject, AGENT: source})
    else:
        form = _idiom(verb, lemma, heads, subject) or (subject and _state(verb, lemma, heads, subject))
        yield form or Form(verb, lemma, heads)
        yield from _told_by_nouns(verb, lemma, heads, subject)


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
    for case in (object_of(verb, "in"), subject) if lemma in _PROCEEDING else ():
        if case and case.lemma in ("trial", "case", "verdict") and (accused := _owner(case)):
            yield Form(verb, "in trial", {PATIENT: accused})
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
    if lemma in _IDIOMATIC:
        beside = (word.child("pobj") or word if word.dep == "prep" else word for word in verb.children)
        for word in ("", *(word.lower if word.pos == "PRON" else word.lemma for word in beside if word is not subject)):
            rest = {} if word else _others(heads)
            if subject and (lemma, word) in _OF_THE_SUBJECT:
                return Form(verb, _OF_THE_SUBJECT[lemma, word], {**rest, PATIENT: subject})
            if target and (lemma, word) in _OF_THE_OBJECT:
                return Form(verb, _OF_THE_OBJECT[lemma, word], {PATIENT: target})
    if lemma == "let" and target and target.lower == "go" and (freed := target.child("nsubj")):
        return Form(target, "release", {PATIENT: freed})
    if lemma == "be" and (noun := verb.child("attr")) and (what := object_of(noun, "of")):
        found = {"claim": "claim", "sign": "find", "trace": "find"}.get(noun.lemma)
        if found and any(word.lower == "no" for word in noun.children):
            return Form(noun, found, {PATIENT: what})
    if target is None:
        return None
    for verbs, nouns, word in _BY_PROXY:
        if lemma in verbs and target.lemma in nouns and (who := _owner(target) or object_of(verb, "against")):
            return Form(verb, word, {PATIENT: who})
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
        if undone := _undone(quality.lower):
            return Form(quality, undone, {**_others(heads), PATIENT: subject}, turned=True)
        if quality.lower == "alive" and verb.tag in ("VBZ", "VBP"):
            return Form(quality, DEAD, {PATIENT: subject}, turned=True)
        return Form(
            quality, quality.lower if quality.pos == "VERB" else quality.lemma, {**_others(heads), PATIENT: subject}
        )
    for word in verb.children:
        if word.lower == "without" and (lacking := word.child("pobj")):
            return Form(word, "down", {PATIENT: lacking})
        state = word.child("pobj", "amod", "pcomp") if word.lower in ("in", "on", "under", "at", "behind") else None
        if state and state.pos != "PROPN" and state.entity != "DATE":
            return Form(state, f"in {state.lemma}", {**_others(heads, state), PATIENT: subject})
        if word.lower in ("down", "over", "offline", "underway") and not word.child("pobj"):
            return Form(word, word.lower, {**_others(heads), PATIENT: subject})
    return None


def _undone(adjective: str) -> str | None:
    """The verb that "unarmed" or "uninjured" denies."""
    if adjective.startswith("un") and adjective.endswith("ed") and adjective != "unaccounted":
        return next((verb for verb in (adjective[2:-1], adjective[2:-2]) if wordnet.senses(verb, "VERB")), None)
    return None


def _others(heads: Mapping[str, Token], without: Token | None = None) -> dict[str, Token]:
    return {role: head for role, head in heads.items() if role not in (AGENT, PATIENT) and head is not without}
