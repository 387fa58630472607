"""Optional cuts of one phrase: the compressors' rules, widened where news allows and narrowed where it does not."""

from collections.abc import Iterator

from themeflow.etl.annotate.cuts import lexicon
from themeflow.etl.annotate.cuts.clauses import is_clause
from themeflow.etl.annotate.cuts.deletion import is_word
from themeflow.etl.annotate.cuts.rule_words import PLACES, TIMES
from themeflow.etl.annotate.cuts.rules import RULES, SUBJECTS, Rule, possible_cuts
from themeflow.etl.annotate.cuts.splices import Deletion
from themeflow.etl.language.speech import SPEECH
from themeflow.etl.language.syntax import Sentence, Token

_KINDS = {
    "amod": "modifier",
    "advmod": "modifier",
    "prep": "setting",
    "appos": "apposition",
    "conj": "conjunct",
    "mark": "that",
}
_SCENES = ("in", "at", "during", "after", "amid", "despite", "following", "with")
_TIMED = ("after", "while", "because", "as", "when")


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
    if before is None and any(token.lower in ("another", "other", "more") for token in tokens[places[-1] :][:4]):
        return True
    if before is not None and (before.tag in ("IN", "TO", "DT", "CC") or before.dep in ("advmod", "npadvmod")):
        # "Shortly after ...", "two days after ...": the measure belongs to the phrase.
        return before.dep != "npadvmod" or before.tag == "NNS" or before.entity != "DATE"
    if top.dep == "appos" and any(tokens[place].tag == "TO" for place in places) and after[:1] == tokens[-1:]:
        # With its closing comma left out, it takes in the rest: "caused benzene, a toxic liquid to flow".
        return True
    if before is top.head and _is_left_bare(top):
        return True
    if top.dep == "conj" and before is not None:
        # "Reefs and forests died" may be read as two clauses, and a phrase left behind may belong to this one.
        two_nouns = before.pos in ("NOUN", "PROPN") and top.child(*SUBJECTS) is not None
        return two_nouns or (sentence.root.i < top.i and any(map(is_word, tokens[places[-1] + 1 :])))
    # The last items of a list are often attached elsewhere.
    listing = len(after) == 2 and after[0].text == "," and after[1].lower in ("and", "or", "as")
    return listing and top.dep in ("appos", "prep")


def _is_left_bare(top: Token) -> bool:
    """Whether a verb that needs more would end its clause: "Members decided"."""
    verb = top.head
    if verb is None or verb.pos != "VERB" or verb.lemma in lexicon.HAPPENINGS or verb.lemma == "say":
        return False
    rest = (child for child in verb.children if child.i > top.i)
    completed = any(child.dep in ("dobj", "ccomp", "xcomp", "prep", "agent") for child in rest)
    return not completed and not (verb.child("auxpass") and verb.lemma in lexicon.HARMS)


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
    # Without its date, what happened years ago would read as news.
    if target.lemma in lexicon.VIEWPOINTS or target.entity == "DATE":
        return False
    if aside and token.i < head.i and head.head is None:
        # A time, a place or "the worst blast" says which of several events this is.
        singling = target.entity in (*TIMES, *PLACES) or any(c.tag in ("CD", "JJS", "JJR") for c in target.children)
        return token.lower in _SCENES and head.tag == "VBD" and head.lemma != "be" and not singling
    if aside:
        return token.lower not in ("as", "like") and RULES["prep"](token, head, aside)
    if head.lemma in SPEECH and (head.lemma not in ("say", "tell") or target.entity not in PLACES):
        return False
    return token.lower not in ("across", "throughout") and _is_past_event(head) and RULES["prep"](token, head, aside)


def _is_past_event(verb: Token) -> bool:
    """Whether a verb asserts one thing that happened. In "those who left at 16", the setting says who is meant."""
    if verb.pos != "VERB" or verb.tag not in ("VBD", "VBN") or any(child.tag == "MD" for child in verb.children):
        return False
    return all(above.dep in ("ROOT", "ccomp", "conj") for above in (verb, *verb.ancestors()))


def _adverbial_clause(token: Token, head: Token, aside: bool) -> bool:
    opening = {child.lower for child in token.dependents("mark", "advmod") if child.i < token.i}
    # A concession qualifies the claim, and "since" may give the period of a count.
    if opening & {"although", "though"} or (not aside and ("since" in opening or not _is_past_event(head))):
        return False
    if opening and token.tag == "VB" and not is_clause(token):
        return False
    if opening & set(_TIMED):
        # Under a modal or in the present, "when" and "after" state a condition.
        first = head.child("aux", "auxpass") or head
        if first.tag != "VBD" and opening & {"when", "after", "as", "while"}:
            return False
        if "as" in opening and not aside:
            return token.i > head.i + 2 and token.tag == "VBD" and token.child(*SUBJECTS) is not None
    if token.i > head.i + 2 and [aux.tag for aux in token.dependents("aux")] == ["TO"] and not opening:
        return head.lemma in lexicon.ERRANDS and head.tag == "VBD" and token.child(*SUBJECTS) is None
    return RULES["advcl"](token, head, aside)


def _apposition(token: Token, head: Token, aside: bool) -> bool:
    if token.pos == "NUM":
        return aside and head.entity == "PERSON" and not token.children
    # "Orlen, Ohio" is one name, and "the minister, Ana Vey" needs hers.
    # After a common noun, only "a ..." is surely a description, and not the next item of a list.
    describes = head.pos != "NOUN" or any(det.lower in ("a", "an") for det in token.dependents("det"))
    return token.pos != "PROPN" and describes and RULES["appos"](token, head, aside)


def _participle(token: Token, head: Token, aside: bool) -> bool:
    return token.tag in ("VBN", "VBG") and RULES["acl"](token, head, aside)


def _conjunct(token: Token, head: Token, aside: bool) -> bool:
    """The second of two things done, in the main clause or in what it reports."""
    if RULES["conj"](token, head, aside):
        return head.child("dobj", "prep", "xcomp", "attr", "acomp", "nsubjpass", "agent") is not None
    reported = head.dep == "ccomp" and head.head is not None and head.head.lemma == "say" and head.head.head is None
    joined = [joiner.lower for joiner in head.dependents("cc")] == ["and"] and head.dependents("conj") == [token]
    whole = token.i - head.i > 3 and head.child("preconj", "ccomp") is None
    if joined and head.dep == "advcl" and token.tag == head.tag == "VBG":
        # "..., flooding the town and killing 14"
        return whole and all(verb.child("dobj") is not None for verb in (head, token))
    return reported and joined and whole and token.pos == "VERB" and token.tag == head.tag != "VB"


_NEWS_RULES: dict[str, Rule] = {
    **{dep: RULES[dep] for dep in ("relcl", "mark")},
    "acl": _participle,
    "amod": _adjective,
    "advmod": _adverb,
    "prep": _preposition,
    "advcl": _adverbial_clause,
    "appos": _apposition,
    "conj": _conjunct,
}
