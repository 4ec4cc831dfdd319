"""The inventory as a sheet: segments down, and features across."""

from collections.abc import Collection, Sequence
from functools import cached_property

from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.phonology.alphabet import alphabet_of, parts_of
from workbench.core.phonology.features import MINUS, MINUS_SIGNS, PLUS, UNSPECIFIED, value_of
from workbench.core.wording import listed, quoted
from workbench.project.ot_edits import with_segments
from workbench.project.sheets.base import Changes, Column, Sheet

_FEATURE = "feature "  # The key of a feature's column is this and its number.


class SegmentsSheet(Sheet[OtDocument]):
    """The symbols that the data use and the table lacks come first, so that they can be defined."""

    name = "segments"
    title = "Segments"
    hint = "These are the segments of your data. Add one in the last row, or type over a value."

    @property
    def _unknown(self) -> list[str]:
        return self.document.unknown_symbols

    @cached_property
    def _symbols(self) -> list[str]:
        return [*self._unknown, *self.document.inventory.spellings]

    @cached_property
    def _definitions(self) -> dict[int, tuple[str, str]]:
        """These are the project's own definitions, by the row of their segment."""
        inventory = self.document.inventory
        places = (
            (inventory.places.get(inventory.alphabet.segment(each[0])), each)
            for each in self.document.segments
        )
        return {len(self._unknown) + place: each for place, each in places if place is not None}

    def columns(self) -> Sequence[Column]:
        like = "A segment that it is like, and any values that differ, as in k +round."
        features = enumerate(self.document.inventory.table.features)
        return [
            Column("symbol", "Segment", width=7, linguistic=True),
            Column("like", "Defined as", like, 10, linguistic=True),
            *(Column(f"{_FEATURE}{place}", name, width=0) for place, name in features),
        ]

    def __len__(self) -> int:
        return len(self._symbols)

    def text(self, row: int, key: str) -> str:
        if key == "symbol":
            return self._symbols[row]
        if key == "like":
            return self._definitions.get(row, ("", ""))[1]
        if (place := row - len(self._unknown)) < 0:
            return ""
        value = self.document.inventory.segments[place].values[int(key.removeprefix(_FEATURE))]
        return value.replace(MINUS, "−")

    def sort_keys(self, key: str) -> Sequence[str]:
        return self.texts(key)

    def changed(self, changes: Changes) -> OtDocument:
        definitions = list(self.document.segments)
        for row, cells in changes.items():
            before = self._definitions.get(row)
            symbol, definition = before or (self._symbols[row] if row < len(self) else "", "")
            for key, text in cells.items():
                try:
                    symbol, definition = self._with_text(symbol, definition, key, text.strip())
                except InputError as error:
                    raise error.at(self.place(row, key)) from None
            if not symbol:
                raise InputError("type the segment’s symbol first").at(self.place(row, "symbol"))
            if before:
                definitions[definitions.index(before)] = symbol, definition
            else:
                definitions.append((symbol, definition))
        return with_segments(self.document, self.document.feature_table, tuple(definitions))

    def _with_text(self, symbol: str, definition: str, key: str, text: str) -> tuple[str, str]:
        if key in ("symbol", "like"):
            return (text, definition) if key == "symbol" else (symbol, text)
        if text not in ("", PLUS, UNSPECIFIED, *MINUS_SIGNS):
            raise InputError(f"{quoted(text)} is none of + - 0")
        table, (like, values) = alphabet_of(self.document.feature_table).table, parts_of(definition)
        changes = table.changes(values) | {int(key.removeprefix(_FEATURE)): value_of(text or UNSPECIFIED)}
        return symbol, " ".join(
            [like, *(value + table.features[column] for column, value in changes.items())]
        ).strip()

    def with_row_at(self, row: int) -> OtDocument:
        return self.document

    def inserted_at(self, row: int, column: int) -> tuple[int, int]:
        """The rows are in the order of their features, so a new one is typed in the spare row."""
        return len(self), 0

    def without_rows(self, rows: Collection[int]) -> OtDocument:
        if not (doomed := [self._definitions[row] for row in rows if row in self._definitions]):
            names = listed([self._symbols[row] for row in sorted(rows)])
            raise InputError(f"{names} cannot be deleted here, since the data or the feature table have it")
        kept = tuple(each for each in self.document.segments if each not in doomed)
        return with_segments(self.document, self.document.feature_table, kept)
