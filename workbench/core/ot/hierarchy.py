"""Stratified domination hierarchies (Tesar & Smolensky, section 3.1.2)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from workbench.core.errors import InputError
from workbench.core.ot.constraint import Fixed

# Weights as whole numbers of any size, so that sums of them are exact.
Costs = tuple[int, ...]
_STRICT_RATIO = 2**13  # No candidate that is searched for has so many marks in one stratum.


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """A level for each constraint, in declaration order. Level 0 dominates level 1, and so on.

    Demotion from an arbitrary start can leave a level empty. The gap is kept, because the book's
    bounds count on constraints never rising, but `strata` and equality ignore it.
    """

    levels: tuple[int, ...]

    @classmethod
    def flat(cls, size: int) -> "Hierarchy":
        return cls((0,) * size)

    @classmethod
    def of(cls, strata: Iterable[Iterable[int]]) -> "Hierarchy":
        """Build it from strata, highest first, that hold each constraint once."""
        filled = filter(None, map(tuple, strata))
        levels = {constraint: level for level, stratum in enumerate(filled) for constraint in stratum}
        return cls(tuple(levels[constraint] for constraint in range(len(levels))))

    @classmethod
    def total(cls, order: Iterable[int]) -> "Hierarchy":
        """Build the total ranking that has the constraints in this order."""
        return cls.of(zip(order))

    @cached_property
    def strata(self) -> tuple[tuple[int, ...], ...]:
        members: dict[int, list[int]] = {}
        for constraint, level in enumerate(self.levels):
            members.setdefault(level, []).append(constraint)
        return tuple(tuple(members[level]) for level in sorted(members))

    @cached_property
    def order(self) -> tuple[int, ...]:
        """This lists the constraints as a tableau's columns, from left to right."""
        return tuple(constraint for stratum in self.strata for constraint in stratum)

    @cached_property
    def dominators(self) -> tuple[int, ...]:
        """This gives, for each constraint, the set of those in higher strata, with one bit for each."""
        above, so_far = [0] * len(self.levels), 0
        for stratum in self.strata:
            for constraint in stratum:
                above[constraint] = so_far
            so_far |= sum(1 << constraint for constraint in stratum)
        return tuple(above)

    @cached_property
    def without_gaps(self) -> "Hierarchy":
        """In this equal hierarchy, each constraint's level is the place of its stratum."""
        return Hierarchy.of(self.strata)

    @cached_property
    def costs(self) -> Costs:
        """These weights are so far apart that they dominate strictly, with each stratum's marks pooled."""
        lowest = len(self.strata) - 1
        return tuple(_STRICT_RATIO ** (lowest - level) for level in self.without_gaps.levels)

    @cached_property
    def refined(self) -> "Hierarchy":
        """This is the total refinement that keeps each stratum in the order of declaration."""
        return Hierarchy.total(self.order)

    @cached_property
    def leading(self) -> tuple["Hierarchy", ...]:
        """This gives, for each constraint, a total refinement in which it leads its stratum.

        One refinement serves a constraint of every stratum, so that there are few.
        """

        def rotated(turns: int) -> "Hierarchy":
            cuts = ((stratum, turns if turns < len(stratum) else 0) for stratum in self.strata)
            return Hierarchy.total(each for stratum, cut in cuts for each in stratum[cut:] + stratum[:cut])

        rotations = list(map(rotated, range(max(map(len, self.strata), default=0))))
        places = {each: place for stratum in self.strata for place, each in enumerate(stratum)}
        return tuple(rotations[places[each]] for each in range(len(self.levels)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hierarchy) and self.strata == other.strata

    def __hash__(self) -> int:
        return hash(self.strata)

    def demote(
        self, favour_winner: Sequence[int], favour_loser: Sequence[int], fixed: Fixed = ()
    ) -> "Hierarchy":
        """The Principle of Constraint Demotion (3.5), for a pair in which something favours the winner.

        Each constraint that favours the loser goes just beneath the highest that favours the winner,
        unless it is already lower.
        """
        floor = min(self.levels[constraint] for constraint in favour_winner) + 1
        levels = list(self.levels)
        for constraint in favour_loser:
            levels[constraint] = max(levels[constraint], floor)
        return Hierarchy(tuple(levels)).respecting(fixed)

    def respecting(self, fixed: Fixed) -> "Hierarchy":
        """Push constraints down, no further than needed, to keep universal subhierarchies (section 3.2.2)."""
        levels = list(self.levels)
        for _ in range(len(levels) + 1):
            broken = [(high, low) for high, low in fixed if levels[low] <= levels[high]]
            if not broken:
                return Hierarchy(tuple(levels))
            for high, low in broken:
                levels[low] = max(levels[low], levels[high] + 1)
        raise InputError("the fixed rankings go round in a circle")

    def refinement(self, preference: Sequence[float]) -> list[int]:
        """List the constraints in a total order, with those of each stratum by rising `preference`."""
        return sorted(range(len(self.levels)), key=lambda each: (self.levels[each], preference[each]))

    def highest(self, constraints: Sequence[int]) -> list[int]:
        """Return those of the constraints that none of the others dominates."""
        top = min(self.levels[each] for each in constraints)
        return [each for each in constraints if self.levels[each] == top]

    def fallen_from(self, before: "Hierarchy") -> tuple[int, ...]:
        """Return the constraints that are now in a lower stratum than they were."""
        then, now = before.without_gaps.levels, self.without_gaps.levels
        return tuple(each for each in self.order if now[each] > then[each])

    def moved(self, constraint: int, stratum: int, *, share: bool) -> "Hierarchy":
        """Rerank by hand: into the stratum with this index, or into a new one just above it."""
        strata = [[each for each in members if each != constraint] for members in self.strata]
        if share:
            strata[stratum].append(constraint)
        else:
            strata.insert(stratum, [constraint])
        return Hierarchy.of(strata)
