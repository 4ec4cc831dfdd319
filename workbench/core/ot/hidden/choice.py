"""One parse for each overt form, where Gen is searched and the learner or the analysis needs full structures.

The most faithful parses are tried first. If no ranking gives those, the others are searched, so that
“no ranking fits” is true of the forms themselves and not only of one guess at their structure.
"""

from dataclasses import replace
from itertools import cycle
from typing import Literal

from workbench.core.ot.erc import Erc, rank
from workbench.core.ot.hidden.hypotheses import Backtracker, TooManyHypothesesError
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.problem import Problem
from workbench.core.ot.source import Source

Choice = Literal[
    "plainest",  # The most faithful parses fit some ranking.
    "searched",  # They do not, so the parses are those of a ranking that does fit.
    "hopeless",  # No parses fit, so the most faithful are kept.
    "unsettled",  # The search among the others was cut short, so the most faithful are kept.
]

_FIRST_BATCH = 8  # of data whose rivals are listed in one round


def with_chosen_parses(problem: Problem) -> tuple[Problem, Choice]:
    """The sources of the result also list the losers that were met on the way."""
    plain, fits = with_first_losers(replace(problem, hidden=False))
    if fits:
        return plain, "plainest"
    try:
        hierarchy = _fitting(problem)
    except TooManyHypothesesError:
        return plain, "unsettled"
    if not hierarchy:
        return plain, "hopeless"
    return with_first_losers(parsed_by(problem, hierarchy))[0], "searched"


def parsed_by(problem: Problem, hierarchy: Hierarchy) -> Problem:
    """Give each datum the parse that is best under a refinement of the hierarchy."""
    sources, data, costs = list(problem.sources), [], hierarchy.refined.costs
    for datum in problem.data:
        source = sources[datum.tableau]
        # The optimum has been found already, and is nearly always the parse.
        heard = [each for each in source.cheapest(costs) if each.overt == datum.form]
        parse = (heard or source.cheapest(costs, datum.form))[0]
        parse = problem.parse(datum) if parse.marks == problem.parse(datum).marks else parse
        sources[datum.tableau] = source = source.including([parse])
        data.append(datum._replace(parses=(source.tableau.row(parse),)))
    return replace(problem, sources=tuple(sources), data=tuple(data), hidden=False)


def with_first_losers(problem: Problem) -> tuple[Problem, bool]:
    """List the losers that Multi-Recursive Constraint Demotion meets, and say whether a ranking fits."""
    sources, ercs, right = list(problem.sources), problem.fixed_ercs, 0
    hierarchy = rank(ercs)
    for datum in cycle(problem.winners):
        winner = problem.parse(datum)
        while hierarchy and (rival := sources[datum.tableau].rival(winner, hierarchy)):
            sources[datum.tableau] = sources[datum.tableau].including([rival])
            ercs, right = ercs.plus(Erc.of(winner.marks, rival.marks)), 0
            hierarchy = rank(ercs)
        if not hierarchy or (right := right + 1) == len(problem.winners):
            break
    return problem.with_sources(sources), hierarchy is not None


def with_errors(problem: Problem, hierarchy: Hierarchy, most: int) -> Problem:
    """List what the hierarchy says in place of the data that it gets wrong, up to so many new candidates.

    A datum that gains a rival also gains all its parses, or it would seem to fail where another parse wins.
    """
    sources: list[Source] = list(problem.sources)
    for datum in problem.data:
        if error := problem.error(hierarchy, datum):
            source = sources[datum.tableau]
            parses = [each for overt in problem.overts(datum.tableau) for each in source.parses(overt)]
            sources[datum.tableau] = source.including([*parses, error])
            if sources[datum.tableau] is not source:
                most -= 1
            if not most:
                break
    return problem.with_sources(sources)


def _fitting(problem: Problem) -> Hierarchy | None:
    """Fit the rows so far by inconsistency detection, and list that ranking's errors, until it has none."""
    problem, batch = problem.attesting(problem.winners), _FIRST_BATCH
    while True:
        listed = problem.so_far()
        contested = [each for each in listed.data if len(listed.tableaux[each.tableau]) > 1]
        if not (hierarchy := Backtracker(listed).fit(contested)):
            return None
        if (grown := with_errors(problem, hierarchy.refined, batch)) is problem:
            return hierarchy
        problem, batch = grown, 2 * batch
