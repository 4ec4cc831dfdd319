"""Choosing the next constraint from the pool, and the tier that it stands on.

A constraint's score is the likelihood that it would gain (Wilson & Gallagher 2018), over the price of writing
it down. Its observed and expected counts are sums over runs of segments, so those of a whole family of
constraints are a product of matrices.
"""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.automaton.operations import Operations
from workbench.core.ot.induction.mappings import EDGE
from workbench.core.ot.induction.pool import Pool
from workbench.core.ot.induction.shapes import Shape
from workbench.core.ot.phonotactics.sums import Sums
from workbench.core.ot.phonotactics.word_list import WordList
from workbench.core.ot.violations import Floats, Indices
from workbench.core.phonology.classes import NaturalClass, natural_classes
from workbench.core.phonology.inventory import Class, Inventory
from workbench.core.phonology.likeness import likeness_of

_PAIR, _TRIPLE = 2, 3
_NATS_FOR_A_FEATURE = 3.5  # One value of one feature is a choice among some thirty.
# Were triples as cheap as pairs, they would take a pattern on a tier apart piecemeal before it was noticed.
_TIMES_FOR_A_TRIPLE = 2
_RICHEST_TIER = 2.3  # the greatest complexity, in features, of a class that may be a tier
# A new tier costs as much as so many features, and only a share of its own, so that the best fitting wins.
_NEW_TIER, _SHARE_OF_ITS_FEATURES = 6, 0.2
# A constraint is a ban if its marks are at least so many times as rare as expected.
_RARITY_OF_A_BAN = 1000
_CELLS_AT_A_TIME = 2**16  # So many stay in the processor's cache.
_TIE = 3  # Scores that agree to so many decimals are equal, so that rounding does not choose between them.
_TINY = 1e-30


@dataclass(eq=False)
class Tier:
    segments: list[int]
    natural: NaturalClass | None = None  # The plain tier, which has every segment, has none.
    opening: float = 0  # what its first constraint costs more, in features; 0 once it is open
    of_vowels: bool = False
    promise: float = math.inf  # the score of its best offer, when it was last looked at
    observed: dict[int, Floats] = field(default_factory=dict)  # by the length of the run


class Offer(NamedTuple):
    score: float
    tier: Tier
    definition: str = ""
    observed: float = 0
    expected: float = 0


class _Beginnings(NamedTuple):
    """Constraints whose first places have been filled, with the most hopeful first."""

    picks: Indices  # a row for each, with its choice from each menu so far
    counts: Floats  # expected and observed, by evidence, by row, by the symbols in the places that are left
    prices: Floats
    hopes: Floats  # No constraint that begins so scores more. With no place left, this is its score.


def gain(expected: Floats, observed: Floats) -> Floats:
    """Say how much log likelihood a constraint would add at its best weight, were its marks Poisson's.

    A ban counts double. Otherwise a wider constraint with a few exceptions would win by its width, and leave
    the ban nothing to explain.
    """
    at_least = np.maximum(expected, observed) + _TINY
    gains: Floats = at_least - observed + observed * np.log((observed + _TINY) / at_least)
    return gains + np.maximum(expected - _RARITY_OF_A_BAN * observed, 0)


