"""Learning where Gen is searched, so that the tableaux grow on demand.

A learner that finds its own losers asks Gen directly. Any other is run on the candidates known so far.
Gen is then asked what the resulting grammar really says, and if that is something new, the learner is run
again with it listed. Only the last run is shown.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

from workbench.core.errors import InputError
from workbench.core.ot.erc import rank
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.hidden.choice import Choice, with_chosen_parses, with_errors
from workbench.core.ot.hierarchy import Costs
from workbench.core.ot.learners.proof import judged
from workbench.core.ot.probing import losers
from workbench.core.ot.problem import Problem
from workbench.core.ot.source import FEW_TIES, Listed
from workbench.core.ot.steps import Step
from workbench.core.wording import counted

if TYPE_CHECKING:
    from workbench.core.ot.learners.base import Job, Learner

MOST_SUMMED_ARCS = 1_000_000  # in the lattices of all the inputs together
_FIRST_BATCH = 20  # of errors that are listed in one round
_ILLUSTRATED_INPUTS = 20  # A learner of numbers settles sooner if so many get their nearest losers at once.
# Noise always turns up something new, so it gets only a few rounds, each of so many evaluations.
_NOISY_ROUNDS, _EVALUATIONS_IN_A_ROUND, _MOST_SAMPLES = 3, 1600, 40

_PARSES: dict[Choice, str] = {
    "searched": "The plainest parses fit no ranking, so the learner was given others that do.",
    "unsettled": "Other parses of these forms might fit; the search among them was cut short.",
}


def learn_by_search(learner: "Learner", job: "Job") -> Iterator[Step]:
    heard, remark = job.problem, ""
    if heard.hidden and not learner.hears_overts:
        problem, choice = with_chosen_parses(heard)
        job, remark = replace(job, problem=problem), _PARSES.get(choice, "")
    if learner.finds_losers:
        steps = learner.run(job)
    elif learner.sums and can_sum(job.problem):
        steps = learner.run(replace(job, problem=job.problem.so_far()))
    else:
        steps = _last_run(learner, job)
    for step in steps:
        yield judged(heard, step, remark) if step.outcome else step


def can_sum(problem: Problem) -> bool:
    """Say whether the lattices of all the inputs are small enough for MaxEnt to sum over."""
    arcs, inputs = 0, len(problem.winners)
    for done, datum in enumerate(problem.winners, 1):
        try:
            lattice = problem.sources[datum.tableau].lattice()
        except InputError:
            return False
        arcs += len(lattice.sources) if lattice else MOST_SUMMED_ARCS + 1
        # The projection errs low, and may pass the limit twice over, since the first inputs may be long ones.
        projected = arcs * inputs / (done + 2)
        if arcs > MOST_SUMMED_ARCS or projected > 2 * MOST_SUMMED_ARCS:
            return False
    return True


def _last_run(learner: "Learner", job: "Job") -> Iterator[Step]:
    problem, noisy_rounds = job.problem, 0
    for rounds in count():
        # A learner that would sum over Gen, and cannot, is to take the rows for all that there is.
        rows = problem.with_sources(Listed(each.constraints, each.tableau) for each in problem.sources)
        *steps, last = learner.run(replace(job, problem=rows if learner.sums else problem.so_far()))
        grammar = last.grammar
        if grammar.scale.ordinal:
            grown = with_errors(problem, grammar.hierarchy, _FIRST_BATCH * 2**rounds)
        else:
            grown = _with_optima(problem if rounds else _illustrated(problem), grammar)
            if grown is problem and (noisy_rounds := noisy_rounds + 1) <= _NOISY_ROUNDS:
                samples = min(_EVALUATIONS_IN_A_ROUND // len(problem.winners), _MOST_SAMPLES)
                grown = _with_cheapest(problem, grammar.samples(samples), 1)
        if grown is problem:
            break
        problem = grown
    for step in steps:
        # A ranking is measured again on all of Gen, since the listed rows alone would flatter it.
        measured = step.grammar.scale.ordinal and job.measured
        yield replace(step, right=job.gauge.share_right(step.grammar.hierarchy)) if measured else step
    if grammar.samples(1):
        candidates = counted(sum(map(len, problem.tableaux)), "candidate")
        opening = "Gen is too large here to sum over, so the" if learner.sums else "The"
        last = replace(
            last,
            note=f"{last.note} {opening} frequencies are shares "
            f"among the {candidates} that were found to matter.",
        )
    yield last


def _illustrated(problem: Problem) -> Problem:
    """List the nearest losers of the first inputs, under a ranking that fits the data if there is one."""
    sources = list(problem.sources)
    ranking = rank(problem.ercs + problem.fixed_ercs) or rank(problem.fixed_ercs)
    assert ranking
    for datum in problem.winners[:_ILLUSTRATED_INPUTS]:
        source = sources[datum.tableau]
        sources[datum.tableau] = source.including(
            losers(source, source.cheapest(ranking.refined.costs, most=1), ranking.order)
        )
    return problem.with_sources(sources)


def _with_optima(problem: Problem, grammar: Grammar) -> Problem:
    """List what a grammar of numbers says without its noise, and how it parses what was heard."""
    sources = [
        source.including(source.cheapest(grammar.costs, overt)[0] for overt in problem.overts(index))
        for index, source in enumerate(problem.sources)
    ]
    return _with_cheapest(problem.with_sources(sources), [grammar.costs], FEW_TIES)


def _with_cheapest(problem: Problem, samples: Sequence[Costs], most: int) -> Problem:
    sources = list(problem.sources)
    for costs in samples:  # Searches under the same weights share much of their work.
        for index in (datum.tableau for datum in problem.winners):
            sources[index] = sources[index].including(sources[index].cheapest(costs, most=most))
    return problem.with_sources(sources)
