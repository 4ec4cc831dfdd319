"""A sheet as a Qt table model, with one spare row at the end to type into."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from workbench.core.errors import Fault
from workbench.gui.widgets.basic import tooltip
from workbench.gui.widgets.tables import ROOT, TEXT, TIP, Index
from workbench.project.sheets.base import Sheet

# Looking these up on Qt's enums costs more than all the rest of `data`.
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole, Qt.ItemDataRole.AccessibleTextRole)
_VERTICAL = Qt.Orientation.Vertical
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


class SheetModel(QAbstractTableModel):
    typed = Signal(int, int, str)

    def __init__(self, sheet: Sheet[Any], parent: QObject) -> None:
        super().__init__(parent)
        self.sheet, self.columns, self.length = sheet, list(sheet.columns()), len(sheet)
        self.faults: dict[tuple[int, str], str] = {}

    def show_sheet(self, sheet: Sheet[Any]) -> bool:
        """Whether the columns have changed. If they have not, the selection and any open editor survive."""
        columns, length = list(sheet.columns()), len(sheet)
        if [each[:2] for each in columns] != [each[:2] for each in self.columns]:
            self.beginResetModel()
            self.sheet, self.columns, self.length = sheet, columns, length
            self.endResetModel()
            return True
        if length > self.length:
            self.beginInsertRows(ROOT, self.length + 1, length)
            self.sheet, self.length = sheet, length
            self.endInsertRows()
        elif length < self.length:
            self.beginRemoveRows(ROOT, length + 1, self.length)
            self.sheet, self.length = sheet, length
            self.endRemoveRows()
        self.sheet, self.columns = sheet, columns
        self.dataChanged.emit(self.index(0, 0), self.index(length, len(columns) - 1))
        return False

    def show_faults(self, faults: Iterable[Fault]) -> None:
        self.faults = {
            (each.row, each.column): each.message for each in faults if each.sheet == self.sheet.name
        }

    def text(self, row: int, column: int) -> str:
        return self.sheet.text(row, self.columns[column].key) if row < self.length else ""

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
            fault = self.faults.get((index.row(), self.columns[index.column()].key))
            return tooltip(fault or (text if len(text) > 8 else ""))
        return None

    def setData(self, index: Index, value: object, role: int = TEXT) -> bool:
        """The text comes back through `show_sheet`, if the document takes it."""
        if index.isValid() and value != index.data():
            self.typed.emit(index.row(), index.column(), str(value))
        return index.isValid()

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> str | None:
        if role == TEXT and orientation == _VERTICAL:
            return str(section + 1) if section < self.length else "+"
        if role == TEXT and section < len(self.columns):
            return self.columns[section].title
        if role == TIP and orientation != _VERTICAL:
            return tooltip(self.columns[section].help)
        return None
