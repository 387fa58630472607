"""Whether a text is English. Only one that shows few English words is worth the statistical model's time."""

import re
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from themeflow.cache import cache_folder, keep
from themeflow.etl import wordnet
from themeflow.etl.language.word_lists import word_set

_SAMPLE_CHARS = 6_000
_WORD = re.compile(r"[^\W\d_]+")
# Common in English, and rare in its neighbours: "in", "of", "was" and "to" would vouch for Dutch, German or Polish.
_ENGLISH = word_set(
    "the and that with from said says were has have been this which would their they his she its who but not it are"
)
_PARTICLE = re.compile("d[aeiou]s?|de[lnr]|della|l[aeo]s?|v[ao]n|te[nr]|al|el|bin|ibn|y")
_PARTICLES = re.compile(rf"(?<=\w)(?: (?:{_PARTICLE.pattern}))+[ -](?=[A-ZÀ-Þ])")
_COMMON = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_OTHER_SCRIPT = re.compile("[^\x00-\u024f\u1e00-\u1eff]")
_ENGLISH_SHARE = 0.06
_FEWEST_WORDS = 8
_CERTAIN = 0.9
# A sentence is suspect when this share of its common words, and two at least, are in no English dictionary.
_STRANGE_SHARE = 0.4
# So many common words outside quotation marks make a sentence of their own, whatever it quotes.
_FRAME = 4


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
    return len(common) >= _FEWEST_WORDS and _reads_as_foreign(common)


def is_foreign_sentence(
    words: Sequence[str], lemmas: Sequence[str], stop: Sequence[bool], quoted: Sequence[bool]
) -> bool:
    """Whether a sentence, given as columns of `tokens`, is in another language. Names are not counted."""
    if sum(map(_ENGLISH.__contains__, words)) > 1 + len(words) // 20 and not any(quoted):
        return False
    letters = "".join(filter(str.isalpha, "".join(words)))
    if 2 * len(_OTHER_SCRIPT.findall(letters)) > len(letters) or "。" in "".join(words):
        return True
    capitals = letters.isupper()
    common = [
        i
        for i, word in enumerate(words)
        if _COMMON.fullmatch(word)
        and (capitals or word[0].islower() or (i == 0 and not "".join(words[1:2]).istitle()))
        and not _is_within_name(words, i)
    ]
    unquoted, inside = [i for i in common if not quoted[i]], [i for i in common if quoted[i]]
    if len(unquoted) >= _FRAME or len(inside) >= _FRAME:
        common = unquoted if len(unquoted) >= _FRAME else inside
    strange = sum(not (stop[i] or _is_in_dictionary(words[i].lower(), lemmas[i])) for i in common)
    if strange >= max(2, _STRANGE_SHARE * len(common)):
        return _reads_as_foreign([words[i] for i in common])
    # German writes its nouns as names, and its small words ("hat", "den") are often English nouns.
    bare = strange > 0 and len(common) > 2 and not any(stop[i] for i in common)
    return bare and _reads_as_foreign(words) and _reads_as_foreign([words[i] for i in common])


def _is_within_name(words: Sequence[str], i: int) -> bool:
    """The "de la" of "Ana de la Vey", or the "al" of "al-Vey"."""
    before, after = i, i
    while before >= 0 and _PARTICLE.fullmatch(words[before]):
        before -= 1
    while after < len(words) and (_PARTICLE.fullmatch(words[after]) or words[after] == "-"):
        after += 1
    return before < i and (before < 0 or words[before][0].isupper() or words[after - 1] == "-")


def _is_in_dictionary(word: str, lemma: str) -> bool:
    """The shortest entries are abbreviations and symbols, which would vouch for "la" and "el"."""
    parts = ("NOUN", "VERB", "ADJ", "ADV")
    return len(word) > 2 and any(wordnet.senses(form, part) for form in (lemma, word) for part in parts)


def _reads_as_foreign(words: Sequence[str]) -> bool:
    probabilities = dict(_identifier().rank(" ".join(words).lower()))
    return bool(probabilities["en"] < (1 - _CERTAIN) * max(probabilities.values()))


@cache
def _identifier() -> Any:
    """Its model takes half a second to unpack, so the cache keeps it unpacked, and only the parts in use are read."""
    from importlib.metadata import version

    import numpy as np
    from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier
    from py3langid.modelio import load_model

    paths = [cache_folder("rules") / f"py3langid-{version('py3langid')}-{part}.npy" for part in range(6)]
    try:
        arrays = [np.load(path, mmap_mode="r") for path in paths]
    except (OSError, ValueError, EOFError):
        arrays = list(map(np.asarray, load_model(MODEL_DIR / MODEL_FILE)))
        for path, array in zip(paths, arrays, strict=True):
            keep(path, partial(np.save, arr=array))
    weights, priors, names, moves, rows, features = map(np.asarray, arrays)
    return LanguageIdentifier(
        weights, priors, names.tolist(), moves.data, features.data, norm_probs=True, tk_row=rows.data
    )
