"""The one kind of attribution that may go: a neutral source's, of a plain event."""

from collections.abc import Iterator, Sequence

from themeflow.etl.annotate.cuts import lexicon
from themeflow.etl.annotate.cuts.deletion import Cut
from themeflow.etl.language.clauses import SUBJECT_SLOTS, is_clause
from themeflow.etl.language.negation import CONDITIONS, is_hedge, is_negation
from themeflow.etl.language.pronouns import forms_of
from themeflow.etl.language.speech import speaker_of
from themeflow.etl.language.syntax import Sentence, Token

_TELLING = ("say", "report", "announce", "confirm", "tell")
_SUPERSEDED = ("earlier", "initial", "initially", "first", "previous", "previously", "preliminary", "originally")
_PERSONAL = forms_of("he", "she", "it", "they", "we", "i")


def attribution_cuts(sentence: Sentence, first: int) -> Iterator[Cut]:
    """`first` is the position at which the sentence starts, after any connective."""
    tokens, root = sentence.tokens[first:], sentence.root
    if root.lemma in _TELLING and len(said := root.dependents("ccomp")) == 1:
        cue, event, frame = root, said[0], _around(root, said[0], tokens)
    elif according := next((child for child in root.children if child.lower == "according"), None):
        cue, event, frame = according, root, according.subtree()
    else:
        return
    source, content = speaker_of(cue), [token for token in tokens if token not in frame]
    # After "Police said", a pronoun may stand for the police.
    leans = cue.i < event.i and any(token.lower in _PERSONAL for token in content)
    if frame and source and not leans and _is_neutral(source) and _is_bare(frame) and _is_plain(event, content):
        yield Cut.of(frame, "attribution")


def _around(verb: Token, event: Token, tokens: Sequence[Token]) -> list[Token]:
    """The "Police said that" before a clause or the "police said" after it, if the sentence has nothing else."""
    marks = event.dependents("mark")
    if verb.child("conj", "advcl", "xcomp", "aux", "neg") or any(mark.lower != "that" for mark in marks):
        return []
    content = [token for token in event.subtree() if token not in marks]
    frame = [t for t in tokens if (t.i < content[0].i if event.i > verb.i else t.i > content[-1].i)]
    return frame if all(t.dep == "punct" or t in frame or t in content for t in tokens) else []


def _is_neutral(source: Token) -> bool:
    speaks_for = source.lemma in ("spokesman", "spokeswoman", "spokesperson")
    names = source.dependents("compound") if speaks_for else [source]
    return any(name.lemma in lexicon.NEUTRAL_SOURCES for name in names)


def _is_bare(frame: Sequence[Token]) -> bool:
    """Whether an attribution has no second verb, names no side, and does not date its claim: "earlier reports said"."""
    if sum(token.pos == "VERB" and token.lower != "according" for token in frame) > 1:
        return False
    return not any(token.lemma in lexicon.PARTISAN or token.lower in _SUPERSEDED for token in frame)


def _is_plain(event: Token, content: Sequence[Token]) -> bool:
    """Whether this happened, in a tense that needs no "said", and is nobody's guess, judgement or accusation."""
    first = event.child("aux", "auxpass") or event
    if not is_clause(event) or first.tag == "MD" or first.lower == "had":
        return False
    for token in content:
        if token.quoted or is_negation(token) or token.lemma in lexicon.PARTISAN or token.lemma in lexicon.NOT_PLAIN:
            return False
        # "At least 12" is a count so far, and keeps its own hedge.
        if (is_hedge(token) and token.lower != "least") or token.tag == "MD" or token.lower in CONDITIONS:
            return False
        if token.pos == "VERB" and token.dep not in ("amod", "compound", "aux", "auxpass") and not _is_blameless(token):
            return False
    return event.pos == "VERB"


def _is_blameless(verb: Token) -> bool:
    if verb.lemma in lexicon.HAPPENINGS:
        return True
    if agent := verb.child("agent"):
        return all(doer.lemma in lexicon.CALAMITIES for doer in agent.dependents("pobj"))
    subject = next(filter(None, (above.child(*SUBJECT_SLOTS) for above in (verb, *verb.ancestors()))), None)
    if subject is None:
        return False
    if verb.lemma not in lexicon.HARMS:
        return subject.dep == "nsubj" and subject.lemma in lexicon.CALAMITIES | lexicon.THINGS
    passive = verb.tag == "VBN" and verb.child("aux") is None
    return passive or subject.dep == "nsubjpass" or subject.lemma in lexicon.CALAMITIES | lexicon.THINGS
