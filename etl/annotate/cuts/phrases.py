"""For each relation of the parse, the rule that says whether a phrase in that relation may go."""

from collections.abc import Callable
from functools import cache

import polars as pl

from themeflow.etl.annotate.cuts import lexicon
from themeflow.etl.annotate.cuts.deletion import is_word
from themeflow.etl.annotate.cuts.guards import is_counted
from themeflow.etl.language.clauses import SUBJECT_SLOTS, is_clause
from themeflow.etl.language.dates.words import TIME_WORDS
from themeflow.etl.language.entities import PLACE_TYPES, TIME_TYPES
from themeflow.etl.language.negation import SUPPOSING
from themeflow.etl.language.speech import SPEECH
from themeflow.etl.language.syntax import NOMINAL, Token
from themeflow.etl.topics.signatures import background

# Its arguments: the phrase's top, the head of that, whether commas set the phrase off, and whether to be wary.
Rule = Callable[[Token, Token, bool, bool], bool]


@cache
def _set_phrases() -> frozenset[str]:
    return frozenset(background().filter(pl.col("length") == 2, pl.col("document_count") >= 8)["term"])


def _adjective(token: Token, head: Token, aside: bool, wary: bool) -> bool:
    titled = head.pos == "PROPN" or head.dep in ("compound", "nmod") or head.child("appos") is not None
    if wary and (titled or token.lower not in lexicon.EMPTY_ADJECTIVES):
        return False
    if head.dep in ("attr", "oprd", "appos", "npadvmod") or token.entity or head.stop or head.child("nummod"):
        return False
    if any(child.lower != "very" for child in token.children):
        return False
    if token.i > head.i or any(other.i < token.i for other in head.dependents("amod")):
        return False
    indefinite = _is_indefinite(head) and head.dep != "nsubj"
    plain = (
        token.tag == "JJ" and token.text.isalpha() and token.text.islower() and token.lower not in lexicon.QUALIFYING
    )
    described = token.lower in lexicon.DESCRIPTIVE or (
        indefinite and plain and head.child("prep", "relcl", "acl") is not None
    )
    return described and head.lemma not in TIME_WORDS and f"{token.lemma} {head.lemma}" not in _set_phrases()


def _adverb(token: Token, head: Token, aside: bool, wary: bool) -> bool:
    if token.children or head.dep in ("prep", "pobj") or (head.lemma in lexicon.NEEDS_SETTING and token.i > head.i):
        return False
    if wary:
        return token.lower in lexicon.EMPTY_ADVERBS and token.i < head.i
    if token.lower == "here":
        return head.lemma in SPEECH
    if token.lower in ("so", "then", "rather"):
        return token.i == 0
    return token.lower in lexicon.ADVERBS and not (token.lower in ("even", "just") and head.pos not in ("VERB", "ADJ"))


def _takes_setting(token: Token, head: Token) -> bool:
    return head.pos in ("VERB", "AUX") and (token.i < head.i or head.lemma not in lexicon.NEEDS_SETTING)


def _is_past_event(verb: Token) -> bool:
    """Whether a verb asserts one thing that happened. In "those who left at 16", the setting says who is meant."""
    if verb.pos != "VERB" or verb.tag not in ("VBD", "VBN") or any(child.tag == "MD" for child in verb.children):
        return False
    return all(above.dep in ("ROOT", "ccomp", "conj") for above in (verb, *verb.ancestors()))


def _time(token: Token, head: Token, aside: bool, wary: bool) -> bool:
    """A point in time may go. A rate or a duration is part of the claim, and so is the period of a count."""
    measured = any(child.dep == "nummod" or child.lower in ("a", "an", "every", "each") for child in token.children)
    if measured or token.tag == "NNS" or (is_counted(head) and token.lemma in ("week", "month", "year")):
        return False
    return (token.entity in TIME_TYPES or token.lemma in TIME_WORDS) and _takes_setting(token, head)


