"""Which nouns can refer back to the event that a verb told (section 3.1), from the shipped scored pairs."""

from collections import defaultdict
from functools import cache
from pathlib import Path

import polars as pl

PAIRS_FILE = Path(__file__).parents[1] / "data" / "deverbal_pairs.parquet"

# Verbs that report or support another statement. Sharing one says nothing about sharing an event.
EMPTY_VERBS = frozenset({
    "add", "appear", "ask", "be", "become", "begin", "believe", "call", "come", "continue", "do", "expect", "get",
    "give", "go", "have", "include", "know", "like", "look", "make", "mean", "need", "note", "put", "quote", "remain",
    "report", "say", "see", "seem", "show", "speak", "start", "state", "take", "tell", "think", "try", "use", "want",
    "accord",
})  # fmt: skip


@cache
def _verbs_by_noun() -> dict[str, frozenset[str]]:
    verbs = defaultdict(set)
    for verb, noun in pl.read_parquet(PAIRS_FILE, columns=["verb", "noun"], glob=False).iter_rows():
        verbs[noun].add(verb)
    return {noun: frozenset(found) for noun, found in verbs.items()}


def verbs_of(noun: str) -> frozenset[str]:
    """The verbs whose event this noun can name: "bombing" gives bomb and attack."""
    return _verbs_by_noun().get(noun, frozenset())
