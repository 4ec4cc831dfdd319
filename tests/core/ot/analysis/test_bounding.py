import numpy as np
from hypothesis import given

from tests.core.ot.brute_force import optimal, rankings
from tests.core.ot.systems import problems, stress
from workbench.core.ot.analysis.bounding import bounded, contenders
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.generators.syllables import Syllables
from workbench.core.ot.problem import Problem
from workbench.core.ot.tableau import TypedTableau


def bounded_in(tableau, fixed=()):
    constraints = (Constraint("C"),) * tableau.violations.shape[1]
    return bounded(Problem.typed(constraints, [tableau], fixed), 0)


@given(problems())
def test_contenders_are_the_winners_of_some_allowed_ranking(problem):
    orders = rankings(len(problem.constraints), problem.fixed)
    for index, tableau in enumerate(problem.tableaux):
        winners = {row for order in orders for row in optimal(tableau.violations, order)}
        assert contenders(tableau, problem.fixed) == sorted(winners)
        assert {each.row for each in bounded(problem, index)} == set(range(len(tableau))) - winners


@given(problems())
def test_bounders_always_beat_the_candidate_and_none_can_be_spared(problem):
    size = len(problem.constraints)
    for index, tableau in enumerate(problem.tableaux):
        marks = tableau.violations
        for bound in bounded(problem, index):
            orders = rankings(size, problem.fixed if bound.needs_fixed else ())

            def can_beat(rivals, bound=bound, marks=marks, orders=orders):
                return any(0 in optimal(marks[[bound.row, *rivals]], order) for order in orders)

            assert not can_beat(bound.by)
            assert all(can_beat(set(bound.by) - {spared}) for spared in bound.by)
            simple = ((marks <= marks[bound.row]).all(axis=1) & (marks < marks[bound.row]).any(axis=1)).any()
            assert (bound.kind == "simple") == simple
            assert bound.needs_fixed == (bound.row in contenders(tableau))


def test_simple_and_collective_bounding_are_told_apart():
    tableau = TypedTableau.of("x", "abcd", [[0, 2], [2, 0], [1, 1], [0, 3]])
    assert [(each.row, each.kind, each.by) for each in bounded_in(tableau)] == [
        (2, "collective", (0, 1)),
        (3, "simple", (0,)),
    ]


def test_vcvc_has_nine_contenders():
    assert len(contenders(Syllables({}).source("VCVC").tableau)) == 9


def test_contenders_of_the_stress_system():
    counts = {tableau.input: len(contenders(tableau)) for tableau in stress().problem.tableaux}
    assert (sum(counts.values()), max(counts.values())) == (2059, 54)
    assert [counts[" ".join("L" * length)] for length in range(2, 8)] == [3, 12, 18, 30, 38, 40]
    assert sum(len(contenders(tableau)) for tableau in stress(trochaic=True).problem.tableaux) == 3788


def test_a_tableau_of_a_hundred_thousand_candidates():
    """A set of rows for each row would take gigabytes."""
    marks = np.random.default_rng(0).integers(1, 9, (100_000, 6))
    marks[[70_000, 90_000]] = [0, 1, 1, 1, 1, 1], [1, 0, 0, 0, 0, 0]
    tableau = TypedTableau.of("x", list(map(str, range(len(marks)))), marks)
    assert contenders(tableau) == [70_000, 90_000]
    assert [each.by for each in bounded_in(tableau)] == [(70_000,)] * 99_998


def test_a_candidate_bounded_by_a_long_chain_of_fixed_rankings():
    """Only the rivals are to be pared down, not the links of the chain."""
    marks = np.eye(400, dtype=int)[[399, *range(20)]]
    fixed = tuple((high, high + 1) for high in range(399))
    found = bounded_in(TypedTableau.of("x", list(map(str, range(21))), marks), fixed)
    assert [(each.row, each.kind, each.by) for each in found] == [
        (row, "fixed", (0,)) for row in range(1, 21)
    ]
