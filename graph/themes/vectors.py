"""How alike two events' words are in use, by a shipped table of vectors: "blaze" and "fire"."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl.topics.concepts.words import Floats

_FILE = Path(__file__).parent.parent / "data" / "event_vectors.parquet"
_BATCH = 128


@cache
def _table() -> tuple[dict[str, int], NDArray[np.int8], Floats]:
    """Each word's row, the vectors and their lengths. The last row is for an unknown word."""
    table = pl.read_parquet(_FILE, glob=False)
    rows = np.pad(table["vector"].to_numpy(), ((0, 1), (0, 0)))
    lengths = np.sqrt(np.maximum(np.einsum("ij,ij->i", rows, rows, dtype=np.int32), 1))
    return {word: row for row, word in enumerate(table["word"].to_list())}, rows, lengths


def vectors(events: Sequence[str]) -> Floats:
    """A row of unit length for each event, or of zeros if its word is unknown."""
    row_of, table, lengths = _table()
    rows = np.array([row_of.get(event) or row_of.get(event.partition(" ")[0], -1) for event in events], np.intp)
    return np.asarray(table[rows] / lengths[rows, None])


def alike(events: Sequence[str], least: float) -> Iterator[Floats]:
    """The numbers of each pair of events whose cosine is at least `least`, and that cosine, as three rows."""
    table = vectors(events)
    for start in range(0, len(events), _BATCH):
        cosines = table[start : start + _BATCH] @ table[start:].T
        a, b = np.divmod(np.flatnonzero(cosines >= least - 5e-7), cosines.shape[1])
        yield np.array([start + a, start + b, cosines[a, b].round(6)])[:, a < b]
