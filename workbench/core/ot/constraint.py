"""Constraints, and the names by which users refer to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from workbench.core.errors import InputError

_MOST_NAMED = 20  # in a message

Family = Literal["markedness", "faithfulness"]

# Universal (a priori) rankings, as (higher, lower) places in the list of constraints.
Fixed = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Constraint:
    name: str
    short: str = ""
    definition: str = ""
    family: Family = "markedness"
    pattern: str = ""  # when given, the marks are its matches in each candidate
    mu: float | None = None  # a Gaussian prior on the weight; None: the learner's own
    sigma: float | None = None
    found: bool = False  # A learner found it, and the next that builds Con does without it.

    @property
    def label(self) -> str:
        """This is what heads the constraint's column."""
        return self.short or self.name

    @property
    def notation(self) -> str:
        """Over segments, a constraint is defined by its pattern or, if it has none, by its name."""
        return self.pattern or self.name


def find_constraint(constraints: Sequence[Constraint], name: str) -> int:
    """Return the place of the constraint with this full or short name. Case matters only if it must."""
    for spelling in (str.strip, lambda text: "".join(text.casefold().split())):
        for names in ([each.name for each in constraints], [each.label for each in constraints]):
            found = [place for place, each in enumerate(names) if spelling(each) == spelling(name)]
            if len(found) > 1:
                raise InputError(f"{len(found)} constraints are called “{name}”")
            if found:
                return found[0]
    known = ", ".join(each.name for each in constraints[:_MOST_NAMED]) + (
        ", …" if constraints[_MOST_NAMED:] else ""
    )
    raise InputError(f"there is no constraint “{name}”; the constraints are {known}")
