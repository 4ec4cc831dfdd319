"""Many calls of one function, on all the cores."""

import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")

_TRIAL_SECONDS = 0.3  # of work, by which the rest is judged
_WORTH_SHARING = 2.0  # seconds of work. Starting the other processes takes about a quarter of that.
_BATCH_SECONDS = 0.5
_WATCHING_SECONDS = 0.5


def on_this_machine(
    function: Callable[[Item], Value], items: Iterable[Item], workers: int, *, in_order: bool
) -> Generator[Value, None, None]:
    """Yield the results from so many processes, which end when this one does or the generator is closed."""
    if getattr(sys, "frozen", False):
        # joblib starts its processes with Python's command line, which the built app does not have. Elsewhere
        # it is needed, since it does not run a user's script again in each process.
        from multiprocessing import get_context

        with get_context("spawn").Pool(workers, _follow, (os.getpid(),)) as pool:
            yield from (pool.imap if in_order else pool.imap_unordered)(function, items)
        return
    from joblib import parallel_config

    # The window's workers are killed when it closes. joblib's tracker then tidies up, and need not say so.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker:UserWarning")
    with parallel_config("loky", n_jobs=workers, initializer=_follow, initargs=(os.getpid(),)):
        yield from shared(function, items, in_order=in_order)


def shared(
    function: Callable[[Item], Value], items: Iterable[Item], *, in_order: bool
) -> Generator[Value, None, None]:
    """Yield the results from joblib's present backend. Closing the generator abandons the other calls."""
    from joblib import Parallel, delayed

    # joblib warns when it is told to stop, which here is a thing that users ask for.
    warnings.filterwarnings("ignore", r"\d+ tasks .*", UserWarning, "joblib")
    parallel = Parallel(return_as="generator" if in_order else "generator_unordered")
    with closing(parallel(map(delayed(function), items))) as results:
        yield from results


def spread(function: Callable[[Item], Value], items: Sequence[Item]) -> Generator[Value, None, None]:
    """Yield the results in order. The work begins in this process, and is shared only if it proves long."""
    began = time.perf_counter()
    for done, item in enumerate(items, 1):
        yield function(item)
        spent, rest = time.perf_counter() - began, items[done:]
        if spent > _TRIAL_SECONDS and len(rest) > 1 and spent / done * len(rest) > _WORTH_SHARING:
            from joblib import cpu_count

            size = max(1, min(round(_BATCH_SECONDS * done / spent), len(rest) // cpu_count()))
            batches = [rest[at : at + size] for at in range(0, len(rest), size)]
            workers = min(cpu_count(), len(batches))
            with closing(
                on_this_machine(partial(_each, function), batches, workers, in_order=True)
            ) as results:
                yield from (each for batch in results for each in batch)
            return


def _each(function: Callable[[Item], Value], items: Iterable[Item]) -> list[Value]:
    return list(map(function, items))


def _follow(parent: int) -> None:
    """Leave Ctrl+C, which reaches every process of a terminal, to the parent. If it is killed, end too."""

    # On Windows the id of a process's parent stays the same when the parent ends, so the process is watched.
    def watch() -> None:
        import psutil

        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_WATCHING_SECONDS)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
