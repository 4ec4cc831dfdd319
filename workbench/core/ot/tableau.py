"""An input with a list of candidates and their marks. Nothing here knows of a ranking."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from operator import mul
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from workbench.core.ot.evaluation.domination import Filters
from workbench.core.ot.violations import Floats, Profile, Violations, as_violations


class Candidate(NamedTuple):
    """A candidate carries its own marks, so it means the same whether or not a tableau lists it."""

    form: str  # the full structural description
    overt: str  # what is heard of it
    marks: Profile
    # The row that it was taken from, if any. Only this tells apart two rows that were typed alike.
    row: int | None = None

    def cost(self, costs: Sequence[int]) -> float:
        """Return the weighted sum of its marks."""
        total: float = sum(map(mul, costs, self.marks))
        return total


@dataclass(frozen=True, eq=False)
class Tableau:
    """Tableaux are known by their place in a project and never by their input, because homographs exist."""

    input: str
    forms: Sequence[str]  # full structural descriptions
    overts: Sequence[str]  # what is heard of each
    violations: Violations
    # A copy that differs only in what is attested shares what has been worked out about the original.
    _original: ClassVar["Tableau | None"] = None

    @staticmethod
    def listing(input: str, candidates: Iterable[Candidate]) -> "Tableau":
        """Return a tableau of these candidates. There must be at least one."""
        forms, overts, marks, _ = zip(*candidates, strict=True)
        return Tableau(input, forms, overts, as_violations(marks))

    def __len__(self) -> int:
        return len(self.violations)

    @property
    def candidates(self) -> list[Candidate]:
        return list(map(self.candidate, range(len(self))))

    def __getstate__(self) -> dict[str, Any]:
        # What is cached is quicker to rebuild than to send to another process.
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def candidate(self, row: int) -> Candidate:
        return Candidate(self.forms[row], self.overts[row], tuple(self.violations[row].tolist()), row)

    def row(self, candidate: Candidate) -> int:
        """Return the row of a candidate that is listed."""
        row = self._find(candidate)
        assert row is not None
        return row

    def _find(self, candidate: Candidate) -> int | None:
        row = candidate.row
        if row is not None and row < len(self) and self.candidate(row) == candidate:
            return row
        parses = self.parses.get(candidate.overt, ())
        return next((each for each in parses if self.candidate(each) == candidate._replace(row=each)), None)

    def including(self, candidates: Iterable[Candidate]) -> "Tableau":
        """Return a tableau that also lists these candidates. The rows that it had keep their places."""
        unlisted = (each._replace(row=None) for each in candidates if self._find(each) is None)
        if not (new := list(dict.fromkeys(unlisted))):
            return self
        forms, overts, marks, _ = zip(*new, strict=True)
        violations = as_violations(np.vstack([self.violations, marks]))
        return Tableau(self.input, (*self.forms, *forms), (*self.overts, *overts), violations)

    def attested(self, frequencies: Floats) -> "TypedTableau":
        """Return these candidates as a table in which each is attested so often."""
        return TypedTableau(self.input, self.forms, self.overts, self.violations, frequencies)

    def summed_by_overt(self, of_rows: Floats, overts: Sequence[str]) -> list[float]:
        """Given a number for each row, add up those of the parses of each overt form."""
        return [float(of_rows[list(self.parses[overt])].sum()) for overt in overts]

    @cached_property
    def filters(self) -> Filters:
        return self._original.filters if self._original is not None else Filters(self.violations)

    @cached_property
    def parses(self) -> dict[str, tuple[int, ...]]:
        """This gives, for each overt form, the rows that sound like it."""
        if self._original is not None:
            return self._original.parses
        rows: dict[str, list[int]] = {}
        for row, overt in enumerate(self.overts):
            rows.setdefault(overt, []).append(row)
        return {overt: tuple(each) for overt, each in rows.items()}


@dataclass(frozen=True, eq=False)
class TypedTableau(Tableau):
    """A tableau as a user types or imports it, with the observations written beside the candidates.

    The editor and the file formats deal in these. `Problem.typed` takes them apart for the learners.
    """

    frequencies: Floats  # how often each row is attested
    # What had been typed under the constraints that now count their own marks. Other columns are zero.
    typed: Violations | None = None
    # What the user's table says of each row besides, such as its lexeme or speaker, by heading.
    labels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # What was typed under each of the project's constraints that are switched off, in their order.
    switched_off: Violations | None = None

    @classmethod
    def of(
        cls,
        input: str,
        forms: Sequence[str],
        violations: ArrayLike,
        frequencies: ArrayLike | None = None,
        overts: Sequence[str] | None = None,
    ) -> "TypedTableau":
        attested = np.zeros(len(forms)) if frequencies is None else np.asarray(frequencies, np.float64)
        forms = tuple(forms)
        return cls(
            input, forms, forms if overts is None else tuple(overts), as_violations(violations), attested
        )

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, TypedTableau)
            and (self.input, self.forms, self.overts) == (other.input, other.forms, other.overts)
            and np.array_equal(self.violations, other.violations)
            and np.array_equal(self.frequencies, other.frequencies)
            and np.array_equal(self.typed_marks, other.typed_marks)
            and self.labels == other.labels
            and _same_or_absent(self.switched_off, other.switched_off)
        )

    def reordered(self, rows: Sequence[int]) -> "TypedTableau":
        """Return the tableau with its rows in this order."""
        return TypedTableau(
            self.input,
            tuple(self.forms[row] for row in rows),
            tuple(self.overts[row] for row in rows),
            self.violations.take(rows, axis=0),
            self.frequencies.take(rows),
            None if self.typed is None else self.typed.take(rows, axis=0),
            {name: tuple(labels[row] for row in rows) for name, labels in self.labels.items()},
            None if self.switched_off is None else self.switched_off.take(rows, axis=0),
        )

    def with_row(self, form: str, marks: Profile) -> "TypedTableau":
        """Return the tableau with one more candidate, which is not attested."""

        def padded(table: Violations | None) -> Violations | None:
            return None if table is None else np.pad(table, ((0, 1), (0, 0)))

        return TypedTableau(
            self.input,
            (*self.forms, form),
            (*self.overts, form),
            as_violations(np.vstack([self.violations, marks])),
            np.append(self.frequencies, 0),
            padded(self.typed),
            {name: (*labels, "") for name, labels in self.labels.items()},
            padded(self.switched_off),
        )

    def marks_switched_off(self, count: int) -> Violations:
        return np.zeros((len(self), count), np.int32) if self.switched_off is None else self.switched_off

    def label(self, name: str) -> tuple[str, ...]:
        return self.labels.get(name) or ("",) * len(self)

    @property
    def typed_marks(self) -> Violations:
        return np.zeros_like(self.violations) if self.typed is None else self.typed

    def attested(self, frequencies: Floats) -> "TypedTableau":
        copy = replace(self, frequencies=frequencies)
        vars(copy)["_original"] = self
        return copy


def unless_blank(marks: ArrayLike) -> Violations | None:
    """Marks that a tableau keeps aside are stored only if there are any."""
    return as_violations(marks) if np.any(marks) else None


def _same_or_absent(these: Violations | None, those: Violations | None) -> bool:
    return these is those or (these is not None and those is not None and np.array_equal(these, those))
