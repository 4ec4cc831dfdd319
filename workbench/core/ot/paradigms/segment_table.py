"""A table of paradigms read as segments, which is how the learners work on it."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, zip_longest
from typing import TypeVar

from workbench.core.errors import InputError, blamed_on
from workbench.core.ot.induction.producer import Producer
from workbench.core.ot.paradigms.alternants import Stem
from workbench.core.ot.paradigms.lone_forms import LoneForms
from workbench.core.ot.paradigms.morphology import Morphology
from workbench.core.ot.paradigms.segmentation import SEGMENT_VALUES, Affix, Divider, Word, neighbouring
from workbench.core.ot.paradigms.table import STEM, Paradigms, sides_of
from workbench.core.phonology.inventory import Inventory
from workbench.core.phonology.likeness import Segments, likeness_of

# The affixes are found from so many words, and the grammar from so many. The others then have to fit.
_WORDS_FOR_AFFIXES, MOST_WORDS = 160, 320
ADDED_WORDS = 80  # So many of those that do not fit join the sample for another round.
# Where few stems fit, trying every form for each would take too long. Past so many searches, few are tried.
_SPARE_SEARCHES, _SEARCHES_FOR_A_WORD, _FORMS_IN_A_HURRY = 4000, 4, 2
_FEWEST_ROWS = 12  # in a sample, however many words they have
_FEW = 1 / 3  # With a smaller share of fuller rows, and too few for a sample, the lone forms are used too.

Member = TypeVar("Member")


def in_turn(groups: Iterable[Sequence[Member]]) -> Iterator[Member]:
    """Yield the first of each group, then the second of each, and so on."""
    return (each for each in chain.from_iterable(zip_longest(*groups)) if each is not None)


def read_affix(inventory: Inventory, text: str) -> Affix:
    return Affix(*(inventory.read(each)[0] if each else () for each in sides_of(text)))


def spelled(inventory: Inventory, segments: Segments) -> str:
    return inventory.spelled(segments) if segments else ""


def spelled_affix(inventory: Inventory, affix: Affix) -> str:
    return STEM.join(spelled(inventory, each) for each in affix)


class SegmentTable:
    """A cell that cannot be read is taken to be empty, but such a pinned form raises InputError."""

    def __init__(self, paradigms: Paradigms, inventory: Inventory) -> None:
        self.paradigms, self.inventory, self.likeness = paradigms, inventory, likeness_of(inventory)
        self.divider = Divider(self.likeness)
        self.rows: dict[int, dict[int, Word]] = {}  # those that have some word
        for cell, text in paradigms.cells():
            with suppress(InputError):
                if text and (read := inventory.read(text))[0]:
                    self.rows.setdefault(cell.row, {})[cell.column] = Word(read[0], read[1].morphemes)
        self.pinned_stems: dict[int, Segments] = {}
        for row, stem in enumerate(paradigms.stems):
            with blamed_on(f"the underlying form of {paradigms.gloss(row)}"):
                if stem.pinned and stem.underlying:
                    self.pinned_stems[row] = inventory.read(stem.underlying)[0]
                    if not self.pinned_stems[row]:
                        raise InputError("a stem needs at least one segment")
        self.pinned_affixes: list[Affix | None] = []
        for column, affix in enumerate(paradigms.affixes):
            with blamed_on(f"the underlying form of {paradigms.heading(column)}"):
                self.pinned_affixes.append(read_affix(inventory, affix.underlying) if affix.pinned else None)

    def stem(self, row: int, affixes: Sequence[Affix]) -> Stem:
        return Stem(self.likeness, self.divider, self.rows[row], affixes, self.pinned_stems.get(row))

    def _informative(self) -> list[int]:
        """A lone form says nothing of its stem, so it is fitted later if other rows show its column."""
        fuller = {
            row: words for row, words in self.rows.items() if len(words) > 1 or row in self.pinned_stems
        }
        shown = set(chain.from_iterable(fuller.values()))
        if len(fuller) < _FEW * len(self.rows) and len(fuller) < _FEWEST_ROWS:
            return list(self.rows)
        return [row for row, words in self.rows.items() if row in fuller or not shown.issuperset(words)]

    def _up_to(self, words: int, groups: Iterable[list[int]]) -> list[int]:
        """Take a row from each group in turn, until they have so many words."""
        rows: list[int] = []
        for row in in_turn(groups):
            if words > 0 or len(rows) < _FEWEST_ROWS:
                rows.append(row)
                words -= len(self.rows[row])
        return sorted(rows)

    def divisions(self, most: int | None = None) -> list[tuple[Affix, ...]]:
        """List the ways of dividing the words that are worth trying, each as an alternant of every affix."""
        groups: dict[tuple[int, ...], list[int]] = {}
        for row in self._informative():
            groups.setdefault(tuple(self.rows[row]), []).append(row)
        # Neighbours in a table tend to be alike, so they are taken from all over it.
        spread = (random.Random(0).sample(each, len(each)) for each in groups.values())
        rows = [self.rows[each] for each in self._up_to(_WORDS_FOR_AFFIXES, spread)]
        found = [self.divider.affixes(rows, self.pinned_affixes, each) for each in SEGMENT_VALUES[:most]]
        if not most and all(len(each) == 1 for each in groups):  # No second form shows where a stem ends.
            found += neighbouring(found[0], rows, self.pinned_affixes)
        return list(dict.fromkeys(found))

    def sample(self, affixes: Sequence[Affix]) -> list[int]:
        """Choose the rows to find a grammar from."""
        return self.varied(self._informative(), affixes, MOST_WORDS)

    def varied(self, rows: list[int], affixes: Sequence[Affix], words: int) -> list[int]:
        """Choose rows with about so many words, that show as many kinds of alternation as they can."""
        if sum(len(self.rows[each]) for each in rows) <= words:
            return rows
        groups: dict[object, list[int]] = {}
        for row in rows:
            stem = self.stem(row, affixes)
            alternations = frozenset(
                frozenset(each.values()) for each in stem.slots if len(set(each.values())) > 1
            )
            last = None if alternations else next(iter(stem.cuts.values())).stem[-1]
            groups.setdefault((alternations, last, tuple(map(stem.affix, stem.row))), []).append(row)
        return self._up_to(words, sorted(groups.values(), key=len, reverse=True))

    def morphologies(self, rows: Sequence[int], divisions: Sequence[tuple[Affix, ...]]) -> list[Morphology]:
        return [
            Morphology(self.likeness, {row: self.stem(row, each) for row in rows}, each, self.pinned_affixes)
            for each in divisions
        ]

    def fitted(
        self,
        morphology: Morphology,
        known: Mapping[int, Segments],
        affixes: Sequence[Affix],
        producer: Producer,
    ) -> dict[int, tuple[Segments, list[int]]]:
        """Give every row the form that suits a grammar best, with the columns that it misses.

        The `known` forms are those of the morphology's own stems, and are kept unless another is better.
        """
        lone, fits = LoneForms(self.likeness, morphology.derivations_from(known, affixes)), {}
        limit = producer.searches + _SPARE_SEARCHES + _SEARCHES_FOR_A_WORD * sum(map(len, self.rows.values()))
        for row in self.rows:
            stem = morphology.stems.get(row) or self.stem(row, affixes)
            alone = row not in known and len(stem.row) == 1 and stem.pinned is None
            hurried = producer.searches > limit
            likeliest = lone.form(stem, producer, affixes) if alone and not hurried else known.get(row, ())
            fits[row] = stem.best_form(producer, affixes, likeliest, _FORMS_IN_A_HURRY if hurried else None)
        return fits

    def lexicon(
        self, stems: Mapping[int, Segments], affixes: Sequence[Affix]
    ) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Spell the stems and the affixes. Nothing is known of a row or a column that has no word."""
        attested = set(chain.from_iterable(self.rows.values()))
        return (
            tuple(spelled(self.inventory, stems.get(row, ())) for row in range(len(self.paradigms.rows))),
            tuple(
                spelled_affix(self.inventory, each) * (column in attested)
                for column, each in enumerate(affixes)
            ),
        )
