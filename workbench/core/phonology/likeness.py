"""How alike segments are, and how two strings of them line up before there is any grammar."""

from collections.abc import Iterable
from functools import cache, lru_cache

from workbench.core.phonology.classes import contrastive_features
from workbench.core.phonology.features import PLACE, Feature
from workbench.core.phonology.inventory import Inventory
from workbench.core.sequences import shared_start

Segments = tuple[int, ...]  # by their places in the inventory
NULL = 255  # in place of a segment that is absent; no inventory has so many
Alignment = tuple[tuple[int, int], ...]

GAP = 1.0  # the distance between a segment and nothing
# The distance between two segments is a base, with more for each feature and if just one is a vowel.
_ANY_CHANGE, _EACH_FEATURE, _ACROSS_VOWELS = 0.45, 0.08, 0.4
# Any segment is likelier to become another than to be deleted with the other put in its place.
_FARTHEST = 1.7
_ACCENTS = ("stress", "high tone", "low tone")
_ROUNDING = 1e-9
_CACHED_PAIRS, _CACHED_INVENTORIES = 2**18, 4


class Likeness:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self.vowels = inventory.marked("syllabic")
        self.accented = {each for name in _ACCENTS for each in inventory.marked(name)}
        segments = range(len(inventory))
        self.distances = [[self._apart(one, other) for other in segments] for one in segments]
        self.features = contrastive_features(inventory)
        if inventory.table.has(PLACE):
            self.features.append(inventory.table.feature(PLACE))
        self.distance = lru_cache(_CACHED_PAIRS)(self._distance)
        self.aligned = lru_cache(_CACHED_PAIRS)(self._aligned)
        self.changed = cache(self._changed)

    def _apart(self, one: int, other: int) -> float:
        if one == other:
            return 0
        across = (one in self.vowels) != (other in self.vowels)
        features = len(self.inventory.differences(one, other))
        return min(_ANY_CHANGE + _EACH_FEATURE * features + _ACROSS_VOWELS * across, _FARTHEST)

    def _table(self, one: Segments, other: Segments) -> list[list[float]]:
        """Give the distance between each beginning of one string and each of the other."""
        rows = [[GAP * size for size in range(len(other) + 1)]]
        for segment in one:
            distances, above = self.distances[segment], rows[-1]
            row = [least := above[0] + GAP]
            for theirs, diagonal, up in zip(other, above, above[1:], strict=False):
                least = (least if least < up else up) + GAP
                if (paired := diagonal + distances[theirs]) < least:
                    least = paired
                row.append(least)
            rows.append(row)
        return rows

    def _distance(self, one: Segments, other: Segments) -> float:
        shared = shared_start(one, other)
        return self._table(one[shared:], other[shared:])[-1][-1]

    def _aligned(self, one: Segments, other: Segments) -> Alignment:
        """Pair the segments of two strings. Where a gap could go in several places, it goes in the last."""
        shared = shared_start(one, other)
        same, one, other = one[:shared], one[shared:], other[shared:]
        table, mine, theirs, pairs = self._table(one, other), len(one), len(other), []
        while mine or theirs:
            reached = table[mine][theirs] + _ROUNDING
            if theirs and table[mine][theirs - 1] + GAP < reached:
                pairs.append((NULL, other[theirs := theirs - 1]))
            elif mine and table[mine - 1][theirs] + GAP < reached:
                pairs.append((one[mine := mine - 1], NULL))
            else:
                pairs.append((one[mine := mine - 1], other[theirs := theirs - 1]))
        return *zip(same, same, strict=True), *reversed(pairs)

    def _changed(self, one: int, other: int) -> tuple[Feature, ...]:
        """Name few features whose change, with those that go along, turns one segment into another."""
        named: list[Feature] = []
        while self.inventory.unexplained(one, other, named):
            named.append(
                min(
                    self.features,
                    key=lambda each: len(self.inventory.unexplained(one, other, [*named, each])),
                )
            )
        return tuple(named)

    def changeable(self, changes: Iterable[tuple[int, int]]) -> tuple[Feature, ...]:
        """Name features that allow all these changes, with none to spare."""
        changes = sorted(changes)
        named = sorted({each for pair in changes for each in self.changed(*pair)}, key=self.features.index)
        for feature in reversed(named.copy()):
            rest = [each for each in named if each != feature]
            if not any(self.inventory.unexplained(*pair, rest) for pair in changes):
                named = rest
        return tuple(sorted(named))


likeness_of = lru_cache(maxsize=_CACHED_INVENTORIES)(Likeness)
