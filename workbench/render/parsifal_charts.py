"""The plots of a Parsifal run."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.explanation.mastery import mastered
from workbench.core.parsifal.grammar.rules import KINDS
from workbench.core.parsifal.learning.steps import OUTCOMES, Step
from workbench.render.chart import Chart, Curve

_HEARD = "Sentences heard"
_SCORES = ("treebank, heads right", "treebank, accepted", "minimal pairs, right")
_MOST_POINTS = 2000
_LONGEST_LINEAR = 200  # sentences; a longer run is plotted on a logarithmic axis
_Positions = NDArray[np.intp]


def charts(document: ParsifalDocument, steps: Sequence[Step]) -> list[Chart]:
    """Without test sentences there is nothing held out, and no measure of mastery."""
    positions = np.arange(len(steps) + 1)
    if len(steps) > _MOST_POINTS:  # Most happens early, so that is where the points are closest.
        positions = np.unique(np.append(0, np.geomspace(1, len(steps), _MOST_POINTS).round())).astype(np.intp)
    rules, outcomes = _rules(document, steps, positions), _outcomes(steps, positions[1:])
    tested = [step for step in steps if step.held_out]
    if not tested or not any(each.text.strip() for each in document.tests):
        return [rules, outcomes, *_scores(steps)]
    return [rules, _held_out(document, tested), outcomes, _mastery(document, tested), *_scores(steps)]


def _chart(title: str, y_label: str, positions: _Positions, curves: Sequence[Curve]) -> Chart:
    long = bool(positions.max(initial=0) > _LONGEST_LINEAR)
    return Chart(title, _HEARD, y_label, positions, positions.astype(float), tuple(curves), log_x=long)


def _rules(document: ParsifalDocument, steps: Sequence[Step], positions: _Positions) -> Chart:
    first = tuple(document.initial_grammar().counts().values())
    counts = np.array([steps[at - 1].counts if at else first for at in positions.tolist()], float)
    chart = _chart("Rules by kind", "Rules", positions, list(map(Curve, KINDS, counts.T)))
    return replace(chart, stepped=True)


def _held_out(document: ParsifalDocument, tested: Sequence[Step]) -> Chart:
    right = np.array([np.frombuffer(step.held_out or b"", np.uint8) for step in tested])
    curves = []
    for name, grammatical in (("grammatical, parsed", True), ("starred, rejected", False)):
        chosen = [each.grammatical == grammatical and bool(each.text.strip()) for each in document.tests]
        if any(chosen):
            curves.append(Curve(name, 100 * right[:, chosen].mean(axis=1)))
    positions = np.array([step.trial for step in tested])
    return replace(_chart("Held-out sentences", "% of tests", positions, curves), y_range=(0, 100))


def _scores(steps: Sequence[Step]) -> list[Chart]:
    """Plot the scores on the treebank and the minimal pairs. Without either, the list is empty."""
    scored = {step.trial: step.scores for step in steps if step.scores}
    shares = np.array([(each.heads, each.accepted, each.pairs) for each in scored.values()], float)
    curves = [
        Curve(name, 100 * each)
        for name, each in zip(_SCORES, shares.T, strict=False)
        if not np.isnan(each).all()
    ]
    chart = _chart("Sample scores", "% of a sample", np.array(list(scored), np.intp), curves)
    return [replace(chart, y_range=(0, 100))] if curves else []


def _outcomes(steps: Sequence[Step], positions: _Positions) -> Chart:
    """Shares of the last quarter of the sentences heard so far, or of the last ten if that is more."""
    numbers = {outcome: number for number, outcome in enumerate(OUTCOMES)}
    codes = np.frombuffer(bytes([numbers[step.outcome] for step in steps]), np.uint8)
    since = (positions - np.maximum(10, positions // 4)).clip(0)
    curves = []
    for outcome, number in numbers.items():
        totals = np.append(0, np.cumsum(codes == number))
        curves.append(Curve(outcome, 100 * (totals[positions] - totals[since]) / (positions - since)))
    return replace(_chart("Outcomes", "% of recent", positions, curves), y_range=(0, 100))


def _mastery(document: ParsifalDocument, tested: Sequence[Step]) -> Chart:
    ages = mastered(document.tests, tested)
    reached = sorted(((label, age) for label, age in ages.items() if age), key=lambda each: each[1])
    positions = np.array([0, *(step.trial for step in tested)])
    counts = np.searchsorted([age for _, age in reached], positions, "right").astype(float)
    chart = _chart("Mastery", "Mastered", positions, [Curve(f"of {len(ages)} constructions", counts)])
    return replace(chart, stepped=True, y_range=(0, len(ages)), milestones=tuple(reached))
