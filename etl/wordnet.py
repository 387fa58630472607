"""WordNet 3.0, from the shipped tables. A column is read when it is first needed.

Lemmas are in lower case, with spaces between words. `pos` is "NOUN", "VERB", "ADJ" or "ADV". A word that
WordNet lacks has no senses and no relatives.
"""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

ANTONYM, DERIVED = "antonym", "derived"
# The relations between synsets that are shipped, with their symbols in WordNet's files.
SYNSET_RELATIONS = {
    "hypernym": ("@", "@i"),
    "similar": ("&", "$"),
    "entails": ("*", ">"),
    "part": ("%p",),
    "topic": (";c",),
}
_PARTS_OF_SPEECH = ("NOUN", "VERB", "ADJ", "ADV")
# WordNet files its most general nouns together, apart from the classes that they head.
_TOP_NOUNS = {
    "individual": "person",
    "someone": "person",
    "somebody": "person",
    "creature": "animal",
    "beast": "animal",
}
_REMEMBERED = 1 << 16


def table_path(name: str) -> Path:
    return Path(__file__).parent / "data" / f"wordnet_{name}.parquet"


@dataclass(frozen=True)
class Lists:
    """A column of lists of numbers, laid end to end: a row is read far faster than from Polars."""

    offsets: NDArray[np.int64]
    values: NDArray[np.int32]

    @classmethod
    def of(cls, column: pl.Series) -> "Lists":
        offsets = np.append(0, column.list.len().to_numpy().cumsum(dtype=np.int64))
        return cls(offsets, column.explode().drop_nulls().to_numpy())

    def __getitem__(self, row: int) -> tuple[int, ...]:
        return tuple(self.values[self.offsets[row] : self.offsets[row + 1]].tolist())


def _read(table: str, name: str) -> pl.Series:
    return pl.read_parquet(table_path(table), columns=[name], glob=False).to_series()


_column = cache(_read)


@cache
def lists(table: str, name: str) -> Lists:
    return Lists.of(_read(table, name))


@cache
def _keys() -> list[str]:
    """Each "lemma:POS", sorted: bisecting them saves building a dictionary at start-up."""
    return _read("words", "key").to_list()


@lru_cache(_REMEMBERED)
def _row(lemma: str, pos: str) -> int | None:
    key, keys = f"{lemma}:{pos}", _keys()
    row = bisect_left(keys, key)
    return row if row < len(keys) and keys[row] == key else None


@lru_cache(_REMEMBERED)
def senses(lemma: str, pos: str) -> tuple[int, ...]:
    """The ids of a word's synsets, commonest first."""
    row = _row(lemma, pos)
    return () if row is None else lists("words", "senses")[row]


def names(synset: int) -> list[str]:
    """The proper nouns among the words for a place or a group."""
    return _names().get(synset, [])


@cache
def _names() -> dict[int, list[str]]:
    words = pl.DataFrame([_read("words", column) for column in ("key", "senses", "proper")])
    nouns = words.filter("proper", pl.col("key").str.ends_with(":NOUN")).explode("senses")
    nouns = nouns.filter(
        _column("synsets", "class").gather(nouns["senses"]).cast(pl.String).is_in(["location", "group"])
    )
    return dict(nouns.group_by("senses").agg(pl.col("key").str.strip_suffix(":NOUN")).iter_rows())


def synonymous(a: str, b: str, pos: str, commonest: int | None = None) -> bool:
    """Whether two words are the same or share a synset, among all their senses or only the `commonest` few."""
    return a == b or not set(senses(a, pos)[:commonest]).isdisjoint(senses(b, pos)[:commonest])


@lru_cache(_REMEMBERED)
def related(synset: int, relation: str) -> tuple[int, ...]:
    """The synsets that this one points to by one of `SYNSET_RELATIONS`."""
    return lists("synsets", relation)[synset]


def hypernyms(synset: int) -> tuple[int, ...]:
    """What a synset is directly a kind or an instance of."""
    return related(synset, "hypernym")


@lru_cache(_REMEMBERED)
def ancestors(synset: int) -> frozenset[int]:
    """A synset and everything above it."""
    found = [synset]
    for below in found:
        found.extend(above for above in hypernyms(below) if above not in found)
    return frozenset(found)


@lru_cache(_REMEMBERED)
def lexical_class(synset: int) -> str:
    """The lexicographer's class: person, group, location, event, act, ... or, for verbs, motion, communication, ..."""
    return str(_column("synsets", "class")[synset])


@lru_cache(_REMEMBERED)
def noun_class(lemma: str) -> str | None:
    """The class of a noun's commonest sense."""
    if not (synsets := senses(lemma, "NOUN")):
        return None
    found = lexical_class(synsets[0])
    if found != "tops":
        return found
    return lemma if lemma in _noun_classes() else _TOP_NOUNS.get(lemma, found)


@cache
def _noun_classes() -> frozenset[str]:
    return frozenset(_column("synsets", "class").unique())


@lru_cache(_REMEMBERED)
def is_common_noun(lemma: str) -> bool:
    """Whether the word is a noun whose commonest sense is written without a capital."""
    row = _row(lemma, "NOUN")
    return row is not None and not _column("words", "proper")[row]


def _linked(lemma: str, pos: str | None, relation: str) -> list[tuple[str, str]]:
    rows = [_row(lemma, each) for each in ((pos,) if pos else _PARTS_OF_SPEECH)]
    targets = {row + distance for row in rows if row is not None for distance in lists("words", relation)[row]}
    return [(word, part) for word, _, part in (_keys()[target].rpartition(":") for target in sorted(targets))]


@lru_cache(_REMEMBERED)
def antonyms(lemma: str, pos: str | None = None) -> frozenset[str]:
    """A word's direct opposites, in any sense."""
    return frozenset(word for word, _ in _linked(lemma, pos, ANTONYM))


@lru_cache(_REMEMBERED)
def derived_forms(lemma: str, pos: str, target_pos: str | None = None) -> tuple[str, ...]:
    """Derivationally related words and pertainyms, either way: destroy and destruction, chilean and chile."""
    return tuple(sorted({word for word, part in _linked(lemma, pos, DERIVED) if target_pos in (None, part)}))
