import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog, minimize
from scipy.special import log_softmax

from tests.core.ot.systems import problems, project_of, report_of, steps_of
from tests.core.ot.weighted.tables import counted, stress_language
from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.weighted.fitting import MOST_FITTED
from workbench.core.ot.weighted.likelihood import Likelihood
from workbench.core.ot.weighted.training_data import TrainingData
from workbench.formats import languages, open_file

THREE_TO_ONE = counted("A B", [(75, [0, 1]), (25, [1, 0])])
# The overt form x has two parses, and y has one.
HIDDEN = counted("A B", [(80, [1, 0], "x"), (0, [0, 1], "x"), (20, [0, 0], "y")], hidden=True)


def log_likelihood(tableaux, weights):
    return sum(each.frequencies @ log_softmax(-each.violations @ np.array(weights)) for each in tableaux)


def test_the_weights_differ_by_the_log_odds():
    report = report_of(THREE_TO_ONE, "maxent")
    assert report["weights"] == {"A": pytest.approx(math.log(3), abs=1e-5), "B": 0}
    assert report["log_likelihood"] == pytest.approx(75 * math.log(0.75) + 25 * math.log(0.25))


@given(problems(), st.sampled_from([0.3, 3, 300, math.inf]), st.sampled_from([0, 2]))
def test_no_general_optimiser_finds_a_better_fit(problem, sigma, mu):
    random = np.random.default_rng(0)
    tableaux = tuple(
        replace(each, frequencies=each.frequencies + random.poisson(1, len(each)))
        for each in project_of(problem).tableaux
    )
    document = OtDocument(constraints=problem.constraints, tableaux=tableaux, fixed=problem.fixed)
    last = steps_of(document, "maxent", sigma=sigma, mu=mu, gap=0.5)[-1]
    weights = np.array(last.grammar.values)

    def cost(weights):
        deviation = 300 if mu and sigma == math.inf else sigma
        return ((weights - mu) ** 2).sum() / 2 / deviation**2 - log_likelihood(tableaux, weights)

    limits = [
        {"type": "ineq", "fun": lambda w, pair=pair: w[pair[0]] - w[pair[1]] - 0.5} for pair in problem.fixed
    ]
    rival = minimize(
        cost, np.ones(len(weights)), method="SLSQP", bounds=[(0, None)] * len(weights), constraints=limits
    )
    assert weights.min() >= 0
    assert all(each["fun"](weights) > -1e-8 for each in limits)
    assert cost(weights) <= rival.fun + 1e-4
    assert last.outcome.details["log_likelihood"] == pytest.approx(log_likelihood(tableaux, weights))


def test_a_constraints_own_prior_overrides_the_options():
    a, b = THREE_TO_ONE.constraints
    document = replace(THREE_TO_ONE, constraints=(a, replace(b, mu=4, sigma=1e-6)))
    assert report_of(document, "maxent")["weights"] == pytest.approx({"A": 4 + math.log(3), "B": 4}, abs=1e-4)


def test_a_prior_that_cannot_be_is_refused():
    a, b = THREE_TO_ONE.constraints
    with pytest.raises(InputError, match="the prior of B: sigma"):
        steps_of(replace(THREE_TO_ONE, constraints=(a, replace(b, sigma=0))), "maxent")
    with pytest.raises(InputError, match="highest is 1"):
        steps_of(THREE_TO_ONE, "maxent", lowest=2, highest=1)


@pytest.mark.parametrize("tokens", [1, 1000, 10**6])
def test_a_weight_that_the_data_leave_open_goes_to_its_prior(tokens):
    document = counted("A B", [(3 * tokens, [0, 5]), (tokens, [1, 5])])
    assert report_of(document, "maxent", mu=2)["weights"] == pytest.approx(
        {"A": math.log(3), "B": 2}, abs=1e-3
    )


def test_bounds():
    reward = counted("A", [(3, [1]), (1, [0])])
    assert report_of(reward, "maxent")["weights"] == {"A": 0}
    assert report_of(reward, "maxent", lowest=-9)["weights"]["A"] == pytest.approx(-math.log(3), abs=1e-4)
    assert report_of(THREE_TO_ONE, "maxent", highest=0.5)["weights"] == {"A": 0.5, "B": 0}


def test_marks_of_very_different_sizes():
    document = counted("A B", [(75, [0, 0]), (25, [100_000, 0])], [(900, [0, 0]), (100, [0, 0.05])])
    assert report_of(document, "maxent")["right"] > 0.999


def test_an_overt_forms_probability_is_the_sum_over_its_parses():
    report = report_of(HIDDEN, "maxent", lowest=-9)
    assert sum(math.exp(-each) for each in report["weights"].values()) == pytest.approx(4, abs=1e-3)
    assert report["log_likelihood"] == pytest.approx(80 * math.log(0.8) + 20 * math.log(0.2))


