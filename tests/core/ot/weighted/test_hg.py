from dataclasses import replace

import numpy as np
from hypothesis import given
from scipy.optimize import linprog

from tests.core.ot.systems import from_ercs, problems, report_of, steps_of
from tests.core.ot.weighted.tables import counted, stress_language
from workbench.core.ot.weighted import gradual
from workbench.core.ot.weighted.feasibility import solve

# One mark of B is better than one of A, but two are worse: no ranking does that.
GANG = counted("A B", [(1, [0, 1]), (0, [1, 0])], [(0, [0, 2]), (1, [1, 0])])


def advantages(problem, pairs):
    rows = [np.subtract(loser.marks, winner.marks) for _, winner, loser in pairs]
    each = np.eye(len(problem.constraints))
    return np.array(
        [row for row in rows if row.any()] + [each[high] - each[low] for high, low in problem.fixed]
    )


def refuted(rows):
    """Ville's theorem: no positive weights fit just when some mixture of the rows has nothing positive."""
    if not len(rows):
        return False
    return linprog(np.zeros(len(rows)), rows.T, np.zeros(rows.shape[1]), np.ones((1, len(rows))), [1]).success


@given(problems())
def test_either_the_weights_fit_or_the_conflict_is_real_and_minimal(problem):
    weights, conflict = solve(problem, 1, 1)
    if weights:
        assert min(weights) >= 1
        assert all(
            row @ weights > 0.999 for row in advantages(problem, map(problem.pair, range(len(problem.pairs))))
        )
    else:
        assert refuted(advantages(problem, conflict))
        assert not any(refuted(advantages(problem, set(conflict) - {each})) for each in conflict)


def test_weights_do_what_no_ranking_can():
    assert not report_of(GANG, "rcd")["converged"]
    report = report_of(GANG, "hg")
    assert report["converged"]
    assert report["feasible"]
    assert report["weights"]["B"] < report["weights"]["A"] < 2 * report["weights"]["B"]


def test_the_program_gives_the_least_weights():
    assert solve(GANG.problem, 1, 1).weights == (3, 2)


def test_impossible_data_are_explained():
    document = counted(
        "A B", [(1, [0, 2]), (0, [1, 0])], [(0, [0, 1]), (1, [1, 0])], [(1, [0, 0]), (0, [1, 0])]
    )
    report = report_of(document, "hg")
    assert (report["converged"], report["feasible"]) == (False, False)
    assert [each["input"] for each in report["conflict"]] == ["in1", "in2"]
    assert "only if A outweighs 2 × B" in report["message"]


def test_a_tie_in_harmony_is_an_error():
    report = report_of(from_ercs("A B", "WL"), "hg")
    assert report["weights"]["A"] > report["weights"]["B"]


def test_when_the_perceptron_is_too_slow_the_program_finishes(monkeypatch):
    monkeypatch.setattr(gradual, "MOST_TRIALS", 1000)
    each = np.eye(6, dtype=int)
    steep = counted("A B C D E F", *([(1, 9 * each[at + 1]), (0, each[at])] for at in range(5)))
    cut_short = report_of(steep, "hg", 1000)
    assert (cut_short["converged"], cut_short["feasible"]) == (False, True)
    finished = report_of(steep, "hg")
    assert finished["converged"]
    assert list(finished["weights"].values()) == [66430, 7381, 820, 91, 10, 1]


def test_the_lower_of_a_fixed_pair_can_carry_the_higher_up():
    document = replace(counted("A B C", [(1, [0, 0, 40]), (0, [0, 1, 0])]), fixed=((0, 1),))
    last = steps_of(document, "hg", 2000)[-1]
    assert last.outcome.converged
    assert last.grammar.values[0] > last.grammar.values[1] > 40


def test_with_variation_it_learns_the_commonest_form_and_says_so():
    report = report_of(counted("A B", [(3, [0, 1]), (7, [1, 0])]), "hg")
    assert (report["converged"], report["right"]) == (False, 0.7)
    assert "maxent" in report["message"]


def test_stress_is_learned_from_overt_forms():
    assert report_of(stress_language(1), "hg")["converged"]
