"""Exercises on an Optimality Theory project: ranking by hand, and predicting a demotion."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from workbench.core.ot import narration
from workbench.core.ot.analysis import wording
from workbench.core.ot.analysis.arguments import ranking_arguments
from workbench.core.ot.analysis.explanation import requirements
from workbench.core.ot.document import OtDocument
from workbench.core.ot.hidden.choice import with_errors
from workbench.core.ot.hidden.overt import mistake
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.notation import write_ranking
from workbench.core.ot.pairs import Pair
from workbench.core.ot.problem import Problem
from workbench.core.ot.steps import Step
from workbench.core.wording import counted
from workbench.project.exercises import Feedback


def judge_ranking(problem: Problem, hierarchy: Hierarchy) -> tuple[Feedback, Pair | None]:
    """Say whether a ranking gives the data. If it does not, give a pair that shows why."""
    if not problem.lists_contenders:
        problem = with_errors(problem, hierarchy, len(problem.data)).so_far()
    winners = set(problem.winners)
    if not (wrong := [datum for datum in problem.wrong(hierarchy) if datum in winners]):
        claim = "Every form comes out right, however the constraints within a stratum are ordered."
        return Feedback(True, [narration.success(problem, claim)]), None
    pair = mistake(problem, hierarchy, wrong[0])
    assert pair
    sentences = [
        f"Under this ranking {counted(len(wrong), 'form')} could lose: {narration.forms(wrong)}.",
        narration.requirement(problem, pair),
    ]
    return Feedback(False, sentences), pair


def solve_ranking(document: OtDocument) -> tuple[Feedback, Hierarchy | None]:
    """Give a ranking that fits, with the argument for each part of it, or else the conflict."""
    analysis = requirements(document.problem)
    if analysis.conflict:
        return Feedback(
            None, [wording.verdict(analysis), *wording.conflict(analysis.problem, analysis.conflict)]
        ), None
    assert analysis.hierarchy
    arguments = [
        f"{each.condition}, since {'; '.join(each.examples)}." for each in ranking_arguments(analysis)
    ]
    answer = f"One answer is {write_ranking(analysis.hierarchy, document.constraints)}."
    return Feedback(None, [answer, *arguments]), analysis.hierarchy


class Demotion(NamedTuple):
    """A step of a run that a student can predict."""

    position: int  # the number of steps before it
    pair: Pair
    before: Hierarchy
    after: Hierarchy

    @property
    def moved(self) -> set[int]:
        return {each for each, level in enumerate(self.after.levels) if level > self.before.levels[each]}


def next_demotion(document: OtDocument, steps: Sequence[Step], position: int) -> Demotion | None:
    """Find the next step, from this position on, that is an application of Constraint Demotion."""
    for place in range(position, len(steps)):
        step = steps[place]
        if step.informative and step.pair and step.grammar.scale.ordinal and (erc := step.pair.erc).w:
            before, after = document.grammar_at(steps, place).hierarchy, step.grammar.hierarchy
            if before.demote(erc.w, erc.l, document.fixed).levels == after.levels != before.levels:
                return Demotion(place, step.pair, before, after)
    return None


def question(problem: Problem, demotion: Demotion) -> str:
    return (
        "For {input}, {winner} should beat {loser}, but the ranking does not yet make sure of it. "
        "Tick every constraint that the learner will demote."
    ).format(**problem.describe(demotion.pair))


def judge_demotion(problem: Problem, demotion: Demotion, ticked: Collection[int] | None) -> Feedback:
    """Explain each constraint that moves, and each that was ticked but stays. None is for no attempt."""
    explained = sorted(demotion.moved.union(ticked or ()), key=demotion.before.order.index)
    right = None if ticked is None else set(ticked) == demotion.moved
    return Feedback(right, [_fate(problem, demotion, constraint) for constraint in explained])


def _fate(problem: Problem, demotion: Demotion, constraint: int) -> str:
    erc, levels, name = demotion.pair.erc, demotion.before.levels, problem.constraints[constraint].label
    top = demotion.before.highest(erc.w)
    highest = narration.names(problem, top)
    if constraint in demotion.moved:
        if constraint in erc.l and levels[constraint] <= levels[top[0]]:
            place = f"just below {highest}, the highest to prefer the winner"
            return f"{name} prefers the loser, so it moves {place}."
        return f"{name} moves too, since it is fixed beneath a constraint that is demoted."
    if constraint in erc.l:
        return f"{name} stays. It prefers the loser, but is already below {highest}."
    if constraint in erc.w:
        return f"{name} stays. It prefers the winner, and nothing is demoted for that."
    return f"{name} stays. It gives both candidates the same marks, so they cancel."
