"""Control characters and blanks in places where readers and writers must not trip over them."""

import openpyxl
import pytest

from tests.formats.samples import contents
from workbench.core.errors import InputError
from workbench.formats import export, open_file, open_text
from workbench.formats.writers import workbook
from workbench.formats.writers.plain_table import PlainTable

SOFT_BREAK = "\v"  # what Word and PowerPoint leave for a line break within a paragraph


def test_a_label_with_a_control_character_goes_into_a_workbook(tmp_path):
    rows = f"speaker,input,output,freq,A,B\nAnn{SOFT_BREAK}Lee,a,b,1,1,0\nAnn{SOFT_BREAK}Lee,a,c,0,0,1\n"
    export(open_text(rows).document, path := tmp_path / "a.xlsx")
    assert open_file(path).document.tableaux[0].labels == {"speaker": ("Ann Lee", "Ann Lee")}


def test_a_web_page_may_have_a_control_character_after_a_line_break():
    page = f"<table><tr><td>/tak/<td>No<br>{SOFT_BREAK}Coda<tr><td>tak<td>*!<tr><td>☞ ta<td></table>"
    document = open_text(page).document
    assert document.constraints[0].name == "No Coda"
    assert contents(document) == [("/tak/", [("tak", 0, [1]), ("ta", 1, [0])])]


def test_a_ucla_constraint_with_a_blank_tier_is_named():
    with pytest.raises(InputError, match=r"line 1: .* is not a constraint with its tier"):
        open_text("*[+son]\t(tier= )\t1\n")


def test_an_empty_list_is_an_empty_worksheet(tmp_path):
    (path := tmp_path / "a.xlsx").write_bytes(workbook.write_table(PlainTable("Nothing", [], [])).data)
    assert not list(openpyxl.load_workbook(path).active.values)
