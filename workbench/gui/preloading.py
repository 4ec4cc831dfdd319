"""Loads what projects will need, and starts a worker, while the user reads the start page."""

import gc
import threading
from collections.abc import Iterator
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QElapsedTimer, QObject, QTimer
from PySide6.QtWidgets import QApplication, QStyle

_FIRST_PAINT_MS = 100
_WORK_MS, _REST_MS = 10, 5
_WITHOUT_QT = (
    *("project.opening", "formats.preview", "formats.project_file.ot"),
    *(f"core.ot.generators.{each}" for each in ("syllables", "stress", "words")),
    *("formats.project_file.parsifal", "formats.project_file.phonotactics", "project.sheets.parsifal"),
    *("core.ot.grammars.derived", "core.ot.learners.derive", "core.parsifal.explanation.story"),
)


def preload(window: QObject) -> None:
    """Whatever imports Qt must be loaded on the window's thread, so that is taken a piece at a time."""
    core, pieces = threading.Thread(target=_load_core, daemon=True), _load_views()

    def work() -> None:
        clock = QElapsedTimer()
        clock.start()
        while not core.is_alive() and not clock.hasExpired(_WORK_MS):
            if next(pieces, None) is None:
                gc.freeze()  # Modules last, and searching them for cycles would hold the window.
                return
        QTimer.singleShot(_REST_MS, window, work)

    def begin() -> None:
        core.start()
        work()

    QTimer.singleShot(_FIRST_PAINT_MS, window, begin)


def _load_core() -> None:
    import_module("workbench.project.workers").warm_up()
    for each in _WITHOUT_QT:
        import_module(f"workbench.{each}")
    import_module("pydoc")  # pyqtgraph needs it.
    import_module("workbench.formats.text").decode(b"The first call loads its tables.")
    list(import_module("workbench.core.ot.learners").learners(words=True).values())


def _load_views() -> Iterator[object]:
    yield import_module("workbench.gui.frame.workspace")
    for panel in import_module("workbench.gui.panels.catalogue").PANELS:
        yield panel.load()
    # The first standard icon has Qt search the desktop's themes.
    yield QApplication.style().standardIcon(QStyle.StandardPixmap.SP_LineEditClearButton)
    # PySide makes each class when it is first named, and pyqtgraph names them all at once.
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            yield name, getattr(module, name)
    yield import_module("workbench.gui.panels.plots.view")
