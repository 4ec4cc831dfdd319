"""What the window holds: the start page or one open project, the banner, and what is remembered.

Opening, saving and the menus all act on this. `window` puts them together.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QMainWindow,
    QMessageBox,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from workbench.gui import theme
from workbench.gui.frame.autosave import Autosave
from workbench.gui.frame.preferences import LEAST_ZOOM, MOST_ZOOM, Preferences
from workbench.gui.frame.start_page import StartPage
from workbench.gui.tasks import Task
from workbench.gui.widgets.basic import Banner, commit_typing
from workbench.gui.widgets.dialogs import message_box, present

if TYPE_CHECKING:
    from workbench.gui.controller import AnyController
    from workbench.gui.frame.workspace import Workspace
    from workbench.project.session import AnySession

_ZOOM_STEP = 1.1
_DECORATIONS = QSize(16, 48)  # The title bar and the borders lie outside the size that a window is given.


class Shell(QMainWindow):
    project_changed = Signal()  # another project is open, or none is
    state_changed = Signal()  # the open project was edited, played or saved
    leaving = Signal()  # the open project is about to be put away

    def __init__(self, home: Path) -> None:
        """`home` is the folder for preferences and recovery copies."""
        super().__init__()
        self.preferences = Preferences(home)
        self._apply_theme()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.exports: dict[Task, str] = {}  # those under way, each with its file's name
        self.workspace: Workspace | None = None
        self.autosave = Autosave(home, self)
        self.autosave.failed.connect(
            lambda cause: self.tell(f"no recovery copy could be kept, so save often. {cause}", True)
        )
        self.banner, self._pages = Banner(), QStackedWidget()
        self.setCentralWidget(central := QWidget())
        layout = QVBoxLayout(central)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._pages, 1)
        # Above the panels, the banner's coming and going would move the row being typed in.
        layout.addWidget(self.banner)
        self.start_page = StartPage(self._pages)
        self._pages.addWidget(self.start_page)
        if not ((geometry := self.preferences.geometry) and self.restoreGeometry(geometry)):
            self.resize(theme.USUAL_SIZE.boundedTo(self.screen().availableSize() - _DECORATIONS))

    @property
    def controller(self) -> "AnyController":
        assert self.workspace
        return self.workspace.controller

    @property
    def session(self) -> "AnySession | None":
        return self.workspace.controller.session if self.workspace else None

    def show_session(self, session: "AnySession | None") -> None:
        self.put_away()
        if session:
            from workbench.gui.frame.workspace import Workspace

            self.workspace = workspace = Workspace(session, self.preferences)
            self._pages.addWidget(workspace)
            workspace.resize(self._pages.size())
            workspace.controller.edited.connect(self.show_state)
            workspace.controller.moved.connect(self.show_state)
            workspace.controller.told.connect(self.tell)
            workspace.controller.kept.connect(self.show_state)
            # A message speaks of the project as it was, so it goes with the next thing that the user does.
            workspace.controller.edited.connect(self.banner.hide)
            workspace.controller.started.connect(self.banner.hide)
            workspace.controller.restore_run()
        else:
            self.start_page.show_files(self.preferences.recent, self.autosave.abandoned())
        self._pages.setCurrentWidget(self.workspace or self.start_page)
        self.banner.hide()
        self.project_changed.emit()
        self.show_state()
        if self.workspace:
            self.workspace.begin()

    def put_away(self) -> None:
        self.leaving.emit()
        if self.workspace:
            self._pages.removeWidget(self.workspace)
            self.workspace.shut()
            self.workspace = None

    def show_state(self) -> None:
        session = self.session
        name = session and session.name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – Grammar Workbench" if session else "Grammar Workbench[*]")
        self.setWindowModified(session is not None and session.modified)
        self.state_changed.emit()
        self.autosave.follow(session)

    def tell(self, message: str, error: bool = False) -> None:
        self.banner.say(message, error=error)

    def undo(self) -> None:
        commit_typing(self)
        self.controller.undo()

    def reset_layout(self) -> None:
        if self.workspace:
            self.workspace.reset_layout()

    def zoom(self, direction: int) -> None:
        zoom = self.preferences.zoom * _ZOOM_STEP**direction if direction else 1.0
        self.preferences.set("zoom", max(LEAST_ZOOM, min(zoom, MOST_ZOOM)))
        self._apply_theme()

    def set_appearance(self, appearance: str) -> None:
        self.preferences.set("appearance", appearance)
        self._apply_theme()

    def _apply_theme(self) -> None:
        theme.apply(self.preferences.appearance, self.preferences.zoom)

    def show_manual(self) -> None:
        from workbench.gui.frame.manual import Manual

        manual = self.findChild(Manual) or Manual(self)
        manual.show()
        manual.raise_()

    def show_about(self) -> None:
        from importlib.metadata import version

        detail = (
            "After Tesar & Smolensky, Learnability in Optimality Theory (2000), and Berwick, Computational "
            "Analogues of Constraints on Grammars (1981). Free software under the MIT licence.\n\n"
            "It uses Qt and Qt for Python, © The Qt Company Ltd and others, under the GNU Lesser General "
            "Public License, version 3. The manual’s page Licences says more."
        )
        present(
            message_box(
                self, QMessageBox.Icon.NoIcon, f"Grammar Workbench {version('grammar-workbench')}", detail
            )
        )
