"""The pairs of groups of mentions that are worth scoring. Each group meets only a few, so the time is linear."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from themeflow.etl.language.verbs import LIGHT_VERBS
from themeflow.etl.topics.concepts.words import Indexes
from themeflow.graph.themes.bags import rarity
from themeflow.graph.themes.evidence import Groups, Habits
from themeflow.graph.themes.predicates import VOICING
from themeflow.graph.themes.propositions import Proposition
from themeflow.graph.themes.relatives import relatives
from themeflow.graph.themes.runs import distinct, owners, ranges

_KEYS_AT_ONCE = 50_000


@dataclass(frozen=True)
class Limits:
    """Of the groups that share a key with it, a group meets the `first` few, and the `last` few before itself.
    It has keys for so many `words` of its arguments."""

    first: int = 4
    last: int = 4
    words: int = 4


LIMITS = Limits()


def candidates(
    mentions: Sequence[Proposition], groups: Groups, habits: Habits | None, limits: Limits = LIMITS
) -> tuple[Indexes, Indexes]:
    """The pairs of groups of one word or, given `habits`, of related words too. The larger or earlier is left."""
    first, last = (limits.first // 2, 0) if habits else (limits.first, limits.last)
    order = np.argsort([-len(group) for group in groups], kind="stable")
    founders = [mentions[groups[number][0]] for number in order.tolist()]
    events: dict[str, int] = {}
    words: dict[str, int] = {}
    event = np.array([events.setdefault(each.event, len(events)) for each in founders], np.intp)
    # One saying may be reported twice, but it never joins what was announced or confirmed.
    keys = [() if habits and each.event in VOICING else _keys(each, limits.words) for each in founders]
    turn, word = owners(keys), np.array([words.setdefault(key, len(words)) for own in keys for key in own], np.intp)
    related = relatives(events, habits.partners) if habits else {}
    sought = [[number, *map(events.__getitem__, related.get(name, ()))] for name, number in events.items()]
    bounds, others = np.cumsum([0, *map(len, sought)]), np.array([each for own in sought for each in own], np.intp)
    # The groups of each event and word lie together, in their turn.
    size = len(groups)
    index = np.sort((event[turn] * len(words) + word) * size + turn)
    codes = [np.zeros(0, np.intp)]
    for start in range(0, len(turn), _KEYS_AT_ONCE):
        own = event[turn[start : start + _KEYS_AT_ONCE]]
        key, other = ranges(bounds[own], bounds[own + 1])
        seeker, block = turn[start + key], (others[other] * len(words) + word[start + key]) * size
        low, high = np.searchsorted(index, [block, block + seeker])
        middle = np.minimum(low + first, high)
        for asking, met in (ranges(low, middle), ranges(np.maximum(high - last, middle), high)):
            codes.append(distinct(order[index[met] % size] * size + order[seeker[asking]]))
    left, right = np.divmod(distinct(np.concatenate(codes)), max(size, 1))
    return left, right


def _keys(mention: Proposition, most: int) -> Sequence[str]:
    """To share "have" or "get" says nothing, so those must share a word of their arguments too."""
    words = mention.words if len(mention.words) <= most else sorted(mention.words, key=_rarest_first)[:most]
    return words if mention.event in LIGHT_VERBS else (*words, "")


@lru_cache(1 << 16)
def _rarest_first(word: str) -> tuple[float, str]:
    return -rarity(word), word
