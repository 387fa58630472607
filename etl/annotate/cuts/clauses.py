"""Optional cuts that are no single phrase: what dashes or a semicolon set apart, and a first clause."""

import re
from collections.abc import Iterator, Sequence

from themeflow.etl.annotate.cuts import lexicon
from themeflow.etl.annotate.cuts.deletion import Cut, is_dash
from themeflow.etl.language.clauses import COMPLEMENTS, SUBJECT_SLOTS, is_clause
from themeflow.etl.language.leaning import POINTING_BACK
from themeflow.etl.language.negation import is_negation
from themeflow.etl.language.speech import IMPUTING
from themeflow.etl.language.syntax import Sentence, Token

_QUALIFYING = ("but", "or", "yet", "though", "although", "only")
_LOOKBACK = re.compile(r" (?:\w+ ){0,3}(hour|day|week|month|year)s? after (?!\1\b)")


def clause_cuts(sentence: Sentence) -> Iterator[Cut]:
    yield from _asides(sentence)
    yield from _after_semicolon(sentence)
    yield from _first_conjunct(sentence)
    yield from _comment(sentence)
    yield from _lookback(sentence)


def _asides(sentence: Sentence) -> Iterator[Cut]:
    tokens = sentence.tokens
    dashes = [token.i for token in tokens if not token.text.isalnum() and is_dash(sentence, token.i)]
    if len(dashes) not in (1, 2) or not is_clause(sentence.root):
        return
    first, end = dashes[0] + 1, dashes[1] if len(dashes) == 2 else len(tokens)
    inside = tokens[first:end]
    if first < 2 or not inside or inside[0].lower in _QUALIFYING or first <= sentence.root.i < end:
        return
    tops = [t for t in inside if t.head is not None and not first <= t.head.i < end and t.dep != "punct"]
    needed = any(top.dep in (*SUBJECT_SLOTS, *COMPLEMENTS, "pobj") for top in tops)
    # A single dash often brings what the sentence was leading up to.
    afterthought = first > 12 and sentence.root.lemma not in ("be", "have") and inside[0].tag != "CC"
    # After a common noun, it often says what is meant: "a certain clientele -- smugglers".
    afterthought &= tokens[first - 2].pos != "NOUN" or inside[0].lower in ("a", "an") or inside[0].tag == "VBG"
    if not needed and (len(dashes) == 2 or afterthought):
        yield Cut.of(inside, "aside")


def _comment(sentence: Sentence) -> Iterator[Cut]:
    """A closing ", a move that ...", wherever the parser has hung it."""
    tokens = sentence.tokens
    for noun in tokens[sentence.root.i + 1 :]:
        if noun.lemma in lexicon.MOVES and noun.dep in ("appos", "npadvmod") and noun.child("relcl", "acl"):
            phrase = noun.subtree()
            opens = phrase[0].lower in ("a", "an") and sentence.word_at(phrase[0].i - 1) == ","
            if opens and phrase[-1].i >= len(tokens) - 2:
                yield Cut.of(phrase, "clause", noun)


def _lookback(sentence: Sentence) -> Iterator[Cut]:
    """A closing ", a week after ...", whose clause the parser often takes for a phrase and a second verb."""
    tokens = sentence.tokens
    comma = next((token.i for token in reversed(tokens) if token.text == ","), 0)
    if comma > sentence.root.i and is_clause(sentence.root) and _LOOKBACK.match(sentence.text, tokens[comma].end):
        yield Cut.of(tokens[comma + 1 :], "clause")


def _after_semicolon(sentence: Sentence) -> Iterator[Cut]:
    tokens = sentence.tokens
    marks = [token.i for token in tokens if token.text == ";"]
    if len(marks) != 1:
        return
    left, right = tokens[: marks[0]], tokens[marks[0] + 1 :]
    if any(map(is_negation, left)):
        return  # "It is not X; it is Y"
    if _stands_alone(left) and _stands_alone(right) and not any(t.lower in (*_QUALIFYING, "however") for t in right):
        yield Cut.of(right, "clause")


def _stands_alone(part: Sequence[Token]) -> bool:
    tops = (t for t in part if t.head is None or not part[0].i <= t.head.i <= part[-1].i)
    return any(is_clause(top) and top.child("mark") is None for top in tops)


def _first_conjunct(sentence: Sentence) -> Iterator[Cut]:
    """The first of two clauses joined by "and", if nothing in the second leans on it."""
    root, tokens = sentence.root, sentence.tokens
    second, joiner = root.child("conj"), root.child("cc")
    if second is None or joiner is None or joiner.lower != "and" or not (is_clause(root) and is_clause(second)):
        return
    rest = second.subtree()
    opens = next(child for child in root.children if child.dep != "punct").dep in SUBJECT_SLOTS
    reports = any(token.lemma in IMPUTING for token in tokens[: joiner.i])
    if reports or not opens or rest[0].i != joiner.i + 1 or tokens[joiner.i - 1].text != "," or len(rest) < 8:
        return
    subject = second.child(*SUBJECT_SLOTS)
    named = subject is not None and subject.pos == "PROPN"
    if named and not any(token.pos == "PRON" or token.lower in POINTING_BACK for token in rest):
        yield Cut.of(tokens[: joiner.i + 1], "conjunct")