@pytest.mark.parametrize(
    "document",
    [
        stress_language(2),
        OtDocument.generated(
            "cv-syllables", entries=(Entry("VC", ".CV.", 3), Entry("CCV", ".V.", 1)), hidden=True
        ),
        OtDocument.generated("cv-syllables", entries=(Entry("VC", ".□V.⟨C⟩", 3), Entry("C", "⟨C⟩", 1))),
    ],
)
def test_the_derivatives_are_those_of_the_likelihood(document):
    likelihood, size = Likelihood(TrainingData(document.problem)), len(document.constraints)
    point = np.linspace(0.5, 1, size)
    gradient, hessian = likelihood.derivatives(point)
    for at, nudge in enumerate(np.eye(size) * 1e-5):
        fall = likelihood.log_likelihood(point - nudge) - likelihood.log_likelihood(point + nudge)
        assert fall / 2e-5 == pytest.approx(gradient[at], abs=1e-5)
        change = likelihood.derivatives(point + nudge)[0] - likelihood.derivatives(point - nudge)[0]
        assert change / 2e-5 == pytest.approx(hessian[at], abs=1e-4)


@pytest.mark.parametrize("scale", [1e-12, 1e-5, 1, 1e12])
def test_the_scale_of_the_frequencies_changes_nothing(scale):
    report = report_of(counted("A B", [(3 * scale, [0, 1]), (scale, [1, 0])]), "maxent")
    assert report["weights"] == pytest.approx({"A": math.log(3), "B": 0}, abs=1e-7)
    assert report["optimal"] and report["unbounded"] == []


@pytest.mark.parametrize("depth", [2, 12, 80])
def test_a_ranking_of_any_depth_is_fitted_and_its_weights_are_named_as_unbounded(depth):
    names, each = [f"C{at}" for at in range(depth)], np.eye(depth, dtype=int)
    links = [[(1, 2 * each[at + 1]), (0, each[at])] for at in range(depth - 1)]
    varying = [(3, 0 * each[0]), (1, each[-1])]
    last = steps_of(document := counted(" ".join(names), *links, varying), "maxent")[-1]
    assert last.outcome.converged and last.outcome.details["unbounded"] == names[:-1]
    assert last.outcome.details["log_likelihood"] == pytest.approx(
        3 * math.log(0.75) + math.log(0.25), abs=1e-6
    )
    assert [last.grammar.probabilities(each)[0] for each in document.problem.sources] == pytest.approx(
        [1] * (depth - 1) + [0.75]
    )
    assert "could grow without limit" in last.note


def test_weights_that_must_grow_together_are_named_too():
    """No ranking gives these winners: two marks of B outweigh one of A, which outweighs one of B."""
    ganging = [(1, [0, 1, 0]), (0, [1, 0, 0])], [(1, [1, 0, 0]), (0, [0, 2, 0])]
    report = report_of(counted("A B C", *ganging, [(3, [0, 0, 0]), (1, [0, 0, 1])]), "maxent")
    assert report["converged"] and report["unbounded"] == ["A", "B"]
    assert report["weights"]["C"] == pytest.approx(math.log(3))


@given(problems(), st.sampled_from([0, 0.3]))
def test_with_no_prior_the_fit_is_the_best_and_is_unbounded_just_when_a_linear_program_says_so(
    problem, variants
):
    random = np.random.default_rng(0)
    tableaux = tuple(
        replace(each, frequencies=each.frequencies + random.poisson(variants, len(each)))
        for each in project_of(problem).tableaux
    )
    last = steps_of(OtDocument(constraints=problem.constraints, tableaux=tableaux), "maxent")[-1]
    size, found = len(problem.constraints), last.outcome.details
    rival = minimize(lambda w: -log_likelihood(tableaux, w), np.ones(size), bounds=[(0, None)] * size)
    assert found["optimal"] and found["log_likelihood"] >= -rival.fun - 1e-6
    assert found["log_likelihood"] == pytest.approx(log_likelihood(tableaux, last.grammar.values), abs=1e-6)
    # A direction in which no attested candidate falls behind any rival, and some rival falls behind.
    leads = np.concatenate(
        [t.violations - t.violations[row] for t in tableaux for row in t.frequencies.nonzero()[0]]
    )
    direction = linprog(-leads.sum(axis=0), -leads, np.zeros(len(leads)), bounds=(0, 1))
    assert bool(found["unbounded"]) == (direction.fun < -1e-7)


def test_the_best_fit_is_called_that_and_set_beside_no_weights():
    last = steps_of(counted("A", [(1, [0]), (0, [1])], [(1, [0]), (0, [1])], [(0, [0]), (1, [1])]), "maxent")[
        -1
    ]
    assert "the best fit there is" in last.note and "misses" not in last.note
    assert (
        f"{2 * math.log(2 / 3) + math.log(1 / 3):.3f}, against {3 * math.log(0.5):.3f} with no weights"
        in last.note
    )


