"""The outputs as rows."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from workbench.core.ot.weighted.frequencies import Output
from workbench.core.ot.weighted.training_data import TOLERANCE
from workbench.gui import theme
from workbench.gui.widgets.basic import tooltip
from workbench.gui.widgets.tables import ROOT, TEXT, TIP, HeadedModel, Index, RowView

HEADS = {
    "Input": "",
    "Output": "An output that was never heard is listed only if the grammar produces it.",
    "Heard": "The frequency in the data.",
    "Observed": "The output’s share of all that was heard for this input.",
    "Predicted": "How often the grammar gives this output for this input.",
    "Miss": "Predicted less observed, in percentage points.",
}
_ORDERS: list[Callable[[Output], Any]] = [
    lambda each: each.tableau,
    lambda each: each.form,
    lambda each: each.frequency,
    lambda each: each.observed,
    lambda each: each.predicted,
    lambda each: -abs(each.predicted - each.observed),
]
_FORMS, _MISS = 2, 5
_ROLE = Qt.ItemDataRole
_FONT, _ALIGN, _INK = map(int, (_ROLE.FontRole, _ROLE.TextAlignmentRole, _ROLE.ForegroundRole))
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def cells(output: Output) -> list[str]:
    miss = round(100 * (output.predicted - output.observed), 1)
    shares = f"{output.observed:.1%}", f"{output.predicted:.1%}", f"{miss:+.1f}" if miss else "0.0"
    return [output.input, output.form, f"{output.frequency:.10g}", *shares]


class OutputModel(HeadedModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(list(HEADS), parent)
        self.outputs: list[Output] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.outputs)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> Any:
        if role == TIP and orientation == Qt.Orientation.Horizontal:
            return tooltip(HEADS[self.heads[section]])
        return super().headerData(section, orientation, role)

    def data(self, index: Index, role: int = TEXT) -> Any:
        output, column = self.outputs[index.row()], index.column()
        if role == TEXT:
            return cells(output)[column]
        if column < _FORMS:
            if role == _FONT:
                return theme.form_font(theme.base_font())
            return tooltip(cells(output)[column]) if role == TIP else None
        if role == _INK and column == _MISS and abs(output.predicted - output.observed) > TOLERANCE:
            return theme.colours().bad
        return _RIGHT if role == _ALIGN else None


class OutputTable(RowView):
    """Its order, its scrolling and the chosen row outlast a change of grammar."""

    def __init__(self) -> None:
        super().__init__("Observed and predicted frequencies")
        self.source = OutputModel(self)
        self.setModel(self.source)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        header = self.horizontalHeader()
        header.setResizeContentsPrecision(30)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(lambda: self.show_outputs(self.source.outputs))

    @property
    def chosen(self) -> Output | None:
        index = self.currentIndex()
        return self.source.outputs[index.row()] if index.isValid() else None

    def choose(self, output: Output) -> None:
        for row, each in enumerate(self.source.outputs):
            if (each.tableau, each.form) == (output.tableau, output.form):
                self.selectRow(row)

    def show_outputs(self, outputs: list[Output]) -> None:
        chosen, scrolled, header = self.chosen, self.verticalScrollBar().value(), self.horizontalHeader()
        falling = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self.source.beginResetModel()
        self.source.outputs = sorted(outputs, key=_ORDERS[header.sortIndicatorSection()], reverse=falling)
        self.source.endResetModel()
        if chosen:
            self.choose(chosen)
        self.verticalScrollBar().setValue(scrolled)
