"""Whether one event of a sentence explains another: a logistic regression on the path between their words."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import polars as pl

from themeflow.etl import wordnet
from themeflow.etl.language.clauses import is_infinitive, is_passive, subject_of
from themeflow.etl.language.syntax import Token, is_verb

WEIGHTS_FILE = Path(__file__).parents[2] / "data" / "causes.parquet"
_LONGEST_PATH = 3
_DEP = attrgetter("dep")
_PREPOSITIONS = ("prep", "agent")


class Link(NamedTuple):
    """`rising` goes from the cause up to the lowest word above both ends, and `falling` from the effect up to it."""

    rising: list[Token]
    falling: list[Token]

    @property
    def cause(self) -> Token:
        return self.rising[0]

    @property
    def effect(self) -> Token:
        return self.falling[0]


def possible_links(events: Sequence[Token]) -> Iterator[Link]:
    """Both directions of each pair that is close in the tree. A preposition is no step of its own."""
    lines = [[word, *(each for each in word.ancestors() if each.dep not in _PREPOSITIONS)] for word in events]
    for first, second in combinations(lines, 2):
        for up, top in enumerate(first[: _LONGEST_PATH + 1]):
            if top in second:
                if up + (down := second.index(top)) <= _LONGEST_PATH:
                    yield Link(first[: up + 1], second[: down + 1])
                    yield Link(second[: down + 1], first[: up + 1])
                break


def features(link: Link) -> list[str]:
    cause, effect = link.cause, link.effect
    ups, downs = _steps(link.rising), _steps(link.falling)
    path = f"path {' '.join(ups)} ^ {' '.join(downs)}"
    plain = f"{' '.join(map(_DEP, link.rising[:-1]))} ^ {' '.join(map(_DEP, link.falling[:-1]))}"
    order = "first" if cause.i < effect.i else "last"
    kinds = f"{cause.tag[:1]}{effect.tag[:1]}"
    of_cause, of_effect = _meaning(cause), _meaning(effect)
    (cause_class, cause_word), (effect_class, effect_word) = of_cause[:2], of_effect[:2]
    found = [
        "bias",
        path,
        f"{path} {kinds}",
        f"plain {plain} {order}",
        f"shape {len(ups)} {len(downs)} {order}",
        f"kinds {kinds} {order}",
        f"classes {cause_class} {effect_class}",
        f"{path} cause {cause_class}",
        f"{path} effect {effect_class}",
        f"pair {cause_word} {effect_word}",
        f"cause form {cause.tag} {cause.dep}",
        f"effect form {effect.tag} {effect.dep}",
        *_as_end("cause", of_cause),
        *_as_end("effect", of_effect),
        *[f"up {step}" for step in ups],
        *[f"down {step}" for step in downs],
        *[f"through {word.lemma}" for word in (*link.rising[1:], *link.falling[1:-1]) if word is not effect],
    ]
    if cause_word == effect_word:
        found.append("same word")
    if is_verb(effect):
        found.append(f"effect passive {is_passive(effect)} {order}")
        if (subject := subject_of(effect)) is cause:
            found += [f"cause is subject {is_passive(effect)}", f"subject {cause_class} {is_passive(effect)}"]
        elif subject and is_verb(cause) and subject is subject_of(cause):
            found.append(f"same subject {order}")
    return found


def probability(link: Link, weights: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-sum(filter(None, map(weights.get, features(link))))))


@cache
def shipped_weights() -> dict[str, float]:
    return dict(pl.read_parquet(WEIGHTS_FILE, glob=False).iter_rows())


def _steps(side: list[Token]) -> list[str]:
    """A conjunct stands as the first does: "injuring" in "struck, killing two and injuring ten"."""
    steps = list(map(_step, side[:-1]))
    return ([step for step in steps if step != "conj"] or steps[:1]) if "conj" in steps else steps


def _step(word: Token) -> str:
    """How a word hangs on the one above, with the cue word if there is one: "after", "advcl:when", "advcl:VBG"."""
    if word.head and word.head.dep in _PREPOSITIONS:
        return word.head.lower
    if word.dep not in ("advcl", "acl", "xcomp"):
        return word.dep
    cue = next((child.lower for child in word.children if child.dep == "mark" or child.tag == "WRB"), None)
    return f"{word.dep}:{cue or ('to' if is_infinitive(word) else word.tag)}"


@lru_cache(1 << 14)
def _as_end(end: str, meaning: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{end} {name}" for name in meaning)


def _meaning(word: Token) -> tuple[str, ...]:
    return _lexical(word.lemma.lower(), "VERB" if is_verb(word) else "ADJ" if word.pos == "ADJ" else "NOUN")


@lru_cache(1 << 14)
def _lexical(lemma: str, pos: str) -> tuple[str, ...]:
    """Its class, itself, and what it is a kind of, which carries over to words never seen."""
    senses = wordnet.senses(lemma, pos)[:1]
    above = [f"under {each}" for sense in senses for each in sorted(wordnet.ancestors(sense))]
    return f"{pos} {wordnet.lexical_class(senses[0]) if senses else ''}", lemma, *above
