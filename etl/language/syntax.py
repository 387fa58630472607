"""Parsed text as plain objects, for rules that walk dependency trees.

They are built from the `sentences` and `tokens` frames, so a rule works the same on a fresh parse,
on a stored one, and on one that a test spells out.
"""

import datetime
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import wraps
from itertools import repeat
from operator import attrgetter
from sys import intern
from typing import Any, TypeVar

import polars as pl

NOMINAL = frozenset({"NOUN", "PROPN"})
MODIFYING = frozenset({"compound", "nmod", "amod"})
FINITE = frozenset({"VBD", "VBP", "VBZ", "MD"})
_VERB_TAGS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})
_POSITION, _QUOTED = attrgetter("i"), attrgetter("quoted")


@dataclass(slots=True, eq=False)
class Token:
    """One row of `tokens`, linked into its tree. `i` is its position and `start` its offset, both in the sentence."""

    i: int
    start: int
    text: str
    lemma: str
    pos: str
    tag: str
    dep: str
    entity: str
    entity_start: bool
    quoted: bool
    stop: bool
    end: int
    lower: str
    head: "Token | None" = field(default=None, repr=False)
    children: "list[Token]" = field(default_factory=list, repr=False)

    def child(self, *deps: str) -> "Token | None":
        """The first dependent with one of these labels."""
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def dependents(self, *deps: str) -> "list[Token]":
        found = []
        for child in self.children:  # a comprehension's own call would double the time
            if child.dep in deps:
                found.append(child)
        return found

    def has(self, *words: str) -> bool:
        """Whether a dependent is one of these words, in lower case."""
        for child in self.children:  # noqa: SIM110 (`any` would treble the time)
            if child.lower in words:
                return True
        return False

    def ancestors(self) -> "Iterator[Token]":
        token = self.head
        while token is not None:
            yield token
            token = token.head

    def subtree(self) -> "list[Token]":
        """This token and all that depends on it, in sentence order."""
        found = [self]
        for token in found:
            found += token.children
        found.sort(key=_POSITION)
        return found


def bare(token: Token) -> str:
    """In lower case, and without an abbreviation's full stop."""
    return token.lower.rstrip(".")


@dataclass(slots=True, eq=False)
class Sentence:
    id: str
    document_id: str
    position: int
    paragraph: int
    text: str
    usable: bool
    tokens: list[Token]
    notes: dict[object, Any] = field(default_factory=dict, repr=False)

    @property
    def root(self) -> Token:
        for token in self.tokens:
            if token.head is None:
                return token
        raise ValueError(f"The sentence {self.id} has no root.")

    @property
    def quotes(self) -> bool:
        """Whether any of its words is in a quotation."""
        return any(map(_QUOTED, self.tokens))

    def token_at(self, i: int) -> Token | None:
        return self.tokens[i] if 0 <= i < len(self.tokens) else None

    def word_at(self, i: int) -> str:
        """In lower case; empty beyond either end of the sentence."""
        return self.tokens[i].lower if 0 <= i < len(self.tokens) else ""

    def span_text(self, start: int, end: int) -> str:
        """The wording of tokens `start` up to, but without, `end`."""
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]


@dataclass(slots=True, eq=False)
class Document:
    id: str
    date: datetime.date | None
    sentences: list[Sentence]
    notes: dict[object, Any] = field(default_factory=dict, repr=False)


_Text = TypeVar("_Text", bound=Sentence | Document)
_Found = TypeVar("_Found")


def noted(read: Callable[[_Text], _Found]) -> Callable[[_Text], _Found]:
    """Keep a result in the `notes` of its sentence or document, for all the stages that ask. None may change it."""

    @wraps(read)
    def recall(text: _Text) -> _Found:
        if read not in text.notes:
            text.notes[read] = read(text)
        found: _Found = text.notes[read]
        return found

    return recall


_TOKEN_FIELDS = (
    "position",
    "start_char",
    "text",
    "lemma",
    "pos",
    "tag",
    "dep",
    "entity",
    "entity_start",
    "quoted",
    "stop",
)
_NO_CHILDREN: list[Token] = []  # most tokens have none, and share this


def build_documents(documents: pl.DataFrame, sentences: pl.DataFrame, tokens: Iterable[pl.DataFrame]) -> list[Document]:
    """Link the frames into trees: documents in the order given, sentences and tokens by position.

    Each frame of `tokens` holds whole sentences.
    """
    trees = {id: tree for part in tokens for id, tree in _trees(part).items()}
    by_id = {id: Document(id, date, []) for id, date in documents.select("document_id", "date").iter_rows()}
    rows = sentences.sort("position").select("sentence_id", "document_id", "position", "paragraph", "text", "usable")
    for id, document_id, position, paragraph, text, usable in rows.iter_rows():
        if id in trees:
            by_id[document_id].sentences.append(Sentence(id, document_id, position, paragraph, text, usable, trees[id]))
    return list(by_id.values())


def _values(column: pl.Series) -> list[Any]:
    """Equal strings become one object, which halves the memory of a large collection's trees."""
    return list(map(intern, column.to_list())) if column.dtype == pl.String else column.to_list()


def _trees(tokens: pl.DataFrame) -> dict[str, list[Token]]:
    tokens = tokens.sort("sentence_id", "position")
    columns = {name: _values(tokens[name]) for name in _TOKEN_FIELDS}
    ends = (tokens["start_char"] + tokens["text"].str.len_chars()).to_list()
    lower = map(intern, map(str.lower, columns["text"]))
    flat = list(map(Token, *columns.values(), ends, lower, repeat(None), repeat(_NO_CHILDREN)))
    heads = tokens["head"].to_list()
    trees = {}
    start = 0
    for sentence_id, length in tokens["sentence_id"].rle().struct.unnest().select("value", "len").iter_rows():
        tree = trees[sentence_id] = flat[start : start + length]
        for token, head in zip(tree, heads[start : start + length], strict=True):
            if head != token.i:
                token.head = above = tree[head]
                if above.children:
                    above.children.append(token)
                else:
                    above.children = [token]
        start += length
    return trees


def is_verb(token: Token) -> bool:
    return token.tag in _VERB_TAGS


def verb_above(token: Token) -> Token | None:
    return next(filter(is_verb, token.ancestors()), None)
