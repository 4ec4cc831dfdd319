"""What a learner can find beside a ranking: constraints, underlying forms, and the Gen that they need."""

from collections.abc import Mapping
from typing import NamedTuple

from workbench.core.options import Value
from workbench.core.ot.constraint import Constraint


class Findings(NamedTuple):
    constraints: tuple[Constraint, ...]  # all that the step's grammar ranks, in its order
    options: Mapping[str, Value]  # for the generator
    stems: tuple[str, ...] = ()  # an underlying form for each row of the paradigms, which may be empty
    affixes: tuple[str, ...] = ()
    input: str = ""  # whose tableau to look at
    arrival: int | None = None  # the constraint that has just been found
