"""Newton's method with bounds and fixed rankings, for fitting MaxEnt.

scipy's optimisers take longer to load than a typical fit takes to run, L-BFGS-B cannot keep fixed rankings,
and with no prior the likelihood has long flat valleys that only second derivatives cross quickly.
"""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.constraint import Fixed
from workbench.core.ot.erc import fixed_differences
from workbench.core.ot.violations import Floats
from workbench.core.ot.weighted.rules import raised

MOST_ITERATIONS = 500
# Rounding hides any gain smaller than this share of the cost, and any curvature smaller than this share.
PRECISION = 1e-13
# A step is taken if it gains the first share of what the model promised, and damped less after the second.
_ACCEPTABLE_GAIN, _GOOD_GAIN = 0.1, 0.75
_DAMPING_FACTOR = 10
_CURVATURE_OVER_DAMPING = 1000  # Damping that starts from nothing is this much less than the least curvature.
_MOST_PIVOTS = 60
_PATIENCE = 3  # pivots that may fail to lessen the number of broken conditions, before one goes at a time

Flags = NDArray[np.bool_]


class Objective(Protocol):
    convex: bool
    resolution: float  # a change in the cost that is too small to matter

    def cost(self, point: Floats) -> float: ...

    def derivatives(self, point: Floats) -> tuple[Floats, Floats]:
        """Return the gradient and the Hessian."""


class Limits(NamedTuple):
    """The least and the greatest value of each weight, and the pairs that must stay `gap` apart."""

    floors: Floats
    ceilings: Floats
    fixed: Fixed
    gap: float

    @property
    def absent(self) -> Flags:
        """These constraints are held at no weight, and so are no part of the model."""
        held: Flags = (self.floors == 0) & (self.ceilings == 0)
        return held

    def allowed(self, weights: Floats) -> Floats:
        """Return weights that are within the limits, and near to those given."""
        return raised(np.clip(weights, self.floors, self.ceilings), self.fixed, self.gap)


class Point(NamedTuple):
    weights: Floats
    cost: float
    final: bool = False  # it is a minimum: no step from it promises a gain that matters


def descend(objective: Objective, weights: Floats, limits: Limits) -> Iterator[Point]:
    """Yield the start, which must be within the limits, and then ever better points up to a local minimum.

    Far from the minimum the quadratic model misleads, so steps are damped (Levenberg-Marquardt), and the
    damping is let off as they succeed.
    """
    cost, damping = objective.cost(weights), None
    yield Point(weights, cost)
    binding = np.concatenate([weights <= limits.floors, np.zeros(len(weights) + len(limits.fixed), np.bool_)])
    for _ in range(MOST_ITERATIONS):
        gradient, hessian = objective.derivatives(weights)
        hessian = _positive(hessian, objective)
        damping = float(np.abs(gradient).max(initial=0)) if damping is None else damping
        tried_undamped = False
        while True:
            model = hessian + damping * np.eye(len(weights))
            if found := _best_step(model, gradient, weights, limits, binding):
                step, binding = found
                promised = -gradient @ step - step @ model @ step / 2
                following = limits.allowed(weights + step)
                gained = cost - objective.cost(following)
                if not promised > (unnoticed := max(PRECISION * abs(cost), objective.resolution)):
                    if tried_undamped:
                        if gained > -unnoticed:
                            weights, cost = following, cost - gained
                        yield Point(weights, cost, final=True)
                        return
                    damping, tried_undamped = 0, True  # Damping may be all that hides a flat valley.
                    continue
                if gained > promised * _ACCEPTABLE_GAIN:
                    break
            damping = max(
                damping * _DAMPING_FACTOR, float(hessian.diagonal().min()) / _CURVATURE_OVER_DAMPING
            )
        weights, cost = following, cost - gained
        if gained > promised * _GOOD_GAIN:
            damping /= _DAMPING_FACTOR
        yield Point(weights, cost)


def _positive(hessian: Floats, objective: Objective) -> Floats:
    """Make the Hessian positive definite. Where the cost curves down, a step must still go downhill."""
    sizes = np.abs(hessian).max(axis=0, initial=0) + objective.resolution
    if not objective.convex:
        scale = np.sqrt(sizes)
        curvatures, axes = np.linalg.eigh(hessian / scale / scale[:, None])
        axes *= scale[:, None]
        hessian = (axes * np.abs(curvatures)) @ axes.T
    positive: Floats = hessian + np.diag(PRECISION * sizes)
    return positive


def _best_step(
    hessian: Floats, gradient: Floats, weights: Floats, limits: Limits, binding: Flags
) -> tuple[Floats, Flags] | None:
    """Find the quadratic model's minimum within the limits, and which limits bind there, or return None.

    This is block principal pivoting (Júdice & Pires 1994). It guesses which limits bind, solves the
    equations, and changes every guess that the answer contradicts. `binding` is the first guess, for the
    floors, the ceilings and the fixed rankings in turn.
    """
    size, binding = len(weights), binding.copy()
    down, up = limits.floors - weights, limits.ceilings - weights
    pairs = fixed_differences(limits.fixed, size).astype(np.float64)
    room = pairs @ weights - limits.gap
    # Fixed rankings give very slightly, so that the equations stay solvable when one follows from others.
    give = PRECISION / hessian.diagonal().max(initial=PRECISION)
    fewest, patience = len(binding) + 1, _PATIENCE
    for _ in range(_MOST_PIVOTS):
        on_floor, on_ceiling, tight = np.split(binding, [size, 2 * size])
        step, free = np.where(on_floor, down, np.where(on_ceiling, up, 0)), ~(on_floor | on_ceiling)
        equations, across = hessian[np.ix_(free, free)], pairs[np.ix_(tight, free)]
        if len(across):
            equations = np.block([[equations, -across.T], [across, give * np.eye(len(across))]])
        wanted = np.concatenate([(gradient + hessian @ step)[free], (room + pairs @ step)[tight]])
        pressures = np.zeros(len(pairs))
        try:
            step[free], pressures[tight] = np.split(np.linalg.solve(equations, -wanted), [free.sum()])
        except np.linalg.LinAlgError:
            return None
        slopes = gradient + hessian @ step - pressures @ pairs
        noise = PRECISION * (np.abs(gradient) + np.abs(hessian) @ np.abs(step))
        wrong = np.flatnonzero(
            np.concatenate(
                [
                    np.where(on_floor, slopes < -noise, step < down),
                    np.where(on_ceiling, slopes > noise, step > up),
                    np.where(tight, pressures < 0, room + pairs @ step < -PRECISION),
                ]
            )
        )
        if not len(wrong):
            return step, binding
        fewest, patience = (len(wrong), _PATIENCE) if len(wrong) < fewest else (fewest, patience - 1)
        binding[wrong if patience >= 0 else wrong[-1]] ^= True
    return None
