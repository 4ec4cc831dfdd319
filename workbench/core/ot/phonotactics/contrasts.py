"""Words that show what one constraint does: minimal pairs with words of the list, and its exceptions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from workbench.core.ot.phonotactics.marking import Marker, marks_in, marks_of
from workbench.core.ot.phonotactics.word_list import Rows, WordList
from workbench.core.ot.violations import Floats, Indices
from workbench.core.phonology.likeness import Segments

_SAMPLED_WORDS, _COMPARED = 200, 300  # words that are changed, and changed words that are marked in full
_PAIRS, _EXCEPTIONS = 3, 2  # that are shown for a constraint
_SHORT_WORDS = (10, 60)  # percentiles of length; such words are typical, and quick to take in
_CACHED_LISTS = 4


class Contrast(NamedTuple):
    word: Segments  # It is in the list.
    ruled_out: Segments  # It is not, differs in one segment, and has more marks of the constraint.


@lru_cache(maxsize=_CACHED_LISTS)
def _neighbours(words: WordList) -> tuple[Rows, Indices]:
    """Change each segment of some words into each other, and say which word each result came from."""
    low, high = np.percentile(words.lengths, _SHORT_WORDS if len(words.words) > _SAMPLED_WORDS else (0, 100))
    chance, size = np.random.default_rng(0), len(words.inventory)
    sample = chance.permutation(np.flatnonzero((low <= words.lengths) & (words.lengths <= high)))[
        :_SAMPLED_WORDS
    ]
    rows = words.rows[sample, : words.lengths[sample].max() + 2]
    owners, places = (np.repeat(each, size) for each in np.nonzero(rows < size))
    changed, order = rows[owners], chance.permutation(len(owners))
    changed[np.arange(len(changed)), places] = np.arange(len(changed)) % size
    return changed[order], sample[owners[order]]


def contrasts(
    words: WordList, markers: Sequence[Marker | None], weights: Floats, chosen: int
) -> list[Contrast]:
    """Find pairs that one constraint tells apart, and that the others tell apart as little as they can."""
    if not words.words:
        return []
    (rows, origins), own = _neighbours(words), markers[chosen : chosen + 1]
    worse = np.flatnonzero(marks_of(own, rows)[:, 0] > 0)[:_COMPARED]
    before, after = (marks_of(markers, each) for each in (words.rows[origins[worse]], rows[worse]))
    side_effects = np.delete(np.abs(after - before), chosen, axis=1) @ np.delete(np.abs(weights), chosen)
    found: dict[Segments, Segments] = {}
    for place in np.lexsort((after @ weights, side_effects.round(), before[:, chosen])).tolist():
        word = words.words[origins[worse[place]]]
        changed = tuple(rows[worse[place], 1 : len(word) + 1].tolist())
        is_new = changed not in words.attested and changed not in found.values()
        if is_new and after[place, chosen] > before[place, chosen]:
            found.setdefault(word, changed)
        if len(found) == _PAIRS:
            break
    return [Contrast(*each) for each in found.items()]


def exceptions(words: WordList, marker: Marker | None) -> list[Segments]:
    """Find the shortest words of the list that violate a constraint."""
    violating = np.flatnonzero(marks_in(words, marker))
    shortest = violating[np.argsort(words.lengths[violating], kind="stable")[:_EXCEPTIONS]]
    return [words.words[each] for each in shortest]
