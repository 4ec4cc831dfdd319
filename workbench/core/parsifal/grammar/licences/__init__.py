"""Which moves are possible in a state of the parser, and what each costs, as the schemas say.

The schemas decide where an action is allowed. What it then does to the open node, and how a rule names it,
is in a module for S, one for VP, and one for the other phrases. Each module has `packet`, which names a
node's packet; `due`, the only actions that can follow one that was left half done; and two tables,
`ATTACHMENTS` and `OTHER_ACTIONS`.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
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
_REMEMBERED = 10_000  # answers in each cache, so that a long corpus cannot fill the memory
# The actions whose moves depend on what the cells hold. The moves of any other are worked out once.
_LOOKING = ("open NP", "open PP", "open S rel", "open S run-on", "shift attention", "switch")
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
    firm: bool
    bit: int  # A set of patterns is the bits of an int.


def _pass(tests: Iterable[Test], tested: object) -> bool:
    for test in tests:  # noqa: SIM110  (This is the innermost loop, and a generator would double its time.)
        if not test.passes(tested):
            return False
    return True


class Licences:
    """One learner's schemas, with the user's revisions, ready to be asked.

    Tests of the node, of a reading and of the second cell are each made once, and then combined.
    """

    def __init__(self, name: str, revisions: Revisions) -> None:
        given = endowment(name)
        self.costs = {each: revisions.price(each, given) for each in given.costs}
        self._patterns: list[_Priced] = []
        self._schemas: dict[str, list[_Priced]] = defaultdict(list)  # by phrase
        self._constraints: dict[tuple[str, str], list[_Priced]] = defaultdict(list)  # by phrase and action
        for schema in (each for each in given.schemas if each.name not in revisions.off):
            for pattern in schema.patterns():
                cost = revisions.price_of(schema, given) if pattern.priced else 0
                self._patterns.append(
                    priced := _Priced(pattern, schema.name, cost, schema.firm, 1 << len(self._patterns))
                )
                if schema.constraint:
                    self._constraints[pattern.phrase, pattern.action].append(priced)
                else:
                    self._schemas[pattern.phrase].append(priced)
        constraints = [each for listed in self._constraints.values() for each in listed]
        self._on_attachments = sum(
            each.bit for each in constraints if each.pattern.action.startswith("attach")
        )
        self._on_other_actions = sum(each.bit for each in constraints) - self._on_attachments
        remembered = lru_cache(maxsize=_REMEMBERED)
        self._kinds: dict[object, Move] = {}
        self._node: Callable[[Node], Node] = remembered(lambda node: node)  # One copy is quick to compare.
        self.moves = remembered(self._moves)
        self._at = remembered(self._at_node)
        self._with_first = remembered(self._passed_by_reading)
        self._with_second = remembered(self._passed_by_second)
        self._attaching = remembered(self._attachments)

    def _moves(self, node: Node, first: Cell, second: Lookahead) -> tuple[Move, ...]:
        """List every possible move, in the order that breaks ties: by kind of action, then cheapest first."""
        at_node, passed = self._at(node), self._with_second(second)
        # The patterns that some reading of the first cell passes, and the constraints that all of them pass.
        by_any, by_all = 0, self._on_other_actions
        moves: list[Move] = []
        for at, reading in enumerate(first.readings or _NOTHING):
            by_any |= (by_reading := self._with_first(reading) & passed)
            by_all &= by_reading
            if attaching := by_reading & at_node.attaching:
                found = self._attaching(node, reading, attaching | by_reading & self._on_attachments)
                guess = first.costs[at] if first.costs else 0
                moves += [replace(each, guess=guess) for each in found] if guess else found
        if len(moves) > 1:
            moves.sort(key=_order)
        # A null element was put there to be attached, and nothing else may be done with it.
        # A schema needs one reading of the first cell to pass its tests, and a constraint needs them all to.
        if (others := by_any & at_node.others | by_all) and not (first.readings and first.readings[0].null):
            # Only a clause, which may switch it, needs the first cell in full.
            seen = first if second.phrase and node.cat == "S" else _outline(first)
            if (rest := at_node.moves.get(question := (others, seen, second))) is None:
                rest = at_node.moves[question] = self._other_moves(node, others, first, seen, second)
            moves += rest
        return tuple(moves)

    def _at_node(self, node: Node) -> "_AtNode":
        module, found = _module(node), _AtNode()
        due = module.due(node)
        for each in self._schemas[node.cat]:
            if (not due or each.pattern.action in due) and _pass(each.pattern.node, node):
                if each.pattern.action in module.ATTACHMENTS:
                    found.attaching |= each.bit
                else:
                    found.others |= each.bit
        return found

    def _passed_by_reading(self, reading: Reading) -> int:
        if reading.frames:  # No test asks about them, and verbs differ in little else.
            return self._with_first(replace(reading, frames=frozenset()))
        return sum(each.bit for each in self._patterns if _pass(each.pattern.first, reading))

    def _passed_by_second(self, second: Lookahead) -> int:
        return sum(each.bit for each in self._patterns if _pass(each.pattern.second, second))

    def _listed(self, bits: int) -> Iterator[_Priced]:
        """Yield the patterns of a set, from the lowest bit up, which is their order in the file."""
        while bits:
            yield self._patterns[(bits & -bits).bit_length() - 1]
            bits &= bits - 1

    def _attachments(self, node: Node, reading: Reading, patterns: int) -> list[Move]:
        found: dict[str, Move | None] = {}
        for each in self._listed(patterns & ~self._on_attachments):
            if (action := each.pattern.action) not in found:
                move = _module(node).ATTACHMENTS[action](node, packet_of(node), reading)
                found[action] = move and self._judged(move, each, node, patterns)
        return list(filter(None, found.values()))

    def _other_moves(
        self, node: Node, patterns: int, whole: Cell, first: Cell, second: Lookahead
    ) -> list[Move]:
        """List the moves that attach nothing. `first` is as much of the `whole` cell as they depend on."""
        found: dict[str, Move] = {}
        module, made = _module(node), self._at(node).made
        constraints = patterns & self._on_other_actions
        for each in self._listed(patterns ^ constraints):
            action = each.pattern.action
            question = (
                (each.bit, constraints, first, second) if action in _LOOKING else (each.bit, constraints)
            )
            if (moves := made.get(question)) is None:
                passed = [reading for reading in whole.readings if self._with_first(reading) & each.bit]
                taken = module.OTHER_ACTIONS[action](node, packet_of(node), first, second, passed)
                moves = made[question] = [self._judged(move, each, node, constraints) for move in taken]
            for move in filter(None, moves):
                found.setdefault(move.key, move)
        return sorted(found.values(), key=_order)

    def _judged(self, move: Move, licence: _Priced, node: Node, passed: int) -> Move | None:
        """Price a move by its schema and the constraints that it violates. Give None if one forbids it."""
        borne = {licence.name: licence}
        for each in self._constraints.get((node.cat, licence.pattern.action), ()):
            if each.bit & passed and _pass(each.pattern.node, node) and _pass(each.pattern.move, move):
                borne[each.name] = each
        cost = fading = 0.0
        for each in borne.values():
            cost += each.cost
            fading += 0 if each.firm else each.cost
        if cost == math.inf:
            return None
        context, names = packet_of(node), tuple(borne)
        kind = (context, move.key, names, move.side, move.reading and move.reading.case)
        # Many thousands of moves are kept, so those of one kind share their strings.
        if (like := self._kinds.get(kind)) is None:
            like = replace(
                move, context=context, kind=len(self._kinds), cost=cost, fading=fading, schemas=names
            )
            self._kinds[kind] = like
        return replace(
            like,
            node=self._node(move.node),
            reading=move.reading,
            child=move.child and self._node(move.child),
            cell=move.cell,
        )


@dataclass(slots=True)
class _AtNode:
    """The patterns whose tests a node passes, and the moves that have been made from it."""

    attaching: int = 0
    others: int = 0
    made: dict[object, list[Move | None]] = field(default_factory=dict)  # by one pattern
    moves: dict[object, list[Move]] = field(default_factory=dict)  # by a set of patterns


def _order(move: Move) -> tuple[int, float]:
    return _TIE_BREAKING_ORDER[move.op], move.cost + move.guess


@lru_cache(maxsize=_REMEMBERED)
def _outline(cell: Cell) -> Cell:
    """Keep only what decides which phrases a cell could begin, so that many words share their moves."""
    readings = (
        Reading(each.cat, each.cls if each.cat in ("P", "Adv") else "", wh=each.wh, clitic=each.clitic)
        for each in cell.readings
    )
    return Cell(tuple(dict.fromkeys(readings)))


@lru_cache(maxsize=4)
def licences_of(name: str, revisions: Revisions) -> Licences:
    """Return the licences of one of the `ENDOWMENTS`. They are shared, since they get faster with use."""
    return Licences(name, revisions)
