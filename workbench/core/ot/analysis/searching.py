"""The candidates that an analysis needs, where Gen is searched.

Contenders can run to millions. The losers that are listed here are few, and yet require of a ranking all
that the whole of Gen does.
"""

from collections.abc import Iterator

from workbench.core.ot.analysis.limits import TooLarge
from workbench.core.ot.analysis.necessity import necessity
from workbench.core.ot.erc import Ercs, rank
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.probing import MOST_TRIES, Audit, TooManyRankings, tested
from workbench.core.ot.problem import Problem
from workbench.core.ot.tableau import Candidate

# An analysis is asked for once, so it may search for longer than the evaluation of one input.
_MOST_TRIES = 25 * MOST_TRIES


def overlooked(problem: Problem) -> Iterator[tuple[int, Candidate]]:
    """Yield candidates, by tableau, that beat a winner under some ranking that the listed rows allow."""
    winners = [(problem.sources[each.tableau], problem.parse(each)) for each in problem.winners]
    try:
        for place, rival, _ in Audit(winners, problem.ercs + problem.fixed_ercs, _MOST_TRIES).rivals():
            yield problem.winners[place].tableau, rival
    except TooManyRankings as error:
        raise TooLarge(f"{error} to be sure of every ranking argument; take out some constraints") from None


def with_arguments(problem: Problem) -> Problem:
    """List the losers that the ranking arguments need. Each datum must have one parse."""
    sources = list(problem.sources)
    for index, rival in overlooked(problem):
        sources[index] = sources[index].including([rival])
    return problem.with_sources(sources)


def with_bounders(problem: Problem) -> Problem:
    """List rivals for each row that would otherwise seem able to win, though it cannot."""
    fits = rank(problem.ercs + problem.fixed_ercs) is not None
    winners = {each.tableau: [problem.parse(each)] for each in problem.winners if fits}
    return problem.with_sources(
        tested(source, problem.fixed_ercs, winners.get(index, ()))
        for index, source in enumerate(problem.sources)
    )


def with_work_for_all(problem: Problem) -> Problem:
    """List a loser for each constraint that seems idle, but is needed against a candidate that is not listed.

    The data must be consistent.
    """
    spared: set[frozenset[int]] = set()
    while True:
        idle, removable = necessity(problem)
        for gone in (frozenset(each) for each in (*zip(idle), removable)):
            if gone not in spared and (grown := _with_loser_without(problem, gone)):
                problem = grown
                break
            spared.add(gone)
        else:
            return problem


def _with_loser_without(problem: Problem, gone: frozenset[int]) -> Problem | None:
    """Find a candidate that only these constraints keep from tying with a winner, or from beating it."""
    ercs = problem.ercs + problem.fixed_ercs
    # As a fixed ranking's higher side, a constraint that is gone demands nothing.
    lifted = sum(
        1 << problem.ercs.count + place for place, (high, _) in enumerate(problem.fixed) if high in gone
    )
    w, losers = (
        tuple(0 if place in gone else each for place, each in enumerate(side)) for side in (ercs.w, ercs.l)
    )
    hierarchy = rank(Ercs(ercs.count, w, losers), ~lifted) or Hierarchy.flat(len(w))
    costs = tuple(0 if place in gone else each for place, each in enumerate(hierarchy.refined.costs))
    for datum in problem.winners:
        source, winner = problem.sources[datum.tableau], problem.parse(datum)
        for best in source.cheapest(costs):
            wins = best.cost(costs) < winner.cost(costs)
            differs = best.overt != winner.overt and best.marks != winner.marks
            if (wins or differs) and (grown := source.including([best])) is not source:
                return problem.with_sources(grown if each is source else each for each in problem.sources)
    return None
