"""A typology that is too large to list: the languages of some rankings that are drawn at random.

Every ranking that respects the fixed ones is equally likely, so a language's share of the sample estimates
its share of all rankings.
"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from workbench.core.errors import InputError
from workbench.core.ot.analysis.limits import MEMORY, Progress, TooLarge
from workbench.core.ot.analysis.typology import OT, Contenders, Typology, checked, exploring
from workbench.core.ot.analysis.volume import Volumes
from workbench.core.ot.erc import Ercs
from workbench.core.ot.problem import Problem

SAMPLE, SMALLEST_SAMPLE = 10_000, 1_000  # rankings, unless the user asks for a number
_USUAL_WINNERS, MOST_WINNERS = 2_000_000, 100_000_000  # rankings times inputs
_BETWEEN_REPORTS = 250


@dataclass(frozen=True, eq=False)
class Sample(Typology):
    """Its `rankings` count only those that were drawn."""

    whole = False

    @property
    def coverage(self) -> float:
        """This is Good and Turing's estimate of the share of all rankings whose language has been found."""
        return 1 - self.rankings.count(1) / self.total


def surveying(
    problem: Problem, memory: int = MEMORY, theory: str = OT, sample: int | None = None, seed: int = 0
) -> Iterator[Progress | Typology]:
    """List every language or, if they are too many, sample them. A `sample` of 0 is never to be taken."""
    can_sample = theory == OT and not problem.derives
    if sample and not can_sample:
        raise InputError("only a typology of parallel OT can be sampled")
    if not sample:
        try:
            yield from exploring(problem, memory, theory)
            return
        except TooLarge:
            if sample == 0 or not can_sample:
                raise
    inputs = max(1, len(problem.tableaux))
    size = sample or max(SMALLEST_SAMPLE, min(SAMPLE, round(_USUAL_WINNERS // inputs, -3)))
    if size * inputs > MOST_WINNERS:
        raise TooLarge(f"with these inputs, a sample may have {MOST_WINNERS // inputs:,} rankings at most")
    contenders, counts = Contenders(checked(problem).with_contenders), Counter[int]()
    for done, ranking in zip(range(size), rankings(contenders.problem.fixed_ercs, seed), strict=False):
        survivors = contenders.packing.everyone
        for constraint in ranking:
            survivors = contenders.packing.keep(survivors, constraint)
        counts[survivors] += 1
        if not done % _BETWEEN_REPORTS:
            yield Progress(done / size, f"Sampling rankings: {len(counts):,} languages so far")
    yield contenders.tabulated(counts, Sample)


def rankings(fixed: Ercs, seed: int) -> Iterator[list[int]]:
    """Draw total rankings evenly from those that satisfy the fixed ones.

    All constraints are shuffled. Then the places of those that are in fixed rankings are filled again from
    the top, each time choosing a constraint in proportion to the rankings in which it would come next.
    """
    chance, order = random.Random(seed), list(range(len(fixed.w)))
    bound, volumes = set(fixed.mentioned(fixed.demanding, order)), Volumes(fixed)
    share = cache(lambda pending: float(volumes.share(pending)))
    while True:
        chance.shuffle(order)
        waiting, pending, ranking = sorted(bound), fixed.demanding, order.copy()
        for place in (place for place, each in enumerate(order) if each in bound):
            free = [each for each in waiting if not fixed.l[each] & pending]
            [ranking[place]] = chance.choices(free, [share(pending & ~fixed.w[each]) for each in free])
            waiting.remove(ranking[place])
            pending &= ~fixed.w[ranking[place]]
        yield ranking
