"""A list of sentences, each with a mark and a remark. A click inspects one."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QEvent, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.gui import theme
from workbench.gui.controller import Controller
from workbench.gui.widgets.basic import tooltip
from workbench.gui.widgets.clipboard import copy_cells
from workbench.gui.widgets.tables import ROOT, Index

_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
_ELIDE = Qt.TextElideMode.ElideRight


class Line(NamedTuple):
    text: str
    right: bool | None = None
    remark: str = ""
    detail: str = ""  # for the tooltip
    sentence: Sentence | None = None  # to be inspected, where the text alone would not tell which
    continues: bool = False  # It shares the mark of the line above.


class _Lines(QAbstractListModel):
    """Lines are asked for only as they come into view, so a list may be as long as a corpus."""

    length = 0
    line: Callable[[int], Line]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.length

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.line(index.row()).text
        if role == Qt.ItemDataRole.AccessibleTextRole:
            line = self.line(index.row())
            return " ".join(
                [{True: "Right:", False: "Wrong:", None: ""}[line.right], line.text, line.remark]
            ).strip()
        if role == Qt.ItemDataRole.ToolTipRole:
            line = self.line(index.row())
            return tooltip(f"{line.text}\n{line.detail}".strip())
        return None


class _LinePainter(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, colours, font = index.model(), theme.colours(), option.font
        assert isinstance(model, _Lines)
        line, room = model.line(index.row()), option.rect.adjusted(6, 0, -6, 0)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, colours.accent_wash)
        elif line.right is False:
            painter.fillRect(option.rect, colours.bad_wash)
        if line.right is not None:
            painter.setFont(theme.symbol_font(font, bold=True))
            painter.setPen(colours.good if line.right else colours.bad)
            painter.drawText(room, _LEFT, "" if line.continues else "✓" if line.right else "✗")
            room.setLeft(room.left() + int(option.fontMetrics.height() * 1.3))
        remark = option.fontMetrics.elidedText(line.remark, _ELIDE, room.width() // 3)
        painter.setFont(font)
        painter.setPen(colours.faint)
        painter.drawText(room, (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value, remark)
        painter.setFont(theme.form_font(font, 0.95))
        painter.setPen(colours.ink)
        width = room.width() - option.fontMetrics.horizontalAdvance(remark) - 8
        painter.drawText(room, _LEFT, QFontMetrics(painter.font()).elidedText(line.text[:300], _ELIDE, width))


class SentenceList(QTableView):
    """A table of one column, since QListView measures every row whenever their number changes."""

    def __init__(
        self, name: str, controller: Controller[ParsifalDocument], choose: Callable[[int], None] | None = None
    ) -> None:
        super().__init__(showGrid=False)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self._controller, self._empty = controller, ""
        self._lines = _Lines(self)
        self.setModel(self._lines)
        self.setItemDelegate(_LinePainter(self))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
        self._fit()
        for signal in (self.clicked, self.activated):
            signal.connect(lambda index: (choose or self._inspect)(index.row()))

    def show_lines(self, length: int, line: Callable[[int], Line], empty: str) -> None:
        """The selection and the place scrolled to survive. `empty` is said if there are no lines."""
        lines, self._empty = self._lines, empty
        if length < lines.length:
            lines.beginRemoveRows(ROOT, length, lines.length - 1)
            lines.length, lines.line = length, line
            lines.endRemoveRows()
        elif length > lines.length:
            lines.beginInsertRows(ROOT, lines.length, length - 1)
            lines.length, lines.line = length, line
            lines.endInsertRows()
        lines.line = line
        self.viewport().update()

    def lines(self) -> list[Line]:
        return [self._lines.line(row) for row in range(self._lines.length)]

    def chosen(self) -> list[Line]:
        return [self._lines.line(row) for row in sorted(index.row() for index in self.selectedIndexes())]

    def copy(self) -> None:
        """The selected lines, or all of them."""
        copy_cells([[line.text, line.remark] for line in self.chosen() or self.lines()])

    def _inspect(self, row: int) -> None:
        line = self._lines.line(row)
        self._controller.panel_wanted.emit("inspector")
        self._controller.sentence_wanted.emit(line.sentence or line.text)

    def _fit(self) -> None:
        self.verticalHeader().setDefaultSectionSize(int(self.fontMetrics().height() * 1.65))

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 50)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._lines.length:
            painter = QPainter(self.viewport())
            painter.setPen(theme.colours().faint)
            flags = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
            painter.drawText(self.viewport().rect().adjusted(16, 0, -16, 0), flags, self._empty)
