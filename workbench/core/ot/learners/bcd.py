"""Biased Constraint Demotion (Prince & Tesar 2004)."""

from collections.abc import Iterator
from functools import reduce
from itertools import compress, count
from operator import or_

from workbench.core.options import Option
from workbench.core.ot import narration
from workbench.core.ot.bits import first
from workbench.core.ot.erc import Ercs, rank, recursive_demotion
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners.base import Job, Learner
from workbench.core.ot.learners.faithfulness import LowFaithfulness
from workbench.core.ot.steps import Step

# Finding a smallest set is NP-hard. Past this many sets for one stratum, the choice is greedy.
MOST_SETS = 20_000

SPECIFIC = Option(
    "specific",
    "Favour specific faithfulness",
    "Hold back a faithfulness constraint while a more specific version of it can be placed.",
    False,
)


class _Bcd(LowFaithfulness):
    """Of the smallest sets of faithfulness that free some markedness, it places the one that frees most."""

    def choose(self, active: list[int], unranked: list[int], remaining: int) -> tuple[list[int], str]:
        remark = ""
        if self.job.options.get(SPECIFIC.name):
            active, remark = self.most_specific(active)
        reach = self._explained(active)
        # Each markedness constraint is blocked by the remaining ERCs in which it prefers the loser.
        blocks = {self.ercs.l[each] & remaining for each in unranked if not self.faithful[each]}
        if not (blocks := {block for block in blocks if not block & ~reach}):
            return (
                active,
                f"No faithfulness frees any markedness yet, so all that has work is placed.{remark}",
            )
        kind = "the smallest set of faithfulness"
        if not (sets := self._smallest_sets(active, blocks)):
            kind = "a small set of faithfulness (there are too many to be sure of the smallest)"
            sets = [min((self._greedy_set(active, block) for block in sorted(blocks)), key=len)]
        stratum = max(sets, key=lambda each: len(self._cascade(each, unranked, remaining)))
        freed = narration.names(self.job.problem, self._cascade(stratum, unranked, remaining))
        return stratum, f"No markedness can be placed, so next is {kind} that frees some: {freed}.{remark}"

    def _explained(self, constraints: list[int]) -> int:
        return reduce(or_, (self.ercs.w[each] for each in constraints), 0)

    def _smallest_sets(self, active: list[int], blocks: set[int]) -> list[list[int]]:
        """Find the smallest sets that account for all the ERCs that block some markedness constraint."""
        tried = count()
        growing = {(frozenset[int](), block) for block in blocks}
        while not (done := {chosen for chosen, left in growing if not left}):
            shorter, growing = growing, set()
            for chosen, left in shorter:
                first_erc = 1 << first(left)  # Something must account for it.
                for each in active:
                    if self.ercs.w[each] & first_erc:
                        growing.add((chosen | {each}, left & ~self.ercs.w[each]))
                        if next(tried) > MOST_SETS:
                            return []
        return sorted(map(sorted, done))

    def _greedy_set(self, active: list[int], block: int) -> list[int]:
        chosen = []
        while block:
            gains = [(self.ercs.w[each] & block).bit_count() for each in active]
            chosen.append(active[gains.index(max(gains))])
            block &= ~self.ercs.w[chosen[-1]]
        return sorted(chosen)

    def _cascade(self, chosen: list[int], unranked: list[int], remaining: int) -> list[int]:
        """Return the markedness that can be placed after this set, before faithfulness is needed again."""
        markedness_only = self.ercs.barring(compress(count(), self.faithful))
        rounds = recursive_demotion(markedness_only, remaining & ~self._explained(chosen))
        return [
            each for done in rounds for each in done.stratum if each in unranked and not self.faithful[each]
        ]


def restrictive(job: Job, ercs: Ercs) -> Hierarchy:
    """Rank a job's constraints for some other ERCs, which must be consistent."""
    learner = _Bcd(job, ercs)
    hierarchy = rank(learner.ercs, bias=learner.bias)
    assert hierarchy
    return hierarchy


def biased_demotion(job: Job) -> Iterator[Step]:
    return _Bcd(job).run()


LEARNER = Learner(
    name="bcd",
    title="Biased Constraint Demotion",
    summary="Ranks markedness first, and only as much faithfulness as it takes to free more markedness.",
    options=(SPECIFIC,),
    run=biased_demotion,
    uses_families=True,
)
