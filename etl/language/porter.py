"""Porter's (1980) suffix stripping, with the departures that ROUGE-1.5.5's scores show."""

from collections.abc import Mapping

_DOUBLE_SUFFIXES = {
    "ational": "ate", "tional": "tion", "enci": "ence", "anci": "ance", "izer": "ize", "bli": "ble", "alli": "al",
    "entli": "ent", "eli": "e", "ousli": "ous", "ization": "ize", "ation": "ate", "ator": "ate", "alism": "al",
    "iveness": "ive", "fulness": "ful", "ousness": "ous", "aliti": "al", "iviti": "ive", "biliti": "ble", "logi": "log",
}  # fmt: skip
_DERIVATIONS = {"icate": "ic", "ative": "", "alize": "al", "iciti": "ic", "ical": "ic", "ful": "", "ness": ""}
_ENDINGS = (
    "al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ou", "ism", "ate", "iti", "ous", "ive", "ize",
)  # fmt: skip
# Porter removes one ending at most. ROUGE goes on to these, so that "environmental" meets "environment".
_ENDING_STEPS = (dict.fromkeys(_ENDINGS, ""), {"ment": ""}, {"ent": "", "sion": "s", "tion": "t"})
_STEPS = (
    *((tuple(rules), rules, 1) for rules in (_DOUBLE_SUFFIXES, _DERIVATIONS)),
    *((tuple(rules), rules, 2) for rules in _ENDING_STEPS),
)


def porter_stem(word: str) -> str:
    word = _without_participle(_singular(word))
    if word.endswith("y") and "v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    for suffixes, rules, least_measure in _STEPS:
        if word.endswith(suffixes):
            word = _replace(word, rules, least_measure)
    if word.endswith("e") and _measure(word[:-1]) > 0 and not _is_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def _shape(word: str) -> str:
    """A "c" for each consonant and a "v" for each vowel. After a consonant, y is a vowel."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(stem: str) -> int:
    """Porter's m: roughly, the number of syllables."""
    return _shape(stem).count("vc")


def _is_short(stem: str) -> bool:
    """One syllable that ends in a single vowel and a consonant, like "hop"."""
    shape = _shape(stem)
    return shape.startswith("c") and shape.lstrip("c") == "vc" and stem[-1] not in "wxy"


def _singular(word: str) -> str:
    if word.endswith(("sses", "ies")):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def _without_participle(word: str) -> str:
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    stem = word.removesuffix("ed" if word.endswith("ed") else "ing")
    if stem == word or "v" not in _shape(stem):
        return word
    if stem.endswith(("at", "bl", "iz")) or _is_short(stem):
        return stem + "e"
    return stem[:-1] if stem.endswith(stem[-1] * 2) and stem[-1] not in "aeiouylsz" else stem


def _replace(word: str, rules: Mapping[str, str], least_measure: int) -> str:
    """Apply the rule of the longest suffix that the word has, if enough of the word remains."""
    suffix = max(filter(word.endswith, rules), key=len)
    stem, replacement = word.removesuffix(suffix), rules[suffix]
    # The s or t before "ion" belongs to the stem.
    measured = stem + replacement if suffix in ("sion", "tion") else stem
    return stem + replacement if _measure(measured) >= least_measure else word
