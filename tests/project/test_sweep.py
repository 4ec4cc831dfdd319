import random
from dataclasses import replace

import pytest

from workbench.api import load
from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.languages import misheard, sampled
from workbench.core.ot.learners import learners
from workbench.core.ot.tableau import TypedTableau
from workbench.core.parsifal.explanation.mastery import mastered
from workbench.project.sweep.plan import Sweep
from workbench.project.sweep.results import conditions, in_order
from workbench.project.sweep.running import run


def records(planned, **where):
    return [each.record for each in in_order(run(planned, **where))]


@pytest.fixture(scope="module")
def planned():
    plan = Sweep(sample=3, learners=["rip-cd", "best-fit"], starts=["flat", "wsp-high"], runs=2, noise=0.1)
    return plan.plan(load("latin"))[0]


def test_results_do_not_depend_on_the_number_of_workers(planned):
    assert len(planned) == 24
    assert records(planned, jobs=2) == records(planned, jobs=1)


def test_a_local_cluster_gives_the_same_results(planned):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        assert records(planned, scheduler=cluster.scheduler_address) == records(planned, jobs=1)


def test_a_run_of_a_sweep_is_the_run_that_the_window_plays(planned):
    for assignment, record in zip(planned[:8], records(planned[:8], jobs=1), strict=True):
        document = assignment.document
        assert document.report(list(document.learn())).items() <= record.items()


@pytest.mark.parametrize("learner", learners())
def test_every_learner_can_be_swept_with_noise(learner):
    planned, _ = Sweep(sample=2, learners=[learner], noise=0.05).plan(load("cv-syllables"))
    assert [each["learned"] for each in records(planned, jobs=1)] == [True, True]


def test_sampling_finds_the_twelve_cv_languages_and_stops():
    document = OtDocument.generated(
        "cv-syllables", entries=(Entry("VCVC"), Entry("CVC"), Entry("CCV"), Entry("V"))
    )
    planned, notes = Sweep(sample=50).plan(document)
    assert len(planned) == 12 and notes == ["Only 12 different languages turned up."]


def test_sampling_a_table_keeps_its_fixed_rankings():
    tableau = TypedTableau.of("x", "abc", [[0, 1, 1], [1, 0, 1], [1, 1, 0]])
    document = OtDocument(constraints=tuple(map(Constraint, "ABC")), tableaux=(tableau,), fixed=((0, 1),))
    assert sorted(each.problem.data[0].form for each in sampled(document, 5, 0)) == ["a", "c"]


def test_noise_is_the_share_asked_for():
    clean = load("latin")
    right = {each.form for each in clean.problem.data}
    heard = misheard(clean, 5000, 0.2, random.Random(0)).problem.data
    assert sum(each.frequency for each in heard) == 5000
    assert sum(each.frequency for each in heard if each.form not in right) == pytest.approx(1000, abs=90)


def test_a_learner_that_cannot_run_does_not_stop_the_others():
    first, second = records(Sweep(learners=["edcd", "idl"]).plan(load("metrical-stress"))[0], jobs=1)
    assert "needs full structures" in first["error"] and second["learned"]


def test_the_envelope_spans_the_ages_of_mastery():
    document = load("head-final")
    (condition,) = conditions(run(Sweep(runs=3).plan(document)[0], jobs=1))
    span = condition.envelope()[0]
    tests = [each for each in document.tests if each.label == span.construction and each.grammatical]
    ages = []
    for seed in range(document.settings.seed, document.settings.seed + 3):
        seeded = replace(document, settings=replace(document.settings, seed=seed))
        steps = list(seeded.learn())
        ages.append(mastered(document.tests, steps)[span.construction])
        parser = seeded.parser(seeded.grammar_at(steps, ages[-1]))
        assert all(parser.parse(each).accepted for each in tests)
    assert [span.earliest, span.median, span.latest] == sorted(ages)
    with pytest.raises(InputError, match="only to Optimality Theory"):
        Sweep(noise=0.1).plan(document)
