"""A spare copy of unsaved work, which is offered on the start page after a crash."""

import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from workbench.gui.tasks import Task

if TYPE_CHECKING:
    from workbench.project.session import AnySession

DELAY_MS = 2000


def _lock(folder: Path) -> QLockFile | None:
    """The lock on a window's folder, unless a running program holds it."""
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # Stale only when its process is gone, however old it is.
    return lock if lock.tryLock(0) else None


def _empty(folder: Path) -> None:
    for path in folder.glob("*.toml"):
        with suppress(OSError):  # On Windows, a virus scanner may have it open. A spare copy does no harm.
            path.unlink()


class Autosave(QObject):
    """Each window has a folder of its own. Copies are written in the background."""

    failed = Signal(str)

    def __init__(self, home: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._root = home / "recovery"
        self._folder = self._root / uuid.uuid4().hex
        self._held: QLockFile | None = None
        self._session: AnySession | None = None
        self._task = Task(self)
        self._task.failed.connect(self.failed)
        self._task.finished.connect(self._tidy)
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._write)

    def follow(self, session: "AnySession | None") -> None:
        """Call after any change. The earlier session's work has been saved or given up by now."""
        if session is not self._session or not (session and session.modified):
            self._timer.stop()
            _empty(self._folder)
        self._session = session
        if session and session.modified and not self._timer.isActive():
            self._timer.start()

    def _target(self, session: "AnySession") -> Path:
        if not self._held:
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._held = _lock(self._folder)
        return self._folder / f"{session.name}.toml"

    def _write(self) -> None:
        if self._task.running:
            self._timer.start()
        elif self._session:
            from workbench.project.session import save_document

            try:
                self._task.start(save_document, self._session.current(), self._target(self._session))
            except OSError as error:
                self.failed.emit(f"{self._root}: {error.strerror}")

    def _tidy(self) -> None:
        """The work may have been saved while its copy was being written."""
        if not (self._session and self._session.modified):
            _empty(self._folder)

    def abandoned(self) -> list[tuple[Path, str, str]]:
        """The copies left by programs that no longer run: each file, its project's name, and its time."""
        found = []
        for path in sorted(self._root.glob("*/*.toml"), key=lambda each: -each.stat().st_mtime):
            if path.parent != self._folder and (lock := _lock(path.parent)):
                lock.unlock()
                found.append(
                    (path, path.stem, time.strftime("%d %b, %H:%M", time.localtime(path.stat().st_mtime)))
                )
        return found

    def adopt(self, path: Path, session: "AnySession") -> None:
        """Make a recovered copy this window's own, so that the work is never without one."""
        path.replace(self._target(session))

    def close(self) -> None:
        self._task.cancel()
        self.follow(None)
        if self._held:
            self._held.unlock()
        for folder in self._root.glob("*"):
            if folder.is_dir() and not any(folder.glob("*.toml")) and (lock := _lock(folder)):
                lock.unlock()
                with suppress(OSError):  # Something else is in it.
                    folder.rmdir()
