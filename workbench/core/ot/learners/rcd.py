"""Recursive Constraint Demotion (Tesar & Smolensky 2000): all the pairs at once, a stratum at a time.

Mark Cancellation has turned each winner-loser pair into an ERC. RCD then repeats three steps:

1. The constraints that prefer no remaining loser form the next stratum.
2. The pairs in which one of them prefers the winner are accounted for, and are removed.
3. The procedure recurs on the pairs and the constraints that remain.

If constraints remain but none can be placed, the pairs are inconsistent and no ranking fits them. The
steps themselves are `erc.recursive_demotion`, which the analyses use too. This module tells them as a run.
"""

from collections.abc import Iterator

from workbench.core.ot import narration
from workbench.core.ot.bits import first
from workbench.core.ot.erc import Bias, Round, recursive_demotion
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners.base import Job, Learner, Log
from workbench.core.ot.problem import Problem
from workbench.core.ot.steps import Step
from workbench.core.wording import agreeing, counted


def rank_in_rounds(job: Job, bias: Bias | None = None) -> Iterator[Step]:
    """Yield a step for each stratum. A bias sees the ERCs of `job.heard`, followed by the fixed ones."""
    job.require_structure()
    log, problem = Log(job), job.heard
    log.trial = len(problem.winners) if job.trials is None else job.trials
    strata: list[list[int]] = []
    for done in recursive_demotion(problem.ercs + problem.fixed_ercs, bias=bias):
        strata.append(done.stratum)
        # The constraints that are still unranked are shown together at the bottom.
        hierarchy = Hierarchy.of([*strata, done.unranked]).respecting(problem.fixed)
        if not done.unranked:
            log.hierarchy = hierarchy
            yield log.verdict()
            return
        explained = _pairs_among(done.explained, problem)
        example = problem.pair(first(explained)) if explained else None
        yield log.update(hierarchy, _in_words(problem, len(strata), done), example)
    inconsistent, _ = problem.conflict()
    yield log.contradiction(inconsistent)


def _pairs_among(ercs: int, problem: Problem) -> int:
    """Take the fixed rankings out of a set of ERCs, and leave the winner-loser pairs."""
    return ercs & (1 << problem.ercs.count) - 1


def _in_words(problem: Problem, number: int, done: Round) -> str:
    explained, remaining = _pairs_among(done.explained, problem), _pairs_among(done.remaining, problem)
    return (
        f"Stratum {number} takes {narration.names(problem, done.stratum)}, which "
        f"{agreeing(done.stratum, 'prefer')} no remaining loser. That accounts for "
        f"{counted(explained.bit_count(), 'pair')} and leaves {remaining.bit_count():,}. "
        f"Left to rank: {narration.names(problem, done.unranked)}."
    )


LEARNER = Learner(
    name="rcd",
    title="Recursive Constraint Demotion",
    summary="Takes all the pairs at once, and ranks each constraint as high as it can go.",
    run=rank_in_rounds,
)
