"""The import preview, Read Differently and Reload."""

import shutil
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tests.gui.seen import cells, filled, strata
from workbench.formats import open_file, project_file
from workbench.formats.choices import Choices

KEPT = Path(__file__).parents[2] / "formats" / "as-kept"
DOUBTFUL = "word,variant,Hits,NoCoda,Max\ntak,tak,30,1,0\ntak,ta,700,0,1\ntak,odd,1,1,1\n"


def ask_to_open(user, path, text=None):
    if text:
        path.write_text(text, "utf-8")
    user.will_answer(path)
    user.press("Ctrl+O")
    return user.dialog()


def accept(user, preview):
    user.click(preview.open_button)
    user.wait(lambda: user.workspace and not QApplication.activeModalWidget())


def headings(view):
    model = view.model()
    return [
        model.headerData(each, view.horizontalHeader().orientation()) for each in range(model.columnCount())
    ]


def give_role(user, header, place, title):
    """Click a heading of the sheet, and then a role in the menu that opens."""
    middle = header.sectionViewportPosition(place) + header.sectionSize(place) // 2
    across = header.width() > header.height()
    user.click(header.viewport(), QPoint(middle, 8) if across else QPoint(8, middle))
    user.wait(QApplication.activePopupWidget)
    menu = QApplication.activePopupWidget()
    [action] = [each for each in menu.actions() if each.text() == title]
    user.click(menu, menu.actionGeometry(action).center())


def tableau_columns(user):
    return [label for stratum in strata(user) for label in stratum]


def test_a_solver_sheet_opens_at_once_and_a_role_corrected_afterwards_changes_the_tableau(user):
    user.open_file(KEPT / "solver-otsoft-layout.txt")
    assert (
        tableau_columns(user) == ["NoCoda", "Max"]
        and "Taken as calculations" in user.window.banner.label.text()
    )
    user.click(user.window.banner.offers[0])
    preview = user.dialog()
    assert headings(preview.sheet)[3:6] == ["D\nConstraint ▾", "E\nConstraint ▾", "F\nCalculation ▾"]
    assert "2 constraints, 1 tableau, 2 candidates" in preview.counts.text()
    preview.grab().save(str(user.folder / "preview.png"))
    give_role(user, preview.sheet.horizontalHeader(), 4, "Label")
    assert "1 constraint," in preview.counts.text()
    accept(user, preview)
    assert tableau_columns(user) == ["NoCoda"]
    assert filled(user.panel("editor").grid)[1] == ["", "ta", "70", "", "1"]
    user.press("Ctrl+Z")
    assert tableau_columns(user) == ["NoCoda", "Max"]


def test_a_doubt_opens_the_preview_and_reload_remembers_the_choices(user):
    preview = ask_to_open(user, path := user.folder / "own.csv", DOUBTFUL)
    assert user.workspace is None and "“Hits” was taken as the frequency" in preview.banner.label.text()
    assert headings(preview.sheet)[2] == "C\nFrequency? ▾"
    preview.grab().save(str(user.folder / "doubt.png"))
    user.choose(preview.boxes["column"], "Constraint")
    give_role(user, preview.sheet.verticalHeader(), 3, "Remark")
    assert preview.banner.isHidden() and "3 constraints, 1 tableau, 2 candidates" in preview.counts.text()
    accept(user, preview)
    editor = user.panel("editor")
    user.open_tab(editor.tabs, "Fixed rankings")
    user.click_cell(editor.grid, 0, 0)
    user.type("Max >> NoCoda\n")
    path.write_text(DOUBTFUL.replace("tak,ta,700", "tak,taka,2,0,0\ntak,ta,9"), "utf-8")
    user.press("Ctrl+R")
    assert filled(editor.grid) == [["Max ≫ NoCoda"]]
    user.open_tab(editor.tabs, "Tableaux")
    assert [row[1:4] for row in filled(editor.grid)] == [
        ["tak", "", "30"],
        ["taka", "", "2"],
        ["ta", "", "9"],
    ]


