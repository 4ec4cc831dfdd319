"""The page on which models are made and compared."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QInputDialog, QVBoxLayout

from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.statistics.comparing import Compared, compare
from workbench.core.ot.statistics.study import as_named, models_of
from workbench.core.ot.study_plan import NamedModel
from workbench.gui.controller import Controller
from workbench.gui.panels.analysis.background import Job
from workbench.gui.panels.models.base import StudyPanel
from workbench.gui.panels.models.grid import GridView
from workbench.gui.panels.models.results import Results
from workbench.gui.widgets.basic import tool_button
from workbench.gui.widgets.dialogs import present
from workbench.project.ot_edits import reweighted
from workbench.render.statistics.models import fits_table, side_by_side, tests_table

_FEW_CONSTRAINTS = 10  # With more, the grid's rows on fit are out of sight, so a table repeats them.
_FIRST_STEP = "Untick a constraint, and the model without it is set beside this one."


def kept_models(document: OtDocument) -> list[NamedModel]:
    """List the project's models, or else the one with all its constraints, ready to be kept with others."""
    return list(document.study.models) or [as_named(document.constraints, models_of(document)[0])]


class SideBySide(StudyPanel):
    def __init__(self, controller: Controller[OtDocument]) -> None:
        super().__init__(controller, tests := Results("Likelihood-ratio tests"))
        self.tests, self.view, self.fits = tests, GridView(), Results("Fit of each model")
        self._found: Compared | None = None
        self.add = tool_button("Add", "Add a copy of the chosen model", self._add)
        self.rename = tool_button("Rename…", "Name the chosen model", self._ask_for_name)
        self.remove = tool_button("Remove", "Remove the chosen model", self._remove)
        self.use = tool_button(
            "Put in Force", "Use the chosen model’s weights in the tableau and the predictions", self._use
        )
        self.add_controls(self.add, self.rename, self.remove, self.use)
        layout = self.layout()
        assert isinstance(layout, QVBoxLayout)
        layout.setStretch(1, 4)
        layout.insertWidget(1, self.view, 8)
        layout.insertWidget(2, self.fits, 3)
        self.fits.hide()
        self.first_focus = self.view
        self.view.grid.toggled.connect(self._toggle)
        self.view.picked.connect(controller.model_wanted)
        self.view.horizontalHeader().sectionDoubleClicked.connect(lambda: self._ask_for_name())

    def question(self) -> list[Any]:
        return [*super().question(), self.plan.models]

    def show_controls(self) -> None:
        self.remove.setEnabled(bool(self.plan.models))

    def outdate(self) -> None:
        document = self.controller.document
        self.use.setEnabled(False)
        self.view.grid.show_models(document.constraints, models_of(document))
        self.view.fit()

    def job(self) -> Job:
        return compare, (self.controller.document, models_of(self.controller.document))

    def present(self, result: Compared) -> None:
        self._found, tests = result, tests_table(result)
        self.use.setEnabled(True)
        self.view.grid.show_fits(result)
        self.view.fit()
        summary = f"{side_by_side(result).summary} {tests.summary}" if result.scores[1:] else _FIRST_STEP
        self.tests.show_table(tests._replace(summary=summary))
        self.tests.table.setVisible(bool(tests.rows))
        self.fits.show_table(fits_table(result)._replace(summary=""))
        self.fits.setVisible(len(result.constraints) > _FEW_CONSTRAINTS)

    def _keep(self, label: str, models: Sequence[NamedModel], chosen: int) -> None:
        self.change_plan(label, models=tuple(models))
        self.view.pick(chosen)
        self.controller.model_wanted.emit(self.view.chosen)

    def _toggle(self, place: int, constraint: int) -> None:
        document = self.controller.document
        models, name = kept_models(document), document.constraints[constraint].name
        names = models[place].constraints
        changed = tuple(each for each in names if each != name) if name in names else (*names, name)
        model = replace(models[place], constraints=changed)
        if document.study.models:
            models[place] = model
        else:  # The first change keeps the whole model, to be compared with.
            models.append(model)
            place += 1
        self._keep("Change Model", models, place)

    def _add(self) -> None:
        models = kept_models(self.controller.document)
        self._keep("Add Model", [*models, NamedModel(models[self.view.chosen].constraints)], len(models))

    def _remove(self) -> None:
        models, place = list(self.plan.models), self.view.chosen
        del models[place]
        self._keep("Remove Model", models, max(0, place - 1))

    def _ask_for_name(self) -> None:
        models, place = kept_models(self.controller.document), self.view.chosen

        def rename(name: str) -> None:
            models[place] = replace(models[place], name=" ".join(name.split()))
            self._keep("Rename Model", models, place)

        dialog = QInputDialog(self)
        dialog.setWindowTitle("Rename Model")
        dialog.setLabelText("With no name, a model is named after its constraints.")
        dialog.setTextValue(models[place].name)
        dialog.textValueSelected.connect(rename)
        present(dialog)

    def _use(self) -> None:
        assert self._found
        fitted = {each.constraint: each.weight for each in self._found.estimates[self.view.chosen].weights}
        weights = Weights(
            tuple(fitted.get(each, 0.0) for each in range(len(self._found.constraints))), "maxent"
        )
        self.controller.edit("Put Model in Force", lambda document: reweighted(document, weights))
        name = self._found.scores[self.view.chosen].model.name
        self.controller.told.emit(f"The tableau and Frequencies now show the model “{name}”.", False)
