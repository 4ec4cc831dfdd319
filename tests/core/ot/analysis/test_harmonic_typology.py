from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from tests.core.ot.brute_force import languages
from tests.core.ot.systems import independent, problems, table
from workbench.core.errors import InputError
from workbench.core.ot.analysis import weight_search
from workbench.core.ot.analysis.limits import Progress, TooLarge
from workbench.core.ot.analysis.typology import exploring, typology


def weighed(problem):
    """Each language, as the rows that win for each input, with its weights and its number of rankings."""
    found = typology(problem, theory="hg")
    outputs = [tuple(map(dict.get, found.possible, rows)) for rows in found.winners.tolist()]
    assert len(set(outputs)) == len(outputs)
    return dict(zip(outputs, zip(found.weights, found.rankings, strict=True), strict=True))


def by_linear_programs(problem):
    """Try every combination of winners, giving one up as soon as its first inputs have no weights."""
    alone = np.eye(len(problem.constraints))
    found = {(): [*alone, *(alone[high] - alone[low] for high, low in problem.fixed)]}
    for tableau in problem.tableaux:
        marks, extended = tableau.violations, {}
        for (winners, earlier), winner in product(found.items(), np.unique(marks, axis=0)):
            tied = (marks == winner).all(axis=1)
            rows = [*earlier, *(marks[~tied] - winner)]
            if linprog(np.ones(len(alone)), -np.array(rows), -np.ones(len(rows))).success:
                extended[*winners, tuple(np.flatnonzero(tied).tolist())] = rows
        found = extended
    return set(found)


def optima(problem, weights):
    found = []
    for tableau in problem.tableaux:
        costs = [
            sum(Fraction(str(mark)) * weight for mark, weight in zip(row, weights, strict=True))
            for row in tableau.violations.tolist()
        ]
        found.append(tuple(row for row, cost in enumerate(costs) if cost == min(costs)))
    return tuple(found)


@st.composite
def trades(draw):
    """The rows have equal totals, so few are bounded, and the same conditions recur from input to input."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    size = int(random.integers(3, 5))
    tableaux = [random.multinomial(random.integers(2, 6), [1 / size] * size, 4) for _ in range(4)]
    return table("ABCD"[:size], *tableaux, fixed=((2, 0),) * int(random.integers(2))).problem


@settings(max_examples=40)
@given(problems() | trades())
def test_the_languages_are_those_of_a_linear_program_for_each_choice_of_winners(problem):
    assert set(weighed(problem)) == by_linear_programs(problem)


@given(problems() | trades())
def test_each_language_has_weights_that_give_it_and_its_count_of_rankings(problem):
    found = weighed(problem)
    for winners, (weights, _) in found.items():
        assert optima(problem, weights) == winners
        assert all(type(each) is int and each > 0 for each in weights)
        assert all(weights[high] > weights[low] for high, low in problem.fixed)
    assert {winners: count for winners, (_, count) in found.items() if count} == languages(problem)


@given(problems())
def test_a_language_has_the_same_number_and_conditions_in_both_theories(problem):
    ranked, found = typology(problem), typology(problem, theory="hg")
    assert found.winners[: found.ranked].tolist() == ranked.winners.tolist()
    assert set(found.conditions(0).skeletal) == set(ranked.conditions(0).skeletal)


@pytest.mark.parametrize(
    ("rows", "winners"),
    [
        ([[3, 0], [0, 3], [1, 1]], {0, 1, 2}),
        ([[2, 0], [0, 2], [1, 1]], {0, 1}),  # The compromise can only tie.
        ([[0.1, 0.5], [0.5, 0.1], [0.3, 0.3]], {0, 1}),  # So too in decimals, which binary would round.
        ([[2, 0], [0, 2], [1, 0.999999999999]], {0, 1, 2}),
    ],
)
def test_a_candidate_that_no_ranking_lets_win_must_be_strictly_ahead(rows, winners):
    problem = table("AB", rows).problem
    found = weighed(problem)
    assert set(found) == {((row,),) for row in winners}
    assert all(optima(problem, weights) == language for language, (weights, _) in found.items())


def test_weights_may_be_too_far_apart_for_floating_point():
    alone = np.eye(7, dtype=int)
    problem = table("ABCDEFG", *([10_000 * alone[each + 1], alone[each]] for each in range(6))).problem
    found = weighed(problem)
    assert len(found) == 2**6
    assert all(optima(problem, weights) == language for language, (weights, _) in found.items())
    assert found[((0,),) * 6][0][0] > 10_000**6


def test_the_search_reports_its_progress():
    *reports, found = exploring(independent(10).problem, theory="hg")
    assert len(found) == 2**10
    assert all(isinstance(each, Progress) for each in reports)
    shares = [each.share for each in reports]
    assert shares == sorted(shares) and any(0 < each < 1 for each in shares)


def test_a_vast_typology_is_refused_before_the_search_begins():
    reports = []
    with pytest.raises(TooLarge, match="more than 50,000 languages"):
        reports.extend(exploring(independent(30).problem, theory="hg"))
    assert {each.words.split()[0] for each in reports} == {"At"}


def test_the_cap_also_holds_for_languages_that_random_weights_miss(monkeypatch):
    problem = table("AB", *([[1, 0], [0, 10**6 + each]] for each in range(5))).problem
    monkeypatch.setattr(weight_search, "MOST_LANGUAGES", 6)
    assert len(weighed(problem)) == 6
    monkeypatch.setattr(weight_search, "MOST_LANGUAGES", 5)
    with pytest.raises(TooLarge, match="more than 5 languages"):
        weighed(problem)


@pytest.mark.parametrize(
    ("document", "complaint"),
    [
        (independent(101), "cap of 200 constraints"),
        (table("AB", [[each, 5000 - each] for each in range(5001)]), "in0 has more than 5,000 candidates"),
        (table("AB", [[0, 1], [1, 0]], fixed=((0, 1), (1, 0))), "fixed rankings"),
    ],
)
def test_refusals(document, complaint):
    with pytest.raises(InputError, match=complaint):
        weighed(document.problem)
