"""The plots of an Optimality Theory run."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from workbench.core.ot.constraint import Family
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.steps import Step
from workbench.render.chart import Chart, Curve

_FEW_DATA = 10


def charts(document: OtDocument, steps: Sequence[Step]) -> list[Chart]:
    if document.grows and document.learner.finds == "constraints":
        return _of_discovery(steps)
    start, grammars = document.initial_grammar(), [step.grammar for step in steps]
    # A run that finds underlying forms may come to have levels only at its end.
    levels = max(document.levels, steps[-1].grammar.levels if steps else (), key=len)
    labels = [each.label for each in document.constraints]
    right, updates = [step.right for step in steps], [step.updates for step in steps]
    title, y_label, ranked = grammars[0].scale if grammars else Ranking(start.hierarchy).scale
    if ranked:  # The plot begins with the initial hierarchy.
        positions = np.arange(len(steps) + 1)
        xs, x_label = positions.astype(float), "Step"
        grammars = [start if start.scale.ordinal else Ranking(start.hierarchy), *grammars]
        right, updates = [_right_at_first(document, grammars[0]), *right], [0, *updates]
    else:
        positions = np.arange(1, len(steps) + 1)
        xs, x_label = np.array([step.trial for step in steps], float), "Data presented"
        if xs[0] == xs[-1]:  # A batch learner takes all the data at once.
            xs, x_label = positions.astype(float), "Step"
    plotted = {
        f"{name.capitalize()} level": [Ranking(each.hierarchies(len(levels))[level]) for each in grammars]
        for level, name in enumerate(levels)
    }
    rankings = [
        Chart(name, x_label, y_label, positions, xs, _curves(labels, own), strata=ranked)
        for name, own in (plotted.items() if levels else [(title, grammars)])
    ]
    effort = [Curve("Updates", np.array(updates, float))]
    if document.learner.bounded:
        size, flat = len(labels), document.start is None or len(start.hierarchy.strata) == 1
        name, bound = ("N(N−1)/2", size * (size - 1) // 2) if flat else ("N(N−1)", size * (size - 1))
        effort = [
            Curve("Informative pairs", effort[0].values),
            Curve(f"Bound {name} = {bound}", np.full(len(xs), float(bound)), guide=True),
        ]
    share = (Curve("Data right", 100 * np.array(right)),)
    return [
        *rankings,
        Chart("Data right", x_label, "% of the data", positions, xs, share, stepped=ranked, y_range=(0, 100)),
        Chart(effort[0].name, x_label, "Count", positions, xs, tuple(effort), stepped=ranked),
    ]


def _right_at_first(document: OtDocument, start: Grammar) -> float:
    """The window makes the charts, so the curve begins a step later where this would take long."""
    problem = document.problem
    is_quick = problem.is_judged_at_once or len(problem.data) <= _FEW_DATA
    return start.share_right(problem) if is_quick and not document.grows else np.nan


def _curves(labels: Sequence[str], grammars: Sequence[Grammar]) -> tuple[Curve, ...]:
    return tuple(map(Curve, labels, np.array([each.numbers for each in grammars], float).T))


def _of_discovery(steps: Sequence[Step]) -> list[Chart]:
    """Constraints come and go, so they are counted and not followed."""
    positions = np.arange(1, len(steps) + 1)
    found = [each.findings.constraints for each in steps if each.findings]
    xs, share = positions.astype(float), Curve("Data right", 100 * np.array([each.right for each in steps]))
    counts = tuple(
        Curve(
            family.capitalize(),
            np.array([sum(each.family == family for each in own) for own in found], float),
        )
        for family in get_args(Family)
    )
    return [
        Chart("Data right", "Step", "% of the data", positions, xs, (share,), stepped=True, y_range=(0, 100)),
        Chart("Constraints", "Step", "Count", positions, xs, counts, stepped=True),
    ]
