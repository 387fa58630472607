"""The two hashes that lead from a word to its embedding's rows. Both are Austin Appleby's MurmurHash."""

import numpy as np
from numpy.typing import NDArray

_MASK = 2**64 - 1
_FACTOR = 0xC6A4A7935BD1E995


def string_hash(text: str) -> int:
    """MurmurHash64A with a seed of 1, by which spaCy numbers a string."""
    data = text.encode()
    state, whole = 1 ^ (len(data) * _FACTOR & _MASK), len(data) // 8 * 8
    for start in range(0, whole, 8):
        block = int.from_bytes(data[start : start + 8], "little") * _FACTOR & _MASK
        state = (state ^ (block ^ block >> 47) * _FACTOR) * _FACTOR & _MASK
    if rest := data[whole:]:
        state = (state ^ int.from_bytes(rest, "little")) * _FACTOR & _MASK
    state = (state ^ state >> 47) * _FACTOR & _MASK
    return state ^ state >> 47


def four_hashes(keys: NDArray[np.uint64], seeds: NDArray[np.uint64]) -> NDArray[np.int64]:
    """The 32-bit quarters of each key's MurmurHash3, as thinc takes them, along a new first axis."""
    block, start = keys * np.uint64(0x87C37B91114253D5), seeds ^ np.uint64(8)
    first = ((block << 31 | block >> 33) * 0x4CF5AD432745937F ^ start) + start
    halves = np.array([first, first + start])
    for factor in (0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53):
        halves = (halves ^ halves >> 33) * factor
    halves ^= halves >> 33
    low = halves[0] + halves[1]
    high = low + halves[1]
    return np.array([low & 0xFFFFFFFF, low >> 32, high & 0xFFFFFFFF, high >> 32], np.int64)
