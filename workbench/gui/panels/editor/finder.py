"""The bar that finds text in a grid, and hides the rows that do not have it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QWidget

from workbench.core.wording import counted
from workbench.gui.panels.editor.grid import Grid
from workbench.gui.panels.editor.model import Filter
from workbench.gui.widgets.basic import Label, named, tool_button
from workbench.project.sheets.base import folded

_HEADING = -1  # This stands for the row of a match in a column's heading.


class Finder(QWidget):
    """A filter lasts only as long as this bar is open, so that rows are never hidden unnoticed."""

    def __init__(self, current_grid: Callable[[], Grid]) -> None:
        super().__init__()
        self._grid = current_grid
        self._filtered: Grid | None = None
        self.text = named(QLineEdit(placeholderText="Find"), "Find")
        self.only = QCheckBox("Filter")
        self.only.setToolTip("Show only the rows that match, each with its whole tableau")
        self.status = Label(faint=True, wrap=False)
        self.previous = named(tool_button(" ‹ ", "Shift+Return", lambda: self._go(-1)), "Previous match")
        self.next = named(tool_button(" › ", "Return", lambda: self._go(1)), "Next match")
        self.close_button = named(tool_button("✕", "Escape", self.dismiss), "Close, and show every row")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addWidget(self.text, 1)
        for widget in (self.status, self.previous, self.next, self.only, self.close_button):
            layout.addWidget(widget)
        self.text.textEdited.connect(self._search)
        self.only.clicked.connect(self._search)
        self.hide()

    def open(self) -> None:
        self.show()
        self.text.setFocus()
        self.text.selectAll()

    def dismiss(self) -> None:
        if self.isAncestorOf(self.window().focusWidget()):
            self._grid().setFocus()
        self.unfilter()
        self.hide()

    def unfilter(self) -> None:
        self._filter(None)
        self.status.clear()

    def filter_by_column(self, column: int) -> None:
        """Show only the rows that have something in a column, such as the marks of one constraint."""
        key, title = self._grid().sheet_model.columns[column][:2]
        self.show()
        self.text.clear()
        self._filter(
            lambda sheet: sheet.with_their_groups(row for row, text in enumerate(sheet.texts(key)) if text)
        )
        self.status.setText(f"{title}: {counted(self._grid().sheet_model.length, 'row')}")

    def _filter(self, chosen: Filter | None) -> None:
        self.only.setChecked(chosen is not None)
        if grid := self._grid() if chosen else self._filtered:
            self._filtered = grid if chosen else None
            grid.set_filter(chosen)

    def _search(self) -> None:
        wanted, only = self.text.text().strip(), self.only.isChecked()
        if only and wanted:
            self._filter(lambda sheet: sheet.with_their_groups(row for row, _ in sheet.find(wanted)))
        else:
            self._filter(None)
            self.only.setChecked(only)
        self._go(0)

    def _go(self, steps: int) -> None:
        """Go to the next match or the one before or, with no steps, to the nearest from the cursor on."""
        grid, wanted = self._grid(), self.text.text().strip()
        if not wanted:
            self.status.clear()
            return
        model, here = grid.sheet_model, (grid.current_sheet_row, grid.currentIndex().column())
        if not (matches := model.sheet.find(wanted)):
            headings = (folded(each.title) for each in model.columns)
            matches = [(_HEADING, place) for place, title in enumerate(headings) if folded(wanted) in title]
            here = _HEADING, here[1]
        if not matches:
            self.status.setText("Not found")
            return
        place = (bisect_right(matches, here) if steps > 0 else bisect_left(matches, here) + steps) % len(
            matches
        )
        row, column = matches[place]
        grid.go_to(grid.currentIndex().row() if row == _HEADING else model.row_showing(row), column)
        self.status.setText(f"{place + 1:,} of {len(matches):,}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._go(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)
