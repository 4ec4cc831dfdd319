"""Tableaux cut to what a page can show, for LaTeX, Word and HTML. Marks and shading come from `render`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.notation import write_ranking
from workbench.core.wording import counted
from workbench.formats.spreadsheet import guarded
from workbench.formats.writers.common import one_line, tableaux_of
from workbench.render.tableau import USUAL_VIEW, Column, Drawing, View, shown_input

MOST_ROWS = 40
MOST_COLUMNS = 20
MOST_CELLS = 150_000
_UPRIGHT_LETTERS = 75  # headings any longer, all told, are turned on their side


class Heading(NamedTuple):
    text: str
    solid: bool = True  # the line on its left
    weight: str = ""


class Line(NamedTuple):
    signs: str  # ☞ for an optimum and ✓ for what is attested
    form: str
    cells: list[tuple[str, bool]]  # the text, and whether it is shaded


class Printed(NamedTuple):
    input: str
    headings: list[Heading]
    lines: list[Line]
    remark: str = ""

    @property
    def sideways(self) -> bool:
        return sum(len(each.text) + 2 for each in self.headings) > _UPRIGHT_LETTERS

    @property
    def weighted(self) -> bool:
        return any(each.weight for each in self.headings)


def printed(drawing: Drawing, comparative: bool = False) -> list[Printed]:
    """One table, or several where there are too many constraints for one."""
    rows = shown_rows(drawing)
    if comparative:
        rows = [drawing.winner, *(row for row in rows if row != drawing.winner)]
    columns, remarks = drawing.columns, []
    if len(rows) < len(drawing.rows):
        remarks.append(counted(len(drawing.rows) - len(rows), "less harmonic candidate"))
    if len(columns) > MOST_COLUMNS:
        marked = set(drawing.tableau.violations[rows].nonzero()[1].tolist())
        columns = list(_marked(columns, marked)) or columns[:1]
        if unmarked := len(drawing.columns) - len(columns):
            remarks.append(f"{counted(unmarked, 'constraint')} with no marks here")
    unshown = f"Not shown: {' and '.join(remarks)}." if remarks else ""
    remark = f"{drawing.remark} {unshown}".strip()
    tables = []
    for first in range(0, len(columns), MOST_COLUMNS):
        part, last = columns[first : first + MOST_COLUMNS], first + MOST_COLUMNS >= len(columns)
        figures = drawing.figure_names if last and not comparative else ()
        headings = [Heading(one_line(each.label), each.solid, each.weight) for each in part]
        lines = [_line(drawing, row, part, comparative, bool(figures)) for row in rows]
        input = one_line(shown_input(drawing.tableau.input))
        tables.append(
            Printed(input, [*headings, *map(Heading, figures)], lines, remark if last else "Continued below.")
        )
    return tables


def shown_rows(drawing: Drawing) -> list[int]:
    """The most harmonic rows, and the best parse of each attested form wherever it stands."""
    places = {row: place for place, row in enumerate(drawing.rows)}
    wanted = {min(datum.parses, key=places.__getitem__) for datum in drawing.data[:MOST_ROWS]}
    others = [row for row in drawing.rows[:MOST_ROWS] if row not in wanted]
    return sorted([*wanted, *others[: max(1, MOST_ROWS - len(wanted))]], key=places.__getitem__)


def drawings(
    document: OtDocument, view: View = USUAL_VIEW, most_cells: int = MOST_CELLS
) -> tuple[list[Drawing], list[str]]:
    """As many of the project's tableaux as a document can hold, and notes on what is left out."""
    tableaux, grammar, chosen, notes = tableaux_of(document), document.grammar, list[Drawing](), []
    for index, tableau in enumerate(tableaux):
        most_cells -= (min(len(tableau), MOST_ROWS) + 2) * (len(document.constraints) + 1)
        if most_cells < 0 and chosen:
            notes.append(f"Only the first {len(chosen):,} of the {len(tableaux):,} tableaux are shown.")
            break
        chosen.append(Drawing(document.problem, index, grammar, pooled=view.pooled))
    if any(len(each.rows) > MOST_ROWS for each in chosen):
        notes.append(f"A tableau shows at most {MOST_ROWS} candidates: the attested and the most harmonic.")
    if document.learned is None and document.start is None:
        notes.append("Nothing has been learned or ranked yet, so the constraints are shown unranked.")
    return chosen, notes


def all_printed(document: OtDocument, view: View) -> tuple[list[Printed], list[str]]:
    chosen, notes = drawings(document, view)
    return [table for each in chosen for table in printed(each, view.comparative)], notes


def grammar_line(document: OtDocument) -> str:
    grammar = document.grammar
    if not isinstance(grammar, Weights):
        return one_line(write_ranking(grammar.hierarchy, document.constraints))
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


def _marked(columns: Sequence[Column], marked: set[int]) -> Iterator[Column]:
    """Leaving out the first column of a stratum must not lose the line between strata."""
    solid = False
    for column in columns:
        solid |= column.solid
        if column.constraint in marked:
            yield column._replace(solid=solid)
            solid = False


def _line(drawing: Drawing, row: int, columns: Sequence[Column], comparative: bool, figures: bool) -> Line:
    signs = "☞" * (row in drawing.optimal) + "✓" * (row in drawing.attested)
    if comparative and row != (winner := drawing.winner):
        cells = [(drawing.letter(winner, row, each.constraint), False) for each in columns]
    elif comparative:
        cells = [(drawing.cell(row, each.constraint)._replace(fatal=0).text, False) for each in columns]
    else:
        cells = [
            (cell.text, cell.shaded) for cell in (drawing.cell(row, each.constraint) for each in columns)
        ]
    if figures:
        cells += [(text, False) for text in drawing.figures(row)]
    return Line(signs, one_line(drawing.tableau.forms[row]), cells)
