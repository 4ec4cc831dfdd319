"""A list of words, read as segments and held as arrays."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import InputError
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.violations import Floats, Indices
from workbench.core.phonology.alphabet import Definitions
from workbench.core.phonology.features import FeatureTable
from workbench.core.phonology.inventory import Inventory
from workbench.core.phonology.likeness import Segments

LONGEST_WORD = 50  # segments
_CACHED_LISTS = 4

# A row for each word: the symbol that begins a word, its segments, the symbol that ends it, and then blanks.
# The segments are their places in the inventory, and these three symbols are numbered on from the last.
Rows = NDArray[np.uint8]
BEGIN, END, BLANK = range(3)


def rows_of(words: Sequence[Segments], inventory: Inventory) -> Rows:
    size, lengths = len(inventory), np.fromiter(map(len, words), np.intp)
    rows = np.full((len(words), lengths.max(initial=0) + 2), size + BLANK, np.uint8)
    rows[:, 0], rows[np.arange(len(words)), lengths + 1] = size + BEGIN, size + END
    inside = np.arange(rows.shape[1] - 1) < lengths[:, None]
    rows[:, 1:][inside] = np.frombuffer(b"".join(map(bytes, words)), np.uint8)
    return rows


def segments_of(text: str, inventory: Inventory) -> Segments:
    """Read a word. Any boundaries and syllable breaks in it are passed over."""
    segments = inventory.read(text)[0]
    if not 0 < len(segments) <= LONGEST_WORD:
        raise InputError(f"a word has from 1 to {LONGEST_WORD} segments")
    return segments


def read_each(texts: Iterable[str], inventory: Inventory) -> tuple[dict[int, Segments], dict[int, str]]:
    """Return, by their places, the words that can be read, and why each other that is not blank cannot."""
    words, causes = {}, {}
    for place, text in enumerate(texts):
        try:
            if text.strip():
                words[place] = segments_of(text, inventory)
        except InputError as error:
            causes[place] = str(error)
    return words, causes


class WordList:
    """It outlasts edits to the constraints, so that those take no longer with many words than with few."""

    def __init__(self, entries: Sequence[Entry], table: FeatureTable | None, segments: Definitions) -> None:
        self._entries = entries
        self.inventory = Inventory.of(table, segments, (each.form for each in entries))
        read, self.unread = read_each((each.form for each in entries), self.inventory)
        # Each word is here once, with the sum of its counts, in an order that does not depend on the list's.
        counts: dict[Segments, float] = {}
        for row, word in sorted(read.items(), key=lambda each: each[1]):
            if entries[row].frequency:
                counts[word] = counts.get(word, 0) + entries[row].frequency
        self.words, self.counts = list(counts), np.array(list(counts.values()), np.float64)

    @cached_property
    def unknown_symbols(self) -> list[str]:
        return self.inventory.unknown_symbols(self._entries[row].form for row in self.unread)

    @cached_property
    def attested(self) -> frozenset[Segments]:
        return frozenset(self.words)

    @cached_property
    def rows(self) -> Rows:
        return rows_of(self.words, self.inventory)

    @cached_property
    def lengths(self) -> Indices:
        return np.fromiter(map(len, self.words), np.intp)

    def by_length(self, counts: Floats) -> Floats:
        """Add up a number for each word over the words of each length, from 0 to the longest."""
        return np.bincount(self.lengths, counts).astype(np.float64)

    def runs(self, length: int, tier: Sequence[int], counts: Floats) -> Floats:
        """Count each run of so many symbols on a tier. An axis has its segments and then the word's edge."""
        size, edge = len(self.inventory), len(tier)
        places = np.full(size + BLANK + 1, -1, np.intp)
        places[list(tier)], places[[size + BEGIN, size + END]] = range(edge), edge
        symbols, owners = self._running
        seen = np.flatnonzero((on_tier := places[symbols]) >= 0)
        on_tier, owners, last = on_tier[seen], owners[seen], length - 1
        starts = np.flatnonzero(owners[: len(owners) - last] == owners[last:])
        shape = (edge + 1,) * length
        codes = np.ravel_multi_index([on_tier[starts + each] for each in range(length)], shape)
        return np.bincount(codes, counts[owners[starts]], np.prod(shape)).astype(np.float64).reshape(shape)

    @cached_property
    def _running(self) -> tuple[Rows, Indices]:
        """These are the symbols of all the words in a row, and the word that each belongs to."""
        filled = self.rows != len(self.inventory) + BLANK
        return self.rows[filled], filled.nonzero()[0]

    def spelled(self, word: Iterable[int]) -> str:
        return self.inventory.written([self.inventory.spellings[each] for each in word])


word_list_of = lru_cache(maxsize=_CACHED_LISTS)(WordList)
