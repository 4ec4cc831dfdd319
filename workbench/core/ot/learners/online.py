"""Learning from one winner-loser pair at a time, as CD, EDCD and MRCD all do."""

from workbench.core.ot import narration
from workbench.core.ot.erc import rank
from workbench.core.ot.learners.base import Job, Log
from workbench.core.ot.pairs import Pair
from workbench.core.ot.steps import Step
from workbench.core.wording import counted


class PairLog(Log):
    """This log also remembers the informative pairs.

    In the book only the hierarchy is remembered, so contradictory data make the learner demote for
    ever. Here the memory ends such a run, and has no say in where CD puts a constraint.
    """

    def __init__(self, job: Job) -> None:
        job.require_structure()
        super().__init__(job)
        self.pairs: list[Pair] = []
        self.ercs = job.problem.fixed_ercs
        self._satisfying = rank(self.ercs)  # a hierarchy that satisfies them all

    def demote(self, pair: Pair) -> Step:
        """Apply Constraint Demotion to an informative pair. The step has an outcome if no ranking fits."""
        erc = pair.erc
        self.pairs.append(pair)
        self.ercs = self.ercs.plus(erc)
        if not (self._satisfying and erc.holds(self._satisfying)):
            self._satisfying = rank(self.ercs)
        if self._satisfying is None:
            return self.contradiction(self.pairs)
        after = self.hierarchy.demote(erc.w, erc.l, self.problem.fixed)
        return self.update(after, narration.demotion(self.problem, pair, self.hierarchy, after), pair)

    def rerank(self, pair: Pair) -> Step:
        """Apply Recursive Constraint Demotion to this pair and all the earlier ones."""
        self.pairs.append(pair)
        self.ercs = self.ercs.plus(pair.erc)
        if (after := rank(self.ercs)) is None:
            return self.contradiction(self.pairs)
        note = (
            f"{narration.requirement(self.problem, pair)} The pair joins the list, and the constraints are "
            f"ranked afresh from {counted(len(self.pairs), 'pair')}."
        )
        return self.update(after, note, pair)
