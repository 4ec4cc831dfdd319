"""A sheet on the screen: its first columns are frozen, and as many of the others are shown as will fit."""

from typing import Any

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionRange, QModelIndex, QPoint, QRect
from PySide6.QtGui import QPainter, QPaintEvent, QRegion, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from workbench.gui import theme
from workbench.gui.panels.editor.cells import Cells, Selection, Span
from workbench.gui.panels.editor.headings import Headings
from workbench.gui.panels.editor.model import SheetModel
from workbench.gui.widgets.tables import Index
from workbench.project.sheets.base import Sheet

_PADDING = 12
_ROW_HEIGHT, _NARROWEST = 1.6, 1.7  # in lines of text
_WIDE = 20  # A last column of so many letters takes up any room that is left.
_FEWEST_TURNED = 4
_MOST_WIDENING, _WIDENING_STEP = 2.0, 0.125
_LONGEST_COUNT = "00000"  # The first narrow column of a sheet holds frequencies, which are longer than marks.


def _spans(header: QHeaderView, start: int, end: int) -> list[Span]:
    """List the sections that lie between two points of the viewport."""
    first, last = header.logicalIndexAt(start), header.logicalIndexAt(end)
    sections = range(first, header.count() if last < 0 else last + 1) if first >= 0 else ()
    return [Span(each, header.sectionViewportPosition(each), header.sectionSize(each)) for each in sections]


class SheetView(QTableView):
    def __init__(self, sheet: Sheet[Any]) -> None:
        super().__init__()
        self.sheet_model = SheetModel(sheet, self)
        self._cells, self.headings = Cells(self.sheet_model, self), Headings(self.sheet_model, self)
        self.setHorizontalHeader(self.headings)
        self.setModel(self.sheet_model)
        self.setItemDelegate(self._cells)
        self.setAccessibleName(sheet.title)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setHighlightSections(False)
        self._fit()
        self.setCurrentIndex(self.sheet_model.index(0, 0))

    def show_sheet(self, sheet: Sheet[Any]) -> None:
        row, column = self.currentIndex().row(), self.currentIndex().column()
        before = self.sheet_model.columns
        if self.sheet_model.show_sheet(sheet):
            self._fit()
            self.go_to(row, column)
        elif before != self.sheet_model.columns:
            self._fit()

    def go_to(self, row: int, column: int) -> None:
        model = self.sheet_model
        self.setCurrentIndex(
            model.index(max(0, min(row, model.length)), max(0, min(column, len(model.columns) - 1)))
        )

    def _upright_widths(self) -> list[int]:
        """Widths come from the sheet's hints, since measuring every cell of a large table would be slow."""
        metrics = self.fontMetrics()
        letters = [each.horizontalAdvance("n") for each in self._cells.metrics]
        return [
            max(metrics.horizontalAdvance(each.title), letters[each.linguistic] * max(each.width, 2))
            + _PADDING
            for each in self.sheet_model.columns
        ]

    def _must_turn(self) -> bool:
        """The headings of marks are turned on end if the columns would not otherwise all fit."""
        columns = self.sheet_model.columns
        narrow = [place for place, each in enumerate(columns) if not each.width and not each.tick]
        return len(narrow) >= _FEWEST_TURNED and sum(self._widths[: narrow[-1] + 1]) > self._room

    @property
    def _room(self) -> int:
        # Whether there is a scroll bar must not matter, since a change of widths can bring one.
        return self.width() - self.verticalHeader().width() - self.verticalScrollBar().sizeHint().width()

    def _widening(self) -> float:
        """Columns of words share any room that is left over. It comes in steps, so they seldom change."""
        words = sum(
            width for width, each in zip(self._widths, self.sheet_model.columns, strict=True) if each.width
        )
        spare = max(0, self._room - sum(self._widths)) / max(1, words)
        return min(_MOST_WIDENING, 1 + spare // _WIDENING_STEP * _WIDENING_STEP)

    def _fit(self) -> None:
        self._cells.restyle(self.font())
        metrics, columns = self.fontMetrics(), self.sheet_model.columns
        self._widths = self._upright_widths()
        self.headings.turned, self._widened = self._must_turn(), self._widening()
        for place, (column, width) in enumerate(zip(columns, self._widths, strict=True)):
            if self.headings.turned and not column.width:
                counts = column.key == "frequency"
                width = metrics.horizontalAdvance(_LONGEST_COUNT) if counts else 0
                width = max(width, round(_NARROWEST * metrics.height()))
            self.setColumnWidth(place, round(width * self._widened) if column.width else width)
        self.headings.setStretchLastSection(columns[-1].width > _WIDE)
        self.verticalHeader().setDefaultSectionSize(round(_ROW_HEIGHT * metrics.height()))
        self.updateGeometries()
        self.headings.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # New columns can resize the headings before `show_sheet` has measured them.
        measured = len(self._widths) == len(self.sheet_model.columns)
        if measured and (self._must_turn(), self._widening()) != (self.headings.turned, self._widened):
            self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and self.model():
            self._fit()
        super().changeEvent(event)

    def updateGeometries(self) -> None:
        """When a warning clears, Qt would scroll back to fill the room, and the rows would jump."""
        bar = self.verticalScrollBar()
        top = min(bar.value(), self.rowHeight(0) * self.sheet_model.length)
        super().updateGeometries()
        if top > bar.maximum():
            bar.setMaximum(top)
            bar.setValue(top)

    def selected(self) -> tuple[range, range]:
        """Return the rows and the columns of the selection, or else those of the current cell."""
        selection = self.selectionModel().selection()
        block = selection.at(0) if selection.count() else QItemSelectionRange(self.currentIndex())
        return range(max(0, block.top()), block.bottom() + 1), range(max(0, block.left()), block.right() + 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        area, headings, current = event.rect(), self.headings, self.currentIndex()
        selection = Selection(
            *self.selected(), (current.row(), current.column()) if self.hasFocus() else None
        )
        rows = _spans(self.verticalHeader(), area.top(), area.bottom())
        with QPainter(self.viewport()) as painter:
            self._cells.paint_block(painter, rows, _spans(headings, area.left(), area.right()), selection)
            if headings.offset() and area.left() < headings.frozen_width:
                frozen = [
                    Span(each, headings.sectionPosition(each), headings.sectionSize(each))
                    for each in range(headings.frozen)
                ]
                self._cells.paint_block(painter, rows, frozen, selection)
                painter.fillRect(
                    headings.frozen_width - 1, area.top(), 1, area.height(), theme.colours().faint
                )

    # Qt scrolls all the columns. These methods tell it where the frozen ones are really seen.

    def visualRect(self, index: Index) -> QRect:
        rect = super().visualRect(index)
        is_frozen = index.isValid() and index.column() < self.headings.frozen
        return rect.translated(self.headings.offset(), 0) if is_frozen else rect

    def indexAt(self, point: QPoint) -> QModelIndex:
        return super().indexAt(QPoint(round(self.headings.unfrozen(point.x())), point.y()))

    def visualRegionForSelection(self, selection: QItemSelection) -> QRegion:
        return QRegion(self.viewport().rect())

    def scrollTo(
        self, index: Index, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible
    ) -> None:
        bar, before = self.horizontalScrollBar(), self.horizontalScrollBar().value()
        super().scrollTo(index, hint)
        if index.column() < self.headings.frozen:
            bar.setValue(before)
        else:
            bar.setValue(
                min(bar.value(), self.headings.sectionPosition(index.column()) - self.headings.frozen_width)
            )

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if dx:
            self.viewport().update()
            self.headings.viewport().update()
            self.updateEditorGeometries()
