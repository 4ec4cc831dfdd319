"""The Frequencies panel: what the grammar at the cursor predicts, beside what was heard."""

from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QSplitter, QVBoxLayout

from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.statistics.predicting import Predicted, predict
from workbench.core.ot.study_plan import EVERY_OUTCOME, NO_POOLING, PROFILE
from workbench.core.ot.weighted.frequencies import TEMPERATURE, as_weights
from workbench.formats.spreadsheet import write_csv
from workbench.gui.controller import Controller
from workbench.gui.export.menu import export_button
from workbench.gui.panels.base import Panel
from workbench.gui.panels.frequencies.table import OutputTable
from workbench.gui.panels.tableau.typed_weights import ask_for_weights
from workbench.gui.tasks import Task
from workbench.gui.widgets.basic import Label, Placeholder, named, sentence, tool_button
from workbench.gui.widgets.choices import Choice, control_row
from workbench.gui.widgets.pictures import save_as
from workbench.gui.widgets.plot_view import PlotView
from workbench.project.ot_edits import with_study
from workbench.render.statistics.predictions import rows_of, scatter, summary

_NO_TABLEAUX = "Add tableaux in the editor, with a frequency for what was heard, to see what is predicted."
_OWN, _NEW, _CHOOSE = "own", "new", "choose"


