"""spaCy's arc-eager parser, for sentences whose boundaries are fixed."""

from collections.abc import Generator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from themeflow.etl.parse.network.moves import NO_TOKEN, Chooser, penalties
from themeflow.etl.parse.network.weights import Floats, Weights

_SHIFT, _REDUCE, _LEFT, _RIGHT = "SDLR"
# Either arc is allowed wherever there is a choice. The index is (may shift) + 2 * (may reduce).
_SITUATIONS = ("LR", "SLR", "DLR", "SDLR")
_LIFTED = "||"


class _Forest:
    """The arcs so far among the tokens of a batch, and which tokens went back from the stack to the buffer."""

    def __init__(self, size: int) -> None:
        self.heads = list(range(size))
        self.labels = ["ROOT"] * size
        self.last_left = [NO_TOKEN] * size
        self.last_right = [NO_TOKEN] * size
        self.previous_right = [NO_TOKEN] * size
        self.returned = [False] * size


class Parser:
    def __init__(self, weights: Weights, moves: Sequence[str]) -> None:
        self._moves = [(move[0], move[2:]) for move in moves]
        allowed = [[kind in kinds for kind, _ in self._moves] for kinds in _SITUATIONS]
        self._chooser = Chooser(weights, penalties(allowed))

    def __call__(self, vectors: Floats, lengths: Sequence[int]) -> tuple[list[int], list[str]]:
        """Each token's head, as a place in the batch, and its label. The sentences move in step."""
        terms, forest = self._chooser.terms(vectors), _Forest(len(vectors))
        bounds = list(pairwise(accumulate(lengths, initial=0)))
        running = [self._derive(forest, start, end) for start, end in bounds if end - start > 1]
        states = [number for sentence in running for number in next(sentence)]
        while running:
            moves = self._chooser.choose(terms, np.fromiter(states, np.int64).reshape(len(running), -1)).tolist()
            unfinished, states = [], []
            for sentence, move in zip(running, moves, strict=True):
                if state := sentence.send(move):
                    states += state
                    unfinished.append(sentence)
            running = unfinished
        for start, end in bounds:
            if _LIFTED in "".join(forest.labels[start:end]):
                _lower_arcs(forest, start, end)
        return forest.heads, forest.labels

    def _derive(self, forest: _Forest, start: int, end: int) -> Generator[tuple[int, ...], int, None]:
        """Yield each state that offers a choice, and be sent the move. The last state is empty."""
        heads, labels, returned, moves = forest.heads, forest.labels, forest.returned, self._moves
        left, right, previous = forest.last_left, forest.last_right, forest.previous_right
        # Both have their next token last, above two blanks.
        stack, buffer = [NO_TOKEN, NO_TOKEN], [NO_TOKEN, NO_TOKEN, *range(end - 1, start - 1, -1)]
        while True:
            top, front = stack[-1], buffer[-1]
            if top == NO_TOKEN:
                if front == NO_TOKEN:
                    break
                kind = _SHIFT
            elif front == NO_TOKEN:
                kind = _REDUCE
            else:
                second, below = buffer[-2], stack[-2]
                situation = (second != NO_TOKEN and not returned[front]) + 2 * (below != NO_TOKEN)
                move = yield front, second, top, below, stack[-3], left[front], left[top], right[top], situation
                kind, label = moves[move]
            if kind == _SHIFT:
                stack.append(buffer.pop())
            elif kind == _LEFT:
                if heads[top] != top:
                    right[heads[top]] = previous[top]
                heads[top], labels[top], left[front], returned[front] = front, label, top, False
                stack.pop()
            elif kind == _RIGHT:
                heads[front], labels[front], previous[front], right[top] = top, label, right[top], front
                stack.append(buffer.pop())
            else:
                stack.pop()
                if heads[top] == top and stack[-1] != NO_TOKEN:
                    returned[top] = True
                    buffer.append(top)
        yield ()


def _lower_arcs(forest: _Forest, start: int, end: int) -> None:
    """A token labelled "a||b" belongs, as an "a", to the nearest "b" below its head. Its arc may cross others."""
    heads, labels = forest.heads, forest.labels
    children: dict[int, list[int]] = {token: [] for token in range(start, end)}
    for token in children:
        if heads[token] != token:
            children[heads[token]].append(token)
    for token in children:
        label, lifted, wanted = labels[token].partition(_LIFTED)
        if lifted:
            below = [child for child in children[heads[token]] if child != token]
            for candidate in below:
                if labels[candidate] == wanted:
                    children[heads[token]].remove(token)
                    heads[token] = candidate
                    break
                below.extend(children[candidate])
            labels[token] = label
