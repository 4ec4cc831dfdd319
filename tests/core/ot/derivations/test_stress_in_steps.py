"""Stress in steps and on the grid, against the published typologies of Lamont and of Gordon."""

from dataclasses import replace

import pytest

from workbench import api
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.project.ot_edits import with_switched_off


def published_derivations(corpora):
    """His file repeats the last form of a derivation, and lists the inputs of 2 to 9 syllables in turn."""
    lines = (corpora / "ot/typologies/lamont-serial-footing.tsv").read_text("utf-8").splitlines()
    derivations = [tuple(each.strip().split(" -> ")[:-1]) for each in lines if " -> " in each]
    return {tuple(derivations[start : start + 8]) for start in range(0, len(derivations), 8)}


def test_the_serial_typology_has_every_derivation_of_lamonts(corpora):
    found = api.typology(api.load("serial-footing"))
    languages = [tuple(map(tuple, each["derivations"])) for each in found["languages"]]
    assert (len(languages), found["overt_languages"]) == (265, 230)
    assert set(languages) == published_derivations(corpora)
    assert sum(each["rankings"] for each in found["languages"]) == found["rankings"] == 3_628_800


def test_each_of_lamonts_languages_is_learned_from_its_stresses_alone(corpora):
    project, heard = api.load("serial-footing"), str.maketrans("FTtiI", "SSssS")
    for language in sorted(published_derivations(corpora))[::5]:
        forms = [each[-1].translate(heard) for each in language]
        entries = tuple(Entry("s" * len(each), each, 1) for each in forms)
        learned, report = api.learn(replace(project, entries=entries))
        assert report["converged"] and [each["overt"] for each in api.evaluate(learned)] == forms


def test_the_grid_has_gordons_languages(corpora):
    lines = (corpora / "ot/typologies/gordon2002-languages.tsv").read_text("utf-8").splitlines()
    rows = [each.split("\t") for each in lines[1:]]

    def languages(*off):
        found = api.typology(with_switched_off(api.load("stress-grid"), off), longest=8)
        return {tuple(each["winners"]) for each in found["languages"]}

    assert len(languages()) == 302 and languages() == {tuple(each[1:]) for each in rows}
    one_at_a_time = languages("Align-x2-L") | languages("Align-x2-R")
    assert len(one_at_a_time) == 152 and one_at_a_time == {
        tuple(each[1:]) for each in rows if each[0] == "yes"
    }


def test_the_marks_of_the_grid():
    project = OtDocument.generated("stress-grid", entries=(Entry("7"),))
    tableau = project.generator.every_candidate("σ" * 7)
    marks = dict(
        zip(
            (each.name for each in project.constraints),
            tableau.violations[tableau.forms.index("2201000")],
            strict=True,
        )
    )
    assert marks == {
        **{
            "Align-x1-L": 4,
            "Align-x1-R": 14,
            "Align-x2-L": 2,
            "Align-x2-R": 0,
            "AlignEdges": 1,
            "NonFinality": 0,
        },
        **{"*Clash": 1, "*Lapse": 2, "*ExtLapse": 1, "*LapseLeft": 0, "*LapseRight": 1, "*ExtLapseRight": 1},
    }


@pytest.mark.parametrize(("main", "last"), [("free", "(L2 L) (L1 L)"), ("fixed", "(L1 L) (L2 L)")])
def test_the_books_feet_are_built_one_at_a_time_and_the_user_says_whether_main_stress_moves(main, last):
    project = OtDocument.generated(
        "metrical-stress", {"serial": True, "main": main}, entries=(Entry("L L L L"),)
    )
    [optimum] = api.evaluate(project, "FtBin, FtNonfinal >> Parse >> AllFeetLeft >> MainRight")
    assert optimum["derivation"] == ["L L L L", "(L1 L) L L", last]
