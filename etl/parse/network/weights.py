"""A trained component's weights, read from its file without building thinc's layers."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Layer:
    name: str
    packed_settings: dict[str, bytes]
    weights: dict[str, Floats]

    def setting(self, name: str) -> Any:
        return srsly.msgpack_loads(self.packed_settings[name])


class Weights:
    """The layers of the component in a folder."""

    def __init__(self, folder: Path) -> None:
        stored = srsly.read_msgpack(folder / "model")
        self._layers = [
            Layer(node["name"], settings, weights)
            for node, settings, weights in zip(stored["nodes"], stored["attrs"], stored["params"], strict=True)
        ]

    def named(self, name: str) -> list[Layer]:
        """The layers of one kind, in thinc's order: breadth first."""
        return [layer for layer in self._layers if layer.name == name]
