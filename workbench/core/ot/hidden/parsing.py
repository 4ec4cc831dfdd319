"""The two kinds of parsing on which learning from overt forms rests (Tesar & Smolensky, chapter 4).

Both pool the marks within a stratum, as the book does.
"""

from itertools import compress

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.problem import Datum, Problem
from workbench.core.ot.tableau import Candidate


def interpretive_parses(problem: Problem, hierarchy: Hierarchy, datum: Datum) -> list[Candidate]:
    """Robust interpretive parsing: find the most harmonic structural descriptions of what was heard."""
    if not problem.hidden:
        return [problem.parse(datum)]
    return problem.sources[datum.tableau].best_parses(datum.form, hierarchy)


def production_errors(problem: Problem, hierarchy: Hierarchy, datum: Datum) -> list[Candidate]:
    """Production-directed parsing: find the optima for the datum's input, and keep those that are errors.

    An optimum that has the very marks of a parse of the datum is no error, since no ranking could exclude it.
    """
    optima = problem.sources[datum.tableau].optima(hierarchy)
    if problem.hidden:
        right = {each.marks for each in optima if each.overt == datum.form}
    else:
        right = {problem.parse(datum).marks}
    return [each for each in optima if each.marks not in right]


class PooledJudge:
    """This finds which data have `production_errors`, all at once if the contenders are listed."""

    def __init__(self, problem: Problem) -> None:
        self._problem, data = problem, problem.data
        self._tableau_of_datum = np.array([datum.tableau for datum in data], np.intp)
        self._datum_of_parse = np.repeat(np.arange(len(data)), [len(datum.parses) for datum in data])
        rows = np.array([row for datum in data for row in datum.parses], np.intp)
        self._parses = problem.competitions.starts[self._tableau_of_datum[self._datum_of_parse]] + rows

    def failing(self, hierarchy: Hierarchy) -> NDArray[np.bool_]:
        problem = self._problem
        if problem.lists_contenders:
            optimal = problem.competitions.optimal(hierarchy)
            optima = np.bincount(problem.competitions.tableau_of_row[optimal])[self._tableau_of_datum]
            optimal_parses = np.bincount(
                self._datum_of_parse[optimal[self._parses]], minlength=len(problem.data)
            )
            failing: NDArray[np.bool_] = optimal_parses < optima
            # Where a parse ties with another optimum, their marks have to be compared.
            unsure = (failing & (optimal_parses > 0)).nonzero()[0].tolist()
        else:
            failing, unsure = np.zeros(len(problem.data), np.bool_), list(range(len(problem.data)))
        for place in unsure:
            failing[place] = bool(production_errors(problem, hierarchy, problem.data[place]))
        return failing


def wrong_when_pooled(problem: Problem, hierarchy: Hierarchy) -> list[Datum]:
    """Return the data that the hierarchy fails to produce, as the book judges it."""
    return list(compress(problem.data, PooledJudge(problem).failing(hierarchy)))
