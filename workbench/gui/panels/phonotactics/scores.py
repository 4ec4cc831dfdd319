"""The Scores panel: test words with their scores, beside the ratings and the baseline."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter

from workbench.core.ot.phonotactics.document import PhonotacticDocument
from workbench.gui.controller import Controller
from workbench.gui.export.menu import export_button
from workbench.gui.panels.analysis.background import Job
from workbench.gui.panels.models.results import Results
from workbench.gui.panels.phonotactics.base import GrammarPanel
from workbench.gui.widgets.basic import tool_button
from workbench.project.sheets.phonotactics import NonceSheet
from workbench.render.phonotactics.scores import tables
from workbench.render.scores import Scored


def _score(document: PhonotacticDocument) -> Iterator[list[Scored]]:
    """The records are only for scripts, and would hold the window while they were unpacked."""
    yield [each._replace(record={}) for each in tables(document)]


class ScoresPanel(GrammarPanel):
    def __init__(self, controller: Controller[PhonotacticDocument]) -> None:
        page, results = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False), Results("Scores")
        super().__init__(controller, page, results)
        self.agreement = Results("Agreement")
        for each in (results, self.agreement):
            page.addWidget(each)
        self.agreement.table.moved_to.disconnect()  # The points of its figure are words too.
        self.agreement.figure.picked.disconnect()
        self.agreement.figure.picked.connect(results.table.selectRow)
        results.table.moved_to.connect(self.agreement.figure.show_chosen)
        self.load = tool_button(
            "Load Test Words…",
            "Score a file of words, which may have ratings or labels",
            controller.new_data_wanted.emit,
        )
        self.type = tool_button("Type Test Words", "Go to them in the editor", self._edit)
        for button in (self.load, self.type, export_button(self)):
            self.top.addWidget(button)

    def _edit(self) -> None:
        self.controller.panel_wanted.emit("editor")
        self.controller.cell_wanted.emit(NonceSheet.name, len(self.document.nonces), "form")

    def question(self) -> list[Any]:
        return [*super().question(), self.document.nonces]

    def job(self) -> Job:
        return _score, (self.document,)

    def present(self, result: list[Scored]) -> None:
        words, *agreement = result
        self.headline.setText(
            "Test words" if self.document.nonces else "The list’s own words, since there are no test words"
        )
        self.words = [row[0] for row in words.rows]
        self.results.show_table(words)
        self.agreement.setVisible(bool(agreement))
        for each in agreement:
            self.agreement.show_table(each)
