"""How a sheet's cells are painted and typed in."""

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QComboBox, QLineEdit, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from workbench.gui import theme
from workbench.gui.panels.editor.model import SheetModel
from workbench.gui.widgets.tables import Index

_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
_CENTRED = Qt.AlignmentFlag.AlignCenter.value
_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value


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

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, colours, rect, state = self._model, self._colours, option.rect, option.state
        row, place = index.row(), index.column()
        column = model.columns[place]
        if state & _SELECTED:
            painter.fillRect(rect, colours.accent_wash)
        elif not column.editable:
            painter.fillRect(rect, colours.window)
        if row < model.length and model.sheet.starts_group(row) and row:
            painter.fillRect(rect.x(), rect.y(), rect.width() + 1, 1, colours.faint)
        if (row, column.key) in model.faults:
            corner = QPointF(rect.right() + 1, rect.top())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours.bad)
            painter.drawPolygon([corner, corner - QPointF(9, 0), corner + QPointF(0, 9)])
        text = model.text(row, place)
        if column.tick and row < model.length:
            self._tick_box(painter, rect, bool(text))
        elif text:
            room = rect.adjusted(4, 0, -4, 0)
            painter.setFont(self.fonts[column.linguistic])
            painter.setPen(colours.ink)
            text = self.metrics[column.linguistic].elidedText(
                text[:300], Qt.TextElideMode.ElideRight, room.width()
            )
            painter.drawText(room, _LEFT if column.width else _CENTRED, text)
        if state & _FOCUSED:
            painter.setPen(colours.accent)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(rect.adjusted(0, 0, -1, -1))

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
        return line
