"""The optimum as a shortest path, by Dijkstra's algorithm.

Costs are whole numbers of any size, so a ranking is just weights that are very far apart. A node is a state
of the machine at a site of the word. Its arcs are sorted by cost, and each is looked at only when all
cheaper paths have been, so a candidate that is worse than the optimum is never built.
"""

from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple, TypeAlias

from workbench.core.ot.automaton.heard import Heard
from workbench.core.ot.automaton.machine import Arc, Machine, Path, Word
from workbench.core.ot.automaton.tables import START

_MOST_REMEMBERED = 50_000  # lists of exits

# The cheapest arcs from one node to another: their cost, what they add to the node's number, and themselves.
Exit = tuple[int, int, list[Arc]]
_Ways = dict[
    int, list[tuple[int, list[Arc]]]
]  # for each node, the nodes and arcs by which it is best reached
_Tail: TypeAlias = "tuple[Arc, _Tail] | None"


class Best(NamedTuple):
    """The cheapest paths through a word."""

    cost: int
    end: int
    ways: _Ways

    @property
    def path(self) -> Path:
        """This is one of them."""
        path, node = [], self.end
        while node != START:
            node, arcs = self.ways[node][0]
            path.append(arcs[0])
        return path[::-1]

    def outputs(self, most: int, *, syllabified: bool = False) -> list[Path]:
        """Return a path for each different output among them, up to a limit."""
        endings: dict[tuple[object, ...], int] = {}  # Each way in which an output ends gets a number.
        tails: dict[int, dict[int, _Tail]] = {}
        waiting: list[tuple[int, int, _Tail]] = [(self.end, -1, None)]
        for node, ending, tail in waiting:
            for before, arcs in self.ways[node]:
                known = tails.setdefault(before, {})
                for arc in arcs:
                    key = arc.sound, syllabified and arc.edit.symbol.role, ending
                    longer = ending if arc.sound is None else endings.setdefault(key, len(endings))
                    if longer not in known and len(known) < most:
                        known[longer] = arc, tail
                        waiting.append((before, longer, known[longer]))
        return [list(_arcs(tail)) for tail in tails[START].values()]


def _arcs(tail: _Tail) -> Iterator[Arc]:
    while tail:
        arc, tail = tail
        yield arc


class Search:
    """The shortest paths under some weights, none of which is negative."""

    def __init__(self, machine: Machine, weights: Sequence[int]) -> None:
        self._machine, self._weights = machine, weights
        self._of_profiles = list(map(self._price, machine.profiles))
        # A site's arcs are known by their identity, which is safe because the machine keeps them alive.
        self._priced: dict[int, list[tuple[int, Arc]]] = {}
        self._remembered: dict[tuple[int, int], list[Exit]] = {}

    def _price(self, marks: Iterable[int]) -> int:
        return sum(map(self._weights.__getitem__, marks))

    def best(self, word: Word, heard: Heard | None = None) -> Best | None:
        """Find the optima for an input or, given a heard form, its best parses. There may be none."""
        if len(self._remembered) > _MOST_REMEMBERED:
            self._remembered.clear()
        size = self._machine.size
        # A node's number is made of the site, how many segments of the heard form are said, and the state.
        layer = size * (len(heard.segments) + 1 if heard else 1)
        costs: dict[int, int] = {}
        ways: _Ways = {}
        # Each list of exits waits here under the cost of the path through the next one to be tried.
        waiting: list[tuple[int, int, int, int, list[Exit], int]] = [(0, 0, 0, 0, [(0, START, [])], 0)]
        finish, end = layer * len(word), 0
        while waiting:
            cost, before, offset, place, exits, base = heappop(waiting)
            if end and cost > costs[end]:
                break
            _, step, arcs = exits[place]
            if (place := place + 1) < len(exits):
                heappush(waiting, (base + exits[place][0], before, offset, place, exits, base))
            if (node := offset + step) in costs:
                if costs[node] == cost:
                    ways[node].append((before, arcs))
                continue
            costs[node], ways[node] = cost, [(before, arcs)] if arcs else []
            if node >= finish:
                end = node
                continue
            site, state = word[node // layer], node % size
            for own, offset in ((site.insertions, node - state), (site.arcs, node - state + layer)):
                if (
                    exits := self._fitting(own, state, heard, node % layer // size)
                    if heard
                    else self.exits(own, state)
                ):
                    heappush(waiting, (cost + exits[0][0], node, offset, 0, exits, cost))
        return Best(costs[end], end, ways) if end else None

    def exits(self, arcs: Sequence[Arc], state: int) -> list[Exit]:
        """List where some of a site's arcs lead from a state, the cheapest first."""
        if (exits := self._remembered.get(key := (id(arcs), state))) is None:
            if id(arcs) not in self._priced:
                self._priced[id(arcs)] = [(self._price(each.edit.marks), each) for each in arcs]
            exits = self._remembered[key] = self._new_exits(self._priced[id(arcs)], state, 0)
        return exits

    def _fitting(self, arcs: Sequence[Arc], state: int, heard: Heard, said: int) -> list[Exit]:
        priced = [(self._price(each.edit.marks), each) for each in heard.fitting(arcs, said)]
        return self._new_exits(priced, state, self._machine.size)

    def _new_exits(self, priced: Iterable[tuple[int, Arc]], state: int, for_a_sound: int) -> list[Exit]:
        (targets, profiles), exits = self._machine.row(state), dict[int, Exit]()
        for cost, arc in priced:
            if step := targets[arc.column]:
                cost += self._of_profiles[profiles[arc.column]]
                step += 0 if arc.sound is None else for_a_sound
                if (known := exits.get(step)) is None or cost < known[0]:
                    exits[step] = cost, step, [arc]
                elif cost == known[0]:
                    known[2].append(arc)
        return sorted(exits.values())
