"""Which candidates of a tableau win under some total ranking, among those that a partial ranking allows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.core.ot.erc import Ercs
from workbench.core.ot.evaluation.domination import Filters


class BestCase(NamedTuple):
    """How some candidates fare under the ranking that RCD builds in trying to make them win."""

    rows: int  # the candidates, as a set
    survivors: int  # those left once every constraint that does not eliminate them has been applied
    fatal: int | None = None  # if they lose, the highest constraint that is left to tell the survivors apart

    @property
    def wins(self) -> bool:
        return self.rows == self.survivors


def best_cases(filters: Filters, above: Sequence[int], among: int) -> Iterator[BestCase]:
    """Run RCD for many candidates at once. `above` gives, for each constraint, the set that must dominate it.

    A candidate loses nothing by ranking next a constraint that it does best on, so it need follow only
    the first such constraint. Candidates that follow the same ones share the work.
    """
    if not among:
        return
    keep = filters.keep
    # A constraint that tells no survivors apart is placed at once. With dominators first, those beneath it
    # are then free in the same pass.
    order = sorted(range(len(above)), key=lambda each: above[each].bit_count())
    branches = [(among, filters.everyone, order)]
    while branches:
        candidates, survivors, unranked = branches.pop()
        # The branches share this list, which is complete before any of them is taken up.
        still_unranked: list[int] = []
        passed_over = 0
        for place, constraint in enumerate(unranked):
            if not above[constraint] & passed_over:
                if (best := keep(survivors, constraint)) == survivors:
                    continue
                if following := candidates & best:
                    if best & (best - 1):  # Several are left.
                        branches.append((following, best, still_unranked))
                    else:
                        yield BestCase(best, best)
                    if not (candidates := candidates ^ following):
                        still_unranked += unranked[place:]
                        break
            still_unranked.append(constraint)
            passed_over |= 1 << constraint
        else:
            yield BestCase(candidates, survivors, still_unranked[0] if still_unranked else None)


def winners_under(filters: Filters, ercs: Ercs) -> list[int]:
    """List the sets of rows that win together under some ranking that satisfies these consistent ERCs.

    It is the same search as `best_cases`, but a constraint can be placed only when it has no L left.
    """
    keep, w, losers, found = filters.keep, ercs.w, ercs.l, []
    branches = [(filters.everyone, filters.everyone, ercs.demanding, list(range(len(w))))]
    while branches:
        candidates, survivors, pending, unranked = branches.pop()
        while candidates and unranked and survivors & (survivors - 1):
            still_unranked = []
            for constraint in unranked:
                if not losers[constraint] & pending:
                    if (best := keep(survivors, constraint)) == survivors:
                        pending &= ~w[constraint]
                        continue
                    if following := candidates & best:
                        branches.append((following, best, pending & ~w[constraint], unranked))
                        candidates ^= following
                still_unranked.append(constraint)
            if len(still_unranked) == len(unranked):  # Nothing could be placed, so they all lose.
                candidates = 0
            unranked = still_unranked
        if candidates:
            found.append(candidates)
    return found
