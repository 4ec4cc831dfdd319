"""The dialog in which weights are typed or pasted."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QVBoxLayout, QWidget

from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.weights import Weights
from workbench.gui.controller import Controller
from workbench.gui.widgets.basic import Banner, Label, named
from workbench.gui.widgets.dialogs import present
from workbench.project.ot_edits import with_typed_weights

_HELP = (
    "Type a name and a weight on each line, or paste them from a paper or a spreadsheet. "
    "A constraint that is left out weighs 0."
)


class WeightsDialog(QDialog):
    """It stays open over text that cannot be read, so that nothing typed is lost."""

    def __init__(self, parent: QWidget, controller: Controller[OtDocument]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Set Weights")
        self._controller = controller
        grammar, constraints = controller.grammar, controller.document.constraints
        values = grammar.values if isinstance(grammar, Weights) else [0] * len(constraints)
        lines = (f"{each.name} = {value:.10g}" for each, value in zip(constraints, values, strict=True))
        self.text = named(QPlainTextEdit("\n".join(lines), tabChangesFocus=True), "Weights")
        self.text.selectAll()
        self.fault = Banner()
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (Label(_HELP), self.text, self.fault, buttons):
            layout.addWidget(widget)
        self.resize(self.fontMetrics().height() * 26, self.fontMetrics().height() * 22)

    def accept(self) -> None:
        try:
            self._controller.edit("Set Weights", lambda old: with_typed_weights(old, self.text.toPlainText()))
        except InputError as error:
            self.fault.say(str(error), error=True)
        else:
            super().accept()


def ask_for_weights(parent: QWidget, controller: Controller[OtDocument]) -> None:
    present(WeightsDialog(parent, controller))
