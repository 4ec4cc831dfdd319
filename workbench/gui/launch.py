"""Opens the window, or says why it cannot be opened. Qt alone would abort and blame the wrong library."""

import ctypes
import os
import signal
import sys
from pathlib import Path
from typing import Any

_PACKAGES = (
    "libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1 libglib2.0-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-image0 libxcb-render-util0 libxcb-shape0 libxcb-randr0 "
    "libxcb-xkb1 libxkbcommon-x11-0"
)
_WITHOUT = "The commands work without a window: see workbench --help."


def _missing_library(error: Exception) -> str:
    advice = f"On Debian or Ubuntu, install what Qt needs with\n\n    sudo apt install {_PACKAGES}\n"
    advice = advice if sys.platform == "linux" else "Installing the workbench again may mend it."
    return f"workbench: the window needs a system library that is missing ({error}).\n{advice}\n{_WITHOUT}"


def _why_no_window() -> str:
    from PySide6.QtCore import QLibraryInfo

    plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")
    if os.environ.get("DISPLAY") and plugin.exists():
        try:
            ctypes.CDLL(str(plugin))
        except OSError as error:
            return _missing_library(error)
    return (
        "workbench: there is no display to open the window on. Start it from a desktop, "
        f"or connect with ssh -X.\n{_WITHOUT}"
    )


def _start_qt() -> Any:
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    def on_message(kind: QtMsgType, context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(_why_no_window(), file=sys.stderr, flush=True)
            os._exit(2)  # Qt aborts as soon as this returns.

    qInstallMessageHandler(on_message)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    return application


def launch(file: str | None = None) -> int:
    try:
        application = _start_qt()
    except ImportError as error:
        print(_missing_library(error), file=sys.stderr)
        return 2
    from platformdirs import user_data_path
    from PySide6.QtCore import QTimer

    from workbench.gui.frame.crashes import report_exceptions
    from workbench.gui.frame.window import MainWindow
    from workbench.gui.preloading import preload

    application.setApplicationName("Grammar Workbench")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = MainWindow(user_data_path("grammar-workbench", appauthor=False))
    report_exceptions(window)
    if sys.platform == "darwin":  # The filter sees every event, so it is not put where it has no use.
        application.installEventFilter(window)
    window.show()
    if file:
        QTimer.singleShot(0, lambda: window.opener.open_named(file))
    preload(window)
    return int(application.exec())
