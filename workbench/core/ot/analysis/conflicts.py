"""All the conflicts in some data, and not only the first. As many data as can be are fitted, in order."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from workbench.core.ot.erc import rank
from workbench.core.ot.pairs import Pair
from workbench.core.ot.problem import Datum, Problem
from workbench.core.ot.tableau import Candidate


class Fit(NamedTuple):
    pairs: list[Pair]  # that were learned from, and that one ranking satisfies
    # For each datum that had to be given up, these are pairs that no ranking satisfies.
    conflicts: dict[Datum, list[Pair]]


def fit(problem: Problem, data: Sequence[Datum]) -> Fit:
    """Each datum is taken with its first parse. A loser with the winner's marks is a conflict by itself."""
    found, ercs, right = Fit([], {}), problem.fixed_ercs, 0
    hierarchy = rank(ercs)
    for datum in cycle(data):
        if not hierarchy or (right := right + 1) > len(data):
            break
        # What a datum teaches is tried on copies, which are kept only once it comes out right.
        winner, pairs, trial_ercs, trial_ranking = problem.parse(datum), list(found.pairs), ercs, hierarchy
        while datum not in found.conflicts:
            optima = problem.sources[datum.tableau].cheapest(trial_ranking.refined.costs)
            if not (loser := next((each for each in optima if not _is_heard(problem, each, winner)), None)):
                found, ercs, hierarchy = found._replace(pairs=pairs), trial_ercs, trial_ranking
                break
            pairs.append(pair := Pair(datum.tableau, winner, loser))
            if pair.erc.w and (reranked := rank(trial_ercs := trial_ercs.plus(pair.erc))):
                trial_ranking, right = reranked, 0
            else:
                found.conflicts[datum] = [pairs[each] for each in problem.conflict_among(pairs)[0]] or [pair]
    return found


def _is_heard(problem: Problem, candidate: Candidate, winner: Candidate) -> bool:
    by_sound = problem.hidden or not problem.lists_contenders
    return candidate.overt == winner.overt if by_sound else candidate.form == winner.form
