"""A list of tick boxes, which may be as long as a tableau."""

from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QListView,
    QWidget,
)

from workbench.gui.widgets.basic import Heading, named, tool_button, tooltip
from workbench.gui.widgets.tables import TEXT, TIP, Index

_TICK = int(Qt.ItemDataRole.CheckStateRole)
_BOX = 1.4  # how far a box reaches from the left, in lines


class _Lines(QStringListModel):
    ticked: frozenset[int] = frozenset()

    def data(self, index: Index, role: int = TEXT) -> Any:
        if role == _TICK:
            return Qt.CheckState.Checked if index.row() in self.ticked else Qt.CheckState.Unchecked
        return tooltip(super().data(index, TEXT)) if role == TIP else super().data(index, role)


class _View(QListView):
    chosen = Signal(int, bool)  # a line, and whether it was on its box

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        index = self.indexAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and index.isValid():
            self.chosen.emit(index.row(), event.position().x() < _BOX * self.visualRect(index).height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.chosen.emit(self.currentIndex().row(), True)
        else:
            super().keyPressEvent(event)


class Ticks(QWidget):
    """A click anywhere on a line, or Space, ticks it. Buttons beside the heading tick several at once."""

    changed = Signal()  # by the user

    def __init__(self, name: str, *, browsed: bool = False) -> None:
        """In a list that is `browsed`, a click beside the box highlights a line, and never unticks it."""
        super().__init__()
        self._browsed = browsed
        self.heading, self._lines = Heading(name), _Lines(self)
        self.heading.setWordWrap(False)
        self.view = named(_View(uniformItemSizes=True), name)
        self.view.setModel(self._lines)
        self.view.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.chosen.connect(self._toggle)
        self.all_button = tool_button("All", "", lambda: self.choose(range(self._lines.rowCount())))
        self.none_button = tool_button("None", "", lambda: self.choose(()))
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        for column, widget in enumerate((self.heading, self.all_button, self.none_button)):
            layout.addWidget(widget, 0, column)
        layout.setColumnStretch(0, 1)
        layout.addWidget(self.view, 1, 0, 1, -1)

    @property
    def ticked(self) -> frozenset[int]:
        return self._lines.ticked

    def offer(self, texts: Sequence[str], ticked: Iterable[int]) -> None:
        if list(texts) != self._lines.stringList():
            self._lines.setStringList(texts)
        self.tick(ticked)

    def tick(self, lines: Iterable[int]) -> None:
        self._lines.ticked = frozenset(lines)
        self.view.viewport().update()

    def _toggle(self, line: int, on_box: bool) -> None:
        self.choose(self.ticked | {line} if self._browsed and not on_box else self.ticked ^ {line})

    def choose(self, lines: Iterable[int]) -> None:
        self.tick(lines)
        self.changed.emit()
