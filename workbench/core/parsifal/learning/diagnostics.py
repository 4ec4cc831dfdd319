"""Learning to choose between actions that all have rules.

Determinism supplies the negative evidence: if one action was right in a state, the others were
wrong there. The memory holds such states, as sets of bits, and never sentences.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from workbench.core.parsifal.grammar.nodes import Move
from workbench.core.parsifal.parser.state import Features

_CAPACITY = 20_000  # states remembered, since every test takes time in proportion to them
# Nearer cells are likelier to be what a choice really depends on.
_TRUST = {"1": 1.0, "2": 0.95, "node": 0.9, "above": 0.85, "3": 0.7}


class Choices:
    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}
        self._holders: Counter[int] = Counter()
        self._alive = 0
        self._having: dict[str, int] = defaultdict(int)
        self._offered: dict[str, int] = defaultdict(int)
        self._right: dict[str, int] = defaultdict(int)

    def remember(self, seen: Features, offered: Sequence[Move], right: Move, surprising: bool) -> int | None:
        """Store a choice, and return a number by which to `release` it."""
        number = self._numbers.get(identity := hash((seen, right.key)))
        if number is None:
            if len(self._numbers) >= _CAPACITY * (1 + surprising):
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
        """The remembered states in which a rule would be right, and those in which it would be wrong."""
        states = self._offered[key] & self._alive
        for feature in pattern:
            states &= self._having[feature]
        return states & self._right[key], states & ~self._right[key]

    def priority(self, key: str, pattern: Features) -> int:
        """How often in a hundred such a rule is right."""
        right, wrong = (each.bit_count() for each in self.matching(key, pattern))
        return round(100 * (right + 0.5) / (right + wrong + 1))

    def distinguish(self, key: str, seen: Features) -> tuple[Features, int]:
        """A few features of this state that pick out where an action is right, and their errors."""
        right, wrong = self.matching(key, frozenset())
        pattern: set[str] = set()
        while wrong and right:
            before = math.log(right.bit_count() / (right.bit_count() + wrong.bit_count()))
            best, best_gain = "", -math.inf
            for feature in sorted(seen - pattern):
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
