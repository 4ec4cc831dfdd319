"""Richness of the base and lexicon optimisation (Tesar & Smolensky, 2.16 and chapter 5)."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, count, islice, takewhile
from typing import NamedTuple

from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.source import Listed, Source
from workbench.core.ot.tableau import TypedTableau

MOST_INPUTS = 2000


class Mapped(NamedTuple):
    """An input and one of its optimal parses."""

    input: str
    parse: str
    overt: str
    marks: tuple[float, ...]
    tied: bool  # the grammar gives this input another output too


class Underlying(NamedTuple):
    """An input that surfaces as a heard form. The learner stores it if none is more harmonic."""

    mapped: Mapped
    stored: bool


def _mappings(source: Source, grammar: Grammar) -> list[Mapped]:
    """Return the first optimal parse of each overt form that the grammar gives an input."""
    evaluation = grammar.evaluate(source, noise=False)
    tableau = evaluation.tableau
    outputs = {tableau.overts[row]: row for row in reversed(evaluation.optimal)}
    return [
        Mapped(
            tableau.input,
            tableau.forms[row],
            overt,
            tuple(tableau.violations[row].tolist()),
            len(outputs) > 1,
        )
        for overt, row in reversed(outputs.items())
    ]


def longest_within_limit(segments: int) -> int:
    """Return the greatest length up to which all the strings of so many segments can be tried."""
    totals = accumulate(segments**length for length in count(1))
    return max(1, sum(1 for _ in takewhile(MOST_INPUTS.__ge__, totals)))


def _few(base: Iterator[str], longest: int) -> list[str]:
    inputs = list(islice(base, MOST_INPUTS + 1))
    if len(inputs) > MOST_INPUTS:
        raise InputError(
            f"there are more than {MOST_INPUTS:,} inputs up to length {longest}; choose a shorter length"
        )
    return inputs


def inventory(document: OtDocument, grammar: Grammar, longest: int) -> dict[str, list[Mapped]]:
    """List each output, with the inputs that lead to it. A table has only the inputs that it lists."""
    generator = document.generator
    sources = (
        generator.sources(_few(generator.inputs(longest), longest)) if generator else document.problem.sources
    )
    outputs: dict[str, list[Mapped]] = {}
    for source in sources:
        for mapped in _mappings(source, grammar):
            outputs.setdefault(mapped.overt, []).append(mapped)
    return {overt: outputs[overt] for overt in sorted(outputs, key=lambda each: (len(_letters(each)), each))}


def _letters(form: str) -> str:
    return "".join(filter(str.isalpha, form))


def _possible_sources(document: OtDocument, heard: str, longest: int) -> Iterator[tuple[Source, str]]:
    """Yield the sources in which the form is a candidate, and how each spells it."""
    if not (generator := document.generator):
        for source in document.problem.sources:
            yield from ((source, overt) for overt in source.tableau.parses if overt.split() == heard.split())
        return
    inputs = list(dict.fromkeys(_few(generator.inputs_for(heard, longest), longest)))
    generator.read_overt(inputs[0], heard)
    for input in inputs:
        with suppress(InputError):
            overt = generator.read_overt(input, heard)
            yield generator.source(input, overts=(overt,)), overt


def optimise_lexicon(document: OtDocument, grammar: Grammar, heard: str, longest: int) -> list[Underlying]:
    """Find the inputs that surface as a heard form, most harmonic first. The best are what a learner stores.

    The input that looks like the form is always tried, however long it is.
    """
    found = [
        mapped
        for source, overt in _possible_sources(document, heard, longest)
        for mapped in _mappings(source, grammar)
        if mapped.overt == overt
    ]
    if not found:
        return []
    # The mappings compete like the candidates of one tableau.
    rivals = TypedTableau.of(heard, [each.input for each in found], [each.marks for each in found])
    evaluation = grammar.evaluate(Listed(document.constraints, rivals), noise=False)
    return [
        Underlying(found[row], place < len(evaluation.optimal)) for place, row in enumerate(evaluation.order)
    ]
