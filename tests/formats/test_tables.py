import csv
import io
import re
import unicodedata

import pytest

from tests.formats import samples
from tests.formats.samples import DEVOICING, NAMES, contents
from workbench.core.errors import InputError
from workbench.formats import open_file, open_text
from workbench.formats.families import with_families

LAYOUTS = {
    "OTSoft": samples.OTSOFT,
    "one header row": samples.OTSOFT.replace("\t\t\t*VC\tId\tMax\n", ""),
    "title in the corner": "Dutch" + samples.OTSOFT,
    "padded numbers": samples.OTSOFT.replace("\t1", "\t 1 ").replace("\t2", "\t 2 "),
    "asterisks": samples.OTSOFT.replace("\t\t2", "\t\t*!*"),
    "OT-Help": "\t1" + samples.OTSOFT[1:] + "[End of tableaux]\n[minimal weight]\t1\n",
    "OTWorkplace": "Dutch\tVT.ini\ninput\toutput\topt"
    + samples.OTSOFT[2:].replace("\t\t\t*VC\tId\tMax\n", ""),
    "input on a row of its own": samples.OTSOFT.replace("abd\tapt", "abd\n\tapt"),
    "frame": samples.FRAME,
    "frame from R": "".join(f'"{at or ""}",{row}\n' for at, row in enumerate(samples.FRAME.splitlines())),
    "frequency last": "".join(
        ",".join([*cells[:2], *cells[3:], cells[2]]) + "\n"
        for cells in csv.reader(io.StringIO(samples.FRAME))
    ),
    "classroom": samples.CLASSROOM,
    "handout": samples.HANDOUT,
    "hand in a column": "".join(
        re.sub(r"^(?:(\w\.(?: ☞)?) |(?=\w+\t\*V))", r"\1\t", row) + "\n"
        for row in samples.HANDOUT.splitlines()
    )
    .replace("\tbed\t*V", "bed\t\t*V")
    .replace("\tabd\t*V", "abd\t\t*V"),
    "remarks": samples.CLASSROOM.replace("Max\n", "Max,Notes\n").replace("*!,,\n", "*!,,,check this\n"),
}


def resaved(text, separator, **options):
    rows = csv.reader(io.StringIO(text), delimiter="\t" if "\t" in text else ",")
    csv.writer(out := io.StringIO(), delimiter=separator, lineterminator="\n", **options).writerows(rows)
    return out.getvalue()


SAVINGS = {
    "clean": str.encode,
    "commas": lambda text: resaved(text, ",").encode(),
    "semicolons": lambda text: resaved(text, ";").encode(),
    "all quoted": lambda text: resaved(text, ",", quoting=csv.QUOTE_ALL).encode(),
    "UTF-16": lambda text: resaved(text, "\t").replace("\n", "\r\n").encode("utf-16"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "empty rows": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "title": lambda text: ("Final devoicing, after the handout\n\n" + text).encode(),
    "margin": lambda text: "".join(f"\t{row}\t\t\n" for row in resaved(text, "\t").splitlines()).encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_however_saved_gives_the_same_project(tmp_path, layout, saving):
    (path := tmp_path / "table.xls").write_bytes(SAVINGS[saving](LAYOUTS[layout]))
    document = open_file(path).document
    assert [each.name for each in document.constraints] == NAMES
    assert contents(document) == DEVOICING


def read(*rows, header="\t\t\tA\tB"):
    return open_text("\n".join([header, *rows]), "t.txt")


def test_notes_say_what_was_read_and_assumed():
    document, notes = open_text("My title\n" + samples.OTSOFT)
    assert [each.label for each in document.constraints] == ["*VC", "Id", "Max"]
    assert "3 constraints, 2 tableaux, 5 candidates" in notes[0]
    assert "My title" in notes[1]
    assert "faithfulness, going by the name: Ident(voice), Max" in notes[2]


def test_no_winner_is_invented():
    document, notes = read("a\tb\t\t1", "\tc\t0\t\t1")
    assert not document.problem.data
    assert "No candidate is marked as a winner" in notes[1]


@pytest.mark.parametrize(
    ("rows", "sizes"),
    [
        (["a\tb\t1\t1", "\tc", "a\tb", "\tc\t1\t1"], [2, 2]),
        (["a\tb\t1\t1", "a\tc", "z\tb", "z\tc", "a\tb", "a\tc\t1"], [2, 2, 2]),
        (["a\tb\t1\t1", "a\tc", "a\tc\t1", "a\tb"], [2, 2]),
        (["[a\tb\t1\t1", "\tc", "[noise]\tb", "\tc"], [2, 2]),
    ],
)
def test_homographs_are_not_merged(rows, sizes):
    assert list(map(len, read(*rows).document.tableaux)) == sizes


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["a\tb\t1\t1", "", "\tc\t\t1\tl"], r"t.txt: row 4, column 5 \(B\): “l” is not a count"),
        (["a\tb\t1\t1 2\t1"], "row 2, column 4 .* “1 2”"),
        (["a\tb\t1\t1\t1", "\tc\t\tnot counted yet"], "row 3, column 4 .* “not counted yet”"),
        (["a\tb\tmany\t1"], r"row 2, column 3 \(frequency\): “many”"),
        (["a\tb\t-1\t1"], "cannot be negative"),
        (["a\tb\t1\t1\t1\t7"], "row 2, column 6: “7” is in a column that has no heading"),
        (["a\tb\t1\t1", "z\t\t1\t1"], "row 3, column 2 .* has no candidate"),
        (["\tb\t1\t1"], "comes before any input"),
        (["a\tb\t1,500\t1"], "whole number or a decimal"),
    ],
)
def test_a_bad_cell_is_named(rows, message):
    with pytest.raises(InputError, match=message):
        read(*rows)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["0,25", "1,500"], [0.25, 1.5]),
        (["0,25", "1.500"], [0.25, 1500]),
        (["1 500", "1,234,567"], [1500, 1234567]),
        (["25%", "75 %"], [0.25, 0.75]),
        (["TRUE", "FALSE"], [1, 0]),
    ],
)
def test_the_column_decides_what_a_number_means(cells, numbers):
    document = read(f"a;b;{cells[0]};0,5", f";c;{cells[1]};;1", header=";;;A;B").document
    assert contents(document) == [("a", [("b", numbers[0], [0.5, 0]), ("c", numbers[1], [0, 1])])]


