"""Ties the panels of one open project to its session: edits, the running learner, and playback."""

import gc
import sys
from collections.abc import Callable
from typing import Any, Generic

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.core.document import AnyDocument, Document, Experiment, Grammar, Step
from workbench.core.errors import InputError
from workbench.gui.tasks import Task
from workbench.project.session import Project, Run, Session

FRAME_MS = 33
BRIEF_MS = 350
_FREEZE_EVERY = 5_000  # steps


class Controller(QObject, Generic[Project]):
    edited = Signal()
    started = Signal()  # the user has set the learner going
    kept = Signal()  # an experiment's results have joined the project
    moved = Signal(int)  # the cursor moved; the milliseconds there are to animate it, or 0
    run_changed = Signal()  # steps arrived, or working or playing began or ended
    told = Signal(str, bool)  # a message for the banner, and whether it is an error
    tableau_wanted = Signal(int, object)  # a tableau's index, and the candidates to pick out
    input_wanted = Signal(int)  # the index of a tableau to turn to
    word_wanted = Signal(str)  # a word for a phonotactic grammar to score
    pair_wanted = Signal(object)  # a winner and a loser to set side by side, with nothing said of them
    action_wanted = Signal(int, bool)  # an action of the sentence just learned from, and whether to name it
    cell_wanted = Signal(str, int, str)  # a sheet's name, a row and a column's key
    sentence_wanted = Signal(object)  # its text, or the Sentence itself
    data_wanted = Signal(str)  # the user is to choose a file of this kind
    scores_wanted = Signal(str)  # on this kind of data
    model_wanted = Signal(int)  # the place of one of the project's models, or -1 for all its constraints
    new_data_wanted = Signal()  # the user is to choose a file to apply the grammar to
    panel_wanted = Signal(str)

    def __init__(self, session: Session[Project], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session = session
        self.step_ms = 2400.0
        self.playing = False
        self._goal: int | None = None  # where to go once the learner has got that far
        self._filling: Run | None = None
        self._task = Task(self)
        self._task.produced.connect(self._receive)
        self._task.finished.connect(self._finish)
        self._task.failed.connect(self._fail)
        self._clock = QTimer(self, singleShot=True)
        self._clock.timeout.connect(self._tick)

    @property
    def document(self) -> Project:
        return self.session.document

    @property
    def grammar(self: "Controller[Document[Grammar, Any]]") -> Grammar:
        return self.session.grammar

    @property
    def step(self: "Controller[Document[Any, Step]]") -> Step | None:
        """The step just played, if any."""
        run = self.session.live_run
        return run.steps[run.position - 1] if run and run.position else None

    @property
    def working(self) -> bool:
        return self._task.running

    @property
    def at_end(self) -> bool:
        run = self.session.live_run
        return run is not None and run.finished and run.position == len(run.steps)

    @property
    def passing(self) -> bool:
        """This is true if the cursor is only on its way to a later step."""
        return self._goal is not None and self.session.position < self._goal

    def edit(self, label: str, change: Callable[[Project], Project], *, continues: bool = False) -> None:
        """Make an undoable change. An InputError from it reaches the caller."""
        if self.session.edit(label, change, continues=continues):
            self._after_edit()

    def try_edit(self, label: str, change: Callable[[Project], Project]) -> bool:
        """Make an undoable change, or show in the banner why it cannot be made."""
        try:
            self.edit(label, change)
        except InputError as error:
            self.told.emit(str(error), True)
            return False
        return True

    def change_settings(self, label: str, **settings: Any) -> None:
        self.edit(label, lambda document: document.with_settings(**settings))

    def keep(self, experiment: Experiment) -> None:
        self.session.keep(experiment)
        self.kept.emit()

    def undo(self) -> None:
        self.session.undo()
        self._after_edit()

    def redo(self) -> None:
        self.session.redo()
        self._after_edit()

    def _after_edit(self) -> None:
        if self._filling is not self.session.live_run:
            self._task.cancel()
        self._halt()
        self.edited.emit()
        self.restore_run()
        self.run_changed.emit()

    def restore_run(self) -> None:
        """A file keeps the learned grammar and its position. The timeline behind it is learned again."""
        if self.session.position and not self.session.live_run:
            self._ensure_run()

    def look_ahead(self) -> None:
        """Set the learner going without playing any of its steps."""
        self._ensure_run()
        self.run_changed.emit()

    def play(self) -> None:
        if self.document.learners()[self.document.learner_name].at_once:
            self.run_to_end()
            return
        self.started.emit()
        if self.at_end:
            self.go_to(0)
        self._goal, self.playing = None, True
        self._ensure_run()
        self._tick()
        self.run_changed.emit()

    def pause(self) -> None:
        self._halt()
        self.run_changed.emit()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def forward(self) -> None:
        self.forward_to((self._goal or self.session.position) + 1)

    def back(self) -> None:
        self.go_to(self.session.position - 1, min(BRIEF_MS, int(self.step_ms)))

    def run_to_end(self) -> None:
        self.forward_to(sys.maxsize)

    def restart(self) -> None:
        if self.session.live_run:
            self.go_to(0)
        else:
            self.session.forget_learned()
            self._after_edit()

    def go_to(self, position: int, milliseconds: int = 0) -> None:
        self.pause()
        self._move(position, milliseconds)

    def cancel(self) -> None:
        """Stop the learner. The steps that it has taken stay on the timeline."""
        self._task.cancel()
        self.pause()

    def stop(self) -> None:
        """Cancel at the user's word. The last step of a learner that searches is its best so far."""
        self.cancel()
        if (run := self.session.live_run) and run.document.grows:
            self.go_to(len(run.steps))

    def _halt(self) -> None:
        self._goal, self.playing = None, False
        self._clock.stop()

    def _move(self, position: int, milliseconds: int) -> None:
        before, document = self.session.position, self.document
        self.session.go_to(position)
        self._tell_of_growth(document)
        if self.session.position != before:
            self.moved.emit(milliseconds)

    def _tell_of_growth(self, before: AnyDocument) -> None:
        """A step may bring constraints or underlying forms with it."""
        if self.document is not before and not self.document.learns_like(before):
            self.edited.emit()

    def forward_to(self, goal: int) -> None:
        """Go to a step as soon as the learner has taken it, and play its scene."""
        self.started.emit()
        self._halt()
        self._ensure_run()
        self._goal = goal
        self._pursue()
        self.run_changed.emit()

    def _pursue(self) -> None:
        if self._goal is not None and (run := self.session.live_run):
            if self._goal <= len(run.steps):
                self._move(self._goal - 1, 0)
                self._move(self._goal, int(self.step_ms))
            else:
                self._move(self._goal, BRIEF_MS)
            if run.finished or run.position == self._goal:
                self._goal = None

    def _tick(self) -> None:
        run = self.session.live_run
        if self.playing and run and run.position < len(run.steps):
            # A step that teaches nothing is quicker to take in.
            milliseconds = int(self.step_ms * (1 if run.steps[run.position].informative else 0.6))
            self._move(run.position + max(1, round(FRAME_MS / self.step_ms)), milliseconds)
            self._clock.start(max(FRAME_MS, milliseconds))
        if self.playing and self.at_end:
            self.pause()

    def _ensure_run(self) -> None:
        run = self.session.live_run
        if self.working or (run and run.finished):
            return
        if not self.session.position and self.document.learned is not None and not run:
            goal, playing = self._goal, self.playing
            self.restart()
            self._goal, self.playing = goal, playing
        self._filling = Run(self.session.current())
        self._task.start(type(self.document).learn, self._filling.document)

    def _receive(self, steps: list[Any]) -> None:
        assert self._filling
        before = len(self._filling.steps)
        self._filling.steps += steps
        if len(self._filling.steps) // _FREEZE_EVERY > before // _FREEZE_EVERY:
            gc.freeze()  # Steps hold no cycles, and searching so many for one would stall the window.
        self._catch_up(self._filling)

    def _finish(self) -> None:
        assert self._filling
        self._filling.finished = True
        self._catch_up(self._filling)

    def _catch_up(self, run: Run) -> None:
        if run is not self.session.run and (run.finished or len(run.steps) >= self.session.position):
            document = self.document
            if not self.session.watch(run):
                self.cancel()
                self.told.emit("The saved grammar is in force, but its timeline could not be rebuilt.", False)
            self._tell_of_growth(document)
            self.moved.emit(0)
        self._pursue()
        if not self._clock.isActive():
            self._tick()
        self.run_changed.emit()

    def _fail(self, message: str) -> None:
        self.pause()
        self.told.emit(message, True)


AnyController = Controller[AnyDocument]
