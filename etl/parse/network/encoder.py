"""spaCy's MultiHashEmbed and MaxoutWindowEncoder: a vector for each token in its sentence."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from themeflow.etl.parse.network.graph import Graph
from themeflow.etl.parse.network.hashes import four_hashes
from themeflow.etl.parse.network.weights import Floats, Layer, Weights

# What the embeddings may look at.
FEATURES = ("NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE")

_EPSILON = 1e-8
_WINDOW = np.array([-1, 0, 1])


class Encoder:
    def __init__(self, weights: Weights) -> None:
        columns = weights.named("extract_features")[0].setting("columns")
        tables = weights.named("hashembed")
        self._columns = [FEATURES.index(columns[table.setting("column")]) for table in tables]
        self._seeds = np.array([table.setting("seed") for table in tables], np.uint64)
        self._sizes = np.array([len(table.weights["E"]) for table in tables])
        self._table = np.concatenate([table.weights["E"] for table in tables])
        mix, *layers = zip(weights.named("maxout"), weights.named("layernorm"), strict=True)
        self._gap = len(layers)

        graph = Graph(table=np.float32, rows=np.int64)
        parts = [graph("Gather", "table", graph("Gather", "rows", np.array(i, np.int64))) for i in range(4)]
        embedded = _normalized_maxout(graph, graph("Flatten", graph("Sum", *parts)), *mix)
        self._embed = graph.compiled(graph("Pad", embedded, np.array([0, 0, 1, 0], np.int64)), np.float32)

        graph = Graph(words=np.float32, padded=np.int64, windows=np.int64, places=np.int64)
        vectors = graph("Gather", "words", "padded")
        for layer in layers:
            windows = graph("Flatten", graph("Gather", vectors, "windows"))
            vectors = graph("Add", vectors, _normalized_maxout(graph, windows, *layer))
        self._encode = graph.compiled(graph("Gather", vectors, "places"), np.float32)

    def __call__(self, words: NDArray[np.uint64], tokens: NDArray[np.intp], lengths: Sequence[int]) -> Floats:
        """A row for each token. `words` has the `FEATURES` of each distinct word, and `tokens` points into it."""
        rows = four_hashes(words[:, self._columns], self._seeds) % self._sizes + np.cumsum(self._sizes) - self._sizes
        # As in spaCy, blanks stand around each sentence: one for each layer, so that none sees its neighbour.
        places = np.arange(len(tokens)) + self._gap * np.repeat(np.arange(1, len(lengths) + 1), lengths)
        padded = np.full(places[-1] + 1 + self._gap, len(words))
        padded[places] = tokens
        windows = (np.arange(len(padded))[:, None] + _WINDOW) % len(padded)
        return self._encode(self._embed(self._table, rows), padded, windows, places)


def _normalized_maxout(graph: Graph, rows: str, maxout: Layer, norm: Layer) -> str:
    best = graph.maxout(rows, maxout.weights["W"], maxout.weights["b"])
    return graph("LayerNormalization", best, norm.weights["G"], norm.weights["b"], epsilon=_EPSILON)
