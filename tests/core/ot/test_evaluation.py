"""What wins, against trying every ordering of the strata."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.ot.brute_force import optimal, rankings, refinements
from tests.core.ot.systems import hierarchies, problems, report_of, table
from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.fixed import completed
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners import learners
from workbench.core.ot.notation import read_ranking, read_weights, write_ranking
from workbench.render.outputs import changed_winners, output

ABC = tuple(map(Constraint, "ABC"))


@given(problems(), st.data())
def test_the_optima_are_those_of_some_ordering_of_the_strata(problem, data):
    hierarchy = data.draw(hierarchies(len(problem.constraints)))
    certain = problem.competitions.optimal(hierarchy, pool=False)
    for source, start in zip(problem.sources, problem.competitions.starts, strict=False):
        tableau = source.tableau
        winners = {optimal(tableau.violations, order) for order in refinements(hierarchy)}
        found = Ranking(hierarchy).evaluate(source)
        assert sorted(found.optimal) == sorted(sum(winners, ()))
        assert found.undecided == (len(winners) > 1)
        assert certain[start : start + len(tableau)].nonzero()[0].tolist() == (
            [] if found.undecided else found.optimal
        )
        assert sorted(found.order) == list(range(len(tableau)))
        assert all(found.fatal_marks(row) for row in found.order[len(found.optimal) :])


def test_a_bounded_candidate_wins_only_if_marks_are_pooled():
    problem, flat = table("AB", [[3, 0], [0, 3], [1, 1]]).problem, Ranking(Hierarchy.flat(2))
    assert flat.evaluate(problem.sources[0]).optimal == [0, 1]
    assert flat.evaluate(problem.sources[0], pool=True).optimal == [2]
    assert output(problem, 0, flat) == ("?", "2 undecided")
    assert "in0/ now gives out0 or out1" in changed_winners(problem, Hierarchy((0, 1)), flat.hierarchy)


@pytest.mark.parametrize(
    "grammar", [Ranking(Hierarchy.flat(2)), Weights((1, 1), "hg"), Weights((0.7, 0.7), "maxent")]
)
def test_fractions_that_add_up_alike_tie(grammar):
    problem = table("AB", [[0.3, 0], [0.2, 0.1]]).problem
    assert sorted(grammar.evaluate(problem.sources[0], pool=True).optimal) == [0, 1]
    assert output(problem, 0, grammar, pooled=True) == ("?", "2 tie")
    assert problem.competitions.optimal(Hierarchy.flat(2)).all()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("C", "C ≫ A ≫ B"), ("B", "A ≫ B ≫ C"), ("C >> B", "C ≫ A ≫ B"), ("A, B >> C", "A ≫ B ≫ C")],
)
def test_a_partial_ranking_is_completed_in_line_with_the_fixed_rankings(typed, meant):
    assert write_ranking(read_ranking(typed, ABC, ((0, 1),)), ABC) == meant


@given(problems(), st.data())
def test_a_completion_keeps_what_was_typed_and_is_refused_only_if_no_ranking_does(problem, data):
    size = len(problem.constraints)
    named = data.draw(st.sets(st.integers(0, size - 1)))
    strata = [kept for each in data.draw(hierarchies(size)).strata if (kept := named.intersection(each))]
    wanted = [
        (high, low)
        for at, top in enumerate(strata)
        for high in top
        for rest in strata[at + 1 :]
        for low in rest
    ]
    if rankings(size, [*wanted, *problem.fixed]):
        levels = completed(strata, problem.constraints, problem.fixed).levels
        assert all(levels[high] < levels[low] for high, low in [*wanted, *problem.fixed])
    else:
        with pytest.raises(InputError, match="is fixed above it"):
            completed(strata, problem.constraints, problem.fixed)


def test_weights_as_people_type_them():
    constraints = (Constraint("Align(Ft,L)"), Constraint("in=dans"), Constraint("Max"))
    assert read_weights("max = 1.5; Align(Ft,L)=3,in=dans=2", constraints) == (3, 2, 1.5)
    for text, cause in [
        ("A", "not a list"),
        ("A=1, A=2", "twice"),
        ("B=1", "fixed above"),
        ("D=1", "no constraint"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_weights(text, ABC, ((0, 1),))


@pytest.mark.parametrize("learner", learners())
def test_no_learner_claims_success_where_there_are_no_losers(learner):
    message = report_of(table("AB", [[1, 0]], [[0, 2]]), learner)["message"]
    assert "Nothing was tested" in message and "come" not in message
    report = report_of(table("AB", [[1, 0]], [[0, 1], [1, 0]]), learner)
    assert "There is no loser for in0" in report["message"] and len(report["unrivalled"]) == 1
