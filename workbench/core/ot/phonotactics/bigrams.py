"""The baseline: each segment depends only on the one before it, and features play no part."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from workbench.core.ot.phonotactics.word_list import WordList
from workbench.core.ot.violations import Floats
from workbench.core.phonology.likeness import Segments

_EDGE = -1  # the last row and column


class Bigrams:
    """One is added to the count of every pair of symbols, edges included."""

    def __init__(self, words: WordList, counts: Floats) -> None:
        smoothed = _pairs(words, counts) + 1
        self._chances = smoothed / smoothed.sum(axis=1, keepdims=True)

    def log_probabilities(self, words: Sequence[Segments]) -> Floats:
        logs = np.log(self._chances).tolist()
        return np.array(
            [sum(logs[one][other] for one, other in pairwise((_EDGE, *each, _EDGE))) for each in words]
        )

    def log_likelihood(self, words: WordList, counts: Floats) -> float:
        """This is that of some words given their lengths, as the grammar's is."""
        total, reaching = float((_pairs(words, counts) * np.log(self._chances)).sum()), self._chances[_EDGE]
        for count in words.by_length(counts)[1:]:
            reaching = reaching[:_EDGE] @ self._chances[:_EDGE]
            total -= count * np.log(reaching[_EDGE])
        return total


def _pairs(words: WordList, counts: Floats) -> Floats:
    return words.runs(2, range(len(words.inventory)), counts)
