"""The signs in a parse that bear on status: a negation, a charge, a definite noun, an inversion."""

from themeflow.etl.language.clauses import SUBJECTS, auxiliaries, is_semi_modal
from themeflow.etl.language.negation import SUPPOSING, is_denied, is_negated
from themeflow.etl.language.stance import governors as words
from themeflow.etl.language.stance.status import (
    ALLEGED,
    DENIED,
    FACTUAL,
    HYPOTHETICAL,
)
from themeflow.etl.language.syntax import Token, is_verb, verb_above

CONDITIONS = SUPPOSING | {"until", "till", "lest", "provided", "assuming", "once", "whenever", "suppose"}
_DEFINITE = ("the", "this", "that", "these", "those")


def charge(governor: Token, marker: str) -> str | None:
    """The status of the offence in "accused of", "acquitted of" and "pleaded not guilty to"."""
    lemma = governor.lemma
    plea = governor if lemma == "guilty" else governor.child("acomp", "oprd", "advmod", "xcomp")
    if plea and plea.lemma in ("guilty", "innocent"):
        refused = is_negative(plea) or is_negative(governor) or plea.lemma == "innocent"
        return DENIED if refused else None
    if is_proved(governor) and (is_dismissed(governor) or is_negative(governor)):
        return ALLEGED
    if lemma in words.CLEARING and marker in ("of", "on", "in"):
        return DENIED
    if lemma in words.ACCUSING and (marker not in ("in", "on") or lemma in ("indict", "implicate")):
        return DENIED if is_dismissed(governor) else ALLEGED
    if lemma in ("evidence", "proof", "sign") and marker == "of":
        return DENIED if is_negative(governor) else ALLEGED
    return ALLEGED if lemma in words.PURSUING and marker in ("for", "over") else None


def is_proved(governor: Token) -> bool:
    return governor.lemma in ("convict", "conviction", "guilty", "confess", "admit", "succeed", "sentence", "plead")


def object_status(verb: Token) -> str | None:
    if verb.lemma in words.CLEARING and verb.lemma != "clear":
        return DENIED if verb.lemma.startswith(("deny", "refute", "disprove")) else None
    if verb.lemma in ("allege", "suspect"):
        return ALLEGED
    ruled_out = verb.lemma in ("rule", "call") and verb.child("prt")
    return HYPOTHETICAL if ruled_out or (verb.lemma in words.INTENDING and verb.lemma != "call") else None


def is_governed(noun: Token) -> bool:
    """Whether even a definite noun is only an idea: "denied the murder", "called for the resignation"."""
    if noun.dep == "pobj" and noun.head and noun.head.lower == "for" and noun.head.head:
        return noun.head.head.lemma in words.INTENDING
    return noun.dep in ("dobj", "nsubjpass") and noun.head is not None and object_status(noun.head) is not None


def is_dismissed(noun: Token) -> bool:
    """ "rejected the claim", "false reports" """  # fmt: skip
    verb = None if is_verb(noun) else verb_above(noun)
    if verb is None:
        return False
    qualities = noun.dependents("amod") + (verb.dependents("acomp", "oprd") if noun.head is verb else [])
    dismissed = verb.lemma in words.DISMISSING and noun.dep != "nsubj"
    return dismissed or any(word.lower in words.UNTRUE for word in qualities)


def is_negative(word: Token) -> bool:
    if is_verb(word):
        if is_negated(word) or word.has("hardly", "scarcely"):
            return True
        for phrase in word.dependents("prep") if word.tag == "VB" else ():
            if phrase.i < word.i and (noun := phrase.child("pobj")) and is_negative(noun):
                return True  # "at no point did he"
        if word.dep == "xcomp" and word.head and not is_semi_modal(word.head):
            return False  # its governor is read on the way up
        return is_denied(word, False)
    if word.children and (word.child("neg") or word.has("no", "neither")):
        return True
    return word.dep in ("acomp", "attr") and word.head is not None and is_negated(word.head)


def is_definite(noun: Token) -> bool:
    definite = noun.pos == "PROPN"
    for child in noun.children:
        if child.lower in words.QUALIFIERS:
            return False
        definite = definite or child.dep == "poss" or child.lower in _DEFINITE
    return definite


def opener(clause: Token) -> str:
    """The conjunction or question word that opens a clause."""
    for child in clause.children:
        if child.dep == "mark" or child.tag == "WRB":
            return child.lower
    return ""


def has_own_subject(clause: Token) -> bool:
    return any(subject.tag not in ("WDT", "WP") for subject in clause.dependents(*SUBJECTS))


def is_content(clause: Token) -> bool:
    """Whether a "that" clause lacks no part, and so gives its noun's content: "the idea that he took it"."""
    return opener(clause) == "that" and clause.child("dobj", "auxpass", "attr", "acomp") is not None


def is_inverted(clause: Token) -> bool:
    """ "Had he signed", "should it rain" """  # fmt: skip
    helper = clause.child("aux", "auxpass")
    subject = clause.child(*SUBJECTS) if helper and helper.lower in ("had", "should", "were") else None
    return bool(helper and subject and helper.i < subject.i)


def is_raised(clause: Token, head: Token) -> bool:
    """Whether an infinitive is a claim, as in "is said to have fled", and no order, as in "was told to go"."""
    if head.lemma in ("claim", "allege", "believe", "think", "suspect"):
        return True
    return head.lemma in ("say", "report", "find", "rumor", "rumour") and head.child("auxpass") is not None


def is_told(verb: Token) -> bool:
    """Whether "would" is the "will" of reported speech."""
    while verb.dep == "conj" and verb.head:
        verb = verb.head
    head = verb.head
    perfect = any(helper.lemma == "have" for helper in auxiliaries(verb))
    return not perfect and head is not None and verb.dep == "ccomp" and words.SAYING.get(head.lemma) in FACTUAL


def is_later(word: Token) -> bool:
    return word.lower == "tomorrow" or word.has("next")
