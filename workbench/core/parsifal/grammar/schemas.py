"""The innate schemas and constraints, as `resources/syntax` states them and as a user revises them."""

import math
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct

from workbench.bundled import RESOURCES

NEVER = "never"  # the cost of what a constraint forbids
MOST_COSTLY = 20.0  # for a price that a user sets

# Where a total of costs stands on the scale. These only tell the learners how wary to be of a step.
MARKED = 1.0  # An analysis that has such a step sets no parameter.
HIGHLY_MARKED = 1.5  # A rule for such a step is kept only if a share of all the sentences need it.
DEVIANT = 3.0  # That share grows no further.


class Test(NamedTuple):
    """A condition on one feature of the open node, of a cell, or of the rule's item."""

    feature: str
    values: frozenset[str]  # one of which it must have; if there are none, it need only be present
    positive: bool

    def passes(self, tested: object) -> bool:
        value = getattr(tested, self.feature)
        if not self.values:
            return bool(value) == self.positive
        found = value in self.values if isinstance(value, str) else not self.values.isdisjoint(value)
        return found == self.positive


class Pattern(NamedTuple):
    """An action, and the states of the parser in which a schema speaks of it."""

    phrase: str
    action: str
    node: tuple[Test, ...]
    first: tuple[Test, ...]
    second: tuple[Test, ...]
    move: tuple[Test, ...]
    priced: bool  # it is one of the schema's `steps`, which bear its cost, and not of those under `then`


class Schema(Struct, frozen=True):
    """A way to build structure or, if it is a `constraint`, a cost that some ways of building it bear."""

    name: str
    says: str
    example: str
    steps: tuple[str, ...]
    form: str = ""
    cost: str = ""  # the name of one of the costs, or NEVER; a schema with none is free
    then: tuple[str, ...] = ()
    firm: bool = False  # No amount of experience lessens its cost.
    constraint: bool = False

    def patterns(self) -> Iterator[Pattern]:
        """Read the steps, written `PHRASE: ACTION, ACTION if TEST TEST`, as a pattern for each action."""
        for step in (*self.steps, *self.then):
            phrase, _, rest = step.partition(": ")
            actions, _, conditions = rest.partition(" if ")
            tests: dict[str, list[Test]] = {"": [], "1": [], "2": [], "item": []}
            for condition in conditions.split():
                place, _, test = condition.removeprefix("-").rpartition(":")
                feature, _, listed = test.partition("=")
                values = frozenset("" if each == "none" else each for each in listed.split(",") if each)
                tests["item" if feature == "item" else place].append(
                    Test("item_parts" if feature == "item" else feature, values, condition[0] != "-")
                )
            node, first, second, move = map(tuple, tests.values())
            for action in actions.split(", "):
                yield Pattern(phrase, action, node, first, second, move, step in self.steps)


class Cost(NamedTuple):
    value: float
    says: str


class Endowment(NamedTuple):
    """All that one learner is given."""

    schemas: tuple[Schema, ...]
    costs: Mapping[str, Cost]


class Revisions(Struct, frozen=True):
    """What a user has changed of the schemas and the costs, by their names."""

    off: frozenset[str] = frozenset()
    prices: tuple[tuple[str, float], ...] = ()

    def price(self, name: str, given: Endowment) -> float:
        """Return the value of a named cost. A user's price for it holds for every schema that names it."""
        if not name:
            return 0
        return dict(self.prices).get(name, math.inf if name == NEVER else given.costs[name].value)

    def price_of(self, schema: Schema, given: Endowment) -> float:
        return dict(self.prices).get(schema.name, self.price(schema.cost, given))


ENDOWMENTS = ("careful", "1981")


@cache
def endowment(name: str) -> Endowment:
    """Read one of the `ENDOWMENTS`."""
    file = tomllib.loads((RESOURCES / "syntax" / f"{name}.toml").read_text("utf-8"))

    def schemas(part: str) -> Iterator[Schema]:
        for title, table in file[part].items():
            fields: dict[str, Any] = {
                key: tuple(value) if isinstance(value, list) else value for key, value in table.items()
            }
            yield Schema(title, **fields, constraint=part == "constraints")

    costs = {title: Cost(**table) for title, table in file.get("costs", {}).items()}
    return Endowment((*schemas("schemas"), *schemas("constraints")), costs)
