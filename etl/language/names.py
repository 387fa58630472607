"""When two names can be the same one. These rules serve within a document and across documents."""

import re
from collections.abc import Iterable
from functools import lru_cache

from themeflow.etl.language.titles import COMPANY_ENDINGS, GENERATIONS, OFFICES

Key = tuple[str, ...]
_MINOR_WORDS = frozenset({"of", "for", "and", "the", "on", "in", "to", "de", "&", "'s"})
_NAME_WORD = re.compile(r"(?:[^\W\d]|[-.'’])+")
_PUNCTUATION = str.maketrans({".": None, ",": None, '"': None, "“": None, "”": None, "-": " ", "’": "'"})


@lru_cache(1 << 16)
def name_key(name: str) -> Key:
    """A name's words, without case, punctuation or a leading article: "the U.N." and "UN" have one key."""
    words = name.lower().translate(_PUNCTUATION).split()
    return tuple(words[1:] if len(words) > 1 and words[0] == "the" else words)


def without_company_ending(key: Key) -> Key:
    while len(key) > 1 and (key[-1] in COMPANY_ENDINGS or key[-1] == "&"):
        key = key[:-1]
    return key


def is_acronym(name: str) -> bool:
    letters = name.replace(".", "")
    return 2 <= len(letters) <= 7 and letters.isalpha() and letters.isupper()


def acronyms(key: Key) -> set[Key]:
    """The initials of a name of several words, with and without its minor words and its company ending."""
    spellings = (key, [word for word in key if word not in _MINOR_WORDS], without_company_ending(key))
    return {("".join(word[0] for word in words),) for words in spellings if len(words) > 1}


@lru_cache(1 << 16)
def looks_personal(name: str) -> bool:
    """Whether a name is written as a person's is: a few words, with no digits, list or acronym among them."""
    words = name.replace(", Jr", " Jr").replace(", Sr", " Sr").split()
    if len(words) > 5 or "and" in words:
        return False
    return all(_NAME_WORD.fullmatch(word) and not _is_shouted(word, name) for word in words)


def _is_shouted(word: str, name: str) -> bool:
    return word[:3].isupper() and word[:3].isalpha() and len(word) > 2 and word != "III" and not name.isupper()


def personal_short_forms(key: Key) -> set[Key]:
    """What a person may be called once introduced: the surname, or the name without its middle or its "Jr."."""
    core = key[:-1] if len(key) > 2 and key[-1] in GENERATIONS else key
    forms = {core[start:] for start in range(len(core))}
    if len(core) > 2:
        forms.add((core[0], core[-1]))
    return forms - {key}


def offices(words: Iterable[str]) -> set[str]:
    return {OFFICES[word] for word in words if word in OFFICES}


def offices_differ(words: Iterable[str], other_words: Iterable[str]) -> bool:
    """Whether two sets of titles name different offices: President Vey is not Gov. Tomas Vey."""
    first, second = offices(words), offices(other_words)
    return bool(first and second) and first.isdisjoint(second)


def fullness(name: str) -> tuple[int, bool]:
    """Sorts the spellings of one name: more words are fuller, and capitals throughout are a headline's."""
    return len(name_key(name)), not name.isupper()
