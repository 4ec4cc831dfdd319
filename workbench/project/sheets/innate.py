"""What a Parsifal learner is given: named costs, schemas and constraints, which a user can revise."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from workbench.core.errors import InputError
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.schemas import MOST_COSTLY, NEVER, Revisions, Schema, endowment
from workbench.core.wording import quoted
from workbench.project.sheets.base import TICKED, Changes, Column, Sheet
from workbench.render.innate import price_text

_REMARK = re.compile(r"\(.*")  # what the sheet itself writes after a price
_COST = (
    f"A number from 0 to {MOST_COSTLY:g}; clear the cell to restore it. Costs decide what is learned, the "
    "nearest derivation and the score. A named cost holds for every schema that names it."
)
_ON = (
    "Untick a schema, and nothing can be built by it, whatever the rules. "
    "Untick a constraint, and what it penalizes is free."
)


class InnateSheet(Sheet[ParsifalDocument]):
    name = "innate"
    title = "Innate"
    hint = (
        "What the learner is given before it hears a sentence. A change takes effect at once, and the "
        "learned rules stay. Press Play to learn afresh under it."
    )

    def __init__(self, document: ParsifalDocument) -> None:
        super().__init__(document)
        self._given, self._prices = endowment(document.grammar.endowment), dict(document.revisions.prices)
        # A named cost is shown as a schema that has nothing but a name and a meaning.
        costs = [Schema(name, cost.says, "", (), cost=name) for name, cost in self._given.costs.items()]
        self._rows = [*costs, *self._given.schemas]

    def columns(self) -> Sequence[Column]:
        steps = "Each is a phrase, an action, and the tests that the parser’s state must pass."
        return [
            Column("name", "Name", width=19, editable=False),
            Column("on", "On", _ON, 0, tick=True),
            *([Column("cost", "Cost", _COST, 16)] if self._given.costs else []),
            Column("form", "Form", width=20, editable=False),
            Column("kind", "Kind", width=8, editable=False),
            Column("says", "Says", width=60, editable=False),
            Column("example", "Example", width=28, editable=False, linguistic=True),
            Column("steps", "Steps", steps, 60, editable=False),
        ]

    def __len__(self) -> int:
        return len(self._rows)

    def has_box(self, row: int) -> bool:
        return row >= len(self._given.costs)

    def stands_out(self, row: int) -> bool:
        name = self._rows[row].name
        return name in self.document.revisions.off or (bool(self._given.costs) and name in self._prices)

    def starts_group(self, row: int) -> bool:
        return row > 0 and self._kind(row) != self._kind(row - 1)

    def _kind(self, row: int) -> str:
        if self._rows[row].constraint:
            return "constraint"
        return "schema" if self.has_box(row) else "cost"

    def text(self, row: int, key: str) -> str:
        schema = self._rows[row]
        if key == "on":
            return TICKED if self.has_box(row) and schema.name not in self.document.revisions.off else ""
        if key == "cost":
            return self._cost(row)
        if key == "steps":
            return "; ".join((*schema.steps, *schema.then))
        return self._kind(row) if key == "kind" else str(getattr(schema, key))

    def _default(self, row: int, revisions: Revisions) -> float:
        """A schema follows its named cost, as the user has revised that."""
        return (revisions if self.has_box(row) else Revisions()).price(self._rows[row].cost, self._given)

    def _cost(self, row: int) -> str:
        schema, default = self._rows[row], price_text(self._default(row, self.document.revisions))
        named = schema.cost if self.has_box(row) and schema.cost != NEVER else ""
        if schema.name in self._prices:
            return f"{price_text(self._prices[schema.name])} (was {f'{named}, ' if named else ''}{default})"
        return f"{default} ({named})" if named else default

    def explanation(self, row: int) -> str:
        """The columns that a narrow editor has no room for, in full."""
        schema = self._rows[row]
        users = ", ".join(each.name for each in self._given.schemas if each.cost == schema.name)
        lines = [
            f"{schema.name} ({self._kind(row)}){f': {schema.form}' if schema.form else ''}",
            f"{schema.says}  Example: {schema.example}" if schema.example else schema.says,
            *(f"• {step}" for step in schema.steps),
            *(f"• then {step}" for step in schema.then),
        ]
        return "\n".join([*lines, f"Borne by: {users}."] if users else lines)

    def changed(self, changes: Changes) -> ParsifalDocument:
        off, prices = set(self.document.revisions.off), dict(self._prices)
        for row, cells in sorted(changes.items()):
            if row >= len(self):
                raise _fixed()
            name = self._rows[row].name
            if "on" in cells and self.has_box(row):
                off = off - {name} if cells["on"].strip() else off | {name}
            if "cost" in cells:
                prices.pop(name, None)
                default = self._default(row, Revisions(prices=tuple(prices.items())))
                try:
                    price = _price(cells["cost"], default)
                except InputError as error:
                    raise error.at(name) from None
                if price != default:
                    prices[name] = price
        return replace(self.document, revisions=Revisions(frozenset(off), tuple(sorted(prices.items()))))

    def with_row_at(self, row: int) -> ParsifalDocument:
        raise _fixed()

    def without_rows(self, rows: Collection[int]) -> ParsifalDocument:
        raise _fixed()


def restored(document: ParsifalDocument) -> ParsifalDocument:
    return replace(document, revisions=Revisions())


def _price(text: str, default: float) -> float:
    typed = _REMARK.sub("", text).strip().lower()
    if typed in ("", price_text(default)):
        return default
    try:
        price = float(typed.replace(",", "."))
    except ValueError:
        price = math.nan
    if not 0 <= price <= MOST_COSTLY:
        raise InputError(f"{quoted(text)} is not a number from 0 to {MOST_COSTLY:g}")
    return abs(price)  # since “-0” would be shown with its sign


def _fixed() -> InputError:
    return InputError("rows cannot be added here or deleted; untick a schema to do without it")
