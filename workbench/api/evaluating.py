"""Applying a grammar, and learning nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from workbench.api.projects import as_ot, tell
from workbench.core.document import AnyDocument
from workbench.core.errors import InputError
from workbench.core.ot.derivations.derivation import forms_along
from workbench.core.ot.derivations.stage import Derived
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.grammars.base import Evaluation, Grammar
from workbench.core.ot.probing import MOST_TRIES, TooManyRankings, every_optimum
from workbench.core.ot.problem import Problem
from workbench.core.ot.source import Source
from workbench.core.ot.starts import read_rankings
from workbench.render.derivation import drawings_of
from workbench.render.tableau import Drawing, shown_input

_MOST_TIES = 100  # optima, or branches of a derivation, that are listed for one input
_FEWEST_TRIES = 100  # The inputs share the search for optima, but each gets at least this much of it.


def evaluate(
    project: AnyDocument,
    ranking: str | None = None,
    inputs: Sequence[str] = (),
    *,
    pooled: bool = False,
    weights: str | Path | None = None,
) -> list[dict[str, Any]]:
    """Find the optimum for each input, as `workbench evaluate --json` gives it."""
    grammar, problem = _asked(project, ranking, inputs, weights, pooled=pooled)
    if problem.derives:
        return [_derived(grammar, each) for each in problem.sources]
    if not pooled and not problem.lists_contenders:
        problem = _with_every_optimum(problem, grammar)
    return [_optimum(grammar.evaluate(each, pool=pooled)) for each in problem.sources]


def _derived(grammar: Grammar, source: Source) -> dict[str, Any]:
    """The first branch gives the `form`. Any others give `ties`, and are listed under `branches`."""
    from workbench.core.ot.grammars.derived import Outputs

    assert isinstance(source, Derived)
    outputs = Outputs(replace(source, most_outcomes=_MOST_TIES), grammar.hierarchies(len(source.levels)))
    input, derivation = source.tableau.input, outputs.derivation
    if derivation.stopped:
        raise InputError(f"{shown_input(input)} has no output: {derivation.stopped}")
    optimum = _optimum(outputs)
    branches = [forms_along(input, each) for each in islice(derivation.branches(), _MOST_TIES)]
    optimum["derivation"] = next((each for each in branches if each[-1] == optimum["form"]), branches[0])
    return optimum | ({"branches": branches} if branches[1:] else {})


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
    grammar, problem = _asked(project, ranking, inputs, weights, pooled=pooled)
    for index, source in enumerate(problem.sources):
        if not (shown := drawings_of(problem, index, grammar, pooled=pooled)):
            tell([f"{shown_input(source.tableau.input)} has no candidate."])
        yield from shown


def _asked(
    project: AnyDocument,
    ranking: str | None,
    inputs: Sequence[str],
    weights: str | Path | None,
    *,
    pooled: bool,
) -> tuple[Grammar, Problem]:
    """Return the grammar to apply and the inputs to apply it to. By default both are the project's own."""
    document = as_ot(project)
    if pooled:
        document.require_parallel()
    document.require_definitions()
    grammar = _grammar_asked_for(document, ranking, weights)
    if not inputs and document.system:
        tell(fault.message for fault in document.faults())
    return grammar, _problem_asked_for(document, inputs) if inputs else document.problem


def _grammar_asked_for(document: OtDocument, ranking: str | None, weights: str | Path | None) -> Grammar:
    if ranking is not None and weights is not None:
        raise InputError("give a ranking or weights, not both")
    if ranking is not None:
        return read_rankings(ranking, document.constraints, document.fixed, document.levels)
    if weights is not None:
        from workbench.project.ot_edits import with_typed_weights

        return with_typed_weights(document, weights).grammar
    return document.grammar


def _problem_asked_for(document: OtDocument, inputs: Sequence[str]) -> Problem:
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
