"""Underlying forms and a ranking for the user's own constraints, by a search that is exact where it finishes.

Nothing is decided until it must be. The ranking that fits what is known is tried on every stem, and only a
word that it cannot derive is branched on: over its stem's forms, its affix's forms and its parses. A branch
ends when its words' ranking conditions are inconsistent (Tesar et al. 2003).
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import count, product
from operator import mul
from typing import NamedTuple

from workbench.core.errors import InputError
from workbench.core.ot.automaton.gen_and_con import Con
from workbench.core.ot.automaton.heard import Heard
from workbench.core.ot.automaton.paths import Paths
from workbench.core.ot.automaton.search import Search
from workbench.core.ot.erc import Erc, Ercs, rank
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.induction.effort import Effort
from workbench.core.ot.induction.mappings import Mapping
from workbench.core.ot.induction.producer import FOR_A_SEARCH, Producer
from workbench.core.ot.paradigms.alternants import MOST_FORMS, derivation, without_gaps
from workbench.core.ot.paradigms.morphology import Guess, Morphology
from workbench.core.ot.paradigms.segmentation import Affix
from workbench.core.ot.paradigms.table import Cell
from workbench.core.phonology.likeness import Segments

_CACHED_RANKINGS = 64
_GREEDY_TRIES, _FOR_GREED = 6, 0.4  # The second is a share of the effort.
_FOR_A_LOOK, _FOR_A_PARSE, _FOR_A_RANKING = 8, 1500, 300  # effort

_Marks = tuple[int, ...]


class Hypothesis(NamedTuple):
    ercs: Ercs
    hierarchy: Hierarchy
    stems: dict[int, Segments]  # those that have been decided, by row
    affixes: dict[int, Affix]
    # These are the words that were branched on, each with the marks of its parse.
    settled: tuple[tuple[Cell, Mapping, _Marks], ...] = ()
    exceptions: frozenset[Cell] = frozenset()
    before: "Hypothesis | None" = None

    @property
    def history(self) -> list["Hypothesis"]:
        """These are the hypotheses that led to it, each with one word more."""
        found, each = [], self
        while each.before:
            found.append(each)
            each = each.before
        return found[::-1]


class ExactSearch:
    def __init__(self, con: Con, fixed: Ercs, morphology: Morphology, guess: Guess, effort: Effort) -> None:
        """The `guess` has the forms to try first."""
        self._con, self._fixed, self._effort = con, fixed, effort
        self.morphology, self._likeliest = morphology, guess
        self._stem_forms = {
            row: list(dict.fromkeys([without_gaps(form), *stem.forms]))
            for (row, stem), form in zip(morphology.stems.items(), guess.stems, strict=True)
        }
        self._affix_forms = [
            list(dict.fromkeys([form, *morphology.mixed_affix_forms(column)]))
            for column, form in enumerate(guess.affixes)
        ]
        # This stays true unless the search passes over something that it should have tried.
        sizes = (*map(len, self._stem_forms.values()), *map(len, self._affix_forms))
        self.thorough = max(sizes) < MOST_FORMS
        self._dead_ends, self._plainest = Counter[Cell](), Search(con.machine, con.plain_costs)
        self.producer, self._parses = lru_cache(_CACHED_RANKINGS)(self._producer), cache(self._new_parses)

    def _producer(self, hierarchy: Hierarchy) -> Producer:
        self._effort.spent += _FOR_A_RANKING
        return Producer(self._con.machine, hierarchy.refined.costs)

    def _error(self, hierarchy: Hierarchy, mapping: Mapping) -> _Marks | None:
        producer = self.producer(hierarchy)
        before, errors = producer.searches, producer.errors(mapping)
        self._effort.spent += _FOR_A_LOOK + FOR_A_SEARCH * (producer.searches - before)
        return self._con.machine.marks(errors[0]) if errors else None

    def _new_parses(self, mapping: Mapping) -> list[_Marks]:
        machine, plain = self._con.machine, self._con.plain_costs
        self._effort.spent += _FOR_A_PARSE
        word, heard = machine.word(mapping.input, mapping.morphemes), Heard(mapping.output)
        try:
            paths = Paths(machine, word, heard).unbounded() if self._plainest.best(word, heard) else []
        except InputError:
            paths, self.thorough = [], False
        return sorted(set(map(machine.marks, paths)), key=lambda marks: (sum(map(mul, marks, plain)), marks))

    def affixes(self, hypothesis: Hypothesis) -> tuple[Affix, ...]:
        return tuple(hypothesis.affixes.get(*each) for each in enumerate(self._likeliest.affixes))

    def form(self, hypothesis: Hypothesis, row: int) -> tuple[Segments, Cell | None]:
        """Find a form of a stem that gives all its words, or else the likeliest, with a word it misses."""
        affixes, words = self.affixes(hypothesis), self.morphology.stems[row].row
        cells = [Cell(row, column) for column in words if (row, column) not in hypothesis.exceptions]
        cells.sort(key=lambda each: -self._dead_ends[each])
        first = None
        for form in [hypothesis.stems[row]] if row in hypothesis.stems else self._stem_forms[row]:
            mappings = (
                (each, derivation(form, affixes[each.column], words[each.column].segments)) for each in cells
            )
            missed = next(
                (cell for cell, each in mappings if self._error(hypothesis.hierarchy, each) is not None), None
            )
            if missed is None:
                return form, None
            first = first or (form, missed)
        assert first
        return first

    def _missed(self, hypothesis: Hypothesis) -> Cell | None:
        """The words that were most often dead ends are looked at first, so that a bad branch ends soon."""
        trouble = Counter[int]()
        for cell, times in self._dead_ends.items():
            trouble[cell.row] += times
        rows = sorted(self._stem_forms, key=lambda row: (-trouble[row], row not in hypothesis.stems))
        return next(filter(None, (self.form(hypothesis, row)[1] for row in rows)), None)

    def _consistent(self, hypothesis: Hypothesis) -> Hypothesis | None:
        """Learn from the errors on the words that are settled, until there are none or no ranking is left."""
        ercs, hierarchy = hypothesis.ercs, hypothesis.hierarchy
        while True:
            errors = (
                (marks, self._error(hierarchy, each)) for _, each, marks in reversed(hypothesis.settled)
            )
            if not (wrong := next(((marks, loser) for marks, loser in errors if loser is not None), None)):
                return hypothesis._replace(ercs=ercs, hierarchy=hierarchy)
            erc = Erc.of(*wrong)
            if not erc.l or not (reranked := rank(ercs := ercs.plus(erc))):  # With no L, the two tie.
                return None
            hierarchy = reranked

    def _branches(self, hypothesis: Hypothesis, cell: Cell) -> Iterator[Hypothesis]:
        row, column = cell
        stems = [hypothesis.stems[row]] if row in hypothesis.stems else self._stem_forms[row]
        affixes = [hypothesis.affixes[column]] if column in hypothesis.affixes else self._affix_forms[column]
        for affix, stem in product(affixes, stems):
            mapping = derivation(stem, affix, self.morphology.stems[row].row[column].segments)
            for marks in self._parses(mapping):
                extended = hypothesis._replace(
                    stems={**hypothesis.stems, row: stem},
                    affixes={**hypothesis.affixes, column: affix},
                    settled=(*hypothesis.settled, (cell, mapping, marks)),
                    before=hypothesis,
                )
                if consistent := self._consistent(extended):
                    yield consistent
            if self._effort.past():
                self.thorough = False
                return

    @property
    def start(self) -> Hypothesis:
        hierarchy = rank(self._fixed)
        assert hierarchy
        return Hypothesis(self._fixed, hierarchy, {}, {})

    def greedy(self) -> Hypothesis:
        """Take the first branch each time, and never go back. A word that has none is an exception.

        One odd word, taken early, can make exceptions of many. So those come first in the next try.
        """
        tries, likeliest = [], dict(enumerate(self._likeliest.affixes))
        for turn in range(_GREEDY_TRIES):
            hypothesis = self.start._replace(affixes={} if turn % 2 else likeliest)
            while cell := self._missed(hypothesis):
                hypothesis = next(self._branches(hypothesis, cell), None) or _excepting(hypothesis, cell)
            tries.append(hypothesis)
            self._dead_ends.update(hypothesis.exceptions)
            if not hypothesis.exceptions or self._effort.past(_FOR_GREED):
                break
        return min(tries, key=lambda each: len(each.exceptions))

    def within(self, exceptions: int) -> Hypothesis | None:
        """Find an analysis with at most so many exceptions. Failing proves there is none if `thorough`."""
        waiting: list[Iterator[Hypothesis]] = [iter([self.start])]
        while waiting and not self._effort.past():
            if not (hypothesis := next(waiting[-1], None)):
                waiting.pop()
            elif cell := self._missed(hypothesis):
                waiting.append(self._options(hypothesis, cell, exceptions))
            else:
                return hypothesis
        self.thorough &= not waiting
        return None

    def _options(self, hypothesis: Hypothesis, cell: Cell, exceptions: int) -> Iterator[Hypothesis]:
        yield from self._branches(hypothesis, cell)
        self._dead_ends[cell] += 1
        if len(hypothesis.exceptions) < exceptions:
            yield _excepting(hypothesis, cell)


def _excepting(hypothesis: Hypothesis, cell: Cell) -> Hypothesis:
    return hypothesis._replace(exceptions=hypothesis.exceptions | {cell})


def analyses(searches: Sequence[ExactSearch]) -> Iterator[tuple[ExactSearch, Hypothesis]]:
    """Yield a first analysis, and then the one with the fewest exceptions, if that is better and is found."""
    first = min(((each, each.greedy()) for each in searches), key=lambda each: len(each[1].exceptions))
    yield first
    for exceptions in count():
        if exceptions == len(first[1].exceptions):
            return
        for search in searches:
            if better := search.within(exceptions):
                yield search, better
                return
