"""The segments that a project's candidates are made of."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise
from operator import itemgetter
from typing import Any

from workbench.core.errors import InputError
from workbench.core.phonology.alphabet import (
    STRESSES,
    Alphabet,
    Definitions,
    Segment,
    UnknownSymbol,
    alphabet_of,
    folded,
)
from workbench.core.phonology.features import PLACE, PLUS, Feature, FeatureTable
from workbench.core.phonology.forms import SILENCE, SYLLABLE_BREAK, Form, read_form
from workbench.core.wording import quoted

MOST_SEGMENTS = 250

# A class of segments is the set of their places in the inventory.
Class = frozenset[int]


@dataclass(frozen=True)
class Inventory:
    """Each segment is known by its place here, and is written as the user first wrote it."""

    own_table: FeatureTable | None
    definitions: Definitions
    segments: tuple[Segment, ...]
    spellings: tuple[str, ...]
    spaced: bool = False  # Forms are written with spaces between their segments.
    early_stress: bool = False  # A stress mark is written before its syllable, and not just before the vowel.
    _values: dict[Feature, list[str]] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def of(cls, table: FeatureTable | None, definitions: Definitions, texts: Iterable[str]) -> "Inventory":
        """Take the rows of the user's table, or else the segments of these forms, and then those defined.

        A form that cannot be read adds nothing.
        """
        alphabet, spelled, spaced = alphabet_of(table, definitions), dict[Segment, str](), False
        early = False
        for text in dict.fromkeys(texts):
            with suppress(InputError):
                form = read_form(alphabet, text)
                spaced, early = spaced or form.spaced, early or form.early_stress
                for segment, spelling in zip(form.segments, form.spellings, strict=True):
                    spelled.setdefault(segment, spelling)
        for symbol, _ in (*(table.rows if table else ()), *definitions):
            spelled.setdefault(alphabet.segment(symbol), symbol)
        if len(spelled) > MOST_SEGMENTS:  # The forms that have any of the rest are then refused.
            spelled = dict(islice(spelled.items(), MOST_SEGMENTS))
        segments = tuple(sorted(spelled, key=lambda each: (each.values, each.symbol)))
        return cls(table, definitions, segments, tuple(map(spelled.__getitem__, segments)), spaced, early)

    def __len__(self) -> int:
        return len(self.segments)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "alphabet"}

    @cached_property
    def alphabet(self) -> Alphabet:
        return alphabet_of(self.own_table, self.definitions)

    @property
    def table(self) -> FeatureTable:
        return self.alphabet.table

    @cached_property
    def places(self) -> dict[Segment, int]:
        return {segment: place for place, segment in enumerate(self.segments)}

    @cached_property
    def everything(self) -> Class:
        return frozenset(range(len(self)))

    def read(self, text: str) -> tuple[tuple[int, ...], Form]:
        """Read a form, and give the places of its segments too."""
        form = read_form(self.alphabet, text)
        try:
            return tuple(map(self.places.__getitem__, form.segments)), form
        except KeyError as error:
            limit = f", which may have at most {MOST_SEGMENTS} segments" * (len(self) == MOST_SEGMENTS)
            raise InputError(f"{quoted(error.args[0].symbol)} is not in the inventory{limit}") from None

    def unknown_symbols(self, texts: Iterable[str]) -> list[str]:
        """Find the first symbol of each text that the table lacks."""
        found = []
        for text in texts:
            try:
                read_form(self.alphabet, text)
            except InputError as error:
                found += [error.symbol] if isinstance(error, UnknownSymbol) else []
        return list(dict.fromkeys(found))

    def written(self, pieces: Sequence[str]) -> str:
        """Join the segments and signs of a form. A hyphen keeps t and ʃ from being read as an affricate."""
        pieces = self.with_stress_placed(pieces)
        if self.spaced:
            return " ".join(pieces) or SILENCE
        if not self._merging.isdisjoint(pairwise(pieces)):
            pieces = [
                each + "-" * ((each, after) in self._merging) for each, after in pairwise([*pieces, ""])
            ]
        return "".join(pieces) or SILENCE

    def spelled(self, segments: Iterable[int]) -> str:
        """Write a form that is given as the places of its segments. With none, it is the sign for silence."""
        return self.written([self.spellings[each] for each in segments])

    def with_stress_placed(self, pieces: Sequence[str]) -> Sequence[str]:
        """Move each stress mark back to the break or edge before its onset, or else over one consonant."""
        if not self.early_stress:
            return pieces
        moved = list(pieces)
        for place, piece in enumerate(pieces):
            start = place if piece[0] in STRESSES else 0
            while start and pieces[start - 1] in self._consonants:
                start -= 1
            if piece[0] in STRESSES and start < place:
                start = place - 1 if start and pieces[start - 1] != SYLLABLE_BREAK else start
                moved[start], moved[place] = piece[0] + moved[start], piece[1:]
        return moved

    @cached_property
    def _consonants(self) -> set[str]:
        return {self.spellings[each] for each in self.everything - self.vowels}

    @cached_property
    def _merging(self) -> set[tuple[str, str]]:
        """These pairs of segments, side by side, would be read as the beginning of a longer symbol."""
        spelled = {folded(each): each for each in self.spellings}
        return {
            (spelled[base[:cut]], after)
            for base in self.alphabet.bases
            for cut in range(1, len(base))
            if base[:cut] in spelled
            for key, after in spelled.items()
            if key.startswith(base[cut:])
        }

    def listing(self, members: Iterable[int]) -> str:
        return " ".join(self.spellings[each] for each in sorted(members))

    def values(self, feature: Feature) -> list[str]:
        """Give each segment's value for a feature."""
        if feature not in self._values:
            self._values[feature] = [self.table.value(feature, each.values) for each in self.segments]
        return self._values[feature]

    def having(self, value: str, feature: Feature) -> Class:
        return frozenset(place for place, each in enumerate(self.values(feature)) if each == value)

    def marked(self, name: str) -> Class:
        """Return the segments that are + for a feature. There are none if the table lacks it."""
        return self.having(PLUS, self.table.feature(name)) if self.table.has(name) else frozenset()

    @cached_property
    def vowels(self) -> Class:
        return self.having(PLUS, self.table.feature("syllabic"))

    def differences(self, one: int, other: int) -> set[int]:
        """Return the columns of the features in which two segments differ."""
        pairs = zip(self.segments[one].values, self.segments[other].values, strict=True)
        return {column for column, (mine, theirs) in enumerate(pairs) if mine != theirs}

    def unexplained(self, one: int, other: int, changeable: Sequence[Feature]) -> set[int]:
        """Return the differences between two segments that changes to these features do not account for."""
        left = self.differences(one, other)
        for feature in changeable:
            if (values := self.values(feature))[one] != values[other]:
                left.difference_update(feature.columns, self._dependents(feature, one, other))
        return left

    def reachable(self, segment: int, changeable: Sequence[Feature]) -> list[int]:
        """List the other segments that differ from one in these features, and in no others of their own."""
        free = {each for feature in changeable for each in (*feature.columns, *self._all_dependents(feature))}
        # The empty slice gives itemgetter something to get even if every feature is free.
        rest = itemgetter(*(each for each in range(len(self.table.features)) if each not in free), slice(0))
        own = self.segments[segment].values
        return [
            place
            for place, (_, values) in enumerate(self.segments)
            if values != own
            and rest(values) == rest(own)
            and not self.unexplained(segment, place, changeable)
        ]

    def _all_dependents(self, feature: Feature) -> tuple[int, ...]:
        if feature.binary:
            return self.alphabet.dependents.get(feature.columns[0], ())
        return self.alphabet.along_with_place if feature.name == PLACE else ()

    def _dependents(self, feature: Feature, one: int, other: int) -> tuple[int, ...]:
        """In a vowel, height and backness are features of their own, and do not go along with place."""
        if not feature.binary and self.table.has("syllabic") and not self.vowels.isdisjoint((one, other)):
            return ()
        return self._all_dependents(feature)

    def twins(self) -> list[list[int]]:
        """Group the segments that have the same features."""
        groups: dict[str, list[int]] = {}
        for place, segment in enumerate(self.segments):
            groups.setdefault(segment.values, []).append(place)
        return [each for each in groups.values() if each[1:]]
