"""What a learner is given, and the bookkeeping that the ranking learners share."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeVar

from workbench.core.document import LearnerInfo
from workbench.core.errors import InputError
from workbench.core.options import Option
from workbench.core.ot import narration
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.pairs import Pair
from workbench.core.ot.problem import Problem
from workbench.core.ot.steps import Outcome, Step
from workbench.core.wording import counted

Item = TypeVar("Item")

# Data that teach nothing are always counted, but get a stop on the timeline only early in a run,
# and only a few in a row.
DETAILED_STEPS = 500
UNINFORMATIVE_IN_A_ROW = 3
GAUGED_DATA = 100

ORDER = Option(
    "order",
    "Order of the data",
    "Whether the data come as listed, or are shuffled by the seed on every pass.",
    "listed",
    {"listed": "As listed", "shuffled": "Shuffled"},
)


@dataclass(frozen=True)
class Job:
    problem: Problem
    start: Grammar  # respects the fixed rankings
    # A checked value for each of the learner's options.
    options: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 0
    trials: int | None = None
    lesson: tuple[Pair, ...] = ()  # pairs chosen by hand, which `cd` takes first
    watched: bool = True  # False: only the last step will be looked at
    plotted: bool = True  # False: only the last step's share of right data will be looked at

    @property
    def measured(self) -> bool:
        """This is true if each step should say what share of the data its grammar gets right."""
        return self.watched and self.plotted

    @cached_property
    def gauge(self) -> Problem:
        """The steps before the last are measured on this. If each datum takes a search, it has only some."""
        problem = self.problem
        if problem.lists_contenders or len(problem.data) <= GAUGED_DATA:
            return problem
        return problem.attesting(sorted(random.Random(0).sample(problem.data, GAUGED_DATA)))

    @cached_property
    def heard(self) -> Problem:
        """A learner that takes its winners all at once hears only as many as there are trials."""
        if self.trials is None or self.trials >= len(self.problem.winners):
            return self.problem
        return self.problem.attesting(self.problem.winners[: self.trials])

    def require_structure(self) -> None:
        if self.problem.ambiguous:
            raise InputError(
                "these data are overt forms with several parses, and this learner needs full structures; "
                "choose rip-cd, idl or best-fit"
            )

    def passes(self, data: Sequence[Item]) -> Iterator[list[Item]]:
        """Yield the data over and over, in the order that the options ask for."""
        shuffler, data = random.Random(self.seed), list(data)
        while True:
            yield shuffler.sample(data, len(data)) if self.options[ORDER.name] == "shuffled" else data


@dataclass(frozen=True, kw_only=True)
class Learner(LearnerInfo):
    """`run` yields a step for each stop on the timeline, and the last one has an outcome."""

    run: Callable[[Job], Iterator[Step]]
    finds_losers: bool = False  # it asks the sources for losers as it goes, and needs none to be listed
    hears_overts: bool = False  # where Gen is searched, it is left to find the parses of overt forms itself
    sums: bool = False  # it sums over all of Gen
    bounded: bool = False  # theorems 3.13 and 3.15 bound its updates
    pools: Callable[[Mapping[str, Any]], bool] = lambda options: False  # it adds up the marks in a stratum
    uses_families: bool = False  # its result depends on which constraints are faithfulness
    finds: Literal["", "lexicon", "constraints"] = ""  # beside a ranking; it finds constraints with a lexicon

    def learn(self, job: Job) -> Iterator[Step]:
        if self.finds or job.problem.lists_contenders or job.problem.derives:
            return self.run(job)
        from workbench.core.ot.learners.growing import learn_by_search

        return learn_by_search(self, job)


class Log:
    """A ranking learner's current hierarchy and counts, from which it makes its steps."""

    def __init__(self, job: Job) -> None:
        self.job, self.problem = job, job.problem
        self.hierarchy = job.start.hierarchy
        self.trial = self.updates = self._steps = self._uninformative = 0

    @property
    def spent(self) -> bool:
        """This is true once as many data have been presented as were asked for."""
        return self.job.trials is not None and self.trial >= self.job.trials

    @property
    def detailed(self) -> bool:
        """This is true while a datum that teaches nothing should still get a step."""
        return (
            self.job.watched and self._steps < DETAILED_STEPS and self._uninformative < UNINFORMATIVE_IN_A_ROW
        )

    def share_right(self, problem: Problem) -> float:
        return problem.share_right(self.hierarchy)

    def step(self, note: str, pair: Pair | None = None, **more: Any) -> Step:
        judged = self.problem if "outcome" in more else self.job.gauge if self.job.measured else None
        right = self.share_right(judged) if judged else 0.0
        self._steps += 1
        self._uninformative = 0 if more.get("informative") else self._uninformative + 1
        if pair:
            more["tableau"] = pair.tableau
        return Step(Ranking(self.hierarchy), note, self.trial, self.updates, right, pair=pair, **more)

    def update(self, hierarchy: Hierarchy, note: str, pair: Pair | None = None, **more: Any) -> Step:
        self.hierarchy = hierarchy
        self.updates += 1
        return self.step(note, pair, informative=True, **more)

    def contradiction(self, pairs: Sequence[Pair], **details: Any) -> Step:
        """Make the last step of a run whose pairs no ranking satisfies."""
        places, with_fixed = self.problem.conflict_among(pairs)
        conflict = tuple(pairs[each] for each in places)
        note = narration.conflict(self.problem, conflict, with_fixed=with_fixed)
        return self.step(note, conflict[-1], outcome=Outcome(False, conflict, details))

    def verdict(self, remark: str = "", **details: Any) -> Step:
        """Make the last step of any other run. It judges the hierarchy afresh, under every refinement."""
        problem = self.problem
        wrong = problem.wrong(self.hierarchy)
        effort = counted(self.updates, "update")
        if not wrong:
            claim = f"Learned after {effort}: all the data come out right, however each stratum is ordered."
            note = narration.success(problem, claim)
        else:
            forms = narration.forms(wrong)
            note = f"Stopped after {effort}. Not right under every ordering of the strata: {forms}."
            if problem.varies:
                note += f" {narration.NO_VARIATION}"
        note += narration.reservations(problem)
        last = self.step(f"{note} {remark}".strip(), outcome=Outcome(not wrong, (), details))
        return replace(last, tableau=wrong[0].tableau) if wrong else last

    def skip_to_end(self) -> None:
        """Once a whole pass has taught nothing, the remaining trials cannot either."""
        self.trial = max(self.trial, self.job.trials or 0)
