"""The learner for a project that has derivations. It hears only inputs and outputs."""

from collections.abc import Iterator, Sequence
from typing import Any

from workbench.core.ot import narration
from workbench.core.ot.derivations import wording
from workbench.core.ot.derivations.derivation import derive, forms_along, written
from workbench.core.ot.derivations.fitting import SECONDS, Fit, fitting
from workbench.core.ot.derivations.search import Tried, Word, words_of
from workbench.core.ot.grammars.stratal import ranking_of
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.induction.effort import Effort, effort_option
from workbench.core.ot.learners.base import Job, Learner
from workbench.core.ot.problem import Problem
from workbench.core.ot.steps import Outcome, Step
from workbench.core.wording import counted, listed

EFFORT = effort_option(SECONDS)
_SHOWN_TRIES = 60  # Past these, only a try that gets further than any before has a step.


def _missed(words: Sequence[Word], hierarchies: Sequence[Hierarchy]) -> list[Word]:
    return [each for each in words if not each.is_derived(derive(each.source.first(), hierarchies))]


def _share_right(words: Sequence[Word], missed: Sequence[Word]) -> float:
    return 1 - sum(each.datum.frequency for each in missed) / sum(each.datum.frequency for each in words)


def _told(problem: Problem, tried: Tried, before: Sequence[Hierarchy]) -> str:
    word, hypothesis, derivation, stays = tried
    input, form = word.source.tableau.input, word.datum.form
    if stays:
        moved = hypothesis.hierarchies[0].fallen_from(before[0]) or hypothesis.hierarchies[0].strata[-1]
        return (
            f"By whatever steps {form} is reached, no further change may improve on it. "
            f"That moves {narration.names(problem, moved)}."
        )
    if not derivation:
        if not hypothesis.words:
            return f"No derivation of {form} is left to try in this way."
        latest = hypothesis.words[-1].datum.form
        return f"No derivation of {form} fits those chosen so far, so the learner goes back to {latest}."
    said = listed([each.overt for each in derive(word.source.first(), before).outputs], "or") or "nothing"
    opening = f"/{input}/ gave {said}, and should give {form}. " if said != form else ""
    return f"{opening}The learner tries {written(input, derivation)}, and ranks for each of its tableaux."


def learn_derivations(job: Job) -> Iterator[Step]:
    problem, updates, furthest = job.heard, 0, 0
    work = fitting(problem, Effort(job.options[EFFORT.name]))
    before = job.start.hierarchies(len(problem.levels))
    gauge, trial = words_of(job.gauge), 0
    while True:
        try:
            tried = next(work)
        except StopIteration as end:
            yield _verdict(job.problem, end.value, trial, updates)
            return
        hierarchies, depth = tried.hypothesis.hierarchies, len(tried.hypothesis.words)
        informative = bool(tried.derivation) or tried.stays
        trial, updates = trial + 1, updates + informative
        if job.watched and (trial <= _SHOWN_TRIES or depth > furthest):
            right = _share_right(gauge, _missed(gauge, hierarchies)) if job.measured else 0.0
            note = _told(problem, tried, before)
            yield Step(
                ranking_of(hierarchies), note, trial, updates, right, informative, tried.word.datum.tableau
            )
        before, furthest = hierarchies, max(furthest, depth)


def _verdict(problem: Problem, fit: Fit, trial: int, updates: int) -> Step:
    words, hierarchies = sorted(words_of(problem), key=lambda each: each.datum), fit.hypothesis.hierarchies
    derivations = {each: derive(each.source.first(), hierarchies) for each in words}
    missed = [each for each in words if not each.is_derived(derivations[each])]
    details: dict[str, Any] = {
        "derivations": [
            {"input": (input := word.source.tableau.input), "derivation": forms_along(input, branch)}
            for word, derivation in derivations.items()
            if (branch := next(derivation.branches(), None))
        ],
        "cut_short": fit.verdict == "unsettled",
    }
    sentences = [wording.verdict(problem, fit)]
    ties = [
        {"input": word.source.tableau.input, "winner": word.datum.form, "loser": output.overt}
        for word in missed
        for output in derivations[word].outputs
        if fit.verdict == "ties" and not word.is_attested(output)
    ]
    if ties:
        details["ties"] = ties
        sentences.insert(
            0, "Nothing decides between {winner} and {loser}: their derivations tie.".format(**ties[0])
        )
    elif fit.conflict:
        details["conflict"] = problem.describe_data(each.datum for each in fit.conflict)
    elif fit.verdict == "fits" and problem.levels:
        details["moves"], details["fewest_moves"] = (
            wording.move_records(problem.constraints, fit.hypothesis.moves),
            fit.least,
        )
    grammar = ranking_of(hierarchies)
    if wrong := grammar.wrong(problem):
        details["exceptions"] = problem.describe_data(wrong)
    if fit.verdict == "fits" and wrong:
        sentences = [
            f"Stopped after {counted(updates, 'update')}. These do not come out: {narration.forms(wrong)}."
        ]
        if problem.varies:
            sentences.append(narration.NO_VARIATION)
    focus = next(iter(fit.conflict or missed), None) or max(words, key=lambda each: derivations[each].changes)
    note = " ".join([*sentences, *narration.untested(problem)])
    outcome = Outcome(fit.verdict == "fits" and not wrong, (), details)
    return Step(
        grammar,
        note,
        trial,
        updates,
        _share_right(words, missed),
        tableau=focus.datum.tableau,
        outcome=outcome,
    )


LEARNER = Learner(
    name="derive",
    title="Find Derivations",
    summary="Tries the derivations of each form, and drops those that contradict the others. It is exact.",
    options=(EFFORT,),
    run=learn_derivations,
)
