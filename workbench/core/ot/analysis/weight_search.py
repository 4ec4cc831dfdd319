"""The search for every choice of winners that some positive weights give.

It takes the inputs one at a time, depth first. The winners chosen so far leave a region of weights, and each
candidate of the next input that can win somewhere in that region begins a branch. Most candidates cannot,
and most of those are ruled out with no solving: either they need the opposite of a condition that holds
already, or they met a contradiction in another branch, and the choices that led to it have been made again.
"""

from collections import Counter, deque
from collections.abc import Generator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.analysis.limits import MEGABYTE, Progress, TooLarge, out_of_memory
from workbench.core.ot.analysis.regions import Region, languages_met, unbounded
from workbench.core.ot.analysis.simplex import GIVEN, Corner, Whole, whole_marks
from workbench.core.ot.bits import bytes_for, set_of
from workbench.core.ot.problem import Problem
from workbench.core.ot.tableau import Tableau

MOST_LANGUAGES = 50_000
MOST_CONSTRAINTS = 200
MOST_RIVALS = 5_000  # candidates of one input that differ in their marks, and that no single rival bounds
_REMEMBERED = 32  # contradictions for each candidate; older ones belong to branches that are far away
_BETWEEN_REPORTS = 500  # candidates tried, or branches followed
_LANGUAGE, _PAIR, _NUMBER = 200, 100, 8  # bytes for a language, a pair of contenders, and a number in either


class Weighed(NamedTuple):
    """The languages of Harmonic Grammar, in no particular order. The fields are as in a `Typology`."""

    winners: NDArray[np.int32]
    weights: list[tuple[int, ...]]
    possible: tuple[dict[int, tuple[int, ...]], ...]
    samples: tuple[int, ...]


class _Choice(NamedTuple):
    """A contender as the winner of its input."""

    number: int
    needs: int  # its conditions, as a set of those that several inputs have
    denies: int  # their opposites
    contradicted: deque[int]  # sets of other choices that leave it no weights


class _Branch(NamedTuple):
    region: Region
    places: tuple[int, ...]  # of the winners so far, among their inputs' contenders
    chosen: int  # the same winners, as a set of choices
    denied: int  # the conditions that they deny
    share: float  # of the whole search


def weighing(problem: Problem, memory: int) -> Generator[Progress, None, Weighed]:
    """Find every language. The problem must list its contenders."""
    if len(problem.constraints) > MOST_CONSTRAINTS:
        raise TooLarge(f"a typology in Harmonic Grammar has a cap of {MOST_CONSTRAINTS} constraints")
    # Inputs whose candidates differ in the same way rise and fall together, so one stands for all.
    known: dict[tuple[int, ...], int] = {}
    tables, fields, rivals = list[Whole](), [], []
    for tableau in problem.tableaux:
        sets, marks = _rivals(tableau)
        rivals.append(sets)
        fields.append(known.setdefault(tuple(marks.ravel().tolist()), len(known)))
        if len(known) > len(tables):
            tables.append(marks)
    for count in languages_met(tables, problem.fixed):
        _check_count(count)
        yield Progress(0, f"At least {count:,} languages")

    everywhere = Region.everywhere(len(problem.constraints), problem.fixed)
    contenders = yield from _contenders(tables, everywhere)
    # Inputs with few contenders come first, since their simple conditions rule out most in the others.
    order = sorted(range(len(tables)), key=lambda each: len(contenders[each]))
    search = _Search([tables[each][contenders[each]] for each in order], len(fields), memory)
    languages = yield from search.run(everywhere)

    places = np.empty((len(languages), len(tables)), np.int32)
    places[:, order] = list(languages)
    possible = tuple(
        {sets[each][0]: sets[each] for each in contenders[field]}
        for sets, field in zip(rivals, fields, strict=True)
    )
    winners = np.empty((len(languages), len(fields)), np.int32)
    for index, field in enumerate(fields):
        winners[:, index] = np.array(list(possible[index]))[places[:, field]]
    samples = tuple(np.unique(fields, return_index=True)[1].tolist())
    return Weighed(winners, list(languages.values()), possible, samples)


def _rivals(tableau: Tableau) -> tuple[list[tuple[int, ...]], Whole]:
    """Return the sets of rows that are worth trying, in the order of their marks, and the marks of each."""
    marks = whole_marks(tableau.violations)
    sets = sorted(islice(unbounded(marks), MOST_RIVALS + 1), key=lambda rows: marks[rows[0]].tolist())
    if len(sets) > MOST_RIVALS:
        raise TooLarge(
            f"the input {tableau.input} has more than {MOST_RIVALS:,} candidates that no single rival "
            "bounds, which is the cap in Harmonic Grammar"
        )
    return sets, marks[[rows[0] for rows in sets]]


def _check_count(languages: int) -> None:
    if languages > MOST_LANGUAGES:
        raise TooLarge(
            f"this typology is too large: Harmonic Grammar gives more than {MOST_LANGUAGES:,} languages, "
            "which is the cap. Take out some constraints or inputs, or fix some rankings"
        )


