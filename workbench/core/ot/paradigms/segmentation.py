"""Dividing each word of a paradigm into a prefix, a stem and a suffix.

The division sought is that with the shortest stems and affixes, and the fewest differences between the
alternants of each. It knows nothing yet of which differences a grammar could explain.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from workbench.core.phonology.likeness import GAP, Likeness, Segments

# Each value of a segment in the lexicon gives a division to try. The higher moves more into the affixes.
SEGMENT_VALUES = (0.3, 0.7)
_LONGEST_AFFIX, _AFFIXES_OF_A_LENGTH, _LIKELY_STEMS, _PASSES = 12, 2, 4, 4
_FURTHEST_MOVE, _MOST_DELETED = 4, 2  # segments
_LEEWAY = GAP + 0.1  # A cut is worth keeping in mind if it is no worse than the best by more than this.
_STRETCHED = 0.05  # Of two equal accounts, that which gives an unexplained segment to the stem is better.
_SHARED_BY = (0.9, 0.3)  # An affix is first guessed to be what this share of a column's words have.


class Word(NamedTuple):
    segments: Segments
    boundaries: tuple[int, ...] = ()  # those that were typed


class Affix(NamedTuple):
    prefix: Segments = ()
    suffix: Segments = ()


class Cut(NamedTuple):
    cost: float  # how far the ends of the word are from its column's affix
    start: int
    end: int
    stem: Segments


Row = Mapping[int, Word]  # a stem's words, by column


class Divider:
    def __init__(self, likeness: Likeness) -> None:
        self._distance = likeness.distance
        self.cuts, self._row_cost = cache(self._cuts), cache(self._new_row_cost)

    def _ends(self, affix: Segments, segments: Segments) -> list[tuple[float, int]]:
        """List how many segments at the start of a word could be an affix, and how far from it they are."""
        sizes = range(
            max(0, len(affix) - _MOST_DELETED), min(len(affix) + bool(affix), len(segments) - 1) + 1
        )
        found = [
            (self._distance(affix, segments[:size]) + _STRETCHED * (size > len(affix)), size)
            for size in sizes or [0]
        ]
        return [each for each in found if each[0] <= min(found)[0] + _LEEWAY]

    def _cuts(self, word: Word, affix: Affix) -> list[Cut]:
        """List the likely places for the stem, with the likeliest first. It lies between typed boundaries."""
        segments, size, cuts = word.segments, len(word.segments), []
        for left, right in pairwise([0, *word.boundaries, size]):
            starts = [(self._distance(affix.prefix, segments[:left]), left)]
            ends = [(self._distance(affix.suffix, segments[right:]), size - right)]
            starts = starts if left else self._ends(affix.prefix, segments[:right])
            ends = ends if right < size else self._ends(affix.suffix[::-1], segments[left:][::-1])
            pairs = list(product(starts, ends))
            fitting = [each for each in pairs if each[0][1] + each[1][1] < size]
            for (before, start), (after, back) in fitting or [((len(affix.prefix), left), ends[0])]:
                cuts.append(Cut(before + after, start, size - back, segments[start : size - back]))
        return sorted(cuts, key=lambda each: each.cost + SEGMENT_VALUES[0] * len(each.stem))

    def stem_of(self, row: Row, affixes: Sequence[Affix], value: float) -> tuple[float, Segments]:
        """Find the alternant that is nearest to all the others, and what it costs with them."""
        return self._row_cost(tuple((word, affixes[column]) for column, word in row.items()), value)

    def _new_row_cost(self, words: tuple[tuple[Word, Affix], ...], value: float) -> tuple[float, Segments]:
        options, distance = [self.cuts(*each) for each in words], self._distance
        stems = Counter(cuts[0].stem for cuts in options).most_common(_LIKELY_STEMS)
        return min(
            (
                value * len(stem)
                + sum(min([cut.cost + distance(stem, cut.stem) for cut in cuts]) for cuts in options),
                stem,
            )
            for stem, _ in stems
        )

    def divided(self, row: Row, affixes: Sequence[Affix], stem: Segments | None) -> dict[int, Cut]:
        """Cut each word of a row so that its stem is like the one given, or else like the others."""
        like = self.stem_of(row, affixes, SEGMENT_VALUES[0])[1] if stem is None else stem
        return {
            column: min(
                self.cuts(word, affixes[column]), key=lambda cut: cut.cost + self._distance(like, cut.stem)
            )
            for column, word in row.items()
        }

    def affixes(self, rows: Sequence[Row], pinned: Sequence[Affix | None], value: float) -> tuple[Affix, ...]:
        """Find a typical alternant of each column's affix."""
        words = [[row[each] for row in rows if each in row] for each in range(len(pinned))]
        columns = [[each.segments for each in column] for column in words]
        pinned = [own or _as_typed(column) for own, column in zip(pinned, words, strict=True)]

        def cost(affixes: Sequence[Affix]) -> float:
            own = value * sum(len(each.prefix + each.suffix) for each in affixes)
            return own + sum(self.stem_of(row, affixes, value)[0] for row in rows)

        def improved(affixes: list[Affix]) -> list[Affix]:
            for _ in range(_PASSES):
                before = affixes
                for column in (place for place, each in enumerate(pinned) if each is None):
                    for side in Affix._fields:
                        others = _others(affixes[column], side, columns[column])
                        trials = ([*affixes[:column], each, *affixes[column + 1 :]] for each in others)
                        affixes = min([affixes, *trials], key=cost)
                affixes = min([affixes, *_all_moved(affixes, columns, pinned)], key=cost)
                if affixes == before:
                    break
            return affixes

        guesses = dict.fromkeys(
            tuple(own or _shared(words, share) for own, words in zip(pinned, columns, strict=True))
            for share in _SHARED_BY
        )
        return tuple(min((improved(list(each)) for each in guesses), key=cost))


