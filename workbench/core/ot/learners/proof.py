"""The last word on a run where Gen is searched: either a proof, or what stands in the way of one."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.narration import NAMED_FORMS
from workbench.core.ot.pairs import Pair
from workbench.core.ot.problem import Problem
from workbench.core.ot.steps import Step
from workbench.core.wording import counted, listed

PROOF = "That holds against every candidate of Gen."


def judged(problem: Problem, last: Step, remark: str) -> Step:
    """A grammar is not right if Gen cannot build some of the data, or if something unheard ties with them."""
    assert last.outcome
    converged, details = last.outcome.converged, dict(last.outcome.details)
    findings, ties = [], list(_ties(problem, last.grammar)) if converged else []
    if ties:
        last = replace(last, tableau=ties[0].tableau, pair=ties[0])
        details["ties"] = list(map(problem.describe, ties))
        more = f" The same goes for {counted(len(ties) - 1, 'more form')}." if ties[1:] else ""
        findings.append(
            f"Nothing decides between {ties[0].winner.overt} and {ties[0].loser.overt}: they have the same "
            f"marks.{more} Add a constraint that does."
        )
    if problem.beyond_gen:
        details["beyond_gen"] = [{"input": input, "form": form} for input, form in problem.beyond_gen]
        forms = listed([form for _, form in problem.beyond_gen], most=NAMED_FORMS)
        findings.append(
            f"Gen does not build {forms}, so no grammar gives all the data. The problems list says why."
        )
    if findings:
        sentences = [*findings, "Otherwise the data come out right." if converged else last.note]
    else:
        proved = converged and last.grammar.scale.ordinal and "depends_on_pooling" not in details
        sentences = [last.note, PROOF] if proved else [last.note]
    assert last.outcome
    outcome = replace(last.outcome, converged=converged and not findings, details=details)
    return replace(last, note=" ".join(filter(None, [*sentences, remark])), outcome=outcome)


def _ties(problem: Problem, grammar: Grammar) -> Iterator[Pair]:
    for datum in problem.winners if problem.hidden else ():
        source, heard = problem.sources[datum.tableau], problem.overts(datum.tableau)
        if len(optima := source.cheapest(grammar.costs)) > 1:
            winner = source.cheapest(grammar.costs, datum.form)[0]
            unheard = (each for each in optima if each.overt not in heard and each.marks == winner.marks)
            if loser := next(unheard, None):
                yield Pair(datum.tableau, winner, loser)
