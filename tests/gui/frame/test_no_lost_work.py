"""Nothing that a user has typed, fitted, run or begun to export goes without a question."""

import subprocess
import sys

import psutil
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from tests.gui.panels.experimenting import run, set_number, start_long_experiment
from tests.gui.seen import cells, filled

TABLE = "\t\t\tA\tB\npat\tpa\t1\t\t1\n\tpat\t\t3\t\ntap\tta\t1\t\t1\n\ttap\t\t1\t\n"


@pytest.mark.parametrize(
    ("row", "column", "keys", "expected"),
    [
        (1, 1, "new\n", [["pat", "pa"], ["", "new"], ["", "pat"], ["tap", "ta"], ["", "tap"]]),
        (0, 1, "new\n", [["pat", "new"], ["", "pa"], ["", "pat"], ["tap", "ta"], ["", "tap"]]),
        (2, 0, "new\n", [["pat", "pa"], ["", "pat"], ["tap", "new"], ["", "ta"], ["", "tap"]]),
    ],
)
def test_typing_after_insert_row_goes_into_the_new_row(user, row, column, keys, expected):
    grid = user.open_text(TABLE).grid
    user.click_cell(grid, row, column)
    user.press("Ctrl+I")
    user.type(keys)
    assert [each[:2] for each in filled(grid)] == expected
    assert [each[1] for each in filled(grid) if each[2]] == ["pa", "ta"]


def test_the_rows_stay_put_when_warnings_clear(user):
    editor = user.open_text(
        TABLE + "".join(f"\tc{at}\t\t{at + 2}\t\n" for at in range(60)) + "\ttwin\t\t\t1\n"
    )
    grid, last = editor.grid, editor.grid.model().index(64, 3)
    user.wait(editor.problems.isVisible)
    user.click_cell(grid, 65, 3)
    user.click_cell(grid, 64, 3)
    assert user.window.banner.isVisible()

    def place():
        return grid.viewport().mapToGlobal(grid.visualRect(last).center())

    before = place()
    user.type("5\t")
    user.wait(editor.problems.isHidden)
    user.qtbot.wait(50)
    assert user.window.banner.isHidden() and place() == before


def test_a_pattern_asks_before_it_replaces_typed_marks(user):
    editor = user.open_text(TABLE)
    user.open_tab(editor.tabs, "Constraints")
    for answer, pattern in [("No", ""), ("Yes", "[pt]#")]:
        user.click_cell(editor.grid, 0, 3)
        user.type("[pt]#\n")
        box = user.dialog()
        assert "disagrees with what you typed in 1 cell" in box.text()
        user.answer(box, answer)
        assert filled(editor.grid)[0][3] == pattern
    user.click_cell(editor.grid, 0, 3)
    user.press("Delete")
    user.open_tab(editor.tabs, "Tableaux")
    assert [row[3] for row in filled(editor.grid)] == ["", "3", "", "1"]


def test_load_data_keeps_the_fitted_grammar_and_scores_that(user):
    user.open_text("\t\t\tA\tB\nx\ta\t9\t\t1\n\tb\t1\t1\t\n")
    user.run_to_end()
    (data := user.folder / "new.tsv").write_text("input\toutput\tfrequency\nx\ta\t6\nx\tb\t4\nx\tzz\t1\n")
    user.will_answer(data)
    user.press("Ctrl+D")
    panel = user.panel("frequencies")
    user.wait(lambda: panel.found)
    assert "learned before the project changed account for 70.0%" in panel.summary.text()
    user.open_tab(user.panel("editor").tabs, "Left out")
    assert filled(user.panel("editor").grid) == [["x", "zz", "1"]]
    tabs = user.panel("editor").tabs.tabBar()
    assert all(tabs.rect().contains(tabs.tabRect(each)) for each in range(tabs.count()))


def test_priors_with_no_header_are_asked_about(user):
    user.open_text(TABLE)
    (priors := user.folder / "p.txt").write_text("A\t0\t8\nB\t0\t2\n")
    user.will_answer(priors)
    user.press("Ctrl+D")
    preview = user.dialog()
    user.choose(preview.boxes["priors"], "2σ², as in the MaxEnt Grammar Tool")
    user.click(preview.open_button)
    user.open_tab(user.panel("editor").tabs, "Constraints")
    assert [row[-1] for row in filled(user.panel("editor").grid)] == ["2", "1"]


