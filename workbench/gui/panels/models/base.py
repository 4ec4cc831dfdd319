"""What the views of a study share: a worker that fits, a choice of model, and the study's plan."""

from typing import Any

from PySide6.QtWidgets import QVBoxLayout, QWidget

from workbench.core.options import Value
from workbench.core.ot.document import OtDocument
from workbench.core.ot.statistics.study import EVERY_CONSTRAINT, Model, models_of, whole_model
from workbench.core.ot.study_plan import INPUT, TOKEN, StudyPlan
from workbench.gui.controller import Controller
from workbench.gui.export.menu import export_button
from workbench.gui.panels.analysis.background import BackgroundPanel
from workbench.gui.widgets.choices import Choice, control_row
from workbench.project.ot_edits import with_study

WHOLE = -1  # stands for the model with every constraint, whether or not it is saved
_NO_DATA = "Give some candidates a frequency in the editor, and MaxEnt will be fitted to them here."


class StudyPanel(BackgroundPanel):
    def __init__(self, controller: Controller[OtDocument], results: QWidget) -> None:
        super().__init__(controller, results)
        self.export = export_button(self)
        self.top.addWidget(self.export)

    def add_controls(self, *items: QWidget | str | None) -> None:
        """Put controls in the top row. They stay in view while the results are worked out."""
        self.top.insertLayout(0, control_row(*items))

    def add_row(self, *items: QWidget | str | None) -> None:
        layout = self.layout()
        assert isinstance(layout, QVBoxLayout)
        layout.insertLayout(layout.count() - 1, control_row(*items))

    @property
    def plan(self) -> StudyPlan:
        return self.controller.document.study

    def change_plan(self, label: str, **changes: Any) -> None:
        self.controller.edit(label, lambda document: with_study(document, **changes))

    def units(self) -> dict[str, str]:
        return {each: each for each in (TOKEN, INPUT, *self.controller.document.label_names)}

    def options(self) -> dict[str, Value]:
        """Give those of the learner's options that the results depend on."""
        return dict(self.controller.document.settings.options)

    def question(self) -> list[Any]:
        return [*super().question(), self.options(), self.controller.document.settings.seed]

    def obstacle(self) -> str:
        return super().obstacle() or ("" if self.controller.document.problem.data else _NO_DATA)

    def show_controls(self) -> None:
        """Bring the controls into line with the project."""

    def refresh(self) -> None:
        self.show_controls()
        super().refresh()


class ModelChoice(Choice):
    """It follows the model that is picked among those side by side."""

    def __init__(self, panel: StudyPanel) -> None:
        super().__init__("Model")
        self._panel = panel
        self.activated.connect(lambda: panel.refresh())
        panel.controller.model_wanted.connect(self._follow)

    def show_models(self, chosen: int | None = None) -> None:
        document = self._panel.controller.document
        saved = enumerate(models_of(document))
        titles = {WHOLE: EVERY_CONSTRAINT} | {
            at: each.name for at, each in saved if each != whole_model(document)
        }
        self.offer(titles, self.currentData() if chosen is None else chosen)

    def _follow(self, place: int) -> None:
        self.show_models(place)
        if self._panel.isVisible():
            self._panel.refresh()

    @property
    def chosen(self) -> Model:
        document, place = self._panel.controller.document, self.currentData()
        return whole_model(document) if place in (WHOLE, None) else models_of(document)[place]
