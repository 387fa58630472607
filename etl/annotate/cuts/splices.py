"""From deleted words to single edits that can be made independently of one another."""

from collections.abc import Sequence
from itertools import pairwise

from themeflow.etl.annotate.cuts.deletion import Cut, deletion_edits, is_separator, is_word
from themeflow.etl.language.edits import Edit, apply_edits
from themeflow.etl.language.syntax import Sentence


def splice(sentence: Sentence, cut: Cut, first: int) -> Edit | None:
    """One edit that takes the words with their comma and space, or None if it would touch a quotation or leave nothing.

    `first` is the position at which the sentence starts, after any connective.
    """
    tokens, (start, end) = sentence.tokens, (cut.words[0], cut.words[-1] + 1)
    if not any(map(is_word, tokens[first:start])):
        while is_separator(sentence, end):
            end += 1
        if start != first or not any(map(is_word, tokens[end:])):
            return None
        return Edit(tokens[start].start, tokens[end].start, "", cut.kind)
    edits = deletion_edits(sentence, cut.words, cut.kind)
    low, high = edits[0].start, max(edit.end for edit in edits)
    if any(low < token.end and token.start < high for token in tokens if token.quoted):
        return None
    edited = apply_edits(sentence.text, edits)
    edit = Edit(low, high, edited[low : len(edited) - (len(sentence.text) - high)], cut.kind)
    return None if _strands_verb(sentence, start, end, edit) else edit


def _strands_verb(sentence: Sentence, start: int, end: int, edit: Edit) -> bool:
    """Whether an aside leaves its comma before a verb, as in "Vey, resigned". Only a wrong parse asks for that."""
    following = next((token for token in sentence.tokens[end:] if is_word(token)), None)
    if following is None or following.tag not in ("VBD", "VBN", "VBZ", "VBP", "MD") or following.lemma == "say":
        return False
    if start < 2 or not is_separator(sentence, start - 1):
        return False
    last = sentence.tokens[start - 2]
    earlier_aside = any(
        above.dep in ("appos", "relcl") and above.subtree()[-1].i < start for above in (last, *last.ancestors())
    )
    return not earlier_aside and "," in edit.replacement + sentence.text[edit.end : following.start]


def independent(sentence: Sentence, optional: Sequence[Cut], drops: Sequence[Cut], first: int) -> list[Edit]:
    """The optional cuts as edits. `drops` are the required ones.

    Neighbours may each count on the other's comma. Then the shorter, or the optional one, is offered only together
    with the other.
    """
    text = sentence.text
    edits = {cut: edit for cut in (*optional, *drops) if (edit := splice(sentence, cut, first))}
    following = dict(pairwise(token.i for token in sentence.tokens if is_word(token))) if len(edits) > 1 else {}
    pairs = [(a, b) for a in edits for b in edits if following.get(a.words[-1]) == b.words[0]]
    withdrawn, joined = set(drops), []
    for left, right in pairs:
        choices = sorted((cut for cut in (left, right) if cut not in drops), key=lambda cut: len(cut.words))
        if not choices:
            continue
        kind = "central" if "central" in (left.kind, right.kind) else choices[-1].kind
        both = splice(sentence, Cut(left.words + right.words, kind), first)
        apart = edits[left].end <= edits[right].start
        if both and apart and apply_edits(text, [both]) == apply_edits(text, [edits[left], edits[right]]):
            continue
        if apart or len(choices) == 1:
            withdrawn.add(choices[0])
        if both:
            joined.append(both)
    offered = (*(edit for cut, edit in edits.items() if cut not in withdrawn), *joined)
    return sorted({(edit.start, edit.end): edit for edit in offered}.values())
