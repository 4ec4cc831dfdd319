"""How a sheet's cells are painted and typed in."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPainterPath
from PySide6.QtWidgets import QComboBox, QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from workbench.gui import theme
from workbench.gui.panels.editor.model import SheetModel
from workbench.gui.widgets.tables import Index

_MARGIN, _FLAG = 4, 9  # pixels
_LONGEST_SHOWN = 300
_CENTRED = Qt.AlignmentFlag.AlignCenter.value
_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value


class Span(NamedTuple):
    """A row or a column, with where it begins in the viewport and its height or width."""

    place: int
    start: int
    size: int


class Selection(NamedTuple):
    rows: range
    columns: range
    current: tuple[int, int] | None  # the cell that has the keyboard


class Cells(QStyledItemDelegate):
    """Painting directly is many times quicker than letting Qt ask the model for every role."""

    def __init__(self, model: SheetModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model
        self.restyle(parent.font())

    def restyle(self, font: QFont) -> None:
        self._colours = theme.colours()
        self.fonts = font, theme.form_font(font, 0.95)
        self.metrics = [QFontMetrics(each) for each in self.fonts]

    def paint_block(
        self, painter: QPainter, rows: Sequence[Span], columns: Sequence[Span], selection: Selection
    ) -> None:
        """Paint the cells where some rows and columns cross, a line or a column at a time where possible."""
        if not rows or not columns:
            return
        model, colours = self._model, self._colours
        top, left = rows[0].start, columns[0].start
        height, width = rows[-1].start + rows[-1].size - top, columns[-1].start + columns[-1].size - left
        painter.fillRect(left, top, width, height, colours.paper)
        for place, x, size in columns:
            if not model.columns[place].editable:
                painter.fillRect(x, top, size, height, colours.window)
        for row, y, size in rows:
            if row < model.length and model.sheet.stands_out(model.sheet_row(row)):
                painter.fillRect(left, y, width, size, colours.note_wash)
        chosen_rows = [each for each in rows if each.place in selection.rows]
        for place, x, size in columns:
            if chosen_rows and place in selection.columns:
                bottom = chosen_rows[-1].start + chosen_rows[-1].size
                painter.fillRect(
                    x, chosen_rows[0].start, size, bottom - chosen_rows[0].start, colours.accent_wash
                )
            painter.fillRect(x + size - 1, top, 1, height, colours.shade)
        for row, y, size in rows:
            ends_group = row + 1 < model.length and model.sheet.starts_group(model.sheet_row(row + 1))
            painter.fillRect(left, y + size - 1, width, 1, colours.faint if ends_group else colours.shade)
        for column in columns:
            self._paint_column(painter, rows, column, selection)

    def _paint_column(
        self, painter: QPainter, rows: Sequence[Span], span: Span, selection: Selection
    ) -> None:
        model, colours, (place, x, width) = self._model, self._colours, span
        column = model.columns[place]
        metrics, flags = self.metrics[column.linguistic], _LEFT if column.width else _CENTRED
        margin = _MARGIN if column.width else 1
        painter.setFont(self.fonts[column.linguistic])
        painter.setPen(colours.ink)
        for row, y, height in rows:
            text = model.text(row, place)
            if column.tick and row < model.length and model.sheet.has_box(model.sheet_row(row)):
                self._tick_box(painter, QRect(x, y, width, height), bool(text))
            elif text:
                room = QRect(x + margin, y, width - 2 * margin, height - 1)
                elided = metrics.elidedText(text[:_LONGEST_SHOWN], Qt.TextElideMode.ElideRight, room.width())
                if model.sheet.is_inferred(model.sheet_row(row), column.key):
                    self._draw_inferred(painter, room, flags, elided)
                else:
                    painter.drawText(room, flags, elided)
            if model.faults and (model.sheet_row(row), column.key) in model.faults:
                corner, flag = QPointF(x + width, y), QPainterPath()
                flag.addPolygon([corner, corner - QPointF(_FLAG, 0), corner + QPointF(0, _FLAG)])
                painter.fillPath(flag, colours.bad)
            if (row, place) == selection.current:
                painter.setPen(colours.accent)
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(x, y, width - 2, height - 2)
                painter.setPen(colours.ink)

    def _draw_inferred(self, painter: QPainter, room: QRect, flags: int, text: str) -> None:
        painter.save()
        font = painter.font()
        font.setItalic(True)
        painter.setFont(font)
        painter.setPen(self._colours.faint)
        painter.drawText(room, flags, text)
        painter.restore()

    def _tick_box(self, painter: QPainter, cell: QRect, ticked: bool) -> None:
        side = self.metrics[0].ascent()
        box = QRect(0, 0, side, side)
        box.moveCenter(cell.center())
        painter.setFont(self.fonts[0])
        painter.setPen(self._colours.ink)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)
        if ticked:
            painter.drawText(box.adjusted(0, 0, 1, 1), _CENTRED | Qt.TextFlag.TextDontClip.value, "✓")

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._model.columns[index.column()]
        if column.choices:
            menu = QComboBox(parent)
            menu.addItems(column.choices)
            menu.activated.connect(lambda: self.commitData.emit(menu))
            return menu
        line = QLineEdit(parent, maxLength=1_000_000)
        line.setFont(self.fonts[column.linguistic])
        line.textChanged.connect(self._model.typing)
        return line
