import csv

import openpyxl
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtWidgets import QApplication

from tests.core.ot.systems import from_ercs
from tests.gui.export.test_export_menu import shown
from tests.gui.seen import cells
from workbench.formats.project_file import dumps
from workbench.gui.export import tables


def typology(user):
    panel = user.panel("typology")
    user.wait(lambda: panel.current)
    return panel


def test_the_export_menu_offers_the_tables_on_show(user, tmp_path):
    user.open_example("cv-syllables")
    table = typology(user).languages
    user.will_answer(tmp_path / "languages")
    user.menu("File", "Export", "This Table", "Languages", "Export as Excel workbook")
    user.wait(lambda: shown(user, "Exported languages.xlsx"))
    head, *rows = openpyxl.load_workbook(tmp_path / "languages.xlsx").active.values
    assert head[:2] == ("Language", "Rankings")
    assert [list(map(str, row)) for row in rows] == cells(table)


def test_a_right_click_copies_a_list(user):
    user.open_example("cv-syllables")
    inputs = user.panel("tableau").inputs
    point = inputs.viewport().rect().center()
    click = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, inputs.viewport().mapToGlobal(point))
    QApplication.sendEvent(inputs.viewport(), click)
    menu = QApplication.activePopupWidget()
    user.click(menu, menu.actionGeometry(menu.actions()[0]).center())
    model = inputs.model()
    user.wait(QGuiApplication.clipboard().text)
    assert QGuiApplication.clipboard().text().splitlines() == [
        model.index(row).data() for row in range(model.rowCount())
    ]


def test_a_table_that_changes_while_it_is_read_is_not_copied(user, monkeypatch):
    monkeypatch.setattr(tables, "_SLICE_SECONDS", -1)  # One row at a time, as if it were very large.
    user.open_example("metrical-stress")
    inputs = user.panel("tableau").inputs
    tables.copy_rows(inputs)
    user.controller.edited.emit()
    user.wait(lambda: shown(user, "The table changed while it was being read."))
    assert not QGuiApplication.clipboard().text()


def test_a_large_table_is_copied_and_exported_whole(user, tmp_path):
    ercs = ["ee" * each + "WL" + "ee" * (8 - each) for each in range(9)]
    document = from_ercs(" ".join(f"C{each}" for each in range(18)), *ercs * 5)
    (path := tmp_path / "large.toml").write_text(dumps(document), "utf-8")
    user.open_file(path)
    typology(user)
    user.menu("File", "Export", "This Table", "Languages", "Copy Whole Table")
    user.wait(lambda: shown(user, "Copied 512 rows."))
    user.will_answer(tmp_path / "large.csv")
    user.menu("File", "Export", "This Table", "Languages", "Export as CSV")
    user.wait(lambda: shown(user, "Exported large.csv"))
    rows = list(csv.reader((tmp_path / "large.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 1 + 512
    assert rows == [line.split("\t") for line in QGuiApplication.clipboard().text().splitlines()]


def test_the_editor_exports_the_rows_that_its_filter_shows(user, tmp_path):
    editor = user.open_text("\t\t\tMax\npat\tpa\t1\t1\n\tpat\t\t\ntak\tta\t1\t1\n\ttak\t\t\n")
    user.press("Ctrl+F")
    user.type("tak")
    user.click(editor.finder.only)
    user.will_answer(tmp_path / "some.csv")
    user.menu("File", "Export", "This Table", "Tableaux", "Export as CSV")
    user.wait(lambda: shown(user, "Exported some.csv"))
    lines = (tmp_path / "some.csv").read_text("utf-8-sig").splitlines()
    assert lines == ["Input,Candidate,Winner,Max", "tak,ta,1,1", ",tak,,"]
