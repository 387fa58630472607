"""Clauses: the labels of their parts, and the subjects and objects that a verb has or takes from elsewhere."""

from itertools import pairwise

from themeflow.etl.language.dates.words import TIME_WORDS
from themeflow.etl.language.syntax import FINITE, Token, is_verb
from themeflow.etl.language.verbs import SEMI_MODALS, SUBJECT_CONTROL, UNACCUSATIVE

NOUN_SUBJECTS = ("nsubj", "nsubjpass")
# A clause can be a subject too: "what she said was true".
SUBJECTS = (*NOUN_SUBJECTS, "csubj", "csubjpass")
ACTIVE_SUBJECTS = ("nsubj", "csubj")
# The "there" of "there was a fire" fills the subject's place, and names nothing.
SUBJECT_SLOTS = (*SUBJECTS, "expl")
# The nouns that a verb is about.
PARTICIPANTS = (*NOUN_SUBJECTS, "dobj")
WITH_RECIPIENT = (*PARTICIPANTS, "dative")
# Clauses that complete a verb: "said that it fell", "began to fall".
COMPLEMENT_CLAUSES = ("ccomp", "xcomp")
# All that completes a verb without a preposition.
COMPLEMENTS = ("dobj", "attr", "acomp", *COMPLEMENT_CLAUSES)
# What can be left out with the rest still a sentence.
ASIDES = frozenset({"relcl", "acl", "advcl", "appos", "parataxis"})
_RELATIVE_PRONOUNS = ("who", "whom", "which", "that")


def is_clause(verb: Token) -> bool:
    """Whether a verb has a subject and a tense of its own."""
    return verb.child(*SUBJECT_SLOTS) is not None and (verb.child("aux", "auxpass") or verb).tag in FINITE


def is_infinitive(verb: Token) -> bool:
    for child in verb.children:  # noqa: SIM110 (`any` would treble the time)
        if child.tag == "TO" and child.dep == "aux":
            return True
    return False


def first_conjunct(verb: Token) -> Token:
    while verb.dep == "conj" and verb.head and is_verb(verb.head):
        verb = verb.head
    return verb


def auxiliaries(verb: Token) -> list[Token]:
    """A verb's own auxiliaries, or those of the like verb that it is joined to: "was tried and jailed"."""
    own = verb.dependents("aux", "auxpass")
    if own or verb.dep != "conj" or verb.head is None or verb.child(*SUBJECTS):
        return own
    bare_participle = verb.tag == "VBD" and verb.head.tag == "VBN" and not verb.child("dobj", "ccomp", "xcomp")
    return auxiliaries(verb.head) if verb.tag == verb.head.tag or bare_participle else []


def is_passive(verb: Token) -> bool:
    if verb.tag not in ("VBN", "VBD") or verb.lemma == "be":
        return False
    helpers = auxiliaries(verb)
    if verb.child("agent") or (helpers and any(helper.dep == "auxpass" for helper in helpers)):
        return True
    if helpers:
        return helpers[-1].lemma == "be" and not verb.child("dobj")
    if verb.dep in ("acl", "amod") or (verb.dep == "advcl" and verb.tag == "VBN"):
        return verb.child(*SUBJECTS) is None
    return verb.tag == "VBN" and not verb.child("dobj") and (verb.dep == "ccomp" or not verb.child("nsubj"))


def is_semi_modal(verb: Token) -> bool:
    if verb.lemma not in SEMI_MODALS:
        return False
    clause = verb.child("xcomp")
    if clause is None or not is_infinitive(clause) or verb.child("dobj", "auxpass", "prep"):
        return False
    return verb.lemma == "have" or verb.lower in ("going", "gon", "used", "got")


def modified_noun(verb: Token) -> Token | None:
    """The noun that a relative clause is about."""
    clause = first_conjunct(verb)
    return clause.head if clause.dep == "relcl" else None


