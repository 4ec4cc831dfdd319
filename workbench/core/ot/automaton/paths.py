"""All the paths of a machine through one word, for the questions that one shortest path cannot answer."""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import le

from workbench.core.errors import InputError
from workbench.core.ot.automaton.heard import Heard
from workbench.core.ot.automaton.machine import Arc, Machine, Path, Word
from workbench.core.ot.automaton.tables import START
from workbench.core.ot.evaluation.lattice import Gen, Lattice, Move, State

MOST_ARCS = 300_000


class Paths:
    """The candidates for an input or, given a heard form, its parses. There must be at least one."""

    def __init__(self, machine: Machine, word: Word, heard: Heard | None = None) -> None:
        self._machine, self._word, self._heard = machine, word, heard
        self._arcs: list[Arc] = []  # A piece of a lattice is the character with an arc's number, from 1.
        self._counted = cache(self._count)

    def lattice(self) -> Lattice:
        return self._lattice(unbounded=False)

    def unbounded(self) -> list[Path]:
        """List a path for each set of marks that no other candidate harmonically bounds."""
        spelled, _ = self._lattice(unbounded=True).shortlist(())
        return [[self._arcs[ord(each) - 1] for each in path] for path in spelled]

    def _lattice(self, *, unbounded: bool) -> Lattice:
        def moves(state: State) -> Sequence[Move]:
            found = list(self._moves(*state[1:]))
            return _unbounded(found) if unbounded else found

        self._arcs.clear()
        return Lattice.of(Gen((0, 0, 0, START), moves))

    def _moves(self, place: int, said: int, state: int) -> Iterator[Move]:
        site, heard = self._word[place], self._heard
        targets, profiles = self._machine.row(state)
        for arcs, onward in ((site.insertions, place), (site.arcs, place + 1)):
            for arc in heard.fitting(arcs, said) if heard else arcs.every:
                if target := targets[arc.column]:
                    now = said + (heard is not None and arc.sound is not None)
                    marks = self._counted(arc.edit.marks, profiles[arc.column])
                    node = None if onward == len(self._word) else (onward + now, onward, now, target)
                    self._arcs.append(arc)
                    yield Move(chr(len(self._arcs)), marks, node)
        if len(self._arcs) > MOST_ARCS:
            raise InputError(f"following all its candidates takes more than {MOST_ARCS:,} arcs")

    def _count(self, own: tuple[int, ...], profile: int) -> tuple[int, ...]:
        marks = own + self._machine.profiles[profile]
        return tuple(map(marks.count, range(len(self._machine.definitions))))


def _unbounded(moves: list[Move]) -> list[Move]:
    """Of the moves to one state, keep those that no other bounds. Segments that are alike so share an arc."""
    kept: dict[State | None, list[Move]] = {}
    for move in sorted(moves, key=lambda each: sum(each.marks)):
        rivals = kept.setdefault(move.target, [])
        if not any(all(map(le, each.marks, move.marks)) for each in rivals):
            rivals.append(move)
    return [move for rivals in kept.values() for move in rivals]
