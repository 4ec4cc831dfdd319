"""One open project's panels, under its transport bar."""

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QMoveEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QVBoxLayout, QWidget

from workbench.gui.controller import AnyController, Controller
from workbench.gui.frame.transport import Transport
from workbench.gui.panels.base import AnyPanel, Panel
from workbench.gui.panels.catalogue import PANELS, PanelSpec
from workbench.gui.tasks import Task
from workbench.project.session import AnySession

_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
_VERTICAL = Qt.Orientation.Vertical
_FEWEST_LINES = 30  # In a lower window, panels one above another would each be too small to use.


class Dock(QDockWidget):
    """Builds its panel when it is first wanted, and shows it only while it is the front tab."""

    def __init__(self, spec: PanelSpec, controller: AnyController) -> None:
        super().__init__(spec.title.replace("&", ""))
        self.setObjectName(spec.name)
        self.spec, self._controller = spec, controller
        self._panel: AnyPanel | None = None
        # A dock whose own widget is hidden would shrink its whole group of tabs.
        self.setWidget(frame := QWidget())
        self._frame = QVBoxLayout(frame)
        self._frame.setContentsMargins(0, 0, 0, 0)
        self._settling = QTimer(self, singleShot=True, interval=0)
        self._settling.timeout.connect(self._settle)
        self.visibilityChanged.connect(lambda: self._settling.start())

    @property
    def panel(self) -> AnyPanel:
        if self._panel is None:
            self._panel = self.spec.build(self._controller)
            self._frame.addWidget(self._panel)
        return self._panel

    def moveEvent(self, event: QMoveEvent) -> None:
        self._settling.start()

    def _settle(self) -> None:
        # Qt keeps the tabs that are behind "visible", but off the screen.
        in_front = self.isVisible() and (self.isFloating() or self.geometry().right() >= 0)
        if in_front or self._panel:
            self.panel.setVisible(in_front)


class Workspace(QMainWindow):
    def __init__(self, session: AnySession) -> None:
        super().__init__(None, Qt.WindowType.Widget)
        self.kind = session.document.kind
        self.controller = Controller(session, self)
        self.controller.panel_wanted.connect(self.show_panel)
        self.transport = Transport(self.controller)
        self.addToolBar(self.transport)
        self.setDockNestingEnabled(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.docks = {spec.name: Dock(spec, self.controller) for spec in PANELS if self.kind in spec.kinds}

    def arrange(self, remembered: QByteArray | None = None) -> None:
        """The remembered layout, or else the usual one. Call it once the workspace has its size."""
        places: dict[str, list[Dock]] = {}
        for dock in self.docks.values():
            places.setdefault(dock.spec.place, []).append(dock)
            dock.setFloating(False)  # Once removed, a floating dock no longer knows how to come back.
            self.removeDockWidget(dock)
        notes, side, stage, below = (places[place][0] for place in ("notes", "side", "stage", "below"))
        for area, docks in ((_LEFT, (side, notes)), (_RIGHT, (stage, below))):
            for dock in docks:
                self.addDockWidget(area, dock, _VERTICAL)
        for first, *others in places.values():
            first.show()
            for dock in others:
                self.tabifyDockWidget(first, dock)
                dock.hide()
        width, height = self.width(), self.height()
        self.resizeDocks([side, stage], [int(width * 0.33), int(width * 0.67)], Qt.Orientation.Horizontal)
        self.resizeDocks(
            [side, notes, stage, below], [int(height * each) for each in (0.68, 0.32) * 2], _VERTICAL
        )
        if remembered is not None:
            self.restoreState(remembered)
        cramped = height < _FEWEST_LINES * self.fontMetrics().height()
        notes.setVisible(bool(self.controller.document.about.notes) and not cramped)
        if cramped:
            below.hide()
        for dock in self.docks.values():
            if dock.spec.learner:
                dock.setVisible(dock.spec.learner == self.controller.document.settings.learner)
        for dock in (side, below, stage):
            dock.raise_()
        stage.show()

    def show_panel(self, name: str) -> AnyPanel:
        dock = self.docks[name]
        dock.show()
        dock.raise_()
        dock.panel.show()
        return dock.panel

    def focus_panel(self, name: str, reason: Qt.FocusReason = Qt.FocusReason.ShortcutFocusReason) -> None:
        """After a shortcut, panels show where the keyboard is."""
        panel = self.show_panel(name)
        (panel.first_focus or panel).setFocus(reason)

    @property
    def stage(self) -> Dock:
        """The tableau or the inspector."""
        return next(dock for dock in self.docks.values() if dock.spec.place == "stage")

    def built(self, name: str) -> AnyPanel | None:
        """The panel, if it has been shown yet."""
        return self.docks[name].findChild(Panel)

    def shut(self) -> None:
        self.controller.cancel()
        self.hide()
        for timer in self.findChildren(QTimer):
            timer.stop()
        for task in self.findChildren(Task):
            task.cancel()
        self.deleteLater()
