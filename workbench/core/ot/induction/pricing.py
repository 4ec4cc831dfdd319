"""Picking out, from the whole pool, the constraints that might settle some pairs.

A constraint can prefer a winner only by marking a token that its loser has more of. So one pair is taken as
a seed, and all the constraints that mark such a token are scored at once, by sums that are linear in the
tokens. The best are then counted exactly.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.induction.evidence import Evidence
from workbench.core.ot.induction.shapes import EDITS, Menu, Proposal, Shape, View
from workbench.core.ot.induction.tokens import CHUNK, Sets, unpacked
from workbench.core.ot.violations import Indices

MOST_COMPLEX = 7.5
_WORD = 4.0  # what it is worth, in features, to settle one word's pairs
# Each mark on a winner counts against a constraint: lightly for one shortlist, and heavily for the other.
_CAUTIONS = (0.4, 6.0)
_SHORTLISTED = 30

_Figures = NDArray[np.float32]


class _Weighed(NamedTuple):
    kinds: NDArray[np.uint8]
    gains: _Figures  # for each token, how much more often the losers have it than their winners
    harms: _Figures  # how often winners have it


class _Choices(NamedTuple):
    """Ways to fill some of a constraint's places."""

    picks: Indices  # a row for each, with a column for each menu
    complexities: _Figures
    marking: NDArray[np.bool_]  # a row for each, with a column for each token


def shortlists(
    evidence: Evidence, shapes: Sequence[Shape], wanted: Sets, seeded: set[int], most: int
) -> Iterator[list[Proposal]]:
    """Propose constraints for the wanted pairs, from seeds that are unlike and not yet `seeded`."""
    pricing, unlike = _Pricing(evidence, shapes, wanted), wanted.copy()
    for _ in range(most):
        # A word with few wrong pairs is the easiest to explain, and its first pair is its simplest.
        places = np.flatnonzero(unpacked(unlike))
        ordered = places[np.argsort(np.bitwise_count(unlike)[places // CHUNK], kind="stable")].tolist()
        if (seed := next((each for each in ordered if each not in seeded), None)) is None:
            return
        seeded.add(seed)
        evidence.propose(shortlist := pricing.shortlist(seed))
        if found := [evidence.places[each] for each in shortlist]:
            gains, harms = (
                np.count_nonzero(each, axis=1) for each in (evidence.w[found] & unlike, evidence.l[found])
            )
            unlike &= ~evidence.w[found[int(np.argmax(gains - harms))]]
        unlike[seed // CHUNK] = 0
        yield shortlist


class _Pricing:
    def __init__(self, evidence: Evidence, shapes: Sequence[Shape], wanted: Sets) -> None:
        """The `wanted` pairs are those that a new constraint should settle."""
        self._evidence, self._shapes = evidence, shapes
        counts = np.bincount(evidence.owners, np.bitwise_count(wanted))
        self._weights = unpacked(wanted) / np.maximum(counts, 1)[evidence.owners].repeat(CHUNK)
        self._starts = CHUNK * np.cumsum([0, *(len(each.pairs) for each in evidence.contests)])
        self._weighed, self._excess = cache(self._new_weighed), cache(self._new_excess)

    def _new_weighed(self, view: View) -> _Weighed:
        tokens = [each.tokens(view) for each in self._evidence.contests]
        weights = np.split(self._weights, self._starts[1:-1])
        gains = np.concatenate([own @ each.differences for own, each in zip(weights, tokens, strict=True)])
        harms = np.zeros(len(gains))
        harms[: len(tokens[0].kinds)] = tokens[0].winners.sum(axis=0)
        kinds, matter = np.vstack([each.kinds for each in tokens]), (gains != 0) | (harms != 0)
        return _Weighed(kinds[matter], gains[matter].astype(np.float32), harms[matter].astype(np.float32))

    def _new_excess(self, seed: int, view: View) -> tuple[NDArray[np.uint8], NDArray[np.int8]]:
        """Return the tokens in which a pair's two candidates differ, and how many more the loser has."""
        part = int(self._starts.searchsorted(seed, "right")) - 1
        kinds, differences, _ = self._evidence.contests[part].tokens(view)
        row = slice(*differences.indptr[seed - self._starts[part] :][:2])
        return kinds[differences.indices[row]], differences.data[row]

    def shortlist(self, seed: int) -> list[Proposal]:
        """Return the likeliest markedness and faithfulness constraints that prefer the winner of a pair."""
        lists: dict[tuple[bool, float], list[tuple[float, int, tuple[int, ...]]]] = {}
        for place, shape in enumerate(self._shapes):
            for caution, score, picks in self._best_of(shape, seed):
                lists.setdefault((shape.view == EDITS, caution), []).append((-score, place, picks))
        best = dict.fromkeys(each[1:] for found in lists.values() for each in sorted(found)[:_SHORTLISTED])
        return [self._shapes[place].proposal(picks) for place, picks in best]

    def _best_of(self, shape: Shape, seed: int) -> Iterator[tuple[float, float, tuple[int, ...]]]:
        (own, excess), relation = self._excess(seed, shape.view), shape.relation.pairs
        if relation is not None:
            own, excess = own[fits := relation[own[:, 0], own[:, 1]]], excess[fits]
        if not (excess > 0).any():
            return
        kinds, gains, harms = self._weighed(shape.view)
        if relation is not None:
            kinds, gains, harms = kinds[fits := relation[kinds[:, 0], kinds[:, 1]]], gains[fits], harms[fits]
        kinds, half = np.vstack([own, kinds]), len(shape.menus) // 2
        spare = MOST_COMPLEX - shape.complexity
        for token in own[excess > 0]:
            left = _choices(shape.menus[:half], token[:half], kinds[:, :half], spare)
            right = _choices(shape.menus[half:], token[half:], kinds[:, half:], spare)
            lefts, rights = (each.marking.astype(np.float32) for each in (left, right))
            settles = (lefts[:, : len(own)] * excess) @ rights[:, : len(own)].T > 0
            complexities = shape.complexity + left.complexities[:, None] + right.complexities
            if not len(usable := np.flatnonzero(settles & (complexities <= MOST_COMPLEX))):
                continue
            gain, harm = (
                ((lefts[:, len(own) :] * each) @ rights[:, len(own) :].T).ravel()[usable]
                for each in (gains, harms)
            )
            for caution in _CAUTIONS:
                scores = _WORD * gain - caution * harm - complexities.ravel()[usable]
                for each in np.argpartition(-scores, min(_SHORTLISTED, len(scores) - 1))[:_SHORTLISTED]:
                    one, other = divmod(int(usable[each]), len(right.picks))
                    yield (
                        caution,
                        float(scores[each]),
                        (*left.picks[one].tolist(), *right.picks[other].tolist()),
                    )


def _choices(
    menus: Sequence[Menu], token: NDArray[np.uint8], kinds: NDArray[np.uint8], spare: float
) -> _Choices:
    """List the ways to fill some places so that they fit a token, and are no more complex than is spare."""
    picks, complexities = np.zeros((1, 0), np.intp), np.zeros(1, np.float32)
    marking = np.ones((1, len(kinds)), np.bool_)
    for menu, number, numbers in zip(menus, token, kinds.T, strict=True):
        fitting = np.flatnonzero(menu.masks[:, number])
        sums = complexities[:, None] + menu.complexities[fitting]
        old, new = np.nonzero(sums <= spare)
        picks, complexities = np.column_stack([picks[old], fitting[new]]), sums[old, new]
        marking = marking[old] & menu.masks[fitting][:, numbers][new]
    return _Choices(picks, complexities, marking)
