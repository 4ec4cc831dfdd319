"""The constraints' columns of a table: their marks, and the weights above them."""

from collections.abc import Callable, Sequence

import numpy as np

from workbench.core.errors import InputError, blamed_on
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.weights import Model, Weights
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.notation import read_number
from workbench.core.wording import quoted
from workbench.formats.cells import REWARDS, MarkReader, is_numeric
from workbench.formats.tables import comparative
from workbench.formats.tables.header import without_weight
from workbench.formats.tables.layout import Layout
from workbench.formats.tables.roles import Role, RowRole

_LOWEST_RANKING_VALUE = 50  # Stochastic OT starts its values at 100, where weights stay near zero.
_MODELS: dict[Model, str] = {
    "stochastic-ot": "ranking values",
    "maxent": "MaxEnt weights",
    "hg": "the weights of a Harmonic Grammar",
}


class Marks:
    """The violations of some rows, and their Ws and Ls if they have any."""

    def __init__(self, layout: Layout, rows: Sequence[int]) -> None:
        self._layout, self._rows = layout, rows
        self._columns = layout.having(Role.CONSTRAINT)
        tails, self.letters = self._tails(), None
        if comparative.has_letters(tails):
            tails, self.letters = comparative.without_letters(tails)
        reader = MarkReader(self.placer(range(len(rows))))
        self.violations = reader.read(tails, len(self._columns))
        self.notes = list(reader.notes())
        if self.violations.min(initial=0) < 0:
            self._settle_signs()
        self._put_in_order()

    def placer(self, rows: Sequence[int]) -> Callable[[int, int], str]:
        """Return a function that names a cell for an error, given its place in `rows` and its constraint."""
        return lambda row, index: self._layout.grid.place(
            self._rows[rows[row]], self._columns[index].place, self._columns[index].heading
        )

    def _tails(self) -> list[str]:
        """Each row's marks as one string, which is far quicker to read than a cell at a time."""
        grid, width = self._layout.grid, len(self._layout.columns)
        places, lines = [each.place for each in self._columns], [grid.lines[row] for row in self._rows]
        missing = [width - 1 - line.count("\t") for line in lines]
        if min(missing, default=0) >= 0 and places == list(range(places[0], width)):
            return [
                (line + "\t" * count).split("\t", places[0])[-1]
                for line, count in zip(lines, missing, strict=True)
            ]
        tails = []
        for row, line, count in zip(self._rows, lines, missing, strict=True):
            cells = (line + "\t" * count).split("\t")
            if count < 0 and places[-1] == width - 1 and is_numeric(stray := cells[width].strip()):
                raise InputError(
                    f"{grid.place(row, width)}: {quoted(stray)} is in a column that has no heading"
                )
            tails.append("\t".join([cells[place] for place in places]))
        return tails

    def _settle_signs(self) -> None:
        if self.violations.max() > 0:
            self.notes.append(REWARDS)
        else:
            self.violations = abs(self.violations)
            self.notes.append("No mark is positive, as in Harmonic Grammar, so −1 was read as one violation.")

    def _put_in_order(self) -> None:
        """Each tableau of a handout has its own header, with the constraints in its own order."""
        layout, names = self._layout, [each.heading for each in self._columns]
        shorts = [each.short or each.heading for each in self._columns]
        headers = [row for row in layout.rows_of(RowRole.NAMES) if row not in layout.header.rows]
        starts = np.searchsorted(self._rows, [*headers, len(layout.grid)]).tolist()
        for row, start, end in zip(headers, starts, starts[1:], strict=False):
            if any(layout.grid.lines[row] == layout.grid.lines[each] for each in layout.header.rows):
                continue
            cells = layout.grid.cells(row, len(layout.columns) + 1)
            order = [without_weight(cells[each.place]) for each in self._columns]
            known = names if sorted(order) == sorted(names) else shorts
            if sorted(order) != sorted(known) or cells[len(layout.columns)]:
                number = layout.grid.numbers[row]
                raise InputError(f"row {number}: this tableau does not have the constraints of the first")
            moved = [order.index(name) for name in known]
            for table in (self.violations, self.letters):
                if table is not None and order != known:
                    table[start:end] = table[start:end, moved]


def starting_grammar(layout: Layout, varied: bool) -> tuple[Grammar | None, list[str]]:
    """What the row of weights or ranking values says, and a note on it."""
    columns, rows = layout.having(Role.CONSTRAINT), layout.rows_of(RowRole.WEIGHTS)
    cells = layout.grid.cells(rows[0], len(layout.columns)) if rows else []
    typed = [cells[each.place] if cells else each.weight for each in columns]
    if not any(typed):
        return None, []
    values = []
    for column, cell in zip(columns, typed, strict=True):
        with blamed_on(f"the weight of {column.name}"):
            # No weight is in the thousands, so a comma in one is a decimal point.
            values.append(read_number(cell.replace(",", ".")))
    label = " ".join(cells[: columns[0].place]).casefold()
    if "strat" in label:
        ranking = Ranking(Hierarchy(tuple(map(round, values))).without_gaps)
        return ranking, ["The row of strata is the starting grammar."]
    worked = layout.having(Role.CALCULATION)
    model: Model = "maxent" if varied or len(worked) > 1 else "hg"
    if "rank" in label or (min(values) >= _LOWEST_RANKING_VALUE and not worked and "weight" not in label):
        model = "stochastic-ot"
    elif max(values) <= 0:  # Some write the minus sign on the weights, where others put it on the marks.
        values = list(map(abs, values))
    return Weights(tuple(values), model), [
        f"The table’s row of numbers is the starting grammar, as {_MODELS[model]}."
    ]
