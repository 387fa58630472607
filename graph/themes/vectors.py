"""How alike two events' words are in use, by a shipped table of vectors: "blaze" and "fire"."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl.topics.concepts.words import Floats

_FILE = Path(__file__).parent.parent / "data" / "event_vectors.parquet"
_BATCH = 512


@cache
def _table() -> tuple[dict[str, int], NDArray[np.int8]]:
    table = pl.read_parquet(_FILE, glob=False)
    return {word: row for row, word in enumerate(table["word"].to_list())}, table["vector"].to_numpy()


def vectors(events: Sequence[str]) -> Floats:
    """A row of unit length for each event, or of zeros if its word is unknown."""
    row_of, table = _table()
    rows = np.array([row_of.get(event, row_of.get(event.partition(" ")[0], -1)) for event in events], np.intp)
    found = table[rows].astype(np.float64)
    return np.asarray(found / np.linalg.norm(found, axis=1, keepdims=True) * (rows >= 0)[:, None])


def alike(events: Sequence[str], least: float) -> Iterator[tuple[str, str, float]]:
    """Each pair of distinct events whose cosine is at least `least`, once."""
    table = vectors(events)
    for start in range(0, len(events), _BATCH):
        cosines = (table[start : start + _BATCH] @ table[start:].T).round(6)
        for a, b in np.argwhere(np.triu(cosines >= least, 1)).tolist():
            yield events[start + a], events[start + b], float(cosines[a, b])
