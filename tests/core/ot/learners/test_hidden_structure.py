"""RIP/CD, inconsistency detection and best fit, against every total ranking and the book's experiment."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.ot.brute_force import rankings, refinements
from workbench import formats
from workbench.bundled import GRAMMARS
from workbench.core.document import Settings
from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.hidden import hypotheses
from workbench.core.ot.hidden.ranking_search import Search
from workbench.core.ot.languages import misheard, sampled
from workbench.core.ot.notation import write_ranking
from workbench.core.ot.starts import named_starts, read_start
from workbench.core.ot.tableau import TypedTableau
from workbench.project.sweep.plan import Sweep
from workbench.project.sweep.results import conditions
from workbench.project.sweep.running import run


def example(name, **options):
    document = formats.open_file(GRAMMARS / f"{name}.toml").document
    return OtDocument.generated(document.system, options, entries=document.entries, hidden=True)


def learn(document, learner, start="", trials=None, **options):
    document = replace(document, settings=Settings(learner, trials=trials, options=options))
    if start:
        document = replace(document, start=Ranking(read_start(start, document.constraints)))
    steps = list(document.learn())
    return steps, document.report(steps)


@st.composite
def tables(draw, varied=True):
    chooser = random.Random(draw(st.integers(0, 10**6)))
    size, tableaux = chooser.randint(1, 5), []
    for number in range(chooser.randint(1, 7)):
        rows = range(chooser.randint(1, 6))
        frequencies = [chooser.choice([0, 0, 0, 1, 2.5]) * varied for _ in rows]
        frequencies[0] += 1
        marks = [[chooser.choice([0, 0, 1, 2]) for _ in range(size)] for _ in rows]
        overts = [chooser.choice("abc") for _ in rows]
        tableaux.append(
            TypedTableau.of(f"i{number}", [f"p{row}" for row in rows], marks, frequencies, overts)
        )
    order = chooser.sample(range(size), size)
    fixed = [
        (high, low) for at, high in enumerate(order) for low in order[at + 1 :] if chooser.random() < 0.15
    ]
    constraints = tuple(Constraint(f"C{each}") for each in range(size))
    return OtDocument(
        constraints=constraints, tableaux=tuple(tableaux), fixed=tuple(fixed), hidden=draw(st.booleans())
    )


def allowed_rankings(document):
    return rankings(len(document.constraints), document.fixed)


def score(document, order, data=None):
    total = 0
    for datum in document.problem.data if data is None else data:
        rows = document.tableaux[datum.tableau].violations[:, order].tolist()
        total += datum.frequency * any(rows[row] == min(rows) for row in datum.parses)
    return total


@settings(max_examples=300)
@given(tables())
def test_best_fit_equals_the_best_of_all_rankings(document):
    steps, report = learn(document, "best-fit")
    best, allowed = (
        max(score(document, each) for each in allowed_rankings(document)),
        allowed_rankings(document),
    )
    assert report["exact"] and report["tokens_right"] == best
    assert all(
        each in allowed and score(document, each) == best for each in refinements(steps[-1].grammar.hierarchy)
    )
    assert sum(each["frequency"] for each in report.get("exceptions", [])) == report["tokens"] - best
    assert report["converged"] == (best == report["tokens"])


@settings(max_examples=150)
@given(tables())
def test_a_search_cut_short_states_a_true_gap(document):
    _, report = learn(document, "best-fit", effort=0)
    best = max(score(document, each) for each in allowed_rankings(document))
    assert report["tokens_right"] <= best <= report["tokens_right"] + report["gap"]
    assert report["exact"] == (not report["gap"]) == ("cut short" not in report["message"])


@settings(max_examples=150)
@given(tables())
def test_moving_single_constraints_never_loses_and_keeps_fixed_rankings(document):
    search, start = Search(document.problem, seed=0), allowed_rankings(document)[-1]
    search.offer(start)
    ceiling = search.best_loss + score(document, start)
    search.search_locally(200_000)
    assert search.best_order in allowed_rankings(document)
    assert ceiling - search.best_loss == score(document, search.best_order) >= score(document, start)


@settings(max_examples=300)
@given(tables(varied=False), st.sampled_from(["listed", "shuffled"]))
def test_idl_succeeds_exactly_when_a_ranking_exists(document, order):
    steps, report = learn(document, "idl", order=order)
    everything = len(document.tableaux)
    assert report["converged"] == any(
        score(document, each) == everything for each in allowed_rankings(document)
    )
    if report["converged"]:
        found = list(refinements(steps[-1].grammar.hierarchy))
        assert all(
            each in allowed_rankings(document) and score(document, each) == everything for each in found
        )
    else:
        assert report["conflict"]


@given(tables(varied=False))
def test_conflicting_data_are_a_minimal_conflict(document):
    def possible(data):
        return any(score(document, each, data) == len(data) for each in allowed_rankings(document))

    guilty = hypotheses.Backtracker(document.problem).conflict(document.problem.data)
    assert possible(document.problem.data) == (not guilty)
    if guilty:
        assert not possible(guilty)
        assert all(possible([each for each in guilty if each != spared]) for spared in guilty)


@given(tables())
def test_rip_cd_always_ends_with_a_true_report(document):
    steps, report = learn(document, "rip-cd")
    found = list(refinements(steps[-1].grammar.hierarchy))
    assert set(found) <= set(allowed_rankings(document))
    total = sum(each.frequency for each in document.problem.data)
    assert report["every_refinement"] == all(score(document, each) == total for each in found)
    assert report["converged"] == (not report["exceptions"]) == (steps[-1].right == 1)


def test_rip_cd_shows_the_form_its_parse_and_its_own_output():
    document = example("metrical-stress")
    steps, report = learn(document, "rip-cd")
    assert report["converged"] and report["every_refinement"] and report["updates"] == 10
    for step in filter(lambda each: each.informative, steps):
        assert step.pair.winner.overt == step.heard != step.pair.loser.overt


def test_rip_cd_names_the_parse_that_no_ranking_produces():
    document = example("stress-failure")
    steps, report = learn(document, "rip-cd")
    parse = document.problem.describe(steps[-1].pair)["winner"]
    assert (report["converged"], report["failure"]) == (False, "impossible parse")
    assert f"{parse}, which no ranking produces" in steps[-1].note
    assert "(L L2)" in parse and "(L1 L)" in parse
    assert learn(document, "rip-cd", "foot-form-high")[1]["converged"]
    assert learn(document, "idl")[1]["converged"]


def test_rip_cd_is_judged_as_in_the_book_and_under_every_refinement():
    steps, report = learn(example("metrical-stress"), "rip-cd", "foot-form-high")
    assert report["converged"] and not report["exceptions"] and steps[-1].right == 1
    assert not report["every_refinement"] and report["depends_on_pooling"]


def test_rip_cd_stops_once_a_pass_is_bound_to_repeat():
    latin = example("latin", trochaic=True)
    stopped, endless = learn(latin, "rip-cd")[1], learn(latin, "rip-cd", trials=28 * 20)[1]
    assert stopped["trials"] < 28 * 10
    assert (stopped["strata"], stopped["exceptions"]) == (endless["strata"], endless["exceptions"])


def test_rip_cd_names_its_cycle():
    steps, report = learn(example("latin", trochaic=True), "rip-cd")
    assert report["failure"] == "cycle"
    assert "Trochaic dominates Iambic" in steps[-1].note and "Iambic dominates Trochaic" in steps[-1].note


@pytest.mark.parametrize("learner", ["rip-cd", "idl"])
@pytest.mark.parametrize("trials", [0, 7, 1000])
def test_exactly_the_trials_asked_for(learner, trials):
    assert learn(example("metrical-stress"), learner, trials=trials)[1]["trials"] == trials


def test_idl_keeps_rivals_alive_until_the_data_decide():
    steps, _ = learn(example("stress-failure"), "idl")
    assert len(steps[0].hypotheses) == 2
    assert any("Inconsistency rules out" in step.note for step in steps)
    assert all(step.grammar.hierarchy == step.hypotheses[0] for step in steps)


def test_too_many_hypotheses_stop_idl_but_not_best_fit(monkeypatch):
    monkeypatch.setattr(hypotheses, "MOST_HYPOTHESES", 1)
    report = learn(example("stress-failure"), "idl")[1]
    assert not report["converged"] and "cut short" in report["message"] and "conflict" not in report
    assert learn(example("stress-failure"), "best-fit")[1]["converged"]


def test_latin_needs_trochaic():
    report = learn(example("latin"), "")[1]
    assert (report["converged"], report["exact"], len(report["exceptions"])) == (False, True, 6)
    assert len(learn(example("latin"), "idl")[1]["conflict"]) == 2
    assert learn(example("latin", trochaic=True), "")[1]["converged"]


@pytest.mark.parametrize(
    "options", [{}, {"secondary": False}, {"clash": True, "lapse": True, "further": True}]
)
def test_best_fit_sees_through_wrong_tokens(options):
    for language in sampled(example("metrical-stress", **options), 3, seed=1):
        steps, report = learn(misheard(language, 1000, 0.2, random.Random(0)), "best-fit")
        assert report["exact"] and 750 < report["tokens_right"] < 850
        assert not language.problem.wrong(steps[-1].grammar.hierarchy)


@pytest.mark.parametrize("learner", ["rip-cd", "idl", "best-fit"])
def test_syllables_are_learned_from_overt_forms(learner):
    entries = Entry("VCVC", "CVCV", 1), Entry("V", "CV", 1), Entry("CVC", "CV", 1)
    assert learn(OtDocument.generated("cv-syllables", entries=entries, hidden=True), learner)[1]["converged"]


def test_named_starts():
    constraints = example("latin", trochaic=True).constraints
    assert list(named_starts(constraints)) == ["flat", "foot-form-high", "wsp-high"]
    assert write_ranking(read_start("WSP-high", constraints), constraints).startswith(
        "WSP ≫ Trochaic, Iambic ≫ Parse"
    )
    with pytest.raises(InputError, match="does not suit"):
        read_start("markedness-high", constraints)


def test_the_books_experiment(corpora):
    def sweep(**plan):
        planned, _ = Sweep(data=corpora / "ot/stress/ts124.tsv", **plan).plan(example("metrical-stress"))
        return conditions(run(planned, jobs=1))

    assert [each.total("learned") for each in sweep(learners=["idl", "best-fit"])] == [124, 124]
    (book,) = sweep(learners=["rip-cd"], starts=["wsp-high"])
    failed = [each.record["language"] for each in book.results if not each.record["learned"]]
    assert failed == ["118", "119", "121", "123"]


def test_overt_forms_given_as_parses_are_explained():
    entries = (Entry("L L", "L1 L", 1), Entry("L L", "H1", 1))
    faults = OtDocument.generated("metrical-stress", entries=entries).faults()
    assert ["hears only overt forms" in each.message for each in faults] == [True, False]
