"""Someone opens a colleague's large file, edits it, is interrupted by a crash, and carries on."""

import os
import subprocess
import sys

import numpy as np

from tests.gui.seen import caption

FIRST_SITTING = """
import sys
from pathlib import Path
from PySide6.QtTest import QTest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from workbench.gui.frame.window import MainWindow

application = QApplication([])
window = MainWindow(Path(sys.argv[1]))
window.show()
window.opener.open(Path(sys.argv[2]))
while not window.workspace or not window.workspace.panel("editor").grids:
    application.processEvents()
grid = window.workspace.panel("editor").grid
QTest.keyClick(grid, "z")
QTest.keyClick(grid.indexWidget(grid.currentIndex()), Qt.Key.Key_Tab)
application.exec()
"""


def colleagues_file(path, constraints=80, inputs=200, candidates=60):
    random, names = np.random.default_rng(0), "\t".join(f"C{each}" for each in range(constraints))
    lines = [f"\t\t\t{names}"] * 2
    for number in range(inputs):
        rows = sorted((random.random((candidates, constraints)) < 0.1).astype(int).tolist())
        for place, marks in enumerate(rows):
            head = ("", f"out{place}", "") if place else (f"in{number}", "out0", "1")
            lines.append("\t".join([*head, *map(str, marks)]))
    path.write_text("\r\n".join(lines), "utf-16")
    return path


def test_work_comes_back_after_the_program_is_killed(new_user, qtbot, tmp_path):
    original = colleagues_file(tmp_path / "from a colleague.txt")
    before = original.read_bytes()
    command = [sys.executable, "-c", FIRST_SITTING, tmp_path / "home", original]
    with subprocess.Popen(command, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"}) as program:
        try:
            qtbot.waitUntil(lambda: any(tmp_path.glob("home/recovery/*/*.toml")), timeout=120_000)
        finally:
            program.kill()

    user = new_user()
    user.look("1-offered")
    [card] = user.window.start_page.recovered
    assert card.accessibleName() == "from a colleague"
    user.click(card)
    user.wait(lambda: user.workspace)
    grid = user.panel("editor").grid
    assert grid.model().index(0, 0).data() == "z" and grid.model().rowCount() == 12_001
    assert user.window.isWindowModified()

    user.run_to_end("rcd")
    user.look("2-carrying-on")
    assert caption(user).startswith("Learned")
    user.will_answer(tmp_path / "mine.toml")
    user.press("Ctrl+S")
    user.menu("File", "Close Project")
    assert user.window.start_page.recovered == [] and original.read_bytes() == before
