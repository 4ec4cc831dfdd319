"""The Gradual Learning Algorithm for Stochastic OT (Boersma & Hayes 2001)."""

from collections.abc import Iterator

from workbench.core.options import Option
from workbench.core.ot import narration
from workbench.core.ot.learners.base import Job, Learner
from workbench.core.ot.problem import Problem
from workbench.core.ot.steps import Step
from workbench.core.ot.weighted.gradual import (
    DRAWS,
    NOISE,
    PARSING,
    PLASTICITY,
    SCHEDULE,
    Gradual,
    chosen_parsing,
)
from workbench.core.ot.weighted.rules import Rules, Update, initial_values
from workbench.core.ot.weighted.verdict import with_conflict

UPDATE = Option(
    "update",
    "Update rule",
    "The original, symmetric rule can climb for ever on data that a ranking fits (Pater 2008). Magri’s rule "
    "cannot, but it matches frequencies less well. The mixed rule is symmetric only between "
    "attested variants.",
    "mixed",
    {
        "mixed": "Magri’s, but symmetric between variants",
        "magri": "Magri’s calibrated promotion",
        "symmetric": "Symmetric, as in Boersma & Hayes",
    },
)
INITIAL = Option("initial", "Initial value", "Where the lowest constraints start.", 100.0, low=-1e6, high=1e6)
GAP = Option(
    "gap",
    "Gap in a fixed ranking",
    "How far apart the constraints of a fixed ranking are kept. Noise practically never bridges "
    "ten times its own size.",
    20.0,
    low=0.001,
    high=1e4,
)
# The strata of an initial hierarchy start this far apart.
# Noise of 2 then reverses them once in 5,000 evaluations.
SPACING = 10


def gradual_learning(job: Job) -> Iterator[Step]:
    rules = Rules(
        model="stochastic-ot",
        update=Update[job.options[UPDATE.name].upper()],
        parsing=chosen_parsing(job),
        draws=job.options[DRAWS.name],
        noise=job.options[NOISE.name],
        gap=job.options[GAP.name],
    )
    values = initial_values(job.start, rules.model, job.options[INITIAL.name], SPACING)
    for step in Gradual(job, rules, values).learn():
        yield _explained(job.problem, step) if step.outcome and not step.outcome.converged else step


def _explained(problem: Problem, last: Step) -> Step:
    """On contradictory data the values drift for ever, which looks like slow learning. Say which it is."""
    if problem.ambiguous or problem.varies:
        return last
    pairs, with_fixed = problem.conflict()
    if not pairs:
        return last
    reason = narration.conflict(problem, pairs, with_fixed=with_fixed)
    return with_conflict(last, pairs, f"{last.note} {reason}")


LEARNER = Learner(
    name="gla",
    title="Gradual Learning Algorithm",
    summary="Gives each constraint a ranking value, ranks with noise, and nudges the values on each error.",
    options=(UPDATE, PLASTICITY, SCHEDULE, NOISE, INITIAL, GAP, PARSING, DRAWS),
    run=gradual_learning,
)
