"""Error-Driven Constraint Demotion: the learner's own wrong output is the loser."""

from collections.abc import Callable, Iterator, Mapping
from operator import lt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.core.options import Option
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners.base import ORDER, Job, Learner
from workbench.core.ot.learners.online import PairLog
from workbench.core.ot.pairs import Pair
from workbench.core.ot.source import Source
from workbench.core.ot.steps import Step
from workbench.core.ot.tableau import Candidate

ERRORS = Option(
    "errors",
    "What counts as an error",
    "The book adds up the marks within a stratum. That misses losers that would win under some ordering "
    "of the stratum, so the hierarchy it stops at can be wrong.",
    "refinements",
    {
        "refinements": "A loser wins under some ordering of the strata",
        "pooled": "Pooled marks, as in the book",
    },
)


def pools(options: Mapping[str, Any]) -> bool:
    return bool(options.get(ERRORS.name) == "pooled")


def pooled_error(source: Source, winner: Candidate, hierarchy: Hierarchy) -> Candidate | None:
    """Find an optimum, with the marks pooled, that some constraint prefers to the winner."""
    return next((each for each in source.optima(hierarchy) if any(map(lt, each.marks, winner.marks))), None)


def refinement_error(source: Source, winner: Candidate, hierarchy: Hierarchy) -> Candidate | None:
    """Find a candidate that beats the winner under some total refinement of the hierarchy.

    The pooled optimum comes first, so that the learner follows the book wherever the book sees an error.
    """
    rival = source.rival(winner, hierarchy)
    return rival and (pooled_error(source, winner, hierarchy) or rival)


def _may_err(log: PairLog) -> NDArray[np.bool_]:
    """Say for which inputs an error of either kind is possible. The others need not be parsed."""
    problem = log.problem
    if not problem.lists_contenders:
        return np.ones(len(problem.sources), np.bool_)
    possible = np.zeros(len(problem.sources), np.bool_)
    possible[problem.pairs[:, 0][problem.informative(log.hierarchy)]] = True
    return possible


def error_driven(job: Job, learn_from: Callable[[PairLog, Pair], Step]) -> Iterator[Step]:
    """Parse each winner's input, and learn from the error until the winner comes out."""
    log, problem = PairLog(job), job.problem
    find_error = pooled_error if pools(job.options) else refinement_error
    may_err = _may_err(log)
    for winners in job.passes(problem.winners):
        updates_before_pass = log.updates
        for datum in winners:
            if log.spent:
                yield log.verdict()
                return
            log.trial += 1
            source, updates_before_datum = problem.sources[datum.tableau], log.updates
            while may_err[datum.tableau]:
                winner = problem.parse(datum)
                if (loser := find_error(source, winner, log.hierarchy)) is None:
                    break
                yield (step := learn_from(log, Pair(datum.tableau, winner, loser)))
                if step.outcome:
                    return
                may_err = _may_err(log)
            if log.updates == updates_before_datum and log.detailed:
                note = f"For {source.tableau.input} the learner already says {datum.form}, so nothing moves."
                yield log.step(note, tableau=datum.tableau)
        if log.updates == updates_before_pass:
            log.skip_to_end()
            yield log.verdict()
            return


def error_driven_demotion(job: Job) -> Iterator[Step]:
    return error_driven(job, PairLog.demote)


LEARNER = Learner(
    name="edcd",
    title="Error-Driven Constraint Demotion",
    summary="Hears a winner, tries to produce it, and demotes constraints when it says something else.",
    options=(ERRORS, ORDER),
    run=error_driven_demotion,
    finds_losers=True,
    bounded=True,
    pools=pools,
)
