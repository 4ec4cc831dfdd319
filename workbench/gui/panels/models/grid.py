"""The models side by side, with a box to tick for each constraint of each."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableView

from workbench.core.ot.constraint import Constraint
from workbench.core.ot.statistics.comparing import Compared
from workbench.core.ot.statistics.study import Model
from workbench.gui import theme
from workbench.gui.widgets.basic import tooltip
from workbench.gui.widgets.tables import ROOT, TEXT, TIP, HeadedModel, Index
from workbench.render.statistics.models import side_by_side

_TICK, _INK = int(Qt.ItemDataRole.CheckStateRole), int(Qt.ItemDataRole.ForegroundRole)
_NARROWEST, _WIDEST = 7, 14  # of a column, in lines of text


class ModelGrid(HeadedModel):
    """The first rows are the constraints, and those below say how each model fits."""

    toggled = Signal(int, int)  # the place of a model, and of a constraint

    def __init__(self, parent: QObject) -> None:
        super().__init__([], parent)
        self._models: Sequence[Model] = ()
        self._names: list[str] = []
        self._rows: list[Sequence[str]] = []
        self._current = False

    def show_models(self, constraints: Sequence[Constraint], models: Sequence[Model]) -> None:
        """Until they are fitted, any figures that were shown stay in grey, so that the grid does not jump."""
        names = [each.name for each in constraints]
        if (names, len(models)) != (self._names, len(self._models)):
            self._reset([[name, *[""] * len(models)] for name in names], models)
        self._names, self._models, self._current = names, models, False
        self.heads = ["Constraint", *(each.name for each in models)]
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(models))
        self._redraw()

    def show_fits(self, found: Compared) -> None:
        rows, self._current = list(side_by_side(found, every_constraint=True).rows), True
        if len(rows) == len(self._rows):
            self._rows = rows
            self._redraw()
        else:
            self._reset(rows, self._models)

    def _reset(self, rows: list[Sequence[str]], models: Sequence[Model]) -> None:
        self.beginResetModel()
        self._rows, self._models = rows, models
        self.heads = ["Constraint", *(each.name for each in models)]
        self.endResetModel()

    def _redraw(self) -> None:
        if self._rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self._rows) - 1, len(self._models)))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def has_box(self, index: Index) -> bool:
        return index.column() > 0 and 0 <= index.row() < len(self._names)

    def text(self, row: int, column: int) -> str:
        return self._rows[row][column]

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsUserCheckable if self.has_box(index) else flags

    def data(self, index: Index, role: int = TEXT) -> Any:
        if role == TEXT:
            return self.text(index.row(), index.column())
        if role == _TICK and self.has_box(index):
            ticked = index.row() in self._models[index.column() - 1].columns
            return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
        if role == _INK and index.column() and not self._current:
            return theme.colours().rule
        return tooltip(self.text(index.row(), 0)) if role == TIP else None

    def setData(self, index: Index, value: Any, role: int = TEXT) -> bool:
        if role == _TICK and self.has_box(index):
            self.toggled.emit(index.column() - 1, index.row())
        return role == _TICK

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> Any:
        if role == TIP and orientation == Qt.Orientation.Horizontal:
            return tooltip(self.heads[section])
        return super().headerData(section, orientation, role)


class GridView(QTableView):
    picked = Signal(int)  # the place of a model

    def __init__(self) -> None:
        super().__init__(wordWrap=False)
        self.setAccessibleName("Models side by side")
        self.grid = ModelGrid(self)
        self.setModel(self.grid)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().setResizeContentsPrecision(60)
        self.horizontalHeader().sectionClicked.connect(lambda column: self.pick(column - 1))
        self._place = 0, 1
        self.grid.modelReset.connect(self._restore_place)
        # A click on a box does not move the keyboard there by itself.
        self.grid.toggled.connect(lambda model, row: self.setCurrentIndex(self.grid.index(row, model + 1)))

    @property
    def chosen(self) -> int:
        return max(0, min(self._place[1], self.grid.columnCount() - 1) - 1)

    def pick(self, model: int) -> None:
        self.setCurrentIndex(self.grid.index(self._place[0], model + 1))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.column() > 0:
            self._place = current.row(), current.column()
            self.picked.emit(self.chosen)

    def _restore_place(self) -> None:
        """The keyboard keeps its place when the rows or the columns change."""
        self.blockSignals(True)
        self.setCurrentIndex(self.grid.index(min(self._place[0], self.grid.rowCount() - 1), self.chosen + 1))
        self.blockSignals(False)

    def fit(self) -> None:
        line = self.fontMetrics().height()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(round(1.35 * line))
        self.resizeColumnsToContents()
        for column in range(self.grid.columnCount()):
            self.setColumnWidth(column, max(_NARROWEST * line, min(self.columnWidth(column), _WIDEST * line)))
