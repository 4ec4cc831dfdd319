"""One reading of a table: a role for each column and row. The user's choices come before any guess."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from workbench.core.errors import InputError
from workbench.core.origin import RowChoice
from workbench.core.wording import itemised, quoted
from workbench.formats.cells import is_numeric, is_text
from workbench.formats.choices import Ambiguous, Choices, Doubt
from workbench.formats.tables.column import Column, first_with
from workbench.formats.tables.columns import decide_roles
from workbench.formats.tables.grid import Grid
from workbench.formats.tables.header import Header, find_header
from workbench.formats.tables.roles import FORMS, SINGLE, Role, RowRole
from workbench.formats.tables.rows import OT_HELP_END, row_roles

# Columns are judged by this many cells from the top of the table, and by at least this many rows.
_SAMPLE_CELLS, _FEWEST_ROWS, _MOST_ROWS = 10_000, 12, 400

_TAKEN_AS = {
    Role.OUTPUT: "the candidates",
    Role.FREQUENCY: "the frequency",
    Role.CONSTRAINT: "a constraint",
    Role.LABEL: "a label",
    Role.CALCULATION: "a calculation",
    Role.REMARK: "a remark",
}


@dataclass(frozen=True)
class Layout:
    grid: Grid
    header: Header
    columns: Sequence[Column]
    rows: Mapping[int, RowRole]  # of those that are not candidates

    def having(self, role: Role) -> list[Column]:
        return [each for each in self.columns if each.role is role]

    def first(self, *roles: Role) -> Column | None:
        return first_with(self.columns, *roles)

    def rows_of(self, *roles: RowRole) -> list[int]:
        return sorted(row for row, role in self.rows.items() if role in roles)

    @property
    def candidates(self) -> list[int]:
        return [row for row in range(len(self.grid)) if row not in self.rows]

    def key(self, column: Column) -> str:
        """What a choice calls the column: its heading, unless another has the same."""
        alone = column.heading and self._namesakes[column.heading] == 1
        return column.heading if alone else str(self.grid.address(0, column.place)[1])

    @cached_property
    def _namesakes(self) -> Counter[str]:
        return Counter(name for each in self.columns for name in {each.heading, each.short})

    def check(self, body: Grid) -> None:
        """Refuse cells that would be lost, or that a spreadsheet has spoiled. `body` holds the candidates."""
        rows = {number: row for row, number in enumerate(body.numbers)} if body.flaws else {}
        for (number, place), cause in sorted(body.flaws.items()):
            column = self.columns[min(place - body.margin, len(self.columns)) - 1]
            if number in rows and column.role not in (Role.LABEL, Role.CALCULATION, Role.REMARK):
                where = body.place(rows[number], column.place, column.heading)
                raise InputError(f"cell {column.letter}{number}, in {where}: {cause}")
        undecided = (each for each in self.columns if not each.role)
        lost = (
            (each, row, cell)
            for each in undecided
            for row, cell in enumerate(body.column(each.place))
            if cell
        )
        if found := next(lost, None):
            column, row, cell = found
            raise Ambiguous(
                f"{body.place(row, column.place)}: {quoted(cell)} is in a column that has no heading",
                "column",
                [f"{self.key(column)}={role}" for role in (Role.CONSTRAINT, Role.REMARK)],
            )

    def notes(self) -> Iterator[str]:
        """What was made of the parts of the sheet that are neither forms nor marks."""
        for column in self.columns:
            if column.doubt and column.role:
                taken = _TAKEN_AS.get(column.role, column.role)
                yield Doubt(f"The column {quoted(column.name)} was taken as {taken}: {column.doubt}.")
        for role, said in [
            (Role.CALCULATION, "Taken as calculations, and not as constraints: {}."),
            (Role.REMARK, "Passed over the columns {}."),
        ]:
            if names := [quoted(each.name) for each in self.having(role) if each.filled and not each.doubt]:
                yield said.format(itemised(names))
        remarks = self.rows_of(RowRole.REMARK)
        shown = (f"{self.grid.numbers[row]} ({quoted(self.grid.lines[row])})" for row in remarks[:100])
        if any(self.grid.lines[row].casefold().startswith(OT_HELP_END) for row in remarks):
            yield "OT-Help’s options, after the tableaux, were not read."
        elif remarks:
            said = f"Passed over row{'s' if remarks[1:] else ''} {itemised(shown, 3)}."
            # So many figures may well be tableaux that were meant to be read.
            figures = sum(sum(map(is_numeric, self.grid.cells(row))) > 1 for row in remarks[:100])
            yield Doubt(said) if figures > 2 else said


def find_layout(grid: Grid, choices: Choices) -> Layout:
    """A sheet with no header gets roles too, though they are seldom those of tableaux."""
    chosen_rows = {_chosen_row(grid, each): RowRole(each.role) for each in choices.rows}
    header = _header(grid, chosen_rows, [name for name, _ in choices.columns])
    first = max(header.rows, default=-1) + 1
    size = min(max(_SAMPLE_CELLS // len(header.headings), _FEWEST_ROWS), _MOST_ROWS)
    sample = grid.only(range(min(len(grid), first + size)))
    # The roles of rows and of columns depend on each other. A first guess at the columns finds the rows
    # that are not candidates, and the columns are then judged without those.
    assumed = dict.fromkeys(range(first), RowRole.REMARK) | chosen_rows
    columns = _columns(sample, header, assumed, choices)
    rows = row_roles(sample, header, [_as_if_marks(each) for each in columns]) | chosen_rows
    if rows.keys() != assumed.keys() or RowRole.WEIGHTS in rows.values():
        columns = _columns(sample, header, rows, choices)
    rows = row_roles(grid, header, columns) | chosen_rows
    return Layout(
        grid, header, columns, {row: role for row, role in rows.items() if role is not RowRole.CANDIDATE}
    )


def _as_if_marks(column: Column) -> Column:
    """Take a column for a constraint if only its first cell made it seem a calculation or a frequency.

    That cell may be a fractional weight, in a row that has not yet been recognised as the row of weights.
    """
    hasty = column.role in (Role.CALCULATION, Role.FREQUENCY) and column.heading and not column.suggested
    beneath = replace(column, cells=column.cells[1:])
    return replace(column, role=Role.CONSTRAINT) if hasty and beneath.whole else column


def words_of(cells: Sequence[str]) -> str:
    """What a row is known by. Its numbers change whenever Solver runs."""
    return " ".join(filter(is_text, cells))


def _chosen_row(grid: Grid, choice: RowChoice) -> int:
    if choice.role not in set(RowRole):
        raise InputError(
            f"a row cannot have the role {quoted(choice.role)}; choose from {', '.join(RowRole)}"
        )
    if choice.words is None:
        fitting = [row for row, number in enumerate(grid.numbers) if number == choice.number]
    else:
        start = choice.words.partition(" ")[0]
        fitting = [
            row
            for row, line in enumerate(grid.lines)
            if start in line and words_of(grid.cells(row)) == choice.words
        ]
    if not fitting:
        raise InputError(
            f"there is no row {quoted(choice.words) if choice.words else choice.number} to give a role to"
        )
    return min(fitting, key=lambda row: abs(grid.numbers[row] - choice.number))


def _header(grid: Grid, chosen: Mapping[int, RowRole], chosen_columns: Sequence[str]) -> Header:
    others = [row for row in range(len(grid.top)) if chosen.get(row, RowRole.NAMES) is RowRole.NAMES]
    found = find_header(grid.only(others)) if others else None
    rows = [others[row] for row in found.rows] if found else []
    if not rows:  # A heading that the user has named shows where the header is. A letter is no heading.
        headings = {name.casefold() for name in chosen_columns if len(name) > 1 and not name.isdecimal()}
        rows = [row for row in others if headings.intersection(map(str.casefold, grid.top[row]))][:1]
    if names := sorted(row for row, role in chosen.items() if role is RowRole.NAMES):
        rows = sorted({names[0], *(row for row in (*rows, *names) if abs(row - names[0]) == 1)})
    return Header.of(grid, rows)


def _columns(sample: Grid, header: Header, rows: Mapping[int, RowRole], choices: Choices) -> list[Column]:
    kept = [row for row in range(len(sample)) if rows.get(row, RowRole.CANDIDATE) is RowRole.CANDIDATE]
    cells = [sample.cells(row) for row in kept]
    width = max([len(header.headings), *map(len, cells)])
    blank = [""] * width
    weights = next((sample.cells(row) for row in range(len(sample)) if rows.get(row) is RowRole.WEIGHTS), [])
    numbers = [cell if is_numeric(cell) else "" for cell in weights] + blank
    table = list(zip(*((row + blank)[:width] for row in cells), strict=True)) or [()] * width
    columns = [
        Column(
            place,
            sample.letter(place),
            heading,
            short,
            list(table[place]),
            header.weights.get(place) or numbers[place],
            _formula(sample, kept, place),
        )
        for place, heading, short in zip(
            range(width), header.headings + blank, header.shorts + blank, strict=False
        )
    ]
    for name, role in choices.columns:
        _choose(columns, sample, name, role)
    if header.rows:
        decide_roles(columns, [rows.get(row - 1, RowRole.CANDIDATE) is not RowRole.CANDIDATE for row in kept])
    else:
        _by_place_alone(columns, choices.kind)
    return columns


def _formula(sample: Grid, rows: Sequence[int], place: int) -> str:
    formulas = (sample.formulas.get(sample.address(row, place)) for row in rows if sample.formulas)
    return next(filter(None, formulas), "")


def _by_place_alone(columns: Sequence[Column], kind: str) -> None:
    """With no header, a row is an input, a form and a count, or as many of those as it has."""
    undecided = [each for each in columns if not each.role]
    counted = len(columns) > 1 and bool(columns[-1].filled) and not columns[-1].wordy
    if kind == "tableaux":
        expected = [Role.INPUT, Role.OUTPUT, Role.FREQUENCY]
    else:
        alone = kind == "words" or len(columns) == 1 + counted
        expected = [Role.OUTPUT] if alone else [Role.INPUT, Role.OUTPUT]
        expected += [Role.FREQUENCY] if counted and len(columns) == len(expected) + 1 else []
    taken = {Role.OUTPUT if each.role in FORMS else each.role for each in columns}
    for column, role in zip(undecided, [role for role in expected if role not in taken], strict=False):
        column.role = role
    for column in columns:
        column.role = column.role or (
            Role.CONSTRAINT if kind == "tableaux" and not column.wordy else Role.REMARK
        )


def _columns_called(columns: Sequence[Column], grid: Grid, name: str) -> list[Column]:
    """A choice names a column by its heading, or else by its number or its letter."""
    for fits in (
        lambda each: name in (each.heading, each.short),
        lambda each: name.casefold() in (each.heading.casefold(), each.short.casefold()),
        lambda each: name.upper() in (str(grid.margin + each.place + 1), each.letter),
    ):
        if found := list(filter(fits, columns)):
            return found
    return []


def _choose(columns: Sequence[Column], grid: Grid, name: str, role: str) -> None:
    if role not in set(Role):
        raise InputError(f"a column cannot have the role {quoted(role)}; choose from {', '.join(Role)}")
    if not name or not (found := _columns_called(columns, grid, name)):
        known = itemised((each.name for each in columns), 12)
        raise InputError(f"there is no column {quoted(name)}; the columns are {known}")
    for column in found:
        if (
            role in SINGLE
            and (other := next((each for each in columns if each.role == role), column)) is not column
        ):
            raise InputError(
                f"{quoted(other.name)} and {quoted(column.name)} cannot both have the role {role}"
            )
        column.role, column.chosen = Role(role), True