def neighbouring(
    affixes: Sequence[Affix], rows: Sequence[Row], pinned: Sequence[Affix | None]
) -> list[tuple[Affix, ...]]:
    """List the divisions that have a boundary one segment further in or out."""
    columns = [[row[each].segments for row in rows if each in row] for each in range(len(pinned))]
    return list(map(tuple, _all_moved(affixes, columns, pinned)))


def _as_typed(words: Sequence[Word]) -> Affix | None:
    """If a column's words are all divided alike, the stem is the piece that differs most from row to row."""
    pieces = [
        [each.segments[start:end] for start, end in pairwise([0, *each.boundaries, None])] for each in words
    ]
    if len(set(map(len, pieces))) != 1 or not pieces[0][1:] or not pieces[1:]:
        return None
    variety = [len(set(each)) for each in zip(*pieces, strict=True)]
    stem = variety.index(max(variety))
    affixes = Counter(Affix(sum(each[:stem], ()), sum(each[stem + 1 :], ())) for each in pieces)
    return affixes.most_common(1)[0][0]


def _edges(words: Sequence[Segments], side: str, size: int) -> list[tuple[Segments, int]]:
    """Count the commonest beginnings or endings of a size."""
    long_enough = (each for each in words if len(each) > size)
    counts = Counter(each[:size] if side == "prefix" else each[len(each) - size :] for each in long_enough)
    return counts.most_common(_AFFIXES_OF_A_LENGTH)


def _shared(words: Sequence[Segments], share: float) -> Affix:
    def longest(side: str) -> Segments:
        common = (each for size in range(_LONGEST_AFFIX) for each in _edges(words, side, size)[:1])
        return max(
            (edge for edge, count in common if count >= max(2, share * len(words))), key=len, default=()
        )

    return Affix(*map(longest, Affix._fields))


def _others(affix: Affix, side: str, words: Sequence[Segments]) -> Iterator[Affix]:
    for size in range(min(_LONGEST_AFFIX, max(map(len, words), default=0))):
        if size <= len(getattr(affix, side)) + _FURTHEST_MOVE:
            yield from (affix._replace(**{side: edge}) for edge, _ in _edges(words, side, size))


def _all_moved(
    affixes: Sequence[Affix], columns: Sequence[Sequence[Segments]], pinned: Sequence[Affix | None]
) -> Iterator[list[Affix]]:
    """Move the boundary in every column at once, which no change to one column would lead to."""
    for side, step in product(Affix._fields, (-1, 1)):
        yield [
            affix._replace(**{side: edges[0][0]})
            if own is None and (edges := _edges(words, side, max(0, len(getattr(affix, side)) + step)))
            else affix
            for affix, words, own in zip(affixes, columns, pinned, strict=True)
        ]