def test_a_lone_continental_thousand_is_not_read_as_a_decimal():
    with pytest.raises(InputError, match="whole number or a decimal"):
        read("a;b;1.500;1", ";c;20;;1", header=";;;A;B")


def test_a_bad_cell_does_not_turn_the_first_tableau_into_a_title():
    with pytest.raises(InputError, match=r"row 2, column 2 .* “about 1”"):
        open_text(samples.CLASSROOM.replace("bét,1", "bét,about 1"))


def test_a_markdown_table():
    rows = [f"| {' | '.join(row.split(','))} |" for row in samples.FRAME.splitlines()]
    assert contents(open_text("\n".join([rows[0], "|---|:-:|", *rows[1:]])).document) == DEVOICING


def test_a_stress_mark_is_not_a_quotation_mark():
    document = read('ta\t"ta.ta\t1\t1', '\tta."ta\t\t\t1', '\ttata"\t\t1').document
    assert document.tableaux[0].forms == ('"ta.ta', 'ta."ta', 'tata"')


@pytest.mark.parametrize("text", [samples.STAIRCASE, samples.HGR])
def test_an_overt_form_counts_once_however_many_parses_it_has(text):
    document = open_text(text).document
    [datum] = document.problem.data
    assert (datum.form, datum.frequency) == ("[L1 L]", 1)
    assert [document.tableaux[0].forms[row] for row in datum.parses] == ["[(L1) L]", "[(L1 L)]"]


def test_parses_that_disagree_on_their_frequency_are_refused():
    with pytest.raises(InputError, match=r"row 4, .* 0\.5 here and 1 above"):
        open_text(samples.HGR.replace("1\t1\t0", "0.5\t1\t0"))


def test_hgr_entities_and_tableau_frequencies():
    text = "input\toutput\tprobability\ttab.prob\tA\na\tk&aacute;\t0.75\t8\t1\na\t&not\t0.25\t8\t0\n"
    assert contents(open_text(text).document) == [("a", [("ká", 6, [1]), ("&not", 2, [0])])]


@pytest.mark.parametrize(
    "text", [samples.ERCS, "input\twinner\tloser\tA\tB\tC\nx\ta\tb\tW\tL\n\ta\tc\te\tW\tL\n"]
)
def test_comparative_rows_become_pairs(text):
    problem = open_text(text).document.problem
    assert [(erc.w, erc.l) for erc in (problem.pair(at).erc for at in (0, 1))] == [
        ((0,), (1,)),
        ((1,), (2,)),
    ]


def test_negative_marks_are_violations_unless_some_mark_is_positive():
    rows = ["a\tb\t1\t-1", "\tc\t\t\t-2"]
    assert read(*rows).document.tableaux[0].violations.tolist() == [[1, 0], [0, 2]]
    assert read(*rows, "\td\t\t1").document.tableaux[0].violations.tolist() == [[-1, 0], [0, -2], [1, 0]]


def test_a_table_with_no_header_is_not_taken_for_sentences(tmp_path):
    (path := tmp_path / "t.txt").write_text("bed bet 1 0 1\nbed bed 0 1 0\n")
    with pytest.raises(InputError, match="no header"):
        open_file(path)


@pytest.mark.parametrize(
    "name", ["Parse", "Fill", "Id (asp)", "F(ant)", "F:Stress", "MAX-IO", "IO-Ident", "*Map(b-v)"]
)
def test_names_of_faithfulness(name):
    assert with_families([name])[0].family == "faithfulness"


@pytest.mark.parametrize(
    "name", ["*Matrix", "Parse-syll", "FtBin", "Idiom", "M:Max", "Maximal", "Link", "Depth"]
)
def test_names_of_markedness(name):
    assert with_families([name])[0].family == "markedness"


def test_a_frequency_column_that_could_be_a_constraint_is_pointed_out():
    def notes(heading, second):
        return " ".join(open_text(f"input,output,{heading},Q\npat,pa,1,0\npat,pata,{second},1\n").notes)

    assert "“P” was taken as the frequency." in notes("P", 0)
    assert "“Weight” was taken as the frequency, which gives some inputs several" in notes("Weight", 2)
    assert "taken as the frequency" not in notes("count", 0)
