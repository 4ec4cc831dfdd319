"""Keeps a costly update from holding up playback or the timeline's slider."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

_REST_PER_WORK = 6
_LONGEST_REST_MS = 1500


class Pacer(QTimer):
    """Runs `work` at once if it has rested, and otherwise once, after its rest.

    The rest is several times as long as the work took, and at least `least_rest` milliseconds.
    """

    def __init__(self, parent: QObject, work: Callable[[], None], least_rest: int) -> None:
        super().__init__(parent, singleShot=True)
        self._work, self._least_rest = work, least_rest
        self.pending = False
        self.timeout.connect(lambda: self.now() if self.pending else None)

    def request(self) -> None:
        if self.isActive():
            self.pending = True
        else:
            self.now()

    def now(self) -> None:
        self.pending, began = False, time.monotonic()
        self._work()
        took_ms = 1000 * (time.monotonic() - began)
        self.start(max(self._least_rest, min(_LONGEST_REST_MS, int(_REST_PER_WORK * took_ms))))
