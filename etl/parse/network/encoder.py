"""spaCy's MultiHashEmbed and MaxoutWindowEncoder: a vector for each token in its sentence.

Arrays have a column for each token, so that every maximum, sum and product runs along contiguous memory.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from thinc.api import NumpyOps

from themeflow.etl.parse.network.weights import Floats, Layer, Weights

# What the embeddings may look at. All but NORM and SPACY follow from ORTH.
FEATURES = ("ORTH", "NORM", "SPACY", "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE")

_OPS = NumpyOps()
_EPSILON = 1e-8


class _Maxout:
    """A maxout layer and the normalization after it. Its input ends with a row of ones, for the bias."""

    def __init__(self, maxout: Layer, norm: Layer) -> None:
        weights = np.concatenate([maxout.weights["W"], maxout.weights["b"][..., None]], axis=2)
        self.width, self._pieces, self.inputs = weights.shape
        self._weights = np.ascontiguousarray(weights.transpose(1, 0, 2)).reshape(-1, self.inputs)
        self._gain, self._bias = norm.weights["G"][:, None], norm.weights["b"][:, None]
        self._mean = np.full(self.width, 1 / self.width, np.float32)

    def __call__(self, inputs: Floats) -> Floats:
        best: Floats
        best, *others = (self._weights @ inputs).reshape(self._pieces, self.width, -1)
        for piece in others:
            np.maximum(best, piece, out=best)
        best -= self._mean @ best
        best *= (np.einsum("ij,ij->j", best, best) / self.width + _EPSILON) ** -0.5
        best *= self._gain
        best += self._bias
        return best


class Encoder:
    def __init__(self, weights: Weights) -> None:
        columns = weights.named("extract_features")[0].setting("columns")
        self._tables = [
            (FEATURES.index(columns[table.setting("column")]), table.setting("seed"), table.weights["E"])
            for table in weights.named("hashembed")
        ]
        self._mix, *self._windows = map(_Maxout, weights.named("maxout"), weights.named("layernorm"))

    def __call__(self, words: NDArray[np.uint64], tokens: NDArray[np.intp], lengths: Sequence[int]) -> Floats:
        """A row for each token. `words` has the `FEATURES` of each distinct word, and `tokens` points into it."""
        # As in spaCy, blanks stand around each sentence: one for each layer, so that none sees its neighbour.
        gap, width = len(self._windows), self._mix.width
        places = np.arange(len(tokens)) + gap * np.repeat(np.arange(1, len(lengths) + 1), lengths)
        padded = np.full(places[-1] + 1 + gap, len(words))
        padded[places] = tokens
        window = np.empty((3 * width + 1, len(padded)), np.float32)
        before, vectors, after = window[:-1].reshape(3, width, -1)
        before[:, 0], after[:, -1], window[-1] = 0, 0, 1
        self._embed(words).take(padded, axis=1, out=vectors, mode="clip")
        for layer in self._windows:
            before[:, 1:], after[:, :-1] = vectors[:, :-1], vectors[:, 1:]
            vectors += layer(window)
        rows: Floats = vectors.take(places, axis=1).T
        return rows

    def _embed(self, words: NDArray[np.uint64]) -> Floats:
        """A column for each word, and a last one of zeros."""
        width = self._mix.width
        parts = np.ones((len(words), self._mix.inputs), np.float32)
        for i, (column, seed, table) in enumerate(self._tables):
            rows = _OPS.hash(np.ascontiguousarray(words[:, column]), seed) % len(table)
            parts[:, i * width : (i + 1) * width] = table.take(rows.T, axis=0).sum(axis=0)
        embedded = np.zeros((width, len(words) + 1), np.float32)
        embedded[:, :-1] = self._mix(parts.T)
        return embedded
