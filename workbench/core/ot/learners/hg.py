"""Harmonic Grammar: the perceptron learns, and a linear program says whether any weights would do."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from workbench.core.options import Option
from workbench.core.ot import narration
from workbench.core.ot.evaluation.harmony import TIE
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.learners.base import Job, Learner
from workbench.core.ot.pairs import Pair
from workbench.core.ot.problem import Problem
from workbench.core.ot.steps import Step
from workbench.core.ot.weighted.feasibility import solve
from workbench.core.ot.weighted.gradual import PLASTICITY, Gradual
from workbench.core.ot.weighted.rules import Rules, Update, initial_values
from workbench.core.ot.weighted.verdict import verdict, with_conflict

INITIAL = Option("initial", "Initial weight", "Where the lightest constraints start.", 10.0, high=1e6)
GAP = Option(
    "gap",
    "Gap in a fixed ranking",
    "How much more the higher constraint of a fixed ranking must weigh.",
    1.0,
    low=0.001,
    high=1e4,
)
SPACING = 10  # between the strata of an initial hierarchy
# Only ratios of weights matter, so a floor costs nothing. At zero, a bounded loser would tie with the winner.
LEAST_WEIGHT = 1


class _Perceptron:
    """Where data vary, it is taught each input's most frequent form."""

    def __init__(self, job: Job) -> None:
        self.job, self.problem = job, job.problem
        rules = Rules(model="hg", update=Update.PERCEPTRON, floor=LEAST_WEIGHT, gap=job.options[GAP.name])
        winners = set(self.problem.winners)
        taught = np.array([datum in winners for datum in self.problem.data])
        values = initial_values(job.start, rules.model, job.options[INITIAL.name], SPACING)
        self.run = Gradual(job, rules, values, taught.astype(np.float64))
        self.training = self.run.training
        profiles = self.training.profile_of_datum
        self.wanted = np.isin(profiles, profiles[taught])  # the taught data, and any with the same marks

    def learn(self) -> Iterator[Step]:
        """Unless a number of trials is asked for, it stops as soon as it has learned."""
        attainable = np.average(self.wanted, weights=self.training.frequencies)
        checked = None  # The grammar that was last found wanting need not be checked again.
        for step in self.run.steps():
            yield step
            if self.job.trials is None and step.right > attainable - TIE and step.grammar != checked:
                if self.has_learned():
                    break
                checked = step.grammar
        if self.has_learned():
            yield self.verdict(feasible=True)
        else:
            yield self.verdict() if self.problem.ambiguous else self.decide()

    def has_learned(self) -> bool:
        fit = self.training.fit(self.training.probabilities(self.run.loop.grammar))
        return np.allclose(np.bincount(self.training.input_of_datum, fit.predicted * self.wanted), 1)

    def decide(self) -> Step:
        """The perceptron has failed. Linear programming tells whether it had to."""
        weights, conflict = solve(self.problem, self.job.options[GAP.name], LEAST_WEIGHT)
        if conflict:
            return with_conflict(self.verdict(feasible=False), conflict, _impossible(self.problem, conflict))
        if weights is None:
            return self.verdict(" Weights that fit exist, but are too far apart to compute.", feasible=True)
        if self.job.trials is not None:
            return self.verdict(" Linear programming shows that some weights do fit.", feasible=True)
        remark = " That was not enough, so these weights come from linear programming."
        return replace(self.verdict(remark, Weights(weights, "hg"), feasible=True), informative=True)

    def verdict(self, remark: str = "", grammar: Weights | None = None, **details: bool) -> Step:
        run, grammar = self.run, grammar or self.run.loop.grammar
        if self.problem.varies:
            remark += " Weights alone give one output for each input; noisy-hg and maxent model variation."
        fit = self.training.fit(self.training.probabilities(grammar))
        return verdict(self.training, grammar, fit, run.trial, run.errors, run.effort + remark, **details)


def _impossible(problem: Problem, conflict: tuple[Pair, ...]) -> str:
    sentences = [
        "No weights fit, as linear programming shows.",
        *(_demand(problem, each) for each in conflict[: narration.SHOWN_PAIRS]),
        *narration.unshown_pairs(conflict),
    ]
    if problem.fixed:
        sentences.append("The fixed rankings must hold as well.")
    return " ".join(sentences)


def _demand(problem: Problem, pair: Pair) -> str:
    """Say what a pair asks of the weights."""
    advantage = np.subtract(pair.loser.marks, pair.winner.marks)

    def total(sign: int) -> str:
        terms = zip(problem.constraints, (sign * advantage).tolist(), strict=True)
        return " + ".join(each.label if n == 1 else f"{n:g} × {each.label}" for each, n in terms if n > 0)

    claim = f"For {narration.comparison(problem, pair)}"
    if not total(1):
        return f"{claim} under no weights: no constraint prefers it."
    return f"{claim} only if {total(1)} outweighs {total(-1)}."


LEARNER = Learner(
    name="hg",
    title="Harmonic Grammar",
    summary="Adds up weighted marks and nudges the weights on each error. Proves it when no weights fit.",
    options=(PLASTICITY, INITIAL, GAP),
    run=lambda job: _Perceptron(job).learn(),
)
