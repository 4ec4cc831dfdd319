"""Robust Interpretive Parsing with Constraint Demotion (Tesar & Smolensky, chapter 4).

As in the book, marks within a stratum are pooled, both to parse and to produce, and a run is judged
in the same way. Whether the result holds under every refinement is reported beside that.
"""

import random
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import compress, filterfalse, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.core.options import Option
from workbench.core.ot import narration
from workbench.core.ot.erc import rank
from workbench.core.ot.hidden.hypotheses import winning_conditions
from workbench.core.ot.hidden.overt import focus
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners.base import ORDER, Job, Learner, Log
from workbench.core.ot.pooling import optima
from workbench.core.ot.problem import Datum, Pair, Problem
from workbench.core.ot.steps import Outcome, Step
from workbench.core.wording import counted, listed

TRIES = Option(
    "tries", "Tries for each form", "How often one form is parsed and learned from.", 5, low=1, high=100
)
PASSES = Option(
    "passes", "Passes", "How often to go through the data before giving up.", 10, low=1, high=1000
)

# Each step is judged on all the data, so a large project gets fewer.
_FEWEST_STEPS, _MOST_STEPS, _MARKS_JUDGED = 100, 3000, 600_000_000
_REMEMBERED = 200  # recent errors, kept only to explain a failure


def _wrong_optima(problem: Problem, hierarchy: Hierarchy, datum: Datum) -> list[int]:
    """Optima that do not sound like the datum. One with the very marks of a parse does not count."""
    marks = problem.tableaux[datum.tableau].violations
    return [
        row
        for row in optima(marks, hierarchy)
        if row not in datum.parses and not (marks[list(datum.parses)] == marks[row]).all(axis=1).any()
    ]


class _Judge:
    """Which of the data have `_wrong_optima`, for all at once."""

    def __init__(self, problem: Problem) -> None:
        self._problem, data = problem, problem.data
        self._tableaux = np.array([datum.tableau for datum in data], np.intp)
        self._owners = np.repeat(np.arange(len(data)), [len(datum.parses) for datum in data])
        rows = np.array([row for datum in data for row in datum.parses], np.intp)
        self._parses = problem.contests.starts[self._tableaux[self._owners]] + rows

    def failing(self, hierarchy: Hierarchy) -> NDArray[np.bool_]:
        problem, optimal = self._problem, self._problem.contests.optimal(hierarchy)
        optima = np.bincount(problem.contests.owners[optimal])[self._tableaux]
        parses = np.bincount(self._owners[optimal[self._parses]], minlength=len(problem.data))
        failing: NDArray[np.bool_] = parses < optima
        for tied in (failing & (parses > 0)).nonzero()[0].tolist():
            failing[tied] = bool(_wrong_optima(problem, hierarchy, problem.data[tied]))
        return failing


def wrong_when_pooled(problem: Problem, hierarchy: Hierarchy) -> list[Datum]:
    return list(compress(problem.data, _Judge(problem).failing(hierarchy)))


