"""Sentences as vectors of their meaning, by MiniLM, and the compact forms in which those are stored."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from themeflow.etl.inference import session
from themeflow.etl.meaning.files import ENCODER, locate
from themeflow.etl.meaning.pieces import Pieces

Vectors = NDArray[np.float32]
WIDTH = 384
_MOST_PIECES = 128
_PIECES_A_BATCH = 1024
# A row for each value of a byte: its eight bits, as signs.
_SIGNS = 2 * np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1).astype(np.float32) - 1


@lru_cache(maxsize=1)
def _loaded(threads: int) -> tuple[Pieces, Any]:
    folder = locate(ENCODER)
    return Pieces(folder), session(str(folder / "onnx/model.onnx"), threads)


def embed(texts: Sequence[str], threads: int = 1) -> list[bytes]:
    """A signed byte for each dimension. Only texts of one length share a batch, so none depends on the others."""
    if not texts:
        return []
    pieces, model = _loaded(threads)
    ids = [pieces.framed(pieces.of(text, _MOST_PIECES)) for text in texts]
    alike = defaultdict(list)
    for row, own in enumerate(ids):
        alike[len(own)].append(row)
    vectors = np.zeros((len(texts), WIDTH), np.float32)
    for length, rows in alike.items():
        for batch in np.array_split(rows, len(rows) * length // _PIECES_A_BATCH + 1):
            given = np.array([ids[row] for row in batch], np.int64)
            inputs = {"input_ids": given, "attention_mask": np.ones_like(given), "token_type_ids": np.zeros_like(given)}
            vectors[batch] = model.run(None, inputs)[0].mean(axis=1)
    scaled = np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True))
    return [row.tobytes() for row in scaled.astype(np.int8)]


def unit_vectors(stored: Sequence[bytes]) -> Vectors:
    vectors = np.frombuffer(b"".join(stored), np.int8).reshape(-1, WIDTH).astype(np.float32)
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1))


def signs(stored: Sequence[bytes]) -> bytes:
    """One bit for each dimension of each vector: an eighth of the size, and enough to find where to look."""
    return np.packbits(np.frombuffer(b"".join(stored), np.int8) > 0).tobytes()


def rough_cosines(packed: bytes, vector: Vectors) -> Vectors:
    """About the cosine of a unit vector with each of those whose `signs` these are."""
    codes = np.frombuffer(packed, np.uint8).reshape(-1, WIDTH // 8)
    tables = vector.reshape(-1, 8) @ _SIGNS.T * np.float32(np.sqrt(np.pi / 2 / WIDTH))
    total = np.zeros(len(codes), np.float32)
    for start in range(0, len(codes), 8192):  # a piece that stays in the processor's cache
        for table, column in zip(tables, codes[start : start + 8192].T, strict=True):
            total[start : start + 8192] += table.take(column)
    return total
