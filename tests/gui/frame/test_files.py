import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.gui.seen import filled, message, strata
from workbench.bundled import GRAMMARS
from workbench.gui import theme
from workbench.gui.frame.crashes import report_exceptions
from workbench.gui.frame.saving import save

TABLE = "\t\t\t*Coda\tMax\n\t\t\t*Coda\tMax\npat\tpa\t1\t\t1\n\tpat\t\t1\t\n"


def edited_example(user):
    user.open_example("cv-syllables")
    user.click_cell(user.panel("editor").grid, 5, 0)
    user.type("CCCV\n")
    assert user.window.isWindowModified()


def save_as(user, path):
    user.will_answer(path)
    user.press("Ctrl+S")


def drop(user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(9, 9), *how))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(9, 9), *how))
    user.qtbot.wait(20)


def test_an_example_is_saved_as_a_copy_and_listed_as_recent(user, tmp_path):
    original = (GRAMMARS / "cv-syllables.toml").read_bytes()
    edited_example(user)
    save_as(user, tmp_path / "mine")
    assert not user.window.isWindowModified() and user.window.windowTitle().startswith("mine")
    assert (GRAMMARS / "cv-syllables.toml").read_bytes() == original
    user.menu("File", "Close Project")
    user.qtbot.wait(10)
    user.click(user.window.start_page.recent[0])
    assert filled(user.panel("editor").grid)[-1][0] == "CCCV"


def test_work_is_not_lost_without_asking_even_in_a_cell_still_being_typed(user, tmp_path):
    user.open_example("cv-syllables")
    user.click_cell(user.panel("editor").grid, 5, 0)
    user.type("CCCV")
    user.will_answer("Cancel")
    assert not user.window.close()
    user.will_answer("Save", tmp_path / "kept.toml")
    assert user.window.close()
    assert "CCCV" in (tmp_path / "kept.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "cause"), [("format = 99\n", "newer"), ("format = 1\nkind = 'o", "damaged")]
)
def test_a_file_that_cannot_be_read_leaves_the_open_project_alone(user, tmp_path, text, cause):
    edited_example(user)
    (tmp_path / "bad.toml").write_text(text)
    drop(user, tmp_path / "bad.toml")
    assert cause in message(user)
    assert filled(user.panel("editor").grid)[-1][0] == "CCCV" and user.window.isWindowModified()


def test_a_dropped_table_opens_and_save_never_overwrites_it(user, tmp_path):
    (tmp_path / "codas.txt").write_text(TABLE)
    drop(user, tmp_path / "codas.txt")
    assert strata(user) == [["*Coda", "Max"]] and "2 candidates" in user.window.banner.label.text()
    save_as(user, tmp_path / "codas.toml")
    assert (tmp_path / "codas.txt").read_text("utf-8") == TABLE and (tmp_path / "codas.toml").exists()


def test_a_table_on_the_clipboard_opens_from_the_start_page(user):
    QApplication.clipboard().setText(TABLE)
    user.press("Ctrl+V")
    assert strata(user) == [["*Coda", "Max"]] and user.window.isWindowModified()


def test_loading_data_asks_which_language(user, tmp_path):
    (tmp_path / "two.tsv").write_text("language\tinput\tovert\nleft\tL L\tL1 L\nright\tL L\tL L1\n")
    user.open_example("metrical-stress")
    user.will_answer(tmp_path / "two.tsv")
    user.menu("File", "Load Data")
    preview = user.dialog()
    user.choose(preview.boxes["language"], "right")
    user.click(preview.open_button)
    assert filled(user.panel("editor").grid) == [["L L", "L L1", "1"]]


def test_a_file_changed_by_something_else_is_not_overwritten_without_asking(user, tmp_path):
    edited_example(user)
    save_as(user, path := tmp_path / "shared.toml")
    path.write_text("theirs")
    for answer, kept in (("Cancel", True), ("Overwrite", False)):
        user.will_answer(answer)
        user.press("Ctrl+S")
        assert (path.read_text("utf-8") == "theirs") == kept


def test_a_failed_save_leaves_the_file_whole_and_the_work_open(user, tmp_path, monkeypatch):
    user.open_example("cv-syllables")
    save_as(user, path := tmp_path / "full.toml")
    before = path.read_bytes()
    user.run_to_end()

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    user.press("Ctrl+S")
    assert "not saved" in message(user)
    assert path.read_bytes() == before and user.window.isWindowModified() and len(strata(user)) == 3


def test_a_recovery_copy_is_kept_only_while_there_is_unsaved_work(new_user, tmp_path):
    user = new_user()
    edited_example(user)
    user.wait(lambda: list(tmp_path.glob("home/recovery/*/*.toml")))
    assert new_user().window.start_page.recovered == []  # Its program is still running.
    user.will_answer(tmp_path / "saved.toml")
    save(user.window)
    assert not list(tmp_path.glob("home/recovery/*/*.toml"))


def test_opening_a_project_offers_the_copy_that_a_crash_left(user, tmp_path):
    edited_example(user)
    (left := tmp_path / "home/recovery/gone").mkdir(parents=True)
    save_as(user, left / "codas.toml")
    (tmp_path / "codas.txt").write_text(TABLE)
    drop(user, tmp_path / "codas.txt")
    user.answer(user.dialog(), "Yes")
    assert filled(user.panel("editor").grid)[-1][0] == "CCCV" and user.window.isWindowModified()


def test_a_tableau_behind_another_tab_is_exported_as_it_now_is(user):
    user.open_example("cv-syllables")
    user.panel("analysis")
    user.run_to_end()
    user.menu("File", "Export", "This Tableau", "Copy as LaTeX")
    latex = QApplication.clipboard().text()
    assert latex.index("FillNuc") < latex.index("Parse")


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_gives_details_to_copy_and_the_project_survives(user, monkeypatch):
    edited_example(user)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_exceptions(user.window)
    QTimer.singleShot(0, lambda: 1 / 0)
    user.answer(user.dialog(), "Copy Details")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert filled(user.panel("editor").grid)[-1][0] == "CCCV"


def test_appearance_and_zoom_are_remembered(new_user):
    user = new_user()
    user.open_example("subjects")
    size, caption = user.panel("editor").font().pointSizeF(), user.panel("tableau").caption
    height, bar = caption.height(), user.workspace.transport.learner.height()
    user.menu("View", "Appearance", "Dark")
    user.menu("View", "Larger Text")
    user.wait(lambda: user.workspace.transport.learner.height() > bar)
    assert caption.height() > height and user.panel("editor").grid.font().pointSizeF() > size
    user.window.close()
    again = new_user()
    again.open_example("cv-syllables")
    assert theme.colours() is theme.DARK and again.panel("editor").font().pointSizeF() > size


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display or these libraries")
@pytest.mark.parametrize("broken", ["", "libEGL.so.1", "libxcb-icccm.so.4"])
def test_when_no_window_can_open_the_program_says_what_to_do(broken, tmp_path):
    environment = {
        name: each for name, each in os.environ.items() if "DISPLAY" not in name and "QT_" not in name
    }
    if broken:
        (tmp_path / broken).touch()
        environment |= {"LD_LIBRARY_PATH": str(tmp_path), "DISPLAY": ":0"}
    command = [sys.executable, "-m", "workbench"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert (
        f"{broken}:" in done.stderr and "apt install" in done.stderr
        if broken
        else "no display" in done.stderr
    )
