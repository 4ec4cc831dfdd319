"""A derivation as a chain of tableaux, for the screen and for exports."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from workbench.core.ot.derivations.derivation import Derivation, derive, written
from workbench.core.ot.derivations.stage import Derived, Optima, Stage, sounds_like
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.problem import Datum, Problem
from workbench.core.ot.source import Source
from workbench.core.ot.tableau import Candidate, Tableau
from workbench.core.wording import listed
from workbench.render.tableau import Drawing, shown_input

MOST_LINKS = 24  # of one chain
_FEWEST_ROWS, _MOST_ROWS, _MOST_OPTIMA = 4, 6, 8  # of a step, where there are more to choose from


class Link(NamedTuple):
    stage: Stage
    problem: Problem  # of this stage alone
    drawing: Drawing


class Chain(NamedTuple):
    links: list[Link]
    line: str  # the whole derivation in brief, or why there is none


def drawings_of(problem: Problem, index: int, grammar: Grammar, *, pooled: bool = False) -> list[Drawing]:
    """Draw an input's one tableau or, if it has a derivation, one for each stage."""
    if not problem.derives:
        return [Drawing(problem, index, grammar, pooled=pooled)]
    return summed_up(chain_of(problem, index, grammar))


def summed_up(chain: Chain) -> list[Drawing]:
    """On paper, the whole derivation stands in brief under its last tableau."""
    drawings = [copy(each.drawing) for each in chain.links]
    for last in drawings[-1:]:
        last.remark = f"{last.remark} {chain.line}".strip()
    return drawings


def chain_of(
    problem: Problem, index: int, grammar: Grammar, including: Mapping[Stage, Candidate] | None = None
) -> Chain:
    """Draw each stage of an input's derivation. `including` gives some stages one more candidate to show."""
    source, hierarchies = problem.sources[index], grammar.hierarchies(len(problem.levels))
    assert isinstance(source, Derived)
    derivation, input, links = derive(source.first(), hierarchies), source.tableau.input, list[Link]()
    for stage, optima in islice(derivation.stages.items(), MOST_LINKS):
        ranking = Ranking(hierarchies[stage.level])
        shown = replace(_telling(stage, optima, ranking), constraints=problem.constraints)
        shown = shown.including([including[stage]] if including and stage in including else [])
        ending = not all(map(stage.following, optima))
        own = _attesting(problem, stage, shown, ranking, problem.attested(index) if ending else ())
        drawing = Drawing(own, 0, ranking)
        drawing.index, drawing.first_row = index, sum(len(each.drawing.tableau) for each in links)
        drawing.heading = f"{_title(problem, derivation, stage)}: {drawing.heading}"
        drawing.remark = _remark(problem, stage, optima, drawing)
        links.append(Link(stage, own, drawing))
    for link in links:
        link.drawing.beside = [
            text for each in links for text in (each.drawing.heading, *each.drawing.tableau.forms)
        ]
    line = (
        f"There is no output: {derivation.stopped}."
        if derivation.stopped
        else written(shown_input(input), derivation)
    )
    unshown = f" Only the first {MOST_LINKS} of its {len(derivation.stages)} tableaux are shown."
    return Chain(links, line + unshown * (len(derivation.stages) > MOST_LINKS))


def _title(problem: Problem, derivation: Derivation, stage: Stage) -> str:
    if problem.levels:
        return f"{problem.levels[stage.level].capitalize()} level"
    return f"Step {len(derivation.arrivals[stage]) + 1}"


def _remark(problem: Problem, stage: Stage, optima: Optima, drawing: Drawing) -> str:
    forms = [each.form for each in optima]
    if drawing.evaluation.undecided:
        return f"{drawing.remark} In the order shown, {listed(forms)} {'tie' if forms[1:] else 'wins'}."
    if optima[1:]:
        return f"{listed(forms)} tie" + (
            ", so the derivation branches." if any(map(stage.following, optima)) else "."
        )
    return "" if problem.levels or stage.following(optima[0]) else "Convergence: the optimum is the input."


def _telling(stage: Stage, optima: Optima, ranking: Ranking) -> Source:
    """Of a step's many candidates, keep the optima, the faithful one, and the best loser on each constraint.

    Unless every optimum is shown, no loser is, since it might then seem to win.
    """
    source = stage.source
    if not stage.listed:
        return source.including(optima)
    evaluation, tableau = ranking.evaluate(source), source.tableau
    rows = dict.fromkeys([*map(tableau.row, optima), *evaluation.optimal])
    if len(rows) <= _MOST_OPTIMA:
        losers = evaluation.order[len(evaluation.optimal) :]
        rows |= dict.fromkeys(
            islice((row for row in evaluation.order if not stage.changes(tableau.candidate(row))), 1)
        )
        # For each constraint, the most harmonic of the losers that have their fatal mark there.
        firsts = {min(evaluation.fatal_marks(row), default=-1): row for row in reversed(losers)}
        for others, most in ((sorted(firsts.values(), key=losers.index), _MOST_ROWS), (losers, _FEWEST_ROWS)):
            rows |= dict.fromkeys([each for each in others if each not in rows][: max(0, most - len(rows))])
    return replace(
        source, tableau=Tableau.listing(tableau.input, map(tableau.candidate, islice(rows, _MOST_OPTIMA + 1)))
    )


def _attesting(
    problem: Problem, stage: Stage, source: Source, ranking: Ranking, data: Sequence[Datum]
) -> Problem:
    """At the end of a derivation the attested forms are ticked, if they are among the candidates."""
    if not stage.listed:
        source = source.including(filter(None, (stage.parse(each.form, ranking.hierarchy) for each in data)))
    rows = {
        datum: tuple(
            row for row, each in enumerate(source.tableau.candidates) if sounds_like(each, datum.form)
        )
        for datum in data
    }
    ticked = tuple(datum._replace(tableau=0, parses=own) for datum, own in rows.items() if own)
    return Problem(problem.constraints, (source,), ticked, problem.fixed, problem.hidden)


def changed_outputs(problem: Problem, indices: Sequence[int], before: Grammar, after: Grammar) -> list[str]:
    """Write the new derivation of each of some inputs whose derivation a reranking changes."""
    changed = []
    for index in indices:
        source = problem.sources[index]
        assert isinstance(source, Derived)
        input = shown_input(source.tableau.input)
        old, new = (
            written(input, derive(source.first(), each.hierarchies(len(problem.levels))))
            for each in (before, after)
        )
        if old != new:
            changed.append(new or f"{input} has no output")
    return changed
