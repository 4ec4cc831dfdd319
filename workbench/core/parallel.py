"""Many calls of one function, on all the cores."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import AbstractContextManager, closing
from functools import partial
from typing import Any, TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")

_TRIAL_SECONDS = 0.3  # of work, by which the rest is judged
_WORTH_SHARING = 2.0  # seconds of work. Starting the other processes takes about a quarter of that.
_BATCH_SECONDS = 0.5


def on_this_machine(workers: int) -> AbstractContextManager[Any]:
    """Have `shared` use so many processes, which end when this one does."""
    from joblib import parallel_config

    # The window's workers are killed when it closes. joblib's tracker then tidies up, and need not say so.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker:UserWarning")
    config: AbstractContextManager[Any] = parallel_config(
        "loky", n_jobs=workers, initializer=_follow, initargs=(os.getpid(),)
    )
    return config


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
    began = time.monotonic()
    for done, item in enumerate(items, 1):
        yield function(item)
        spent, rest = time.monotonic() - began, items[done:]
        if spent > _TRIAL_SECONDS and len(rest) > 1 and spent / done * len(rest) > _WORTH_SHARING:
            from joblib import cpu_count

            size = max(1, min(round(_BATCH_SECONDS * done / spent), len(rest) // cpu_count()))
            batches = [rest[at : at + size] for at in range(0, len(rest), size)]
            with (
                on_this_machine(min(cpu_count(), len(batches))),
                closing(shared(partial(_each, function), batches, in_order=True)) as results,
            ):
                yield from (each for batch in results for each in batch)
            return


def _each(function: Callable[[Item], Value], items: Iterable[Item]) -> list[Value]:
    return list(map(function, items))


def _follow(parent: int) -> None:
    """Leave Ctrl+C, which reaches every process of a terminal, to the parent. If it is killed, end too."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.getppid() == parent:  # On Windows a launcher can stand in between.
        threading.Thread(target=watch, daemon=True).start()
