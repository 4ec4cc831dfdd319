"""What the exercises share: the teacher's notes, a question, the buttons, and what was right and why."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from workbench.gui import theme
from workbench.gui.controller import Controller
from workbench.gui.panels.base import Panel
from workbench.gui.widgets.basic import Heading, Label
from workbench.gui.widgets.markdown import Markdown
from workbench.gui.widgets.splitter import Halves
from workbench.project.exercises import Feedback
from workbench.project.session import Project, Run

_VERDICTS = {True: "✓ Right", False: "✗ Not right", None: "The answer"}
_NOTES_SHARE = 0.27  # of the height


class Exercise(Panel[Project]):
    """A subclass adds its choices to `choices`, and answers the three buttons."""

    def __init__(self, controller: Controller[Project]) -> None:
        super().__init__(controller)
        self.notes, self.question, self.score = (
            Markdown("Instructions"),
            Heading(""),
            Label(faint=True, wrap=False),
        )
        self.verdict, self.reasons = Heading("", 1.1), Label()
        self.reasons.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.check_button, self.reveal_button = QPushButton("Check"), QPushButton("Reveal the Answer")
        self.next_button = self.first_focus = QPushButton("Begin")
        self._attempts = self._right = 0
        self._waiting = False  # for the learner to reach something to ask about
        self.check_button.clicked.connect(lambda: self.check())
        self.reveal_button.clicked.connect(lambda: self.reveal())
        self.next_button.clicked.connect(lambda: self.go_on())
        self._lay_out()

    def _lay_out(self) -> None:
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setBackgroundRole(QPalette.ColorRole.Base)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setWidget(page := QWidget())
        self.choices, body = QVBoxLayout(), QVBoxLayout(page)
        self.choices.setSpacing(3)
        body.setContentsMargins(8, 6, 8, 0)
        body.addWidget(self.question)
        body.addLayout(self.choices)
        body.addSpacing(4)
        body.addWidget(self.verdict)
        body.addWidget(self.reasons)
        body.addStretch()
        buttons = QHBoxLayout()
        buttons.setContentsMargins(8, 0, 8, 6)
        for button in (self.check_button, self.reveal_button, self.next_button):
            button.setAutoDefault(True)
            buttons.addWidget(button)
        buttons.addStretch()
        buttons.addWidget(self.score)
        self.task_layout = QVBoxLayout(task := QWidget())
        self.task_layout.setContentsMargins(0, 2, 0, 0)
        self.task_layout.addWidget(self._scroller, 1)
        self.task_layout.addLayout(buttons)
        halves = Halves(Qt.Orientation.Vertical, [self.notes, task])
        halves.divide(_NOTES_SHARE)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(halves)

    def check(self) -> None:
        raise NotImplementedError

    def reveal(self) -> None:
        raise NotImplementedError

    def go_on(self) -> None:
        raise NotImplementedError

    def ask_next(self, run: Run) -> bool:
        """Ask about the next suitable step of the run, and say whether one has arrived yet."""
        raise NotImplementedError

    def say_no_more(self, run: Run) -> None:
        raise NotImplementedError

    def seek_question(self, *, afresh: bool) -> None:
        if afresh:
            self.controller.restart()
        self._waiting = True
        self.controller.look_ahead()

    def show_run(self) -> None:
        if not self._waiting or not (run := self.controller.session.live_run):
            return
        self._waiting = False
        if self.ask_next(run):
            return
        if run.finished:
            self.say_no_more(run)
            self.controller.go_to(len(run.steps))
            self.offer(answering=False, going_on="Begin Again")
        else:
            self._waiting = True

    def refresh(self) -> None:
        self._waiting = False
        self.notes.show_text(self.controller.document.about.notes)
        self.notes.setVisible(bool(self.controller.document.about.notes))

    def offer(self, *, answering: bool, going_on: str = "") -> None:
        """Show Check and Reveal while there is a question to answer, and else a button with this text."""
        had_keyboard = self.isAncestorOf(self.window().focusWidget())
        self.check_button.setVisible(answering)
        self.reveal_button.setVisible(answering)
        self.next_button.setText(going_on)
        self.next_button.setVisible(bool(going_on))
        self.first_focus = self.check_button if answering else self.next_button
        if had_keyboard:
            self.first_focus.setFocus()

    def tell(self, feedback: Feedback | None) -> None:
        self.verdict.setText(_VERDICTS[feedback.right] if feedback else "")
        self.reasons.setText("\n\n".join(feedback.sentences) if feedback else "")
        if feedback:
            colours, palette = theme.colours(), self.verdict.palette()
            ink = {True: colours.good, False: colours.bad, None: colours.accent}[feedback.right]
            palette.setColor(self.verdict.foregroundRole(), ink)
            self.verdict.setPalette(palette)
            QTimer.singleShot(0, self, lambda: self._scroller.ensureWidgetVisible(self.reasons, 0, 0))

    def count(self, feedback: Feedback) -> None:
        """Keep the score of predictions. An answer that was revealed is neither right nor wrong."""
        if feedback.right is not None:
            self._attempts += 1
            self._right += 1 if feedback.right else 0
            self.score.setText(f"{self._right} of {self._attempts} right")
