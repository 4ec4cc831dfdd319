"""The Inconsistency Detection Learner (Tesar 2004)."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from workbench.core.ot import narration
from workbench.core.ot.hidden.hypotheses import (
    MOST_HYPOTHESES,
    Backtracker,
    Hearing,
    TooManyHypothesesError,
    detect,
)
from workbench.core.ot.hidden.overt import focus, mistake
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners.base import ORDER, Job, Learner, Log
from workbench.core.ot.problem import Datum
from workbench.core.ot.steps import Outcome, Step
from workbench.core.wording import counted, listed

SHOWN_HYPOTHESES = 50
_NAMED_IN_A_CONFLICT, _NAMED_PARSES = 6, 3


def _counted(hypotheses: int) -> str:
    return counted(hypotheses, "hypothesis", "hypotheses")


def _shown(hearing: Hearing) -> tuple[Hierarchy, ...]:
    return tuple(each.hierarchy for each in hearing.after[:SHOWN_HYPOTHESES])


def _split(log: Log, hearing: Hearing) -> Step:
    """Make the step in which the hypotheses that erred try each parse of the datum."""
    problem, (datum, before, after, erring) = log.problem, hearing
    old = set(map(id, before))
    new = [each for each in after if id(each) not in old]
    rows = list(dict.fromkeys(each.commitments[-1][1] for each in new))
    tried = len(erring) * len(datum.parses)
    who = "The one hypothesis" if len(before) == 1 else f"{len(erring):,} of {_counted(len(before))}"
    kept = listed([problem.tableaux[datum.tableau].forms[row] for row in rows], most=_NAMED_PARSES)
    note = (
        f"Heard {datum.form}. {who} could say something else, so "
        f"{'it tries' if len(erring) == 1 else 'each tries'} "
        + (f"all {len(datum.parses)} parses. " if len(datum.parses) > 1 else "the only parse. ")
        + (f"A ranking can be found for {kept}. " if new else "")
        + (f"Inconsistency rules out {tried - len(new):,} of {tried:,}. " if 1 < tried > len(new) else "")
        + f"That leaves {_counted(len(after))}."
    )
    pair = mistake(problem, erring[0].hierarchy, datum, rows[0] if rows else None)
    return log.update(after[0].hierarchy, note, pair, **focus(problem, datum), hypotheses=_shown(hearing))


def _extinction(log: Log, last: Datum) -> Step:
    """Make the last step of a run in which no hypothesis survived."""
    problem = log.problem
    if not problem.ambiguous:
        pairs, _ = problem.conflict()
        return log.contradiction(pairs)
    conflict = list(problem.winners)
    with suppress(TooManyHypothesesError):
        conflict = Backtracker(problem).conflict(problem.winners)
    forms = narration.forms(conflict, _NAMED_IN_A_CONFLICT)
    note = (
        f"No ranking fits: after {last.form} no hypothesis is left. However "
        f"{'they are' if conflict[1:] else 'it is'} "
        f"parsed, no ranking{' that keeps the fixed rankings' if problem.fixed else ''} produces {forms}"
        f"{' together' if conflict[1:] else ''}. The learner best-fit finds the nearest ranking."
    )
    outcome = Outcome(False, (), {"conflict": problem.describe_data(conflict)})
    return log.step(note, mistake(problem, log.hierarchy, last), **focus(problem, last), outcome=outcome)


def inconsistency_detection(job: Job) -> Iterator[Step]:
    """Keep a hypothesis for every consistent way of parsing the forms heard so far."""
    log, problem = Log(job), job.problem
    shown: tuple[Hierarchy, ...] = (log.hierarchy,)
    alive = most = 1
    hearings = detect(problem, job.passes(problem.winners), log.hierarchy)
    try:
        while not log.spent and (hearing := next(hearings, None)):
            log.trial += 1
            if not hearing.after:
                yield _extinction(log, hearing.datum)
                return
            shown, alive, most = _shown(hearing), len(hearing.after), max(most, len(hearing.after))
            if hearing.erring:
                yield _split(log, hearing)
            log.hierarchy = shown[0]
            if not hearing.erring and log.detailed:
                note = f"Heard {hearing.datum.form}, which every hypothesis already produces."
                yield log.step(note, **focus(problem, hearing.datum), hypotheses=shown)
    except TooManyHypothesesError:
        remark = (
            f"The search was cut short at {_counted(MOST_HYPOTHESES)}; try best-fit, or put simple "
            "forms first."
        )
    else:
        log.skip_to_end()
        remark = f"{_counted(alive)} remain, and the first is shown." if alive > 1 else ""
    yield replace(log.verdict(remark, hypotheses=alive, most_hypotheses=most), hypotheses=shown)


LEARNER = Learner(
    name="idl",
    title="Inconsistency Detection",
    summary="Tries every parse of an overt form, and drops the hypotheses that contradict themselves.",
    options=(ORDER,),
    run=inconsistency_detection,
    hears_overts=True,
)
