"""The list of inputs beside the tableau: what the grammar says for each, and whether that is right."""

import time
from itertools import takewhile

from PySide6.QtCore import QAbstractListModel, QObject, Qt, QTimer

from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.problem import Problem
from workbench.gui import theme
from workbench.gui.widgets.basic import tooltip
from workbench.gui.widgets.tables import ROOT, TEXT, TIP, Index
from workbench.render.outputs import MEANINGS, Output, output
from workbench.render.tableau import shown_input

_COLOUR = Qt.ItemDataRole.ForegroundRole
_UNKNOWN = Output("·", "…")
_SECONDS_AT_A_TIME = 0.008
_LONGEST_SHOWN = 200  # letters of an input or an output


class InputsModel(QAbstractListModel):
    """Only the rows in view are ever evaluated. Where each takes a search, that is done a few at a time."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._problem = Problem((), ())
        self._outputs: dict[int, Output] = {}
        self._earlier: dict[int, Output] = {}  # These stand in meanwhile, so that the list does not flicker.
        self._wanted: dict[int, None] = {}
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._search)

    def show(self, problem: Problem, grammar: Grammar, *, pooled: bool) -> None:
        resized = len(problem.tableaux) != len(self._problem.tableaux)
        if resized:
            self.beginResetModel()
        self._earlier = self._earlier | self._outputs if problem is self._problem else {}
        self._problem, self._grammar, self._pooled = problem, grammar, pooled
        self._outputs, self._wanted = {}, {}
        if resized:
            self.endResetModel()
        elif problem.tableaux:
            self.dataChanged.emit(self.index(0), self.index(len(problem.tableaux) - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._problem.tableaux)

    def _evaluate(self, row: int) -> None:
        self._outputs[row] = output(self._problem, row, self._grammar, pooled=self._pooled)

    def _search(self) -> None:
        """The view asks again for any row that it still shows and that there was no time for."""
        deadline, rows, self._wanted = time.monotonic() + _SECONDS_AT_A_TIME, list(self._wanted), {}
        for row in takewhile(lambda _: time.monotonic() < deadline, rows):
            self._evaluate(row)
        if rows:
            self.dataChanged.emit(self.index(min(rows)), self.index(max(rows)))

    def data(self, index: Index, role: int = TEXT) -> object:
        if role not in (TEXT, _COLOUR, TIP) or not index.isValid():
            return None
        row = index.row()
        if row not in self._outputs and self._problem.lists_contenders:
            self._evaluate(row)
        elif row not in self._outputs:
            self._wanted[row] = None
            self._soon.start()
        sign, form = self._outputs.get(row) or self._earlier.get(row, _UNKNOWN)
        if role == _COLOUR:
            return theme.colours().bad if sign == "✗" else None
        input = shown_input(self._problem.tableaux[row].input)
        mapping = f"{input[:_LONGEST_SHOWN]} → {form[:_LONGEST_SHOWN]}"
        return f"{sign} {mapping}" if role == TEXT else tooltip(f"{mapping}\n{MEANINGS[sign]}")
