"""What the panels share that apply a word list's grammar to new words."""

from typing import Any, cast

from PySide6.QtWidgets import QWidget

from workbench.core.ot.phonotactics.document import PhonotacticDocument
from workbench.gui.controller import Controller
from workbench.gui.panels.analysis.background import BackgroundPanel
from workbench.gui.panels.models.results import Results


class GrammarPanel(BackgroundPanel):
    """Its results have a word at the start of each row, which the tableau shows when it is picked."""

    def __init__(self, controller: Controller[PhonotacticDocument], page: QWidget, results: Results) -> None:
        super().__init__(controller, page)
        self.results, self.words, self.first_focus = results, list[str](), results.table
        results.table.moved_to.connect(self._show_word)

    @property
    def document(self) -> PhonotacticDocument:
        return cast(PhonotacticDocument, self.controller.session.current())

    def question(self) -> list[Any]:
        return [*super().question(), self.controller.grammar, self.document.settings]

    def obstacle(self) -> str:
        return (
            ""
            if any(self.controller.grammar.numbers)
            else "There is no grammar yet. Press Play to learn one."
        )

    def show_step(self, milliseconds: int) -> None:
        self.refresh()

    def _show_word(self, row: int) -> None:
        if 0 <= row < len(self.words):
            self.controller.word_wanted.emit(self.words[row])
