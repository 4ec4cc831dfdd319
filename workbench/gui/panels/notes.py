"""The project's notes: what to press and what to notice. A teacher writes their own here."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QVBoxLayout

from workbench.gui.controller import AnyController
from workbench.gui.panels.base import AnyPanel
from workbench.gui.widgets.basic import named, tool_button
from workbench.gui.widgets.markdown import Markdown

_INVITATION = (
    "Write notes for yourself or your students. They are saved with the project, and take Markdown: "
    "**bold**, # headings, - lists."
)


class NotesPanel(AnyPanel):
    def __init__(self, controller: AnyController) -> None:
        super().__init__(controller)
        self.page = Markdown("Notes")
        self.text = named(QPlainTextEdit(tabChangesFocus=True, placeholderText=_INVITATION), "Notes, to edit")
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.textChanged.connect(self._store)
        self.edit_button = tool_button("", "Notes take Markdown", self._switch)
        self.edit_button.setAutoRaise(True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.page)
        layout.addWidget(self.text)
        layout.addWidget(self.edit_button, 0, Qt.AlignmentFlag.AlignRight)
        self._set_editing(not controller.document.about.notes)

    def _switch(self) -> None:
        self._set_editing(self.text.isHidden())
        (self.first_focus or self).setFocus()

    def _set_editing(self, editing: bool) -> None:
        self.text.setVisible(editing)
        self.page.setVisible(not editing)
        self.edit_button.setText("Done" if editing else "Edit Notes")
        self.first_focus = self.text if editing else self.page

    def refresh(self) -> None:
        self.page.show_text(notes := self.controller.document.about.notes)
        if self.text.toPlainText() != notes:
            self.text.blockSignals(True)
            self.text.setPlainText(notes)
            self.text.blockSignals(False)

    def _store(self) -> None:
        about = replace(self.controller.document.about, notes=self.text.toPlainText())
        self.controller.edit("Edit Notes", lambda document: replace(document, about=about), continues=True)
