"""Applying a grammar, and learning nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.api.projects import as_ot, tell
from workbench.core.document import AnyDocument
from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.grammars.base import Evaluation, Grammar
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.probing import MOST_TRIES, TooManyRankings, every_optimum
from workbench.core.ot.problem import Problem
from workbench.core.ot.starts import read_start
from workbench.render.tableau import Drawing, shown_input

_MOST_TIES, _FEWEST_TRIES = 100, 100


def evaluate(
    project: AnyDocument,
    ranking: str | None = None,
    inputs: Sequence[str] = (),
    *,
    pooled: bool = False,
    weights: str | Path | None = None,
) -> list[dict[str, Any]]:
    """Find the optimum for each input, as `workbench evaluate --json` gives it."""
    grammar, problem = _asked(project, ranking, inputs, weights)
    if not pooled and not problem.lists_contenders:
        problem = _with_every_optimum(problem, grammar)
    return [_optimum(grammar.evaluate(each, pool=pooled)) for each in problem.sources]


def _with_every_optimum(problem: Problem, grammar: Grammar) -> Problem:
    """A tableau shows only a few of the candidates that tie, or win under other orderings of a stratum."""
    sources, tries = [], max(_FEWEST_TRIES, MOST_TRIES // len(problem.sources))
    for source in problem.sources:
        found = list(source.cheapest(grammar.costs, most=_MOST_TIES))
        try:
            for tied in (
                every_optimum(source, grammar.hierarchy, _MOST_TIES, tries) if grammar.scale.ordinal else ()
            ):
                found += tied
        except TooManyRankings:
            tell(
                [
                    f"{shown_input(source.tableau.input)}: the ranking leaves so much open "
                    "that not every optimum is listed."
                ]
            )
        sources.append(source.including(found))
    return problem.with_sources(sources)


def _optimum(evaluation: Evaluation) -> dict[str, Any]:
    tableau, best = evaluation.tableau, evaluation.order[0]
    optimum = {
        "input": tableau.input,
        "form": tableau.forms[best],
        "overt": tableau.overts[best],
        "violations": tableau.violations[best].tolist(),
        "ties": [tableau.forms[row] for row in sorted(set(evaluation.optimal) - {best})],
        "undecided": evaluation.undecided,
    }
    if evaluation.probabilities is not None:
        [heard] = evaluation.overt_probabilities([tableau.overts[best]])
        optimum |= {"probability": evaluation.probabilities.item(best), "overt_probability": heard}
    elif evaluation.values is not None:
        tell([f"{shown_input(tableau.input)}: {evaluation.remark}"])
    return optimum


def drawings(
    project: AnyDocument,
    ranking: str | None,
    inputs: Sequence[str],
    *,
    pooled: bool,
    weights: str | Path | None,
) -> Iterator[Drawing]:
    grammar, problem = _asked(project, ranking, inputs, weights)
    return (Drawing(problem, index, grammar, pooled=pooled) for index in range(len(problem.sources)))


def _asked(
    project: AnyDocument, ranking: str | None, inputs: Sequence[str], weights: str | Path | None
) -> tuple[Grammar, Problem]:
    document = as_ot(project)
    document.require_definitions()
    grammar = _grammar_asked_for(document, ranking, weights)
    if not inputs and document.system:
        tell(fault.message for fault in document.faults())
    return grammar, _asked_for(document, inputs) if inputs else document.problem


def _grammar_asked_for(document: OtDocument, ranking: str | None, weights: str | Path | None) -> Grammar:
    if ranking is not None and weights is not None:
        raise InputError("give a ranking or weights, not both")
    if ranking is not None:
        return Ranking(read_start(ranking, document.constraints, document.fixed))
    if weights is not None:
        from workbench.project.ot_edits import with_typed_weights

        return with_typed_weights(document, weights).grammar
    return document.grammar


def _asked_for(document: OtDocument, inputs: Sequence[str]) -> Problem:
    if document.words:  # The inputs may bring segments of their own.
        document = replace(document, entries=(*document.entries, *map(Entry, inputs)), paradigms=None)
    if generator := document.generator:
        return Problem(
            document.constraints, tuple(generator.source(generator.read_input(each)) for each in inputs)
        )
    tableaux = []
    for input in inputs:
        found = [each for each in document.tableaux if each.input == input]
        found = found or [each for each in document.tableaux if each.input.strip("/ ") == input.strip("/ ")]
        if not found:
            raise InputError(f"there is no tableau for “{input}”")
        tableaux += found
    return replace(document, tableaux=tuple(tableaux)).problem
