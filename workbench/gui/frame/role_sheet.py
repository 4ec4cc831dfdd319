"""The sheet in the import preview, coloured by the roles of its columns and rows."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QPoint, Qt, Signal, SignalInstance
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QMenu, QTableView

from workbench.formats.choices import NO_CHOICES
from workbench.formats.preview import Preview, ShownColumn, ShownRow
from workbench.formats.tables.roles import Role, RowRole
from workbench.gui import theme
from workbench.gui.widgets.basic import tooltip
from workbench.gui.widgets.tables import Index

COLUMN_ROLES = {
    Role.INPUT: "Input",
    Role.OUTPUT: "Output",
    Role.OVERT: "Overt form",
    Role.HIDDEN: "Hidden structure",
    Role.FREQUENCY: "Frequency",
    Role.WINNER: "Winner",
    Role.SCALE: "Tableau’s frequency",
    Role.CONSTRAINT: "Constraint",
    Role.LABEL: "Label",
    Role.LANGUAGE: "Language",
    Role.CALCULATION: "Calculation",
    Role.REMARK: "Remark",
}
ROW_ROLES = {
    RowRole.NAMES: "Names",
    RowRole.WEIGHTS: "Weights",
    RowRole.INPUT: "Input",
    RowRole.CANDIDATE: "Candidate",
    RowRole.REMARK: "Remark",
}

# Places among the theme's colours for curves. What is not read has none, and is grey.
_COLUMN_COLOURS = {
    Role.CONSTRAINT: 0,
    Role.INPUT: 1,
    **dict.fromkeys([Role.OUTPUT, Role.OVERT, Role.HIDDEN], 2),
    **dict.fromkeys([Role.FREQUENCY, Role.WINNER, Role.SCALE], 3),
    **dict.fromkeys([Role.LABEL, Role.LANGUAGE], 4),
}
_WEIGHTS_COLOUR = 6
_WASH, _STRONG_WASH = 0.14, 0.3
_WIDEST_COLUMN = 20  # letters
_MEASURED_ROWS = 30

_Data = Qt.ItemDataRole


class _Model(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.shown, self.width = Preview(NO_CHOICES), 0

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.shown.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return self.width

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Data.DisplayRole) -> Any:
        if role != _Data.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            row = self.shown.rows[section]
            return f"{row.number}  {ROW_ROLES[row.role]} ▾" if row.role else str(row.number)
        if not self.shown.columns:
            return ""
        column = self.shown.columns[section]
        title = COLUMN_ROLES[column.role] if column.role else "Unknown"
        return f"{column.letter}\n{title}{'?' if column.doubtful else ''} ▾"

    def data(self, index: Index, role: int = _Data.DisplayRole) -> Any:
        row = self.shown.rows[index.row()]
        text = row.cells[index.column()] if index.column() < len(row.cells) else ""
        if role == _Data.DisplayRole:
            return text
        if role == _Data.ToolTipRole:
            return tooltip(text) if len(text) > _WIDEST_COLUMN else None
        if not row.role:
            return None
        if role == _Data.FontRole and row.role is RowRole.NAMES:
            return theme.label_font(theme.base_font(), bold=True)
        colour = _colour(row, self.shown.columns[index.column()])
        if role == _Data.ForegroundRole and colour is None:
            return theme.colours().faint
        return (colour or theme.colours().shade) if role == _Data.BackgroundRole else None


def _colour(row: ShownRow, column: ShownColumn) -> QColor | None:
    if row.role is RowRole.REMARK or column.role not in _COLUMN_COLOURS:
        return None
    weight = row.role is RowRole.WEIGHTS and column.role is Role.CONSTRAINT
    colour = QColor(theme.colours().series[_WEIGHTS_COLOUR if weight else _COLUMN_COLOURS[column.role]])
    colour.setAlphaF(_WASH if row.role is RowRole.CANDIDATE else _STRONG_WASH)
    return colour


class RoleSheet(QTableView):
    column_role_chosen = Signal(str)
    row_role_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._model = _Model()
        self.setModel(self._model)
        self.setAccessibleName("The file’s cells")
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        across, down = self.horizontalHeader(), self.verticalHeader()
        across.sectionClicked.connect(self._offer_column_roles)
        down.sectionClicked.connect(self._offer_row_roles)
        for header in (across, down):
            header.setHighlightSections(False)

    def show_preview(self, shown: Preview) -> None:
        """The cursor and the scroll bars stay where they were, so that a change of role moves nothing."""
        model, current = self._model, self.currentIndex()
        row, column = max(current.row(), 0), max(current.column(), 0)
        bars = {bar: bar.value() for bar in (self.horizontalScrollBar(), self.verticalScrollBar())}
        model.beginResetModel()
        model.shown = shown
        model.width = len(shown.columns) or max((len(each.cells) for each in shown.rows), default=0)
        model.endResetModel()
        self.horizontalHeader().setVisible(bool(shown.columns))
        self.horizontalHeader().setStretchLastSection(not shown.columns)
        self._fit()
        self.setCurrentIndex(model.index(min(row, len(shown.rows) - 1), min(column, model.width - 1)))
        self.updateGeometries()
        for bar, value in bars.items():
            bar.setValue(value)

    def _fit(self) -> None:
        """Widths go by the table's own first rows, since a remark may be of any length."""
        metrics, shown = self.fontMetrics(), self._model.shown
        rows = [each.cells for each in shown.rows[:_MEASURED_ROWS] if each.role is not RowRole.REMARK]
        letter = metrics.horizontalAdvance("n")
        for place in range(self._model.width):
            longest = max((len(cells[place]) for cells in rows if place < len(cells)), default=0)
            title = str(self._model.headerData(place, Qt.Orientation.Horizontal)).rpartition("\n")[2]
            text = letter * min(longest, _WIDEST_COLUMN if shown.columns else longest)
            self.setColumnWidth(place, max(text, metrics.horizontalAdvance(title)) + 2 * letter)

    def go_to_doubt(self) -> None:
        doubtful = (place for place, each in enumerate(self._model.shown.columns) if each.doubtful)
        self.setCurrentIndex(self._model.index(0, next(doubtful, 0)))

    def chosen_columns(self) -> list[ShownColumn]:
        """Return the selected columns, or only the current one if a whole row is selected."""
        places = sorted({each.column() for each in self.selectedIndexes()})
        several = 0 < len(places) < self._model.width
        return [
            self._model.shown.columns[each]
            for each in (places if several else [self.currentIndex().column()])
        ]

    def chosen_rows(self) -> list[ShownRow]:
        rows = sorted({each.row() for each in self.selectedIndexes()})
        several = 0 < len(rows) < self._model.rowCount()
        return [self._model.shown.rows[each] for each in (rows if several else [self.currentIndex().row()])]

    def _offer_column_roles(self, place: int) -> None:
        header = self.horizontalHeader()
        corner = header.mapToGlobal(QPoint(header.sectionViewportPosition(place), header.height()))
        self._offer(COLUMN_ROLES, self._model.shown.columns[place].role, self.column_role_chosen, corner)

    def _offer_row_roles(self, place: int) -> None:
        header = self.verticalHeader()
        corner = header.mapToGlobal(QPoint(header.width(), header.sectionViewportPosition(place)))
        if role := self._model.shown.rows[place].role:
            self._offer(ROW_ROLES, role, self.row_role_chosen, corner)

    def _offer(
        self, titles: Mapping[Any, str], current: object, chosen: SignalInstance, corner: QPoint
    ) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for role, title in titles.items():
            action = menu.addAction(title, partial(chosen.emit, str(role)))
            action.setCheckable(True)
            action.setChecked(role is current)
        menu.popup(corner)
