"""Tables about constraints: OTSoft's a priori rankings, MaxEnt priors, and lists of their details."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from workbench.core.errors import InputError
from workbench.core.ot.constraint import find_constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.notation import read_number
from workbench.core.wording import counted, itemised, quoted
from workbench.formats.choices import PRIORS, Ambiguous, Choices
from workbench.formats.families import with_families
from workbench.formats.results import Imported
from workbench.formats.tables.grid import Grid

_FIELDS = {
    "short name": "short",
    "definition": "definition",
    "family": "family",
    "pattern": "pattern",
    "mu": "mu",
    "μ": "mu",
    "sigma": "sigma",
    "σ": "sigma",
    "stratum": "stratum",
    **dict.fromkeys(["sigma2", "sigma^2", "sigma squared", "sigma²", "σ²", "σ2", "variance"], "variance"),
    **dict.fromkeys(["stochastic-ot", "hg", "noisy-hg", "maxent"], "value"),
}


@dataclass(frozen=True)
class ConstraintFacts:
    """What a file says of some constraints, which it knows by name."""

    what: str
    names: dict[str, int]  # the row on which each stands
    notes: list[str]
    facts: dict[str, dict[str, Any]] = field(default_factory=dict)
    fixed: list[tuple[str, str]] | None = None
    model: Any = None  # the kind of grammar that the values belong to

    def alone(self) -> Imported:
        """A prior is of no use without tableaux, so nobody is asked what its third column means."""
        settled = self._with_spread(lambda _: None)
        document, notes = settled.onto(OtDocument(constraints=with_families(list(self.names))))
        return Imported(
            document, (*notes, "The file holds no tableaux. Open those first, then add this file to them.")
        )

    def chosen(self, choices: Choices) -> "ConstraintFacts":
        """With the third column of a priors file that has no header read as σ."""
        if not any("spread" in facts for facts in self.facts.values()):
            return self
        if choices.priors not in PRIORS:
            message = (
                f"these priors have no header, and their third column may be {', or '.join(PRIORS.values())}"
            )
            raise Ambiguous(message, "priors", PRIORS)
        settled = self._with_spread(
            float if choices.priors == "maxent.ot" else lambda spread: math.sqrt(spread / 2)
        )
        return replace(
            settled, notes=[f"The third column was taken as {PRIORS[choices.priors]}.", *self.notes]
        )

    def _with_spread(self, as_sigma: Callable[[float], float | None]) -> "ConstraintFacts":
        facts = {name: dict(each) for name, each in self.facts.items()}
        for each in facts.values():
            if "spread" in each:
                each["sigma"] = as_sigma(each.pop("spread"))
        return replace(self, facts=facts)

    def onto(self, document: OtDocument) -> Imported:
        places = {}
        for name, row in self.names.items():
            try:
                places[name] = find_constraint(document.constraints, name)
            except InputError as error:
                raise error.at(f"row {row}") from None
        constraints = list(document.constraints)
        for name, facts in self.facts.items():
            own = {key: value for key, value in facts.items() if key not in {"stratum", "value"}}
            constraints[places[name]] = replace(constraints[places[name]], **own)
        document = replace(document, constraints=tuple(constraints), position=0)
        if self.fixed is not None:
            document = document.with_fixed(tuple((places[high], places[low]) for high, low in self.fixed))
            Hierarchy.flat(len(constraints)).respecting(document.fixed)
        ordered = [self.facts.get(name, {}) for name in sorted(places, key=places.__getitem__)]
        if len(ordered) == len(set(places.values())) == len(constraints):
            if all("stratum" in each for each in ordered):
                levels = Hierarchy(tuple(each["stratum"] for each in ordered))
                document = replace(document, start=Ranking(levels.without_gaps), learned=None)
            elif all("value" in each for each in ordered):
                weights = Weights(tuple(each["value"] for each in ordered), self.model)
                document = replace(document, start=weights, learned=None)
        return Imported(document, (f"Read {self.what}.", *self.notes))


def read_apriori(grid: Grid) -> ConstraintFacts | None:
    """A square table in which a filled cell says that its row dominates its column."""
    first = next((row for row in range(len(grid.top) - 1) if _is_square(grid.top[row:])), None)
    if first is None:
        return None
    headings, body = grid.top[first], grid.below(first)
    names = dict.fromkeys(headings[1:], grid.numbers[first])
    fixed, zeros = [], False
    for row, line in enumerate(body.padded(len(headings))):
        high, *cells = (cell.strip() for cell in line.split("\t"))
        if high not in names:
            raise InputError(
                f"{body.place(row, 0)}: {quoted(high)} is not among the constraints in the header"
            )
        for column, (low, cell) in enumerate(zip(headings[1:], cells, strict=True), 1):
            zeros |= cell == "0"
            if cell and low == high:
                raise InputError(
                    f"{body.place(row, column, low)}: {quoted(cell)} says that {high} dominates itself; "
                    "leave a cell empty, not 0, where there is no ranking"
                )
            if cell:
                fixed.append((high, low))
    notes = grid.titles(first)
    if fixed:
        notes.append(
            f"A row dominates a column: {itemised((f'{high} ≫ {low}' for high, low in fixed), 4, '; ')}."
        )
    if zeros:
        notes.append("As in OTSoft, a cell that holds 0 counts as a ranking.")
    return ConstraintFacts(counted(len(fixed), "a priori ranking"), names, notes, fixed=fixed)


def _is_square(rows: list[list[str]]) -> bool:
    names = set(rows[0][1:])
    if len(names) < 2 or "" in names or rows[0][0] in names:
        return False
    return rows[1][0] in names and 2 * sum(cells[0] in names for cells in rows[1:]) > len(rows) - 1


def read_constraints(grid: Grid) -> ConstraintFacts | None:
    """A row for each constraint, under headings or, in other tools' priors, under none."""
    for row, cells in enumerate(grid.top):
        keys = [_FIELDS.get(cell.casefold(), "") for cell in cells[1:]]
        if cells[0].casefold() in {"constraint", "constraints", "name"} and any(keys):
            model = cells[keys.index("value") + 1].casefold() if "value" in keys else None
            return replace(_constraint_rows(grid.below(row), keys, grid.titles(row)), model=model)
    rows = [row for row, cells in enumerate(grid.top) if _is_prior(cells)]
    if rows and 2 * len(rows) >= len(grid.top) and all(len(cells) < 3 for cells in grid.top[: rows[0]]):
        return _constraint_rows(grid.below(rows[0] - 1), ["mu", "spread"], grid.titles(rows[0]))
    return None


