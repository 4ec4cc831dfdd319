"""The editor of a Parsifal project."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QPlainTextEdit

from workbench import formats
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.schemas import Revisions
from workbench.formats.catalogue import open_filters
from workbench.formats.choices import MINIMAL_PAIRS, TREEBANK
from workbench.gui.controller import Controller
from workbench.gui.pacer import Pacer
from workbench.gui.panels.editor.panel import Editor
from workbench.gui.widgets.basic import Label, named, tool_button
from workbench.gui.widgets.dialogs import ask_open_path
from workbench.project import parsifal_edits
from workbench.project.sheets.base import Sheet
from workbench.project.sheets.innate import InnateSheet, restored
from workbench.project.sheets.parsifal import SHEETS
from workbench.project.sheets.parsifal_grammar import RulesSheet

_EXPLANATION_SHARE = 0.2  # of the editor's height


class ParsifalEditor(Editor[ParsifalDocument]):
    def __init__(self, controller: Controller[ParsifalDocument]) -> None:
        super().__init__(controller)
        self._listed = len(controller.document.lexicon)
        self._follow = Pacer(self, self._keep_up, 200)
        self.detail = Label()
        self.extras.addWidget(self.detail)
        self.explanation = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "What the row says")
        self.details.addWidget(self.explanation)
        self.restore = self.add_tool("Restore All", "Undo every revision of what is innate", self._restore)
        self.switch = self.add_tool(
            "On/Off", "Switch the selected rules off, or on again", self._switch_rules
        )
        menu = QMenu(self)
        menu.addAction("List the Sentences’ New &Words", self._list_words)
        menu.addAction("Import &Lexicon…", self._import_lexicon)
        menu.addAction("Use the &English Lexicon", self._use_english_lexicon)
        menu.addAction("Import &Test Sentences…", self._import_tests)
        menu.addAction("Import &Minimal Pairs…", lambda: controller.data_wanted.emit(MINIMAL_PAIRS))
        menu.addAction("Import Tree&bank…", lambda: controller.data_wanted.emit(TREEBANK))
        remove = menu.addAction("&Remove Treebank", self._remove_treebank)
        menu.aboutToShow.connect(lambda: remove.setEnabled(bool(controller.document.treebank)))
        menu.addAction("&Forget All Rules", self._forget)
        self.more = tool_button("More", "Fill the lexicon, import, or forget the rules", menu)
        self.tools.addWidget(self.more)

    def sheet_types(self) -> Sequence[type[Sheet[Any]]]:
        return SHEETS

    def sheet_document(self) -> Any:
        return self.controller.session.current()

    def refresh(self) -> None:
        first = not self.grids
        super().refresh()
        if first:
            self.grids["rules"].verticalHeader().hide()  # Rules have numbers of their own.
            self.grids["innate"].verticalHeader().hide()
        row, listed = self.grids["lexicon"].current_sheet_row, len(self.controller.document.lexicon)
        if listed == self._listed + 1 and row >= listed:
            QTimer.singleShot(0, self, lambda: self._follow_word(row))
        self._listed = listed

    def _follow_word(self, typed_at: int) -> None:
        """A word typed among the learned ones joins the listed ones above. After Tab the cursor goes too."""
        grid = self.grids["lexicon"]
        if grid.current_sheet_row == typed_at:
            grid.go_to(grid.sheet_model.row_showing(self._listed - 1), grid.currentIndex().column())

    def show_cell(self, sheet: str, row: int, key: str) -> None:
        super().show_cell(sheet, row, key)
        self.grid.setFocus()

    def show_step(self, milliseconds: int) -> None:
        self._follow.request()

    def _keep_up(self) -> None:
        """Redrawing the sheet would wipe out a cell being typed in, so typing stops the playback."""
        if self.grid.indexWidget(self.grid.currentIndex()):
            self._follow.pending = True
            if self.controller.playing:
                self.controller.pause()
        else:
            self._show_tab()

    def _show_tab(self) -> None:
        super()._show_tab()
        self.switch.setVisible(self.grid is self.grids["rules"])
        innate = self.grid is self.grids["innate"]
        self.explanation.setVisible(innate)
        self.restore.setVisible(innate)
        self.restore.setEnabled(self.controller.document.revisions != Revisions())
        self.follow_cursor()

    def follow_cursor(self) -> None:
        """The hint explains the current column, so that nobody has to look up what may go in it."""
        model = self.grid.sheet_model
        self.hint.setText(model.columns[max(0, self.grid.currentIndex().column())].help or model.sheet.hint)
        row, lines = self.grid.current_sheet_row, self.fontMetrics().lineSpacing()
        sheet = model.sheet
        self.detail.setText(
            sheet.history(row) if isinstance(sheet, RulesSheet) and 0 <= row < len(sheet) else ""
        )
        self.detail.setVisible(isinstance(sheet, RulesSheet))
        if isinstance(sheet, InnateSheet):
            self.explanation.setPlainText(sheet.explanation(row) if row < len(sheet) else "")
        # With heights that changed from cell to cell, the grid would jump under the pointer.
        for label, height in ((self.hint, 3), (self.detail, 2)):
            label.setMinimumHeight(height * lines)
            label.setAlignment(Qt.AlignmentFlag.AlignTop)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.explanation.setMaximumHeight(round(_EXPLANATION_SHARE * self.height()))

    def _switch_rules(self) -> None:
        rules = self.controller.grammar.rules
        rows = {
            row for row in map(self.grid.sheet_model.sheet_row, self.grid.selected()[0]) if row < len(rules)
        }
        if not rows:
            self.banner.say("Select the rules to switch off or on.")
            return
        status = "no" if any(rules[row].active for row in rows) else "yes"
        changes = {row: {"status": status} for row in rows}
        self.controller.edit("Switch Rules", lambda document: RulesSheet(document).changed(changes))

    def _list_words(self) -> None:
        listed = len(self.controller.document.lexicon)
        self.controller.edit(
            "List Words", lambda old: parsifal_edits.with_words_of(old, (*old.training, *old.tests))
        )
        if len(self.controller.document.lexicon) == listed:
            self.banner.say("Every word of the sentences is in the lexicon already.")
        else:
            self.show_cell("lexicon", listed, "category")

    def _import_lexicon(self) -> None:
        def added(old: ParsifalDocument) -> ParsifalDocument:
            assert path
            listed = set(old.lexicon)
            return replace(
                old, lexicon=(*old.lexicon, *(e for e in formats.lexicon(path) if e not in listed))
            )

        path = ask_open_path(self, "Import Lexicon", open_filters())
        if path and self.controller.try_edit("Import Lexicon", added):
            self.show_cell("lexicon", len(self.controller.document.lexicon) - 1, "word")

    def _use_english_lexicon(self) -> None:
        if self.controller.try_edit("Use the English Lexicon", parsifal_edits.with_english_lexicon):
            self.show_cell("lexicon", 0, "word")

    def _import_tests(self) -> None:
        path = ask_open_path(self, "Import Test Sentences", open_filters())
        if path and self.controller.try_edit(
            "Import Tests", lambda old: parsifal_edits.with_tests(old, formats.corpus(path).sentences())
        ):
            self.show_cell("tests", len(self.controller.document.tests) - 1, "text")

    def _remove_treebank(self) -> None:
        self.controller.edit("Remove Treebank", parsifal_edits.without_treebank)

    def _restore(self) -> None:
        self.controller.edit("Restore What Is Innate", restored)

    def _forget(self) -> None:
        self.controller.edit("Forget All Rules", lambda old: parsifal_edits.starting_from(old, None))
