"""Inconsistency detection (Tesar 2004): commit to each parse in turn, and see which commitments survive."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from workbench.core.ot.erc import Ercs, rank
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.pairs import winning_conditions
from workbench.core.ot.problem import Datum, Problem

MOST_HYPOTHESES = 2000  # alive at once
MOST_EFFORT = 1e9  # of a search that backtracks, on the scale of `ranking_search`
_RCD_EFFORT = 30  # for one constraint in one round
_ROUNDS_OF_OVERHEAD = 5  # Setting up a run of RCD costs as much as this.


class TooManyHypothesesError(Exception):
    """The search has passed its limit, with no answer."""


class Hypothesis(NamedTuple):
    hierarchy: Hierarchy
    ercs: Ercs
    commitments: tuple[tuple[int, int], ...] = ()  # (tableau, row) of each parse taken to be the winner


class Hearing(NamedTuple):
    """This records what hearing one overt form did to the hypotheses."""

    datum: Datum
    before: list[Hypothesis]
    after: list[Hypothesis]
    erring: list[Hypothesis]  # those of `before` that did not produce the form


def _viable_parses(problem: Problem, datum: Datum) -> dict[int, Ercs]:
    """Return each parse that no single rival bounds, with what it takes to win. Equal parses count once."""
    tableau = problem.tableaux[datum.tableau]
    distinct = {tableau.violations[row].tobytes(): row for row in reversed(datum.parses)}
    parses = {}
    for row in sorted(distinct.values()):
        ercs = winning_conditions(tableau, row)
        bounding = ercs.demanding
        for favoured in ercs.w:
            bounding &= ~favoured
        if not bounding:
            parses[row] = ercs
    return parses


def _extensions(hypothesis: Hypothesis, datum: Datum, parses: dict[int, Ercs]) -> list[Hypothesis]:
    """Make a copy of the hypothesis for each parse that is consistent with it."""
    extended = ((row, hypothesis.ercs + conditions) for row, conditions in parses.items())
    return [
        Hypothesis(hierarchy, ercs, (*hypothesis.commitments, (datum.tableau, row)))
        for row, ercs in extended
        if (hierarchy := rank(ercs)) is not None
    ]


def hear(problem: Problem, alive: list[Hypothesis], datum: Datum) -> Hearing:
    """A hypothesis that produces the form stays. Any other splits into its consistent parses."""
    after, erring, parses = [], [], None
    for hypothesis in alive:
        if problem.produces(hypothesis.hierarchy, datum):
            after.append(hypothesis)
            continue
        erring.append(hypothesis)
        parses = parses or _viable_parses(problem, datum)
        after += _extensions(hypothesis, datum, parses)
        if len(after) > MOST_HYPOTHESES:
            raise TooManyHypothesesError
    return Hearing(datum, alive, after, erring)


def detect(problem: Problem, passes: Iterator[Sequence[Datum]], start: Hierarchy) -> Iterator[Hearing]:
    """Hear the data until no hypothesis is left, or one has lasted a whole pass and so fits them all.

    That one is then the first of the last hearing's `after`.
    """
    alive = [Hypothesis(start, problem.fixed_ercs)]
    for data in passes:
        tested = {id(each): each for each in alive}
        for place, datum in enumerate(data, 1):
            hearing = hear(problem, alive, datum)
            alive = hearing.after
            for each in hearing.erring:
                tested.pop(id(each), None)
            if place == len(data):
                alive.sort(key=lambda each: id(each) not in tested)
            yield hearing
            if not alive:
                return
        if tested:
            return


class Backtracker:
    """When only the answer matters, the hypotheses are followed one at a time, with forced choices first."""

    def __init__(self, problem: Problem, effort: float = MOST_EFFORT) -> None:
        self.problem, self._left = problem, effort
        self._viable_parses = cache(partial(_viable_parses, problem))
        self._used: dict[Datum, None] = {}

    def fit(self, data: Sequence[Datum]) -> Hierarchy | None:
        """Find a hierarchy that produces all these data under every refinement, if there is one."""
        flat = Hierarchy.flat(len(self.problem.constraints)).respecting(self.problem.fixed)
        waiting, self._used = [Hypothesis(flat, self.problem.fixed_ercs)], {}
        while waiting:
            if isinstance(found := self._advance(waiting.pop(), data), Hierarchy):
                return found
            waiting += found
        return None

    def _advance(self, hypothesis: Hypothesis, data: Sequence[Datum]) -> Hierarchy | list[Hypothesis]:
        """Go through the data once, taking each parse that is the only one left. Failing that, split."""
        began, choices = hypothesis, []
        for datum in data:
            parses, hierarchy = self._viable_parses(datum), hypothesis.hierarchy
            if not all(each.unsatisfied(hierarchy) for each in parses.values()):
                continue
            rounds = len(hierarchy.strata) + _ROUNDS_OF_OVERHEAD
            self._left -= len(parses) * len(hierarchy.levels) * rounds * _RCD_EFFORT
            if self._left < 0:
                raise TooManyHypothesesError
            if len(extensions := _extensions(hypothesis, datum, parses)) > 1:
                choices.append((datum, extensions))
                continue
            self._used[datum] = None
            if not extensions:
                return []
            hypothesis = extensions[0]
        if hypothesis is not began:
            return [hypothesis]
        if not choices:
            return hypothesis.hierarchy
        datum, extensions = min(choices, key=lambda each: len(each[1]))
        self._used[datum] = None
        return extensions

    def conflict(self, data: Sequence[Datum]) -> list[Datum]:
        """Find data that no ranking produces, though one does if any is left out. There may be none."""
        if self.fit(data):
            return []
        needed: list[Datum] = []
        suspects = list(self._used)
        while suspects:
            # The longest go first, so that the conflict is among short and simple forms.
            suspect = max(suspects, key=lambda each: len(self.problem.tableaux[each.tableau]))
            suspects.remove(suspect)
            if self.fit([*needed, *suspects]):
                needed.append(suspect)
            else:
                suspects = [each for each in self._used if each not in needed]
        return sorted(needed)
