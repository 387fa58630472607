"""An argument's wording, shortened."""

from themeflow.etl.language.clauses import ASIDES
from themeflow.etl.language.syntax import Sentence, Token
from themeflow.graph.themes.propositions import Participant

# What a long phrase loses, in this order, until it is short enough.
_PRUNINGS = (ASIDES - {"acl"} | {"dep"}, ASIDES | {"dep"}, ASIDES | {"dep", "prep", "npadvmod", "ccomp"})
_LONGEST_PHRASE = 12
_ENCLOSING = frozenset({"``", "''", "-LRB-", "-RRB-"})


def phrase(participant: Participant, sentence: Sentence) -> str:
    """An argument's wording without its asides and, while it is long, without its outer modifiers."""
    kept = sentence.tokens[participant.start : participant.end]
    if len(kept) == 1:
        return kept[0].text
    for pruned in _PRUNINGS:
        if cut := [word for word in kept if word.dep in _PRUNINGS[-1] and _is_cut(word, pruned)]:
            spine = {participant.head, *participant.head.ancestors()}
            dropped = {word for top in cut if top not in spine for word in top.subtree()}
            kept = [word for word in kept if word not in dropped]
        if len(kept) <= _LONGEST_PHRASE:
            break
    while kept[-1] is not participant.head and (kept[-1].dep in ("cc", "punct") or kept[-1].tag == "POS"):
        kept.pop()
    return _spell(kept[1:] if kept[0].dep == "cc" and len(kept) > 1 else kept)


def _is_cut(word: Token, pruned: frozenset[str]) -> bool:
    """Never the "of" in "thousands of people", nor part of a name."""
    if word.dep not in pruned:
        return word.dep == "prep" and word.lower in ("including", "according")
    return word.lower != "of" and (not word.entity or word.entity_start or word.dep == "appos")


def _spell(words: list[Token]) -> str:
    """Join words as the sentence does, without quotation marks or the punctuation that stood around a cut."""
    text, end = "", 0
    for word in words:
        if word.tag not in _ENCLOSING and not (word.dep == "punct" and _is_stranded(word, words)):
            text += " " + word.text if word.start > end else word.text
            end = word.end
    return text.strip(" ,;:_-")


def _is_stranded(mark: Token, words: list[Token]) -> bool:
    present = {word.i for word in words}
    listing = mark.text == "," and mark.head is not None and mark.head.child("conj")
    return mark.i + 1 not in present or not (listing or mark.i - 1 in present)
