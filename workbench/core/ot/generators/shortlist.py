"""The source of a generated system whose candidates are too many to list."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.core.ot.evaluation.harmony import harmonies
from workbench.core.ot.evaluation.lattice import Lattice
from workbench.core.ot.evaluation.path_sums import PathSums
from workbench.core.ot.source import Listed
from workbench.core.ot.violations import Floats


@dataclass(eq=False)
class Shortlist(Listed):
    """Its tableau lists only the candidates that can be optimal, so a sum over all asks the generator."""

    # Given an input, this gives all its candidates or, if an overt form is given too, all its parses.
    lattice_of: Callable[[str, str], Lattice]

    @property
    def complete(self) -> bool:
        return False

    def lattice(self, overt: str = "") -> Lattice:
        return self.lattice_of(self.tableau.input, overt)

    def shares(self, weights: Floats) -> Floats:
        log_total = PathSums([self.lattice()]).logs(weights)
        return np.exp(harmonies(self.tableau.violations, weights) - log_total)

    def overt_shares(self, weights: Floats, overts: Sequence[str]) -> list[float]:
        log_total, *logs = PathSums([self.lattice(overt) for overt in ("", *overts)]).logs(weights).tolist()
        return [math.exp(each - log_total) if log_total < math.inf else 0.0 for each in logs]
