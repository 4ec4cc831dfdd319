"""Factorial typology: every language that the constraints allow, with its exact number of rankings.

No ranking is ever listed. A state is the candidates of all inputs that survive the top of a ranking.
Each constraint that still tells survivors apart comes next in equally many of the state's rankings,
and different tops that leave the same survivors are followed only once.

In Harmonic Grammar the languages are those that weights give, and the same search counts their rankings.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from math import factorial, log
from typing import ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import InputError
from workbench.core.ot.analysis.bases import Bases, bases
from workbench.core.ot.analysis.bounding import winning_sets
from workbench.core.ot.analysis.limits import MEGABYTE, MEMORY, Progress, finish, out_of_memory
from workbench.core.ot.analysis.packing import Packing
from workbench.core.ot.analysis.volume import Volumes
from workbench.core.ot.analysis.weight_search import Weighed, weighing
from workbench.core.ot.bits import first, members
from workbench.core.ot.constraint import Fixed
from workbench.core.ot.erc import Ercs
from workbench.core.ot.problem import Problem
from workbench.core.ot.source import Listed
from workbench.core.ot.tableau import Tableau
from workbench.core.ot.violations import Violations

OT, HG = "ot", "hg"
THEORIES = {OT: "Optimality Theory", HG: "Harmonic Grammar"}

_STATE, _CONSTRAINT = 300, 12  # bytes that a state takes beside its survivors, and for each constraint
_WINNER = 4  # bytes that a language takes for each input
_BITS_IN_A_BYTE_OF_AN_INT = 7  # Python keeps 30 bits in every four bytes.
_BETWEEN_REPORTS = 20_000_000  # bits of survivors, times constraints
_OVERHEAD = 2000  # Any operation on survivors takes as long as one on so many more bits.


@dataclass(frozen=True, eq=False)
class Typology:
    """Languages are numbered from the one with the most rankings. Those that need weights come last."""

    whole: ClassVar[bool] = True  # It has every language, and counts every ranking.

    problem: Problem
    winners: NDArray[np.int32]  # for each language and tableau, the winning row; the first, if several tie
    rankings: tuple[int, ...]
    possible: tuple[dict[int, tuple[int, ...]], ...]  # for each tableau and such a row, all that win with it
    samples: tuple[int, ...]  # a tableau for each way in which contenders differ
    weights: tuple[tuple[int, ...], ...] = ()  # in Harmonic Grammar, an example for each language

    def __len__(self) -> int:
        return len(self.rankings)

    def mapping(self, tableau: int, row: int) -> str:
        """Write how an input comes to a winner."""
        return f"{self.problem.tableaux[tableau].input} → {self.output(tableau, row)}"

    @property
    def derives(self) -> bool:
        return self.derivation(0, self.winners.item(0, 0)) is not None

    def derivation(self, tableau: int, row: int) -> list[str] | None:
        """List the forms from the input to a winner, if it comes by steps."""
        return None

    @cached_property
    def total(self) -> int:
        """This is the number of rankings that respect the fixed ones."""
        return sum(self.rankings)

    @cached_property
    def ranked(self) -> int:
        """This is the number of languages that some ranking gives."""
        return len(self) - self.rankings.count(0)

    def forms(self, tableau: int, row: int, *, overt: bool = False) -> list[str]:
        spellings = self.problem.tableaux[tableau].overts if overt else self.problem.tableaux[tableau].forms
        return list(dict.fromkeys(spellings[each] for each in self.possible[tableau][row]))

    def output(self, tableau: int, row: int, *, overt: bool = False) -> str:
        return " ~ ".join(self.forms(tableau, row, overt=overt))

    def conditions(self, language: int) -> Bases:
        """Say what a ranking must do to give this language. There must be a ranking that does."""
        return bases(self.ercs(language))

    def ercs(self, language: int) -> Ercs:
        """Return the fixed rankings, and each winner against the other contenders, which is enough."""
        rows = self.winners[language].tolist()
        differences = [self.lead(each, rows[each]) for each in self.samples]
        return self.problem.fixed_ercs + Ercs.of(np.concatenate(differences))

    def lead(self, tableau: int, row: int) -> Violations:
        """Return the marks of each of a tableau's contenders, less those of one row."""
        marks = self.problem.tableaux[tableau].violations
        differences: Violations = marks.take(list(self.possible[tableau]), 0) - marks[row]
        return differences

    def heads(self, tableau: int, rows: Sequence[int]) -> list[int]:
        """Return the contenders that are one of these rows, or that win together with one."""
        wanted = set(rows)
        return [row for row, tied in self.possible[tableau].items() if wanted.intersection(tied)]

    def having(self, tableau: int, rows: Sequence[int]) -> NDArray[np.bool_]:
        """Say which languages let one of these rows win."""
        return np.isin(self.winners[:, tableau], self.heads(tableau, rows))

    @cached_property
    def attested(self) -> NDArray[np.bool_]:
        """This says which languages give each input its most frequent datum. None do if there are no data."""
        fits = np.full(len(self), bool(self.problem.winners))
        for datum in self.problem.winners:
            fits &= self.having(datum.tableau, datum.parses)
        return fits

    @cached_property
    def sounding_alike(self) -> list[list[int]]:
        """This groups the languages by their overt forms."""
        heard = np.empty_like(self.winners)
        for index, rows in enumerate(self.possible):
            names: dict[frozenset[str], int] = {}
            codes = np.zeros(len(self.problem.tableaux[index]), np.int32)
            for row in rows:
                codes[row] = names.setdefault(frozenset(self.forms(index, row, overt=True)), row)
            heard[:, index] = codes[self.winners[:, index]]
        groups = defaultdict(list)
        for language, outputs in enumerate(heard):
            groups[outputs.tobytes()].append(language)
        return list(groups.values())

    @property
    def as_heard(self) -> "Typology":
        """This is the typology of overt forms, in which the languages that sound alike are one."""
        groups = sorted(self.sounding_alike, key=lambda each: -sum(map(self.rankings.__getitem__, each)))
        sources = (
            Listed(self.problem.constraints, Tableau(each.input, each.overts, each.overts, each.violations))
            for each in self.problem.tableaux
        )
        return Typology(
            replace(self.problem, sources=tuple(sources)),
            self.winners[[each[0] for each in groups]],
            tuple(sum(map(self.rankings.__getitem__, each)) for each in groups),
            self.possible,
            self.samples,
        )


