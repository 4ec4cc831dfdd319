"""Con for metrical stress: the book's twelve constraints, and those that Praat adds."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.constraint import Constraint
from workbench.core.ot.generators import stress_feet as feet
from workbench.core.ot.generators.stress_feet import Parses

BOOK = (
    *("WSP", "FtNonfinal", "Iambic", "Parse", "FtBin", "WordFootLeft", "WordFootRight"),
    *("MainLeft", "MainRight", "AllFeetLeft", "AllFeetRight", "Nonfinal"),
)
FURTHER = (
    "FtNonfinal",
    "Trochaic",
    "FtBimoraic",
    "FtBisyllabic",
    "Peripheral",
    "MainNonfinal",
    "HeadNonfinal",
)


_SYLLABLES = np.array(list(map(len, feet.STRESSES)))  # that each code covers


class _Places:
    """Every foot or stray syllable that a word could have: a row for each start, a column for each code."""

    def __init__(self, weights: str) -> None:
        code = np.arange(feet.INSIDE)
        heavy = np.array([each == "H" for each in weights + "L"])[:, None]
        self.first_heavy, self.second_heavy = heavy[:-1], heavy[1:]
        self.stray, self.foot = code == feet.UNFOOTED, code != feet.UNFOOTED
        self.main = code >= feet.MAIN_SINGLE
        self.single = (code == feet.SINGLE) | (code == feet.MAIN_SINGLE)
        self.trochee = (code == feet.TROCHEE) | (code == feet.MAIN_TROCHEE)
        self.iamb = (code == feet.IAMB) | (code == feet.MAIN_IAMB)
        self.before = np.arange(len(weights))[:, None]  # how many syllables come before it
        self.after = len(weights) - self.before - _SYLLABLES
        self.final = self.after == 0


_FOOT_BY_FOOT: dict[str, tuple[str, Callable[[_Places], NDArray[Any]]]] = {
    "WSP": (
        "Weight-to-Stress: heavy syllables are stressed.",
        lambda at: (at.stray | at.iamb) & at.first_heavy | at.trochee & at.second_heavy,
    ),
    "FtNonfinal": ("The head of a foot is not its last syllable.", lambda at: at.single | at.iamb),
    "Trochaic": ("The head of a foot is its first syllable.", lambda at: at.iamb),
    "Iambic": ("The head of a foot is its last syllable.", lambda at: at.trochee),
    "Parse": ("Syllables belong to feet.", lambda at: at.stray),
    "FtBin": ("A foot is not a single light syllable.", lambda at: at.single & ~at.first_heavy),
    "WordFootLeft": ("The word begins with a foot.", lambda at: at.stray & (at.before == 0)),
    "WordFootRight": ("The word ends with a foot.", lambda at: at.stray & at.final),
    "MainLeft": (
        "A mark for each syllable before the main foot.",
        lambda at: np.where(at.main, at.before, 0),
    ),
    "MainRight": ("A mark for each syllable after the main foot.", lambda at: np.where(at.main, at.after, 0)),
    "AllFeetLeft": (
        "For each foot, a mark for each syllable before it.",
        lambda at: np.where(at.foot, at.before, 0),
    ),
    "AllFeetRight": (
        "For each foot, a mark for each syllable after it.",
        lambda at: np.where(at.foot, at.after, 0),
    ),
    "Nonfinal": ("The last syllable is not in a foot.", lambda at: at.foot & at.final),
    "FtBimoraic": (
        "A foot has exactly two moras.",
        lambda at: at.foot & np.where(at.single, ~at.first_heavy, at.first_heavy | at.second_heavy),
    ),
    "FtBisyllabic": ("A foot has two syllables.", lambda at: at.single),
    "Peripheral": (
        "Only the first and last syllables may be outside feet.",
        lambda at: at.stray & (at.before > 0) & ~at.final,
    ),
    "MainNonfinal": ("The main foot does not end the word.", lambda at: at.main & at.final),
    "HeadNonfinal": (
        "Neither the main foot nor its head ends the word; a mark for each that does.",
        lambda at: np.where(at.main & at.final, np.where(at.trochee, 1, 2), 0),
    ),
}

RHYTHM_REACH = 2  # how many syllables back these constraints look
_RHYTHM: dict[str, tuple[str, Callable[[NDArray[np.bool_]], NDArray[np.bool_]]]] = {
    "*Clash": ("No two stressed syllables in a row.", lambda beat: beat[:, 1:] & beat[:, :-1]),
    "*Lapse": (
        "No three unstressed syllables in a row.",
        lambda beat: ~(beat[:, 2:] | beat[:, 1:-1] | beat[:, :-2]),
    ),
}


def constraint(name: str) -> Constraint:
    return Constraint(name, definition=(_FOOT_BY_FOOT.get(name) or _RHYTHM[name])[0])


class Marker:
    """A marker counts the marks of parses of one word, or of their parts."""

    def __init__(self, weights: str, names: Sequence[str]) -> None:
        self.weights, self.names = weights, names

    @cached_property
    def _table(self) -> NDArray[np.int32]:
        table = np.zeros((len(self.weights), feet.INSIDE + 1, len(self.names)), np.int32)
        places = _Places(self.weights)
        for column, name in enumerate(self.names):
            if name in _FOOT_BY_FOOT:
                table[:, : feet.INSIDE, column] = _FOOT_BY_FOOT[name][1](places)
        return table

    def marks(self, parses: Parses) -> NDArray[np.int32]:
        marks = np.zeros((len(parses), len(self.names)), np.int32)
        for table, codes in zip(self._table, parses.T, strict=False):
            marks += table.take(codes, axis=0)
        for column, name in enumerate(self.names):
            if name in _RHYTHM:
                marks[:, column] = _RHYTHM[name][1](feet.stresses(parses) > 0).sum(axis=1)
        return marks

    def part_marks(self, start: int, code: int, recent: tuple[bool, ...]) -> list[int]:
        """Return the marks that one more foot or stray syllable brings, after syllables with these beats."""
        marks: list[int] = self._table[start, code].tolist()
        beats = np.array([[*recent, *map(bool, feet.STRESSES[code])]])
        for column, name in enumerate(self.names):
            if name in _RHYTHM:
                offences = _RHYTHM[name][1]
                marks[column] = int(offences(beats).sum() - offences(beats[:, : len(recent)]).sum())
        return marks
