"""The statuses of an event, and which of two prevails."""

from typing import NamedTuple

ASSERTED, REPORTED, FUTURE, OPINION = "asserted", "reported", "future", "opinion"
HYPOTHETICAL, ALLEGED, QUESTION, DENIED = "hypothetical", "alleged", "question", "denied"
# From the nearest to a fact to the furthest. In "denied that he will resign", the resignation is denied.
STATUSES = (ASSERTED, REPORTED, FUTURE, OPINION, HYPOTHETICAL, ALLEGED, QUESTION, DENIED)
# The writer, or a source that the writer passes on without doubt, says that it is so.
FACTUAL = frozenset({ASSERTED, REPORTED})
_RANKS = {status: rank for rank, status in enumerate(STATUSES)}


class Stance(NamedTuple):
    """How a text presents an event. `negated` is its own polarity: "denied killing" is denied, and not negated."""

    status: str
    speaker: str | None
    negated: bool


def weaker(a: str, b: str) -> str:
    return a if _RANKS[a] >= _RANKS[b] else b
