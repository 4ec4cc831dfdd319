"""Learning where Gen is searched, so that the tableaux grow on demand.

A learner that finds its own losers asks Gen directly. Any other is run on the candidates known so far.
Gen is then asked what the resulting grammar really says, and if that is something new, the learner is run
again with it listed. Only the last run is shown.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from workbench.core.errors import InputError
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.weights import SEARCHED_SAMPLES, Weights
from workbench.core.ot.hidden.choice import Choice, with_chosen_parses, with_errors
from workbench.core.ot.pairs import Pair
from workbench.core.ot.probing import losers
from workbench.core.ot.problem import Problem
from workbench.core.ot.source import Listed
from workbench.core.ot.steps import Step
from workbench.core.wording import counted, listed

if TYPE_CHECKING:
    from workbench.core.ot.learners.base import Job, Learner

MOST_SUMMED_ARCS = 1_000_000  # in the lattices of all the inputs together
_FIRST_BATCH = 20  # of errors that are listed in one round
# A learner of numbers soon settles if some inputs get their nearest losers at the start.
_ILLUSTRATED_INPUTS, _ILLUSTRATED_ROUNDS = 200, 1
_SAMPLES_IN_A_ROUND, _MOST_SAMPLED_ROUNDS = 4000, 6
_NAMED = 3

PROOF = "That holds against every candidate of Gen."

_PARSES: dict[Choice, str] = {
    "plainest": "",
    "searched": "The plainest parses fit no ranking, so the learner was given others that do.",
    "hopeless": "",
    "unsettled": "Other parses of these forms might fit; the search among them was cut short.",
}


def learn_by_search(learner: "Learner", job: "Job") -> Iterator[Step]:
    heard, remarks = job.problem, []
    if heard.hidden and not learner.hears_overts:
        problem, choice = with_chosen_parses(heard)
        job, remarks = replace(job, problem=problem), [_PARSES[choice]]
    if learner.finds_losers:
        steps = learner.run(job)
    elif learner.sums and _can_sum(job.problem):
        steps = learner.run(replace(job, problem=job.problem.so_far()))
    else:
        steps = _last_run(learner, job, remarks.append)
    for step in steps:
        yield (
            _judged(heard, replace(step, note=" ".join(filter(None, [step.note, *remarks]))))
            if step.outcome
            else step
        )


def _can_sum(problem: Problem) -> bool:
    arcs = 0
    for datum in problem.winners:
        try:
            lattice = problem.sources[datum.tableau].lattice()
        except InputError:
            return False
        if not lattice or (arcs := arcs + len(lattice.sources)) > MOST_SUMMED_ARCS:
            return False
    return True


def _last_run(learner: "Learner", job: "Job", remark: Callable[[str], None]) -> Iterator[Step]:
    problem, rounds = job.problem, 0
    while True:
        rows = problem.with_sources(Listed(each.constraints, each.tableau) for each in problem.sources)
        steps = list(learner.run(replace(job, problem=rows if learner.sums else problem.so_far())))
        grammar, rounds = steps[-1].grammar, rounds + 1
        if grammar.scale.ordinal:
            grown = with_errors(problem, grammar.hierarchy, _FIRST_BATCH * 2**rounds)
        else:
            grown = _with_outputs(problem, grammar, rounds)
        if grown is problem:
            break
        problem = grown
    if grammar.samples(1):
        candidates = counted(sum(map(len, problem.tableaux)), "candidate")
        cause = "Gen is too large here to sum over, so the" if learner.sums else "The"
        remark(f"{cause} frequencies are shares among {candidates} that a search found for this grammar.")
    for step in steps:
        if step.grammar.scale.ordinal and job.measured:  # The rows so far would flatter the earlier steps.
            judged = job.problem if step.outcome else job.gauge
            step = replace(step, right=judged.share_right(step.grammar.hierarchy))
        yield step


def _with_outputs(problem: Problem, grammar: Grammar, rounds: int) -> Problem:
    """List what a grammar of numbers says. Noise always turns up something new, so it gets only a few rounds."""
    assert isinstance(grammar, Weights)
    count = min(_SAMPLES_IN_A_ROUND // len(problem.winners), 2 * SEARCHED_SAMPLES)
    samples = grammar.samples(count if rounds <= _MOST_SAMPLED_ROUNDS else 0)
    sources = list(problem.sources)
    for place, datum in enumerate(problem.winners):
        source, overts = sources[datum.tableau], problem.overts(datum.tableau)
        if rounds <= _ILLUSTRATED_ROUNDS and place < _ILLUSTRATED_INPUTS:
            source = source.including(losers(source, [problem.parse(datum)], grammar.hierarchy.order))
        found = [source.cheapest(grammar.costs, overt)[0] for overt in overts] + source.cheapest(
            grammar.costs
        )
        sources[datum.tableau] = source.including(
            [*found, *(source.cheapest(each, most=1)[0] for each in samples)]
        )
    return problem.with_sources(sources) if sources != list(problem.sources) else problem


def _judged(problem: Problem, last: Step) -> Step:
    """A grammar is not right if Gen cannot build some of the data, or if something unheard ties with them."""
    assert last.outcome
    ties = list(_ties(problem, last.grammar)) if last.outcome.converged else []
    if not ties and not problem.beyond_gen:
        proved = (
            last.outcome.converged
            and last.grammar.scale.ordinal
            and not last.outcome.details.get("depends_on_pooling")
        )
        return replace(last, note=f"{last.note} {PROOF}") if proved else last
    findings, details = [], dict(last.outcome.details)
    if ties:
        details["ties"] = list(map(problem.describe, ties))
        tied = [f"{each.winner.overt} and {each.loser.overt}" for each in ties[:1]]
        more = f" The same goes for {counted(len(ties) - 1, 'more form')}." if ties[1:] else ""
        findings.append(
            f"Nothing decides between {tied[0]}: they have the same marks.{more} Add a constraint that does."
        )
    if problem.beyond_gen:
        details["beyond_gen"] = [{"input": input, "form": form} for input, form in problem.beyond_gen]
        forms = listed([form for _, form in problem.beyond_gen], most=_NAMED)
        findings.append(f"Gen does not build {forms}, so no grammar gives all the data.")
    rest = "Otherwise the data come out right." if last.outcome.converged else last.note
    outcome = replace(last.outcome, converged=False, details=details)
    step = replace(last, note=" ".join([*findings, rest]), outcome=outcome)
    return replace(step, tableau=ties[0].tableau, pair=ties[0]) if ties else step


def _ties(problem: Problem, grammar: Grammar) -> Iterator[Pair]:
    for datum in problem.winners if problem.hidden else ():
        source, heard = problem.sources[datum.tableau], problem.overts(datum.tableau)
        optima = source.cheapest(grammar.costs)
        if len(optima) > 1:
            winner = source.cheapest(grammar.costs, datum.form)[0]
            unheard = (each for each in optima if each.overt not in heard and each.marks == winner.marks)
            if loser := next(unheard, None):
                yield Pair(datum.tableau, winner, loser)