class FrequenciesPanel(Panel[OtDocument]):
    def __init__(self, controller: Controller[OtDocument]) -> None:
        super().__init__(controller)
        self.found: Predicted | None = None
        self._compared: Grammar | None = None
        self.placeholder, self.summary = Placeholder(), Label()
        self.table, self.scatter = OutputTable(), PlotView("Observed against predicted frequencies")
        self._splitter = QSplitter(childrenCollapsible=False)
        self._splitter.addWidget(self.table)
        self._splitter.addWidget(self.scatter)
        self._splitter.setSizes([1000, 1000])
        self._add_controls()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 4, 6, 6)
        layout.addLayout(
            control_row(
                self.data, self.weights, self.temperature, None, self.pooling, self.outcome, self.names
            )
        )
        layout.addWidget(self.placeholder, 1)
        layout.addWidget(self._splitter, 1)
        layout.addLayout(foot := control_row(self.summary, self.export))
        foot.setStretch(0, 1)
        self.first_focus = self.table

        self._task = Task(self)
        self._task.produced.connect(self._receive)
        self._task.finished.connect(self.show_step)
        self._task.failed.connect(lambda message: self._say(sentence(message)))
        self.scatter.picked.connect(self.table.choose)
        self.table.selectionModel().selectionChanged.connect(self._show_chosen)
        self.table.opened.connect(self._open_tableau)
        self._say("")

    def _add_controls(self) -> None:
        self.data, self.pooling, self.outcome = Choice("Data"), Choice("Points"), Choice("Outputs plotted")
        self.weights = tool_button(
            "Set Weights…", "Type or paste weights", lambda: ask_for_weights(self, self.controller)
        )
        self.temperature = named(QDoubleSpinBox(prefix="T = "), TEMPERATURE.label)
        self.temperature.setToolTip(f"{TEMPERATURE.label}. {TEMPERATURE.help}")
        self.temperature.setKeyboardTracking(False)
        self.temperature.setDecimals(3)
        self.temperature.setRange(TEMPERATURE.low, TEMPERATURE.high)
        self.temperature.setSingleStep(0.1)
        self.names = QCheckBox("Names")
        self.names.setChecked(True)
        self.export = export_button(self, {"Table as CSV, &Unrounded…": self._save_table})
        self.data.activated.connect(self._choose_data)
        self.temperature.valueChanged.connect(
            lambda value: self._change("Set Temperature", temperature=value)
        )
        self.pooling.activated.connect(
            lambda: self._change("Pool Points", pooling=self.pooling.currentData())
        )
        self.outcome.activated.connect(
            lambda: self._change("Choose Outputs", outcome=self.outcome.currentData())
        )
        self.names.toggled.connect(self._draw)

    def _change(self, label: str, **changes: Any) -> None:
        self.controller.edit(label, lambda document: with_study(document, **changes))

    def _choose_data(self) -> None:
        choice = self.data.currentData()
        self._show_controls()
        if choice == _CHOOSE:
            self.controller.new_data_wanted.emit()
        elif choice == _OWN:
            self._change("Remove New Data", new_data=None, pooling="", outcome="")

    def _show_controls(self) -> None:
        document, found, grammar = self.controller.document, self.found, self.controller.grammar
        plan = document.study
        new = {_NEW: plan.new_data.about.title} if plan.new_data else {}
        self.data.offer({_OWN: "The project’s data", **new, _CHOOSE: "Apply to New Data…"}, _NEW)
        self.temperature.blockSignals(True)
        self.temperature.setValue(plan.temperature)
        self.temperature.blockSignals(False)
        self.temperature.setVisible(as_weights(grammar).model == "maxent" or plan.temperature != 1)
        poolings = {NO_POOLING: "Each output"} | (
            {} if document.system else {PROFILE: "By violation profile"}
        )
        poolings |= {each: f"By {each}" for each in (plan.new_data or document).label_names}
        self.pooling.offer(poolings, found.pooling if found else plan.pooling)
        outcome = plan.outcome or (found.outcome if found else EVERY_OUTCOME)
        outcomes = {
            each: f"Only {each}" for each in (EVERY_OUTCOME, *(found.outcomes if found else ()), outcome)
        }
        self.outcome.offer(outcomes | {EVERY_OUTCOME: "All outputs"}, outcome)
        self.outcome.setVisible(len(outcomes) > 1)

    def refresh(self) -> None:
        self._task.cancel()
        self._show_controls()
        document = self.controller.document
        if not document.constraints or not (document.tableaux or document.entries or document.study.new_data):
            self._compared = None
            self._say(_NO_TABLEAUX)
            return
        if not self.found:
            self._say("Working out the frequencies…")
        self._compare()

    def show_step(self, milliseconds: int = 0) -> None:
        """During playback one comparison runs at a time, and the next takes the grammar as it then is."""
        if self._compared not in (None, self.controller.grammar) and not self._task.running:
            self._compare()

    def _compare(self) -> None:
        self._compared = self.controller.grammar
        self._task.start(predict, self.controller.document, self._compared)

    def _say(self, text: str, found: Predicted | None = None) -> None:
        self.found = found
        self.placeholder.setText(text)
        self.placeholder.setVisible(not found)
        for each in (self._splitter, self.summary, self.export):
            each.setVisible(bool(found))

    def _receive(self, results: list[Predicted]) -> None:
        found, earlier = results[-1], self.found
        self._say("", found)
        self._show_controls()
        hint = "" if self.controller.document.study.new_data else " Double-click a row for its tableau."
        self.summary.setText(summary(found, self._whose()) + hint)
        self.table.show_outputs(found.comparison.outputs, found.labels)
        self._draw()
        if not earlier or len(earlier.comparison.outputs) != len(found.comparison.outputs):
            self.table.resizeColumnsToContents()

    def _draw(self) -> None:
        if found := self.found:
            self.scatter.setVisible(bool(found.pools))
            self.scatter.show_plot(scatter(found, named=self.names.isChecked()), self.summary.text())
            self._show_chosen()

    def _show_chosen(self) -> None:
        if self.found:
            self.scatter.show_chosen(self.found.pooled_with.get(self.table.chosen, -1))

    def _whose(self) -> str:
        """Which grammar is in force, so that its score cannot be taken for another's."""
        session = self.controller.session
        if session.position:
            return "the learned grammar"
        if session.document.learned is not None and not session.live_run:
            return "the grammar that was learned before the project changed"
        if isinstance(session.document.start, Weights):
            return "the weights that were set"
        return "the starting grammar, which has learned nothing,"

    def _open_tableau(self) -> None:
        document = self.controller.document
        if self.found and self.table.chosen >= 0 and not document.study.new_data:
            output = self.found.comparison.outputs[self.table.chosen]
            listing = as_weights(self.found.comparison.grammar).listing(
                document.problem.sources[output.tableau]
            )
            self.controller.panel_wanted.emit("tableau")
            self.controller.tableau_wanted.emit(
                output.tableau, tuple(map(listing.tableau.candidate, output.rows))
            )

    def _save_table(self) -> None:
        def write(path: Path) -> None:
            assert self.found
            write_csv(path, rows_of(self.found))

        save_as(self, "predictions", ["CSV table (*.csv)"], write)
