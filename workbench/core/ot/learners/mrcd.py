"""Multi-Recursive Constraint Demotion (Tesar 1997)."""

from collections.abc import Iterator

from workbench.core.ot.learners.base import ORDER, Job, Learner
from workbench.core.ot.learners.edcd import ERRORS, error_driven, pools
from workbench.core.ot.learners.online import PairLog
from workbench.core.ot.steps import Step


def multi_recursive_demotion(job: Job) -> Iterator[Step]:
    """The initial hierarchy only finds the first error: after that, the list of pairs is the grammar."""
    return error_driven(job, PairLog.rerank)


LEARNER = Learner(
    name="mrcd",
    title="Multi-Recursive Constraint Demotion",
    summary="Keeps a list of its errors, and ranks afresh from the whole list after each one.",
    options=(ERRORS, ORDER),
    run=multi_recursive_demotion,
    finds_losers=True,
    pools=pools,
)
