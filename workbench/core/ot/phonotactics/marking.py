"""A constraint as an automaton that reads words, and the marks that it gives them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import InputError
from workbench.core.ot.automaton.edits import Symbol
from workbench.core.ot.automaton.tables import START, Automaton
from workbench.core.ot.automaton.watchers import watcher
from workbench.core.ot.phonotactics.word_list import Rows, WordList
from workbench.core.phonology.inventory import Inventory
from workbench.core.phonology.notation import read_definition
from workbench.core.phonology.patterns import Pattern

Marks = NDArray[np.int16]  # a row for each word, and a column for each constraint
_CACHED_MARKERS = 1024
_CELLS_AT_A_TIME = 2**16  # So many stay in the processor's cache.


@dataclass(frozen=True, eq=False)
class Marker:
    pattern: Pattern
    automaton: Automaton  # Its columns are the symbols of `Rows`.


def symbols_of(inventory: Inventory) -> list[Symbol]:
    """A word is a candidate that keeps every segment. To delete no segment is to do nothing: a blank."""
    kept = (Symbol("keep", each) for each in range(len(inventory)))
    return [*kept, Symbol("begin"), Symbol("end"), Symbol("delete")]


@lru_cache(maxsize=_CACHED_MARKERS)
def marker_of(text: str, inventory: Inventory, classes: tuple[tuple[str, str], ...]) -> Marker:
    definition = read_definition(text, inventory, dict(classes))
    if definition.kind != "markedness" or not definition.pattern:
        raise InputError("a word list has no inputs to be faithful to, so only markedness can be weighed")
    if definition.needs_syllables:
        raise InputError("the words are not divided into syllables; write the segments, as in *C{C,#}")
    return Marker(definition.pattern, watcher(definition.pattern, 0, symbols_of(inventory)))


@lru_cache(maxsize=_CACHED_MARKERS)
def marks_in(words: WordList, marker: Marker | None) -> NDArray[np.int16]:
    """Count one constraint's marks in each word of a list."""
    return marks_of([marker], words.rows)[:, 0]


def marks_of(markers: Sequence[Marker | None], rows: Rows) -> Marks:
    """All the automata read all the words in step. A marker of None gives no marks."""
    marks = np.zeros((len(rows), len(markers)), np.int16)
    if not (automata := {place: each.automaton for place, each in enumerate(markers) if each}):
        return marks
    width = next(iter(automata.values())).targets.shape[1]
    sizes = [each.targets.size for each in automata.values()]
    # A state is known by the place where its row begins, in one long table for them all.
    firsts = np.cumsum([0, *sizes[:-1]])
    targets = np.concatenate(
        [each.targets.ravel() * width + first for each, first in zip(automata.values(), firsts, strict=True)]
    )
    given = np.concatenate([each.marks.ravel() for each in automata.values()]).astype(np.int16)
    for start in range(0, len(rows), step := max(1, _CELLS_AT_A_TIME // len(automata))):
        states, counts = firsts + START * width, np.int16(0)
        for symbols in rows[start : start + step].T:
            arcs = states + symbols[:, None]
            states, counts = targets.take(arcs), counts + given.take(arcs)
        marks[start : start + step, list(automata)] = counts
    return marks
