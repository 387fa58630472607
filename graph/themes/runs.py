"""Lists of lists as flat arrays of numbers."""

from collections.abc import Sequence, Sized

import numpy as np

from themeflow.etl.topics.concepts.words import Indexes


def owners(lists: Sequence[Sized]) -> Indexes:
    """For each item of the lists laid end to end, the number of its list."""
    return np.arange(len(lists)).repeat(np.fromiter(map(len, lists), np.intp, len(lists)))


def ranges(starts: Indexes, ends: Indexes) -> tuple[Indexes, Indexes]:
    """Every number from a start up to its end, after the number of its range."""
    lengths = ends - starts
    owner = np.arange(len(starts)).repeat(lengths)
    return owner, np.arange(len(owner)) + (ends - lengths.cumsum())[owner]


def ranks(ordered: Indexes) -> Indexes:
    """How many equal values come before each of these sorted ones."""
    places = np.arange(len(ordered))
    return places - np.maximum.accumulate(places * (np.diff(ordered, prepend=-1) != 0))


def distinct(values: Indexes) -> Indexes:
    """`np.unique` hashes, which takes several times as long as this sort."""
    values = np.sort(values)
    return values.compress(np.diff(values, prepend=-1) != 0)
