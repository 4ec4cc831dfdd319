"""Gen and all the constraints as one automaton, and an input as the choices that it offers that automaton."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from workbench.core.ot.automaton.edits import Edit, Slot, Symbol, edits_of
from workbench.core.ot.automaton.legality import legality
from workbench.core.ot.automaton.operations import Operations
from workbench.core.ot.automaton.tables import DEAD, START, Product, Table, TooManyStates, alike
from workbench.core.ot.automaton.watchers import watcher
from workbench.core.phonology.definition import Definition, Morpheme
from workbench.core.phonology.inventory import Inventory
from workbench.core.phonology.patterns import EDGE, Letter


class Arc(NamedTuple):
    """An edit, with its column in the machine's tables."""

    number: int  # its place in the machine's `arcs`
    column: int
    edit: Edit
    sound: int | None  # the segment that it adds to the output


@dataclass(frozen=True, eq=False)
class Arcs:
    """Some arcs, of which a path takes one. They are known by their identity, which is quick to look up."""

    every: tuple[Arc, ...]

    @cached_property
    def by_sound(self) -> dict[int | None, list[Arc]]:
        found: dict[int | None, list[Arc]] = {None: []}
        for arc in self.every:
            found.setdefault(arc.sound, []).append(arc)
        return found


@dataclass(frozen=True, eq=False)
class Site:
    """One segment of an input, or either of its edges. A path takes any insertions, and then one arc."""

    insertions: Arcs
    arcs: Arcs


Word = tuple[Site, ...]
Path = Sequence[Arc]
Morphemes = tuple[tuple[int, Morpheme], ...]  # for each segment, the number and the kind of its morpheme


def one_root(length: int) -> Morphemes:
    """Return the morphemes of a word that is a bare root of so many segments."""
    return ((0, "root"),) * length


def gaps_before(morphemes: Morphemes) -> Iterator[Morpheme]:
    """Say where a segment inserted before each would stand: in a morpheme, at a boundary, or at the edge."""
    for previous, this in zip([None, *morphemes], morphemes, strict=False):
        yield this[1] if this == previous else "boundary" if previous else ""


def price_of(marks: Iterable[int], weights: Sequence[int]) -> int:
    """Add up the weights of some marks, each of which is given as its constraint."""
    return sum(map(weights.__getitem__, marks))


@contextmanager
def _blamed_on(constraint: int) -> Iterator[None]:
    try:
        yield
    except TooManyStates as error:
        error.constraint = constraint
        raise


class Machine:
    """A definition of None gives no marks. If there would be too many states, this raises TooManyStates."""

    def __init__(
        self, inventory: Inventory, definitions: Sequence[Definition | None], operations: Operations
    ) -> None:
        self.inventory, self.definitions, self.operations = inventory, definitions, operations
        faithfulness = tuple(each if each and each.kind != "markedness" else None for each in definitions)
        self._edits = edits_of(inventory, faithfulness, operations)
        symbols = self._edits.symbols
        automata = {}
        for place, each in enumerate(definitions):
            if each and each.pattern and each.kind != "Max":  # The context of Max is in the input.
                with _blamed_on(place):
                    automata[place] = watcher(each.pattern, place, symbols)
        legal = legality(symbols, operations)
        # Symbols that no automaton tells apart share a column.
        effects = np.vstack([table for each in (legal, *automata.values()) for table in each])
        columns, samples = alike(effects.T)
        self._columns = dict(zip(symbols, columns.tolist(), strict=True))
        self._product = Product.of(legal.on(samples))
        # The largest go last, so that one of them is blamed if there are too many states.
        for place in sorted(automata, key=lambda each: len(automata[each].targets)):
            with _blamed_on(place):
                self._product = self._product.times(automata[place].on(samples), place)
        self._product = self._product.minimal()
        self.size, self.profiles = len(self._product.targets), self._product.marks
        self.arcs: list[Arc] = []  # those that have been needed so far
        self._insertions = cache(lambda within: self._arcs(self._edits.inserting(within)))
        self._consuming = cache(lambda *slots: self._arcs(self._edits.consuming(*slots)))
        self.row, self._site = cache(self._row), cache(self._new_site)

    def _row(self, state: int) -> tuple[list[int], list[int]]:
        """For each column, give the next state, and the marks on the way as a place in `profiles`."""
        return self._product.targets[state].tolist(), self._product.profiles[state].tolist()

    def columns(self, columns: Sequence[int]) -> tuple[Table, Table]:
        """Give the same for all the states, with a row for each of some columns."""
        return self._product.targets.T[columns], self._product.profiles.T[columns]

    @property
    def gives_marks(self) -> bool:
        """This is true if some watched constraint marks some sequence of edits."""
        used = np.unique(self._product.profiles[self._product.targets != DEAD]).tolist()
        return any(map(self.profiles.__getitem__, used))

    def may_become(self, segment: int, output: int) -> bool:
        return output in self._edits.outputs(segment)

    def word(self, segments: Sequence[int], morphemes: Morphemes) -> Word:
        """Turn an input into a site for each of its segments, and one for each edge."""
        guards = self._guards(segments, [kind for _, kind in morphemes])
        slots = [*map(Slot, segments, (kind for _, kind in morphemes), guards)]
        neighbours: list[Slot | None] = [None] * (len(slots) + 2)
        if self.operations.swaps or self.operations.fuses:
            neighbours[1:-1] = slots
        within = gaps_before(morphemes)
        return self._edges[0], *map(self._site, neighbours, slots, neighbours[2:], within), self._edges[1]

    @cached_property
    def _edges(self) -> tuple[Site, Site]:
        begin, end = (self._arcs([Edit(each)]) for each in (Symbol("begin"), Symbol("end")))
        return Site(Arcs(()), begin), Site(self._insertions(""), end)

    def _new_site(self, before: Slot | None, slot: Slot, after: Slot | None, within: Morpheme) -> Site:
        return Site(self._insertions(within), self._consuming(before, slot, after))

    def _arcs(self, edits: Iterable[Edit]) -> Arcs:
        first = len(self.arcs)
        self.arcs += (
            Arc(number, self._columns[each.symbol], each, each.symbol.sound)
            for number, each in enumerate(edits, first)
        )
        return Arcs(tuple(self.arcs[first:]))

    def _guards(self, segments: Sequence[int], morphemes: Sequence[Morpheme]) -> list[tuple[int, ...]]:
        """For each segment of an input, find the Max constraints that protect it."""
        guards: list[tuple[int, ...]] = [()] * len(segments)
        for constraint, each in self._edits.of_kind("Max"):
            fits = [
                segment in each.segments and each.morpheme in ("", morpheme)
                for segment, morpheme in zip(segments, morphemes, strict=True)
            ]
            if each.pattern:
                letters = (
                    Letter("kept", segment, focus=fit) for segment, fit in zip(segments, fits, strict=True)
                )
                places = [first - 1 for first, _ in each.pattern.spans([EDGE, *letters, EDGE])]
            else:
                places = [place for place, fit in enumerate(fits) if fit]
            for place in places:
                guards[place] += (constraint,)
        return guards

    def marks(self, path: Path) -> tuple[int, ...]:
        """Count a candidate's marks, in the order of the constraints."""
        marks, state = [0] * len(self.definitions), START
        for _, column, edit, _ in path:
            targets, profiles = self.row(state)
            for constraint in edit.marks + self.profiles[profiles[column]]:
                marks[constraint] += 1
            state = targets[column]
        return tuple(marks)
