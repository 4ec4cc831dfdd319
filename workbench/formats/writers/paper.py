"""What a document of tableaux holds, whatever its format."""

from collections.abc import Callable
from typing import NamedTuple

from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.formats.writers.common import one_line
from workbench.formats.writers.printed import Printed, all_printed, grammar_line
from workbench.render.hasse import MOST_PRINTED_LINES, Hasse, guess_width, hasse, line_count
from workbench.render.tableau import View


class Diagram(NamedTuple):
    layout: Hasse
    caption: str
    small_capitals: bool


class Paper(NamedTuple):
    title: str
    grammar: str
    tables: list[Printed]
    diagram: Diagram | None
    notes: list[str]


def paper(document: OtDocument, view: View) -> Paper:
    tables, notes = all_printed(document, view)
    diagram, more = hasse_diagram(document, view)
    return Paper(one_line(document.about.title), grammar_line(document), tables, diagram, [*notes, *more])


def hasse_diagram(
    document: OtDocument, view: View, measure: Callable[[str], float] = guess_width
) -> tuple[Diagram | None, list[str]]:
    """Draw what all the data require, as the Analysis panel does, or say why that cannot be done."""
    if not view.hasse:
        return None, []
    from workbench.core.ot.analysis import wording
    from workbench.core.ot.analysis.explanation import requirements

    try:
        analysis = requirements(document.problem, document.grammar)
        skeletal = analysis.bases.skeletal
        if not skeletal:
            raise InputError(
                "no ranking fits the data" if analysis.conflict else "the data require no ranking"
            )
        if line_count(skeletal) > MOST_PRINTED_LINES:
            raise InputError(f"it would have more than {MOST_PRINTED_LINES} lines")
    except InputError as error:
        return None, [f"There is no Hasse diagram: {error}."]
    layout = hasse(skeletal, [one_line(each.label) for each in analysis.problem.constraints], measure)
    return Diagram(layout, wording.diagram_caption(analysis), view.small_capitals), wording.caveats(analysis)
