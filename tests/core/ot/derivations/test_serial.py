"""Harmonic Serialism over segments against brute force, on random small systems."""

from collections import Counter
from itertools import permutations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.core.ot.brute_force import refinements, satisfying
from tests.core.ot.derivations import plainly
from tests.core.ot.generators.test_words import systems
from tests.core.ot.words import TABLE, words
from workbench import api
from workbench.core.errors import InputError
from workbench.core.ot.analysis.explanation import analyse
from workbench.core.ot.derivations.derivation import derive
from workbench.core.ot.hierarchy import Hierarchy


def serial(pairs, names, **options):
    return words(pairs, names, TABLE, insert="p,i", syllables="complex", serial=True, **options)


@st.composite
def small_systems(draw, most_constraints=4, inputs=3):
    """Some constraints and inputs, with each input's outputs under every ranking."""
    system = draw(systems(most_constraints, inputs))
    names = tuple(dict.fromkeys(system.names))
    inputs = list(dict.fromkeys(each.replace("+", "") for each in system.inputs))
    languages = {
        order: [plainly.serial(each, names, order) for each in inputs]
        for order in permutations(range(len(names)))
    }
    assume(all(map(all, languages.values())))
    return names, inputs, languages


@settings(max_examples=150)
@given(systems(), st.sampled_from(["feature", "segment"]), st.randoms(use_true_random=True))
def test_a_step_has_the_optima_of_all_the_forms_that_are_one_change_away(system, size, chance):
    [input], names = system.inputs, system.names
    assume(rows := plainly.step(input, names, size == "segment"))
    stage = serial([[input]], names, step=size).words.first_stage(input)
    for _ in range(10):
        order = chance.sample(range(len(names)), len(names))
        found = {
            (each.overt, each.marks, stage.changes(each)) for each in stage.optima(Hierarchy.total(order))
        }
        assert found == {
            (text or "∅", marks, changed) for text, marks, changed in plainly.winners(rows, order)
        }


@given(small_systems(5, 1))
def test_a_derivation_ends_in_every_form_on_which_some_branch_converges(system):
    names, [input], languages = system
    first = serial([[input]], names).words.first_stage(input)
    for order, [outputs] in languages.items():
        assert {each.overt for each in derive(first, [Hierarchy.total(order)]).outputs} == outputs


@settings(max_examples=120)
@given(small_systems(), st.randoms(use_true_random=True))
def test_the_learner_finds_a_ranking_just_when_there_is_one(system, chance):
    """Each word has its output from a ranking of its own, so that the data often conflict."""
    names, inputs, languages = system
    teachers = chance.sample(list(languages), 2)
    heard = [min(languages[chance.choice(teachers)][place]) for place in range(len(inputs))]
    fitting = {order for order, outputs in languages.items() if outputs == [{each} for each in heard]}
    learned, report = api.learn(serial(zip(inputs, heard, strict=True), names))
    assert report["converged"] == bool(fitting) and not report["cut_short"]
    if fitting:
        assert set(refinements(learned.grammar.hierarchy)) <= fitting
        allowed = satisfying(analyse(learned.problem, learned.grammar).bases.skeletal, len(names))
        assert set(refinements(learned.grammar.hierarchy)) <= allowed <= fitting
    elif "conflict" in report:
        places = [inputs.index(each["input"]) for each in report["conflict"]]
        assert not any(
            all(outputs[each] == {heard[each]} for each in places) for outputs in languages.values()
        )


@given(small_systems(inputs=2))
def test_the_typology_counts_the_rankings_of_each_language(system):
    names, inputs, languages = system
    found = api.typology(serial(zip(inputs), names), theories=True)
    counted = {
        tuple(frozenset(each) for each in language["outputs"]): language["rankings"][1]
        for language in (*found["both"], *found["only_second"])
    }
    assert counted == Counter(tuple(map(frozenset, each)) for each in languages.values())


def test_tied_optima_branch():
    [optimum] = api.evaluate(serial([["apba"]], ["*CC", "Max"]), "*CC >> Max")
    assert sorted(optimum["branches"]) == [["apba", "aba"], ["apba", "apa"]] and len(optimum["ties"]) == 1


def test_the_user_says_whether_a_segment_may_change_several_features_at_once():
    names, ranking = ["*[-son]", "Ident(voice)", "Ident(son)"], "*[-son] >> Ident(voice), Ident(son)"
    assert api.evaluate(serial([["pa"]], names), ranking)[0]["derivation"] == ["pa"]
    assert api.evaluate(serial([["pa"]], names, step="segment"), ranking)[0]["derivation"] == ["pa", "ma"]


def test_a_derivation_that_never_ends_stops_at_its_limit_and_says_so():
    with pytest.raises(InputError, match="passes the limit of 400 tableaux"):
        api.evaluate(serial([["pa"]], ["*m", "Dep in affix"]), "*m")


def test_a_search_that_passes_its_limit_stops_and_claims_nothing(monkeypatch):
    monkeypatch.setattr("workbench.core.ot.derivations.search._FOR_A_CHOICE", 1e9)
    report = api.learn(api.load("coda-onset")).report
    assert report["cut_short"] and not report["converged"] and "conflict" not in report
    assert "reached its limit" in report["message"]


@pytest.mark.parametrize("name", ["coda-onset", "canadian-raising"])
def test_a_run_of_no_trials_learns_nothing_and_is_judged_on_all_the_data(name):
    report = api.learn(api.load(name), "derive", trials=0).report
    assert (report["updates"], report["converged"]) == (0, False) and report["exceptions"]


def test_only_the_serial_theory_keeps_onsets_and_loses_codas():
    project = api.load("coda-onset")
    assert api.evaluate(project, inputs=["patka"])[0]["derivation"] != ["patka", "paHka", "paka"]
    learned, report = api.learn(project)
    assert report["converged"] and not api.learn(project.under("parallel")).report["converged"]
    [unheard] = api.evaluate(learned, inputs=["katpakta"])
    assert unheard["form"] == "kapata" and len(unheard["derivation"]) == 5
    languages = api.typology(project, theories=True)

    def loses_an_onset(language):
        """It drops the k of /patka/, though not that of /takap/."""
        return (language["outputs"][0], language["outputs"][7]) == (["pata"], ["takap"])

    assert any(map(loses_an_onset, languages["only_first"]))
    assert not any(map(loses_an_onset, languages["both"] + languages["only_second"]))
