"""Tables with hidden structure, in which several rows are parses of one overt form."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.tableau import TypedTableau
from workbench.core.wording import quoted
from workbench.formats.tables.column import Floats


def down_the_staircase(
    inputs: Sequence[str], overts: Sequence[str], frequencies: Floats
) -> tuple[list[str], Floats]:
    """In the staircase layout, an overt form and its frequency hold for the parses beneath."""
    heard, sources, step = list(overts), list(range(len(overts))), None
    for row, overt in enumerate(overts):
        if overt:
            step = row
        elif inputs[row]:
            step = None
        elif step is not None:
            heard[row] = overts[step]
            sources[row] = row if frequencies[row] else step
    return heard, frequencies[sources]


def heard_once(tableau: TypedTableau, row_numbers: Sequence[int]) -> TypedTableau:
    """An overt form's frequency is written on each of its parses, and must not be summed."""
    frequencies, first = np.zeros(len(tableau)), dict[str, int]()
    for parse in np.flatnonzero(tableau.frequencies).tolist():
        overt, frequency = tableau.overts[parse], tableau.frequencies[parse]
        if frequency != tableau.frequencies[first.setdefault(overt, parse)]:
            raise InputError(
                f"row {row_numbers[parse]}, {quoted(overt)} has the frequency {frequency:g} here and "
                f"{frequencies[first[overt]]:g} above; write the same on each parse"
            )
        frequencies[first[overt]] = frequency
    return replace(tableau, frequencies=frequencies)