def antecedent(token: Token, verb: Token) -> Token:
    """The noun that a relative pronoun stands for; any other word stands for itself."""
    if token.lower in _RELATIVE_PRONOUNS and token.i < verb.i:
        for clause in (verb, *verb.ancestors()):
            if clause.dep == "relcl" and clause.head and clause.head.i < token.i:
                return clause.head
    return token


def subject_of(verb: Token) -> Token | None:
    """The word that is understood as the subject, wherever it stands."""
    if own := verb.dependents(*SUBJECTS):
        return antecedent(own[-1], verb)
    head = verb.head
    if head is None or verb.child("expl"):
        return None
    if verb.dep == "conj":
        return subject_of(head) if is_verb(head) else None
    if verb.dep in ("acl", "relcl") and is_infinitive(verb):
        return _doer_of_noun(verb, head)
    if verb.dep in ("acl", "relcl", "amod"):
        return head
    if verb.dep in ("xcomp", "ccomp", "advcl", "acomp", "oprd", "pcomp") and verb.tag not in ("VBZ", "VBP"):
        return _controller(verb, head)
    return None


def _doer_of_noun(verb: Token, noun: Token) -> Token | None:
    """Who acts in "her plan to leave", "has a chance to win" and "the first to arrive"."""
    if owner := noun.child("poss"):
        return owner
    if noun.dep == "dobj" and noun.head:
        return noun.head.child("dative") or subject_of(noun.head)
    return (
        noun
        if verb.dep == "relcl" and noun.lemma not in ("way", "time", "place") and not has_object_gap(verb)
        else None
    )


def _controller(verb: Token, head: Token) -> Token | None:
    governor = head.head if verb.dep == "pcomp" else head
    if governor and not is_verb(governor):
        # "is able to go", "has a habit of going"
        if owner := governor.child("poss"):
            return owner
        governor = governor.head if governor.dep in ("acomp", "attr", "dobj", "oprd") else None
        found = subject_of(governor) if governor else None
        return None if found and found.lower == "it" else found
    if governor is None:
        return None
    target = governor.child("dobj")
    by_object = head.lower in ("of", "from", "for", "into", "with") if verb.dep == "pcomp" else verb.dep != "advcl"
    if target and target.i < verb.i and by_object and governor.lemma not in SUBJECT_CONTROL:
        return antecedent(target, governor)
    return subject_of(governor)


def has_object_gap(verb: Token) -> bool:
    """Whether a relative clause lacks the object that its noun supplies: "the ship they sold"."""
    noun = modified_noun(verb)
    if noun is None or is_passive(verb) or verb.child(*COMPLEMENTS):
        return False
    if noun.lemma in TIME_WORDS or noun.lemma in ("way", "reason") or verb.lemma in UNACCUSATIVE:
        return False
    for child in verb.children:
        if child.tag == "WRB" or (child.dep == "prep" and (child.i < verb.i or not child.children)):
            return False
    own = verb.child(*SUBJECTS)
    if own is None:
        return is_infinitive(verb) and noun.dep != "attr"
    return antecedent(own, verb) is own and not any(word.tag.startswith("W") for word in own.subtree())


def shared_object(verb: Token) -> Token | None:
    """An object that is not the verb's own dependent: a relative clause's noun, or that of "bought and sold ships"."""
    if has_object_gap(verb):
        return modified_noun(verb)
    partner = verb.child("conj")
    if partner and partner.i == verb.i + 2 and partner.tag == verb.tag and verb.lemma not in UNACCUSATIVE:
        return partner.child("dobj", "ccomp")
    return None


def has_run_in_heading(words: list[Token]) -> bool:
    """Whether a sentence starts anew before its verb, as after a subheading: "Rising costs The council voted"."""
    for before, word in pairwise(words):
        if before.head is None and is_verb(before):
            break
        opening = word.tag in ("DT", "PRP", "PRP$", "IN", "CC", "EX") and word.text.istitle() and word.text != "I"
        if before.dep == "meta" or (opening and not word.quoted and before.pos in ("NOUN", "PROPN", "NUM", "ADJ")):
            return True
    return False
