"""The trials of a gradual learner: this lays a problem out for the compiled loop, and runs it in blocks."""

from typing import NamedTuple

import numpy as np

from workbench.core.ot.constraint import Constraint
from workbench.core.ot.grammars.weights import LEAST_NOISY_WEIGHT, TRACE_OF_NOISE, Weights
from workbench.core.ot.pairs import Pair
from workbench.core.ot.problem import Problem
from workbench.core.ot.tableau import TypedTableau
from workbench.core.ot.violations import Floats
from workbench.core.ot.weighted.compiled import Call
from workbench.core.ot.weighted.kernel_data import UNKNOWN, Competitions, Data, Rule, Survivors
from workbench.core.ot.weighted.rules import Parsing, Rules, Update, from_the_top, raised
from workbench.core.ot.weighted.training_data import TrainingData

# The table of survivor sets holds this many moves and this many rows, at four bytes each.
TABLE_SIZE = 1 << 22
_NARROWEST = 16  # With fewer constraints than this, the table still gets no more sets.
_SPARE_SETS = 4
_SLICES_FOR_A_DATUM = 16  # in the guide to the cumulative frequencies
_DECIMALS = 9


class Block(NamedTuple):
    """A block of trials is told by the last error in it or, failing that, by the last datum."""

    errors: int
    datum: int
    pair: Pair | None  # None also if the datum could not be parsed


class TrialLoop:
    """The course of learning depends on the seed and the trials run, however they are split into blocks."""

    def __init__(
        self, training: TrainingData, rules: Rules, values: Floats, frequencies: Floats, seed: int
    ) -> None:
        self.training, self.rules = training, rules
        problem, size = training.problem, len(values)
        competitions = _competitions(training, ranked=rules.model == "stochastic-ot")
        table = _empty_table(competitions)
        rule = Rule(
            int(rules.update),
            int(rules.parsing if problem.ambiguous else Parsing.RIP),
            int(rules.draws),
            max(float(rules.noise), TRACE_OF_NOISE),
            raised(np.full(size, float(rules.floor)), problem.fixed, rules.gap),
            np.array(from_the_top(problem.fixed, size), np.int32).reshape(-1, 2),
            float(rules.gap),
        )
        self._rows_alike = np.bincount(training.first_alike)[training.first_alike]
        self.values = raised(np.maximum(values, rules.floor, dtype=np.float64), problem.fixed, rules.gap)
        self._outcome, scratch = np.empty(4, np.int64), np.empty((2, size))
        data, random = _data(training, frequencies), np.random.Generator(np.random.SFC64(abs(seed)))
        self._run = Call(
            "run_trials", competitions, table, data, rule, self.values, scratch, random, self._outcome
        )
        self._count = Call("count_outputs", competitions, table, len(training.tableaux))

    @property
    def grammar(self) -> Weights:
        # Rounded, because many steps of 0.1 leave 99.99999999999 where 100 is meant.
        return Weights(tuple(self.values.round(_DECIMALS).tolist()), self.rules.model, self.rules.noise)

    def run(self, trials: int, plasticity: float) -> Block:
        self._run(int(trials), float(plasticity))
        errors, datum, winner, loser = self._outcome.tolist()
        return Block(errors, datum, self.training.pair(winner, loser) if winner >= 0 else None)

    def probabilities(self, samples: int) -> Floats:
        """Say how often each row is the output, from so many evaluations of each input."""
        counts, noisy = np.zeros(len(self.training.marks)), self.grammar.noisy_values(samples)
        self._count(np.ascontiguousarray(noisy, np.float64), counts)
        shares: Floats = counts[self.training.first_alike] / (self._rows_alike * len(noisy))
        return shares


def prepare() -> None:
    """Load the machine code, and compile it if need be, by learning from one small tableau."""
    tableau = TypedTableau.of("", ["heard", "unheard"], [[0], [1]], [1, 0])
    training = TrainingData(Problem.typed((Constraint(""),), (tableau,), (), False))
    loop = TrialLoop(training, Rules(model="hg", update=Update.PERCEPTRON, gap=1), np.zeros(1), np.ones(1), 0)
    loop.run(1, 1)
    loop.probabilities(1)


def _competitions(training: TrainingData, *, ranked: bool) -> Competitions:
    standing = np.argsort(training.by_marks)
    parses = training.parses[np.lexsort((standing[training.parses], training.datum_of_parse))]
    rows = training.first_alike[np.concatenate([training.by_marks, parses])].astype(np.int32)
    starts = np.concatenate([training.starts[:-1], len(training.marks) + training.parse_starts]).astype(
        np.int32
    )
    marks = np.ascontiguousarray(training.marks)
    Call("drop_bounded")(marks, rows, starts)
    columns = np.ascontiguousarray(marks[rows[: 0 if ranked else starts[-1]]].T)
    penalties = np.empty(np.diff(starts).max())
    return Competitions(marks, rows, starts, int(ranked), LEAST_NOISY_WEIGHT, columns, penalties)


def _empty_table(competitions: Competitions) -> Survivors:
    """Memory that is never written to costs nothing, so a small problem pays for none of this."""
    size = competitions.marks.shape[1]
    sets, reserve = (
        TABLE_SIZE // max(size, _NARROWEST) + size + _SPARE_SETS,
        len(competitions.penalties) * (size + 2),
    )
    return Survivors(
        moves=np.empty((sets, size), np.int32),
        opening=np.full(len(competitions.starts), UNKNOWN, np.int32),
        pool=np.empty(TABLE_SIZE + reserve, np.int32),
        ends=np.zeros(sets, np.int32),
        slots=np.zeros(2 << sets.bit_length(), np.int32),
        newest=np.array([UNKNOWN], np.int32),
        reserve=reserve,
        keys=np.empty(size, np.int64),
        place_bits=(1 << size.bit_length()) - 1,
    )


def _data(training: TrainingData, frequencies: Floats) -> Data:
    cumulative = np.cumsum(frequencies, dtype=np.float64)
    cumulative /= cumulative[-1]
    slices = _SLICES_FOR_A_DATUM << len(frequencies).bit_length()
    guide = np.searchsorted(cumulative, np.arange(slices) / slices, side="right")
    attested = np.zeros(len(training.marks), np.bool_)
    attested[training.first_alike[training.parses]] = True
    return Data(training.input_of_datum, cumulative, guide.astype(np.int32), attested)
