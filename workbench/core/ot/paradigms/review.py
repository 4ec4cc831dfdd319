"""What a grammar and a lexicon make of a table: what they derive and predict, and what they leave open."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from workbench.core.errors import InputError
from workbench.core.ot.generators.words import Words
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.paradigms.alternants import Slot, derivation, forms_from, lined_up, without_gaps
from workbench.core.ot.paradigms.segment_table import read_affix, spelled, spelled_affix
from workbench.core.ot.paradigms.segmentation import Affix
from workbench.core.ot.paradigms.table import STEM, Cell, Paradigms, input_of
from workbench.core.phonology.classes import short_name
from workbench.core.phonology.forms import SILENCE
from workbench.core.phonology.likeness import NULL, Segments, likeness_of
from workbench.core.wording import counted, listed

_MOST_RIVALS = 3
_MOST_WORDS = 200  # of one morpheme, on which its rivals are tried


class Item(NamedTuple):
    """A morpheme, by its place."""

    is_affix: bool
    place: int


class Opening(NamedTuple):
    """A segment of an underlying form that could as well have been another."""

    segment: str
    other: str
    features: tuple[str, ...]

    def __str__(self) -> str:
        return f"{', '.join(self.features)} ({self.segment} or {self.other})"


class Review:
    def __init__(self, paradigms: Paradigms, words: Words, grammar: Grammar) -> None:
        self.paradigms, self._words, self._con, self._grammar = paradigms, words, words.con, grammar
        self._inventory, self._likeness = words.inventory, likeness_of(words.inventory)

    def outputs(self, input: str) -> list[str]:
        """List what the grammar says for an input: one form, two that tie, or none if it cannot be read."""
        with suppress(InputError):
            return self._words.outputs(input, self._grammar)[:2] if input else []
        return []

    def prediction(self, cell: Cell) -> str:
        return next(iter(self.outputs(self.paradigms.input(cell))), "")

    def _gives(self, input: str, cell: Cell) -> bool:
        heard = self._inventory.read(self.paradigms.text(cell))[0]
        return [self._inventory.read(each)[0] for each in self.outputs(input)] == [heard]

    def _can_read(self, cell: Cell) -> bool:
        with suppress(InputError):
            return all(
                each and self._inventory.read(each)[0]
                for each in (self.paradigms.text(cell), self.paradigms.input(cell))
            )
        return False

    def exceptions(self) -> Iterator[Cell]:
        for cell, _ in self.paradigms.cells():
            if self._can_read(cell) and not self._gives(self.paradigms.input(cell), cell):
                yield cell

    def items(self) -> list[Item]:
        stems, affixes = range(len(self.paradigms.rows)), range(len(self.paradigms.affixes))
        return [*(Item(False, each) for each in stems), *(Item(True, each) for each in affixes)]

    def name(self, item: Item) -> str:
        return (self.paradigms.heading if item.is_affix else self.paradigms.gloss)(item.place)

    def underlying(self, item: Item) -> str:
        table = self.paradigms
        return (table.affixes[item.place] if item.is_affix else table.rows[item.place].stem).underlying

    def words(self, item: Item) -> list[Cell]:
        """List the attested words that have a morpheme, up to a limit."""
        others = range(len(self.paradigms.rows if item.is_affix else self.paradigms.affixes))
        cells = (Cell(each, item.place) if item.is_affix else Cell(item.place, each) for each in others)
        return list(islice(filter(self._can_read, cells), _MOST_WORDS))

    def _input(self, item: Item, form: str, cell: Cell) -> str:
        """Return a word's input as it would be if one of its morphemes had another form."""
        if item.is_affix:
            return input_of(self.paradigms.rows[cell.row].stem.underlying, form)
        return input_of(form, self.paradigms.affixes[cell.column].underlying)

    def _parts(self, item: Item) -> tuple[Segments, ...]:
        text = self.underlying(item)
        return read_affix(self._inventory, text) if item.is_affix else (self._inventory.read(text)[0],)

    def _spelled(self, parts: Sequence[Segments]) -> str:
        return (
            spelled_affix(self._inventory, Affix(*parts)) if parts[1:] else spelled(self._inventory, parts[0])
        )

    def _heard(self, item: Item, cell: Cell) -> tuple[Segments, ...]:
        """Return what a morpheme sounds like in a word. What is inserted by a stem goes with the affix."""
        (stem,), affix = self._parts(Item(False, cell.row)), self._parts(Item(True, cell.column))
        mapping = derivation(stem, Affix(*affix), self._inventory.read(self.paradigms.text(cell))[0])
        parts: list[list[int]] = [[], [], []]
        read = 0
        for before, after in self._likeness.aligned(mapping.input, mapping.output):
            inside = len(affix[0]) < read + (before != NULL) and read < len(affix[0]) + len(stem)
            parts[1 if inside else 2 * (read > len(affix[0]))].append(after)
            read += before != NULL
        prefix, own, suffix = map(without_gaps, parts)
        return (prefix, suffix) if item.is_affix else (own,)

    def alternants(self, item: Item) -> dict[tuple[Segments, ...], list[Cell]]:
        found: dict[tuple[Segments, ...], list[Cell]] = {}
        for cell in self.words(item):
            found.setdefault(self._heard(item, cell), []).append(cell)
        return found

    def spelled_alternants(self, item: Item) -> list[str]:
        return [self._spelled(each) or SILENCE for each in self.alternants(item)]

    def _slots(self, item: Item) -> list[list[Slot]]:
        """Line up each part of a morpheme. The underlying form has the key 0, and the alternants follow."""
        forms = [self._parts(item), *self.alternants(item)]
        return [lined_up(self._likeness, dict(enumerate(part)), part[0]) for part in zip(*forms, strict=True)]

    def aligned(self, item: Item) -> list[tuple[list[str], list[Cell]]]:
        """Set the underlying form and each alternant out in columns, with the words in which it is heard."""
        if not (alternants := self.alternants(item)):
            return []
        first, *rest = self._slots(item)
        spellings = {**dict(enumerate(self._inventory.spellings)), NULL: ""}
        return [
            (
                [
                    *(spellings[each[key]] for each in first),
                    *(text for part in rest for text in (STEM, *(spellings[each[key]] for each in part))),
                ],
                cells,
            )
            for key, cells in enumerate([[], *alternants.values()])
        ]

    def telling_word(self, item: Item) -> Cell | None:
        """Find a word in which the morpheme is changed, or else any."""
        alternants = self.alternants(item)
        return (
            min(alternants.items(), key=lambda each: each[0] == self._parts(item))[1][0]
            if alternants
            else None
        )

    def _failure(self, item: Item, form: str, cells: Iterable[Cell]) -> Cell | None:
        return next((each for each in cells if not self._gives(self._input(item, form, each), each)), None)

    def _derived(self, item: Item) -> list[Cell]:
        return [each for each in self.words(item) if self._gives(self.paradigms.input(each), each)]

    def open_features(self, item: Item) -> list[Opening]:
        """Find the segments that could be others with no harm to any word, which the data leave open."""
        derived = self._derived(item)
        if not derived or (not item.is_affix and len(derived) < len(self.words(item))):
            return []
        inventory, parts, found = self._inventory, self._parts(item), []
        for part, segments in enumerate(parts):
            for place, segment in enumerate(segments):
                named: set[str] = set()
                others = inventory.reachable(segment, self._con.blueprint.operations.changeable)
                for other in sorted(others, key=self._likeness.distances[segment].__getitem__):
                    features = tuple(
                        short_name(inventory, each) for each in self._likeness.changed(segment, other)
                    )
                    changed = [
                        *parts[:part],
                        (*segments[:place], other, *segments[place + 1 :]),
                        *parts[part + 1 :],
                    ]
                    if not named.issuperset(features) and not self._failure(
                        item, self._spelled(changed), derived
                    ):
                        named.update(features)
                        found.append(
                            Opening(inventory.spellings[segment], inventory.spellings[other], features)
                        )
        return list(dict.fromkeys(found))

    def _rivals(self, item: Item) -> list[str]:
        """These are its alternants and, for a stem, the other forms that can be built from them."""
        forms = list(self.alternants(item))
        if not item.is_affix:
            forms += zip(islice(forms_from(self._likeness, self._slots(item)[0]), 2 * _MOST_RIVALS))
        own = self._parts(item)
        return list(filter(None, (self._spelled(each) for each in dict.fromkeys(forms) if each != own)))

    def verdict_on(self, item: Item, form: str) -> str:
        """Say what would go wrong if a morpheme had this underlying form. It may raise InputError."""
        words = self.words(item)
        for first in words[:1]:
            self._inventory.read(self._input(item, form, first))
        derived = self._derived(item)
        if cell := self._failure(item, form, [*derived, *words]):
            said = self.outputs(self._input(item, form, cell))
            instead = f"it would give {listed(said, 'or')}" if said else "it has no candidate"
            return f"/{form}/ cannot give {self.paradigms.text(cell)}: {instead}."
        return f"/{form}/ gives {'all ' * (len(words) > 1)}its {counted(len(words), 'form')}."

    def reasons(self, item: Item) -> list[str]:
        """Say why a morpheme has its underlying form, and what is wrong with each rival."""
        if not (words := self.words(item)):
            return []
        form, derived, rivals = self.underlying(item), self._derived(item), self._rivals(item)
        lines = [self.verdict_on(item, form)]
        if len(derived) < len(words):
            lines.append(f"It gives {len(derived):,} of its {counted(len(words), 'form')}.")
        for rival in rivals[:_MOST_RIVALS]:
            works = not self._failure(item, rival, words)
            lines.append(f"/{rival}/ gives them all too." if works else self.verdict_on(item, rival))
        if not rivals:
            lines.append("It never alternates, so it is stored as it is heard.")
        if openings := self.open_features(item):
            lines.append(f"The data leave open: {'; '.join(map(str, openings))}.")
        return lines

    def record(self) -> dict[str, Any]:
        """Give the lexicon and the predictions, under the keys of `workbench learn --json`."""
        return {
            "lexicon": [
                {
                    "morpheme": self.name(each),
                    "underlying": self.underlying(each),
                    "alternants": self.spelled_alternants(each),
                    "open": list(map(str, self.open_features(each))),
                }
                for each in self.items()
            ],
            "predictions": [
                self.described(cell, self.prediction(cell))
                for cell, text in self.paradigms.cells()
                if not text
            ],
        }

    def described(self, cell: Cell, form: str) -> dict[str, Any]:
        return {
            "row": self.paradigms.gloss(cell.row),
            "column": self.paradigms.heading(cell.column),
            "form": form,
        }
