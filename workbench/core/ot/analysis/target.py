"""From a project to the inputs of its typology, and from a language back to a project."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.analysis.limits import TooLarge
from workbench.core.ot.analysis.together import Wish
from workbench.core.ot.analysis.typology import Typology
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.problem import Datum, Problem
from workbench.core.ot.source import Source

MOST_INPUTS = 2_500
MOST_CANDIDATES = 500_000


def rich_base(document: OtDocument, longest: int) -> Problem:
    """Return a generated system on every input up to a length, with what the project attests of them."""
    if not (generator := document.generator):
        raise InputError("only a generated system can list its inputs; this project is an explicit table")
    inputs = list(islice(generator.inputs(longest), MOST_INPUTS + 1))
    if not inputs:
        raise InputError(f"this system has no input as short as {longest}")
    if len(inputs) > MOST_INPUTS:
        raise TooLarge(f"there are more than {MOST_INPUTS:,} inputs up to length {longest}, which is the cap")
    problem = document.problem
    own = {tableau.input: index for index, tableau in enumerate(problem.tableaux)}
    sources, data, candidates = list[Source](), list[Datum](), 0
    for input in inputs:
        if input in own:
            data += (datum._replace(tableau=len(sources)) for datum in problem.attested(own[input]))
        added = [problem.sources[own[input]]] if input in own else list(generator.sources([input]))
        sources += added
        if (candidates := candidates + sum(len(each.tableau) for each in added)) > MOST_CANDIDATES:
            raise TooLarge(f"inputs up to length {longest} pass the cap of {MOST_CANDIDATES:,} candidates")
    return replace(problem, sources=tuple(sources), data=tuple(data))


def with_target(document: OtDocument, typology: Typology, language: int) -> OtDocument:
    """Return the project with this language's outputs as its data, each heard once, and nothing learned."""
    document = replace(document, learned=None, position=0, lesson=(), left_out=())
    winners = list(enumerate(typology.winners[language].tolist()))
    if not document.generator:
        tableaux = []
        for (index, row), tableau in zip(winners, document.tableaux, strict=True):
            frequencies = np.zeros(len(tableau))
            frequencies[list(typology.possible[index][row])] = 1
            tableaux.append(replace(tableau, frequencies=frequencies))
        return replace(document, tableaux=tuple(tableaux))
    entries = [
        Entry(typology.problem.tableaux[index].input, typology.forms(index, row, overt=document.hidden)[0], 1)
        for index, row in winners
    ]
    covered = {entry.input for entry in entries}
    entries += [Entry(each.input) for each in document.problem.tableaux if each.input not in covered]
    return document.with_entries(entries)


def languages_where(found: Typology, wishes: Sequence[Wish]) -> list[int]:
    """Return the languages that have all these outputs."""
    fits = np.ones(len(found), np.bool_)
    for wish in wishes:
        fits &= found.having(wish.tableau, wish.rows)
    languages: list[int] = np.flatnonzero(fits).tolist()
    return languages


def read_wish(document: OtDocument, found: Typology, wish: str) -> Wish:
    """Read INPUT=OUTPUT. Forms may hold = themselves, as clitics do, so each = is tried as the divider."""
    generator, complaint = document.generator, f"“{wish}” is not INPUT=OUTPUT for any input of this typology"
    for cut in (place for place, letter in enumerate(wish) if letter == "="):
        input, output = wish[:cut].strip(), wish[cut + 1 :].strip()
        if generator:
            input = generator.read_input(input)
            try:
                output = generator.read_parse(input, output)
            except InputError:
                output = generator.read_overt(input, output)
        for index, tableau in enumerate(found.problem.tableaux):
            if tableau.input.strip("/") == input.strip("/"):
                rows = [
                    row for row in range(len(tableau)) if output in (tableau.forms[row], tableau.overts[row])
                ]
                if rows or generator:  # A generator may leave out candidates that cannot win.
                    return Wish(index, output, rows)
                complaint = f"the input {input} has no candidate “{output}”"
    raise InputError(complaint)
