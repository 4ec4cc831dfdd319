"""What these learners are given, and how they make their steps and their last word."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from workbench.core.errors import InputError
from workbench.core.ot.derivations.wording import differences, move_records
from workbench.core.ot.erc import rank
from workbench.core.ot.finding.levels import LEVELS, Levelled
from workbench.core.ot.findings import Findings
from workbench.core.ot.generators.searched import Searched
from workbench.core.ot.generators.words import Words
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.hidden.choice import with_first_losers
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners.base import Job
from workbench.core.ot.learners.proof import PROOF
from workbench.core.ot.paradigms.opacity import opacity
from workbench.core.ot.paradigms.review import Review
from workbench.core.ot.paradigms.segment_table import SegmentTable
from workbench.core.ot.paradigms.table import STEM
from workbench.core.ot.problem import Datum, Problem
from workbench.core.ot.steps import Outcome, Step
from workbench.core.ot.tableau import Tableau
from workbench.core.ot.theories import PARALLEL, STRATAL, under
from workbench.core.wording import agreeing, counted, listed, quoted

if TYPE_CHECKING:
    from workbench.core.ot.document import OtDocument

LONGEST_WORD = 40  # segments
_NAMED_FORMS, _MOST_DIAGNOSED = 3, 50
_RERANKINGS = 3


@dataclass(frozen=True, kw_only=True)
class FindingJob(Job):
    project: "OtDocument"  # without anything that was found before


class Log:
    """It makes the steps of a run, each of which carries all that has been found so far."""

    def __init__(self, job: Job) -> None:
        assert isinstance(job, FindingJob) and job.project.words
        # The searches are for one ranking. Levels come afterwards.
        self.job, self.project, self.wants_levels = (
            job,
            job.project.under(PARALLEL),
            job.project.theory != PARALLEL,
        )
        assert self.project.words
        self.words = self.project.words
        forms, self._updates = self.project.forms, 0
        self._lengths = [_length(self.words, each) for each in forms]
        for form, length in zip(forms, self._lengths, strict=True):
            if length and length > LONGEST_WORD:
                raise InputError(
                    f"{quoted(form)}: this learner takes words of at most {LONGEST_WORD} segments"
                )

    def table(self) -> SegmentTable:
        if not self.project.paradigms:
            raise InputError("this learner finds underlying forms, so it needs a table of paradigms")
        table = SegmentTable(self.project.paradigms, self.words.inventory)
        if not table.rows:
            raise InputError("there is nothing to learn from: the table has no form that can be read")
        return table

    def step(self, findings: Findings, hierarchy: Hierarchy, note: str, right: float) -> Step:
        self._updates += 1
        return Step(
            Ranking(hierarchy), note, len(self._lengths), self._updates, right, True, findings=findings
        )

    def with_levels(self, verdict: Step, search: Callable[[], Levelled | None]) -> Iterator[Step]:
        """Follow the verdict on one ranking with that on two levels, if they are wanted or do better."""
        assert verdict.outcome
        missed = len(verdict.outcome.details["exceptions"])
        if not self.wants_levels and not (missed and self.job.options[LEVELS.name]):
            yield verdict
            return
        yield replace(verdict, note=f"{verdict.note} Now levels are tried.", outcome=None)
        if found := search():
            remark = differences(found.findings.constraints, found.moves)
            moves = move_records(found.findings.constraints, found.moves)
            levelled = self._judged(found.findings, found.grammar, remark, {"moves": moves})
            assert levelled.outcome
            if self.wants_levels or len(levelled.outcome.details["exceptions"]) < missed:
                yield levelled
                return
        if self.wants_levels:
            assert verdict.findings
            findings = verdict.findings._replace(options=under(STRATAL.name, verdict.findings.options))
            yield self._judged(
                findings, verdict.grammar, "No rankings of the levels were found that do better.", {}
            )
        else:
            yield replace(verdict, note=f"{verdict.note} Two levels did no better.")

    def verdict(
        self,
        findings: Findings,
        hierarchy: Hierarchy,
        *,
        loosen: bool = True,
        remark: str = "",
        **details: Any,
    ) -> Step:
        """Judge an analysis afresh on all the data. With `loosen`, rankings that no form needs are let go."""
        project = self.project.with_findings(findings)
        assert project.words
        for _ in range(_RERANKINGS * loosen):
            if (looser := _loosened(project, project.words, hierarchy)) == hierarchy:
                break
            hierarchy = looser
        return self._judged(findings, Ranking(hierarchy), remark, details)

    def _judged(self, findings: Findings, grammar: Grammar, remark: str, details: dict[str, Any]) -> Step:
        project = self.project.with_findings(findings)
        assert project.words
        missed = _exceptions(project, project.words, grammar)
        attested = sum(bool(each.frequency) for each in project.entries)
        unread = self._lengths.count(None)
        details["exceptions"] = [each for _, each in missed]
        if project.paradigms:
            details |= Review(project.paradigms, project.words, grammar).record()
        note = _summary(project, [each for _, each in missed], unread)
        findings = findings._replace(input=missed[0][0] if missed else findings.input, arrival=None)
        last = self.step(
            findings, grammar.hierarchy, f"{note} {remark}".strip(), 1 - len(missed) / max(1, attested)
        )
        details |= {"left_out": unread} if unread else {}
        return replace(
            last,
            grammar=grammar,
            informative=False,
            updates=last.updates - 1,
            outcome=Outcome(not missed, (), details),
        )


def division(affixes: Sequence[str]) -> str:
    """Say how the words were divided, for the first step of a run."""
    heard = [f"/{each}/" for each in affixes if each.strip(STEM)]
    return f"Divided the words into stems and {listed(heard) or 'no affix'}, and lined up their alternants."


def _length(words: Words, form: str) -> int | None:
    """Count the segments of a form, if it can be read."""
    with suppress(InputError):
        return len(words.inventory.read(form)[0])
    return None


def _loosened(project: "OtDocument", words: Words, hierarchy: Hierarchy) -> Hierarchy:
    """Find the strata under every ordering of which the right forms and the predictions still win."""
    sources, data, costs = list[Searched](), list[Datum](), hierarchy.refined.costs
    for input, form in dict.fromkeys(each[:2] for each in project.entries):
        with suppress(InputError):
            optima = words.con.cheapest(input, costs, "", 2)
            if len(optima) == 1 and (
                not form or words.inventory.read(form)[0] == words.inventory.read(optima[0].overt)[0]
            ):
                data.append(Datum(len(sources), optima[0].form, (0,), 1))
                sources.append(Searched(project.constraints, Tableau.listing(input, optima), words.con))
    problem, _ = with_first_losers(Problem(project.constraints, tuple(sources), tuple(data), project.fixed))
    return rank(problem.ercs + problem.fixed_ercs) or hierarchy


def _exceptions(project: "OtDocument", words: Words, grammar: Grammar) -> list[tuple[str, dict[str, Any]]]:
    """List the words that are not derived, each as its input and as the report has it."""
    if table := project.paradigms:
        review = Review(table, words, grammar)
        found = [
            (table.input(each), review.described(each, table.text(each))) for each in review.exceptions()
        ]
    else:
        problem = project.problem
        records = problem.describe_data(grammar.wrong(problem))
        records += ({"input": input, "form": form, "frequency": 1} for input, form in problem.beyond_gen)
        found = [(each["input"], each) for each in records]
    for input, record in found[:_MOST_DIAGNOSED] if project.theory == PARALLEL else ():
        if diagnosis := opacity(words.con, grammar.costs, input, record["form"]):
            record["opacity"] = diagnosis
    return found


def _summary(project: "OtDocument", exceptions: Sequence[dict[str, Any]], unread: int) -> str:
    constraints, sentences = counted(len(project.constraints), "constraint"), list[str]()
    constraints += " and a ranking for each level" * (project.theory != PARALLEL)
    if not exceptions:
        sentences += f"With {constraints}, all the forms come out right.", PROOF
    else:
        forms = listed([each["form"] for each in exceptions], most=_NAMED_FORMS)
        kind = "an exception" if len(exceptions) == 1 else "exceptions"
        sentences.append(
            f"With {constraints}, the forms come out right but for {forms}, "
            f"which {agreeing(exceptions, 'remain')} {kind}."
        )
    if opaque := next((each for each in exceptions if "opacity" in each), None):
        sentences.append(opaque["opacity"].replace("It", opaque["form"], 1))
    if unread:
        sentences.append(f"That leaves out {counted(unread, 'form')} that cannot be read.")
    return " ".join(sentences)
