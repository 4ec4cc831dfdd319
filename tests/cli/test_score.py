from dataclasses import replace

import openpyxl
import pytest
from msgspec.structs import replace as amended

from tests.syntax_samples import PAIRS, PROJECT, RIGHT, TREEBANK, conllu, project
from workbench import api, formats
from workbench.core.parsifal.grammar.sentences import MinimalPair
from workbench.formats.writers import report


@pytest.fixture
def file(tmp_path):
    def write(text, name="data.txt", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return write


def test_a_treebank_is_scored_without_its_punctuation_or_the_child(workbench, file):
    found = workbench("score", PROJECT, "--data", file(TREEBANK), "--json")
    assert (found["sentences"], found["words"]) == (2, 9)
    lenient = replace(project(), learned=amended(project().learned, nearest=True))
    assert api.score(lenient, file(conllu(RIGHT) + conllu("the/2/det the/0/root")))["accepted"] == 0.5
    assert (found["uas"], found["las"], found["baseline"]) == (8 / 9, 7 / 9, 2 / 9)
    assert {"relation": "det", "words": 1, "uas": 0} in found["relations"]
    assert found == api.score(project(), file(TREEBANK))
    child = workbench("score", PROJECT, "--data", file(TREEBANK), "--speaker", "Target_Child", "--json")
    assert (child["sentences"], child["uas"]) == (1, 1)
    assert "88.9% of heads are right" in workbench("score", PROJECT, "--data", file(TREEBANK))


def test_pairs_are_scored_by_phenomenon_and_a_tie_counts_a_half(workbench, file):
    assert workbench("score", PROJECT, "--data", file(PAIRS), "--json") == {
        "accuracy": 2.5 / 4,
        "pairs": 4,
        "phenomena": [
            {"phenomenon": "order", "pairs": 2, "accuracy": 1},
            {"phenomenon": "<b>odd", "pairs": 2, "accuracy": 0.25},
        ],
    }
    assert ["order", "2", "100.0%"] in map(
        str.split, workbench("score", PROJECT, "--data", file(PAIRS)).split("\n")
    )


def test_a_project_is_scored_on_its_own_data_unless_a_file_is_named(workbench, file, tmp_path):
    trees, both = tmp_path / "trees.toml", tmp_path / "both.toml"
    workbench("convert", PROJECT, trees, "--data", file(TREEBANK), "--as", "treebank")
    workbench("convert", trees, both, "--data", file(PAIRS))
    assert api.load(both).training == project().training
    assert {"uas", "accuracy"} <= workbench("score", both, "--json").keys()
    assert "uas" not in workbench("score", both, "--data", file(PAIRS), "--json")
    page = report.write(api.load(both)).data.decode()
    assert "88.9% of heads" in page and "&lt;b&gt;odd" in page


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('Good,Bad,Phenomenon\r\n"Sue, go.",*Go Zoë the.,order\r\n', "utf-8-sig"),
        ("good;bad;phenomenon\nSue, go.;Go Zoë the.;order\n", "cp1252"),
        (
            "My pairs\n\n\tUngrammatical\tGrammatical sentence\tParadigm\n1\tGo Zoë the.\tSue, go.\torder\n",
            "utf-16",
        ),
        ("sentence_good\tsentence_bad\tUID\tnotes\nSue, go.\tGo Zoë the.\torder\nTotal\n", "utf-8"),
        ("| good | bad | phenomenon |\n|---|---|---|\n| Sue, go. | \\*Go Zoë the. | order |\n", "utf-8"),
    ],
)
def test_pairs_are_read_as_people_save_them(file, text, encoding):
    document = formats.open_file(file(text, encoding=encoding)).document
    assert document.pairs == (MinimalPair("Sue, go.", "Go Zoë the.", "order"),)


def test_pairs_are_found_on_any_sheet_of_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Collected in class"])
    sheet = book.create_sheet("Pairs")
    for line in PAIRS.splitlines():
        sheet.append(line.split("\t"))
    book.save(tmp_path / "pairs.xlsx")
    assert api.score(project(), tmp_path / "pairs.xlsx")["pairs"] == 4


def test_pairs_with_no_header_are_read_when_they_are_named_so(workbench, file):
    path = file("Sue will see Mary.\tSue the will see Mary the.\n")
    assert workbench("score", PROJECT, "--data", path, "--as", "minimal-pairs", "--json")["accuracy"] == 1


def test_constraints_called_good_and_bad_do_not_make_minimal_pairs(file):
    path = file("input\tcandidate\tfrequency\tGood\tBad\na\tb\t1\t0\t1\na\tc\t0\t*\t\n")
    assert formats.open_file(path).document.kind == "ot"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (conllu("Sue/_/_ will/_/_ see/_/_"), "it has no trees to score against"),
        ("Sue will see Mary.\n", "neither a treebank in CoNLL-U, nor a table of minimal pairs"),
        ("good\tbad\n", "there are no minimal pairs"),
        ("good,bad\nSue, go.,Go the.\n", "row 2, column 3"),
        (conllu(RIGHT) + "1\tSue\n", "line 7"),
        ("", "empty"),
    ],
)
def test_unusable_data_are_named(workbench, file, text, cause):
    message = workbench("score", PROJECT, "--data", file(text), status=2)
    assert "data.txt: " in message and cause in message


def test_a_project_that_cannot_be_scored_says_why(workbench, file):
    assert "--data" in workbench("score", PROJECT, status=2)
    assert "suit a Parsifal project" in workbench("score", "cv-syllables", "--data", file(PAIRS), status=2)
    assert "suit a Parsifal project" in workbench("learn", "cv-syllables", "--data", file(PAIRS), status=2)
