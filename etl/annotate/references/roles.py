"""The role that introduces a person in each article: its own if it gives one, else one that others agree on."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from themeflow.etl import wordnet
from themeflow.etl.annotate.references.namings import Naming, is_role
from themeflow.etl.language.occupations import lines_of_work
from themeflow.etl.language.syntax import Token, bare
from themeflow.etl.language.titles import COURTESIES, HONORIFICS, OFFICES, SAME_TITLES, TITLES
from themeflow.etl.language.word_lists import word_set

_LONGEST_TITLE = 5
LONGEST_APPOSITION = 9
# A role with one of these is true only from the standpoint of its own sentence.
_RELATIVE = word_set(
    """then fellow other another new late current outgoing incoming rival future son daughter wife husband father mother
    dear brother sister friend colleague successor predecessor one second third last next this that who which whose"""
)
# These show that somebody has left an office, or has yet to take it.
_PAST = word_set("former ex ousted deposed sacked dismissed fired retired resigned")
_CHANGING = _PAST | word_set(
    "then late outgoing incoming new retiring elect designate nominee candidate acting interim"
)
_KIN = word_set("son daughter father mother grandson granddaughter nephew niece uncle aunt")
_ARTICLES = word_set("a an the of for and in at -")
_ACCUSING = word_set("arrest charge accuse convict sentence indict jail detain suspect plead remand")


class Role(NamedTuple):
    """`title` goes before a name, and `apposition` after it."""

    title: str | None = None
    apposition: str | None = None

    @property
    def shown(self) -> str:
        return self.title or self.apposition or ""


def roles_by_article(namings: Sequence[Naming], has_namesake: bool) -> dict[str, Role]:
    """From all the namings of one person. An article's own role holds on its date, and is no namesake's."""
    articles: dict[str, list[Naming]] = defaultdict(list)
    for naming in namings:
        articles[naming.sentence.document_id].append(naming)
    if _has_relative(namings):
        return dict.fromkeys(articles, Role())
    words = {id: {bare(token) for naming in own for token in _described(naming)} for id, own in articles.items()}
    changed = _has_changed(words.values())
    unproven = unproven_titles(namings)
    agreed = not (has_namesake or changed or _differ_on_office(words.values()))
    common = _role(namings, False, unproven) if agreed else Role()
    lent = _words(common) - _ARTICLES
    known_accused = any(_is_accused(naming) for id, own in articles.items() if words[id] for naming in own)
    roles = {}
    for id, own in articles.items():
        role = _role(own, has_namesake, unproven)
        if changed and not has_namesake:
            # Only "former" is sure to be still true.
            role = Role(*(None if _PAST.isdisjoint(_words([text])) else text for text in role))
        # Where an article describes somebody otherwise, or only accuses them, it may mean another of that name.
        same = not lent.isdisjoint(words[id]) if words[id] else known_accused or not any(map(_is_accused, own))
        roles[id] = role if any(role) or not same else common
    return roles


def _has_relative(namings: Sequence[Naming]) -> bool:
    """Whether two of a family have been taken for one, as in "Tom A. Vey, the son of former Mayor Tom Vey"."""
    for one, other in pairwise(sorted(namings, key=lambda naming: (naming.sentence.id, naming.start))):
        if one.sentence is other.sentence and " " in one.name + other.name:
            between = one.sentence.tokens[one.end : other.title]
            if any(token.lemma in _KIN for token in between) and between[-1].lower in ("of", ",", "former", *_KIN):
                return True
    return False


def _role(namings: Sequence[Naming], has_namesake: bool, unproven: Container[Token]) -> Role:
    # Even a bare "a plumber", which would add little to another's introduction, tells namesakes apart.
    apposition = _commonest(_appositions(namings, False)) or _commonest(_appositions(namings, has_namesake))
    return Role(_commonest(_titles(namings, unproven)), apposition)


def _words(texts: Iterable[str | None]) -> set[str]:
    return set(re.findall(r"\w+", " ".join(filter(None, texts)).lower()))


def _described(naming: Naming) -> list[Token]:
    """All that this naming says of the person, whether or not it could stand elsewhere."""
    before = naming.sentence.token_at(naming.title - 1)
    # The parser may take the first word of "ousted President Vey" for a verb.
    missed = [before] if before and before.lower in _CHANGING and naming.has_title else []
    return [*missed, *(naming.title_tokens if naming.has_title else ()), *naming.apposition, *_forerunner(naming)]


def _has_changed(descriptions: Collection[set[str]]) -> bool:
    """Whether one article has "Mayor Vey" and another "former Mayor Vey"."""
    changed = set().union(*(words for words in descriptions if words & _CHANGING))
    return any((words & changed) - _ARTICLES for words in descriptions if words.isdisjoint(_CHANGING))


def _differ_on_office(descriptions: Iterable[set[str]]) -> bool:
    offices = [{OFFICES.get(word, word) for word in words & TITLES} - {"leader", "chief"} for words in descriptions]
    held = list(filter(None, offices))
    return bool(held) and not set.intersection(*held)


def _is_accused(naming: Naming) -> bool:
    name = naming.head
    verb = name.head
    return verb is not None and verb.lemma in _ACCUSING and (name.dep != "nsubj" or verb.lemma == "plead")


def _commonest(roles: Iterator[str]) -> str | None:
    """A role that says whose or of what ("Chilean dictator") counts double; a bare rank ("Gen.") comes last."""
    counts = Counter(roles)

    def rank(role: str) -> tuple[bool, int, int, str]:
        abbreviated = role.lower().rstrip(".") in HONORIFICS
        return abbreviated, -counts[role] * (1 + (" " in role)), len(role), role

    return min(counts, key=rank, default=None)


def stands_anywhere(role: Sequence[Token]) -> bool:
    """Whether these words are as true in another sentence. "A thief" may be only somebody's word."""
    return not any(
        t.quoted
        or t.lower in _RELATIVE
        or t.pos in ("PRON", "NUM")
        or t.entity == "DATE"
        or t.text in ",()"
        or (t.pos == "NOUN" and _is_wrongdoer(t.lemma))
        for t in role
    )


