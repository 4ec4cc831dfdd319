"""Choosing and ranking a few of the proposed constraints, so that they and the exceptions are short together.

A ranking is improved by single moves: a constraint is put in, taken out, moved or exchanged. Every
constraint is tried in every place at once, as sets of pairs.
"""

from collections.abc import Hashable, Sequence
from itertools import combinations

import numpy as np

from workbench.core.ot.induction.effort import Effort
from workbench.core.ot.induction.evidence import Evidence
from workbench.core.ot.induction.tokens import CHUNK, Sets
from workbench.core.ot.violations import Floats, Indices

EXCEPTION = 5.5  # what it costs, in features, to list a word that is not derived
# A word may need several constraints. While they are sought, each gets credit for the pairs that it settles.
_HOPEFUL: Floats = EXCEPTION * np.sqrt(np.arange(CHUNK + 1))
# A general constraint may do harm that one more, above it, would undo. It is then let off most of that harm.
_LENIENCY = 0.85
# A constraint that only one stem needs is that stem's name in disguise, unless it is simple. It must be the
# simpler the more stems there are, since among many a real process is likely to show in several.
_MOST_FOR_ONE_STEM, _LESS_FOR_EACH_STEM, _ALWAYS_FOR_ONE_STEM = 6.8, 0.2, 3.0
_MOST_PRUNED_WITH_CARE = 36  # constraints. To try every two of more would take too long.
_SLIGHT = 1e-6
_CHUNKS_AT_ONCE = 30_000  # Larger arrays leave the processor's cache, and are slow to allocate.
_FOR_A_MOVE, _FOR_A_CHUNK = 13, 0.003  # effort

Order = list[int]  # constraints, from the highest


