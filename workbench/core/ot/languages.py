"""Training data for experiments: languages drawn from a system's rankings, and errors in hearing them."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.bits import first
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.stratal import ranking_of
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.problem import Problem
from workbench.core.ot.tableau import TypedTableau

_PATIENCE = 2000  # Sampling stops after so many rankings in a row have given no new language.
_PATIENCE_IN_SEARCHING = 200


def _attesting(document: OtDocument, problem: Problem, tokens: Mapping[tuple[int, int], float]) -> OtDocument:
    """Return the document with these frequencies, by tableau and row of the problem, in place of its data."""
    document = replace(document, left_out=())
    if document.generator:
        return document.with_entries(
            Entry(problem.tableaux[index].input, _audible(problem, index, row), frequency)
            for (index, row), frequency in sorted(tokens.items())
        )
    frequencies = [np.zeros(len(each)) for each in problem.tableaux]
    for (index, row), frequency in tokens.items():
        frequencies[index][row] = frequency
    return replace(document, tableaux=tuple(map(TypedTableau.attested, document.tableaux, frequencies)))


def _audible(problem: Problem, index: int, row: int) -> str:
    tableau = problem.tableaux[index]
    return (tableau.overts if problem.hidden else tableau.forms)[row]


def sampled(document: OtDocument, count: int, seed: int) -> list[OtDocument]:
    """Draw languages from random total rankings, until so many sound different or no more turn up."""
    problem, chooser = document.problem, random.Random(seed)
    if not problem.tableaux or not problem.constraints:
        raise InputError("languages cannot be sampled from a project with no inputs or no constraints")
    size, misses = len(problem.constraints), 0
    found: dict[tuple[str, ...], OtDocument] = {}
    patience = _PATIENCE if problem.lists_contenders else _PATIENCE_IN_SEARCHING

    def random_order() -> list[int]:
        places = chooser.sample(range(size), size)
        return Hierarchy(tuple(places)).respecting(problem.fixed).refinement(places)

    while len(found) < count and misses < patience:
        order = random_order()
        if document.problem.derives:
            grammar = ranking_of(
                [Hierarchy.total(each) for each in (order, *(random_order() for _ in problem.levels[1:]))]
            )
            outputs_of = [grammar.evaluate(each) for each in document.problem.sources]
            problem = replace(problem, sources=tuple(each.source for each in outputs_of))
            winners = [(at, row) for at, each in enumerate(outputs_of) for row in each.optimal]
        else:
            if not document.problem.lists_contenders:
                costs = Hierarchy.total(order).costs
                problem = problem.with_sources(
                    each.including(each.cheapest(costs, most=1)) for each in problem.sources
                )
            winners = [(at, first(each.filters.optima(order))) for at, each in enumerate(problem.tableaux)]
        outputs = tuple(_audible(problem, *each) for each in winners)
        misses = misses + 1 if outputs in found else 0
        if not misses:
            found[outputs] = _attesting(document, problem, dict.fromkeys(winners, 1))
    return list(found.values())


def misheard(document: OtDocument, tokens: int, noise: float, chooser: random.Random) -> OtDocument:
    """Draw tokens by frequency. With chance `noise`, one is swapped for another form of the same input."""
    problem = document.problem
    if not problem.data:
        return document
    if noise:
        document.require_parallel()
    if noise and not problem.lists_contenders:  # A word is misheard as one of its nearest losers.
        flat = Ranking(Hierarchy.flat(len(problem.constraints)))
        problem = problem.with_sources(
            flat.illustrated(each, problem.overts(at)) for at, each in enumerate(problem.sources)
        )
    heard: Counter[tuple[int, int]] = Counter()
    others: dict[int, list[int]] = {}
    for datum in chooser.choices(problem.data, [each.frequency for each in problem.data], k=tokens):
        tableau, row = problem.tableaux[datum.tableau], datum.parses[0]
        if chooser.random() < noise:
            if datum.tableau not in others:
                groups = tableau.parses.values() if problem.hidden else zip(range(len(tableau)))
                others[datum.tableau] = [rows[0] for rows in groups]
            while row == datum.parses[0] and len(others[datum.tableau]) > 1:
                row = chooser.choice(others[datum.tableau])
        heard[datum.tableau, row] += 1
    return _attesting(document, problem, heard)
