import zipfile
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from tests.formats import samples
from tests.formats.samples import contents
from workbench.core.errors import InputError
from workbench.core.ot.grammars.weights import Weights
from workbench.formats import export, open_file, open_text
from workbench.formats.choices import Choices, doubts_in

HEADER = ["input", "output", "opt", "A", "B"]


def workbook(path, sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_otworkplace_data_sheet_is_chosen_and_clitics_stay_text(tmp_path):
    sheets = {
        "Toy.#": [HEADER, ["derived", "x", None, 1]],
        "Toy.vt": [["Toy", "VT.ini"], HEADER, ["ka", "=la", 1, 1], [], [None, "=-ing", None, None, 2.0]],
    }
    document, notes = open_file(workbook(tmp_path / "a.xlsx", sheets))
    assert contents(document) == [("ka", [("=la", 1, [1, 0]), ("-ing", 0, [0, 2])])]
    assert "Read the sheet “Toy.vt”" in notes[-1]


def test_a_bad_cell_is_named_though_another_sheet_would_do(tmp_path):
    sheets = {"One": [HEADER, ["a", "b", 1, 1, "?"]], "Two": [HEADER, ["a", "b", 1, 1]]}
    with pytest.raises(InputError, match=r"a\.xlsx: sheet “One”: row 2, column 5 \(B\): “\?”"):
        open_file(workbook(tmp_path / "a.xlsx", sheets))


def test_a_workbook_that_unpacks_too_far_is_refused(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 2**25)
    with pytest.raises(InputError, match="unpacks to 32 MB"):
        open_file(path)


def test_a_workbook_holds_everything_about_the_constraints_and_no_formula(tmp_path):
    document = open_text(samples.OTSOFT.replace("apt", "=la").replace("\tbe\t", "\t#N/A\t")).document
    first = replace(document.constraints[0], definition="=No.", family="faithfulness", mu=1.5, sigma=2.0)
    document = replace(
        document,
        constraints=(first, *document.constraints[1:]),
        fixed=((0, 1),),
        start=Weights((1.5, 0, 2), "hg"),
    )
    path = tmp_path / "a.xlsx"
    assert export(document, path) == ()
    assert replace(open_file(path).document, about=document.about) == document
    cells = [cell for sheet in openpyxl.load_workbook(path) for row in sheet.rows for cell in row]
    assert {cell.data_type for cell in cells if isinstance(cell.value, str)} == {"s"}


@pytest.mark.parametrize("name", ["old.xls", "open.ods"])
def test_other_kinds_of_workbook(name):
    document = open_file(Path(__file__).parent / "as-kept" / name).document
    assert contents(document) == [("tak", [("tak", 3, [1, 0]), ("tə", 1.234, [0, 1])])]


def solver_sheet(path):
    """Its headings say nothing, and no value is stored, so only the formulas can tell."""
    rows = [[None, None, None, "NoCoda", "Max", "a", "b", "c"], [None, None, None, 2, 1]]
    for row, cells in ((3, ["tak", "tak", 3, 1, None]), (4, [None, "ta", 7, None, 1])):
        rows.append([*cells, f"=SUMPRODUCT(D$2:E$2,D{row}:E{row})", f"=EXP(-F{row})", f"=G{row}/(G3+G4)"])
    rows += [[], [None, None, None, None, "Likelihood:", "=SUMPRODUCT(C3:C4,H3:H4)"]]
    return workbook(path, {"Answer Report 1": [["Microsoft Excel Answer Report"]], "Model": rows})


def test_formulas_say_which_columns_are_calculations(tmp_path):
    document, notes = open_file(solver_sheet(tmp_path / "a.xlsx"))
    assert contents(document) == [("tak", [("tak", 3, [1, 0]), ("ta", 7, [0, 1])])]
    assert document.start == Weights((2, 1), "maxent") and not doubts_in(notes)


def test_marks_that_a_formula_has_worked_out_are_marks(tmp_path):
    rows = [
        HEADER,
        ["pat", "pat", 1, '=IF(RIGHT(B2)="t",1,"")'],
        [None, "pa", None, '=IF(RIGHT(B3)="t",1,"")', 1],
    ]
    stored = {b"</f><v /></c>": b"</f><v>1</v></c>", b'<c r="D3">': b'<c r="D3" t="str">'}
    with (
        zipfile.ZipFile(workbook(tmp_path / "a.xlsx", {"S": rows})) as unworked,
        zipfile.ZipFile(tmp_path / "b.xlsx", "w") as worked,
    ):
        for name in unworked.namelist():
            data = unworked.read(name).replace(b"<v></v>", b"<v />")
            for old, new in stored.items():
                data = data.replace(old, new, 1)
            worked.writestr(name, data)
    assert contents(open_file(tmp_path / "b.xlsx").document) == [
        ("pat", [("pat", 1, [1, 0]), ("pa", 0, [0, 1])])
    ]


def test_two_sheets_of_tableaux_are_a_doubt(tmp_path):
    path = workbook(tmp_path / "a.xlsx", {name: [HEADER, ["a", name, 1, 1]] for name in ("One", "Two")})
    assert "“One”, and not “Two”" in doubts_in(open_file(path).notes)[0]
    document, notes = open_file(path, Choices(sheet="two"))
    assert document.tableaux[0].forms == ("Two",) and not doubts_in(notes)


def test_one_far_cell_does_not_fill_the_memory(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="limit"):
        open_file(tmp_path / "a.xlsx")
