"""The Experiment panel: choose the runs, watch them finish, and open any of them."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QHBoxLayout,
    QMenu,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSplitter,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from workbench.core.document import Experiment, Result
from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.gui.controller import AnyController
from workbench.gui.panels.base import AnyPanel
from workbench.gui.panels.experiment.form import ExperimentForm
from workbench.gui.panels.experiment.plot import ENVELOPE, ExperimentPlot
from workbench.gui.panels.experiment.runs import RunsModel, RunsView
from workbench.gui.tasks import Task
from workbench.gui.widgets.basic import Banner, Label, Placeholder, named, tool_button
from workbench.gui.widgets.pictures import save_as, save_picture
from workbench.project.sweep.plan import Assignment
from workbench.project.sweep.results import COSTS, conditions, in_order, write_csv
from workbench.project.sweep.running import plan_and_run

_SHOWN_NOTES = 4
# The plot is redrawn less often as runs pile up, since each redrawing goes through them all.
_REDRAW_MS, _RUNS_PER_MS = 200, 5


def _scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(widget)
    return area


class ExperimentPanel(AnyPanel):
    def __init__(self, controller: AnyController) -> None:
        super().__init__(controller)
        self._ranked = isinstance(controller.document, OtDocument)
        self.experiment: Experiment | None = controller.document.experiment  # the one on show
        self.task = Task(self)
        self.task.produced.connect(self._receive)
        self.task.finished.connect(self._settle)
        self.task.failed.connect(self._fail)
        self._redraw = QTimer(self, singleShot=True)
        self._redraw.timeout.connect(self._draw)
        self.form, self.banner = ExperimentForm(controller.document), Banner()
        self.button = QPushButton("Run")
        self.button.clicked.connect(self._run_or_stop)
        self.first_focus = self.button
        self.progress = named(QProgressBar(format="%v of %m"), "Runs finished")
        self.progress.hide()
        self.pages = QStackedWidget()
        self.pages.addWidget(Placeholder(self._invitation()))
        self.pages.addWidget(self._results_page())
        self._lay_out()
        self.form.learners.changed.connect(self.banner.withdraw_error)
        self.form.source.activated.connect(self.banner.withdraw_error)
        if self.experiment:
            self.runs.replace(list(self.experiment.results))
            self.table.tidy()
            self._draw()

    def _invitation(self) -> str:
        if self._ranked:
            return (
                "Choose languages, learners and starts, and press Run, to see how often learning "
                "succeeds and at what cost."
            )
        return (
            "Press Run to present the sentences in many orders, and see how early and how late each "
            "construction is mastered."
        )

    def _results_page(self) -> QWidget:
        self.plot, self.runs = ExperimentPlot(), RunsModel()
        self.table = RunsView(self.runs)
        self.table.opened.connect(self._open)
        self.kind = named(QComboBox(), "Plot")
        if not self._ranked:
            self.kind.addItem("Developmental envelope", ENVELOPE)
        for kind, title in COSTS.items():
            self.kind.addItem(f"Success by {title.lower()}", kind)
        self.kind.currentIndexChanged.connect(self._draw)
        self.status = Label(faint=True)
        self.export = tool_button("Export Results", action=QMenu(self))
        self.export.menu().addAction("&Runs (CSV)…", self._save_runs)
        self.export.menu().addAction(
            "&Picture…", lambda: save_picture(self, self._name(), self.plot.picture())
        )
        self.export.menu().addAction("&Copy Picture", lambda: self.plot.picture().copy())
        tools = QHBoxLayout()
        tools.addWidget(self.kind)
        tools.addWidget(self.status, 1)
        tools.addWidget(self.export)
        both = QSplitter(Qt.Orientation.Vertical)
        both.addWidget(_scrolling(self.plot))
        both.addWidget(self.table)
        both.setSizes([500, 500] if self._ranked else [620, 380])
        page = QWidget()
        layout = QVBoxLayout(page)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(tools)
        layout.addWidget(both, 1)
        return page

    def _lay_out(self) -> None:
        running, choices, findings = QHBoxLayout(), QVBoxLayout(), QVBoxLayout()
        running.addWidget(self.button)
        running.addWidget(self.progress)
        choices.addWidget(_scrolling(self.form), 1)
        choices.addLayout(running)
        findings.addWidget(self.banner)
        findings.addWidget(self.pages, 1)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 6, 6, 6)
        layout.addLayout(choices, 1)
        layout.addLayout(findings, 3)

    def refresh(self) -> None:
        self.banner.withdraw_error()
        self.form.show_document(self.controller.document)

    def stop(self) -> None:
        self.task.cancel()
        self._settle()

    def _run_or_stop(self) -> None:
        if self.task.running:
            self.stop()
            return
        self.banner.say("")
        try:
            self.task.start(plan_and_run, self.form.sweep(), self.controller.document)
        except InputError as error:
            self._fail(str(error))
            return
        self.button.setText("Stop")
        self.progress.setRange(0, 0)
        self.progress.show()

    def _receive(self, items: list[Any]) -> None:
        if not isinstance(items[0], Result):  # Earlier results stay until a new plan has been made.
            self.experiment, notes = items.pop(0)
            self.runs.replace([])
            self.progress.setRange(0, self._planned)
            more = [f"There are {len(notes) - _SHOWN_NOTES:,} more notes."] if notes[_SHOWN_NOTES:] else []
            self.banner.say(" ".join([*notes[:_SHOWN_NOTES], *more]))
            self._draw()
        if items:
            self.runs.extend(items)
            if len(self.runs.results) == len(items):
                self.table.tidy()
        self.progress.setValue(len(self.runs.results))
        if not self._redraw.isActive():
            self._redraw.start(_REDRAW_MS + len(self.runs.results) // _RUNS_PER_MS)

    def _settle(self) -> None:
        self.button.setText("Run")
        self.progress.hide()
        self.table.tidy()
        self._draw()
        if self.experiment and self.runs.results and not self.experiment.results:
            self.experiment = replace(self.experiment, results=tuple(in_order(self.runs.results)))
            self.controller.keep(self.experiment)
        if errors := [each.record["error"] for each in self.runs.results if "error" in each.record]:
            self.banner.say(f"{len(errors):,} of the runs could not be done: {errors[0]}", error=True)

    def _fail(self, message: str) -> None:
        self._settle()
        self.banner.say(message, error=True)

    @property
    def _planned(self) -> int:
        return self.experiment.planned if self.experiment else 0

    def _draw(self) -> None:
        done, planned = len(self.runs.results), self._planned
        self.pages.setCurrentIndex(bool(planned))
        self.export.setEnabled(bool(done))
        self.plot.show_conditions(conditions(self.runs.results), self.kind.currentData())
        stopped = f"Stopped at {done:,} of {planned:,}. " if done < planned and not self.task.running else ""
        self.status.setText(f"{stopped}Double-click a run to watch it.")

    def _open(self, row: int) -> None:
        result = self.runs.results[row]
        assert self.experiment
        run = Assignment.behind(result, self.experiment)
        if self.controller.try_edit("Open Run", lambda before: replace(run.document, about=before.about)):
            which = "language {language}, {learner}, seed {seed}".format(**result.record)
            self.controller.told.emit(
                f"The project now holds the run for {which}. Undo brings back your own.", False
            )
            self.controller.panel_wanted.emit("tableau" if self._ranked else "inspector")
            self.controller.run_to_end()

    def _name(self) -> str:
        return f"{self.controller.session.name} experiment"

    def _save_runs(self) -> None:
        results = list(self.runs.results)
        save_as(
            self,
            self._name(),
            ["Table (*.csv)"],
            lambda path: write_csv(results, path, timed=True),
        )