def test_the_english_lexicon_is_one_click_away(user):
    editor = user.open_text("The dog slept.\nThe cat saw the dog.\n")
    assert filled(editor.grids["lexicon"]) == []
    [offer] = (each for each in user.window.banner.offers if "English" in each.text())
    user.click(offer)
    assert "dog" in [row[0] for row in filled(editor.grids["lexicon"])] and user.window.banner.isHidden()


def test_an_experiments_results_are_asked_about_saved_and_can_be_watched_again(user):
    user.open_example("metrical-stress")
    panel = user.panel("experiment")
    set_number(user, panel.form.count, 2)
    run(user, panel)
    results = cells(panel.table)
    user.will_answer("Save", user.folder / "kept.toml")
    user.menu("File", "Close Project")
    user.open_file(user.folder / "kept.toml")
    panel = user.panel("experiment")
    assert cells(panel.table) == results and len(results) == 6 and not user.window.isWindowModified()
    user.click_cell(panel.table, 4, 0)
    user.press("Return")
    user.wait(lambda: user.controller.at_end)
    assert user.controller.step.note == results[4][-1]


def test_quitting_asks_about_a_running_experiment(user):
    panel = start_long_experiment(user, seeds=500)
    user.will_answer("Cancel")
    user.press("Ctrl+Q")
    assert user.window.isVisible() and panel.task.running
    user.will_answer("Stop It", "Cancel")
    user.press("Ctrl+Q")
    assert (
        user.window.isVisible() and len(user.controller.document.experiment.results) == panel.runs.rowCount()
    )


def test_quitting_waits_for_an_export(user):
    user.open_example("metrical-stress")
    user.will_answer(user.folder / "all.pdf")
    user.menu("File", "Export", "All Tableaux", "PDF")
    asked = []

    def watch():
        # The focus also changes while the file dialog is being destroyed, when listing children can crash.
        if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            asked.append(box.text())

    QApplication.instance().focusChanged.connect(watch)
    user.press("Ctrl+Q")
    QApplication.instance().focusChanged.disconnect(watch)
    assert "all.pdf is still being exported" in asked[0]
    assert not user.window.isVisible() and (user.folder / "all.pdf").read_bytes().startswith(b"%PDF")


def test_export_all_tableaux_follows_the_comparative_box(user):
    user.open_text(TABLE)
    user.click(user.panel("tableau").comparative, QPoint(8, 10))
    user.will_answer(path := user.folder / "all.html")
    user.menu("File", "Export", "All Tableaux", "Web page")
    user.wait(lambda: "Exported" in user.window.banner.label.text())
    assert path.read_text("utf-8").count(">W<") == 2


def test_a_click_on_a_tick_box_or_space_unticks_it(user):
    user.open_example("metrical-stress")
    starts = user.panel("experiment").form.starts
    box = starts.view.visualRect(starts.view.model().index(0)).topLeft() + QPoint(9, 8)
    for ticked in (2, 3):
        user.click(starts.view.viewport(), box)
        assert len(starts.ticked) == ticked
    user.press("Space")
    assert starts.view.model().index(0).data(Qt.ItemDataRole.CheckStateRole) == Qt.CheckState.Unchecked


def test_switching_projects_while_the_inventory_follows_a_run(user):
    for _ in range(3):
        user.open_example("metrical-stress")
        panel = user.panel("inventory")
        user.window.show_session(None)
        panel._work()  # As its timer may, in the moment before the panel is deleted.
    user.open_example("cv-syllables")
    panel = user.panel("inventory")
    user.wait(lambda: "outputs from 30 inputs" in panel.summary.text())


def test_a_busy_worker_ends_with_a_killed_window():
    code = (
        "import threading, time; from workbench.project import workers\n"
        "list(workers.stream(abs, (1,), threading.Event()))\n"
        "print(next(iter(workers._everyone)).process.pid, flush=True)\n"
        "list(workers.stream(time.sleep, (600,), threading.Event()))"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as window:
        worker = psutil.Process(int(window.stdout.readline()))
        psutil.wait_procs([worker], timeout=0.5)
        window.kill()
        assert window.stdout.read() == b""  # The pipe closes only once the worker has gone too.
