"""A splitter whose handles are hairlines."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSplitter, QSplitterHandle, QWidget

from workbench.gui import theme

_WHOLE = 10_000  # Qt scales the sizes that it is given to the room that there is.


class _Hairline(QSplitterHandle):
    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(self.contentsRect(), theme.colours().rule)


class Halves(QSplitter):
    """Two widgets, side by side or one over the other."""

    def __init__(self, orientation: Qt.Orientation, widgets: Sequence[QWidget]) -> None:
        super().__init__(orientation, childrenCollapsible=False, handleWidth=1)
        for widget in widgets:
            self.addWidget(widget)

    def createHandle(self) -> QSplitterHandle:
        return _Hairline(self.orientation(), self)

    @property
    def share(self) -> float:
        """This is how much of the room the first widget has."""
        return self.sizes()[0] / max(1, sum(self.sizes()))

    def divide(self, share: float) -> None:
        self.setSizes([round(_WHOLE * share), round(_WHOLE * (1 - share))])
