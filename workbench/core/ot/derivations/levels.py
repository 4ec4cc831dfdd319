"""Rankings for several levels that differ as little as possible.

Two levels differ by the fewest constraints that must move to turn one ranking into the other. Every other
constraint has one place for both. So RCD runs once over all the levels' ERCs, with a column for each
constraint that stays, and a column on either side for each that moves.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from workbench.core.ot.bits import set_of
from workbench.core.ot.erc import Ercs, minimal_conflict, rank
from workbench.core.ot.hierarchy import Hierarchy


class Move(NamedTuple):
    """A constraint has another place at this level than at the one before."""

    level: int
    constraint: int


Moves = frozenset[Move]


def _joined(ercs: Sequence[Ercs], moves: Moves) -> tuple[Ercs, list[list[int]]]:
    """Return the ERCs of all the levels, and each level's column for each constraint."""
    w, losers, columns = list(ercs[0].w), list(ercs[0].l), [list(range(len(ercs[0].w)))]
    offsets = list(accumulate(each.count for each in ercs))
    for level, own in enumerate(ercs[1:], 1):
        columns.append(columns[-1].copy())
        for constraint in range(len(own.w)):
            if (level, constraint) in moves:
                columns[level][constraint] = len(w)
                w.append(0)
                losers.append(0)
            w[columns[level][constraint]] |= own.w[constraint] << offsets[level - 1]
            losers[columns[level][constraint]] |= own.l[constraint] << offsets[level - 1]
    return Ercs(offsets[-1], tuple(w), tuple(losers)), columns


def ranked(ercs: Sequence[Ercs], moves: Moves) -> tuple[Hierarchy, ...] | None:
    """Give each level a hierarchy that satisfies its ERCs, if these moves are enough."""
    joined, columns = _joined(ercs, moves)
    if not (whole := rank(joined)):
        return None
    return tuple(Hierarchy(tuple(map(whole.levels.__getitem__, own))).without_gaps for own in columns)


def _helpful(ercs: Sequence[Ercs], moves: Moves) -> list[Move]:
    """List further moves, one of which is needed to get rid of some conflict."""
    conflict, sides = set_of(minimal_conflict(_joined(ercs, moves)[0])), list[list[int]]()
    for own in ercs:
        sides.append(own.mentioned(conflict & (1 << own.count) - 1, range(len(own.w))))
        conflict >>= own.count
    return [
        Move(level, constraint)
        for level in range(1, len(ercs))
        for constraint in sorted(set().union(*sides[:level]) & set().union(*sides[level:]))
        if (level, constraint) not in moves
    ]


def enough_moves(ercs: Sequence[Ercs], moves: Moves) -> Moves:
    """Add to some moves until they do, and then drop any that are idle. Each level must be rankable."""
    while not ranked(ercs, moves):
        helpful = _helpful(ercs, moves)
        moves |= {next((each for each in helpful if ranked(ercs, moves | {each})), helpful[0])}
    for move in sorted(moves):
        moves = moves - {move} if ranked(ercs, moves - {move}) else moves
    return moves


def few_moves(ercs: Sequence[Ercs], most: int, visit: Callable[[], None]) -> Moves | None:
    """Find the fewest moves that will do, unless they are more than `most`. Each try costs a `visit`."""
    trials: list[Moves] = [frozenset()]
    while trials:
        for moves in trials:
            visit()
            if ranked(ercs, moves):
                return moves
        more: dict[Moves, None] = {}
        for moves in trials if len(trials[0]) < most else ():
            visit()
            more |= dict.fromkeys(moves | {each} for each in _helpful(ercs, moves))
        trials = list(more)
    return None
