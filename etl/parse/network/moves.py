"""The network that chooses the parser's and the recognizer's next move, for many states at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from themeflow.etl.parse.network.graph import Graph
from themeflow.etl.parse.network.weights import Floats, Weights

NO_TOKEN = -1


def penalties(allowed: Sequence[Sequence[bool]]) -> Floats:
    """What to add to the moves' scores in each situation, so that only an allowed move can win."""
    return np.where(allowed, 0, -np.inf).astype(np.float32)


class Chooser:
    """A state is a few tokens, each in a slot, and a situation."""

    def __init__(self, weights: Weights, situations: Floats) -> None:
        (lower,), (upper, projection) = weights.named("precomputable_affine"), weights.named("linear")
        # An empty slot has a term of its own, which is the weight of one more input: 1 for `NO_TOKEN`, else 0.
        graph = Graph(vectors=np.float32)
        projected = graph.affine("vectors", projection.weights["W"], projection.weights["b"])
        padded = graph("Pad", projected, np.array([0, 0, 1, 1], np.int64))
        self._project = graph.compiled(padded, np.float32)
        slots = np.concatenate([lower.weights["W"], lower.weights["pad"][0, ..., None]], axis=3)

        graph = Graph(terms=np.float32, slots=np.int64, situations=np.int64)
        state = graph("Flatten", graph("Gather", "terms", "slots"))
        hidden = graph.maxout(state, np.concatenate(list(slots), axis=2), lower.weights["b"])
        scores = graph.affine(hidden, upper.weights["W"], upper.weights["b"])
        allowed = graph("Add", scores, graph("Gather", situations, "situations"))
        self._score = graph.compiled(allowed, np.float32)

    def terms(self, vectors: Floats) -> Floats:
        """A row for each token, and a last one for `NO_TOKEN`."""
        terms = self._project(vectors)
        terms[NO_TOKEN, -1] = 1
        return terms

    def choose(self, terms: Floats, states: NDArray[np.int64]) -> NDArray[np.intp]:
        """The best move in each state. A state is a row: the token in each slot, then the situation."""
        moves: NDArray[np.intp] = self._score(terms, states[:, :-1].copy(), states[:, -1].copy()).argmax(axis=1)
        return moves
