"""A short table of text, to read and to copy."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from workbench.gui import theme
from workbench.gui.widgets.basic import tooltip


class Listing(QTreeWidget):
    def __init__(self, name: str, form_columns: Sequence[int]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRootIsDecorated(False)
        self.setHeaderLabels([""])
        self.setHorizontalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.setUniformRowHeights(True)
        self.setAlternatingRowColors(True)
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.headings: list[str] = []
        self.rows: list[list[str]] = []
        self.form_columns = form_columns

    def show_rows(self, headings: list[str], rows: Iterable[list[str]]) -> None:
        if (headings, rows := list(rows)) == (self.headings, self.rows):
            return
        self.headings, self.rows = headings, rows
        self._fill()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fill()
        super().changeEvent(event)

    def _fill(self) -> None:
        self.clear()
        self.setHeaderLabels(self.headings)
        font = theme.form_font(theme.base_font())
        for row in self.rows:
            item = QTreeWidgetItem(self, row)
            item.setToolTip(len(row) - 1, tooltip(row[-1]))
            for column in self.form_columns:
                item.setFont(column, font)
        for column in range(len(self.headings)):
            self.resizeColumnToContents(column)
