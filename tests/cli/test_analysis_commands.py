from math import factorial

import pytest

from tests.core.ot.systems import from_ercs, gang_effect, named_table
from workbench import api
from workbench.core.errors import InputError
from workbench.formats.project_file import dumps


@pytest.fixture
def saved(tmp_path):
    def save(document):
        (tmp_path / "project.toml").write_text(dumps(document), "utf-8")
        return tmp_path / "project.toml"

    return save


def test_a_paradox_is_a_finding(workbench):
    report = workbench("analyse", "ranking-paradox", "--json")
    assert not report["consistent"]
    assert report["conflict"] == [
        {"input": "tula", "winner": "ˈtule", "loser": "ˈtuli", "w": ["Ident(high)"], "l": ["*Mid"]},
        {"input": "kune", "winner": "ˈkuni", "loser": "ˈkune", "w": ["*Mid"], "l": ["Ident(high)"]},
    ]
    assert report["bounded"][0] == {"input": "somi", "form": "ˈsoma", "kind": "simple", "by": ["ˈsomi"]}
    assert "only if Ident(high) dominates *Mid" in workbench("analyse", "ranking-paradox")


def test_bases_with_their_reasons(workbench, saved):
    path = saved(from_ercs("A B C [b]", "WLee", "eWLe", fixed=[(2, 3)]))
    report = workbench("analyse", path, "--json", "--ercs")
    assert report["skeletal_basis"][0] == {"w": ["A"], "l": ["B"]}
    assert report["most_informative_basis"][0] == {"w": ["A"], "l": ["B", "C", "[b]"]}
    assert (report["rankings"], len(report["ercs"])) == (1, 2)
    text = workbench("analyse", path, "--ercs")
    assert "A ≫ B\n      for in1, good1 beats bad1" in text
    assert "C ≫ [b]\n      fixed: C ≫ [b]" in text


def test_a_conflict_with_a_fixed_ranking(workbench, saved):
    report = workbench("analyse", saved(from_ercs("A B", "WL", fixed=[(1, 0)])), "--json")
    assert (len(report["conflict"]), report["conflict_fixed"]) == (1, [["B", "A"]])


def test_overt_data_report_the_parses_that_were_analysed(workbench):
    report = workbench("analyse", "metrical-stress", "--json")
    assert report["consistent"]
    assert all("(" in each["form"] for each in report["parses"])


@pytest.mark.parametrize(("name", "count", "size"), [("cv-syllables", 12, 5), ("metrical-stress", 4013, 12)])
def test_the_examples_typologies(workbench, name, count, size):
    report = workbench("typology", name, "--json")
    assert len(report["languages"]) == count
    assert sum(each["rankings"] for each in report["languages"]) == factorial(size)
    assert {len(each["winners"]) for each in report["languages"]} == {len(report["inputs"])}


def test_languages_are_filtered_by_parse_or_overt_form(workbench):
    def outputs(wish):
        report = workbench("typology", "cv-syllables", "--json", "--where", wish)
        return {each["winners"][report["inputs"].index("VC")] for each in report["languages"]}

    assert outputs("vc=._V.<C>") == {".□V.⟨C⟩"}
    assert outputs("VC=CVCV") == {".□V.C□."}


def test_forms_may_hold_an_equals_sign(workbench, saved):
    path = saved(named_table("A B", {"a=la": {"a=l": [0, 1], "a=la": [1, 0]}}))
    assert "found in 1 language, from 50.0%" in workbench("typology", path, "--where", "a=la=a=l")
    assert "has no candidate “x”" in workbench("typology", path, "--where", "a=la=x", status=2)


def test_the_t_order(workbench):
    implication = {"if": {"input": "tula", "form": "ˈtule"}, "then": {"input": "kune", "form": "ˈkune"}}
    assert implication in workbench("typology", "ranking-paradox", "--t-order", "--json")["t_order"]
    assert "if tula → ˈtule, then kune → ˈkune" in workbench("typology", "ranking-paradox", "--t-order")


def test_a_language_is_saved_as_a_target(workbench, tmp_path):
    workbench("typology", "cv-syllables", "--longest", 3, "--target", 5, tmp_path / "five.toml")
    languages = workbench("typology", tmp_path / "five.toml", "--json")["languages"]
    assert [each["number"] for each in languages if each["attested"]] == [5]
    assert workbench("learn", tmp_path / "five.toml", "--json")["converged"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["typology", "metrical-stress", "--memory", 1, "--sample", 0], "cap of 1 MB"),
        (["typology", "metrical-stress", "--sample", 10, "--t-order"], "only a sample"),
        (["typology", "metrical-stress", "--sample", 10**8], "rankings at most"),
        (["typology", "coda-onset", "--sample", 10], "parallel OT can be sampled"),
        (["typology", "metrical-stress", "--theory", "hg"], "more than 50,000 languages"),
        (["typology", "metrical-stress", "--theory", "hg", "--longest", 3, "--memory", 1], "cap of 1 MB"),
        (["typology", "subjects", "--longest", 3], "only a generated system"),
        (["typology", "subjects", "--target", 99, "never.toml"], "no language 99"),
        (["analyse", "english"], "Parsifal project"),
    ],
)
def test_refusals(workbench, arguments, complaint):
    assert complaint in workbench(*arguments, status=2)


