"""What is said of a search for derivations, and of the levels that it finds."""

from collections.abc import Sequence

from workbench.core.ot import narration
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.derivations.fitting import Fit
from workbench.core.ot.derivations.levels import Moves
from workbench.core.ot.problem import Problem
from workbench.core.ot.theories import LEVELS
from workbench.core.wording import agreeing, listed

_NAMED_FORMS = 6


def verdict(problem: Problem, fit: Fit) -> str:
    if fit.verdict == "unsettled":
        return (
            "The search reached its limit, so a ranking that fits may have been missed. "
            "Raise its effort to go on, or take out some constraints."
        )
    if fit.verdict == "ties":
        return "Add a constraint that does. Otherwise the data come out right."
    if fit.verdict == "none":
        return impossible(problem, fit)
    learned = "Learned: all the data come out right, at every step, however each stratum is ordered."
    if not problem.levels:
        return learned
    least = "No fewer will do." if fit.least else "The search for fewer reached its limit."
    moves = fit.hypothesis.moves
    return f"{learned} {differences(problem.constraints, moves)} {least if moves else ''}".strip()


def impossible(problem: Problem, fit: Fit) -> str:
    forms = narration.forms((each.datum for each in fit.conflict), _NAMED_FORMS)
    rankings = "no rankings of the levels give" if problem.levels else "no ranking gives"
    if problem.fixed:
        rankings += ", with the fixed rankings,"
    if fit.conflict[1:]:
        return f"No ranking fits: however they are derived, {rankings} {forms} together."
    source = fit.conflict[0].source
    cause = source.system.obstacle(source.tableau.input, fit.conflict[0].datum.form)
    alone = f"No ranking fits: however it is derived, {rankings} {forms} for /{source.tableau.input}/."
    return f"{alone} For that, {cause}." if cause else alone


def differences(constraints: Sequence[Constraint], moves: Moves) -> str:
    """Say which constraints move at each level."""
    parts = []
    for level, name in enumerate(LEVELS):
        if moved := [constraints[each.constraint].label for each in sorted(moves) if each.level == level]:
            parts.append(f"{listed(moved)} {agreeing(moved, 'move')} at the {name} level")
    return f"Only {', and '.join(parts)}." if parts else "One ranking does for every level."


def move_records(constraints: Sequence[Constraint], moves: Moves) -> list[dict[str, str]]:
    return [{"level": LEVELS[level], "constraint": constraints[each].name} for level, each in sorted(moves)]
