"""The textbook constraints, by name."""

from functools import cache
from typing import NamedTuple

from workbench.core.phonology.data import bundled_rows

# Case is ignored only in longer names, since *cc and *CC are different sequences.
_SHORTEST_IN_ANY_CASE = 4


class Entry(NamedTuple):
    name: str
    other_names: str
    topic: str
    definition: str  # in the notation
    meaning: str  # in words
    source: str


@cache
def library() -> tuple[Entry, ...]:
    return tuple(Entry(*row) for row in bundled_rows("constraints", len(Entry._fields)))


def _key(name: str) -> str:
    key = "".join(each for each in name if each not in " -_")
    return key.casefold() if sum(map(str.isalpha, key)) >= _SHORTEST_IN_ANY_CASE else key


@cache
def _by_name() -> dict[str, Entry]:
    """A constraint whose name is its definition needs no looking up, and keeps the spelling that is typed."""
    return {
        _key(name): entry
        for entry in library()
        for name in (entry.name, *entry.other_names.split(";"))
        if name and name != entry.definition
    }


def looked_up(name: str) -> Entry | None:
    return _by_name().get(_key(name.strip()))


def searched(words: str) -> list[Entry]:
    """Find the constraints that have every one of some words in their name, definition, meaning or source.

    One whose very name they are comes first.
    """
    wanted, named = words.casefold().split(), looked_up(words)
    found = [
        entry
        for entry in library()
        if entry == named or all(each in " ".join(entry).casefold() for each in wanted)
    ]
    return sorted(
        found, key=lambda entry: entry != named and entry.name.casefold() != words.strip().casefold()
    )
