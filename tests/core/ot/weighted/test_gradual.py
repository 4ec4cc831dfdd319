import json
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from tests.core.ot.systems import from_ercs, problems, project_of, report_of, rows_of, steps_of
from tests.core.ot.weighted.tables import CHAIN, counted, stress_language
from workbench.core.document import Settings
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.weighted.gradual import stops

GRADUAL = ["gla", "hg", "noisy-hg"]
ALL = [*GRADUAL, "maxent"]
# Three rates that three ranking values can match.
RATES = counted("M Fa F", [(45, [1, 0, 0]), (55, [0, 0, 1])], [(80, [1, 0, 0]), (20, [0, 1, 1])])


def document_of(problem):
    return project_of(problem)


def test_the_symmetric_update_diverges_on_paters_chain_and_the_default_does_not():
    original = report_of(CHAIN, "gla", 50_000, update="symmetric")
    assert not original["converged"]
    assert min(original["weights"].values()) > 1000
    for options in ({}, {"update": "magri"}):
        steps = steps_of(CHAIN, "gla", **options)
        assert steps[-1].outcome.converged
        assert steps[-1].grammar.hierarchy.order == (0, 1, 2, 3, 4)


def test_the_default_matches_frequencies_that_magris_update_does_not():
    assert report_of(RATES, "gla", 200_000)["right"] > 0.99
    assert report_of(RATES, "gla", 200_000, update="magri")["right"] < 0.97


def test_the_default_learns_the_chain_even_beside_variation():
    tableaux = [
        replace(each, violations=np.pad(each.violations, [(0, 0), (0, 2)])) for each in CHAIN.tableaux
    ]
    both = counted("A B C D E F G", [(0.7, [0, 0, 0, 0, 0, 0, 1]), (0.3, [0, 0, 0, 0, 0, 1, 0])])
    both = replace(both, tableaux=(*both.tableaux, *tableaux))
    assert report_of(both, "gla", 200_000)["converged"]
    assert not report_of(both, "gla", 200_000, update="symmetric")["converged"]


def test_a_variant_that_can_never_win_does_not_spoil_the_rest():
    document = counted("A B", [(1, [1, 0]), (1, [0, 1])], [(2, [0, 0]), (1, [0, 1])])
    predicted = [each["predicted"] for each in report_of(document, "gla", 200_000)["frequencies"]]
    assert predicted == pytest.approx([0.5, 0.5, 1, 0], abs=0.03)


@pytest.mark.parametrize("learner", ["gla", "noisy-hg", "maxent"])
def test_predicted_frequencies_are_reported_beside_the_observed(learner):
    report = report_of(RATES, learner)
    assert report["converged"]
    assert [each["observed"] for each in report["frequencies"]] == [0.45, 0.55, 0.8, 0.2]
    assert [each["predicted"] for each in report["frequencies"]] == pytest.approx(
        [0.45, 0.55, 0.8, 0.2], abs=0.02
    )


@pytest.mark.parametrize("learner", GRADUAL)
@settings(max_examples=25)
@given(problem=problems(consistent=True))
def test_what_a_ranking_produces_is_learned_and_fixed_rankings_hold_throughout(learner, problem):
    document = document_of(problem)
    steps = steps_of(document, learner)
    assert steps[-1].outcome.converged
    assert all(
        step.grammar.values[high] > step.grammar.values[low] for step in steps for high, low in problem.fixed
    )
    if learner == "gla":
        assert not problem.wrong(steps[-1].grammar.hierarchy)


@pytest.mark.parametrize("learner", ALL)
def test_a_fixed_ranking_holds_against_the_data(learner):
    report = report_of(from_ercs("A B", "LW", fixed=[(0, 1)]), learner, 2000)
    assert report["weights"]["A"] > report["weights"]["B"]
    assert not report["converged"]
    assert [each["form"] for each in report["exceptions"]] == ["good1"]


def test_contradictory_data_are_named():
    report = report_of(from_ercs("A B C", "WeL", "WLe", "LWe"), "gla", 1000)
    assert [each["input"] for each in report["conflict"]] == ["in2", "in3"]


