"""What a ranking makes of an input that has a derivation."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from workbench.core.ot.derivations.derivation import Derivation, derive, other_outcomes
from workbench.core.ot.derivations.stage import Derived, sounds_like
from workbench.core.ot.grammars.base import Evaluation
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.tableau import Candidate, Tableau
from workbench.core.ot.violations import Indices


class Outputs(Evaluation):
    """Its rows are the attested forms and the outputs. The tableaux that decide are in its `derivation`.

    An output has the markedness of its last stage, and the faithfulness of all the stages on its way.
    """

    derivation: Derivation

    def __init__(self, source: Derived, hierarchies: Sequence[Hierarchy]) -> None:
        self.derivation = derivation = derive(source.first(), hierarchies)
        others, self._undecided = (
            ([], False)
            if derivation.stopped
            else other_outcomes(derivation, hierarchies, source.most_outcomes)
        )
        faithfulness = np.array([each.family == "faithfulness" for each in source.constraints], np.bool_)
        rows, self._optimal = source.tableau.candidates, list[int]()
        for output in (
            *(_with_earlier_marks(derivation, each, faithfulness) for each in derivation.outputs),
            *others,
        ):
            attested = (row for row, each in enumerate(rows) if sounds_like(output, each.form))
            row = next((each for each in attested if each not in self._optimal), len(rows))
            rows[row : row + 1] = [output]
            self._optimal.append(row)
        super().__init__(replace(source, tableau=Tableau.listing(source.tableau.input, rows)), hierarchies[0])

    def _order(self) -> Indices:
        return np.array(
            [*self._optimal, *(each for each in range(len(self.tableau)) if each not in self._optimal)]
        )

    @cached_property
    def optimal(self) -> list[int]:
        return self._optimal

    @property
    def undecided(self) -> bool:
        return self._undecided

    @property
    def remark(self) -> str:
        return self.derivation.stopped


def _with_earlier_marks(
    derivation: Derivation, output: Candidate, faithfulness: np.typing.NDArray[np.bool_]
) -> Candidate:
    """Add to an output's marks the faithfulness marks of the earlier stages on a shortest way to it."""
    last = next(
        stage
        for stage, optima in derivation.stages.items()
        if output in optima and not stage.following(output)
    )
    earlier = sum(np.array(optimum.marks) for _, optimum in derivation.arrivals[last])
    return output._replace(marks=tuple((output.marks + earlier * faithfulness).tolist()))
