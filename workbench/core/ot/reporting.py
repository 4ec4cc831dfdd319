"""What a finished run found, as plain data under the keys of `workbench learn --json`."""

from collections.abc import Sequence
from typing import Any

from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.pairs import Pair
from workbench.core.ot.problem import Problem
from workbench.core.ot.steps import Step


def report_of(last: Step, problem: Problem | None, *, defined: bool) -> dict[str, Any]:
    """A step that has findings needs no problem. The constraints of words are `defined`."""
    given = last.findings or problem
    assert last.outcome and given
    report: dict[str, Any] = {
        "converged": last.outcome.converged,
        "updates": last.updates,
        "trials": last.trial,
        **last.grammar.record([each.name for each in given.constraints]),
    }
    if defined:
        report["constraints"] = [
            {"name": each.name, "definition": each.notation, "found": each.found}
            for each in given.constraints
        ]
    shortfalls = _shortfalls(problem, last.grammar, last.outcome.conflict) if problem else {}
    return {**report, **shortfalls, **last.outcome.details, "message": last.note}


def _shortfalls(problem: Problem, grammar: Grammar, conflict: Sequence[Pair]) -> dict[str, Any]:
    report: dict[str, Any] = {}
    # The learners of numbers and of derivations list their own exceptions.
    if grammar.scale.ordinal and not problem.derives and not conflict and (wrong := grammar.wrong(problem)):
        report["exceptions"] = problem.describe_data(wrong)
    if conflict:
        report["conflict"] = list(map(problem.describe, conflict))
    if not problem.ambiguous and not problem.derives and problem.ties:
        report["ties"] = list(map(problem.describe, problem.ties))
    if problem.unrivalled:
        report["unrivalled"] = problem.describe_data(problem.unrivalled)
    if problem.left_out:
        report["left_out"] = problem.left_out
    return report
