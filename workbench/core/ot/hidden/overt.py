"""How the learners from overt forms show a datum in the live tableau."""

from typing import Any

from workbench.core.ot.bits import first, set_of
from workbench.core.ot.hidden.parsing import interpretive_parses
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.pairs import Pair
from workbench.core.ot.problem import Datum, Problem


def focus(problem: Problem, datum: Datum) -> dict[str, Any]:
    """Return the fields of a step that put a datum in the live tableau."""
    return {"tableau": datum.tableau, "heard": datum.form if problem.hidden else ""}


def mistake(problem: Problem, hierarchy: Hierarchy, datum: Datum, parse: int | None = None) -> Pair | None:
    """Pair a parse of the datum, by default the best, with what some refinement says in its place."""
    tableau = problem.tableaux[datum.tableau]
    if not (said := tableau.filters.counterexample(set_of(datum.parses), hierarchy)):
        return None
    winner = interpretive_parses(problem, hierarchy, datum)[0] if parse is None else tableau.candidate(parse)
    return Pair(datum.tableau, winner, tableau.candidate(first(said)))