@pytest.mark.parametrize("learner", ALL)
@pytest.mark.parametrize("trials", [0, 1, 3, 777])
def test_exactly_the_trials_asked_for_are_presented(learner, trials):
    steps = steps_of(CHAIN, learner, trials)
    assert steps[-1].trial == trials
    assert [bool(step.outcome) for step in steps] == [False] * (len(steps) - 1) + [True]
    json.dumps(CHAIN.report(steps), allow_nan=False)


@pytest.mark.parametrize("trials", [1, 5, 201, 12_345, 10**7, 10**12])
def test_a_run_has_few_steps_and_begins_trial_by_trial(trials):
    ends = list(stops(trials))
    assert ends == sorted(set(ends))
    assert ends[:200] == list(range(1, min(trials, 200) + 1))
    assert ends[-1] == trials
    assert len(ends) < 1000


@pytest.mark.parametrize("learner", GRADUAL)
def test_the_seed_decides_the_run(learner):
    first, again, other = (steps_of(CHAIN, learner, 500, seed) for seed in (1, 1, 2))
    assert first == pickle.loads(pickle.dumps(again)) != other


@pytest.mark.parametrize("learner", ALL)
def test_an_unwatched_run_ends_the_same(learner):
    document = replace(CHAIN, settings=Settings(learner))
    *_, last = document.learners()[learner].run(replace(document.job(), watched=False))
    watched = steps_of(CHAIN, learner)[-1]
    only_watched = ("standard_errors", "intervals", "status", "confounded")
    details = {key: each for key, each in watched.outcome.details.items() if key not in only_watched}
    assert last == replace(watched, outcome=replace(watched.outcome, details=details))


def test_an_early_step_tells_its_error():
    start = Weights((130, 100), "stochastic-ot")
    step = steps_of(replace(from_ercs("A B", "LW"), start=start), "gla", 10)[0]
    assert step.note == "For in1 the learner hears good1 but says bad1. B rises by 0.5; A falls by 1."
    assert (rows_of(step.pair), step.informative, step.updates, step.right) == ((0, 0, 1), True, 1, 0)


@pytest.mark.parametrize(
    ("learner", "start", "values"),
    [
        ("gla", None, (100, 100)),
        ("gla", Ranking(Hierarchy((3, 0))), (100, 110)),
        ("gla", Weights((7, 3), "stochastic-ot"), (7, 3)),
        ("gla", Weights((0.2, 0.1), "maxent"), (110, 100)),
        ("noisy-hg", Weights((7, 3), "maxent"), (7, 3)),
        ("hg", Weights((90, 95), "stochastic-ot"), (10, 20)),
    ],
)
def test_where_a_run_starts(learner, start, values):
    assert steps_of(replace(from_ercs("A B", "WL"), start=start), learner, 0)[0].grammar.values == values


@pytest.mark.parametrize("learner", ALL)
def test_a_loser_with_the_winners_marks_is_flagged_and_the_rest_is_learned(learner):
    report = report_of(counted("A B", [(0, [1, 0]), (1, [1, 0]), (0, [0, 1])]), learner)
    assert report["converged"]
    assert "out1a has the marks of out1b" in report["message"]


@pytest.mark.parametrize("learner", ALL)
def test_inputs_without_data_or_rivals_do_no_harm(learner):
    document = counted("A B", [(0, [1, 0]), (0, [0, 1])], [(2, [1, 1])], [(0, [0, 1]), (1, [1, 0])])
    steps = steps_of(document, learner)
    assert steps[-1].outcome.converged
    assert {rows_of(step.pair) for step in steps} <= {None, (2, 1, 0)}


@pytest.mark.parametrize("parsing", ["rip", "rrip", "eip", "eip-then-rrip"])
@pytest.mark.parametrize("learner", ["gla", "noisy-hg"])
def test_stress_is_learned_from_overt_forms(learner, parsing):
    document = stress_language(1)
    steps = steps_of(document, learner, parsing=parsing)
    assert steps[-1].outcome.converged
    step = next(each for each in steps if each.informative)
    assert step.pair.winner.overt == step.heard != step.pair.loser.overt


def test_more_constraints_than_fit_in_a_word():
    ercs = ["e" * at + "WL" + "e" * (83 - at) for at in range(0, 84, 2)]
    document = from_ercs(" ".join(f"C{each}" for each in range(85)), *ercs)
    assert not document.problem.wrong(steps_of(document, "gla")[-1].grammar.hierarchy)
