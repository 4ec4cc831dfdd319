"""The exercise of a Parsifal project: predict each action of the parser as it learns."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QRadioButton

from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.explanation.story import Scene, story_of_step
from workbench.gui.controller import Controller
from workbench.gui.panels.exercise.base import Exercise
from workbench.project.exercises import Feedback, parsifal
from workbench.project.session import Run

_PREDICT = "The parser learns from one sentence at a time. Say what it will do before it does it."
_QUESTION = "Look at the buffer and the stack. What happens next?"


class ParsifalExercise(Exercise[ParsifalDocument]):
    def __init__(self, controller: Controller[ParsifalDocument]) -> None:
        super().__init__(controller)
        self._scenes: list[Scene] = []  # those of the sentence on show that have an action
        self._at = 0
        self._group = QButtonGroup(self)
        self.options = {kind: QRadioButton(title) for kind, title in parsifal.CHOICES.items()}
        for option in self.options.values():
            self._group.addButton(option)
            self.choices.addWidget(option, 0, Qt.AlignmentFlag.AlignLeft)

    def refresh(self) -> None:
        super().refresh()
        self._scenes = []
        self._ask(_PREDICT, answering=False)
        self.offer(answering=False, going_on="Begin")

    def show_step(self, milliseconds: int) -> None:
        if self._scenes:  # The student has moved along the timeline, so the question no longer fits.
            self.refresh()

    def _ask(self, question: str, *, answering: bool) -> None:
        self.question.setText(question)
        self.tell(None)
        self._group.setExclusive(False)  # Otherwise one of them must stay chosen.
        for option in self.options.values():
            option.setChecked(False)
            option.setEnabled(True)
            option.setVisible(answering)
        self._group.setExclusive(True)

    def go_on(self) -> None:
        if self._at + 1 < len(self._scenes):
            self._ask_about(self._at + 1)
            return
        finished, self._scenes = self.controller.at_end and not self._scenes, []
        self.seek_question(afresh=finished)

    def ask_next(self, run: Run) -> bool:
        for place in range(run.position, len(run.steps)):
            scenes = story_of_step(self.controller.document, run.steps, place).scenes
            if asked := [scene for scene in scenes if scene.action]:
                self.controller.go_to(place + 1)
                self._scenes = asked
                self._ask_about(0)
                return True
        return False

    def say_no_more(self, run: Run) -> None:
        self._ask("That was the last sentence.", answering=False)

    def _ask_about(self, at: int) -> None:
        self._at = at
        self._ask(_QUESTION, answering=True)
        self.offer(answering=True)
        self.controller.action_wanted.emit(at, False)

    def check(self) -> None:
        if chosen := next((kind for kind, option in self.options.items() if option.isChecked()), None):
            self._answer(parsifal.judge_action(self._scenes[self._at], chosen))
        else:
            self.reasons.setText("Choose an action first.")

    def reveal(self) -> None:
        self._answer(parsifal.judge_action(self._scenes[self._at], None))

    def _answer(self, feedback: Feedback) -> None:
        self.tell(feedback)
        self.count(feedback)
        for option in self.options.values():
            option.setEnabled(False)
        self.offer(answering=False, going_on="Next")
        self.controller.action_wanted.emit(self._at, True)
