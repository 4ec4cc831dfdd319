"""Making the most of one set of mappings: starting afresh, and setting aside what only one stem does."""

import random
from collections.abc import Iterator, Sequence

from workbench.core.ot.induction.finder import Attempt, Finder, Found
from workbench.core.ot.induction.mappings import Mapping, changes_in, operations_for
from workbench.core.ot.induction.selection import EXCEPTION
from workbench.core.phonology.likeness import NULL, Likeness, Segments

# A stem that alone makes some kind of change is likely to be irregular, so it costs less to list its words.
_IRREGULAR_STEM, _ITS_OTHER_WORDS = 3.8, 1.2
_IRREGULAR_SHARE = 0.2
_FRUITLESS_RESTARTS = 12
_ROUNDS = 2
_SLIGHT = 0.01


def _irregular(likeness: Likeness, mappings: Sequence[Mapping]) -> list[list[Mapping]]:
    """Group, by their stems, the words that need an operation which no other stem does."""
    needing: dict[object, dict[Segments, list[Mapping]]] = {}
    for mapping in mappings:
        for before, after in changes_in(likeness, mapping):
            kinds = [(before == NULL, after)]  # Each inserted segment is a kind, and all deletions are one.
            for kind in kinds if NULL in (before, after) else likeness.changed(before, after):
                needing.setdefault(kind, {}).setdefault(mapping.stem, []).append(mapping)
    lonely: dict[Segments, dict[Mapping, None]] = {}
    for stems in needing.values():
        for stem, words in stems.items() if len(stems) == 1 else ():
            lonely.setdefault(stem, {}).update(dict.fromkeys(words))
    # Where many stems each go their own way, the data are merely few.
    rare = len(lonely) <= max(1, _IRREGULAR_SHARE * len({each.stem for each in mappings}))
    return list(map(list, lonely.values())) if rare else []


def polished(finder: Finder, attempt: Attempt, found: Found) -> Iterator[Found]:
    """Yield grammars that are each better than the last.

    Some words may be set aside on the way, so a grammar's `exceptions` are not places in this attempt's list.
    """
    for _ in range(_ROUNDS):
        for better in _restarted(finder, attempt, found):
            yield (found := better)
        if not (fewer := _with_fewer_words(finder, attempt, found)):
            break
        attempt, found = fewer
        yield found
    if (trimmed := finder.trimmed(found, attempt.mappings)) != found:
        yield trimmed


def _restarted(finder: Finder, attempt: Attempt, found: Found) -> Iterator[Found]:
    """Keep a random part of the best grammar, and grow the rest again."""
    chance, fruitless = random.Random(0), 0
    while fruitless < min(_FRUITLESS_RESTARTS, len(found.constraints) + 2 * len(found.exceptions)):
        if finder.effort.past():
            return
        share = chance.random() if fruitless else 0
        attempt.restart([each for each in found.constraints if chance.random() < share])
        if (other := attempt.proved(found.length - _SLIGHT)) and other.length < found.length - _SLIGHT:
            attempt.simplify()
            found, fruitless = (
                min(other, attempt.proved(other.length) or other, key=lambda each: each.length),
                0,
            )
            yield found
        else:
            fruitless += 1


def _with_fewer_words(finder: Finder, attempt: Attempt, found: Found) -> tuple[Attempt, Found] | None:
    """Without its exceptions Gen may need to do less, and without an irregular stem so may the grammar."""
    likeness, first = finder.likeness, attempt
    for irregular in [[], *_irregular(likeness, attempt.mappings)]:
        missed = [attempt.mappings[each] for each in found.exceptions]
        words = [each for each in irregular if each in attempt.mappings and each not in missed]
        rest = [each for each in attempt.mappings if each not in missed and each not in words]
        if not rest or operations_for(likeness, rest) == found.operations or finder.effort.exhausted:
            continue
        listing = _IRREGULAR_STEM + _ITS_OTHER_WORDS * (len(words) - 1) if words else 0
        worth = found.length - EXCEPTION * len(missed) - listing
        other = Attempt(finder, rest, found.constraints)
        other.sketched()
        better = other.proved(worth)
        # A word is not irregular if the markedness that other words need is what changes it too.
        if better and better.length < worth and (not words or _markedness(better) < _markedness(found)):
            attempt, found = other, better
    return None if attempt is first else (attempt, found)


def _markedness(found: Found) -> int:
    return sum(not each.is_faithfulness for each in found.constraints)
