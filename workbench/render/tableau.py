"""A tableau as the book draws it. Fatal marks and shading are decided here, for screen and exports."""

from collections.abc import Collection, Iterable, Mapping
from copy import copy
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from workbench.core.ot.account import Account
from workbench.core.ot.grammars.base import Evaluation, Grammar
from workbench.core.ot.notation import write_number, write_weight
from workbench.core.ot.problem import Problem
from workbench.core.ot.tableau import Candidate
from workbench.core.ot.violations import Floats, cancel_marks
from workbench.core.wording import with_minus

MOST_ASTERISKS = 7  # more are easier to read as a number
MOST_ROWS, MOST_CHOSEN_ROWS = 40, 1000  # of a printed tableau: as a rule, and if the user asks for more


class View(NamedTuple):
    """The ways of showing tableaux that a user can choose, on the screen and for exports."""

    comparative: bool = False  # W, L and e in place of marks
    pooled: bool = False  # the marks within a stratum are added up, as in the book
    # The rest are only for exports.
    combination: bool = False  # marks together with W and L, as McCarthy writes them
    lettered: bool = False
    small_capitals: bool = False
    hasse: bool = False  # the Hasse diagram follows the tableaux
    tableaux: tuple[int, ...] | None = None  # None for all
    columns: frozenset[int] | None = None  # the constraints to show; None for all
    most_rows: int = MOST_ROWS
    contenders: bool = False  # only the candidates that are attested, or that some ranking lets win
    # By input, the rows that the user picked, which override `most_rows` and `contenders`. The rows of a
    # derivation are numbered on from one of its tableaux to the next.
    rows: Mapping[int, frozenset[int]] = {}

    @property
    def compares(self) -> bool:
        """This is true if the losers' cells have W and L."""
        return self.comparative or self.combination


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
            return write_number(self.marks) + ("!" if self.fatal else "")
        stars = "*" * int(self.marks)
        return f"{stars[: self.fatal]}!{stars[self.fatal :]}" if self.fatal else stars


class Drawing:
    """One tableau under one grammar. Cells are worked out on demand: a tableau may have thousands of rows.

    `columns` run left to right and `rows` from most to least harmonic. Methods take a row's and a
    constraint's own numbers, not their places in the drawing.
    """

    def __init__(
        self,
        problem: Problem,
        index: int,
        grammar: Grammar,
        *,
        pooled: bool = False,
        including: Iterable[Candidate] = (),
        rows_of: "Drawing | None" = None,
    ) -> None:
        """`including` are candidates to show even if they are not listed, such as a loser found in a run.

        With `rows_of`, it has just the rows of that drawing, so that the one can turn into the other.
        """
        self.index, self.fixed, self._source = index, problem.fixed, problem.sources[index]
        if rows_of:
            source = rows_of.evaluation.source
        else:
            source = grammar.illustrated(self._source.including(including), problem.overts(index))
        evaluation = grammar.evaluate(source, pool=pooled)
        self.evaluation: Evaluation = evaluation
        self.constraints, self.tableau = evaluation.constraints, evaluation.tableau
        self.heading = shown_input(self.tableau.input)
        # In a chain, these are the rows that come before its own, and the texts that it must line up with.
        self.first_row, self.beside = 0, list[str]()
        self.weighted = evaluation.values is not None
        self.strata = evaluation.hierarchy.strata
        self._stratum = evaluation.hierarchy.without_gaps.levels
        self.columns = [
            Column(each, self.constraints[each].label, each == stratum[0], self._weight(each))
            for stratum in self.strata
            for each in stratum
        ]
        if not evaluation.competes:
            # Most of a word list's many constraints have nothing to say of a few words.
            marking = set(self.tableau.violations.nonzero()[1].tolist())
            self.columns = [each for each in self.columns if each.constraint in marking] or self.columns[:1]
        self.data = sorted(
            (problem.heard_in(self.tableau, each) for each in problem.attested(index)),
            key=lambda datum: -datum.frequency,
        )
        self.attested = {row for datum in self.data for row in datum.parses}
        self.rows, self.optimal, self.remark = evaluation.order, set(evaluation.optimal), evaluation.remark
        figures = self._further_columns()
        self.figure_names, self._figures = tuple(figures), list(figures.values())
        # An optimum is shaded from where its last rival falls, unless lower strata have yet to choose.
        self._decided = evaluation.defeats.copy()
        if (beaten := self._decided < len(self.strata)).any() and not evaluation.undecided:
            self._decided[~beaten] = self._decided[beaten].max()
        self._fatal_marks = cache(evaluation.fatal_marks)

    def with_columns(self, constraints: Collection[int]) -> "Drawing":
        """Return the drawing with only these columns. A line between two strata stays solid."""
        narrower, stratum = copy(self), None
        narrower.columns = []
        for column in self.columns:
            if column.constraint in constraints:
                narrower.columns.append(column._replace(solid=self._stratum[column.constraint] != stratum))
                stratum = self._stratum[column.constraint]
        return narrower

    def _weight(self, constraint: int) -> str:
        return write_weight(self.evaluation.values[constraint]) if self.evaluation.values else ""

    def _further_columns(self) -> dict[str, Floats]:
        figures = {"Harmony": self.evaluation.harmonies, "Predicted": self.evaluation.probabilities}
        if self.weighted and self.data and self.evaluation.competes:
            observed = np.zeros(len(self.tableau))
            observed[[datum.parses[0] for datum in self.data]] = [datum.frequency for datum in self.data]
            figures["Observed"] = observed / observed.sum()
        return {name: values for name, values in figures.items() if values is not None}

    def account(self, row: int) -> Account | None:
        """Say what a row changes and where its marks fall, if the system knows."""
        return self._source.account(self.tableau.candidate(row)) if self.has_accounts else None

    @cached_property
    def accounts(self) -> list[Account | None]:
        """This holds the account of each row, if there are any."""
        return list(map(self.account, range(len(self.tableau)))) if self.has_accounts else []

    @property
    def has_accounts(self) -> bool:
        return self._source.has_accounts

    def figures(self, row: int) -> list[str]:
        """The row's entries under `figure_names`."""
        return [with_minus(write_weight(values[row])) for values in self._figures]

    def cell(self, row: int, constraint: int) -> Cell:
        marks, level = self.tableau.violations[row, constraint].item(), self._stratum[constraint]
        numeric = not 0 <= marks <= MOST_ASTERISKS or marks != int(marks)
        numeric |= self.evaluation.harmonies is not None
        decided = self._decided[row]
        fatal = (
            self._fatal_marks(row).get(constraint, 0) if level == decided and row not in self.optimal else 0
        )
        return Cell(marks, fatal, bool(level > decided), numeric)

    def fatal(self, row: int) -> Collection[int]:
        """The constraints under which the row has a fatal mark."""
        return () if row in self.optimal else self._fatal_marks(row)

    def first_shaded(self, row: int) -> int | None:
        """The constraint whose column begins the row's shading."""
        decided = int(self._decided[row])
        return next(
            (each.constraint for each in self.columns if self._stratum[each.constraint] > decided), None
        )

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

    @cached_property
    def winner(self) -> int:
        """What the comparative view sets against the others: the attested row, or else the optimum."""
        parses = set(self.data[0].parses) if self.data else self.optimal
        return next((row for row in self.rows if row in parses), self.rows[0])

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
