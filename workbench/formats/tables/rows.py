"""Giving each row its role. Nearly all are candidates, so only the unusual ones are looked at."""

import re
from collections.abc import Sequence

from workbench.formats.cells import is_numeric, is_text, value_of
from workbench.formats.tables.column import Column
from workbench.formats.tables.grid import Grid
from workbench.formats.tables.header import Header, without_weight
from workbench.formats.tables.roles import FORMS, Role, RowRole, suggested_role
from workbench.formats.tables.signs import written_input

OT_HELP_END = "[end of tableaux]"
_WEIGHTS = re.compile(r"(?i)\W*(?:(?:\w+ )?(?:weights?|ranking(?: values?)?|strat(?:um|a))|w|wts?|λ)\W*")
_SUMMARY = re.compile(
    r"(?i:.*(?:likelihood|objective|\btotals?\b|\bsum of\b).*)|(?:Sum|SUM|Mean|Average|LL)\W*"
)
_PROSE = 5  # words


def row_roles(grid: Grid, header: Header, columns: Sequence[Column]) -> dict[int, RowRole]:
    """The roles of the rows that are not candidates."""
    return _Rows(grid, header, columns).roles()


class _Rows:
    def __init__(self, grid: Grid, header: Header, columns: Sequence[Column]) -> None:
        self.grid, self.header = grid, header
        self.places = {each.role: each.place for each in reversed(columns)}
        self.output = next((self.places[role] for role in FORMS if role in self.places), 0)
        self.marks = [each.place for each in columns if each.role is Role.CONSTRAINT]
        self.names = {name for place in self.marks for name in (header.headings[place], header.shorts[place])}
        self.handout = Role.INPUT not in self.places  # so that inputs have rows of their own
        self.first = max(header.rows, default=-1) + 1
        self.width = len(columns)
        # Sheets that were saved with a blank row after every row have no gaps that mean anything.
        self.spacing = min(map(int.__sub__, grid.numbers[1:100], grid.numbers), default=1)
        working = [each for each in columns if each.role is Role.CALCULATION]
        self.working = [each.place for each in working]
        # Every candidate has a harmony, and a row for Z or for a sum has none.
        self.harmony = next((each.place for each in working if 2 * len(each.filled) > len(each.cells)), None)

    def roles(self) -> dict[int, RowRole]:
        roles = {row: self._above(row) for row in range(self.first)}
        forms = self.grid.column(self.output)
        ended = False  # what follows is another table, or OT-Help's options
        begun = False  # a candidate has been met
        unusual = self._unusual(forms)
        for row in range(self.first, len(self.grid)):
            if begun and not ended and row not in unusual:
                continue
            cells = self.grid.cells(row, self.width)
            role = self._role(row, cells, begun)
            ended = (ended and role is not RowRole.NAMES) or self._ends_table(row, cells, role)
            if ended or role is not RowRole.CANDIDATE:
                roles[row] = RowRole.REMARK if ended else role
            else:
                begun = True
        for row in sorted(roles, reverse=True):
            if roles[row] is RowRole.INPUT and not self._has_candidates(row, roles):
                roles[row] = RowRole.REMARK
        return roles

    def _unusual(self, forms: list[str]) -> set[int]:
        """Rows with no form, with words for marks, or that come last, where totals are written."""
        lines, headers = self.grid.lines, {self.grid.lines[row] for row in self.header.rows}
        if self.handout and self.marks:
            return set(range(len(lines)))
        marks = self.grid.column(self.marks[0]) if self.marks else [""] * len(lines)
        words = set(filter(is_text, set(marks)))
        found = {
            row
            for row, (form, mark, line) in enumerate(zip(forms, marks, lines, strict=True))
            if not form or mark in words or line[0] == "[" or line in headers
        }
        if self.harmony is not None:
            found.update(row for row, cell in enumerate(self.grid.column(self.harmony)) if not cell)
        return found.union(range(len(lines))[-len(self.grid.top) :])

    def _above(self, row: int) -> RowRole:
        cells = self.grid.cells(row, self.width)
        if row in self.header.rows:
            numbers = [cells[place] for place in self.marks if cells[place] not in self.names]
            return RowRole.WEIGHTS if any(numbers) and self._holds_weights(cells) else RowRole.NAMES
        near = row >= min(self.header.rows, default=0) - 1 or any(map(_WEIGHTS.fullmatch, cells))
        if near and self._holds_weights(cells):
            return RowRole.WEIGHTS
        alone = list(filter(None, cells))
        return (
            RowRole.INPUT if self.handout and len(alone) == 1 and written_input(alone[0]) else RowRole.REMARK
        )

    def _holds_weights(self, cells: list[str]) -> bool:
        filled = [cells[place] for place in self.marks if cells[place]]
        numbers = all(is_numeric(cell) and any(map(str.isdigit, cell)) for cell in filled)
        leading = len(filled) > 1 and all(cells[place] for place in self.marks[: len(filled)])
        return numbers and (leading or 2 * len(filled) > len(self.marks))

    def _role(self, row: int, cells: list[str], begun: bool) -> RowRole:
        line, form = self.grid.lines[row], cells[self.output]
        marks = [cells[place] for place in self.marks if cells[place]]
        words = list(filter(is_text, marks))
        if (line.startswith("# ") and "\t" not in line) or (not begun and not line.strip("-–—=\t ")):
            return RowRole.REMARK
        if any(line == self.grid.lines[each] for each in self.header.rows) or (
            words == marks
            and (
                self.names.intersection(map(without_weight, words))
                or (self.handout and len(words) > 1 and form)
            )
        ):
            return RowRole.NAMES
        if self._holds_weights(cells) and self._is_weights(row, cells, begun):
            return RowRole.WEIGHTS
        if not form:
            return self._without_form(row, cells, marks)
        if self.handout and self.marks and line.strip() == form:
            return self._lone_cell(row, form)
        aside = self.harmony is not None and not cells[self.harmony] and any(cells[at] for at in self.working)
        labelled = not marks and is_numeric(form) and (cells[0].endswith(":") or _SUMMARY.fullmatch(cells[0]))
        summary = (labelled or _SUMMARY.fullmatch(form)) and not self._is_plain(row + 1)
        return (
            RowRole.REMARK if begun and (summary or (aside and (words or not marks))) else RowRole.CANDIDATE
        )

    def _is_weights(self, row: int, cells: list[str], begun: bool) -> bool:
        before = range(max(self.marks[0], self.output + 1))
        lead = [cells[place] for place in before if cells[place] and place not in self.marks]
        form = cells[self.output]
        after_names = not begun or self.names.intersection(self.grid.cells(row - 1)[self.marks[0] :]) - {""}
        if lead and all(_WEIGHTS.fullmatch(cell) or suggested_role(cell) for cell in lead):
            # A lone w could be a candidate, but not one with no input, or the first of a handout's.
            labelled = any(len(cell) > len("w") and _WEIGHTS.fullmatch(cell) for cell in lead)
            return bool(
                labelled or (after_names and (not form or (len(lead) == 1 and _WEIGHTS.fullmatch(form))))
            )
        beside_input = (
            len(lead) == 1 and written_input(lead[0]) and (not form or self._unlike_next(row, form))
        )
        return bool(after_names and (not lead or beside_input))

    def _unlike_next(self, row: int, form: str) -> bool:
        """Whether a form between slashes is a handout's input, and not the first of some such candidates."""
        following = self.grid.cells(row + 1, self.width)[self.output] if row + 1 < len(self.grid) else form
        return self.handout and not written_input(following)

    def _without_form(self, row: int, cells: list[str], marks: list[str]) -> RowRole:
        heard = cells[self.places.get(Role.OUTPUT, self.output)]
        frequency = cells[self.places[Role.FREQUENCY]] if Role.FREQUENCY in self.places else ""
        input = cells[self.places[Role.INPUT]] if not self.handout else next(filter(written_input, cells), "")
        if heard:
            return RowRole.CANDIDATE  # In the staircase layout an overt form has a row to itself.
        if any(map(_SUMMARY.fullmatch, cells)) or any(map(is_text, marks)) or is_text(frequency):
            return RowRole.REMARK
        if not marks and not (frequency and input):
            return RowRole.INPUT if input else RowRole.REMARK
        # It may be a candidate whose form is empty, which is an error, or else it holds the columns' sums.
        beneath = not self._is_plain(row + 1) and (self._after_gap(row) or self._adds_up(row, cells))
        return RowRole.REMARK if beneath and not input else RowRole.CANDIDATE

    def _lone_cell(self, row: int, form: str) -> RowRole:
        """In a handout this is an input, a caption, or a candidate with no marks."""
        if written_input(form) and self._unlike_next(row, form):
            return RowRole.INPUT
        previous = self.grid.cells(row - 1, self.width)[self.output]
        prose = len(form.split()) >= max(_PROSE, 2 * len(previous.split()))
        return (
            RowRole.REMARK
            if prose or (self._after_gap(row) and not self._is_plain(row + 1))
            else RowRole.CANDIDATE
        )

    def _after_gap(self, row: int) -> bool:
        return self.grid.numbers[row] - self.grid.numbers[row - 1] > self.spacing

    def _is_plain(self, row: int) -> bool:
        """Whether there is such a row, and it looks like a candidate."""
        if row >= len(self.grid):
            return False
        cells = self.grid.cells(row, self.width)
        form = cells[self.output]
        return (
            bool(form) and not _SUMMARY.fullmatch(form) and not any(is_text(cells[at]) for at in self.marks)
        )

    def _opens(self, row: int) -> bool:
        return (
            row < len(self.grid)
            and not self.handout
            and bool(self.grid.cells(row, self.width)[self.places[Role.INPUT]])
        )

    def _adds_up(self, row: int, cells: list[str]) -> bool:
        if row != len(self.grid) - 1:
            return False
        above = self.grid.only(range(self.first, row))
        return len(above) > 1 and all(
            value_of(cells[place]) == sum(map(value_of, above.column(place))) for place in self.marks
        )

    def _ends_table(self, row: int, cells: list[str], role: RowRole) -> bool:
        """Whether the row is OT-Help's end mark, or the header of some other table."""
        if cells[0].casefold().startswith(OT_HELP_END):
            return True
        if role is not RowRole.CANDIDATE or any(map(is_numeric, cells)):
            return False
        words = sum(is_text(cells[place]) and len(cells[place]) > 1 for place in self.marks)
        set_off = self._after_gap(row) or (row > self.first and self._after_gap(row - 1))  # or its title is
        return set_off and words > 0 and sum(map(is_text, cells)) > len(cells) / 2

    def _has_candidates(self, row: int, roles: dict[int, RowRole]) -> bool:
        row += 1
        while roles.get(row) in (RowRole.NAMES, RowRole.WEIGHTS):
            row += 1
        return row < len(self.grid) and row not in roles and not self._opens(row)