Kind = TypeVar("Kind", bound=Typology)


def typology(problem: Problem, memory: int = MEMORY, theory: str = OT) -> Typology:
    """Find every language. This raises TooLarge once the search would keep more than `memory` megabytes."""
    return finish(exploring(problem, memory, theory))


def checked(problem: Problem) -> Problem:
    """Return the problem, or refuse one that can have no language."""
    if not problem.constraints or not problem.tableaux:
        raise InputError("a typology needs at least one constraint and one input with candidates")
    for tableau in problem.tableaux if problem.lists_contenders and not problem.derives else ():
        if not len(tableau):
            raise InputError(f"the input {tableau.input} has no candidates")
    return problem


def exploring(problem: Problem, memory: int = MEMORY, theory: str = OT) -> Iterator[Progress | Typology]:
    if theory not in THEORIES:
        raise InputError(f"there is no theory “{theory}”; choose {' or '.join(THEORIES)}")
    if checked(problem).derives:
        from workbench.core.ot.analysis.serial_typology import serial_typology

        if theory != OT:
            raise InputError(
                "derivations have no weights; switch to Parallel OT for a typology of Harmonic Grammar"
            )
        yield (yield from serial_typology(problem, memory))
        return
    problem = problem.with_contenders
    if theory == OT:
        contenders = Contenders(problem)
        yield contenders.tabulated((yield from _Search(contenders, memory).run()), Typology)
    else:
        # The weights come first, because a typology that is too large is sooner refused there.
        weighed = yield from weighing(problem, memory)
        for item in exploring(problem, memory):
            yield Progress(1, "Counting rankings") if isinstance(item, Progress) else _beside(item, weighed)


def _beside(ranked: Typology, weighed: Weighed) -> Typology:
    """Weights give every language that a ranking gives, and each of those keeps its number."""
    places = {winners.tobytes(): place for place, winners in enumerate(weighed.winners)}
    order = [places.pop(winners.tobytes()) for winners in ranked.winners]
    # The others follow in the order of their winners' marks, as languages with equally many rankings do.
    by_marks = [{row: place for place, row in enumerate(rows)} for rows in weighed.possible]
    order += sorted(
        places.values(), key=lambda each: list(map(dict.get, by_marks, weighed.winners[each].tolist()))
    )
    return Typology(
        ranked.problem,
        weighed.winners[order],
        ranked.rankings + (0,) * len(places),
        weighed.possible,
        weighed.samples,
        tuple(weighed.weights[each] for each in order),
    )