def _preposition(token: Token, head: Token, aside: bool, wary: bool) -> bool:
    target = token.child("pobj")
    if target is None:
        closes = token.i > head.i + 2 and _is_past_event(head) and _takes_setting(token, head)
        return wary and (aside or closes) and token.lower == "after" and token.child("pcomp") is not None
    if not wary:
        return _is_setting(token, head, target, aside)
    if head.lemma in SPEECH and head.pos == "VERB" and target.lemma in lexicon.OCCASIONS:
        # What was said must stay, and the parser may have hung it on the occasion.
        said = head.child("ccomp", "dobj", "xcomp") is not None or token.i < head.i
        return said and token.lower in ("in", "at", "during") and head.child(*SUBJECT_SLOTS) is not None
    if token.lower == "in" and target.lemma in lexicon.MOVES and _is_indefinite(target):
        acted = _is_past_event(head) and head.child("dobj") is not None and head.lemma not in lexicon.HARMS
        return acted and token.i > head.i and target.child("acl", "relcl") is not None
    # Without its date, what happened years ago would read as news.
    if target.lemma in lexicon.VIEWPOINTS or target.entity == "DATE":
        return False
    if aside and token.i < head.i and head.head is None:
        return _sets_scene(token, head, target)
    if aside:
        return token.lower not in ("as", "like") and _is_setting(token, head, target, aside)
    if head.lemma in SPEECH and (head.lemma not in ("say", "tell") or target.entity not in PLACE_TYPES):
        return False
    everywhere = token.lower in ("across", "throughout")
    return not everywhere and _is_past_event(head) and _is_setting(token, head, target, aside)


def _sets_scene(token: Token, head: Token, target: Token) -> bool:
    """An opening "Amid protests, ...". A time, a place or "the worst blast" says which of several events this is."""
    ranked = any(child.tag in ("CD", "JJS", "JJR") for child in target.children)
    singling = ranked or target.entity in TIME_TYPES | PLACE_TYPES
    return token.lower in lexicon.SCENES and head.tag == "VBD" and head.lemma != "be" and not singling


def _is_setting(token: Token, head: Token, target: Token, aside: bool) -> bool:
    """Whether a preposition gives a time, a place or a circumstance that its head can do without."""
    if token.child("conj", "cc"):
        return False
    if aside and (target.lower in lexicon.LINKS or (token.lower in lexicon.AFTERTHOUGHTS and token.i > head.i)):
        return True
    # What follows a comma here is more likely the next item of a list.
    if any(word.dep in ("appos", "conj") and word.pos == "NOUN" for word in token.subtree()):
        return False
    if (is_counted(head) and token.lower != "on") or (head.tag in ("VBZ", "VBP") and head.lemma not in SPEECH):
        return False
    timed = token.lower in ("in", "on", "at") and target.entity in TIME_TYPES and target.tag != "NNS"
    placed = token.lower in ("in", "at", "near", "outside", "across") and target.entity in PLACE_TYPES
    if head.pos in NOMINAL:
        # Only what is named or indefinite is still the same thing without its setting.
        definite = any(det.lower == "the" for det in head.dependents("det")) and head.pos == "NOUN"
        return (timed or placed or token.lower == "during") and not definite and head.dep not in ("attr", "nsubj")
    if head.lemma in SPEECH and token.lower in ("in", "at"):
        return True
    return (timed or placed or token.lower in lexicon.CIRCUMSTANCES) and _takes_setting(token, head)


def _adverbial_clause(token: Token, head: Token, aside: bool, wary: bool) -> bool:
    opening = {child.lower for child in token.dependents("mark", "advmod") if child.i < token.i}
    if wary:
        if _limits_claim(token, head, aside, opening):
            return False
        if "as" in opening and not aside:
            return token.i > head.i + 2 and token.tag == "VBD" and token.child(*SUBJECT_SLOTS) is not None
        if token.i > head.i + 2 and [aux.tag for aux in token.dependents("aux")] == ["TO"] and not opening:
            return head.lemma in lexicon.ERRANDS and head.tag == "VBD" and token.child(*SUBJECT_SLOTS) is None
    if opening & {*SUPPOSING, "until"} or head.pos not in ("VERB", "AUX") or not token.children:
        return False
    if "when" in opening and token.i < head.i:
        return False
    if opening & lexicon.CLAUSE_MARKS:
        return aside or (head.tag in ("VBD", "VBN") and "as" not in opening and _takes_setting(token, head))
    return aside and token.tag in ("VBG", "VBN") and token.child(*SUBJECT_SLOTS, "mark") is None


def _limits_claim(token: Token, head: Token, aside: bool, opening: set[str]) -> bool:
    # A concession qualifies the claim, and "since" may give the period of a count.
    if opening & {"although", "though"} or (not aside and ("since" in opening or not _is_past_event(head))):
        return True
    if opening and token.tag == "VB" and not is_clause(token):
        return True
    # "It ended in May, when tanks came" has its news in the clause.
    if "when" in opening and head.lemma in lexicon.NEEDS_TIME:
        return True
    # Under a modal or in the present, "when" and "after" state a condition.
    return (head.child("aux", "auxpass") or head).tag != "VBD" and bool(opening & {"when", "after", "as", "while"})


