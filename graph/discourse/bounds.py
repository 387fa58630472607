"""How much of a collection each sentence is compared with, and how many edges it keeps.

A summary uses only the edges among a few hundred candidates. So a large collection's graph is dense only among its
prominent sentences: those that stand early in their article and whose words many articles use.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from themeflow.graph.discourse.profiles import Profile

_LENGTH_POWER = 0.6
_DEPTH_POWER = 0.1


@dataclass(frozen=True, slots=True)
class Reach:
    """Of the sentences with a common word, one meets the `nearest` in the story and the `leading` in their articles.

    It keeps so many edges by continuation, for each reference, and to the sentences that repeat it.
    """

    nearest: int
    leading: int
    continued: int
    antecedents: int
    repeats: int


@dataclass(frozen=True)
class Bounds:
    """Prominent sentences have the `wide` reach among themselves. Every sentence has the `narrow` one among all.

    In a collection of up to `small` sentences all are prominent. In a larger one, so many `prominent` ones are.
    """

    wide: Reach = Reach(nearest=48, leading=16, continued=60, antecedents=12, repeats=40)
    narrow: Reach = Reach(nearest=8, leading=2, continued=4, antecedents=3, repeats=8)
    small: int = 2000
    prominent: int = 800


BOUNDS = Bounds()


class Scope:
    """The bounds as they apply to one collection. `prominent` has rows, and `reach` an entry for each row."""

    def __init__(self, profiles: Sequence[Profile], bounds: Bounds) -> None:
        self.profiles = profiles
        self.bounds = bounds
        rows = range(len(profiles))
        self.prominent = set(rows if len(rows) <= bounds.small else _by_prominence(profiles)[: bounds.prominent])
        self.reach = [bounds.wide if row in self.prominent else bounds.narrow for row in rows]


def _by_prominence(profiles: Sequence[Profile]) -> list[int]:
    """The rows that a summary is likely to choose among come first: early, with words that many articles use."""
    articles = Counter(word for _, word in {(p.sentence.document_id, word) for p in profiles for word in p.words})

    def prominence(profile: Profile) -> float:
        sentence = profile.sentence
        cost = (len(sentence.tokens) + 3) ** _LENGTH_POWER * (1 + sentence.position) ** _DEPTH_POWER
        return float(round(sentence.usable * sum(map(articles.__getitem__, profile.words)) / cost, 6))

    return [profile.row for profile in sorted(profiles, key=prominence, reverse=True)]
