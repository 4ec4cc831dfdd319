"""The main window: the shell, with the menus and the ways of opening and closing a project."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFileOpenEvent, QIcon

from workbench.bundled import RESOURCES
from workbench.gui.frame.adopting import recover
from workbench.gui.frame.menus import Menus
from workbench.gui.frame.opening import Opener
from workbench.gui.frame.saving import may_drop_exports, may_leave
from workbench.gui.frame.shell import Shell


class MainWindow(Shell):
    def __init__(self, home: Path) -> None:
        super().__init__(home)
        self.setWindowIcon(QIcon(str(RESOURCES / "icons" / "workbench.svg")))
        self.setAcceptDrops(True)
        self.opener = Opener(self)
        self.menus = Menus(self, self.opener)
        self.start_page.example_chosen.connect(self.opener.open_example)
        self.start_page.file_chosen.connect(self.opener.open)
        self.start_page.recovery_chosen.connect(lambda path: recover(self, path))
        self.start_page.command_chosen.connect(self._start_command)
        self.project_changed.connect(self._serve_project)
        self.show_session(None)

    def _serve_project(self) -> None:
        if self.workspace:
            self.controller.data_wanted.connect(self.opener.choose_scoring_data)
            self.controller.new_data_wanted.connect(self.opener.choose_new_data)

    def _start_command(self, name: str) -> None:
        if name == "open":
            self.opener.choose()
        elif name == "paste":
            self.opener.paste()
        else:
            self.opener.new(name.removeprefix("new-"))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]:
            event.acceptProposedAction()
            # Later, so that the program the file came from is not kept waiting on a dialog.
            QTimer.singleShot(0, self, lambda: self.opener.drop(paths[0]))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """macOS sends the application a file that is dropped on its icon, or opened with it."""
        if isinstance(event, QFileOpenEvent):
            path = Path(event.file())
            QTimer.singleShot(0, self, lambda: self.opener.drop(path))
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (may_drop_exports(self) and may_leave(self)):
            event.ignore()
            return
        self.put_away()
        self.preferences.set("geometry", self.saveGeometry())
        self.autosave.close()
        event.accept()
