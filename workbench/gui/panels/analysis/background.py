"""A panel whose contents a worker computes, and computes again when what they depend on changes."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QStackedWidget, QVBoxLayout, QWidget

from workbench.core.ot.analysis.limits import Progress
from workbench.core.ot.document import OtDocument
from workbench.gui.controller import Controller
from workbench.gui.panels.base import Panel
from workbench.gui.tasks import Task
from workbench.gui.widgets.basic import Heading, Placeholder, named, sentence

_SETTLE_MS = 150  # edits and playback come in bursts

Job = tuple[Callable[..., Any], tuple[Any, ...]]


class BackgroundPanel(Panel[OtDocument]):
    """Earlier results stay on show while new ones are computed, but `current` is then false."""

    def __init__(self, controller: Controller[OtDocument], results: QWidget) -> None:
        super().__init__(controller)
        self.current = False
        self._asked: list[Any] | None = None
        self._task = Task(self)
        self._task.produced.connect(self._receive)
        self._task.failed.connect(self.fail)
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._timer.timeout.connect(self._start)

        self.headline = Heading("")
        self.headline.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.progress = named(QProgressBar(maximum=1000, textVisible=False), "Progress")
        self.progress.setMaximumWidth(140)
        self.cancel_button, self.again_button = QPushButton("Cancel"), QPushButton("Start Again")
        self.cancel_button.clicked.connect(self._cancel)
        self.again_button.clicked.connect(self._start)
        self.top = top = QHBoxLayout()
        top.addWidget(self.headline, 1)
        for widget in (self.progress, self.cancel_button, self.again_button):
            top.addWidget(widget)
            widget.hide()
        self.placeholder, self._results, self._pages = Placeholder(), results, QStackedWidget()
        self._pages.addWidget(self.placeholder)
        self._pages.addWidget(results)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 2, 6, 2)
        layout.setSpacing(4)
        layout.addLayout(top)
        layout.addWidget(self._pages, 1)

    def sizeHint(self) -> QSize:
        return QSize(900, 560)

    def minimumSizeHint(self) -> QSize:
        return QSize(380, 150)

    def job(self) -> Job:
        """A function that yields Progress and then one result, and its arguments."""
        raise NotImplementedError

    def present(self, result: Any) -> None:
        raise NotImplementedError

    def question(self) -> list[Any]:
        """All that the result depends on. Lists compare by identity first, so bulk data cost nothing."""
        names = ("constraints", "fixed", "tableaux", "system", "system_options", "entries", "hidden")
        more = ("found_options", "classes", "feature_table", "segments")
        return [getattr(self.controller.document, name) for name in (*names, *more)]

    def refresh(self) -> None:
        if (question := self.question()) == self._asked:
            return
        self._asked, self.current = question, False
        self.outdate()
        if obstacle := self.obstacle():
            self._stop(obstacle)
            return
        self._task.cancel()
        if self._pages.currentWidget() is self._results:
            self._timer.start()
        else:
            self._start()

    def outdate(self) -> None:
        """Withdraw whatever rests on the last result, since the question has changed."""

    def obstacle(self) -> str:
        """Say what the user must do before there can be results, if anything."""
        document = self.controller.document
        if document.paradigms and not document.paradigms.analysed:
            return "Press Play to find the underlying forms, and the results will appear here."
        if not document.constraints or not (document.tableaux or document.entries or self.has_own_inputs()):
            return "Add constraints, inputs and candidates in the editor, and the results will appear here."
        return ""

    def has_own_inputs(self) -> bool:
        return False

    def _start(self) -> None:
        function, arguments = self.job()
        self._timer.stop()
        self._task.start(function, *arguments)
        self._show_progress(Progress(0, "Working"))
        self._set_busy(True)

    def _receive(self, items: list[Any]) -> None:
        if isinstance(items[-1], Progress):
            self._show_progress(items[-1])
            return
        self.current = True
        self._set_busy(False)
        self._pages.setCurrentWidget(self._results)
        self.headline.clear()
        self.present(items[-1])

    def _show_progress(self, progress: Progress) -> None:
        self.progress.setValue(round(1000 * progress.share))
        self.placeholder.setText(f"{progress.words}…")
        self.headline.setText(f"{progress.words}…" if self._pages.currentWidget() is self._results else "")

    def _set_busy(self, busy: bool) -> None:
        self.progress.setVisible(busy)
        self.cancel_button.setVisible(busy)
        self.again_button.hide()

    def _stop(self, message: str) -> None:
        self._timer.stop()
        self._task.cancel()
        self._set_busy(False)
        self.headline.clear()
        self.placeholder.setText(message)
        self._pages.setCurrentWidget(self.placeholder)

    def fail(self, message: str) -> None:
        self._stop(sentence(message))

    def _cancel(self) -> None:
        self._stop("Cancelled.")
        self.again_button.show()
        self.again_button.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous() and not self.current and (self._task.running or self._timer.isActive()):
            self._stop("")
            self._asked = None
        super().hideEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._asked is None:
            self.refresh()
