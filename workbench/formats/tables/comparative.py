"""Tableaux with W, L and e in their cells, alone or beside the marks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import InputError
from workbench.core.ot.tableau import TypedTableau

Letters = NDArray[np.int8]  # 1 where a constraint prefers the winner, -1 the loser, and 0 if nothing is said

_LETTER = re.compile(r"^([WwLl]|[eE]$)[ ,:_]*(?![^\W\d₀-₉])|(?<![^\W\d₀-₉])[ ,:]*([WL])$")
_PREFERS = {"w": 1, "l": -1}
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def has_letters(tails: Sequence[str]) -> bool:
    """A lone small l is a mistyped 1, and an e may be part of a number."""
    text = "\t".join(tails)
    return "W" in text or "L" in text or ("w" in text and bool(re.search(r"(?<![^\t ])w(?![^\t ])", text)))


def without_letters(tails: Sequence[str]) -> tuple[list[str], Letters]:
    """The rows of marks with their Ws and Ls taken out, and what those said."""
    rows = [[_split(cell.strip()) for cell in tail.split("\t")] for tail in tails]
    letters = np.array([[letter for _, letter in row] for row in rows], np.int8)
    return ["\t".join(marks for marks, _ in row) for row in rows], letters


def _split(cell: str) -> tuple[str, int]:
    if not (found := _LETTER.search(cell)):
        return cell, 0
    marks = cell[: found.start()] + cell[found.end() :]
    return marks.translate(_SUBSCRIPTS), _PREFERS.get((found[1] or found[2]).casefold(), 0)


def as_pair(input: str, winner: str, loser: str, letters: Letters) -> TypedTableau:
    """One row of a comparative table, with a mark for each W or L."""
    return TypedTableau.of(input, [winner, loser], np.array([letters < 0, letters > 0], np.int32), [1, 0])


def combined(tableau: TypedTableau, letters: Letters, place: Callable[[int, int], str]) -> TypedTableau:
    """A tableau whose winner has a row of its own, with the marks that its Ws and Ls imply.

    Where no winner is pointed out, it is the row that has no letters.
    """
    unlettered = np.flatnonzero(~letters.any(axis=1))
    if not letters.any() or not (tableau.frequencies.any() or len(unlettered)):
        return tableau
    winner = int(tableau.frequencies.argmax() if tableau.frequencies.any() else unlettered[0])
    frequencies = tableau.frequencies if tableau.frequencies.any() else np.eye(1, len(tableau), winner)[0]
    marks = tableau.violations
    if not marks.any():
        # With only letters to go by, the winner gets a mark wherever a loser has L, and W adds another.
        marks = ((letters < 0).any(axis=0) + letters).astype(np.int32)
    else:
        marks = np.where((letters > 0) & (marks == 0), marks[winner] + 1, marks)
        if (letters < 0).any():  # Then a loser's empty cell is an e, and has whatever marks the winner has.
            marks = np.where(
                (letters == 0) & (marks == 0) & letters.any(axis=1, keepdims=True), marks[winner], marks
            )
    for row, column in np.argwhere((letters != 0) & (np.sign(marks - marks[winner]) != letters)).tolist():
        letter, comparison = ("W", "more") if letters[row, column] > 0 else ("L", "fewer")
        raise InputError(
            f"{place(row, column)}: this cell has {letter}, but no {comparison} marks than the winner’s"
        )
    return replace(tableau, violations=marks, frequencies=frequencies)
