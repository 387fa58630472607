"""Numbers in digits or words, how closely each is meant, and their units."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, compress

from themeflow.etl.language.syntax import Sentence, Token, noted
from themeflow.etl.language.word_lists import by_word, word_set
from themeflow.etl.wordnet import noun_class

_NAMES = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
NUMBER_WORDS = dict(zip(_NAMES.split(), [*range(1, 20), *range(20, 100, 10)], strict=True))
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
SCALES |= {"lakh": 10**5, "crore": 10**7}
_VAGUE = {"tens": 10, "scores": 20} | {f"{word}s": value for word, value in SCALES.items()}
_SHORT_SCALES = by_word(
    thousand="k",
    lakh="lakhs lac lacs",
    million="m mn mm mln mil",
    crore="cr crores",
    billion="b bn bln bil",
    trillion="t tn trn",
)
# These are also metres, tonnes or a runner's 10k, so they are scales only in a sum or a count of people.
_ALSO_UNITS = word_set("k m mm mil b t")
_FRACTIONS = {"half": 1 / 2, "third": 1 / 3, "thirds": 1 / 3, "quarter": 1 / 4, "quarters": 1 / 4}
_OPENERS = frozenset((*_VAGUE, *NUMBER_WORDS, *SCALES, *_FRACTIONS))
# Commas part thousands, or lakhs and crores as in 1,20,000.
_DIGITS = re.compile(r"(?:\d{1,3}(?:,\d\d){0,4}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d+)?|\.\d+", re.ASCII)
_DECIMAL_COMMA = re.compile(r"\d{1,3},\d\d?", re.ASCII)
_JOINED = re.compile(r"(\D*?)(\.?\d(?:[\d,.]*\d)?)([a-z]*)\.?", re.ASCII)
_APPROXIMATING = word_set("about around some nearly almost roughly approximately")
# Words that loosen the number right after them. "Least" is that of "at least".
LOOSENING = _APPROXIMATING | {"least"}
_BOUNDS = {
    **dict.fromkeys(("at least", "no fewer than"), "least"),
    **dict.fromkeys(("more than", "over", "past", "above", "upwards of", "in excess of"), "over"),
    **dict.fromkeys(_APPROXIMATING, "about"),
    **dict.fromkeys(("close to", "an estimated", "as many as", "as high as", "as much as", "up to"), "about"),
}
# Each currency by the signs and codes that stand before a number, and by the names that follow one.
_SIGNS = by_word(
    dollar="$ us$ u.s.$ usd dlrs",
    pound="£ gbp stg",
    euro="€ eur euro",
    yen="¥ jpy",
    yuan="rmb cny",
    rupee="₹ ₨ rs rs. inr pkr",
    franc="chf sfr",
    peso="₱ php",
    naira="₦",
    won="₩",
    rouble="₽",
    lira="₺",
    shekel="₪",
    baht="฿",
    real="r$",
    aud="a$ au$ aud",
    cad="c$ ca$ cad",
    hkd="hk$ hkd",
    nzd="nz$ nzd",
    sgd="s$ sgd",
    twd="nt$",
)
_CURRENCY_NAMES = {
    **{name: name for name in word_set("dollar euro pound yen yuan franc rupee peso naira rouble lira shekel baht")},
    **{name: name for name in word_set("rand rupiah ringgit dinar dirham riyal shilling taka zloty kronor kroner")},
    **by_word(dollar="dlr usd", pound="gbp", euro="eur €", yuan="renminbi", rouble="ruble", lira="lire"),
}
_DOLLARS = by_word(dollar="us u.s. american", aud="australian", cad="canadian")
CURRENCY_CODES = frozenset(filter(str.isalpha, _SIGNS))
CURRENCY_SIGNS = frozenset(_SIGNS) - CURRENCY_CODES
# A number before one of these measures something, and counts nothing.
MEASURES = word_set(
    "percent % year month week day hour minute time mile kilometer kilometre km meter metre foot a.m. p.m. point"
)
_ROUNDING = 1.15


@dataclass(frozen=True, slots=True)
class Number:
    """Tokens `first` to `last` are the number; its hedge and its currency sign start at `opening`.

    `currency` is '' unless it is a sum of money, and `closing` is its last token with the currency's name.
    """

    opening: int
    first: int
    last: int
    value: float
    bound: str
    currency: str
    closing: int

    def covers(self, value: float) -> bool:
        """Whether this is a fair way to give `value`."""
        if self.bound == "vague":
            return self.value * 0.75 <= value <= max(self.value * 5, 200)
        if self.bound == "about":
            return self.value / _ROUNDING <= value <= self.value * _ROUNDING
        if self.value % 100 == 0 and abs(value - self.value) <= self.value / 100:
            return True
        # "More than 50" is a rounding. "At least 52" is a count, which 54 replaces.
        rounded = self.bound == "over" and self.value % 10 == 0
        return self.value <= value <= self.value * (_ROUNDING if rounded else 1)


@noted
def numbers_of(sentence: Sentence) -> tuple[Number, ...]:
    return tuple(find_numbers(sentence.tokens))


def find_numbers(tokens: Sequence[Token]) -> Iterator[Number]:
    words = [token.lower for token in tokens]
    if not any(map(_may_open, words)):
        return
    parts = list(map(_pieces, words))
    # Empty words at the end let every rule look ahead.
    words, places = [*chain.from_iterable(parts), *[""] * 5], [place for place, own in enumerate(parts) for _ in own]
    done = 0
    for first, word in compress(enumerate(words), map(_may_open, words)):
        if first < done:
            continue
        if word in _VAGUE:
            compound = words[first + 1] == "of" and words[first + 2] in _VAGUE
            done = first + (3 if compound else 1)
            value: float = _VAGUE[word] * (_VAGUE[words[first + 2]] if compound else 2)
            opening, bound = first, "vague"
        elif read := _fraction(words, first) or _amount(words, first):
            value, done = read
            opening, bound = _hedge(words, first)
        else:
            continue
        name, end = _currency_after(words, done)
        currency = _SIGNS.get(words[first - 1], name)
        yield Number(places[opening], places[first], places[done - 1], value, bound, currency, places[end - 1])


@lru_cache(1 << 16)
def _may_open(word: str) -> bool:
    """False of most words: no number starts in them."""
    return not _OPENERS.isdisjoint(_pieces(word)) or any(map(str.isdigit, word))


@lru_cache(1 << 16)
def _pieces(word: str) -> Sequence[str]:
    """The tokenizer leaves "hk$4.5bn" whole and splits "$45m", so each is taken apart here."""
    if word[:-1] in _SHORT_SCALES and word[-1] == ".":  # "$45m." at the end of a sentence
        return (word[:-1],)
    if word.isalpha() or not (joined := _JOINED.fullmatch(word)):
        return (word,)
    sign, digits, scale = joined.groups()
    if digits[0] == "." and sign + "." in _SIGNS:
        digits = digits[1:]
    known = (not sign or sign in _SIGNS) and (not scale or scale in SCALES or scale in _SHORT_SCALES)
    return [piece for piece in (sign, digits, scale) if piece] if known else (word,)


def _fraction(words: Sequence[str], first: int) -> tuple[float, int] | None:
    """The value of "half a million" or "three quarters of a billion", and the place after it."""
    parts = NUMBER_WORDS.get(words[first], 0)
    place = first + bool(parts) + (parts > 0 and words[first + 1] == "-")
    share = _FRACTIONS.get(words[place])
    if share is None:
        return None
    place += 1
    while words[place] in ("of", "a", "-"):
        place += 1
    return ((parts or 1) * share * SCALES[words[place]], place + 1) if words[place] in SCALES else None


def _amount(words: Sequence[str], first: int) -> tuple[float, int] | None:
    """The value of the number that starts here, and the place after it."""
    word, place, total = words[first], first + 1, 0.0
    if word in NUMBER_WORDS or word in SCALES:
        group = float(NUMBER_WORDS.get(word) or SCALES[word])
    elif _DIGITS.fullmatch(word):
        group = float(word.replace(",", ""))
    elif _DECIMAL_COMMA.fullmatch(word) and _scale(words, first, place):
        group = float(word.replace(",", "."))
    else:
        return None
    while True:
        after_scale = words[place - 1] in SCALES
        step = place + (words[place] == "-" or (after_scale and words[place] == "and"))
        word = words[step]
        if words[place] != "and" and (scale := _scale(words, first, step)):
            group *= scale
        elif words[place : place + 2] == [",", "000"]:  # a stray space: "30, 000"
            group, step = group * 1000, place + 1
        elif words[place : place + 3] == ["and", "a", "half"]:
            group, step = group + SCALES.get(words[place - 1], 1) / 2, place + 2
        elif word in NUMBER_WORDS and after_scale:
            total, group = (total + group, NUMBER_WORDS[word]) if group >= 1000 else (total, group + NUMBER_WORDS[word])
        elif NUMBER_WORDS.get(word, 10) < 10 and NUMBER_WORDS.get(words[place - 1], 0) >= 20:
            group += NUMBER_WORDS[word]
        else:
            # Rounded, since 4.1 times a million is not 4,100,000 in binary.
            return round(total + group, 4 if total + group < 10**6 else 0), place
        place = step + 1


def _scale(words: Sequence[str], first: int, place: int) -> int | None:
    word, following = words[place], words[place + 1]
    if word in _ALSO_UNITS:
        people = following == "people" or (following.endswith("s") and noun_class(following[:-1]) == "person")
        if place > first + 1 or not (words[first - 1] in _SIGNS or _currency_after(words, place + 1)[0] or people):
            return None
    return SCALES.get(_SHORT_SCALES.get(word, word))


def _currency_after(words: Sequence[str], end: int) -> tuple[str, int]:
    """The currency that is named after a number, and the place after its name."""
    place = end + (words[end] in ("-", "of"))
    country = _DOLLARS.get(words[place])
    place += country is not None
    name = _CURRENCY_NAMES.get(words[place].removesuffix("s"))
    if name is None or words[place + 1][:1].isdigit():
        return "", end
    return (country or name) if name == "dollar" else name, place + 1


def _hedge(words: Sequence[str], first: int) -> tuple[int, str]:
    start = first - (words[first - 1] in _SIGNS or words[first - 1] == "a")
    if words[start - 1] == "several":
        return start - 1, "vague"
    for opening in range(max(start - 3, 0), start):
        if bound := _BOUNDS.get(" ".join(words[opening:start])):
            return opening, bound
    return start, "exact"
