"""A generated system that has constraints of its own, and that lists its candidates."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from workbench.core.options import Value
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.generators.base import Generator, Material
from workbench.core.ot.source import Listed, Source
from workbench.core.ot.tableau import Tableau

if TYPE_CHECKING:
    from workbench.core.ot.patterns import Pattern

CACHED_INPUTS = 4096


class BuiltIn(Generator):
    """A subclass knows only its own constraints. An added one gets its marks from its pattern."""

    def __init__(
        self,
        settings: Mapping[str, Value],
        constraints: Sequence[Constraint] | None = None,
        material: Material = Material(),  # noqa: B008  It is immutable.
    ) -> None:
        super().__init__(settings, constraints, Material(material.classes))
        own = [each.name for each in self.own_constraints]
        self._added = tuple(each.pattern for each in self.constraints if each.name not in own)
        self._classes = material.classes if self._added else ()
        # The marks are worked out for all its own constraints and then the added ones. These are kept.
        added_columns = iter(range(len(own), len(own) + len(self._added)))
        self._columns = [
            own.index(each.name) if each.name in own else next(added_columns) for each in self.constraints
        ]
        self._key = self.name, tuple(self.settings.items()), self._added, self._classes, tuple(self._columns)

    # Every edit makes a new generator. Equal ones share the tableaux that have been worked out.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, BuiltIn) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def inputs_for(self, heard: str, longest: int) -> Iterator[str]:
        yield self.read_input("".join(filter(str.isalpha, heard)) or next(self.inputs(1)))
        yield from self.inputs(longest)

    @abstractmethod
    def judged(self, input: str, parses: Sequence[str]) -> Tableau:
        """Return a tableau of just these parses, under the system's own constraints."""

    @abstractmethod
    def every_candidate(self, input: str) -> Tableau:
        """List all of Gen, under the system's own constraints, or raise InputError if that cannot be done."""

    @property
    def has_patterns(self) -> bool:
        return any(self._added)

    def parallel_source(
        self, input: str, parses: tuple[str, ...] = (), overts: tuple[str, ...] = ()
    ) -> Source:
        return Listed(self.constraints, _whole_tableau(self, input))

    def whole_tableau(self, input: str) -> Tableau:
        return self._under_con(self.every_candidate(input))

    @cached_property
    def _patterns(self) -> list["Pattern | None"]:
        """There is one for each added constraint. One whose pattern is yet to be typed gives no marks."""
        if not self.has_patterns:  # The library behind patterns takes time to load.
            return [None] * len(self._added)
        from workbench.core.ot.patterns import pattern_of

        return [pattern_of(each, self._classes) if each else None for each in self._added]

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_patterns"}

    def _under_con(self, tableau: Tableau) -> Tableau:
        added = [each.marks(tableau.forms) if each else [0] * len(tableau) for each in self._patterns]
        marks = np.column_stack([tableau.violations, *added]).astype(np.int32)
        return replace(tableau, violations=marks.take(self._columns, axis=1))


@lru_cache(maxsize=CACHED_INPUTS)
def _whole_tableau(generator: BuiltIn, input: str) -> Tableau:
    return generator.whole_tableau(input)
