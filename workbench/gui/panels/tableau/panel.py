"""The live tableau with its list of inputs, and the sentence that says what happened."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QModelIndex, Qt, QTimer
from PySide6.QtGui import QFont, QPalette, QResizeEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QLineEdit,
    QListView,
    QSplitter,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.derivations.stage import Stage
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.stratal import with_level
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.pairs import Pair
from workbench.core.ot.tableau import Candidate
from workbench.gui import theme
from workbench.gui.controller import BRIEF_MS, Controller
from workbench.gui.panels.base import Panel
from workbench.gui.panels.tableau import legends
from workbench.gui.panels.tableau.chain import ChainView
from workbench.gui.panels.tableau.inputs import InputsModel
from workbench.gui.panels.tableau.layout import Metrics
from workbench.gui.panels.tableau.ranking_menu import RankingMenu
from workbench.gui.panels.tableau.scene import PairRows, Scene
from workbench.gui.panels.tableau.view import TableauView
from workbench.gui.widgets.basic import Label, Placeholder, named, sentence, tool_button
from workbench.gui.widgets.caption import Caption
from workbench.project import ot_edits
from workbench.render import remarks
from workbench.render.derivation import Chain, Link, chain_of, summed_up
from workbench.render.outputs import changed_derivations, changed_winners
from workbench.render.tableau import Drawing, View

_SHORTEST_FULL_SCENE_MS = 700
_LEAST_WIDTH_WITH_INPUTS = 48  # in lines of text
_SMALL_PRINT = 0.7  # of the size of the step's sentence, when presenting


class TableauPanel(Panel[OtDocument]):
    def __init__(self, controller: Controller[OtDocument]) -> None:
        super().__init__(controller)
        self.index = 0
        self._shown: Grammar | None = None
        self._columns: tuple[Constraint, ...] = ()  # the constraints that `_shown` ranks
        # The numbers of inputs and constraints that the splitter was placed for; None once the user moves it.
        self._shared_for: tuple[int, int] | None = 0, 0
        self.view, self.caption, self.key = TableauView(), Caption(), Label(legends.KEY, faint=True)
        self.chain = ChainView()
        self.empty, self.remark = Placeholder(), Label(faint=True)
        self.inputs = named(QListView(uniformItemSizes=True), "Inputs")
        self.inputs.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._inputs = InputsModel(self)
        self.inputs.setModel(self._inputs)
        self.inputs.selectionModel().currentChanged.connect(self._choose_input)
        self.comparative = QCheckBox("Comparative (W, L, e)")
        self.comparative.toggled.connect(self._compare)
        self.pooled, self._learner_pools = QCheckBox("Pool marks"), False
        self.pooled.setToolTip(
            "Add up the marks within a stratum, as the book and its learners do. "
            "The winner may then be one that no ordering of the stratum would choose."
        )
        self.pooled.clicked.connect(lambda: self._show(None, 0))
        self.ranking = tool_button(
            "Set Ranking", "The next run starts from a ranking set by hand.", RankingMenu(self, controller)
        )
        self.candidate = named(QLineEdit(clearButtonEnabled=True), "Try a candidate")
        self.candidate.setPlaceholderText("Try a candidate")
        self.candidate.returnPressed.connect(self._try_candidate)
        self._resharing = QTimer(self, singleShot=True, interval=0)
        self._resharing.timeout.connect(self._share_width)
        self._lay_out()
        self.view.column_moved.connect(self._move_column)
        self.chain.column_moved.connect(self._move_column_of)
        self.chain.row_chosen.connect(lambda link, row: self.caption.say(remarks.fate(link.drawing, row)))
        self.chain.cell_chosen.connect(
            lambda link, *cell: self.caption.say(remarks.places(link.drawing, *cell))
        )
        self.chain.copy_wanted.connect(self._copy)
        self.view.row_chosen.connect(self._take_as_loser)
        self.view.cell_chosen.connect(self._explain_cell)
        self.view.copy_wanted.connect(self._copy)
        controller.tableau_wanted.connect(self.show_rows)
        controller.input_wanted.connect(self._turn_to)
        controller.pair_wanted.connect(self._show_pair)

    def _lay_out(self) -> None:
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.first_focus = self.view
        self._splitter = QSplitter()
        self._pages = QStackedWidget()
        self._pages.addWidget(self.view)
        self._pages.addWidget(self.chain)
        for widget in (self.inputs, self._pages):
            self._splitter.addWidget(widget)
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setHandleWidth(8)
        self._splitter.splitterMoved.connect(lambda: setattr(self, "_shared_for", None))
        self._tools = QWidget()
        tools = QHBoxLayout(self._tools)
        tools.setContentsMargins(0, 0, 0, 0)
        tools.addWidget(self.candidate, 1)
        tools.addStretch()
        tools.addWidget(self.pooled)
        tools.addWidget(self.comparative)
        tools.addWidget(self.ranking)
        small_print = QHBoxLayout()
        small_print.setSpacing(16)
        small_print.addWidget(self.key, 1)
        small_print.addWidget(self.remark, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 4, 8, 2)
        layout.setSpacing(4)
        layout.addWidget(self._tools)
        layout.addWidget(self._splitter, 1)
        layout.addWidget(self.empty, 1)
        layout.addLayout(small_print)
        layout.addWidget(self.caption)

    @property
    def drawing(self) -> Drawing | None:
        return self.view.scene.after if self.view.scene else None

    @property
    def drawings(self) -> list[Drawing]:
        """These are the tableaux on show, of which a derivation has several."""
        if self.controller.document.problem.derives:
            return summed_up(Chain(self.chain.links, self.chain.line.text()))
        return [self.drawing] if self.drawing else []

    @property
    def chosen_view(self) -> View:
        return View(self.view.comparative, self.pooled.isChecked())

    def refresh(self) -> None:
        document = self.controller.document
        tableaux = document.problem.tableaux
        self.empty.setVisible(not tableaux)
        self.empty.setText(legends.lack(document))
        for widget in (self._splitter, self.caption, self.key):
            widget.setVisible(bool(tableaux))
        self._tools.setVisible(bool(tableaux) and not self.view.fills)
        self.candidate.setVisible(bool(document.words))
        self.remark.hide()
        self.index = max(0, min(self.index, len(tableaux) - 1))
        same_columns, self._columns = self._columns == document.constraints, document.constraints
        self._show(self._shown if same_columns else None, BRIEF_MS)
        if self._shared_for not in (None, shape := (len(tableaux), len(document.constraints))):
            self._shared_for = shape
            self._resharing.start()

    def _share_width(self) -> None:
        """The list of inputs gets what the tableau can spare, within reason."""
        if not (shown := self.drawings):
            return
        metrics, whole = self.fontMetrics(), self._splitter.width()
        em, tableaux = metrics.height(), self.controller.document.problem.tableaux[:500]
        largest = max(range(len(tableaux)), key=lambda index: len(tableaux[index].input))
        least = 4 * em + max(3 * em, min(10 * em, metrics.horizontalAdvance(tableaux[largest].input)))
        problem = self.controller.document.problem
        drawing = Drawing(problem, largest, self.controller.grammar) if problem.lists_contenders else shown[0]
        spare = [
            whole - Metrics(drawing, self.font(), narrow=narrow).width - 2 * em for narrow in (False, True)
        ]
        width = min(15 * em, next((each for each in spare if each >= least), least))
        self._splitter.setSizes([width, whole - width])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Beside a wide editor, whose cursor picks the input, there is no room or need for their list."""
        presenting, em = self.view.fills, theme.base_metrics().height()
        self.inputs.setVisible(not presenting and self.width() >= _LEAST_WIDTH_WITH_INPUTS * em)
        self.caption.fill(self.height() if presenting else 0)
        for label in (self.key, self.remark):
            label.setFont(theme.label_font(self.caption.font(), _SMALL_PRINT) if presenting else QFont())
        if self._shared_for is not None and self.inputs.isVisible():
            self._resharing.start()

    def set_presenting(self, presenting: bool) -> None:
        self.view.fills = presenting
        self._fit()
        self.refresh()

    def advance(self, steps: int) -> None:
        """Once the run has ended, a clicker goes on down a derivation that is too long for the screen."""
        if self.chain.isVisible() and self.controller.at_end and self.chain.scroll_on(steps):
            return
        if steps > 0:
            self.controller.forward()
        else:
            self.controller.back()

    def skip(self, steps: int) -> None:
        self._turn_to((self.index + steps) % max(1, len(self.controller.document.problem.sources)))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._resharing.start()
        super().changeEvent(event)

    def show_step(self, milliseconds: int) -> None:
        step = self.controller.step
        if step and not step.outcome and self.controller.passing:
            step = None  # Which steps are passed is a matter of timing, so the input in view stays.
        if step and step.tableau is not None:
            self.index = step.tableau
        if step and (found := step.findings):
            index, hierarchy = self.controller.document.tableau_of(found.input), step.grammar.hierarchy
            self.index = self.index if index is None else index
            if found.arrival is not None:  # A new column comes in at the bottom, and rises to its place.
                self._shown = Ranking(hierarchy.moved(found.arrival, len(hierarchy.strata), share=False))
        self._show(self._shown, milliseconds, told=True)

    def show_rows(self, index: int, rows: Sequence[Candidate]) -> None:
        self.index = index
        self._show(None, 0, lit=rows)

    def _show(
        self, before: Grammar | None, milliseconds: int, *, told: bool = False, lit: Sequence[Candidate] = ()
    ) -> None:
        """Show the present grammar, with the columns sliding from where they were under `before`.

        If the step is `told` and there is time, its pair's marks are first cancelled and circled.
        The candidates in `lit` are highlighted.
        """
        problem, grammar, step = (
            self.controller.document.problem,
            self.controller.grammar,
            self.controller.step,
        )
        self._shown = grammar
        # The steps of a learner that pools marks make sense only if the tableau does the same.
        if (pools := step is not None and self.controller.document.pools) != self._learner_pools:
            self._learner_pools = pools
            self.pooled.setChecked(pools)
        pooled = self.pooled.isChecked()
        self._inputs.show(problem, grammar, pooled=pooled)
        self._pages.setCurrentWidget(self.chain if problem.derives else self.view)
        self.pooled.setVisible(not problem.derives)
        if not problem.tableaux or problem.derives:
            self.view.scene = None
            if problem.derives:
                self._show_chain(before, min(milliseconds, _SHORTEST_FULL_SCENE_MS))
            return
        self.first_focus = self.view
        in_focus = step if step and step.tableau == self.index and not lit else None
        pair = (in_focus.pair.winner, in_focus.pair.loser) if in_focus and in_focus.pair else ()
        moves = (
            before and before != grammar and milliseconds and before.scale.ordinal == grammar.scale.ordinal
        )
        # Where Gen is searched, the rows depend on the grammar. What won before stays, to be seen to lose.
        won = (
            problem.sources[self.index].cheapest(before.costs, most=1)
            if before and moves and not problem.lists_contenders
            else []
        )
        after = Drawing(problem, self.index, grammar, pooled=pooled, including=[*pair, *lit, *won])
        self.pooled.setEnabled(not after.weighted)
        scene = Scene(after, after, lit=frozenset(map(after.tableau.row, lit)))
        if pair:
            scene.pair = PairRows(*map(after.tableau.row, pair))
        if in_focus and in_focus.heard:
            scene.lit = frozenset(after.tableau.parses.get(in_focus.heard, ()))
        if before and moves:
            scene.before = Drawing(problem, self.index, before, pooled=pooled, rows_of=after)
            scene.demoted = grammar.moved_since(before) if told else ()
        scene.brief = not (told and scene.pair and milliseconds >= _SHORTEST_FULL_SCENE_MS)
        if scene.brief:
            milliseconds = 0 if scene.before is after else min(milliseconds, _SHORTEST_FULL_SCENE_MS)
        self.view.show_scene(scene, milliseconds)
        self._show_surroundings(legends.remark(self.controller.document, after))

    def _show_chain(
        self, before: Grammar | None, milliseconds: int, including: Mapping[Stage, Candidate] | None = None
    ) -> None:
        document = self.controller.document
        chain = chain_of(document.problem, self.index, self.controller.grammar, including)
        self.chain.show_chain(chain, self.view, before, milliseconds)
        self.first_focus = self.chain.views[0] if chain.links else self.inputs
        self._show_surroundings(legends.origin(document))

    def _show_surroundings(self, remark: str) -> None:
        """Bring the list of inputs, the remark, the caption and the key into line with what is on show."""
        step = self.controller.step
        self.inputs.setCurrentIndex(self._inputs.index(self.index))
        self.remark.setText(remark)
        self.remark.setVisible(bool(remark))
        self.caption.say(legends.note(step, self.controller.document) if step else self._standing())
        self._explain_signs()

    def _standing(self) -> str:
        session = self.controller.session
        return legends.PRESENTING if self.view.fills else legends.invitation(session.document, session.stale)

    def _explain_signs(self) -> None:
        self.key.setText(legends.key(self.controller.document, self.view.scene, self.view.comparative))

    def _choose_input(self, index: QModelIndex) -> None:
        if index.isValid():
            self._turn_to(index.row())

    def _turn_to(self, index: int) -> None:
        if index != self.index:
            self.index = index
            self._show(None, 0)

    def _show_pair(self, pair: Pair) -> None:
        """Only an exercise does this, so nothing is struck out or said that would give the answer away."""
        self.index = pair.tableau
        self._show(None, 0)
        both, problem = (pair.winner, pair.loser), self.controller.document.problem
        drawing = Drawing(
            problem, self.index, self.controller.grammar, pooled=self.pooled.isChecked(), including=both
        )
        self.view.show_scene(Scene(drawing, drawing, PairRows(*map(drawing.tableau.row, both)), marked=False))
        self.caption.say("")
        self._explain_signs()

    def _compare(self, comparative: bool) -> None:
        for view in (self.view, *self.chain.views):
            view.comparative = comparative
            view.viewport().update()
        self._explain_signs()

    def _move_column(self, constraint: int, stratum: int, share: bool) -> None:
        self._rerank(self.controller.grammar.hierarchy.moved(constraint, stratum, share=share))

    def _move_column_of(self, link: Link, constraint: int, stratum: int, share: bool) -> None:
        """Where there are levels, only that of the tableau is reranked."""
        controller, before, hierarchy = (
            self.controller,
            self.controller.grammar,
            link.drawing.evaluation.hierarchy,
        )
        moved = hierarchy.moved(constraint, stratum, share=share)
        grammar = with_level(before, len(controller.document.levels), link.stage.level, moved)
        if moved != hierarchy and controller.try_edit(
            "Rerank", lambda old: ot_edits.with_ranking(old, grammar)
        ):
            self.caption.say(changed_derivations(controller.document.problem, before, grammar))

    def _rerank(self, hierarchy: Hierarchy) -> None:
        before = self.controller.grammar
        if Ranking(hierarchy) != before and self.controller.try_edit(
            "Rerank", lambda old: ot_edits.reranked(old, hierarchy)
        ):
            problem, pooled = self.controller.document.problem, self.pooled.isChecked()
            self.caption.say(changed_winners(problem, before.hierarchy, hierarchy, pooled=pooled))

    def _take_as_loser(self, row: int) -> None:
        controller, drawing = self.controller, self.drawing
        if drawing and controller.document.words:
            self.caption.say(remarks.fate(drawing, row))
        elif not drawing or not drawing.data:
            self.caption.say(
                "Nothing is attested for this input, so there is no winner to set a loser against."
            )
        elif controller.document.problem.ambiguous:
            self.caption.say(
                "These data are overt forms, so the learner must choose its own winners and losers."
            )
        elif row == (winner := drawing.data[0].parses[0]):
            self.caption.say("That is the winner. Click another candidate to make it the next loser.")
        else:
            played = controller.session.played
            pair = Pair(self.index, drawing.tableau.candidate(winner), drawing.tableau.candidate(row))
            if controller.try_edit("Choose Loser", lambda old: ot_edits.with_next_pair(old, played, pair)):
                controller.forward_to(len(controller.document.lesson))

    def _explain_cell(self, row: int, constraint: int) -> None:
        assert self.drawing
        self.caption.say(remarks.places(self.drawing, row, constraint))

    def _try_candidate(self) -> None:
        if not (text := self.candidate.text().strip()) or not self.controller.document.constraints:
            return
        if self.controller.document.problem.derives:
            self._try_in_chain(text)
            return
        try:
            candidate = remarks.tried(self.controller.document, self.index, self.controller.grammar, text)
        except InputError as error:
            self.caption.say(sentence(str(error)))
            return
        self._show(None, 0, lit=[candidate])
        assert self.drawing
        self.caption.say(remarks.fate(self.drawing, self.drawing.tableau.row(candidate)))

    def _try_in_chain(self, text: str) -> None:
        try:
            stage, candidate = remarks.tried_in_chain(self.chain.links, text)
        except InputError as error:
            self.caption.say(sentence(str(error)))
            return
        self._show_chain(None, 0, {stage: candidate})
        link = next(each for each in self.chain.links if each.stage == stage)
        self.chain.light(link, candidate)
        self.caption.say(
            f"{link.drawing.heading}. {remarks.fate(link.drawing, link.drawing.tableau.row(candidate))}"
        )

    def _copy(self) -> None:
        from workbench.gui.export.clipboard import copy_table

        if self.drawings:
            copy_table(self.drawings, self.view.comparative)
