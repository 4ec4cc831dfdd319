"""Which moves are possible in a state of the parser, and what each costs, as the schemas say.

The schemas decide where an action is allowed. What it then does to the open node, and how a rule names it,
is in a module for S, one for VP, and one for the other phrases. Each module has `packet`, which names a
node's packet; `due`, the only actions that can follow one that was left half done; and two tables,
`ATTACHMENTS` and `OTHER_ACTIONS`.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from types import ModuleType
from typing import NamedTuple

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import Cell, Reading
from workbench.core.parsifal.grammar.licences import clause, phrases, verb_phrase
from workbench.core.parsifal.grammar.licences.phrases import Lookahead, lookahead
from workbench.core.parsifal.grammar.nodes import Move, Node, Op
from workbench.core.parsifal.grammar.schemas import Pattern, Revisions, Test, endowment

__all__ = ["Licences", "Lookahead", "licences_of", "lookahead", "packet_of"]

# Between rules that match equally well, or derivations that cost the same, the earlier action wins.
_TIE_BREAKING_ORDER = {
    op: place
    for place, op in enumerate((Op.ATTACH, Op.OPEN, Op.SHIFT, Op.SWITCH, Op.INSERT, Op.TRACE, Op.CLOSE))
}
_REMEMBERED = 30_000  # answers in each cache, so that a long corpus cannot fill the memory
_NOTHING = (Reading(""),)  # what a schema tests beyond the last word


def _module(node: Node) -> ModuleType:
    return {"S": clause, "VP": verb_phrase}.get(node.cat, phrases)


@lru_cache(maxsize=_REMEMBERED)
def packet_of(node: Node) -> str:
    """Name the packet of rules that is active at a node."""
    return str(_module(node).packet(node))


class _Priced(NamedTuple):
    pattern: Pattern
    name: str  # of its schema
    cost: float


def _pass(tests: Iterable[Test], tested: object) -> bool:
    return all(test.passes(tested) for test in tests)


class Licences:
    """One learner's schemas, with the user's revisions, ready to be asked."""

    def __init__(self, name: str, revisions: Revisions) -> None:
        given = endowment(name)
        self.costs = {each: revisions.price(each, given) for each in given.costs}
        self._schemas: dict[str, list[_Priced]] = defaultdict(list)  # by phrase
        self._constraints: dict[tuple[str, str], list[_Priced]] = defaultdict(list)  # by phrase and action
        for schema in given.schemas:
            for pattern in schema.patterns() if schema.name not in revisions.off else ():
                priced = _Priced(
                    pattern, schema.name, revisions.price_of(schema, given) if pattern.priced else 0
                )
                if schema.constraint:
                    self._constraints[pattern.phrase, pattern.action].append(priced)
                else:
                    self._schemas[pattern.phrase].append(priced)
        remembered = lru_cache(maxsize=_REMEMBERED)
        self.moves = remembered(self._moves)
        self._at = remembered(self._patterns_at)
        self._attaching = remembered(self._attachments)
        self._others = remembered(self._other_moves)

    def _moves(self, node: Node, first: Cell, second: Lookahead) -> tuple[Move, ...]:
        """List every possible move, in the order that breaks ties: by kind of action, then cheapest first."""
        moves: list[Move] = []
        for at, reading in enumerate(first.readings):
            found = self._attaching(node, reading, second.phrase)
            guess = first.costs[at] if first.costs else 0
            moves += [replace(each, cost=each.cost + guess) for each in found] if guess else found
        # A null element was put there to be attached, and nothing else may be done with it.
        if not (first.readings and first.readings[0].null):
            # Only a clause, which may switch it, needs the first cell in full.
            moves += self._others(
                node, first if node.cat == "S" and not node.subject else _outline(first), second
            )
        moves.sort(key=lambda each: (_TIE_BREAKING_ORDER[each.op], each.cost))
        return tuple(moves)

    def _patterns_at(self, node: Node) -> tuple[list[_Priced], list[_Priced]]:
        """Find the attachments, and then the other actions, whose tests of the node are passed."""
        module = _module(node)
        due = module.due(node)
        found = [
            each
            for each in self._schemas[node.cat]
            if (not due or each.pattern.action in due) and _pass(each.pattern.node, node)
        ]
        attaching = [each for each in found if each.pattern.action in module.ATTACHMENTS]
        return attaching, [each for each in found if each.pattern.action not in module.ATTACHMENTS]

    def _attachments(self, node: Node, reading: Reading, phrase_follows: bool) -> tuple[Move, ...]:
        second, found = Lookahead(phrase=phrase_follows), dict[str, Move | None]()
        for each in self._at(node)[0]:
            pattern = each.pattern
            if (
                pattern.action not in found
                and _pass(pattern.first, reading)
                and _pass(pattern.second, second)
            ):
                move = _module(node).ATTACHMENTS[pattern.action](node, packet_of(node), reading)
                found[pattern.action] = move and self._judged(move, each, node, reading)
        return tuple(filter(None, found.values()))

    def _other_moves(self, node: Node, first: Cell, second: Lookahead) -> tuple[Move, ...]:
        found: dict[str, Move | None] = {}
        for each in self._at(node)[1]:
            if _pass(each.pattern.second, second):
                for move in _other_action(each.pattern, node, first, second):
                    if move.key not in found:
                        found[move.key] = self._judged(move, each, node, _NOTHING[0])
        return tuple(filter(None, found.values()))

    def _judged(self, move: Move, licence: _Priced, node: Node, reading: Reading) -> Move | None:
        """Give a move the cost of its schema and of each constraint that it violates, unless one forbids it."""
        costs = {licence.name: licence.cost}
        for pattern, name, cost in self._constraints.get((node.cat, licence.pattern.action), ()):
            if _pass(pattern.first, reading) and _pass(pattern.node, node) and _pass(pattern.move, move):
                costs[name] = cost
        total = sum(costs.values())
        return (
            None
            if total == math.inf
            else replace(move, context=packet_of(node), cost=total, schemas=tuple(costs))
        )


def _other_action(pattern: Pattern, node: Node, first: Cell, second: Lookahead) -> Iterator[Move]:
    """Take an action with those readings of the first cell that pass a schema's tests, if any do."""
    passed = [each for each in first.readings or _NOTHING if _pass(pattern.first, each)]
    if passed:
        yield from _module(node).OTHER_ACTIONS[pattern.action](node, packet_of(node), first, second, passed)


@lru_cache(maxsize=_REMEMBERED)
def _outline(cell: Cell) -> Cell:
    """Keep only what decides which phrases a cell could begin, so that many words share their moves."""
    readings = (
        Reading(
            each.cat,
            each.cls if each.cat in ("P", "Adv") else "",
            each.form,
            case=each.case if each.cat == "NP" else "",
            wh=each.wh,
        )
        for each in cell.readings
    )
    return Cell(tuple(dict.fromkeys(readings)))


@lru_cache(maxsize=4)
def licences_of(name: str, revisions: Revisions) -> Licences:
    """Return the licences of one of the `ENDOWMENTS`. They are shared, since they get faster with use."""
    return Licences(name, revisions)
