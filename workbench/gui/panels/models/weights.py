"""The Weights panel: MaxEnt's weights, with their errors and intervals."""

from typing import Any

from PySide6.QtWidgets import QSpinBox

from workbench.core.ot.document import OtDocument
from workbench.core.ot.statistics.weighing import Weighed, weigh
from workbench.core.ot.study_plan import FEWEST_RESAMPLES, FROM_FIT, FROM_GRAMMAR, MOST_RESAMPLES, Bootstrap
from workbench.gui.controller import Controller
from workbench.gui.panels.analysis.background import Job
from workbench.gui.panels.models.base import WHOLE, ModelChoice, StudyPanel
from workbench.gui.panels.models.results import Results
from workbench.gui.widgets.basic import named
from workbench.gui.widgets.choices import Choice
from workbench.render.statistics.weights import weights_table

_SIMULATIONS = {FROM_FIT: "Simulate from the fit", FROM_GRAMMAR: "Simulate from the grammar in force"}


class WeightsPanel(StudyPanel):
    def __init__(self, controller: Controller[OtDocument]) -> None:
        super().__init__(controller, results := Results("Weights"))
        self.results = results
        self.model, self.method = ModelChoice(self), Choice("How intervals are found")
        self.resamples = named(QSpinBox(singleStep=500, suffix=" refits"), "Refits")
        self.resamples.setKeyboardTracking(False)
        self.resamples.setRange(FEWEST_RESAMPLES, MOST_RESAMPLES)
        self.add_controls(self.model, self.method, self.resamples)
        self.first_focus = self.results.table
        self.method.activated.connect(self._choose_method)
        self.resamples.valueChanged.connect(self._choose_method)
        # What Play fits has every constraint.
        controller.started.connect(lambda: controller.model_wanted.emit(WHOLE))

    def show_controls(self) -> None:
        bootstrap = self.plan.bootstrap
        self.model.show_models()
        methods = {"": "Plain intervals"} | {each: f"Bootstrap by {each}" for each in self.units()}
        self.method.offer(methods | _SIMULATIONS, bootstrap and bootstrap.by)
        self.resamples.setVisible(bootstrap is not None)
        self.resamples.blockSignals(True)
        self.resamples.setValue((bootstrap or Bootstrap()).resamples)
        self.resamples.blockSignals(False)

    def _choose_method(self) -> None:
        by = self.method.currentData()
        self.change_plan("Choose Intervals", bootstrap=Bootstrap(by, self.resamples.value()) if by else None)

    def question(self) -> list[Any]:
        bootstrap = self.plan.bootstrap
        grammar = bootstrap and bootstrap.by == FROM_GRAMMAR and self.controller.grammar
        return [*super().question(), self.model.chosen, bootstrap, grammar]

    def show_step(self, milliseconds: int) -> None:
        self.refresh()

    def job(self) -> Job:
        return weigh, (self.controller.session.current(), self.model.chosen, self.plan.bootstrap)

    def present(self, result: Weighed) -> None:
        self.results.show_table(weights_table(result))
