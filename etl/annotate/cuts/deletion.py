"""From a set of deleted words to edits that leave a clean sentence: spaces, commas, capital, article and final stop."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, pairwise

from themeflow.etl.language.edits import Edit
from themeflow.etl.language.syntax import Sentence, Token

SEPARATORS = frozenset({",", ";", ":", "--", "---", "—", "–", "_"})
_STOPS = frozenset(".!?")
_QUOTES = {'"': '"', "“": "”", "``": "''", "‘": "’", "`": "'", "'": "'", "«": "»"}
_CLOSERS = {"(": ")", "[": "]", "{": "}", **_QUOTES}
_WORD = re.compile(r"[^\W_]|[$£€%&]")
# What keeps a comma before it, and what keeps one after it when it comes ahead of its head.
_SET_OFF = frozenset({"appos", "relcl", "acl", "advcl", "conj", "cc", "parataxis", "prep"})
_FRONTED = frozenset({"advcl", "ccomp", "prep", "npadvmod"})
_TAKES_AN = re.compile(
    r"(?i:(?!eu|ewe|on(c?e)\b|u[bfklrstv][aeiou]|uni(?![mnd])|unanim|ukr|u\.)[aeiou]|hour|honest|hono|heir)"
    r"|8|1[18](?!\d)|[FHLMNRSX](\.|-|[A-Z]{1,2}\b)"
)


@dataclass(frozen=True, slots=True)
class Cut:
    """The positions of some adjacent words. If they are one phrase, `top` heads it."""

    words: tuple[int, ...]
    kind: str
    top: Token | None = field(default=None, compare=False)

    @classmethod
    def of(cls, tokens: Iterable[Token], kind: str, top: Token | None = None) -> "Cut":
        return cls(tuple(sorted(token.i for token in tokens if is_word(token))), kind, top)


@lru_cache(1 << 16)
def has_word(text: str) -> bool:
    return _WORD.search(text) is not None


def is_word(token: Token) -> bool:
    return token.text.isalnum() or has_word(token.text)


def is_separator(sentence: Sentence, i: int) -> bool:
    """Whether there is a token `i`, and it is a comma, a colon or a dash. A hyphen is a dash when spaced."""
    if not 0 <= i < len(sentence.tokens):
        return False
    token = sentence.tokens[i]
    return token.text in SEPARATORS or sentence.text[token.start - 1 : token.end + 1] == " - "


def is_dash(sentence: Sentence, i: int) -> bool:
    return is_separator(sentence, i) and sentence.tokens[i].text not in (",", ";", ":")


def enclosures(sentence: Sentence) -> list[tuple[int, int]]:
    """The positions of each pair of brackets or quotation marks."""
    pairs = []
    opened: list[Token] = []
    for token in sentence.tokens:
        if opened and token.text == _CLOSERS[opened[-1].text] and token.tag != "POS":
            pairs.append((opened.pop().i, token.i))
        elif token.text in _CLOSERS and not (token.text == "'" and token.tag != "``"):
            opened.append(token)
    return pairs


def article_for(article: str, following: str) -> str:
    """The "a" or "an" that this text takes, with the capital of the old one."""
    return article[0] + ("n" if _TAKES_AN.match(following) else "")


def deletion_edits(sentence: Sentence, deleted: Iterable[int], kind: str) -> tuple[Edit, ...]:
    """Edits that take out the words at these positions. What becomes of punctuation is decided here."""
    tokens = sentence.tokens
    gone = {i for i in deleted if is_word(tokens[i])}
    if not gone:
        return ()
    kept = [token.i for token in tokens if is_word(token) and token.i not in gone]
    if not kept:
        raise ValueError("A sentence cannot lose all of its words.")
    # A pair of marks stays while a word between them does.
    pairs = enclosures(sentence)
    staying = {i for pair in pairs if any(pair[0] < k < pair[1] for k in kept) for i in pair}
    changed: dict[int, str] = {}
    for before, after in pairwise([-1, *kept, len(tokens)]):
        gap = range(before + 1, after)
        if gap and (lost := [i for i in gap if i in gone]):
            marks = staying | set(_staying_separators(sentence, before, lost, after))
            gone.update(i for i in gap if i not in marks)
            if after == len(tokens):
                _close(sentence, before, gone, changed)
            elif before < 0:
                first = tokens[after].text
                changed[after] = first.capitalize() if first.islower() else first
            elif tokens[before].lower in ("a", "an") and tokens[before].tag == "DT":
                article = changed.get(before, tokens[before].text)
                changed[before] = article_for(article, sentence.text[tokens[after].start :])
    reworded = (
        Edit(tokens[i].start, tokens[i].end, text, kind) for i, text in changed.items() if text != tokens[i].text
    )
    return tuple(sorted([*_removals(sentence, gone, pairs, kind), *reworded]))


def _staying_separators(sentence: Sentence, before: int, lost: Sequence[int], after: int) -> list[int]:
    """Of the separators between two kept words, the one that is still needed, if any."""
    tokens = sentence.tokens
    if before < 0 or after == len(tokens) or (is_dash(sentence, lost[0] - 1) and is_dash(sentence, lost[-1] + 1)):
        return []
    marks = [i for i in range(before + 1, after) if is_separator(sentence, i)]
    outer = [i for i in marks if not lost[0] < i < lost[-1]]
    if strong := [i for i in outer if tokens[i].text in (";", ":")]:
        return strong[-1:]
    if not marks or marks[-1] < lost[0] or _closes(sentence, before, after):
        return (outer or marks)[-1:]
    if len(marks) > 1 or not outer:
        return outer[-1:] if _opens(sentence, after) else []
    # The comma after an opening phrase, or between two adjectives, goes with it.
    head = _top(tokens[lost[-1]], before, after).head
    return [] if head is not None and head.i >= after else outer


def _opens(sentence: Sentence, first: int) -> bool:
    """Whether a phrase that needs a comma before it starts at `first`."""
    top = _top(sentence.tokens[first], first - 1, len(sentence.tokens))
    starts = next(filter(is_word, top.subtree())).i == first
    return starts and top.dep in _SET_OFF and (top.dep != "prep" or top.tag == "VBG" or top.lower == "with")


def _top(token: Token, before: int, after: int) -> Token:
    """The highest of a token and its ancestors that can be reached without leaving the positions between these."""
    while token.head is not None and before < token.head.i < after:
        token = token.head
    return token


def _closes(sentence: Sentence, before: int, after: int) -> bool:
    """Whether a phrase that needs a closing comma now ends at `before`."""
    for token in (sentence.tokens[before], *sentence.tokens[before].ancestors()):
        words = [word.i for word in token.subtree() if is_word(word)]
        if token.head is None or words[-1] >= after:
            break
        if token.dep in _FRONTED and token.head.i >= after:
            return True
        if token.dep in _SET_OFF and is_separator(sentence, words[0] - 1):
            return True
    return False


def _close(sentence: Sentence, last: int, gone: set[int], changed: dict[int, str]) -> None:
    """End a sentence that has lost its last words with one stop, inside a quotation if a comma or stop was there."""
    tokens = sentence.tokens
    if tokens[last].text.endswith("."):
        return
    following = [token.text for token in tokens[last + 1 : last + 3]]
    if following[0] in {",", *_STOPS} and following[1] in _QUOTES.values() and last + 2 not in gone:
        gone.discard(last + 1)
        changed[last + 1] = "." if following[0] == "," else following[0]
    elif tokens[-1].text in _STOPS:
        gone.discard(tokens[-1].i)
    else:
        end = max(token.i for token in tokens if token.i not in gone)
        changed[end] = changed.get(end, tokens[end].text) + "."


def _removals(sentence: Sentence, gone: set[int], pairs: list[tuple[int, int]], kind: str) -> Iterator[Edit]:
    """One edit for each run of lost tokens, which leaves a space where the neighbours need one."""
    tokens = sentence.tokens
    for lost, group in groupby(range(len(tokens)), gone.__contains__):
        if not lost:
            continue
        run = [tokens[i] for i in group]
        before, after = run[0].i - 1, run[-1].i + 1
        start = tokens[before].end if before >= 0 else 0
        end = tokens[after].start if after < len(tokens) else len(sentence.text)
        if before < 0 or after == len(tokens) or any(before == a or after == b for a, b in pairs):
            yield Edit(start, end, "", kind)
        elif end > run[-1].end:
            yield Edit(start, end - 1, "", kind)
        else:
            word = tokens[after]
            spaced = (is_word(word) and word.tag != "POS") or any(after == a for a, _ in pairs)
            yield Edit(start, end, " " * spaced, kind)
