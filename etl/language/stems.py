"""Words as ROUGE-1.5.5 counts them. Concepts are made of the same stems, so that inflections do not split them."""

import re
from functools import cache, lru_cache
from pathlib import Path

from themeflow.etl.language.porter import porter_stem
from themeflow.etl.shipped import read_shipped

# The original works on bytes, so only ASCII has letters and case.
WORD = re.compile(r"[A-Za-z0-9]+")
_LONGEST_UNSTEMMED = 3


def stems(text: str) -> list[str]:
    """The stems of a text, in order. Anything but an ASCII letter or digit separates them."""
    return list(map(stem, WORD.findall(text)))


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    word = word.lower()
    if len(word) <= _LONGEST_UNSTEMMED:
        return word
    return _irregular_forms().get(word) or porter_stem(word)


@cache
def _irregular_forms() -> dict[str, str]:
    return read_shipped(Path(__file__).parents[1] / "data" / "irregular_forms.json")
