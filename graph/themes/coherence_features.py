"""What the coherence classifiers see of two clauses: the four kinds of feature in step 5. Each is a name that holds."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from themeflow.etl import wordnet
from themeflow.etl.language.clauses import SUBJECT_SLOTS
from themeflow.etl.language.negation import NEGATIONS
from themeflow.etl.language.syntax import NOMINAL, Token
from themeflow.graph.themes.clauses import Clause, Pair

CUES = {
    "contrast": (
        "but", "although", "though", "however", "yet", "whereas", "despite", "nevertheless", "nonetheless", "instead",
        "rather than", "in contrast", "by contrast", "on the other hand", "even if", "even so", "still", "in spite",
    ),
    "cause": (
        "because", "since", "therefore", "thus", "so", "hence", "consequently", "as a result", "due to", "thereby",
        "accordingly", "that is why", "given that",
    ),
    "condition": ("if", "unless", "provided", "as long as", "so long as", "in case", "assuming", "only when"),
    "elaboration": (
        "which", "who", "whose", "whom", "where", "that is", "in general", "for example", "for instance",
        "in particular", "specifically", "including",
    ),
}  # fmt: skip
_CUE_PATTERNS = {kind: re.compile(f" (?:{'|'.join(cues)}) ") for kind, cues in CUES.items()}
_CAUSING = frozenset({
    "cause", "create", "enable", "force", "kill", "lead", "leave", "make", "prompt", "provoke", "result", "spark",
    "trigger", "allow", "injure", "mean", "reason", "why", "blame", "damage", "destroy", "explain", "affect",
})  # fmt: skip
CUE_PREFIX = "cue:"
_OPENING_WORDS = 4


def pair_features(pair: Pair) -> set[str]:
    """Each feature is also joined with the way that the clauses are linked, since a cue's meaning depends on it."""
    anchor, dependent = pair.anchor, pair.dependent
    link = dependent.link if pair.within else "next"
    if link == "prep" and dependent.verb.head and dependent.verb.head.head:
        link += "-noun" if dependent.verb.head.head.pos in NOMINAL else "-verb"
    found = {*_alignment(anchor, dependent), *_function(pair), *_semantics(anchor, dependent)}
    found.update(CUE_PREFIX + name for name in _cues(pair))
    return {link, *found, *(f"{link}|{name}" for name in found)}


def cue_kinds(clause: Clause) -> list[str]:
    """The relations that have a cue phrase among a clause's first words."""
    return _kinds_in(" ".join(_opening(clause)))


def _kinds_in(opening: str) -> list[str]:
    return [kind for kind, pattern in _CUE_PATTERNS.items() if pattern.search(f" {opening} ")]


def _opening(clause: Clause) -> list[str]:
    """A clause's first words. For what is reported, those of its sentence: "But police said he fled"."""
    words = islice((token for token in clause.tokens if token.pos != "PUNCT"), _OPENING_WORDS)
    own = [_sense(word, clause) for word in words]
    if clause.reported and clause.parent and clause.parent.tokens[0].i < clause.tokens[0].i:
        own = [token.lower for token in clause.parent.tokens[:1] if token.pos != "PUNCT"] + own
    return own[:_OPENING_WORDS]


def _sense(word: Token, clause: Clause) -> str:
    """A cue, or the word that it stands for in "since he left" and "not only X but Y", which are common in news."""
    if word.lower == "since" and _form(clause) in ("VBD", "VBG"):
        return "after"
    if word.lower == "but" and "not only" in clause.sentence.text[: word.start].lower():
        return "and"
    return word.lower


def _alignment(anchor: Clause, dependent: Clause) -> Iterator[str]:
    """(a) Predicates and entities that carry like information."""
    if wordnet.synonymous(anchor.verb.lemma, dependent.verb.lemma, "VERB", 2):
        yield "same predicate"
    yield f"anchor class={_verb_class(anchor.verb.lemma)}"
    yield f"class={_verb_class(dependent.verb.lemma)}"
    yield f"verb={dependent.verb.lemma}"
    yield f"shared words={min(len(_content(anchor) & _content(dependent)), 3)}"
    for kind in {token.entity for token in anchor.tokens} & {token.entity for token in dependent.tokens} - {""}:
        yield f"both name={kind}"


