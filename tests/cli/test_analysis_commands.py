from math import factorial

import pytest

from tests.core.ot.systems import from_ercs, named_table
from workbench import api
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
        (["typology", "metrical-stress", "--memory", 1], "cap of 1 MB"),
        (["typology", "subjects", "--longest", 3], "only a generated system"),
        (["typology", "subjects", "--target", 99, "never.toml"], "no language 99"),
        (["analyse", "english"], "Parsifal project"),
    ],
)
def test_refusals(workbench, arguments, complaint):
    assert complaint in workbench(*arguments, status=2)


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
