"""The outputs as rows."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from workbench.core.ot.weighted.frequencies import Output
from workbench.core.ot.weighted.training_data import TOLERANCE
from workbench.gui import theme
from workbench.gui.widgets.basic import tooltip
from workbench.gui.widgets.tables import ALIGNMENT, RIGHT, ROOT, TEXT, TIP, HeadedModel, Index, RowView

HEADS = {
    "Input": "",
    "Output": "",
    "Heard": "The frequency in the data.",
    "Observed": "The output’s share of all that was heard for this input.",
    "Predicted": "How often the grammar gives this output for this input.",
    "Miss": "Predicted less observed, in percentage points.",
}
_ORDERS: list[Callable[[Output], Any]] = [
    lambda each: each.tableau,
    lambda each: each.form,
    lambda each: each.frequency,
    lambda each: each.observed or 0,
    lambda each: each.predicted,
    lambda each: -abs(_miss(each)),
]
_HEARD, _MISS = 2, 5  # the first and the last column of numbers
_FONT, _INK = int(Qt.ItemDataRole.FontRole), int(Qt.ItemDataRole.ForegroundRole)


def _miss(output: Output) -> float:
    return 0 if output.observed is None else output.predicted - output.observed


def cells(output: Output) -> list[str]:
    if output.observed is None:
        return [output.input, output.form, "", "", f"{output.predicted:.1%}", ""]
    miss = round(100 * _miss(output), 1)
    shares = f"{output.observed:.1%}", f"{output.predicted:.1%}", f"{miss:+.1f}" if miss else "0.0"
    return [output.input, output.form, f"{output.frequency:.10g}", *shares]


class OutputModel(HeadedModel):
    """The data's labels have the last columns."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(list(HEADS), parent)
        self.outputs: list[Output] = []
        self.labels: dict[str, list[str]] = {}  # by heading, for each output
        self.order: list[int] = []  # the place of the output in each row

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> Any:
        if role == TIP and orientation == Qt.Orientation.Horizontal:
            return tooltip(HEADS.get(self.heads[section], ""))
        return super().headerData(section, orientation, role)

    def text(self, row: int, column: int) -> str:
        at = self.order[row]
        return cells(self.outputs[at])[column] if column < len(HEADS) else self.labels[self.heads[column]][at]

    def data(self, index: Index, role: int = TEXT) -> Any:
        row, column = index.row(), index.column()
        if role == TEXT:
            return self.text(row, column)
        if not _HEARD <= column <= _MISS:
            if role == _FONT:
                return theme.form_font(theme.base_font())
            return tooltip(self.text(row, column)) if role == TIP else None
        if role == _INK and column == _MISS and abs(_miss(self.outputs[self.order[row]])) > TOLERANCE:
            return theme.colours().bad
        return RIGHT if role == ALIGNMENT else None

    def sorted_by(self, column: int, *, falling: bool) -> list[int]:
        if column < len(HEADS):
            keys = list(map(_ORDERS[column], self.outputs))
        else:
            keys = self.labels[self.heads[column]] if column < len(self.heads) else [0] * len(self.outputs)
        return sorted(range(len(keys)), key=keys.__getitem__, reverse=falling)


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
        header.sortIndicatorChanged.connect(
            lambda: self.show_outputs(self.source.outputs, self.source.labels)
        )

    @property
    def chosen(self) -> int:
        """This is the place of the chosen output, or -1."""
        index = self.currentIndex()
        return self.source.order[index.row()] if index.isValid() else -1

    def choose(self, place: int) -> None:
        if 0 <= place < len(self.source.order):
            self.selectRow(self.source.order.index(place))

    def show_outputs(self, outputs: list[Output], labels: dict[str, list[str]]) -> None:
        chosen, scrolled, header = self.chosen, self.verticalScrollBar().value(), self.horizontalHeader()
        source = self.source
        falling = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        source.beginResetModel()
        source.outputs, source.heads, source.labels = outputs, [*HEADS, *labels], labels
        source.order = source.sorted_by(header.sortIndicatorSection(), falling=falling)
        source.endResetModel()
        self.choose(chosen)
        self.verticalScrollBar().setValue(scrolled)
