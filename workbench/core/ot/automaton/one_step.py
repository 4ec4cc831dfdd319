"""Gen for Harmonic Serialism over segments: every candidate that is one change away from the latest input.

Marks are counted by the machine of the parallel Gen. A candidate is a faithful beginning of a path, one edit,
and a faithful ending, and the beginnings and endings are shared. Building syllables is not a step.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from workbench.core.ot.automaton.gen_and_con import Blueprint, con_of
from workbench.core.ot.automaton.machine import Arc, Morphemes, Site, one_root
from workbench.core.ot.automaton.tables import START
from workbench.core.ot.violations import Violations
from workbench.core.phonology.features import Feature
from workbench.core.phonology.inventory import Class
from workbench.core.phonology.likeness import Segments
from workbench.core.phonology.notation import read_definition

_CLUSTERS = "*[onset][onset]|[coda][coda]"

# A candidate's marks are one number, with a field for each constraint, so that adding them is one operation.
Marks = int
_FIELD = np.dtype("<u2")
_BITS = 8 * _FIELD.itemsize
_CACHED_ENDINGS = 256

Arcs = tuple[Arc, ...]
Pieces = tuple[Arcs, Arcs, Arcs]  # of a path: the beginning, the edit if there is one, and the ending
_Move = tuple[Marks, Arcs, int, int]  # an edit, with the site and the state to which it leads


class StepSize(NamedTuple):
    """What counts as one change, beside an insertion, a swap or a fusion."""

    deletable: Class
    whole_segments: bool  # A segment may change many features at once, though it could change them in turn.
    free: tuple[Feature, ...] = ()  # These go along with any change.


class _Endings(dict[int, list[tuple[Marks, Arcs]]]):
    """For each state, this holds the best faithful paths from one site to the end of a word.

    A step leaves the rest of its word alone, so the next step can use most of these again.
    """

    # The endings that follow a site are a key of the cache, so they are compared by identity.
    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]

    def __init__(self, gen: "OneStep", site: Site | None, later: "_Endings | None") -> None:
        self._gen, self._later = gen, later
        self._arcs = gen.faithful(site) if site else []

    def __missing__(self, state: int) -> list[tuple[Marks, Arcs]]:
        if (later := self._later) is None:
            return [(0, ())]
        (targets, marking), found = self._gen.con.machine.row(state), dict[Marks, Arcs]()
        for arc in self._arcs:
            if target := targets[arc.column]:
                own = self._gen.profiles[marking[arc.column]]
                for marks, rest in later[target]:
                    found[marks + own] = arc, *rest
        self[state] = best = self._gen.best(found)
        return best


class OneStep:
    def __init__(self, blueprint: Blueprint, size: StepSize) -> None:
        self._size, self._constraints = size, len(blueprint.definitions)
        # An input may be several steps from simple syllables. So Gen builds any, and keeps the simplest.
        if blueprint.operations.syllables == "simple":
            blueprint = blueprint._replace(
                definitions=(*blueprint.definitions, read_definition(_CLUSTERS, blueprint.inventory, {})),
                operations=blueprint.operations._replace(syllables="complex"),
            )
        self.con = con_of(blueprint)
        self.profiles = list(map(_packed, self.con.machine.profiles))
        # The top bit of each field survives a subtraction just where the field has no fewer marks.
        self._tops = _packed(range(self._constraints + 1)) << _BITS - 1
        self._edits_at, self._becomes = cache(self._new_edits_at), cache(self._new_becomes)
        self.faithful = cache(lambda site: [each for each in site.arcs.every if each.edit.faithful])
        self._endings = lru_cache(_CACHED_ENDINGS)(lambda site, later: _Endings(self, site, later))

    def _new_becomes(self, segment: int) -> set[int]:
        """Find what a segment can become in one step. As a rule it may not pass over another on its way."""
        inventory, changeable = self.con.inventory, self.con.blueprint.operations.changeable
        counted = [inventory.values(each) for each in changeable if each not in self._size.free]

        def apart(one: int, other: int) -> set[int]:
            return {place for place, values in enumerate(counted) if values[one] != values[other]}

        others = {each: apart(segment, each) for each in inventory.reachable(segment, changeable)}
        return {
            goal
            for goal, changes in others.items()
            if self._size.whole_segments
            or not any(
                set() < some < changes and apart(each, goal) < changes for each, some in others.items()
            )
        }

    def _new_edits_at(self, site: Site, segment: int | None) -> list[tuple[Marks, int, Arcs, int]]:
        """List a site's edits, each with its marks, its column, and how many segments it uses up."""
        edits: list[tuple[Marks, int, Arcs, int]]
        edits = [(_packed(each.edit.marks), each.column, (each,), 0) for each in site.insertions.every]
        for arc in site.arcs.every if segment is not None else ():
            changes = arc.edit.symbol.action == "keep" and arc.sound in self._becomes(segment)
            if changes or (arc.edit.symbol.action == "delete" and segment in self._size.deletable):
                edits.append((_packed(arc.edit.marks), arc.column, (arc,), 1))
        return edits

    def clusters(self, marks: Marks) -> int:
        """Count the consonants that simple syllables have no room for, if Gen is to build only those."""
        return marks >> _BITS * self._constraints

    def _one_more_cluster(self, marks: Marks) -> Marks:
        """Return the smallest marks that have more clusters than these. Clusters are the highest field."""
        return (self.clusters(marks) + 1) << (_BITS * self._constraints)

    def simplest(self, marked: Iterable[Marks], simple: Marks) -> list[Marks]:
        """Keep the marks that have no more clusters than the `simple` ones."""
        return list(filter(self._one_more_cluster(simple).__gt__, marked))

    def unbounded(self, marked: Iterable[Marks]) -> list[Marks]:
        """Of the marks with the fewest clusters, keep those that no others harmonically bound."""
        every, tops = sorted(marked), self._tops  # Marks that bound others are smaller, and so come first.
        kept, too_many = every[:1], self._one_more_cluster(every[0])
        for marks in every[1:]:
            if marks >= too_many:
                break
            raised = marks | tops
            for other in kept:
                if (raised - other) & tops == tops:
                    break
            else:
                kept.append(marks)
        return kept

    def best(self, parses: dict[Marks, Arcs]) -> list[tuple[Marks, Arcs]]:
        if len(parses) <= 1:
            return list(parses.items())
        return [(each, parses[each]) for each in self.unbounded(parses)]

    def candidates(self, segments: Segments, morphemes: Morphemes) -> dict[Marks, list[Pieces]]:
        """Group the paths by their marks, with the faithful ones first."""
        machine, profiles = self.con.machine, self.profiles
        word, row = machine.word(segments, morphemes), machine.row
        joins = machine.operations.swaps or machine.operations.fuses
        endings = [self._endings(None, None)]
        for site in reversed(word):
            endings.append(self._endings(site, endings[-1]))
        endings.reverse()
        paths: dict[Marks, list[Pieces]] = {marks: [((), (), arcs)] for marks, arcs in endings[0][START]}
        beginnings: dict[int, dict[Marks, Arcs]] = {START: {0: ()}}
        for place, (site, segment) in enumerate(zip(word, (None, *segments, None), strict=True)):
            faithful, edits = self.faithful(site), self._edits_at(site, segment)
            further: dict[int, dict[Marks, Arcs]] = {}
            for state, parses in beginnings.items():
                targets, marking = row(state)
                moves: list[_Move] = [
                    (own + profiles[marking[column]], arcs, place + used, target)
                    for own, column, arcs, used in edits
                    if (target := targets[column])
                ]
                if joins and 0 < place < len(segments):
                    two = word[place : place + 2], segments[place - 1 : place + 1]
                    moves += self._of_two(*two, place, state)
                for before, begun in self.best(parses):
                    for own, arcs, onward, target in moves:
                        for after, ended in endings[onward][target]:
                            paths.setdefault(before + own + after, []).append((begun, arcs, ended))
                    for arc in faithful:
                        if target := targets[arc.column]:
                            marks = before + profiles[marking[arc.column]]
                            further.setdefault(target, {})[marks] = *begun, arc
            beginnings = further
        return paths

    def _of_two(self, sites: Sequence[Site], segments: Segments, place: int, state: int) -> Iterator[_Move]:
        """Yield each way for two neighbours to swap, with no other change, or to fuse."""
        row = self.con.machine.row

        def taking(site: Site, swapping: str, other: int, fusing: str) -> list[Arc]:
            actions = ((each, each.edit.symbol.action) for each in site.arcs.every)
            return [
                arc for arc, action in actions if action == fusing or (action, arc.sound) == (swapping, other)
            ]

        firsts, seconds = (
            taking(sites[0], "swap", segments[1], "fuse"),
            taking(sites[1], "swapped", segments[0], "fused"),
        )
        for arcs in product(firsts, seconds):
            marks, target = 0, state
            for arc in arcs:
                targets, marking = row(target)
                marks += _packed(arc.edit.marks) + self.profiles[marking[arc.column]]
                if not (target := targets[arc.column]):
                    break
            else:
                yield marks, arcs, place + len(arcs), target

    def table(self, rows: Sequence[Marks]) -> Violations:
        """Set out the marks with a column for each constraint."""
        length = (self._constraints + 1) * _FIELD.itemsize
        table = np.frombuffer(b"".join([each.to_bytes(length, "little") for each in rows]), _FIELD)
        return table.reshape(len(rows), -1)[:, : self._constraints].astype(np.int32)


def _packed(constraints: Sequence[int]) -> Marks:
    """Give one mark to each of these constraints."""
    return sum(1 << _BITS * each for each in constraints)


def after(segments: Segments, morphemes: Morphemes, pieces: Pieces) -> tuple[Segments, Morphemes]:
    """Return the next input, in which an inserted segment has joined the morpheme before it."""
    begun, edit, ended = pieces
    if not edit:
        return segments, morphemes
    # The beginning and the ending each have an arc for the edge of the word.
    start, end = len(begun) - 1, len(segments) - len(ended) + 1
    sounds = tuple(each.sound for each in edit if each.sound is not None)
    own = morphemes[start:end] or morphemes[max(0, start - 1) :][:1] or one_root(1)
    # Only a swap gives two sounds, and each takes its morpheme along.
    own = own[::-1] if sounds[1:] else own[: len(sounds)]
    return segments[:start] + sounds + segments[end:], morphemes[:start] + own + morphemes[end:]
