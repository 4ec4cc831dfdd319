"""Questions about all of Gen, answered by asking a source for the optima of a few total rankings."""

from collections.abc import Iterator, Sequence
from itertools import chain, count, islice, pairwise, product

from workbench.core.errors import InputError
from workbench.core.ot.bits import first
from workbench.core.ot.erc import Erc, Ercs, rank
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.pairs import winning_conditions
from workbench.core.ot.source import FEW_TIES, Source
from workbench.core.ot.tableau import Candidate, Tableau

MOST_LOSERS = 8  # that are found for a tableau
MOST_TRIES = 20_000  # steps in the search for the rankings that need testing


class TooManyRankings(InputError):
    """More rankings would have to be tested than the stated limit allows."""


def conditions_of(hierarchy: Hierarchy) -> Ercs:
    """Return the ERCs that just the refinements of a hierarchy satisfy."""
    pairs = (pair for strata in pairwise(hierarchy.strata) for pair in product(*strata))
    return Ercs.of_fixed(tuple(pairs), len(hierarchy.levels))


def decided(source: Source, hierarchy: Hierarchy) -> Source:
    """List enough candidates for the rows to tell what wins, and whether the order in a stratum matters."""
    optima = source.cheapest(hierarchy.refined.costs)
    if not (rival := source.rival(optima[0], hierarchy)):
        return source.including(optima)
    return tested(source.including([*optima, rival]), conditions_of(hierarchy), [*optima, rival])


def tested(source: Source, given: Ercs, certain: Sequence[Candidate] = ()) -> Source:
    """Add candidates until each row that wins in the tableau, under a ranking that is allowed, really does.

    The `certain` candidates are already known to win against all of Gen, and are not tested.
    """
    known = {each.marks for each in certain}
    for row, candidate in enumerate(source.tableau.candidates):
        while candidate.marks not in known and (
            hierarchy := rank(given + winning_conditions(source.tableau, row))
        ):
            best = source.cheapest(hierarchy.refined.costs)[0]
            known.add(best.marks)
            source = source if best.marks == candidate.marks else source.including([best])
    return source


def losers(source: Source, winners: Sequence[Candidate], order: Sequence[int]) -> list[Candidate]:
    """Find the losers that matter to a ranking's optimum, which is the first winner, and to the others.

    These are what each constraint alone keeps from winning, and the other ways of avoiding a winner's marks.
    """
    found: dict[int, Candidate] = {}  # by the highest constraint that prefers the winner
    for winner, loser in chain(_kept_out(source, winners[0], order), _avoiding(source, winners, order)):
        if deciding := [each for each in order if loser.marks[each] > winner.marks[each]]:
            found.setdefault(deciding[0], loser)
        if len(found) == MOST_LOSERS:
            break
    return list(found.values())


def _kept_out(
    source: Source, optimum: Candidate, order: Sequence[int]
) -> Iterator[tuple[Candidate, Candidate]]:
    """Each constraint is lowered just far enough for something else to win, if anything then does."""
    costs = Hierarchy.total(order).costs
    for place, constraint in enumerate(order):
        without = (*costs[:constraint], 0, *costs[constraint + 1 :])
        freed = source.cheapest(without, most=2)
        if freed[0].cost(without) == optimum.cost(without):
            # It may still break a tie. One with the optimum plus a pointless change is of no interest.
            ties = (each for each in freed if each.marks != optimum.marks)
            yield from (
                (optimum, each) for each in ties if _changes(source, each) <= _changes(source, optimum)
            )
            continue
        for below in (at for at in range(place + 1, len(order)) if optimum.marks[order[at]]):
            lowered = Hierarchy.total(
                [*order[:place], *order[place + 1 : below + 1], constraint, *order[below + 1 :]]
            )
            if (best := source.cheapest(lowered.costs, most=1)[0]).marks != optimum.marks:
                yield optimum, best
                break


def _changes(source: Source, candidate: Candidate) -> int:
    """Count the pieces in which a candidate departs from its input, if the source can tell."""
    account = source.account(candidate)
    return sum(bool(each.change) for each in account.pieces) if account else 0


def _avoiding(
    source: Source, winners: Sequence[Candidate], order: Sequence[int]
) -> Iterator[tuple[Candidate, Candidate]]:
    """The constraint that gives a mark is raised to the top, and the new optimum pays with some other.

    That one is raised too, and so on until the mark can no longer be avoided.
    """
    chains = [(winner, [each]) for winner in winners for each in order if winner.marks[each]]
    for winner, raised in islice(chains, MOST_LOSERS):
        ranking = Hierarchy.total([*raised, *(each for each in order if each not in raised)])
        best = source.cheapest(ranking.costs, most=1)[0]
        erc = Erc.of(winner.marks, best.marks)
        if raised[-1] in erc.l:
            yield winner, best
            if paying := [each for each in order if each in erc.w and each not in raised]:
                chains.append((winner, [paying[0], *raised]))


