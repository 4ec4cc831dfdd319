"""The presentation mode: the tableau or the inspector fills the screen, and a clicker drives it."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, cast

from PySide6.QtCore import QObject
from PySide6.QtGui import QShortcut

from workbench.gui.frame.shell import Shell
from workbench.gui.widgets.basic import commit_typing

# Clickers differ in which of these keys they send.
_ONWARDS, _BACKWARDS = ("Right", "Down", "PgDown", "Space"), ("Left", "Up", "PgUp", "Backspace")


class Stage(Protocol):
    """What a panel does in order to be presented."""

    def set_presenting(self, presenting: bool) -> None:
        """Hide the tools and scale the view and its sentence to the room, or undo that."""

    def advance(self, steps: int) -> None:
        """Go one step on or back."""

    def skip(self, steps: int) -> None:
        """Go to the next input or sentence, or to the one before."""


class Presentation(QObject):
    """It shows the very panel that the user works with, so leaving it loses nothing."""

    @classmethod
    def toggle(cls, window: Shell) -> None:
        if showing := window.findChild(cls):
            showing.end()
        else:
            cls(window)

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        assert window.workspace
        commit_typing(window)
        self._window, self._workspace, self._state = window, window.workspace, window.windowState()
        panel = self._workspace.panel(self._workspace.stage_name)
        self._stage = stage = cast(Stage, panel)
        window.banner.hide()
        window.menuBar().hide()
        # The shortcuts of a hidden menu bar do nothing, and Save and the transport's keys must go on working.
        window.addActions(window.menuBar().actions())
        self._workspace.show_stage_alone(True)
        stage.set_presenting(True)
        window.showFullScreen()
        panel.setFocus()
        keys: dict[str, Callable[[], None]] = {
            "Escape": self.end,
            "Home": self._workspace.controller.restart,
            "End": self._workspace.controller.run_to_end,
            "Tab": partial(stage.skip, 1),
            "Shift+Tab": partial(stage.skip, -1),
            **dict.fromkeys(_ONWARDS, partial(stage.advance, 1)),
            **dict.fromkeys(_BACKWARDS, partial(stage.advance, -1)),
        }
        self._shortcuts = [QShortcut(key, window, action) for key, action in keys.items()]
        window.leaving.connect(self.end)

    def end(self) -> None:
        window = self._window
        window.leaving.disconnect(self.end)
        for shortcut in self._shortcuts:
            shortcut.setEnabled(False)
            shortcut.deleteLater()
        for action in window.menuBar().actions():
            window.removeAction(action)
        window.menuBar().show()
        window.setWindowState(self._state)
        self._stage.set_presenting(False)
        self._workspace.show_stage_alone(False)
        self.setParent(None)
        self.deleteLater()
