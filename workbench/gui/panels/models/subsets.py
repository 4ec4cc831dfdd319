"""The pages that drop each constraint, and that search for the best subset."""

from typing import Any

from workbench.core.ot.document import OtDocument
from workbench.core.ot.statistics.comparing import Dropped, Searched, drop_each, search
from workbench.core.ot.statistics.study import as_named, whole_model
from workbench.gui.controller import Controller
from workbench.gui.panels.analysis.background import Job
from workbench.gui.panels.models.base import ModelChoice, StudyPanel
from workbench.gui.panels.models.results import Results
from workbench.gui.panels.models.side_by_side import kept_models
from workbench.gui.widgets.basic import tool_button
from workbench.gui.widgets.choices import Choice
from workbench.render.statistics.models import CRITERIA, dropping_table, search_table


class DropEach(StudyPanel):
    def __init__(self, controller: Controller[OtDocument]) -> None:
        super().__init__(controller, results := Results("Dropping each constraint"))
        self.results, self.model = results, ModelChoice(self)
        self.add_controls("From", self.model)
        self.first_focus = results.table

    def show_controls(self) -> None:
        self.model.show_models()

    def question(self) -> list[Any]:
        return [*super().question(), self.model.chosen]

    def job(self) -> Job:
        return drop_each, (self.controller.document, self.model.chosen)

    def present(self, result: Dropped) -> None:
        self.results.show_table(dropping_table(result))


class BestSubset(StudyPanel):
    def __init__(self, controller: Controller[OtDocument]) -> None:
        super().__init__(controller, results := Results("Best subsets"))
        self.results, self.criterion = results, Choice("Criterion")
        self._found: Searched | None = None
        self.criterion.offer(CRITERIA, "bic")
        self.start = tool_button(
            "Search", "", lambda: self.change_plan("Search", search=self.criterion.currentData())
        )
        self.keep = tool_button(
            "Add to Models", "Set the chosen model, or the best, beside the others", self._keep
        )
        self.add_controls("By", self.criterion, self.start, self.keep)
        self.first_focus = self.criterion
        results.table.opened.connect(lambda: self._keep())

    def show_controls(self) -> None:
        self.criterion.offer(CRITERIA, self.plan.search or self.criterion.currentData())

    def outdate(self) -> None:
        self.keep.setEnabled(False)

    def question(self) -> list[Any]:
        return [*super().question(), self.plan.search]

    def obstacle(self) -> str:
        waiting = "Press Search to find which constraints are worth their place."
        return super().obstacle() or ("" if self.plan.search else waiting)

    def job(self) -> Job:
        return search, (self.controller.document, whole_model(self.controller.document), self.plan.search)

    def present(self, result: Searched) -> None:
        self._found = result
        self.keep.setEnabled(True)
        self.results.show_table(search_table(result))

    def _keep(self) -> None:
        if not (self._found and self.current):
            return
        document, row = self.controller.document, max(0, self.results.table.currentIndex().row())
        model = self._found.best.scores[row].model
        models = tuple(
            dict.fromkeys([*kept_models(document), added := as_named(document.constraints, model)])
        )
        self.change_plan("Add Model", models=models)
        self.controller.model_wanted.emit(models.index(added))
        self.controller.told.emit(f"“{model.name}” is now under Compare.", False)
