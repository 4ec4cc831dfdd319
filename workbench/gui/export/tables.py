"""Copying and exporting any table or list, by way of its model.

A model that has a method `text(row, column)` is read through that, which is many times quicker than Qt.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QListView,
    QMenu,
    QProgressDialog,
    QTableView,
    QTreeView,
    QWidget,
)

from workbench.core.wording import counted
from workbench.formats.catalogue import TABLE_WRITERS, Format
from workbench.formats.writers import write_table
from workbench.formats.writers.common import one_line
from workbench.formats.writers.plain_table import PlainTable
from workbench.gui.export.saving import ask_where, tell, write_in_worker
from workbench.gui.tasks import Task
from workbench.gui.widgets.clipboard import copy_cells

_SLICE_SECONDS = 0.012  # of reading, between which the window paints
_PATIENCE_MS = 400  # before progress is shown
_MOST_MARKED_UP = 20_000  # cells. More go to the clipboard as plain text only.
_SPOKEN = Qt.ItemDataRole.AccessibleTextRole
_Mode = QAbstractItemView.SelectionMode


def tables_in(widget: QWidget) -> list[QAbstractItemView]:
    """Find the tables and lists now on show. A list of tick boxes is a control, and is passed over."""
    found: list[QAbstractItemView] = []
    for view in widget.findChildren(QAbstractItemView):
        if view.isVisible() and view.accessibleName() and view.model() and view.model().rowCount():
            is_ticked = (
                isinstance(view, QListView)
                and view.model().index(0, 0).data(Qt.ItemDataRole.CheckStateRole) is not None
            )
            if isinstance(view, QTableView | QTreeView | QListView) and not is_ticked:
                found.append(view)
    return found


def add_table_actions(menu: QMenu, view: QAbstractItemView) -> None:
    """Add commands that copy and export the whole table."""
    menu.addAction(
        "Copy &Whole Table", lambda: _read(view, range(view.model().rowCount()), partial(_copy, view))
    )
    for format in TABLE_WRITERS:
        menu.addAction(f"Export as {format.title}…", partial(_export, view, format))


def copy_rows(widget: QWidget | None) -> None:
    """Copy the selected rows under their headings, or the whole table if no choice of rows was made.

    This does nothing if the widget is not a table or a list.
    """
    if not isinstance(widget, QAbstractItemView) or not widget.model():
        return
    several = widget.selectionMode() not in (_Mode.SingleSelection, _Mode.NoSelection)
    spans = widget.selectionModel().selection().toList() if several else []
    rows = sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})
    _read(widget, rows or range(widget.model().rowCount()), partial(_copy, widget))


def _copy(view: QAbstractItemView, table: PlainTable) -> None:
    if len(table.lines) * max(1, len(table.headings)) <= _MOST_MARKED_UP:
        copy_cells(list(table.headed_rows()))
        return
    task = Task(view)
    task.produced.connect(lambda texts: QGuiApplication.clipboard().setText(texts[0]))
    task.finished.connect(lambda: tell(view, f"Copied {counted(len(table.lines), 'row')}."))
    task.finished.connect(task.deleteLater)
    task.start(PlainTable.as_text, table)


def _export(view: QAbstractItemView, format: Format) -> None:
    if path := ask_where(view, view.accessibleName(), format):
        rows = range(view.model().rowCount())
        _read(view, rows, lambda table: write_in_worker(view, path, write_table, table, path, format))


def _header(view: QAbstractItemView) -> QHeaderView | None:
    if isinstance(view, QTableView):
        return view.horizontalHeader()
    return view.header() if isinstance(view, QTreeView) else None


def _lines(view: QAbstractItemView, rows: Sequence[int], columns: Sequence[int]) -> Iterator[str]:
    """A row that is hidden gives an empty line."""
    model = view.model()

    def through_qt(row: int, column: int) -> str:
        """What is said aloud includes what a view only paints, such as a tick."""
        index = model.index(row, column)
        value = index.data(_SPOKEN) or index.data()
        return "" if value is None else str(value)

    text = getattr(model, "text", through_qt)
    for row in rows:
        hidden = isinstance(view, QTableView | QListView) and view.isRowHidden(row)
        yield "" if hidden else "\t".join([one_line(text(row, column)) for column in columns])


def _read(view: QAbstractItemView, rows: Sequence[int], use: Callable[[PlainTable], None]) -> None:
    """Read the rows as they are shown, at once if that is quick, and otherwise a slice at a time."""
    header, model, columns, headings = _header(view), view.model(), [0], []
    if header:
        in_order = map(header.logicalIndex, range(header.count()))
        columns = [each for each in in_order if not header.isSectionHidden(each)]
    if header and not header.isHidden():
        headings = [
            one_line(str(model.headerData(each, Qt.Orientation.Horizontal) or "")) for each in columns
        ]
    lines, read = _lines(view, rows, columns), list[str]()

    def read_slice() -> bool:
        deadline = time.monotonic() + _SLICE_SECONDS
        for line in lines:
            read.append(line)
            if time.monotonic() > deadline:
                return False
        return True

    def finish() -> None:
        if filled := [each for each in read if each.strip("\t")]:
            use(PlainTable(view.accessibleName(), headings, filled))
        else:
            tell(view, "This table is empty.")

    if read_slice():
        finish()
        return
    progress = QProgressDialog(
        "Reading the table…", "Cancel", 0, len(rows), view, minimumDuration=_PATIENCE_MS
    )
    timer = QTimer(progress)

    def stop() -> None:
        timer.stop()
        progress.reset()
        progress.deleteLater()

    def go_on() -> None:
        if read_slice():
            stop()
            finish()
        else:
            progress.setValue(len(read))

    def give_up() -> None:
        if timer.isActive():
            stop()
            tell(view, "The table changed while it was being read. Try again when it is at rest.")

    # By way of the dialog's own signal, these connections end with the dialog.
    for changed in (model.modelReset, model.layoutChanged, model.rowsRemoved, model.dataChanged):
        changed.connect(progress.reject)
    progress.rejected.connect(give_up)
    progress.canceled.connect(stop)
    timer.timeout.connect(go_on)
    timer.start()
