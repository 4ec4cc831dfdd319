"""Ever better analyses of all a project's data, each found from a sample that grows by what it gets wrong."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from workbench.core.ot.findings import Findings
from workbench.core.ot.generators.words import Words
from workbench.core.ot.induction.effort import Effort
from workbench.core.ot.induction.finder import Attempt, Finder, Found
from workbench.core.ot.induction.mappings import Mapping, changes_in, is_suppletive, regular
from workbench.core.ot.induction.polishing import polished
from workbench.core.ot.induction.selection import EXCEPTION
from workbench.core.ot.paradigms.discovery import Discovery, Solution
from workbench.core.ot.paradigms.segment_table import ADDED_WORDS, MOST_WORDS, SegmentTable, in_turn
from workbench.core.ot.paradigms.table import input_of
from workbench.core.ot.problem import Problem
from workbench.core.phonology.likeness import Segments

_LATER_ROUNDS = 3
_FOR_A_LATER_ROUND, _FOR_A_LARGE_TABLE = 0.3, 1.5  # as shares of the effort for the first


class Draft(NamedTuple):
    found: Found | None  # None while there is only a lexicon
    stems: tuple[str, ...]
    affixes: tuple[str, ...]
    words: dict[Mapping, str]  # those that it was found from, each with its input as it is written

    @property
    def lexicon(self) -> Findings:
        return Findings((), {}, self.stems, self.affixes)


def _draft(table: SegmentTable, solution: Solution, stems: dict[int, Segments]) -> Draft:
    morphology, guess, found = solution
    spelled_stems, affixes = table.lexicon(stems, guess.affixes)
    words = {
        mapping: input_of(spelled_stems[row], affixes[column])
        for row, stem in morphology.stems.items()
        for column, mapping in zip(stem.row, stem.derivations(stems[row], guess.affixes), strict=True)
    }
    return Draft(found, spelled_stems, affixes, words)


def of_paradigms(table: SegmentTable, finder: Finder) -> Iterator[Draft]:
    """The last is the best, and has a form for every stem."""
    discovery, divisions, effort = Discovery(finder), table.divisions(), finder.effort
    rows, allowed, shortest = table.sample(divisions[0]), effort.allowed, float("inf")
    morphologies = table.morphologies(rows, divisions)
    first = Solution(morphologies[0], discovery.likeliest(morphologies[0]), None)
    yield _draft(table, first, first.morphology.stems_in(first.guess))
    hints: Found | None = None
    for later in range(1 + _LATER_ROUNDS):
        for solution in discovery.solutions(morphologies, hints.constraints if hints else ()):
            if not later:
                yield _draft(table, solution, solution.morphology.stems_in(solution.guess))
        morphology, guess, hints = solution
        assert hints
        guessed = morphology.stems_in(guess)
        fits = table.fitted(morphology, guessed, guess.affixes, finder.producer(hints))
        length = hints.complexity + EXCEPTION * sum(len(missed) for _, missed in fits.values())
        if length >= shortest:
            return
        shortest = length
        yield _draft(table, solution, {row: form for row, (form, _) in fits.items()})
        if not (failing := [row for row, (_, missed) in fits.items() if missed and row not in guessed]):
            return
        rows = sorted([*rows, *table.varied(failing, guess.affixes, ADDED_WORDS)])
        morphologies = table.morphologies(rows, [guess.affixes])
        _allow_more(effort, allowed, large=len(table.rows) > 2 * len(rows))


def _allow_more(effort: Effort, first: float, *, large: bool) -> None:
    effort.allowed, effort.spent = first * (_FOR_A_LARGE_TABLE if large else _FOR_A_LATER_ROUND), 0


def of_pairs(problem: Problem, words: Words, finder: Finder) -> Iterator[Draft]:
    """An input with several outputs is taken with its commonest."""
    inputs = {
        Mapping(*words.con.morphemes(input), words.inventory.read(datum.form)[0]): input
        for datum in problem.winners
        if (input := problem.tableaux[datum.tableau].input)
    }
    every = [each for each in inputs if not is_suppletive(finder.likeness, each)] or list(inputs)
    sample, allowed, shortest = _varied(finder, every, MOST_WORDS), finder.effort.allowed, float("inf")
    found: Found | None = None
    for later in range(1 + _LATER_ROUNDS):
        attempt, shown = (
            Attempt(finder, regular(finder.likeness, sample), found.constraints if found else ()),
            {each: inputs[each] for each in sample},
        )
        if not later and (rough := attempt.rough()):
            yield Draft(rough, (), (), shown)
        attempt.sketched()
        attempt.simplify()
        first = attempt.proved()
        assert first
        for found in chain([first], polished(finder, attempt, first)):
            if not later:
                yield Draft(found, (), (), shown)
        assert found
        missed = [every[each] for each in finder.errors(found, every)]
        if (length := found.complexity + EXCEPTION * len(missed)) >= shortest:
            return
        shortest = length
        yield Draft(found, (), (), shown)
        if not (failing := [each for each in missed if each not in shown]):
            return
        sample = [*sample, *_varied(finder, failing, ADDED_WORDS)]
        _allow_more(finder.effort, allowed, large=True)


def _varied(finder: Finder, mappings: Sequence[Mapping], most: int) -> list[Mapping]:
    groups: dict[object, list[Mapping]] = {}
    for each in mappings:
        groups.setdefault(frozenset(changes_in(finder.likeness, each)) or each.output[-1:], []).append(each)
    chosen = set(list(in_turn(groups.values()))[:most])
    return [each for each in mappings if each in chosen]
