"""Whether a doer, a verb and an object make a true statement by themselves, away from their sentence."""

from themeflow.etl.annotate.stances.naming import Names
from themeflow.etl.language.clauses import SUBJECTS, is_passive
from themeflow.etl.language.pronouns import PRONOUNS
from themeflow.etl.language.syntax import FINITE, NOMINAL, Sentence, Token
from themeflow.etl.language.verbs import LIGHT_VERBS
from themeflow.etl.language.word_lists import word_set

# Verbs that mean something else without the rest of their phrase: "put him in danger", "called it a mistake".
_INCOMPLETE = LIGHT_VERBS | word_set(
    """say tell put set keep call consider find let bring turn leave hold see regard describe view treat deem name
    make render place lay throw cast pay play come run mean think feel want ask believe quote cite"""
)


def is_clear(sentence: Sentence, verb: Token, doer: Token, patient: Token, names: Names) -> bool:
    return (
        _is_well_parsed(sentence, verb, doer, patient)
        and _is_complete(verb, patient)
        and all(_stands_alone(word, names) for word in (doer, patient))
    )


def _is_well_parsed(sentence: Sentence, verb: Token, doer: Token, patient: Token) -> bool:
    if verb.pos != "VERB" or not verb.text.islower() or sentence.root.pos not in ("VERB", "AUX"):
        return False
    if verb.child("dep") or any(word.dep in ("dep", "csubj") for word in (verb, *verb.ancestors())):
        return False
    if len(verb.dependents(*SUBJECTS)) > 1 or len(verb.dependents("dobj")) > 1:
        return False
    if is_passive(verb):
        return patient.head is verb and doer.head is not None and doer.head.dep == "agent"
    if patient.head is not verb or patient.dep != "dobj" or patient.i < verb.i:
        return False
    if doer.head is verb:
        return (verb.child("aux") or verb).tag in FINITE
    head = verb.head
    if verb.dep == "conj" and head and doer.head is head:
        return verb.tag == head.tag
    return False


def _is_complete(verb: Token, patient: Token) -> bool:
    return verb.lemma not in _INCOMPLETE and not verb.child("ccomp", "xcomp", "oprd", "dative", "acomp")


def _stands_alone(head: Token, names: Names) -> bool:
    if head.lower in PRONOUNS:
        return names.sure(head) is not None
    return head.pos in NOMINAL
