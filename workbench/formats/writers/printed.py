"""Tableaux cut to what a page can show, for LaTeX, Typst, Word and HTML. Marks come from `render`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.starts import write_rankings
from workbench.core.wording import counted
from workbench.formats.spreadsheet import guarded
from workbench.formats.writers.common import one_line, require_tableaux
from workbench.render.derivation import drawings_of
from workbench.render.excerpt import CONTINUED, Excerpt, excerpt, shown_rows
from workbench.render.tableau import USUAL_VIEW, Column, Drawing, View

MOST_COLUMNS = 20
MOST_CELLS = 150_000
_UPRIGHT_LETTERS = 75  # headings any longer, all told, are turned on their side


class Heading(NamedTuple):
    text: str
    solid: bool = True  # the line on its left
    weight: str = ""
    small_capitals: bool = False


class Line(NamedTuple):
    signs: str  # the row's letter if it has one, ☞ for an optimum and ✓ for what is attested
    form: str
    cells: list[tuple[str, bool]]  # the text, and whether it is shaded


class Printed(NamedTuple):
    input: str
    headings: list[Heading]
    lines: list[Line]
    remark: str = ""
    lettered: bool = False

    @property
    def sideways(self) -> bool:
        return sum(len(each.text) + 2 for each in self.headings) > _UPRIGHT_LETTERS

    @property
    def weighted(self) -> bool:
        return any(each.weight for each in self.headings)


def printed(drawing: Drawing, view: View = USUAL_VIEW) -> list[Printed]:
    """One table, or several where there are too many constraints or candidates for one."""
    tables, input = [], one_line(drawing.heading)
    for page in excerpt(drawing, view, MOST_COLUMNS).pages():
        columns = page.drawing.columns
        for first in range(0, len(columns), MOST_COLUMNS):
            part, last = columns[first : first + MOST_COLUMNS], first + MOST_COLUMNS >= len(columns)
            figures = drawing.figure_names if last and not view.comparative else ()
            headings = [
                Heading(one_line(each.label), each.solid, each.weight, view.small_capitals) for each in part
            ]
            lines = [_line(page, row, part, bool(figures)) for row in page.rows]
            remark = one_line(page.remark) if last else CONTINUED
            tables.append(Printed(input, [*headings, *map(Heading, figures)], lines, remark, view.lettered))
    return tables


def drawings(
    document: OtDocument, view: View = USUAL_VIEW, most_cells: int = MOST_CELLS
) -> tuple[list[Drawing], list[str]]:
    """As many of the project's tableaux as a document can hold, and notes on what is left out."""
    require_tableaux(document)
    grammar, chosen, notes = document.grammar, list[Drawing](), []
    indices = range(len(document.problem.sources)) if view.tableaux is None else view.tableaux
    width = len(document.constraints if view.columns is None else view.columns)
    if not indices or not width or not all(view.rows.get(index, True) for index in indices):
        raise InputError("choose at least one tableau, one constraint, and one candidate of each tableau")
    for done, index in enumerate(indices):
        own = drawings_of(document.problem, index, grammar, pooled=view.pooled)
        if picked := view.rows.get(index):  # A stage none of whose rows is picked is left out.
            own = [each for each in own if not picked.isdisjoint(each.first_row + row for row in each.rows)]
        most_cells -= sum(len(shown_rows(each, view)) + 2 for each in own) * (width + 1)
        if most_cells < 0 and chosen:
            what = "derivations" if document.problem.derives else "tableaux"
            notes.append(f"Only the first {done:,} of the {len(indices):,} {what} are shown.")
            break
        chosen += own
    if not chosen:
        raise InputError("these inputs have no candidates")
    if any(len(each.rows) > view.most_rows and each.index not in view.rows for each in chosen):
        most = counted(view.most_rows, "candidate")
        notes.append(f"A tableau shows at most {most}: the attested and the most harmonic.")
    if document.learned is None and document.start is None:
        notes.append("Nothing has been learned or ranked yet, so the constraints are shown unranked.")
    return chosen, notes


def all_printed(document: OtDocument, view: View) -> tuple[list[Printed], list[str]]:
    chosen, notes = drawings(document, view)
    return [table for each in chosen for table in printed(each, view)], notes


def grammar_line(document: OtDocument) -> str:
    grammar = document.grammar
    if not isinstance(grammar, Weights):
        return one_line(write_rankings(grammar, document.constraints, document.levels))
    named = (
        f"{document.constraints[each].name} {grammar.values[each]:.2f}" for each in grammar.hierarchy.order
    )
    return one_line(", ".join(named))


def as_text(tables: Iterable[Printed]) -> str:
    """With tabs between the cells, for programs that take no formatted text."""
    blocks = [
        [
            [table.input, *(each.text for each in table.headings)],
            *(
                [f"{line.signs} {line.form}".strip(), *(text for text, _ in line.cells)]
                for line in table.lines
            ),
        ]
        for table in tables
    ]
    return "\n".join("".join("\t".join(map(guarded, row)) + "\n" for row in rows) for rows in blocks)


def signs(drawing: Drawing, row: int) -> str:
    return "".join(sign for sign, rows in (("☞", drawing.optimal), ("✓", drawing.attested)) if row in rows)


def _line(page: Excerpt, row: int, columns: Sequence[Column], figures: bool) -> Line:
    drawing = page.drawing
    cells = [_cell(drawing, page.view, row, each.constraint) for each in columns]
    if figures:
        cells += [(text, False) for text in drawing.figures(row)]
    return Line(
        f"{page.letters.get(row, '')} {signs(drawing, row)}".strip(),
        one_line(drawing.tableau.forms[row]),
        cells,
    )


def _cell(drawing: Drawing, view: View, row: int, constraint: int) -> tuple[str, bool]:
    cell = drawing.cell(row, constraint)
    if not view.compares:
        return cell.text, cell.shaded
    letter = drawing.letter(drawing.winner, row, constraint)
    if view.combination:
        return cell.text if letter == "e" else f"{cell.text} {letter}".strip(), cell.shaded
    return cell._replace(fatal=0).text if row == drawing.winner else letter, False
