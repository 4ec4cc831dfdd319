"""What the data say of each MaxEnt weight: its standard error and interval, or why it has none.

Errors come from the curvature of the log likelihood at the best fit, with that of any prior. Weights that
press against a bound are held there while the others' are worked out.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.constraint import Constraint
from workbench.core.ot.grammars.weights import told_apart
from workbench.core.ot.violations import Floats
from workbench.core.ot.weighted.fitting import Fitting
from workbench.core.ot.weighted.newton import Point

LEVEL, Z = 0.95, 1.959963984540054  # of an interval, and the standard errors that it reaches on each side

# These are shares of the rarest datum's frequency, as the fit's own resolution is.
_FLAT = 1e-6  # a curvature along which the data say nothing
_PRESSING = 1e-7  # what a weight would gain beyond its bound, if it is to count as held there
_ROUNDING = 1e-12  # the share of the greatest curvature that rounding can leave in any other
_PART = 1e-4  # how much of a flat direction must lie along a weight, if that is to be undetermined
_TOUCHING = 1e-8  # how near a weight must be to a limit to be on it

NOT_COUNTS = (
    "Some frequencies are not whole numbers. Errors, tests and BIC take them for counts, "
    "and mean little if they are proportions."
)

Status = Literal[
    "estimated",
    "prior",  # Only the prior tells it apart from others, or gives it a value at all.
    "bound",  # It is the lowest or the highest weight allowed.
    "tied",  # A fixed ranking holds it to another.
    "confounded",  # The data cannot tell it apart from others.
    "unbounded",
    "idle",  # No weight for it makes any difference.
]
_NO_NUMBER = ("confounded", "unbounded", "idle")


def are_counts(frequencies: Floats) -> bool:
    return bool((frequencies == frequencies.round()).all())


class Estimate(NamedTuple):
    constraint: int
    weight: float
    status: Status
    error: float | None = None
    interval: tuple[float, float] | None = None

    @property
    def is_number(self) -> bool:
        """If not, the weight is only one of many that fit equally well."""
        return self.status not in _NO_NUMBER


class Combination(NamedTuple):
    """A sum of weights that the data determine, although they determine none of its terms."""

    terms: tuple[tuple[int, float], ...]  # each constraint, with its coefficient
    value: float
    error: float


class Confounding(NamedTuple):
    constraints: tuple[int, ...]
    combinations: tuple[Combination, ...]


class Estimates(NamedTuple):
    weights: tuple[Estimate, ...]  # of the constraints in the model
    confounded: tuple[Confounding, ...]

    def record(self, constraints: Sequence[Constraint]) -> dict[str, Any]:
        """Give these under the keys of `workbench learn --json`. JSON has no infinity, so that is None."""
        names = told_apart([each.name for each in constraints])
        return {
            "standard_errors": {names[each.constraint]: each.error for each in self.weights},
            "intervals": {
                names[each.constraint]: each.interval
                and [end if math.isfinite(end) else None for end in each.interval]
                for each in self.weights
            },
            "status": {names[each.constraint]: each.status for each in self.weights},
            "confounded": [[names[each] for each in group.constraints] for group in self.confounded],
        }


class _Curvature:
    """A Hessian, divided into the directions along which it is flat and an inverse for the rest."""

    def __init__(self, hessian: Floats, scale: Floats, rarest: float) -> None:
        """`scale` is the size of each constraint's marks, so that their units change nothing."""
        values, axes = np.linalg.eigh(hessian / scale / scale[:, None])
        flat = values <= max(_FLAT * rarest, _ROUNDING * values.max(initial=0))
        curved = axes[:, ~flat] / scale[:, None]
        self.covariance: Floats = (curved / values[~flat]) @ curved.T
        self.flat: Floats = axes[:, flat] / scale[:, None]
        self.linked: NDArray[np.bool_] = np.abs(axes[:, flat] @ axes[:, flat].T) > _PART


def _groups(linked: NDArray[np.bool_]) -> Iterator[list[int]]:
    """Divide what is linked to itself into groups, with no link between any two."""
    left = linked.diagonal().copy()
    while left.any():
        group = linked[np.argmax(left)] & left
        while (grown := linked[group].any(axis=0) & left).sum() > group.sum():
            group = grown
        left &= ~group
        yield np.flatnonzero(group).tolist()


