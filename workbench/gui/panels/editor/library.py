"""The library of constraints, from which a user picks those of a project of words."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QVBoxLayout, QWidget

from workbench.core.errors import InputError
from workbench.core.ot.defining import defined
from workbench.core.ot.document import OtDocument
from workbench.core.phonology.library import looked_up, searched
from workbench.core.phonology.notation import glossed, is_definition, read_definition
from workbench.core.wording import listed
from workbench.gui.controller import Controller
from workbench.gui.widgets.basic import Gloss, Label, named, sentence
from workbench.gui.widgets.dialogs import ask_open_path
from workbench.gui.widgets.listing import Listing
from workbench.project.opening import with_constraint_file
from workbench.project.ot_edits import with_definitions

_HEADINGS = ["Name", "Definition", "Meaning", "Source"]
_NAMED = 15
_OWN = "Your own definition."
_WIDTH, _HEIGHT, _WIDEST_DEFINITION, _GLOSS_HEIGHT = 58, 34, 13, 4  # in lines of text


class LibraryDialog(QDialog):
    """It stays open, so that several constraints can be added one after another."""

    def __init__(self, controller: Controller[OtDocument], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add Constraints")
        self._controller, line = controller, self.fontMetrics().height()
        self.search = named(QLineEdit(clearButtonEnabled=True), "Search or define")
        self.search.setPlaceholderText(
            "Search, as for coda or voicing, or type a definition, such as *[+nas][-voice]"
        )
        self.found, self.gloss, self.status = Listing("Constraints", [0, 1]), Gloss(), Label(faint=True)
        self.gloss.setMinimumHeight(_GLOSS_HEIGHT * line)
        self.gloss.setAlignment(Qt.AlignmentFlag.AlignTop)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.add_button = buttons.addButton("&Add", QDialogButtonBox.ButtonRole.ActionRole)
        self.file_button = buttons.addButton("&Load from a File…", QDialogButtonBox.ButtonRole.ResetRole)
        self.file_button.setToolTip("Replace the constraints with those of a file that has one to a line.")
        layout = QVBoxLayout(self)
        for widget in (self.search, self.found, self.gloss, self.status, buttons):
            layout.addWidget(widget, widget is self.found)
        self.add_button.setDefault(True)
        self.resize(_WIDTH * line, _HEIGHT * line)
        self.search.textChanged.connect(self._list)
        self.found.itemSelectionChanged.connect(self._show_members)
        self.found.itemDoubleClicked.connect(self._add)
        self.add_button.clicked.connect(self._add)
        self.file_button.clicked.connect(self._load)
        buttons.rejected.connect(self.reject)
        self._list("")
        self._report()

    def _list(self, text: str) -> None:
        entries, text = searched(text), text.strip()
        rows = [[each.name, each.definition, each.meaning, each.source] for each in entries]
        if is_definition(text) and not (
            looked_up(text) or any(text.casefold() in map(str.casefold, row[:2]) for row in rows)
        ):
            rows.insert(0, [text, text, _OWN, ""])
        self.found.show_rows(_HEADINGS, rows)
        self.found.setColumnWidth(
            1, min(self.found.columnWidth(1), _WIDEST_DEFINITION * self.fontMetrics().height())
        )
        if text and (first := self.found.topLevelItem(0)):
            self.found.setCurrentItem(first)
        self._show_members()

    def _show_members(self) -> None:
        document, chosen = self._controller.document, self.found.selectedItems()
        self.add_button.setEnabled(bool(chosen))
        self.gloss.setText(
            glossed(chosen[0].text(1), document.inventory, dict(document.classes)) if chosen else ""
        )

    def _add(self) -> None:
        document, names = self._controller.document, [each.text(0) for each in self.found.selectedItems()]
        try:
            for name in names:
                read_definition(name, document.inventory, dict(document.classes))
            self._controller.edit(
                "Add Constraint", lambda old: with_definitions(old, list(map(defined, names)))
            )
        except InputError as error:
            self.status.setText(f"Not added: {sentence(str(error))}")
            return
        self._report()
        self.search.selectAll()

    def _load(self) -> None:
        if path := ask_open_path(self, "Load Constraints", ["All files (*)"]):
            try:
                self._controller.edit("Load Constraints", lambda old: with_constraint_file(old, path))
            except InputError as error:
                self.status.setText(sentence(str(error)))
            else:
                self._report()

    def _report(self) -> None:
        document = self._controller.document
        names = [each.name for each in document.constraints]
        have = f"The project has {listed(names, most=_NAMED)}. " if names else ""
        self.status.setText(have + (document.words.description if document.words else ""))
