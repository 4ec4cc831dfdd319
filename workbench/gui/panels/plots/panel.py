"""The plots of the present run. They grow as it is played, and share the timeline's cursor."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QHBoxLayout, QMenu, QTabBar, QVBoxLayout

from workbench.gui.controller import AnyController
from workbench.gui.panels.base import AnyPanel
from workbench.gui.widgets.basic import Label, Placeholder, named, tool_button
from workbench.gui.widgets.pictures import Picture, save_as, save_picture
from workbench.project.session import Run
from workbench.render.chart import Chart
from workbench.render.charts import charts

if TYPE_CHECKING:
    from workbench.gui.panels.plots.view import ChartView

MOST_KEPT = 4


def charts_of(run: Run) -> list[Chart]:
    return charts(run.document, run.steps)


def _horizon(run: Run) -> int:
    """The axis doubles as the run is played, so that the first steps of a long run can be seen."""
    return max(16, 1 << run.reached.bit_length())


class PlotsPanel(AnyPanel):
    def __init__(self, controller: AnyController) -> None:
        super().__init__(controller)
        self.charts: list[Chart] = []
        self.kept: list[tuple[str, list[Chart]]] = []
        self.view: ChartView | None = None  # made with the first run, since pyqtgraph is slow to load
        self._charted: tuple[Run | None, int] = None, 0
        self._horizon = 0
        self.tabs = named(QTabBar(drawBase=False, expanding=False), "Plots")
        self.tabs.currentChanged.connect(self._draw)
        self.stale = Label("Stale: the project has changed", faint=True, wrap=False)
        self.keep = tool_button("Keep", "Keep this run’s curves, to compare the next run with", self._keep)
        self.forget = tool_button("Clear Kept", "Remove the curves of earlier runs", self._forget)
        self.forget.hide()
        menu = QMenu(self)
        menu.addAction("&Picture…", self._save_picture)
        menu.addAction("&Numbers (CSV)…", self._save_numbers)
        menu.addAction("&Copy Picture", self.copy)
        self.export = tool_button("Export Plot", "", menu)
        self.empty = Placeholder(
            "Press Play, and plots of learning grow here. A click on a plot goes to that step."
        )
        tools = QHBoxLayout()
        tools.addWidget(self.tabs, 1)
        for widget in (self.stale, self.keep, self.forget, self.export):
            tools.addWidget(widget)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(6, 2, 4, 2)
        self._layout.setSpacing(0)
        self._layout.addLayout(tools)
        self._layout.addWidget(self.empty, 1)
        self._rechart, self._pause_ms = QTimer(self, singleShot=True), 0
        self._rechart.timeout.connect(self._make_charts)
        self._move = QTimer(self, singleShot=True, interval=40)
        self._move.timeout.connect(self._show_position)

    def refresh(self) -> None:
        self.show_step(0)

    def show_step(self, milliseconds: int) -> None:
        if not self._move.isActive():
            self._move.start()
        self.show_run()

    def show_run(self) -> None:
        session = self.controller.session
        self.stale.setVisible(session.stale and bool(self.charts))
        for button in (self.keep, self.export):
            button.setVisible(bool(self.charts))
        run, (charted, length) = session.run, self._charted
        # Steps far ahead of the cursor would not be drawn yet, so they can wait until the run is done.
        wanted = run and min(len(run.steps), len(run.steps) if run.finished else _horizon(run))
        if (
            run
            and wanted
            and (run is not charted or wanted > length)
            and (run.finished or not self._rechart.isActive())
        ):
            self._rechart.start(0 if run.finished else self._pause_ms)

    def _make_charts(self) -> None:
        if not (run := self.controller.session.run) or not run.steps:
            return
        began = time.monotonic()
        self.charts, self._charted = charts_of(run), (run, len(run.steps))
        self.tabs.blockSignals(True)
        while self.tabs.count() > len(self.charts):
            self.tabs.removeTab(0)
        for place, chart in enumerate(self.charts):
            if place == self.tabs.count():
                self.tabs.addTab("")
            self.tabs.setTabText(place, chart.title)
        self.tabs.blockSignals(False)
        self._draw()
        # While steps pour in, redrawing takes no more than a fiftieth of the time.
        self._pause_ms = max(500, min(3000, int(50_000 * (time.monotonic() - began))))
        self.show_run()

    @property
    def chart(self) -> Chart:
        return self.charts[self.tabs.currentIndex()]

    def _kept_charts(self) -> list[tuple[str, Chart]]:
        return [
            (name, each)
            for name, charts in self.kept
            for each in charts
            if each.y_label == self.chart.y_label
        ]

    def _draw(self) -> None:
        if not self.charts:
            return
        if not self.view:
            from workbench.gui.panels.plots.view import ChartView

            self.view = ChartView()
            self.view.position_chosen.connect(self.controller.go_to)
            self.view.stepped.connect(lambda by: self.controller.go_to(self.controller.session.position + by))
            self.empty.hide()
            self._layout.addWidget(self.view, 1)
        self._horizon = self._needed_horizon()
        self.view.show_chart(self.chart.up_to(self._horizon), self._kept_charts())
        self._show_position()

    def _needed_horizon(self) -> int:
        run, length = self._charted
        return min(length, _horizon(run)) if run else 0

    def _show_position(self) -> None:
        if self.view and self._horizon != self._needed_horizon():
            self._draw()
        elif self.view and (run := self._charted[0]):
            self.view.show_position(run.position, run.reached)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._draw()
        super().changeEvent(event)

    def _keep(self) -> None:
        if run := self._charted[0]:
            name = f"kept: {run.document.learner_name}, seed {run.document.settings.seed}"
            self.kept = [*self.kept[1 - MOST_KEPT :], (name, self.charts)]
            self.forget.show()
            self._draw()

    def _forget(self) -> None:
        self.kept = []
        self.forget.hide()
        self._draw()

    def _picture(self) -> Picture:
        from workbench.gui.panels.plots.view import chart_picture

        return chart_picture(self.chart, self._kept_charts())

    def copy(self) -> None:
        self._picture().copy()

    def _save_picture(self) -> None:
        save_picture(self, f"{self.controller.session.name} {self.chart.title}", self._picture())

    def _save_numbers(self) -> None:
        from workbench.formats.spreadsheet import write_csv

        def write(path: Path) -> None:
            write_csv(path, self.chart.rows())

        save_as(self, f"{self.controller.session.name} {self.chart.title}", ["Table (*.csv)"], write)
