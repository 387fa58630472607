"""The test of wording that G-FLOW uses beside its tuples, in the graph and in its search."""

from typing import Any

_LEAST_SHARE = 0.5
# Fewer shared words are a shared name, not a shared fact, unless they are all that a sentence has.
_FEWEST_WORDS = 4


def repeats_wording(shared: Any, words: Any) -> Any:
    """Whether so many `shared` content words repeat a sentence of so many `words`. Both are numbers, or arrays."""
    return (shared >= _LEAST_SHARE * words) & ((shared >= _FEWEST_WORDS) | (shared >= words))