def test_a_saved_project_reloads_from_beside_itself_and_names_no_folder(user):
    accept(user, ask_to_open(user, path := user.folder / "own.csv", DOUBTFUL))
    path.write_text(DOUBTFUL.replace("700", "800"), "utf-8")
    user.press("Ctrl+R")
    assert cells(user.panel("editor").grid)[1][2] == "800"  # The same guess is not asked about again.
    user.will_answer(user.folder / "own.toml")
    user.press("Ctrl+S")
    assert user.folder.name not in (user.folder / "own.toml").read_text("utf-8")
    user.open_file(user.folder / "own.toml")
    path.write_text(DOUBTFUL.replace("700", "900"), "utf-8")
    user.menu("File", "Reload own.csv")
    assert cells(user.panel("editor").grid)[1][2] == "900"


def test_the_language_the_sheet_the_encoding_and_the_kind_can_be_chosen(user):
    preview = ask_to_open(user, KEPT / "language-column-ignored.csv")
    assert not preview.open_button.isEnabled() and "2 languages" in preview.banner.label.text()
    user.choose(preview.boxes["language"], "de")
    accept(user, preview)
    assert cells(user.panel("editor").grid)[0][0] == "y"

    preview = ask_to_open(user, KEPT / "cp1251-garbled.txt")
    assert cells(preview.sheet)[1][0] == "ход"
    user.choose(preview.boxes["encoding"], "Western (Windows)")
    assert cells(preview.sheet)[1][0] == "õîä"
    user.answer(preview, "Cancel")

    preview = ask_to_open(user, user.folder / "toy.txt", "S V O\nS Aux V\n")
    user.choose(preview.boxes["kind"], "Sentences")
    assert "2 sentences" in preview.counts.text()
    user.answer(preview, "Cancel")
    assert cells(user.panel("editor").grid)[0][0] == "y"

    user.open_file(shutil.copy(KEPT / "second-sheet.xlsx", user.folder / "book.xlsx"))
    user.menu("File", "Read Differently")
    user.wait(lambda: hasattr(QApplication.activeModalWidget(), "boxes"))  # A workbook is read in a worker.
    preview = user.dialog()
    user.choose(preview.boxes["sheet"], "scratch")
    user.wait(lambda: "No candidate is marked" in preview.notes.toPlainText())
    accept(user, preview)
    assert cells(user.panel("editor").grid)[1][1:3] == ["ta", ""]


def test_a_refused_table_can_be_put_right_in_the_preview(user):
    refusal = ask_to_open(user, user.folder / "own.csv", "input,output,freq,A,B\nx,a,1,1,l\nx,b,0,0,2\n")
    assert "“l” is not a count of marks" in refusal.text()
    user.answer(refusal, "Read Differently")
    preview = user.dialog()
    give_role(user, preview.sheet.horizontalHeader(), 4, "Remark")
    accept(user, preview)
    assert tableau_columns(user) == ["A"]


def test_a_tableau_pasted_as_latex_opens(user):
    QApplication.clipboard().setText((KEPT / "tabular.tex").read_text("utf-8"))
    user.press("Ctrl+Shift+V")
    user.wait(lambda: user.workspace)
    assert filled(user.panel("editor").grid) == [["/tak/", "tak", "", "1", ""], ["", "ta", "1", "", "1"]]


def test_a_remembered_encoding_that_is_unknown_can_be_replaced(user):
    data, project = Path(shutil.copy(KEPT / "cp1251-garbled.txt", user.folder)), user.folder / "own.toml"
    saved = project_file.dumps(open_file(data, Choices(encoding="cp1251")).document)
    project.write_text(saved.replace('"cp1251"', '"cyrilic"'), "utf-8")
    user.open_file(project)
    user.menu("File", "Read Differently")
    preview = user.dialog()
    assert "cyrilic" in preview.banner.label.text() and not preview.open_button.isEnabled()
    user.choose(preview.boxes["encoding"], "Western (Windows)")
    assert cells(preview.sheet)[1][0] == "õîä"


def test_return_opens_the_file_and_keeps_the_choices(user):
    preview = ask_to_open(user, KEPT / "cp1251-garbled.txt")
    user.choose(preview.boxes["encoding"], "Western (Windows)")
    user.click_cell(preview.sheet, 1, 0)
    user.press("Return")
    assert not QApplication.activeModalWidget()
    user.wait(lambda: user.workspace)
    assert cells(user.panel("editor").grid)[0][0] == "õîä"
