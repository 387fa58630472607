"""The one kind of attribution that may go: a neutral source's, of a plain event."""

from collections.abc import Iterator, Sequence

from themeflow.etl.annotate.cuts import lexicon
from themeflow.etl.annotate.cuts.claims import is_negation
from themeflow.etl.annotate.cuts.clauses import is_clause
from themeflow.etl.annotate.cuts.guards import is_hedge
from themeflow.etl.annotate.cuts.rules import SUBJECTS
from themeflow.etl.annotate.cuts.splices import Deletion, deletion_of
from themeflow.etl.language.syntax import Sentence, Token

_TELLING = ("say", "report", "announce", "confirm", "tell")
_PERSONAL = ("he", "she", "they", "it", "we", "i", "him", "them", "his", "her", "their", "its", "our")


def attribution_cuts(sentence: Sentence, first: int) -> Iterator[Deletion]:
    """`first` is the position at which the sentence starts, after any connective."""
    tokens, root = sentence.tokens[first:], sentence.root
    if root.lemma in _TELLING and len(said := root.dependents("ccomp")) == 1:
        event, source = said[0], root.child("nsubj")
        if source is None or not _is_neutral(source) or root.child("conj", "advcl", "xcomp", "aux", "neg"):
            return
        content = [token for token in event.subtree() if not (token.dep == "mark" and token.head is event)]
        if any(mark.lower != "that" for mark in event.dependents("mark")):
            return
        leading = event.i > root.i
        frame = [t for t in tokens if (t.i < content[0].i if leading else t.i > content[-1].i)]
        if any(t.dep != "punct" and t not in frame and t not in content for t in tokens):
            return
    elif according := next((child for child in root.children if child.lower == "according"), None):
        event, frame = root, according.subtree()
        source = next((token for token in frame if token.dep == "pobj"), None)
        content = [token for token in tokens if token not in frame]
        leading = according.i < root.i
    else:
        return
    if source is None or not _is_neutral(source) or not _is_bare(frame) or not _is_plain(event, content):
        return
    if not (leading and any(token.lower in _PERSONAL for token in content)):
        yield from deletion_of(frame, "attribution")


def _is_neutral(source: Token) -> bool:
    speaks_for = source.lemma in ("spokesman", "spokeswoman", "spokesperson")
    names = source.dependents("compound") if speaks_for else [source]
    return any(name.lemma in lexicon.NEUTRAL_SOURCES for name in names)


def _is_bare(frame: Sequence[Token]) -> bool:
    """Whether an attribution has no second verb, and names no side."""
    if sum(token.pos == "VERB" and token.lower != "according" for token in frame) > 1:
        return False
    return not any(token.lemma in lexicon.PARTISAN for token in frame)


def _is_plain(event: Token, content: Sequence[Token]) -> bool:
    """Whether this happened, in a tense that needs no "said", and is nobody's guess, judgement or accusation."""
    first = event.child("aux", "auxpass") or event
    if not is_clause(event) or first.tag == "MD" or first.lower == "had":
        return False
    for token in content:
        if token.quoted or is_negation(token) or token.lemma in lexicon.PARTISAN or token.lemma in lexicon.NOT_PLAIN:
            return False
        # "At least 12" is a count so far, and keeps its own hedge.
        if (is_hedge(token) and token.lower != "least") or token.tag == "MD" or token.lower in lexicon.CONDITIONS:
            return False
        if token.pos == "VERB" and token.dep not in ("amod", "compound", "aux", "auxpass") and not _is_blameless(token):
            return False
    return event.pos == "VERB"


def _is_blameless(verb: Token) -> bool:
    if verb.lemma not in lexicon.HARMS:
        return verb.lemma in lexicon.HAPPENINGS
    if agent := verb.child("agent"):
        return all(doer.lemma in lexicon.CALAMITIES for doer in agent.dependents("pobj"))
    subject = next(filter(None, (above.child(*SUBJECTS) for above in (verb, *verb.ancestors()))), None)
    if subject is None:
        return False
    passive = verb.tag == "VBN" and verb.child("aux") is None
    return passive or subject.dep == "nsubjpass" or subject.lemma in lexicon.CALAMITIES