class Search:
    def __init__(self, words: WordList, counts: Floats, barred: Collection[str], *, tiers: bool) -> None:
        """No constraint with a `barred` definition is offered, and none is offered twice."""
        inventory = words.inventory
        self._words, self._counts, self._barred = words, counts, set(barred)
        self._pool, vowels = Pool(likeness_of(inventory), Operations()), inventory.marked("syllabic")
        self._price_of_a_weight = math.log(max(counts.sum(), 1)) / 2  # as in the Bayesian criterion
        self._plain = Tier(list(range(len(inventory))))
        # In a word no longer than a triple, nothing is far enough apart to need a tier.
        classes = _tier_classes(inventory, vowels) if tiers and words.lengths.max() > _TRIPLE else []
        self._tiers = [
            Tier(
                sorted(each.members),
                each._replace(complexity=0),
                0 if each.members == vowels else _NEW_TIER + _SHARE_OF_ITS_FEATURES * each.complexity,
                each.members <= vowels,
            )
            for each in classes
        ]

    def close(self, tier: Tier) -> None:
        """Offer nothing more on a tier that has proved too much to keep track of, and open no other."""
        self._tiers = [each for each in self._tiers if each is not tier and not each.opening]

    def best(self, sums: Sums, least: float) -> Offer | None:
        """Find the best offer with a score above the least.

        Gains mostly shrink as the grammar grows, so a tier that is not open is looked at again only when
        what it last promised would be the best. Before the search gives up, it looks at them all.
        """
        best, plain = Offer(least, self._plain), sums.runs(self._plain.segments, _TRIPLE)
        for expected in plain:
            best = self._bettered(best, self._plain, self._beside_observed(self._plain, expected))
        unseen = sorted(self._tiers, key=lambda each: (bool(each.opening), -each.promise))
        for tier in unseen:
            if tier.opening and tier.promise <= best.score and best.definition:
                break
            offer = self._best_on(tier, sums, plain[_PAIR - 1], least)
            tier.promise, best = offer.score, offer if offer.score > best.score else best
        self._barred.add(best.definition)
        return best if best.definition else None

    def _beside_observed(self, tier: Tier, expected: Floats) -> Floats:
        """Stack the expected counts of some runs on the observed ones, as the only evidence that there is."""
        if (length := expected.ndim) not in tier.observed:
            tier.observed[length] = self._words.runs(length, tier.segments, self._counts)
        return np.array([[expected], [tier.observed[length]]])

    def _best_on(self, tier: Tier, sums: Sums, adjacent: Floats, least: float) -> Offer:
        """A pair on a tier must also earn its score with only those of its marks that are not side by side.

        Triples multiply the automaton's states, and are kept for vowels, where stress and harmony need them.
        """
        longest = _TRIPLE if tier.of_vowels and not tier.opening else _PAIR
        _, pairs, *triples = (self._beside_observed(tier, each) for each in sums.runs(tier.segments, longest))
        symbols = [*tier.segments, len(self._plain.segments)]
        apart = (pairs - self._beside_observed(self._plain, adjacent)[:, :, symbols][..., symbols]).clip(0)
        if tier.opening:  # What stands first or last on some tier is too easily a coincidence.
            apart[:, :, -1] = apart[..., -1] = 0
        best = Offer(least, tier)
        for counts in (np.concatenate([pairs, apart], axis=1), *triples):
            best = self._bettered(best, tier, counts)
        return best

    def _bettered(self, best: Offer, tier: Tier, counts: Floats) -> Offer:
        """Return the best constraint against some runs on a tier, or `best` if none scores higher.

        The axes of `counts` are expected and observed, each body of evidence, and the places of the run.
        A constraint gains what it does on the weakest evidence, and the first is all its marks.
        """
        length = counts.ndim - 2
        shape = self._pool.runs(length, tier.natural, complements=length == _PAIR and not tier.natural)
        times = _TIMES_FOR_A_TRIPLE if length == _TRIPLE else 1
        masks = [each.masks[:, [*tier.segments, EDGE]].astype(np.float64) for each in shape.menus]
        prices = [times * _NATS_FOR_A_FEATURE * each.complexities for each in shape.menus]

        def extend(rows: _Beginnings, place: int) -> None:
            """Try each class in the next place, with the most hopeful rows first and some at a time."""
            nonlocal best
            size, ends = len(masks[place]), place == length - 1
            step = max(1, _CELLS_AT_A_TIME * len(tier.segments) // (size * rows.counts.shape[-1]))
            for start in range(0, len(rows.hopes), step):
                if rows.hopes[start] <= best.score:
                    return
                picks, some = rows.picks[start : start + step], rows.counts[:, :, start : start + step]
                if ends:  # This is the same product, but as one large matrix and not many small ones.
                    longer = (some @ masks[place].T)[..., None]
                else:
                    longer = masks[place] @ some.reshape(*some.shape[:3], len(tier.segments) + 1, -1)
                # No class gains more than its members would, each with a constraint of its own.
                costs = rows.prices[start : start + step, None] + prices[place]
                scores = (gain(*longer).sum(axis=-1).min(axis=0) / costs).round(_TIE)
                if ends and tier.opening:
                    scores *= _span_the_tier(masks[0][picks[:, 0]], masks[1])
                hopeful = np.flatnonzero(scores > best.score)
                old, new = np.divmod(hopeful[np.argsort(-scores.flat[hopeful], kind="stable")], size)
                found = _Beginnings(
                    np.column_stack([picks[old], new]),
                    longer[:, :, old, new],
                    costs[old, new],
                    scores[old, new],
                )
                if ends:
                    best = next(self._offers(shape, tier, found), best)
                else:
                    extend(found, place + 1)

        price = times * (self._price_of_a_weight + _NATS_FOR_A_FEATURE * (shape.complexity + tier.opening))
        whole = counts.reshape(*counts.shape[:2], 1, -1)
        extend(_Beginnings(np.zeros((1, 0), np.intp), whole, np.array([price]), np.array([math.inf])), 0)
        return best

    def _offers(self, shape: Shape, tier: Tier, found: _Beginnings) -> Iterator[Offer]:
        for row, picks in enumerate(found.picks):
            if (definition := shape.proposal(picks.tolist()).definition) not in self._barred:
                expected, observed = found.counts[:, 0, row, 0].tolist()
                yield Offer(float(found.hopes[row]), tier, definition, observed, expected)


def _tier_classes(inventory: Inventory, vowels: Class) -> list[NaturalClass]:
    """These are the simple classes, and the vowels without a class of them that harmony might pass over."""
    simple = {each.members: each for each in natural_classes(inventory) if each.complexity <= _RICHEST_TIER}
    for each in list(simple.values()):
        if 2 * len(rest := vowels - each.members) >= len(vowels):
            simple.setdefault(
                rest, NaturalClass(rest, each.complexity, symbol=f"[{inventory.listing(rest)}]")
            )
    return [each for each in simple.values() if 1 < len(each.members) < len(inventory)]


def _span_the_tier(firsts: Floats, seconds: Floats) -> NDArray[np.bool_]:
    """Say of each two classes whether they have at least half of a tier's segments between them.

    If they have not, most of the tier would be there only to stand between them and hide some exceptions.
    """
    named = firsts.sum(axis=1)[:, None] + seconds.sum(axis=1) - firsts @ seconds.T
    spanning: NDArray[np.bool_] = 2 * named >= firsts.shape[1] - 1
    return spanning
