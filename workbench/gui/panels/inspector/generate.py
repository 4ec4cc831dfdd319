"""Sentences made up from the grammar at the cursor, which expose what it overgenerates."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout, QSpinBox, QVBoxLayout

from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.formats.corpora.plain_text import unstarred
from workbench.gui.controller import Controller
from workbench.gui.panels.base import Panel
from workbench.gui.panels.inspector.sentence_list import Line, SentenceList
from workbench.gui.tasks import Task
from workbench.gui.widgets.basic import Label, named, sentence, tool_button
from workbench.project import parsifal_edits
from workbench.project.generated import generated

_COUNT = 30
_HINT = (
    "The grammar accepts all of these. Click one to see its tree. "
    "Star one that is ungrammatical, to make it a test."
)


class GeneratePanel(Panel[ParsifalDocument]):
    def __init__(self, controller: Controller[ParsifalDocument]) -> None:
        super().__init__(controller)
        self._texts: list[str] = []
        self._seed = 0
        self._asked: tuple[object, ...] = ()
        self._task = Task(self)
        self._task.produced.connect(
            lambda items: self._show(items[0], "The grammar allows no sentence this short.")
        )
        self._task.failed.connect(lambda message: self._show([], sentence(message)))
        self._settle = QTimer(self, singleShot=True, interval=300)
        self._settle.timeout.connect(self._generate)
        self.sentences = SentenceList("Generated sentences", controller)
        self.more = tool_button("Others", "Generate other sentences", self._draw_again)
        self.longest = named(
            QSpinBox(minimum=2, maximum=30, value=7, prefix="Up to ", suffix=" words"), "Length"
        )
        self.longest.valueChanged.connect(lambda: self._settle.start())
        tip = "Add the selected sentences to the tests as "
        self.star = tool_button("Star", tip + "ungrammatical", lambda: self._add_tests("*"))
        self.keep = tool_button("Add to Tests", tip + "grammatical", lambda: self._add_tests(""))
        self.sentences.selectionModel().selectionChanged.connect(self._offer)
        tools = QHBoxLayout()
        for widget in (self.more, self.longest, self.star, self.keep):
            tools.addWidget(widget)
        tools.insertStretch(2)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 2, 2, 2)
        layout.setSpacing(4)
        layout.addWidget(self.sentences, 1)
        layout.addLayout(tools)
        layout.addWidget(Label(_HINT, faint=True))
        self.first_focus = self.sentences
        self._offer()

    def refresh(self) -> None:
        self._list("Generating…")
        self._generate()

    def show_step(self, milliseconds: int) -> None:
        self._settle.start()

    def _draw_again(self) -> None:
        self._seed += 1
        self._generate()

    def _generate(self) -> None:
        document, grammar = self.controller.document, self.controller.grammar
        seed = document.settings.seed + self._seed
        asked = document.lexicon, grammar, document.revisions, _COUNT, seed, self.longest.value()
        if not grammar.rules:
            self._task.cancel()
            self._show(
                [], "There are no rules yet. Press Play, and sentences that the grammar allows appear here."
            )
        elif asked != self._asked:
            self._show([], "Generating…")
            self._task.start(generated, *asked)
        self._asked = asked

    def _show(self, texts: list[str], empty: str) -> None:
        self._texts = texts
        self._list(empty)

    def _list(self, empty: str) -> None:
        document = self.controller.document
        known = dict.fromkeys(
            {each.text for each in document.training}.intersection(self._texts), "in training"
        )
        known |= {
            unstarred(each.text): "a test" if each.grammatical else "starred" for each in document.tests
        }
        lines = [Line(text, None, known.get(text, "")) for text in self._texts]
        self.sentences.show_lines(len(lines), lines.__getitem__, empty)

    def _offer(self) -> None:
        for button in (self.star, self.keep):
            button.setEnabled(self.sentences.selectionModel().hasSelection())

    def _add_tests(self, mark: str) -> None:
        tests = [Sentence(mark + line.text, "generated") for line in self.sentences.chosen()]
        self.controller.edit("Add to Tests", lambda old: parsifal_edits.with_tests(old, tests))
