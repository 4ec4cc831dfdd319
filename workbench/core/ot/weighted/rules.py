"""The choices that make one trial loop into the GLA, HG or Noisy HG."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.constraint import Fixed
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.weights import Model, Weights
from workbench.core.ot.hierarchy import Hierarchy


class Update(IntEnum):
    SYMMETRIC = 0
    MAGRI = 1
    MIXED = 2  # symmetric when the learner's output is itself attested, and otherwise Magri's
    PERCEPTRON = 3


class Parsing(IntEnum):
    RIP = 0
    RRIP = 1
    EIP = 2
    EIP_THEN_RRIP = 3


@dataclass(frozen=True, kw_only=True)
class Rules:
    model: Model
    update: Update
    parsing: Parsing = Parsing.RIP
    draws: int = 0  # how often EIP tries to produce a datum
    noise: float = 0
    floor: float = -np.inf
    gap: float  # between the two constraints of a fixed ranking


def from_the_top(fixed: Fixed, size: int) -> Fixed:
    """Sort the fixed rankings into an order in which one pass of pushing down enforces them all."""
    levels = Hierarchy.flat(size).respecting(fixed).levels
    return tuple(sorted(fixed, key=lambda pair: levels[pair[0]]))


def raised(values: NDArray[np.float64], fixed: Fixed, gap: float) -> NDArray[np.float64]:
    """Raise each value as far as needed to be `gap` above those that are fixed beneath it."""
    values = values.copy()
    for high, low in reversed(from_the_top(fixed, len(values))):
        values[high] = max(values[high], values[low] + gap)
    return values


def initial_values(start: Grammar, model: Model, lowest: float, spacing: float) -> NDArray[np.float64]:
    """Keep numbers that are on the model's own scale. Of any other grammar, keep only the order."""
    if isinstance(start, Weights) and start.ranks == (model == "stochastic-ot"):
        return np.array(start.values, np.float64)
    levels = np.array(start.hierarchy.without_gaps.levels, np.float64)
    values: NDArray[np.float64] = lowest + spacing * (levels.max() - levels)
    return values
