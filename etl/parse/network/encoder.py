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
_ROWS_AT_ONCE = 512  # their layers stay in the processor's cache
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
        self._embed = graph.compiled(embedded, np.float32)

        graph, vectors = Graph(words=np.float32, windows=np.int64), "words"
        for layer in layers:
            windows = graph("Flatten", graph("Gather", vectors, "windows"))
            vectors = graph("Add", vectors, _normalized_maxout(graph, windows, *layer))
        self._encode = graph.compiled(vectors, np.float32)

    def __call__(self, words: NDArray[np.uint64], tokens: NDArray[np.intp], lengths: Sequence[int]) -> Floats:
        """A row for each token. `words` has the `FEATURES` of each distinct word, and `tokens` points into it."""
        rows = four_hashes(words[:, self._columns], self._seeds) % self._sizes + np.cumsum(self._sizes) - self._sizes
        parts = [self._embed(self._table, rows[:, i : i + _ROWS_AT_ONCE]) for i in range(0, len(words), _ROWS_AT_ONCE)]
        embedded, gap = np.concatenate([*parts, np.zeros_like(parts[0][:1])]), self._gap
        # As in spaCy, blanks stand around each sentence: one for each layer, so that none sees its neighbour.
        places = np.arange(len(tokens)) + gap * np.repeat(np.arange(len(lengths)), lengths)
        padded = np.full(places[-1] + 1 + 2 * gap, len(words))
        padded[places + gap] = tokens
        parts = []
        for start in range(0, places[-1] + 1, _ROWS_AT_ONCE):
            run = padded[start : start + _ROWS_AT_ONCE + 2 * gap]  # with all that its first and last can see
            windows = (np.arange(len(run))[:, None] + _WINDOW) % len(run)
            parts.append(self._encode(embedded[run], windows)[gap:-gap])
        vectors: Floats = np.concatenate(parts)[places]
        return vectors


def _normalized_maxout(graph: Graph, rows: str, maxout: Layer, norm: Layer) -> str:
    best = graph.maxout(rows, maxout.weights["W"], maxout.weights["b"])
    return graph("LayerNormalization", best, norm.weights["G"], norm.weights["b"], epsilon=_EPSILON)
