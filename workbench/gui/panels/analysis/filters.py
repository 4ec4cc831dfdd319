"""Narrowing a typology down to the languages that have certain outputs."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QWidget

from workbench.core.ot.analysis.together import Wish
from workbench.core.ot.analysis.typology import Typology
from workbench.gui.widgets.basic import Label, named

ANYTHING = "anything"


class OutputFilter(QWidget):
    """An output can be chosen for each input in turn, and the choices add up."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._typology: Typology | None = None
        self._wishes: dict[int, str] = {}
        self.input, self.output = named(QComboBox(), "Input"), named(QComboBox(), "Output")
        self.clear_button = QPushButton("Show All")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for words, box in (("Where", self.input), ("gives", self.output)):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(8)
            layout.addWidget(Label(words, wrap=False))
            layout.addWidget(box, 1)
        layout.addWidget(self.clear_button)
        self.input.currentIndexChanged.connect(self._list_outputs)
        self.output.activated.connect(self._wish)
        self.clear_button.clicked.connect(self._clear)

    def show_typology(self, typology: Typology) -> None:
        """Choices that still name a possible output of the same input are kept."""
        earlier, place, self._typology = self._inputs(), self.input.currentIndex(), typology
        inputs = self._inputs()
        self._wishes = {
            index: form
            for index, form in self._wishes.items()
            if inputs[index : index + 1] == [earlier[index]] and form in self._outputs(index)
        }
        self.input.clear()
        self.input.addItems(inputs)
        self.input.setCurrentIndex(place if 0 <= place < len(inputs) else 0)
        self.clear_button.setEnabled(bool(self._wishes))

    @property
    def wishes(self) -> list[Wish]:
        return [Wish(index, form, self._outputs(index)[form]) for index, form in self._wishes.items()]

    def description(self) -> str:
        return "; ".join(f"{self.input.itemText(index)} → {form}" for index, form in self._wishes.items())

    def _inputs(self) -> list[str]:
        return [each.input for each in self._typology.problem.tableaux] if self._typology else []

    def _outputs(self, index: int) -> dict[str, list[int]]:
        """The overt forms that can win, and then the full structures, each with its rows."""
        assert self._typology
        tableau, outputs = self._typology.problem.tableaux[index], dict[str, list[int]]()
        rows = [row for tied in self._typology.possible[index].values() for row in tied]
        for spellings in (tableau.overts, tableau.forms):
            for row in rows:
                outputs.setdefault(spellings[row], []).append(row)
        return outputs

    def _list_outputs(self, index: int) -> None:
        self.output.clear()
        if index >= 0:
            forms = list(self._outputs(index))
            self.output.addItems([ANYTHING, *forms])
            self.output.setCurrentIndex(1 + forms.index(self._wishes[index]) if index in self._wishes else 0)

    def _wish(self, place: int) -> None:
        self._wishes.pop(self.input.currentIndex(), None)
        if place:
            self._wishes[self.input.currentIndex()] = self.output.currentText()
        self.clear_button.setEnabled(bool(self._wishes))
        self.changed.emit()

    def _clear(self) -> None:
        self._wishes.clear()
        self.output.setCurrentIndex(0)
        self._wish(0)
