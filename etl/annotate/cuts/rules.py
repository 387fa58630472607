"""The phrases that a sentence can lose and still be grammatical and true. Both compressors choose among these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

import polars as pl

from themeflow.etl.annotate.cuts import rule_words as lexicon
from themeflow.etl.annotate.cuts.claims import holds_antecedent, is_counted, is_negation, is_restricting
from themeflow.etl.annotate.cuts.deletion import enclosures, is_separator, is_word
from themeflow.etl.language.dates.words import TIME_WORDS
from themeflow.etl.language.speech import SPEECH
from themeflow.etl.language.syntax import Sentence, Token
from themeflow.etl.topics.signatures import background

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
# Whether a token, given its head and whether it is set off by commas, heads a phrase that may go.
Rule = Callable[[Token, Token, bool], bool]


@dataclass(frozen=True)
class Cut:
    """`top` heads the phrase, and `words` are the positions of all its words, with none of another's between them."""

    top: Token
    words: tuple[int, ...]


def possible_cuts(sentence: Sentence, rules: Mapping[str, Rule] | None = None) -> list[Cut]:
    """Any set of these may be made together. None holds a negation or a part of a name or quotation."""
    tokens = sentence.tokens
    if not tokens or sentence.root.child(*SUBJECTS) is None or sentence.text.rstrip("\"'”’").endswith("?"):
        return []
    pairs = enclosures(sentence)
    brackets = [(a + 1, b - 1) for a, b in pairs if tokens[a].text == "("]
    cuts = []
    for token in tokens:
        rule = (rules or RULES).get(token.dep)
        if rule is None or token.head is None or token.quoted or not is_word(token):
            continue
        if not (brackets or rule(token, token.head, True) or rule(token, token.head, False)):
            continue
        phrase = token.subtree()
        if token.dep == "conj":
            phrase = [*token.head.dependents("cc"), *phrase]
        places = tuple(sorted(word.i for word in phrase if is_word(word)))
        bracketed = (places[0], places[-1]) in brackets
        # Another sentence may use an abbreviation that this one explains.
        if bracketed and token.text.isupper():
            continue
        aside = bracketed or _is_set_off(sentence, places)
        if not (bracketed or rule(token, token.head, aside)) or any(map(is_negation, phrase)):
            continue
        harmless = bracketed or token.dep in ("mark", "cc") or (aside and token.dep not in ("prep", "npadvmod"))
        if (not harmless and is_restricting(token)) or holds_antecedent(sentence, places):
            continue
        if comes_away(sentence, places, pairs) and (harmless or not _looks_misparsed(sentence, places)):
            cuts.append(Cut(token, places))
    return cuts


def _is_set_off(sentence: Sentence, places: tuple[int, ...]) -> bool:
    """Whether a separator or an end of the sentence stands on each side."""
    tokens = sentence.tokens
    opened = places[0] == 0 or is_separator(sentence, places[0] - 1)
    return opened and (is_separator(sentence, places[-1] + 1) or not any(map(is_word, tokens[places[-1] + 1 :])))


def comes_away(sentence: Sentence, places: tuple[int, ...], pairs: list[tuple[int, int]]) -> bool:
    """Whether these words are adjacent, and split no name, hyphenated word, quotation or pair of brackets."""
    tokens, first, last = sentence.tokens, places[0], places[-1]
    if sum(map(is_word, tokens[first : last + 1])) != len(places) or tokens[first].quoted:
        return False
    for a, b in pairs:
        inside = [token.i for token in tokens[a:b] if is_word(token)]
        if inside and inside[0] <= last and first <= inside[-1] and not first <= inside[0] <= inside[-1] <= last:
            return False
    for left, right in ((first - 1, first), (last, last + 1)):
        if left < 0 or right == len(tokens):
            continue
        one, other = tokens[left], tokens[right]
        if other.entity and not other.entity_start and is_word(other):
            return False
        if one.end == other.start and ({one.text, other.text} & {"-", "/"} or (is_word(one) and is_word(other))):
            return False
    return True


def _looks_misparsed(sentence: Sentence, places: tuple[int, ...]) -> bool:
    """Whether a phrase ends in mid-air, or what follows is likely to belong to it."""
    last = sentence.tokens[places[-1]]
    following = next(filter(is_word, sentence.tokens[last.i + 1 :]), None)
    if last.tag in ("CC", "DT", "TO", "POS") or following is None:
        return following is not None
    joined = following.tag == "CC" and following.head is not None and following.head.pos not in ("VERB", "AUX")
    return joined or following.lower in ("which", "who", "whose", "where", "when", "of")


@cache
def _set_phrases() -> frozenset[str]:
    return frozenset(background().filter(pl.col("length") == 2, pl.col("document_count") >= 8)["term"])


def _adjective(token: Token, head: Token, aside: bool) -> bool:
    if head.dep in ("attr", "oprd", "appos", "npadvmod") or token.entity or head.stop or head.child("nummod"):
        return False
    if any(child.lower != "very" for child in token.children):
        return False
    if token.i > head.i or any(other.i < token.i for other in head.dependents("amod")):
        return False
    indefinite = any(det.lower in ("a", "an") for det in head.dependents("det")) and head.dep != "nsubj"
    plain = (
        token.tag == "JJ" and token.text.isalpha() and token.text.islower() and token.lower not in lexicon.QUALIFYING
    )
    described = token.lower in lexicon.DESCRIPTIVE or (
        indefinite and plain and head.child("prep", "relcl", "acl") is not None
    )
    return described and head.lemma not in TIME_WORDS and f"{token.lemma} {head.lemma}" not in _set_phrases()


