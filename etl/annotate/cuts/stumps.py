"""Whether a cut would leave a stump. A wrong parse proposes such cuts, so the words count here as well as the tree."""

from collections.abc import Sequence

from themeflow.etl.annotate.cuts import lexicon
from themeflow.etl.annotate.cuts.deletion import Cut, is_word
from themeflow.etl.language.clauses import auxiliaries
from themeflow.etl.language.entities import TIME_TYPES
from themeflow.etl.language.speech import SPEECH
from themeflow.etl.language.syntax import NOMINAL, Sentence, Token, is_verb

_CLAUSES = ("advcl", "ccomp", "relcl", "acl", "xcomp")
_SUBORDINATING = ("when", "where", "which", "who", "whose", "because", "while", "whether")


def leaves_stump(sentence: Sentence, cut: Cut) -> bool:
    tokens, top = sentence.tokens, cut.top
    start, end = cut.words[0], cut.words[-1] + 1
    before, lost, after = tokens[:start], tokens[start:end], tokens[end:]
    if cut.kind in ("attribution", "that") or sentence.word_at(start - 1) == "(":
        return False
    if cut.kind == "modifier":
        return top is not None and top.head is not None and top.head.lemma in lexicon.AMOUNTS
    if _takes_verb(before, lost, after) or _takes_complement(before, lost, after) or _takes_antecedent(lost, after):
        return True
    return top is not None and (_is_misparsed(top) or _takes_point(top, lost) or _bares_verb(top, before, after))


def _is_misparsed(top: Token) -> bool:
    """Whether the tree at or above a phrase has a shape that English does not."""
    for token in (top, *top.ancestors()):
        head = token.head
        if head is None:
            return token.pos in NOMINAL
        if token.dep == "dep" or (token.dep in _CLAUSES and token.pos in NOMINAL):
            return True
        if token.dep == "appos" and is_verb(head):
            return True
        # "Invited water and power experts": a bare verb is joined to one with a tense.
        if token.dep == "conj" and token.tag == "VB" != head.tag and not auxiliaries(token):
            return True
    return False


def _takes_verb(before: Sequence[Token], lost: Sequence[Token], after: Sequence[Token]) -> bool:
    """As in "when the board~~, led by Vey, voted~~"."""
    if not any(map(is_verb, lost)) or any(map(is_verb, after)):
        return False
    last = next((token for token in reversed(before) if is_verb(token) or token.lower in _SUBORDINATING), None)
    return last is None or not is_verb(last)


def _takes_complement(before: Sequence[Token], lost: Sequence[Token], after: Sequence[Token]) -> bool:
    """As in "urged Vey ~~during their talks to resign~~", wherever the parser has hung the complement."""
    for word in before:
        marker = lexicon.COMPLETED_BY.get(word.lemma)
        if marker and any(token.lower == marker for token in lost):
            kept = [*before[word.i :], *after]
            if all(token.lower not in (marker, "that") for token in kept):
                return True
    return False


def _takes_antecedent(lost: Sequence[Token], after: Sequence[Token]) -> bool:
    """As in "~~Seeing two boats,~~ Vey hailed one" and "Vey was held ~~after police came~~, saying ..."."""
    speaks = len(after) > 1 and after[0].text == "," and after[1].tag == "VBG" and after[1].lemma in SPEECH
    if speaks and any(token.dep == "nsubj" for token in lost):
        return True
    stands_in = any(token.lower == "one" and token.dep in ("dobj", "pobj") and not token.children for token in after)
    return stands_in and any(token.tag == "NNS" for token in lost)


def _takes_point(top: Token, lost: Sequence[Token]) -> bool:
    """What "Orlen is one of several ports" leads up to, or an infinitive that an aside has parted from its noun."""
    if top.dep in ("relcl", "acl") and lost[0].tag == "TO":
        return True
    among = any(
        above.lower in ("one", "among") and above.head is not None and above.head.lemma == "be"
        for above in top.ancestors()
    )
    return among and any(token.dep in ("relcl", "acl") for token in lost)


def _bares_verb(top: Token, before: Sequence[Token], after: Sequence[Token]) -> bool:
    """As in "and was diagnosed on Monday ~~after a test~~", whose day may go as well."""
    verb = top.head
    if verb is None or verb.pos != "VERB" or verb.i > top.i or top.dep == "conj" or before[-1].text == ",":
        return False
    between = (token for token in before[verb.i + 1 :] if is_word(token) and token.entity not in TIME_TYPES)
    if any(token.lower not in ("on", "here") for token in between):
        return False
    whole = verb.lemma in lexicon.HAPPENINGS | lexicon.HARMS or verb.lemma == "say"
    return not whole and not any(token.head is verb and is_word(token) for token in after)
