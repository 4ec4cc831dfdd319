"""Richness of the base and lexicon optimisation, for the grammar at the timeline's cursor."""

from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSpinBox, QTreeWidgetItem, QVBoxLayout

from workbench.core.ot.analysis import rich_base
from workbench.core.ot.analysis.rich_base import Mapped, Underlying
from workbench.core.ot.document import OtDocument
from workbench.core.ot.notation import write_number
from workbench.core.wording import counted, listed
from workbench.gui.controller import Controller
from workbench.gui.panels.base import Panel
from workbench.gui.tasks import Task
from workbench.gui.widgets.basic import Label, named, sentence
from workbench.gui.widgets.listing import Listing

_MOST_ROWS = 1500
_NAMED_INPUTS = 40


def _slashed(input: str) -> str:
    return input if input[:1] in "/|[" else f"/{input}/"


class InventoryPanel(Panel[OtDocument]):
    def __init__(self, controller: Controller[OtDocument]) -> None:
        super().__init__(controller)
        self.longest = named(QSpinBox(minimum=1, maximum=9, value=4), "Longest input")
        self.heard = named(QLineEdit(clearButtonEnabled=True), "Heard form")
        self.heard.setPlaceholderText("Type a form, or choose an output above")
        self.first_focus = self.heard
        self.base, self.summary, self.verdict = Label(wrap=False), Label(faint=True), Label()
        self.outputs, self.sources = Listing("Outputs", [0, 1]), Listing("Inputs for the heard form", [0, 1])
        self.outputs.currentItemChanged.connect(self._choose)
        self._listing, self._optimising = Task(self), Task(self)
        self._listing.produced.connect(self._show_outputs)
        self._listing.failed.connect(lambda message: self._fail(self.summary, self.outputs, message))
        self._optimising.produced.connect(self._show_sources)
        self._optimising.failed.connect(lambda message: self._fail(self.verdict, self.sources, message))
        self._soon = QTimer(self, singleShot=True, interval=120)
        self._soon.timeout.connect(self._work)
        self._asked: dict[Task, tuple[Any, ...]] = {}
        self.longest.valueChanged.connect(self.refresh)
        self.heard.textChanged.connect(self.refresh)
        self._lay_out()

    def _lay_out(self) -> None:
        base, heard, layout = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        base.addWidget(self.base)
        base.addWidget(self.longest)
        base.addStretch()
        heard.addWidget(Label("Heard form", wrap=False))
        heard.addWidget(self.heard)
        layout.setContentsMargins(6, 4, 4, 4)
        layout.setSpacing(3)
        layout.addLayout(base)
        layout.addWidget(self.summary)
        layout.addWidget(self.outputs, 3)
        layout.addLayout(heard)
        layout.addWidget(self.verdict)
        layout.addWidget(self.sources, 2)
        for listing in (self.outputs, self.sources):
            listing.setMinimumHeight(30)

    def refresh(self) -> None:
        generated = bool(self.controller.document.system)
        self.base.setText(
            "Outputs for all inputs up to length" if generated else "Outputs for the table’s inputs"
        )
        self.longest.setVisible(generated)
        if (words := self.controller.document.words) and (size := len(words.inventory)) > 1:
            # Words have many more segments than the other systems, so only shorter inputs can all be tried.
            self.longest.setMaximum(rich_base.longest_within_limit(size))
        self.show_step(0)

    def show_step(self, milliseconds: int) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _work(self) -> None:
        asked, longest = (self.controller.document, self.controller.grammar), self.longest.value()
        self._ask(self._listing, rich_base.inventory, *asked, longest)
        if heard := self.heard.text().strip():
            self._ask(self._optimising, rich_base.optimise_lexicon, *asked, heard, longest)
        else:
            self._optimising.cancel()
            self._asked.pop(self._optimising, None)
            self.verdict.setText("Give a heard form to see which input a learner would store for it.")
            self.sources.hide()

    def _ask(self, task: Task, *call: Any) -> None:
        """One question at a time, so that playback does not start a worker for each step."""
        if task.running:
            self._soon.start()
        elif self._asked.get(task) != call:
            self._asked[task] = call
            task.start(*call)

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self.heard.setText(item.text(0))

    def _fail(self, label: Label, listing: Listing, message: str) -> None:
        label.setText(sentence(message))
        listing.show_rows(listing.headings, [])

    def _show_outputs(self, results: list[dict[str, list[Mapped]]]) -> None:
        (outputs,) = results
        everything = [each for mappings in outputs.values() for each in mappings]
        tied = len({each.input for each in everything if each.tied})
        self.summary.setText(
            f"{counted(len(outputs), 'output')} from "
            f"{counted(len({each.input for each in everything}), 'input')}."
            + (f" The grammar leaves {tied:,} of these inputs tied between outputs." if tied else "")
            + (f" The first {_MOST_ROWS:,} are listed." if len(outputs) > _MOST_ROWS else "")
        )
        rows = [
            [overt, listed([_slashed(each.input) for each in mappings], most=_NAMED_INPUTS)]
            for overt, mappings in list(outputs.items())[:_MOST_ROWS]
        ]
        self.outputs.blockSignals(True)
        self.outputs.show_rows(["Output", "Comes from"], rows)
        self.outputs.blockSignals(False)

    def _show_sources(self, results: list[list[Underlying]]) -> None:
        (sources,) = results
        stored = [_slashed(each.mapped.input) for each in sources if each.stored]
        if not sources:
            self.verdict.setText("This grammar gives that form for none of these inputs.")
        elif len(sources) == 1:
            self.verdict.setText(f"A learner stores {stored[0]}, the only input that gives this form.")
        else:
            self.verdict.setText(
                f"A learner stores {listed(stored, 'or')}: of the {len(sources):,} inputs that "
                "give this form, "
                "it has the most harmonic parse."
            )
        if len(sources) > _MOST_ROWS:
            self.verdict.setText(f"{self.verdict.text()} The first {_MOST_ROWS:,} are listed.")
        rows = [
            [
                ("☞ " if each.stored else "") + _slashed(each.mapped.input),
                each.mapped.parse,
                self._marks(each.mapped),
            ]
            for each in sources[:_MOST_ROWS]
        ]
        self.sources.show_rows(["Input", "Parse", "Marks"], rows)
        self.sources.setVisible(bool(rows))

    def _marks(self, mapped: Mapped) -> str:
        pairs = zip(self.controller.document.constraints, mapped.marks, strict=False)
        return ", ".join(f"{each.label} {write_number(marks)}" for each, marks in pairs if marks) or "none"
