"""A tableau as the book draws it. Fatal marks and shading are decided here, for screen and exports."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.evaluation import Weighted, evaluate
from workbench.core.ot.notation import write_number, write_weight
from workbench.core.ot.pooling import cancel_marks
from workbench.core.ot.problem import Problem
from workbench.core.ot.steps import Grammar
from workbench.core.ot.weights import DIVERGES, NOTICEABLE

MOST_ASTERISKS = 7  # more are easier to read as a number
UNDECIDED = "Undecided: each ☞ wins under some ordering of the strata."


class View(NamedTuple):
    """The ways of showing tableaux that a user can choose, on the screen and for exports."""

    comparative: bool = False  # W, L and e in place of marks
    pooled: bool = False  # the marks within a stratum are added up, as in the book


USUAL_VIEW = View()


class Column(NamedTuple):
    constraint: int
    label: str
    solid: bool  # the line on its left is solid (a new stratum), not dotted
    weight: str = ""


class Cell(NamedTuple):
    marks: float
    fatal: int = 0  # which mark, counting from 1, is fatal; 0 if none is
    shaded: bool = False
    numeric: bool = False

    @property
    def text(self) -> str:
        if self.numeric:
            return write_number(self.marks) + "!" * bool(self.fatal)
        stars = "*" * int(self.marks)
        return f"{stars[: self.fatal]}!{stars[self.fatal :]}" if self.fatal else stars


class Drawing:
    """One tableau under one grammar. Cells are worked out on demand: a tableau may have thousands of rows.

    `columns` run left to right and `rows` from most to least harmonic. Methods take a row's and a
    constraint's own numbers, not their places in the drawing.
    """

    def __init__(self, problem: Problem, index: int, grammar: Grammar, *, pooled: bool = False) -> None:
        self.constraints: Sequence[Constraint] = problem.constraints
        self.tableau = tableau = problem.tableaux[index]
        self.evaluation = evaluation = evaluate(tableau, grammar, pool=pooled)
        self.weights = evaluation.weights if isinstance(evaluation, Weighted) else None
        self.strata = grammar.hierarchy.strata
        self._stratum = {each: level for level, stratum in enumerate(self.strata) for each in stratum}
        self.columns = [
            Column(each, self.constraints[each].label, each == stratum[0], self._weight(each))
            for stratum in self.strata
            for each in stratum
        ]
        self.data = sorted(problem.attested(index), key=lambda datum: -datum.frequency)
        self.attested = {row for datum in self.data for row in datum.parses}
        self.rows, self.optimal = evaluation.order, set(evaluation.optimal)
        self.remark = UNDECIDED if evaluation.undecided else ""  # what the cells alone would not tell
        self.probabilities: NDArray[np.float64] | None = None
        figures = self._figures_of(evaluation) if isinstance(evaluation, Weighted) else {}
        self.figure_names, self._figures = tuple(figures), list(figures.values())  # further columns
        # An optimum is shaded from where its last rival falls, unless lower strata have yet to choose.
        self._decided = evaluation.defeats.copy()
        if (beaten := self._decided < len(self.strata)).any() and not evaluation.undecided:
            self._decided[~beaten] = self._decided[beaten].max()
        self._fatal_marks = cache(evaluation.fatal_marks)

    def _weight(self, constraint: int) -> str:
        return write_weight(self.weights.values[constraint]) if self.weights else ""

    def _figures_of(self, evaluation: Weighted) -> dict[str, NDArray[np.float64]]:
        tableau, weights = self.tableau, evaluation.weights
        figures = {} if weights.model == "stochastic-ot" else {"Harmony": weights.harmonies(tableau)}
        try:
            if not evaluation.probabilities.any():
                raise InputError(DIVERGES)
            self.probabilities = figures["Predicted"] = evaluation.probabilities
        except InputError as error:
            self.remark = f"There are no probabilities: {error}."
        else:
            if (rest := 1 - self.probabilities.sum()) >= NOTICEABLE:
                self.remark = f"The candidates that are not listed have {rest:.2f} of the probability."
        if total := tableau.frequencies.sum():
            figures["Observed"] = tableau.frequencies / total
        return figures

    def figures(self, row: int) -> list[str]:
        """The row's entries under `figure_names`."""
        return [write_weight(values[row]).replace("-", "−") for values in self._figures]

    def cell(self, row: int, constraint: int) -> Cell:
        marks, level = self.tableau.violations[row, constraint].item(), self._stratum[constraint]
        numeric = not 0 <= marks <= MOST_ASTERISKS or marks != int(marks)
        numeric |= self.weights is not None and self.weights.model != "stochastic-ot"
        decided = self._decided[row]
        fatal = (
            self._fatal_marks(row).get(constraint, 0) if level == decided and row not in self.optimal else 0
        )
        return Cell(marks, fatal, bool(level > decided), numeric)

    def first_shaded(self, row: int) -> int | None:
        """The constraint whose column begins the row's shading."""
        level = self._decided[row] + 1
        return self.strata[level][0] if level < len(self.strata) else None

    def shared(self, winner: int, loser: int, constraint: int) -> float:
        """How many of the pair's marks cancel."""
        marks = self.tableau.violations[:, constraint]
        return float(marks[winner] - cancel_marks(marks[winner], marks[loser])[0])

    def rivals(self, winner: int, loser: int) -> list[int]:
        """The highest constraint that prefers the winner, and the highest that prefers the loser."""
        differences = (self.tableau.violations[loser] - self.tableau.violations[winner]).tolist()
        order = [each.constraint for each in self.columns]
        return [
            found
            for sign in (1, -1)
            for found in [each for each in order if differences[each] * sign > 0][:1]
        ]

    @property
    def winner(self) -> int:
        """What the comparative view sets against the others: the attested row, or else the optimum."""
        parses = set(self.data[0].parses) if self.data else self.optimal
        return next(row for row in self.rows if row in parses)

    def letter(self, winner: int, row: int, constraint: int) -> str:
        """W if the constraint prefers the winner to this row, L if it prefers this row, and e if neither."""
        mine, theirs = self.tableau.violations[winner, constraint], self.tableau.violations[row, constraint]
        return "W" if mine < theirs else "L" if mine > theirs else "e"

    def featuring(self, wanted: Iterable[int]) -> tuple[list[int], int]:
        """All rows, with the wanted ones and the optimum first, and how many of those there are."""
        chosen = {*wanted, self.rows[0]}
        featured = [row for row in self.rows if row in chosen]
        return featured + [row for row in self.rows if row not in chosen], len(featured)


def shown_input(input: str) -> str:
    """An input between slashes, unless it brings its own delimiters."""
    return input if not input or input[0] in "/[⟨<|{(" else f"/{input}/"
