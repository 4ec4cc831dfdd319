"""Ranking arguments and typologies. Their modules load on first use, so that other commands start sooner."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from workbench.api.projects import as_ot, tell
from workbench.api.views import constraint_set
from workbench.core.document import AnyDocument
from workbench.core.errors import InputError, blamed_on
from workbench.core.ot.analysis.limits import MEMORY, finish
from workbench.core.ot.constraint import find_constraint
from workbench.core.ot.document import OtDocument

if TYPE_CHECKING:
    from workbench.core.ot.analysis.checking import Check
    from workbench.core.ot.analysis.comparison import Comparison
    from workbench.core.ot.analysis.explanation import Analysis
    from workbench.core.ot.analysis.together import Together
    from workbench.core.ot.analysis.typology import Typology

# A watcher takes work that yields its progress and then its result, and returns the result.
Watcher = Callable[[Iterator[Any]], Any]

_SHEETS_OF_DATA = ("inputs", "paradigms", "lexicon")


def analyse(project: AnyDocument, *, ercs: bool = False) -> dict[str, Any]:
    """Say what the data require of the ranking, as `workbench analyse --json` does."""
    from workbench.core.ot.analysis.records import analysis_record

    return analysis_record(analysis_of(project), with_ercs=ercs)


def analysis_of(project: AnyDocument, watch: Watcher = finish) -> "Analysis":
    from workbench.core.ot.analysis.explanation import analysing

    document = _with_faults_told(project)
    analysis: Analysis = watch(analysing(document.problem, document.grammar))
    return analysis


def check(project: AnyDocument, constraints: str | Path | None = None) -> dict[str, Any]:
    """Find a table's miscounted cells and forgotten candidates, as `workbench check --json` does."""
    return check_of(project, constraints).record()


def check_of(project: AnyDocument, constraints: str | Path | None = None) -> "Check":
    """The definitions in the file leave the typed marks as they are, since those are to be checked."""
    from workbench.core.ot.analysis import checking
    from workbench.formats.phonology import read_constraint_file

    document = as_ot(project)
    defined = list(document.constraints)
    for line, each in read_constraint_file(Path(constraints)).items() if constraints else ():
        with blamed_on(f"{constraints}: line {line}"):
            place = find_constraint(defined, each.name)
        defined[place] = replace(defined[place], pattern=each.pattern)
    return checking.check(replace(document, constraints=tuple(defined)))


def suggest(project: AnyDocument) -> dict[str, Any]:
    """List the constraints that would resolve a conflict, as `workbench suggest --json` does."""
    from workbench.project import suggesting

    return finish(suggesting.suggest(as_ot(project))).record()


def typology(
    project: AnyDocument,
    *,
    theory: str = "ot",
    longest: int | None = None,
    where: Sequence[str] = (),
    conditions: bool = False,
    t_order: bool = False,
    memory: int = MEMORY,
    compare: Sequence[str] = (),
    theories: bool = False,
    sample: int | None = None,
) -> dict[str, Any]:
    """List the languages that the constraints allow, as `workbench typology --json` does."""
    if not compare and not theories:
        return explored(project, theory, longest, where, t_order, memory, sample).record(conditions)
    from workbench.core.ot.analysis.records import comparison_record

    if where or conditions or t_order or sample:
        raise InputError("a comparison does not go with where, conditions, t_order or sample")
    return comparison_record(compared(project, theory, compare, longest, memory, theories=theories))


def compared(
    project: AnyDocument,
    theory: str,
    sets: Sequence[str],
    longest: int | None,
    memory: int,
    watch: Watcher = finish,
    *,
    theories: bool,
) -> "Comparison":
    from workbench.core.ot.analysis.comparison import SIDES, comparing, comparing_theories

    document = _with_faults_told(project)
    if theories:
        if sets or theory != "ot":
            raise InputError("the two theories are compared on one set of ranked constraints")
        work = comparing_theories(document, longest, memory)
    else:
        with blamed_on("--compare"):
            if len(sets) != len(SIDES):
                raise InputError("give two sets of constraints, each written as 'A, B, C'")
            places = [constraint_set(document, each) for each in sets]
        work = comparing(document, places, longest, memory, theory)
    found: Comparison = watch(work)
    return found


class Explored(NamedTuple):
    typology: "Typology"
    chosen: list[int]  # the languages that have the outputs that were asked for
    implications: list[list[int]] | None  # the lines of the t-order, if it was asked for
    answer: (
        "Together | None"  # whether those outputs can occur together, where the languages are only a sample
    )

    def record(self, conditions: bool) -> dict[str, Any]:
        from workbench.core.ot.analysis.records import typology_record

        return typology_record(*self, with_conditions=conditions)


def explored(
    project: AnyDocument,
    theory: str,
    longest: int | None,
    where: Sequence[str],
    implications: bool,
    memory: int,
    sample: int | None,
    watch: Watcher = finish,
) -> Explored:
    from workbench.core.ot.analysis.sampling import surveying
    from workbench.core.ot.analysis.t_order import t_order
    from workbench.core.ot.analysis.target import languages_where, read_wish, rich_base
    from workbench.core.ot.analysis.together import together

    document = _with_faults_told(project)
    problem = rich_base(document, longest) if longest else document.problem
    found = watch(surveying(problem, memory, theory, sample, document.settings.seed))
    with blamed_on("--where"):
        wishes = [read_wish(document, found, each) for each in where]
    answer = together(found, wishes) if wishes and not found.whole else None
    return Explored(
        found, languages_where(found, wishes), t_order(found).tolist() if implications else None, answer
    )


def _with_faults_told(project: AnyDocument) -> OtDocument:
    """An input that cannot be read is left out of any analysis, so the user must hear of it."""
    document = as_ot(project)
    document.require_definitions()
    document.require_lexicon()
    tell(fault.message for fault in document.faults() if fault.sheet in _SHEETS_OF_DATA)
    return document
