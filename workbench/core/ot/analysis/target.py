"""From a project to the inputs of its typology, and from a language back to a project."""

from dataclasses import replace
from itertools import islice

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.analysis.limits import TooLarge
from workbench.core.ot.analysis.typology import Typology
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.entries import Entry
from workbench.core.ot.problem import Problem

MOST_INPUTS = 2_500
MOST_CANDIDATES = 500_000


def rich_base(document: OtDocument, longest: int) -> Problem:
    """A generated system on every input up to a length, with what the project attests of them."""
    if not (generator := document.generator):
        raise InputError("only a generated system can list its inputs; this project is an explicit table")
    inputs = list(islice(generator.inputs(longest), MOST_INPUTS + 1))
    if not inputs:
        raise InputError(f"this system has no input as short as {longest}")
    if len(inputs) > MOST_INPUTS:
        raise TooLarge(f"there are more than {MOST_INPUTS:,} inputs up to length {longest}, which is the cap")
    own = {tableau.input: tableau for tableau in document.problem.tableaux}
    tableaux, candidates = [], 0
    for input in inputs:
        tableaux.append(own[input] if input in own else generator.tableau(input))
        if (candidates := candidates + len(tableaux[-1])) > MOST_CANDIDATES:
            raise TooLarge(f"inputs up to length {longest} pass the cap of {MOST_CANDIDATES:,} candidates")
    return replace(document.problem, tableaux=tuple(tableaux))


def with_target(document: OtDocument, typology: Typology, language: int) -> OtDocument:
    """The project with this language's outputs as its data, each heard once, and nothing learned."""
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
    return replace(document, entries=tuple(entries))
