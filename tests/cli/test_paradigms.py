"""Paradigms in files and on the command line."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from tests.core.ot.words import words
from workbench import api
from workbench.cli.app import run
from workbench.core.ot.paradigms.table import Morpheme
from workbench.formats import open_text, project_file
from workbench.formats.choices import doubts_in
from workbench.formats.writers.report import write as write_report

TABLE = "gloss\tsg\tpl\nwheel\trat\trada\nadvice\trat\trata\nday\ttak\ttaɡa\nsock\tsok\t\nhouse\tdom\tdoma\n"


def forms(project):
    return [(each.stem.name, *each.cells) for each in project.paradigms.rows]


@pytest.mark.parametrize(
    "text",
    [
        TABLE.replace("\t", ","),
        TABLE.replace("\t", ";").replace("\n", "\r\n"),
        "\ufeffNouns\n\n" + TABLE.replace("gloss", "Gloss"),
        TABLE.replace("sok\t\n", "sok\t—\n"),
        "".join(
            "\t".join([*cells[1:], cells[0]]) + "\n"
            for cells in (line.split("\t") for line in TABLE.splitlines())
        ),
        "".join(
            f"| {line.replace(chr(9), ' | ')} |\n"
            for line in TABLE.replace("pl\n", "pl\n---\t---\t---\n").splitlines()
        ),
    ],
)
def test_a_table_is_read_as_people_save_it(text):
    imported = open_text(text)
    assert forms(imported.document) == forms(open_text(TABLE).document) and not doubts_in(imported.notes)
    assert [each.name for each in imported.document.paradigms.affixes] == ["sg", "pl"]


def test_a_table_with_no_glosses_is_a_doubt():
    imported = open_text("singular\tplural\nrat\trada\nles\tleza\nkot\tkota\n")
    assert forms(imported.document)[0] == ("", "rat", "rada") and doubts_in(imported.notes)


def test_the_report_has_the_lexicon_the_predictions_and_the_exceptions(workbench, tmp_path):
    Path(table := tmp_path / "table.tsv").write_text(TABLE, "utf-8")
    report = workbench("learn", table, "--save", tmp_path / "saved.toml", "--json")
    assert [(each["morpheme"], each["underlying"]) for each in report["lexicon"]][::3] == [
        ("wheel", "rad"),
        ("sock", "sok"),
        ("pl", "…a"),
    ]
    assert (
        report["predictions"] == [{"row": "sock", "column": "pl", "form": "soka"}]
        and report["exceptions"] == []
    )
    assert (
        workbench("evaluate", tmp_path / "saved.toml", "--input", "dod", "--json")["optima"][0]["overt"]
        == "dot"
    )
    assert workbench("analyse", tmp_path / "saved.toml", "--json")["consistent"]
    assert "wheel     rad         rat, rad" in workbench("learn", table)


@pytest.mark.parametrize(
    ("row", "status", "message"),
    [
        ("cat\tkot\tkota\tkotu", 2, "row 7, column 4: “kotu” is in a column that has no heading"),
        ("cat\tkota", 0, "ragged: there is no cell at row 7, column 3 (pl)"),
        ("cat\tkot\tko§a", 0, "Row 6 (cat), pl: “ko§a”: “§” is not in the feature table"),
    ],
)
def test_a_bad_cell_is_named(capsys, tmp_path, row, status, message):
    Path(table := tmp_path / "table.tsv").write_text(f"{TABLE}{row}\n", "utf-8")
    with pytest.raises(SystemExit) as stopped:
        run(["learn", str(table)])
    assert stopped.value.code == status and message in capsys.readouterr().err


def test_a_suggestion_from_the_library_comes_first_and_resolves_the_conflict(workbench):
    first, *others = workbench("suggest", "english-inflection", "--json")["suggestions"]
    assert (first["name"], first["library"], first["conflicts_left"]) == ("OCP-Sibilant", True, 0)
    assert {"input": "pæs+z", "winner": "pæsəz", "loser": "pæss"} in first["settles"]
    assert others and not any(each["library"] for each in others)


def test_a_constraint_is_suggested_for_a_typed_table_and_for_a_gen_that_lacks_a_change():
    typed = open_text(
        "\t\t\tIdent\t*VoiObs\nrad\trat\t1\t1\t\n\trad\t\t\t1\nrada\trada\t1\t\t1\n\trata\t\t1\t\n"
    ).document
    names = [each["name"] for each in api.suggest(typed)["suggestions"]]
    assert "*FinalVoice" in names
    advice = api.suggest(words([("rad", "rat"), ("rad+a", "rada")], ["*FinalVoice", "Max"]))
    assert [each["name"] for each in advice["suggestions"]] == ["Ident(voice)"]
    assert api.suggest(api.load("final-devoicing"))["suggestions"] == []


def test_several_languages_of_paradigms_are_swept(tmp_path):
    rows = [f"{language}\t{line}" for language in "AB" for line in TABLE.splitlines()[1:]]
    Path(table := tmp_path / "table.tsv").write_text(
        "\n".join(["language\tgloss\tsg\tpl", *rows, ""]), "utf-8"
    )
    runs = api.sweep(api.load("german-devoicing"), table, ["discover"], jobs=1)["runs"]
    assert [(each["language"], each["converged"]) for each in runs] == [("A", True), ("B", True)]


def test_a_report_has_the_lexicon():
    text = write_report(api.learn(api.load("german-devoicing")).project)[0].decode()
    assert "raːt ~ raːd" in text and "fɛlt" in text and "markedness, found" in text


def test_a_project_keeps_its_pins_its_findings_and_its_blank_rows():
    project = project_file.read(Path(__file__).parent.parent / "formats" / "format-4" / "paradigms.toml")
    assert [tuple(each)[1:] for each in project.paradigms.stems][:2] == [("rad", False), ("rat", True)]
    assert [each.found for each in project.constraints] == [True, True] and not any(
        project.paradigms.rows[-1].cells
    )
    assert project_file.loads(project_file.dumps(project)) == project


@pytest.mark.parametrize("command", [["analyse"], ["typology"], ["learn", "--learner", "edcd"]])
def test_nothing_is_concluded_from_paradigms_that_have_no_lexicon_yet(workbench, command):
    assert "no underlying forms yet" in workbench(*command, "english-inflection", status=2)


@pytest.mark.parametrize("analysis", [api.analyse, api.typology])
def test_an_analysis_tells_of_a_cell_that_it_could_not_read(capsys, analysis):
    project = api.learn(open_text(f"{TABLE}cat\tkot\tko§a\n").document).project
    capsys.readouterr()
    analysis(project)
    assert "Row 6 (cat), pl: “ko§a”" in capsys.readouterr().err


def test_an_analysis_tells_of_an_underlying_form_that_it_could_not_read(capsys):
    project = api.learn(open_text(TABLE).document).project
    first, *others = project.paradigms.rows
    rows = (first._replace(stem=Morpheme("wheel", "ra§", pinned=True)), *others)
    api.analyse(replace(project, paradigms=replace(project.paradigms, rows=rows)))
    assert "/ra§/: “§” is not in the feature table" in capsys.readouterr().err


def test_a_report_has_the_options_that_the_learner_found():
    project = replace(api.learn(open_text(TABLE).document).project, found_options={"free": "continuant"})
    assert re.search(
        r"Features that change freely</td><td[^>]*>continuant<", write_report(project)[0].decode()
    )
