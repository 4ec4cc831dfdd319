"""Asks which language of a data file, or which speakers of a corpus, to learn from, and how to read it."""

from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QMessageBox,
    QVBoxLayout,
    QWidget,
)

from workbench.formats.choices import Ambiguous
from workbench.gui.widgets.basic import Label, sentence, unaccelerated
from workbench.gui.widgets.dialogs import message_box


def ask_which_reading(parent: QWidget, doubt: Ambiguous) -> str | None:
    """One of the doubt's answers, or None if the user gives up."""
    box = message_box(parent, QMessageBox.Icon.Question, "How should this be read?", sentence(str(doubt)))
    buttons = {
        box.addButton(unaccelerated(wording), QMessageBox.ButtonRole.AcceptRole): answer
        for answer, wording in doubt.answers.items()
    }
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.exec()
    box.deleteLater()
    return next((answer for button, answer in buttons.items() if button is box.clickedButton()), None)


def ask_which_part(parent: QWidget, kind: str, parts: list[str]) -> list[str] | None:
    """The chosen parts: none if there is no choice to make, and None if the user gives up."""
    if len(parts) < 2:
        return []
    dialog = QDialog(parent)
    dialog.setWindowTitle("Load Data")
    choices = QListWidget()
    choices.addItems(parts)
    choices.setCurrentRow(0)
    question = "This file has several languages. Which is to be learned?"
    if kind == "parsifal":
        question = "Whose utterances should the learner hear? Click a speaker to leave them out."
        choices.setSelectionMode(QAbstractItemView.SelectionMode.MultiSelection)
        choices.selectAll()
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    layout = QVBoxLayout(dialog)
    for widget in (Label(question), choices, buttons):
        layout.addWidget(widget)
    chosen = [item.text() for item in choices.selectedItems()] if dialog.exec() else []
    dialog.deleteLater()
    return chosen or None
