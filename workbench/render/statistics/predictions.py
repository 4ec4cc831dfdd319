"""The table of predictions, and the figure of observed against predicted."""

import math
from collections.abc import Iterator
from itertools import starmap

import numpy as np

from workbench.core.ot.statistics.predicting import Pool, Predicted
from workbench.core.ot.study_plan import EVERY_OUTCOME, NO_POOLING, PROFILE
from workbench.core.ot.weighted.estimates import LEVEL, are_counts
from workbench.core.wording import counted
from workbench.render.plot import Axis, Line, Mark, Plot
from workbench.render.scores import Scored
from workbench.render.statistics.numbers import decimal, finite

_HEADINGS = ("input", "output", "frequency", "observed", "predicted")
_TICKS = [(share, f"{share:.0%}") for share in (0, 0.25, 0.5, 0.75, 1)]
_SMALLEST, _LARGEST = 0.5, 2.2  # of a point's radius
_MOST_INTERVALS = 100  # Only the largest points have them, since more would hide the points.
_MOST_POINTS, _GRID = 1500, 60  # Of more, only the largest in each cell of a grid is drawn.


def summary(found: Predicted, whose: str = "the grammar") -> str:
    return " ".join(_sentences(found, whose))


def _sentences(found: Predicted, whose: str) -> Iterator[str]:
    comparison = found.comparison
    if comparison.right is None:
        yield f"Nothing is attested, so these are only the predictions of {whose}. {comparison.method}"
        return
    yield f"The predictions of {whose} account for {comparison.right:.1%} of the tokens heard."
    yield comparison.method
    if finite(comparison.log_likelihood) is None:
        yield "Some attested form is never said, so there is no log likelihood."
    else:
        baseline = f", against {decimal(comparison.baseline)} by chance" if comparison.baseline else ""
        yield f"The log likelihood is {decimal(comparison.log_likelihood)}{baseline}."
    if found.left_out:
        yield f"This leaves out {counted(found.left_out, 'attested form')} that no candidate has."


def rows_of(found: Predicted) -> Iterator[list[str | float | None]]:
    """Yield the headings, and then each prediction in full with its labels."""
    yield [*_HEADINGS, *found.labels]
    for at, each in enumerate(found.comparison.outputs):
        own = (labels[at] for labels in found.labels.values())
        yield [each.input, each.form, each.frequency, each.observed, each.predicted, *own]


def predictions_table(found: Predicted) -> Scored:
    comparison, pools = found.comparison, found.pools
    headings, *rows = [
        [each if isinstance(each, str) else "" if each is None else f"{each:.6g}" for each in row]
        for row in rows_of(found)
    ]
    record = {
        "log_likelihood": finite(comparison.log_likelihood),
        "baseline": comparison.baseline,
        "right": comparison.right,
        "items": [
            dict(zip(("input", "form", *_HEADINGS[2:]), each, strict=False))
            | ({"labels": {name: own[at] for name, own in found.labels.items()}} if found.labels else {})
            for at, each in enumerate(comparison.outputs)
        ],
        "pooling": found.pooling,
        "outcome": found.outcome,
        "r_squared": found.r_squared(),
        "points": [
            {"name": name, "observed": observed, "predicted": predicted, "tokens": tokens}
            for name, observed, predicted, tokens, _ in pools
        ],
    }
    plot = scatter(found) if pools else None
    return Scored("Predictions", summary(found), headings, rows, record, plot)


def scatter(found: Predicted, *, named: bool = True) -> Plot:
    """A point's area goes by its tokens, and its bar is the interval of the observed share."""
    pools = sorted(found.pools, key=lambda each: -each.tokens)
    if len(pools) > _MOST_POINTS:
        cells = {(round(each.observed * _GRID), round(each.predicted * _GRID)): each for each in pools[::-1]}
        pools = sorted(cells.values(), key=lambda each: -each.tokens)
    most, least = (pools[0].tokens, pools[-1].tokens) if pools else (1, 1)
    has_bars = are_counts(np.array([each.frequency for each in found.comparison.outputs]))

    def mark(rank: int, pool: Pool) -> Mark:
        heard = f"observed {pool.observed:.1%} of {pool.tokens:,.10g}"
        tip = f"{pool.name}\n{heard}, predicted {pool.predicted:.1%}"
        size = max(_SMALLEST, _LARGEST * math.sqrt(pool.tokens / most)) if most > least else 1
        up = pool.interval if has_bars and rank < _MOST_INTERVALS else None
        return Mark(pool.predicted, pool.observed, None, up, size, pool.name * named, tip, row=pool.output)

    remark = ""
    if (plain := found.r_squared()) is not None:
        weighted = f" ({decimal(found.r_squared(weighted=True))} by tokens)" if most > least else ""
        remark = f"r² = {decimal(plain)}{weighted}"
    by = {NO_POOLING: "", PROFILE: ", by violation profile"}.get(found.pooling, f", by {found.pooling}")
    of = "" if found.outcome == EVERY_OUTCOME else f" share of “{found.outcome}”"
    return Plot(
        f"Observed against predicted{by}",
        Axis(f"Predicted{of}", 0, 1, _TICKS),
        Axis(f"Observed, with {LEVEL:.0%} interval" if has_bars else "Observed", 0, 1, _TICKS),
        list(starmap(mark, enumerate(pools))),
        [Line([(0, 0), (1, 1)])],
        remark,
        square=True,
    )