def _aside(token: Token, head: Token, aside: bool, wary: bool) -> bool:
    if wary and token.dep == "acl" and token.tag not in ("VBN", "VBG"):
        return False
    # A second aside may describe the end of the first: "Vey, who leads Renew, a charity".
    if any(other.i > token.i for other in head.dependents("appos", "relcl")):
        return False
    if wary and token.dep == "relcl" and _retells_harm(token, head):
        return True
    if wary and head.pos == "NOUN" and any(above.dep == "attr" for above in (head, *head.ancestors())):
        return False  # "Orlen is one of several ports, where ..." says nothing without its end
    return aside and token.i > head.i and next(filter(is_word, token.subtree())).lower != "that"


def _retells_harm(verb: Token, noun: Token) -> bool:
    """As in "after a quake that killed 12". With "the", the clause may be all that says which one is meant."""
    harms = verb.lemma in lexicon.HARMS and verb.tag == "VBD" and verb.subtree()[0].lower in ("that", "which")
    named = _is_indefinite(noun) or any(word.entity == "DATE" for word in noun.dependents("poss", "nummod", "compound"))
    return harms and named and noun.lemma in lexicon.UNFORESEEN | lexicon.CALAMITIES and noun.dep != "attr"


def _apposition(token: Token, head: Token, aside: bool, wary: bool) -> bool:
    if wary and token.pos == "NUM":
        return aside and head.entity == "PERSON" and not token.children
    # "Orlen, Ohio" is one name. After a common noun, only "a ..." is surely a description.
    if wary and (token.pos == "PROPN" or (head.pos == "NOUN" and not _is_indefinite(token))):
        return False
    # A list is often parsed as appositions, and a name says more than its description does.
    listed = token.child("conj", "appos") or head.child("conj", "cc") or head.dep in ("conj", "appos")
    return _aside(token, head, aside, wary) and not listed and (head.pos == "PROPN" or head.pos == token.pos == "NOUN")


def _is_indefinite(noun: Token) -> bool:
    return any(det.lower in ("a", "an") for det in noun.dependents("det"))


def _last_conjunct(token: Token, head: Token, aside: bool, wary: bool) -> bool:
    """The second of two things done, in the main clause or, if `wary`, in what it reports or leads to."""
    joined = [joiner.lower for joiner in head.dependents("cc")] == ["and"] and head.dependents("conj") == [token]
    # Two verbs may share an object: "arrested and charged him".
    if not joined or token.i - head.i <= 3 or head.child("preconj", "ccomp"):
        return False
    if head.head is None:
        complete = head.child("dobj", "prep", "xcomp", "attr", "acomp", "nsubjpass", "agent") is not None
        return token.pos in ("VERB", "AUX") and (complete or not wary)
    if head.dep == "advcl" and token.tag == head.tag == "VBG":
        # "..., flooding the town and killing 14"
        return wary and all(verb.child("dobj") is not None for verb in (head, token))
    reported = head.dep == "ccomp" and head.head.lemma == "say" and head.head.head is None
    return wary and reported and token.pos == "VERB" and token.tag == head.tag != "VB"


def _interjection(token: Token, head: Token, aside: bool, wary: bool) -> bool:
    return aside and token.lower in ("well", "now", "oh", "okay")


def _opening_conjunction(token: Token, head: Token, aside: bool, wary: bool) -> bool:
    return token.i == 0 and token.lower in ("and", "but", "yet")


def _that(token: Token, head: Token, aside: bool, wary: bool) -> bool:
    verb = head.head
    follows_say = verb is not None and verb.lemma == "say" and verb.i == token.i - 1
    return token.lower == "that" and follows_say and not token.children


WARY_RULES: dict[str, Rule] = {
    "amod": _adjective,
    "advmod": _adverb,
    "prep": _preposition,
    "advcl": _adverbial_clause,
    "relcl": _aside,
    "acl": _aside,
    "appos": _apposition,
    "conj": _last_conjunct,
    "mark": _that,
}
# The stage settles times and opening connectives as required changes.
RULES = WARY_RULES | {"npadvmod": _time, "intj": _interjection, "cc": _opening_conjunction}
# What the `cuts` table calls each, where that is not "clause".
KINDS = {
    "amod": "modifier",
    "advmod": "modifier",
    "prep": "setting",
    "appos": "apposition",
    "conj": "conjunct",
    "mark": "that",
}