class Audit:
    """A search for the rivals that beat some winners under a ranking that the known ERCs still allow.

    Such a rival first does better than its winner on some constraint, having tied on all those above. The
    fewer those are, the easier that is. So it is enough to test, for each constraint that a winner violates,
    the rankings that put it as high as the ERCs let it go.
    """

    def __init__(
        self, winners: Sequence[tuple[Source, Candidate]], ercs: Ercs, tries: int = MOST_TRIES
    ) -> None:
        self._winners, self.ercs = winners, ercs
        self._tries, self._most_tries = count(), tries
        self._passed: list[frozenset[int]] = []

    def rivals(self) -> Iterator[tuple[int, Candidate, Hierarchy]]:
        """Yield each rival with the place of its winner and the ranking under which it wins.

        Its ERC then joins the others. At the end they are all that Gen requires, or else are inconsistent.
        """
        for constraint in range(len(self.ercs.w)):
            violators = [place for place, (_, winner) in enumerate(self._winners) if winner.marks[constraint]]
            self._passed = []
            while violators and rank(self.ercs) and (found := self._rival(constraint, violators)):
                self.ercs = self.ercs.plus(Erc.of(self._winners[found[0]][1].marks, found[1].marks))
                yield found

    def _rival(self, constraint: int, violators: list[int]) -> tuple[int, Candidate, Hierarchy] | None:
        fitting = rank(self.ercs)
        assert fitting
        for top, _ in self._tops(constraint, (), 0, frozenset()):
            ranking = Hierarchy.total([*top, *(each for each in fitting.order if each not in top)])
            for place in violators:
                source, winner = self._winners[place]
                if rival := source.rival(winner, ranking):
                    return place, rival, ranking
            self._passed.append(frozenset(top[:-1]))
        return None

    def _tops(
        self, goal: int, top: tuple[int, ...], explained: int, waiting: frozenset[int]
    ) -> Iterator[tuple[tuple[int, ...], int]]:
        """Yield the shortest ways to carry the top of a ranking on to `goal`, with the ERCs they satisfy."""
        if next(self._tries) > self._most_tries:
            raise TooManyRankings("too many rankings would have to be tested")
        if any(each.issubset(top) for each in self._passed):
            return
        if not (blocking := self.ercs.l[goal] & ~explained):
            yield (*top, goal), explained | self.ercs.w[goal]
            return
        erc = 1 << first(blocking)
        for helper, favoured in enumerate(self.ercs.w):
            if favoured & erc and helper not in waiting:
                for longer in self._tops(helper, top, explained, waiting | {goal}):
                    yield from self._tops(goal, *longer, waiting)


def every_optimum(
    source: Source, hierarchy: Hierarchy, ties: int = FEW_TIES, tries: int = MOST_TRIES
) -> Iterator[list[Candidate]]:
    """Yield the optima of every total refinement, with those that have the same marks together."""
    yield (tied := source.cheapest(hierarchy.refined.costs, most=ties))
    if source.rival(tied[0], hierarchy):
        yield from islice(optima_under(source, conditions_of(hierarchy), hierarchy, ties, tries), 1, None)


def optima_under(
    source: Source, given: Ercs, hierarchy: Hierarchy, ties: int, tries: int = MOST_TRIES
) -> Iterator[list[Candidate]]:
    """Yield the optima of every ranking that some ERCs allow, beginning with a hierarchy that they do."""
    yield (tied := source.cheapest(hierarchy.refined.costs, most=ties))
    found = tied[:1]
    for row, winner in enumerate(found):
        known = winning_conditions(Tableau.listing(source.tableau.input, found), row)
        for _, rival, ranking in Audit([(source, winner)], given + known, tries).rivals():
            found.append(rival)
            yield source.cheapest(ranking.costs, most=ties)
            if len(found) * len(hierarchy.levels) > tries:
                raise TooManyRankings("too many rankings would have to be tested")


def counterexample(source: Source, overt: str, hierarchy: Hierarchy) -> Candidate | None:
    """Find the optimum of a total refinement under which no parse of an overt form wins, if there is one."""
    for tied in every_optimum(source, hierarchy):
        if all(each.overt != overt for each in tied) and (
            len(tied) < FEW_TIES or all(each.marks != tied[0].marks for each in source.parses(overt))
        ):
            return tied[0]
    return None
