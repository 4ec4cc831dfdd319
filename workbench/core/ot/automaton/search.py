"""The optimum as a shortest path, by Dijkstra's algorithm.

Costs are whole numbers of any size, so a ranking is just weights that are very far apart. A node is a state
of the machine at a site of the word. Its arcs are sorted by cost, and each is looked at only when all
cheaper paths have been, so a candidate that is worse than the optimum is never built.
"""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from math import inf
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from workbench.core.ot.automaton.heard import Heard
from workbench.core.ot.automaton.machine import Arc, Arcs, Machine, Path, Word, price_of
from workbench.core.ot.automaton.outlook import Outlook
from workbench.core.ot.automaton.tables import START

# Once a search has met so many nodes, and one more for every few states, it pays to look ahead.
_PATIENCE, _STATES_FOR_A_NODE = 60, 4
_ROUNDING = 1 + 2**-42  # A sum of a thousand floats is within this of the truth.
_LARGEST_FLOAT = 2**1000
_BYTES_FOR_AN_EXIT = 250

# The cheapest arcs from one node to another: their cost, what they add to the node's number, and their own
# numbers. There are millions of these, and Python's collector need not visit tuples that hold only numbers.
Exit = tuple[int, int, tuple[int, ...]]
# For each node, these are the nodes and arcs by which it is best reached.
_Ways = dict[int, list[tuple[int, tuple[int, ...]]]]
_Priced = Sequence[tuple[int, Arc]]  # each arc with what its faithfulness marks cost
_Tail: TypeAlias = "tuple[Arc, _Tail] | None"


class Best(NamedTuple):
    """The cheapest paths through a word."""

    cost: int
    end: int
    ways: _Ways
    arcs: Sequence[Arc]  # by their numbers

    @property
    def path(self) -> Path:
        """This is one of them."""
        path, node = [], self.end
        while node != START:
            node, arcs = self.ways[node][0]
            path.append(self.arcs[arcs[0]])
        return path[::-1]

    def outputs(self, most: int, *, syllabified: bool = False) -> list[Path]:
        """Return a path for each different output among them, up to a limit."""
        endings: dict[tuple[object, ...], int] = {}  # Each way in which an output ends gets a number.
        tails: dict[int, dict[int, _Tail]] = {}
        waiting: list[tuple[int, int, _Tail]] = [(self.end, -1, None)]
        for node, ending, tail in waiting:
            for before, arcs in self.ways[node]:
                known = tails.setdefault(before, {})
                for arc in map(self.arcs.__getitem__, arcs):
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
        self._machine, self._weights, self._ceilings = machine, weights, [0, *sorted(weights), inf]
        self._of_profiles = [price_of(each, weights) for each in machine.profiles]
        self._outlook, self._exits = Outlook(machine, weights), 0
        self._priced: dict[Arcs, _Priced] = {}
        # Each list of exits is complete up to the ceiling that is kept with it.
        self._remembered: dict[tuple[Arcs, int], tuple[float, Sequence[Exit]]] = {}

    @property
    def bytes(self) -> int:
        """This is roughly how much it remembers."""
        return _BYTES_FOR_AN_EXIT * self._exits + self._outlook.bytes

    def best(self, word: Word, heard: Heard | None = None, bound: float = inf) -> Best | None:
        """Find the optima for an input or, given a heard form, its best parses. There may be none.

        If some candidate is known to cost no more than `bound`, the search is quicker.
        """
        size, ceiling = self._machine.size, self._ceiling(bound)
        # A node's number is made of the site, how many segments of the heard form are said, and the state.
        layer = size * (len(heard.segments) + 1 if heard else 1)
        costs: dict[int, int] = {}
        ways: _Ways = {}
        # Each list of exits waits here under the cost of the path through the next one to be tried.
        waiting: list[tuple[int, int, int, int, Sequence[Exit], int]] = [(0, 0, 0, 0, [(0, START, ())], 0)]
        finish, end = layer * len(word), 0
        # Looking ahead knows nothing of a heard form, and needs the greatest weight to fit in a float.
        patience = (
            inf if heard or self._ceilings[-2] > _LARGEST_FLOAT else _PATIENCE + size // _STATES_FOR_A_NODE
        )
        to_come: Callable[[int], float] | None = None
        limit = inf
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
            if len(costs) > patience:
                to_come, patience = self._outlook.to_come(word).item, inf
                limit = to_come(START) * _ROUNDING
                ceiling = min(ceiling, self._ceiling(limit))
            if to_come and cost + to_come(node) > limit:
                continue
            site, state = word[node // layer], node % size
            for own, offset in ((site.insertions, node - state), (site.arcs, node - state + layer)):
                if heard:
                    fitting = heard.fitting(own, node % layer // size)
                    exits = self._new_exits(
                        [(price_of(each.edit.marks, self._weights), each) for each in fitting],
                        state,
                        inf,
                        size,
                    )
                else:
                    exits = self.exits(own, state, ceiling)
                if to_come:
                    exits = [each for each in exits if cost + each[0] + to_come(offset + each[1]) <= limit]
                if exits:
                    heappush(waiting, (cost + exits[0][0], node, offset, 0, exits, cost))
        return Best(costs[end], end, ways, self._machine.arcs) if end else None

    def _ceiling(self, bound: float) -> float:
        """Return the least cost of a constraint that alone passes the bound. No optimum violates one."""
        return next((each for each in self._ceilings if each > bound), inf)

    def exits(self, arcs: Arcs, state: int, ceiling: float = inf) -> Sequence[Exit]:
        """List where some arcs lead from a state, cheapest first. Any at the ceiling may be missing."""
        if (known := self._remembered.get((arcs, state))) and known[0] >= ceiling:
            return known[1]
        if arcs not in self._priced:
            priced = ((price_of(each.edit.marks, self._weights), each) for each in arcs.every)
            self._priced[arcs] = sorted(priced, key=itemgetter(0))
        exits = self._new_exits(self._priced[arcs], state, ceiling, 0)
        self._exits += 1 + len(exits)
        self._remembered[arcs, state] = ceiling, exits
        return exits

    def _new_exits(self, priced: _Priced, state: int, ceiling: float, for_a_sound: int) -> Sequence[Exit]:
        """Keep the cheapest arcs to each target. With a ceiling, they must come in the order of their prices.

        An arc that says a segment adds `for_a_sound` to the node's number, to move on through a heard form.
        """
        targets, profiles = self._machine.row(state)
        of_profiles, exits = self._of_profiles, dict[int, Exit]()
        for cost, arc in priced:
            if cost >= ceiling:
                break
            if (step := targets[arc.column]) and (marked := of_profiles[profiles[arc.column]]) < ceiling:
                cost, step = cost + marked, step if arc.sound is None else step + for_a_sound
                if (known := exits.get(step)) is None or cost < known[0]:
                    exits[step] = cost, step, (arc.number,)
                elif cost == known[0]:
                    exits[step] = cost, step, (*known[2], arc.number)
        return tuple(sorted(exits.values()))