class Contenders:
    """The candidates that can win, packed into one set. A language is a subset with one for each input."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._possible = tuple(_possible(tableau, problem.fixed) for tableau in problem.tableaux)
        # Inputs whose contenders differ in the same way rise and fall together, so one field stands for all.
        tables: dict[bytes, tuple[int, NDArray[np.float64]]] = {}
        self._field_of_tableau = []
        for tableau, rows in zip(problem.tableaux, self._possible, strict=True):
            marks = tableau.violations[list(rows)].astype(np.float64)
            marks -= marks.min(axis=0)
            self._field_of_tableau.append(tables.setdefault(marks.tobytes(), (len(tables), marks))[0])
        self.packing, self.fields = Packing([marks for _, marks in tables.values()]), len(tables)

    def tabulated(self, counts: dict[int, int], kind: type[Kind]) -> Kind:
        """Make a typology of some languages, given how many rankings give each."""
        places, rankings, fields = (
            self.packing.unpack(list(counts)),
            list(counts.values()),
            self._field_of_tableau,
        )
        order = sorted(np.lexsort(places.T[::-1]).tolist(), key=lambda each: -rankings[each])
        places = places[order]
        winners = np.empty((len(order), len(fields)), np.int32)
        for index, (rows, field) in enumerate(zip(self._possible, fields, strict=True)):
            winners[:, index] = np.array(list(rows))[places[:, field]]
        samples = tuple(np.unique(fields, return_index=True)[1].tolist())
        return kind(self.problem, winners, tuple(rankings[each] for each in order), self._possible, samples)


def _possible(tableau: Tableau, fixed: Fixed) -> dict[int, tuple[int, ...]]:
    """List the contenders in the order of their marks, so that a language keeps its number when rows move."""
    sets = [
        tuple(members(rows)) if rows & (rows - 1) else (first(rows),) for rows in winning_sets(tableau, fixed)
    ]
    return {rows[0]: rows for rows in sorted(sets, key=lambda rows: tableau.violations[rows[0]].tolist())}


class _Search:
    """A state also holds the fixed rankings whose higher constraint is yet to be placed."""

    def __init__(self, contenders: Contenders, memory: int) -> None:
        problem, packing = contenders.problem, contenders.packing
        self._problem, self._packing, self._fields, self._memory = problem, packing, contenders.fields, memory
        self._fixed = problem.fixed_ercs
        self._volumes = Volumes(self._fixed)
        self._groups = cache(self._volumes.groups)
        self._room = memory * MEGABYTE
        self._cost = (
            _STATE + _CONSTRAINT * len(problem.constraints) + packing.bits // _BITS_IN_A_BYTE_OF_AN_INT
        )
        self._languages: dict[int, int] = defaultdict(int)
        # By size, which every step lessens: so a state has all its rankings before its turn comes.
        self._waiting: dict[int, dict[tuple[int, int], tuple[int, Sequence[int]]]] = defaultdict(dict)

    def run(self) -> Generator[Progress, None, dict[int, int]]:
        """Count the rankings that leave each set of winners."""
        size, everyone = len(self._problem.constraints), self._packing.everyone
        self._reach(everyone, self._fixed.demanding, factorial(size), range(size))
        largest, work = max(self._waiting, default=0), 0
        for level in range(largest, self._fields, -1):
            for (survivors, pending), (rankings, constraints) in self._waiting.pop(level, {}).items():
                self._branch(survivors, pending, rankings, constraints)
                if (work := work + (self._packing.bits + _OVERHEAD) * size) > _BETWEEN_REPORTS:
                    work, done = 0, 1 - log(level - self._fields + 1) / log(largest - self._fields + 1)
                    used = 1 - self._room / (self._memory * MEGABYTE)
                    # The work ends when it is done or meets the cap, whichever comes first.
                    yield Progress(
                        max(done, used),
                        f"{len(self._languages):,} languages so far; {used:.0%} of the memory cap",
                    )
        return self._languages

    def _branch(self, survivors: int, pending: int, rankings: int, constraints: Sequence[int]) -> None:
        keep, w, losers = self._packing.keep, self._fixed.w, self._fixed.l
        results = {each: keep(survivors, each) for each in constraints}
        active = [each for each, kept in results.items() if kept != survivors]
        if pending:
            pending, share = self._relevant(pending, active)
            rankings = int(rankings * share)
            active = [
                each
                for each, kept in results.items()
                if kept != survivors or (w[each] | losers[each]) & pending
            ]
        rankings //= len(active)
        for each in active:
            if not losers[each] & pending:
                self._reach(results[each], pending & ~w[each], rankings, active)

    def _relevant(self, pending: int, active: list[int]) -> tuple[int, Fraction]:
        """Return the fixed rankings that can still affect a winner, and the share that obey the others."""
        touched = 0
        for each in active:
            touched |= self._fixed.w[each] | self._fixed.l[each]
        idle = sum(group for group in self._groups(pending) if not group & touched)
        return pending ^ idle, self._volumes.share(idle)

    def _reach(self, survivors: int, pending: int, rankings: int, constraints: Sequence[int]) -> None:
        if (left := survivors.bit_count()) == self._fields:
            if survivors not in self._languages:
                self._spend(_WINNER * (self._fields + len(self._problem.tableaux)))
            self._languages[survivors] += (
                int(rankings * self._volumes.share(pending)) if pending else rankings
            )
            return
        states, state = self._waiting[left + pending.bit_count()], (survivors, pending)
        if known := states.get(state):
            states[state] = known[0] + rankings, min(known[1], constraints, key=len)
        else:
            self._spend(0)
            states[state] = rankings, constraints

    def _spend(self, extra: int) -> None:
        """Finished states stay on the bill, so that the cap bounds the time as well."""
        self._room -= self._cost + extra
        if self._room < 0:
            raise out_of_memory(self._memory)