def test_a_typology_past_its_cap_is_sampled_and_still_answers_exactly(workbench):
    command = "typology", "metrical-stress", "--memory", 1
    found = workbench(*command, "--json")
    assert found["rankings"] is None and found["sample"]["rankings"] == 10_000
    assert sum(each["share"] for each in found["languages"]) == pytest.approx(1)
    wishes = "--where", "L L=L1 L", "--where", "L L L=L L1 L"
    assert workbench(*command, *wishes, "--json")["together"]["possible"]
    printed = workbench(*command, *wishes, "--where", "L L=L L1")
    assert printed.startswith("A sample") and "no ranking gives L L → L1 L and L L → L L1 together" in printed


def test_two_sets_of_constraints_are_compared(workbench):
    sets = "Onset, NoCoda, Parse, FillNuc, FillOns", "Onset, Parse, FillNuc, FillOns"
    command = "typology", "cv-syllables", "--longest", 3, "--compare", sets[0]
    found = workbench(*command, "--compare", sets[1], "--json")
    assert found == api.typology(api.load("cv-syllables"), longest=3, compare=sets)
    assert (found["rankings"], len(found["both"]) + len(found["only_first"])) == ([120, 24], 12)
    assert workbench(*command, "--compare", sets[1]).startswith(found["message"])
    assert "two sets" in workbench(*command, status=2)
    assert "no constraint “Max”" in workbench(*command, "--compare", "Max", status=2)
    assert "does not go with" in workbench(*command, "--compare", sets[1], "--t-order", status=2)


def test_harmonic_grammar_is_set_beside_ot(workbench):
    command = "typology", "cv-syllables", "--longest", 3
    ranked, found = workbench(*command, "--json"), workbench(*command, "--theory", "hg", "--json")
    assert found == api.typology(api.load("cv-syllables"), longest=3, theory="hg")
    assert (len(found["languages"]), found["ot_languages"], found["rankings"]) == (23, 12, 120)
    weights = [each.pop("weights") for each in found["languages"]]
    assert {tuple(each) for each in weights} == {("Onset", "NoCoda", "Parse", "FillNuc", "FillOns")}
    assert found["languages"][:12] == ranked["languages"]
    assert {(each["rankings"], each["skeletal_basis"]) for each in found["languages"][12:]} == {(0, None)}
    assert "12 in OT too, from 120 rankings, and 11 only in HG" in workbench(*command, "--theory", "hg")
    with pytest.raises(InputError, match="no theory “maxent”; choose ot or hg"):
        api.typology(api.load("cv-syllables"), theory="maxent")


def test_a_language_that_needs_weights_is_found_saved_and_evaluated(workbench, saved, tmp_path):
    command, target = ("typology", saved(gang_effect()), "--theory", "hg"), tmp_path / "three.toml"
    text = workbench(*command, "--where", "bad=bad", "--where", "badz=bats", "--target", 3, target)
    assert "found in 1 language, only in HG." in text
    assert "Language 3: HG only, no ranking, fits the data" in text
    assert "Weights: Ident=3, <Voice>=2" in text and "Ranking:" not in text
    optima = workbench("evaluate", target, "--weights", "Ident=3, <Voice>=2", "--json")["optima"]
    assert [each["form"] for each in optima] == ["bad", "bats"]
    assert workbench("learn", target, "--learner", "hg", "--json")["converged"]


def test_weights_break_some_implications_of_ot(workbench, saved):
    command = "typology", saved(gang_effect()), "--t-order"
    ranked, weighted = workbench(*command), workbench(*command, "--theory", "hg")
    assert "if bad → bad, then badz → badz" in ranked and "if bad → bad," not in weighted
    assert "if bad → bat, then badz → bats" in weighted


def test_two_sets_are_compared_in_harmonic_grammar(workbench, saved):
    sets = "--compare", "Ident, <Voice>", "--compare", "Ident"
    found = workbench("typology", saved(gang_effect()), "--theory", "hg", *sets, "--json")
    assert found["only_first"] == [
        {"outputs": [["bat"], ["bats"]], "rankings": [1, 0]},
        {"outputs": [["bad"], ["bats"]], "rankings": [0, 0]},
    ]
    assert "those of HG" in found["message"]
