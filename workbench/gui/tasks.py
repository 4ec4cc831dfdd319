"""The one way to do long work: a function runs in a worker process, and its items arrive as signals."""

import sys
import threading
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, Qt, Signal
from shiboken6 import isValid

from workbench.core.errors import InputError


class _Courier(QObject):
    """Carries calls to the window's thread. It outlives every task, so a late message finds it there."""

    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, call: Callable[[], None]) -> None:
        call()


_courier = _Courier()


def wait_for(work: Callable[[], object]) -> None:
    """Do what must be finished before the user goes on, such as saving, while the window keeps painting."""
    from concurrent.futures import ThreadPoolExecutor, wait

    with ThreadPoolExecutor(1) as thread:
        future = thread.submit(work)
        while not wait([future], 0.01).done:
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        future.result()


class Task(QObject):
    """Starting again, or cancelling, silences the earlier work at once."""

    produced = Signal(object)  # a list: the items yielded since last time, or the function's one result
    finished = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._cancelled = threading.Event()
        self._cancelled.set()

    @property
    def running(self) -> bool:
        return not self._cancelled.is_set()

    def start(self, function: Callable[..., Any], *arguments: Any) -> None:
        """The function must be importable and free of Qt; its arguments and items must pickle."""
        self.cancel()
        self._cancelled = threading.Event()
        threading.Thread(target=self._relay, args=(function, arguments, self._cancelled), daemon=True).start()

    def cancel(self) -> None:
        self._cancelled.set()

    def _relay(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], cancelled: threading.Event
    ) -> None:
        from workbench.project.workers import stream

        def deliver(call: Callable[[Any], None], value: Any) -> None:
            if not isValid(self):  # A timer can start a task in the last moment before its panel is deleted.
                cancelled.set()
            if not cancelled.is_set():
                call(value)

        def post(call: Callable[[Any], None], value: Any) -> None:
            if not cancelled.is_set() and QCoreApplication.instance():
                _courier.posted.emit(lambda: deliver(call, value))

        try:
            for items in stream(function, arguments, cancelled):
                post(lambda batch: self.produced.emit(batch), items)
        except Exception as error:
            post(self._end, error)
        else:
            post(self._end, None)

    def _end(self, error: Exception | None) -> None:
        self.cancel()
        if error is None:
            self.finished.emit()
        elif isinstance(error, InputError):
            self.failed.emit(str(error))
        else:
            self.failed.emit("something went wrong in the workbench; your project is unharmed")
            sys.excepthook(type(error), error, error.__traceback__)
