"""What the learners that keep faithfulness low have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any, get_args

import numpy as np

from workbench.core.ot import narration
from workbench.core.ot.bits import members, set_of
from workbench.core.ot.constraint import Family
from workbench.core.ot.erc import Ercs
from workbench.core.ot.fixed import dominators
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners.base import Job
from workbench.core.ot.learners.rcd import rank_in_rounds
from workbench.core.ot.problem import Problem
from workbench.core.ot.steps import Step
from workbench.core.wording import agreeing, listed

_FIRST_BLOCK, _LARGEST_BLOCK = 256, 16_384  # candidates compared at a time
_NAMED_CONSTRAINTS = 20


class LowFaithfulness(ABC):
    """RCD that places markedness whenever it can, and faithfulness only when it must."""

    def __init__(self, job: Job, ercs: Ercs | None = None) -> None:
        """The ERCs are those of the job's data, unless others are given."""
        self.job, problem = job, job.heard
        ercs = problem.ercs if ercs is None else ercs
        self.ercs = ercs + problem.fixed_ercs
        self.faithful = [each.family == "faithfulness" for each in problem.constraints]
        self._more_general = cache(self._find_more_general)
        self._reason = ""
        # A constraint that is fixed above another must be placed for that one to do its work. But
        # being fixed above idle faithfulness is no reason to rise.
        idle = set_of([place for place, (_, low) in enumerate(problem.fixed) if self.faithful[low]])
        own = [rows & ~(idle << ercs.count) for rows in self.ercs.w]
        self.work = list(own)  # the ERCs that each constraint serves to account for
        for low, above in enumerate(dominators(problem.fixed, len(own))):
            for high in members(above):
                self.work[high] |= own[low]

    @abstractmethod
    def choose(self, active: list[int], unranked: list[int], remaining: int) -> tuple[list[int], str]:
        """Choose among the faithfulness constraints that can be placed and have work to do, and say why."""

    def run(self) -> Iterator[Step]:
        for step in rank_in_rounds(self.job, self.bias):
            if not step.outcome:
                yield replace(step, note=f"{self._reason} {step.note}".strip())
            elif step.outcome.conflict:
                yield step
            else:
                note = f"{step.note} {self._families_relied_on()}"
                yield replace(step, note=note, outcome=replace(step.outcome, details=self._details(step)))

    def _details(self, last: Step) -> dict[str, Any]:
        problem = self.job.problem
        families = {
            family: [each.name for each in problem.constraints if each.family == family]
            for family in get_args(Family)
        }
        return {"r_measure": r_measure(problem, last.grammar.hierarchy), **families}

    def _families_relied_on(self) -> str:
        faithful = [each.label for each in self.job.problem.constraints if each.family == "faithfulness"]
        if not faithful:
            return "No constraint is marked as faithfulness, so the bias changed nothing."
        rest = ", and the rest as markedness" if len(faithful) < len(self.faithful) else ""
        return f"It took {listed(faithful, most=_NAMED_CONSTRAINTS)} as faithfulness{rest}."

    def bias(self, placeable: list[int], unranked: list[int], remaining: int) -> list[int]:
        if marked := [each for each in placeable if not self.faithful[each]]:
            self._reason = "Markedness goes first, and faithfulness waits." if marked != placeable else ""
            return marked
        if not (active := [each for each in placeable if self.work[each] & remaining]):
            self._reason = "No faithfulness constraint that is free has any work left to do."
            return placeable
        stratum, self._reason = self.choose(active, unranked, remaining)
        return stratum

    def is_special_case(self, special: int, general: int) -> bool:
        """Say whether one faithfulness constraint never has more marks than another, on any candidate."""
        return self.faithful[special] and general in self._more_general(special)

    def _find_more_general(self, special: int) -> set[int]:
        """Most constraints drop out within a few candidates, so the blocks start small."""
        columns, left = self.job.problem.competitions.columns, np.flatnonzero(self.faithful)
        start, size = 0, _FIRST_BLOCK
        while len(left) > 1 and start < columns.shape[1]:
            block = columns[:, start : start + size]
            left = left[(block[left] >= block[special]).all(axis=1)]
            start, size = start + size, min(2 * size, _LARGEST_BLOCK)
        return set(left.tolist())

    def most_specific(self, constraints: list[int]) -> tuple[list[int], str]:
        """Leave out those that have a more specific version among them, and say in a sentence which wait."""
        special = self.is_special_case
        general = [
            each
            for each in constraints
            if any(
                other != each and special(other, each) and not special(each, other) for other in constraints
            )
        ]
        verb = agreeing(general, "give")
        remark = f" {narration.names(self.job.problem, general)} {verb} way to a more specific version."
        return [each for each in constraints if each not in general], remark if general else ""


def r_measure(problem: Problem, hierarchy: Hierarchy) -> int:
    """Count the pairs with markedness above faithfulness. More make a more restrictive grammar."""
    levels: dict[str, list[int]] = {"markedness": [], "faithfulness": []}
    for constraint, level in zip(problem.constraints, hierarchy.levels, strict=True):
        levels[constraint.family].append(level)
    return sum(1 for high in levels["markedness"] for low in levels["faithfulness"] if high < low)
