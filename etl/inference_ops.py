"""Array operations for spaCy's models that give the same numbers in less time. Importing this loads thinc."""

from typing import Any

import numpy as np
from thinc.api import NumpyOps


class InferenceOps(NumpyOps):  # type: ignore[misc]
    """For prediction only: it keeps nothing that backpropagation would need."""

    def __init__(self) -> None:
        # NumPy's BLAS multiplies these matrices faster than spaCy's default, BLIS.
        super().__init__(use_blis=False)

    def maxout(self, pieces: Any) -> tuple[Any, None]:
        """The largest of each unit's pieces, without the branches that recording the winner takes."""
        best = np.maximum(pieces[..., 0], pieces[..., -1])
        for i in range(1, pieces.shape[-1] - 1):
            np.maximum(best, pieces[..., i], out=best)
        return best, None

    def seq2col(self, rows: Any, reach: int, *, lengths: Any = None) -> Any:
        """Each row beside its neighbours, which lie next to it in memory: one copy of overlapping windows."""
        if lengths is not None or not len(rows):
            return super().seq2col(rows, reach, lengths=lengths)
        width = rows.shape[1]
        edge = np.zeros(reach * width, rows.dtype)
        flat = np.concatenate((edge, rows.ravel(), edge))
        return np.lib.stride_tricks.sliding_window_view(flat, (2 * reach + 1) * width)[::width].copy()
