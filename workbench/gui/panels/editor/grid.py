"""A grid that behaves like a spreadsheet."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction, QContextMenuEvent, QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QLineEdit,
    QMenu,
    QMessageBox,
    QTableView,
    QWidget,
)

from workbench.core.errors import InputError
from workbench.gui.controller import AnyController
from workbench.gui.panels.editor.model import Filter
from workbench.gui.panels.editor.sheet_view import SheetView
from workbench.gui.widgets.basic import commit_typing
from workbench.gui.widgets.clipboard import copy_cells, read_cells
from workbench.gui.widgets.dialogs import message_box, present
from workbench.project.sheets.base import TICKED, Changes, Sheet

_Hint = QAbstractItemDelegate.EndEditHint


class Grid(SheetView):
    refused = Signal(str)  # why an edit was not made; empty once one has been
    filter_wanted = Signal(int)  # to show only the rows that have something in this column
    unfilter_wanted = Signal()

    def __init__(self, controller: AnyController, sheet: Sheet[Any]) -> None:
        super().__init__(sheet)
        self._controller = controller
        self.sheet_model.typed.connect(self._type)
        self._row_start: int | None = None  # the column where a run of Tabs began
        self._refusal: tuple[int, int, str] | None = None
        self.setAccessibleDescription("Tab moves to the next cell, and Escape leaves the grid.")
        self.row_actions = [
            self._action("&Insert Row", self.insert_row, "Ctrl+I"),
            # The Delete key of a Mac is Backspace.
            self._action("&Delete Rows", self.delete_rows, "Ctrl+Delete", "Ctrl+Backspace"),
            self._action(
                "Sort by This Column, &Ascending", partial(self.sort, False), enabled=sheet.sortable
            ),
            self._action(
                "Sort by This Column, D&escending", partial(self.sort, True), enabled=sheet.sortable
            ),
            self._action("&Filter by This Column", lambda: self.filter_wanted.emit(self._current_column)),
        ]

    def _action(self, text: str, slot: Callable[[], None], *keys: str, enabled: bool = True) -> QAction:
        action = self.addAction(text)
        action.setShortcuts(list(map(QKeySequence, keys)))
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.setEnabled(enabled)
        action.triggered.connect(lambda: slot())
        return action

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        from workbench.gui.export.tables import add_table_actions

        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, slot in (("Cu&t", self.cut), ("&Copy", self.copy), ("&Paste", self.paste)):
            menu.addAction(text, slot)
        menu.addSeparator()
        menu.addActions(self.row_actions)
        menu.addSeparator()
        add_table_actions(menu, self)
        menu.popup(event.globalPos())

    @property
    def _current_column(self) -> int:
        return max(0, self.currentIndex().column())

    @property
    def current_sheet_row(self) -> int:
        return self.sheet_model.sheet_row(max(0, self.currentIndex().row()))

    @property
    def current_key(self) -> str:
        return self.sheet_model.columns[self._current_column].key

    def set_filter(self, chosen: Filter | None) -> None:
        commit_typing(self)
        row, column, model = self.current_sheet_row, self._current_column, self.sheet_model
        model.filter = chosen
        self.show_sheet(model.sheet)
        self.go_to(min(model.row_showing(row), model.length - 1), column)

    def sort(self, descending: bool) -> None:
        commit_typing(self)
        key = self.sheet_model.columns[self._current_column].key
        self._edit("Sort", lambda sheet: sheet.sorted_by(key, descending))

    def _edit(self, label: str, change: Callable[[Sheet[Any]], Any]) -> bool:
        """Whether the change could be made. If the sheet has a question about it, it waits for the answer."""
        sheet = type(self.sheet_model.sheet)(self._controller.session.current())
        try:
            after = change(sheet)
        except InputError as error:
            self.refused.emit(str(error))
            return False
        self.refused.emit("")
        if question := sheet.question(after):
            # Later, since the cell's editor may be in the middle of closing.
            QTimer.singleShot(0, self, lambda: self._ask(question, label, change))
        else:
            self._controller.edit(label, lambda _: after)
        return True

    def _ask(self, question: str, label: str, change: Callable[[Sheet[Any]], Any]) -> None:
        sheet_type, buttons = type(self.sheet_model.sheet), QMessageBox.StandardButton
        box = message_box(self, QMessageBox.Icon.Question, question, "")
        box.setStandardButtons(buttons.Yes | buttons.No)
        box.setDefaultButton(buttons.No)
        box.button(buttons.Yes).clicked.connect(
            lambda: self._controller.try_edit(label, lambda document: change(sheet_type(document)))
        )
        present(box)

    def _write(self, label: str, top: int, left: int, block: list[list[str]]) -> bool:
        columns = self.sheet_model.sheet.room_for(left + max(map(len, block), default=0))[left:]
        if any(any(map(str.strip, row[len(columns) :])) for row in block):
            width = max(map(len, block))
            self.refused.emit(
                f"The block has {width} columns, and there is room for {len(columns)}. Nothing was pasted"
            )
            return False
        changes: Changes = {
            self.sheet_model.sheet_row(top + down): {
                column.key: text for column, text in zip(columns, row, strict=False) if column.editable
            }
            for down, row in enumerate(block)
        }
        self.sheet_model.keeps_rows = True
        try:
            return self._edit(label, lambda sheet: sheet.changed(changes))
        finally:
            self.sheet_model.keeps_rows = False

    def _type(self, row: int, column: int, text: str) -> None:
        self._refusal = None if self._write("Typing", row, column, [[text]]) else (row, column, text)

    def closeEditor(self, editor: QWidget, hint: _Hint) -> None:
        """Tab and Enter move as in a spreadsheet. Text that was refused comes back, to be put right."""
        super().closeEditor(editor, _Hint.NoHint)
        refusal, self._refusal = self._refusal, None
        if refusal and hint not in (_Hint.NoHint, _Hint.RevertModelCache):
            QTimer.singleShot(0, self, lambda: self._reopen(*refusal))
        elif hint == _Hint.SubmitModelCache:
            self._next_row()
        elif hint in (_Hint.EditNextItem, _Hint.EditPreviousItem):
            self._next_cell(1 if hint == _Hint.EditNextItem else -1)

    def _reopen(self, row: int, column: int, text: str) -> None:
        self.go_to(row, column)
        if line := self.line_editor():
            line.setText(text)

    def line_editor(self) -> QLineEdit | None:
        """The current cell's editor, opened if need be."""
        if (
            not self.indexWidget(self.currentIndex())
            and self.currentIndex().flags() & Qt.ItemFlag.ItemIsEditable
        ):
            self.edit(self.currentIndex())
        editor = self.indexWidget(self.currentIndex())
        return editor if isinstance(editor, QLineEdit) else None

    def _next_cell(self, across: int) -> None:
        index = self.currentIndex()
        self._row_start = index.column() if self._row_start is None else self._row_start
        self.go_to(index.row(), index.column() + across)

    def _next_row(self) -> None:
        index = self.currentIndex()
        self.go_to(index.row() + 1, index.column() if self._row_start is None else self._row_start)
        self._row_start = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._row_start = None
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and self.indexAt(event.position().toPoint()).isValid():
            self._tick()

    def _tick(self) -> bool:
        """Tick or untick the current cell, and say whether it is a tick box."""
        model, row, column = self.sheet_model, self.currentIndex().row(), self.currentIndex().column()
        if is_box := 0 <= row < model.length and model.columns[column].tick:
            self._write("Tick", row, column, [["" if model.text(row, column) else TICKED]])
        return is_box

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, typing = event.key(), self.state() == QTableView.State.EditingState
        verbs = {QKeySequence.StandardKey.Copy: self.copy, QKeySequence.StandardKey.Paste: self.paste}
        if verb := next((verb for keys, verb in verbs.items() if event.matches(keys)), None):
            verb()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not typing:
                self._next_row()
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and not typing:
            self.clear_cells()
        elif key == Qt.Key.Key_Space and self._tick():
            event.accept()
        elif key == Qt.Key.Key_Tab:
            self._next_cell(1)
        elif key == Qt.Key.Key_Escape:
            self.setTabKeyNavigation(False)
            self.focusNextChild()
            self.setTabKeyNavigation(True)
        else:
            self._row_start = self._row_start if event.text() or key >= Qt.Key.Key_Shift else None
            super().keyPressEvent(event)

    def _selection(self) -> tuple[range, range]:
        """The selected rows that hold something, and the selected columns."""
        rows, columns = self.selected()
        return range(rows.start, min(rows.stop, self.sheet_model.length)), columns

    def copy(self) -> None:
        rows, columns = self._selection()
        copy_cells([[self.sheet_model.text(row, column) for column in columns] for row in rows])

    def cut(self) -> None:
        self.copy()
        self.clear_cells()

    def clear_cells(self) -> None:
        rows, columns = self._selection()
        if rows:
            self._write("Clear Cells", rows.start, columns.start, [[""] * len(columns)] * len(rows))

    def paste(self) -> None:
        text = QGuiApplication.clipboard().text()
        if self._paste_whole(text):
            return
        block, (rows, columns) = read_cells(text), self._selection()
        if not columns.start and max(map(len, block), default=0) > 1:
            # Whole rows may have blank lines between tableaux. In a column of marks, a blank is a zero.
            block = [row for row in block if any(row)]
        while block and not any(block[-1]) and rows.start + len(block) > self.sheet_model.length:
            block.pop()
        if len(block) == len(block[0] if block else ()) == 1:
            block = [block[0] * len(columns)] * max(1, len(rows))
        if block:
            self._write("Paste", rows.start, columns.start, block)

    def _paste_whole(self, text: str) -> bool:
        if whole := type(self.sheet_model.sheet)(self._controller.session.current()).whole_table(text):
            self._edit("Paste", lambda _: whole[0])
            self._controller.told.emit(" ".join(whole[1]), False)
        return bool(whole)

    def insert_row(self) -> None:
        commit_typing(self)
        row = self.sheet_model.sheet_row(min(self._selection()[0].start, self.sheet_model.length))
        cell = self.sheet_model.sheet.inserted_at(row, self.currentIndex().column())
        self.unfilter_wanted.emit()  # No filter would show a blank row.
        if self._edit("Insert Row", lambda sheet: sheet.with_row_at(row)):
            self._row_start = None
            self.go_to(*cell)

    def delete_rows(self) -> None:
        commit_typing(self)
        if rows := self._selection()[0]:
            doomed = set(map(self.sheet_model.sheet_row, rows))
            self._edit("Delete Rows", lambda sheet: sheet.without_rows(doomed))
            self.go_to(rows.start, self.currentIndex().column())
