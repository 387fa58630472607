"""The tagger, parser and recognizer of a model built like `en_core_web_sm`, run in NumPy from its own weights.

The arithmetic is spaCy's in another order. No number is kept from one batch to the next, so not even
rounding lets earlier work change a parse.

The arithmetic is done in another order than spaCy's, so rounding could break a near tie differently.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from numpy.typing import NDArray
from spacy.pipeline._parser_internals.arc_eager import ArcEager
from spacy.pipeline._parser_internals.ner import BiluoPushDown
from spacy.strings import StringStore

from themeflow.etl.parse.network.dependencies import Parser
from themeflow.etl.parse.network.encoder import FEATURES, Encoder
from themeflow.etl.parse.network.entities import Recognizer
from themeflow.etl.parse.network.weights import Weights

__all__ = ["COMPONENTS", "FEATURES", "Annotations", "Network", "is_known"]

_ENCODER = {
    "@architectures": "spacy.Tok2Vec.v2",
    "embed": {"@architectures": "spacy.MultiHashEmbed.v2", "include_static_vectors": False},
    "encode": {"@architectures": "spacy.MaxoutWindowEncoder.v2", "window_size": 1},
}
_LISTENER = {"@architectures": "spacy.Tok2VecListener.v1"}
_MOVES = {"@architectures": "spacy.TransitionBasedParser.v2", "extra_state_tokens": False, "use_upper": True}
COMPONENTS = {
    "tok2vec": {"factory": "tok2vec", "model": _ENCODER},
    "tagger": {"factory": "tagger", "model": {"@architectures": "spacy.Tagger.v2", "tok2vec": _LISTENER}},
    "parser": {
        "factory": "parser",
        "learn_tokens": False,
        "model": {**_MOVES, "state_type": "parser", "tok2vec": _LISTENER},
    },
    "ner": {"factory": "ner", "model": {**_MOVES, "state_type": "ner", "tok2vec": _ENCODER}},
}
_ORDER = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer", "ner"]


@dataclass(frozen=True)
class Annotations:
    """A value for each token of a batch. A head is a place in the batch."""

    tags: list[str]
    heads: list[int]
    deps: list[str]
    entities: list[str]
    entity_starts: list[bool]


def is_known(config: Mapping[str, Any]) -> bool:
    """Whether a model's configuration is one that `Network` can run."""
    nlp, components = config["nlp"], config["components"]
    if [name for name in nlp["pipeline"] if name != "senter" and name not in nlp["disabled"]] != _ORDER:
        return False
    if not _holds(components, COMPONENTS):
        return False
    encoders = components["tok2vec"]["model"], components["ner"]["model"]["tok2vec"]
    return all(name in FEATURES for encoder in encoders for name in encoder["embed"]["attrs"])


def _holds(found: Any, wanted: Any) -> bool:
    if not isinstance(wanted, dict):
        return bool(found == wanted)
    return isinstance(found, dict) and all(_holds(found.get(key), value) for key, value in wanted.items())


class Network:
    def __init__(self, folder: Path) -> None:
        self._shared = Encoder(Weights(folder / "tok2vec"))
        self._tagger = Weights(folder / "tagger").named("softmax")[0].weights
        self._tags: list[str] = srsly.read_json(folder / "tagger" / "cfg")["labels"]
        self._parser = Parser(Weights(folder / "parser"), _move_names(ArcEager, folder / "parser"))
        recognizer = Weights(folder / "ner")
        self._own = Encoder(recognizer)
        self._recognizer = Recognizer(recognizer, _move_names(BiluoPushDown, folder / "ner"))

    def __call__(self, features: NDArray[np.uint64], lengths: Sequence[int]) -> Annotations:
        """Annotate sentences of these lengths, given a row of `FEATURES` for each of their tokens."""
        words, tokens = _distinct(features)
        vectors = self._shared(words, tokens, lengths)
        tags = (vectors @ self._tagger["W"].T + self._tagger["b"]).argmax(axis=1).tolist()
        return Annotations(
            [self._tags[tag] for tag in tags],
            *self._parser(vectors, lengths),
            *self._recognizer(self._own(words, tokens, lengths), lengths),
        )


def _distinct(features: NDArray[np.uint64]) -> tuple[NDArray[np.uint64], NDArray[np.intp]]:
    """The distinct rows, and which of them each row is. Several times faster than `np.unique` along an axis."""
    order = np.lexsort(features.T[:3])
    ordered = features[order]
    new = np.append(True, (ordered[1:] != ordered[:-1]).any(axis=1))
    numbers = np.empty_like(order)
    numbers[order] = np.cumsum(new) - 1
    return ordered[new], numbers


def _move_names(system: Any, folder: Path) -> list[str]:
    moves = system(StringStore()).from_disk(folder / "moves", exclude=["strings"])
    return [moves.get_class_name(i) for i in range(moves.n_moves)]
