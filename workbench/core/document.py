"""What all kinds of project have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Protocol, Self, TypeVar

from workbench.core.errors import Fault, InputError
from workbench.core.options import Option, Value
from workbench.core.origin import Origin


@dataclass(frozen=True)
class About:
    title: str = ""
    summary: str = ""  # one sentence, for the start page
    source: str = ""
    notes: str = ""  # what to press and what to notice, in Markdown
    origin: Origin | None = None
    exercise: bool = False  # The window sets students a task on it.


@dataclass(frozen=True)
class Settings:
    learner: str = ""  # empty: the one that suits the data
    seed: int = 0
    trials: int | None = None  # present exactly this many data; None: the learner decides
    options: Mapping[str, Value] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class LearnerInfo:
    """What menus, settings dialogs and help need to know of a learner."""

    name: str
    title: str
    summary: str
    options: tuple[Option, ...] = ()
    at_once: bool = False  # Its steps are only those of an optimiser, so Play goes to the last.


class AnyStep(Protocol):
    """One stop on the timeline. Steps are immutable, small, and can be pickled."""

    @property
    def trial(self) -> int:
        """This counts the data that have been presented so far."""

    @property
    def informative(self) -> bool:
        """This is true if something was learned."""

    @property
    def note(self) -> str:
        """This says in a sentence what happened."""


# The theory that a project belongs to. Project files hold these words, so they can never change.
Kind = Literal["ot", "parsifal", "phonotactics"]

Grammar = TypeVar("Grammar")
Step = TypeVar("Step", bound=AnyStep)

_NOT_LEARNED_FROM = ("learned", "position", "experiment")


class Result(NamedTuple):
    """One finished run of an experiment."""

    number: int  # its place in the plan
    record: dict[str, Any]  # language, learner, start, seed, learned, and the report of the run
    seconds: float  # of processor time; the one thing that differs from machine to machine


@dataclass(frozen=True)
class Experiment:
    """What an experiment found, and all that is needed to watch any of its runs again."""

    languages: Mapping[str, "AnyDocument"]  # by name; they differ only in their data
    planned: int  # runs; if it was stopped, there are fewer results
    noise: float
    tokens: int
    results: tuple[Result, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Document(ABC, Generic[Grammar, Step]):
    """A whole project as an immutable value."""

    kind: ClassVar[Kind]

    about: About = About()
    settings: Settings = Settings()
    start: Grammar | None = None  # set by hand; None: the learner starts empty
    learned: Grammar | None = None
    position: int = 0  # the number of steps after which `learned` was reached
    experiment: Experiment | None = None  # the latest

    @property
    def grammar(self) -> Grammar:
        """The grammar in force is what was learned, or else what learning starts from."""
        return self.initial_grammar() if self.learned is None else self.learned

    @property
    def learner_name(self) -> str:
        name = self.settings.learner or self.suitable_learner()
        if name not in self.learners():
            known = ", ".join(self.learners())
            raise InputError(f"there is no learner “{name}” for this kind of project; choose from {known}")
        return name

    def with_settings(self, **changes: Any) -> Self:
        return replace(self, settings=replace(self.settings, **changes))

    @property
    def apart_from_runs(self) -> dict[str, Any]:
        """These are the fields that a user edits, and that a run neither reads nor changes."""
        return {"about": self.about}

    @property
    def grows(self) -> bool:
        """This is true if the steps of a run change the project itself, and not only its grammar."""
        return False

    def at(self, steps: Sequence[Step], position: int) -> Self:
        """Return the project with what the first `position` steps of its run have learned."""
        return replace(
            self, learned=self.grammar_at(steps, position) if position else None, position=position
        )

    def learns_like(self, other: "Document[Any, Any]") -> bool:
        """Say whether a run of one document is also a run of the other."""
        idle = (*_NOT_LEARNED_FROM, *self.apart_from_runs)
        names = [each.name for each in fields(self) if each.name not in idle]
        # Lists compare by identity first, so untouched bulk data cost nothing.
        return type(self) is type(other) and (
            [getattr(self, name) for name in names] == [getattr(other, name) for name in names]
        )

    def __getstate__(self) -> dict[str, Any]:
        # What is cached is quicker to rebuild than to send to another process.
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @abstractmethod
    def initial_grammar(self) -> Grammar:
        """Return `start`, or the empty grammar if there is none."""

    @abstractmethod
    def learners(self) -> Mapping[str, LearnerInfo]: ...

    @abstractmethod
    def suitable_learner(self) -> str: ...

    @abstractmethod
    def learn(self, *, plotted: bool = True) -> Iterator[Step]:
        """Run the learner from the initial grammar. Equal documents yield equal steps.

        If they are not to be `plotted`, the steps may leave out measures that only a plot would show.
        """

    @abstractmethod
    def grammar_at(self, steps: Sequence[Step], position: int) -> Grammar:
        """Return the grammar after the first `position` steps of a run."""

    @abstractmethod
    def report(self, steps: Sequence[Step]) -> dict[str, Any]:
        """Return what a finished run found, under the keys of `workbench learn --json`."""

    @abstractmethod
    def faults(self) -> list[Fault]: ...


AnyDocument = Document[Any, Any]
