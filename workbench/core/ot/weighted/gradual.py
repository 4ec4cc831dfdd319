"""Error-driven learning of numbers, one datum at a time, told as steps."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from workbench.core.options import Option
from workbench.core.ot import narration
from workbench.core.ot.learners.base import Job
from workbench.core.ot.steps import Step
from workbench.core.ot.violations import Floats
from workbench.core.ot.weighted.rules import Parsing, Rules
from workbench.core.ot.weighted.training_data import Fit, TrainingData
from workbench.core.ot.weighted.verdict import verdict
from workbench.core.wording import agreeing, counted

if TYPE_CHECKING:
    from workbench.core.ot.weighted.trial_loop import Block

# Each of the first trials is a step. Later steps grow with the trial, up to a fixed share of the run.
SINGLE_TRIALS, GROWTH, EVEN_STEPS = 200, 25, 300
STAGES = 4
# Unless a number of trials is asked for, a run on data without variation ends once no input errs more often
# than `SETTLED`, and any other after `MOST_TRIALS`.
MOST_TRIALS, SETTLED = 1_000_000, 0.01
# So many evaluations are spent on `Step.right` over a whole run.
EVALUATIONS_ON_THE_WAY = 600_000
# One measurement takes about so many evaluations, and between the fewest and the most for each input.
_EVALUATIONS_AT_A_TIME, _FEWEST_SAMPLES, _MOST_SAMPLES = 1000, 2, 200
_FEWEST_MEASUREMENTS = 10
_FALL_IN_PLASTICITY = 10  # from one stage to the next

PLASTICITY = Option("plasticity", "Plasticity", "How far one error moves a value.", 1.0, low=1e-6, high=1000)
NOISE = Option(
    "noise", "Noise", "The standard deviation added to each value at every evaluation.", 2.0, high=1000
)
SCHEDULE = Option(
    "schedule",
    "Plasticity over time",
    "Large steps find the region quickly, and small ones match frequencies closely.",
    "auto",
    {
        "auto": "Falling if the data vary, otherwise constant",
        "falling": "A tenth as large in each quarter of the run",
        "constant": "Constant",
    },
)
PARSING = Option(
    "parsing",
    "Parsing of overt forms",
    "How the learner guesses the hidden structure of a form that it got wrong. RIP parses with the very "
    "ranking that made the error. EIP alone never learns from a form that the grammar cannot yet produce.",
    "eip-then-rrip",
    {
        "eip-then-rrip": "EIP, then RRIP if that gives up",
        "eip": "Expected Interpretive Parsing (EIP)",
        "rrip": "Resampling RIP (RRIP)",
        "rip": "Robust Interpretive Parsing (RIP)",
    },
)
DRAWS = Option(
    "draws", "Tries for EIP", "How often EIP tries to produce the form it heard.", 100, low=1, high=100_000
)


def chosen_parsing(job: Job) -> Parsing:
    return Parsing[job.options[PARSING.name].upper().replace("-", "_")]


def stops(trials: int) -> Iterator[int]:
    """Yield the trials after which there is a step. The stages of plasticity end on some of them."""
    trial = 0
    for stage in range(1, STAGES + 1):
        end = math.ceil(trials * stage / STAGES)
        while trial < end:
            stride = 1 if trial < SINGLE_TRIALS else max(1, min(trial // GROWTH, trials // EVEN_STEPS))
            yield (trial := min(trial + stride, end))


class Gradual:
    """In a run, data are drawn at random, in proportion to `frequencies` or else to their own."""

    def __init__(self, job: Job, rules: Rules, values: Floats, frequencies: Floats | None = None) -> None:
        from workbench.core.ot.weighted.trial_loop import TrialLoop  # LLVM is slow to load.

        self.problem, self.training = job.problem, TrainingData(job.problem)
        drawn = self.training.frequencies if frequencies is None else frequencies
        self.loop = TrialLoop(self.training, rules, values, drawn, job.seed)
        self.trials = MOST_TRIALS if job.trials is None else job.trials
        self.trial = self.errors = 0
        self._measured, self._plasticity = job.measured, job.options[PLASTICITY.name]
        schedule = job.options.get(SCHEDULE.name, "constant")
        self._falling = schedule == "falling" or (schedule == "auto" and self.problem.varies)
        self._may_stop = job.trials is None and not self._falling and not self.problem.varies

    def steps(self, *, measured: bool = True) -> Iterator[Step]:
        """Yield every step but the verdict. With many inputs, `right` is measured only every few steps."""
        inputs, ends = len(self.training.tableaux), list(stops(self.trials))
        # Too few samples make matching frequencies look like a mismatch. A single outcome has no such bias.
        samples = _MOST_SAMPLES if self.problem.varies and self.loop.rules.noise else _FEWEST_SAMPLES
        samples = max(samples, min(_EVALUATIONS_AT_A_TIME // inputs, _MOST_SAMPLES))
        every = min(
            1 + len(ends) * inputs * samples // EVALUATIONS_ON_THE_WAY, 1 + len(ends) // _FEWEST_MEASUREMENTS
        )
        grammar, right, stale = self.loop.grammar, 0.0, True
        for index, end in enumerate(ends):
            first, before = self.trial + 1, grammar
            stage = self.trial * STAGES // self.trials if self._falling else 0
            block = self.loop.run(end - self.trial, self._plasticity / _FALL_IN_PLASTICITY**stage)
            self.trial, self.errors = end, self.errors + block.errors
            if block.errors:
                grammar, stale = self.loop.grammar, True
            if measured and stale and index % every == 0:
                right, stale = self.training.fit(self.loop.probabilities(samples)).right, False
            datum = self.problem.data[block.datum]
            note = self._note(block, first, np.subtract(grammar.values, before.values))
            heard = datum.form if self.problem.hidden else ""
            yield Step(
                grammar, note, end, self.errors, right, grammar != before, datum.tableau, block.pair, heard
            )

    def learn(self) -> Iterator[Step]:
        """Yield the steps and then the verdict, stopping early once data without variation are learned."""
        since = errors = 0
        for step in self.steps(measured=self._measured):
            yield step
            # A close look is dear, so it is taken only if errors were rare while the trials doubled.
            if self._may_stop and step.trial >= max(2 * since, SINGLE_TRIALS):
                rare = step.updates - errors <= (step.trial - since) * SETTLED / 2
                if rare and (fit := self._fit()).misses.max() <= SETTLED:
                    break
                since, errors = step.trial, step.updates
        else:
            fit = self._fit()
        yield verdict(self.training, self.loop.grammar, fit, self.trial, self.errors, self.effort)

    def _fit(self) -> Fit:
        return self.training.fit(self.loop.probabilities(self.training.samples))

    @property
    def effort(self) -> str:
        return f"{counted(self.errors, 'error')} in {counted(self.trial, 'trial')}."

    def _note(self, block: "Block", first: int, changes: Floats) -> str:
        datum = self.problem.data[block.datum]
        tableau, single = self.problem.tableaux[datum.tableau], first == self.trial
        span = f"Trials {first:,} to {self.trial:,}"
        if not block.errors:
            said = f"For {tableau.input} the learner hears {datum.form} and says the same, so nothing moves."
            return said if single else f"{span} bring no error."
        error = f"{tableau.input} the learner hears {datum.form}"
        if not block.pair:
            error += ", but cannot produce it, and so cannot parse it."
        else:
            winner, loser = block.pair.winner.form, block.pair.loser.form
            parsed = f", takes it to be {winner}," if winner != datum.form else ""
            error += f"{parsed} but says {loser}."
        if single:
            return f"For {error} {self._movements(changes)}"
        return f"{span} bring {counted(block.errors, 'error')}. The latest: for {error}"

    def _movements(self, changes: Floats) -> str:
        clauses = []
        for verb, moved in (("rise", changes > 0), ("fall", changes < 0)):
            if constraints := np.flatnonzero(moved).tolist():
                sizes = [f"{size:.3g}" for size in sorted(np.abs(changes[moved]))]
                amount = sizes[0] if sizes[0] == sizes[-1] else f"{sizes[0]} to {sizes[-1]}"
                names = narration.names(self.problem, constraints)
                clauses.append(f"{names} {agreeing(constraints, verb)} by {amount}")
        return "; ".join(clauses) + "." if clauses else "Nothing can move."
