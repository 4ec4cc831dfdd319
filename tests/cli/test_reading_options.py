"""--as, --sheet, --column and the other options on how FILE and its data are read."""

from pathlib import Path

import pytest

KEPT = Path(__file__).parents[1] / "formats" / "as-kept"


@pytest.mark.parametrize("command", ["show", "evaluate", "learn", "analyse", "typology", "sweep", "convert"])
def test_every_command_asks_for_a_language_and_takes_one(workbench, tmp_path, command):
    arguments = [
        command,
        KEPT / "language-column-ignored.csv",
        *[tmp_path / "out.csv"] * (command == "convert"),
    ]
    assert "add --language en or --language de" in workbench(*arguments, status=2)
    workbench(*arguments, "--language", "de")


def test_show_gives_labels_and_weights_and_follows_a_chosen_role(workbench):
    shown = workbench("show", KEPT / "subject-item-columns.txt", "--column", "Max=label", "--json")
    assert shown["constraints"] == ["NoCoda"]
    assert shown["tableaux"][1]["candidates"][1]["labels"] == {"Subject": "2", "Item": "1", "Max": "1"}
    assert workbench("show", KEPT / "solver-otsoft-layout.txt", "--json")["weights"] == {
        "NoCoda": 1.5,
        "Max": 0.5,
    }
    assert "weights" not in workbench(
        "show", KEPT / "solver-otsoft-layout.txt", "--row", "2=ignore", "--json"
    )


def test_encoding_and_kind(workbench):
    shown = workbench("show", KEPT / "cp1251-garbled.txt", "--encoding", "cp1252", "--json")
    assert shown["tableaux"][0]["input"] == "õîä"
    assert "not in utf-8" in workbench("show", KEPT / "cp1251-garbled.txt", "--encoding", "utf-8", status=2)
    assert "no encoding" in workbench("show", KEPT / "cp1251-garbled.txt", "--encoding", "runes", status=2)
    assert len(workbench("show", KEPT / "pairs-with-spaces.txt", "--as", "pairs", "--json")["tableaux"]) == 2


def test_a_choice_goes_to_the_file_that_it_fits(workbench, tmp_path):
    (data := tmp_path / "heard.csv").write_text("word,said\ntak,tak\n")
    roles = ("--column", "word=input", "--column", "said=output")
    report = workbench(
        "learn", KEPT / "second-sheet.xlsx", "--sheet", "data", "--data", data, *roles, "--json"
    )
    assert report["strata"] == [["Max"], ["NoCoda"]]
    assert "no column “Dep”" in workbench(
        "learn", KEPT / "second-sheet.xlsx", "--data", data, *roles, "--column", "Dep=label", status=2
    )
    assert "this is a project" in workbench("show", "subjects", "--sheet", "data", status=2)
    assert "then a role" in workbench("show", data, "--column", "word", status=2)
