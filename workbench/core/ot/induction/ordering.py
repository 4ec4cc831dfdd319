"""Sharing out the changes of some mappings between two levels, and finding a grammar for each level.

A change that is opaque in one ranking can be plain if another kind of change waits for the next level. Each
way of dividing the kinds gives every word a form in between, and so two sets of mappings. The ways are put in
order by the quick estimate that lexicons get, and a few have their constraints found.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from workbench.core.ot.automaton.machine import one_root
from workbench.core.ot.induction.finder import Attempt, Finder, Found
from workbench.core.ot.induction.mappings import Mapping, changes_in, regular
from workbench.core.ot.induction.regularity import Regularity
from workbench.core.ot.induction.selection import EXCEPTION
from workbench.core.phonology.likeness import NULL, Likeness

LEVEL = 3.0  # what a second level costs, in features
_TRIED_DIVISIONS = 4
_FOR_A_WORD = 30  # effort, in an estimate

Kinds = frozenset[Hashable]


class TwoLevels(NamedTuple):
    stem: Found
    word: Found
    between: dict[Mapping, tuple[int, ...]]  # the output of the stem level, for each word that is derived
    length: float  # of the constraints, the level and the exceptions together


def _kinds(likeness: Likeness, before: int, after: int) -> list[Hashable]:
    """Name what happens in a change: a vowel or a consonant goes or comes, or each feature takes a value."""
    if NULL in (before, after):
        return [(before == NULL, min(before, after) in likeness.vowels)]
    return [(each, likeness.inventory.values(each)[after]) for each in likeness.changed(before, after)]


class Ordering:
    def __init__(self, finder: Finder, mappings: Sequence[Mapping]) -> None:
        self._finder, self._likeness, self._all = finder, finder.likeness, len(mappings)
        self._mappings, self._regularity = regular(finder.likeness, mappings), Regularity(finder.likeness)
        changes = dict.fromkeys(pair for each in self._mappings for pair in changes_in(self._likeness, each))
        self._kinds = list(dict.fromkeys(kind for pair in changes for kind in _kinds(self._likeness, *pair)))
        self._midway, self._divided = cache(self._new_midway), cache(self._new_divided)

    def _new_midway(self, before: int, after: int, early: Kinds) -> int:
        """Find what a segment is once the early changes are made. If there is no such, it makes all."""
        kinds = set(_kinds(self._likeness, before, after)) if before != after else set()
        if not kinds & early:
            return before
        between = (
            each
            for each in (
                sorted(self._likeness.inventory.everything - {before, after}) if kinds - early else ()
            )
            if set(_kinds(self._likeness, before, each)) == kinds & early
            and set(_kinds(self._likeness, each, after)) == kinds - early
        )
        return next(between, after)

    def _new_divided(self, early: Kinds) -> list[tuple[Mapping, Mapping]]:
        """The word level sees what the stem level made as one root."""
        divided = []
        for mapping in self._mappings:
            pairs = self._likeness.aligned(mapping.input, mapping.output)
            between = tuple(each for pair in pairs if (each := self._midway(*pair, early)) != NULL)
            word_level = Mapping(between, one_root(len(between)), mapping.output)
            divided.append((mapping._replace(output=between), word_level))
        return divided

    def _estimate(self, early: Kinds) -> float:
        self._finder.effort.spent += _FOR_A_WORD * len(self._mappings)
        return sum(map(self._regularity.length, zip(*self._divided(early), strict=True)))

    def _divisions(self) -> list[Kinds]:
        """Begin with one kind early or one late, and move the others across for as long as that helps."""
        every, estimates = frozenset(self._kinds), dict[Kinds, float]()
        waiting = [side for each in self._kinds for side in (frozenset([each]), every - {each})]
        while new := [each for each in waiting if each not in estimates and frozenset() < each < every]:
            estimates |= {each: self._estimate(each) for each in new if not self._finder.effort.past()}
            if not estimates or self._finder.effort.past():
                break
            waiting = [min(estimates, key=estimates.__getitem__) ^ {each} for each in self._kinds]
        distinct = {tuple(self._divided(each)): each for each in sorted(estimates, key=estimates.__getitem__)}
        return list(distinct.values())

    def analyses(self, one_ranking: Found, worth: float) -> Iterator[TwoLevels]:
        """Yield analyses that are each shorter than the last, and than what one is `worth`."""
        for early in islice(self._divisions(), _TRIED_DIVISIONS):
            divided, grammars, hints = self._divided(early), list[Found](), one_ranking.constraints
            derived = dict(zip(self._mappings, divided, strict=True))
            for level in range(2):
                if self._finder.effort.past():
                    return
                mappings = list(dict.fromkeys(each[level] for each in derived.values()))
                attempt = Attempt(self._finder, mappings, hints)
                if attempt.sketched().length > worth:
                    break
                attempt.simplify()
                if not (found := attempt.proved(worth)):
                    break
                missed = {mappings[each] for each in found.exceptions}
                if not (
                    derived := {word: each for word, each in derived.items() if each[level] not in missed}
                ):
                    break
                grammars.append(found)
            else:
                length = _complexity(*grammars) + LEVEL + EXCEPTION * (self._all - len(derived))
                if length < worth:
                    worth = length
                    between = {word: each[0].output for word, each in derived.items()}
                    yield TwoLevels(grammars[0], grammars[1], between, length)


def _complexity(stem: Found, word: Found) -> float:
    """A constraint that both levels have is counted once."""
    return (
        stem.complexity
        + word.complexity
        - sum(each.complexity for each in set(stem.constraints) & set(word.constraints))
    )
