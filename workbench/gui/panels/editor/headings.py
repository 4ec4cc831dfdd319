"""The headings of a grid. Those of the frozen columns stay put, and narrow ones can be turned on end."""

from PySide6.QtCore import QEvent, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QWidget

from workbench.gui import theme
from workbench.gui.panels.editor.model import SheetModel

_LONGEST_TURNED = 7  # in lines of text; a longer heading is cut short
_MOST_FROZEN = 0.7  # of the width
_MARGIN = 4
_CENTRED = Qt.AlignmentFlag.AlignCenter.value
_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value


class Headings(QHeaderView):
    def __init__(self, model: SheetModel, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self._model = model
        self.turned = False
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(self.fontMetrics().height())

    @property
    def frozen(self) -> int:
        """This counts the columns that stay put. None do if they would leave little room for the others."""
        count = min(self._model.sheet.frozen, self.count() - 1)
        return count if count > 0 and self.sectionPosition(count) < _MOST_FROZEN * self.width() else 0

    @property
    def frozen_width(self) -> int:
        return self.sectionPosition(self.frozen)

    def unfrozen(self, x: float) -> float:
        """Return where Qt, which scrolls every column, has the point that the user sees here."""
        return x - self.offset() if x < self.frozen_width else x

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        lengths = [metrics.horizontalAdvance(each.title) for each in self._model.columns if not each.width]
        text = min(max(lengths), _LONGEST_TURNED * metrics.height()) if self.turned and lengths else 0
        return QSize(0, max(text, metrics.height()) + 2 * _MARGIN + 1)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        colours, column = theme.colours(), self._model.columns[section]
        painter.save()
        painter.fillRect(rect, colours.window)
        painter.fillRect(rect.right(), rect.top(), 1, rect.height(), colours.rule)
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colours.rule)
        painter.setPen(colours.ink)
        if self.turned and not column.width:
            painter.translate(rect.bottomLeft())
            painter.rotate(-90)
            room, flags = QRect(_MARGIN, 0, rect.height() - 2 * _MARGIN, rect.width()), _LEFT
        else:
            room, flags = rect.adjusted(_MARGIN, 0, -_MARGIN, -_MARGIN), _LEFT if column.width else _CENTRED
            room.setTop(room.bottom() - self.fontMetrics().height())
        title = self.fontMetrics().elidedText(column.title, Qt.TextElideMode.ElideMiddle, room.width() + 1)
        painter.drawText(room, flags, title)
        painter.restore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            for section in range(self.frozen if self.offset() else 0):
                rect = QRect(self.sectionPosition(section), 0, self.sectionSize(section), self.height())
                self.paintSection(painter, rect, section)

    def viewportEvent(self, event: QEvent) -> bool:
        if self.offset() and isinstance(event, QMouseEvent):
            point = QPointF(self.unfrozen(event.position().x()), event.position().y())
            buttons = event.button(), event.buttons(), event.modifiers()
            event = QMouseEvent(event.type(), point, event.globalPosition(), *buttons)
        elif self.offset() and isinstance(event, QHelpEvent):
            event = QHelpEvent(
                event.type(), QPointF(self.unfrozen(event.x()), event.y()).toPoint(), event.globalPos()
            )
        return super().viewportEvent(event)
