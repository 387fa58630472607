"""The network that chooses the parser's and the recognizer's next move, for many states at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from themeflow.etl.parse.network.weights import Floats, Weights

NO_TOKEN = -1


def penalties(allowed: Sequence[Sequence[bool]]) -> Floats:
    """What to add to the moves' scores in each situation, so that only an allowed move can win."""
    return np.where(allowed, 0, -np.inf).astype(np.float32)


class Chooser:
    """A state is a few tokens, each in a slot. Its hidden layer is a sum with one term for each slot."""

    def __init__(self, weights: Weights, situations: Floats) -> None:
        (lower,), (upper, projection) = weights.named("precomputable_affine"), weights.named("linear")
        self._projection, self._projection_bias = projection.weights["W"].T, projection.weights["b"]
        self._slots, self._width, self._pieces, inputs = lower.weights["W"].shape
        self._lower = np.ascontiguousarray(lower.weights["W"].transpose(3, 0, 2, 1)).reshape(inputs, -1)
        self._absent = lower.weights["pad"][0].transpose(0, 2, 1).ravel()
        self._bias = lower.weights["b"].T.ravel()
        self._upper = np.ascontiguousarray(upper.weights["W"].T)
        self._situations = situations + upper.weights["b"]
        self._slot_numbers = np.arange(self._slots)[:, None]

    def terms(self, vectors: Floats) -> Floats:
        """A row for each token in each slot. The last rows are those of `NO_TOKEN`."""
        flat = np.empty((len(vectors) + 1, len(self._absent)), np.float32)
        np.matmul(vectors @ self._projection + self._projection_bias, self._lower, out=flat[:-1])
        flat[-1] = self._absent
        flat[:, : len(self._bias)] += self._bias
        return flat.reshape(-1, len(self._bias))

    def choose(self, terms: Floats, states: NDArray[np.intp]) -> NDArray[np.intp]:
        """The best move in each state. A state is a column: the token in each slot, then the situation."""
        sums = np.add.reduce(terms.take(states[:-1] * self._slots + self._slot_numbers, axis=0))
        hidden = sums[:, : self._width]
        for start in range(self._width, sums.shape[1], self._width):
            hidden = np.maximum(hidden, sums[:, start : start + self._width])
        scores = hidden @ self._upper
        scores += self._situations.take(states[-1], axis=0)
        moves: NDArray[np.intp] = scores.argmax(axis=1)
        return moves
