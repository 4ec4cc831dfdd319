"""The list of inputs beside the tableau: what the grammar says for each, and whether that is right."""

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.problem import Problem
from workbench.gui import theme
from workbench.gui.widgets.basic import tooltip
from workbench.gui.widgets.tables import ROOT, TEXT, TIP, Index
from workbench.render.outputs import MEANINGS, Output, output
from workbench.render.tableau import shown_input

_COLOUR = Qt.ItemDataRole.ForegroundRole


class InputsModel(QAbstractListModel):
    """Only the rows in view are ever evaluated."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._problem = Problem((), ())
        self._outputs: dict[int, Output] = {}

    def show(self, problem: Problem, grammar: Grammar, *, pooled: bool) -> None:
        resized = len(problem.tableaux) != len(self._problem.tableaux)
        if resized:
            self.beginResetModel()
        self._problem, self._grammar, self._pooled, self._outputs = problem, grammar, pooled, {}
        if resized:
            self.endResetModel()
        elif problem.tableaux:
            self.dataChanged.emit(self.index(0), self.index(len(problem.tableaux) - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._problem.tableaux)

    def data(self, index: Index, role: int = TEXT) -> object:
        if role not in (TEXT, _COLOUR, TIP) or not index.isValid():
            return None
        row = index.row()
        if row not in self._outputs:
            self._outputs[row] = output(self._problem, row, self._grammar, pooled=self._pooled)
        sign, form = self._outputs[row]
        if role == _COLOUR:
            return theme.colours().bad if sign == "✗" else None
        input = shown_input(self._problem.tableaux[row].input)[:200]
        return (
            f"{sign} {input} → {form[:200]}"
            if role == TEXT
            else tooltip(f"{input} → {form[:200]}\n{MEANINGS[sign]}")
        )