def _function(pair: Pair) -> Iterator[str]:
    """(b) Parts with like functions, and one clause's inclusion in the other."""
    anchor, dependent = pair.anchor, pair.dependent
    first, second = anchor.verb.child(*SUBJECT_SLOTS), dependent.verb.child(*SUBJECT_SLOTS)
    yield f"subject={_subject_kind(second)}"
    yield f"anchor subject={_subject_kind(first)}"
    if second and second.lemma in _content(anchor):
        yield "same subject" if first and first.lemma == second.lemma else "subject taken up"
    yield f"form={_form(dependent)}"
    yield f"anchor form={_form(anchor)}"
    yield f"anchor link={anchor.link}"
    if pair.within:
        start = dependent.tokens[0].i
        yield "fronted" if dependent.verb.i < anchor.verb.i else "follows"
        yield f"form={_form(dependent)}, comma={start > 0 and anchor.sentence.tokens[start - 1].text == ','}"
        yield f"hangs on={dependent.verb.head.pos if dependent.verb.head else ''}"
    else:
        yield f"same paragraph={anchor.sentence.paragraph == dependent.sentence.paragraph}"
        yield f"quoted={anchor.verb.quoted},{dependent.verb.quoted}"
        yield f"reported={anchor.reported},{dependent.reported}"
        yield f"prose={anchor.sentence.usable},{dependent.sentence.usable}"


def _semantics(anchor: Clause, dependent: Clause) -> Iterator[str]:
    """(c) Opposition for contrast, causation for cause, enablement for condition, event structure for elaboration."""
    words = _content(dependent)
    if any(_opposites(token.lemma, token.pos) & words for token in anchor.tokens if not token.stop):
        yield "antonyms"
    denied = [any(token.lower in NEGATIONS for token in clause.tokens) for clause in (anchor, dependent)]
    yield f"negated={denied[0]},{denied[1]}"
    for side, clause in (("anchor ", anchor), ("", dependent)):
        yield from (f"{side}causal word={token.lemma}" for token in clause.tokens if token.lemma in _CAUSING)
        if any(token.tag in ("JJR", "RBR") for token in clause.tokens):
            yield f"{side}comparative"
    if _implied(anchor.verb.lemma) & set(wordnet.senses(dependent.verb.lemma, "VERB")):
        yield "anchor entails"
    if _implied(dependent.verb.lemma) & set(wordnet.senses(anchor.verb.lemma, "VERB")):
        yield "entails anchor"
    if words.intersection(wordnet.derived_forms(anchor.verb.lemma, "VERB", "NOUN")):
        yield "event named again"


def _cues(pair: Pair) -> Iterator[str]:
    """(d) Cue phrases, listed and learned."""
    own = _opening(pair.dependent)
    for side, clause, opening in (("anchor ", pair.anchor, _opening(pair.anchor)), ("", pair.dependent, own)):
        yield from (f"{side}opens={kind}" for kind in _kinds_in(" ".join(opening)))
        yield f"{side}first={' '.join(opening[:1])}"
        for word in clause.verb.dependents("mark", "advmod", "cc"):
            if word in clause.tokens:
                marker = _sense(word, clause)
                yield f"{side}marker={marker}"
                yield from (f"{side}marks={kind}" for kind, cues in CUES.items() if marker in cues)
    yield f"first and form={' '.join(own[:1])} {_form(pair.dependent)}"
    yield f"opening={' '.join(own[:2])}"
    if pair.dependent.verb.lemma in _CAUSING:
        yield f"causing form={_form(pair.dependent)}"


def _content(clause: Clause) -> set[str]:
    return {token.lemma for token in clause.tokens if not token.stop}


def _form(clause: Clause) -> str:
    """The verb's tense or mood."""
    first = clause.verb.child("aux", "auxpass") or clause.verb
    return first.lemma if first.tag == "MD" else first.tag


def _subject_kind(subject: Token | None) -> str:
    if subject is None:
        return "none"
    determiner = subject.child("det", "poss")
    return subject.lower if subject.pos == "PRON" else f"{determiner.tag if determiner else ''} {subject.pos}"


def _verb_class(lemma: str) -> str:
    senses = wordnet.senses(lemma, "VERB")
    return wordnet.lexical_class(senses[0]) if senses else ""


@lru_cache(1 << 14)
def _opposites(lemma: str, pos: str) -> frozenset[str]:
    """Antonyms, and the chains that lead on from them to their derived forms: win, lose, loss."""
    direct = wordnet.antonyms(lemma, pos)
    return direct.union(*(wordnet.derived_forms(word, pos) for word in direct))


@lru_cache(1 << 14)
def _implied(lemma: str) -> frozenset[int]:
    """The events that a verb entails or causes, or is a kind of."""
    senses = wordnet.senses(lemma, "VERB")[:3]
    return frozenset(
        other for sense in senses for way in ("entails", "hypernym") for other in wordnet.related(sense, way)
    )
