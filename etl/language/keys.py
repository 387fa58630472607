"""Words as questions and repetitions are matched: by a key that inflections and a few synonyms share."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path

import polars as pl

from themeflow.etl.language.porter import porter_stem
from themeflow.etl.language.stems import stems

RARITY_FILE = Path(__file__).parents[1] / "data" / "rarity.parquet"
# Rarity is the logarithm of how many news articles there are to each that has the word.
RAREST = 5.5

# A reader asks with one of these words where a reporter writes another.
_SYNONYMS = (
    "die dies dying dead death kill toll fatality casualty perish",
    "injure injury hurt wound",
    "cause blame reason fault",
    "cost price",
    "repair fix rebuild rebuilt reconstruction",
    "arrest detain",
    "lawsuit sue sues suing",
    "resign quit",
    "compensate reimburse",
    "investigate inquiry probe",
)


@cache
def _synonyms() -> dict[str, str]:
    groups = ([porter_stem(stem) for stem in stems(group)] for group in _SYNONYMS)
    return {word: group[0] for group in groups for word in group}


@lru_cache(maxsize=200_000)
def key(stem: str) -> str:
    """Stemming again joins what ROUGE's stems leave apart: "pay" and "pays", "froze" and "freezing"."""
    again = porter_stem(stem)
    return _synonyms().get(again, again)


def is_stock(word: str) -> bool:
    """Whether a key is one of the things asked of any story: its toll, its cause, its cost."""
    return word in _synonyms()


def keys(text: str) -> list[str]:
    return list(map(key, stems(text)))


def rarity(word: str) -> float:
    """How much a key tells, from 0 for a function word to `RAREST`."""
    return _rarities().get(word, RAREST)


def content(words: Iterable[str]) -> frozenset[str]:
    return frozenset(word for word in words if rarity(word) > 0)


def weight(words: Iterable[str]) -> float:
    return sum(sorted(map(rarity, words)))


@cache
def _rarities() -> Mapping[str, float]:
    return dict(pl.read_parquet(RARITY_FILE).iter_rows())
