"""The editor of an Optimality Theory project."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QInputDialog, QVBoxLayout

from workbench.core.errors import Fault
from workbench.core.ot.document import OtDocument
from workbench.core.ot.tableau import Candidate
from workbench.core.ot.theories import PARALLEL
from workbench.gui.controller import Controller
from workbench.gui.panels.editor.features import features_button
from workbench.gui.panels.editor.panel import Editor
from workbench.gui.panels.editor.paradigms import Alignment, Exceptions
from workbench.gui.widgets.basic import Heading, Label, commit_typing
from workbench.gui.widgets.dialogs import present
from workbench.gui.widgets.options_form import OptionsForm
from workbench.project import ot_edits
from workbench.project.sheets.base import Sheet
from workbench.project.sheets.catalogue import sheet_types
from workbench.project.sheets.segments import SegmentsSheet
from workbench.project.sheets.tableaux import TableauxSheet


class OtEditor(Editor[OtDocument]):
    def __init__(self, controller: Controller[OtDocument]) -> None:
        super().__init__(controller)
        self.add_constraint = self.add_tool(
            "Add Constraint…", "Add a column of marks", self._ask_for_constraint
        )
        self.system = self.add_tool("System…", "Options of the generator", self._ask_for_options)
        self.check = self.add_tool(
            "Check…", "Find miscounted cells and forgotten candidates", self._check_tableaux
        )
        self.suggest = self.add_tool(
            "Suggest…", "Suggest a constraint that would resolve a conflict", self._suggest
        )
        self.alignment, self._exceptions = Alignment(), Exceptions(controller, self)
        self.details.addWidget(self.alignment)
        self._exceptions.changed.connect(self._check.start)
        self.features = features_button(self)
        self.tools.addWidget(self.features)
        self.tabs.currentChanged.connect(self._offer_tools)
        self.hidden = QCheckBox("The learner hears only overt forms")
        self.hidden.setToolTip(
            "The learner must then work out the hidden structure, such as feet, for itself."
        )
        self.hidden.clicked.connect(self._set_hidden)
        self.extras.addWidget(self.hidden)
        controller.tableau_wanted.connect(self._show_rows)

    def sheet_types(self) -> Sequence[type[Sheet[Any]]]:
        return sheet_types(self.controller.document)

    def refresh(self) -> None:
        document = self.controller.document
        self.hidden.setChecked(document.hidden)
        self.hidden.setVisible(not document.words)
        self.system.setVisible(bool(document.system))
        self._exceptions.look_again()
        super().refresh()
        self._offer_tools()

    def show_step(self, milliseconds: int) -> None:
        """Predictions and exceptions follow the grammar."""
        if self.controller.document.paradigms:
            self.refresh()

    def sheet_document(self) -> OtDocument:
        return (
            self.controller.session.current()
            if self.controller.document.paradigms
            else self.controller.document
        )

    def found_faults(self) -> list[Fault]:
        return [*super().found_faults(), *self._exceptions.faults]

    def _suggest(self) -> None:
        from workbench.gui.panels.editor.suggest import SuggestDialog

        commit_typing(self)
        present(SuggestDialog(self.controller, self))

    def _show_alignment(self) -> None:
        sheet = self.grid.sheet_model.sheet
        self.alignment.show_alignment(sheet.aligned(self.grid.current_sheet_row))

    def _offer_tools(self) -> None:
        """There is room for only so many, so the feature table is offered on its own tab."""
        document = self.controller.document
        on_segments = self.grid.sheet_model.sheet.name == SegmentsSheet.name
        self.features.setVisible(on_segments)
        self.add_constraint.setVisible(not on_segments)
        self.check.setVisible(not on_segments and not document.system)
        self.suggest.setVisible(not on_segments and bool(document.words) and document.theory == PARALLEL)
        self._show_alignment()

    def _check_tableaux(self) -> None:
        from workbench.gui.panels.editor.check import CheckDialog

        commit_typing(self)
        present(CheckDialog(self.controller, self))

    def _set_hidden(self, hidden: bool) -> None:
        self.controller.edit("Change What Is Heard", lambda document: replace(document, hidden=hidden))

    def _ask_for_constraint(self) -> None:
        if self.controller.document.words:
            from workbench.gui.panels.editor.library import LibraryDialog

            commit_typing(self)
            self.tabs.setCurrentWidget(self.grids["constraints"])
            present(LibraryDialog(self.controller, self))
            return
        dialog = QInputDialog(self)
        dialog.setWindowTitle("Add Constraint")
        dialog.setLabelText("Name of the constraint:")
        dialog.textValueSelected.connect(self._add_constraint)
        present(dialog)

    def _add_constraint(self, name: str) -> None:
        added = name.strip() and self.controller.try_edit(
            "Add Constraint", lambda document: ot_edits.with_new_constraint(document, name.strip())
        )
        if added and self.controller.document.system:  # There are no rows to type its marks in.
            self.show_cell("constraints", len(self.controller.document.listed_constraints) - 1, "pattern")
            self.grid.setFocus()

    def _ask_for_options(self) -> None:
        document, dialog = self.controller.document, QDialog(self)
        assert document.generator
        dialog.setWindowTitle("System")
        form = OptionsForm(document.options_in_force, document.system_options)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        write_out = buttons.addButton("&Write Out as a Table", QDialogButtonBox.ButtonRole.AcceptRole)
        write_out.setToolTip("Turn every candidate into a row that you can edit, if Gen is finite.")
        write_out.clicked.connect(
            lambda: self.controller.try_edit("Write Out as a Table", ot_edits.as_explicit_table)
        )
        buttons.accepted.connect(dialog.accept)
        buttons.rejected.connect(dialog.reject)
        form.changed.connect(
            lambda: self.controller.try_edit(
                "Change System",
                lambda old: ot_edits.with_system_options(old, form.merged_into(old.system_options)),
            )
        )
        layout = QVBoxLayout(dialog)
        for widget in (Heading(document.generator.title, 1.2), gen := Label(), form, buttons):
            layout.addWidget(widget)

        def describe() -> None:
            gen.setText(words.description if (words := self.controller.document.words) else "")

        describe()
        form.changed.connect(describe)
        gen.setVisible(bool(document.words))
        write_out.setVisible(not document.words and document.theory == PARALLEL)
        buttons.button(QDialogButtonBox.StandardButton.Close).setDefault(True)
        dialog.setMinimumWidth(self.fontMetrics().averageCharWidth() * 70)
        present(dialog)

    def follow_cursor(self) -> None:
        """The tableau beside the editor shows the input that is being worked on."""
        sheet, row, document = (
            self.grid.sheet_model.sheet,
            self.grid.current_sheet_row,
            self.controller.document,
        )
        self._show_alignment()
        if not self.isAncestorOf(self.window().focusWidget()) or row >= len(sheet):
            return
        if isinstance(sheet, TableauxSheet):
            self.controller.input_wanted.emit(sheet.locate(row)[0])
        elif (index := document.tableau_of(sheet.input_at(row, self.grid.current_key))) is not None:
            self.controller.input_wanted.emit(index)

    def _show_rows(self, index: int, rows: Sequence[Candidate]) -> None:
        if not self.controller.document.system:
            start = TableauxSheet(self.controller.document).starts[index]
            self.show_cell("tableaux", start + ((rows[-1].row or 0) if rows else 0), "form")
