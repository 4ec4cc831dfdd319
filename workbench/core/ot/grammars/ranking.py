"""The grammar of classical Optimality Theory: a stratified hierarchy under strict domination."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.bits import flags, members
from workbench.core.ot.constraint import Fixed
from workbench.core.ot.derivations.stage import Derived
from workbench.core.ot.evaluation.contenders import BestCase, best_cases
from workbench.core.ot.evaluation.pooling import harmonic_order, optima, pooled
from workbench.core.ot.grammars.base import Evaluation, Grammar, Scale
from workbench.core.ot.hidden.parsing import wrong_when_pooled
from workbench.core.ot.hierarchy import Costs, Hierarchy
from workbench.core.ot.probing import decided
from workbench.core.ot.problem import Datum, Problem
from workbench.core.ot.source import Listed, Source
from workbench.core.ot.violations import Indices, cancel_marks

UNDECIDED = "Undecided: each ☞ wins under some ordering of the strata."


@dataclass(frozen=True)
class Ranking(Grammar):
    hierarchy: Hierarchy

    def evaluate(self, source: Source, *, pool: bool = False, noise: bool = True) -> Evaluation:
        if isinstance(source, Derived):
            from workbench.core.ot.grammars.derived import Outputs

            return Outputs(source, self.hierarchies(len(source.levels)))
        return evaluation_under(self.hierarchy, source, pool=pool)

    def wrong(self, problem: Problem) -> list[Datum]:
        if not problem.derives:
            return super().wrong(problem)

        def is_output(datum: Datum) -> bool:
            """Whatever else comes out must be attested too."""
            outputs = self.evaluate(problem.sources[datum.tableau])
            attested = {each.parses[0] for each in problem.attested(datum.tableau)}
            return (
                not outputs.undecided
                and datum.parses[0] in outputs.optimal
                and attested.issuperset(outputs.optimal)
            )

        return [each for each in problem.data if not is_output(each)]

    def share_right(self, problem: Problem) -> float:
        if not problem.derives:
            return super().share_right(problem)
        wrong = set(self.wrong(problem))
        return problem.share_without(np.array([each in wrong for each in problem.data], np.bool_))

    @property
    def costs(self) -> Costs:
        return self.hierarchy.refined.costs

    def gives_winners(self, problem: Problem, *, pool: bool = False) -> bool:
        wrong = wrong_when_pooled(problem, self.hierarchy) if pool else self.wrong(problem)
        return set(problem.winners).isdisjoint(wrong)

    @property
    def scale(self) -> Scale:
        return Scale("Ranking", "Stratum", ordinal=True)

    @cached_property
    def numbers(self) -> Sequence[int]:
        """The strata are numbered from 1, with no gaps."""
        return [level + 1 for level in self.hierarchy.without_gaps.levels]

    def rearranged(self, origins: Sequence[int | None]) -> "Ranking":
        """A new constraint starts in the top stratum."""
        levels = self.hierarchy.levels
        top = min(levels, default=0)
        return Ranking(Hierarchy(tuple(top if origin is None else levels[origin] for origin in origins)))

    def respecting(self, fixed: Fixed) -> "Ranking":
        """The hierarchy gives way to the fixed rankings, unless they go round in a circle."""
        with suppress(InputError):  # The problems list reports the circle, and no learner will run.
            return Ranking(self.hierarchy.respecting(fixed))
        return self

    def moved_since(self, before: Grammar) -> tuple[int, ...]:
        return self.hierarchy.fallen_from(before.hierarchy)

    def record(self, names: Sequence[str]) -> dict[str, Any]:
        return {"strata": [[names[each] for each in stratum] for stratum in self.hierarchy.strata]}


def evaluation_under(hierarchy: Hierarchy, source: Source, *, pool: bool) -> Evaluation:
    if not isinstance(source, Listed):
        source = (source.including(source.optima(hierarchy)) if pool else decided(source, hierarchy)).so_far()
    return (_Pooled if pool else _Strict)(source, hierarchy)


class _ByStrata(Evaluation):
    def _order(self) -> Indices:
        rows = harmonic_order(self.tableau.violations, self.hierarchy)
        return rows[np.argsort(-self.defeats[rows], kind="stable")]


class _Strict(_ByStrata):
    """Under strict domination, the optima are the candidates that win under some ordering of the strata."""

    @cached_property
    def _best_cases(self) -> list[BestCase]:
        filters = self.tableau.filters
        return list(best_cases(filters, self.hierarchy.dominators, filters.everyone))

    @cached_property
    def defeats(self) -> Indices:
        strata, level = self.hierarchy.strata, self.hierarchy.without_gaps.levels
        losers = [0] * len(strata)
        for case in self._best_cases:
            if case.fatal is not None:
                losers[level[case.fatal]] |= case.rows
        defeats = np.full(len(self.tableau), len(strata))
        for place, rows in enumerate(losers):
            if rows:
                defeats[flags(rows, len(defeats))] = place
        return defeats

    @cached_property
    def _winners(self) -> list[int]:
        """These sets of rows win together. Only the rivals of one refinement's optimum need to be tried."""
        filters = self.tableau.filters
        best = filters.optima(self.hierarchy.order)
        rivals = best_cases(filters, self.hierarchy.dominators, filters.rivals(best, self.hierarchy))
        return [best, *(case.rows for case in rivals if case.wins)]

    @cached_property
    def optimal(self) -> list[int]:
        rows = members(sum(self._winners))
        if self.undecided:
            rows = [rows[each] for each in harmonic_order(self.tableau.violations[rows], self.hierarchy)]
        return rows

    @property
    def undecided(self) -> bool:
        return len(self._winners) > 1

    @property
    def remark(self) -> str:
        return UNDECIDED if self.undecided else ""

    def fatal_marks(self, row: int) -> dict[int, int]:
        """Even under the ordering that suits the loser best, one of these constraints eliminates it."""
        survivors = next(case.survivors for case in self._best_cases if case.rows >> row & 1)
        stratum, marks = list(self.hierarchy.strata[self.defeats[row]]), self.tableau.violations
        fewest = marks[np.ix_(members(survivors), stratum)].min(axis=0).tolist()
        return {
            each: max(1, int(least) + 1)
            for each, least in zip(stratum, fewest, strict=True)
            if marks[row, each] > least
        }


class _Pooled(_ByStrata):
    """In the book's harmonic ordering (2.9), the marks within a stratum are added up."""

    @cached_property
    def defeats(self) -> Indices:
        marks = self.tableau.violations
        sums = pooled(marks, self.hierarchy)
        worse = sums != sums[harmonic_order(marks, self.hierarchy)[0]]
        return np.where(worse.any(axis=1), worse.argmax(axis=1), len(self.hierarchy.strata))

    @cached_property
    def optimal(self) -> list[int]:
        return optima(self.tableau.violations, self.hierarchy)

    def fatal_marks(self, row: int) -> dict[int, int]:
        """In the deciding stratum, a loser's extra marks are first offset by the optimum's (table 3.4)."""
        stratum = list(self.hierarchy.strata[self.defeats[row]])
        best = self.tableau.violations[self.order[0], stratum]
        offset, extra = cancel_marks(best, self.tableau.violations[row, stratum])
        spare, fatal = offset.sum(), {}
        for place in np.flatnonzero(extra).tolist():
            if extra[place] > spare:
                fatal[stratum[place]] = max(1, int(best[place] + spare) + 1)
            spare = max(0, spare - extra[place])
        return fatal