def _adverb(token: Token, head: Token, aside: bool) -> bool:
    if token.children or head.dep in ("prep", "pobj") or (head.lemma in lexicon.NEEDS_SETTING and token.i > head.i):
        return False
    if token.lower == "here":
        return head.lemma in SPEECH
    if token.lower in ("so", "then", "rather"):
        return token.i == 0
    return token.lower in lexicon.ADVERBS and not (token.lower in ("even", "just") and head.pos not in ("VERB", "ADJ"))


def _takes_setting(token: Token, head: Token) -> bool:
    return head.pos in ("VERB", "AUX") and (token.i < head.i or head.lemma not in lexicon.NEEDS_SETTING)


def _time(token: Token, head: Token, aside: bool) -> bool:
    """A point in time may go. A rate or a duration is part of the claim, and so is the period of a count."""
    measured = any(child.dep == "nummod" or child.lower in ("a", "an", "every", "each") for child in token.children)
    if measured or token.tag == "NNS" or (is_counted(head) and token.lemma in ("week", "month", "year")):
        return False
    return (token.entity in lexicon.TIMES or token.lemma in TIME_WORDS) and _takes_setting(token, head)


def _preposition(token: Token, head: Token, aside: bool) -> bool:
    target = token.child("pobj")
    if target is None or token.child("conj", "cc"):
        return False
    if aside and (target.lower in lexicon.LINKS or (token.lower in lexicon.AFTERTHOUGHTS and token.i > head.i)):
        return True
    # What follows a comma here is more likely the next item of a list.
    if any(word.dep in ("appos", "conj") and word.pos == "NOUN" for word in token.subtree()):
        return False
    if (is_counted(head) and token.lower != "on") or (head.tag in ("VBZ", "VBP") and head.lemma not in SPEECH):
        return False
    timed = token.lower in ("in", "on", "at") and target.entity in lexicon.TIMES and target.tag != "NNS"
    placed = token.lower in ("in", "at", "near", "outside", "across") and target.entity in lexicon.PLACES
    if head.pos in ("NOUN", "PROPN"):
        # Only what is named or indefinite is still the same thing without its setting.
        definite = any(det.lower == "the" for det in head.dependents("det")) and head.pos == "NOUN"
        return (timed or placed or token.lower == "during") and not definite and head.dep not in ("attr", "nsubj")
    if head.lemma in SPEECH and token.lower in ("in", "at"):
        return True
    return (timed or placed or token.lower in lexicon.CIRCUMSTANCES) and _takes_setting(token, head)


def _adverbial_clause(token: Token, head: Token, aside: bool) -> bool:
    opening = {child.lower for child in token.dependents("mark", "advmod") if child.i < token.i}
    if opening & {"if", "unless", "until", "whether"} or head.pos not in ("VERB", "AUX") or not token.children:
        return False
    if "when" in opening and token.i < head.i:
        return False
    if opening & lexicon.CLAUSE_MARKS:
        return aside or (head.tag in ("VBD", "VBN") and "as" not in opening and _takes_setting(token, head))
    return aside and token.tag in ("VBG", "VBN") and token.child(*SUBJECTS, "mark") is None


def _aside(token: Token, head: Token, aside: bool) -> bool:
    # A second aside may describe the end of the first: "Vey, who leads Renew, a charity".
    if any(other.i > token.i for other in head.dependents("appos", "relcl")):
        return False
    return aside and token.i > head.i and next(filter(is_word, token.subtree())).lower != "that"


def _apposition(token: Token, head: Token, aside: bool) -> bool:
    # A list is often parsed as appositions, and a name says more than its description does.
    listed = token.child("conj", "appos") or head.child("conj", "cc") or head.dep in ("conj", "appos")
    return _aside(token, head, aside) and not listed and (head.pos == "PROPN" or head.pos == token.pos == "NOUN")


def _last_conjunct(token: Token, head: Token, aside: bool) -> bool:
    joined = [joiner.lower for joiner in head.dependents("cc")] == ["and"] and head.dependents("conj") == [token]
    # Two verbs may share an object: "arrested and charged him".
    whole = token.i - head.i > 3 and head.child("preconj") is None
    return joined and whole and head.head is None and token.pos in ("VERB", "AUX") and head.child("ccomp") is None


def _interjection(token: Token, head: Token, aside: bool) -> bool:
    return aside and token.lower in ("well", "now", "oh", "okay")


def _opening_conjunction(token: Token, head: Token, aside: bool) -> bool:
    return token.i == 0 and token.lower in ("and", "but", "yet")


def _that(token: Token, head: Token, aside: bool) -> bool:
    verb = head.head
    follows_say = verb is not None and verb.lemma == "say" and verb.i == token.i - 1
    return token.lower == "that" and follows_say and not token.children


RULES: dict[str, Rule] = {
    "amod": _adjective,
    "advmod": _adverb,
    "npadvmod": _time,
    "prep": _preposition,
    "advcl": _adverbial_clause,
    "intj": _interjection,
    "relcl": _aside,
    "acl": _aside,
    "appos": _apposition,
    "conj": _last_conjunct,
    "cc": _opening_conjunction,
    "mark": _that,
}
