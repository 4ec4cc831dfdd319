"""A sheet as a Qt table model, with one spare row at the end to type into."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from workbench.core.errors import Fault
from workbench.gui.widgets.basic import tooltip
from workbench.gui.widgets.tables import ROOT, TEXT, TIP, Index
from workbench.project.sheets.base import Sheet

# Looking these up on Qt's enums costs more than all the rest of `data`.
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole, Qt.ItemDataRole.AccessibleTextRole)
_LONGEST_WITHOUT_TIP = 8
_VERTICAL = Qt.Orientation.Vertical
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


# A filter picks the rows of a sheet that are to be shown, in order.
Filter = Callable[[Sheet[Any]], list[int]]


class SheetModel(QAbstractTableModel):
    """The model's rows are those of the sheet that the filter lets through. `length` counts them."""

    typed = Signal(int, int, str)
    typing = Signal(str)  # what the current cell holds, before it is entered

    def __init__(self, sheet: Sheet[Any], parent: QObject) -> None:
        super().__init__(parent)
        self.sheet, self.columns, self.length = sheet, list(sheet.columns()), len(sheet)
        self.faults: dict[tuple[int, str], str] = {}
        self.filter: Filter | None = None
        self.keeps_rows = False  # While cells are being written, no row vanishes for ceasing to match.
        self._shown: Sequence[int] = range(len(sheet))

    def show_sheet(self, sheet: Sheet[Any]) -> bool:
        """Say whether the columns have changed. If not, the selection and any open editor survive."""
        columns, shown = list(sheet.columns()), self._rows_of(sheet)
        if [each.key for each in columns] != [each.key for each in self.columns]:
            self.beginResetModel()
            self.sheet, self.columns, self._shown, self.length = sheet, columns, shown, len(shown)
            self.endResetModel()
            return True
        if len(shown) > self.length:
            self.beginInsertRows(ROOT, self.length + 1, len(shown))
            self.sheet, self._shown, self.length = sheet, shown, len(shown)
            self.endInsertRows()
        elif len(shown) < self.length:
            self.beginRemoveRows(ROOT, len(shown) + 1, self.length)
            self.sheet, self._shown, self.length = sheet, shown, len(shown)
            self.endRemoveRows()
        self.sheet, self.columns, self._shown = sheet, columns, shown
        self.dataChanged.emit(self.index(0, 0), self.index(self.length, len(columns) - 1))
        self.headerDataChanged.emit(_VERTICAL, 0, self.length)
        return False

    def _rows_of(self, sheet: Sheet[Any]) -> Sequence[int]:
        if not self.filter:
            return range(len(sheet))
        if self.keeps_rows and len(sheet) >= len(self.sheet):
            return [*self._shown, *range(len(self.sheet), len(sheet))]
        return self.filter(sheet)

    def sheet_row(self, row: int) -> int:
        """Return the sheet's number for a row. The spare row, and any past it, follow the sheet's last."""
        return self._shown[row] if row < self.length else len(self.sheet) + row - self.length

    def row_showing(self, sheet_row: int) -> int:
        """Return the model's row for one of the sheet's, or for the next that is shown."""
        return bisect_left(self._shown, sheet_row)

    def show_faults(self, faults: Iterable[Fault]) -> None:
        self.faults = {
            (each.row, each.column): each.message for each in faults if each.sheet == self.sheet.name
        }

    def text(self, row: int, column: int) -> str:
        return self.sheet.text(self._shown[row], self.columns[column].key) if row < self.length else ""

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.length + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        column = self.columns[index.column()]
        return _EDITABLE if column.editable and not column.tick else _FIXED

    def data(self, index: Index, role: int = TEXT) -> str | None:
        if role in _TEXT_ROLES and index.isValid():
            return self.text(index.row(), index.column())
        if role == TIP and index.isValid():
            text = self.text(index.row(), index.column())
            fault = self.faults.get((self.sheet_row(index.row()), self.columns[index.column()].key))
            return tooltip(fault or (text if len(text) > _LONGEST_WITHOUT_TIP else ""))
        return None

    def setData(self, index: Index, value: object, role: int = TEXT) -> bool:
        """The text comes back through `show_sheet`, if the document takes it."""
        if index.isValid() and value != index.data():
            self.typed.emit(index.row(), index.column(), str(value))
        return index.isValid()

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> str | None:
        if role == TEXT and orientation == _VERTICAL:
            return str(self._shown[section] + 1) if section < self.length else "+"
        if role == TEXT and section < len(self.columns):
            return self.columns[section].title
        if role == TIP and orientation != _VERTICAL:
            return tooltip(self.columns[section].help)
        return None
