"""Long work in other processes, where it cannot make the window stutter and can always be stopped."""

import atexit
import io
import multiprocessing
import multiprocessing.util  # It registers its exit handler, which waits for children, before ours.
import os
import pickle
import queue
import signal
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterator
from importlib import import_module
from typing import Any

from workbench.core.errors import InputError
from workbench.tuning import tune

_BATCH_SECONDS = 0.03
_LARGEST_BATCH = 500
_GRACE_SECONDS = 1.0
_MOST_IDLE = 2
_PRELOADED = (
    *("project.opening", "formats.preview", "formats.project_file.ot"),
    *(f"core.ot.learners.{each}" for each in ("edcd", "gla", "maxent")),
)
_PRELOADED_LATER = (
    *("workbench.core.ot.finding.discover", "workbench.core.ot.phonotactics.learners"),
    *("workbench.core.parsifal.learning.careful", "workbench.core.ot.generators.stress", "scipy.sparse"),
)


class WorkerError(Exception):
    """A fault of the program in a worker. The message is its traceback."""


def _serve(connection: Any, stop: Any, first: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_window, daemon=True).start()
    tune()
    if hasattr(os, "nice"):
        os.nice(5)  # When cores are short, the window comes first.
    preparing = _preparing(first)
    outbox: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
    threading.Thread(target=_send_batches, args=(connection, outbox), daemon=True).start()
    while True:
        try:
            while not connection.poll() and next(preparing, None):
                pass
            function, arguments = connection.recv()
        except (EOFError, OSError):
            return
        try:
            result = function(*arguments)
            for item in result if isinstance(result, Iterator) else [result]:
                outbox.put(("item", item))
                if stop.value:
                    break
            if isinstance(result, Generator):
                result.close()
            outbox.put(("end", None))
        except InputError as error:
            outbox.put(("end", error))
        except Exception:
            outbox.put(("end", WorkerError(traceback.format_exc())))


def _preparing(first: bool) -> Iterator[object]:
    """Load what jobs will need, a piece at a time, so that one that arrives is not kept waiting."""
    for module in _PRELOADED:
        yield import_module(f"workbench.{module}")
    from workbench.core.ot.weighted import compiled, trial_loop

    if compiled.is_kept("count_outputs"):  # That is compiled last.
        trial_loop.prepare()
    elif first:  # Compiling takes seconds, once after installing, so it has a process of its own.
        multiprocessing.get_context("spawn").Process(target=trial_loop.prepare, daemon=True).start()
    for module in _PRELOADED_LATER:
        yield import_module(module)


def _end_with_the_window() -> None:
    """A window that is killed cannot dismiss its workers, and a busy one would never notice."""
    if window := multiprocessing.parent_process():
        window.join()
        os._exit(0)


def _send_batches(connection: Any, outbox: "queue.SimpleQueue[tuple[str, Any]]") -> None:
    """Sends from its own thread, so that an item is not held up by the work on the next one."""
    while True:
        batch = [outbox.get()]
        while not outbox.empty() and len(batch) < _LARGEST_BATCH:
            batch.append(outbox.get())
        try:
            connection.send(batch)
        except OSError:  # The window has gone.
            os._exit(0)
        except Exception:
            connection.send([("end", WorkerError(traceback.format_exc()))])
        if batch[-1][0] == "item" and len(batch) < _LARGEST_BATCH:
            time.sleep(_BATCH_SECONDS)


class _Interruptible(io.BytesIO):
    """A message that is unpickled a frame at a time, so that a large one does not hold the window.

    Threads take turns only in Python code, and unpickling would otherwise run none.
    """

    def read(self, size: int | None = -1) -> bytes:
        return super().read(size)


class _Worker:
    def __init__(self, *, first: bool = False) -> None:
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self.stop = context.RawValue("b", 0)
        # Not a daemon, because a sweep starts processes of its own.
        self.process = context.Process(target=_serve, args=(theirs, self.stop, first))
        self.process.start()
        theirs.close()
        _everyone.add(self)

    def dismiss(self) -> None:
        _everyone.discard(self)
        self.stop.value = 1
        self.connection.close()
        self.process.join(0.3)
        self.process.kill()


_idle: "queue.LifoQueue[_Worker]" = queue.LifoQueue()
_everyone: set[_Worker] = set()


def warm_up() -> None:
    if not _everyone:
        _idle.put(_Worker(first=True))


@atexit.register
def _dismiss_all() -> None:
    for worker in list(_everyone):
        worker.dismiss()


def _take_worker() -> _Worker:
    try:
        while not (worker := _idle.get_nowait()).process.is_alive():
            worker.dismiss()
    except queue.Empty:
        return _Worker()
    return worker


def stream(
    function: Callable[..., Any], arguments: tuple[Any, ...], cancelled: threading.Event
) -> Iterator[list[Any]]:
    """Call a function in a worker, and yield in batches the items that it yields, or its one result.

    Once cancelled, the worker is asked to stop at its next item, and is killed if it does not.
    """
    worker, reusable, deadline = _take_worker(), False, None
    try:
        worker.stop.value = 0
        worker.connection.send((function, arguments))
        while deadline is None or time.monotonic() < deadline:
            if cancelled.is_set() and deadline is None:
                worker.stop.value, deadline = 1, time.monotonic() + _GRACE_SECONDS
            if worker.connection.poll(_BATCH_SECONDS):
                batch = pickle.load(_Interruptible(worker.connection.recv_bytes()))
                if items := [value for kind, value in batch if kind == "item"]:
                    yield items
                if batch[-1][0] == "end":
                    reusable = not isinstance(batch[-1][1], WorkerError)
                    if batch[-1][1]:
                        raise batch[-1][1]
                    return
    except (EOFError, OSError):
        raise InputError(
            "the work stopped before it was done; the computer may have run out of memory"
        ) from None
    finally:
        if reusable and _idle.qsize() < _MOST_IDLE:
            _idle.put(worker)
        else:
            worker.dismiss()
