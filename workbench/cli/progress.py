"""Progress bars. One appears only on a terminal, once the work has gone on for a moment."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from workbench.core.ot.analysis.limits import Progress, Result, finish

Item = TypeVar("Item")

_SECONDS_BEFORE_BAR = 0.5


def _bar_is_due(began: float) -> bool:
    return time.monotonic() - began > _SECONDS_BEFORE_BAR and sys.stderr.isatty()


def with_progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """The items, counted as they pass."""
    remaining, began = iter(items), time.monotonic()
    for done, item in enumerate(remaining, 1):
        yield item
        if _bar_is_due(began):
            from rich.console import Console
            from rich.progress import track

            yield from track(
                remaining, label, total, completed=done, console=Console(stderr=True), transient=True
            )


def watched(work: Iterator[Progress | Result]) -> Result:
    """The result of work that reports its own progress."""
    began = time.monotonic()
    for item in work:
        if not isinstance(item, Progress):
            return item
        if _bar_is_due(began):
            break
    from rich import progress
    from rich.console import Console

    def shown() -> Iterator[Progress | Result]:
        for item in work:
            if isinstance(item, Progress):
                bar.update(task, completed=item.share, description=item.words)
            yield item

    with progress.Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        return finish(shown())
