"""Where each term occurs in the independent, on-topic text: as written, or as an edit would produce it."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl

from themeflow.etl.language.dates.words import MONTH_NAMES
from themeflow.etl.language.stems import stem
from themeflow.etl.stage import Inputs
from themeflow.etl.topics.concepts.words import Flags, Indexes, Words, numbers, read_words, totals

_TRIMMABLE = ["amod", "advmod", "appos", "relcl", "acl", "compound", "prep", "npadvmod", "nummod", "advcl", "nmod"]
_DEEPEST = 12


@dataclass(frozen=True)
class Occurrences:
    """For each: its `key`, the places of its first and last word, and whether the text has it as it stands.

    A word's key is its stem. A pair's is its first stem times the size of the vocabulary, plus its second.
    """

    key: Indexes
    first: Indexes
    last: Indexes
    written: Flags


@dataclass(frozen=True)
class Text:
    """`voice` numbers each word's origin, in the order of the story. `depth` is each token's distance from its root."""

    words: Words
    vocabulary: list[str]
    voice: Indexes
    head: Indexes
    depth: Indexes
    singles: Occurrences
    pairs: Occurrences


def read_text(inputs: Inputs) -> Text:
    words = inputs.shared(read_words)
    standing = inputs["documents"].select("document_id").join(inputs["origins"], "document_id", maintain_order="left")
    voices: dict[str, int] = {}
    rows = standing["origin_id", "on_topic"].iter_rows()
    voice = np.array([voices.setdefault(id, len(voices)) if kept else -1 for id, kept in rows], np.intp)[words.article]
    counted = (voice >= 0) & ~_repeated(words, voice)[words.sentence]
    tokens = words.tokens("head", "position")
    head = np.arange(tokens.height) + numbers(tokens["head"] - tokens["position"])
    depth = np.zeros_like(head)
    for _ in range(_DEEPEST):
        depth = np.where(head == np.arange(len(head)), 0, depth[head] + 1)

    ids = {own: number for number, own in enumerate(words.vocabulary)}
    dates = [(place, [ids.setdefault(stem(w), len(ids)) for w in own]) for place, own in _dates(inputs, words)]
    size = len(ids)
    single_dates = {(place, word) for place, own in dates for word in own[1:]}
    paired_dates = {(place, a * size + b) for place, own in dates for a, b in pairwise(own)}
    places = np.arange(len(voice))
    adjacent = np.flatnonzero(words.sentence[:-1] == words.sentence[1:])
    before, after = _bridges(words, head)
    first, last = np.concatenate([adjacent, before]), np.concatenate([adjacent + 1, after])
    singles = Occurrences(words.stem, places, places, np.ones(len(places), dtype=bool))
    pairs = Occurrences(words.stem[first] * size + words.stem[last], first, last, last - first == 1)
    singles, pairs = _with_dates(singles, single_dates, counted), _with_dates(pairs, paired_dates, counted)
    return Text(words, list(ids), voice, head, depth, singles, pairs)


def _repeated(words: Words, voice: Indexes) -> Flags:
    """The sentences that mostly repeat an earlier version of their article."""
    keys, places = words.trigrams()
    phrase = np.unique(keys, return_inverse=True)[1]
    _, first, own = np.unique(voice[places] * len(keys) + phrase, return_index=True, return_inverse=True)
    article, sentence, size = words.article[places], words.sentence[places], words.sentences.height
    later_version = np.zeros(size, dtype=bool)
    _, earliest, group = np.unique(voice, return_index=True, return_inverse=True)
    later_version[words.sentence] = words.article != words.article[earliest][group]
    seen = totals(sentence, article[first][own] != article, size)
    return np.asarray(later_version & (2 * seen >= totals(sentence, None, size)))


def _bridges(words: Words, head: Indexes) -> tuple[Indexes, Indexes]:
    """The two words that would meet if a modifier between them were cut."""
    left, right = np.arange(len(head)), np.arange(len(head))
    for _ in range(_DEEPEST):
        np.minimum.at(left, head, left.copy())
        np.maximum.at(right, head, right.copy())
    modifiers = words.tokens("dep")["dep"].is_in(_TRIMMABLE).to_numpy()
    before = np.searchsorted(words.token, left[modifiers]) - 1
    after = np.searchsorted(words.token, right[modifiers], "right")
    inside = (before >= 0) & (after < len(words.token)) & (after - before > 1)
    before, after = before[inside], after[inside]
    together = words.sentence[before] == words.sentence[after]
    return before[together], after[together]


def _dates(inputs: Inputs, words: Words) -> list[tuple[int, list[str]]]:
    """The ways to write the date that each relative day stands for, at the place of its first word."""
    tokens = words.tokens("sentence_id", "position").rename({"position": "start_token"}).with_row_index("token")
    days = inputs["times"].filter("relative", pl.col("unit") == "day").drop_nulls("first_day")
    found = []
    for token, day in days.join(tokens, ["sentence_id", "start_token"]).sort("token")["token", "first_day"].iter_rows():
        place, month = int(np.searchsorted(words.token[:-1], token)), MONTH_NAMES[day.month - 1]
        found += [(place, ["on", name, str(day.day), str(day.year)]) for name in (month, month[:3])]
        found.append((place, ["in", month, str(day.year)]))
    return found


def _with_dates(found: Occurrences, dates: set[tuple[int, int]], counted: Flags) -> Occurrences:
    """Add the dates' terms, keep the text that counts, and sort by term and place."""
    place, key = np.array(sorted(dates), dtype=np.intp).reshape(-1, 2).T
    key, first, last = np.append(found.key, key), np.append(found.first, place), np.append(found.last, place)
    written = np.append(found.written, np.zeros(len(place), dtype=bool))
    order = np.lexsort((first, key))
    order = order[counted[first[order]]]
    return Occurrences(key[order], first[order], last[order], written[order])
