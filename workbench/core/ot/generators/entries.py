"""A generated system's list of inputs and attested forms, and the sources and data that it stands for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from workbench.core.errors import Fault, InputError, TooSlow
from workbench.core.ot.generators.base import BeyondGen, Entry, Generator
from workbench.core.ot.problem import Datum, Problem, observations
from workbench.core.ot.source import Source
from workbench.core.ot.tableau import TypedTableau

MOST_WRITTEN_OUT = 500_000  # candidates
_OVERT = " It is an overt form, so tick “The learner hears only overt forms”."


class Generated(NamedTuple):
    sources: tuple[Source, ...]
    data: tuple[Datum, ...]
    faults: list[Fault]
    beyond_gen: tuple[tuple[str, str], ...]  # as in a Problem


def generate(generator: Generator, entries: Sequence[Entry], hidden: bool) -> Generated:
    """Make a source for each input, and data of the attested forms. A row that cannot be read is a fault."""
    read_form = generator.read_overt if hidden else generator.read_parse
    listed: dict[str, dict[str, float]] = {}
    inputs: dict[int, str] = {}  # of each row that was read
    faults, beyond_gen = [], []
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
                if isinstance(error, BeyondGen) and entry.frequency:
                    beyond_gen.append((input, entry.form.strip()))
                continue
        input, form = read[entry[:2]]
        inputs[row] = input
        if form:
            listed[input][form] = listed[input].get(form, 0) + entry.frequency
    sources, refusals = _sources(generator, listed, hidden)
    for row, input in inputs.items():
        if input in refusals:
            faults.append(Fault(f"Row {row + 1}: {refusals[input]}.", "inputs", row, "input"))
    data = (
        datum
        for index, source in enumerate(sources)
        for datum in _data(index, source, listed[source.tableau.input], hidden)
    )
    return Generated(tuple(sources), tuple(data), faults, tuple(dict.fromkeys(beyond_gen)))


def _sources(
    generator: Generator, listed: Mapping[str, dict[str, float]], hidden: bool
) -> tuple[list[Source], dict[str, InputError]]:
    """Return the sources that can be made, and for each other input why not."""
    sources, refusals, too_slow = [], dict[str, InputError](), None
    for input, forms in listed.items():
        try:
            if too_slow:
                raise too_slow
            given = tuple(forms)
            sources.append(
                generator.source(input, overts=given) if hidden else generator.source(input, given)
            )
        except InputError as error:
            refusals[input], too_slow = error, error if isinstance(error, TooSlow) else None
    return sources, refusals


def _is_overt(generator: Generator, input: str, entry: Entry) -> bool:
    try:
        generator.read_overt(input, entry.form)
    except InputError:
        return False
    return True


def _data(index: int, source: Source, tokens: Mapping[str, float], hidden: bool) -> list[Datum]:
    tableau, frequencies = source.tableau, np.zeros(len(source.tableau))
    for form, frequency in tokens.items():
        frequencies[tableau.parses[form][0] if hidden else tableau.forms.index(form)] = frequency
    return observations(index, tableau, frequencies, hidden)


def written_out(generator: Generator, problem: Problem) -> tuple[TypedTableau, ...]:
    """Return a table that lists every candidate of Gen, or raise InputError if they cannot all be listed."""
    whole, candidates = [], 0
    for index, source in enumerate(problem.sources):
        listed = source.tableau
        tableau = listed if source.complete else generator.whole_tableau(listed.input)
        frequencies = np.zeros(len(tableau))
        for datum in problem.attested(index):
            frequencies[tableau.forms.index(listed.forms[datum.parses[0]])] = datum.frequency
        whole.append(tableau.attested(frequencies))
        if (candidates := candidates + len(tableau)) > MOST_WRITTEN_OUT:
            raise InputError(
                f"these inputs have more than {MOST_WRITTEN_OUT:,} candidates, which is the limit"
            )
    return tuple(whole)
