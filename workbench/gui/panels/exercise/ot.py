"""The exercises of an Optimality Theory project: rank by hand, or predict each demotion."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QTabBar

from workbench.core.ot.document import OtDocument
from workbench.core.ot.hierarchy import Hierarchy
from workbench.gui.controller import Controller
from workbench.gui.panels.exercise.base import Exercise
from workbench.gui.tasks import Task
from workbench.gui.widgets.basic import named, sentence, unaccelerated
from workbench.project import ot_edits
from workbench.project.exercises import Feedback, ot
from workbench.project.session import Run

_RANK = "Drag the columns of the tableau until every input gives its attested form, and then press Check."
_PREDICT = "The learner meets one winner and loser at a time. Say what it will do before it does it."
_NO_MORE = "The learner makes no more demotions."
_NO_DEMOTIONS = "This learner does not work by single demotions here. Choose Constraint Demotion, below."


def _ranked(document: OtDocument) -> tuple[object, ...]:
    """A grammar knows constraints and levels only by their places, and so is useless once these change."""
    return document.constraints, document.levels, document.theory


class OtExercise(Exercise[OtDocument]):
    def __init__(self, controller: Controller[OtDocument]) -> None:
        super().__init__(controller)
        self.boxes: dict[int, QCheckBox] = {}
        self._asked: ot.Demotion | None = None
        self._solving = Task(self)
        self._solving.produced.connect(lambda items: self._show_solution(*items[-1]))
        self._solving.failed.connect(lambda message: self.tell(Feedback(None, [sentence(message)])))
        self.tasks = named(QTabBar(drawBase=False, expanding=False, usesScrollButtons=False), "Task")
        self.tasks.addTab("Rank by Hand")
        self.tasks.addTab("Predict Demotions")
        self.tasks.currentChanged.connect(self._change_task)
        self.task_layout.insertWidget(0, self.tasks)
        self._start = controller.document.start  # as the teacher set it
        self._start_made_for = _ranked(controller.document)

    @property
    def _ranking(self) -> bool:
        return self.tasks.currentIndex() == 0

    def refresh(self) -> None:
        super().refresh()
        document = self.controller.document
        if self._start_made_for != _ranked(document):
            self._start, self._start_made_for = document.start, _ranked(document)
        self._solving.cancel()
        self._asked = None
        self._ask(_RANK if self._ranking else _PREDICT, ())
        self.score.setVisible(not self._ranking)
        self.offer(answering=self._ranking, going_on="" if self._ranking else "Begin")

    def _change_task(self) -> None:
        """Each task begins from the teacher's ranking, and not from what the other task has left."""
        self.controller.edit(
            "Begin the Task", lambda old: replace(old, start=self._start, learned=None, position=0)
        )
        self.controller.restart()
        self.refresh()

    def _ask(self, question: str, constraints: Sequence[int]) -> None:
        self.question.setText(question)
        self.tell(None)
        for box in self.boxes.values():
            box.hide()
            box.deleteLater()
        labels = [each.label for each in self.controller.document.constraints]
        self.boxes = {each: QCheckBox(unaccelerated(labels[each])) for each in constraints}
        for box in self.boxes.values():
            self.choices.addWidget(box, 0, Qt.AlignmentFlag.AlignLeft)

    def check(self) -> None:
        if not self._ranking:
            self._answer([constraint for constraint, box in self.boxes.items() if box.isChecked()])
            return
        feedback, pair = ot.judge_ranking(self.controller.document.problem, self.controller.grammar.hierarchy)
        self.tell(feedback)
        if pair:
            self.controller.pair_wanted.emit(pair)

    def reveal(self) -> None:
        if self._ranking:
            self._solving.start(ot.solve_ranking, self.controller.document)
        else:
            self._answer(None)

    def _show_solution(self, feedback: Feedback, hierarchy: Hierarchy | None) -> None:
        if hierarchy:
            self.controller.try_edit("Reveal the Answer", lambda old: ot_edits.reranked(old, hierarchy))
        self.tell(feedback)

    def go_on(self) -> None:
        self.seek_question(afresh=self.controller.at_end)

    def ask_next(self, run: Run) -> bool:
        controller = self.controller
        if demotion := ot.next_demotion(controller.document, run.steps, run.position):
            controller.go_to(demotion.position)
            self._asked = demotion
            self._ask(ot.question(controller.document.problem, demotion), demotion.before.order)
            self.offer(answering=True)
            controller.pair_wanted.emit(demotion.pair)
        return demotion is not None

    def say_no_more(self, run: Run) -> None:
        self._ask(_NO_MORE if run.position or not run.steps[-1].updates else _NO_DEMOTIONS, ())

    def show_step(self, milliseconds: int) -> None:
        if self._asked:  # The student has moved along the timeline, so the question no longer fits.
            self.refresh()

    def _answer(self, ticked: list[int] | None) -> None:
        assert self._asked
        demotion, self._asked = self._asked, None
        feedback = ot.judge_demotion(self.controller.document.problem, demotion, ticked)
        self.tell(feedback)
        self.count(feedback)
        for box in self.boxes.values():
            box.setEnabled(False)
        self.offer(answering=False, going_on="Next")
        self.controller.forward_to(demotion.position + 1)
