"""An input with its candidates. Nothing here knows of a ranking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.core.ot.lattice import Lattice
from workbench.core.ot.sieve import Sieve

# One row a candidate and one column a constraint, in declaration order. The type is int32, or
# float64 for the few tables, made for weighted grammars, whose marks are fractions.
Violations = NDArray[Any]

# What is said of a tableau that has a `gen`.
UNLISTED = "Gen has further candidates, which are not listed, since none could win alone."


def as_violations(marks: ArrayLike) -> Violations:
    array = np.asarray(marks)
    whole = array.astype(np.int32, copy=False)
    return whole if whole is array or np.array_equal(whole, array) else array.astype(np.float64, copy=False)


class WholeGen(Protocol):
    """What answers for the candidates that a tableau does not list."""

    def lattice(self, input: str, overt: str = "") -> Lattice:
        """Every candidate for the input or, if an overt form is given, every parse of it."""


@dataclass(frozen=True, eq=False)
class Tableau:
    """Tableaux are known by their place in a project, never by their input: homographs exist."""

    input: str
    forms: Sequence[str]  # full structural descriptions
    overts: Sequence[str]  # what is heard of each
    violations: Violations
    frequencies: NDArray[np.float64]  # how often each is attested
    # Given if the rows are only those that can be optimal. A sum over all candidates must then ask it.
    gen: WholeGen | None = None
    # What had been typed under the constraints that now count their own marks; zero in other columns.
    typed: Violations | None = None
    # What the user's table says of each row besides, such as its lexeme or speaker, by heading.
    labels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        input: str,
        forms: Sequence[str],
        violations: ArrayLike,
        frequencies: ArrayLike | None = None,
        overts: Sequence[str] | None = None,
    ) -> "Tableau":
        attested = np.zeros(len(forms)) if frequencies is None else np.asarray(frequencies, np.float64)
        forms = tuple(forms)
        return cls(
            input, forms, forms if overts is None else tuple(overts), as_violations(violations), attested
        )

    def __len__(self) -> int:
        return len(self.violations)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Tableau)
            and (self.input, self.forms, self.overts) == (other.input, other.forms, other.overts)
            and np.array_equal(self.violations, other.violations)
            and np.array_equal(self.frequencies, other.frequencies)
            and np.array_equal(self.typed_marks, other.typed_marks)
            and self.labels == other.labels
        )

    def label(self, name: str) -> tuple[str, ...]:
        return self.labels.get(name) or ("",) * len(self)

    @property
    def typed_marks(self) -> Violations:
        return np.zeros_like(self.violations) if self.typed is None else self.typed

    def __getstate__(self) -> dict[str, Any]:
        # What is cached is quicker to rebuild than to send to another process.
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def attested(self, frequencies: NDArray[np.float64]) -> "Tableau":
        """The same candidates with other frequencies. What has been worked out about them is shared."""
        copy = replace(self, frequencies=frequencies)
        vars(copy)["_origin"] = self
        return copy

    @cached_property
    def sieve(self) -> Sieve:
        if isinstance(origin := vars(self).get("_origin"), Tableau):
            return origin.sieve
        return Sieve(self.violations)

    @cached_property
    def parses(self) -> dict[str, tuple[int, ...]]:
        """The rows that share each overt form."""
        if isinstance(origin := vars(self).get("_origin"), Tableau):
            return origin.parses
        rows: dict[str, list[int]] = {}
        for row, overt in enumerate(self.overts):
            rows.setdefault(overt, []).append(row)
        return {overt: tuple(each) for overt, each in rows.items()}
