"""spaCy's entity recognizer, whose moves are Begin, In, Last, Unit and Out."""

from collections.abc import Sequence

import numpy as np

from themeflow.etl.parse.network.moves import NO_TOKEN, Chooser, penalties
from themeflow.etl.parse.network.weights import Floats, Weights


class Recognizer:
    """Outside an entity, the move depends on the token alone. So all tokens are tried at once as beginnings,
    then all the entities begun grow together, and those that begin inside an earlier one are dropped.
    """

    def __init__(self, weights: Weights, moves: Sequence[str]) -> None:
        self._kinds = np.array([move[0] for move in moves])
        self._labels = [move[2:] for move in moves]
        # Situations come in pairs, the second for a sentence's last token: outside, then after each move.
        outside = [[move == "O" or (move[0] in kinds and bool(move[2:])) for move in moves] for kinds in ("BU", "U")]
        inside = [
            [move[0] in kinds and move[2:] == label for move in moves]
            for label in self._labels
            for kinds in ("IL", "L")
        ]
        self._chooser = Chooser(weights, penalties(outside + inside))

    def __call__(self, vectors: Floats, lengths: Sequence[int]) -> tuple[list[str], list[bool]]:
        """Each token's kind of entity, and whether it is the entity's first."""
        terms, size = self._chooser.terms(vectors), len(vectors)
        final = np.zeros(size, np.intp)
        final[np.cumsum(lengths) - 1] = 1
        last, nothing = np.arange(size), np.full(size, NO_TOKEN)
        openings = self._chooser.choose(terms, np.array([last, nothing, nothing, final]).T)
        kinds = self._kinds[openings]
        growing = np.flatnonzero(kinds == "B")
        while len(growing):
            last[growing] += 1
            tokens = last[growing]
            states = np.array([tokens, growing, tokens - 1, 2 + 2 * openings[growing] + final[tokens]]).T
            growing = growing[self._kinds[self._chooser.choose(terms, states)] == "I"]
        labels, firsts, end = [""] * size, [False] * size, 0
        starts = np.flatnonzero(kinds != "O")
        for start, stop, move in np.array([starts, last[starts] + 1, openings[starts]]).T.tolist():
            if start >= end:
                end, firsts[start] = stop, True
                labels[start:end] = [self._labels[move]] * (end - start)
        return labels, firsts
