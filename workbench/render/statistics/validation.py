"""The table of cross-validation, and the plot for choosing σ."""

import math
from collections import defaultdict
from typing import Any

from workbench.core.options import NO_LIMIT
from workbench.core.ot.statistics.validating import SMOOTHING, Contender, Tried, Validated
from workbench.render.plot import Axis, Line, Mark, Plot, axis_over
from workbench.render.scores import Scored
from workbench.render.statistics.numbers import NO_NUMBER, decimal, finite

_BEYOND = 0.5  # how far past the largest σ the plot puts no prior, in powers of ten
_MARGIN = 0.15


def prior_text(number: float | None) -> str:
    return NO_NUMBER if number is None else NO_LIMIT if number == math.inf else f"{number:g}"


def _share_right(found: Validated, tried: Tried) -> float:
    return tried.mean.right * len(tried.folds) / found.tokens


def _record(found: Validated, tried: Tried) -> dict[str, Any]:
    return {
        "name": tried.contender.name,
        "learner": tried.contender.learner,
        "sigma": finite(tried.contender.sigma),
        "mu": tried.contender.mu,
        "held_out": tried.mean.held_out,
        "standard_error": tried.error_against(found.best),
        "training": tried.mean.training,
        "right": _share_right(found, tried),
        "by_fold": [each.held_out for each in tried.folds],
    }


def validation_table(found: Validated) -> Scored:
    best, plan = found.best, found.plan
    rows = [
        [
            each.contender.name,
            prior_text(each.contender.sigma),
            prior_text(each.contender.mu),
            decimal(each.mean.held_out),
            "best" if each is best else decimal(each.mean.held_out - best.mean.held_out),
            NO_NUMBER if each is best else decimal(each.error_against(best)),
            decimal(each.mean.training),
            f"{_share_right(found, each):.1%}",
        ]
        for each in filter(None, [*found.tried, found.baseline])
    ]
    prior = f" with σ = {prior_text(best.contender.sigma)}" if best.contender.model else ""
    summary = [
        f"In {plan.folds} folds by {plan.by}, “{best.contender.name}”{prior} predicts best. Log likelihoods "
        "are means over the folds. A gap of less than twice its standard error means little.",
        *found.caveats,
    ]
    if plan.sigmas[1:] and best.contender.sigma == min(plan.sigmas):
        summary.append("That is the smallest σ tried, so try smaller ones.")
    if any(each.contender.model is None for each in found.tried):
        summary.append(f"Other learners are taken to speak at random {SMOOTHING:.1%} of the time.")
    record = {
        "by": plan.by,
        "folds": plan.folds,
        "results": [_record(found, each) for each in found.tried],
        "best": found.tried.index(best),
        "baseline": found.baseline and found.baseline.mean.held_out,
    }
    headings = ["Model", "σ", "μ", "Held out", "Gap", "SE of gap", "Training", "Tokens right"]
    return Scored("Cross-validation", " ".join(summary), headings, rows, record, _figure(found))


def _figure(found: Validated) -> Plot:
    """Each model is a curve over σ, and any other learner is a level line."""
    sigmas = sorted({each.contender.sigma for each in found.tried if each.contender.sigma})
    highest = max((math.log10(each) for each in sigmas if each < math.inf), default=0)
    places = {each: min(math.log10(each), highest + _BEYOND) for each in sigmas}
    ticks = [(place, prior_text(sigma)) for sigma, place in places.items()]
    x = Axis("σ of the prior", ticks[0][0] - _MARGIN, ticks[-1][0] + _MARGIN, ticks)
    curves: dict[Contender, list[tuple[int, Tried]]] = defaultdict(list)
    for row, each in enumerate(found.tried):
        curves[each.contender._replace(sigma=None)].append((row, each))
    marks, lines, best = list[Mark](), [], found.best
    for series, (contender, curve) in enumerate(curves.items()):
        points = []
        for row, each in curve:
            y, error = each.mean.held_out, each.error_against(best)
            if sigma := each.contender.sigma:
                points.append((places[sigma], y))
                tip, span = f"{contender.name}, σ = {prior_text(sigma)}: {decimal(y)}", (y - error, y + error)
                marks.append(
                    Mark(*points[-1], up=span, tip=tip, hollow=each is not best, series=series, row=row)
                )
            else:
                points += [(x.low, y), (x.high, y)]
        mu = f", μ = {contender.mu:g}" if contender.model and len(found.plan.mus) > 1 else ""
        lines.append(Line(points, series, contender.name + mu))
    values = [y for line in lines for _, y in line.points] + [end for each in marks for end in each.up or ()]
    return Plot("Cross-validation", x, axis_over("Held-out log likelihood", values), marks, lines)
