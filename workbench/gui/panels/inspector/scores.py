"""The test suite's pages for a treebank and for minimal pairs: scores, and the data behind each."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QHeaderView, QStackedWidget, QVBoxLayout, QWidget

from workbench.core.parsifal.analysis.scoring import whole_pairs
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.wording import counted, itemised
from workbench.formats.choices import MINIMAL_PAIRS, TREEBANK
from workbench.gui.controller import Controller
from workbench.gui.panels.inspector.sentence_list import Line, SentenceList
from workbench.gui.tasks import Task
from workbench.gui.widgets.basic import Label, Placeholder, sentence, tool_button, tooltip
from workbench.gui.widgets.clipboard import copy_cells
from workbench.gui.widgets.tables import ALIGNMENT, RIGHT, ROOT, TEXT, TIP, HeadedModel, Index, RowView
from workbench.project import parsifal_edits, scoring
from workbench.project.scoring import Slice
from workbench.render.parsifal_scores import UNLABELLED

# The cursor must rest so long before the grammar there is scored. A worker that was told to stop is free by
# then, and starting another would hold the window.
_SETTLE_MS = 300
_ROW_HEIGHT = 1.4  # in lines of text


class _Rows(HeadedModel):
    rows: Sequence[Sequence[str]] = ()

    def show_rows(self, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """While only the figures change, the selection and the place scrolled to survive."""
        if rows and len(rows) == len(self.rows):
            self.rows = rows
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(heads) - 1))
        else:
            self.beginResetModel()
            self.heads, self.rows = heads, rows
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = TEXT) -> Any:
        if role == TEXT:
            return self.rows[index.row()][index.column()]
        if role == TIP:
            return tooltip(f"{self.rows[index.row()][0]}\nClick to list the sentences.")
        return RIGHT if role == ALIGNMENT and index.column() else None


class ScorePage(QWidget):
    """One long sentence can take a good part of a second, so the scoring is done in a worker."""

    kind: ClassVar[str]
    names: ClassVar[tuple[str, str]]  # of the table, and of the list
    if_empty: ClassVar[str]

    def __init__(
        self, controller: Controller[ParsifalDocument], work: Callable[..., Iterator[Slice]]
    ) -> None:
        super().__init__()
        self._controller, self._work = controller, work
        self._asked: tuple[object, ...] = ()
        self._data: Sequence[Any] = ()
        self._found: list[Any] = []
        self._listed: list[Any] = []
        self._groups: list[str] = []
        self._group: str | None = None  # whose sentences are listed; None for all of them
        self.empty, self.summary, self.heading = Placeholder(self.if_empty), Label(), Label(faint=True)
        self._task = Task(self)
        self._task.produced.connect(self._receive)
        self._task.failed.connect(lambda message: self.summary.setText(sentence(message)))
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._start)
        self._rows = _Rows((), self)
        self.table, self.sentences = RowView(self.names[0]), SentenceList(self.names[1], controller)
        self.table.setModel(self._rows)
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.clicked.connect(lambda index: self._open(index.row()))
        self.table.opened.connect(self._open)
        self.back = tool_button("‹ Scores", "Go back to the table of scores", self._close)
        self.load = tool_button(
            "Import…", "Read a file in place of what is here", lambda: controller.data_wanted.emit(self.kind)
        )
        self.copy_table = tool_button("Copy Table", "Copy the scores, for a spreadsheet", self._copy_table)
        self._lay_out()

    def _lay_out(self) -> None:
        self._pages, self._tools = QStackedWidget(), QHBoxLayout()
        for page in (self.empty, self.table, self.sentences):
            self._pages.addWidget(page)
        for widget in (self.back, self.load, self.copy_table):
            self._tools.addWidget(widget)
        self._tools.addWidget(self.heading, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addWidget(self._pages, 1)
        layout.addWidget(self.summary)
        layout.addLayout(self._tools)

    def data_of(self, document: ParsifalDocument) -> Sequence[Any]:
        raise NotImplementedError

    def chosen(self, found: Sequence[Any]) -> list[Any]:
        """Pick the results that belong in the list."""
        raise NotImplementedError

    def show_listed(self) -> None:
        raise NotImplementedError

    def show_tools(self, page: QWidget) -> None:
        self.back.setVisible(page is self.sentences)
        self.load.setVisible(page is not self.sentences)
        self.copy_table.setVisible(page is self.table)

    @property
    def busy(self) -> bool:
        return self._task.running or self._settle.isActive()

    def score_soon(self) -> None:
        """The cursor has moved, so what is on show is about to be out of date."""
        if self._data:
            self._stop()
            self._asked = ()
            self.summary.setText("Waiting for the timeline to rest…")
            self._settle.start()

    def score(self) -> None:
        """Score afresh, unless nothing has changed that the scores depend on."""
        if self._question() != self._asked:
            self._clear()
            if self._data:
                self._settle.start()

    def _question(self) -> tuple[object, ...]:
        document = self._controller.document
        return self.data_of(document), document.lexicon, document.revisions, self._controller.grammar

    def _clear(self) -> None:
        self._stop()
        self._asked, self._data = self._question(), self.data_of(self._controller.document)
        self._found, self._listed = [], []
        self._rows.show_rows((), ())
        self.summary.setText("Scoring…" if self._data else "")
        self.show_listed()
        listing = self._pages.currentWidget() is self.sentences
        self._turn_to(self.empty if not self._data else self.sentences if listing else self.table)

    def _start(self) -> None:
        self._clear()
        job = scoring.job(self._controller.document, self._controller.grammar, self._data)
        self._task.start(self._work, *job)

    def _stop(self) -> None:
        if self.busy:
            self._asked = ()
        self._task.cancel()
        self._settle.stop()

    def showEvent(self, event: QShowEvent) -> None:
        self.score()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()

    def _receive(self, slices: list[Slice]) -> None:
        for each in slices:
            self._found += each.found
            self._listed += self.chosen(each.found)
        done, scored, self._groups, _ = slices[-1]
        self._rows.show_rows(scored.headings, scored.rows)
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().setDefaultSectionSize(round(_ROW_HEIGHT * self.fontMetrics().height()))
        finished = done == len(self._data)
        self.summary.setText(scored.summary if finished else f"Scoring: {done:,} of {len(self._data):,}…")
        self.show_listed()

    def _turn_to(self, page: QWidget) -> None:
        had_keyboard = self.isAncestorOf(self.window().focusWidget() or self.window())
        self._pages.setCurrentWidget(page)
        self.show_tools(page)
        if had_keyboard:
            page.setFocus()
        group = "" if self._group is None else self._group or UNLABELLED
        self.heading.setText(group if page is self.sentences else "")

    def _open(self, row: int) -> None:
        self._group = self._groups[row - 1] if 0 < row <= len(self._groups) else None
        self._relist()
        self._turn_to(self.sentences)

    def _relist(self) -> None:
        self._listed = self.chosen(self._found)
        self.show_listed()
        self.sentences.clearSelection()
        self.sentences.scrollToTop()

    def _close(self) -> None:
        self._turn_to(self.table)

    def _copy_table(self) -> None:
        if self.busy:
            self._controller.told.emit("Wait until the scoring is finished.", False)
        else:
            copy_cells([self._rows.heads, *self._rows.rows])
            self._controller.told.emit("Copied. It pastes as a table.", False)


class TreebankPage(ScorePage):
    kind = TREEBANK
    names = ("Heads by relation", "Sentences with wrong heads")
    if_empty = (
        "Import a treebank in CoNLL-U, to see how many heads the grammar gets right. "
        "The learner never sees its trees."
    )

    def __init__(self, controller: Controller[ParsifalDocument]) -> None:
        super().__init__(controller, scoring.on_treebank)
        self.remove = tool_button(
            "Remove",
            "Take the treebank out of the project",
            lambda: controller.edit("Remove Treebank", parsifal_edits.without_treebank),
        )
        self._tools.insertWidget(self._tools.indexOf(self.copy_table), self.remove)

    def show_tools(self, page: QWidget) -> None:
        super().show_tools(page)
        self.remove.setVisible(page is self.table)

    def data_of(self, document: ParsifalDocument) -> Sequence[Any]:
        return document.treebank

    def chosen(self, found: Sequence[Any]) -> list[Any]:
        return [each for each in found if self._group is None or self._group in each.relations]

    def show_listed(self) -> None:
        treebank, listed = self._data, self._listed

        def line(row: int) -> Line:
            wrong, relations = treebank[listed[row].place], listed[row].relations
            detail = f"Wrong heads for {itemised(relations)}. Click to see them."
            return Line(wrong.text, False, counted(len(relations), "wrong head"), detail, wrong)

        self.sentences.show_lines(len(listed), line, "No wrong head has been found here.")


class PairsPage(ScorePage):
    kind = MINIMAL_PAIRS
    names = ("Pairs by phenomenon", "Minimal pairs and their scores")
    if_empty = (
        "Import a table with the columns good and bad, or type under Pairs in the editor, to see how often "
        "the grammar prefers the good sentence."
    )

    def __init__(self, controller: Controller[ParsifalDocument]) -> None:
        super().__init__(controller, scoring.on_pairs)
        self.only_wrong = QCheckBox("Only wrong")
        self.only_wrong.toggled.connect(self._relist)
        self._tools.addWidget(self.only_wrong)

    def show_tools(self, page: QWidget) -> None:
        super().show_tools(page)
        self.only_wrong.setVisible(page is self.sentences)

    def data_of(self, document: ParsifalDocument) -> Sequence[Any]:
        return whole_pairs(document.pairs)

    def chosen(self, found: Sequence[Any]) -> list[Any]:
        only_wrong = self.only_wrong.isChecked()
        return [
            each
            for each in found
            if self._group in (None, self._data[each.place].phenomenon)
            and not (only_wrong and each.right == 1)
        ]

    def show_listed(self) -> None:
        pairs, listed = self._data, self._listed

        def line(row: int) -> Line:
            """A pair takes two lines, and the first has its mark."""
            result = listed[row // 2]
            pair = pairs[result.place]
            detail = (
                f"{pair.phenomenon}\nThe good sentence scores {result.good}, and the bad one {result.bad}."
            )
            if row % 2:
                return Line(f"*{pair.bad}", result.right == 1, result.bad, detail.strip(), continues=True)
            tied = "tied, " * (0 < result.right < 1)
            return Line(pair.good, result.right == 1, tied + result.good, detail.strip())

        self.sentences.show_lines(2 * len(listed), line, "No pair here has been found wrong.")
