"""What the learners from overt forms share."""

from typing import Any

from workbench.core.ot.bits import first, set_of
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.pooling import optima
from workbench.core.ot.problem import Datum, Pair, Problem


def focus(problem: Problem, datum: Datum) -> dict[str, Any]:
    """The fields of a step that put a datum in the live tableau."""
    return {"tableau": datum.tableau, "heard": datum.form if problem.hidden else ""}


def mistake(problem: Problem, hierarchy: Hierarchy, datum: Datum, parse: int | None = None) -> Pair | None:
    """A parse of the datum, by default the best, and what some refinement of the hierarchy says instead."""
    tableau, parses = problem.tableaux[datum.tableau], set_of(datum.parses)
    if not (said := tableau.sieve.upset(parses, hierarchy)):
        return None
    if parse is None:
        parse = optima(tableau.violations, hierarchy, datum.parses)[0]
    return Pair(datum.tableau, parse, first(said))
