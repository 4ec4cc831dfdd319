"""What every kind of grammar does, and the value that it gives when it evaluates an input."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from workbench.core.ot.constraint import Fixed
from workbench.core.ot.hierarchy import Costs, Hierarchy
from workbench.core.ot.probing import losers
from workbench.core.ot.problem import Datum, Problem
from workbench.core.ot.source import Listed, Source
from workbench.core.ot.violations import Floats, Indices


class Evaluation(ABC):
    """One input under one grammar. The screen, the exports and the analyses all read what wins from here.

    They read the constraints and the candidates from here as well, and not from the project. So a grammar
    that has constraints of its own, or that evaluates in several steps, can answer with its own tableau.
    Each answer is worked out when it is first asked for.
    """

    # These are the numbers to show under the constraints' names, if the grammar has any.
    values: Sequence[float] | None = None
    competes = True  # The rows are candidates for one input, and not just words that are set side by side.

    def __init__(self, source: Source, hierarchy: Hierarchy) -> None:
        self.source, self.constraints, self.tableau = source, source.constraints, source.tableau
        self.hierarchy = hierarchy

    @cached_property
    def order(self) -> list[int]:
        """This lists every row, with the optima first and the others from most to least harmonic."""
        rows: list[int] = self._order().tolist()
        return rows

    @abstractmethod
    def _order(self) -> Indices: ...

    @property
    @abstractmethod
    def optimal(self) -> list[int]:
        """These are the rows that win, as they stand in `order`."""

    @property
    def undecided(self) -> bool:
        """This is true if the choice among the optima depends on how some stratum is ordered."""
        return False

    @cached_property
    def defeats(self) -> Indices:
        """This gives the stratum in which each row loses. For an optimum, it is one past the last."""
        return np.full(len(self.tableau), len(self.hierarchy.strata))

    def fatal_marks(self, row: int) -> dict[int, int]:
        """Return the constraints that defeat a loser, and which mark of each is fatal, counting from 1."""
        return {}

    @property
    def harmonies(self) -> Floats | None:
        """This gives each row's harmony, if the grammar adds up weighted marks."""
        return None

    @property
    def probabilities(self) -> Floats | None:
        """This gives how often each row is the output, if the grammar says so."""
        return None

    def overt_probabilities(self, overts: Sequence[str]) -> list[float]:
        """Sum the probabilities of all the parses of each overt form. There must be `probabilities`."""
        assert self.probabilities is not None
        return self.tableau.summed_by_overt(self.probabilities, overts)

    @property
    def remark(self) -> str:
        """This says in a sentence what the cells of the tableau would not tell, if there is anything."""
        return ""


class Scale(NamedTuple):
    """How a plot or a table names the numbers that a grammar gives its constraints."""

    title: str
    unit: str
    ordinal: bool = False  # they are strata, counted from the top


class Grammar(ABC):
    """A grammar is an immutable value over the constraints, which are known by their declaration order."""

    # The constraints are ordered in this way as the columns of a tableau.
    hierarchy: Hierarchy

    @abstractmethod
    def evaluate(self, source: Source, *, pool: bool = False, noise: bool = True) -> Evaluation:
        """With `pool`, the marks within a stratum are added up. Without `noise`, nothing is sampled."""

    @property
    @abstractmethod
    def costs(self) -> Costs:
        """Under these weights, the cheapest candidate is an optimum of the grammar without its noise."""

    def samples(self, count: int) -> Sequence[Costs]:
        """Return such weights for some evaluations, if what the grammar says varies."""
        return ()

    @property
    def levels(self) -> tuple[str, ...]:
        """These are the names of its levels, if it has a ranking for each."""
        return ()

    def hierarchies(self, levels: int) -> tuple[Hierarchy, ...]:
        """Return the hierarchy of each of so many levels. A derivation with no levels has one."""
        return (self.hierarchy,) * max(1, levels)

    def wrong(self, problem: Problem) -> list[Datum]:
        """Return the data that some ordering of the strata fails to produce."""
        return problem.wrong(self.hierarchy)

    def share_right(self, problem: Problem) -> float:
        """Return the share of attested tokens that are not `wrong`."""
        return problem.share_right(self.hierarchy)

    def illustrated(self, source: Source, overts: Sequence[str] = ()) -> Source:
        """List the candidates to show: the best parses of some forms, and the losers that matter."""
        if isinstance(source, Listed):
            return source
        winners = [source.cheapest(self.costs, overt)[0] for overt in ("", *overts)]
        return source.including(
            [*winners, *losers(source, list(dict.fromkeys(winners)), self.hierarchy.order)]
        )

    @abstractmethod
    def gives_winners(self, problem: Problem, *, pool: bool = False) -> bool:
        """Say whether each input's most frequent datum is what the grammar is likeliest to produce."""

    @property
    @abstractmethod
    def scale(self) -> Scale: ...

    @property
    @abstractmethod
    def numbers(self) -> Sequence[float]:
        """This places each constraint on the `scale`."""

    @abstractmethod
    def rearranged(self, origins: Sequence[int | None]) -> "Grammar":
        """Follow a change to the list of constraints. `origins` gives each one's old place, if it had one."""

    @abstractmethod
    def respecting(self, fixed: Fixed) -> "Grammar | None":
        """Return the grammar as the fixed rankings leave it, or None if it cannot be kept."""

    @abstractmethod
    def moved_since(self, before: "Grammar") -> tuple[int, ...]:
        """Return the constraints that a step of learning from `before` to this grammar acted on."""

    @abstractmethod
    def record(self, names: Sequence[str]) -> dict[str, Any]:
        """Return the grammar as plain data, under the keys of `workbench learn --json`."""
