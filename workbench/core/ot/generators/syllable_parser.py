"""Tesar's dynamic-programming parser for Basic CV Syllable Theory.

A parse is coded with one letter for each position or unparsed segment:

    O, N, D   an onset, nucleus or coda filled by an input segment
    o, n      an empty onset or nucleus
    c, v      an unparsed segment
"""

import re
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_ONSETLESS = re.compile(r"(?:^|(?<=[NnD]))[cv]*[Nn]")


def marks(code: str) -> tuple[int, int, int, int, int]:
    """Count the marks of Onset, NoCoda, Parse, FillNuc and FillOns."""
    unparsed = code.count("c") + code.count("v")
    return len(_ONSETLESS.findall(code)), code.count("D"), unparsed, code.count("n"), code.count("o")


# The parser is between syllables, just after an onset, or just after a nucleus, where a coda may follow.
_STATES, _CONSTRAINTS = 3, 5
_BETWEEN, _ONSET, _NUCLEUS = range(_STATES)

# The ways to take in one segment, with the empty positions that go with it; "$" ends the input. Any
# other way only adds marks to one of these, so Gen's infinitely many candidates need no more.
_MOVES = [
    ("C", _BETWEEN, _BETWEEN, "c"),
    ("C", _BETWEEN, _ONSET, "O"),
    ("C", _NUCLEUS, _BETWEEN, "D"),
    ("C", _NUCLEUS, _NUCLEUS, "c"),
    ("V", _NUCLEUS, _NUCLEUS, "v"),
    *(
        (segment, source, target, code)
        for target in (_BETWEEN, _NUCLEUS)
        for segment, source, code in [
            ("C", _BETWEEN, "On"),
            ("V", _ONSET, "N"),
            ("V", _BETWEEN, "N"),
            ("V", _BETWEEN, "oN"),
        ]
    ),
    ("V", _BETWEEN, _BETWEEN, "v"),
    ("$", _BETWEEN, _BETWEEN, ""),
]
_SEGMENTS, _SOURCES, _TARGETS, _CODES = map(np.array, zip(*_MOVES, strict=True))
_MARKS = np.array([marks("O" + code if source == _ONSET else code) for _, source, _, code in _MOVES])

# Cells of one column differ by a few marks at most, so weights this far apart dominate strictly.
_BASE = 256
_UNREACHED = _BASE ** (_CONSTRAINTS + 1)
_IMPOSSIBLE = 2 * _UNREACHED  # worse than any move from an unreached cell
_CACHED_COLUMNS = 2048

# Harmonic Grammar has eleven languages that no ranking gives, since a coda lets one repair do the work of
# two. These weights give one each. A test checks that, with the rankings, they miss no optimum.
_GANGING_WEIGHTS = [
    *[(1, 1, 3, 4, 2), (2, 1, 3, 4, 1), (4, 1, 3, 6, 5), (5, 1, 3, 6, 4), (5, 1, 4, 3, 6), (6, 1, 4, 3, 5)],
    *[(6, 1, 3, 4, 6), (5, 1, 4, 6, 6), (6, 1, 4, 6, 5), (6, 1, 4, 5, 7), (7, 1, 4, 5, 6)],
]


class _Column(NamedTuple):
    """This holds, for each state and grammar, the cost of the best partial parse and its last move."""

    costs: bytes
    moves: NDArray[np.int8]


@cache
def _move_costs() -> NDArray[np.int64]:
    """Return the cost of each move under the 541 stratified hierarchies, and under the weights."""
    hierarchies = [
        levels
        for levels in product(range(_CONSTRAINTS), repeat=_CONSTRAINTS)
        if len(set(levels)) == max(levels) + 1
    ]
    weights = np.vstack([np.int64(_BASE) ** (_CONSTRAINTS - 1 - np.array(hierarchies)), _GANGING_WEIGHTS])
    costs: NDArray[np.int64] = _MARKS @ weights.T
    return costs


@lru_cache(maxsize=_CACHED_COLUMNS)
def _next_column(previous: bytes, segment: str) -> _Column:
    """Only differences between cells matter. Few of them ever occur, so each column is filled once."""
    before = np.frombuffer(previous, np.int64).reshape(_STATES, -1)
    totals = np.where(np.equal(_SEGMENTS, segment)[:, None], before[_SOURCES] + _move_costs(), _IMPOSSIBLE)
    by_state = np.where((np.arange(_STATES)[:, None] == _TARGETS)[:, :, None], totals, _IMPOSSIBLE)
    costs = by_state.min(axis=1)
    costs = np.where(costs < _UNREACHED, costs - costs.min(axis=0), _UNREACHED)
    return _Column(costs.tobytes(), by_state.argmin(axis=1).astype(np.int8))


def optimal_parses(input: str) -> list[str]:
    """Find an optimal parse under every hierarchy and all weights, one for each set of marks.

    The time is linear in the length of the input.
    """
    grammars = np.arange(_move_costs().shape[1])
    start = np.full((_STATES, len(grammars)), _UNREACHED, np.int64)
    start[_BETWEEN] = 0
    columns, costs = [], start.tobytes()
    for segment in input + "$":
        costs, moves = _next_column(costs, segment)
        columns.append(moves)
    paths = np.empty((len(columns), len(grammars)), np.int8)
    states = np.full(len(grammars), _BETWEEN)
    for place in reversed(range(len(columns))):
        paths[place] = columns[place][states, grammars]
        states = _SOURCES[paths[place]]
    codes = _CODES.tolist()
    distinct = dict.fromkeys(path.tobytes() for path in np.ascontiguousarray(paths.T))
    parses = ["".join(map(codes.__getitem__, path)) for path in distinct]
    return list({marks(code): code for code in reversed(parses)}.values())


def interpretations(input: str, positions: str) -> list[str]:
    """Find the unbounded parses of the input that have these positions (O, N and D), filled or empty.

    They differ only in how many onsets and nuclei the input fills. Each cell of the table keeps, for
    each number of filled onsets, the partial parse that fills the most nuclei.
    """
    cells: dict[tuple[int, int], dict[int, str]] = {(0, 0): {0: ""}}

    def offer(cell: tuple[int, int], code: str) -> None:
        best, onsets = cells.setdefault(cell, {}), code.count("O")
        if onsets not in best or code.count("N") > best[onsets].count("N"):
            best[onsets] = code

    for taken, built in product(range(len(input) + 1), range(len(positions) + 1)):
        segment, position = input[taken : taken + 1], positions[built : built + 1]
        for code in cells.get((taken, built), {}).values():
            if (segment, position) in {("C", "O"), ("V", "N"), ("C", "D")}:
                offer((taken + 1, built + 1), code + position)
            if segment:
                offer((taken + 1, built), code + segment.lower())
            if position in {"O", "N"}:
                offer((taken, built + 1), code + position.lower())
    found: list[str] = []
    for _, code in sorted(cells.get((len(input), len(positions)), {}).items(), reverse=True):
        if not found or code.count("N") > found[-1].count("N"):
            found.append(code)
    return found
