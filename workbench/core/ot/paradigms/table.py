"""A table of stems by inflections as it was typed, with the underlying forms that were learned or pinned."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from workbench.core.ot.generators.base import Entry

STEM = "…"  # An affix is written as what stands on either side of this.
_FOR_THE_STEM = re.compile(r"…|\.\.\.|_+")
_AROUND = "/| "
_ACCENTS, _LENGTHS = "ˈˌ\u0300\u0301\u0302\u0304\u030c", "ː:"
_HYPHENS = "-+=–‐‑ "


class Morpheme(NamedTuple):
    name: str = ""  # the gloss of a row, or the heading of a column
    underlying: str = ""
    pinned: bool = False  # The user gave the underlying form, and no learner may change it.

    @property
    def given(self) -> "Morpheme":
        return self if self.pinned else Morpheme(self.name)

    def having(self, underlying: str) -> "Morpheme":
        return self if self.pinned else Morpheme(self.name, underlying)


class Paradigm(NamedTuple):
    stem: Morpheme
    cells: tuple[str, ...]  # one for each column; an empty one is unknown


class Cell(NamedTuple):
    row: int
    column: int


def sides_of(affix: str) -> tuple[str, str]:
    """Read an affix as its prefix and its suffix. It may be written as ku…a, ku-, -a, or a."""
    text = affix.strip(_AROUND)
    if len(parts := _FOR_THE_STEM.split(text, 1)) == 1:
        parts = [text, ""] if text[-1:] in _HYPHENS and text[:1] not in _HYPHENS else ["", text]
    prefix, suffix = (each.strip(_HYPHENS + "∅Ø") for each in parts)
    return prefix, suffix


def input_of(stem: str, affix: str) -> str:
    """The root is marked only if it does not come first."""
    prefix, suffix = sides_of(affix)
    word = f"{prefix}+√" * bool(prefix) + stem.strip(_AROUND + _HYPHENS) + f"+{suffix}" * bool(suffix)
    return word.replace("#+", "#").replace("+#", "#")  # An affix of the word level brings its own boundary.


@dataclass(frozen=True)
class Paradigms:
    affixes: tuple[Morpheme, ...] = ()  # one for each column
    rows: tuple[Paradigm, ...] = ()

    @property
    def stems(self) -> list[Morpheme]:
        return [each.stem for each in self.rows]

    def cells(self) -> Iterator[tuple[Cell, str]]:
        for row, paradigm in enumerate(self.rows):
            yield from ((Cell(row, column), text) for column, text in enumerate(paradigm.cells))

    def text(self, cell: Cell) -> str:
        return self.rows[cell.row].cells[cell.column]

    def gloss(self, row: int) -> str:
        return self.rows[row].stem.name or f"row {row + 1}"

    def heading(self, column: int) -> str:
        return self.affixes[column].name or f"form {column + 1}"

    def place(self, cell: Cell) -> str:
        name = self.rows[cell.row].stem.name
        return f"Row {cell.row + 1}{f' ({name})' * bool(name)}, {self.heading(cell.column)}"

    def input(self, cell: Cell) -> str:
        """Return the underlying form of a word, which is empty unless both its morphemes have one."""
        stem, affix = self.rows[cell.row].stem.underlying, self.affixes[cell.column].underlying
        return input_of(stem, affix) if stem and affix else ""

    @cached_property
    def analysed(self) -> bool:
        return any(self.input(cell) for cell, _ in self.cells())

    @cached_property
    def words(self) -> dict[Cell, Entry]:
        """These are the cells that have a tableau. Until there is a lexicon, each form is its own input."""
        if not self.analysed:
            return {cell: Entry(text, text, 1) for cell, text in self.cells() if text}
        return {
            cell: Entry(input, text, int(bool(text)))
            for cell, text in self.cells()
            if (input := self.input(cell))
        }

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(self.words.values())

    @cached_property
    def texts(self) -> tuple[str, ...]:
        """These have all the table's segments, whichever of its words have been analysed."""
        pinned = [each.underlying for each in self.stems if each.pinned]
        pinned += (side for each in self.affixes if each.pinned for side in sides_of(each.underlying))
        return tuple(
            filter(None, dict.fromkeys([*(text for each in self.rows for text in each.cells), *pinned]))
        )

    @cached_property
    def plainer_vowels(self) -> tuple[str, ...]:
        """These are the table's vowels without their stress, tone or length.

        An underlying form or a prediction may need one, though no word happens to have it.
        """
        from workbench.core.phonology.inventory import Inventory  # Opening any project loads this module.

        inventory = Inventory.of(None, (), self.texts)
        vowels = [normalize("NFD", inventory.spellings[each]) for each in sorted(inventory.vowels)]
        for signs in (_ACCENTS, _LENGTHS):
            vowels += [each.translate(dict.fromkeys(map(ord, signs))) for each in vowels]
        return tuple(dict.fromkeys(normalize("NFC", each) for each in vowels))

    def given(self) -> "Paradigms":
        """Return the table without what was learned."""
        rows = tuple(each._replace(stem=each.stem.given) for each in self.rows)
        return Paradigms(tuple(each.given for each in self.affixes), rows)

    def with_lexicon(self, stems: Sequence[str], affixes: Sequence[str]) -> "Paradigms":
        rows = (row._replace(stem=row.stem.having(each)) for row, each in zip(self.rows, stems, strict=True))
        return Paradigms(tuple(map(Morpheme.having, self.affixes, affixes)), tuple(rows))

    def knowing(self, earlier: "Paradigms") -> "Paradigms":
        """Give the morphemes the underlying forms that those of the same names had in another table."""

        def known(now: Sequence[Morpheme], then: Sequence[Morpheme]) -> Iterator[Morpheme]:
            waiting: dict[str, list[Morpheme]] = {}
            for each in reversed(then):
                waiting.setdefault(each.name, []).append(each)
            return (
                waiting[each.name].pop() if each.name and waiting.get(each.name) else each for each in now
            )

        rows = map(Paradigm, known(self.stems, earlier.stems), (each.cells for each in self.rows))
        return Paradigms(tuple(known(self.affixes, earlier.affixes)), tuple(rows))
