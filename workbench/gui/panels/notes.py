"""The project's notes: what to press and what to notice. A teacher writes their own here."""

from dataclasses import replace

from PySide6.QtWidgets import QFrame, QPlainTextEdit, QVBoxLayout

from workbench.gui.controller import AnyController
from workbench.gui.panels.base import AnyPanel
from workbench.gui.widgets.basic import named


class NotesPanel(AnyPanel):
    def __init__(self, controller: AnyController) -> None:
        super().__init__(controller)
        self.text = named(QPlainTextEdit(tabChangesFocus=True), "Notes")
        self.text.setPlaceholderText(
            "Write notes for yourself or your students. They are saved with the project."
        )
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.textChanged.connect(self._store)
        self.first_focus = self.text
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.text)

    def refresh(self) -> None:
        if self.text.toPlainText() != (notes := self.controller.document.about.notes):
            self.text.blockSignals(True)
            self.text.setPlainText(notes)
            self.text.blockSignals(False)

    def _store(self) -> None:
        about = replace(self.controller.document.about, notes=self.text.toPlainText())
        self.controller.edit("Edit Notes", lambda document: replace(document, about=about), continues=True)
