"""The tagger, parser and recognizer of a model built like `en_core_web_sm`, run in onnxruntime from its own weights.

The arithmetic is done in another order than spaCy's, so rounding could break a near tie differently. It is done a token
or a state to a row, and each row apart, so not even rounding lets one sentence change the parse of another.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from themeflow.etl.parse.network.dependencies import Parser
from themeflow.etl.parse.network.encoder import Encoder
from themeflow.etl.parse.network.entities import Recognizer
from themeflow.etl.parse.network.graph import Graph
from themeflow.etl.parse.network.weights import Weights


@dataclass(frozen=True)
class Annotations:
    """A value for each token of a batch. A head is a place in the batch."""

    tags: list[str]
    heads: list[int]
    deps: list[str]
    entities: list[str]
    entity_starts: list[bool]


class Network:
    def __init__(
        self, folder: Path, tags: Sequence[str], arc_moves: Sequence[str], entity_moves: Sequence[str]
    ) -> None:
        self._shared = Encoder(Weights(folder / "tok2vec"))
        tagger, graph = Weights(folder / "tagger").named("softmax")[0].weights, Graph(vectors=np.float32)
        self._tagger = graph.compiled(graph.affine("vectors", tagger["W"], tagger["b"]), np.float32)
        self._tags = np.array(tags, object)
        self._parser = Parser(Weights(folder / "parser"), arc_moves)
        recognizer = Weights(folder / "ner")
        self._own = Encoder(recognizer)
        self._recognizer = Recognizer(recognizer, entity_moves)

    def __call__(self, words: NDArray[np.uint64], tokens: NDArray[np.intp], lengths: Sequence[int]) -> Annotations:
        """Annotate sentences of these lengths. `tokens` points into `words`, which has a row of features for each."""
        vectors = self._shared(words, tokens, lengths)
        return Annotations(
            self._tags[self._tagger(vectors).argmax(axis=1)].tolist(),
            *self._parser(vectors, lengths),
            *self._recognizer(self._own(words, tokens, lengths), lengths),
        )
