"""The weights of a published grammar, as they are typed, pasted or kept in a file."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint, find_constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.notation import named_weights, read_weights
from workbench.core.wording import itemised, quoted
from workbench.formats.importing import reading_of
from workbench.formats.sources import Pasted

_TOOL_PRIOR = re.compile(r" *\(mu=[^()]*\)")  # The MaxEnt Grammar Tool prints this after each name.
_NUMBER = re.compile(r"([-−+]?\d*[.,]?\d+(?:[eE][-+]?\d+)?)(?: *\([\d.,]+\))?")  # with any error in brackets
_SPACED = re.compile(rf"(.*?[^\s,;:|]):? +({_NUMBER.pattern})")  # a row as it is copied from a PDF
_HEADING = re.compile(r"(?i)(?:\w+ )?(?:weights?|w|estimate|coefficient|value)")


def weights_of(given: str | Path, document: OtDocument) -> tuple[float, ...]:
    """Read `A=3, B=1.5`, or a table with the names in one column or row and the weights in another."""
    constraints = document.constraints
    reading = reading_of(given if isinstance(given, Path) else Pasted(given))
    text = "" if reading.source.sheets else _TOOL_PRIOR.sub("", reading.source.text)
    lines = [each.strip() for each in text.splitlines() if each.strip()]
    if not reading.source.sheets and all("=" in each and "\t" not in each for each in lines):
        return read_weights(text, constraints, document.fixed)
    spaced = [_SPACED.fullmatch(each) for each in lines]
    if lines and spaced[-1] and all(spaced[1:]) and "\t" not in text:
        rows = [[each[1], each[2]] for each in spaced if each]
    else:
        rows = [
            [_TOOL_PRIOR.sub("", cell) for cell in reading.grid.cells(at)] for at in range(len(reading.grid))
        ]
    return named_weights(_pairs(rows, constraints), constraints, document.fixed)


def _is_name(cell: str, constraints: Sequence[Constraint]) -> bool:
    try:
        return bool(cell) and find_constraint(constraints, cell) >= 0
    except InputError:
        return False


def _pairs(rows: list[list[str]], constraints: Sequence[Constraint]) -> Iterator[tuple[str, str]]:
    width = max(map(len, rows))
    table = [(*row, *[""] * (width - len(row))) for row in rows]
    named = np.array([[_is_name(cell, constraints) for cell in row] for row in table])
    if not named.any():
        known = itemised(each.name for each in constraints)
        raise InputError(f"no row names a constraint and its weight, as in A=3; the constraints are {known}")
    if named.sum(axis=1).max() > named.sum(axis=0).max():  # The names stand in a row.
        table, named = list(zip(*table, strict=True)), named.T
    names = int(named.sum(axis=0).argmax())
    first = int(named[:, names].argmax())
    column = _weight_column(table[:first], table[first], names)
    for at, row in enumerate(table):
        if number := _NUMBER.fullmatch(row[column]):
            yield row[names], number[1]
        elif at >= first and row[names]:
            raise InputError(f"{quoted(row[column])}, beside {quoted(row[names])}, is not a weight")


def _weight_column(headings: Sequence[Sequence[str]], first: Sequence[str], names: int) -> int:
    """Of several columns of numbers, a heading must mark one. With no headings at all, it is the first."""
    headed = [
        at for row in headings for at, cell in enumerate(row) if at != names and _HEADING.fullmatch(cell)
    ]
    numbers = [at for at, cell in enumerate(first) if _NUMBER.fullmatch(cell)]
    if len(found := headed or numbers) > 1 and headings:
        titles = itemised(headings[-1][at] for at in found)
        raise InputError(f"it is not clear which holds the weights, of {titles}; keep only that one")
    if not found:
        raise InputError(f"there is no weight beside {quoted(first[names])}")
    return next((at for at in found if at > names), found[0])
