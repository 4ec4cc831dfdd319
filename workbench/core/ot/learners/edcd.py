"""Error-Driven Constraint Demotion: the learner's own wrong output is the loser."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.core.options import Option
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners.base import ORDER, Job, Learner
from workbench.core.ot.learners.online import PairLog
from workbench.core.ot.pooling import optima, pooled
from workbench.core.ot.problem import Pair
from workbench.core.ot.steps import Step
from workbench.core.ot.tableau import Violations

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


def pooled_error(violations: Violations, winner: int, hierarchy: Hierarchy) -> int | None:
    """A candidate that some constraint prefers to the winner, and that is optimal when marks are pooled."""
    return next(
        (row for row in optima(violations, hierarchy) if (violations[row] < violations[winner]).any()), None
    )


def refinement_error(violations: Violations, winner: int, hierarchy: Hierarchy) -> int | None:
    """A candidate that beats the winner under some total refinement of the hierarchy.

    The pooled optimum comes first, so that the learner follows the book wherever the book sees an error.
    """
    if (loser := pooled_error(violations, winner, hierarchy)) is not None:
        return loser
    differences = violations - violations[winner]
    against = pooled((differences < 0).astype(np.int32), hierarchy)
    deciding = (pooled((differences != 0).astype(np.int32), hierarchy) > 0).argmax(axis=1)
    threats = np.flatnonzero(against[np.arange(len(violations)), deciding])
    if not len(threats):
        return None
    return optima(violations, hierarchy.refined(differences[threats[0]].tolist()))[0]


def _doubtful(log: PairLog) -> NDArray[np.bool_]:
    """The tableaux in which an error of either kind is possible. The others need not be parsed."""
    doubtful = np.zeros(len(log.problem.tableaux), np.bool_)
    doubtful[log.problem.pairs[:, 0][log.problem.erring(log.hierarchy)]] = True
    return doubtful


def error_driven(job: Job, learn_from: Callable[[PairLog, Pair], Step]) -> Iterator[Step]:
    """Parse each winner's input, and learn from the error until the winner comes out."""
    log = PairLog(job)
    find_error = pooled_error if pools(job.options) else refinement_error
    doubtful = _doubtful(log)
    for winners in job.passes(job.problem.winners):
        updates = log.updates
        for datum in winners:
            if log.spent:
                yield log.verdict()
                return
            log.trial += 1
            tableau, winner, before = job.problem.tableaux[datum.tableau], datum.parses[0], log.updates
            while doubtful[datum.tableau]:
                if (loser := find_error(tableau.violations, winner, log.hierarchy)) is None:
                    break
                yield (step := learn_from(log, Pair(datum.tableau, winner, loser)))
                if step.outcome:
                    return
                doubtful = _doubtful(log)
            if log.updates == before and log.detailed:
                note = f"For {tableau.input} the learner already says {datum.form}, so nothing moves."
                yield log.step(note, tableau=datum.tableau)
        if log.updates == updates:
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
    bounded=True,
    pools=pools,
)
