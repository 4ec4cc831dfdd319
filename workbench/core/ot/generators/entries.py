"""A generated system's list of inputs and attested forms, and the tableaux that it stands for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from workbench.core.errors import Fault, InputError, TooSlow
from workbench.core.ot.generators.base import Generator
from workbench.core.ot.tableau import Tableau

MOST_WRITTEN_OUT = 500_000  # candidates
_OVERT = " It is an overt form, so tick “The learner hears only overt forms”."


class Entry(NamedTuple):
    """A row as it was typed. With no form it is an input to try; with no frequency, a candidate to show."""

    input: str
    form: str = ""
    frequency: float = 0


def generate(
    generator: Generator, entries: Sequence[Entry], hidden: bool
) -> tuple[list[Tableau], list[Fault]]:
    """A tableau for each input. A row that cannot be read is reported and the others are kept."""
    read_form = generator.read_overt if hidden else generator.read_parse
    listed: dict[str, dict[str, float]] = {}
    inputs: dict[int, str] = {}  # of each row that was read
    faults = []
    read: dict[tuple[str, str], tuple[str, str]] = {}  # token lists repeat a few rows many times
    for row, entry in enumerate(entries):
        if not entry.input.strip() and not entry.form.strip():
            continue
        if entry[:2] not in read:
            column = "input"
            try:
                input = (
                    generator.read_input(entry.input)
                    if entry.input.strip()
                    else generator.input_behind(entry.form)
                )
                listed.setdefault(input, {})
                column = "form"
                read[entry[:2]] = input, read_form(input, entry.form) if entry.form.strip() else ""
            except InputError as error:
                advice = (
                    _OVERT if column == "form" and not hidden and _is_overt(generator, input, entry) else ""
                )
                faults.append(Fault(f"Row {row + 1}: {error}.{advice}", "inputs", row, column))
                continue
        input, form = read[entry[:2]]
        inputs[row] = input
        if form:
            listed[input][form] = listed[input].get(form, 0) + entry.frequency
    tableaux, refusals = _tableaux(generator, listed, hidden)
    for row, input in inputs.items():
        if input in refusals:
            faults.append(Fault(f"Row {row + 1}: {refusals[input]}.", "inputs", row, "input"))
    return tableaux, faults


def _tableaux(
    generator: Generator, listed: Mapping[str, dict[str, float]], hidden: bool
) -> tuple[list[Tableau], dict[str, InputError]]:
    """The tableaux that can be made, and for each other input why not. Only added patterns can stop one."""
    tableaux, refusals, too_slow = [], dict[str, InputError](), None
    for input, forms in listed.items():
        try:
            if too_slow:
                raise too_slow
            tableaux.append(_attested(generator, input, forms, hidden))
        except InputError as error:
            refusals[input], too_slow = error, error if isinstance(error, TooSlow) else None
    return tableaux, refusals


def _is_overt(generator: Generator, input: str, entry: Entry) -> bool:
    try:
        generator.read_overt(input, entry.form)
    except InputError:
        return False
    return True


def _attested(generator: Generator, input: str, forms: dict[str, float], hidden: bool) -> Tableau:
    tableau = (
        generator.tableau(input, overts=tuple(forms)) if hidden else generator.tableau(input, tuple(forms))
    )
    frequencies = np.zeros(len(tableau))
    for form, frequency in forms.items():
        frequencies[tableau.parses[form][0] if hidden else tableau.forms.index(form)] = frequency
    return tableau.attested(frequencies)


def written_out(generator: Generator, tableaux: Sequence[Tableau]) -> list[Tableau]:
    """The tableaux with every candidate of Gen listed. It raises InputError if they cannot all be."""
    whole, candidates = [], 0
    for tableau in tableaux:
        if tableau.gen:
            everything = generator.whole_tableau(tableau.input)
            frequencies = np.zeros(len(everything))
            for row in np.flatnonzero(tableau.frequencies).tolist():
                frequencies[everything.forms.index(tableau.forms[row])] = tableau.frequencies[row]
            tableau = everything.attested(frequencies)
        whole.append(tableau)
        if (candidates := candidates + len(tableau)) > MOST_WRITTEN_OUT:
            raise InputError(
                f"these inputs have more than {MOST_WRITTEN_OUT:,} candidates, which is the limit"
            )
    return whole
