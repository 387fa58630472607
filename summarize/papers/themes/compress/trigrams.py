"""A trigram model of news text, for CM2's linguistic score."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import polars as pl

TRIGRAMS_PATH = Path(__file__).parents[3] / "data" / "trigrams.parquet"
START, END, UNKNOWN, NUMBER = "<s>", "</s>", "<unk>", "<num>"


def model_word(text: str) -> str:
    return NUMBER if text[0].isdigit() else text.lower().replace("’", "'")


@dataclass(frozen=True)
class TrigramModel:
    """Base-10 logarithms by n-gram, whose words are parted by spaces. `backoffs` weigh what a context never saw."""

    probabilities: Mapping[str, float]
    backoffs: Mapping[str, float]

    @classmethod
    def of(cls, table: pl.DataFrame) -> "TrigramModel":
        return cls(*(dict(table.select("gram", name).drop_nulls().iter_rows()) for name in ("probability", "backoff")))

    def known(self, text: str) -> str:
        word = model_word(text)
        return word if word in self.probabilities else UNKNOWN

    def log_probability(self, first: str, second: str, word: str) -> float:
        """log P(word | first second), for words as `known` gives them."""
        penalty = 0.0
        for context in (f"{first} {second}", second):
            if (seen := self.probabilities.get(f"{context} {word}")) is not None:
                return penalty + seen
            penalty += self.backoffs.get(context, 0.0)
        return penalty + self.probabilities[word]


@cache
def news_model() -> TrigramModel:
    return TrigramModel.of(pl.read_parquet(TRIGRAMS_PATH, glob=False))
