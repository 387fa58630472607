"""Which nouns can refer back to the event that a verb told (section 3.1), from the shipped scored pairs."""

from collections import defaultdict
from functools import cache
from pathlib import Path

import polars as pl

PAIRS_FILE = Path(__file__).parents[1] / "data" / "deverbal_pairs.parquet"


@cache
def _verbs_by_noun() -> dict[str, frozenset[str]]:
    verbs = defaultdict(set)
    for verb, noun in pl.read_parquet(PAIRS_FILE, columns=["verb", "noun"], glob=False).iter_rows():
        verbs[noun].add(verb)
    return {noun: frozenset(found) for noun, found in verbs.items()}


def verbs_of(noun: str) -> frozenset[str]:
    """The verbs whose event this noun can name: "bombing" gives bomb and attack."""
    return _verbs_by_noun().get(noun, frozenset())
