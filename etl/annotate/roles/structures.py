"""The structures of one sentence: which verbs count, how far each argument reaches, how they nest."""

from operator import attrgetter
from typing import NamedTuple

from themeflow.etl.annotate.roles.labels import Filler, fillers
from themeflow.etl.language.clauses import is_passive, is_semi_modal
from themeflow.etl.language.negation import is_negated, modal_of
from themeflow.etl.language.syntax import Sentence, Token, is_verb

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
    for verb in filter(is_verb, sentence.tokens):
        if _is_predicate(verb):
            particle = verb.child("prt")
            lemma = f"{verb.lemma} {particle.lower}" if particle else verb.lemma
            passive = is_passive(verb)
            barred = {verb, *verb.ancestors()}
            spans = [_argument(filler, verb, barred, sentence.tokens) for filler in fillers(verb, lemma, passive)]
            found[verb] = lemma, passive, tuple(sorted(spans, key=_READING_ORDER))
    made = []
    for verb, (lemma, passive, arguments) in found.items():
        parent = verb.head
        while parent and not (parent in found and _is_inside(verb, found[parent][2])):
            parent = parent.head
        made.append(Structure(verb, lemma, passive, is_negated(verb), modal_of(verb), parent, arguments))
    return made


def _is_inside(verb: Token, arguments: tuple[Argument, ...]) -> bool:
    return any(argument.start <= verb.i < argument.end for argument in arguments)


def _is_predicate(verb: Token) -> bool:
    return verb.dep not in ("aux", "auxpass", "prep", "compound", "case") and not is_semi_modal(verb)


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
