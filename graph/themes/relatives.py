"""How near in meaning two events' words are, across parts of speech: "blast" and "explode"."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from themeflow.etl import wordnet
from themeflow.etl.topics.concepts.words import Floats
from themeflow.graph.themes.runs import owners, ranges, ranks
from themeflow.graph.themes.vectors import alike

_SENSES, _MOST_RELATIVES = 8, 8
_NEIGHBOURING = 0.6
# Words whose vectors have this cosine are related, whatever WordNet says.
_ALIKE = 0.45
Pair = tuple[str, str]


@lru_cache(1 << 14)
def senses(event: str) -> dict[int, float]:
    """The synsets of a word and of the nouns made from it. A rarer sense weighs less."""
    verb = event if wordnet.senses(event, "VERB") else event.partition(" ")[0]
    nouns = [noun for noun in wordnet.derived_forms(verb, "VERB", "NOUN") if wordnet.noun_class(noun) != "person"]
    forms = [(verb, "VERB", 1.0), (event, "NOUN", 1.0), (event, "ADJ", 1.0), *((noun, "NOUN", 0.8) for noun in nouns)]
    found: dict[int, float] = {}
    for form, pos, weight in forms:
        for rank, sense in enumerate(wordnet.senses(form, pos)[:_SENSES], 1):
            found[sense] = max(found.get(sense, 0.0), weight / rank**0.5)
    return found


@lru_cache(1 << 14)
def neighbours(event: str) -> dict[int, float]:
    """The synsets that its own are a kind of, entail or resemble."""
    found: dict[int, float] = {}
    for sense, weight in senses(event).items():
        for relation in ("hypernym", "entails", "similar"):
            for near in wordnet.related(sense, relation):
                found[near] = max(found.get(near, 0.0), weight)
    return found


def _overlap(a: Mapping[int, float], b: Mapping[int, float]) -> float:
    shared = a.keys() & b.keys()
    return max([a[sense] * b[sense] for sense in shared]) if shared else 0.0


@lru_cache(1 << 14)
def kinship(a: str, b: str) -> tuple[float, float, float, float]:
    """How surely they are synonyms, one a kind of the other, two kinds of one thing, and spelled alike."""
    ours, theirs, near_us, near_them = senses(a), senses(b), neighbours(a), neighbours(b)
    kinds = max(_overlap(ours, near_them), _overlap(near_us, theirs))
    spelled = a.partition(" ")[0] == b.partition(" ")[0] or (min(len(a), len(b)) > 3 and (a in b or b in a))
    return _overlap(ours, theirs), kinds, _overlap(near_us, near_them), float(spelled)


def relatives(events: Iterable[str], learned: Mapping[Pair, float]) -> dict[str, list[str]]:
    """For each of a collection's events, the few others that could stand for it, the nearest first."""
    known = sorted(set(events))
    number, size = {event: place for place, event in enumerate(known)}, len(known)
    taught = [(number[a], number[b], 1 + weight) for (a, b), weight in learned.items() if a in number and b in number]
    links = np.hstack([np.reshape(taught, (-1, 3)).T, *alike(known, _ALIKE), _sharing(known)])
    (a, b), weight = np.hstack([links[:2], links[1::-1]]).astype(np.intp), np.tile(links[2], 2)
    opposed = [(number[a], number[b]) for a in known for b in wordnet.antonyms(a) if b in number]
    barred = [code for a, b in opposed for code in (a * size + b, b * size + a)]
    codes, link = np.unique(a * size + b, return_inverse=True)
    best = np.zeros(len(codes))
    np.maximum.at(best, link, weight)
    a, b = np.divmod(codes, max(size, 1))
    kept = np.flatnonzero((a != b) & ~np.isin(codes, barred))
    kept = kept[np.lexsort((-best[kept], a[kept]))]
    kept = kept[ranks(a[kept]) < _MOST_RELATIVES]
    near: dict[str, list[str]] = {event: [] for event in known}
    for event, other in zip(a[kept].tolist(), b[kept].tolist(), strict=True):
        near[known[event]].append(known[other])
    return near


def _sharing(events: Sequence[str]) -> Floats:
    """Two events' numbers and a weight, wherever they share a sense or a first word, or one's sense is beside the
    other's."""
    verbs: dict[str, int] = {}
    firsts = [{~verbs.setdefault(event.partition(" ")[0], len(verbs)): 1.0} for event in events]
    own = np.hstack([_entries(list(map(senses, events))), _entries(firsts)])
    own = own[:, np.argsort(own[1])]
    seeking = np.hstack([own, _entries(list(map(neighbours, events))) * [[1], [1], [_NEIGHBOURING]]])
    seeker, found = ranges(*np.searchsorted(own[1], [seeking[1], seeking[1] + 1]))
    links = np.array([seeking[0, seeker], own[0, found], seeking[2, seeker] * own[2, found]])
    return np.asarray(links[:, links[0] != links[1]])


def _entries(weights: Sequence[Mapping[int, float]]) -> Floats:
    """The number of its mapping, the key and the weight of each entry, as three rows."""
    keys, values = chain.from_iterable(weights), chain.from_iterable(each.values() for each in weights)
    return np.array([owners(weights), np.fromiter(keys, np.intp), np.fromiter(values, np.float64)])
