"""Whether two sentences state the same fact. Every such judgement of ours is made here.

A false "yes" costs each caller something else, so each has a test of its own strictness:

- `repeats_wording`: the graph's `REDUNDANT` edges. The loosest, since it only offers candidates.
- `backing` and `is_copy`: the support that a summary cites. The strictest, since a wrong citation misleads.
- `news`: what an update may tell someone who has read other sentences.
- `SharedTerms`: repeats in the default method's search, which compares all pairs of wordings at once.
- `WORDS_COSINE` and `THEMES_COSINE`: repeats in the theme methods.

Published methods keep their papers' rules: G-FLOW's tuples are in `graph/discourse/redundancy.py`, and a baseline's
cosine is one of its settings.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl.language.claims import Claim, Count
from themeflow.etl.language.dates.words import NEAR_DAYS, WEEKDAYS
from themeflow.etl.language.keys import content, keys, weight
from themeflow.etl.language.numbers import NUMBER_WORDS, SCALES
from themeflow.etl.language.stems import stems
from themeflow.etl.language.verbs import ATTRIBUTING

# A sentence repeats another from this cosine of their tf-idf vectors, or of the themes that they score by.
WORDS_COSINE, THEMES_COSINE = 0.4, 0.7
# What the shared terms of two wordings add up to when they state one fact.
ONE_FACT = 100

_LEAST_SHARE = 0.5
# Fewer shared words are a shared name, not a shared fact, unless they are all that a sentence has.
_FEWEST_WORDS = 4
# Support without a shared theme or figure needs a greater share, and a little less if both name one day.
_SHARE_ALONE, _SHARE_ON_ONE_DAY = 0.75, 0.65
_COPIED_SHARE = 0.85
# News puts the main fact first: in so many words that are not names.
_OPENING_WORDS = 4
# A retelling changes these freely.
_INCIDENTAL = " ".join([*WEEKDAYS, *NEAR_DAYS, *ATTRIBUTING, "week report announce state note confirm repeat"])
# One of these, or a number, turns an old sentence into news.
_DECISIVE = " ".join(["not never", *(NUMBER_WORDS.keys() - {"one"}), *SCALES])
# What is unsaid counts so many times over if it has a word that was never read.
_NEW_WORD = 1.7
_KINDS = ("verb", "number", "noun", "phrase", "name", "other")
_SHORT_SUMMARY = 100  # words


def repeats_wording(shared: Any, words: Any) -> Any:
    """Whether so many `shared` content words repeat a sentence of so many `words`. Both are numbers, or arrays."""
    return (shared >= _LEAST_SHARE * words) & ((shared >= _FEWEST_WORDS) | (shared >= words))


def is_copy(one: Claim, other: Claim) -> bool:
    """A sentence that two articles have almost word for word comes from one wire report."""
    return len(one.stems & other.stems) >= _COPIED_SHARE * len(one.stems | other.stems)


def backing(shown: Claim, other: Claim, predicates: Sequence[str]) -> float:
    """How much of `shown` the other states, or 0 if it is no support. `predicates` are those of their shared themes.

    To state the main clause is enough, so long as no figure of the rest is contradicted.
    """
    if _contradicts(shown, other):
        return 0
    main = shown.main_clause
    parts = [shown, main] if len(main.content) > _FEWEST_WORDS else [shown]
    return max(_stated_share(part, other, predicates) for part in parts)


def _stated_share(shown: Claim, other: Claim, predicates: Sequence[str]) -> float:
    shared = shown.content & other.content
    share = len(shared) / max(len(shown.content), 1)
    if not repeats_wording(len(shared), len(shown.content)):
        return 0
    for words in (shown.wording, shown.wording[:_OPENING_WORDS]):
        if sum(word in shared for word in words) < _LEAST_SHARE * len(words):
            return 0
    matched = [count for count in shown.counts if any(map(count.matches, other.counts))]
    if _other_numbers(shown, other, matched) or _other_stance(shown, other):
        return 0
    stated = bool(matched) or any(stem in shown.content for predicate in predicates for stem in stems(predicate)[:1])
    same_day = not shown.days.isdisjoint(other.days)
    return share if stated or share >= (_SHARE_ON_ONE_DAY if same_day else _SHARE_ALONE) else 0


def _contradicts(shown: Claim, other: Claim) -> bool:
    """Whether the other has another figure for something that is shown."""
    kinds = {count.kind for count in other.counts}
    return any(count.kind in kinds and not any(map(count.matches, other.counts)) for count in shown.counts)


def _other_numbers(shown: Claim, other: Claim, matched: Sequence[Count]) -> bool:
    """Whether the other gives a different number for something, or none of those shown."""
    if not matched and not all(count.text in other.text for count in shown.counts):
        return True
    if not matched and shown.digits and shown.digits.isdisjoint(other.stems):
        return True
    rounded = {f"{count.value:.0f}" for count in matched}
    return any(own.isdisjoint(other.numbers.get(word, own) | rounded) for word, own in shown.numbers.items())


def _other_stance(shown: Claim, other: Claim) -> bool:
    """Whether one denies what the other asserts, or the other only supposes it."""
    if shown.disputes != other.disputes:
        return True
    shared = shown.content & other.content
    if shown.denied.isdisjoint(other.denied) and (shown.denied | other.denied) & shared:
        return True
    return bool(other.doubted & shared) and not shown.doubted


def news(told: frozenset[str], closest: Sequence[frozenset[str]], known: Callable[[str], bool], verb: str) -> float:
    """From 0, if two of the `closest` sentences say all that is `told`, to 1. Sentences are their `telling_keys`.

    `known` says whether a key was ever read, and `verb` is the new sentence's main verb.
    """
    unsaid = told
    for _ in range(2):
        unsaid = min((unsaid - other for other in closest), key=weight, default=unsaid)
    unread = {word for word in unsaid if not known(word)}
    if any(word[0].isdigit() or word in _keys(_DECISIVE) for word in unsaid) or unread & telling_keys(verb):
        return 1
    return min(weight(unsaid) / weight(told) * (_NEW_WORD if unread else 1), 1)


def telling_keys(text: str) -> frozenset[str]:
    words = keys(text.replace("n't", " not").replace("n’t", " not"))
    return (content(words) | _keys(_DECISIVE).intersection(words)) - _keys(_INCIDENTAL)


@cache
def _keys(words: str) -> frozenset[str]:
    return frozenset(keys(words))


@dataclass(frozen=True)
class SharedTerms:
    """What a term of each kind counts towards `ONE_FACT`, when two wordings share it."""

    same_verb: int = 65
    same_number: int = 65
    same_noun: int = 45
    same_other: int = 35
    same_phrase: int = 30
    same_name: int = 35
    topical: float = 0.7  # a name counts less by its chance of being in any summary, a noun by this share of it
    one_writer: float = 1.5  # the bar is so many times higher within one article
    tolerance: float = 0.8  # and it rises with the budget, to this power

    def evidence(self, terms: pl.DataFrame, is_name: NDArray[np.bool_]) -> NDArray[np.float64]:
        """What each of these rows of `concepts` counts."""
        by_kind = {kind: getattr(self, f"same_{kind}") for kind in _KINDS}
        weights = terms["kind"].replace_strict(by_kind, default=0, return_dtype=pl.Int64).to_numpy()
        # The words for a story's subject recur in any good text.
        topical = terms["kind"].is_in(("noun", "phrase", "other")).fill_null(False).to_numpy()
        discount = (is_name + self.topical * topical) * terms["chance"].to_numpy()
        return np.asarray(np.round(weights * (1 - discount)))

    def bar(self, same_article: NDArray[np.bool_], words: float) -> NDArray[np.float32]:
        """The evidence that makes each pair of sentences one fact, in a summary of so many `words`.

        A writer seldom repeats a fact within an article, and a long summary has more pairs that are alike by chance.
        """
        length = min(max(words / _SHORT_SUMMARY, 1), 3) ** self.tolerance
        return np.asarray(np.round(ONE_FACT * length * np.where(same_article, self.one_writer, 1)), np.float32)
