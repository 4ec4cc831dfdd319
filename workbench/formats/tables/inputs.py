"""What holds for several rows of a table though it is written once: the input and the language."""

from bisect import bisect
from collections.abc import Sequence

from workbench.formats.tables.grouping import filled_down
from workbench.formats.tables.layout import Layout
from workbench.formats.tables.roles import FORMS, Role, RowRole, suggested_role
from workbench.formats.tables.signs import is_sign, written_input

ANY_INPUT = "any"  # of a tableau that names none, as in a phonotactic grammar, where all forms compete


def carried_down(layout: Layout, role: Role) -> list[str]:
    """For each row, the last filled cell in the column with this role. Titles and remarks do not count."""
    column = layout.first(role)
    cells = layout.grid.column(column.place) if column else [""] * len(layout.grid)
    passed_over = {row for row, each in layout.rows.items() if each is not RowRole.INPUT}
    return filled_down("" if row in passed_over else cell for row, cell in enumerate(cells))


def opened_above(layout: Layout, rows: Sequence[int]) -> dict[int, str]:
    """The inputs that stand in a row above a tableau, by the place among `rows` of its first candidate."""
    in_handout = not layout.having(Role.INPUT)
    roles = (RowRole.INPUT, RowRole.NAMES, RowRole.WEIGHTS) if in_handout else (RowRole.INPUT,)
    inputs: dict[int, str] = {}
    for row in layout.rows_of(*roles):
        place = bisect(rows, row)
        # In a table of several languages, the next candidate may be one that is not being read.
        if place < len(rows) and all(each in layout.rows for each in range(row, rows[place])):
            if input := _input_in(layout, row):
                inputs[place] = input if inputs.get(place, ANY_INPUT) == ANY_INPUT else inputs[place]
            elif place and layout.rows[row] is RowRole.NAMES:
                inputs.setdefault(place, ANY_INPUT)
    return inputs


def _input_in(layout: Layout, row: int) -> str:
    """A handout writes it over the candidates, or over the letters and hands to their left."""
    cells = layout.grid.cells(row, len(layout.columns))
    if column := layout.first(Role.INPUT):
        return cells[column.place]
    forms = layout.first(*FORMS) or layout.columns[0]
    corner = [
        cells[each.place]
        for each in layout.columns[: forms.place + 1]
        if each.role in (*FORMS, Role.WINNER, Role.REMARK) and not is_sign(cells[each.place])
    ]
    if marked := next(filter(None, map(written_input, corner)), ""):
        return marked
    words = [cell for cell in corner if cell and suggested_role(cell) not in (Role.INPUT, *FORMS)]
    return "" if layout.rows[row] is RowRole.WEIGHTS else " ".join(words)
