"""The test suite: held-out sentences turn right or wrong as learning proceeds."""

import time
from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QTabWidget, QVBoxLayout

from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.explanation.mastery import mastered
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.core.parsifal.learning.steps import TOO_HARD, WAITED
from workbench.core.parsifal.parser.parsing import Parser
from workbench.core.wording import counted
from workbench.gui.controller import Controller
from workbench.gui.pacer import Pacer
from workbench.gui.panels.base import Panel
from workbench.gui.panels.inspector.scores import PairsPage, ScorePage, TreebankPage
from workbench.gui.panels.inspector.sentence_list import Line, SentenceList
from workbench.gui.widgets.basic import Label, named, sentence
from workbench.project import parsifal_edits

_SLICE = 0.015  # seconds of parsing between events
_NO_TESTS = "Type test sentences below, with * before ungrammatical ones. The learner never hears them."


class SuitePanel(Panel[ParsifalDocument]):
    def __init__(self, controller: Controller[ParsifalDocument]) -> None:
        super().__init__(controller)
        self._tests: Sequence[Sentence] = ()
        self._parser: Parser = controller.document.parser()
        self._judged: list[bool] = []  # with the grammar at the cursor, so far
        self._pacer = Pacer(self, self._update, 150)
        self._judging = QTimer(self, interval=0)
        self._judging.timeout.connect(self._judge)
        self.tests = SentenceList("Test sentences", controller)
        self.constructions = SentenceList("Constructions", controller, self._go_to_mastery)
        self.hard = SentenceList("Sentences that were too hard", controller)
        self.treebank, self.pairs = TreebankPage(controller), PairsPage(controller)
        controller.scores_wanted.connect(self._show_scores)
        self._ages: list[int | None] = []
        self.tabs = QTabWidget(documentMode=True)
        for view, title in (
            (self.tests, "Tests"),
            (self.constructions, "Constructions"),
            (self.hard, "Too hard"),
            (self.treebank, "Treebank"),
            (self.pairs, "Pairs"),
        ):
            self.tabs.addTab(view, title)
        self.tabs.currentChanged.connect(self.refresh)
        self.summary, self.only_wrong = Label(), QCheckBox("Only wrong")
        self.only_wrong.toggled.connect(self.refresh)
        self.entry = named(QLineEdit(placeholderText="Add a test; * marks it ungrammatical"), "New test")
        self.entry.returnPressed.connect(self._add)
        tools = QHBoxLayout()
        tools.addWidget(self.entry, 1)
        tools.addWidget(self.only_wrong)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 2, 2, 2)
        layout.setSpacing(4)
        layout.addWidget(self.tabs, 1)
        layout.addWidget(self.summary)
        layout.addLayout(tools)
        self.first_focus = self.tabs

    def refresh(self) -> None:
        self._pacer.now()

    def show_step(self, milliseconds: int) -> None:
        if isinstance(page := self.tabs.currentWidget(), ScorePage):
            page.score_soon()
        else:
            self._pacer.request()

    def _show_scores(self, kind: str) -> None:
        self.tabs.setCurrentWidget(self.treebank if kind == self.treebank.kind else self.pairs)

    def _update(self) -> None:
        for widget in (self.entry, self.only_wrong):
            widget.setVisible(self.tabs.currentWidget() is self.tests)
        page = self.tabs.currentWidget()
        self.summary.setVisible(not isinstance(page, ScorePage))
        if isinstance(page, ScorePage):
            self._judging.stop()
            page.score()
            return
        if page is self.hard:
            self._judging.stop()
            self._show_hard()
            return
        document = self.controller.document
        self._tests = [each for each in document.tests if each.text.strip()]
        self._parser, self._judged = document.parser(self.controller.grammar), []
        if not self.only_wrong.isChecked():
            self._show_tests(self._tests, _NO_TESTS)
        self._judging.start()
        self._judge()

    def _judge(self) -> None:
        """A slice at a time, so that a suite of any size leaves the window free."""
        until = time.monotonic() + _SLICE
        while len(self._judged) < len(self._tests):
            if time.monotonic() > until:
                if len(self._tests) > 2000:
                    self.summary.setText(f"Testing: {len(self._judged):,} of {len(self._tests):,}…")
                return
            test = self._tests[len(self._judged)]
            self._judged.append(self._parser.parse(test).accepted == test.grammatical)
        self._judging.stop()
        results = list(zip(self._tests, self._judged, strict=True))
        if self.only_wrong.isChecked():
            wrong = [test for test, right in results if not right]
            self._show_tests(wrong, "Every test is judged rightly." if results else _NO_TESTS)
        self.summary.setText(_score(results))
        if self.tabs.currentWidget() is self.constructions:
            self._show_constructions(results)

    def _show_tests(self, tests: Sequence[Sentence], empty: str) -> None:
        parser = self._parser

        def line(row: int) -> Line:
            test, parse = tests[row], parser.parse(tests[row])
            detail = "Accepted." if parse.accepted else sentence(f"Rejected: {parse.reason}")
            return Line(
                test.text,
                parse.accepted == test.grammatical,
                "accepted" if parse.accepted else "rejected",
                detail,
            )

        self.tests.show_lines(len(tests), line, empty)

    def _show_constructions(self, results: Sequence[tuple[Sentence, bool]]) -> None:
        groups: dict[str, list[bool]] = defaultdict(list)
        for test, right in results:
            groups[test.label or "unlabelled"].append(right)
        ages = mastered(self.controller.document.tests, self.controller.session.played)
        labels = sorted(groups, key=lambda label: (ages.get(label) is None, ages.get(label)))
        self._ages = [ages.get(label) for label in labels]
        lines = [
            Line(
                f"{label}: {sum(groups[label])} of {len(groups[label])} right",
                all(groups[label]),
                f"mastered at {age:,}" if age else "",
                "Click to go to the step by which all its grammatical tests were first parsed."
                if age
                else "",
            )
            for label, age in zip(labels, self._ages, strict=True)
        ]
        empty = "Under Tests in the editor, give each sentence the name of its construction."
        self.constructions.show_lines(len(lines), lines.__getitem__, empty)

    def _go_to_mastery(self, row: int) -> None:
        if age := self._ages[row]:
            self.controller.go_to(age)

    def _show_hard(self) -> None:
        latest = {step.sentence: step for step in self.controller.session.played}
        unused = [step for step in latest.values() if step.outcome in (TOO_HARD, WAITED)]
        training = self.controller.document.training

        def line(row: int) -> Line:
            step = unused[row]
            return Line(training[step.sentence].text, None, step.outcome, f"Step {step.trial:,}. {step.note}")

        empty = (
            "No sentence was too hard when last heard."
            if latest
            else "Press Play. Training sentences that prove too hard are listed here."
        )
        self.hard.show_lines(len(unused), line, empty)
        waited = sum(step.outcome == WAITED for step in unused)
        self.summary.setText(
            f"Of {counted(len(latest), 'training sentence')} heard, {len(unused) - waited:,} too hard "
            f"and {waited:,} waited on when last heard."
        )

    def _add(self) -> None:
        if text := self.entry.text().strip():
            self.controller.edit("Add Test", lambda old: parsifal_edits.with_tests(old, [Sentence(text)]))
            self.entry.clear()
            self.tests.scrollToBottom()


def _score(results: Sequence[tuple[Sentence, bool]]) -> str:
    parts = []
    for grammatical, wanted in ((True, "grammatical accepted"), (False, "starred rejected")):
        if rights := [right for test, right in results if test.grammatical == grammatical]:
            parts.append(f"{sum(rights):,} of {len(rights):,} {wanted}")
    return ", ".join(parts)
