"""Words as repetitions are matched: by a key that their inflections share, with its rarity in news."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path

import polars as pl

from themeflow.etl.language.porter import porter_stem
from themeflow.etl.language.stems import stems

RARITY_FILE = Path(__file__).parents[1] / "data" / "rarity.parquet"
# Rarity is the logarithm of how many news articles there are to each that has the word.
RAREST = 5.5


@lru_cache(maxsize=200_000)
def key(stem: str) -> str:
    """Stemming again joins what ROUGE's stems leave apart: "pay" and "pays", "froze" and "freezing"."""
    return porter_stem(stem)


def keys(text: str) -> list[str]:
    return list(map(key, stems(text)))


@lru_cache(maxsize=200_000)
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
