"""From deleted words to single edits that can be made independently of one another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from themeflow.etl.annotate.cuts.deletion import deletion_edits, is_separator, is_word
from themeflow.etl.language.edits import Edit, apply_edits
from themeflow.etl.language.syntax import Sentence, Token


@dataclass(frozen=True, slots=True)
class Deletion:
    """The positions of some adjacent words."""

    words: tuple[int, ...]
    kind: str


@dataclass(frozen=True, slots=True)
class Requirement:
    """Tokens `start` up to `end` mislead outside their article. They may be dropped, or reworded by `rewording`."""

    start: int
    end: int
    kind: str
    droppable: bool
    rewording: Edit | None = None


def deletion_of(tokens: Iterable[Token], kind: str) -> Iterator[Deletion]:
    if places := tuple(token.i for token in tokens if is_word(token)):
        yield Deletion(places, kind)


def splice(sentence: Sentence, deletion: Deletion, first: int) -> Edit | None:
    """One edit that takes the words with their comma and space, or None if it would touch a quotation or leave nothing.

    `first` is the position at which the sentence starts, after any connective.
    """
    tokens, (start, end) = sentence.tokens, (deletion.words[0], deletion.words[-1] + 1)
    if not any(map(is_word, tokens[first:start])):
        while is_separator(sentence, end):
            end += 1
        if start != first or not any(map(is_word, tokens[end:])):
            return None
        return Edit(tokens[start].start, tokens[end].start, "", deletion.kind)
    if is_dash(sentence, start - 1) and is_dash(sentence, end) and end + 1 < len(tokens) and start > 1:
        unspaced = tokens[end].end == tokens[end + 1].start
        edits: Sequence[Edit] = [Edit(tokens[start - 2].end, tokens[end].end, " " * unspaced, deletion.kind)]
    else:
        edits = deletion_edits(sentence, deletion.words, deletion.kind)
    low, high = edits[0].start, max(edit.end for edit in edits)
    if any(low < token.end and token.start < high for token in tokens if token.quoted):
        return None
    edited = apply_edits(sentence.text, edits)
    edit = Edit(low, high, edited[low : len(edited) - (len(sentence.text) - high)], deletion.kind)
    return None if _strands_verb(sentence, start, end, edit) else edit


def is_dash(sentence: Sentence, i: int) -> bool:
    return is_separator(sentence, i) and sentence.tokens[i].text not in (",", ";", ":")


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


def independent(sentence: Sentence, optional: Sequence[Deletion], drops: Sequence[Deletion], first: int) -> list[Edit]:
    """The optional deletions as edits. `drops` are the required ones.

    Neighbours may each count on the other's comma. Then the shorter, or the optional one, is offered only together
    with the other.
    """
    edits = {cut: edit for cut in (*optional, *drops) if (edit := splice(sentence, cut, first))}
    following = _next_words(sentence) if len(edits) > 1 else {}
    pairs = [(a, b) for a in edits for b in edits if following.get(a.words[-1]) == b.words[0]]
    withdrawn, joined = set(drops), []
    for left, right in pairs:
        choices = sorted((cut for cut in (left, right) if cut not in drops), key=lambda cut: len(cut.words))
        if not choices:
            continue
        both = splice(sentence, Deletion(left.words + right.words, choices[-1].kind), first)
        apart = edits[left].end <= edits[right].start
        if both and apart and _result(sentence, both) == _result(sentence, edits[left], edits[right]):
            continue
        if apart or len(choices) == 1:
            withdrawn.add(choices[0])
        if both:
            joined.append(both)
    offered = (*(edit for cut, edit in edits.items() if cut not in withdrawn), *joined)
    return sorted({(edit.start, edit.end): edit for edit in offered}.values())


def _next_words(sentence: Sentence) -> dict[int, int]:
    places = [token.i for token in sentence.tokens if is_word(token)]
    return dict(pairwise(places))


def _result(sentence: Sentence, *edits: Edit) -> str:
    return apply_edits(sentence.text, edits)
