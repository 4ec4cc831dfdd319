"""Reading tableaux from a table whose rows and columns have their roles."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import unescape

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.tableau import TypedTableau
from workbench.core.wording import itemised, quoted
from workbench.formats.cells import is_yes_or_no, read_frequencies
from workbench.formats.choices import Doubt
from workbench.formats.families import with_families
from workbench.formats.limits import check_size
from workbench.formats.results import Imported
from workbench.formats.summary import describe, families_note
from workbench.formats.tables import comparative
from workbench.formats.tables.column import Column, Floats
from workbench.formats.tables.grouping import filled_down, tableau_rows
from workbench.formats.tables.hidden import down_the_staircase, heard_once
from workbench.formats.tables.inputs import ANY_INPUT, carried_down, opened_above
from workbench.formats.tables.layout import Layout
from workbench.formats.tables.marks import Marks, starting_grammar
from workbench.formats.tables.roles import FORMS, Role, could_name_constraint
from workbench.formats.tables.signs import is_sign, pointed_out, written_input

_ENTITY = re.compile(r"&#?\w+;")


def read_tableaux(layout: Layout, language: str = "") -> Imported:
    """`language` keeps only the rows that have it in the language column."""
    return _Table(layout, language).read()


class _Table:
    def __init__(self, layout: Layout, language: str) -> None:
        self.layout, self.notes = layout, list[str]()
        self.rows = layout.candidates
        if language:
            languages = carried_down(layout, Role.LANGUAGE)
            self.rows = [row for row in self.rows if languages[row] == language]
        self.body = layout.grid.only(self.rows)
        check_size(len(self.body), len(layout.having(Role.CONSTRAINT)))
        layout.check(self.body)
        self.hidden = bool(layout.having(Role.HIDDEN))
        self.forms, self.pointed = self._forms()
        # Beside a column of hidden structures, the outputs are what is heard.
        heard = layout.first(Role.OVERT, Role.OUTPUT) if self.hidden else layout.first(Role.OVERT)
        self.overts = pointed_out(self._texts(heard))[0] if heard else self.forms

    def read(self) -> Imported:
        marks, inputs, frequencies = Marks(self.layout, self.rows), self._inputs(), self._frequencies()
        if self.hidden:
            self.overts, frequencies = down_the_staircase(inputs, self.overts, frequencies)
        if marks.letters is not None and self._is_pairs(inputs, frequencies, marks):
            tableaux = list(self._pairs(inputs, marks.letters))
            self.notes.append("Each row of W, L and e became a winner and a loser, with a mark per W or L.")
        else:
            tableaux = list(self._tableaux(inputs, frequencies, marks))
        columns = self.layout.having(Role.CONSTRAINT)
        names = [each.heading or f"Column {each.letter}" for each in columns]
        constraints = with_families(names, [each.short for each in columns])
        varied = any(np.count_nonzero(each.frequencies) > 1 for each in tableaux)
        start, on_weights = starting_grammar(self.layout, varied=varied)
        document = OtDocument(
            constraints=constraints, tableaux=tuple(tableaux), hidden=self.hidden, start=start
        )
        notes = [
            *self.layout.notes(),
            *dict.fromkeys(self.notes),
            *marks.notes,
            *on_weights,
            *self._remarks(varied=varied),
        ]
        return Imported(document, (*describe(document, "a table"), *notes, families_note(document)))

    def _remarks(self, *, varied: bool) -> Iterator[str]:
        if labels := [quoted(each.name) for each in self.layout.having(Role.LABEL)]:
            yield f"Kept as labels: {itemised(labels)}."
        if self.hidden:
            yield "The learner hears overt forms only. Each counts once, however many parses it has."
        column = self.layout.first(Role.FREQUENCY)
        if column and column.counts and could_name_constraint(column.heading):
            said = f"The column {quoted(column.heading)} was taken as the frequency"
            if varied and not self.layout.having(Role.CALCULATION):
                yield Doubt(f"{said}, which gives some inputs several winners.")
            else:
                yield f"{said}."

    def _place(self, row: int, column: Column) -> str:
        return self.body.place(row, column.place, column.heading or column.role or "")

    def _texts(self, column: Column) -> list[str]:
        """HGR's files, whose frequency is headed “probability”, spell accents as a web page does."""
        cells = self.body.column(column.place)
        if "probability" in self.layout.header.headings and _ENTITY.search("".join(cells)):
            self.notes.append("HTML codes such as &aacute; were read as letters.")
            return [_ENTITY.sub(lambda code: unescape(code[0]), cell) for cell in cells]
        return cells

    def _forms(self) -> tuple[list[str], Floats]:
        """The candidates, and a 1 for each that a sign or a column of winners points out."""
        if not (column := self.layout.first(*FORMS)):
            return [""] * len(self.body), np.zeros(len(self.body))
        beside = [self.body.column(each.place) for each in self.layout.having(Role.WINNER)]
        signs = ["".join(cell for cell in cells if is_sign(cell)) for cells in zip(*beside, strict=True)]
        forms, pointed = pointed_out(self._texts(column), signs)
        for winners, cells in zip(self.layout.having(Role.WINNER), beside, strict=True):
            if not winners.wordy or all(map(is_yes_or_no, winners.filled)):
                pointed = np.maximum(pointed, self._numbers(winners))
            elif not all(map(is_sign, winners.filled)):
                pointed = np.maximum(pointed, list(map(str.__eq__, filled_down(cells), forms)))
        return forms, pointed

    def _numbers(self, column: Column) -> Floats:
        cells = self.body.column(column.place)
        if column.role is Role.WINNER:
            cells = ["" if is_sign(cell) else cell for cell in cells]
        return read_frequencies(cells, lambda row: self._place(row, column), self.body.separator)

    def _frequencies(self) -> Floats:
        if not (column := self.layout.first(Role.FREQUENCY)):
            return self.pointed
        frequencies = self._numbers(column)
        if scale := self.layout.first(Role.SCALE):
            self.notes.append(
                f"Each probability was multiplied by {scale.name}, the frequency of its tableau."
            )
            given = [row if cell else 0 for row, cell in enumerate(self.body.column(scale.place))]
            frequencies *= self._numbers(scale)[np.maximum.accumulate(np.array(given, np.intp))]
        return frequencies if frequencies.any() else self.pointed

    def _inputs(self) -> list[str]:
        """The input that each candidate names, or that a row above it gives as it opens a tableau."""
        column = self.layout.first(Role.INPUT)
        inputs = self._texts(column) if column else [""] * len(self.body)
        for row, input in opened_above(self.layout, self.rows).items():
            inputs[row] = inputs[row] or input
        return inputs

    def _is_pairs(self, inputs: list[str], frequencies: Floats, marks: Marks) -> bool:
        """Whether each row compares a winner with a loser, so that no winner has a row of its own."""
        assert marks.letters is not None
        column = self.layout.first(*FORMS)
        if (column and column.heading.casefold().startswith("loser")) or all(
            "~" in each for each in self.forms
        ):
            return True
        unlettered = np.count_nonzero(marks.letters, axis=1) == 0
        # In a list of conditions that have only labels, a row with no letter is one that is all e.
        has_inputs = self.layout.having(Role.INPUT) or written_input(inputs[0])
        could_win = unlettered[0] or marks.violations[unlettered].any() or (unlettered.any() and has_inputs)
        return not (frequencies.any() or could_win)

    def _pairs(self, inputs: list[str], letters: comparative.Letters) -> Iterator[TypedTableau]:
        column, has_inputs = self.layout.first(Role.WINNER), bool(self.layout.first(Role.INPUT))
        winners = filled_down(self.body.column(column.place)) if column else [""] * len(self.body)
        for row, (input, winner, form) in enumerate(
            zip(filled_down(inputs), winners, self.forms, strict=True)
        ):
            if "~" in form:
                winner, form = (part.strip() for part in form.split("~", 1))
            elif not winner and not has_inputs and not written_input(input):
                input, form = form, ""  # The row has only a label.
            yield comparative.as_pair(
                input or f"ERC {row + 1}", winner or "winner", form or "loser", letters[row]
            )

    def _tableaux(self, inputs: list[str], frequencies: Floats, marks: Marks) -> Iterator[TypedTableau]:
        self._check_forms(marks)
        if inputs and not inputs[0]:
            inputs[0] = self._missing_input(inputs)
        labels = {
            self._label_name(each): self.body.column(each.place) for each in self.layout.having(Role.LABEL)
        }
        for group in tableau_rows(inputs, self.forms, labels.values(), frequencies.tolist()):
            input, rows = inputs[group[0]], [row for row in group if self.forms[row]]
            if not rows:
                raise InputError(f"row {self.body.numbers[group[0]]}: {quoted(input)} has no candidates")
            tableau = self._tableau(input, rows, frequencies, marks)
            if labels:
                once = not inputs[rows[-1]]
                own = {name: _label([cells[row] for row in rows], once) for name, cells in labels.items()}
                tableau = replace(tableau, labels=own)
            yield tableau

    def _tableau(self, input: str, rows: list[int], frequencies: Floats, marks: Marks) -> TypedTableau:
        forms = [self.forms[row] for row in rows]
        overts = None if self.overts is self.forms else [self.overts[row] or self.forms[row] for row in rows]
        # Rows that follow each other need no copy of their marks.
        span = slice(rows[0], rows[-1] + 1) if rows[-1] - rows[0] == len(rows) - 1 else rows
        tableau = TypedTableau.of(input, forms, marks.violations[span], frequencies[span], overts)
        if marks.letters is not None:
            tableau = comparative.combined(tableau, marks.letters[span], marks.placer(rows))
        return heard_once(tableau, [self.body.numbers[row] for row in rows]) if self.hidden else tableau

    def _label_name(self, column: Column) -> str:
        unique = self.layout.key(column) == column.heading
        return column.heading if unique else f"{column.heading or 'Column'} {column.letter}"

    def _check_forms(self, marks: Marks) -> None:
        """Only the staircase layout has rows with no candidate, and those have an overt form and no marks."""
        if not (column := self.layout.first(*FORMS)):
            raise InputError("no column holds the candidates")
        for row in () if all(self.forms) else range(len(self.forms)):
            if not self.forms[row] and (
                marks.violations[row].any() or not (self.hidden and self.overts[row])
            ):
                raise InputError(
                    f"{self._place(row, column)}: the row {quoted(self.body.lines[row])} has no candidate; "
                    "write ∅ for an empty form"
                )

    def _missing_input(self, inputs: list[str]) -> str:
        """A tableau may do without an input if none has one, and its headings or signs show what it is."""
        column = self.layout.first(Role.INPUT)
        recognisable = self.layout.header.named or self.pointed.any() or "*" in "".join(self.body.lines)
        if column or set(inputs) - {"", ANY_INPUT} or not recognisable:
            place = self.body.place(0, column.place if column else 0, "input")
            raise InputError(f"{place}: the candidate {quoted(self.forms[0])} comes before any input")
        self.notes.append("There are no inputs, so all the forms under one header compete.")
        return ANY_INPUT


def _label(cells: list[str], input_once: bool) -> tuple[str, ...]:
    """Where a tableau's input is written once, a label that only its first row has holds for all its rows."""
    return tuple(cells[:1] * len(cells) if input_once and not any(cells[1:]) else cells)
