"""Ranking arguments need winners and losers. For derivations, this makes each stage a tableau of its own."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from workbench.core.ot.analysis.limits import TooLarge
from workbench.core.ot.analysis.parses import DerivationsFrom
from workbench.core.ot.derivations.derivation import derive
from workbench.core.ot.derivations.fitting import Fit, alone, fit
from workbench.core.ot.derivations.search import Word, words_of
from workbench.core.ot.derivations.stage import Optima, Stage
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.problem import Datum, Problem
from workbench.core.ot.source import Listed
from workbench.core.ot.tableau import Tableau


class Unfolded(NamedTuple):
    problems: list[Problem]  # one for each level, with the optimum of each stage as its datum
    origins: tuple[int, ...]  # for each of their tableaux in turn, the input in whose derivation it is
    whose: DerivationsFrom
    failure: Fit | None = None


def unfolded(problem: Problem, current: Grammar | None) -> Unfolded:
    """The current grammar chooses the derivations only if it gets all the data right."""
    words = sorted(words_of(problem), key=lambda each: each.datum)
    if not words or (current and set(problem.winners).isdisjoint(current.wrong(problem))):
        hierarchies = current.hierarchies(len(problem.levels)) if current else ()
        return Unfolded(*_stages(problem, dict.fromkeys(words, hierarchies)), "derived")
    if (found := fit(problem)).verdict == "unsettled":
        raise TooLarge("the search for derivations reached its limit; learn them first, with more effort")
    if found.verdict != "none":
        return Unfolded(
            *_stages(problem, dict.fromkeys(words, found.hypothesis.hierarchies)), "derived-by-fit"
        )
    own = {word: each.hierarchies for word in found.conflict if (each := alone(word, problem.fixed_ercs))}
    return Unfolded(*_stages(problem, own), "underivable", found)


def _stages(
    problem: Problem, grammars: Mapping[Word, Sequence[Hierarchy]]
) -> tuple[list[Problem], tuple[int, ...]]:
    levels: list[dict[object, tuple[int, Stage, Optima]]] = [{} for _ in problem.levels or [""]]
    for word, hierarchies in grammars.items():
        for stage, optima in derive(word.source.first(), hierarchies).stages.items():
            # A stem that many words share is evaluated only once.
            key = stage.source.tableau.input if problem.levels else stage
            levels[stage.level].setdefault(key, (word.datum.tableau, stage, optima))
    origins = tuple(origin for stages in levels for origin, _, _ in stages.values())
    return [_of_one_level(problem, dict(each[1:] for each in own.values())) for own in levels], origins


def _of_one_level(problem: Problem, stages: dict[Stage, Optima]) -> Problem:
    sources = [stage.source.including(optima) for stage, optima in stages.items()]
    data = (
        Datum(index, each.form, (source.tableau.row(each),), 1)
        for index, (source, optima) in enumerate(zip(sources, stages.values(), strict=True))
        for each in optima
    )
    return Problem(problem.constraints, tuple(sources), tuple(data), problem.fixed)


class _PartlyListed(Listed):
    """Its rows are all that the analysis needs, but Gen has further candidates."""

    @property
    def complete(self) -> bool:
        return False


def side_by_side(problem: Problem, levels: Sequence[Problem]) -> Problem:
    """Join the stages of all the levels, with the rows that they list, into one problem."""
    constraints, size = problem.ranked, len(problem.constraints)
    sources, data = list[Listed](), list[Datum]()
    for level, own in enumerate(levels):
        data += (each._replace(tableau=len(sources) + each.tableau) for each in own.data)
        for source in own.sources:
            tableau, named = source.tableau, f" ({problem.levels[level]})" if problem.levels else ""
            marks = np.pad(
                tableau.violations, ((0, 0), (level * size, len(constraints) - (level + 1) * size))
            )
            tableau = Tableau(tableau.input + named, tuple(tableau.forms), tuple(tableau.overts), marks)
            sources.append((Listed if source.complete else _PartlyListed)(constraints, tableau))
    fixed = tuple(
        (high + shift, low + shift)
        for shift in range(0, len(constraints), size)
        for high, low in problem.fixed
    )
    return Problem(constraints, tuple(sources), tuple(data), fixed, left_out=problem.left_out)
