"""The record of a run of RIP/CD: its steps in words, and the diagnosis of a failure."""

import random
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import filterfalse
from typing import Any

from workbench.core.ot import narration
from workbench.core.ot.erc import rank
from workbench.core.ot.hidden.overt import focus
from workbench.core.ot.hidden.parsing import PooledJudge, production_errors, wrong_when_pooled
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners.base import Job, Log
from workbench.core.ot.pairs import Pair, winning_conditions
from workbench.core.ot.probing import tested
from workbench.core.ot.problem import Datum, Problem
from workbench.core.ot.source import Listed
from workbench.core.ot.steps import Outcome, Step
from workbench.core.ot.tableau import Candidate
from workbench.core.wording import counted

# Each step is judged on all the data, so a large project gets fewer steps on its timeline.
_FEWEST_STEPS, _MOST_STEPS, _MARKS_JUDGED = 100, 3000, 600_000_000
_REMEMBERED_ERRORS = 201  # The latest are kept, only to explain a failure.
# A learner that cycles comes back to the same few hierarchies thousands of times.
_CACHED_PRODUCTIONS, _CACHED_SHARES = 4096, 1024


class RipLog(Log):
    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.error_count = self.ties_broken = 0
        self.production_errors = lru_cache(_CACHED_PRODUCTIONS)(partial(production_errors, self.problem))
        self._chooser = random.Random(job.seed)
        self._errors: deque[tuple[Datum, Pair]] = deque(maxlen=_REMEMBERED_ERRORS)
        judge, marks = cache(PooledJudge), self.problem.competitions.columns.size
        self._most_steps = min(max(_MARKS_JUDGED // marks, _FEWEST_STEPS), _MOST_STEPS)
        self._share = lru_cache(_CACHED_SHARES)(
            lambda problem, hierarchy: problem.share_without(judge(problem).failing(hierarchy))
        )

    def share_right(self, problem: Problem) -> float:
        return float(self._share(problem, self.hierarchy))

    def break_tie(self, candidates: Sequence[Candidate]) -> Candidate:
        """Choose one of some equally harmonic candidates, by the seed."""
        if len(candidates) > 1:
            self.ties_broken += 1
        return self._chooser.choice(candidates)

    def agreement(self, datum: Datum) -> Iterator[Step]:
        """Record that the learner already produces the datum."""
        if self.detailed:
            note = f"Heard {datum.form}, which the learner already says."
            yield self.step(note, **focus(self.problem, datum))

    def impasse(self, datum: Datum, pair: Pair) -> Iterator[Step]:
        """Record an error in which no constraint prefers the learner's parse, so that none can be demoted."""
        self._remember(datum, pair)
        if self.detailed:
            note = f"{_parsed(datum, pair)} {narration.requirement(self.problem, pair)} Nothing can move."
            yield self.step(note, pair, **focus(self.problem, datum))

    def demotion(self, datum: Datum, pair: Pair, after: Hierarchy) -> Iterator[Step]:
        """Record an error, and take the hierarchy that it led to."""
        self._remember(datum, pair)
        before, self.hierarchy = self.hierarchy, after
        self.updates += 1
        if self.job.watched and self.updates <= self._most_steps:
            note = f"{_parsed(datum, pair)} {narration.demotion(self.problem, pair, before, after)}"
            yield self.step(note, pair, informative=True, **focus(self.problem, datum))

    def _remember(self, datum: Datum, pair: Pair) -> None:
        self.error_count += 1
        self._errors.append((datum, pair))

    def conclusion(self) -> Step:
        problem, effort = self.problem, counted(self.updates, "update")
        wrong = wrong_when_pooled(problem, self.hierarchy)
        right_only_if_pooled = list(filterfalse(set(wrong).__contains__, problem.wrong(self.hierarchy)))
        details: dict[str, Any] = {
            "every_refinement": not wrong and not right_only_if_pooled,
            "exceptions": problem.describe_data(wrong),
        }
        if right_only_if_pooled:
            details["depends_on_pooling"] = problem.describe_data(right_only_if_pooled)
        if right_only_if_pooled and not wrong:
            note = (
                f"Learned after {effort}, as the book counts it: with the marks in each stratum added up, "
                "all the data come out right. Some ordering of the strata would still get "
                f"{narration.forms(right_only_if_pooled)} wrong."
            )
            return self.step(note + narration.reservations(problem), outcome=Outcome(True, (), details))
        if set(wrong).isdisjoint(problem.winners):
            return self.verdict(**details)
        failure, why, blamed = self._diagnosis()
        note = f"Not learned after {effort}: {counted(len(wrong), 'form')} still wrong. {why}"
        details |= {"failure": failure, "blamed": [problem.describe(pair) for _, pair in blamed]}
        datum, pair = blamed[-1] if blamed else (wrong[0], None)
        return self.step(note, pair, **focus(problem, datum), outcome=Outcome(False, (), details))

    def _diagnosis(self) -> tuple[str, str, list[tuple[Datum, Pair]]]:
        """Name the kind of failure, explain it, and list the errors that are to blame.

        They are the latest errors that contradict each other, since those are what keeps the learner moving.
        """
        problem, latest = self.problem, list(reversed(self._errors))
        places, _ = problem.conflict_among([pair for _, pair in latest])
        blamed = [latest[each] for each in reversed(places)]
        if not blamed:
            return "unfinished", "It stopped before its errors did; more data or passes may help.", []
        reasons = " ".join(
            narration.requirement(problem, pair) for _, pair in blamed[: narration.SHOWN_PAIRS]
        )
        if unshown := blamed[narration.SHOWN_PAIRS :]:
            reasons += f" It takes {counted(len(unshown), 'more pair')}."
        for datum, pair in blamed:
            if not self._can_win(pair):
                why = f"It parses {datum.form} as {pair.winner.form}, which no ranking produces. {reasons}"
                return "impossible parse", why, sorted(blamed, key=lambda each: each[1] == pair)
        why = f"It goes round in a cycle, because its parses contradict each other. {reasons}"
        return "cycle", why, blamed

    def _can_win(self, pair: Pair) -> bool:
        """Say whether some ranking makes the pair's winner optimal."""
        source = self.problem.sources[pair.tableau].including([pair.winner])
        tableau = (source if isinstance(source, Listed) else tested(source, self.problem.fixed_ercs)).tableau
        return (
            rank(self.problem.fixed_ercs + winning_conditions(tableau, tableau.row(pair.winner))) is not None
        )


def _parsed(datum: Datum, pair: Pair) -> str:
    return f"Heard {datum.form} and parsed it as {pair.winner.form}."
