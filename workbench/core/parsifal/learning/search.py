"""The careful learner's search for a derivation. The parser itself never searches."""

import heapq
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from workbench.core.parsifal.grammar.features import Cell
from workbench.core.parsifal.grammar.nodes import Move, Node
from workbench.core.parsifal.parser.state import State, apply, moves_at, window

CostOfMove = Callable[[Move], float]
Trail = list[tuple[State, Move]]  # the moves of a derivation, each with the state before it

_BREADTH = 100  # states explored at each word, which keeps the search linear in sentence length
_BEAM = 5.0  # how much more than the best state at its word another may cost
_TRIES_PER_MOVE = 20  # how long `follow` may backtrack


class Derivation(NamedTuple):
    force: str
    moves: list[Move]
    cost: float


def cheapest(
    starts: Iterable[State], words: tuple[Cell, ...], cost_of: CostOfMove, bound: float, effort: int = 1
) -> Derivation | None:
    """Find the cheapest way to finish the sentence for less than `bound`, by uniform-cost search.

    The search keeps to a beam at each word, which `effort` widens, so it can miss a derivation.
    """
    # An entry holds a cost, a serial number that breaks ties, a state, the move to take there, and the
    # history. That is a linked list of the earlier moves, which ends in the force of the sentence.
    heap: list[tuple[float, int, State, Move | None, Any]] = [
        (0.0, at, state, None, state.node and state.node.force) for at, state in enumerate(starts)
    ]
    pushed = len(heap)
    seen: set[State] = set()
    room = [_BREADTH * effort] * len(words)
    ceiling = [bound] * len(words)
    costed: dict[tuple[Node, Cell, Cell], list[tuple[float, Move]]] = {}
    while heap:
        cost, _, before, move, history = heapq.heappop(heap)
        state = apply(before, move, words) if move else before
        if state is None or not room[state.position] or state in seen:
            continue
        history = (move, history) if move else history
        if state.node is None:
            return _unwound(history, cost)
        seen.add(state)
        room[state.position] -= 1
        limit = ceiling[state.position] = min(ceiling[state.position], cost + _BEAM * effort)
        first, second, _third = window(state, words)
        if (moves := costed.get((state.node, first, second))) is None:
            moves = [(cost_of(each), each) for each in moves_at(state, words)]
            costed[state.node, first, second] = moves
        for extra, each in moves:
            if cost + extra < limit:
                pushed += 1
                heapq.heappush(heap, (cost + extra, pushed, state, each, history))
    return None


def _unwound(history: Any, cost: float) -> Derivation:
    moves = []
    while isinstance(history, tuple):
        move, history = history
        moves.append(move)
    return Derivation(history, moves[::-1], cost)


def follow(state: State, words: tuple[Cell, ...], length: int, wanted: Callable[[int, Move], bool]) -> Trail:
    """Retrace a known derivation of `length` moves, or as much of it as these words allow.

    `wanted` tells whether a move could be the one at some place in the derivation. If several could, they
    are tried depth first.
    """
    longest: Trail = []
    trail: Trail = []
    todo = [(0, state, each) for each in reversed(moves_at(state, words)) if length and wanted(0, each)]
    for _ in range(_TRIES_PER_MOVE * length):
        if not todo or len(trail) == length:
            break
        depth, before, move = todo.pop()
        backtracking = depth < len(trail)
        if backtracking and len(trail) > len(longest):
            longest = trail.copy()
        trail[depth:] = [(before, move)]
        after = apply(before, move, words)
        if after and after.node and depth + 1 < length:
            todo += [
                (depth + 1, after, each)
                for each in reversed(moves_at(after, words))
                if wanted(depth + 1, each)
            ]
    return max(trail, longest, key=len)


def replay(state: State, words: tuple[Cell, ...], moves: Sequence[Move]) -> Trail:
    """Pair each move with the state before it, for a derivation that was made on these very words."""
    trail = []
    for move in moves:
        trail.append((state, move))
        state = apply(state, move, words) or state
    return trail


def same_step(moves: Sequence[Move]) -> Callable[[int, Move], bool]:
    """Make a test for `follow` that knows these moves again, even if the words have since gained readings."""

    def wanted(at: int, move: Move) -> bool:
        old = moves[at]
        if old.action != move.action or (old.reading is None and old.child != move.child):
            return False
        if old.reading is None or move.reading is None:
            return old.op is move.op and (
                old.item == move.item or old.action not in ("switch", "shift attention")
            )
        return old.reading.core == move.reading.core

    return wanted
