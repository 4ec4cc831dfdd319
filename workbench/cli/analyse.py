"""workbench analyse"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from workbench.api.analyses import analysis_of
from workbench.cli import arguments
from workbench.cli.common import load, print_json
from workbench.cli.progress import watched
from workbench.cli.tableaux import table_text
from workbench.core.errors import blamed_on
from workbench.core.ot.analysis import wording
from workbench.core.ot.analysis.arguments import ranking_arguments
from workbench.core.ot.analysis.explanation import Analysis
from workbench.core.ot.analysis.records import analysis_record
from workbench.core.ot.bits import set_of
from workbench.core.ot.problem import Problem


@click.command()
@arguments.file
@arguments.data("Use this file's data, or its fixed rankings.")
@click.option("--ercs", is_flag=True, help="Also give the whole comparative tableau.")
@arguments.count("--rows", 30, "How many rows to print of each list.")
@arguments.system
@arguments.as_json
def analyse(
    file: str,
    reading: arguments.Reading,
    data: Path | None,
    ercs: bool,
    rows: int,
    system: tuple[str, ...],
    as_json: bool,
) -> None:
    """Explain what the data require of the ranking, or why no ranking fits."""
    document = load(file, reading, system, [data] if data else [])
    with blamed_on(file):
        analysis = analysis_of(document, watched)
    if as_json:
        print_json(analysis_record(analysis, with_ercs=ercs))
    else:
        print("\n\n".join(_sections(analysis, ercs, rows)))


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
    for argument in ranking_arguments(analysis):
        yield argument.condition
        yield from (f"    {example}" for example in argument.examples)


def _comparative(problem: Problem, pairs: Sequence[int], most: int, order: Sequence[int]) -> str:
    columns = problem.ercs.mentioned(set_of(pairs[:most]), order)
    heads = [*wording.PAIR_HEADS, *(problem.constraints[each].label for each in columns)]
    table = [heads, *(wording.pair_cells(problem, index, columns) for index in pairs[:most])]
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
