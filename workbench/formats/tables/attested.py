"""Tables and lists of attested forms, which have no marks."""

from workbench.core.errors import InputError
from workbench.core.wording import counted, itemised, quoted
from workbench.formats.cells import read_frequencies
from workbench.formats.data import Data, Row
from workbench.formats.tables.inputs import carried_down
from workbench.formats.tables.layout import Layout
from workbench.formats.tables.roles import Role


def read_attested(layout: Layout) -> Data:
    rows, notes = layout.candidates, list(layout.notes())
    body, languages = layout.grid.only(rows), carried_down(layout, Role.LANGUAGE)
    layout.check(body)
    heard, given = layout.first(Role.OVERT, Role.OUTPUT, Role.HIDDEN), layout.first(Role.INPUT)
    if not heard:
        raise InputError("a table of data needs a column headed “overt” or “output”")
    forms, inputs, frequencies = body.column(heard.place), [""] * len(rows), [1.0] * len(rows)
    if given:
        every = carried_down(layout, Role.INPUT)
        inputs = [every[row] for row in rows]
        if rows and not inputs[0]:
            raise InputError(f"{body.place(0, given.place, 'input')}: {quoted(forms[0])} has no input")
    if (counts := layout.first(Role.FREQUENCY)) and any(cells := body.column(counts.place)):
        frequencies = read_frequencies(
            cells, lambda row: body.place(row, counts.place, "frequency"), body.separator
        ).tolist()
        if empty := sum(bool(form) and not cell for form, cell in zip(forms, cells, strict=True)):
            notes.append(f"An empty frequency was read as not attested, in {counted(empty, 'row')}.")
    if unused := [quoted(each.name) for each in layout.columns if each.role in (Role.LABEL, Role.CONSTRAINT)]:
        notes.append(f"Passed over the columns {itemised(unused)}.")
    if not layout.header.rows and len(layout.columns) > 1:
        roles = ", ".join(str(each.role) for each in layout.columns)
        notes.insert(0, f"With no header, the columns were taken as {roles}.")
    data = list(map(Row, body.numbers, inputs, forms, frequencies, (languages[row] for row in rows)))
    if bare := [str(row.number) for row in data if not row.form]:
        notes.append(f"Passed over the rows that have no form: {itemised(bare)}.")
    what, overt = "a table of data" if given else "a list of forms", heard.role is Role.OVERT or not given
    return Data(what, [row for row in data if row.form], overt, notes)