class _Run(Log):
    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.chooser = random.Random(job.seed)
        self.guesses = 0  # errors in which a tie was broken at random
        self.errors: list[tuple[Datum, Pair]] = []
        # A learner that cycles comes back to the same few hierarchies thousands of times.
        self._optima = lru_cache(4096)(partial(_wrong_optima, self.problem))
        judge, marks = _Judge(self.problem), self.problem.contests.columns.size
        self._most_steps = min(max(_MARKS_JUDGED // marks, _FEWEST_STEPS), _MOST_STEPS)
        self._share = lru_cache(1024)(lambda hierarchy: self.problem.share_without(judge.failing(hierarchy)))

    def share_right(self) -> float:
        return self._share(self.hierarchy)

    def hear(self, datum: Datum) -> Iterator[Step]:
        problem, tableau = self.problem, self.problem.tableaux[datum.tableau]
        for attempt in range(self.job.options[TRIES.name]):
            if not (losers := self._optima(self.hierarchy, datum)):
                if not attempt and self.detailed:
                    yield self.step(
                        f"Heard {datum.form}, which the learner already says.", **focus(problem, datum)
                    )
                return
            parses = optima(tableau.violations, self.hierarchy, datum.parses)
            parse = self.chooser.choice(parses)
            pair = Pair(datum.tableau, parse, self.chooser.choice(losers))
            self.guesses += len(parses) * len(losers) > 1
            self.errors = [*self.errors[-_REMEMBERED:], (datum, pair)]
            before, erc = self.hierarchy, problem.erc(pair)
            opening = f"Heard {datum.form} and parsed it as {tableau.forms[parse]}."
            if not erc.w:
                if self.detailed:
                    note = f"{opening} {narration.requirement(problem, pair)} Nothing can move."
                    yield self.step(note, pair, **focus(problem, datum))
                return
            self.hierarchy = before.demote(erc.w, erc.l, problem.fixed)
            self.updates += 1
            if self.job.watched and self.updates <= self._most_steps:
                note = f"{opening} {narration.demotion(problem, pair, before, self.hierarchy)}"
                yield self.step(note, pair, informative=True, **focus(problem, datum))

    def conclude(self) -> Step:
        problem, effort = self.problem, counted(self.updates, "update")
        wrong = wrong_when_pooled(problem, self.hierarchy)
        fragile = list(filterfalse(set(wrong).__contains__, problem.wrong(self.hierarchy)))
        details: dict[str, Any] = {
            "every_refinement": not wrong and not fragile,
            "exceptions": problem.describe_data(wrong),
        }
        if fragile:
            details["depends_on_pooling"] = problem.describe_data(fragile)
        if not wrong and not fragile:
            return self.verdict(**details)
        if not wrong:
            note = (
                f"Learned after {effort}, as the book counts it: with the marks in each stratum "
                "added up, all the "
                f"data come out right. Some ordering of the strata would still get "
                f"{listed([each.form for each in fragile], most=3)} wrong."
            )
            return self.step(note + narration.reservations(problem), outcome=Outcome(True, (), details))
        if not set(wrong).intersection(problem.winners):
            return self.verdict(**details)
        failure, why, blamed = self._diagnose()
        note = f"Not learned after {effort}: {counted(len(wrong), 'form')} still wrong. {why}"
        details |= {"failure": failure, "blamed": [problem.describe(pair) for _, pair in blamed]}
        datum, pair = blamed[-1] if blamed else (wrong[0], None)
        return self.step(note, pair, **focus(problem, datum), outcome=Outcome(False, (), details))

    def _diagnose(self) -> tuple[str, str, list[tuple[Datum, Pair]]]:
        """The latest errors that contradict each other: they are what keeps the learner moving."""
        problem, latest = self.problem, self.errors[::-1]
        places, _ = problem.conflict_among([pair for _, pair in latest])
        blamed = [latest[each] for each in reversed(places)]
        if not blamed:
            return "unfinished", "It stopped before its errors did; more data or passes may help.", []
        reasons = " ".join(narration.requirement(problem, pair) for _, pair in blamed[:4])
        if len(blamed) > 4:
            reasons += f" It takes {counted(len(blamed) - 4, 'more pair')}."
        for datum, pair in blamed:
            tableau = problem.tableaux[pair.tableau]
            if rank(problem.fixed_ercs + winning_conditions(tableau, pair.winner)) is None:
                why = f"It parses {datum.form} as {tableau.forms[pair.winner]}, which no ranking produces."
                return (
                    "impossible parse",
                    f"{why} {reasons}",
                    sorted(blamed, key=lambda each: each[1] == pair),
                )
        return (
            "cycle",
            f"It goes round in a cycle, because its parses contradict each other. {reasons}",
            blamed,
        )


def _only_sank(before: Hierarchy, after: Hierarchy) -> bool:
    """Whether all that a pass did was to move the lowest constraints down together, so the next will too."""
    falls = [new - old for old, new in zip(before.levels, after.levels, strict=True)]
    moved = [level for level, fall in zip(before.levels, falls, strict=True) if fall]
    stayed = [level for level, fall in zip(before.levels, falls, strict=True) if not fall]
    return not moved or (len(set(falls) - {0}) == 1 and min(moved) > max(stayed, default=-1))


def rip_cd(job: Job) -> Iterator[Step]:
    run = _Run(job)
    for data in islice(
        job.passes(job.problem.winners), job.options[PASSES.name] if job.trials is None else None
    ):
        errors, before, guesses = run.errors, run.hierarchy, run.guesses
        for datum in data:
            if not run.spent:
                run.trial += 1
                yield from run.hear(datum)
        if run.errors is errors:
            run.skip_to_end()
            break
        repeats = job.options[ORDER.name] == "listed" and run.guesses == guesses
        if repeats and job.trials is None and _only_sank(before, run.hierarchy):
            break
    yield run.conclude()


LEARNER = Learner(
    name="rip-cd",
    title="RIP/CD",
    summary=(
        "The book’s learner: guesses the hidden structure with its current ranking, then demotes. It "
        "can fail."
    ),
    options=(TRIES, PASSES, ORDER),
    run=rip_cd,
    pools=lambda options: True,
)
