"""Finding where a table begins on a sheet: the rows that name its columns."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.formats.cells import is_numeric, is_text
from workbench.formats.tables.grid import Grid
from workbench.formats.tables.roles import FORMS, Role, named_role, suggested_role
from workbench.formats.tables.signs import written_input

_DEPTH = 3  # how far apart the rows of one header can be
OTSOFT_LEAD = 3  # the columns for input, candidate and frequency, which have no headings in OTSoft's layout
_LONGEST_HEADING, _MOST_HEADING_WORDS = 40, 6  # Text with more letters or words is taken for prose.
_WEIGHT_IN_NAME = re.compile(r"(.+?)[\s,(]+(?:w|weight)\s*[=:]\s*([-−]?[\d.]+)\)?", re.IGNORECASE)


class Header(NamedTuple):
    rows: list[int]  # the full names, and perhaps the short ones beneath
    headings: list[str]
    shorts: list[str]
    weights: dict[int, str]  # by column, if they are written beside the names
    named: bool  # a heading says which column holds the forms

    @classmethod
    def of(cls, grid: Grid, rows: Sequence[int]) -> "Header":
        """A column's heading is the first text above it. A number is one only if there is no text."""
        width = max(map(len, grid.top))
        lines = [grid.cells(row, width) for row in rows] or [[""] * width]
        headings, shorts, weights = [], [], {}
        for column, cells in enumerate(list(zip(*lines, strict=False))[:width]):
            names = [cell for cell in cells if cell and not _is_number(cell)] or list(filter(None, cells))
            if len(names) > 1 and named_role(names[-1]) in (Role.INPUT, Role.FREQUENCY, *FORMS):
                names = names[-1:]  # What stands above it is a title.
            if names and (weighted := _WEIGHT_IN_NAME.fullmatch(names[0])):
                names[0], weights[column] = weighted[1], weighted[2]
            headings.append(names[0] if names else "")
            shorts.append(names[-1] if len(names) > 1 else "")
        return cls(list(rows), headings, shorts, weights, _names_forms(headings))


def without_weight(cell: str) -> str:
    """The name in a heading such as “Max (w=2)”."""
    return weighted[1] if (weighted := _WEIGHT_IN_NAME.fullmatch(cell)) else cell


def find_header(grid: Grid) -> Header | None:
    """The first row that names the forms, or whose words stand over columns of numbers."""
    top, balances = grid.top, _balances(grid.top)
    if len(top) > 1 and all(map(_is_otsoft, top[:2])) and all(top[0][OTSOFT_LEAD : len(top[1])]):
        return Header.of(grid, [0, 1])  # Its forms may look like numbers or headings, so they have no say.
    over_numbers = [
        {column for column, cell in enumerate(cells) if column and balance[column] > 0 and is_text(cell)}
        for cells, balance in zip(top, balances, strict=True)
    ]
    counts = list(map(len, over_numbers))
    named = next((row for row, cells in enumerate(top) if _names_forms(cells)), None)
    first = next((row for row, count in enumerate(counts) if 2 * count > max(counts)), None)
    if named is not None and (
        first is None or counts[named] >= (1 if named <= first + _DEPTH else counts[first])
    ):
        main = named
    elif first is not None:
        main = max(range(max(0, first - _DEPTH), min(first + _DEPTH, len(top))), key=counts.__getitem__)
    elif (corner := next((row for row, cells in enumerate(top) if _has_corner(cells)), None)) is None:
        return None
    else:
        main = corner  # The table has no marks yet, or its constraints are named by numbers.
    return Header.of(
        grid, [*_names_above(top, main, over_numbers), main, *_names_below(top, main, balances[main])]
    )


def _balances(top: list[list[str]]) -> list[list[int]]:
    """For each row and column, how many more of the cells beneath hold numbers than hold text."""
    balance, found = np.zeros(max(map(len, top)), np.intp), []
    for cells in reversed(top):
        found.append(balance.tolist())
        # A row with no number says nothing about the columns, since it may be a header too.
        if numbers := [column for column, cell in enumerate(cells) if is_numeric(cell)]:
            balance[numbers] += 1
            balance[[column for column, cell in enumerate(cells) if is_text(cell)]] -= 1
    return found[::-1]


def _names_forms(cells: list[str]) -> bool:
    """Whether a row has a heading for the forms, such as “output”.

    A toy tableau may have a candidate that is called “output”. Its row differs in having marks after it.
    """
    roles = [suggested_role(cell) if len(cell) < _LONGEST_HEADING else None for cell in cells]
    rest = [
        cell for cell, role in zip(cells, roles, strict=True) if cell and role not in (Role.INPUT, *FORMS)
    ]
    marks = list(filter(is_numeric, rest))
    if not set(FORMS).intersection(roles) or (marks and (marks == rest or Role.INPUT not in roles)):
        return False
    return not any(len(cell.split()) > _MOST_HEADING_WORDS for cell in rest[:1])


def _is_otsoft(cells: list[str]) -> bool:
    return (
        len(cells) > OTSOFT_LEAD
        and not any(cells[:OTSOFT_LEAD])
        and not _is_number(cells[OTSOFT_LEAD] or "0")
    )


def _has_corner(cells: list[str]) -> bool:
    """Whether a row begins as a handout's header does, with an input, or as OTSoft's does, with nothing.

    OTSoft's may have a title over the inputs, and OT-Help's a number over the candidates.
    """
    if len(cells) > 1 and written_input(cells[0]):
        return True
    filled = [bool(cell) for cell in cells[:OTSOFT_LEAD]]
    return len(cells) > 2 and sum(filled) < 2 and not is_text(cells[1])


def _names_above(top: list[list[str]], main: int, over_numbers: list[set[int]]) -> list[int]:
    """The row above has the full names if it names what this one leaves out, or names every constraint."""
    if not main:
        return []
    above = top[main - 1]
    names = {column for column, cell in enumerate(above) if column and cell and not _is_number(cell)}
    own = {column for column in over_numbers[main] if not suggested_role(top[main][column])}
    fills_in = over_numbers[main - 1] - over_numbers[main]
    return [main - 1] if (fills_in and not own) or (own and names >= own and not any(above[1:2])) else []


def _names_below(top: list[list[str]], main: int, balance: list[int]) -> list[int]:
    """Return the next row if it holds short names. Unlike a candidate, it has no form to their left."""
    if main + 1 == len(top):
        return []
    names, cells = top[main], top[main + 1]
    own = [at for at, name in enumerate(names) if at and name and not suggested_role(name)]
    first = next((at for at in own if balance[at] >= 0), own[0] if own else len(names))
    first = OTSOFT_LEAD if _is_otsoft(names) else first
    lead = cells[1:first] if first > 1 and not any(names[1:first]) and not names[0] else cells[:first]
    # The forms may also stand after the marks.
    lead += [
        cell for at, cell in enumerate(cells) if at >= first and balance[at] < 0 and not _is_otsoft(names)
    ]
    if any(cell and not suggested_role(cell) for cell in lead):
        return []
    filled = [(cell, name) for cell, name in zip(cells[first:], names[first:], strict=False) if cell]
    worded = any(not _is_number(cell) and (is_text(cell) or not cells[0]) for cell in cells[first:] if cell)
    return [main + 1] if worded or (filled and all(cell == name for cell, name in filled)) else []


def _is_number(cell: str) -> bool:
    return is_numeric(cell) and any(map(str.isdigit, cell)) and not any(map(cell.__contains__, "WL*"))
