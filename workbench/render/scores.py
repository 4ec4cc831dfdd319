"""A table of results, as the commands, the window and the report all show it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from workbench.render.plot import Plot

# It passes on the items that it is given, and may count them under a label.
Watch = Callable[[Sequence[Any], str], Iterable[Any]]


def unwatched(items: Sequence[Any], label: str) -> Iterable[Any]:
    return items


class Scored(NamedTuple):
    title: str
    summary: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    record: dict[str, Any]  # the keys that it gives to `--json`
    plot: Plot | None = None
