"""The New Words panel: probable words, or words that break one constraint, for an experiment's stimuli."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QSpinBox, QVBoxLayout

from workbench.core.ot.phonotactics.document import Nonce, PhonotacticDocument
from workbench.core.ot.phonotactics.inventing import MOST_WORDS, Order
from workbench.core.ot.phonotactics.word_list import LONGEST_WORD
from workbench.core.wording import counted
from workbench.gui.controller import Controller
from workbench.gui.export.menu import export_button
from workbench.gui.panels.analysis.background import Job
from workbench.gui.panels.models.results import Results
from workbench.gui.panels.phonotactics.base import GrammarPanel
from workbench.gui.widgets.basic import named, tool_button
from workbench.gui.widgets.choices import Choice, control_row
from workbench.render.phonotactics.grammar import new_words_table
from workbench.render.scores import Scored

_PROBABLE = "probable"


def _invent(document: PhonotacticDocument, order: Order) -> Iterator[Scored]:
    yield new_words_table(document, order)


class NewWordsPanel(GrammarPanel):
    def __init__(self, controller: Controller[PhonotacticDocument]) -> None:
        super().__init__(controller, results := Results("New words"), results)
        self._draws = 0  # how often the user has asked for others
        self.kind = Choice("Which words")
        self.count = named(QSpinBox(minimum=1, maximum=MOST_WORDS, suffix=" words"), "How many")
        self.count.setValue(Order().wanted)
        self.length = named(QSpinBox(maximum=LONGEST_WORD, suffix=" segments"), "Length")
        self.length.setSpecialValueText("Any length")
        for box in (self.count, self.length):
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self.refresh)
        self.kind.activated.connect(self.refresh)
        self.others = tool_button("Draw Again", "Make up other words", self._draw_again)
        self.keep = tool_button("Add to Test Words", "Keep these words in the project", self._keep)
        for button in (self.others, self.keep, export_button(self)):
            self.top.addWidget(button)
        layout = self.layout()
        assert isinstance(layout, QVBoxLayout)
        layout.insertLayout(0, controls := control_row(self.kind, self.count, self.length))
        controls.setStretch(0, 1)

    @property
    def order(self) -> Order:
        breaking, seed = self.kind.currentIndex() - 1, self.document.settings.seed + self._draws
        return Order(self.count.value(), self.length.value(), breaking if breaking >= 0 else None, seed)

    def refresh(self) -> None:
        breaking = {
            f"{at} {each.name}": f"Words that break {each.name}"
            for at, each in enumerate(self.document.constraints)
        }
        self.kind.offer({_PROBABLE: "Probable words", **breaking}, self.kind.currentData())
        super().refresh()

    def question(self) -> list[Any]:
        return [*super().question(), self.order]

    def outdate(self) -> None:
        self.keep.setEnabled(False)

    def job(self) -> Job:
        return _invent, (self.document, self.order)

    def present(self, result: Scored) -> None:
        self.words = [row[0] for row in result.rows]
        self.results.show_table(result)
        self.keep.setEnabled(bool(self.words))
        if self.words:
            self.results.table.selectRow(0)

    def _draw_again(self) -> None:
        self._draws += 1
        self.refresh()

    def _keep(self) -> None:
        document, breaking = self.document, self.order.breaking
        label = _PROBABLE if breaking is None else document.constraints[breaking].name
        known = {each.form for each in document.nonces}
        new = tuple(Nonce(each, label=label) for each in self.words if each not in known)
        self.controller.edit("Add Test Words", lambda _: replace(document, nonces=document.nonces + new))
        self.controller.told.emit(f"Added {counted(len(new), 'word')} to the test words.", False)
