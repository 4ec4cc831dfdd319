"""The r-volume (Riggle 2010): how many total rankings satisfy a set of ERCs."""

from collections import Counter
from fractions import Fraction
from math import factorial, prod

from workbench.core.ot.analysis.limits import TooLarge
from workbench.core.ot.erc import Ercs

# Counting is #P-hard. This many looks at a constraint take about a second.
MOST_WORK = 3_000_000


def r_volume(ercs: Ercs) -> int:
    """Count the total rankings that satisfy all the ERCs."""
    return int(Volumes(ercs).share(ercs.demanding) * factorial(len(ercs.w)))


class Volumes:
    """The share of all rankings that satisfy each subset of some ERCs.

    Each of the constraints that the ERCs mention is the highest of them equally often. If it has an
    L the ranking fails, and if not it settles the ERCs where it has W. Groups of ERCs that have no
    constraint in common are independent, so their shares multiply.
    """

    def __init__(self, ercs: Ercs) -> None:
        self._columns = [(w, losers) for w, losers in zip(ercs.w, ercs.l, strict=True) if w | losers]
        self._known: dict[int, Fraction] = {0: Fraction(1)}

    def groups(self, among: int) -> list[int]:
        """Divide a set of ERCs into groups that have no constraint in common."""
        groups: list[int] = []
        for w, losers in self._columns:
            if joined := (w | losers) & among:
                touched = [group for group in groups if group & joined]
                for group in touched:
                    groups.remove(group)
                    joined |= group
                groups.append(joined)
        return groups

    def share(self, among: int) -> Fraction:
        """Return the share of all rankings that satisfy a set of the ERCs."""
        try:
            return self._share(among)
        except RecursionError:
            raise TooLarge("the rankings cannot be counted: the conditions form too long a chain") from None

    def _share(self, among: int) -> Fraction:
        if among not in self._known:
            if len(self._known) * len(self._columns) > MOST_WORK:
                raise TooLarge(
                    f"counting the rankings would take more than {MOST_WORK:,} steps, which is the cap"
                )
            if len(groups := self.groups(among)) > 1:
                self._known[among] = prod(map(self._share, groups), start=Fraction(1))
            else:
                mentioned = [(w, losers) for w, losers in self._columns if (w | losers) & among]
                left = Counter(among & ~w for w, losers in mentioned if not losers & among)
                shares = [self._share(rest) * ways for rest, ways in left.items()]
                self._known[among] = sum(shares, Fraction(0)) / len(mentioned)
        return self._known[among]
