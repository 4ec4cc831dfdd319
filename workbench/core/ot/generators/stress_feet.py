"""Gen for metrical stress: the ways to group a word's syllables into feet.

A parse is a row with a code for each syllable. The code of a foot stands at its first syllable.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

Parses = NDArray[np.int8]

UNFOOTED, SINGLE, TROCHEE, IAMB, MAIN_SINGLE, MAIN_TROCHEE, MAIN_IAMB, INSIDE = range(8)
MAIN = 1
# The stress of each syllable that a code covers: 1 main, 2 secondary, 0 none.
STRESSES = ((0,), (2,), (2, 0), (0, 2), (1,), (1, 0), (0, 1))

# For each code, these hold the stress of its first syllable and of its second.
_OWN = np.array([each[0] for each in STRESSES] + [0], np.int8)
_NEXT = np.array([sum(each[1:]) for each in STRESSES] + [0], np.int8)


def stresses(parses: Parses) -> NDArray[np.int8]:
    """Return the stress of each syllable of each parse."""
    pattern = _OWN[parses]
    pattern[:, 1:] += _NEXT[parses[:, :-1]]
    return pattern


def next_parts(start: int, length: int, has_main: bool) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Yield the code and the stresses of each foot or stray syllable that can begin at a place in a word."""
    for code, stress in enumerate(STRESSES):
        if start + len(stress) <= length and not (has_main and MAIN in stress):
            yield code, stress


@cache
def every_parse(length: int) -> Parses:
    """Return the parses with one main foot, grouped by stress pattern. They are built from the left."""
    cells: list[dict[bool, list[Parses]]] = [{} for _ in range(length + 1)]
    cells[0][False] = [np.zeros((1, 0), np.int8)]
    for start in range(length):
        for has_main, parts in cells[start].items():
            beginnings = np.concatenate(parts)
            for code, stress in next_parts(start, length, has_main):
                foot = np.tile(np.array([code, INSIDE][: len(stress)], np.int8), (len(beginnings), 1))
                longer = cells[start + len(stress)].setdefault(has_main or MAIN in stress, [])
                longer.append(np.hstack([beginnings, foot]))
    parses = np.concatenate(cells[length][True])
    pattern = stresses(parses)
    return parses[np.lexsort((*pattern.T[::-1], (pattern == MAIN).argmax(axis=1)))]
