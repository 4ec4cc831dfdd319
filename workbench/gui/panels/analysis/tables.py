"""Read-only tables whose rows are worded only when they come into view."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView

from workbench.core.ot.analysis import wording
from workbench.core.ot.problem import Problem
from workbench.gui import theme
from workbench.gui.widgets.basic import tooltip
from workbench.gui.widgets.tables import ALIGNMENT, ROOT, TEXT, TIP, HeadedModel, Index, RowView

_BACKGROUND = int(Qt.ItemDataRole.BackgroundRole)
_CENTRE = Qt.AlignmentFlag.AlignCenter
_SAMPLE = 60  # rows that are measured to size the columns
_FITTED = 100  # columns that are sized at a time; the others wait until they come near


class Outputs(Sequence[str]):
    """A language as a row. There may be thousands of inputs, so a cell is worded only when asked for."""

    def __init__(
        self, heads: Sequence[str], winners: Sequence[int], output: Callable[[int, int], str]
    ) -> None:
        self._heads, self._winners, self._output = heads, winners, output

    def __len__(self) -> int:
        return len(self._heads) + len(self._winners)

    def __getitem__(self, column: Any) -> Any:
        index = column - len(self._heads)
        return self._heads[column] if index < 0 else self._output(index, self._winners[index])


class Rows(HeadedModel):
    """The columns from `verdicts` on hold W, L or nothing. The rows that are `marked` are tinted."""

    def __init__(
        self,
        heads: Sequence[str],
        count: int,
        cells: Callable[[int], Sequence[str]],
        verdicts: int | None = None,
        marked: Callable[[int], bool] = lambda row: False,
    ) -> None:
        super().__init__(heads)
        self.count, self.cells = count, lru_cache(maxsize=512)(cells)
        self._verdicts = len(heads) if verdicts is None else verdicts
        self._marked = marked

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def text(self, row: int, column: int) -> str:
        return self.cells(row)[column]

    def data(self, index: Index, role: int = TEXT) -> Any:
        if role not in (TEXT, TIP, ALIGNMENT, _BACKGROUND) or not index.isValid():
            return None
        column = index.column()
        text = self.cells(index.row())[column]
        if role == TEXT:
            return text
        if role == _BACKGROUND and self._marked(index.row()):
            return theme.colours().note_wash
        if column < self._verdicts:
            return tooltip(text) if role == TIP else None
        if text and role == _BACKGROUND:
            return theme.colours().good_wash if text == "W" else theme.colours().bad_wash
        if text and role == TIP:
            return tooltip(f"{self.heads[column]} prefers the {'winner' if text == 'W' else 'loser'}.")
        return _CENTRE if role == ALIGNMENT else None


def pair_rows(problem: Problem, pairs: Sequence[int], columns: Sequence[int]) -> Rows:
    """A comparative tableau."""
    heads = [*wording.PAIR_HEADS, *(problem.constraints[each].label for each in columns)]
    return Rows(
        heads,
        len(pairs),
        lambda row: wording.pair_cells(problem, pairs[row], columns),
        len(wording.PAIR_HEADS),
    )


class Table(RowView):
    moved_to = Signal(int)  # the current row changed
    picked = Signal(int)  # by a click or the space bar

    def __init__(self, name: str, *, stretch: bool = False) -> None:
        super().__init__(name)
        self.rows = Rows([], 0, lambda row: [])
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setStretchLastSection(stretch)
        self.clicked.connect(lambda index: self.picked.emit(index.row()))
        self._restyle()

    def show_rows(self, rows: Rows) -> None:
        earlier = self.selectionModel()
        self.setModel(rows)
        self.rows = rows
        if earlier:
            earlier.deleteLater()
        self._fit(range(0, rows.count, 1 + rows.count // _SAMPLE), anew=True)

    def _fit(self, rows: Sequence[int], *, anew: bool = False) -> None:
        """Qt would ask the model for every role of every cell. Here only the longest texts are measured."""
        body, head = self.fontMetrics(), self.horizontalHeader().fontMetrics()
        lines = [self.rows.cells(row) for row in rows]
        left = 0 if anew else max(0, self.columnAt(0))
        for column, title in enumerate(self.rows.heads[left : left + _FITTED], left):
            longest = sorted({line[column] for line in lines}, key=len)[-4:]
            width = (
                max([head.horizontalAdvance(title), *map(body.horizontalAdvance, longest)]) + body.height()
            )
            if anew or width > self.columnWidth(column):
                self.setColumnWidth(column, width)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if (dy or len(self.rows.heads) > _FITTED) and (top := self.rowAt(0)) >= 0:
            self._fit(range(top, min(self.rows.count, top + 1 + self.height() // self.rowHeight(top))))

    def _restyle(self) -> None:
        font = theme.form_font(theme.base_font(), 0.92)
        self.setFont(font)
        self.horizontalHeader().setFont(theme.label_font(theme.base_font()))
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(QFontMetrics(font).height() + 2)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ApplicationFontChange:
            self._restyle()
            self._fit(range(min(self.rows.count, _SAMPLE)), anew=True)
        return super().event(event)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and current.row() != previous.row():
            self.moved_to.emit(current.row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.currentIndex().row()
        if row >= 0 and event.key() == Qt.Key.Key_Space:
            self.picked.emit(row)
        else:
            super().keyPressEvent(event)
