"""Gen and Con for a system whose candidates are computed, not typed."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from workbench.core.errors import InputError
from workbench.core.options import Option, Value, resolve
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.derivations.stage import Derived, Deriving
from workbench.core.ot.source import Source
from workbench.core.ot.tableau import Candidate, Tableau
from workbench.core.ot.theories import PARALLEL, theory_of

if TYPE_CHECKING:
    from workbench.core.phonology.alphabet import Definitions
    from workbench.core.phonology.features import FeatureTable


class Entry(NamedTuple):
    """A row as it was typed. With no form it is an input to try, and with no frequency a form to show."""

    input: str
    form: str = ""
    frequency: float = 0


class Material(NamedTuple):
    """What a project gives its generator, beside options and constraints."""

    classes: tuple[tuple[str, str], ...] = ()
    entries: Sequence[Entry] = ()
    feature_table: "FeatureTable | None" = None
    segments: "Definitions" = ()
    further: tuple[str, ...] = ()  # forms that are in no entry, but whose segments are in the inventory


class BeyondGen(InputError):
    """A form can be read, but Gen does not build it, so no grammar produces it."""


class Generator(Deriving, ABC):
    """A system with its options, and with the constraints that the user has left on or added.

    The `read_` methods turn what a user typed into its one standard spelling, or raise InputError.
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
        material: Material = Material(),  # noqa: B008  It is immutable.
    ) -> None:
        self.settings, self.material = resolve(self.options, settings), material
        self.constraints = self.own_constraints if constraints is None else tuple(constraints)

    @property
    def own_constraints(self) -> tuple[Constraint, ...]:
        return ()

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
    def inputs_for(self, heard: str, longest: int) -> Iterator[str]:
        """Yield the inputs worth trying for a heard form, beginning with the one that looks like it."""

    def source(self, input: str, parses: tuple[str, ...] = (), overts: tuple[str, ...] = ()) -> Source:
        """Return the source of an input's candidates. It lists these parses, and one of each overt form."""
        if self.theory == PARALLEL or not self.constraints:
            return self.parallel_source(input, parses, overts)
        forms = [
            *((each, self.read_overt(input, each)) for each in parses),
            *zip(overts, overts, strict=True),
        ]
        unmarked = (0,) * len(self.constraints)
        tableau = Tableau.listing(input, (Candidate(*each, unmarked) for each in forms or [(input, input)]))
        return Derived(self.constraints, tableau, self)

    @abstractmethod
    def parallel_source(
        self, input: str, parses: tuple[str, ...] = (), overts: tuple[str, ...] = ()
    ) -> Source:
        """Return that source as it is when all of Gen competes at once."""

    @property
    def theory(self) -> str:
        return theory_of(self.settings)

    def sources(self, inputs: Iterable[str]) -> Iterator[Source]:
        """Yield a source for each of the inputs that has any candidate."""
        for input in inputs:
            with suppress(BeyondGen):
                yield self.source(input)

    @abstractmethod
    def whole_tableau(self, input: str) -> Tableau:
        """List every candidate, or raise InputError if they cannot be listed."""
