"""The Analysis panel: why this ranking."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QComboBox, QStackedWidget, QTabWidget, QVBoxLayout, QWidget

from workbench.core.ot.analysis import wording
from workbench.core.ot.analysis.explanation import Analysis
from workbench.core.ot.bits import members
from workbench.core.ot.document import OtDocument
from workbench.core.ot.theories import PARALLEL
from workbench.gui.controller import Controller
from workbench.gui.panels.analysis import jobs
from workbench.gui.panels.analysis.arguments import BASES, LINKS, Arguments, Conflict, PairTable, column
from workbench.gui.panels.analysis.background import BackgroundPanel, Job
from workbench.gui.panels.analysis.diagram import lettering
from workbench.gui.panels.analysis.tables import Rows, Table
from workbench.gui.widgets.basic import Label, named
from workbench.gui.widgets.dialogs import present

_ALL, _DEMANDING, _TIES = "All winner-loser pairs", "Pairs that have an L", "Losers with the winner’s marks"


class AnalysisPanel(BackgroundPanel):
    def __init__(self, controller: Controller[OtDocument]) -> None:
        results = QWidget()
        super().__init__(controller, results)
        self.analysis: Analysis | None = None
        self.caveats, self.tabs = Label(), QTabWidget(documentMode=True)
        self.first_focus = self.tabs
        layout = QVBoxLayout(results)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.caveats)
        layout.addWidget(self.tabs, 1)

        self.arguments, self.conflict, self._first = Arguments(), Conflict(), QStackedWidget()
        self._first.addWidget(self.arguments)
        self._first.addWidget(self.conflict)
        self.which, self.pairs = named(QComboBox(), "Rows to show"), PairTable("Comparative tableau")
        self.bounding, self.bounded = Label(), Table("Bounded candidates", stretch=True)
        self.removal, self.idle = Label(), Table("Constraints that do no work", stretch=True)
        key = Label(f"W: the constraint prefers the winner. L: it prefers the loser. {LINKS}", faint=True)
        self.tabs.addTab(self._first, "Ranking")
        self.tabs.addTab(column(self.which, self.pairs, key), "Comparative Tableau")
        self.tabs.addTab(column(self.bounding, self.bounded), "")
        self.tabs.addTab(column(self.removal, self.idle), "")

        for table in (self.arguments.pairs, self.conflict.pairs, self.pairs):
            table.rows_wanted.connect(self._lead_to)
        self.idle.setToolTip(
            "Double-click a constraint to find it in the editor, where it can be switched off."
        )
        self.conflict.fixed_wanted.connect(
            lambda place: self._edit("fixed", place % len(controller.document.fixed), "higher")
        )
        self.conflict.suggest.clicked.connect(self._suggest)
        self.which.currentTextChanged.connect(self._show_comparative)
        self.bounded.setToolTip(LINKS)
        self.bounded.picked.connect(lambda row: self._lead_to_bound(row, False))
        self.bounded.opened.connect(lambda row: self._lead_to_bound(row, True))
        self.idle.opened.connect(self._lead_to_constraint)

    def question(self) -> list[Any]:
        """The grammar is needed only to choose the parses of overt data, or the derivations."""
        document = self.controller.document
        hidden = document.hidden or document.theory != PARALLEL
        return [*super().question(), hidden and self.controller.grammar.hierarchies(len(document.levels))]

    def show_step(self, milliseconds: int) -> None:
        self.show_run()

    def show_run(self) -> None:
        if not self.controller.playing:
            self.refresh()

    def job(self) -> Job:
        document = self.controller.document
        return jobs.explain, (document, self.controller.grammar, lettering(document.problem.ranked))

    def present(self, result: jobs.Explained) -> None:
        self.analysis = analysis = result.analysis
        self.headline.setText(wording.verdict(analysis))
        self.caveats.setText(" ".join(result.caveats))
        self.caveats.setVisible(bool(result.caveats))
        if analysis.conflict:
            document = self.controller.document
            self.conflict.show_analysis(analysis)
            self.conflict.suggest.setVisible(
                bool(document.words or document.tableaux) and document.theory == PARALLEL
            )
        else:
            self.arguments.show_analysis(analysis, result.drawn)
        self._first.setCurrentWidget(self.conflict if analysis.conflict else self.arguments)
        self.tabs.setTabText(0, "Conflict" if analysis.conflict else "Ranking")

        earlier = self.which.currentText()
        self.which.clear()
        self.which.addItems(
            [
                _ALL,
                _DEMANDING,
                *([_TIES] if analysis.problem.ties else ()),
                *(BASES if analysis.consistent else ()),
            ]
        )
        self.which.setCurrentText(earlier)
        self._show_the_idle(analysis)

    def _suggest(self) -> None:
        from workbench.gui.panels.editor.suggest import SuggestDialog

        present(SuggestDialog(self.controller, self))

    def _show_comparative(self, which: str) -> None:
        if not (analysis := self.analysis) or not which:
            return
        problem = analysis.problem
        if which not in BASES:
            every, demanding = (1 << problem.ercs.count) - 1, problem.ercs.demanding
            rows = {
                _ALL: every,
                _DEMANDING: demanding,
                _TIES: problem.ercs.blank,
            }
            self.pairs.show_pairs(analysis, members(rows[which]), every_column=True)
            return
        basis, order = analysis.bases[BASES.index(which)], analysis.order
        heads = ["ERC", *(problem.constraints[each].label for each in order)]
        self.pairs.show_pairs(analysis, ())
        self.pairs.show_rows(
            Rows(
                heads,
                len(basis),
                lambda row: [str(row + 1), *(wording.cell(basis[row], each) for each in order)],
                1,
            )
        )

    def _show_the_idle(self, analysis: Analysis) -> None:
        problem, bounded, idle = (
            analysis.problem,
            analysis.bounded,
            list(analysis.necessity.unnecessary.items()),
        )
        self.tabs.setTabText(2, f"Bounded Candidates ({len(bounded):,})")
        self.bounding.setText(wording.bounding(analysis))
        self.bounded.show_rows(
            Rows(wording.BOUND_HEADS, len(bounded), lambda row: wording.bound(problem, bounded[row]))
        )
        self.tabs.setTabText(3, "Unneeded Constraints" + (f" ({len(idle)})" if analysis.consistent else ""))
        self.removal.setText(wording.removal(analysis))
        lines = [[problem.constraints[each].name, wording.REASONS[reason]] for each, reason in idle]
        self.idle.show_rows(Rows(["Constraint", "Why it is not needed"], len(lines), lines.__getitem__))

    def _lead_to_bound(self, row: int, to_edit: bool) -> None:
        assert self.analysis
        bound = self.analysis.bounded[row]
        self._lead_to(bound.tableau, (*bound.by, bound.row), to_edit)

    def _lead_to_constraint(self, row: int) -> None:
        assert self.analysis
        rows = self.controller.document.rows_on
        self._edit("constraints", rows[list(self.analysis.necessity.unnecessary)[row] % len(rows)], "name")

    def _lead_to(self, tableau: int, rows: Sequence[int], to_edit: bool) -> None:
        """The rows are shown in the tableau beside the analysis or, to be changed, in the editor."""
        if self.current and self.analysis and self.analysis.origins:
            self.controller.panel_wanted.emit("tableau")
            self.controller.input_wanted.emit(self.analysis.origins[tableau])
        elif self.current:
            in_editor = to_edit and not self.controller.document.system  # A generator's rows are not there.
            self.controller.panel_wanted.emit("editor" if in_editor else "tableau")
            assert self.analysis
            listed = self.analysis.problem.tableaux[tableau]
            self.controller.tableau_wanted.emit(tableau, list(map(listed.candidate, rows)))

    def _edit(self, sheet: str, row: int, key: str) -> None:
        if self.current:
            self.controller.panel_wanted.emit("editor")
            self.controller.cell_wanted.emit(sheet, row, key)
