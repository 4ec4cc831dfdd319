"""The learners of a word list: one finds constraints, and the other only weighs those that there are."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.core.errors import InputError, blamed_on
from workbench.core.options import Option
from workbench.core.ot.automaton.tables import TooManyStates
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.findings import Findings
from workbench.core.ot.learners.base import Job, Learner
from workbench.core.ot.phonotactics.bigrams import Bigrams
from workbench.core.ot.phonotactics.fitting import Model, first_guess
from workbench.core.ot.phonotactics.grammar import Phonotactics
from workbench.core.ot.phonotactics.marking import Marker, marker_of
from workbench.core.ot.phonotactics.search import Offer, Search
from workbench.core.ot.phonotactics.sums import Strings
from workbench.core.ot.phonotactics.word_list import WordList
from workbench.core.ot.steps import Outcome, Step
from workbench.core.ot.violations import Floats
from workbench.core.wording import counted, listed

FIND, WEIGH = "phonotactics", "weigh"
# A step takes time in proportion to the automaton's arcs. A new tier must leave room for its constraints.
_MOST_ARCS, _MOST_ARCS_ON_TIERS, _MOST_ARCS_FOR_A_NEW_TIER = 600_000, 150_000, 75_000
# A fit is within so much log likelihood of the best: while constraints are being chosen, and at the end.
_ROUGHLY, _FINELY = 0.02, 1e-7
_FEWEST_PREVENTED = 5  # marks, that a constraint must keep out of the list to be worth having
_TIGHTEST, _LOOSEST = 1e-6, 300.0  # the least that any σ may be, and the most that `usual_sigma` gives
_TOO_SLOW = "With any more, the sums over all strings would grow too slow."
_DECIMALS = 4  # of a weight; the fit is not sure of any more

DETAIL = Option(
    "detail",
    "Detail",
    "A constraint is taken only if it would pay for itself in a sample of this many words. "
    "Raise it for more constraints, and finer ones.",
    2000,
    low=10,
)
MOST = Option(
    "most", "Most constraints", "It stops here, if it has not stopped by itself.", 300, low=1, high=1000
)
TIERS = Option(
    "tiers", "Look for tiers", "Constraints may skip the segments outside some natural class.", True
)
SIGMA = Option(
    "sigma",
    "Prior deviation (σ)",
    "For a constraint with no σ of its own. The smaller, the less a constraint with no exceptions weighs. "
    "Hayes and Wilson had 1. With 0, it follows from the length of the words.",
    0.0,
    high=1e4,
)
COUNTS = Option(
    "counts", "Heed the counts", "Switch this off if they count tokens, to hear each word once.", True
)


@dataclass(frozen=True, kw_only=True)
class ListJob(Job):
    words: WordList
    counts: Floats
    markers: Sequence[Marker]  # of the problem's constraints
    barred: Sequence[str]  # definitions that are not to be found


@dataclass(frozen=True, kw_only=True)
class ListStep(Step):
    bits: float  # that the grammar takes for a segment of the list, on average


def bits_per_segment(log_likelihood: float, words: WordList, counts: Floats) -> float:
    return -log_likelihood / math.log(2) / float(counts @ words.lengths)


def baselines(words: WordList, counts: Floats) -> dict[str, float]:
    """Say how many bits a segment takes by bigrams, and with no constraints."""
    bigram = bits_per_segment(Bigrams(words, counts).log_likelihood(words, counts), words, counts)
    return {"bigram": bigram, "untrained": math.log2(len(words.inventory))}


def usual_sigma(words: WordList, counts: Floats) -> float:
    """This is 1 for words of one segment, and doubles with each further segment.

    A tight prior judges unseen clusters best. But a long word gathers many small penalties, and a ban can
    outweigh them all only under a loose one.
    """
    return min(2 ** (float(np.average(words.lengths, weights=counts)) - 1), _LOOSEST)


class _Run:
    def __init__(self, job: Job) -> None:
        assert isinstance(job, ListJob)
        self.job, self.model = job, Model(job.words, job.counts)
        self.sigma = max(job.options[SIGMA.name] or usual_sigma(job.words, job.counts), _TIGHTEST)
        self.constraints, self.expected, self.updates = list(job.problem.constraints), dict[str, float](), 0
        for constraint, marker, weight in zip(self.constraints, job.markers, job.start.numbers, strict=True):
            with blamed_on(f"the constraint {constraint.name}"):
                strings = self.model.strings.with_constraint(marker)
            self.model.add(
                marker, strings, weight, constraint.mu or 0, max(constraint.sigma or self.sigma, _TIGHTEST)
            )
        self.model.fit(_FINELY)
        for place, constraint in enumerate(self.constraints):
            self.expected[constraint.notation] = round(self.model.expected_without(place), 1)

    def take(self, offer: Offer, marker: Marker, strings: Strings) -> ListStep:
        """Add a constraint, and drop any that was found before and is left with no weight."""
        model, sigma, definition = self.model, self.sigma, offer.definition
        model.add(marker, strings, first_guess(offer.observed, offer.expected, sigma), 0, sigma)
        self.constraints.append(Constraint(definition, pattern=definition, found=True))
        self.expected[definition] = round(float(offer.expected), 1)
        model.fit(_ROUGHLY)
        note = f"Found {definition}. {_evidence(model.terms[-1].observed, offer.expected)}"
        if offer.tier.opening and offer.tier.natural:
            segments = self.job.words.inventory.listing(offer.tier.segments)
            note += f" It needs a new tier, which has only {segments}."
        offer.tier.opening, self.updates = 0, self.updates + 1
        if needless := self.drop_where(lambda place: not model.weights[place]):
            note += f" That leaves no work for {listed(needless)}."
        return self.step(note, arrival=definition)

    def drop_where(self, is_needless: Callable[[int], bool]) -> list[str]:
        """Drop such constraints as were found and are needless, and name them."""
        names: list[str] = []
        for place in reversed(range(len(self.job.problem.constraints), len(self.constraints))):
            if is_needless(place):
                self.model.drop(place)
                names.insert(0, self.constraints.pop(place).name)
        return names

    def is_covered(self, place: int) -> bool:
        """Say whether later constraints have come to rule out nearly all that one does."""
        return self.model.expected_without(place) - self.model.terms[place].observed < _FEWEST_PREVENTED

    def step(self, note: str, arrival: str = "", outcome: Outcome | None = None) -> ListStep:
        job, model, definitions = self.job, self.model, [each.notation for each in self.constraints]
        grammar = Phonotactics(
            tuple(model.weights.round(_DECIMALS).tolist()),
            expected={each: self.expected[each] for each in definitions},
        )
        place = definitions.index(arrival) if arrival in definitions else None
        return ListStep(
            grammar,
            note,
            len(job.words.words),
            self.updates,
            0,
            not outcome,
            findings=Findings(tuple(self.constraints), {}, arrival=place),
            outcome=outcome,
            bits=bits_per_segment(model.log_likelihood(model.weights), job.words, job.counts),
        )

    def verdict(self, note: str, *, converged: bool = True) -> ListStep:
        words, counts, fit = self.job.words, self.job.counts, self.model.log_likelihood(self.model.weights)
        bits = {"grammar": bits_per_segment(fit, words, counts), **baselines(words, counts)}
        note += (
            " A segment of the list now takes {grammar:.2f} bits. "
            "With no constraints it takes {untrained:.2f}, and by bigrams {bigram:.2f}."
        ).format(**bits)
        if words.unread:
            note += f" That leaves out {counted(len(words.unread), 'word')} that cannot be read."
        details: dict[str, Any] = {"sigma": self.sigma, "log_likelihood": fit, "bits_per_segment": bits}
        return self.step(note, outcome=Outcome(converged, (), details))


def _evidence(observed: float, expected: float) -> str:
    seen = {0: "never have it", 1: "have it once"}.get(round(observed), f"have it {observed:,.0f} times")
    return f"The words {seen}, where the grammar expected {expected:,.0f}."


def _within_limits(strings: Strings, marker: Marker, offer: Offer) -> Strings | None:
    tier = offer.tier
    most = _MOST_ARCS_FOR_A_NEW_TIER if tier.opening else _MOST_ARCS_ON_TIERS if tier.natural else _MOST_ARCS
    try:
        larger = strings.with_constraint(marker)
    except TooManyStates:
        return None
    return larger if larger.states * larger.segments <= most or larger.states == strings.states else None


def find(job: Job) -> Iterator[Step]:
    run = _Run(job)
    model, words, counts, given = run.model, run.job.words, run.job.counts, len(run.constraints)
    if given:
        yield run.step(f"Weighed the {counted(given, 'constraint')} that it was given.")
    search = Search(words, counts, run.job.barred, tiers=job.options[TIERS.name])
    least, cut_short = max(1, counts.sum() / job.options[DETAIL.name]), ""
    if model.strings.states * model.strings.segments > _MOST_ARCS:
        cut_short = _TOO_SLOW
    while not cut_short and (offer := search.best(model.sums(model.weights), least)):
        marker = marker_of(offer.definition, words.inventory, ())
        if len(run.constraints) >= job.options[MOST.name]:
            cut_short = "More would pay, but the settings allow no more."
        elif strings := _within_limits(model.strings, marker, offer):
            yield run.take(offer, marker, strings)
        elif offer.tier.natural:
            search.close(offer.tier)
        else:
            cut_short = _TOO_SLOW
    if covered := run.drop_where(run.is_covered):
        model.fit(_ROUGHLY)
        yield run.step(f"Dropped {listed(covered)}, whose work others now do.")
    model.fit(_FINELY)
    found = counted(len(run.constraints) - given, "constraint")
    reason = cut_short or "No other would pay for itself."
    yield run.verdict(f"Found {found}. {reason}", converged=not cut_short)


def weigh(job: Job) -> Iterator[Step]:
    if not job.problem.constraints:
        raise InputError("there are no constraints to weigh; add some, or choose the learner that finds them")
    run = _Run(job)
    yield run.verdict(f"Weighed {counted(len(run.constraints), 'constraint')}.")


LEARNERS = {
    FIND: Learner(
        name=FIND,
        title="Find Phonotactics",
        summary="Finds constraints and their tiers, and weighs them. It starts from any that are your own.",
        options=(DETAIL, MOST, TIERS, SIGMA, COUNTS),
        run=find,
        finds="constraints",
    ),
    WEIGH: Learner(
        name=WEIGH,
        title="Weigh the Constraints",
        summary="Finds the best weights for the constraints that are ticked, and adds none.",
        options=(SIGMA, COUNTS),
        run=weigh,
    ),
}
