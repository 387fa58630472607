"""Sentences that are somebody's account, though only their neighbours show it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from themeflow.etl.language.clauses import NOUN_SUBJECTS, is_passive
from themeflow.etl.language.pronouns import DEMONSTRATIVES
from themeflow.etl.language.speech import FRAMING, is_speech
from themeflow.etl.language.stance.governors import ACCOUNTS, ACCUSERS, ACCUSING, CLEARING, DISMISSING, SAYING
from themeflow.etl.language.stance.sources import source_of
from themeflow.etl.language.stance.status import ALLEGED, REPORTED
from themeflow.etl.language.syntax import Document, Sentence, Token, noted
from themeflow.etl.language.word_lists import word_set

# What the accused does in answer to a charge is the writer's own news.
_ANSWERING = CLEARING | DISMISSING | word_set("plead enter appear face post hire surrender resign decline refuse have")


class Account(NamedTuple):
    status: str
    source: Token | None


@noted
def accounts(document: Document) -> dict[str, Account]:
    return dict([*_claims(document.sentences), *_charges(document.sentences), *_statements(document.sentences)])


def _claims(sentences: Sequence[Sentence]) -> Iterator[tuple[str, Account]]:
    """Each sentence before a "That is the claim of ..." or "Or so they say"."""
    for sentence, following in pairwise(sentences):
        opening, root = following.tokens[0].lower, following.root
        if opening not in ("that", "this", "such", "so", "or", "at") or following.tokens[0].quoted:
            continue
        subject, named = root.child("nsubj"), root.child("attr", "ccomp")
        pointing = root.lemma == "be" and subject is not None and subject.lower in (*DEMONSTRATIVES, "such")
        echoing = following.word_at(opening == "or") == "so" and root.lemma in SAYING and not root.child("ccomp")
        if echoing or (pointing and named and _is_claim(named)):
            yield sentence.id, Account(ALLEGED, None)


def _is_claim(word: Token) -> bool:
    owned = word.lemma in ACCOUNTS and word.child("poss") is not None
    return owned or SAYING.get(word.lemma) == ALLEGED or is_speech(word)


def _charges(sentences: Sequence[Sentence]) -> Iterator[tuple[str, Account]]:
    """The deeds that go on with an accuser's story, to the end of its paragraph. They are given no speaker."""
    paragraph = None
    for sentence in sentences:
        if _opens_charge(sentence.root):
            paragraph = sentence.paragraph
        elif sentence.paragraph == paragraph and _is_deed(sentence.root):
            yield sentence.id, Account(ALLEGED, None)
        else:
            paragraph = None


def _opens_charge(verb: Token) -> bool:
    """ "The suit alleges ...", "Prosecutors said that ...", "Prosecutors gave their account"."""  # fmt: skip
    if verb.lemma in ("allege", "accuse"):
        return True
    cue = next((child for child in verb.children if child.lower == "according"), verb)
    if cue is verb and verb.lemma not in SAYING and not ((told := verb.child("dobj")) and told.lemma in ACCOUNTS):
        return False
    source = source_of(cue)
    return source is not None and source.lemma in ACCUSERS


def _is_deed(verb: Token) -> bool:
    subject = verb.child(*NOUN_SUBJECTS)
    if subject is None or subject.quoted or is_passive(verb) or (verb.child("aux") or verb).tag != "VBD":
        return False
    if any(verb.lemma in kind for kind in (SAYING, FRAMING, ACCUSING, _ANSWERING, ("be",))):
        return False
    return subject.pos == "PROPN" or subject.lower in ("he", "she", "they")


def _statements(sentences: Sequence[Sentence]) -> Iterator[tuple[str, Account]]:
    """The paragraph that "She wrote:" brings in without quotation marks."""
    paragraph, source = None, None
    for before, sentence in pairwise(sentences):
        if before.text.endswith(":") and is_speech(before.root) and not sentence.tokens[0].quoted:
            paragraph, source = sentence.paragraph, source_of(before.root)
        if sentence.paragraph == paragraph:
            yield sentence.id, Account(REPORTED, source)
