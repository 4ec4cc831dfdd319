"""The Frequencies panel: what the grammar at the cursor predicts, beside what was heard."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QSplitter, QVBoxLayout

from workbench.core.ot.document import OtDocument
from workbench.core.ot.weighted.frequencies import Comparison, compare
from workbench.formats.spreadsheet import write_csv
from workbench.gui.controller import Controller
from workbench.gui.panels.base import Panel
from workbench.gui.panels.frequencies.scatter import Scatter
from workbench.gui.panels.frequencies.table import OutputTable
from workbench.gui.tasks import Task
from workbench.gui.widgets.basic import Label, Placeholder, sentence
from workbench.gui.widgets.pictures import save_as, save_picture

_NO_DATA = "Give some candidates a frequency in the editor, to compare with what the grammar predicts."


def summary(comparison: Comparison, whose: str) -> str:
    return (
        f"The predictions of {whose} account for {comparison.right:.1%} of the tokens heard. "
        f"{comparison.method} A point on the diagonal is a perfect match. "
        "Double-click a row for its tableau."
    )


class FrequenciesPanel(Panel[OtDocument]):
    def __init__(self, controller: Controller[OtDocument]) -> None:
        super().__init__(controller)
        self.comparison: Comparison | None = None
        self.placeholder, self.summary = Placeholder(), Label()
        self.table, self.scatter = OutputTable(), Scatter()
        self.export = QPushButton("Export Results")
        menu = QMenu(self.export)
        menu.addAction("Table as CSV…", self._save_table)
        menu.addAction("Plot as Picture…", lambda: save_picture(self, "frequencies", self.scatter.picture()))
        self.export.setMenu(menu)
        self._splitter = QSplitter(childrenCollapsible=False)
        self._splitter.addWidget(self.table)
        self._splitter.addWidget(self.scatter)
        self._splitter.setSizes([1000, 1000])

        foot = QHBoxLayout()
        foot.addWidget(self.summary, 1)
        foot.addWidget(self.export, 0, Qt.AlignmentFlag.AlignBottom)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 6, 6, 6)
        layout.addWidget(self.placeholder, 1)
        layout.addWidget(self._splitter, 1)
        layout.addLayout(foot)
        self.first_focus = self.table

        self._task = Task(self)
        self._task.produced.connect(self._receive)
        self._task.finished.connect(self.show_step)
        self._task.failed.connect(lambda message: self._say(sentence(message)))
        self.scatter.picked.connect(self.table.choose)
        self.table.selectionModel().selectionChanged.connect(
            lambda: self.scatter.show_chosen(self.table.chosen)
        )
        self.table.opened.connect(self._open_tableau)
        self._say("")

    def refresh(self) -> None:
        self._task.cancel()
        if not self.controller.document.problem.data:
            self._say(_NO_DATA)
            return
        if not self.comparison:
            self._say("Working out the frequencies…")
        self._compare()

    def show_step(self, milliseconds: int = 0) -> None:
        """During playback one comparison runs at a time, and the next takes the grammar as it then is."""
        outdated = self.comparison and self.comparison.grammar != self.controller.grammar
        if outdated and not self._task.running:
            self._compare()

    def _compare(self) -> None:
        self._task.start(compare, self.controller.document.problem, self.controller.grammar)

    def _say(self, text: str, comparison: Comparison | None = None) -> None:
        self.comparison = comparison
        self.placeholder.setText(text)
        self.placeholder.setVisible(not comparison)
        for each in (self._splitter, self.summary, self.export):
            each.setVisible(bool(comparison))

    def _receive(self, results: list[Comparison]) -> None:
        comparison, earlier = results[-1], self.comparison
        self._say("", comparison)
        self.summary.setText(summary(comparison, self._whose()))
        self.table.show_outputs(comparison.outputs)
        self.scatter.show_outputs(comparison.outputs, self.summary.text())
        self.scatter.show_chosen(self.table.chosen)
        if not earlier or _longest(earlier) < _longest(comparison):
            self.table.resizeColumnsToContents()

    def _whose(self) -> str:
        """Which grammar is in force, so that its score cannot be taken for another's."""
        session = self.controller.session
        if session.position:
            return "the learned grammar"
        if session.document.learned is not None and not session.live_run:
            return "the grammar that was learned before the project changed"
        return "the starting grammar, which has learned nothing,"

    def _open_tableau(self) -> None:
        if output := self.table.chosen:
            self.controller.panel_wanted.emit("tableau")
            self.controller.tableau_wanted.emit(output.tableau, output.candidates)

    def _save_table(self) -> None:
        def write(path: Path) -> None:
            head = "input", "output", "frequency", "observed", "predicted"
            write_csv(path, [head, *(each[: len(head)] for each in self.table.source.outputs)])

        save_as(self, "frequencies", ["CSV table (*.csv)"], write)


def _longest(comparison: Comparison) -> int:
    return max(len(each.input) + len(each.form) for each in comparison.outputs)
