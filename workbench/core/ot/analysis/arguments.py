"""Ranking arguments, worded once for the command line, the report and the window."""

from collections.abc import Iterator
from typing import NamedTuple

from workbench.core.ot import narration
from workbench.core.ot.analysis import wording
from workbench.core.ot.analysis.explanation import Analysis, Evidence
from workbench.core.ot.erc import Erc
from workbench.core.ot.problem import Problem
from workbench.core.wording import listed


class Argument(NamedTuple):
    """A ranking condition, and what in the data forces it."""

    condition: str  # such as “A or B ≫ C”
    grounds: str  # a sentence on how the pairs force it
    examples: list[str]  # just enough pairs and fixed rankings to force it
    pairs: list[int]  # all that have a part in forcing it, as places in `problem.pairs`


def argument(analysis: Analysis, condition: Erc, most_named: int | None = None) -> Argument:
    """Argue for a condition that follows from the data. `most_named` cuts each side of it short."""
    problem = analysis.problem
    found = list(dict.fromkeys(analysis.evidence(condition.w, below) for below in condition.l))
    if len(found) == 1:
        grounds = _grounds(problem, found[0])
    else:
        fixed = " and the fixed rankings" if any(each.fixed for each in found) else ""
        grounds = f"These pairs{fixed} force it between them."
    return Argument(
        wording.condition(condition, problem.constraints, most_named),
        grounds,
        list(dict.fromkeys(_example(problem, each) for each in found)),
        sorted({pair for each in found for pair in each.pairs}),
    )


def ranking_arguments(analysis: Analysis) -> Iterator[Argument]:
    """Argue for each condition of the skeletal basis."""
    return (argument(analysis, condition) for condition in analysis.bases.skeletal)


def _example(problem: Problem, found: Evidence) -> str:
    pairs = found.pairs if found.joint else found.pairs[:1]
    reasons = [f"for {narration.comparison(problem, problem.pair(each))}" for each in pairs]
    reasons += [f"fixed: {wording.fixed_ranking(problem, each)}" for each in found.fixed]
    return "; and ".join(reasons) if found.joint else reasons[0]


def _grounds(problem: Problem, found: Evidence) -> str:
    fixed, count = listed([wording.fixed_ranking(problem, each) for each in found.fixed]), len(found.pairs)
    if not found.pairs:
        return f"It follows from what is fixed: {fixed}." if found.joint else "It is a fixed ranking."
    if found.joint:
        pairs = "this pair" if count == 1 else f"these {count} pairs together"
        return f"No pair shows it alone. It follows from {pairs}" + (
            f", with the fixed {fixed}." if fixed else "."
        )
    sentence = "This pair forces it." if count == 1 else f"Each of these {count:,} pairs forces it."
    return sentence + (" It is also a fixed ranking." if fixed else "")
