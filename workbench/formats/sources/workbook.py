"""The sheets of an Excel or OpenDocument workbook, each read when it is first wanted."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from typing import Any

from python_calamine import CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from workbench.core.errors import InputError
from workbench.core.wording import quoted
from workbench.formats.cells import is_numeric
from workbench.formats.limits import MOST_SHEET_CELLS, within
from workbench.formats.sources import damage_refused
from workbench.formats.tables.grid import TOP, Cell, Grid, tidy

_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
# A formula that was worked out has a value, or is marked as having given text.
_UNWORKED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_NO_SUCH_NAME = "#NAME?"
_NO_VALUE = "has no stored value; open the workbook in Excel or LibreOffice and save it again"
_DATE = (
    "the spreadsheet has turned what was typed here into a date; format the column as text, and type it again"
)
_MOMENTS = (datetime.date, datetime.datetime, datetime.time, datetime.timedelta)


class _Texts(dict[Any, str]):
    """How each value is written in a grid. Most of a table's cells hold one of a few."""

    def __missing__(self, value: Any) -> str:
        if isinstance(value, float):
            text = str(int(value)) if value.is_integer() else repr(value)
        else:
            text = " ".join(value.splitlines()).replace("\t", " ") if isinstance(value, str) else str(value)
        self[value] = text
        return text


class Workbook(Mapping[str, Grid]):
    """Hidden sheets come last."""

    def __init__(self, data: bytes) -> None:
        self._data, self._grids = data, dict[str, Grid]()
        with damage_refused("workbook"):
            try:
                self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            except PasswordError:
                raise InputError("this workbook has a password; save a copy without one") from None
        sheets = sorted(self._book.sheets_metadata, key=lambda each: each.visible != SheetVisibleEnum.Visible)
        self._names = [each.name for each in sheets if each.typ == SheetTypeEnum.WorkSheet]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __getitem__(self, name: str) -> Grid:
        if name not in self._grids:
            with damage_refused("workbook"):
                self._grids[name] = self._grid(name)
        return self._grids[name]

    def _grid(self, name: str) -> Grid:
        sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        last_row, last_column = sheet.end or (0, 0)
        within((last_row + 1) * (last_column + 1), MOST_SHEET_CELLS, "cells on this sheet")
        rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        flaws = dict(_spoiled_cells(rows))
        # Formulas are slow to read. Those of the first rows are enough to tell the columns' roles, but one
        # that failed or was never worked out must be found wherever it is.
        everywhere = self._has_unworked or any(_NO_SUCH_NAME in each for each in flaws.values())
        first = (sheet.start or (0, 0))[0]
        formulas = self._formulas(name, None if everywhere else first + 2 * TOP)
        for (number, place), formula in formulas.items():
            rows += [[] for _ in range(number - len(rows))]
            row = rows[number - 1]
            row += [""] * (place - len(row))
            if row[place - 1] == _NO_SUCH_NAME or (self._has_unworked and row[place - 1] == ""):
                # Excel takes =la and -ing for formulas, which it cannot work out. What was typed was meant.
                row[place - 1] = formula[1:] if formula[1:2] in {"-", "+"} else formula
                flaws.pop((number, place), None)
                if is_numeric(formula):
                    flaws[number, place] = f"the formula {quoted(formula)} {_NO_VALUE}"
        texts = _Texts().__getitem__
        lines = tidy("\n".join(["\t".join(map(texts, row)) for row in rows])).split("\n")
        return replace(Grid.of_lines(lines, separator=""), formulas=formulas, flaws=flaws)

    @cached_property
    def _with_formulas(self) -> list[bytes]:
        """The XML of the sheets that have any. Only an .xlsx file's formulas are read."""
        if not zipfile.is_zipfile(file := io.BytesIO(self._data)):
            return []
        with zipfile.ZipFile(file) as archive:
            parts = (name for name in archive.namelist() if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name))
            return [xml for xml in map(archive.read, parts) if _FORMULA.search(xml)]

    @cached_property
    def _has_unworked(self) -> bool:
        return any(map(_UNWORKED.search, self._with_formulas))

    def _formulas(self, name: str, last_row: int | None) -> dict[Cell, str]:
        """The quick library gives values only, so the slow one is asked for these."""
        if not self._with_formulas:
            return {}
        from openpyxl import load_workbook

        with (
            warnings.catch_warnings(action="ignore"),  # on styles and extensions that we do not read
            closing(load_workbook(io.BytesIO(self._data), read_only=True)) as book,
        ):
            book[name].reset_dimensions()  # The declared size is often wrong.
            return {
                (cell.row, cell.column): str(getattr(cell.value, "text", cell.value))
                for row in book[name].iter_rows(max_row=last_row)
                for cell in row
                if cell.data_type == "f"
            }


def _spoiled_cells(rows: list[list[Any]]) -> Iterator[tuple[Cell, str]]:
    """Dates and errors, each with its cause. Errors and truth values become text in their rows."""
    for number, row in enumerate(rows, 1):
        if set(map(type, row)) <= {str, float, int}:
            continue
        for place, value in enumerate(row, 1):
            if isinstance(value, _MOMENTS):
                yield (number, place), _DATE
            elif isinstance(value, CellError):
                row[place - 1] = value.value
                yield (number, place), f"its formula ends in the error {value.value}"
            elif isinstance(value, bool):
                row[place - 1] = str(value).upper()
