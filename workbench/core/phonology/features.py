"""Feature tables, and the names by which users refer to features."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from typing import NamedTuple

from workbench.core.errors import InputError
from workbench.core.phonology.data import bundled_rows
from workbench.core.wording import listed, quoted

PLUS, MINUS, UNSPECIFIED = "+", "-", "0"
MINUS_SIGNS = "-−–"
PLACE, TONE = "place", "tone"

# A segment's values are a string with one of + - 0 for each feature of its table.
Values = str

_PLACE_FEATURES = ("labial", "labiodental", "coronal", "anterior", "distributed", "dorsal", "pharyngeal")
# These tell the places of dorsal consonants apart. In a vowel they are not place.
_DORSAL_FEATURES = ("high", "low", "front", "back")
_SHORTEST_ABBREVIATION = 3  # in a table's own heading, such as syl
_MINUS = re.escape(MINUS_SIGNS)
_CHANGE = re.compile(rf"([+{_MINUS}0])\s*([^+{_MINUS},]+?)(?=\s*(?:$|,|[+{_MINUS}]|\s0))")


class Feature(NamedTuple):
    """What one name stands for: a column of the table, or several together, as with `place`."""

    name: str
    columns: tuple[int, ...]
    of_consonants: tuple[int, ...] = ()  # further columns, which count only in a dorsal consonant

    @property
    def binary(self) -> bool:
        return len(self.columns) == 1


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


@cache
def _synonyms() -> dict[str, list[str]]:
    """Give each usual name of a feature all its usual names."""
    groups = (
        [_key(each) for each in (name, *others.split(",")) if each]
        for name, others, _ in bundled_rows("features", 3)
    )
    return {each: group for group in groups for each in group}


@dataclass(frozen=True)
class FeatureTable:
    """Segments down and features across."""

    features: tuple[str, ...]
    rows: tuple[tuple[str, Values], ...]

    def feature(self, name: str) -> Feature:
        """Find a feature by any unambiguous beginning, in any case, or by a usual abbreviation."""
        if len(found := self._columns_called(name)) == 1:
            return Feature(self.features[found[0]], (found[0],))
        if group := self._groups.get(_key(name)):
            return group
        if found:
            names = [self.features[each] for each in found]
            raise InputError(f"{quoted(name)} could be {listed(names, 'or')}")
        known = {each.casefold(): each for each in (*self.features, *self._groups)}
        near = get_close_matches(name.casefold(), known, 1)
        advice = (
            f"; did you mean {known[near[0]]}?" if near else f"; the table has {', '.join(self.features)}"
        )
        raise InputError(f"there is no feature {quoted(name)}{advice}")

    def has(self, name: str) -> bool:
        return len(self._columns_called(name)) == 1 or _key(name) in self._groups

    def _columns_called(self, name: str) -> list[int]:
        wanted, keys = _key(name), self._keys
        if not wanted:
            return []
        for spelling in (wanted, *_synonyms().get(wanted, ())):
            if spelling in keys:
                return [keys.index(spelling)]
        if wanted in (PLACE, TONE):
            return []
        found = [column for column, key in enumerate(keys) if key.startswith(wanted)]
        # “labi” begins both labial and labiodental, but “hig” is high, not high tone.
        shortest = [each for each in found if all(keys[other].startswith(keys[each]) for other in found)]
        return shortest[:1] or found or self._abbreviating(wanted)

    def _abbreviating(self, wanted: str) -> list[int]:
        """Find the columns whose own headings are short for a name."""
        return [
            column
            for column, key in enumerate(self._keys)
            if len(key) >= _SHORTEST_ABBREVIATION and wanted.startswith(key)
        ]

    @cached_property
    def _keys(self) -> list[str]:
        return list(map(_key, self.features))

    def columns_of(self, names: Iterable[str]) -> tuple[int, ...]:
        """Return the columns of those of the features that this table has."""
        found = map(self._columns_called, names)
        return tuple(sorted({each[0] for each in found if len(each) == 1}))

    @cached_property
    def _groups(self) -> dict[str, Feature]:
        groups = [
            Feature(PLACE, self.columns_of(_PLACE_FEATURES), self.columns_of(_DORSAL_FEATURES)),
            Feature(TONE, tuple(column for column, key in enumerate(self._keys) if key.endswith(TONE))),
        ]
        return {each.name: each for each in groups if each.columns}

    def value(self, feature: Feature, values: Values) -> str:
        """Return what a segment has for a feature. For several together, it is their values in a row."""
        own = "".join(values[each] for each in feature.columns)
        if (
            feature.of_consonants
            and self._has_plus("dorsal", values)
            and not self._has_plus("syllabic", values)
        ):
            own += "".join(values[each] for each in feature.of_consonants)
        return own

    def _has_plus(self, name: str, values: Values) -> bool:
        return any(values[each] == PLUS for each in self.columns_of([name]))

    def changes(self, text: str) -> dict[int, str]:
        """Read values such as “+round -back” or “[+round, -back]”, and give them by column."""
        text, changes = text.strip(" []"), {}
        if rest := _CHANGE.sub("", text).strip(" ,"):
            raise InputError(f"{quoted(rest)} needs +, - or 0 before it")
        for sign, name in _CHANGE.findall(text):
            if not (feature := self.feature(name)).binary:
                raise InputError(f"{feature.name} stands for several features, so it has no value of its own")
            changes[feature.columns[0]] = value_of(sign)
        return changes


def value_of(sign: str) -> str:
    """Return the value that a typed sign stands for."""
    return MINUS if sign in MINUS_SIGNS else sign


def opposite(value: str) -> str:
    return MINUS if value == PLUS else PLUS


def changed(values: Values, changes: Mapping[int, str]) -> Values:
    return "".join(changes.get(column, value) for column, value in enumerate(values))


def table_of(rows: Sequence[Sequence[str]]) -> FeatureTable:
    """Read a table whose first row names the features, with or without a cell above the segments."""
    filled = [(number, [each.strip() for each in row]) for number, row in enumerate(rows, 1) if any(row)]
    if len(filled) < 2:
        raise InputError("a feature table needs a row of features, and then a row for each segment")
    (_, heading), *body = ((number, _trimmed(row)) for number, row in filled)
    lacks_corner = bool(heading[0]) and all(len(row) == len(heading) + 1 for _, row in body)
    features = heading if lacks_corner else heading[1:]
    if not features or not all(map(_key, features)) or len(set(map(_key, features))) < len(features):
        raise InputError("row 1: each feature needs a name, and no two may have the same one")
    table: dict[str, Values] = {}
    for number, (segment, *cells) in body:
        if not segment or segment in table:
            raise InputError(
                f"row {number}: {quoted(segment)} is {'listed twice' if segment else 'no segment'}"
            )
        if len(cells) > len(features):
            raise InputError(f"row {number}: {quoted(segment)} has more values than there are features")
        for name, cell in zip(features, cells, strict=False):
            if cell not in ("", PLUS, UNSPECIFIED, *MINUS_SIGNS):
                raise InputError(f"row {number}, {name}: {quoted(cell)} is none of + - 0")
        table[segment] = "".join(value_of(each or UNSPECIFIED) for each in cells).ljust(
            len(features), UNSPECIFIED
        )
    return FeatureTable(tuple(features), tuple(table.items()))


def _trimmed(row: list[str]) -> list[str]:
    """A spreadsheet may leave empty cells at the end of a row."""
    return row[: max((place + 1 for place, cell in enumerate(row) if cell), default=1)]
