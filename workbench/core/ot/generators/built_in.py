"""A generated system that has constraints of its own, and that lists every candidate that can win."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from workbench.core.errors import blamed_on
from workbench.core.options import Value
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.evaluation.lattice import Gen, Lattice, Move, State
from workbench.core.ot.generators.base import Generator, Material
from workbench.core.ot.generators.shortlist import Shortlist
from workbench.core.ot.source import Listed, Source
from workbench.core.ot.tableau import Tableau

if TYPE_CHECKING:
    from workbench.core.ot.patterns import Pattern

_MOST_PARSES = 1000  # of one overt form; past this, only those that can be the best are listed
_CACHED_INPUTS = 4096
_LONGEST_QUOTED_INPUT = 40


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
    def gen(self, input: str, overt: str) -> Gen:
        """Say how to build every candidate for the input or, if an overt form is given, every parse of it."""

    @abstractmethod
    def judged(self, input: str, parses: Sequence[str]) -> Tableau:
        """Return a tableau of just these parses, under the system's own constraints."""

    @abstractmethod
    def every_candidate(self, input: str) -> Tableau:
        """List all of Gen, under the system's own constraints, or raise InputError if that cannot be done."""

    def lists_everything(self, input: str) -> bool:
        """Say whether the input has few enough candidates for its tableau to hold them all."""
        return False

    def shortlist(self, input: str, parses: tuple[str, ...], overts: tuple[str, ...]) -> Tableau:
        """Find the rows that `source` lists, under the system's own constraints. Subclasses may be faster."""
        found = list(parses)
        for overt in (*overts, ""):
            gen = self._gen_with_patterns(input, overt)
            found += Lattice.of(gen).shortlist(gen.trades, _MOST_PARSES if overt else 0)[0]
        return self.judged(input, list(dict.fromkeys(found)))

    @property
    def has_patterns(self) -> bool:
        return any(self._added)

    def source(self, input: str, parses: tuple[str, ...] = (), overts: tuple[str, ...] = ()) -> Source:
        """It lists an optimum for every hierarchy and all weights, and likewise a best parse of each form."""
        if self.lists_everything(input):
            return Listed(self.constraints, _whole_tableau(self, input))
        return Shortlist(self.constraints, _shortlist(self, input, parses, overts), self.lattice)

    def whole_tableau(self, input: str) -> Tableau:
        return self._under_con(self.every_candidate(input))

    def lattice(self, input: str, overt: str = "") -> Lattice:
        """Return every candidate for the input or, if an overt form is given, every parse of it."""
        return _lattice(self, input, overt)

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

    def _gen_with_patterns(self, input: str, overt: str) -> Gen:
        """Each state also holds, for each pattern, the end of the text in which a match may have begun."""
        own, patterns = self.gen(input, overt), self._patterns

        @cache
        def read_on(pending: tuple[str, ...], piece: str, last: bool) -> tuple[tuple[str, ...], list[int]]:
            results = [
                pattern.read_on(text, piece, last=last) if pattern else ("", 0)
                for pattern, text in zip(patterns, pending, strict=True)
            ]
            return tuple(text for text, _ in results), [marks for _, marks in results]

        def moves(state: State) -> Iterator[Move]:
            for piece, marks, target in own.moves(state[:-1]):
                pending, more = read_on(state[-1], piece, target is None)
                yield Move(piece, [*marks, *more], target and (*target, pending))

        return Gen((*own.start, ("",) * len(patterns)), moves, own.trades)


@lru_cache(maxsize=_CACHED_INPUTS)
def _whole_tableau(generator: BuiltIn, input: str) -> Tableau:
    return generator.whole_tableau(input)


@lru_cache(maxsize=_CACHED_INPUTS)
def _shortlist(generator: BuiltIn, input: str, parses: tuple[str, ...], overts: tuple[str, ...]) -> Tableau:
    with blamed_on(f"/{input[:_LONGEST_QUOTED_INPUT]}/"):
        return generator._under_con(generator.shortlist(input, parses, overts))


@lru_cache(maxsize=_CACHED_INPUTS)
def _lattice(generator: BuiltIn, input: str, overt: str) -> Lattice:
    with blamed_on(f"/{input[:_LONGEST_QUOTED_INPUT]}/"):
        return Lattice.of(generator._gen_with_patterns(input, overt)).under(generator._columns)
