"""The innate part of the grammar: which actions are possible in a state, and how marked each is.

The licences play the part of the paper's X-bar conventions. No word order is stated in them: every
dependent is licensed on both sides of its head, and the move names the parameter value that it would
take for granted.

There is a module for S, one for VP, and one for the other phrases. Each has the same three functions:
`packet` names a node's packet, `attachments` lists the ways to attach a reading of the first cell, and
`other_moves` lists everything else.
"""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import Cell, Reading
from workbench.core.parsifal.grammar.licences import clause, phrases, verb_phrase
from workbench.core.parsifal.grammar.licences.phrases import Lookahead, lookahead
from workbench.core.parsifal.grammar.nodes import Move, Node, Op

__all__ = ["Lookahead", "licensed", "lookahead", "packet_of"]

# Between rules that match equally well, or derivations that cost the same, the earlier action wins.
TIE_BREAKING_ORDER = (Op.ATTACH, Op.OPEN, Op.SHIFT, Op.SWITCH, Op.INSERT, Op.TRACE, Op.CLOSE)

_MODULES = {"S": clause, "VP": verb_phrase}


@lru_cache(maxsize=50_000)
def packet_of(node: Node) -> str:
    """Name the packet of rules that is active at a node."""
    return str(_MODULES.get(node.cat, phrases).packet(node))


@lru_cache(maxsize=50_000)
def licensed(node: Node, first: Cell, second: Lookahead) -> tuple[Move, ...]:
    """List every possible move, in the order that breaks ties and, for one kind of action, cheapest first."""
    moves = []
    for each in _moves(node, first, second):
        if first.costs and each.reading is not None:
            each = replace(each, cost=each.cost + first.costs[first.readings.index(each.reading)])
        # A null element was put there to be attached, and nothing else may be done with it.
        if each.op is Op.ATTACH or not (first.readings and first.readings[0].null):
            moves.append(each)
    return tuple(sorted(moves, key=lambda each: (TIE_BREAKING_ORDER.index(each.op), each.cost)))


def _moves(node: Node, first: Cell, second: Lookahead) -> Iterator[Move]:
    for reading in first.readings:
        yield from _attachments(node, reading, second.phrase)
    # Only a clause, which may switch it, needs the first cell in full.
    yield from _other_moves(node, first if node.cat == "S" else _outline(first), second)


@lru_cache(maxsize=20_000)
def _outline(cell: Cell) -> Cell:
    """Keep only what decides which phrases a cell could begin, so that many words share their moves."""
    readings = (
        Reading(each.cat, each.cls if each.cat in ("P", "Adv") else "", wh=each.wh) for each in cell.readings
    )
    return Cell(tuple(dict.fromkeys(readings)))


@lru_cache(maxsize=50_000)
def _other_moves(node: Node, first: Cell, second: Lookahead) -> tuple[Move, ...]:
    return tuple(_MODULES.get(node.cat, phrases).other_moves(node, packet_of(node), first, second))


@lru_cache(maxsize=50_000)
def _attachments(node: Node, reading: Reading, phrase_follows: bool) -> tuple[Move, ...]:
    module = _MODULES.get(node.cat, phrases)
    return tuple(module.attachments(node, packet_of(node), reading, Lookahead(phrase=phrase_follows)))
