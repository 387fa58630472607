"""How a figure is told: as a fact, a forecast, a former figure or a correction."""

from collections.abc import Sequence

from themeflow.etl.language.numbers import Number
from themeflow.etl.language.stance import Stances
from themeflow.etl.language.stance.governors import PRESUPPOSING, SAYING
from themeflow.etl.language.stance.status import ASSERTED, DENIED, FUTURE, HYPOTHETICAL, QUESTION
from themeflow.etl.language.syntax import Sentence, Token
from themeflow.etl.language.word_lists import word_set

_FORMER = word_set("initially initial originally previously previous earlier")
_LOWERED = word_set("revise lower down downward fall drop reduce correct twice")
# What "earlier" must qualify to make a figure a former one: "the storm earlier killed 12" still holds.
_TELLING = word_set(
    "say report put estimate think believe give announce state tell fear list toll figure count number account "
    "statement tally value offer bid set"
)
_UNREAL = frozenset({FUTURE, HYPOTHETICAL, QUESTION, DENIED})


def status_of(stances: Stances, sentence: Sentence, anchor: Token) -> str:
    """The number's status. In "may reopen after the blast that killed 12", the doubt does not reach the number."""
    status = stances.of(sentence, anchor).status
    if status not in _UNREAL:
        return status
    for word in anchor.ancestors():
        modal = any(aux.tag == "MD" for aux in word.dependents("aux"))
        asked = word.head is None and "?" in sentence.text[-2:]
        if modal or asked or word.lemma == "fear" or SAYING.get(word.lemma) in _UNREAL:
            return status
        apart = word.dep in ("relcl", "acl", "advcl") or (word.dep == "conj" and word.tag in ("VBD", "VBN", "VBZ"))
        if apart or word.lower == "with" or word.lower in PRESUPPOSING:
            break
    return ASSERTED


def is_former(tokens: Sequence[Token], number: Number, clause: Sequence[Token]) -> bool:
    anchor = tokens[number.last]
    before = [token.lower for token in tokens[max(number.opening - 4, 0) : number.opening]]
    if before[-1:] == ["from"] or before[-2:] in (["instead", "of"], ["rather", "than"]) or before[-1:] == ["not"]:
        return True
    spine = list(anchor.ancestors())
    modifiers = [child for token in spine for child in token.children if child.i < anchor.i]
    modifiers += [child for token in modifiers if token.dep == "nsubj" for child in token.children]
    revised = before[-1:] == ["to"] and any(token.lemma in _LOWERED or token.lemma == "rise" for token in spine)
    for token in modifiers:
        dating = token.lower == "earlier" and (token.children or tokens[token.i + 1].lower in ("this", "in", "on"))
        first = token.lower == "first" and token.dep == "advmod"
        near = token.head and (token.head in clause or token.head.child("ccomp") or token.head.dep == "nsubj")
        told = token.lower != "earlier" or (token.head and token.head.lemma in _TELLING)
        if (token.lower in _FORMER or first) and near and told and not dating and not revised:
            return True
    return False


def is_lowered(tokens: Sequence[Token], number: Number) -> bool:
    return any(token.lemma in _LOWERED for token in tokens) and not any(
        token.lemma in ("rise", "raise", "climb", "up", "upward") for token in tokens[: number.closing + 3]
    )
