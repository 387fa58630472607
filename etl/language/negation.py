"""Negation and modality: whether a statement is denied, hedged, or made on a condition."""

from themeflow.etl.language.clauses import PARTICIPANTS, SUBJECTS, auxiliaries, is_semi_modal
from themeflow.etl.language.syntax import Token
from themeflow.etl.language.word_lists import word_set

# Words that deny a noun: "nobody signed", "signed no treaty".
_DENYING = word_set("no none nobody nothing neither")
NEGATIONS = _DENYING | word_set("not n't n’t never nor")
# These stop short of a denial or deny only a phrase, but a sentence says the opposite without them.
_NEAR_NEGATIONS = word_set("nowhere without cannot hardly barely scarcely")
# Verbs that deny their infinitive: "refused to sign".
_REFUSING = word_set("refuse fail decline deny")
# Under these, as under a negation, "no talks on Monday" does not imply "no talks".
REVERSING = _REFUSING | word_set(
    """reject ban bar forbid prohibit prevent oppose avoid stop block doubt rule lack unable unlikely illegal
    impossible against halt suspend cancel few little rarely seldom"""
)
# Words that open a clause which is not asserted.
SUPPOSING = word_set("if unless whether")
CONDITIONS = SUPPOSING | word_set("until provided providing assuming depending pending except barring only")
_HEDGES = word_set(
    """alleged allegedly reportedly apparently apparent possibly possible probably probable perhaps maybe likely
    unlikely supposedly purported purportedly suspected presumably presumed seemingly unconfirmed might could
    approximately roughly nearly almost estimated"""
)
# The words that the parser's pieces of "won't", "can't" and "she'd" stand for.
CONTRACTED_MODALS = {"wo": "will", "ca": "can", "sha": "shall", "'ll": "will", "'d": "would"}


def is_negation(token: Token) -> bool:
    """Whether a word turns round what it stands with."""
    return token.dep == "neg" or token.lower in NEGATIONS or token.lower in _NEAR_NEGATIONS


def is_negated(verb: Token) -> bool:
    """Whether the verb itself has a "not", which "not only" is not."""
    for child in verb.children:
        if child.dep == "neg" and not any(word.i == child.i + 1 and word.lower == "only" for word in verb.children):
            return True
        if child.lower == "neither" or (child.lower == "longer" and child.child("neg")):
            return True
    head = verb.head
    if head is None:
        return False
    if verb.dep == "xcomp":
        return is_semi_modal(head) and is_negated(head)
    # "did not eat or drink" denies both verbs; "did not eat but drank" only the first.
    joiner = head.child("cc") if verb.dep == "conj" and not verb.child(*SUBJECTS) else None
    return joiner is not None and joiner.lower in ("or", "nor") and is_negated(head)


def modal_of(verb: Token) -> str | None:
    if verb.dep == "xcomp" and verb.head and is_semi_modal(verb.head):
        return {"go": "will", "use": "used to"}.get(verb.head.lemma, "have to")
    for helper in auxiliaries(verb):
        if helper.tag == "MD":
            return CONTRACTED_MODALS.get(helper.lower.replace("’", "'"), helper.lower)
    return None


def is_denied(verb: Token, negated: bool) -> bool:
    """Beside "did not sign", true of "nobody signed", "signed no treaty" and "refused to sign"."""
    if negated:
        return True
    if verb.dep == "xcomp" and verb.head:
        if verb.head.lemma in _REFUSING:
            return verb.head.child("neg") is None
        if verb.head.child("neg"):
            return True
    for noun in verb.children:
        if noun.dep in PARTICIPANTS or noun.dep == "attr":
            for word in (noun, *noun.children):
                if (word is noun or word.dep == "det") and word.lower in _DENYING:
                    return True
    return False


def is_hedge(token: Token) -> bool:
    """"May" is one as a modal, and "about" or "at least" before a number."""  # fmt: skip
    if token.lower in ("about", "around", "some", "least"):
        return token.dep in ("advmod", "quantmod") or token.lower == "least"
    return token.lower in _HEDGES or (token.lower == "may" and token.tag == "MD")
