"""The structures of one sentence: which verbs count, how far each argument reaches, how they nest."""

from operator import attrgetter
from typing import NamedTuple

from themeflow.etl.annotate.roles import lexicon, sharing
from themeflow.etl.annotate.roles.labels import Filler, fillers
from themeflow.etl.language.syntax import Sentence, Token

_CONTRACTED_MODALS = {
    "wo": "will",
    "'ll": "will",
    "’ll": "will",
    "ca": "can",
    "'d": "would",
    "’d": "would",
    "sha": "shall",
}
_QUOTES = frozenset('"“”')
_READING_ORDER = attrgetter("start", "role")


class Argument(NamedTuple):
    """Tokens `start` up to `end`, with the preposition; `head` is the content word."""

    role: str
    head: Token
    preposition: str | None
    start: int
    end: int


class Structure(NamedTuple):
    """A verb and its arguments. `parent` is the nearest verb that has this one inside an argument."""

    verb: Token
    lemma: str
    passive: bool
    negated: bool
    modal: str | None
    parent: Token | None
    arguments: tuple[Argument, ...]


def structures(sentence: Sentence) -> list[Structure]:
    """One structure for each verb that is not an auxiliary, in sentence order."""
    found = {}
    for verb in filter(sharing.is_verb, sentence.tokens):
        if _is_predicate(verb):
            particle = verb.child("prt")
            lemma = f"{verb.lemma} {particle.lower}" if particle else verb.lemma
            passive = sharing.is_passive(verb)
            barred = {verb, *verb.ancestors()}
            spans = [_argument(filler, verb, barred, sentence.tokens) for filler in fillers(verb, lemma, passive)]
            found[verb] = lemma, passive, tuple(sorted(spans, key=_READING_ORDER))
    made = []
    for verb, (lemma, passive, arguments) in found.items():
        parent = verb.head
        while parent and not (parent in found and _is_inside(verb, found[parent][2])):
            parent = parent.head
        made.append(Structure(verb, lemma, passive, _is_negated(verb), _modal(verb), parent, arguments))
    return made


def _is_inside(verb: Token, arguments: tuple[Argument, ...]) -> bool:
    return any(argument.start <= verb.i < argument.end for argument in arguments)


def _is_predicate(verb: Token) -> bool:
    return verb.dep not in ("aux", "auxpass", "prep", "compound", "case") and not _is_semi_modal(verb)


def _is_semi_modal(verb: Token) -> bool:
    if verb.lemma not in lexicon.SEMI_MODALS:
        return False
    clause = verb.child("xcomp")
    if clause is None or not sharing.is_infinitive(clause) or verb.child("dobj", "auxpass", "prep"):
        return False
    return verb.lemma == "have" or verb.lower in ("going", "gon", "used", "got")


def _modal(verb: Token) -> str | None:
    if verb.dep == "xcomp" and verb.head and _is_semi_modal(verb.head):
        return {"go": "will", "use": "used to"}.get(verb.head.lemma, "have to")
    word = next((helper.lower for helper in sharing.auxiliaries(verb) if helper.tag == "MD"), None)
    return word and _CONTRACTED_MODALS.get(word, word)


def _is_negated(verb: Token) -> bool:
    for child in verb.children:
        if child.dep == "neg" and not any(word.i == child.i + 1 and word.lower == "only" for word in verb.children):
            return True
        if child.lower == "neither" or (child.lower == "longer" and child.child("neg")):
            return True
    head = verb.head
    if head is None:
        return False
    if verb.dep == "xcomp":
        return _is_semi_modal(head) and _is_negated(head)
    # "did not eat or drink" denies both verbs; "did not eat but drank" only the first.
    joiner = head.child("cc") if verb.dep == "conj" and not verb.child(*sharing.SUBJECTS) else None
    return joiner is not None and joiner.lower in ("or", "nor") and _is_negated(head)


def _argument(filler: Filler, verb: Token, barred: set[Token], tokens: list[Token]) -> Argument:
    """The unbroken stretch of a phrase around its head, without the `barred` verb and its ancestors."""
    role, head, marker = filler
    top = marker if marker and marker.head is verb and marker.i < head.i and marker in head.ancestors() else head
    words, inside = [top], {top.i}
    for word in words:
        for child in word.children:
            if child not in barred:
                words.append(child)
                inside.add(child.i)
    if verb.dep == "amod" and verb.head is head:
        inside = {i for i in inside if i > verb.i}
    start, end = head.i, head.i + 1
    while start - 1 in inside:
        start -= 1
    while end in inside:
        end += 1
    while start < head.i and tokens[start].dep == "punct" and _is_loose(tokens[start], tokens[start + 1 : end]):
        start += 1
    while end - 1 > head.i and tokens[end - 1].dep == "punct" and _is_loose(tokens[end - 1], tokens[start : end - 1]):
        end -= 1
    return Argument(role, head, marker.lower if marker else None, start, end)


def _is_loose(edge: Token, rest: list[Token]) -> bool:
    """Whether a mark at the edge of a phrase pairs with nothing inside it."""
    if edge.text in _QUOTES:
        return sum(word.text in _QUOTES for word in rest) % 2 == 0
    partner = {"(": ")", ")": "("}.get(edge.text)
    return partner is None or not any(word.text == partner for word in rest)
