"""A quick estimate of how hard a lexicon would be for a grammar, so that few need a grammar found for them.

It counts the rules that minimal generalisation (Albright & Hayes 2002) would need for the changes, and the
changes that no rule could tell from a place where they fail to happen. A set of features is an integer, and
what some contexts share is their intersection.
"""

from collections.abc import Hashable, Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from workbench.core.ot.induction.mappings import Mapping
from workbench.core.phonology.features import MINUS, PLUS
from workbench.core.phonology.likeness import NULL, Likeness

_RULE, _CONTRADICTION, _CHANGE = 3.0, 4.0, 0.05
_MINOR = 0.4  # A second feature of one change, or the quality of an inserted segment, counts for so much.
_CACHED_WORDS, _CACHED_RULES = 2**14, 2**12
# The lowest bits of a set of features give the kind. A consonant and the edge of the word share one, since
# neither is a vowel. Above them, each feature has one bit for + and one for -.
_CONSONANT, _VOWEL, _EDGE, _KIND_BITS = 0b0011, 0b0100, 0b1001, 4


class _Event(NamedTuple):
    before: int
    after: int
    context: int


class Regularity:
    def __init__(self, likeness: Likeness) -> None:
        self._likeness = likeness
        values = [each.values for each in likeness.inventory.segments]
        self._kinds = {
            place: _VOWEL if place in likeness.vowels else _CONSONANT for place in range(len(values))
        }
        self._features = {
            place: self._kinds[place]
            | int("".join({PLUS: "10", MINUS: "01"}.get(each, "00") for each in own), 2) << _KIND_BITS
            for place, own in enumerate(values)
        }
        self._kinds[NULL] = self._features[NULL] = _EDGE
        self._width = _KIND_BITS + 2 * len(likeness.inventory.table.features)
        self._events, self._aspects = lru_cache(_CACHED_WORDS)(self._new_events), cache(self._new_aspects)

    def _new_events(self, mapping: Mapping) -> frozenset[_Event]:
        """Each segment of the input is an event, and so is each place where one is or might be inserted."""
        features, kinds, vowels = self._features, self._kinds, self._likeness.vowels
        output, said, read, events = (NULL, NULL, *mapping.output, NULL, NULL), 2, 0, set()
        input = (NULL, *mapping.input, NULL)

        def context(segment: int, heard: int, vocalic: bool) -> int:
            after = said + heard
            parts = [features[segment], features[output[said - 1]], features[output[after]]]
            parts += kinds[output[said - 2]], kinds[output[after + 1]]
            if segment != NULL:
                parts += (
                    kinds[input[read]],
                    kinds[input[read + 2]],
                    1 + (mapping.morphemes[read][1] == "root"),
                )
            if vocalic:
                sides = reversed(output[:said]), output[after:]
                parts += (features[next((each for each in side if each in vowels), NULL)] for side in sides)
            return sum(each << self._width * place for place, each in enumerate(parts))

        inserted = False
        for before, after in self._likeness.aligned(mapping.input, mapping.output):
            if before != NULL and not inserted:
                events.add(_Event(NULL, NULL, context(NULL, 0, False)))
            events.add(
                _Event(before, after, context(before, after != NULL, before in vowels or after in vowels))
            )
            said, read, inserted = said + (after != NULL), read + (before != NULL), before == NULL
        if not inserted:
            events.add(_Event(NULL, NULL, context(NULL, 0, False)))
        return frozenset(events)

    def _new_aspects(self, before: int, after: int) -> list[tuple[Hashable, float]]:
        """Name each thing that happens in a change, with how much a rule for it counts."""
        if before == after:
            return []
        if NULL in (before, after):
            sound = min(before, after)
            kind = before == NULL, sound in self._likeness.vowels
            return [(kind, 1), *[((kind, sound), _MINOR)] * (before == NULL)]
        values = self._likeness.inventory.values
        changed = self._likeness.changed(before, after)
        return [((each, values(each)[after]), _MINOR if place else 1) for place, each in enumerate(changed)]

    def length(self, mappings: Iterable[Mapping]) -> float:
        contexts: dict[tuple[int, int], list[int]] = {}
        for before, after, context in frozenset().union(*map(self._events, mappings)):
            contexts.setdefault((before, after), []).append(context)
        aspects: dict[Hashable, dict[tuple[int, int], float]] = {}
        for change in contexts:
            for aspect, weight in self._aspects(*change):
                aspects.setdefault(aspect, {})[change] = weight
        length = 0.0
        for changes in aspects.values():
            applied = frozenset(each for change in changes for each in contexts[change])
            weight = max(changes.values())
            spared = frozenset(
                each for change in _spared(changes, contexts, weight) for each in contexts[change]
            )
            length += weight * _rules_for(applied, spared) + _CHANGE * len(applied)
        return length


def _spared(
    changes: dict[tuple[int, int], float], happenings: Iterable[tuple[int, int]], weight: float
) -> Iterator[tuple[int, int]]:
    """Yield what else becomes of the segments that undergo some changes.

    A rule may be overridden by deletion, and the quality of an inserted segment matters only if there is one.
    """
    undergoing = {before for before, _ in changes}
    for before, after in happenings:
        idle = after == NULL and (before != NULL or weight == _MINOR)
        if before in undergoing and (before, after) not in changes and not idle:
            yield before, after


@lru_cache(maxsize=_CACHED_RULES)
def _rules_for(applied: frozenset[int], spared: frozenset[int]) -> float:
    rules: list[int] = []
    for context in sorted(applied - spared):
        for place, rule in enumerate(rules):
            wider = rule & context
            if wider == rule or wider not in map(wider.__and__, spared):
                rules[place] = wider
                break
        else:
            rules.append(context)
    return _RULE * len(rules) + _CONTRADICTION * len(applied & spared)
