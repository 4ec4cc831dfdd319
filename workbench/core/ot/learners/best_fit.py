"""The ranking that gets the most data right, with its exceptions."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from workbench.core.options import Option
from workbench.core.ot import narration
from workbench.core.ot.bits import first
from workbench.core.ot.erc import Ercs, recursive_demotion
from workbench.core.ot.hidden.hypotheses import Backtracker, TooManyHypothesesError
from workbench.core.ot.hidden.overt import focus, mistake
from workbench.core.ot.hidden.ranking_search import Search
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners.base import Job, Learner, Log
from workbench.core.ot.pairs import Pair, winning_conditions
from workbench.core.ot.problem import Datum, Problem
from workbench.core.ot.steps import Outcome, Step
from workbench.core.wording import agreeing, counted

EFFORT = Option(
    "effort",
    "Search effort",
    "How long to search before settling for the best ranking so far. A unit is very roughly a second.",
    10.0,
    high=100_000,
)
_MARKS_A_UNIT = 1e8
_BACKTRACKING_SHARE = 1 / 3  # of the effort
_SHOWN_EXCEPTIONS, _NAMED_EXCEPTIONS = 50, 4


def _tokens(count: float) -> str:
    return f"{count:,.0f}" if count == round(count) else f"{count:,.6g}"


def _search(job: Job, problem: Problem) -> Search:
    search, effort = Search(problem, job.seed), job.options[EFFORT.name] * _MARKS_A_UNIT
    search.offer(job.start.hierarchy.order)
    if problem.ambiguous:
        # No ranking beats one that gives each input its commonest form, and this finds one soonest.
        with suppress(TooManyHypothesesError):
            simplest_first = sorted(problem.winners, key=lambda each: len(each.parses))
            if hierarchy := Backtracker(problem, effort * _BACKTRACKING_SHARE).fit(simplest_first):
                search.offer(hierarchy.order)
    search.run(effort)
    return search


def _strata(log: Log, search: Search) -> Iterator[Step]:
    """Rank afresh from the parses that the best ranking gets right, keeping only what they require."""
    problem, rows = log.problem, search.winners(search.best_order)
    rows = rows[search.gains[rows] > 0]
    winners = list(zip(search.tableau_of_row[rows].tolist(), search.places[rows].tolist(), strict=True))
    conditions = [winning_conditions(problem.tableaux[tableau], row) for tableau, row in winners]
    ercs = Ercs.joined([*conditions, problem.fixed_ercs])
    strata: list[list[int]] = []
    for stratum, unranked, explained, _ in recursive_demotion(ercs):
        strata.append(stratum)
        hierarchy = Hierarchy.of([*strata, unranked]).respecting(problem.fixed)
        if not unranked:
            log.hierarchy = hierarchy
            return
        note = (
            f"Stratum {len(strata)} takes {narration.names(problem, stratum)}, which never "
            f"{agreeing(stratum, 'prefer')} a remaining rival to a form that is kept."
        )
        pair = _pair(problem, winners, first(explained))
        if pair is None:
            yield log.update(hierarchy, note)
            continue
        note += f" So {pair.winner.form} now beats {pair.loser.form}."
        yield log.update(hierarchy, note, pair, heard=pair.winner.overt if problem.hidden else "")


def _pair(problem: Problem, winners: list[tuple[int, int]], index: int) -> Pair | None:
    """Return the pair behind an ERC, unless it is a fixed ranking."""
    for tableau, row in winners:
        if 0 <= index < len(problem.tableaux[tableau]):
            return problem.pair_at(tableau, row, index)
        index -= len(problem.tableaux[tableau])
    return None


def _exception(log: Log, datum: Datum) -> Step:
    problem, pair = log.problem, mistake(log.problem, log.hierarchy, datum)
    assert pair
    tableau = problem.tableaux[datum.tableau]
    note = (
        f"An exception: {datum.form}, with frequency {_tokens(datum.frequency)}. "
        f"For {tableau.input} the ranking gives {pair.loser.form}."
    )
    return log.step(note, pair, **focus(problem, datum))


def best_fit(job: Job) -> Iterator[Step]:
    """Search for the best ranking, build it again stratum by stratum, and then show its exceptions."""
    log, problem = Log(job), job.problem
    heard = problem if job.trials is None else problem.sampled(job.trials)
    log.trial = len(problem.data) if job.trials is None else job.trials
    if not heard.data:
        yield log.verdict()
        return
    search, total = _search(job, heard), sum(each.frequency for each in heard.data)
    right = float(search.gains[search.winners(search.best_order)].sum())
    gap = 0.0 if search.exact else search.best_loss - search.least_loss
    share = f"{_tokens(right)} of {_tokens(total)} tokens right"
    found = "a parse for each form it keeps" if problem.ambiguous else "the forms it keeps"
    yield log.step(
        f"The search found a ranking that gets {share}. It is now built from the top, from {found}."
    )
    yield from _strata(log, search)
    details: dict[str, Any] = {
        "exact": search.exact,
        "gap": gap,
        "tokens_right": right,
        "tokens": total,
        "states": search.states,
    }
    if not (wrong := sorted(problem.wrong(log.hierarchy), key=lambda each: -each.frequency)):
        yield log.verdict(**details)
        return
    for datum in wrong[:_SHOWN_EXCEPTIONS] if job.watched else []:
        yield _exception(log, datum)
    if heard is not problem:  # What is best for the tokens heard need not be best for all the data.
        yield log.verdict(f"Of those heard, it gets {share}.", **details)
        return
    listing = f"{counted(len(wrong), 'exception')}: {narration.forms(wrong, _NAMED_EXCEPTIONS)}"
    if search.exact:
        note = f"No ranking fits all the data. This one gets {share}, and none does better. It has {listing}."
    else:
        note = (
            f"The search was cut short. This ranking gets {share}, and the best gets at most "
            f"{_tokens(gap)} more; "
            f"a higher effort may close the gap. It has {listing}."
        )
    pair = mistake(problem, log.hierarchy, wrong[0])
    yield log.step(note, pair, **focus(problem, wrong[0]), outcome=Outcome(False, (), details))


LEARNER = Learner(
    name="best-fit",
    title="Best fit",
    summary="Searches for the ranking that gets the most data right, and lists the exceptions.",
    options=(EFFORT,),
    run=best_fit,
    hears_overts=True,
)
