"""A table of results, with its figure and what is said of it."""

import re
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QSplitter, QVBoxLayout, QWidget

from workbench.gui.panels.analysis.tables import Rows, Table
from workbench.gui.widgets.basic import Label
from workbench.gui.widgets.plot_view import PlotView
from workbench.gui.widgets.tables import ALIGNMENT, RIGHT, TEXT, Index
from workbench.render.scores import Scored

_FIGURE = re.compile(r"[-<\d—∞]|best|none")
_WIDE = 1.7  # In a view whose width is so many times its height, the figure stands beside the table.


class _Figures(Rows):
    """A column that holds only numbers is set to the right."""

    def __init__(self, table: Scored) -> None:
        super().__init__(table.headings, len(table.rows), table.rows.__getitem__)
        columns = list(enumerate(zip(*table.rows, strict=True)))[1:]
        self._numbers = {at for at, cells in columns if all(map(_FIGURE.match, cells))}

    def data(self, index: Index, role: int = TEXT) -> Any:
        return RIGHT if role == ALIGNMENT and index.column() in self._numbers else super().data(index, role)


class Results(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.table, self.figure, self.summary = Table(name), PlotView(f"Figure: {name}"), Label()
        self.summary.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._splitter = QSplitter(childrenCollapsible=False)
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setWidget(self.figure)
        for each in (self.table, self._scroller):
            self._splitter.addWidget(each)
        # It asks for no height, so that its neighbours get the share of the room that they are given.
        self._splitter.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._splitter.setSizes([1200, 1000])
        self._scroller.hide()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._splitter, 1)
        layout.addWidget(self.summary)
        self.figure.picked.connect(self.table.selectRow)
        self.table.moved_to.connect(self.figure.show_chosen)

    def show_table(self, table: Scored) -> None:
        self.table.show_rows(_Figures(table))
        self._scroller.setVisible(table.plot is not None)
        self.figure.show_plot(table.plot, table.summary)
        self.figure.show_chosen(-1)
        self.summary.setText(table.summary)
        self.summary.setVisible(bool(table.summary))

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() > _WIDE * self.height()
        self._splitter.setOrientation(Qt.Orientation.Horizontal if wide else Qt.Orientation.Vertical)
