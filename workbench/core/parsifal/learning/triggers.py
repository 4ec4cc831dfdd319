"""Setting base parameters from unambiguous triggers, by a margin of votes."""

from collections import Counter
from functools import lru_cache

from workbench.core.parsifal.grammar.features import Cell
from workbench.core.parsifal.grammar.nodes import Move, Op, Side
from workbench.core.parsifal.parser.state import State, apply, moves_at, start

LONGEST_TRIGGER = 10  # words
_STRONG = 5  # the weight of an order that no movement could have produced
_STATES = 1500  # a sentence with more partial analyses than this is too ambiguous to be a trigger
# Which dependents stand on the same side as the object in a harmonic language.
_WITH_OBJECT = {"clause": True, "adposition": True, "auxiliary": False, "complementizer": False}

Analysis = frozenset[Side]


def harmonic(parameter: str, sides: dict[str, bool]) -> bool:
    """Whether a dependent should precede its head, for want of any evidence."""
    if parameter == "object":
        return not sides.get("auxiliary", not sides.get("adposition", False))
    return sides.get("object", False) == _WITH_OBJECT[parameter] if parameter in _WITH_OBJECT else True


def _basic(move: Move) -> bool:
    """Unmarked, and no transformation. A command is a rival analysis, so it counts."""
    if move.child and move.child.cat == "S":
        return move.cost < 0.25  # a clause that the verb is known to select
    return move.cost < 1 and move.op not in (Op.SHIFT, Op.SWITCH, Op.TRACE)


@lru_cache(maxsize=2000)
def analyses(words: tuple[Cell, ...]) -> frozenset[Analysis]:
    """The parameter values under which a statement is a basic clause; nothing if they are too many."""
    found = set()
    todo: list[tuple[State, Analysis]] = [(start("."), frozenset())]
    seen = set(todo)
    while todo:
        state, taken = todo.pop()
        if state.node is None:
            found.add(taken)
            continue
        for move in filter(_basic, moves_at(state, words)):
            side = move.side
            if side and any(
                each.parameter == side.parameter and each.before != side.before for each in taken
            ):
                continue
            if (after := apply(state, move, words)) and (
                entry := (after, taken | {side} if side else taken)
            ) not in seen:
                seen.add(entry)
                todo.append(entry)
        if len(seen) > _STATES:
            return frozenset()
    return frozenset(found)


class Votes:
    """A parameter takes the value of its first trigger, and changes when outvoted two to one."""

    def __init__(self, sides: dict[str, bool]) -> None:
        self._sides = sides
        self._weights = Counter(dict.fromkeys(sides.items(), 100 * _STRONG))
        self._voted: set[tuple[int, str]] = set()
        self.triggers: Counter[str] = Counter()

    def count(self, index: int, words: tuple[Cell, ...]) -> list[str]:
        """Count a sentence's votes. Returns the parameters whose value it reversed."""
        readings = analyses(words)
        reversed_ = []
        for name in sorted({side.parameter for each in readings for side in each}, reverse=True):
            vote = self._vote(name, readings)
            if vote is None or (index, name) in self._voted:
                continue
            self._voted.add((index, name))
            self.triggers[name] += 1
            self._weights[name, vote.before] += 1 if vote.weak else _STRONG
            current = self._sides.setdefault(name, vote.before)
            if self._weights[name, not current] > 2 * self._weights[name, current]:
                self._sides[name] = not current
                reversed_.append(name)
        return reversed_

    def _vote(self, name: str, readings: frozenset[Analysis]) -> Side | None:
        """The value that every analysis needs, given the other parameters. Any rival cancels the vote."""
        compatible = [
            each
            for each in readings
            if all(
                side.parameter == name or self._sides.get(side.parameter, side.before) == side.before
                for side in each
            )
        ]
        possible = [[side for side in each if side.parameter == name] for each in compatible or readings]
        values = {sides[0].before if sides else None for sides in possible}
        if len(values) != 1 or None in values:
            return None
        return Side(name, possible[0][0].before, any(all(side.weak for side in sides) for sides in possible))
