"""Suggest a Constraint: those that would resolve a conflict, to add with one click."""

from typing import Any

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QProgressBar, QVBoxLayout, QWidget

from workbench.core.ot.analysis.limits import Progress
from workbench.core.ot.analysis.suggesting import HEADINGS, Advice
from workbench.core.ot.document import OtDocument
from workbench.gui.controller import Controller
from workbench.gui.tasks import Task
from workbench.gui.widgets.basic import Gloss, Heading, named, sentence
from workbench.gui.widgets.listing import Listing
from workbench.project.ot_edits import with_definitions
from workbench.project.suggesting import suggest

_WIDTH, _HEIGHT = 54, 26  # in lines of text
_STEPS = 1000


class SuggestDialog(QDialog):
    def __init__(self, controller: Controller[OtDocument], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Suggest a Constraint")
        self._controller = controller
        self.advice: Advice | None = None
        self.verdict, self.meaning = Heading("Finding the conflicts…", 1.1), Gloss()
        self.progress = named(QProgressBar(maximum=_STEPS, textVisible=False), "Progress")
        self.found = Listing("Suggestions", [0, 1, len(HEADINGS) - 1])
        self.found.setSelectionMode(Listing.SelectionMode.SingleSelection)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.add_button = buttons.addButton("&Add", QDialogButtonBox.ButtonRole.AcceptRole)
        self.add_button.setEnabled(False)
        layout = QVBoxLayout(self)
        for widget in (self.verdict, self.progress, self.found, self.meaning, buttons):
            layout.addWidget(widget, widget is self.found)
        self.resize(_WIDTH * self.fontMetrics().height(), _HEIGHT * self.fontMetrics().height())
        buttons.accepted.connect(self._add)
        buttons.rejected.connect(self.reject)
        self.found.itemDoubleClicked.connect(self._add)
        self.found.currentItemChanged.connect(self._explain)
        self._task = Task(self)
        self._task.produced.connect(self._receive)
        self._task.failed.connect(lambda message: self._show(Advice(sentence(message))))
        self.finished.connect(self._task.cancel)
        self._task.start(suggest, controller.session.current())

    def _receive(self, items: list[Any]) -> None:
        if isinstance(last := items[-1], Progress):
            self.verdict.setText(f"{last.words}…")
            self.progress.setValue(round(_STEPS * last.share))
        else:
            self._show(last)

    def _show(self, advice: Advice) -> None:
        self.advice = advice
        self.progress.hide()
        self.verdict.setText(advice.message)
        self.found.show_rows(HEADINGS, (each.cells for each in advice.suggestions))
        # The pairs take the room that is left, since those of the chosen row are written out below.
        self.found.setColumnWidth(len(HEADINGS) - 1, self.found.header().sectionSizeHint(len(HEADINGS) - 1))
        if first := self.found.topLevelItem(0):
            self.found.setCurrentItem(first)
            self.add_button.setEnabled(True)
            self.add_button.setDefault(True)

    def _explain(self) -> None:
        if self.advice and (row := self.found.currentIndex().row()) >= 0:
            chosen = self.advice.suggestions[row]
            self.meaning.setText("\n".join(filter(None, [chosen.constraint.definition, chosen.cells[-1]])))

    def _add(self) -> None:
        assert self.advice
        constraint = self.advice.suggestions[self.found.currentIndex().row()].constraint
        if self._controller.try_edit("Add Constraint", lambda old: with_definitions(old, [constraint])):
            self.accept()
