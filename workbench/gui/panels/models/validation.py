"""The page for cross-validation."""

from typing import Any

from PySide6.QtWidgets import QLineEdit, QMenu, QSpinBox

from workbench.core.errors import InputError
from workbench.core.options import NO_LIMIT, Option, Value, split_numbers
from workbench.core.ot.document import OtDocument
from workbench.core.ot.learners.maxent import MU, SIGMA
from workbench.core.ot.statistics.study import models_of
from workbench.core.ot.statistics.validating import Validated, validate
from workbench.core.ot.study_plan import MOST_FOLDS, Validation
from workbench.gui.controller import Controller
from workbench.gui.panels.analysis.background import Job
from workbench.gui.panels.models.base import StudyPanel
from workbench.gui.panels.models.results import Results
from workbench.gui.widgets.basic import commit_typing, named, tool_button
from workbench.gui.widgets.choices import Choice
from workbench.render.statistics.validation import prior_text, validation_table

_WAITING = "Press Run to see how well each model, under each σ, predicts data that it was not fitted to."


def _numbers(line: QLineEdit, option: Option) -> tuple[float, ...]:
    return tuple(float(option.read(each)) for each in split_numbers(line.text()))


class CrossValidation(StudyPanel):
    def __init__(self, controller: Controller[OtDocument]) -> None:
        super().__init__(controller, results := Results("Cross-validation"))
        self.results, self.unit = results, Choice("What is held out")
        self._found: Validated | None = None
        self._shown: Validation | None = None
        self.folds = named(QSpinBox(suffix=" folds", minimum=2, maximum=MOST_FOLDS), "Folds")
        self.sigmas = named(QLineEdit(placeholderText="as in Settings"), "Values of σ")
        self.sigmas.setToolTip(f"The values to try, with commas between them. “{NO_LIMIT}” is no prior.")
        self.mus = named(QLineEdit(placeholderText="as in Settings"), "Values of μ")
        menu = QMenu(self)
        self._learners = {}
        for name, learner in controller.document.learners().items():
            if name != "maxent" and not learner.finds:
                self._learners[name] = menu.addAction(learner.title)
                self._learners[name].setCheckable(True)
        self.others = tool_button("Other Learners", "Score these on the same folds", menu)
        self.run = tool_button("Run", "", self._run)
        self.use = tool_button(
            "Use This σ", "Give MaxEnt the prior of the chosen row, or the best", self._use
        )
        self.add_controls(self.folds, "by", self.unit, self.others, self.run)
        self.add_row("σ", self.sigmas, "μ", self.mus, self.use)
        self.mus.setMaximumWidth(8 * self.fontMetrics().height())
        self.first_focus = self.sigmas
        for line in (self.sigmas, self.mus):
            line.returnPressed.connect(self._run)

    def show_controls(self) -> None:
        """What has been typed and not yet run is left alone."""
        plan = self.plan.validation or Validation()
        self.unit.offer(self.units(), self.unit.currentData() if plan == self._shown else plan.by)
        if plan != self._shown:
            self._shown = plan
            self.folds.setValue(plan.folds)
            for line, numbers in ((self.sigmas, plan.sigmas), (self.mus, plan.mus)):
                line.setText(", ".join(map(prior_text, numbers)))
            for name, action in self._learners.items():
                action.setChecked(name in plan.learners)

    def outdate(self) -> None:
        self.use.setEnabled(False)

    def _run(self) -> None:
        commit_typing(self)
        learners = tuple(name for name, action in self._learners.items() if action.isChecked())
        try:
            priors = _numbers(self.sigmas, SIGMA), _numbers(self.mus, MU)
        except InputError as error:
            self.controller.told.emit(str(error), True)
        else:
            plan = Validation(self.unit.currentData(), self.folds.value(), *priors, learners)
            self.change_plan("Cross-validate", validation=plan)

    def options(self) -> dict[str, Value]:
        """Choosing one of the values that were tried changes none of the results."""
        plan = self.plan.validation or Validation()
        tried = {SIGMA.name: plan.sigmas, MU.name: plan.mus}
        return {name: each for name, each in super().options().items() if not tried.get(name)}

    def question(self) -> list[Any]:
        return [*super().question(), self.plan.models, self.plan.validation]

    def obstacle(self) -> str:
        return super().obstacle() or ("" if self.plan.validation else _WAITING)

    def job(self) -> Job:
        document = self.controller.document
        return validate, (document, models_of(document), self.plan.validation)

    def present(self, result: Validated) -> None:
        self._found = result
        self.use.setEnabled(True)
        self.results.show_table(validation_table(result))

    def _use(self) -> None:
        assert self._found
        fits = {at: each for at, each in enumerate(self._found.tried) if each.contender.model}
        best = max(fits.values(), key=lambda each: each.mean.held_out)
        chosen = fits.get(self.results.table.currentIndex().row(), best).contender
        prior = {SIGMA.name: chosen.sigma} | ({MU.name: chosen.mu} if self._found.plan.mus else {})
        self.controller.change_settings(
            "Choose σ", options={**self.controller.document.settings.options, **prior}
        )
