"""Comparing, searching and cross-validating models."""

import math
import os
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.ot.weighted.tables import counted
from workbench.core import parallel
from workbench.core.errors import InputError
from workbench.core.ot.analysis.limits import finish
from workbench.core.ot.statistics import comparing
from workbench.core.ot.statistics.study import Model, Study, whole_model
from workbench.core.ot.statistics.units import Units
from workbench.core.ot.statistics.validating import validate
from workbench.core.ot.study_plan import Validation
from workbench.project.ot_edits import with_switched_off


def simulated(truth, inputs=30, seed=0):
    chance = np.random.default_rng(seed)
    marks = chance.integers(0, 2, (inputs, 3, len(truth)))
    odds = np.exp(-marks @ truth)
    counts = chance.multinomial(25, odds / odds.sum(axis=1, keepdims=True))
    names = " ".join(f"C{each}" for each in range(len(truth)))
    return counted(names, *(list(zip(*each, strict=True)) for each in zip(counts, marks, strict=True)))


def learned(document):
    return document.report(list(document.with_settings(learner="maxent").learn()))


def test_a_model_fits_as_the_project_would_without_the_other_constraints():
    document = replace(simulated([1, 0.2, 2, 0.5]), fixed=((0, 1), (1, 2)))
    subsets = [each for size in (1, 2, 3) for each in combinations(range(4), size)]
    found = finish(comparing.compare(document, [Model("", each) for each in subsets]))
    for subset, score in zip(subsets, found.scores, strict=True):
        report = learned(with_switched_off(document, {f"C{each}" for each in range(4) if each not in subset}))
        assert (score.log_likelihood, score.criterion("bic")) == pytest.approx(
            (report["log_likelihood"], report["bic"])
        )
    assert {each[:2] for each in found.tests} == {
        (small, large)
        for small, one in enumerate(subsets)
        for large, other in enumerate(subsets)
        if set(one) < set(other)
    }


def test_dropping_finds_the_constraints_that_matter():
    document = simulated([1.5, 0, 1])
    found = finish(comparing.drop_each(document, whole_model(document)))
    assert [each < 0.05 for each in found.adjusted] == [True, False, True]
    assert found.tests[0].chi_square == pytest.approx(
        2
        * (
            learned(document)["log_likelihood"]
            - learned(with_switched_off(document, {"C0"}))["log_likelihood"]
        )
    )
    assert min(found.adjusted) == pytest.approx(3 * min(each.p for each in found.tests))


@pytest.mark.parametrize("size", [6, comparing.MOST_EXHAUSTIVE + 2])
def test_the_search_recovers_the_true_subset(size):
    document = simulated([1.2, 0, 0.9, 0, 1.5] + [0] * (size - 5), inputs=60)
    found = finish(comparing.search(document, whole_model(document), "bic"))
    assert (found.best.scores[0].model.columns, found.exhaustive) == ((0, 2, 4), size == 6)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(1, 30), min_size=2, max_size=6),
    st.integers(2, 7),
    st.sampled_from(["token", "input"]),
)
def test_folds_hold_every_token_once_and_are_even(counts, folds, by):
    study = Study(counted("A", *([(each, [0]), (1, [1])] for each in counts)))
    dealt = np.array(Units(study, by).folds(folds, seed=0))
    assert dealt.sum(axis=0).tolist() == study.frequencies.tolist()
    sizes = dealt.sum(axis=1) if by == "token" else (dealt[:, ::2] > 0).sum(axis=1)
    assert sizes.min() >= max(1, sizes.max() - 1)
    assert by == "token" or ((dealt[:, ::2] > 0) == (dealt[:, 1::2] > 0)).all()


def test_held_out_likelihood_is_that_of_refitting_by_hand():
    document = counted("A", [(8, [0]), (2, [1])], [(3, [0]), (1, [1])], [(5, [0]), (4, [1])])
    found = finish(validate(document, [whole_model(document)], Validation("input", 5, (math.inf,))))
    by_hand = [
        kept * math.log(share := (16 - kept) / (23 - kept - lost)) + lost * math.log(1 - share)
        for kept, lost in ((8, 2), (3, 1), (5, 4))
    ]
    assert sorted(each.held_out for each in found.tried[0].folds) == pytest.approx(sorted(by_hand))
    assert (found.plan.folds, found.baseline.mean.held_out) == (3, pytest.approx(-23 * math.log(2) / 3))


def test_nothing_that_was_fitted_to_the_held_out_data_reaches_a_fold():
    document = counted("A B", [(9, [0, 0]), (1, [1, 0])], [(9, [0, 0]), (1, [0, 1])]).with_settings(
        learner="maxent"
    )
    document = replace(document, start=list(document.learn())[-1].grammar)
    found = finish(
        validate(document, [whole_model(document)], Validation("input", 2, (math.inf,), (), ("noisy-hg",)))
    )
    assert found.tried[0].mean.held_out == pytest.approx(found.baseline.mean.held_out)
    assert found.tried[1].contender.learner == "noisy-hg"


def test_a_prior_helps_where_constraints_are_many_and_tokens_few():
    document = simulated([0.3] * 25, inputs=12)
    found = finish(validate(document, [whole_model(document)], Validation("input", 4, (0.01, 0.5, math.inf))))
    assert found.best.contender.sigma == 0.5


@pytest.mark.parametrize(
    ("by", "frequency", "cause"),
    [
        ("token", 0.5, "not whole numbers"),
        ("input", 1, "only one input"),
        ("speaker", 1, "no label “speaker”"),
    ],
)
def test_data_that_cannot_be_divided_are_refused(by, frequency, cause):
    with pytest.raises(InputError, match=cause):
        Units(Study(counted("A", [(frequency, [0]), (1, [1])])), by)


def test_long_work_is_shared_among_processes_and_stays_in_order(monkeypatch):
    monkeypatch.setattr(parallel, "_TRIAL_SECONDS", 0)
    monkeypatch.setattr(parallel, "_WORTH_SHARING", 0)
    document = simulated([1, 0.5], inputs=5)
    plan = Validation("token", 3, (1, 2))
    shared = finish(validate(document, [whole_model(document)], plan))
    items, places = zip(*parallel.spread(lambda item: (item, os.getpid()), range(8)), strict=True)
    assert items == tuple(range(8)) and (len(set(places)) > 1 or os.cpu_count() == 1)
    monkeypatch.undo()
    assert shared == finish(validate(document, [whole_model(document)], plan))
