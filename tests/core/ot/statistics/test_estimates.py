"""Standard errors and intervals, against a logistic regression, profile likelihood and simulation."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import brentq, minimize_scalar
from scipy.special import expit

from tests.core.ot.weighted.tables import counted, stress_language
from workbench.core.ot.analysis.limits import finish
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.statistics.study import whole_model
from workbench.core.ot.statistics.weighing import weigh
from workbench.core.ot.study_plan import Bootstrap


def weighed(document, bootstrap=None, **options):
    document = document.with_settings(options=options)
    return finish(weigh(document, whole_model(document), bootstrap))


def estimates(document, **options):
    return weighed(document, **options).estimates.weights


def binary(predictors, successes, tokens):
    """A logistic regression as tableaux: the second candidate has the predictors for its marks."""
    names = " ".join(f"C{each}" for each in range(predictors.shape[1]))
    rows = zip(predictors.tolist(), successes.tolist(), strict=True)
    return counted(names, *([(count, [0] * len(row)), (tokens - count, row)] for row, count in rows))


def regression(predictors, successes, tokens):
    """Iteratively reweighted least squares, as a statistics package does it."""
    slopes = np.zeros(predictors.shape[1])
    for _ in range(50):
        chances = expit(predictors @ slopes)
        information = predictors.T * (tokens * chances * (1 - chances)) @ predictors
        slopes += np.linalg.solve(information, predictors.T @ (successes - tokens * chances))
    return slopes, np.sqrt(np.linalg.inv(information).diagonal())


@pytest.mark.parametrize("seed", range(4))
def test_weights_and_errors_are_those_of_a_logistic_regression(seed):
    chance = np.random.default_rng(seed)
    predictors = chance.integers(-1, 3, (25, 4))
    successes = chance.binomial(12, expit(predictors @ chance.normal(size=4)))
    slopes, errors = regression(predictors, successes, 12)
    found = estimates(binary(predictors, successes, 12), lowest=-100)
    assert [each.weight for each in found] == pytest.approx(slopes, abs=1e-6)
    assert [each.error for each in found] == pytest.approx(errors, rel=1e-6)
    assert found[0].interval == pytest.approx(
        (slopes[0] - 1.96 * errors[0], slopes[0] + 1.96 * errors[0]), abs=1e-4
    )


def test_intervals_cover_the_true_weights_about_95_times_in_100():
    chance, truth = np.random.default_rng(0), np.array([1.5, 0.8, 0.3, 0])
    marks = chance.integers(0, 3, (12, 3, 4))
    odds = np.exp(-marks @ truth)
    covered = np.zeros(4)
    for _ in range(300):
        counts = chance.multinomial(30, odds / odds.sum(axis=1, keepdims=True))
        document = counted(
            "A B C D", *(list(zip(*each, strict=True)) for each in zip(counts, marks, strict=True))
        )
        covered += [
            each.interval[0] <= truth[each.constraint] <= each.interval[1] for each in estimates(document)
        ]
    assert (covered[:3] / 300).tolist() == pytest.approx([0.95] * 3, abs=0.035)
    assert covered[3] / 300 > 0.95  # On its bound, an interval can only miss on one side.


def test_a_weight_on_its_bound_has_no_error_and_a_one_sided_interval():
    predictors, successes = np.array([[1, 0], [1, 1], [0, 1]]), np.array([80, 74, 48])
    first, second = estimates(binary(predictors, successes, 100))
    assert (second.status, second.weight, second.error, second.interval[0]) == ("bound", 0, None, 0)
    assert first.error == pytest.approx(regression(predictors[:, :1], successes, 100)[1][0])

    def profile(held):
        def cost(free):
            chances = expit(predictors @ [free, held])
            return -(successes @ np.log(chances) + (100 - successes) @ np.log(1 - chances))

        return minimize_scalar(cost).fun

    assert second.interval[1] == pytest.approx(
        brentq(lambda at: profile(at) - profile(0) - 1.92, 0, 5), rel=0.03
    )


MIRRORED = counted("A B C", [(30, [1, 0, 0]), (70, [0, 1, 0])], [(60, [1, 0, 0]), (40, [0, 1, 1])])


def test_constraints_that_only_ever_conflict_are_named_with_their_difference():
    found = weighed(MIRRORED).estimates
    assert [(each.status, each.error) for each in found.weights[:2]] == [("confounded", None)] * 2
    [(group, [difference])] = found.confounded
    assert (group, difference.terms) == ((0, 1), ((0, 1), (1, -1)))
    assert difference[1:] == pytest.approx((math.log(70 / 30), math.sqrt(1 / 70 + 1 / 30)))
    assert found.weights[2].error == pytest.approx(math.sqrt(1 / 70 + 1 / 30 + 1 / 60 + 1 / 40))


def test_a_prior_gives_numbers_but_says_what_rests_on_it():
    found = weighed(MIRRORED, sigma=3).estimates
    assert [each.status for each in found.weights] == ["prior", "bound", "estimated"]
    assert found.confounded[0].constraints == (0, 1)


def test_what_is_never_violated_or_never_matters_has_no_number():
    document = counted("A B C", [(8, [0, 0, 1]), (2, [0, 1, 1]), (0, [1, 0, 1])])
    assert [(each.status, each.is_number) for each in estimates(document)] == [
        ("unbounded", False),
        ("estimated", True),
        ("idle", False),
    ]
    assert estimates(document, highest=5)[0][1:3] == (5, "bound")


def test_weights_that_a_fixed_ranking_holds_together_have_no_errors():
    document = counted("A B", [(60, [0, 0]), (40, [1, 0])], [(90, [0, 0]), (10, [0, 1])], fixed=((0, 1),))
    assert [(each.status, each.error) for each in estimates(document)] == [("tied", None)] * 2


def test_sums_over_all_of_gen_and_hidden_structure_have_estimates_too():
    entries = (Entry("CVC", ".CVC.", 70), Entry("CVC", ".CV.⟨C⟩", 25), Entry("CVC", ".CV.C□́.", 5))
    found = weighed(OtDocument.generated("cv-syllables", entries=entries), sigma=5)
    assert all(each.interval[0] <= each.weight <= each.interval[1] for each in found.estimates.weights)
    hidden = weighed(
        replace(document := stress_language(1), entries=document.entries[:6]), sigma=5, restarts=1
    )
    assert "local optimum" in " ".join(hidden.caveats) and hidden.score.log_likelihood > -1


TABLEAU = st.lists(
    st.tuples(st.integers(0, 9), st.lists(st.integers(0, 2), min_size=3, max_size=3)), min_size=2, max_size=3
)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(TABLEAU, max_size=4), st.sampled_from([{}, {"sigma": 2}, {"highest": 4}, {"lowest": -9}]))
def test_a_number_that_is_printed_does_not_depend_on_where_the_fit_starts(tableaux, options):
    document = counted("A B C", [(1, [0, 0, 0]), (1, [1, 0, 1])], *tableaux).with_settings(options=options)
    *_, last = replace(document, start=Weights((3, 1, 2), "maxent")).with_settings(learner="maxent").learn()
    for each in estimates(document, **options):
        if each.is_number:
            assert each.weight == pytest.approx(last.grammar.values[each.constraint], abs=0.01)
            assert each.interval[0] <= each.weight <= each.interval[1]


@pytest.mark.parametrize("by", ["token", "input", "fit"])
def test_the_bootstrap_agrees_with_the_curvature_on_independent_tokens(by):
    chance = np.random.default_rng(1)
    predictors = chance.integers(0, 2, (400, 2))
    document = binary(predictors, chance.binomial(6, expit(predictors @ [1, 0.8])), 6)
    plain, resampled = (weighed(document, each).estimates.weights for each in (None, Bootstrap(by, 200)))
    assert [each.error for each in resampled] == pytest.approx([each.error for each in plain], rel=0.25)


def test_the_bootstrap_by_speaker_is_wider_when_speakers_differ():
    document = counted("A", *([(count, [0]), (20 - count, [1])] for count in [19, 10] * 10))
    tableaux = (
        replace(each, labels={"Speaker": (f"s{at}",) * 2}) for at, each in enumerate(document.tableaux)
    )
    document = replace(document, tableaux=tuple(tableaux))
    by_token, by_speaker = (
        weighed(document, Bootstrap(by, 200)).estimates.weights[0] for by in ("token", "speaker")
    )
    assert by_speaker.error > 1.8 * by_token.error


def test_a_resample_that_leaves_a_weight_open_widens_its_interval():
    document = counted("A B", *[[(7, [0, 0]), (3, [1, 0])]] * 4, [(8, [0, 0]), (2, [0, 1])])
    assert weighed(document, Bootstrap("input", 100)).estimates.weights[1][3:] == (None, (0, math.inf))


def test_data_simulated_from_another_grammar_give_its_weights_back():
    document = replace(counted("A", [(500, [0]), (500, [1])]), start=Weights((2.0,), "maxent"))
    assert weighed(document, Bootstrap("grammar", 100)).refits.mean() == pytest.approx(2, abs=0.05)


def test_the_units_of_a_scalar_constraint_change_only_the_units_of_its_weight():
    usual, tiny = (estimates(counted("A", [(30, [0]), (10, [marks])]))[0] for marks in (1, 0.001))
    assert tiny.status == "estimated"
    assert (tiny.weight, tiny.error) == pytest.approx((1000 * usual.weight, 1000 * usual.error), rel=1e-5)
