"""Words that lean on the rest of their article: a dateline, a connective, and "here"."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from themeflow.etl.annotate.cuts.deletion import is_separator
from themeflow.etl.annotate.cuts.splices import Requirement
from themeflow.etl.language.syntax import Sentence, Token
from themeflow.etl.language.word_lists import word_set
from themeflow.etl.parse.clean import split_dateline

# The second kind is a connective only before a comma: "Still, ...", but not "Still photographs ...".
_CONNECTIVE = re.compile(
    r"(?:But|And|Yet|Meanwhile|Moreover|Furthermore|Nevertheless|Nonetheless|Additionally|Also(?= on| \w+day))\b,?(?= )"
    r"|(?:However|Also|Still|Instead|Earlier|Later|Separately|Indeed|Besides|Similarly|Likewise|Elsewhere|Meantime"
    r"|In addition|In fact|In the meantime|At the same time|For (?:example|instance)|(?:In|By) contrast|Even so"
    r"|On the other hand|In (?:a related|another|a separate) development|In other developments|So|Thus|Then),"
)
_INNER = ("however", "meanwhile", "moreover", "nevertheless", "nonetheless", "also")
_NEEDS_PLACE = word_set("be come get live stay move bring send base belong put fly travel reach")


def opening(sentence: Sentence) -> Requirement | None:
    """A dateline or a connective at the start. What follows it is the sentence proper."""
    dateline, rest = split_dateline(sentence.text)
    start = len(sentence.text) - len(rest) if dateline else 0
    found = _CONNECTIVE.match(sentence.text, start)
    end = bisect_left(sentence.tokens, found.end() if found else start, key=lambda token: token.start)
    if not 0 < end < len(sentence.tokens) or sentence.tokens[0].quoted:
        return None
    # Without its "Earlier", an old figure would pass for the latest.
    superseded = found and found[0] == "Earlier," and any(token.entity == "CARDINAL" for token in sentence.tokens)
    if superseded or (found and sentence.tokens[end].lower in ("yet", "so", "then", "for", "neither", "nor")):
        return Requirement(0, end, "connective", droppable=False)
    return Requirement(0, end, "dateline" if dateline else "connective", droppable=True)


def inner_links(sentence: Sentence, first: int) -> Iterator[Requirement]:
    for token in sentence.tokens[first:]:
        if token.quoted:
            continue
        if token.text == "here":
            yield Requirement(token.i, token.i + 1, "place", _is_idle_place(sentence, token))
        elif token.lower in _INNER and _links_sentences(sentence, token):
            yield Requirement(token.i, token.i + 1, "connective", droppable=True)


def _links_sentences(sentence: Sentence, token: Token) -> bool:
    """Whether it belongs to the first main verb, or to what that reports, and so has nothing before it to add to."""
    verb = token.head
    if verb is None or token.children or verb.pos not in ("VERB", "AUX"):
        return False
    if any(word.lower in ("but", "while", "only", ";") for word in sentence.tokens[1 : token.i]):
        return False
    if token.lower == "however" and not is_separator(sentence, token.i - 1):
        return False
    return verb.head is None or (verb.dep == "ccomp" and verb.head.head is None)


def _is_idle_place(sentence: Sentence, token: Token) -> bool:
    head, before = token.head, sentence.tokens[token.i - 1]
    if head is None or token.children or token.dep != "advmod" or before.tag in ("IN", "TO", "RB", "CC"):
        return False
    return head.lemma not in _NEEDS_PLACE
