"""The learner that builds Con from nothing, and with paradigms the lexicon too."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from math import ceil

from workbench.core.errors import InputError
from workbench.core.ot.automaton.operations import Operations
from workbench.core.ot.automaton.tables import TooManyStates
from workbench.core.ot.defining import found_constraint
from workbench.core.ot.finding import drafts
from workbench.core.ot.finding.base import Log, division
from workbench.core.ot.finding.drafts import Draft
from workbench.core.ot.finding.levels import LEVELS, Levelled, filled_in, levels_for
from workbench.core.ot.findings import Findings
from workbench.core.ot.generators.word_options import FREE, INSERT
from workbench.core.ot.generators.words import insertion_of
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.induction.effort import Effort, effort_option
from workbench.core.ot.induction.finder import Finder, Found
from workbench.core.ot.induction.mappings import Mapping
from workbench.core.ot.induction.ordering import Ordering
from workbench.core.ot.induction.producer import sounds_of
from workbench.core.ot.induction.selection import EXCEPTION
from workbench.core.ot.induction.shapes import Proposal
from workbench.core.ot.learners.base import Job, Learner
from workbench.core.ot.paradigms.segment_table import spelled
from workbench.core.ot.steps import Step
from workbench.core.phonology.classes import short_name
from workbench.core.phonology.likeness import Segments, likeness_of
from workbench.core.wording import listed

EFFORT = effort_option(seconds=12)
_BETWEEN_REPORTS = 1.5e6  # effort. An analysis that is bettered sooner than this is not shown.
_GAUGED_WORDS, _NAMED = 80, 3
_FOR_LEVELS = 0.75  # as a share of the effort for one ranking


def _findings(
    finder: Finder, draft: Draft, constraints: Sequence[Proposal], operations: Operations
) -> Findings:
    inventory = finder.likeness.inventory
    named = {feature for each in constraints for feature in finder.definition(each.definition).features}
    options = {
        INSERT.name: insertion_of(inventory, operations.insertable),
        FREE.name: ",".join(
            short_name(inventory, each) for each in operations.changeable if each not in named
        ),
    }
    columns = tuple(found_constraint(each.name or each.definition) for each in constraints)
    return draft.lexicon._replace(constraints=columns, options=options)


def _levels(log: Log, finder: Finder, drafts: Sequence[Draft], one_ranking: Findings) -> Levelled | None:
    """The last draft is the best for one ranking. The lexicon of the first may suit two levels better."""
    best, inventory = drafts[-1], finder.likeness.inventory
    assert best.found
    finder.effort.spent, finder.effort.allowed = 0, _FOR_LEVELS * Effort(log.job.options[EFFORT.name]).allowed
    worth = best.found.complexity + EXCEPTION * len(missed := finder.errors(best.found, list(best.words)))
    chosen = None
    for draft in {
        tuple(each.words): each for each in reversed(drafts) if len(each.words) == len(best.words)
    }.values():
        for levels in Ordering(finder, list(draft.words)).analyses(best.found, worth):
            if log.wants_levels or len(draft.words) - len(levels.between) < len(missed):
                chosen, worth = (draft, levels), levels.length

    def written(draft: Draft, between: dict[Mapping, Segments]) -> dict[tuple[str, str], str]:
        return {
            (draft.words[each], spelled(inventory, each.output)): spelled(inventory, form)
            for each, form in between.items()
        }

    if not chosen:
        if not log.wants_levels:
            return None
        # The stem level then does all that one ranking did, and the word level changes nothing.
        derived = {each: each.output for place, each in enumerate(best.words) if place not in missed}
        return levels_for(log.project, one_ranking, written(best, derived))
    draft, (stem, word, between, _) = chosen
    draft = draft._replace(stems=filled_in(draft.stems, best.stems))
    operations = stem.operations.changing(word.operations.changeable)
    operations = operations._replace(insertable=stem.operations.insertable | word.operations.insertable)
    findings = _findings(
        finder, draft, list(dict.fromkeys([*stem.constraints, *word.constraints])), operations
    )
    with suppress(TooManyStates):
        return levels_for(log.project, findings, written(draft, between))
    return None


class _Story:
    """It tells each analysis as a change to the one before, with a step for each constraint that arrives."""

    def __init__(self, log: Log, finder: Finder) -> None:
        self._log, self._finder, self._inventory = log, finder, finder.likeness.inventory
        self.told = Draft(None, (), (), {})
        self._shown: list[Proposal] = []  # in the order of their arrival

    def findings(self, draft: Draft) -> tuple[Findings, Hierarchy]:
        assert draft.found
        constraints, operations = draft.found.constraints, draft.found.operations
        order = [each for each in self._shown if each in constraints]
        found = _findings(self._finder, draft, order, operations)
        if not order:  # Nothing alternates, but a tableau needs a column.
            return found._replace(constraints=(found_constraint("Max"),)), Hierarchy.flat(1)
        return found, Hierarchy.total(map(order.index, constraints))

    def _part(self, draft: Draft) -> Draft:
        assert draft.found
        constraints = tuple(each for each in draft.found.constraints if each in self._shown)
        return draft._replace(found=draft.found._replace(constraints=constraints))

    def _said(self, draft: Draft, words: Sequence[Mapping]) -> dict[Mapping, str]:
        """Find what a grammar says in place of each word that it gets wrong."""
        assert draft.found
        producer = self._finder.producer(draft.found)
        return {
            each: spelled(self._inventory, sounds_of(wrong[0]))
            for each in words
            if (wrong := producer.errors(each))
        }

    def steps(self, draft: Draft) -> Iterator[Step]:
        if not draft.found:
            right = sum(each.input == each.output for each in draft.words) / len(draft.words)
            changed = next((input for each, input in draft.words.items() if each.input != each.output), "")
            yield self._log.step(
                draft.lexicon._replace(input=changed), Hierarchy.flat(0), division(draft.affixes), right
            )
        elif draft[:3] != self.told[:3]:
            yield from self._arrivals(draft)
        self.told = draft

    def _arrivals(self, draft: Draft) -> Iterator[Step]:
        assert draft.found
        general = self._finder.pool(draft.found.operations).general_faithfulness
        dropped = [each for each in self._shown if each not in draft.found.constraints]
        opening = self._revision(draft, dropped) if self.told.found else _opening(draft.found, general)
        self._shown = list(
            dict.fromkeys(each for each in (*self._shown, *general) if each in draft.found.constraints)
        )
        # The share of words that come out right is gauged on a sample from all over the data.
        words = list(draft.words)[:: ceil(len(draft.words) / _GAUGED_WORDS)]
        wrong = self._said(self._part(draft), words)
        if opening:
            yield self._step(draft, opening, next(iter(wrong), None), 1 - len(wrong) / len(words))
        for arrival in sorted(draft.found.constraints, key=lambda each: each.is_faithfulness):
            if arrival not in self._shown:
                self._shown.append(arrival)
                before, wrong = wrong, self._said(self._part(draft), words)
                example, effect = self._effect(draft, before, wrong)
                named = f"{arrival.name}, which is " * bool(arrival.name)
                note = f"Found {named}{arrival.definition}. {effect}"
                yield self._step(draft, note, example, 1 - len(wrong) / len(words), len(self._shown) - 1)

    def _effect(
        self, draft: Draft, before: dict[Mapping, str], after: dict[Mapping, str]
    ) -> tuple[Mapping | None, str]:
        if mended := [each for each in before if each not in after]:
            word, form = mended[0], spelled(self._inventory, mended[0].output)
            return word, f"Now /{draft.words[word]}/ gives {form}, and not {before[word]}."
        if moved := next((each for each in after if after[each] != before.get(each)), None):
            form = spelled(self._inventory, moved.output)
            return (
                moved,
                f"Now /{draft.words[moved]}/ can give {after[moved]}. Something more must choose {form}.",
            )
        return None, "It rules out candidates that would win once the rest are there."

    def _step(
        self, draft: Draft, note: str, example: Mapping | None, right: float, arrival: int | None = None
    ) -> Step:
        findings, hierarchy = self.findings(self._part(draft))
        findings = findings._replace(input=draft.words[example] if example else "", arrival=arrival)
        return self._log.step(findings, hierarchy, note, right)

    def _revision(self, draft: Draft, dropped: Sequence[Proposal]) -> str:
        pairs = zip((*self.told.stems, *self.told.affixes), (*draft.stems, *draft.affixes), strict=True)
        changes = [f"/{new}/ for /{old}/" for old, new in pairs if old and old != new]
        names = [each.name or each.definition for each in dropped]
        parts = [f"has {listed(changes, most=_NAMED)}"] * bool(changes)
        parts += [f"does without {listed(names, most=_NAMED)}"] * bool(names)
        return f"A better analysis {', and '.join(parts)}." if parts else ""


def _opening(found: Found, general: Sequence[Proposal]) -> str:
    if not (names := [each.definition for each in general if each in found.constraints]):
        return ""
    alone = "Alone, they keep" if names[1:] else "Alone, it keeps"
    return f"The changes call for {listed(names)}. {alone} every word as it is."


def discover(job: Job) -> Iterator[Step]:
    log = Log(job)
    if log.project.constraints:
        raise InputError(
            "this learner builds Con from nothing; untick your own constraints, or keep them and choose "
            "Suggest a Constraint"
        )
    finder = Finder(likeness_of(log.words.inventory), Effort(job.options[EFFORT.name]))
    story, reported = _Story(log, finder), 0.0
    found = (
        drafts.of_paradigms(log.table(), finder)
        if log.project.paradigms
        else drafts.of_pairs(log.project.problem, log.words, finder)
    )
    first = next(found)
    for draft in chain([first], found):
        if job.watched and (not draft.found or abs(finder.effort.spent - reported) > _BETWEEN_REPORTS):
            with finder.effort.uncounted():
                yield from story.steps(draft)
            reported = finder.effort.spent
    yield from story.steps(draft)
    findings, hierarchy = story.findings(draft)
    yield from log.with_levels(
        log.verdict(findings, hierarchy), lambda: _levels(log, finder, [first, draft], findings)
    )


LEARNER = Learner(
    name="discover",
    title="Find Constraints",
    summary="Builds Con from nothing, with as few and as general constraints as it can, and ranks them.",
    options=(EFFORT, LEVELS),
    run=discover,
    finds="constraints",
)
