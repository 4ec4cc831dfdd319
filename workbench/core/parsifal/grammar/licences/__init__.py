"""The innate part of the grammar: which actions are possible in a state, and how marked each is.

No word order is stated here. Every dependent is licensed on both sides of its head, and the move
names the parameter value that it would take for granted.
"""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import Cell, Reading
from workbench.core.parsifal.grammar.licences import clause, phrases, verb_phrase
from workbench.core.parsifal.grammar.licences.phrases import Next, next_kind
from workbench.core.parsifal.grammar.nodes import Move, Node, Op

__all__ = ["Next", "licensed", "next_kind", "packet_of"]


_MODULES = {"S": clause, "VP": verb_phrase}


@lru_cache(maxsize=50_000)
def packet_of(node: Node) -> str:
    """The name of the packet of rules that is active at a node."""
    return str(_MODULES.get(node.cat, phrases).packet(node))


@lru_cache(maxsize=50_000)
def licensed(node: Node, first: Cell, second: Next) -> tuple[Move, ...]:
    """Every possible move, given the first cell and the kind of thing in the second."""
    moves = []
    for each in _moves(node, first, second):
        if first.prices and each.reading is not None:
            each = replace(each, cost=each.cost + first.prices[first.readings.index(each.reading)])
        # What is not spoken was put there to be attached, and nothing else may be done with it.
        if each.op == Op.ATTACH or not (first.readings and first.readings[0].null):
            moves.append(each)
    return tuple(sorted(moves, key=lambda each: (each.op, each.cost)))


def _moves(node: Node, first: Cell, second: Next) -> Iterator[Move]:
    for reading in first.readings:
        yield from _attachments(node, reading, second.phrase)
    # Only a clause, which may switch it, needs the first cell in full.
    yield from _other_moves(node, first if node.cat == "S" else _outline(first), second)


@lru_cache(maxsize=20_000)
def _outline(cell: Cell) -> Cell:
    """As much of a cell as decides which phrases it could begin, so that many words share their moves."""
    readings = (
        Reading(each.cat, each.cls if each.cat in ("P", "Adv") else "", wh=each.wh) for each in cell.readings
    )
    return Cell(tuple(dict.fromkeys(readings)))


@lru_cache(maxsize=50_000)
def _other_moves(node: Node, first: Cell, second: Next) -> tuple[Move, ...]:
    return tuple(_MODULES.get(node.cat, phrases).other_moves(node, packet_of(node), first, second))


@lru_cache(maxsize=50_000)
def _attachments(node: Node, reading: Reading, phrase_follows: bool) -> tuple[Move, ...]:
    module = _MODULES.get(node.cat, phrases)
    return tuple(module.attachments(node, packet_of(node), reading, Next(phrase=phrase_follows)))
