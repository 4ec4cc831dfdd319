import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given

from tests.core.ot.brute_force import optimal
from tests.core.ot.systems import from_ercs, problems, table
from tests.core.ot.weighted.tables import counted, stress_language
from workbench.core.ot.weighted import trial_loop
from workbench.core.ot.weighted.rules import Parsing, Rules, Update
from workbench.core.ot.weighted.training_data import TrainingData
from workbench.core.ot.weighted.trial_loop import TrialLoop


def make(problem, values, model="stochastic-ot", update=Update.SYMMETRIC, noise=2, seed=0, **more):
    training, rules = TrainingData(problem), Rules(model=model, update=update, noise=noise, gap=1, **more)
    return TrialLoop(training, rules, np.array(values, float), training.frequencies, seed)


@given(problems())
def test_ranked_outputs_are_those_of_sorting_each_sample(problem):
    run = make(problem, np.arange(len(problem.constraints)) - 2.0)
    expected = [np.zeros(len(each)) for each in problem.tableaux]
    for values in run.grammar.noisy_values(20):
        for tableau, shares in zip(problem.tableaux, expected, strict=True):
            best = list(optimal(tableau.violations, np.argsort(-values)))
            shares[best] += 1 / 20 / len(best)
    assert run.probabilities(20) == pytest.approx(np.concatenate(expected))


@pytest.mark.parametrize("model", ["stochastic-ot", "noisy-hg"])
@given(problem=problems())
def test_the_live_view_and_the_trial_loop_agree(model, problem):
    run = make(problem, np.arange(len(problem.constraints)) + 20.0, model)
    assert run.probabilities(run.training.samples) == pytest.approx(run.training.probabilities(run.grammar))


@pytest.mark.parametrize("parsing", Parsing)
def test_neither_stretches_nor_a_full_table_change_the_result(parsing, monkeypatch):
    problem = stress_language(3).problem
    whole = make(problem, [100] * 12, parsing=parsing, draws=20)
    errors = whole.run(1000, 0.1).errors
    monkeypatch.setattr(trial_loop, "TABLE_SIZE", 2000)
    pieces = make(problem, [100] * 12, parsing=parsing, draws=20)
    for trials in (1, 0, 7, 392, 600):
        errors -= pieces.run(trials, 0.1).errors
        pieces.probabilities(2)
    assert errors == 0
    assert pieces.values.tolist() == whole.values.tolist() != [100] * 12


@pytest.mark.parametrize(
    ("update", "changes"),
    [
        (Update.SYMMETRIC, [-1, -1, 1, -1, 1, 0]),
        # The two undominated Ls fall by 1, and each of the two Ws rises by 2 / (2 + 1).
        (Update.MAGRI, [-1, -1, 2 / 3, 0, 2 / 3, 0]),
        (Update.MIXED, [-1, -1, 2 / 3, 0, 2 / 3, 0]),
    ],
)
def test_one_update(update, changes):
    values = np.array([60, 50, 40, 30, 20, 10])
    run = make(from_ercs("A B C D E F", "LLWLWe").problem, values, update=update, noise=0)
    assert run.run(1, 1) == (1, 0, run.training.problem.pair_at(0, 0, 1))
    assert run.values - values == pytest.approx(changes)


def test_the_perceptron_moves_by_the_difference_in_marks_and_stops_at_the_floor():
    problem = counted("A B C", [(1, [3, 0, 1]), (0, [1, 4, 0])]).problem
    run = make(problem, [9, 1, 0.2], "noisy-hg", Update.PERCEPTRON, noise=0, floor=0)
    run.run(1, 0.5)
    assert run.values.tolist() == [8, 3, 0]


def test_data_come_in_proportion_to_their_frequency():
    run = make(counted("A", [(1, [0])], [(0.25, [0])], [(3.75, [0])]).problem, [0])
    heard = np.bincount([run.run(1, 1).datum for _ in range(5000)])
    assert heard / 5000 == pytest.approx([0.2, 0.05, 0.75], abs=0.02)


@pytest.mark.parametrize(
    ("parsing", "share"),
    # With A, B and C equal, the first parse is produced if A is highest, and the second never is. Yet the
    # second is the better parse if B is highest: in a third of all rankings, and in half of those that err.
    [(Parsing.RIP, 1 / 2), (Parsing.RRIP, 1 / 3), (Parsing.EIP, 0), (Parsing.EIP_THEN_RRIP, 0)],
)
def test_how_often_each_kind_of_parsing_picks_a_parse_that_is_never_produced(parsing, share):
    rows = [(1, [0, 2, 2], "x"), (0, [1, 1, 3], "x"), (0, [1, 0, 0], "y")]
    run = make(counted("A B C", rows, hidden=True).problem, [0, 0, 0], parsing=parsing, draws=100)
    winners = [pair.winner.row for _ in range(3000) if (pair := run.run(1, 0).pair)]
    assert np.mean(winners) == pytest.approx(share, abs=0.04)


def test_eip_alone_skips_what_the_grammar_cannot_produce():
    problem = counted(
        "A B C", [(1, [1, 1, 0], "x"), (0, [1, 0, 1], "x"), (0, [0, 1, 1], "y")], hidden=True
    ).problem
    stuck, freed = (
        make(problem, [50, 0, 0], parsing=each, draws=10) for each in (Parsing.EIP, Parsing.EIP_THEN_RRIP)
    )
    assert stuck.run(100, 1) == (100, 0, None)
    assert stuck.values.tolist() == [50, 0, 0]
    assert freed.run(100, 1).errors < 100


@pytest.mark.parametrize("learner", ["gla", "hg", "noisy-hg"])
def test_what_is_prepared_once_serves_every_later_run_with_no_compiler(learner):
    """A built app has no numba, and no other machine code than this."""
    trial_loop.prepare()
    code = (
        "import sys; from workbench import api; from workbench.core.ot.weighted import compiled, trial_loop\n"
        "sys.modules['numba'] = None; trial_loop.prepare(); prepared = set(compiled._loaded)\n"
        "for example in ('variation', 'metrical-stress', 'final-devoicing'):\n"
        f"    api.learn(api.load(example), '{learner}', trials=100)\n"
        "print(set(compiled._loaded) == prepared)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "True"


def test_the_loop_draws_the_numbers_of_numpys_own_generator():
    """With one datum and noise of 1, the second of two constraints wins when its noise is the greater."""
    problem = table("AB", [[0, 1], [1, 0]]).problem
    loop = make(problem, [0, 0], noise=1, seed=5)
    chance, errors = np.random.Generator(np.random.SFC64(5)), 0
    for _ in range(1000):
        chance.random()
        errors += chance.standard_normal() < chance.standard_normal()
    assert loop.run(1000, 0).errors == errors