def test_too_many_weights_are_refused():
    marks = np.random.default_rng(0).integers(0, 3, (8, MOST_FITTED + 200))
    with pytest.raises(InputError, match="the limit is 1,000"):
        steps_of(counted("C " * marks.shape[1], [(1, row) for row in marks]), "maxent")


def test_fresh_starts_leave_a_local_optimum():
    trapped = next(
        each
        for each in map(stress_language, range(60))
        if not report_of(each, "maxent", restarts=0)["converged"]
    )
    assert report_of(trapped, "maxent")["converged"]


def test_the_example_gets_maxent_without_loading_scipy_or_numba():
    code = (
        "import sys; from workbench.api import load\n"
        "document = load('variation'); *_, last = document.learn()\n"
        "print(document.learner_name, last.outcome.converged, {'scipy', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "maxent True set()"


def published(corpora, name):
    return open_file(corpora / "ot" / name).document


def test_the_maxent_grammar_tools_russian_prepositions(corpora):
    document = published(corpora, "otsoft/gouskova-russian-preps.txt")
    theirs = (6.235912, 0.372331, 0, 0.243616, 0, 0.736177, 4.256610, 1.721196)
    assert log_likelihood(document.tableaux, theirs) == pytest.approx(-13.816361, abs=1e-6)
    # That tool's penalty is w² / 100,000, with no factor of one half.
    for options in ({}, {"sigma": math.sqrt(50_000)}):
        last = steps_of(document, "maxent", **options)[-1]
        assert last.outcome.details["log_likelihood"] == pytest.approx(-13.816361, abs=1e-5)
        assert last.grammar.values == pytest.approx(theirs, abs=0.01 if options else 0.02)
        for grammar, within in ((Weights(theirs, "maxent"), 2e-6), (last.grammar, 1e-4)):
            firsts = [grammar.probabilities(each)[0] for each in document.problem.sources[:3]]
            assert firsts == pytest.approx([0.279003, 0.359604, 0.998046], abs=within)


def test_maxent_ots_onsets(corpora):
    document = published(corpora, "otsoft/mayer-onsets.txt")
    report = report_of(document, "maxent", sigma=1e9)
    assert report["weights"]["StarComplex"] - report["weights"]["Max"] == pytest.approx(0.6190392, abs=1e-6)
    assert [report[key] for key in ("log_likelihood", "tokens", "bic")] == pytest.approx(
        [-258.9787, 400, 529.9402], abs=1e-4
    )
    assert report["frequencies"][0]["predicted"] == pytest.approx(0.35)
    at_2_and_1 = Likelihood(TrainingData(document.problem)).log_likelihood(np.array([2.0, 1.0]))
    assert at_2_and_1 == pytest.approx(-265.3047, abs=1e-4)


def test_maxent_ots_shona_is_bettered(corpora):
    """Its -874.2246 falls short of the optimum, which L-BFGS-B also reaches if it is left to finish."""
    document = published(corpora, "csv/mayer-shona.csv")
    report = report_of(document, "maxent", sigma=1000, highest=10)
    weights = list(report["weights"].values())
    assert 0 <= min(weights) < max(weights) <= 10
    assert -874.2246 < report["log_likelihood"] == pytest.approx(log_likelihood(document.tableaux, weights))

    likelihood, size = Likelihood(TrainingData(document.problem)), len(weights)
    finished = minimize(
        lambda point: -likelihood.log_likelihood(point),
        np.ones(size),
        jac=lambda point: likelihood.derivatives(point)[0],
        bounds=[(0, 10)] * size,
    )
    assert report["log_likelihood"] == pytest.approx(-finished.fun, abs=0.01)


def test_a_sample_of_the_124_stress_languages(corpora):
    found = languages(OtDocument.generated("metrical-stress"), corpora / "ot/stress/ts124.tsv")
    assert all(report_of(each.document, "maxent")["converged"] for each in list(found.values())[::10])


@pytest.mark.filterwarnings("error")
def test_a_fit_that_has_nowhere_to_go_gives_no_warning():
    rows = [(0, [-1, -1, 0, 0, 0], "o"), (2, [-1, 0.5, 1, 0, -1], "o"), (0, [1, -1, 0.5, -1, 0.5], "o")]
    assert report_of(counted("A B C D E", rows, hidden=True), "maxent")["converged"]


def test_constraints_that_share_a_name_each_report_their_weight():
    weights = report_of(counted("Max Max", [(75, [0, 1]), (25, [1, 0])]), "maxent")["weights"]
    assert weights == {"Max": pytest.approx(math.log(3), abs=1e-5), "Max (2)": 0}
