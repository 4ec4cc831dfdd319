"""Sets of candidates or of pairs as Python integers: one operation handles thousands of members."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

ALL = -1  # Every bit of this integer is set, however many are looked at.

_BITS_OF_A_BYTE, _BITS_OF_A_WORD = 8, 63
_POWERS = 1 << np.arange(_BITS_OF_A_WORD, dtype=np.int64)
_FEW = 200  # Up to so many members are quicker to add one at a time, though each addition copies the set.


def column_sets(table: NDArray[np.bool_]) -> list[int]:
    """Return, for each column, the set of rows that are true."""
    if len(table) < len(_POWERS):
        sets: list[int] = (_POWERS[: len(table)] @ table).tolist()
        return sets
    packed = np.packbits(np.ascontiguousarray(table.T), axis=1, bitorder="little")
    return [int.from_bytes(column.tobytes(), "little") for column in packed]


def set_of(members: Sequence[int]) -> int:
    if len(members) < _FEW:
        return sum(1 << member for member in members)
    column = np.zeros((max(members) + 1, 1), np.bool_)
    column[list(members)] = True
    return column_sets(column)[0]


def first(bits: int) -> int:
    """Return the lowest member of a set that is not empty."""
    return (bits & -bits).bit_length() - 1


def bytes_for(count: int) -> int:
    """Return how many bytes hold a set of the first `count` numbers."""
    return math.ceil(count / _BITS_OF_A_BYTE)


def flags(bits: int, count: int) -> NDArray[np.bool_]:
    """Say whether each of the first `count` numbers is a member."""
    packed = np.frombuffer(bits.to_bytes(bytes_for(count), "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").view(np.bool_)


def members(bits: int) -> list[int]:
    found: list[int] = flags(bits, bits.bit_length()).nonzero()[0].tolist()
    return found
