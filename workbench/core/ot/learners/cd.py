"""Constraint Demotion, given every winner-loser pair (Tesar & Smolensky, section 3.1)."""

from collections.abc import Iterator
from itertools import chain

from workbench.core.ot import narration
from workbench.core.ot.learners.base import ORDER, Job, Learner
from workbench.core.ot.learners.online import PairLog
from workbench.core.ot.steps import Step


def constraint_demotion(job: Job) -> Iterator[Step]:
    """Present the lesson, and then all the pairs over and over, until none is informative."""
    log, problem = PairLog(job), job.problem
    informative_pairs = problem.informative(log.hierarchy)
    unfinished = informative_pairs.any()
    indices = chain.from_iterable(job.passes(range(len(problem.pairs))))
    while not log.spent:
        if log.trial < len(job.lesson):
            pair = job.lesson[log.trial]
            informative = not pair.erc.holds(log.hierarchy)
        elif unfinished:
            index = next(indices)
            informative = informative_pairs[index]
            if informative or log.detailed:  # Most pairs are only counted, and need not be built.
                pair = problem.pair(index)
        else:
            log.skip_to_end()
            break
        log.trial += 1
        if informative:
            yield (step := log.demote(pair))
            if step.outcome:
                return
            informative_pairs = problem.informative(log.hierarchy)
            unfinished = informative_pairs.any()
        elif log.detailed or log.trial <= len(job.lesson):
            yield log.step(narration.demotion(problem, pair, log.hierarchy, log.hierarchy), pair)
    yield log.verdict()


LEARNER = Learner(
    name="cd",
    title="Constraint Demotion",
    summary="Takes winner-loser pairs one by one, and demotes the constraints that prefer the loser.",
    options=(ORDER,),
    run=constraint_demotion,
    bounded=True,
)
