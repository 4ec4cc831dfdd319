"""What the kinds of project share in the file: checked tables and tab-separated bulk data."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, TypeVar

import msgspec

from workbench.core.errors import InputError
from workbench.core.options import Value

Schema = TypeVar("Schema")
Count = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]

# Whatever could be saved must open again, and a form may be longer than the usual limit.
csv.field_size_limit(2**31 - 1)


class SettingsTable(msgspec.Struct, forbid_unknown_fields=True):
    learner: str = ""
    seed: Count = 0
    trials: Count | None = None
    options: dict[str, Value] = {}


class Bulk(str):
    """Text that is written as one multi-line literal string, which reads back quickly."""


def checked(table: Any, schema: type[Schema]) -> Schema:
    """A TOML table as a typed value, or an error that gives the key path."""
    try:
        return msgspec.convert(table, schema)
    except msgspec.ValidationError as error:
        raise InputError(str(error).replace("`$.", "`")) from None


def write_rows(rows: Iterable[Sequence[object]]) -> Bulk:
    text = io.StringIO()
    rows = list(rows)
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    if "\r" in text.getvalue():  # The writer leaves it bare, and the reader would end the row there.
        text = io.StringIO()
        csv.writer(text, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(rows)
    return Bulk(text.getvalue())


def read_rows(text: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text), delimiter="\t"))
    except csv.Error as error:
        raise InputError(str(error)) from None


def padded_rows(text: str, key: str, width: int) -> Iterator[tuple[int, list[str]]]:
    """Text editors strip trailing tabs, so a short row is padded."""
    for number, row in enumerate(read_rows(text), 1):
        if len(row) > width:
            raise InputError(f"{key}, row {number}: there are {len(row)} cells, and should be {width}")
        if row:
            yield number, row + [""] * (width - len(row))
