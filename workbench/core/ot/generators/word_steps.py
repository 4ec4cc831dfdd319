"""The steps of Harmonic Serialism for a word. Faithfulness is always to the latest input."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from heapq import nsmallest
from itertools import chain
from typing import Any, NamedTuple

from workbench.core.ot.account import Account
from workbench.core.ot.automaton.gen_and_con import Blueprint
from workbench.core.ot.automaton.machine import Morphemes, Path, one_root
from workbench.core.ot.automaton.one_step import Marks, OneStep, Pieces, StepSize, after
from workbench.core.ot.automaton.spelling import account, spelled
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.derivations.stage import Choice, ListedStage
from workbench.core.ot.erc import Erc, Ercs, rank
from workbench.core.ot.generators.base import BeyondGen
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.source import Listed
from workbench.core.ot.tableau import Candidate, Tableau
from workbench.core.phonology.likeness import Segments, likeness_of

_BOUNDED_ROWS = 6  # that are listed beside the faithful candidate and those that can win
_CACHED_GENS, _CACHED_STEPS = 4, 4096


class WordSteps:
    """The steps that one Gen and one Con give. Words that meet on their way share the rest."""

    def __init__(self, constraints: tuple[Constraint, ...], blueprint: Blueprint, size: StepSize) -> None:
        self.constraints, self.gen, self.inventory = (
            constraints,
            OneStep(blueprint, size),
            blueprint.inventory,
        )
        defined = [(place, each) for place, each in enumerate(blueprint.definitions) if each]
        self.markedness = {place for place, each in defined if each.kind == "markedness"}
        self._sees_morphemes = any(each.morpheme for _, each in defined)
        self._step = lru_cache(_CACHED_STEPS)(lambda *form: WordStep(self, *form))
        self.unchanged = lru_cache(_CACHED_STEPS)(self._unchanged)

    def step(self, segments: Segments, morphemes: Morphemes) -> "WordStep":
        return self._step(segments, morphemes if self._sees_morphemes else one_root(len(segments)))

    def first(self, input: str) -> "WordStep":
        return self.step(*self.gen.con.morphemes(input))

    def last(self, form: str) -> "WordStep | None":
        """Where the morphemes of a heard form end is not known, so they must not matter."""
        return None if self._sees_morphemes else self.first(form)

    def _unchanged(self, form: str) -> tuple[Segments, list[Marks]]:
        """Read a heard form, and give its marks as a faithful candidate, in each of its parses."""
        step = self.first(form)
        return step.segments, [marks for marks, paths in step.paths().items() if _is_faithful(paths[0])]


steps_of = lru_cache(maxsize=_CACHED_GENS)(WordSteps)


class _Spelled(Sequence[str]):
    """Most candidates are never looked at, so each is spelled only when it is asked for."""

    def __init__(self, size: int, spell: Callable[[int], str]) -> None:
        self._rows, self._spell = range(size), spell

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, row: Any) -> Any:
        return self._spell(self._rows[row])


@dataclass(eq=False)
class _Candidates(Listed):
    step: "WordStep"

    @property
    def complete(self) -> bool:
        return False

    @property
    def has_accounts(self) -> bool:
        return True

    def account(self, candidate: Candidate) -> Account | None:
        return self.step.account(candidate)


class _Row(NamedTuple):
    marks: Marks
    path: Pieces
    next_input: tuple[Segments, Morphemes]


def _is_faithful(path: Pieces) -> bool:
    _, edit, _ = path
    return not edit


class WordStep(ListedStage):
    def __init__(self, steps: WordSteps, segments: Segments, morphemes: Morphemes) -> None:
        self._steps, self._gen, self.segments, self._morphemes = steps, steps.gen, segments, morphemes
        self.key = segments, morphemes

    def paths(self) -> dict[Marks, list[Pieces]]:
        """Find all its candidates. They take much room, so only those that matter are kept."""
        return self._gen.candidates(self.segments, self._morphemes)

    @cached_property
    def _input(self) -> str:
        spellings, pieces = self._steps.inventory.spellings, list[str]()
        for place, segment in enumerate(self.segments):
            pieces += [
                *"+" * (place > 0 and self._morphemes[place] != self._morphemes[place - 1]),
                spellings[segment],
            ]
        return self._steps.inventory.written(pieces)

    @cached_property
    def _rows(self) -> list[_Row]:
        """These are all the candidates that can win or tie, then the faithful one and a few that cannot."""
        if not (paths := self.paths()):
            lacking = self._gen.con.blueprint.operations.requirement
            raise BeyondGen(f"/{self._input}/ has no candidate, since no one change gives it {lacking}")
        unbounded = self._gen.unbounded(paths)
        rows = {
            (marks, after(self.segments, self._morphemes, path)): path
            for marks in unbounded
            for path in reversed(paths.pop(marks))
        }
        simplest = self._gen.simplest(paths, unbounded[0])
        faithful = [each for each in simplest[:1] if _is_faithful(paths[each][0])]
        for marks in (*faithful, *nsmallest(_BOUNDED_ROWS, simplest, key=int.bit_count)):
            rows[marks, after(self.segments, self._morphemes, paths[marks][0])] = paths[marks][0]
        return [_Row(marks, path, form) for (marks, form), path in rows.items()]

    def _spelled(self, pieces: Pieces) -> tuple[str, str]:
        con = self._gen.con
        return spelled(con.inventory, _joined(pieces), syllabified=con.blueprint.syllabified)

    @cached_property
    def source(self) -> Listed:
        rows, spell = self._rows, cache(lambda row: self._spelled(self._rows[row].path))
        forms, overts = (
            _Spelled(len(rows), lambda row: spell(row)[0]),
            _Spelled(len(rows), lambda row: spell(row)[1]),
        )
        tableau = Tableau(self._input, forms, overts, self._gen.table([marks for marks, _, _ in rows]))
        return _Candidates(self._steps.constraints, tableau, self)

    def following(self, optimum: Candidate) -> "WordStep | None":
        assert optimum.row is not None
        row = self._rows[optimum.row]
        return None if _is_faithful(row.path) else self._steps.step(*row.next_input)

    def distance(self, row: int | None, goal: str) -> float:
        """A faithful candidate ends the derivation, so it is either the goal or infinitely far from it."""
        if row is not None and _is_faithful(self._rows[row].path):
            return 0 if self.source.tableau.overts[row] == goal else float("inf")
        segments = self.segments if row is None else self._rows[row].next_input[0]
        return likeness_of(self._steps.inventory).distance(segments, self._steps.unchanged(goal)[0])

    def choices_for(self, goal: str, ercs: Ercs, *, direct: bool) -> Iterator[Choice]:
        """Every step lessens markedness, so no form on the way can be less marked than the goal."""
        if not (parses := self._steps.unchanged(goal)[1]):
            return
        clusters, of_goal = self._gen.clusters(parses[0]), self._gen.table(parses).tolist()
        for optima, more in super().choices_for(goal, ercs, direct=direct):
            # A step that gets rid of a cluster may be forced, whatever the constraints say.
            if self._gen.clusters(self._rows[0].marks) == clusters:
                more = more.plus(self._outdone(optima[0], of_goal))
            if rank(more):
                yield Choice(optima, more)

    def _outdone(self, candidate: Candidate, parses: Sequence[Sequence[int]]) -> Erc:
        """Return what must hold if any of the parses is to be no more marked than the candidate."""
        ercs, markedness = [Erc.of(each, candidate.marks) for each in parses], self._steps.markedness
        w = markedness.intersection(chain.from_iterable(each.w for each in ercs))
        return Erc(tuple(w), tuple(markedness.intersection(*(each.l for each in ercs))))

    def _every_candidate(self) -> Iterator[tuple[Candidate, Pieces]]:
        paths = self.paths()
        for marks, row in zip(paths, self._gen.table(list(paths)).tolist(), strict=True):
            if self._gen.clusters(marks) == self._gen.clusters(self._rows[0].marks):
                yield from ((Candidate(*self._spelled(each), tuple(row)), each) for each in paths[marks])

    def parse(self, text: str, hierarchy: Hierarchy) -> Candidate | None:
        heard, read = self._gen.con.heard(text), self._gen.con.heard
        fitting = (
            each
            for each, _ in self._every_candidate()
            if read(each.form if heard.roles else each.overt) == heard
        )
        return min(fitting, key=lambda each: each.cost(hierarchy.refined.costs), default=None)

    def account(self, candidate: Candidate) -> Account | None:
        tableau = self.source.tableau
        listed = ((tableau.candidate(row), each.path) for row, each in enumerate(self._rows))
        found = (
            pieces for each, pieces in chain(listed, self._every_candidate()) if each[:3] == candidate[:3]
        )
        return next((account(self._gen.con.machine, _joined(each)) for each in found), None)


def _joined(pieces: Pieces) -> Path:
    return tuple(chain(*pieces))
