"""What a spaCy model knows of a word apart from any sentence."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from themeflow.etl.parse.network.hashes import string_hash
from themeflow.etl.parse.tokenizer import Word

_CACHE_SIZE = 50_000
_LONGEST_SHAPE, _LONGEST_RUN = 99, 4


class Lexicon:
    def __init__(self, symbols: Mapping[str, int], norms: Sequence[tuple[int, str]], stop_words: Sequence[str]) -> None:
        """`symbols` are the strings with reserved numbers. `norms` goes by a word's number."""
        self._norms, self._stop_words = dict(norms), frozenset(stop_words)
        self._number = lru_cache(_CACHE_SIZE)(lambda text: symbols.get(text) or string_hash(text))
        self.describe = lru_cache(_CACHE_SIZE)(self._describe)

    def _describe(self, word: Word) -> tuple[int, ...]:
        """The encoder's `FEATURES`, then whether it is a stop word or punctuation, and its length."""
        (text, norm, spaced), number = word, self._number
        lower = text.lower()
        norm = norm or self._norms.get(number(text), lower)
        stop = lower in self._stop_words or (
            not text[0].isalpha() and all(unicodedata.category(character)[0] == "P" for character in text)
        )
        return number(norm), number(text[0]), number(text[-3:]), number(_shape(text)), spaced, False, stop, len(text)


def _shape(text: str) -> str:
    if len(text) > _LONGEST_SHAPE:
        return "LONG"
    return _shortened("".join(map(_kind, text)))


@lru_cache(_CACHE_SIZE)
def _kind(character: str) -> str:
    if character.isalpha():
        return "X" if character.isupper() else "x"
    return "d" if character.isdigit() else character


@lru_cache(_CACHE_SIZE)
def _shortened(kinds: str) -> str:
    return "".join("".join(run)[:_LONGEST_RUN] for _, run in groupby(kinds))
