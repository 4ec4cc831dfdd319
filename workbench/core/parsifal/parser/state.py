"""The parser's state: a stack of open nodes and a buffer, of which three cells are visible."""

import re
import sys
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from workbench.core.parsifal.grammar.features import END, Cell
from workbench.core.parsifal.grammar.licences import Licences, lookahead
from workbench.core.parsifal.grammar.nodes import SATURATED, Move, Node, Op, after_closing
from workbench.core.parsifal.grammar.rules import Features

BUFFER_SIZE = 3
_REMEMBERED = 20_000  # answers in each cache

# The features that are negative or follow from others, which `initial_pattern` leaves out.
_DERIVED = re.compile(r":(not?-|force|usual-|full|word$|unambiguous|common)")
_NOTHING_ABOVE: Features = frozenset({"above:nothing"})
# Looking a member up in an enum is slow, and `apply` runs at every step.
_ATTACH, _OPEN, _SHIFT, _SWITCH, _CLOSE = Op.ATTACH, Op.OPEN, Op.SHIFT, Op.SWITCH, Op.CLOSE


class Stack(Struct, frozen=True, cache_hash=True, gc=False):
    """The open nodes under the current one."""

    node: Node
    below: "Stack | None"
    held: Cell | None  # the first cell, set aside during an attention shift
    verb_due: bool  # one of them is a clause that still lacks its verb phrase


class State(Struct, frozen=True, cache_hash=True, gc=False):
    """The paper's instantaneous description of the parser. It is immutable, so a move can be tried freely."""

    node: Node | None  # the current node; None once the sentence is closed
    stack: Stack | None = None
    cells: tuple[Cell, ...] = ()  # what stands in the buffer before the unread words
    position: int = 0  # the number of words read


def start(force: str) -> State:
    return State(Node("S", "root", force))


def padded(words: Sequence[Cell]) -> tuple[Cell, ...]:
    """Add empty cells after the last word, so that the buffer can always be filled."""
    return (*words, END, END, END)


def window(state: State, words: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """Return the three visible cells of the buffer. `words` must be padded."""
    ahead = words[state.position : state.position + BUFFER_SIZE]
    return (state.cells + ahead)[:BUFFER_SIZE] if state.cells else ahead


def moves_at(licences: Licences, state: State, words: tuple[Cell, ...]) -> tuple[Move, ...]:
    """List the moves that are licensed in a state, whether or not they have rules."""
    assert state.node is not None
    first, second, _ = window(state, words)
    return licences.moves(state.node, first, lookahead(second))


def apply(state: State, move: Move, words: tuple[Cell, ...]) -> State | None:
    """Return the state after a move, or None if the buffer would overflow."""
    op, stack, cells, position = move.op, state.stack, state.cells, state.position
    if op is _ATTACH:
        if cells:
            return State(move.node, stack, cells[1:], position)
        return State(move.node, stack, cells, position + 1)
    if op is _OPEN:
        return State(move.child, _pushed(move.node, stack, None), cells, position)
    if op is _SHIFT:
        if cells:
            held, cells = cells[0], cells[1:]
        else:
            held, position = words[position], position + 1
        return State(move.child, _pushed(move.node, stack, held), cells, position)
    node = move.node
    if op is _CLOSE:
        if stack is None:
            return State(None, None, cells, position)
        if move.cell is not END:  # A finished NP, PP or AP drops into the buffer, behind any word set aside.
            cells = (move.cell, *cells) if stack.held is None else (stack.held, move.cell, *cells)
        node, stack = after_closing(stack.node, node), stack.below
    elif op is _SWITCH:
        cells = (cells[1], move.cell, *cells[2:])
    else:  # Insert a word or a trace.
        cells = (move.cell, *cells)
    return State(node, stack, cells, position) if len(cells) <= BUFFER_SIZE else None


def _pushed(node: Node, stack: Stack | None, held: Cell | None) -> Stack:
    return Stack(
        node, stack, held, (stack is not None and stack.verb_due) or (not node.head and node.cat == "S")
    )


def snapshot(state: State, cells: tuple[Cell, ...]) -> Features:
    """Collect the features of the five cells, which are all that a pattern can test."""
    return _node_features(state.node).union(
        _features_above(state.stack),
        _cell_features(cells[0], 1),
        _cell_features(cells[1], 2),
        _cell_features(cells[2], 3),
    )


def initial_pattern(features: Features) -> Features:
    """Make a new rule's pattern from a snapshot. Derived and negative features are for diagnostic rules."""
    return frozenset(each for each in features if not _DERIVED.search(each))


@lru_cache(maxsize=_REMEMBERED)
def _cell_features(cell: Cell, place: int) -> Features:
    names = {f'"{cell.name}"'} if cell.name and place < BUFFER_SIZE else set()
    for each in cell.readings:
        names |= {
            each.cat,
            each.cls,
            each.form,
            each.case,
            "wh" if each.wh else "",
            "topic" if each.topic else "",
        }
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
    return _features(place, names)


def _wants(node: Node) -> set[str]:
    """Name the complements and the gap that a node is still waiting for."""
    names = {f"wants-{label}" for label in node.wants}
    names.add("gap" if node.gap else "no-gap")
    if node.cat == "VP" and node.head:
        names.add("saturated" if node.open or node.usual_frame else "unsaturated")
        names.add("usual-frame" if node.usual_frame else "not-usual-frame")
        names.add("full" if node.unfilled == SATURATED else "not-full")
    return names


@lru_cache(maxsize=_REMEMBERED)
def _node_features(node: Node) -> Features:
    names = _wants(node) if node.cat != "NP" else {"det" if node.det else "no-det"}
    names |= {node.kind, node.dot and f"after-{node.dot}", "passive" if node.passive else ""}
    if node.result:
        names |= {node.result.number, node.result.cls, "wh" if node.result.wh else ""}
    return _features("node", names)


def _features_above(stack: Stack | None) -> Features:
    """Describe the parent, and what the nearest clause or verb phrase above is waiting for."""
    if stack is None:
        return _NOTHING_ABOVE
    parent = stack.node.cat
    while stack.below and stack.node.cat not in ("S", "VP"):
        stack = stack.below
    return _described_above(parent, stack.node, stack.verb_due)


@lru_cache(maxsize=_REMEMBERED)
def _described_above(parent: str, clause: Node, verb_due: bool) -> Features:
    names = {parent, clause.kind, clause.force and f"force{clause.force}", *_wants(clause)}
    names |= {"has-verb" if clause.head else "no-verb", "verb-due" if verb_due else "no-verb-due"}
    if clause.cat == "VP" and not clause.head:
        names.add(f"after-{clause.selector}")
    return _features("above", names)


def _features(place: object, names: Iterable[str]) -> Features:
    """Prefix names with their place. Many thousands of sets are kept, so they share their strings."""
    return frozenset([sys.intern(f"{place}:{name}") for name in names if name])
