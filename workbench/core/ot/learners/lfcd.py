"""Low Faithfulness Constraint Demotion (Hayes 2004)."""

from collections.abc import Iterator

from workbench.core.ot.learners.base import Job, Learner
from workbench.core.ot.learners.faithfulness import LowFaithfulness
from workbench.core.ot.steps import Step


class _Lfcd(LowFaithfulness):
    """After markedness and activeness, it favours specificity and then autonomy."""

    def choose(self, active: list[int], unranked: list[int], remaining: int) -> tuple[list[int], str]:
        specific, remark = self.most_specific(active)
        helpers = {each: self._fewest_helpers(each, unranked, remaining) for each in specific}
        stratum = [each for each in specific if helpers[each] == min(helpers.values())]
        if stratum != specific:
            remark += " Those that exclude a loser with the least help from others go first."
        return stratum, f"No markedness constraint can be placed, so some faithfulness must be.{remark}"

    def _fewest_helpers(self, constraint: int, unranked: list[int], remaining: int) -> int:
        """Count the fewest other Ws in any ERC where it has W. Its more general versions are no help."""
        # The ERCs that have at most 0, 1, 2… helpers among the constraints seen so far.
        at_most = [self.work[constraint] & remaining]
        for other in unranked:
            helped = self.ercs.w[other] & at_most[-1]
            if helped and other != constraint and not self.is_special_case(constraint, other):
                at_most = [
                    rows & ~helped | fewer
                    for rows, fewer in zip([*at_most, at_most[-1]], [0, *at_most], strict=True)
                ]
                if at_most[-1] == at_most[-2]:
                    at_most.pop()
        return next(count for count, rows in enumerate(at_most) if rows)


def low_faithfulness_demotion(job: Job) -> Iterator[Step]:
    return _Lfcd(job).run()


LEARNER = Learner(
    name="lfcd",
    title="Low Faithfulness Constraint Demotion",
    summary="Ranks markedness first, then the most specific faithfulness that works with the least help.",
    run=low_faithfulness_demotion,
    uses_families=True,
)
