"""CSV that a spreadsheet opens as it was meant: IPA as IPA, and =la or -ing as text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from workbench.formats.atomic import write_file

_FORMULA = re.compile(r"[=+\-@](?![\d.]+(?:e[-+]?\d+)?$|$)")


def guarded(text: str) -> str:
    """A space in front keeps a spreadsheet from seeing a formula. Unlike an apostrophe, it does not show."""
    return " " + text if _FORMULA.match(text) else text


def encoded(rows: Iterable[Iterable[object]]) -> bytes:
    csv.writer(text := io.StringIO()).writerows(rows)
    # Without a byte-order mark Excel garbles IPA. Plainer programs stumble on one, so ASCII has none.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def csv_of(rows: Iterable[Sequence[object]]) -> bytes:
    """NaN and None are empty cells."""
    return encoded(map(_cell, row) for row in rows)


def write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    write_file(path, csv_of(rows))


def _cell(value: object) -> object:
    if isinstance(value, float):
        return None if value != value else int(value) if value.is_integer() and abs(value) < 1e15 else value
    return guarded(value) if isinstance(value, str) else value
