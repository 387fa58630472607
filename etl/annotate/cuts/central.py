"""Which cuts would take a sentence's central fact: its event, the place of that, or its toll, sum or verdict.

The same words in a side clause only retell: "Vey toured the town, where a flood killed 12" may lose its end.
"""

from collections.abc import Sequence

from themeflow.etl.annotate.cuts import lexicon
from themeflow.etl.annotate.cuts.deletion import Cut
from themeflow.etl.language.clauses import PARTICIPANTS
from themeflow.etl.language.entities import PLACE_TYPES, TIME_TYPES
from themeflow.etl.language.speech import FRAMING, SPEECH
from themeflow.etl.language.syntax import Sentence, Token
from themeflow.etl.language.word_lists import word_set

_DEATHS = word_set("kill die dead death fatality life drown perish toll")
_CASUALTIES = _DEATHS | word_set("injure injured injury wound wounded hurt missing casualty sicken")
_VERDICTS = word_set("convict acquit sentence guilty jail imprison fine")
_MANY = word_set("all both dozen score hundred thousand everyone")


def is_central(sentence: Sentence, cut: Cut) -> bool:
    tokens, top = sentence.tokens, cut.top
    start, end = cut.words[0], cut.words[-1] + 1
    if cut.kind in ("attribution", "modifier", "that") or sentence.word_at(start - 1) == "(":
        return False
    lost, kept = tokens[start:end], [*tokens[:start], *tokens[end:]]
    if _has_place(lost) and _has_unplaced_figure(kept):
        return True
    if top is None or top.head is None:
        return _has_outcome(lost, kept)
    if top.dep in ("relcl", "acl"):
        # "A bomb, which killed 12, went off" brings the news that "the bomb, which killed 12," recalls.
        noun = top.head
        new = any(word.lower in ("a", "an") for word in noun.children) and noun.dep in PARTICIPANTS
        return new and noun.head is not None and _is_main(noun.head) and _has_outcome(lost, kept)
    if not _is_main(top.head):
        return False
    if top.dep == "conj" or _is_participle(top) or top.lower == "with":
        return _has_outcome(lost, kept)
    if top.head.lemma in SPEECH:
        return False
    # "Twelve died when a ferry sank" has its event in the clause.
    told = any(token.lemma in lexicon.UNFORESEEN for token in kept)
    if top.i > top.head.i and not told and top.head.lemma in _CASUALTIES:
        return True
    target = top.child("pobj")
    if target is not None and target.entity in PLACE_TYPES:
        return True
    return top.dep == "prep" and top.lower != "after" and _has_place(lost) and not _has_place(kept)


def _is_participle(verb: Token) -> bool:
    return verb.dep == "advcl" and verb.tag == "VBG" and verb.child("mark", "aux") is None


def _is_main(verb: Token) -> bool:
    """The main verb, what it reports, and what is joined to those or follows from them."""
    while verb.head is not None:
        if not (verb.dep == "conj" or _is_participle(verb) or (verb.dep == "ccomp" and verb.head.lemma in FRAMING)):
            return False
        verb = verb.head
    return True


def _has_outcome(lost: Sequence[Token], kept: Sequence[Token]) -> bool:
    """The injured may go where the dead stay, and so may a second sum."""
    if _has_toll(lost, _DEATHS) or (_has_toll(lost, _CASUALTIES) and not _has_toll(kept, _DEATHS)):
        return True
    if any(token.entity == "MONEY" for token in lost) and all(token.entity != "MONEY" for token in kept):
        return True
    return any(token.lemma in _VERDICTS and (token.pos == "VERB" or token.lower == "guilty") for token in lost)


def _has_toll(tokens: Sequence[Token], harms: frozenset[str]) -> bool:
    counted = any((t.tag == "CD" and t.entity not in ("DATE", "TIME")) or t.lemma in _MANY for t in tokens)
    return counted and any(token.lemma in harms for token in tokens)


def _has_unplaced_figure(tokens: Sequence[Token]) -> bool:
    """With no place or name of its own, "the toll reached 85" would pass for that of the sentence before."""
    counted = any(token.entity in ("CARDINAL", "PERCENT", "QUANTITY") and token.lower != "one" for token in tokens)
    named = (token for token in tokens if token.pos == "PROPN" or token.entity == "NORP")
    return counted and all(token.entity in TIME_TYPES for token in named)


def _has_place(tokens: Sequence[Token]) -> bool:
    return any(token.entity in PLACE_TYPES for token in tokens)
