"""The editor of a word list and its constraints."""

from collections.abc import Sequence
from typing import Any, cast

from workbench.core.ot.phonotactics.document import PhonotacticDocument
from workbench.gui.controller import Controller
from workbench.gui.panels.editor.features import features_button
from workbench.gui.panels.editor.panel import Editor
from workbench.gui.widgets.basic import commit_typing
from workbench.gui.widgets.dialogs import ask_open_path
from workbench.project.opening import with_constraint_file
from workbench.project.sheets.base import Sheet
from workbench.project.sheets.ot import ClassesSheet
from workbench.project.sheets.phonotactics import NonceSheet, WeightedSheet, WordListSheet
from workbench.project.sheets.segments import SegmentsSheet


class PhonotacticEditor(Editor[PhonotacticDocument]):
    def __init__(self, controller: Controller[PhonotacticDocument]) -> None:
        super().__init__(controller)
        self.features = features_button(self)
        self.tools.addWidget(self.features)
        self.load_constraints = self.add_tool(
            "Load Constraints…", "Take a file of definitions, or a grammar of the UCLA learner’s", self._load
        )
        controller.started.connect(self._show_constraints)

    def sheet_types(self) -> Sequence[type[Sheet[Any]]]:
        return WordListSheet, WeightedSheet, NonceSheet, SegmentsSheet, ClassesSheet

    def sheet_document(self) -> PhonotacticDocument:
        return self.controller.session.current()

    def _show_constraints(self) -> None:
        if self.isVisible():
            self.tabs.setCurrentWidget(self.grids[WeightedSheet.name])

    def show_step(self, milliseconds: int) -> None:
        """The weights follow the grammar, and the cursor goes to each constraint as it arrives."""
        if self.grid is not self.grids[WeightedSheet.name]:
            return
        self._show_tab()
        if (step := self.controller.step) and step.findings and step.findings.arrival is not None:
            self.grid.go_to(self.controller.document.rows_on[step.findings.arrival], 0)
            # Going back takes rows away, and would leave the view below the rest.
            self.grid.scrollTo(self.grid.currentIndex(), self.grid.ScrollHint.PositionAtBottom)

    def _load(self) -> None:
        commit_typing(self)
        if path := ask_open_path(self, "Load Constraints", ["All files (*)"]):
            self._show_constraints()
            self.controller.try_edit(
                "Load Constraints", lambda old: cast(PhonotacticDocument, with_constraint_file(old, path))
            )

    def follow_cursor(self) -> None:
        """The tableau beside the editor shows the word, or the constraint, that is being worked on."""
        sheet, row = self.grid.sheet_model.sheet, self.grid.current_sheet_row
        if not self.isAncestorOf(self.window().focusWidget()) or row >= len(sheet):
            return
        if isinstance(sheet, WeightedSheet) and row in sheet.document.rows_on:
            self.controller.input_wanted.emit(sheet.document.rows_on.index(row))
        elif word := sheet.input_at(row, self.grid.current_key):
            self.controller.word_wanted.emit(word)
