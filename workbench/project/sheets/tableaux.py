"""An explicit table, laid out as in OTSoft: an input stands on the first row of its tableau."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise, repeat

import numpy as np

from workbench import formats
from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.notation import read_frequency, read_marks, write_number
from workbench.core.ot.tableau import TypedTableau, unless_blank
from workbench.core.ot.violations import Violations, as_violations
from workbench.core.wording import itemised
from workbench.project.ot_edits import recounted
from workbench.project.sheets.base import Changes, Column, Sheet

_LABEL = "label:"  # begins the key of a column of labels
_SAMPLED_TABLEAUX, _SAMPLED_FORMS = 50, 20  # So many are looked at to choose the widths of the columns.
_ABOUT_FREQUENCY = "1 for the attested output, or how often it is heard."


@dataclass(slots=True)
class _Row:
    marks: Violations | list[float]  # the tableau's own row, until it is written to
    input: str | None = None  # None: the row continues a tableau
    form: str = ""
    overt: str = ""  # empty: the same as the form
    frequency: float = 0
    typed: Violations | None = None  # as in a TypedTableau
    switched_off: Violations | None = None
    labels: dict[str, str] = field(default_factory=dict)


class TableauxSheet(Sheet[OtDocument]):
    name = "tableaux"
    title = "Tableaux"
    frozen = 2
    sortable = True

    def __init__(self, document: OtDocument) -> None:
        super().__init__(document)
        self.hint = (
            "An input opens a tableau. Give the winner a 1, and type marks as ** or 2."
            if document.constraints
            else "Begin with Add Constraint, or paste a whole table, with its header, from Excel."
        )
        if off := [each.constraint.label for each in document.switched_off]:
            self.hint = f"Switched off under Constraints: {itemised(off)}."

    @cached_property
    def starts(self) -> list[int]:
        return [0, *accumulate(map(len, self.document.tableaux))]

    @cached_property
    def _has_counts(self) -> bool:
        """This is true unless the data only mark one winner for an input, with a 1."""
        tableaux = self.document.tableaux
        frequencies = np.concatenate([np.zeros(0), *(each.frequencies for each in tableaux)])
        attested = frequencies[frequencies != 0]
        return len(attested) > len(tableaux) or bool((attested != 1).any())

    def columns(self) -> Sequence[Column]:
        document = self.document
        sample = document.tableaux[:_SAMPLED_TABLEAUX]
        inputs = max((len(each.input) for each in sample), default=0)
        forms = max((len(form) for each in sample for form in each.forms[:_SAMPLED_FORMS]), default=0)
        columns = [
            Column(
                "input",
                "Input",
                "Type an input to open a new tableau.",
                min(max(inputs, 7), 14),
                linguistic=True,
            ),
            Column("form", "Candidate", "", min(max(forms, 10), 20), linguistic=True),
            Column(
                "overt",
                "Overt form",
                "What is heard of the candidate, if not all of it.",
                10,
                linguistic=True,
            ),
            Column("frequency", "Frequency" if self._has_counts else "Winner", _ABOUT_FREQUENCY, 0),
        ]
        if not document.hidden and all(
            each.overts is each.forms or each.overts == each.forms for each in document.tableaux
        ):
            columns = [each for each in columns if each.key != "overt"]
        for place, each in enumerate(document.constraints):
            about = [each.name, each.definition, each.pattern and f"Counts its own marks: {each.pattern}"]
            columns.append(
                Column(str(place), each.label, "\n".join(filter(None, about)), 0, editable=not each.pattern)
            )
        about_labels = "A label from your table. No learner or analysis looks at it."
        return columns + [Column(_LABEL + name, name, about_labels) for name in document.label_names]

    def __len__(self) -> int:
        return self.starts[-1]

    def locate(self, row: int) -> tuple[int, int]:
        """The tableau that a row is in, and its place there."""
        index = bisect_right(self.starts, row) - 1
        return index, row - self.starts[index]

    def starts_group(self, row: int) -> bool:
        return not self.locate(row)[1]

    def text(self, row: int, key: str) -> str:
        index, place = self.locate(row)
        tableau = self.document.tableaux[index]
        match key:
            case "input":
                return "" if place else tableau.input
            case "form":
                return tableau.forms[place]
            case "overt":
                return "" if tableau.overts[place] == tableau.forms[place] else tableau.overts[place]
            case "frequency":
                return write_number(tableau.frequencies[place])
        if key.startswith(_LABEL):
            return tableau.label(key.removeprefix(_LABEL))[place]
        return write_number(tableau.violations[place, int(key)].item())

    def texts(self, key: str) -> list[str]:
        """Find and Filter read whole columns, and looking up each row would be slow in a large table."""
        tableaux = self.document.tableaux
        if key == "input":
            return [text for each in tableaux for text in (each.input, *repeat("", len(each) - 1))]
        if key == "form":
            return [form for each in tableaux for form in each.forms]
        if key == "frequency" or key.isdigit():
            columns = (
                each.violations[:, int(key)] if key.isdigit() else each.frequencies for each in tableaux
            )
            return [write_number(number) for column in columns for number in column.tolist()]
        return super().texts(key)

    def with_their_groups(self, rows: Iterable[int]) -> list[int]:
        indices = sorted({self.locate(row)[0] for row in rows})
        return [row for index in indices for row in range(*self.starts[index : index + 2])]

    def sorted_by(self, key: str, descending: bool) -> OtDocument:
        """The inputs put whole tableaux in order. Any other column sorts the candidates within each."""
        keys, tableaux = self.sort_keys(key), self.document.tableaux
        if key == "input":
            order = sorted(
                range(len(tableaux)), key=lambda index: keys[self.starts[index]], reverse=descending
            )
            return replace(self.document, tableaux=tuple(tableaux[index] for index in order))
        orders = (
            sorted(range(end - start), key=keys[start:end].__getitem__, reverse=descending)
            for start, end in pairwise(self.starts)
        )
        return replace(self.document, tableaux=tuple(map(TypedTableau.reordered, tableaux, orders)))

    def whole_table(self, text: str) -> tuple[OtDocument, tuple[str, ...]] | None:
        if self.document.constraints or self.document.tableaux:
            return None
        try:
            pasted, notes = formats.open_text(text)
        except InputError:
            return None
        return (replace(pasted, about=self.document.about), notes) if isinstance(pasted, OtDocument) else None

    def changed(self, changes: Changes) -> OtDocument:
        first, last, rows = self._open(min(changes), max(changes))
        top = self.starts[first]
        rows += [self._blank() for _ in range(max(changes) + 1 - top - len(rows))]
        for row, cells in changes.items():
            for key, text in cells.items():
                try:
                    _write(rows[row - top], key, text.strip())
                except InputError as error:
                    raise error.at(self.place(row, key)) from None
        _drop_repeated_inputs([rows[row - top] for row in sorted(changes)], changes)
        return self._close(first, last, rows)

    def with_row_at(self, row: int) -> OtDocument:
        """The new row belongs to the tableau of the row that it goes above, and may take over its input."""
        first, last, rows = self._open(row, row)
        place, blank = row - self.starts[first], self._blank()
        if place < len(rows):
            blank.input, rows[place].input = rows[place].input, None
        rows.insert(place, blank)
        return self._close(first, last, rows)

    def inserted_at(self, row: int, column: int) -> tuple[int, int]:
        """Where the new row holds the input, the first thing to type is its candidate."""
        return row, max(column, 1) if row < len(self) and self.starts_group(row) else column

    def without_rows(self, rows: Collection[int]) -> OtDocument:
        first, last, opened = self._open(min(rows), max(rows))
        kept, input = [], None
        for place, row in enumerate(opened, self.starts[first]):
            # When a tableau loses its first row, the next one that stays takes over the input.
            input = input if row.input is None else row.input
            if place not in rows:
                kept.append(replace(row, input=input))
                input = None
        return self._close(first, last, kept)

    def _blank(self) -> _Row:
        return _Row([0] * len(self.document.constraints))

    def _open(self, top: int, bottom: int) -> tuple[int, int, list[_Row]]:
        """Unpack the tableaux that hold these rows. Return their range, and their rows to be changed.

        The tableau just above is included, since a row whose input is cleared joins it.
        """
        first = self.locate(max(0, min(top, len(self)) - 1))[0]
        last = min(self.locate(min(bottom, len(self)))[0] + 1, len(self.document.tableaux))
        rows = []
        for tableau in self.document.tableaux[first:last]:
            cells = zip(
                tableau.violations,
                tableau.forms,
                tableau.overts,
                tableau.frequencies.tolist(),
                strict=True,
            )
            block = [
                _Row(marks, None, form, "" if overt == form else overt, heard)
                for marks, form, overt, heard in cells
            ]
            block[0].input = tableau.input
            if tableau.typed is not None:
                for row, typed in zip(block, tableau.typed, strict=True):
                    row.typed = typed
            if tableau.switched_off is not None:
                for row, aside in zip(block, tableau.switched_off, strict=True):
                    row.switched_off = aside
            for name, cells_of_label in tableau.labels.items():
                for row, label in zip(block, cells_of_label, strict=True):
                    row.labels[name] = label
            rows += block
        return first, last, rows

    def _close(self, first: int, last: int, rows: list[_Row]) -> OtDocument:
        """Pack the rows into tableaux again, in place of those from `first` up to `last`."""
        starts = [place for place, row in enumerate(rows) if row.input is not None or not place]
        fresh = []
        for start, end in zip(starts, [*starts[1:], len(rows)], strict=False):
            block = rows[start:end]
            marks = np.array([row.marks for row in block]).reshape(len(block), len(self.document.constraints))
            forms, overts = [row.form for row in block], [row.overt or row.form for row in block]
            tableau = TypedTableau.of(
                block[0].input or "", forms, marks, [row.frequency for row in block], overts
            )
            if any(row.typed is not None for row in block):
                typed = [np.zeros(marks.shape[1]) if row.typed is None else row.typed for row in block]
                tableau = replace(tableau, typed=as_violations(typed))
            if any(row.switched_off is not None for row in block):
                blank = np.zeros(len(self.document.switched_off))
                aside = [blank if row.switched_off is None else row.switched_off for row in block]
                tableau = replace(tableau, switched_off=unless_blank(aside))
            names = self.document.label_names
            labels = {name: tuple(row.labels.get(name, "") for row in block) for name in names}
            fresh.append(replace(tableau, labels=labels) if labels else tableau)
        old = self.document.tableaux
        return replace(self.document, tableaux=(*old[:first], *recounted(self.document, fresh), *old[last:]))


def _write(row: _Row, key: str, text: str) -> None:
    match key:
        case "input":
            row.input = text or None
        case "form":
            row.form = text
        case "overt":
            row.overt = text
        case "frequency":
            row.frequency = read_frequency(text)
        case _ if key.startswith(_LABEL):
            row.labels[key.removeprefix(_LABEL)] = text
        case _:
            if not isinstance(row.marks, list):
                row.marks = row.marks.tolist()
            row.marks[int(key)] = read_marks(text)


def _drop_repeated_inputs(rows: list[_Row], changes: Changes) -> None:
    """In a pasted block that has the input on every row, neighbours with the same input share a tableau."""
    if all(cells.get("input", "").strip() for cells in changes.values()):
        inputs = [row.input for row in rows]
        for row, above in zip(rows[1:], inputs, strict=False):
            if row.input == above:
                row.input = None
