"""Learning to choose between actions that all have rules.

Determinism supplies the negative evidence: if one action was right in a state, the others were
wrong there. The memory holds such states, as sets of bits, and never sentences.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from workbench.core.parsifal.grammar.nodes import Move
from workbench.core.parsifal.grammar.rules import Features

_CAPACITY = 20_000  # states remembered, since every test takes time in proportion to them
_CAPACITY_FOR_ERRORS = 2 * _CAPACITY  # States in which the wrong rule fired are worth more room.
# Nearer cells are likelier to be what a choice really depends on.
_TRUST = {"1": 1.0, "2": 0.95, "node": 0.9, "above": 0.85, "3": 0.7}
# Rules are learned on words without their tags. In a tagged sentence, every word is unambiguous.
_LOST_WITH_TAGS = {f"{cell}:unambiguous" for cell in "123"}


class ChoiceMemory:
    """The states in which the parser had a choice. Each has a number, and a set of them is an int's bits."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}  # by the hash of a state's features and its right key
        self._holders: Counter[int] = Counter()  # how many analyses pass through each state
        self._alive = 0  # the states that some analysis still passes through
        self._having: dict[str, int] = defaultdict(int)  # the states that have each feature
        self._offered: dict[str, int] = defaultdict(int)  # the states in which each key was a candidate
        self._right: dict[str, int] = defaultdict(int)  # the states in which each key was right

    def remember(self, seen: Features, offered: Sequence[Move], right: Move, surprising: bool) -> int | None:
        """Store a choice, and return a number by which to `release` it, or None if the memory is full.

        A choice is `surprising` if the parser got it wrong.
        """
        number = self._numbers.get(identity := hash((seen, right.key)))
        if number is None:
            if len(self._numbers) >= (_CAPACITY_FOR_ERRORS if surprising else _CAPACITY):
                return None
            number = self._numbers[identity] = len(self._numbers)
            for feature in seen:
                self._having[feature] |= 1 << number
            self._right[right.key] |= 1 << number
        if surprising or not self._holders[number]:
            self._alive |= 1 << number
            for move in offered:
                self._offered[move.key] |= 1 << number
        self._holders[number] += 1
        return number

    def release(self, number: int) -> None:
        """Forget a choice that belonged to an analysis since given up."""
        self._holders[number] -= 1
        if not self._holders[number]:
            self._alive &= ~(1 << number)

    def matching(self, key: str, pattern: Features) -> tuple[int, int]:
        """Find the remembered states in which a rule would be right, and those in which it would be wrong."""
        states = self._offered[key] & self._alive
        for feature in pattern:
            states &= self._having[feature]
        return states & self._right[key], states & ~self._right[key]

    def priority(self, key: str, pattern: Features) -> int:
        """Estimate how often in a hundred a rule is right. With no evidence, the estimate is half."""
        right, wrong = (each.bit_count() for each in self.matching(key, pattern))
        return round(100 * (right + 0.5) / (right + wrong + 1))

    def distinguish(self, key: str, seen: Features) -> tuple[Features, int]:
        """Choose a few features of this state that pick out where an action is right.

        Features are added greedily, by their information gain, until no state matches in which the action
        is wrong. Return the pattern, and the number of such states that could not be excluded.
        """
        right, wrong = self.matching(key, frozenset())
        pattern: set[str] = set()
        while wrong and right:
            before = math.log(right.bit_count() / (right.bit_count() + wrong.bit_count()))
            best, best_gain = "", -math.inf
            for feature in sorted(seen - pattern - _LOST_WITH_TAGS):
                having = self._having[feature]
                if (kept := right & having) and (left := wrong & having) != wrong:
                    hits = kept.bit_count()
                    gain = hits * (math.log(hits / (hits + left.bit_count())) - before)
                    if (gain := gain * _TRUST[feature.partition(":")[0]]) > best_gain:
                        best, best_gain = feature, gain
            if not best:
                break
            pattern.add(best)
            right, wrong = right & self._having[best], wrong & self._having[best]
        return frozenset(pattern), wrong.bit_count()
