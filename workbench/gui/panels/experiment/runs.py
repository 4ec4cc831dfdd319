"""The table of finished runs."""

import re
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt

from workbench.core.document import Result
from workbench.gui.widgets.basic import sentence, tooltip
from workbench.gui.widgets.tables import ROOT, TEXT, TIP, HeadedModel, Index, RowView
from workbench.project.sweep.results import cost, in_order


def _story(result: Result) -> str:
    record = result.record
    if "error" in record:
        return sentence(record["error"])
    if "message" in record:
        return str(record["message"])
    rules = f"With {record.get('rules', 0)} rules it parses {record.get('training_parsed', 0)} of "
    tests = (
        f", and judges {record.get('tests_right')} of {record['tests']} tests rightly"
        if "tests" in record
        else ""
    )
    return f"{rules}{record.get('training_sentences', 0)} training sentences{tests}."


_COLUMNS: dict[str, Callable[[Result], Any]] = {
    "Language": lambda each: each.record["language"],
    "Learner": lambda each: each.record["learner"],
    "Start": lambda each: each.record["start"],
    "Seed": lambda each: each.record["seed"],
    "Learned": lambda each: "✓ yes" if each.record["learned"] else "✗ no",
    "Updates": lambda each: int(cost(each, "updates")),
    "Heard": lambda each: int(cost(each, "trials")),
    "What happened": _story,
}
_TITLES, _VALUES = list(_COLUMNS), list(_COLUMNS.values())


def _natural(value: object) -> list[Any]:
    """So that language 2 comes before language 10."""
    return [
        int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d{1,15})", str(value)))
    ]


class RunsModel(HeadedModel):
    def __init__(self) -> None:
        super().__init__(_TITLES)
        self.results: list[Result] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.results)

    def data(self, index: Index, role: int = TEXT) -> Any:
        if role == TEXT:
            return str(_VALUES[index.column()](self.results[index.row()]))
        return tooltip(_story(self.results[index.row()])) if role == TIP else None

    def replace(self, results: list[Result]) -> None:
        self.beginResetModel()
        self.results = results
        self.endResetModel()

    def extend(self, results: list[Result]) -> None:
        self.beginInsertRows(ROOT, len(self.results), len(self.results) + len(results) - 1)
        self.results += results
        self.endInsertRows()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        results = in_order(self.results)
        if column >= 0:
            results.sort(
                key=lambda each: _natural(_VALUES[column](each)),
                reverse=order == Qt.SortOrder.DescendingOrder,
            )
        self.replace(results)


class RunsView(RowView):
    def __init__(self, runs: RunsModel) -> None:
        super().__init__("Finished runs")
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self._runs = runs
        self.setModel(runs)
        header = self.horizontalHeader()
        header.setStretchLastSection(True)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setResizeContentsPrecision(30)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)

    def tidy(self) -> None:
        """Sort the runs, which arrive in any order, and fit the rows and columns to them."""
        header, model = self.horizontalHeader(), self.model()
        model.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        for column in range(len(_TITLES) - 1):
            self.resizeColumnToContents(column)
        self.setColumnHidden(
            _TITLES.index("Start"), not any(each.record["start"] for each in self._runs.results)
        )
