"""Candidates as bags of tokens, so that the marks of thousands of constraints are one product of matrices.

A token is a few numbers. For markedness it is a run of segments on a tier, and for faithfulness an edit with
its surroundings. A constraint is a class for each of the numbers, and marks the tokens that fit all of them.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.induction.mappings import BYTE, EDGE, Correspondences
from workbench.core.ot.induction.shapes import EDITS, View, mask_of
from workbench.core.ot.violations import Indices
from workbench.core.phonology.likeness import NULL

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Sets = NDArray[np.uint64]  # Sets of pairs, with one bit for each, in chunks that run along the last axis.
CHUNK = 64


class Tokens(NamedTuple):
    kinds: NDArray[np.uint8]  # a row for each different token
    differences: "csr_array"  # for each pair, how many more of each the loser has than the winner
    winners: "csr_array"  # for each word, how many its winner has


def _sparse(values: NDArray[np.int8], rows: Indices, columns: Indices, shape: tuple[int, int]) -> "csr_array":
    from scipy.sparse import csr_array  # The window lists the learners, and must not wait for SciPy to load.

    return csr_array((values, (rows, columns)), shape)


class Contests:
    """Some words, each with a winner and losers. The pairs of one word fill chunks of their own."""

    def __init__(self, words: Sequence[Sequence[Correspondences]]) -> None:
        candidates = list(chain.from_iterable(words))
        sizes = np.array(list(map(len, words)))
        chunks = np.maximum(1, -(-(sizes - 1) // CHUNK))
        self.owners: Indices = np.repeat(np.arange(len(words)), chunks)  # the word of each chunk
        self._winners = np.cumsum(sizes) - sizes
        word = np.repeat(np.arange(len(words)), sizes)
        losers = np.flatnonzero(np.arange(len(candidates)) != self._winners[word])
        winners = self._winners[word[losers]]
        rows = CHUNK * (np.cumsum(chunks) - chunks)[word[losers]] + losers - winners - 1
        signs = np.repeat(np.array([1, -1], np.int8), len(rows))
        self._pairing = _sparse(
            signs,
            np.tile(rows, 2),
            np.concatenate([losers, winners]),
            (CHUNK * len(self.owners), len(candidates)),
        )
        self.pairs = packed(np.diff(self._pairing.indptr)[:, None] > 0)[0]
        packed_up = np.fromiter(chain.from_iterable(candidates), np.intp)
        self._positions, both = np.divmod(packed_up, BYTE * BYTE)
        self._inputs, self._outputs = np.divmod(both, BYTE)
        self._candidates = np.repeat(np.arange(len(candidates)), list(map(len, candidates)))
        self.tokens = cache(self._tokens)

    def _tokens(self, view: View) -> Tokens:
        places, numbers = self._edits() if view == EDITS else self._runs(view)
        shape = (BYTE,) * len(numbers)
        codes, columns = np.unique(np.ravel_multi_index(numbers, shape), return_inverse=True)
        counts = _sparse(
            np.ones(len(places), np.int8),
            self._candidates[places],
            columns,
            (self._pairing.shape[1], len(codes)),
        )
        kinds = np.column_stack(np.unravel_index(codes, shape)).astype(np.uint8)
        return Tokens(kinds, self._pairing @ counts, counts[self._winners])

    def _runs(self, view: View) -> tuple[Indices, list[Indices]]:
        heard = self._outputs != NULL if view.tier is None else mask_of(view.tier | {EDGE})[self._outputs]
        places = np.flatnonzero(heard)
        owners, last = self._candidates[places], view.length - 1
        starts = np.flatnonzero(owners[: len(owners) - last] == owners[last:])
        return places[starts], [self._outputs[places[starts + each]] for each in range(view.length)]

    def _edits(self) -> tuple[Indices, list[Indices]]:
        """As in the notation, the context of a deletion is read in the input, and any other in the output."""
        places = np.flatnonzero(self._inputs != self._outputs)

        def neighbours(segments: Indices) -> list[Indices]:
            present = np.flatnonzero(segments != NULL)
            before, after = present.searchsorted(places) - 1, present.searchsorted(places, "right")
            return [segments[present[before]], segments[present[after]]]

        sides = np.where(self._outputs[places] == NULL, neighbours(self._inputs), neighbours(self._outputs))
        return places, [self._inputs[places], self._outputs[places], self._positions[places], *sides]


def packed(flags: NDArray[np.bool_]) -> Sets:
    """Turn a row for each pair, and a column for each constraint, into a set for each constraint."""
    eights = flags.view(np.uint8).reshape(len(flags) // 8, 8, -1)
    octets = eights[:, 0].copy()
    for bit in range(1, 8):  # This is several times as fast as packbits along the first axis.
        octets += eights[:, bit] * np.uint8(1 << bit)
    return np.ascontiguousarray(octets.T).view("<u8")


def unpacked(pairs: Sets) -> NDArray[np.bool_]:
    return np.unpackbits(pairs.view(np.uint8), bitorder="little").view(np.bool_)
