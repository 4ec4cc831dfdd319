"""How well a grammar does on some data, whatever the theory and the data."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

# It passes on the items that it is given, and may count them under a label.
Watch = Callable[[Sequence[Any], str], Iterable[Any]]


def unwatched(items: Sequence[Any], label: str) -> Iterable[Any]:
    return items


class Scored(NamedTuple):
    title: str  # the kind of data
    summary: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    record: dict[str, Any]  # its keys of `workbench score --json`