@cache
def _is_wrongdoer(noun: str) -> bool:
    kinds = {
        sense for kind in ("wrongdoer", "killer", "suspect", "terrorist") for sense in wordnet.senses(kind, "NOUN")[:1]
    }
    return any(kinds & wordnet.ancestors(sense) for sense in wordnet.senses(noun, "NOUN")[:1])


def unproven_titles(namings: Sequence[Naming]) -> set[Token]:
    """The heads of one person's bare surnames under a title that no full naming bears out. It may be a relative's."""
    full = [naming for naming in namings if " " in naming.name]
    titled = [naming for naming in namings if naming.has_title and " " not in naming.name]
    if not (full and titled):
        return set()
    proven = {_spelled_out(token) for naming in full for token in _described(naming)}
    return {
        naming.head
        for naming in titled
        if _spelled_out(naming.title_tokens[-1]) not in proven
        or (proven.isdisjoint(_PAST) and not _PAST.isdisjoint(map(bare, _described(naming))))
    }


def _spelled_out(title: Token) -> str:
    return SAME_TITLES.get(bare(title), bare(title))


def _is_to_come(name: Token) -> bool:
    """Whoever may "become Queen Ana" is not that yet."""
    return name.head is not None and name.head.lemma == "become" and name.head.i < name.i


def _titles(namings: Sequence[Naming], unproven: Container[Token]) -> Iterator[str]:
    for naming in namings:
        title = naming.title_tokens
        if naming.head in unproven or _is_to_come(naming.head):
            continue
        if not (naming.free and naming.has_title and len(title) <= _LONGEST_TITLE and stands_anywhere(title)):
            continue
        if naming.sentence.word_at(naming.title - 1) in _CHANGING:
            continue
        text = naming.sentence.span_text(naming.title, naming.start)
        first = title[0]
        # The parser takes the verb of "appointed manager Vey" for part of the title.
        if not text[0].isalnum() or (first.tag in ("VBG", "VBN", "VBD") and first.lower not in _CHANGING):
            continue
        portfolio = (
            first.pos == "NOUN" and len(title) > 1 and title[1].text.isalpha() and title[1].text.istitle()
        )  # "Resources Minister"
        if first.i == 0 and not (first.entity or portfolio) and (first.pos != "PROPN" or first.lower == "former"):
            text = text[0].lower() + text[1:]
        # A lone "spokesman" or "leader" says nothing.
        if (len(title) > 1 or text[0].isupper()) and not text.isupper() and bare(first) not in COURTESIES:
            yield text


def _forerunner(naming: Naming) -> list[Token]:
    """The role in "the port's director, Ana Vey"."""
    noun, tokens = naming.head.head, naming.sentence.tokens
    if naming.head.dep != "appos" or noun is None or noun.tag != "NN" or not is_role(noun):
        return []
    comma = naming.title - 1
    return tokens[noun.subtree()[0].i : comma] if noun.i < comma and tokens[comma].text == "," else []


def _is_occupation(token: Token) -> bool:
    return token.pos == "NOUN" and (token.lemma in TITLES or bool(lines_of_work(token.lemma, ())))


def _appositions(namings: Sequence[Naming], bare_too: bool) -> Iterator[str]:
    for naming in namings:
        role = naming.apposition or _forerunner(naming)
        if not (1 < len(role) <= LONGEST_APPOSITION and stands_anywhere(role)):
            continue
        # "Head of the group" would bring a puzzle of its own.
        whose = role[-1].pos == "PROPN" or any(token.entity in ("GPE", "NORP") for token in role)
        inner = role[1:] if whose else role
        placed = role[-1].pos == "PROPN" or ((len(role) > 2 or bare_too) and all(t.lower != "the" for t in inner))
        personal = not naming.apposition or any(token.head is naming.head and is_role(token) for token in role)
        placed &= all(token.entity == "GPE" for token in role if token.dep == "poss")
        # "A former smoker" is true, and introduces nobody.
        telling = bare_too or any(t.pos == "PROPN" or t.entity == "NORP" or _is_occupation(t) for t in role)
        if placed and personal and telling and all(token.entity != "PERSON" for token in role):
            text = naming.sentence.span_text(role[0].i, role[-1].i + 1)
            yield text[0].lower() + text[1:] if role[0].tag == "DT" else text
