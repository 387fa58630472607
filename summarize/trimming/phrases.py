"""Optional cuts of one phrase: the compressors' rules, widened where news allows and narrowed where it does not."""

from collections.abc import Iterator

from themeflow.etl.roles.lexicon import SPEECH
from themeflow.etl.syntax import Sentence, Token
from themeflow.summarize.compress.cuts import RULES, SUBJECTS, Rule, possible_cuts
from themeflow.summarize.trimming import lexicon
from themeflow.summarize.trimming.splices import Deletion

_KINDS = {
    "amod": "modifier",
    "advmod": "modifier",
    "prep": "setting",
    "appos": "apposition",
    "conj": "conjunct",
    "mark": "that",
}
_SCENES = ("in", "at", "during", "after", "amid", "despite", "following", "with")
_TIMED = ("after", "while", "because", "as", "when", "before", "although", "though")


def phrase_cuts(sentence: Sentence) -> Iterator[Deletion]:
    for cut in possible_cuts(sentence, _NEWS_RULES):
        if not _is_doubtful(sentence, cut.top, cut.words):
            yield Deletion(cut.words, _KINDS.get(cut.top.dep, "clause"))


def _is_doubtful(sentence: Sentence, top: Token, places: tuple[int, ...]) -> bool:
    """Whether the words around a phrase suggest that the parser ended it in the wrong place."""
    tokens = sentence.tokens
    before = tokens[places[0] - 1] if places[0] else None
    after = tokens[places[-1] + 1 : places[-1] + 3]
    if top.dep in ("amod", "advmod", "mark"):
        return any(token.text in (",", "and", "or", "but") for token in (*after[:1], *filter(None, [before])))
    if before is not None and (before.tag in ("IN", "TO", "DT", "CC") or before.dep in ("advmod", "npadvmod")):
        # "Shortly after ...", "two days after ...": the measure belongs to the phrase.
        return before.dep != "npadvmod" or before.tag == "NNS" or before.entity != "DATE"
    # The last items of a list are often attached elsewhere.
    listing = len(after) == 2 and after[0].text == "," and after[1].lower in ("and", "or")
    return listing and top.dep in ("appos", "prep")


def _adjective(token: Token, head: Token, aside: bool) -> bool:
    titled = head.pos == "PROPN" or head.dep in ("compound", "nmod") or head.child("appos") is not None
    return token.lower in lexicon.EMPTY_ADJECTIVES and not titled and RULES["amod"](token, head, aside)


def _adverb(token: Token, head: Token, aside: bool) -> bool:
    return token.lower in lexicon.EMPTY_ADVERBS and token.i < head.i and RULES["advmod"](token, head, aside)


def _preposition(token: Token, head: Token, aside: bool) -> bool:
    target = token.child("pobj")
    if target is None:
        return aside and token.lower == "after" and token.child("pcomp") is not None
    if head.lemma in SPEECH and head.pos == "VERB" and target.lemma in lexicon.OCCASIONS:
        return token.lower in ("in", "at", "during") and head.child(*SUBJECTS) is not None
    if target.lemma in lexicon.VIEWPOINTS:
        return False
    if aside and token.i < head.i and head.head is None:
        return token.lower in _SCENES and head.tag == "VBD" and target.entity not in ("DATE", "TIME", "GPE", "LOC")
    if aside:
        return token.lower not in ("as", "like") and RULES["prep"](token, head, aside)
    # A place is most of what an event is known by, and a noun is known by its setting.
    spoken = head.lemma in SPEECH and head.lemma != "report"
    setting = token.lower in ("during", "despite", "amid", "after", "following") or spoken or target.entity == "TIME"
    return head.pos == "VERB" and setting and RULES["prep"](token, head, aside)


def _adverbial_clause(token: Token, head: Token, aside: bool) -> bool:
    opening = {child.lower for child in token.dependents("mark", "advmod") if child.i < token.i}
    if opening & set(_TIMED):
        # Under a modal or in the present, "when" and "after" state a condition.
        first = head.child("aux", "auxpass") or head
        if first.tag != "VBD" and opening & {"when", "after", "before", "as", "while"}:
            return False
        if opening & {"as", "before"} and not aside:
            return token.i > head.i + 2 and token.tag == "VBD" and token.child(*SUBJECTS) is not None
    return RULES["advcl"](token, head, aside)


def _apposition(token: Token, head: Token, aside: bool) -> bool:
    if token.pos == "NUM":
        return aside and head.entity == "PERSON" and not token.children
    # "Orlen, Ohio" is one name, and "the minister, Ana Vey" needs hers.
    return token.pos != "PROPN" and RULES["appos"](token, head, aside)


def _conjunct(token: Token, head: Token, aside: bool) -> bool:
    """The second of two things done, in the main clause or in what it reports."""
    if RULES["conj"](token, head, aside):
        return head.child("dobj", "prep", "xcomp", "attr", "acomp", "nsubjpass", "agent") is not None
    reported = head.dep == "ccomp" and head.head is not None and head.head.lemma == "say" and head.head.head is None
    joined = [joiner.lower for joiner in head.dependents("cc")] == ["and"] and head.dependents("conj") == [token]
    whole = token.i - head.i > 3 and head.child("preconj", "ccomp") is None
    return reported and joined and whole and token.pos == "VERB" and token.tag == head.tag != "VB"


_NEWS_RULES: dict[str, Rule] = {
    **{dep: RULES[dep] for dep in ("relcl", "acl", "mark")},
    "amod": _adjective,
    "advmod": _adverb,
    "prep": _preposition,
    "advcl": _adverbial_clause,
    "appos": _apposition,
    "conj": _conjunct,
}
