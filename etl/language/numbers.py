"""Numbers in digits or words, how closely each is meant, and their units."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from themeflow.etl.language.syntax import Token
from themeflow.etl.language.word_lists import word_set

_NAMES = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
NUMBER_WORDS = dict(zip(_NAMES.split(), [*range(1, 20), *range(20, 100, 10)], strict=True))
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_VAGUE = {"tens": 10, "scores": 20} | {f"{word}s": value for word, value in SCALES.items()}
_DIGITS = re.compile(r"(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d+)?", re.ASCII)
_APPROXIMATING = word_set("about around some nearly almost roughly approximately")
# Words that loosen the number right after them. "Least" is that of "at least".
LOOSENING = _APPROXIMATING | {"least"}
_BOUNDS = {
    **dict.fromkeys(("at least", "no fewer than"), "least"),
    **dict.fromkeys(("more than", "over", "past", "above", "upwards of"), "over"),
    **dict.fromkeys(_APPROXIMATING, "about"),
    **dict.fromkeys(("close to", "an estimated", "as many as", "as high as", "as much as", "up to"), "about"),
}
CURRENCY_SIGNS = frozenset(("$", "us$", "£", "€", "¥"))
CURRENCIES = word_set("dollar dlr euro pound yen yuan franc rupee peso")
# A number before one of these measures something, and counts nothing.
MEASURES = word_set("percent % year month week day hour minute time mile kilometer km meter foot a.m. p.m. point")
_ROUNDING = 1.15


@dataclass(frozen=True, slots=True)
class Number:
    """Tokens `first` to `last` are the number; its hedge and its currency sign start at `opening`."""

    opening: int
    first: int
    last: int
    value: float
    bound: str

    def covers(self, value: float) -> bool:
        """Whether this is a fair way to give `value`."""
        if self.bound == "vague":
            return self.value * 0.75 <= value < max(self.value * 5, 200)
        if self.bound == "about":
            return self.value / _ROUNDING <= value <= self.value * _ROUNDING
        if self.value % 100 == 0 and abs(value - self.value) <= self.value / 100:
            return True
        # "More than 50" is a rounding. "At least 52" is a count, which 54 replaces.
        rounded = self.bound == "over" and self.value % 10 == 0
        return self.value <= value <= self.value * (_ROUNDING if rounded else 1)


def find_numbers(tokens: Sequence[Token]) -> Iterator[Number]:
    words = [token.lower for token in tokens]
    done = 0
    for first, word in enumerate(words):
        if first < done:
            continue
        if word in _VAGUE:
            compound = words[first + 1 : first + 2] == ["of"] and "".join(words[first + 2 : first + 3]) in _VAGUE
            done = first + (3 if compound else 1)
            value = _VAGUE[word] * (_VAGUE[words[first + 2]] if compound else 2)
            yield Number(first, first, done - 1, value, "vague")
        elif word in NUMBER_WORDS or word in SCALES or _DIGITS.fullmatch(word):
            amount, done = _read(words, first)
            opening, bound = _hedge(words, first)
            yield Number(opening, first, done - 1, amount, bound)


def _read(words: Sequence[str], first: int) -> tuple[float, int]:
    """The value of the number that starts here, and the place after it."""
    word = words[first]
    total, group = 0.0, float(NUMBER_WORDS.get(word) or SCALES.get(word) or word.replace(",", ""))
    place = first + 1
    while place < len(words):
        after_scale = words[place - 1] in SCALES
        step = place + (words[place] == ("and" if after_scale else "-") and place + 1 < len(words))
        word = words[step]
        if word in SCALES and step == place:
            group *= SCALES[word]
        elif word in NUMBER_WORDS and after_scale:
            total, group = (total + group, NUMBER_WORDS[word]) if group >= 1000 else (total, group + NUMBER_WORDS[word])
        elif NUMBER_WORDS.get(word, 10) < 10 and NUMBER_WORDS.get(words[place - 1], 0) >= 20:
            group += NUMBER_WORDS[word]
        else:
            break
        place = step + 1
    return total + group, place


def _hedge(words: Sequence[str], first: int) -> tuple[int, str]:
    start = first - (first > 0 and (words[first - 1] in CURRENCY_SIGNS or words[first - 1] == "a"))
    if start and words[start - 1] == "several":
        return start - 1, "vague"
    for opening in range(max(start - 3, 0), start):
        if bound := _BOUNDS.get(" ".join(words[opening:start])):
            return opening, bound
    return start, "exact"
