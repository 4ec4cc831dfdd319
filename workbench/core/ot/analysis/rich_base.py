"""Richness of the base and lexicon optimisation (Tesar & Smolensky, 2.16 and chapter 5)."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.evaluation import evaluate
from workbench.core.ot.steps import Grammar
from workbench.core.ot.tableau import Tableau

MOST_INPUTS = 1100


class Mapped(NamedTuple):
    """An input and one of its optimal parses."""

    input: str
    parse: str
    overt: str
    marks: tuple[float, ...]
    tied: bool  # the grammar gives this input another output too


class Source(NamedTuple):
    mapped: Mapped
    stored: bool


def _mappings(tableau: Tableau, grammar: Grammar) -> list[Mapped]:
    outputs = {tableau.overts[row]: row for row in reversed(evaluate(tableau, grammar, noise=False).optimal)}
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


def _base(document: OtDocument, longest: int) -> list[str]:
    assert document.generator
    inputs = list(islice(document.generator.inputs(longest), MOST_INPUTS + 1))
    if len(inputs) > MOST_INPUTS:
        raise InputError(
            f"there are more than {MOST_INPUTS:,} inputs up to length {longest}; choose a shorter length"
        )
    return inputs


def inventory(document: OtDocument, grammar: Grammar, longest: int) -> dict[str, list[Mapped]]:
    """Each output, with the inputs that lead to it. A table has only the inputs that it lists."""
    generator = document.generator
    tableaux = map(generator.tableau, _base(document, longest)) if generator else document.tableaux
    outputs: dict[str, list[Mapped]] = {}
    for tableau in tableaux:
        for mapped in _mappings(tableau, grammar):
            outputs.setdefault(mapped.overt, []).append(mapped)
    return dict(sorted(outputs.items(), key=lambda each: (sum(map(str.isalpha, each[0])), each[0])))


def _possible_sources(document: OtDocument, heard: str, longest: int) -> Iterator[tuple[Tableau, str]]:
    """The tableaux in which the form is a candidate, and how each spells it."""
    if not (generator := document.generator):
        for tableau in document.tableaux:
            yield from ((tableau, overt) for overt in tableau.parses if overt.split() == heard.split())
        return
    faithful = generator.read_input("".join(filter(str.isalpha, heard)) or next(generator.inputs(1)))
    generator.read_overt(faithful, heard)
    for input in dict.fromkeys([faithful, *_base(document, longest)]):
        with suppress(InputError):
            overt = generator.read_overt(input, heard)
            yield generator.tableau(input, overts=(overt,)), overt


def optimise_lexicon(document: OtDocument, grammar: Grammar, heard: str, longest: int) -> list[Source]:
    """The inputs that surface as a heard form, most harmonic first. The best are what a learner stores.

    The input that looks like the form is always tried, however long it is.
    """
    found = [
        mapped
        for tableau, overt in _possible_sources(document, heard, longest)
        for mapped in _mappings(tableau, grammar)
        if mapped.overt == overt
    ]
    if not found:
        return []
    # The mappings compete like the candidates of one tableau.
    rivals = Tableau.of(heard, [each.input for each in found], [each.marks for each in found])
    evaluation = evaluate(rivals, grammar, noise=False)
    return [Source(found[row], place < len(evaluation.optimal)) for place, row in enumerate(evaluation.order)]
