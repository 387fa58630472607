"""One key for all the ways to write a name: accents, transliterations, nicknames, company endings and abbreviations."""

import re
import unicodedata
from functools import lru_cache

from themeflow.etl import wordnet
from themeflow.etl.language.names import Key, acronyms, is_acronym, name_key, without_company_ending
from themeflow.etl.language.titles import GENERATIONS
from themeflow.etl.language.word_lists import word_set

_UNACCENTED = str.maketrans({"ß": "ss", "ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i"})
_ARTICLES = word_set("al el ul")
_PARTICLES = word_set("bin ben ibn bint de da del della di dos van von der den la le")
_ENDINGS = word_set("incorporated limited llp lp pty spa ab oy bv se")
# Where romanizations of one sound differ, in the order to apply them. A final vowel stays: Maria is not Mario.
_SOUNDS = [
    (re.compile(pattern), same)
    for pattern, same in (
        ("'", ""),
        ("^(al|el)(?=[qkg]h?a...)|^y(?=e)", ""),
        ("ph", "f"),
        ("(?<=[aeo])(ff|w)$", "v"),
        ("x", "ks"),
        ("t?sch|tch", "ch"),
        ("ck|c(?=t)|kh|q|^gh?(?=a....)", "k"),
        ("dh|dth", "d"),
        ("(?<=[^aeiouqg])([aou])e(?=[^aeiou]..)", r"\1"),
        ("[yj](?![aeou])|(?<=[^aeiou])y|ee(?=.)", "i"),
        ("ou|oo|o(?=.*[aeiu])", "u"),
        ("(?<=[aeiou][^aeiou])ah$", "a"),
        (r"(.)\1+", r"\1"),
        ("(?<=..)[ae]i(?=n$)", "ai"),
        (r"([aeiou][^aeiou]*[^aeiou])[ei]([dfmr])$", r"\1a\2"),
    )
]
# Each given name with its short and other forms. One that serves two names, as Chris does, is not here.
_GIVEN_NAMES = """
    abigail abby; albert bert; alexander aleksandr aleksander alexandr; andrew andy drew; anthony tony antony;
    anne ann annie; barbara barb; benjamin ben benny; bernard bernie; charles charlie chuck; cynthia cindy;
    daniel dan danny; david dave; deborah debra debbie deb; donald don; dorothy dot dottie; douglas doug;
    edward ed eddie ted teddy; elizabeth elisabeth liz lizzie beth betty betsy; eugene gene; frederick fred freddie;
    gerald gerry jerry; gregory greg; henry hank; jacob jake; james jim jimmy; jeffrey geoffrey jeff geoff;
    jennifer jen jenny; john johnny; jonathan jon; joseph joe joey; joshua josh; judith judy;
    katherine catherine katharine kathryn kate katie kathy cathy; kenneth ken kenny; lawrence laurence larry;
    leonard len lenny; margaret maggie meg peggy; matthew matt; michael mike mick; nicholas nick; pamela pam;
    patricia patty tricia trish; peter pete; philip phil; raymond ray; rebecca becky; richard dick rick ricky rich;
    robert bob bobby rob robbie; ronald ron ronnie; sarah sara; stephen steven steve; susan sue susie; thomas tom tommy;
    timothy tim; victoria vicky vicki; walter walt; william bill billy will willie; zachary zach zack
"""


def unaccented(key: Key) -> Key:
    return tuple(word if word.isascii() else _unaccented(word) for word in key)


def _unaccented(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.translate(_UNACCENTED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(1 << 16)
def sound(word: str) -> str:
    """The same for Mohammed and Muhammad, or Gaddafi and Qadhafi. `word` is in lower case, without accents."""
    for pattern, same in _SOUNDS:
        word = pattern.sub(same, word)
    return word


_FORMAL = {form: names.split()[0] for names in _GIVEN_NAMES.split(";") for form in names.split()}


def personal_words(name: str) -> Key:
    """A person's name without accents, a quoted nickname or an Arabic article."""
    key = unaccented(name_key(re.sub(r"\s[\"“(]\w+[\"”)](?=\s)", "", name)))
    given = name.startswith("Al ")  # as in Al Vey, but not Al-Vey
    return (*key[:given], *(word for word in key[given:-1] if word not in _ARTICLES), *key[given:][-1:])


def person_key(name: str) -> Key:
    """The given name and the surname by their sounds, and any "Jr.". Middle names come and go, so they are left out."""
    words = personal_words(name)
    generation = words[-1:] if len(words) > 2 and words[-1] in GENERATIONS else ()
    words = words[: len(words) - len(generation)]
    given = [sound(_FORMAL.get(word, word)) for word in words[:-1][:1]]
    return (*given, *map(sound, words[-1:]), *generation)


def middle_names(name: str) -> Key:
    words = [word for word in personal_words(name) if word not in GENERATIONS]
    return tuple(word for word in words[1:-1] if word not in _PARTICLES)


def _without_ending(key: Key) -> Key:
    while len(key) > 1 and key[-1] in _ENDINGS:
        key = key[:-1]
    return without_company_ending(key)


def has_company_ending(name: str) -> bool:
    return _without_ending(name_key(name)) != name_key(name)


def thing_key(name: str) -> Key:
    """For a body or a place: "U.S." and "the United States" have one key, as have "Orl & Co." and "Orl"."""
    key = tuple(word for word in unaccented(name_key(name)) if word != "'s")
    key = tuple("and" if word == "&" else word.replace("'", "") for word in _without_ending(key))
    key = tuple(re.sub("(?<=...)is(?=ation$)", "iz", word).replace("centre", "center") for word in key)
    known = _known(" ".join(key), is_acronym(name))
    if known is None:
        return key
    same = (word for word in wordnet.names(known) if _known(word, len(word) < 5) == known)
    return name_key(min(same, key=lambda word: (len(word), word), default=" ".join(key)))


@lru_cache(1 << 16)
def _known(name: str, abbreviated: bool) -> int | None:
    """The one place, or else the one body, that WordNet has under a name. "Congress" may be any country's."""
    if wordnet.is_common_noun(name) and not abbreviated:
        return None
    senses = wordnet.senses(name, "NOUN")
    places = [sense for sense in senses if wordnet.lexical_class(sense) == "location"]
    bodies = [sense for sense in senses if wordnet.lexical_class(sense) == "group"]
    found = places[:1] if " " in name and places else places or (bodies if abbreviated or " " in name else [])
    if len(found) != 1:
        return None
    # Two letters must be its initials: "L.A." is not Louisiana.
    initials = (acronyms(name_key(other)) for other in wordnet.names(found[0]))
    return found[0] if len(name) > 2 or any((name,) in each for each in initials) else None
