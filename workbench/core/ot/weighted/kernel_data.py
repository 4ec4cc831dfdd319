"""The arrays that the compiled trial loop works on. Laying them out does not need the compiler."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.violations import Floats

Ints = NDArray[np.int32]

# A move in the table is a set's number, from 2 up; or ~row, once a single row is left; or one of these.
IDLE = 0  # the constraint tells no survivors apart
UNKNOWN = 1


class Competitions(NamedTuple):
    """Competition i is `rows[starts[i]:starts[i + 1]]`. The inputs come first, then the data."""

    marks: Floats
    rows: Ints
    starts: Ints
    ranked: int  # 1 for strict domination, and 0 for weighted sums
    least_weight: float
    columns: Floats  # for weighted sums: `marks[rows].T`
    penalties: Floats  # room for the largest competition


class Survivors(NamedTuple):
    """Set i is `pool[ends[i - 1]:ends[i]]`."""

    moves: Ints  # by set and constraint
    opening: Ints  # by competition: the move to the set of all its rows
    pool: Ints
    ends: Ints
    slots: Ints  # a hash table of set numbers, whose size is a power of two
    newest: Ints  # one number: the last set made
    reserve: int  # the most of the pool that one evaluation can take
    keys: NDArray[np.int64]  # room for one a constraint
    place_bits: int  # a mask just wide enough for a constraint's place


class Data(NamedTuple):
    input: NDArray[np.intp]
    cumulative: Floats  # shares of the tokens, ending in 1
    guide: Ints  # for each equal slice of 0 to 1, the first datum that reaches into it
    attested: NDArray[np.bool_]  # by row


class Rule(NamedTuple):
    update: int
    parsing: int
    draws: int
    noise: float
    floors: Floats
    fixed: Ints  # (higher, lower) rows, from the top down
    gap: float
