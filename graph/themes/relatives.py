"""How near in meaning two events' words are, across parts of speech: "blast" and "explode"."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from themeflow.etl import wordnet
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


@lru_cache(1 << 16)
def kinship(a: str, b: str) -> tuple[float, float, float, float]:
    """How surely they are synonyms, one a kind of the other, two kinds of one thing, and spelled alike."""
    ours, theirs, near_us, near_them = senses(a), senses(b), neighbours(a), neighbours(b)
    kinds = max(_overlap(ours, near_them), _overlap(near_us, theirs))
    spelled = a.partition(" ")[0] == b.partition(" ")[0] or (min(len(a), len(b)) > 3 and (a in b or b in a))
    return _overlap(ours, theirs), kinds, _overlap(near_us, near_them), float(spelled)


def are_opposed(a: str, b: str) -> bool:
    return b in wordnet.antonyms(a) or a in wordnet.antonyms(b)


def relatives(events: Iterable[str], learned: Mapping[Pair, float]) -> dict[str, list[str]]:
    """For each of a collection's events, the few others that could stand for it, the nearest first."""
    known = sorted(set(events))
    meaning: dict[object, list[tuple[str, float]]] = defaultdict(list)
    for event in known:
        meaning[event.partition(" ")[0]].append((event, 1.0))
        for sense, weight in senses(event).items():
            meaning[sense].append((event, weight))
    near: dict[str, dict[str, float]] = {event: {} for event in known}
    links = [(a, b, 1 + weight) for (a, b), weight in learned.items() if a in near and b in near]
    links += alike(known, _ALIKE)
    for event in known:
        around = [(sense, weight * _NEIGHBOURING) for sense, weight in neighbours(event).items()]
        for key, weight in (*senses(event).items(), *around, (event.partition(" ")[0], 1.0)):
            for other, own in meaning.get(key, ()):
                if other != event:
                    links.append((event, other, weight * own))
    for a, b, weight in links:
        if weight > near[a].get(b, 0.0) and not are_opposed(a, b):
            near[a][b] = near[b][a] = weight
    return {a: sorted(found, key=lambda b: (-found[b], b))[:_MOST_RELATIVES] for a, found in near.items()}