def _is_prior(cells: list[str]) -> bool:
    return len(cells) == 3 and bool(cells[0]) and [*map(_is_number, cells)] == [False, True, True]


def _is_number(cell: str) -> bool:
    return bool(cell.strip("+-−.,eE")) and not cell.strip("0123456789+-−.,eE") and cell[0] not in "eE"


def _constraint_rows(body: Grid, keys: list[str], notes: list[str]) -> ConstraintFacts:
    names, facts = dict[str, int](), {}
    for row, line in enumerate(body.padded(len(keys) + 1)):
        name, *cells = (cell.strip() for cell in line.split("\t"))
        if name in names:
            raise InputError(f"{body.place(row, 0)}: {quoted(name)} is also in row {names[name]}")
        names[name], facts[name] = body.numbers[row], dict(_facts(body, row, keys, cells))
    kind = "priors for " if set(keys) <= {"mu", "sigma", "variance", "spread"} else "the details of "
    return ConstraintFacts(kind + counted(len(names), "constraint"), names, notes, facts)


def _facts(body: Grid, row: int, keys: list[str], cells: list[str]) -> Iterator[tuple[str, Any]]:
    for column, (key, cell) in enumerate(zip(keys, cells, strict=True), 1):
        try:
            if key and cell:
                yield _fact(key, cell)
        except InputError as error:
            raise error.at(body.place(row, column, key)) from None


def _fact(key: str, cell: str) -> tuple[str, Any]:
    if key == "family":
        if not (family := {"m": "markedness", "f": "faithfulness"}.get(cell[0].lower())):
            raise InputError(f"{quoted(cell)} is neither markedness nor faithfulness")
        return key, family
    if key in {"short", "definition", "pattern"}:
        return key, cell
    number = read_number(cell)
    if key in {"sigma", "variance", "spread"} and number <= 0:
        raise InputError(f"σ must be more than zero, and is {quoted(cell)}")
    return ("sigma", math.sqrt(number)) if key == "variance" else (key, number)
