"""Cohesion relations between themes (step 5), from the three inverted lists."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

# The weights of the same-sentence, neighbouring-sentence and coreference lists.
ALPHAS = (0.5, 0.3, 0.2)
# An argument is paired with so many of the next in its chain, which keeps a very long article linear.
_CHAIN_REACH = 30

InvertedList = dict[str, Counter[str]]


@dataclass(frozen=True, slots=True)
class Cohesion:
    """`count` is the target's frequency in all three of the source's lists."""

    source: str
    target: str
    weight: float
    count: int


def cohesion_edges(themes_at: Mapping[tuple[str, int], set[str]], chains: Iterable[Sequence[str]]) -> list[Cohesion]:
    """W_Coh for every ordered pair of themes that has any.

    `themes_at` has the themes of each sentence, by document and position. A chain has a theme for each
    argument that refers to one thing, in the article's order.
    """
    same = _inverted((a, b) for themes in themes_at.values() for a in themes for b in themes if a < b)
    neighbouring = _inverted(
        (a, b)
        for (document, position), themes in themes_at.items()
        for a in themes
        for b in themes_at.get((document, position + 1), ())
    )
    coreferent = _inverted(
        (a, b) for chain in chains for i, a in enumerate(chain, 1) for b in chain[i : i + _CHAIN_REACH]
    )
    weights: dict[tuple[str, str], float] = defaultdict(float)
    counts: Counter[tuple[str, str]] = Counter()
    for alpha, lists in zip(ALPHAS, (same, neighbouring, coreferent), strict=True):
        for source, frequencies in lists.items():
            most = max(frequencies.values())
            for target, frequency in frequencies.items():
                weights[source, target] += alpha * frequency / most
                counts[source, target] += frequency
    return [Cohesion(*pair, round(weight, 6), counts[pair]) for pair, weight in sorted(weights.items())]


def _inverted(pairs: Iterable[tuple[str, str]]) -> InvertedList:
    lists: InvertedList = defaultdict(Counter)
    for a, b in pairs:
        if a != b:
            lists[a][b] += 1
            lists[b][a] += 1
    return lists
