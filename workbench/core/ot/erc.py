"""Elementary ranking conditions, and Recursive Constraint Demotion over them.

An ERC is a mark-data pair after cancellation. Each constraint favours the winner (W), the loser (L)
or neither, and a ranking satisfies the ERC when some W is above every L.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import compress, count
from operator import gt, lt, or_
from typing import NamedTuple

import numpy as np

from workbench.core.ot.bits import ALL, column_sets, members
from workbench.core.ot.constraint import Fixed
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.violations import Violations


class Erc(NamedTuple):
    w: tuple[int, ...]
    l: tuple[int, ...]  # noqa: E741  W and L are the field's names.

    @classmethod
    def of(cls, winner: Sequence[float], loser: Sequence[float]) -> "Erc":
        """Compare the marks of two candidates. A constraint favours the one that violates it less."""
        return cls(
            tuple(compress(count(), map(lt, winner, loser))), tuple(compress(count(), map(gt, winner, loser)))
        )

    def holds(self, hierarchy: Hierarchy) -> bool:
        """Say whether every total refinement of the hierarchy satisfies it."""
        level = hierarchy.levels.__getitem__
        return not self.l or (bool(self.w) and min(map(level, self.w)) < min(map(level, self.l)))


def fixed_differences(fixed: Fixed, size: int) -> Violations:
    """Return a row for each fixed ranking, with 1 under its higher constraint and -1 under its lower."""
    differences = np.zeros((len(fixed), size), np.int8)
    for row, (high, low) in enumerate(fixed):
        differences[row, [high, low]] = 1, -1
    return differences


@dataclass(frozen=True)
class Ercs:
    """A list of ERCs, stored by constraint: bit i of `w[c]` says that ERC i has W under c.

    So one operation covers all pairs, however many pairs and constraints there are.
    """

    count: int
    w: tuple[int, ...]
    l: tuple[int, ...]  # noqa: E741

    @classmethod
    def of(cls, differences: Violations) -> "Ercs":
        """Build them from a row for each pair, which holds the loser's marks less the winner's."""
        return cls(len(differences), tuple(column_sets(differences > 0)), tuple(column_sets(differences < 0)))

    @classmethod
    @lru_cache(maxsize=4)
    def of_fixed(cls, fixed: Fixed, size: int) -> "Ercs":
        return cls.of(fixed_differences(fixed, size))

    def __add__(self, other: "Ercs") -> "Ercs":
        w = tuple(mine | theirs << self.count for mine, theirs in zip(self.w, other.w, strict=True))
        losers = tuple(mine | theirs << self.count for mine, theirs in zip(self.l, other.l, strict=True))
        return Ercs(self.count + other.count, w, losers)

    @classmethod
    def joined(cls, parts: Sequence["Ercs"]) -> "Ercs":
        """Join them by halves, since adding them one at a time would copy the first part again and again."""
        half = len(parts) // 2
        return cls.joined(parts[:half]) + cls.joined(parts[half:]) if half else parts[0]

    def plus(self, erc: Erc) -> "Ercs":
        w, losers, bit = list(self.w), list(self.l), 1 << self.count
        for constraint in erc.w:
            w[constraint] |= bit
        for constraint in erc.l:
            losers[constraint] |= bit
        return Ercs(self.count + 1, tuple(w), tuple(losers))

    @property
    def demanding(self) -> int:
        """This is the set of the ERCs that have an L. Any ranking satisfies the others."""
        return reduce(or_, self.l, 0)

    @property
    def blank(self) -> int:
        """This is the set of the ERCs that have neither W nor L, because the two candidates tie."""
        return (1 << self.count) - 1 & ~reduce(or_, self.w, self.demanding)

    def mentioned(self, among: int, constraints: Iterable[int]) -> list[int]:
        """Return those of the constraints that have a W or an L in a set of the ERCs."""
        return [each for each in constraints if (self.w[each] | self.l[each]) & among]

    def barring(self, constraints: Iterable[int]) -> "Ercs":
        """Return ERCs with which RCD never places these constraints, since they have L everywhere."""
        losers = list(self.l)
        for constraint in constraints:
            losers[constraint] = ALL
        return Ercs(self.count, self.w, tuple(losers))

    def unsatisfied(self, hierarchy: Hierarchy) -> int:
        """Return the set of the ERCs that some total refinement of the hierarchy fails."""
        undecided, failed = self.demanding, 0
        for stratum in hierarchy.strata:
            decided = 0
            for constraint in stratum:
                failed |= undecided & self.l[constraint]
                decided |= self.w[constraint]
            undecided &= ~decided
        return failed


class Round(NamedTuple):
    """One pass of RCD."""

    stratum: list[int]
    unranked: list[int]
    explained: int  # the ERCs that this stratum accounts for
    remaining: int


# A bias picks a stratum from the constraints that could be placed.
# It is also given the unranked constraints and the remaining ERCs.
Bias = Callable[[list[int], list[int], int], list[int]]


def recursive_demotion(ercs: Ercs, among: int = ALL, bias: Bias | None = None) -> Iterator[Round]:
    """Place the constraints that favour no remaining loser, drop the ERCs they account for, and repeat.

    It stops short, with constraints unranked, exactly when no ranking satisfies the ERCs in `among`.
    """
    unranked, remaining = list(range(len(ercs.w))), ercs.demanding & among
    while stratum := [each for each in unranked if not ercs.l[each] & remaining]:
        if bias:
            stratum = bias(stratum, unranked, remaining)
        placed = set(stratum)
        unranked = [each for each in unranked if each not in placed]
        explained = remaining & reduce(or_, (ercs.w[each] for each in stratum))
        remaining ^= explained
        yield Round(stratum, unranked, explained, remaining)


def rank(ercs: Ercs, among: int = ALL, bias: Bias | None = None) -> Hierarchy | None:
    """Return the hierarchy with each constraint as high as it can go, or None if no ranking fits."""
    strata = [each.stratum for each in recursive_demotion(ercs, among, bias)]
    return Hierarchy.of(strata) if sum(map(len, strata)) == len(ercs.w) else None


def minimal_conflict(ercs: Ercs, given: int = 0) -> list[int]:
    """Find ERCs that no ranking satisfies, though one does if any is left out. There may be none.

    The last ERC of the shortest inconsistent beginning of the list must be in the conflict. Keeping
    it and searching again before it takes a few bisections, where dropping ERCs one by one would
    take a run of RCD for each. The last `given` ERCs always count, and are not listed.
    """
    if rank(ercs) is not None:
        return []
    needed, end = 0, ercs.count - given
    always = ALL << end
    while rank(ercs, always | needed) is not None:
        consistent, middle = 0, end - 1  # In a chain of rankings each link lies next to the last.
        while end - consistent > 1:
            if rank(ercs, always | needed | (1 << middle) - 1) is None:
                end = middle
            else:
                consistent = middle
            middle = (consistent + end) // 2
        end -= 1
        needed |= 1 << end
    return members(needed)
