"""The learner of underlying forms for the user's own constraints."""

from collections.abc import Iterator, Sequence

from workbench.core.options import Value
from workbench.core.ot.finding.base import Log, division
from workbench.core.ot.finding.levels import LEVELS, Levelled, filled_in, ranked_levels
from workbench.core.ot.findings import Findings
from workbench.core.ot.generators.word_options import EVERYTHING, INSERT
from workbench.core.ot.generators.words import insertion_of
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.induction.effort import Effort, effort_option
from workbench.core.ot.induction.finder import Finder
from workbench.core.ot.learners.base import Job, Learner
from workbench.core.ot.notation import write_ranking
from workbench.core.ot.paradigms.discovery import Discovery
from workbench.core.ot.paradigms.exact import ExactSearch, Hypothesis, analyses
from workbench.core.ot.paradigms.morphology import Morphology
from workbench.core.ot.paradigms.segment_table import ADDED_WORDS, SegmentTable
from workbench.core.ot.paradigms.table import input_of
from workbench.core.ot.steps import Step
from workbench.core.phonology.likeness import Segments

EFFORT = effort_option(seconds=15)
_FOR_LEVELS = 0.3  # as a share of the effort for one ranking
_EXACT = "The search was exact: no other underlying forms built from these alternants leave fewer exceptions."
_CUT_SHORT = (
    "The search was cut short, so there may be an analysis with fewer exceptions. Raise its effort to go on."
)


def _options(log: Log, table: SegmentTable, morphologies: Sequence[Morphology]) -> dict[str, Value]:
    """Gen must be the same for every lexicon that is tried. It may insert what alternates with nothing."""
    options = log.words.pinned_options()
    if options[INSERT.name] and not log.words.settings[INSERT.name].strip():
        fleeting = {each for morphology in morphologies for each in morphology.fleeting}
        options[INSERT.name] = insertion_of(table.inventory, fleeting) or EVERYTHING
    return options


class _Run:
    def __init__(self, job: Job) -> None:
        self._log = log = Log(job)
        self._table = table = log.table()
        self._effort = Effort(job.options[EFFORT.name])
        self._divisions = table.divisions()
        self._rows = table.sample(self._divisions[0])
        self._options = _options(log, table, table.morphologies(self._rows, self._divisions))
        words = log.project.with_findings(Findings(log.project.constraints, self._options)).words
        assert words
        self._con, self._discovery = words.con, Discovery(Finder(table.likeness, self._effort))

    def _findings(self, search: ExactSearch, hypothesis: Hypothesis, stems: dict[int, Segments]) -> Findings:
        return Findings(
            self._log.project.constraints,
            self._options,
            *self._table.lexicon(stems, search.affixes(hypothesis)),
        )

    def _stems(self, search: ExactSearch, hypothesis: Hypothesis) -> dict[int, Segments]:
        return {row: search.form(hypothesis, row)[0] for row in search.morphology.stems}

    def _step(self, search: ExactSearch, hypothesis: Hypothesis, note: str) -> Step:
        with self._effort.uncounted():
            stems, affixes = self._stems(search, hypothesis), search.affixes(hypothesis)
        findings, producer = self._findings(search, hypothesis, stems), search.producer(hypothesis.hierarchy)
        words = search.morphology.derivations_from(stems, affixes)
        if hypothesis.before:
            cell, constraints = hypothesis.settled[-1][0], findings.constraints
            findings = findings._replace(
                input=input_of(findings.stems[cell.row], findings.affixes[cell.column])
            )
            note += f"{self._table.paradigms.text(cell)} can come from /{findings.input}/"
            moved = hypothesis.hierarchy != hypothesis.before.hierarchy
            note += f", if {write_ranking(hypothesis.hierarchy, constraints)}." if moved else "."
        right = sum(not producer.errors(each) for each in words) / len(words)
        return self._log.step(findings, hypothesis.hierarchy, note, right)

    def steps(self) -> Iterator[Step]:
        table, fixed, opening = self._table, self._log.job.problem.fixed_ercs, ""
        while True:
            searches = [
                ExactSearch(self._con, fixed, each, self._discovery.likeliest(each), self._effort)
                for each in table.morphologies(self._rows, self._divisions)
            ]
            if not opening:
                note = division(table.lexicon({}, searches[0].affixes(searches[0].start))[1])
                yield self._step(searches[0], searches[0].start, note)
            for search, best in analyses(searches):
                for place, each in enumerate(best.history if self._log.job.watched else ()):
                    yield self._step(search, each, "" if place else opening)
                opening = "Another analysis does better. "
            stems, failing = self._fitted(search, best)
            if not failing or self._effort.past():
                break
            self._rows = sorted([*self._rows, *table.varied(failing, search.affixes(best), ADDED_WORDS)])
        exact = not failing and all(each.thorough for each in searches)
        findings, hierarchy = self._findings(search, best, stems), Hierarchy.total(best.hierarchy.order)
        remark = "" if not best.exceptions and not failing else _EXACT if exact else _CUT_SHORT
        verdict = self._log.verdict(findings, hierarchy, remark=remark, cut_short=remark == _CUT_SHORT)
        yield from self._log.with_levels(verdict, lambda: self._levels(search, findings))

    def _levels(self, search: ExactSearch, best: Findings) -> Levelled | None:
        """An exception may have drawn a stem away from its likeliest form, so that lexicon is tried too."""
        likeliest = self._discovery.likeliest(search.morphology)
        stems = search.morphology.stems_in(likeliest)
        others, affixes = self._table.lexicon(stems, likeliest.affixes)
        other = best._replace(stems=filled_in(others, best.stems), affixes=affixes)
        effort = Effort(_FOR_LEVELS * self._log.job.options[EFFORT.name])
        lexicons = [best, other] if (other.stems, other.affixes) != (best.stems, best.affixes) else [best]
        return next(filter(None, (ranked_levels(self._log.project, each, effort) for each in lexicons)), None)

    def _fitted(self, search: ExactSearch, best: Hypothesis) -> tuple[dict[int, Segments], list[int]]:
        """Give a form to each stem that was not searched, and list those that the grammar then fails."""
        stems, producer = self._stems(search, best), search.producer(best.hierarchy)
        fits = self._table.fitted(search.morphology, stems, search.affixes(best), producer)
        others = {row: each for row, each in fits.items() if row not in stems}
        failing = [row for row, (_, missed) in others.items() if missed]
        return stems | {row: form for row, (form, _) in others.items()}, failing


LEARNER = Learner(
    name="lexicon",
    title="Find Underlying Forms",
    summary="Searches for an underlying form for each morpheme, together with a ranking of your constraints.",
    options=(EFFORT, LEVELS),
    run=lambda job: _Run(job).steps(),
    finds="lexicon",
)
