"""Words on which a sentence's claim hangs, and the places where dropping a detail would make it claim more."""

from collections.abc import Callable, Sequence

from themeflow.etl.language.syntax import Sentence, Token
from themeflow.etl.language.word_lists import word_set

_NEGATIONS = word_set(
    "not n't n’t no never none nor neither nobody nothing nowhere without cannot hardly barely scarcely"
)
# Under these, "no talks on Monday" does not imply "no talks".
_REVERSING = word_set(
    """deny refuse reject fail ban bar forbid prohibit prevent oppose avoid stop block doubt rule lack unable unlikely
    illegal impossible against decline halt suspend cancel few little rarely seldom"""
)
_LIMITING = word_set("if unless whether only all every any each first last second third few little too rarely seldom")

_PRONOUNS: dict[str, Callable[[Token], bool]] = {
    **dict.fromkeys(("they", "them", "their"), lambda noun: noun.tag in ("NNS", "NNPS")),
    **dict.fromkeys(("he", "him", "his", "she", "her"), lambda noun: noun.entity == "PERSON"),
    **dict.fromkeys(("it", "its"), lambda noun: noun.tag in ("NN", "NNP") and noun.entity not in ("PERSON", "DATE")),
    "there": lambda noun: noun.entity in ("GPE", "LOC", "FAC"),
}


def is_negation(token: Token) -> bool:
    return token.dep == "neg" or token.lower in _NEGATIONS


def is_restricting(token: Token) -> bool:
    """Whether a modifier narrows a negation, a condition, a quantifier or a superlative above it."""
    for head in token.ancestors():
        if head.lemma in _REVERSING or is_negation(head) or any(map(_limits, head.children)):
            return True
        for argument in head.dependents("nsubj", "nsubjpass", "dobj", "attr", "acomp"):
            if is_negation(argument) or argument.lemma in _REVERSING or any(map(is_negation, argument.children)):
                return True
    return False


def holds_antecedent(sentence: Sentence, places: Sequence[int]) -> bool:
    """Whether a later pronoun may stand for one of these words, there being no earlier subject that it fits."""
    tokens = sentence.tokens
    subjects = [token for token in tokens[: places[0]] if token.dep in ("nsubj", "nsubjpass")]
    later = (_PRONOUNS[word.lower] for word in tokens[places[-1] + 1 :] if word.lower in _PRONOUNS and word.tag != "EX")
    return any(any(fits(tokens[i]) for i in places) and not any(map(fits, subjects)) for fits in later)


def is_counted(head: Token) -> bool:
    """Whether a noun, or a verb's subject or object, has a number: "30 died in Orlen" is not "30 died"."""
    nouns = (head, *head.dependents("nsubj", "nsubjpass", "dobj"))
    return any(noun.pos == "NUM" or noun.child("nummod") for noun in nouns)


def _limits(token: Token) -> bool:
    superlative = any(word.tag in ("JJS", "RBS") for word in (token, *token.dependents("advmod")))
    return superlative or is_negation(token) or token.lower in _LIMITING
