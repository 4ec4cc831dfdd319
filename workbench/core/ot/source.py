"""Gen, as something that is asked questions. It need not be able to list its candidates."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from workbench.core.ot.account import Account
from workbench.core.ot.bits import first
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.evaluation import pooling
from workbench.core.ot.evaluation.harmony import shortfalls
from workbench.core.ot.evaluation.lattice import Lattice
from workbench.core.ot.hierarchy import Costs, Hierarchy
from workbench.core.ot.tableau import Candidate, Tableau
from workbench.core.ot.violations import Floats

# This is said of a source that is not `complete`.
UNLISTED = "Gen has further candidates, which are not listed."
FEW_TIES = 4


# It never changes, but freezing it would slow down the opening of a table with many inputs.
@dataclass(eq=False)
class Source(ABC):
    """The candidates for one input, marked by some constraints. There may be infinitely many.

    `tableau` lists those that are known so far, and always has a parse of each attested form. An answer
    to a question may be a candidate that it does not list.
    """

    constraints: Sequence[Constraint]
    tableau: Tableau

    @property
    def complete(self) -> bool:
        """This is true if the tableau lists every candidate that there is."""
        return False

    def including(self, candidates: Iterable[Candidate]) -> Self:
        """Return the source with these candidates listed too, below the rows that it had."""
        tableau = self.tableau.including(candidates)
        return self if tableau is self.tableau else replace(self, tableau=tableau)

    @abstractmethod
    def optima(self, hierarchy: Hierarchy) -> list[Candidate]:
        """Production-directed parsing: find the most harmonic candidates, pooling each stratum's marks."""

    @abstractmethod
    def best_parses(self, overt: str, hierarchy: Hierarchy) -> list[Candidate]:
        """Robust interpretive parsing: find the most harmonic of the candidates that have this overt form.

        It is robust because there is an answer even if the hierarchy would never produce the form.
        """

    @abstractmethod
    def rival(self, winner: Candidate, hierarchy: Hierarchy) -> Candidate | None:
        """Find a candidate that beats the winner under some total refinement of the hierarchy, if any."""

    @abstractmethod
    def with_contenders(self, overts: Sequence[str] = ()) -> "Listed":
        """List an optimum for every ranking and for all weights, and likewise a best parse of each form.

        The rows that are listed already keep their places.
        """

    def cheapest(self, costs: Costs, overt: str = "", most: int = FEW_TIES) -> list[Candidate]:
        """Find the optima under some weights, or an overt form's best parses, up to `most` of them."""
        tableau = self.with_contenders([overt] if overt else ()).tableau
        candidates = list(map(tableau.candidate, tableau.parses[overt] if overt else range(len(tableau))))
        least = min(each.cost(costs) for each in candidates)
        return [each for each in candidates if each.cost(costs) == least][:most]

    def parses(self, overt: str) -> list[Candidate]:
        """List the parses of an overt form, or at least all that could be the best."""
        tableau = self.with_contenders([overt]).tableau
        return list(map(tableau.candidate, tableau.parses[overt]))

    def so_far(self) -> "Listed":
        """Return the known rows as a source of their own, for work that has to list its candidates."""
        return Listed(self.constraints, self.tableau)

    @property
    def has_accounts(self) -> bool:
        return False

    def account(self, candidate: Candidate) -> Account | None:
        """Say what a candidate changes, and where its marks fall, if that is known."""
        return None

    @abstractmethod
    def shares(self, weights: Floats) -> Floats:
        """Give each listed row its share of the sum, over all candidates, of e to the power of the harmony.

        These are the probabilities of a MaxEnt grammar. They are all zero if the sum is infinite.
        """

    @abstractmethod
    def overt_shares(self, weights: Floats, overts: Sequence[str]) -> list[float]:
        """Give each overt form the share of that sum that all its parses have together."""

    @abstractmethod
    def lattice(self, overt: str = "") -> Lattice | None:
        """Give all the candidates, or all the parses of an overt form, as a graph over which to sum.

        A fit uses this to sum over many inputs at once. A complete source returns None, since its rows do.
        """


class Listed(Source):
    """A source whose tableau lists every candidate that can win, so that its rows answer the questions.

    A typed table is such a source, and is taken to be all of Gen. Work on many listed sources at once,
    such as RCD on all the winner-loser pairs, reads their tableaux as arrays.
    """

    @property
    def complete(self) -> bool:
        return True

    def optima(self, hierarchy: Hierarchy) -> list[Candidate]:
        return list(map(self.tableau.candidate, pooling.optima(self.tableau.violations, hierarchy)))

    def best_parses(self, overt: str, hierarchy: Hierarchy) -> list[Candidate]:
        rows = pooling.optima(self.tableau.violations, hierarchy, self.tableau.parses[overt])
        return list(map(self.tableau.candidate, rows))

    def rival(self, winner: Candidate, hierarchy: Hierarchy) -> Candidate | None:
        """The rival is the optimum of a refinement that favours the first row to threaten the winner."""
        tableau = self.tableau.including([winner])
        row = tableau.row(winner)
        if not (rivals := tableau.filters.rivals(1 << row, hierarchy)):
            return None
        differences = tableau.violations[first(rivals)] - tableau.violations[row]
        return tableau.candidate(first(tableau.filters.optima(hierarchy.refinement(differences.tolist()))))

    def with_contenders(self, overts: Sequence[str] = ()) -> "Listed":
        return self

    def so_far(self) -> "Listed":
        return self

    def shares(self, weights: Floats) -> Floats:
        odds = np.exp(-shortfalls(self.tableau.violations, weights))
        shares: Floats = odds / odds.sum()
        return shares

    def overt_shares(self, weights: Floats, overts: Sequence[str]) -> list[float]:
        return self.tableau.summed_by_overt(self.shares(weights), overts)

    def lattice(self, overt: str = "") -> Lattice | None:
        return None
