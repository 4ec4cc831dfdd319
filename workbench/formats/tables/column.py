"""What the first rows of a table show of one of its columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.formats.cells import is_numeric, is_text, value_of
from workbench.formats.tables.roles import Role, named_role, suggested_role

Floats = NDArray[np.float64]


@dataclass(eq=False)
class Column:
    place: int
    letter: str
    heading: str
    short: str  # the second heading, under which OTSoft's layout gives a constraint's short name
    cells: list[str]
    weight: str = ""  # its cell in the row of weights
    formula: str = ""  # in a workbook, the first that it has
    role: Role | None = None
    chosen: bool = False  # The user gave it its role.
    doubt: str = ""  # what makes the role a guess

    @property
    def name(self) -> str:
        return self.heading or self.letter

    @cached_property
    def named(self) -> Role | None:
        """The role that its heading leaves no doubt of. `suggested` also includes those it only hints at."""
        return named_role(self.heading) or named_role(self.short)

    @cached_property
    def suggested(self) -> Role | None:
        return self.named or suggested_role(self.heading)

    @cached_property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def full(self) -> bool:
        return len(self.filled) == len(self.cells)

    @cached_property
    def wordy(self) -> bool:
        return sum(map(is_text, self.filled)) > sum(map(is_numeric, self.filled))

    @property
    def starred(self) -> bool:
        """Whether it has fatal marks or several stars. One star alone may point out a winner."""
        return any("!" in cell or "**" in cell for cell in self.filled)

    @cached_property
    def values(self) -> Floats:
        return np.array(list(map(value_of, self.cells)), np.float64)

    @cached_property
    def whole(self) -> bool:
        return not (self.values % 1 > 0).any() and not any(cell.endswith("%") for cell in self.filled)

    @property
    def counts(self) -> bool:
        """Whether it holds whole numbers from zero up, as the column of nearly every constraint does."""
        return self.whole and not (self.values < 0).any()

    @property
    def variety(self) -> int:
        """How often a cell differs from the last filled one above it."""
        return sum(map(str.__ne__, self.filled, self.filled[1:]))


def first_with(columns: Sequence[Column], *roles: Role) -> Column | None:
    """The leftmost column that has the first of these roles or, if there is none, the next."""
    return next((each for role in roles for each in columns if each.role is role), None)
