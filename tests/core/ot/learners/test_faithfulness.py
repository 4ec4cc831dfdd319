import pytest
from hypothesis import given

from tests.core.ot.systems import from_ercs, named_table, problems, project_of, steps_of
from workbench.core.ot.notation import write_ranking


def ranking(document, learner, **options):
    return write_ranking(steps_of(document, learner, **options)[-1].grammar.hierarchy, document.constraints)


BOTH = pytest.mark.parametrize("learner", ["bcd", "lfcd"])


@BOTH
@given(problems())
def test_they_succeed_just_when_rcd_does_and_keep_fixed_rankings(learner, problem):
    document = project_of(problem)
    last = steps_of(document, learner)[-1]
    assert last.outcome.converged == steps_of(document, "rcd")[-1].outcome.converged
    if last.outcome.converged:
        assert all(
            last.grammar.hierarchy.levels[high] < last.grammar.hierarchy.levels[low]
            for high, low in problem.fixed
        )
    else:
        assert last.outcome.conflict


@BOTH
@given(problems(consistent=True))
def test_they_learn_consistent_data(learner, problem):
    document = project_of(problem)
    assert not problem.wrong(steps_of(document, learner)[-1].grammar.hierarchy)


@BOTH
def test_idle_faithfulness_goes_last(learner):
    document = from_ercs("M1 M2 F1 F2", "eLWe")
    assert ranking(document, learner) == "M1 ≫ F1 ≫ M2 ≫ F2"
    last = steps_of(document, learner)[-1]
    assert last.outcome.details == {"r_measure": 3, "markedness": ["M1", "M2"], "faithfulness": ["F1", "F2"]}
    assert "It took F1 and F2 as faithfulness" in last.note


@BOTH
def test_being_fixed_above_idle_faithfulness_is_no_reason_to_rise(learner):
    assert ranking(from_ercs("M F1 F2 F3", "LWee", fixed=[(2, 3)]), learner) == "F1 ≫ M ≫ F2 ≫ F3"


@BOTH
def test_faithfulness_rises_to_free_what_is_fixed_beneath_it(learner):
    assert ranking(from_ercs("M F1 F2 F3", "LeWe", fixed=[(1, 2)]), learner) == "F1 ≫ F2 ≫ M ≫ F3"


def test_bcd_takes_the_smallest_set():
    assert ranking(from_ercs("M F1 F2 F3", "LWeW", "LeWW"), "bcd") == "F3 ≫ M ≫ F1, F2"
    assert ranking(from_ercs("M F1 F2 F3", "LWee", "LeWe"), "bcd") == "F1, F2 ≫ M ≫ F3"


def test_bcd_takes_the_set_that_frees_the_longest_cascade():
    document = from_ercs("M1 M2 M3 F1 F2", "LeeWe", "eLeeW", "eWLee")
    assert ranking(document, "bcd") == "F2 ≫ M2 ≫ M3 ≫ F1 ≫ M1"


def test_bcd_says_when_it_had_to_be_greedy(monkeypatch):
    monkeypatch.setattr("workbench.core.ot.learners.bcd.MOST_SETS", 0)
    steps = steps_of(from_ercs("M F1 F2 F3", "LWeW", "LeWW"), "bcd")
    assert "too many to be sure" in steps[0].note
    assert steps[-1].outcome.converged


POSITIONAL = named_table(
    "M Fall Fonset", {"da": {"da": [1, 0, 0], "ta": [0, 1, 1]}, "at": {"at": [0, 0, 0], "ad": [1, 1, 0]}}
)


def test_the_specific_constraint_is_favoured():
    assert ranking(POSITIONAL, "lfcd") == ranking(POSITIONAL, "bcd", specific=True) == "Fonset ≫ M ≫ Fall"
    assert "Fall gives way to a more specific version" in steps_of(POSITIONAL, "lfcd")[0].note


def test_lfcd_favours_the_constraint_that_needs_least_help():
    document = from_ercs("M F1 F2 F3", "LWWe", "LWeW", "LWee", "eeWe", "eeeW")
    assert ranking(document, "lfcd") == "F1 ≫ M ≫ F2, F3"
