"""What a cut must leave, whichever rule proposed it, for the sentence to claim no more than it did."""

from collections.abc import Callable, Sequence

from themeflow.etl.annotate.cuts import lexicon
from themeflow.etl.annotate.cuts.deletion import Cut
from themeflow.etl.language.clauses import COMPLEMENT_CLAUSES, NOUN_SUBJECTS, PARTICIPANTS
from themeflow.etl.language.entities import PLACE_TYPES
from themeflow.etl.language.negation import CONDITIONS, REVERSING, SUPPOSING, is_hedge, is_negation
from themeflow.etl.language.numbers import LOOSENING
from themeflow.etl.language.pronouns import POINTING
from themeflow.etl.language.speech import IMPUTING
from themeflow.etl.language.syntax import NOMINAL, Sentence, Token
from themeflow.etl.language.word_lists import word_set

_LIMITING = SUPPOSING | word_set("only all every any each first last second third few little too rarely seldom")

_PRONOUNS: dict[str, Callable[[Token], bool]] = {
    **dict.fromkeys(("they", "them", "their"), lambda noun: noun.tag in ("NNS", "NNPS")),
    **dict.fromkeys(("he", "him", "his", "she", "her"), lambda noun: noun.entity == "PERSON"),
    **dict.fromkeys(("it", "its"), lambda noun: noun.tag in ("NN", "NNP") and noun.entity not in ("PERSON", "DATE")),
    "there": lambda noun: noun.entity in PLACE_TYPES,
}
_RECALLING = POINTING | {"the", "both", "another", "other"}
_CONCEDING = ("though", "although", "albeit", "but", "however", "temporarily")
_SUBORDINATING = ("after", "before", "since", "until", "as", "when", "while")
_STAND_INS = ("former", "latter", "both", "others", "neither", "either")


def may_go(sentence: Sentence, cut: Cut, *, wary: bool) -> bool:
    """A negation and a pronoun's antecedent stay. If `wary`, so do qualifications, sources and first mentions."""
    lost = sentence.tokens[cut.words[0] : cut.words[-1] + 1]
    if any(map(is_negation, lost)) or _holds_antecedent(sentence, cut.words):
        return False
    if not wary:
        return not _takes_subject(sentence, lost)
    # Only a cut that was judged as an attribution may take a source and leave what it said.
    sourced = cut.kind != "attribution" and any(_attributes(token, lost) for token in lost)
    # "Vey was not at the farm, named after a saint, when police came" needs its end.
    if cut.top and any(token.lower in ("when", "while", "during") for token in lost) and is_restricting(cut.top):
        return False
    return not (sourced or _qualifies(cut, lost) or _clears(sentence, lost) or _is_described_later(sentence, lost))


def _takes_subject(sentence: Sentence, lost: Sequence[Token]) -> bool:
    """The parser may take "after the dam" for a phrase in "Vey quit after the dam killed 52". Vey killed nobody."""
    verb = sentence.token_at(lost[-1].i + 1)
    if verb is None or verb.tag not in ("VBD", "VBN", "VBZ", "VBP") or verb.child(*NOUN_SUBJECTS):
        return False
    return verb.dep not in ("aux", "auxpass") and any(token.lower in _SUBORDINATING for token in lost)


def _clears(sentence: Sentence, lost: Sequence[Token]) -> bool:
    """Whether these words answer or undo what stays: "Vey, who was acquitted, ...", "was held and later freed"."""
    if any(token.lemma in lexicon.CLEARING for token in lost):
        return True
    freed = any(token.lemma in ("release", "free") for token in lost)
    return freed and any(token.lemma in lexicon.HOLDING for token in sentence.tokens)


def _qualifies(cut: Cut, lost: Sequence[Token]) -> bool:
    """A quotation, a hedge or a condition limits what stays. So do "..., though it was cleared" and "-- for now"."""
    # The "could" of ", which could cost more" limits only its own clause.
    describes = cut.top is not None and cut.top.dep in ("relcl", "appos", "npadvmod")
    return lost[-1].lower in ("now", "far", "yet", "sorts") or any(
        token.quoted
        or token.lower in CONDITIONS
        or token.lower in _CONCEDING
        or (is_hedge(token) and not (describes and token.tag == "MD") and not _bounds_lost_number(token, lost))
        for token in lost
    )


def _bounds_lost_number(token: Token, lost: Sequence[Token]) -> bool:
    """In ", killing at least 14", the bound goes with the number, so nothing that stays is made surer."""
    following = next((other for other in lost if other.i == token.i + 1), None)
    return token.lower in LOOSENING and following is not None and following.tag in ("CD", "$")


def _attributes(token: Token, lost: Sequence[Token]) -> bool:
    """Whether this word may give the source of something that stays."""
    if token.lower == "according":
        return True
    if token.pos != "VERB" or token.lemma not in IMPUTING:
        return False
    said = token.dependents("ccomp", "dobj", "xcomp", "nsubjpass")
    if token.lemma == "tell":
        said = token.dependents(*COMPLEMENT_CLAUSES)
    return token.lower == "citing" or not said or not all(token.i < part.i <= lost[-1].i for part in said)


def _is_described_later(sentence: Sentence, lost: Sequence[Token]) -> bool:
    """Whether "the bridge", or a bare surname, follows the only mention of it."""
    known = {token.lemma for token in sentence.tokens[: lost[0].i]}
    new = {token.lemma for token in lost if token.pos in NOMINAL and token.entity != "DATE"} - known
    if not new:
        return False
    for token in sentence.tokens[lost[-1].i + 1 :]:
        if token.lower in _STAND_INS and token.dep not in ("amod", "det", "preconj"):
            return True
        if token.lower == "one" and token.dep in ("dobj", "pobj") and not token.child("prep"):
            return True
        if token.lemma in new and (token.entity == "PERSON" or any(c.lower in _RECALLING for c in token.children)):
            return True
    return False


def _holds_antecedent(sentence: Sentence, places: Sequence[int]) -> bool:
    """Whether a later pronoun may stand for one of these words, there being no earlier subject that it fits."""
    tokens = sentence.tokens
    subjects = [token for token in tokens[: places[0]] if token.dep in NOUN_SUBJECTS]
    later = (_PRONOUNS[word.lower] for word in tokens[places[-1] + 1 :] if word.lower in _PRONOUNS and word.tag != "EX")
    return any(any(fits(tokens[i]) for i in places) and not any(map(fits, subjects)) for fits in later)


def is_restricting(token: Token) -> bool:
    """Whether a modifier narrows a negation, a condition, a quantifier or a superlative above it."""
    for head in token.ancestors():
        if head.lemma in REVERSING or is_negation(head) or any(map(_limits, head.children)):
            return True
        for argument in head.dependents(*PARTICIPANTS, "attr", "acomp"):
            if is_negation(argument) or argument.lemma in REVERSING or any(map(is_negation, argument.children)):
                return True
    return False


def _limits(token: Token) -> bool:
    superlative = any(word.tag in ("JJS", "RBS") for word in (token, *token.dependents("advmod")))
    return superlative or is_negation(token) or token.lower in _LIMITING


def is_counted(head: Token) -> bool:
    """Whether a noun, or a verb's subject or object, has a number: "30 died in Orlen" is not "30 died"."""
    nouns = (head, *head.dependents(*PARTICIPANTS))
    return any(noun.pos == "NUM" or noun.child("nummod") for noun in nouns)
