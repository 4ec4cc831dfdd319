"""The search for a derivation, in learning and for a rejected sentence. The parser never searches."""

from collections.abc import Callable, Iterable, Sequence
from heapq import heapify, heappop, heappush
from typing import Any, NamedTuple

from workbench.core.parsifal.grammar.features import Cell
from workbench.core.parsifal.grammar.licences import Licences, Lookahead, lookahead
from workbench.core.parsifal.grammar.nodes import Move, Node, Op
from workbench.core.parsifal.parser.state import State, apply, moves_at, window

Moves = Callable[[Node, Cell, Lookahead], Sequence[Move]]
Trail = list[tuple[State, Move]]  # the moves of a derivation, each with the state before it

_BREADTH = 50  # states explored at each word, which keeps the search linear in sentence length
_BEAM = 3  # how much more than the cheapest way to take a word another may cost
_TRIES_PER_MOVE = 20  # how long `follow` may backtrack
_TAKING, _FINISHING = (Op.ATTACH, Op.SHIFT), (Op.ATTACH, Op.CLOSE)


class Derivation(NamedTuple):
    force: str
    moves: list[Move]
    used: Sequence[int] = ()  # the rules that fired, if it is the parser's own


class Prices(dict[int, float]):
    """What each kind of move costs. A price is worked out when the first move of its kind is met."""

    def __init__(self, price_of: Callable[[Move], float]) -> None:
        self._price_of = price_of

    def of(self, move: Move) -> float:
        if (price := self.get(move.kind)) is None:
            price = self[move.kind] = self._price_of(move)
        return price + move.guess


def cheapest(
    starts: Iterable[State],
    words: tuple[Cell, ...],
    possible: Moves,
    prices: Prices,
    bound: float,
    effort: float = 1,
) -> Derivation | None:
    """Find the cheapest way to finish the sentence for less than `bound`, a word at a time.

    The search keeps to a beam at each word, which `effort` widens, so it can miss a derivation.
    """
    # An entry holds a cost, a serial number that breaks ties, a state, the move to take there, and the
    # history. That is a linked list of the earlier moves, which ends in the force of the sentence.
    arrivals: list[tuple[float, int, State, Move | None, Any]] = [
        (0.0, at, state, None, state.node and state.node.force) for at, state in enumerate(starts)
    ]
    serial, beam = len(arrivals), _BEAM * effort
    while heap := arrivals:
        heapify(heap)
        arrivals, seen, limit, room = [], set(), bound, _BREADTH * effort
        while heap:
            cost, _, before, move, history = heappop(heap)
            if cost >= limit:
                break
            state = apply(before, move, words) if move else before
            if state is None or state in seen:
                continue
            history = (move, history) if move else history
            if state.node is None:
                return _unwound(history)
            seen.add(state)
            # Once the room is used up, nothing more is begun, and what is open is only brought to an end.
            if (crowded := len(seen) > room) and arrivals:
                break
            first, second, _third = window(state, words)
            unread = not state.cells
            for each in possible(state.node, first, lookahead(second)):
                price = prices.get(each.kind)
                if (total := cost + (prices.of(each) if price is None else price + each.guess)) >= limit:
                    continue
                serial += 1
                if unread and each.op in _TAKING:
                    arrivals.append((total, serial, state, each, history))
                    limit = min(limit, total + beam)
                elif not crowded or each.op in _FINISHING:
                    heappush(heap, (total, serial, state, each, history))
        arrivals = [each for each in arrivals if each[0] < limit]
    return None


def _unwound(history: Any) -> Derivation:
    moves = []
    while isinstance(history, tuple):
        move, history = history
        moves.append(move)
    return Derivation(history, moves[::-1])


def follow(
    licences: Licences,
    state: State,
    words: tuple[Cell, ...],
    length: int,
    wanted: Callable[[int, Move], bool],
) -> Trail:
    """Retrace a known derivation of `length` moves, or as much of it as these words allow.

    `wanted` tells whether a move could be the one at some place in the derivation. If several could, they
    are tried depth first.
    """
    longest: Trail = []
    trail: Trail = []
    todo = [
        (0, state, each) for each in reversed(moves_at(licences, state, words)) if length and wanted(0, each)
    ]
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
                for each in reversed(moves_at(licences, after, words))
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
