"""What the editor's problems list says of an Optimality Theory project."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from workbench.core.errors import Fault, InputError
from workbench.core.ot import narration
from workbench.core.ot.fixed import refuse_circle
from workbench.core.ot.generators.base import Entry, Generator
from workbench.core.ot.problem import Problem
from workbench.core.wording import counted


def constraint_faults(problem: Problem, rows: Sequence[int]) -> Iterator[Fault]:
    """Check the constraints and the fixed rankings. `rows` gives the editor's row for each constraint."""
    uses = Counter(each.name for each in problem.constraints)
    for column, (row, constraint) in enumerate(zip(rows, problem.constraints, strict=True)):
        if not constraint.name:
            yield Fault(f"Constraint {row + 1} has no name.", "constraints", row, "name")
        elif (count := uses[constraint.name]) > 1:
            yield Fault(f"{count} constraints are called {constraint.name}.", "constraints", row, "name")
        if (
            constraint.pattern
            and problem.tableaux
            and problem.lists_contenders
            and not any(each.violations[:, column].any() for each in problem.tableaux)
        ):
            message = f"The pattern of {constraint.name} matches no candidate here."
            yield Fault(f"{message} Are its classes defined under Classes?", "constraints", row, "pattern")
    try:
        refuse_circle(problem.fixed, len(problem.constraints))
    except InputError:
        yield Fault("The fixed rankings go round in a circle.", "fixed", len(problem.fixed) - 1, "ranking")


def unmarked_faults(generator: Generator, rows: Sequence[int]) -> Iterator[Fault]:
    for row, constraint in zip(rows, generator.constraints, strict=True):
        if constraint.name and not constraint.pattern and not generator.has_own(constraint):
            yield Fault(
                f"{constraint.name} gives no marks until it has a pattern.", "constraints", row, "pattern"
            )


def left_out_faults(left_out: Sequence[Entry]) -> Iterator[Fault]:
    if left_out:
        rows = counted(len(left_out), "row")
        yield Fault(
            f"No candidate has the form in {rows} of the data, so no learner hears it.", "left-out", 0, "form"
        )


def tableau_faults(problem: Problem) -> Iterator[Fault]:
    """Check a typed table. Rows are counted through the whole table, as the editor shows them."""
    starts = [0, *accumulate(map(len, problem.tableaux))]
    for start, tableau in zip(starts, problem.tableaux, strict=False):
        if not tableau.input:
            yield Fault(f"The tableau at row {start + 1} has no input.", "tableaux", start, "input")
        if "" in tableau.forms:
            row = start + tableau.forms.index("")
            yield Fault(f"Row {row + 1} has no candidate.", "tableaux", row, "form")
    if problem.tableaux and not problem.data:
        yield Fault(
            "No candidate is marked as a winner, so there is nothing to learn from.",
            "tableaux",
            0,
            "frequency",
        )
    for pair in [] if problem.ambiguous else problem.ties:
        row = starts[pair.tableau] + problem.tableaux[pair.tableau].row(pair.loser)
        yield Fault(narration.tie(problem, pair), "tableaux", row, "form")
