from dataclasses import replace
from itertools import product
from math import factorial

import numpy as np
import pytest
from hypothesis import given, settings

from tests.core.ot.brute_force import languages, optimal, rankings, satisfying
from tests.core.ot.systems import STRESS_INPUTS, from_ercs, independent, named_table, problems, stress
from workbench.bundled import GRAMMARS
from workbench.core.errors import InputError
from workbench.core.ot.analysis.limits import TooLarge
from workbench.core.ot.analysis.t_order import t_order
from workbench.core.ot.analysis.target import rich_base, with_target
from workbench.core.ot.analysis.typology import exploring, typology
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.formats import open_file


def outputs(found, language):
    return tuple(found.possible[index][row] for index, row in enumerate(found.winners[language]))


@settings(max_examples=200)
@given(problems())
def test_languages_and_counts_are_those_of_trying_every_ranking(problem):
    found = typology(problem)
    assert {outputs(found, each): found.rankings[each] for each in range(len(found))} == languages(problem)
    assert list(found.rankings) == sorted(found.rankings, reverse=True)


@settings(max_examples=30)
@given(problems())
def test_a_languages_conditions_allow_just_its_rankings(problem):
    found, size = typology(problem), len(problem.constraints)
    for language in {0, len(found) - 1}:
        assert satisfying(found.conditions(language).skeletal, size) == {
            order
            for order in rankings(size, problem.fixed)
            if tuple(optimal(each.violations, order) for each in problem.tableaux) == outputs(found, language)
        }


@given(problems())
def test_the_t_order_is_every_implication_that_is_not_trivial(problem):
    every = [{(index, rows[0]) for index, rows in enumerate(language)} for language in languages(problem)]
    mappings = set.union(*every)
    assert {tuple(line) for line in t_order(typology(problem)).tolist()} == {
        (*given, *implied)
        for given, implied in product(mappings, mappings - set.intersection(*every))
        if given != implied and all(implied in each for each in every if given in each)
    }


def test_cv_syllables():
    document = OtDocument.generated("cv-syllables")
    assert [len(typology(rich_base(document, longest))) for longest in (2, 3, 5)] == [11, 12, 12]
    assert sorted(typology(rich_base(document, 5)).rankings) == [2, 6, 7, 7, 8, 8, 8, 9, 9, 16, 16, 24]


def test_cv_syllables_have_four_inventories_and_nine_types():
    found = typology(rich_base(OtDocument.generated("cv-syllables"), 5))
    place = {tableau.input: index for index, tableau in enumerate(found.problem.tableaux)}
    inventories, types = set(), set()
    for rows in found.winners:
        heard = {found.output(index, row, overt=True) for index, row in enumerate(rows)}
        inventories.add(frozenset(each for form in heard for each in form.split(".")) - {"", "∅"})
        types.add(tuple(found.output(place[each], rows[place[each]]) for each in ("V", "CVC")))
    assert (len(inventories), len(types)) == (4, 9)


@pytest.mark.parametrize(("options", "footed", "overt"), [({}, 4013, 2830), ({"trochaic": True}, 5607, 3008)])
def test_metrical_stress(options, footed, overt):
    found = typology(stress(**options).problem)
    assert (len(found), len(found.sounding_alike), found.total) == (footed, overt, factorial(12))


def test_clausal_subjects():
    problem = open_file(GRAMMARS / "subjects.toml").document.problem
    assert len(typology(replace(problem, sources=problem.sources[:1], data=()))) == 2
    assert len(typology(problem)) == 6


@pytest.mark.parametrize("trochaic", [False, True])
def test_latin_needs_secondary_stresses_unless_trochaic_is_used(trochaic):
    latin = {each.input: each.form for each in open_file(GRAMMARS / "latin.toml").document.entries}
    found = typology(stress(trochaic=trochaic).problem)
    places = [STRESS_INPUTS.index(each) for each in latin]
    heard = [
        "/".join(found.output(index, found.winners[language, index], overt=True) for index in places)
        for language, *_ in found.sounding_alike
    ]
    wanted = "/".join(latin.values())
    assert (len(latin), wanted in heard) == (28, trochaic)
    assert trochaic or [each.replace("2", "") for each in heard].count(wanted) == 12


def footings(length):
    """Strings of o (unfooted), X (a foot of one syllable), I (an iamb) and T (a trochee)."""
    if length <= 0:
        return [""] * (length == 0)
    return [head + rest for head in "oXIT" for rest in footings(length - 1 - (head in "IT"))]


def ngx_marks(footing):
    sizes = [1 + (each in "IT") for each in footing]
    feet = [place for place, each in enumerate(footing) if each != "o"]
    left, right = sum(sum(sizes[:each]) for each in feet), sum(sum(sizes[each + 1 :]) for each in feet)
    return [footing.count("o"), len(feet) - footing.count("I"), len(feet) - footing.count("T"), left, right]


@pytest.mark.parametrize("lengths", [(3, 4), (2, 3, 4, 5, 6)])
def test_ngx(lengths):
    tableaux = {
        str(size): {each: ngx_marks(each) for each in footings(size) if each.strip("o")} for size in lengths
    }
    assert len(typology(named_table("Parse Iamb Troch AFL AFR", tableaux).problem)) == 12


def test_fixed_rankings_that_affect_no_winner_cost_nothing():
    names = " ".join(f"C{each}" for each in range(62))
    found = typology(
        from_ercs(names, "WL" + "e" * 60, fixed=[(each, each + 1) for each in range(2, 62, 2)]).problem
    )
    assert found.rankings == (factorial(62) // 2**31,) * 2


def test_a_large_typology_reports_progress_and_stops_at_its_cap():
    reports = []
    with pytest.raises(TooLarge, match="cap of 20 MB"):
        for progress in exploring(independent(30).problem, memory=20):
            reports.append(progress.share)
    assert reports
    assert reports == sorted(reports)


def test_circular_fixed_rankings_are_refused():
    with pytest.raises(InputError, match="circle"):
        typology(from_ercs("A B", "WL", fixed=[(0, 1), (1, 0)]).problem)


def test_too_many_inputs_are_refused():
    with pytest.raises(TooLarge, match="2,500 inputs"):
        rich_base(OtDocument.generated("cv-syllables"), 40)


@pytest.mark.parametrize(
    "document",
    [
        independent(3),
        OtDocument.generated("cv-syllables", entries=(Entry("VCVC"), Entry("C"))),
        OtDocument.generated("metrical-stress", entries=(Entry("L H L"), Entry("L L")), hidden=True),
    ],
)
def test_a_language_becomes_the_target_and_is_learned(document):
    found = typology(document.problem)
    for language in (0, len(found) - 1):
        target = with_target(document, found, language)
        again = typology(target.problem)
        assert found.rankings[language] in np.array(again.rankings)[again.attested]
        assert list(target.learn())[-1].outcome.converged


def test_a_target_from_the_rich_base_keeps_the_projects_other_inputs():
    document = OtDocument.generated("cv-syllables", entries=(Entry("VCVC", ".V.CVC.", 1),))
    target = with_target(replace(document, position=3), typology(rich_base(document, 1)), 0)
    assert [(each.input, each.frequency) for each in target.entries] == [("C", 1), ("V", 1), ("VCVC", 0)]
    assert target.position == 0
