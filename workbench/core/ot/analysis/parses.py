"""Ranking arguments need full structures. For overt data, this chooses a parse of each form."""

from dataclasses import replace
from typing import Literal

from workbench.core.options import resolve
from workbench.core.ot.bits import first, set_of
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.hidden.choice import Choice, parsed_by, with_chosen_parses, with_first_losers
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners import learners
from workbench.core.ot.learners.base import Job
from workbench.core.ot.problem import Datum, Problem

# Whose parses are analysed: the data's own; the current grammar's; those of the best-fitting ranking;
# or those of the best that was found before the search for it was cut short.
# Where Gen is searched, they may instead be chosen as for a learner.
ParsesFrom = Literal["given", "grammar", "best-fit", "best-found"] | Choice
# Whose derivations are analysed: the current grammar's; those of a grammar that fits; or, if none does, one
# for each of the forms that are in conflict.
DerivationsFrom = Literal["derived", "derived-by-fit", "underivable"]


def structured(problem: Problem, current: Hierarchy | None) -> tuple[Problem, ParsesFrom]:
    """Return the problem with one parse for each input's most frequent datum.

    A grammar that gets some data wrong tends to choose parses that contradict each other, which says
    nothing of the data. So the current grammar chooses only if it gets them all right.
    """
    if not problem.ambiguous:
        return problem, "given"
    problem = problem.attesting(problem.winners)
    if current and not problem.fixed_ercs.unsatisfied(current) and not problem.wrong(current):
        if not problem.lists_contenders:
            return with_first_losers(parsed_by(problem, current))[0], "grammar"
        return _parsed(problem, current), "grammar"
    if not problem.lists_contenders:
        return with_chosen_parses(problem)
    learner = learners()["best-fit"]
    start = Hierarchy.flat(len(problem.constraints)).respecting(problem.fixed)
    *_, last = learner.learn(Job(problem, Ranking(start), resolve(learner.options, {})))
    assert last.outcome
    certain = last.outcome.converged or last.outcome.details["exact"]
    return _parsed(problem, last.grammar.hierarchy), "best-fit" if certain else "best-found"


def _parsed(problem: Problem, hierarchy: Hierarchy) -> Problem:
    def parsed(datum: Datum) -> Datum:
        tableau = problem.tableaux[datum.tableau]
        best = first(tableau.filters.optima(hierarchy.order, set_of(datum.parses)))
        return datum._replace(form=tableau.forms[best], parses=(best,))

    return replace(problem.attesting(map(parsed, problem.winners)), hidden=False)
