"""The controls that go through one sentence action by action."""

from PySide6.QtCore import QElapsedTimer, Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QSlider, QWidget

from workbench.core.parsifal.explanation.story import Story
from workbench.gui.widgets.basic import Label, named, tool_button

SLOW_MS = 1100  # for each action of a replay
_MOVE_MS = 450
_FRAME_MS = 30


class Player(QWidget):
    shown = Signal(int)  # the action has changed; the milliseconds there are to move to it
    taken_over = Signal()  # by the user

    def __init__(self) -> None:
        super().__init__()
        self.at, self.last = 0, 0
        self._actions = 0
        self._has_nearest = False
        self._impasses: list[int] = []
        self._each, self._first, self._since = 0.0, 0, QElapsedTimer()
        self._clock = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)
        self.replay = tool_button("Replay", "Go through this sentence slowly", self._replay)
        self.previous = named(
            tool_button(" ‹ ", "Previous action (←)", lambda: self.step(-1)), "Previous action"
        )
        self.next = named(
            tool_button(" › ", "Next action (→); from the end, the first", self._next), "Next action"
        )
        self.impasse = tool_button(
            "Next Impasse", "Go to the next action for which there was no rule", self._next_impasse
        )
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Action")
        self.slider.setPageStep(1)
        self.slider.setMinimumWidth(30)
        self.count = Label(faint=True, wrap=False)
        self.slider.valueChanged.connect(self.go_to)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(3)
        for widget in (self.replay, self.previous, self.next, self.slider, self.count, self.impasse):
            layout.addWidget(widget, widget is self.slider)

    @property
    def running(self) -> bool:
        return self._clock.isActive()

    @property
    def hurried(self) -> bool:
        """Whether the actions go by too quickly to read about."""
        return self.running and self._each < 600

    def load(self, story: Story, milliseconds: int, nearest: bool = False) -> None:
        """Play the whole story within this time or, if that is too short to see anything, show its end.

        If there is a `nearest` derivation, it is one more stop, after the scene in which the parser is stuck.
        """
        self._clock.stop()
        self._actions, self._has_nearest = max(0, len(story.scenes) - 1), nearest
        self.last = max(0, len(story.scenes) + nearest - 1)
        self._impasses = [at for at, scene in enumerate(story.scenes) if scene.impasse and scene.packet]
        self.slider.blockSignals(True)
        self.slider.setMaximum(self.last)
        self.slider.blockSignals(False)
        self.setEnabled(self.last > 0)
        self.impasse.setEnabled(bool(self._impasses))
        self.count.setMinimumWidth(
            self.fontMetrics().horizontalAdvance(
                f"Action {'0' * len(str(max(10, self.last)))} of {max(10, self.last)} "
            )
        )
        each = milliseconds * 0.75 / max(1, self.last)  # The rest of the time is for the finished tree.
        if each >= _FRAME_MS and self.last:
            self._play(0, min(each, SLOW_MS))
        else:
            self._show(self.last, 0)

    @property
    def at_nearest(self) -> bool:
        return self._has_nearest and self.at == self.last

    def _place_in_words(self) -> str:
        if self.at < self._actions:
            return f"Action {self.at + 1} of {self._actions}"
        if self._has_nearest:
            return "Nearest" if self.at_nearest else "Stuck"
        return "The end" if self.at else ""

    def step(self, by: int) -> None:
        self.go_to(self.at + by)

    def go_to(self, at: int) -> None:
        self.taken_over.emit()
        self.rest_at(at)

    def rest_at(self, at: int) -> None:
        self._clock.stop()
        at = max(0, min(at, self.last))
        self._show(at, _MOVE_MS if abs(at - self.at) == 1 else 0)

    def _next(self) -> None:
        self.go_to(0 if self.at == self.last else self.at + 1)

    def _next_impasse(self) -> None:
        self.go_to(next((at for at in self._impasses if at > self.at), self._impasses[0]))

    def _replay(self) -> None:
        if self.running and not self.hurried:
            self.go_to(self.at)
        else:
            self.taken_over.emit()
            self._play(0 if self.hurried or self.at == self.last else self.at, SLOW_MS)

    def _play(self, first: int, each: float) -> None:
        self._first, self._each = first, each
        self._since.start()
        self._clock.start(int(each))
        self._show(first, 0)

    def _tick(self) -> None:
        # By the clock and not by the tick, so that a slow machine skips actions and still ends in time.
        at = min(self.last, max(self.at + 1, self._first + int(self._since.elapsed() / self._each)))
        if at == self.last:
            self._clock.stop()
        self._show(at, min(_MOVE_MS, int(self._each)))

    def _show(self, at: int, milliseconds: int) -> None:
        self.at = at
        self.slider.blockSignals(True)
        self.slider.setValue(at)
        self.slider.blockSignals(False)
        self.count.setText(self._place_in_words())
        self.replay.setText("Pause" if self.running and not self.hurried else "Replay")
        self.replay.setMinimumWidth(self.fontMetrics().horizontalAdvance("Replay") + 16)
        self.shown.emit(milliseconds)