class _Fit:
    """The weights that were fitted, as parameters. Those that a fixed ranking holds together are one."""

    def __init__(self, fitting: Fitting, point: Floats) -> None:
        limits, tied = fitting.limits, np.eye(len(point), dtype=np.bool_)
        for high, low in limits.fixed:
            tied[high, low] = tied[low, high] = point[high] - point[low] - limits.gap < _TOUCHING
        groups = list(_groups(tied))
        basis = np.zeros((len(point), len(groups)))
        for place, group in enumerate(groups):
            basis[group, place] = 1
        self.members: list[list[int]] = [fitting.columns[group].tolist() for group in groups]
        self.values = point[[group[0] for group in groups]]
        gradient, hessian = fitting.derivatives(point)
        self.gradient, self.hessian = gradient @ basis, basis.T @ hessian @ basis
        self.on_bound = (np.minimum(point - limits.floors, limits.ceilings - point) < _TOUCHING) @ basis > 0
        rarest = float(fitting.training.frequencies.min())
        pressing = self.gradient**2 > _PRESSING * rarest * (np.abs(self.hessian.diagonal()) + _FLAT * rarest)
        self.free = free = np.flatnonzero(~(self.on_bound & pressing))
        scale, within = fitting.most_marks @ basis, np.ix_(free, free)
        self.curvature = _Curvature(self.hessian[within], scale[free], rarest)
        # This links what the data cannot tell apart. It may be only a prior that holds one at its bound.
        self.alike = np.zeros(self.hessian.shape, np.bool_)
        self.alike[within] = self.curvature.linked
        if fitting.precision.any():
            self.alike = _Curvature(self.hessian - np.diag(fitting.precision @ basis), scale, rarest).linked

    def reach(self, parameter: int) -> float:
        """Say how far a weight can go from its bound before the fit is significantly worse.

        The log likelihood is taken to be quadratic, with its slope at the bound, and the others follow.
        """
        across = self.hessian[parameter, self.free]
        bend = max(0, self.hessian[parameter, parameter] - across @ self.curvature.covariance @ across)
        slope = abs(self.gradient[parameter])
        return float(Z**2 / (slope + math.sqrt(slope**2 + bend * Z**2)))

    def combinations(self, group: list[int]) -> Iterator[Combination]:
        """Measure each weight of a confounded group against the lightest, which could as well be fixed."""
        parameters, flat = self.free[group], self.curvature.flat[group]
        tolerance, references = _PART * np.abs(flat).max(), list[int]()
        for place in np.argsort(self.values[parameters], kind="stable").tolist():
            if np.linalg.matrix_rank(flat[[*references, place]], tolerance) > len(references):
                references.append(place)
        against = flat @ np.linalg.pinv(flat[references])
        for place in (each for each in range(len(group)) if each not in references):
            coefficients = np.zeros(len(group))
            coefficients[references], coefficients[place] = -against[place].round(4), 1
            terms = ((self.members[parameters[at]][0], coefficients.item(at)) for at in (place, *references))
            variance = coefficients @ self.curvature.covariance[np.ix_(group, group)] @ coefficients
            value = float(coefficients @ self.values[parameters])
            yield Combination(tuple(each for each in terms if each[1]), value, math.sqrt(variance))


def estimates_of(fitting: Fitting, path: Sequence[Point], weights: Floats) -> Estimates:
    """Judge the weights in which a fit has ended."""
    limits, unbounded = fitting.all_limits, set(fitting.unbounded(path))
    found = {
        each: Estimate(each, weights.item(each) + 0.0, "unbounded" if each in unbounded else "idle")
        for each in np.flatnonzero(~limits.absent).tolist()
    }
    fit = _Fit(fitting, path[-1].weights)
    places = {parameter: place for place, parameter in enumerate(fit.free.tolist())}
    for parameter, members in enumerate(fit.members):
        for each in (each for each in members if each not in unbounded):
            status, error, reach = _judged(fit, parameter, places.get(parameter))
            low, high = limits.floors.item(each), limits.ceilings.item(each)
            weight = found[each].weight
            interval = None if reach is None else (max(low, weight - reach), min(high, weight + reach))
            found[each] = Estimate(each, weight, status, error, interval)
    confounded = []
    for group in _groups(fit.alike):
        constraints = tuple(each for parameter in group for each in fit.members[parameter])
        if len(constraints) > 1 and not unbounded.issuperset(constraints):
            free = [places[each] for each in group if each in places]
            undetermined = len(free) == len(group) and fit.curvature.linked.diagonal()[free].all()
            confounded.append(Confounding(constraints, tuple(fit.combinations(free)) if undetermined else ()))
    return Estimates(tuple(found.values()), tuple(confounded))


def _judged(fit: _Fit, parameter: int, place: int | None) -> tuple[Status, float | None, float | None]:
    """Give a parameter's status, its standard error, and how far its interval reaches.

    `place` is its place among the free parameters, if it is one.
    """
    if place is None:
        return "bound", None, fit.reach(parameter)
    if fit.curvature.linked[place, place]:
        return "confounded" if fit.curvature.linked[place].sum() > 1 else "idle", None, None
    error = math.sqrt(fit.curvature.covariance[place, place])
    if fit.on_bound[parameter]:
        return "bound", None, Z * error
    if len(fit.members[parameter]) > 1:
        return "tied", None, None
    return "prior" if fit.alike[parameter, parameter] else "estimated", error, Z * error
