"""One evaluation in a derivation, and the source of candidates for an input that has a derivation."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, NoReturn

from workbench.core.errors import InputError
from workbench.core.ot.bits import first, members
from workbench.core.ot.erc import Ercs
from workbench.core.ot.evaluation.contenders import winners_under
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.source import Listed, Source
from workbench.core.ot.tableau import Candidate

Optima = tuple[Candidate, ...]  # They have the same marks, and so win together.

ONLY_PARALLEL = "this is only for parallel OT, and the project has derivations; switch its theory first"


class Choice(NamedTuple):
    """Some candidates that could be the optima of a stage."""

    optima: Optima
    ercs: Ercs  # what was known of the ranking, with what they add to it


def sounds_like(candidate: Candidate, attested: str) -> bool:
    """An attested form may be given with its structure, or only as it is heard."""
    return attested in (candidate.overt, candidate.form)


class Stage(ABC):
    """Two stages are equal if the rest of the derivation is the same from both."""

    key: Hashable
    level = 0  # whose ranking evaluates it
    listed = False  # Its choices come with all their ERCs, so that Gen can have no further rival.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stage) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    @abstractmethod
    def source(self) -> Source:
        """These are its candidates. If there are none, this raises InputError."""

    @abstractmethod
    def following(self, optimum: Candidate) -> "Stage | None":
        """Return what is evaluated next if this candidate wins, or None if it is the output."""

    @abstractmethod
    def optima(self, hierarchy: Hierarchy) -> Optima:
        """Find what wins if each stratum keeps the order in which its constraints were declared."""

    @abstractmethod
    def choices(self, ercs: Ercs) -> Iterator[Choice]:
        """Yield whatever wins under some ranking that the ERCs allow."""

    @abstractmethod
    def choices_for(self, goal: str, ercs: Ercs, *, direct: bool) -> Iterator[Choice]:
        """Yield the choices that might lead to an attested form, with the likeliest first.

        The `direct` ones are only those that make no detour. Unless the stage is `listed`, the ERCs of a
        choice may be only some of those that it needs, and its optima only some of those that tie.
        """

    def changes(self, optimum: Candidate) -> bool:
        return self.following(optimum) is not None

    def result(self, optimum: Candidate) -> str:
        """Write the whole form as it is once this candidate has won."""
        return optimum.form

    def parse(self, text: str, hierarchy: Hierarchy) -> Candidate | None:
        """Find the best candidate that a typed form can stand for, if Gen builds any here."""
        return next(iter(self.source.cheapest(hierarchy.refined.costs, text)), None)


class ListedStage(Stage):
    """A stage whose tableau lists every candidate that can win."""

    listed = True

    @property
    @abstractmethod
    def source(self) -> Listed: ...

    @abstractmethod
    def distance(self, row: int | None, goal: str) -> float:
        """Estimate how far a row, or else the input, is from a goal. If it is infinite, there is no way."""

    def _tied(self, rows: int) -> Optima:
        places = members(rows) if rows & (rows - 1) else [first(rows)]
        return tuple(map(self.source.tableau.candidate, places))

    def optima(self, hierarchy: Hierarchy) -> Optima:
        return self._tied(self.source.tableau.filters.optima(hierarchy.order))

    def choices(self, ercs: Ercs) -> Iterator[Choice]:
        possible = winners_under(self.source.tableau.filters, ercs)
        return (self._choice(rows, possible, ercs) for rows in possible)

    def _choice(self, rows: int, possible: Sequence[int], ercs: Ercs) -> Choice:
        """One of the possible winners must win, so it is enough for the optima to beat the others."""
        optima, marks = self._tied(rows), self.source.tableau.violations
        rivals = [first(each) for each in possible if each != rows]
        return Choice(optima, ercs + Ercs.of(marks[rivals] - marks[first(rows)]) if rivals else ercs)

    def choices_for(self, goal: str, ercs: Ercs, *, direct: bool) -> Iterator[Choice]:
        possible = winners_under(self.source.tableau.filters, ercs)
        distances = {rows: min(self.distance(row, goal) for row in members(rows)) for rows in possible}
        farthest = self.distance(None, goal) if direct else float("inf")
        for rows in sorted(possible, key=distances.__getitem__):
            if distances[rows] <= farthest and distances[rows] < float("inf"):
                yield self._choice(rows, possible, ercs)


class Deriving:
    """What a generator must say for its inputs to have derivations."""

    @property
    def levels(self) -> tuple[str, ...]:
        """These are the names of the levels, if each has a ranking of its own."""
        return ()

    def first_stage(self, input: str) -> Stage:
        """Begin a derivation. Only a system that has the option of another theory is asked to."""
        raise NotImplementedError

    def last_stage(self, form: str) -> Stage | None:
        """Return the stage at which any derivation of a heard form must end, if that is known."""
        return None

    def obstacle(self, input: str, form: str) -> str:
        """Say what Gen seems to lack, if it cannot get from an input to a form even all at once."""
        return ""


@dataclass(eq=False)
class Derived(Source):
    """An input that has a derivation. Its tableau only names the forms that are attested, with no marks.

    No one competition decides its output, so it refuses the questions that a source is asked. A grammar
    evaluates it stage by stage.
    """

    system: Deriving
    most_outcomes: int = 2  # that are looked for, where the ordering of some stratum matters

    @property
    def levels(self) -> tuple[str, ...]:
        return self.system.levels

    def first(self) -> Stage:
        return self.system.first_stage(self.tableau.input)

    def _refuse(self, *question: object, **more: object) -> NoReturn:
        raise InputError(ONLY_PARALLEL)

    optima = best_parses = rival = with_contenders = so_far = shares = overt_shares = lattice = _refuse
