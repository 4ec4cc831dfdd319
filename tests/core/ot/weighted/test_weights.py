import math
from statistics import NormalDist

import numpy as np
import pytest

from tests.core.ot.brute_force import optimal
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.source import Listed
from workbench.core.ot.tableau import TypedTableau

MODELS = ["stochastic-ot", "hg", "noisy-hg", "maxent"]


def source(*marks):
    return Listed((), TypedTableau.of("in", list(map(str, range(len(marks)))), marks))


def test_harmony_is_the_negated_weighted_sum():
    assert Weights((3, 2), "hg").evaluate(source([1, 0], [0, 2], [0, 0])).harmonies.tolist() == [-3, -4, 0]


def test_maxent_is_exact_however_large_the_weights():
    shares = Weights((5001, 5000), "maxent").probabilities(source([1, 0], [0, 1]))
    assert shares == pytest.approx([1 / (1 + math.e), math.e / (1 + math.e)])


@pytest.mark.parametrize("model", ["stochastic-ot", "noisy-hg"])
def test_two_constraints_follow_the_normal_curve(model):
    shares = Weights((22, 20), model, 2).probabilities(source([0, 1], [1, 0]), 20_000)
    assert shares[0] == pytest.approx(NormalDist().cdf(2 / math.sqrt(8)), abs=0.01)


def test_marks_gang_up_under_weights_but_not_under_ranking():
    marks = source([1, 0], [0, 3])
    assert Weights((40, 20), "stochastic-ot", 2).probabilities(marks).tolist() == [0, 1]
    assert Weights((40, 20), "noisy-hg", 2).probabilities(marks)[0] > 0.99


def test_noise_never_lets_a_bounded_candidate_win():
    assert Weights((0, 0), "noisy-hg", 2).probabilities(source([1, 1], [1, 0])).tolist() == [0, 1]


@pytest.mark.parametrize("model", MODELS)
def test_candidates_with_the_same_marks_share(model):
    shares = Weights((50, 10), model, 2).probabilities(source([0, 1], [1, 0], [0, 1]))
    assert shares == pytest.approx([0.5, 0, 0.5], abs=1e-9)


@pytest.mark.parametrize(("rows", "size", "scale"), [(3000, 6, 1), (60, 130, 1), (60, 40, -0.25), (3, 1, 0)])
def test_ranking_agrees_with_sorting_each_sample(rows, size, scale):
    random = np.random.default_rng(0)
    marks = random.poisson(3 / size, (rows, size)) * scale
    grammar, expected = Weights(tuple(random.normal(0, 2, size)), "stochastic-ot", 2), np.zeros(rows)
    for values in grammar.noisy_values(100):
        best = list(optimal(marks, np.argsort(-values)))
        expected[best] += 1 / 100 / len(best)
    assert grammar.probabilities(source(*marks), 100) == pytest.approx(expected)


def test_equal_values_without_noise_are_ordered_at_random():
    assert Weights((1, 1), "stochastic-ot").probabilities(source([0, 5], [1, 0])).tolist() == [0.5, 0.5]


@pytest.mark.parametrize("model", MODELS)
def test_the_same_grammar_always_gives_the_same_figures(model):
    marks = source(*np.random.default_rng(0).integers(0, 3, (50, 4)))
    these, those = (Weights((3, 2, 2, 1), model, 2).probabilities(marks) for _ in range(2))
    assert these.tolist() == those.tolist()
    assert these.sum() == pytest.approx(1)
