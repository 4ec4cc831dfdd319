"""Gen and Con for a system whose candidates are computed, not typed."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from workbench.core.errors import InputError, blamed_on
from workbench.core.options import Option, Value, resolve
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.evaluation.lattice import Gen, Lattice, Move, State
from workbench.core.ot.generators.shortlist import Shortlist
from workbench.core.ot.source import Listed, Source
from workbench.core.ot.tableau import Tableau

if TYPE_CHECKING:
    from workbench.core.ot.patterns import Classes, Pattern

_MOST_PARSES = 1000  # of one overt form; past this, only those that can be the best are listed
_CACHED_INPUTS = 4096
_LONGEST_QUOTED_INPUT = 40


class Generator(ABC):
    """A system with its options, and with the constraints that the user has left on or added.

    The `read_` methods turn what a user typed into its one standard spelling, or raise InputError.
    A subclass knows only its own constraints. An added one gets its marks from its pattern.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    notation: ClassVar[str]  # how to type inputs, parses and overt forms, for the editor
    hidden: ClassVar[bool] = False  # a new project's data are overt forms
    options: ClassVar[tuple[Option, ...]] = ()

    def __init__(
        self,
        settings: Mapping[str, Value],
        constraints: Sequence[Constraint] | None = None,
        classes: "Classes" = (),
    ) -> None:
        self.settings = resolve(self.options, settings)
        self.constraints = self.own_constraints if constraints is None else tuple(constraints)
        own = [each.name for each in self.own_constraints]
        self._added = tuple(each.pattern for each in self.constraints if each.name not in own)
        self._classes = classes if self._added else ()
        # The marks are worked out for all its own constraints and then the added ones. These are kept.
        added_columns = iter(range(len(own), len(own) + len(self._added)))
        self._columns = [
            own.index(each.name) if each.name in own else next(added_columns) for each in self.constraints
        ]
        self._key = self.name, tuple(self.settings.items()), self._added, self._classes, tuple(self._columns)

    # Every edit makes a new generator. Equal ones share the tableaux that have been worked out.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Generator) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    @abstractmethod
    def own_constraints(self) -> tuple[Constraint, ...]: ...

    def has_own(self, constraint: Constraint) -> bool:
        return any(each.name == constraint.name for each in self.own_constraints)

    @abstractmethod
    def read_input(self, text: str) -> str: ...

    def input_behind(self, form: str) -> str:
        """Return the input of a form that was given without one, in a system where only one is possible."""
        raise InputError(f"“{form}” has no input")

    @abstractmethod
    def read_parse(self, input: str, text: str) -> str:
        """Read a full structural description of the input."""

    @abstractmethod
    def read_overt(self, input: str, text: str) -> str:
        """Read an overt form that some candidate for the input has. Given a parse, take its overt part."""

    @abstractmethod
    def inputs(self, longest: int) -> Iterator[str]:
        """Yield the rich base (2.16), which is every input up to a length, shortest first."""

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
        """Return the source of candidates for an input, which lists the given parses among others.

        It also lists an optimum for every hierarchy and for all weights from zero up, and likewise a best
        parse of each given overt form.
        """
        if self.lists_everything(input):
            return Listed(self.constraints, _whole_tableau(self, input))
        return Shortlist(self.constraints, _shortlist(self, input, parses, overts), self.lattice)

    def whole_tableau(self, input: str) -> Tableau:
        """List every candidate, or raise InputError if they cannot be listed."""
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
def _whole_tableau(generator: Generator, input: str) -> Tableau:
    return generator.whole_tableau(input)


@lru_cache(maxsize=_CACHED_INPUTS)
def _shortlist(generator: Generator, input: str, parses: tuple[str, ...], overts: tuple[str, ...]) -> Tableau:
    with blamed_on(f"/{input[:_LONGEST_QUOTED_INPUT]}/"):
        return generator._under_con(generator.shortlist(input, parses, overts))


@lru_cache(maxsize=_CACHED_INPUTS)
def _lattice(generator: Generator, input: str, overt: str) -> Lattice:
    with blamed_on(f"/{input[:_LONGEST_QUOTED_INPUT]}/"):
        return Lattice.of(generator._gen_with_patterns(input, overt)).under(generator._columns)
