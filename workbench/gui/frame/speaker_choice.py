"""Asks which speakers of a corpus to learn from, or to score on."""

from PySide6.QtWidgets import QAbstractItemView, QDialog, QDialogButtonBox, QListWidget, QVBoxLayout, QWidget

from workbench.gui.widgets.basic import Label


def ask_which_speakers(parent: QWidget, speakers: list[str], scoring: bool = False) -> tuple[str, ...] | None:
    """Return the chosen speakers, an empty tuple if there is no choice to make, or None if none is chosen."""
    if len(speakers) < 2:
        return ()
    dialog = QDialog(parent)
    dialog.setWindowTitle("Load Data")
    choices = QListWidget()
    choices.addItems(speakers)
    choices.setCurrentRow(0)
    choices.setSelectionMode(QAbstractItemView.SelectionMode.MultiSelection)
    choices.selectAll()
    purpose = "the grammar be scored on" if scoring else "the learner hear"
    question = Label(f"Whose utterances should {purpose}? Click a speaker to leave them out.")
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    layout = QVBoxLayout(dialog)
    for widget in (question, choices, buttons):
        layout.addWidget(widget)
    chosen = tuple(item.text() for item in choices.selectedItems()) if dialog.exec() else ()
    dialog.deleteLater()
    return chosen or None
