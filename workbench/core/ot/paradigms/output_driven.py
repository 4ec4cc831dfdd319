"""Tesar's Output-Driven Learner (Tesar 2014, chapters 7 and 8).

If an input gives an output, so does any input that is more like that output. So a feature must be set if
the input that differs from the output in that feature alone fits no ranking. The learner tests single
words, then pairs that contrast, and only then sets the fewest features that a restrictive ranking needs.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.automaton.gen_and_con import Con
from workbench.core.ot.automaton.paths import Paths
from workbench.core.ot.automaton.search import Search
from workbench.core.ot.erc import Ercs, rank
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.induction.mappings import Mapping
from workbench.core.ot.induction.producer import sounds_of
from workbench.core.ot.paradigms.alternants import derivation
from workbench.core.ot.paradigms.morphology import Morphology
from workbench.core.ot.paradigms.segmentation import Affix
from workbench.core.ot.paradigms.table import Cell
from workbench.core.phonology.features import MINUS, PLUS, Feature, opposite
from workbench.core.phonology.likeness import Segments

_MOST_FEATURES = 12  # in one word; the candidates are two to the power of this
_CACHED_MAPPINGS = 2**14


class Site(NamedTuple):
    """One feature of one segment of a morpheme."""

    is_affix: bool
    morpheme: int  # its row or its column
    place: int
    feature: Feature


class Event(NamedTuple):
    """A stage of learning is over, or a feature has been set."""

    stage: str  # phonotactics, word, contrast, induction or ranking
    words: tuple[Cell, ...] = ()
    site: Site | None = None


Values = dict[Site, str]


@lru_cache(maxsize=_CACHED_MAPPINGS)
def _conditions(con: Con, mapping: Mapping) -> Ercs:
    """Return all that a ranking must do to give a mapping. If none could, they are inconsistent."""
    machine = con.machine
    candidates = _contenders(con, mapping._replace(output=()))
    if (winner := candidates.get(mapping.output)) is None:
        return Ercs.of(np.full((1, len(machine.definitions)), -1))
    return Ercs.of(np.array(list(candidates.values())) - winner)


@lru_cache(maxsize=_CACHED_MAPPINGS)
def _contenders(con: Con, mapping: Mapping) -> dict[Segments, tuple[int, ...]]:
    word = con.machine.word(mapping.input, mapping.morphemes)
    paths = Paths(con.machine, word).unbounded() if Search(con.machine, con.plain_costs).best(word) else []
    return {sounds_of(each): con.machine.marks(each) for each in paths}


class OutputDrivenLearner:
    def __init__(
        self, con: Con, fixed: Ercs, morphology: Morphology, ranked: Callable[[Ercs], Hierarchy]
    ) -> None:
        """`ranked` gives the most restrictive hierarchy for some consistent conditions."""
        self._con, self._ranked, self.ercs = con, ranked, fixed
        self._inventory, self._features = con.inventory, con.blueprint.operations.changeable
        self.values: Values = {}  # of the features that have been set
        self._outputs: dict[Cell, Segments] = {}
        self._shapes: dict[Cell, tuple[int, int]] = {}  # where the stem begins and ends
        self._sites: dict[Cell, dict[Site, int]] = {}  # each with the place of its segment in the word
        self._flipped = cache(self._new_flipped)
        for row, stem in morphology.stems.items():
            for column, cut in stem.cuts.items():
                self._add(Cell(row, column), stem.row[column].segments, cut.start, cut.end)
        self.surface = {
            cell: {
                site: self._inventory.values(site.feature)[self._outputs[cell][place]]
                for site, place in own.items()
            }
            for cell, own in self._sites.items()
        }
        pinned = [(False, row, each.pinned) for row, each in morphology.stems.items() if each.pinned]
        pinned += ((True, column, sum(each, ())) for column, each in enumerate(morphology.pinned) if each)
        for (is_affix, morpheme, form), feature in product(pinned, self._features):
            values = self._inventory.values(feature)
            self.values |= {
                Site(is_affix, morpheme, place, feature): values[each] for place, each in enumerate(form)
            }

    def _add(self, cell: Cell, output: Segments, start: int, end: int) -> None:
        self._outputs[cell], self._shapes[cell] = output, (start, end)
        owners = [
            (False, cell.row, place - start)
            if start <= place < end
            else (True, cell.column, place - (end - start) * (place >= end))
            for place in range(len(output))
        ]
        self._sites[cell] = {
            Site(*owner, feature): place
            for (place, owner), feature in product(enumerate(owners), self._features)
            if self._flipped(output[place], feature) is not None
        }
        if len(self._sites[cell]) > _MOST_FEATURES:
            raise InputError(
                f"this learner takes words with at most {_MOST_FEATURES} features that can change"
            )

    def _new_flipped(self, segment: int, feature: Feature) -> int | None:
        return next(iter(self._inventory.reachable(segment, [feature])), None)

    def mapping(self, cell: Cell, values: Values) -> Mapping:
        """The input is like the output, but for these values."""
        input, surface = list(self._outputs[cell]), self.surface[cell]
        for site, place in self._sites[cell].items():
            if (
                values.get(site, surface[site]) != surface[site]
                and (other := self._flipped(input[place], site.feature)) is not None
            ):
                input[place] = other
        start, end = self._shapes[cell]
        return derivation(
            tuple(input[start:end]), Affix(tuple(input[:start]), tuple(input[end:])), self._outputs[cell]
        )

    def lexicon(self, typical: Sequence[Affix]) -> tuple[dict[int, Segments], list[Affix]]:
        """Return the stems and the affixes. An unset feature is as it is in the morpheme's first word."""
        stems, affixes = dict[int, Segments](), dict[int, Affix]()
        for cell, (start, end) in self._shapes.items():
            input = self.mapping(cell, self.values).input
            stems.setdefault(cell.row, input[start:end])
            affixes.setdefault(cell.column, Affix(input[:start], input[end:]))
        return stems, [affixes.get(*each) for each in enumerate(typical)]

    def _with(self, cells: Iterable[Cell], values: Values) -> Ercs:
        return sum((_conditions(self._con, self.mapping(each, values)) for each in cells), self.ercs)

    def _fits(self, cells: Iterable[Cell], values: Values) -> bool:
        return rank(self._with(cells, values)) is not None

    def unset(self, cell: Cell) -> list[Site]:
        return [each for each in self._sites[cell] if each not in self.values]

    def _at_worst(self, cell: Cell, values: Values) -> Ercs:
        """Return the conditions for a word whose other features all have the value that is not heard."""
        mismatched = {site: opposite(value) for site, value in self.surface[cell].items()} | values
        return _conditions(self._con, self.mapping(cell, mismatched))

    def passes(self, cell: Cell, hierarchy: Hierarchy, values: Values) -> bool:
        """A word needs no more learning if it comes out right even with every unset feature against it."""
        return not self._at_worst(cell, values).unsatisfied(hierarchy)

    @property
    def hierarchy(self) -> Hierarchy:
        return self._ranked(self.ercs)

    def failing(self) -> list[Cell]:
        hierarchy = self.hierarchy
        return [each for each in self._outputs if not self.passes(each, hierarchy, self.values)]

    def _learn_from(self, cells: Iterable[Cell]) -> None:
        """A word's set features, with the others as they are heard, are an input that surely gives it."""
        for conditions in dict.fromkeys(
            _conditions(self._con, self.mapping(each, self.values)) for each in cells
        ):
            if rank(more := self.ercs + conditions):
                self.ercs = more

    def _set(self, site: Site, value: str) -> None:
        self.values[site] = value
        self._learn_from(each for each, surface in self.surface.items() if surface.get(site, value) != value)

    def _from_words(self, cells: Sequence[Cell]) -> Iterator[Event]:
        for cell in cells:
            for site in self.unset(cell):
                if not self._fits([cell], {**self.values, site: opposite(value := self.surface[cell][site])}):
                    self._set(site, value)
                    yield Event("word", (cell,), site)

    def _from_a_contrast(self, failing: Sequence[Cell]) -> Iterator[Event]:
        """The morpheme that two words share may alternate, and then each of its values has to be tried."""
        for one, other in product(failing, self._outputs):
            if (one.row == other.row) == (one.column == other.column):
                continue
            mine, theirs = self.surface[one], self.surface[other]
            alternating = [each for each in self.unset(one) if theirs.get(each, mine[each]) != mine[each]]
            choices = [
                dict(zip(alternating, each, strict=True))
                for each in product((PLUS, MINUS), repeat=len(alternating))
            ]
            for site in dict.fromkeys([*self.unset(one), *self.unset(other)]) if alternating else ():
                for value in (PLUS, MINUS) if site in alternating else [(mine | theirs)[site]]:
                    against = {**self.values, site: opposite(value)}
                    if not any(self._fits([one, other], each | against) for each in choices):
                        self._set(site, value)
                        yield Event("contrast", (one, other), site)
                        return

    def _by_induction(self, failing: Sequence[Cell]) -> Iterator[Event]:
        """Find the fewest features to set with which a word would pass, along with those that already do.

        If it needs none, the ranking is at fault, and is made to give the word from its least likely input.
        """
        passing = [each for each in self._outputs if each not in failing]
        secured = sum((self._at_worst(each, self.values) for each in passing), self.ercs)
        for size, cell in product(range(_MOST_FEATURES + 1), failing):
            for sites in combinations(self.unset(cell), size):
                chosen = {each: self.surface[cell][each] for each in sites}
                conditions = self._at_worst(cell, self.values | chosen)
                if rank(secured + conditions):
                    if not chosen:
                        self.ercs += conditions
                        yield Event("ranking", (cell,))
                    for site, value in chosen.items():
                        self._set(site, value)
                        yield Event("induction", (cell,), site)
                    return

    def events(self) -> Iterator[Event]:
        """Learn until every word passes, or nothing more can be learned."""
        self._learn_from(self._outputs)
        yield Event("phonotactics")
        while failing := self.failing():
            for stage in (self._from_words, self._from_a_contrast, self._by_induction):
                learned = False
                for event in stage(failing):
                    learned = True
                    yield event
                if learned:
                    break
            else:
                return
