"""The first page of the Analysis panel: ranking arguments, or the conflict that rules them out."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QComboBox,
    QListWidget,
    QPushButton,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from workbench.core.ot.analysis import wording
from workbench.core.ot.analysis.arguments import argument
from workbench.core.ot.analysis.explanation import Analysis
from workbench.core.ot.bits import set_of
from workbench.core.ot.erc import Erc
from workbench.gui.panels.analysis.diagram import Diagram
from workbench.gui.panels.analysis.jobs import Drawn
from workbench.gui.panels.analysis.tables import Table, pair_rows
from workbench.gui.widgets.basic import Label, named
from workbench.render.hasse import Edge

BASES = ["Skeletal basis", "Most informative basis"]
LINKS = "Click a row to see its tableau, or double-click to find it in the editor."
_NAMED_CONSTRAINTS = 4  # on each side of a condition


class PairTable(Table):
    """Winner-loser pairs, which lead to their rows."""

    rows_wanted = Signal(int, object, bool)  # a tableau, rows of it, and whether they are to be edited

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setToolTip(LINKS)
        self._analysis: Analysis | None = None
        self._pairs: Sequence[int] = ()
        self.picked.connect(lambda row: self.lead_to(row, False))
        self.opened.connect(lambda row: self.lead_to(row, True))

    def show_pairs(self, analysis: Analysis, pairs: Sequence[int], *, every_column: bool = False) -> None:
        self._analysis, self._pairs = analysis, pairs
        columns = (
            analysis.order if every_column else analysis.problem.ercs.mentioned(set_of(pairs), analysis.order)
        )
        self.show_rows(pair_rows(analysis.problem, pairs, columns))

    def lead_to(self, row: int, to_edit: bool) -> None:
        if self._analysis and row < len(self._pairs):
            tableau, winner, loser = self._analysis.problem.pairs[self._pairs[row]].tolist()
            self.rows_wanted.emit(tableau, (winner, loser), to_edit)


def column(*widgets: QWidget) -> QWidget:
    page = QWidget()
    layout = QVBoxLayout(page)
    layout.setContentsMargins(0, 4, 0, 0)
    layout.setSpacing(4)
    for widget in widgets:
        layout.addWidget(widget, int(isinstance(widget, QAbstractScrollArea)))
    return page


def _sentences(name: str) -> QListWidget:
    listing = named(QListWidget(), name)
    listing.setWordWrap(True)
    listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    listing.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
    listing.setResizeMode(QListWidget.ResizeMode.Adjust)
    listing.setTextElideMode(Qt.TextElideMode.ElideNone)
    return listing


class Arguments(QSplitter):
    def __init__(self) -> None:
        super().__init__(childrenCollapsible=False)
        self._analysis: Analysis | None = None
        self.diagram, self.basis = Diagram(), named(QComboBox(), "Basis")
        self.basis.addItems(BASES)
        self.basis.setToolTip(
            "Both say all that the data say. The skeletal basis leaves out what follows by transitivity, "
            "and the most informative basis spells it out."
        )
        self.conditions, self.reason = _sentences("Ranking conditions"), Label()
        self.pairs = PairTable("Pairs that force the condition")
        self.conditions.setToolTip(
            "Click a condition, or a line of the diagram, to see the pairs that force it."
        )
        self.addWidget(column(self.diagram))
        self.addWidget(column(self.basis, self.conditions, self.reason, self.pairs))
        self.setSizes([1000, 1000])
        self.basis.currentIndexChanged.connect(lambda: self._list(self.conditions.currentRow()))
        self.conditions.currentRowChanged.connect(self._on_condition)
        self.conditions.itemClicked.connect(lambda: self._on_condition(self.conditions.currentRow()))
        self.diagram.view.edge_chosen.connect(self._on_edge)

    def show_analysis(self, analysis: Analysis, drawn: Drawn) -> None:
        self._analysis = analysis
        self.diagram.show_drawn(drawn, analysis.problem.constraints)
        self._list(0)

    def _ercs(self) -> Sequence[Erc]:
        return self._analysis.bases[self.basis.currentIndex()] if self._analysis else ()

    def _list(self, current: int) -> None:
        if not (analysis := self._analysis):
            return
        self.conditions.clear()
        self.conditions.addItems(
            [wording.condition(erc, analysis.problem.constraints) for erc in self._ercs()]
        )
        self.reason.clear()
        self.pairs.show_pairs(analysis, ())
        self.conditions.setCurrentRow(current)

    def _on_condition(self, place: int) -> None:
        if place >= 0 and self._analysis:
            erc = self._analysis.bases.skeletal[place]
            self.diagram.view.light(place, erc.l)
            self._argue(erc, "" if erc == self._ercs()[place] else " The rest follows by transitivity.")

    def _on_edge(self, edge: Edge) -> None:
        with QSignalBlocker(self.conditions):
            self.conditions.setCurrentRow(edge.erc)
        self._argue(Erc(edge.above, edge.below))

    def _argue(self, erc: Erc, remark: str = "") -> None:
        assert self._analysis
        found = argument(self._analysis, erc, _NAMED_CONSTRAINTS)
        self.reason.setText(f"{found.condition}: {found.grounds}{remark}")
        self.diagram.view.setAccessibleDescription(self.reason.text())
        self.pairs.show_pairs(self._analysis, found.pairs)


class Conflict(QWidget):
    fixed_wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._analysis: Analysis | None = None
        self.sentences, self.pairs = _sentences("The conflict"), PairTable("Conflicting pairs")
        self.sentences.setSpacing(2)
        advice = Label(
            f"Check these marks and winners, or add a constraint that prefers one of the winners. {LINKS}",
            faint=True,
        )
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        self.suggest = QPushButton("&Suggest a Constraint…")
        layout.addWidget(column(self.sentences, self.pairs, advice))
        layout.addWidget(self.suggest, alignment=Qt.AlignmentFlag.AlignLeft)
        self.sentences.itemClicked.connect(self._follow)
        self.sentences.itemActivated.connect(self._follow)

    def show_analysis(self, analysis: Analysis) -> None:
        assert analysis.conflict
        self._analysis = analysis
        self.sentences.clear()
        self.sentences.addItems(wording.conflict(analysis.problem, analysis.conflict))
        self.pairs.show_pairs(analysis, analysis.conflict.pairs)

    def _follow(self) -> None:
        assert self._analysis and self._analysis.conflict
        row, (pairs, fixed, _) = self.sentences.currentRow(), self._analysis.conflict
        if row < len(pairs):
            self.pairs.selectRow(row)
            self.pairs.lead_to(row, False)
        else:
            self.fixed_wanted.emit(fixed[row - len(pairs)])
