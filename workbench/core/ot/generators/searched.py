"""The source of candidates for a word, which answers each question with a shortest path."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from workbench.core.errors import blamed_on
from workbench.core.ot.account import Account
from workbench.core.ot.automaton.gen_and_con import Con
from workbench.core.ot.bits import first
from workbench.core.ot.erc import rank
from workbench.core.ot.evaluation.contenders import best_cases
from workbench.core.ot.evaluation.lattice import Lattice
from workbench.core.ot.generators.shortlist import Shortlist
from workbench.core.ot.hierarchy import Costs, Hierarchy
from workbench.core.ot.pairs import winning_conditions
from workbench.core.ot.source import FEW_TIES, Listed, Source
from workbench.core.ot.tableau import Candidate, Tableau
from workbench.core.ot.violations import Floats


class Parses(Tableau):
    """The most faithful parse of each of some forms that Gen builds.

    The parses are found only when they are first wanted, so that an edit need not wait for every word.
    """

    def __init__(self, con: Con, input: str, overts: Sequence[str]) -> None:
        vars(self).update(input=input, overts=overts, _con=con)

    def __len__(self) -> int:
        return len(self.overts)

    def __getattr__(self, name: str) -> Any:
        if name not in ("forms", "violations"):
            raise AttributeError(name)
        found = Tableau.listing(self.input, (self._con.plainest(self.input, each) for each in self.overts))
        vars(self).update(forms=found.forms, violations=found.violations)
        return vars(self)[name]


@dataclass(eq=False)
class Searched(Source):
    """Of the candidates that tie, it gives only a few, and only such as sound different."""

    con: Con

    def cheapest(self, costs: Costs, overt: str = "", most: int = FEW_TIES) -> list[Candidate]:
        return list(self.con.cheapest(self.tableau.input, costs, overt, most))

    def optima(self, hierarchy: Hierarchy) -> list[Candidate]:
        return self.cheapest(hierarchy.costs)

    def best_parses(self, overt: str, hierarchy: Hierarchy) -> list[Candidate]:
        return self.cheapest(hierarchy.costs, overt)

    def rival(self, winner: Candidate, hierarchy: Hierarchy) -> Candidate | None:
        """A rival must do better on a constraint that the winner violates, so each leads its stratum."""
        leading = hierarchy.leading
        for costs in dict.fromkeys(leading[each].costs for each in hierarchy.order if winner.marks[each]):
            if (best := self.cheapest(costs)[0]).cost(costs) < winner.cost(costs):
                return best
        return None

    def parses(self, overt: str) -> list[Candidate]:
        """The most faithful come first."""
        found = self.con.unbounded(self.tableau.input, overt)
        return sorted(found, key=lambda each: each.cost(self.con.plain_costs))

    def with_contenders(self, overts: Sequence[str] = ()) -> Listed:
        with blamed_on(f"/{self.tableau.input}/"):
            found = [each for overt in (*overts, "") for each in self.parses(overt)]
        # A row that is listed already stands for any other with its marks and its sound.
        listed = {each[1:3] for each in self.tableau.candidates}
        grown = self.including(each for each in found if each[1:3] not in listed)
        listed = {each[1:3] for each in grown.tableau.candidates}
        return grown.including(each for each in grown._tied() if each[1:3] not in listed).so_far()

    def _tied(self) -> Iterator[Candidate]:
        """Yield the optima of a ranking under which each contender wins. Other forms may have its marks."""
        filters = self.tableau.filters
        for case in best_cases(filters, [0] * len(self.constraints), filters.everyone):
            if case.wins and (hierarchy := rank(winning_conditions(self.tableau, first(case.rows)))):
                yield from self.cheapest(hierarchy.refined.costs)

    def so_far(self) -> Listed:
        return Shortlist(self.constraints, self.tableau, self.con.lattice)

    @property
    def has_accounts(self) -> bool:
        return True

    def account(self, candidate: Candidate) -> Account | None:
        return self.con.account(self.tableau.input, candidate.form, candidate.marks)

    def shares(self, weights: Floats) -> Floats:
        return self.so_far().shares(weights)

    def overt_shares(self, weights: Floats, overts: Sequence[str]) -> list[float]:
        return self.so_far().overt_shares(weights, overts)

    def lattice(self, overt: str = "") -> Lattice | None:
        return self.con.lattice(self.tableau.input, overt)
