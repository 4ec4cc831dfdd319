"""Whether some outputs can occur together in one language. The answer is exact, and needs no list of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.core.ot.analysis.limits import TooLarge
from workbench.core.ot.analysis.typology import Typology
from workbench.core.ot.erc import Ercs, rank

MOST_TRIES = 20_000  # parses, where outputs are overt forms that have several


class Wish(NamedTuple):
    """An input is to give an output, as any one of some rows."""

    tableau: int
    output: str
    rows: Sequence[int]


class Together(NamedTuple):
    ercs: Ercs | None  # what is enough for a ranking to give them all, or None if none can
    conflict: Sequence[Wish] = ()  # if none can, some that are too many already, with none to spare


def together(typology: Typology, wishes: Sequence[Wish]) -> Together:
    tries = iter(range(MOST_TRIES))
    if ercs := granting(typology, wishes, tries):
        return Together(ercs)
    conflict = list(wishes)
    for wish in wishes:
        if not granting(typology, rest := [each for each in conflict if each is not wish], tries):
            conflict = rest
    return Together(None, conflict)


def granting(typology: Typology, wishes: Sequence[Wish], tries: Iterator[int] | None = None) -> Ercs | None:
    """Find a contender for each wish such that one ranking makes them all win, and return their ERCs."""
    tries = tries or iter(range(MOST_TRIES))
    choices = [
        [Ercs.of(typology.lead(tableau, row)) for row in typology.heads(tableau, rows)]
        for tableau, _, rows in wishes
    ]
    certain = Ercs.joined([typology.problem.fixed_ercs, *(each[0] for each in choices if len(each) == 1)])
    uncertain = sorted((each for each in choices if len(each) != 1), key=len)
    waiting = [(certain, 0)]
    while waiting:
        if next(tries, None) is None:
            raise TooLarge(f"these outputs have too many parses: the search passed its cap of {MOST_TRIES:,}")
        ercs, chosen = waiting.pop()
        if rank(ercs):
            if chosen == len(uncertain):
                return ercs
            waiting += ((ercs + each, chosen + 1) for each in uncertain[chosen])
    return None
