"""Constraints that do no work: the data can be derived without them."""

from functools import reduce
from operator import or_
from typing import Literal, NamedTuple

from workbench.core.ot.analysis.bases import collected
from workbench.core.ot.bits import members
from workbench.core.ot.erc import Erc, Ercs, rank
from workbench.core.ot.fixed import dominators
from workbench.core.ot.problem import Problem

# A constraint is idle if it tells no winner from a loser, prefers only losers, or does what others can do.
Reason = Literal["silent", "dominated", "redundant"]


class Necessity(NamedTuple):
    unnecessary: dict[int, Reason]  # any one of these can go
    removable: tuple[int, ...]  # these can all go at once, and then no other can


def necessity(problem: Problem) -> Necessity:
    """Find what consistent data can spare. A constraint is needed if some loser would else win or tie."""
    ercs, size = problem.ercs, len(problem.constraints)
    above = dominators(problem.fixed, size)
    # With all that follows from the fixed rankings, so that A ≫ B ≫ C leaves A ≫ C when B goes.
    closure = [Erc((high,), (low,)) for low in range(size) for high in members(above[low])]
    everything, beaten = ercs + collected(closure, size), reduce(or_, ercs.w, 0)

    by_use = sorted(range(size), key=lambda each: ercs.w[each].bit_count())
    place = {each: at for at, each in enumerate(by_use)}

    def deciders_without(gone: set[int]) -> set[int] | None:
        """Return the constraints that decide a pair in some ranking of the rest that fits, if there is one.

        Any other can go without a new search, and in a wide table that is nearly all of them.
        """
        left = [each for each in range(size) if each not in gone]
        # The fixed rankings whose higher constraint is gone ask nothing any more.
        lifted = reduce(or_, (everything.w[each] for each in gone), 0) >> ercs.count << ercs.count
        w, losers = (tuple(side[each] for each in left) for side in (everything.w, everything.l))
        if (hierarchy := rank(Ercs(everything.count, w, losers), ~lifted)) is None:
            return None
        deciders, undecided = set(), beaten
        for stratum in hierarchy.strata:
            for each in sorted((left[at] for at in stratum), key=place.__getitem__, reverse=True):
                if ercs.w[each] & undecided:
                    deciders.add(each)
                    undecided &= ~ercs.w[each]
        return None if undecided else deciders

    deciders = deciders_without(set()) or set()
    unnecessary: dict[int, Reason] = {
        each: "redundant" if ercs.w[each] else "dominated" if ercs.l[each] else "silent"
        for each in range(size)
        if each not in deciders or deciders_without({each}) is not None
    }
    removable: set[int] = set()
    for each in filter(unnecessary.__contains__, by_use):
        others = deciders_without(removable | {each}) if each in deciders else deciders
        if others is not None:
            removable.add(each)
            deciders = others
    return Necessity(unnecessary, tuple(sorted(removable)))
