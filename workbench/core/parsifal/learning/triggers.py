"""Setting base parameters from unambiguous triggers, by a margin of votes."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from workbench.core.parsifal.grammar.features import Cell
from workbench.core.parsifal.grammar.licences import Licences
from workbench.core.parsifal.grammar.licences.verb_phrase import CLAUSES
from workbench.core.parsifal.grammar.nodes import Move, Op, Side
from workbench.core.parsifal.grammar.schemas import MARKED
from workbench.core.parsifal.parser.state import State, apply, moves_at, start

LONGEST_TRIGGER = 10  # words
_WEAK = 1  # the weight of a vote for an order that movement could have produced
_STRONG = 5  # the weight of any other vote
_GIVEN = 100 * _STRONG  # the weight of a value that the grammar started with
_MAJORITY = 2  # A value is reversed when it is outvoted by more than this many to one.
_STATES = 1500  # a sentence with more partial analyses than this is too ambiguous to be a trigger

Analysis = frozenset[Side]  # the parameter values that one derivation needs


def _basic(move: Move) -> bool:
    """Tell whether a move is unmarked and moves nothing.

    Inserting “you” passes, since a command is a rival analysis of a statement.
    """
    if move.child and move.child.cat == "S":
        # The only basic clause is one that the verb is known to select, which violates no constraint.
        return move.child.kind in CLAUSES and move.side is not None and len(move.schemas) == 1
    return move.cost < MARKED and move.op not in (Op.SHIFT, Op.SWITCH, Op.TRACE)


@lru_cache(maxsize=2000)
def analyses(licences: Licences, words: tuple[Cell, ...]) -> frozenset[Analysis]:
    """Find every set of values under which a statement is a basic clause, or none if it is too ambiguous."""
    found = set()
    todo: list[tuple[State, Analysis]] = [(start("."), frozenset())]
    seen = set(todo)
    while todo:
        state, taken = todo.pop()
        if state.node is None:
            found.add(taken)
            continue
        for move in filter(_basic, moves_at(licences, state, words)):
            side = move.side
            if side and any(
                each.parameter == side.parameter and each.before != side.before for each in taken
            ):
                continue
            if (after := apply(state, move, words)) is None:
                continue
            entry = (after, taken | {side} if side else taken)
            if entry not in seen:
                seen.add(entry)
                todo.append(entry)
        if len(seen) > _STATES:
            return frozenset()
    return frozenset(found)


class Votes:
    """A parameter takes the value of its first trigger, and changes when outvoted two to one."""

    def __init__(self, licences: Licences, sides: dict[str, bool]) -> None:
        self._licences, self._sides = licences, sides
        self._weights = Counter(dict.fromkeys(sides.items(), _GIVEN))
        self._given = set(sides)
        self._voted: set[tuple[int, str]] = set()
        self.triggers: Counter[str] = Counter()

    def count(self, index: int, words: tuple[Cell, ...]) -> list[str]:
        """Count a sentence's votes. Return the parameters whose value it reversed."""
        found = analyses(self._licences, words)
        reversed_ = []
        # Each vote depends on the values set before it, so the order is fixed, with the subject first.
        for name in sorted({side.parameter for each in found for side in each}, reverse=True):
            vote = self._vote(name, found)
            if vote is None or (index, name) in self._voted:
                continue
            self._voted.add((index, name))
            self.triggers[name] += 1
            self._weights[name, vote.before] += _WEAK if vote.weak else _STRONG
            current = self._sides.setdefault(name, vote.before)
            if self._weights[name, not current] > _MAJORITY * self._weights[name, current]:
                self._sides[name] = not current
                reversed_.append(name)
        return reversed_

    def overrule(self, values: Mapping[str, bool]) -> list[str]:
        """Set parameters beyond the reach of triggers, unless they were given. Return those reversed."""
        reversed_ = []
        for name, before in values.items():
            if name not in self._given:
                self._weights[name, before], self._weights[name, not before] = _GIVEN, 0
                self.triggers[name] = _GIVEN
                if self._sides.setdefault(name, before) != before:
                    self._sides[name] = before
                    reversed_.append(name)
        return reversed_

    def _vote(self, name: str, found: frozenset[Analysis]) -> Side | None:
        """Find the value that every analysis needs, given the other parameters. A rival cancels the vote."""
        compatible = [
            each
            for each in found
            if all(
                side.parameter == name or self._sides.get(side.parameter, side.before) == side.before
                for side in each
            )
        ]
        possible = [
            [side for side in each if side.parameter == name and not side.doubtful]
            for each in compatible or found
        ]
        values = {sides[0].before if sides else None for sides in possible}
        if len(values) != 1 or None in values:
            return None
        return Side(name, possible[0][0].before, any(all(side.weak for side in sides) for sides in possible))
