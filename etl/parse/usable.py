"""Which sentences a summary may show, and which tokens stand inside quotation marks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from themeflow.etl.language.clauses import SUBJECT_SLOTS
from themeflow.etl.language.syntax import FINITE

_MIN_WORDS = 3
_MAX_WORDS = 90
_QUOTE = re.compile('["“”«»]')
_OPENS = r"(?<![^\s(\[:—–])['‘](?!(?:em|n|til|tis|cause)\b|\d\ds?\b)(?=[\w\[$£€])"
_WITHIN = rf"(?:(?!{_OPENS})[^\n]){{1,2000}}?"
# An apostrophe looks like a closing mark, so one after a final "s" closes a quotation only if no other mark does.
# Single marks inside double ones are passed over, and a paragraph's opening mark may be closed in a later one.
_SINGLY_QUOTED = re.compile(
    r"""“[^“”\n]*”?|(?<!\w)"[^"\n]*"?|"""
    rf"{_OPENS}(?:(?P<long>{_WITHIN})(?<![s\s])['’](?!\w)|(?P<short>[^\n.!?]{{1,200}}?)(?<=s)['’](?!\w)"
    rf"|(?P<open>(?=[A-Z]){_WITHIN}(?<=[.!?]))$)",
    re.MULTILINE,
)
_ENDING = re.compile(r"""(?<!\.\.)(?<!\. )[.!?](?: ?["'”’»)])*$""")
_OPENING = re.compile(r"""(?:["'“‘«]+\[?)?(?:[^\W_]|[$£€])""")
# A list's number or a speaker's label, and then addresses, markup and a caption's pointers.
# Wording is judged in `language.furniture`.
_LABEL = re.compile(r"(?:\d\d?[.)]|[QA][.:]) |[A-Z][\w'’.-]*(?: [A-Z][\w'’.-]*){0,3}: ")
_MARKUP = re.compile(
    r"https?://|www\.|@(?<=\S@)\w|\w\.com/|©|\||\.\.{4}|----|<|>|\{|\}|\[(?:\d+|edit)\]|\(@\w"
    r"|, (?:left|right|center|centre),(?! (?:and|or) )|\((?:[LC]|left|right)\)"
)


@dataclass(frozen=True)
class Quotation:
    """The character ranges of a sentence that are quoted, and whether it holds both ends of each quotation."""

    ranges: tuple[tuple[int, int], ...]
    whole: bool


def quotations(text: str, spans: Sequence[tuple[int, int, int]]) -> list[Quotation]:
    """Follow quotation marks, double or single, through a document's sentences.

    A quotation that runs over several paragraphs is opened again in each, so each paragraph starts outside
    one, and a missing mark spoils no more than its own paragraph.
    """
    found = []
    text = _doubled(text)
    inside, current = False, None
    for start, end, paragraph in spans:
        inside = inside and paragraph == current
        current = paragraph
        sentence = text[start:end]
        ranges, opened, whole = [], 0, not inside
        for mark in _QUOTE.finditer(sentence):
            i = mark.start()
            if _opens(sentence, i, inside):
                # Opened twice: at a sentence's start, the earlier quotation was simply never closed.
                whole = i == 0 or (whole and not inside)
                inside, opened = True, opened if inside else i
            elif inside:
                ranges.append((opened, i + 1))
                inside = False
            elif not sentence[i - 1 : i].isdigit():  # inches
                ranges.append((ranges[-1][1] if ranges else 0, i + 1))
                whole = False
        if inside:
            ranges.append((opened, len(sentence)))
        found.append(Quotation(tuple(ranges), whole and not inside))
    return found


def _doubled(text: str) -> str:
    """The text with double marks for the single ones that enclose a quotation, and none inside those."""

    def double(match: re.Match[str]) -> str:
        words = match["long"] or match["short"] or match["open"]
        if words is None:
            return match[0]
        return f"“{_QUOTE.sub('_', words)}{'' if match['open'] else '”'}"

    return _SINGLY_QUOTED.sub(double, text)


def _opens(sentence: str, i: int, inside: bool) -> bool:
    if sentence[i] != '"':
        return sentence[i] in "“«"
    before, after = sentence[i - 1 : i], sentence[i + 1 : i + 2]
    space_before = not before.strip() or before in "([-—–/"
    space_after = not after.strip() or after in ",;:!?)]-—–" or (after == "." and not space_before)
    if space_before == space_after:
        return i == 0 or (not inside and bool(after))
    return space_before


def looks_like_prose(sentence: str, uncased: bool = False) -> bool:
    """Whether its form alone could be that of a whole sentence of an article.

    In an `uncased` article, one with no capitals at all, a small first letter is no sign of a fragment.
    """
    words = sentence.split()
    if not _MIN_WORDS <= len(words) <= _MAX_WORDS or max(map(len, words)) > 60:
        return False
    opening = _OPENING.match(sentence)
    if not opening or not _ENDING.search(sentence[-10:]):
        return False
    if words[0].islower() and opening[0][-1].isalpha() and not uncased:
        return False
    if sentence.count("(") != sentence.count(")") or sentence.count("[") != sentence.count("]"):
        return False
    # Headings and tables have few ordinary lower-case words. Text that is all in capitals is judged by its parse.
    capitals = sentence.isupper()
    ordinary = sum(map(str.isalpha if capitals else str.islower, [word[0] for word in words]))
    if ordinary < len(words) * (0.6 if capitals else 0.2):
        return False
    return not (_LABEL.match(sentence) or _MARKUP.search(sentence))


def has_clause(tags: Sequence[str], deps: Sequence[str]) -> bool:
    """Whether a parse shows a subject and a finite verb.

    The tagger often takes a past tense for a participle, or a verb for a noun, so either the tags or the
    tree may vouch for the verb, and a long sentence needs only one of the two signs.
    """
    subject = any(slot in deps for slot in SUBJECT_SLOTS)
    finite = not FINITE.isdisjoint(tags)
    if len(tags) > 14:
        return subject or finite
    return subject and (finite or tags[deps.index("ROOT")].startswith(("VB", "NNS")))
