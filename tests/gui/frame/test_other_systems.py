"""What Windows and macOS need. `tools/windows.sh` runs these on Windows's own Python."""

import subprocess
import sys

import psutil
from PySide6.QtGui import QAction, QFileOpenEvent, QImage
from PySide6.QtWidgets import QApplication

from tests.gui.seen import filled
from workbench.bundled import GRAMMARS


def test_only_settings_about_and_quit_go_to_the_application_menu_of_a_mac(user):
    user.open_example("cv-syllables")
    role = QAction.MenuRole
    commands = user.window.menus.commands | user.workspace.transport.commands
    placed = {role.PreferencesRole, role.AboutRole, role.QuitRole}
    assert {name: each.menuRole() for name, each in commands.items() if each.menuRole() in placed} == {
        "settings": role.PreferencesRole,
        "about": role.AboutRole,
        "quit": role.QuitRole,
    }


def test_command_and_the_delete_key_of_a_mac_deletes_rows(user):
    user.open_example("cv-syllables")
    grid = user.panel("editor").grid
    before = filled(grid)
    user.click_cell(grid, 0, 0)
    user.press("Ctrl+Backspace")
    assert filled(grid) == before[1:] and grid.model().rowCount() == len(before)


def test_a_file_dropped_on_the_icon_of_a_mac_opens(user):
    application = QApplication.instance()
    application.installEventFilter(user.window)
    application.sendEvent(application, QFileOpenEvent(str(GRAMMARS / "variation.toml")))
    application.removeEventFilter(user.window)
    user.wait(lambda: user.window.windowTitle().startswith("variation"))


def test_an_exported_picture_draws_japanese(tmp_path):
    """Boxes for missing letters would all be alike, whatever the order of the letters."""

    def picture(word):
        (tmp_path / "in.csv").write_text(f"input,candidate,winner,A\nx,{word},1,\nx,y,,1\n", "utf-8")
        command = sys.executable, "-m", "workbench", "convert", "in.csv", f"{word}.png"
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        return QImage(str(tmp_path / f"{word}.png"))

    assert picture("日本") != picture("本日")


def test_the_processes_of_an_experiment_end_with_a_worker_that_is_killed():
    """Stop kills a worker that does not answer, and on Windows its children keep its id as their parent's."""
    code = (
        "import time; from workbench.core.parallel import on_this_machine\n"
        "for _ in on_this_machine(time.sleep, [0, 600, 600], 2, in_order=True): print(flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as worker:
        worker.stdout.readline()
        children = psutil.Process(worker.pid).children()
        worker.kill()
        assert len(children) >= 2
        assert worker.stdout.read() == b""  # The pipe closes only once they have all gone.