def _contenders(tables: Sequence[Whole], everywhere: Region) -> Generator[Progress, None, list[list[int]]]:
    """List the rows of each table that win under some weights."""
    found: list[list[int]] = [[] for _ in tables]
    rows = [(index, row) for index, marks in enumerate(tables) for row in range(len(marks))]
    for done, (index, row) in enumerate(rows, 1):
        if isinstance(everywhere.where_wins(tables[index], row), Corner):
            found[index].append(row)
        if not done % _BETWEEN_REPORTS:
            yield Progress(0, f"Finding the candidates that can win: {done:,} of {len(rows):,} tried")
    return found


class _Search:
    def __init__(self, tables: Sequence[Whole], inputs: int, memory: int) -> None:
        self._tables, self._memory, self._room = tables, memory, memory * MEGABYTE
        size = tables[0].shape[1]
        self._language_cost = _LANGUAGE + _NUMBER * (size + len(tables) + inputs)
        self._branch_cost = _NUMBER * size * size
        self._choices = self._list_choices()

    def _list_choices(self) -> list[list[_Choice]]:
        # A row is read as the digits of one number, so that a subtraction names a condition.
        base = 2 * max(int(marks.max()) for marks in self._tables) + 1
        powers = np.array([base**each for each in range(self._tables[0].shape[1])], object)
        codes = [marks.dot(powers).tolist() for marks in self._tables]
        inputs_with = Counter[int]()
        for rows in codes:
            self._check_room(_PAIR * (len(inputs_with) + len(rows) ** 2))
            inputs_with.update({loser - winner for winner in rows for loser in rows if loser != winner})
        repeated = (condition for condition, count in inputs_with.items() if count > 1)
        shared = {condition: bit for bit, condition in enumerate(repeated)}
        contenders = sum(map(len, codes))
        self._room -= contenders * (2 * bytes_for(len(shared)) + _REMEMBERED * bytes_for(contenders))
        self._check_room(0)

        numbers = iter(range(contenders))

        def choice(winner: int, rows: list[int]) -> _Choice:
            conditions = [loser - winner for loser in rows if loser - winner in shared]
            needs, denies = (set_of([shared[sign * each] for each in conditions]) for sign in (1, -1))
            return _Choice(next(numbers), needs, denies, deque(maxlen=_REMEMBERED))

        return [[choice(winner, rows) for winner in rows] for rows in codes]

    def run(self, everywhere: Region) -> Generator[Progress, None, dict[tuple[int, ...], tuple[int, ...]]]:
        """Return weights for each language, which is given as the places of its winners."""
        languages, waiting = {}, [_Branch(everywhere, (), 0, 0, 1)]
        done, work = 0.0, 0
        while waiting:
            branch = waiting.pop()
            if len(branch.places) == len(self._tables):
                languages[branch.places] = branch.region.example()
                done += branch.share
            else:
                waiting += self._branches(branch)
            _check_count(len(languages) + len(waiting))  # Every branch leads to a language.
            self._check_room(len(languages) * self._language_cost + len(waiting) * self._branch_cost)
            if not (work := work + 1) % _BETWEEN_REPORTS:
                share = max(done, len(languages) / MOST_LANGUAGES)
                yield Progress(min(share, 1), f"{len(languages):,} languages so far")
        return languages

    def _branches(self, branch: _Branch) -> list[_Branch]:
        choices = self._choices[len(branch.places)]
        regions = self._divided(branch, self._tables[len(branch.places)], choices)
        return [
            _Branch(
                region,
                (*branch.places, place),
                branch.chosen | 1 << choices[place].number,
                branch.denied | choices[place].denies,
                branch.share / len(regions),
            )
            for place, region in regions.items()
        ]

    @staticmethod
    def _divided(branch: _Branch, marks: Whole, choices: Sequence[_Choice]) -> dict[int, Region]:
        """Divide the branch's region among the contenders that win somewhere in it."""
        unchosen = ~branch.chosen
        hopeful = [
            place
            for place, choice in enumerate(choices)
            if not choice.needs & branch.denied and all(map(unchosen.__and__, choice.contradicted))
        ]
        corners = {}
        for place in hopeful.copy():
            if len(hopeful) == 1:
                break
            number = choices[place].number
            found = branch.region.where_wins(marks, place, number)
            if isinstance(found, Corner):
                corners[place] = found
            else:
                hopeful.remove(place)
                choices[place].contradicted.appendleft(set_of(list(set(found.reasons) - {GIVEN, number})))
        if len(hopeful) == 1:  # Something wins, so the last one left wins throughout.
            return {hopeful[0]: branch.region}
        # Whatever beats the other hopefuls beats the rest too, so their conditions need not be carried on.
        rivals = marks[hopeful]
        return {
            place: branch.region.narrowed(rivals, row, choices[place].number, corners[place])
            for row, place in enumerate(hopeful)
        }

    def _check_room(self, needed: int) -> None:
        if needed > self._room:
            raise out_of_memory(self._memory)
