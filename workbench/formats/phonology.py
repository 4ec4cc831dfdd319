"""Files of constraints, with one to a line, and feature tables."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from workbench.core.errors import InputError, blamed_on
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.defining import defined
from workbench.core.phonology.features import FeatureTable, table_of
from workbench.core.phonology.notation import is_definition
from workbench.core.wording import quoted
from workbench.formats.limits import MOST_CONSTRAINTS
from workbench.formats.sources import Source
from workbench.formats.tables.grid import Grid
from workbench.formats.text import read_bytes

_REMARK = re.compile(r"#\s|#$|//|%")
_HEADINGS = {"name", "constraint", "constraints", "definition", "pattern"}
# People also set a name apart with a colon, an equals sign or spaces.
_NAMED = re.compile(r"(\S+?)(?:\s*[:=]\s*|\s+)(\S.*)")


def _grid(source: Source) -> Grid:
    return next(filter(None, source.sheets.values()), None) or Grid.of_text(source.text)


def read_constraint_file(path: Path) -> dict[int, Constraint]:
    """Return the constraints by the number of their line."""
    with blamed_on(path):
        source = Source.of_bytes(read_bytes(path))
        # A definition has commas of its own, so only a spreadsheet's cells are taken as a table.
        if source.sheets or (path.suffix.casefold() == ".csv" and "\t" not in source.text):
            return dict(_constraints(zip((grid := _grid(source)).numbers, grid.lines, strict=True)))
        return dict(_constraints(enumerate(source.text.splitlines(), 1)))


def has_faithfulness(path: Path) -> bool:
    """Say whether a file defines any. Why one cannot be read is for the reading that follows to say."""
    with suppress(InputError):
        return any(each.family == "faithfulness" for each in read_constraint_file(path).values())
    return False


def _constraints(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Constraint]]:
    names: dict[str, int] = {}
    for number, line in lines:
        cells = [
            cell.removeprefix('"').removesuffix('"') for each in line.split("\t") if (cell := each.strip())
        ]
        if not cells or _REMARK.match(cells[0]) or _HEADINGS.issuperset(map(str.casefold, cells[:2])):
            continue
        if not cells[1:] and (named := _NAMED.fullmatch(cells[0])) and is_definition(named[2]):
            cells = list(named.groups())
        if cells[0] in names:
            raise InputError(f"line {number}: {quoted(cells[0])} is on line {names[cells[0]]} too")
        names[cells[0]] = number
        if len(names) > MOST_CONSTRAINTS:
            raise InputError(f"there are more than {MOST_CONSTRAINTS:,} constraints, which is the limit")
        yield number, defined(*cells[:2])
    if not names:
        raise InputError("there are no constraints in this file")


def read_feature_table(path: Path) -> FeatureTable:
    with blamed_on(path):
        return table_of([line.split("\t") for line in _grid(Source.of_bytes(read_bytes(path))).lines])
