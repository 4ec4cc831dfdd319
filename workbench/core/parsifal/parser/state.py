"""The parser's state: a stack of open nodes and a buffer, of which three cells are visible."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from workbench.core.parsifal.grammar.features import END, Cell
from workbench.core.parsifal.grammar.licences import licensed, lookahead
from workbench.core.parsifal.grammar.nodes import Move, Node, Op, after_closing, needs_gap

Features = frozenset[str]
PLACES = ("1", "2", "3", "node", "above")  # the five cells of a pattern

_DERIVED = re.compile(r":(not?-|force|usual-|full|word$|unambiguous|common)")
_ATTACH, _OPEN, _SHIFT, _SWITCH, _CLOSE = Op.ATTACH, Op.OPEN, Op.SHIFT, Op.SWITCH, Op.CLOSE


class Stack(Struct, frozen=True, cache_hash=True, gc=False):
    """The open nodes under the current one."""

    node: Node
    below: "Stack | None"
    held: Cell | None  # the first cell, set aside during an attention shift
    above: Features  # what the current node's patterns may see of all this


class State(Struct, frozen=True, cache_hash=True, gc=False):
    node: Node | None  # None once the sentence is closed
    stack: Stack | None = None
    cells: tuple[Cell, ...] = ()  # what stands in the buffer before the unread words
    position: int = 0


def start(force: str) -> State:
    return State(Node("S", "root", force))


def padded(words: Sequence[Cell]) -> tuple[Cell, ...]:
    return (*words, END, END, END)


def window(state: State, words: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """The three visible cells. `words` are padded."""
    ahead = words[state.position : state.position + 3]
    return (state.cells + ahead)[:3] if state.cells else ahead


def moves_at(state: State, words: tuple[Cell, ...]) -> tuple[Move, ...]:
    first, second, _ = window(state, words)
    return licensed(state.node, first, lookahead(second))


def apply(state: State, move: Move, words: tuple[Cell, ...]) -> State | None:
    """The state after a move, or None if the buffer would overflow."""
    op, stack, cells, position = move.op, state.stack, state.cells, state.position
    if op is _ATTACH:
        if cells:
            return State(move.node, stack, cells[1:], position)
        return State(move.node, stack, cells, position + 1)
    if op is _OPEN:
        above = _above(move.node, stack.above if stack else _TOP)
        return State(move.child, Stack(move.node, stack, None, above), cells, position)
    if op is _CLOSE:
        if stack is None:
            return State(None, None, cells, position)
        if move.cell is not END:
            cells = (move.cell, *cells) if stack.held is None else (stack.held, move.cell, *cells)
        return (
            State(after_closing(stack.node, move.node), stack.below, cells, position)
            if len(cells) <= 3
            else None
        )
    if op is _SHIFT:
        held, cells, position = (
            (cells[0], cells[1:], position) if cells else (words[position], (), position + 1)
        )
        above = _above(move.node, stack.above if stack else _TOP)
        return State(move.child, Stack(move.node, stack, held, above), cells, position)
    cells = (cells[1], move.cell, *cells[2:]) if op is _SWITCH else (move.cell, *cells)
    return State(move.node, stack, cells, position) if len(cells) <= 3 else None


_TOP: Features = frozenset({"above:nothing"})


def snapshot(state: State, cells: tuple[Cell, ...]) -> Features:
    """Everything that a pattern can test."""
    return _node_features(state.node).union(
        state.stack.above if state.stack else _TOP,
        _cell_features(cells[0], 1),
        _cell_features(cells[1], 2),
        _cell_features(cells[2], 3),
    )


def salient(features: Features) -> Features:
    """Without the derived and negative features, which only diagnostic rules test."""
    return frozenset(each for each in features if not _DERIVED.search(each))


@lru_cache(maxsize=50_000)
def _cell_features(cell: Cell, place: int) -> Features:
    names = {f'"{cell.name}"'} if cell.name and place < 3 else set()
    for each in cell.readings:
        names |= {each.cat, each.cls, each.form, each.case, each.wh * "wh", each.topic * "topic"}
        if each.cat in ("N", "NP"):
            names |= {each.number, "" if each.cls in ("pro", "name") else "common"}
    cats = {each.cat for each in cell.readings}
    if cats & {"V", "Aux"}:
        names.add("verbal")
    if cats & {"Det", "N", "NP", "Adj"}:
        names.add("nominal")
    if len(cats) == 1:
        names.add("unambiguous")
    names.add("word" if cats else "end")
    # Patterns are conjunctions, so what a cell is not has to be a feature too.
    names |= {f"not-{name}" for name in ("N", "V", "verbal", "nominal", "fin") if name not in names and cats}
    return frozenset(f"{place}:{name}" for name in names if name)


def _wants(node: Node) -> set[str]:
    names = {f"wants-{label}" for frame in node.unfilled for label in frame}
    names.add("gap" if needs_gap(node) else "no-gap")
    if node.cat == "VP" and node.head:
        names.add("saturated" if node.open or () in node.unfilled else "unsaturated")
        names.add("usual-frame" if () in node.unfilled else "not-usual-frame")
        names.add("full" if node.unfilled == {()} else "not-full")
    return names


@lru_cache(maxsize=50_000)
def _node_features(node: Node) -> Features:
    names = _wants(node) if node.cat != "NP" else {"det" if node.det else "no-det"}
    names |= {node.kind, node.dot and f"after-{node.dot}", node.passive * "passive"}
    if node.result:
        names |= {node.result.number, node.result.cls, node.result.wh * "wh"}
    return frozenset(f"node:{name}" for name in names if name)


@lru_cache(maxsize=50_000)
def _above(parent: Node, higher: Features) -> Features:
    """The parent, and what the nearest clause above is waiting for."""
    names = {parent.cat}
    if parent.cat in ("S", "VP"):
        names |= _wants(parent) | {parent.kind, parent.force and f"force{parent.force}"}
        names.add("has-verb" if parent.head else "no-verb")
        if parent.cat == "VP" and not parent.head:
            names.add(f"after-{parent.selector}")
    else:
        names |= {
            name[6:]
            for name in higher
            if name[6:] not in ("S", "VP", "NP", "PP", "AP", "verb-due", "no-verb-due")
        }
    due = "above:verb-due" in higher or (parent.cat == "S" and not parent.head)
    names.add("verb-due" if due else "no-verb-due")
    return frozenset(f"above:{name}" for name in names if name)
