"""A calculation for onnxruntime, written straight in ONNX's wire format: the field numbers are those of onnx.proto."""

import struct
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from themeflow.etl.inference import session

_TYPES = {"float32": 1, "int64": 7}
_IR_VERSION, _OPERATOR_SET = 8, 18


class Graph:
    """Calling it adds an operator, and gives the name of its result. Arrays among the operands are constants."""

    def __init__(self, **inputs: type[np.generic]) -> None:
        self._parts = [_field(11, _declared(name, kind)) for name, kind in inputs.items()]
        self._inputs = list(inputs)

    def __call__(self, operator: str, *operands: str | NDArray[Any], **settings: float | list[int]) -> str:
        names = [operand if isinstance(operand, str) else self._constant(operand) for operand in operands]
        result = f"v{len(self._parts)}"
        node = [*(_field(1, name) for name in names), _field(2, result), _field(4, operator)]
        node += [_field(5, _setting(name, value)) for name, value in settings.items()]
        self._parts.append(_field(1, b"".join(node)))
        return result

    def affine(self, rows: str, weights: NDArray[np.float32], bias: NDArray[np.float32]) -> str:
        """`weights` has a row for each output. A row's result is the same to the last bit, whatever rows it is with."""
        return self("Gemm", rows, weights, bias, transB=1)

    def maxout(self, rows: str, weights: NDArray[np.float32], bias: NDArray[np.float32]) -> str:
        """The greatest of several affine pieces, which are the second axis of `weights` and `bias`."""
        return self("Max", *(self.affine(rows, weights[:, i], bias[:, i]) for i in range(bias.shape[1])))

    def compiled(self, result: str, kind: type[np.generic]) -> Callable[..., NDArray[Any]]:
        """A function from the inputs, in their order, to `result`."""
        graph = b"".join([*self._parts, _field(2, "graph"), _field(12, _declared(result, kind))])
        model = _field(1, _IR_VERSION) + _field(7, graph) + _field(8, _field(2, _OPERATOR_SET))
        run, names = session(model).run, self._inputs
        return lambda *inputs: run([result], dict(zip(names, inputs, strict=True)))[0]

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"v{len(self._parts)}"
        tensor = [*(_field(1, size) for size in array.shape), _field(2, _TYPES[array.dtype.name]), _field(8, name)]
        self._parts.append(_field(5, b"".join([*tensor, _field(9, array.tobytes())])))
        return name


def _declared(name: str, kind: type[np.generic]) -> bytes:
    return _field(1, name) + _field(2, _field(1, _field(1, _TYPES[np.dtype(kind).name])))


def _setting(name: str, value: float | list[int]) -> bytes:
    if isinstance(value, list):
        return _field(1, name) + b"".join(_field(8, number) for number in value) + _field(20, 7)
    if isinstance(value, int):
        return _field(1, name) + _field(3, value) + _field(20, 2)
    return _field(1, name) + _varint(2 << 3 | 5) + struct.pack("<f", value) + _field(20, 1)


def _field(number: int, value: int | str | bytes) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    data = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(data)) + data


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
