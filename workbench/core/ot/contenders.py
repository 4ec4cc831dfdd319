"""Which candidates of a tableau win under some total ranking, among those that a partial ranking allows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.core.ot.sieve import Sieve


class Fate(NamedTuple):
    """Where RCD ends for some candidates, when it tries to make each of them win."""

    rows: int  # the candidates, as a set
    survivors: int  # those left once every constraint that is kind to them has been applied
    fatal: int | None = None  # if they lose, the highest constraint that is left to tell the survivors apart

    @property
    def wins(self) -> bool:
        return self.rows == self.survivors


def fates(sieve: Sieve, above: Sequence[int], among: int) -> Iterator[Fate]:
    """RCD for many candidates at once. `above` gives, for each constraint, the set that must dominate it.

    A candidate loses nothing by ranking next a constraint that it does best on, so it need follow only
    the first such constraint. Candidates that follow the same ones share the work.
    """
    if not among:
        return
    keep = sieve.keep
    # With dominators first, one pass finds all that an idle dominator sets free.
    order = sorted(range(len(above)), key=lambda each: above[each].bit_count())
    waiting = [(among, sieve.everyone, order)]
    while waiting:
        hopeful, survivors, unplaced = waiting.pop()
        later: list[int] = []  # shared with the branches, and complete before any is taken up
        held = 0
        for place, constraint in enumerate(unplaced):
            if not above[constraint] & held:
                if (best := keep(survivors, constraint)) == survivors:
                    continue
                if following := hopeful & best:
                    if best & (best - 1):
                        waiting.append((following, best, later))
                    else:
                        yield Fate(best, best)
                    if not (hopeful := hopeful ^ following):
                        later += unplaced[place:]
                        break
            later.append(constraint)
            held |= 1 << constraint
        else:
            yield Fate(hopeful, survivors, later[0] if later else None)
