"""workbench analyse"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from workbench.api import tell
from workbench.cli import arguments
from workbench.cli.common import json_count, load_ot, print_json
from workbench.cli.findings import condition_data, names
from workbench.cli.progress import watched
from workbench.cli.tableaux import table_text
from workbench.core.errors import blamed_on
from workbench.core.ot.analysis import wording
from workbench.core.ot.analysis.bounding import Bound
from workbench.core.ot.analysis.explanation import Analysis, Evidence, analysing
from workbench.core.ot.problem import Problem
from workbench.formats.choices import Choices


@click.command()
@arguments.file
@arguments.data("Use this file's data, or its fixed rankings.")
@click.option("--ercs", is_flag=True, help="Also give the whole comparative tableau.")
@arguments.count("--rows", 30, "How many rows to print of each list.")
@arguments.system
@arguments.as_json
def analyse(
    file: str,
    choices: Choices,
    data: Path | None,
    ercs: bool,
    rows: int,
    system: tuple[str, ...],
    as_json: bool,
) -> None:
    """Explain what the data require of the ranking, or why no ranking fits."""
    document = load_ot(file, choices, system, [data] if data else [])
    tell(fault.message for fault in document.faults() if fault.sheet == "inputs")
    with blamed_on(file):
        analysis = watched(analysing(document.problem, document.grammar.hierarchy))
    if as_json:
        print_json(_report(analysis, ercs))
    else:
        print("\n\n".join(_sections(analysis, ercs, rows)))


def _report(analysis: Analysis, with_ercs: bool) -> dict[str, Any]:
    problem, conflict = analysis.problem, analysis.conflict or Evidence()
    report = {
        "consistent": analysis.consistent,
        "conflict": [_pair_data(problem, each) for each in conflict.pairs],
        "conflict_fixed": [names(problem, problem.fixed[each]) for each in conflict.fixed],
        "skeletal_basis": [condition_data(problem, erc) for erc in analysis.bases.skeletal],
        "most_informative_basis": [condition_data(problem, erc) for erc in analysis.bases.informative],
        "rankings": 0 if analysis.conflict else json_count(analysis.rankings),
        "bounded": [_bound_data(problem, each) for each in analysis.bounded],
        "unnecessary": names(problem, analysis.necessity.unnecessary),
        "removable_together": names(problem, analysis.necessity.removable),
        "ties": list(map(problem.describe, problem.ties)),
        "varying": [problem.tableaux[each].input for each in analysis.varying],
        "message": " ".join([wording.verdict(analysis), *wording.caveats(analysis)]),
    }
    if analysis.source != "given":
        report["parses"] = [
            {"input": problem.tableaux[each.tableau].input, "form": each.form} for each in problem.winners
        ]
    if with_ercs:
        report["ercs"] = [_pair_data(problem, each) for each in range(problem.ercs.count)]
    return report


def _pair_data(problem: Problem, index: int) -> dict[str, Any]:
    pair = problem.pair(index)
    return problem.describe(pair) | condition_data(problem, problem.erc(pair))


def _bound_data(problem: Problem, bound: Bound) -> dict[str, Any]:
    tableau = problem.tableaux[bound.tableau]
    by = [tableau.forms[row] for row in bound.by]
    return {"input": tableau.input, "form": tableau.forms[bound.row], "kind": bound.kind, "by": by}


def _sections(analysis: Analysis, with_ercs: bool, most: int) -> Iterator[str]:
    problem, constraints = analysis.problem, analysis.problem.constraints
    yield "\n".join([wording.verdict(analysis), *wording.caveats(analysis)])
    if analysis.conflict:
        yield _titled("The conflict", wording.conflict(problem, analysis.conflict))
        yield _comparative(problem, analysis.conflict.pairs, len(analysis.conflict.pairs), analysis.order)
    if analysis.bases.skeletal:
        yield _titled("Skeletal basis: what the ranking must do", list(_argued(analysis)))
        informative = [wording.condition(erc, constraints) for erc in analysis.bases.informative]
        yield _titled("Most informative basis: with all that follows by transitivity", informative)
    if analysis.consistent and problem.data:
        idle = analysis.necessity.unnecessary.items()
        lines = [f"{constraints[each].label}: {wording.REASONS[reason]}" for each, reason in idle]
        yield _titled("Constraints that do no work", [*lines, wording.removal(analysis)])
    yield _bounded(analysis, most)
    if with_ercs and problem.ercs.count:
        yield "Comparative tableau\n" + _comparative(problem, range(problem.ercs.count), most, analysis.order)


def _titled(title: str, lines: Sequence[str]) -> str:
    return "\n  ".join([title, *lines])


def _argued(analysis: Analysis) -> Iterator[str]:
    """Each condition, with pairs that are enough to force it."""
    problem = analysis.problem
    for erc in analysis.bases.skeletal:
        yield wording.condition(erc, problem.constraints)
        reasons = []
        for found in (analysis.evidence(erc.w, below) for below in erc.l):
            pairs = [wording.contest(problem, each) for each in found.pairs[: None if found.joint else 1]]
            fixed = [f"fixed: {wording.fixed_ranking(problem, each)}" for each in found.fixed]
            reasons.append("; and ".join(pairs + fixed) if found.joint else (pairs + fixed)[0])
        yield from (f"    {reason}" for reason in dict.fromkeys(reasons))


def _comparative(problem: Problem, pairs: Sequence[int], most: int, order: Sequence[int]) -> str:
    ercs = [problem.erc(problem.pair(each)) for each in pairs[:most]]
    columns = [each for each in order if any(each in erc.w or each in erc.l for erc in ercs)]
    table = [["Input", "Winner", "Loser", *(problem.constraints[each].label for each in columns)]]
    for index, erc in zip(pairs, ercs, strict=False):
        table.append(
            [*problem.describe(problem.pair(index)).values(), *(wording.cell(erc, each) for each in columns)]
        )
    return table_text(table, ["  ", "  "] + [" │ "] * len(columns)) + _rest(len(pairs), most)


def _bounded(analysis: Analysis, most: int) -> str:
    if not analysis.bounded:
        return wording.bounding(analysis)
    table = [
        wording.BOUND_HEADS,
        *(wording.bound(analysis.problem, each) for each in analysis.bounded[:most]),
    ]
    return (
        f"{wording.bounding(analysis)}\n{table_text(table, ['  '] * 3)}{_rest(len(analysis.bounded), most)}"
    )


def _rest(count: int, most: int) -> str:
    return f"\n… and {count - most:,} more; --rows shows them." if count > most else ""
