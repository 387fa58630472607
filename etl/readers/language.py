"""Whether a text is English. Only one that shows few English words is worth the statistical model's time."""

import re
from functools import cache
from typing import Any

from themeflow.etl.language.word_lists import word_set

_SAMPLE_CHARS = 6_000
_WORD = re.compile(r"[^\W\d_]+")
# Common in English, and rare in its neighbours: "in", "of", "was" and "to" would vouch for Dutch, German or Polish.
_ENGLISH = word_set(
    "the and that with from said says were has have been this which would their they his she its who but not it are"
)
_PARTICLES = re.compile(
    r"(?<=\w)(?: (?:d[aeiou]s?|de[lnr]|della|l[aeo]s?|v[ao]n|te[nr]|al|el|bin|ibn|y))+[ -](?=[A-ZÀ-Þ])"
)
_ENGLISH_SHARE = 0.06
_FEWEST_WORDS = 8
_CERTAIN = 0.9


def is_foreign(text: str) -> bool:
    """Whether a text is clearly in another language. Names are not counted, and a few words are not judged."""
    middle = len(text) // 2
    sample = text if len(text) <= 2 * _SAMPLE_CHARS else text[:_SAMPLE_CHARS] + text[middle : middle + _SAMPLE_CHARS]
    words = _WORD.findall(sample)
    if sum(map(_ENGLISH.__contains__, map(str.lower, words))) >= _ENGLISH_SHARE * len(words):
        return False
    letters = "".join(words)
    if len(letters) > _FEWEST_WORDS and 2 * sum(map(str.isascii, letters)) < len(letters):
        return True
    common = words if sample.isupper() else [w for w in _WORD.findall(_PARTICLES.sub(" ", sample)) if w[0].islower()]
    if len(common) < _FEWEST_WORDS:
        return False
    probabilities = dict(_identifier().rank(" ".join(common).lower()))
    return bool(probabilities["en"] < (1 - _CERTAIN) * max(probabilities.values()))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
