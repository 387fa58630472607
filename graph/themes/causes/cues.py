"""Causes that a sentence states in so many words: "because", "due to", "caused", "led to"."""

from collections.abc import Iterator
from typing import NamedTuple

from themeflow.etl import wordnet
from themeflow.etl.language.clauses import (
    ACTIVE_SUBJECTS,
    antecedent,
    first_conjunct,
    is_infinitive,
    is_passive,
    subject_of,
)
from themeflow.etl.language.negation import is_negated
from themeflow.etl.language.speech import FRAMING
from themeflow.etl.language.stance.governors import QUALIFIERS
from themeflow.etl.language.syntax import NOMINAL, Sentence, Token, is_verb

_CAUSING = frozenset({"cause", "trigger", "spark", "prompt", "provoke", "precipitate"})
_PHRASAL = frozenset({("set", "off"), ("touch", "off"), ("bring", "about")})
_LEADING_TO = frozenset({("lead", "to"), ("result", "in")})
_COMING_FROM = frozenset({("result", "from"), ("stem", "from")})
_PREPOSITIONS = (("because", "of"), ("due", "to"), ("owing", "to"), ("as", "a", "result", "of"))
_OPENERS = frozenset(words[0] for words in _PREPOSITIONS)
_DESTINATIONS = frozenset({"artifact", "location", "object", "person"})
_UNDOING = frozenset({"not", "n't", "never", "than", "whether", "or", "if"})


class Stated(NamedTuple):
    """The heads of the two phrases, and the word that joins them."""

    cause: Token
    effect: Token
    cue: Token


def stated_causes(sentence: Sentence) -> Iterator[Stated]:
    for cue in sentence.tokens:
        if is_verb(cue):
            cause, effect = _of_verb(cue)
        elif cue.lower in _OPENERS:
            cause, effect = _of_reason(cue, sentence)
        else:
            continue
        if cause and effect and cause is not effect and _names_something(cause) and _names_something(effect):
            yield Stated(cause, effect, cue)


def _names_something(word: Token) -> bool:
    """False of a pronoun, and of one of several alternatives: "was caused by ice or by a fault"."""
    either = any(each.lower in ("or", "nor") for each in word.dependents("cc"))
    return (is_verb(word) or word.pos in NOMINAL) and not either


def _of_verb(verb: Token) -> tuple[Token | None, Token | None]:
    particle = verb.child("prt")
    if verb.lemma in _CAUSING or (particle and (verb.lemma, particle.lower) in _PHRASAL):
        if is_passive(verb):
            agent = verb.child("agent")
            return agent.child("pobj") if agent and not agent.child("conj") else None, subject_of(verb)
        return _source(verb), verb.child("ccomp", "xcomp") or verb.child("dobj")
    for phrase in verb.dependents("prep"):
        if (verb.lemma, phrase.lower) in _COMING_FROM:
            return phrase.child("pobj", "pcomp"), subject_of(verb)
        if (verb.lemma, phrase.lower) in _LEADING_TO and not verb.child("dobj", "prt") and not is_passive(verb):
            end = phrase.child("pobj", "pcomp")
            return _source(verb), None if end is None or _is_destination(end) else end
    return None, None


def _is_destination(word: Token) -> bool:
    """A road or a clue also leads to something."""
    senses = wordnet.senses(word.lemma, "NOUN")[:1] if word.pos == "NOUN" else ()
    return word.pos == "PROPN" or any(wordnet.lexical_class(sense) in _DESTINATIONS for sense in senses)


def _source(verb: Token) -> Token | None:
    """In "the dam burst, causing a flood" and "..., which caused a flood", the whole clause is the cause."""
    first = first_conjunct(verb)
    if is_infinitive(first):
        return None
    own = first.child(*ACTIVE_SUBJECTS)
    if first.dep == "advcl" and (antecedent(own, first).lower == "which" if own else first.tag == "VBG"):
        return None if first.head is None or first.head.lemma in FRAMING else first.head
    return subject_of(verb)


def _of_reason(cue: Token, sentence: Sentence) -> tuple[Token | None, Token | None]:
    if cue.dep == "mark" and cue.lower == "because" and cue.head and cue.head.dep == "advcl":
        cause, effect = cue.head, cue.head.head
        if effect and effect.pos in NOMINAL:
            return None, None
    else:
        opening = tuple(sentence.word_at(cue.i + step) for step in range(4))
        words = next((each for each in _PREPOSITIONS if opening[: len(each)] == each), None)
        if words is None or cue.head is None:
            return None, None
        objects = (each.child("pobj") for each in (sentence.tokens[cue.i + len(words) - 1], cue))
        found = next((each for each in objects if each and each.i >= cue.i + len(words)), None)
        if found is None:
            return None, None
        cause, effect = found, cue.head
        if effect.lemma == "be" and not any(each is not cue for each in effect.dependents("acomp", "attr", "prep")):
            effect = subject_of(effect)  # "the delay was due to fog"
    before = [sentence.word_at(cue.i - step) for step in (1, 2)]
    if effect is None or any(word in _UNDOING or word in QUALIFIERS for word in before):
        return None, None
    # "She did not leave because he lied" may deny the reason, and in "he said so because" it is seldom the saying's.
    unclear = is_verb(effect) and cue.i > effect.i and (is_negated(effect) or effect.lemma in FRAMING)
    return (None, None) if unclear else (cause, effect)
