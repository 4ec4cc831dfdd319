"""Weights over words that have no input."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from workbench.core.ot.evaluation.harmony import harmonies
from workbench.core.ot.grammars.base import Evaluation
from workbench.core.ot.grammars.weights import Model, Weights
from workbench.core.ot.source import Source
from workbench.core.ot.violations import Floats, Indices


@dataclass(frozen=True)
class Phonotactics(Weights):
    model: Model = "maxent"
    # By its definition, how many marks of each constraint the grammar expected before that had a weight.
    expected: Mapping[str, float] = field(default_factory=dict, hash=False)

    def evaluate(self, source: Source, *, pool: bool = False, noise: bool = True) -> Evaluation:
        return _Scores(source, self)

    def illustrated(self, source: Source, overts: object = ()) -> Source:
        return source


class _Scores(Evaluation):
    """The words of a tableau are set side by side, but are not rivals. None of them wins."""

    competes = False

    def __init__(self, source: Source, grammar: Phonotactics) -> None:
        super().__init__(source, grammar.hierarchy)
        self._grammar, self.values = grammar, grammar.values

    @cached_property
    def harmonies(self) -> Floats:
        return harmonies(self.tableau.violations, self._grammar.vector)

    def _order(self) -> Indices:
        return np.arange(len(self.tableau))

    @property
    def optimal(self) -> list[int]:
        return []