class Selection:
    def __init__(
        self, evidence: Evidence, needed: Sequence[int], stems: Sequence[Hashable], effort: Effort
    ) -> None:
        """The `needed` constraints can be moved, but not taken out. There is a stem for each word."""
        self._evidence, self._needed, self._stems, self._effort = evidence, set(needed), stems, effort

    def _outcome(self, order: Order) -> tuple[Sets, Sets, Sets]:
        """Return the pairs whose winner loses or ties, and two sets of pairs for each place in the ranking.

        The first holds those that no higher constraint decides, and the second those of them that the
        constraint there decides for the loser. One more place, at the bottom, has the ties.
        """
        evidence = self._evidence
        against, undecided = evidence.l[order], np.zeros((len(order) + 1, len(evidence.pairs)), np.uint64)
        np.bitwise_or.accumulate(evidence.w[order] | against, out=undecided[1:])
        undecided = evidence.pairs & ~undecided
        spoiled = undecided.copy()
        spoiled[:-1] &= against
        self._effort.spent += _FOR_A_MOVE + _FOR_A_CHUNK * undecided.size
        return np.bitwise_or.reduce(spoiled), undecided, spoiled

    def wrong(self, order: Order) -> Sets:
        """Return the pairs whose winner does not win."""
        return self._outcome(order)[0]

    def exceptions(self, order: Order) -> set[int]:
        return self._evidence.words_of(self.wrong(order))

    def length(self, order: Order) -> float:
        """This is the length of the analysis: that of the constraints, and of the words that they miss."""
        return float(self._evidence.complexities[order].sum() + EXCEPTION * len(self.exceptions(order)))

    def _hope(self, order: Order) -> float:
        """This is like `length`, but a word costs less as fewer of its pairs are wrong. Lower is better."""
        return float(self._evidence.complexities[order].sum() + _loss(self.wrong(order)))

    def _promising(self, wrong: Sets, barred: Order) -> Indices:
        """Find the constraints that would pay for themselves if they did no harm."""
        evidence, failing = self._evidence, np.flatnonzero(wrong)
        at_most = _loss(wrong) - _loss(wrong[failing] & ~evidence.w[:, failing])
        at_most[barred] = 0
        self._effort.spent += 2 * _FOR_A_CHUNK * len(failing) * len(at_most)
        return np.flatnonzero(at_most > evidence.complexities)

    def _with_best(
        self, order: Order, among: Indices | None = None, barred: Sequence[int] = (), leniency: float = 0
    ) -> Order | None:
        """Put in the constraint that does most for its complexity, in the place where it does most.

        Unless it is to be `among` some that are given, there may be none that is worth having.
        """
        evidence, (wrong, undecided, spoiled) = self._evidence, self._outcome(order)
        least = np.inf if among is not None else _loss(wrong) - _SLIGHT
        among = self._promising(wrong, [*order, *barred]) if among is None else among
        if not len(among):
            return None
        # To go above a constraint that gets nothing wrong can only do harm.
        places = [*np.flatnonzero(spoiled[:-1].any(axis=1)).tolist(), len(order)][::-1]
        table, best = self._losses_with(among, wrong, undecided[places], leniency), None
        for lengths, place in zip(table + evidence.complexities[among], places, strict=True):
            if lengths[chosen := lengths.argmin()] < least:
                least, best = lengths[chosen] - _SLIGHT, [*order[:place], int(among[chosen]), *order[place:]]
        self._effort.spent += len(places) * (_FOR_A_MOVE + _FOR_A_CHUNK * (len(among) * len(wrong)))
        return best

    def _losses_with(self, among: Indices, wrong: Sets, undecided: Sets, leniency: float) -> Floats:
        """Give the loss once a constraint is put in, with a row for each place and a column for each of them.

        A place is known by the pairs that are still `undecided` there.
        """
        table, size = np.empty((len(undecided), len(among))), 1 + _CHUNKS_AT_ONCE // max(1, len(wrong))
        for start in range(0, len(among), size):
            block = slice(start, start + size)
            w, l = self._evidence.w[among[block]], self._evidence.l[among[block]]  # noqa: E741
            for losses, pairs in zip(table[:, block], undecided, strict=True):
                left = wrong & ~(w & pairs)
                losses[:] = _loss(left | (l & pairs))
                if leniency:
                    losses += leniency * (_loss(left) - losses)
        return table

    def _grown(self, order: Order, barred: Sequence[int] = ()) -> Order:
        while not self._effort.exhausted and (longer := self._with_best(order, barred=barred)):
            order = longer
        return order

    def _tidied(self, order: Order) -> Order:
        """Move each constraint to its best place, or else take it out."""
        hope = self._hope(order)
        for constraint in order.copy():
            rest = _without(order, constraint)
            moved = self._with_best(rest, np.array([constraint])) or order
            for other in [moved, *[rest] * (constraint not in self._needed)]:
                if other != order and (new_hope := self._hope(other)) < hope - _SLIGHT:
                    order, hope = other, new_hope
        return order

    def _settled(self, order: Order) -> Order:
        while not self._effort.exhausted and (better := self._tidied(self._grown(order))) != order:
            order = better
        return order

    def _exchanged(self, order: Order, doomed: Sequence[int], leniency: float) -> Order:
        """Take some constraints out, and keep whatever then grows in their place if it is better."""
        rest, hope = _without(order, *doomed), self._hope(order)
        other = self._grown(self._with_best(rest, barred=doomed, leniency=leniency) or rest, doomed)
        # The newcomers may have made others idle, and those are worth about as much as an exception.
        if other != rest and self._hope(other) < hope + EXCEPTION:
            other = self._settled(other)
        return other if self._hope(other) < hope - _SLIGHT else order

    def improved(self, order: Order, most: int = 1) -> Order:
        """Exchange constraints for as long as that helps, with up to `most` of them taken out together."""
        order, tried = self._settled(order), set()
        while not self._effort.past():
            spare = [each for each in order if each not in self._needed]
            moves = (
                (frozenset(doomed), leniency)
                for size in range(most + 1)
                for doomed in combinations(spare, size)
                for leniency in ((0, _LENIENCY) if size < max(2, most) else (0,))
            )
            if not (move := next((each for each in moves if each not in tried), None)):
                break
            tried.add(move)
            if (other := self._exchanged(order, sorted(move[0]), move[1])) != order:
                order, tried = other, {each for each in tried if each[0]}
        return order

    def pruned(self, order: Order) -> Order:
        """Take out what was let in on hope, and does not pay for itself in words that come out right."""
        if len(spare := [each for each in order if each not in self._needed]) > _MOST_PRUNED_WITH_CARE:
            for constraint in sorted(spare, key=lambda each: -self._evidence.complexities[each]):
                is_name = self._names_a_stem(order, constraint, self.exceptions(order))
                if is_name or self.length(_without(order, constraint)) <= self.length(order):
                    order = _without(order, constraint)
        while len(set(order) - self._needed) <= _MOST_PRUNED_WITH_CARE:
            spare, missed = [each for each in order if each not in self._needed], self.exceptions(order)
            fewer = [_without(order, *doomed) for size in (1, 2) for doomed in combinations(spare, size)]
            naming = (each for each in spare if self._names_a_stem(order, each, missed))
            if fewer and self.length(best := min(fewer, key=self.length)) <= self.length(order):
                order = best
            elif (doomed := next(naming, None)) is not None:
                order = _without(order, doomed)
            else:
                break
        return order

    def _names_a_stem(self, order: Order, constraint: int, missed: set[int]) -> bool:
        limit = max(_ALWAYS_FOR_ONE_STEM, _MOST_FOR_ONE_STEM - _LESS_FOR_EACH_STEM * len(set(self._stems)))
        if self._evidence.proposals[constraint].complexity <= limit:
            return False
        return len({self._stems[each] for each in self.exceptions(_without(order, constraint)) - missed}) <= 1


def _loss(wrong: Sets) -> Floats:
    losses: Floats = _HOPEFUL.take(np.bitwise_count(wrong)).sum(axis=-1)
    return losses


def _without(order: Order, *doomed: int) -> Order:
    return [each for each in order if each not in doomed]
