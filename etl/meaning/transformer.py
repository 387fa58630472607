"""The layers of BERT and RoBERTa, run in NumPy on a safetensors file."""

import json
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np

from themeflow.etl.meaning.encoder import Vectors

Spans = Sequence[tuple[int, int]]
_LAYERS, _HEADS = 6, 12
_CACHED_ROWS = 32  # so many stay in the processor's cache


def spans_of(texts: Sequence[Sequence[int]]) -> Spans:
    """The rows of each text. Texts stand end to end, with no padding."""
    return list(pairwise(accumulate(map(len, texts), initial=0)))


class Transformer:
    """`family` starts the names of its weights."""

    def __init__(self, path: Path, family: str, epsilon: float) -> None:
        # The file is the length of a JSON header, that header, and the arrays that it places.
        data = np.asarray(np.memmap(path, np.uint8, "r"))
        start = 8 + int.from_bytes(data[:8].tobytes(), "little")
        self._weights: dict[str, Vectors] = {
            name: data[start:][slice(*entry["data_offsets"])].view("<f4").reshape(entry["shape"])
            for name, entry in json.loads(data[8:start].tobytes()).items()
            if entry.get("dtype") == "F32"
        }
        self._family, self._epsilon = family, epsilon

    def states(self, texts: Sequence[list[int]], first_place: int = 0, second: int | None = None) -> Vectors:
        """A row for each piece. `second` is where the second text of each pair starts, for a model that is told."""
        name = f"{self._family}.embeddings"
        places = np.concatenate([np.arange(len(text)) for text in texts])
        kinds = np.zeros_like(places) if second is None else (places >= second).astype(np.intp)
        states = self._weights[f"{name}.word_embeddings.weight"][np.concatenate(texts)]
        states += self._weights[f"{name}.position_embeddings.weight"][places + first_place]
        states += self._weights[f"{name}.token_type_embeddings.weight"][kinds]
        states = self._normed(states, name)
        for layer in range(_LAYERS):
            states = self._layer(states, spans_of(texts), f"{self._family}.encoder.layer.{layer}")
        return states

    def dense(self, states: Vectors, name: str) -> Vectors:
        found = states @ np.require(self._weights[f"{name}.weight"], requirements="A").T
        found += self._weights[f"{name}.bias"]
        return np.asarray(found)

    def _layer(self, states: Vectors, spans: Spans, name: str) -> Vectors:
        queries, keys, values = (
            _by_head(self.dense(states, f"{name}.attention.self.{part}")) for part in ("query", "key", "value")
        )
        queries *= queries.shape[2] ** -0.5
        attended = np.empty_like(states)
        for start, end in spans:
            scores = queries[:, start:end] @ keys[:, start:end].transpose(0, 2, 1)
            shares = np.exp(scores - scores.max(axis=2, keepdims=True))
            _by_head(attended)[:, start:end] = shares @ values[:, start:end] / shares.sum(axis=2, keepdims=True)
        output = f"{name}.attention.output"
        states = self._normed(states + self.dense(attended, f"{output}.dense"), output)
        inner = self.dense(states, f"{name}.intermediate.dense")
        for start in range(0, len(inner), _CACHED_ROWS):
            rows = inner[start : start + _CACHED_ROWS]
            rows *= 0.5 + 0.5 * np.tanh(rows * (0.7978846 + 0.0356774 * rows * rows))  # GELU
        return self._normed(states + self.dense(inner, f"{name}.output.dense"), f"{name}.output")

    def _normed(self, states: Vectors, name: str) -> Vectors:
        states -= states.mean(axis=1, keepdims=True)
        states /= np.sqrt((states * states).mean(axis=1, keepdims=True) + self._epsilon)
        return states * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _by_head(states: Vectors) -> Vectors:
    return states.reshape(len(states), _HEADS, -1).transpose(1, 0, 2)
