"""Robust Interpretive Parsing with Constraint Demotion (Tesar & Smolensky, chapter 4).

The learner hears only overt forms. It guesses their hidden structure with its current hierarchy, takes the
guess for the winner, and applies Constraint Demotion if it would itself have said something else. A better
hierarchy gives better guesses, and better guesses give a better hierarchy, though this can also fail.

As in the book, marks within a stratum are pooled, both to parse and to produce, and a run is judged
in the same way. Whether the result holds under every refinement is reported beside that.
"""

from collections.abc import Iterator
from itertools import islice

from workbench.core.options import Option
from workbench.core.ot.hidden.parsing import interpretive_parses
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners.base import ORDER, Job, Learner
from workbench.core.ot.learners.rip_cd_log import RipLog
from workbench.core.ot.pairs import Pair
from workbench.core.ot.problem import Datum
from workbench.core.ot.steps import Step

TRIES = Option(
    "tries", "Tries for each form", "How often one form is parsed and learned from.", 5, low=1, high=100
)
PASSES = Option(
    "passes", "Passes", "How often to go through the data before giving up.", 10, low=1, high=1000
)


def learn_from(log: RipLog, datum: Datum) -> Iterator[Step]:
    """Learn from one overt form, until the hierarchy produces it or the tries run out."""
    for attempt in range(log.job.options[TRIES.name]):
        # Production-directed parsing: what would the learner itself say for this input?
        if not (errors := log.production_errors(log.hierarchy, datum)):
            if attempt == 0:
                yield from log.agreement(datum)
            return
        # Robust interpretive parsing: the best structure for what was heard is taken to be the winner.
        winner = log.break_tie(interpretive_parses(log.problem, log.hierarchy, datum))
        pair = Pair(datum.tableau, winner, loser=log.break_tie(errors))
        # Mark Cancellation, and then Constraint Demotion.
        erc = pair.erc
        if not erc.w:
            yield from log.impasse(datum, pair)
            return
        yield from log.demotion(datum, pair, log.hierarchy.demote(erc.w, erc.l, log.problem.fixed))


def rip_cd(job: Job) -> Iterator[Step]:
    """Go through the overt forms until a whole pass brings no error, or the passes run out."""
    log = RipLog(job)
    most_passes = job.options[PASSES.name] if job.trials is None else None
    for data in islice(job.passes(job.problem.winners), most_passes):
        before, errors, ties = log.hierarchy, log.error_count, log.ties_broken
        for datum in data:
            if not log.spent:
                log.trial += 1
                yield from learn_from(log, datum)
        if log.error_count == errors:
            log.skip_to_end()
            break
        by_chance = job.options[ORDER.name] != "listed" or log.ties_broken > ties
        if job.trials is None and not by_chance and _will_repeat(before, log.hierarchy):
            break
    yield log.conclusion()


def _will_repeat(before: Hierarchy, after: Hierarchy) -> bool:
    """Say whether all that a pass did was to move the lowest constraints down together. The next will too."""
    falls = [new - old for old, new in zip(before.levels, after.levels, strict=True)]
    moved = [level for level, fall in zip(before.levels, falls, strict=True) if fall]
    stayed = [level for level, fall in zip(before.levels, falls, strict=True) if not fall]
    return not moved or (len(set(falls) - {0}) == 1 and min(moved) > max(stayed, default=-1))


LEARNER = Learner(
    name="rip-cd",
    title="RIP/CD",
    summary=(
        "The book’s learner: guesses the hidden structure with its current ranking, then demotes. It "
        "can fail."
    ),
    options=(TRIES, PASSES, ORDER),
    run=rip_cd,
    finds_losers=True,
    hears_overts=True,
    pools=lambda options: True,
)
