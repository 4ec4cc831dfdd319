"""What follows from the fixed (a priori) rankings."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import product

from workbench.core.errors import InputError
from workbench.core.ot.bits import members
from workbench.core.ot.constraint import Constraint, Fixed
from workbench.core.ot.hierarchy import Hierarchy

_JUST_ABOVE = 0.5  # of a level: between a stratum and the one over it


def refuse_circle(fixed: Fixed, size: int) -> None:
    """Raise InputError if the fixed rankings go round in a circle."""
    Hierarchy.flat(size).respecting(fixed)


@lru_cache(maxsize=8)
def dominators(fixed: Fixed, size: int) -> tuple[int, ...]:
    """Return, for each constraint, the set of those fixed above it, directly or not. A circle is refused."""
    levels = Hierarchy.flat(size).respecting(fixed).levels
    above = [0] * size
    for high, low in sorted(fixed, key=lambda pair: levels[pair[0]]):
        above[low] |= above[high] | 1 << high
    return tuple(above)


def completed(strata: Sequence[Sequence[int]], constraints: Sequence[Constraint], fixed: Fixed) -> Hierarchy:
    """Return the hierarchy that a partial ranking means, given the fixed rankings, or refuse it.

    Constraints that are left out come last, unless they are fixed above one that is named. Then they go
    just above its stratum. A stratum that holds both sides of a fixed ranking is divided.
    """
    named = {each: level for level, stratum in enumerate(strata) for each in stratum}
    levels = [float(named.get(each, len(strata))) for each in range(len(constraints))]
    above = dominators(fixed, len(constraints))
    for low, level in named.items():
        for high in members(above[low]):
            if high not in named:
                levels[high] = min(levels[high], level - _JUST_ABOVE)
            elif named[high] > level:
                raise InputError(
                    f"the ranking puts {constraints[low].label} above {constraints[high].label}, "
                    f"but {constraints[high].label} is fixed above it"
                )
    within = tuple((high, low) for high, low in fixed if levels[high] == levels[low])
    places = list(zip(levels, Hierarchy.flat(len(levels)).respecting(within).levels, strict=True))
    in_order = {place: level for level, place in enumerate(sorted(set(places)))}
    return Hierarchy(tuple(in_order[place] for place in places))


def bridged(fixed: Fixed, staying: Collection[int | None]) -> Fixed:
    """Keep the rankings among the constraints that stay. If B goes from A ≫ B ≫ C, then A ≫ C remains."""
    pairs = list(fixed)
    for going in sorted({each for pair in fixed for each in pair if each not in staying}):
        across = product(
            [high for high, low in pairs if low == going], [low for high, low in pairs if high == going]
        )
        pairs = [(high, low) for high, low in (*pairs, *across) if going not in (high, low) and high != low]
    return tuple(dict.fromkeys(pairs))
