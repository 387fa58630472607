"""The phrases that a statement may do without, and how long it must be to lose each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from themeflow.etl import wordnet
from themeflow.etl.annotate.cuts.boundaries import is_doubtful, is_set_off, stops_short
from themeflow.etl.annotate.cuts.clauses import clause_cuts
from themeflow.etl.annotate.cuts.deletion import Cut, is_separator, is_word
from themeflow.etl.annotate.cuts.guards import is_restricting
from themeflow.etl.language.clauses import ASIDES, COMPLEMENTS
from themeflow.etl.language.negation import modal_of
from themeflow.etl.language.syntax import FINITE, NOMINAL, Sentence, Token, is_verb

# A statement loses no clause once it is short, and no detail unless it is long.
SHORT, LONG = 12, 18
_CIRCUMSTANCES = ("after", "while", "during", "amid", "following", "despite")
_SETTINGS = frozenset({*_CIRCUMSTANCES, "as", "with", "before", "because", "at"})
_PASSING_DAYS = frozenset({"today", "yesterday", "tonight"})
_CUTTABLE = frozenset({*ASIDES, "npadvmod", "conj", "prep"})
_DASHES = frozenset({"--", "—", "_", "-", "–", ";"})


class Aside(NamedTuple):
    """A cut that is made above a `length`, unless the word stated, or one above it, is at a position in `hold`."""

    length: int
    cut: Cut
    hold: tuple[int, ...]


def asides(sentence: Sentence, words: Sequence[Token]) -> list[Aside]:
    """Those of a clause, in the order in which to cut them."""
    phrases = ((token, _cut_at(sentence, token)) for token in words if token.dep in _CUTTABLE)
    found = [*_dashed(sentence), *(Aside(*own, (token.i,)) for token, own in phrases if own)]
    return sorted((each for each in found if each.cut.words), key=lambda each: (each.length, -each.cut.words[0]))


def _dashed(sentence: Sentence) -> Iterator[Aside]:
    """What dashes or a semicolon set off."""
    if not _DASHES.isdisjoint([token.text for token in sentence.tokens]):
        for cut in clause_cuts(sentence):
            after = next(filter(is_word, sentence.tokens[cut.words[-1] + 1 :]), None) if cut.words else None
            if cut.kind != "conjunct" and (after is None or after.tag in FINITE):
                yield Aside(0, cut, cut.words)


def _cut_at(sentence: Sentence, token: Token) -> tuple[int, Cut] | None:
    """The cut of the phrase that a word heads, with the length above which it is made."""
    head = token.head
    if head is None or token.quoted:
        return None
    if token.dep == "npadvmod" and token.lower in _PASSING_DAYS and not token.children:
        return None if is_restricting(token) else (0, Cut.of([token], "date", token))
    if token.dep not in ASIDES and not (token.dep in ("conj", "prep") and is_verb(head)):
        return None
    joiners = [cc for cc in head.dependents("cc") if cc.i < token.i] if token.dep == "conj" else []
    cut = Cut.of([*joiners[-1:], *token.subtree()], "clause", token)
    need = _length_needed(sentence, token, head, cut) if cut.words else None
    if need is None or is_doubtful(sentence, token, cut.words) or stops_short(sentence, cut.words):
        return None
    return need, cut


def _length_needed(sentence: Sentence, token: Token, head: Token, cut: Cut) -> int | None:
    if is_set_off(sentence, cut.words):
        if _is_aside(sentence, token, head, cut):
            return 0 if token.dep in ("appos", "relcl") else LONG if token.i < head.i else SHORT
    elif _closes(sentence, cut) and token.i > head.i:
        late = _is_afterthought(sentence.tokens[cut.words[0]], token, head)
        if (late or _is_detail(sentence, token, head, cut)) and not is_restricting(token):
            return SHORT if late else LONG
    return None


def _is_aside(sentence: Sentence, token: Token, head: Token, cut: Cut) -> bool:
    lost = sentence.tokens[cut.words[0] : cut.words[-1] + 1]
    if token.dep in ("appos", "relcl", "conj") and any(word.text == "," for word in lost):
        # What follows its own closing comma may be the rest of the main clause.
        return False
    if token.dep == "appos":
        # The name in "her lawyer, Ana Roth," says who is meant, and the state in "Orlen, Ohio," which town.
        return head.pos == "PROPN" and token.pos == "NOUN" and not head.child("conj") and not token.child("conj")
    if token.dep == "conj":
        return sentence.tokens[cut.words[0]].lower == "and" and _is_last_verb(token, head)
    before = sentence.token_at(cut.words[0] - 2)
    if before and before.tag in ("VBN", "VBG") and lost[0].tag == before.tag:
        return False  # the rest of a list: "fish caught, cleaned and sold"
    if before and before.i < token.i and _lacks_noun(before):
        return False
    if head.pos in NOMINAL:
        return True
    if token.i > head.i:
        return not is_restricting(token) and _is_complete(head, token) and not _completes(sentence, token, head)
    # "To critics, ..." gives a source, "Since May, ..." a limit, and anything before a "would" may be its condition.
    setting = lost[0].lower in _SETTINGS or lost[0].tag in ("VBG", "VBN")
    return setting and not is_restricting(token) and modal_of(head) is None


def _completes(sentence: Sentence, token: Token, verb: Token) -> bool:
    """Whether the verb may need a phrase whose comma only closes an aside: "described Vey, a clerk, as the leader"."""
    if token.dep != "prep" or token.lower in _CIRCUMSTANCES:
        return False
    between = sentence.tokens[verb.i : token.i]
    return token.lower == "as" or sum(word.text == "," for word in between) > 1


def _lacks_noun(word: Token) -> bool:
    """The "sealed" of "a sealed, heated case"."""
    return word.child("det") is not None and word.pos != "PROPN" and not wordnet.senses(word.lemma, "NOUN")


def _closes(sentence: Sentence, cut: Cut) -> bool:
    return is_separator(sentence, cut.words[-1] + 1) or not any(map(is_word, sentence.tokens[cut.words[-1] + 1 :]))


def _is_afterthought(opener: Token, token: Token, head: Token) -> bool:
    """A closing "after ..." or "and ..." with no comma before it."""
    if not is_verb(head) or not _is_main(head):
        return False
    if token.dep == "conj":
        return opener.lower == "and" and _is_last_verb(token, head)
    return opener.lower in _CIRCUMSTANCES and _is_complete(head, token) and not head.child("aux")


def _is_detail(sentence: Sentence, token: Token, head: Token, cut: Cut) -> bool:
    """A closing time or reason of the main verb, or a clause about a name."""
    opener = sentence.tokens[cut.words[0]]
    if token.dep == "relcl":
        return opener.lower in ("where", "which", "who") and head.pos == "PROPN"
    told = opener.lower in (*_CIRCUMSTANCES, "because", "when", "as", "since")
    past = (head.child("aux", "auxpass") or head).lower in ("has", "have") or head.tag in ("VBD", "VBN")
    return told and token.dep == "advcl" and past and _is_main(head) and _is_complete(head, token)


def _is_main(verb: Token) -> bool:
    return all(above.dep in ("ROOT", "ccomp", "conj") for above in (verb, *verb.ancestors()))


def _is_last_verb(token: Token, head: Token) -> bool:
    """Of two: without its last, a list of three would lack its "and"."""
    alike = is_verb(token) and (token.tag != "VBG" or head.tag == "VBG" or token.child("aux") is not None)
    return alike and head.dep != "conj" and _is_complete(head, token) and len(head.dependents("conj")) == 1


def _is_complete(verb: Token, lost: Token) -> bool:
    """False of the "came" of "it came after ...", and of the "occurred" of "it occurred as ..."."""
    before = [child for child in verb.children if child.i < lost.i]
    if any(child.dep in (*COMPLEMENTS, "agent") for child in before):
        return True
    return verb.lemma not in ("be", "come") and any(child.dep == "prep" and child.i > verb.i for child in before)
