"""The live tableau of a word list: what a constraint rules out, or the marks of words that are tried."""

from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QVBoxLayout

from workbench.core.ot.phonotactics.document import PhonotacticDocument
from workbench.core.ot.phonotactics.word_list import read_each
from workbench.core.wording import quoted
from workbench.gui.controller import Controller
from workbench.gui.panels.base import Panel
from workbench.gui.panels.tableau.scene import Scene
from workbench.gui.panels.tableau.view import TableauView
from workbench.gui.widgets.basic import Label, Placeholder, named
from workbench.gui.widgets.caption import Caption
from workbench.render.phonotactics import remarks
from workbench.render.remarks import places
from workbench.render.tableau import USUAL_VIEW, Drawing

_KEY = "✓ in the list    Harmony counts every constraint, shown or not. Click a word, or a mark."
_MOST_TRIED = 8
_NO_WORDS = "Add some words in the editor, and press Play."
_NO_CONSTRAINTS = (
    "Press Play, and the workbench finds constraints. The words that each rules out appear here."
)
_STALE = " The project has changed since the last run. Press Play to learn it afresh."


class WordTableauPanel(Panel[PhonotacticDocument]):
    chosen_view = USUAL_VIEW  # for exports

    def __init__(self, controller: Controller[PhonotacticDocument]) -> None:
        super().__init__(controller)
        self._constraint = 0
        self._tried: list[str] = []  # the latest first
        self._trying = False  # whether the tried words are on show, in place of the constraint
        self.view, self.caption, self.key = TableauView(), Caption(), Label(_KEY, faint=True)
        self.empty, self.word = Placeholder(), named(QLineEdit(clearButtonEnabled=True), "Try a word")
        self.word.setPlaceholderText("Try a word, or several with commas between them")
        self.first_focus = self.word
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 4, 8, 2)
        layout.setSpacing(4)
        for widget in (self.word, self.view, self.empty, self.key, self.caption):
            layout.addWidget(widget, stretch=int(widget in (self.view, self.empty)))
        self.word.returnPressed.connect(self._try_typed)
        self.view.row_chosen.connect(self._explain_word)
        self.view.cell_chosen.connect(self._explain_cell)
        self.view.copy_wanted.connect(self._copy)
        controller.input_wanted.connect(self._turn_to)
        controller.word_wanted.connect(self.word.setText)
        controller.word_wanted.connect(lambda word: self._try([word]))

    @property
    def drawings(self) -> list[Drawing]:
        return [self.drawing] if self.drawing else []

    @property
    def drawing(self) -> Drawing | None:
        return self.view.scene.after if self.view.scene else None

    @property
    def index(self) -> int:
        """This is the place, among the project's tableaux, of the one that is shown. Exports start there."""
        headings = [each.input for each in self.controller.session.current().problem.tableaux]
        shown = self.drawing.tableau.input if self.drawing else ""
        return headings.index(shown) if shown in headings else 0

    def refresh(self) -> None:
        document = self.controller.session.current()
        self._constraint = max(0, min(self._constraint, len(document.constraints) - 1))
        if self._trying and document.constraints:
            self._show_tried(document)
        elif document.constraints:
            self._show_constraint(document)
        else:
            self._show(None, _NO_CONSTRAINTS if document.entries else _NO_WORDS)
            self.caption.say(step.note if (step := self.controller.step) else "")

    def show_step(self, milliseconds: int) -> None:
        if (step := self.controller.step) and step.findings and step.findings.arrival is not None:
            self._constraint, self._trying = step.findings.arrival, False
        self.refresh()
        if step and step.outcome:
            self.caption.say(step.note)

    def _show(self, drawing: Drawing | None, lack: str = "") -> None:
        self.empty.setText(lack)
        self.empty.setVisible(not drawing)
        for widget in (self.view, self.key):
            widget.setVisible(bool(drawing))
        if drawing:
            self.view.show_scene(Scene(drawing, drawing))
        else:
            self.view.scene = None

    def _show_constraint(self, document: PhonotacticDocument) -> None:
        if mistake := document.mistakes.get(self._constraint):
            self._show(None, "This constraint cannot be counted yet.")
            self.caption.say(f"{mistake}.")
            return
        step, (drawing, remark) = self.controller.step, remarks.of_constraint(document, self._constraint)
        self._show(drawing, remark)
        arriving = step and step.findings and step.findings.arrival == self._constraint
        opening = step.note if step and arriving else remarks.standing(document, self._constraint)
        stale = _STALE if self.controller.session.stale else ""
        self.caption.say(f"{opening} {remark if drawing else ''}".strip() + stale)

    def _show_tried(self, document: PhonotacticDocument) -> None:
        words, causes = read_each(self._tried, document.inventory)
        self._show(drawing := remarks.of_words(document, list(words.values())) if words else None)
        if causes:
            self.caption.say(
                " ".join(f"{quoted(self._tried[at])} cannot be scored: {causes[at]}." for at in causes)
            )
        elif drawing:
            self.caption.say(remarks.verdict(document, drawing, 0))
        self._tried = [self._tried[each] for each in words]

    def _try_typed(self) -> None:
        if typed := list(filter(None, map(str.strip, self.word.text().split(",")))):
            self.word.selectAll()
            self._try(list(dict.fromkeys([*typed, *self._tried[: max(0, _MOST_TRIED - len(typed))]])))
            if not self.controller.document.constraints:
                self.caption.say("There are no constraints to score it by yet. Press Play first.")

    def _try(self, words: list[str]) -> None:
        self._tried, self._trying = words, True
        self._on_edited()

    def _turn_to(self, constraint: int) -> None:
        self._constraint, self._trying = constraint, False
        self._on_edited()

    def _explain_word(self, row: int) -> None:
        assert self.drawing
        self.caption.say(remarks.verdict(self.controller.session.current(), self.drawing, row))

    def _explain_cell(self, row: int, constraint: int) -> None:
        assert self.drawing
        self.caption.say(places(self.drawing, row, constraint))

    def _copy(self) -> None:
        from workbench.gui.export.clipboard import copy_table

        if self.drawing:
            copy_table(self.drawings, False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.caption.fill(self.height() if self.view.fills else 0)

    def set_presenting(self, presenting: bool) -> None:
        self.view.fills = presenting
        self.word.setVisible(not presenting)
        self.caption.fill(self.height() if presenting else 0)
        self.refresh()

    def advance(self, steps: int) -> None:
        (self.controller.forward if steps > 0 else self.controller.back)()

    def skip(self, steps: int) -> None:
        self._turn_to((self._constraint + steps) % max(1, len(self.controller.document.constraints)))
