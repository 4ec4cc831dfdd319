"""An input with its attested output, and the candidates that lie next to that output."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from math import inf
from operator import mul
from typing import NamedTuple

from workbench.core.ot.automaton.machine import Morphemes, Path, gaps_before
from workbench.core.ot.automaton.operations import Operations
from workbench.core.phonology.definition import Morpheme
from workbench.core.phonology.likeness import NULL, Likeness, Segments

# A candidate is spelled out as a row of correspondences. Each is one number, whose three bytes are where in
# the morphology it stands, the input segment and the output segment. There are very many of these.
Correspondences = tuple[int, ...]
BYTE, EDGE = 256, NULL - 1
POSITIONS: tuple[Morpheme, ...] = ("", "root", "affix", "boundary")
_AT_AN_EDGE = EDGE * BYTE + EDGE

_NEARBY = 3  # cells, which is as far as the gap beyond the next segment
_SUPPLETIVE = 4  # With so many changes, if they are most of a word, it is not taken for phonology at all.
_MOST_EDITS = 40_000  # that Gen could make to all the words of a sample
_CACHED_WORDS = 2**13


class Mapping(NamedTuple):
    input: Segments
    morphemes: Morphemes
    output: Segments

    @property
    def stem(self) -> Segments:
        return tuple(
            each for each, (_, kind) in zip(self.input, self.morphemes, strict=True) if kind == "root"
        )

    def spelled_out(self, pairs: Iterable[tuple[int, int]]) -> Correspondences:
        return _joined(self.cells(pairs))

    def cells(self, pairs: Iterable[tuple[int, int]]) -> list[Correspondences]:
        """Divide an alignment into what is inserted before each segment, what that becomes, and so on."""
        positions, cells = self.positions(), list[Correspondences]([()])
        for before, after in pairs:
            if before == NULL:
                cells[-1] += (_packed(positions[len(cells) - 1], before, after),)
            else:
                cells += (_packed(positions[len(cells)], before, after),), ()
        return cells

    def positions(self) -> list[int]:
        """Say where in the morphology each cell stands, as a place in POSITIONS."""
        kinds: list[Morpheme] = []
        for gap, (_, kind) in zip(gaps_before(self.morphemes), self.morphemes, strict=True):
            kinds += gap, kind
        return list(map(POSITIONS.index, [*kinds, ""]))

    def following(self, path: Path) -> Correspondences:
        """Spell out a path of the automaton. Two segments that swap or fuse are taken to have changed."""
        underlying, edits = iter(self.input), (arc.edit.symbol for arc in path[1:-1])
        return self.spelled_out(
            (
                NULL if each.action == "insert" else next(underlying),
                NULL if each.sound is None else each.sound,
            )
            for each in edits
        )


def _packed(position: int, before: int, after: int) -> int:
    return (position * BYTE + before) * BYTE + after


def _joined(cells: Iterable[Correspondences]) -> Correspondences:
    return _AT_AN_EDGE, *chain.from_iterable(cells), _AT_AN_EDGE


def output_of(candidate: Correspondences) -> Segments:
    return tuple(sound for each in candidate if (sound := each % BYTE) < EDGE)


def changes_in(likeness: Likeness, mapping: Mapping) -> list[tuple[int, int]]:
    """List what is changed, deleted or inserted, as pairs of an input and an output segment."""
    return [pair for pair in likeness.aligned(mapping.input, mapping.output) if pair[0] != pair[1]]


def is_suppletive(likeness: Likeness, mapping: Mapping) -> bool:
    changes = len(changes_in(likeness, mapping))
    return changes >= _SUPPLETIVE and 2 * changes > max(len(mapping.input), len(mapping.output))


def operations_for(likeness: Likeness, mappings: Iterable[Mapping]) -> Operations:
    """Return the least that Gen must be able to do."""
    changes = {pair for each in mappings for pair in changes_in(likeness, each)}
    return Operations(
        any(after == NULL for _, after in changes),
        frozenset(after for before, after in changes if before == NULL),
        likeness.changeable(pair for pair in changes if NULL not in pair),
    )


def regular(likeness: Likeness, mappings: Sequence[Mapping]) -> list[Mapping]:
    """Leave out suppletion and, if Gen would have to do too much, the words with the rarest changes."""
    kept = [each for each in mappings if not is_suppletive(likeness, each)]
    counts = Counter(change for each in kept for change in set(changes_in(likeness, each)))
    rarity = {each: min(map(counts.__getitem__, changes_in(likeness, each)), default=inf) for each in kept}
    for least in sorted(set(rarity.values())):
        kept = [each for each in kept if rarity[each] >= least]
        operations, segments = operations_for(likeness, kept), Counter(chain(*(each.input for each in kept)))
        ways = (len(likeness.inventory.reachable(each, operations.changeable)) for each in segments)
        edits = sum(map(mul, ways, segments.values())) + segments.total() * (1 + len(operations.insertable))
        if edits <= _MOST_EDITS:
            break
    return kept or [mappings[0]._replace(output=mappings[0].input)]


class Neighbourhood:
    """The rivals of a winner differ from it by one edit, or undo one of its edits and make another nearby."""

    def __init__(self, likeness: Likeness, operations: Operations) -> None:
        self._likeness, self._operations = likeness, operations
        self._contents, self.candidates = (
            cache(self._new_contents),
            lru_cache(_CACHED_WORDS)(self._candidates),
        )

    def _new_contents(self, position: int, segment: int) -> list[Correspondences]:
        """List what a cell may hold, with what is faithful first. A gap has NULL for its segment."""
        operations = self._operations
        if segment == NULL:
            return [(), *((_packed(position, NULL, each),) for each in sorted(operations.insertable))]
        others = self._likeness.inventory.reachable(segment, operations.changeable)
        return [
            (_packed(position, segment, each),) for each in (segment, *others, *[NULL] * operations.deletes)
        ]

    def remember(self, mapping: Mapping, losers: Iterable[Correspondences]) -> None:
        """These were found to matter, though they lie further off."""
        self.candidates(mapping).extend(losers)

    def _candidates(self, mapping: Mapping) -> list[Correspondences]:
        """List the winner, and then its rivals."""
        cells = mapping.cells(self._likeness.aligned(mapping.input, mapping.output))
        segments = [*chain.from_iterable((NULL, each) for each in mapping.input), NULL]
        contents = list(map(self._contents, mapping.positions(), segments))
        rivals = [_joined(each[0] for each in contents), *_edited(cells, contents, range(len(cells)))]
        vowels = [
            place
            for place, cell in enumerate(cells)
            if segments[place] in self._likeness.vowels
            or not self._likeness.vowels.isdisjoint(output_of(cell))
        ]
        for place, cell in enumerate(cells):
            if cell != contents[place][0]:
                nearby = set(range(max(0, place - _NEARBY), min(len(cells), place + _NEARBY + 1)))
                if place in vowels:
                    nearby.update(vowels[max(0, vowels.index(place) - 1) : vowels.index(place) + 2])
                undone = [*cells[:place], contents[place][0], *cells[place + 1 :]]
                rivals += _edited(undone, contents, sorted(nearby - {place}))
        return [
            _joined(cells),
            *(each for each in dict.fromkeys(rivals) if output_of(each) != mapping.output),
        ]


def _edited(
    cells: Sequence[Correspondences], contents: Sequence[Sequence[Correspondences]], places: Iterable[int]
) -> Iterator[Correspondences]:
    for place in places:
        before, after = _joined(cells[:place])[:-1], _joined(cells[place + 1 :])[1:]
        yield from (before + each + after for each in contents[place] if each != cells[place])
