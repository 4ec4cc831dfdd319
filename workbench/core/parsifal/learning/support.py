"""How many sentences stand behind each rule, so that bad sentences do no lasting harm."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from workbench.core.parsifal.grammar.nodes import Move
from workbench.core.parsifal.grammar.schemas import DEVIANT, MARKED

_GIVEN = 10**9  # the support of a rule that the user supplied, which no count can outweigh
_FEWEST_FOR_MARKED = 2  # sentences
# The next five are multiplied by the option `entrenchment`. The first two then give the number of
# sentences to be analysed before a rare key, or one that rests on a single sentence, is doubted.
_AGE_TO_SUSPECT_MARKED = 4
_AGE_TO_SUSPECT_SINGLETONS = 8
# A key is too rare unless it is needed in one in so many visits to its packet.
_DEVIANT_ONE_IN = 0.4  # for a deviant step
_RARE_FORM_ONE_IN = 4  # for a form of the verb after an auxiliary
_RARE_WORD_ONE_IN = 30  # for any other attachment of a verb, an auxiliary or negation

_STEEPNESS = 2.5  # the power of its markedness by which a step's share falls
_PACKETS = 4  # A marked step's share may be spread over this many packets.


def _selected_form(move: Move) -> bool:
    """An auxiliary selects a form of the verb, so a form that is very rare after it is suspect too."""
    return move.action == "attach V" and move.node.outer_verb.startswith("Aux")


class Support:
    """The count of sentences behind each key. A sentence supports the keys of its latest analysis only."""

    def __init__(self, given: Iterable[str], entrenchment: int) -> None:
        self.sentences: Counter[str] = Counter(dict.fromkeys(given, _GIVEN))
        self.moves: dict[str, Move] = {}  # one for each key that has been used
        self._entrenchment = entrenchment
        self._analyses: dict[int, tuple[Move, ...]] = {}
        self._visits: Counter[str] = Counter()  # by packet, the total support of its keys
        self._singletons: Counter[str] = Counter()  # by packet, its keys that have one sentence
        self._alike: dict[tuple[str, str], set[str]] = defaultdict(set)  # marked keys, by action and item
        self._markedness: dict[str, float] = {}  # the least that each key has been used with

    @property
    def age(self) -> int:
        """How many different sentences have been analysed."""
        return len(self._analyses)

    def keys(self, index: int) -> set[str]:
        return {move.key for move in self._analyses.get(index, ())}

    def note_markedness(self, move: Move, markedness: float) -> None:
        """Record how marked one use of a key was. A key is as marked as its least marked use."""
        if markedness < self._markedness.get(move.key, math.inf):
            self._markedness[move.key], self.moves[move.key] = markedness, move
            if markedness >= MARKED:
                self._alike[move.action, move.item].add(move.key)
            else:
                self._alike[move.action, move.item].discard(move.key)

    def is_marked(self, key: str) -> bool:
        return self._markedness.get(key, 0) >= MARKED

    def involving(self, parameter: str) -> list[int]:
        """List the sentences whose analyses involve a reversed parameter, and forget how marked they were."""
        found = []
        for index, moves in self._analyses.items():
            if involved := [move for move in moves if move.side and move.side.parameter == parameter]:
                found.append(index)
                for move in involved:
                    self._markedness.pop(move.key, None)
        return found

    def reanalyse(self, index: int, moves: Iterable[Move]) -> list[Move]:
        """Record a sentence's analysis. Return the moves whose support has changed."""
        new = {move.key: move for move in moves}
        old = {move.key: move for move in self._analyses.get(index, ())}
        if new.keys() == old.keys():
            return []
        self._analyses[index] = tuple(new.values())
        affected = []
        for sign, these, others in ((-1, old, new), (1, new, old)):
            for key, move in these.items():
                if key not in others:
                    before = self.sentences[key]
                    self.sentences[key] += sign
                    self._visits[move.packet] += sign
                    self._singletons[move.packet] += (before + sign == 1) - (before == 1)
                    affected.append(move)
        return affected

    def _old_enough(self, multiple: int) -> bool:
        """With no entrenchment, or in a small corpus, every sentence is believed."""
        return self._entrenchment > 0 and self.age >= multiple * self._entrenchment

    def too_rare(self, move: Move, slack: float = 1) -> bool:
        """Tell whether a key lacks its share of the sentences. The more marked it is, the larger the share.

        `slack` scales the share that is needed.
        """
        if not self._old_enough(_AGE_TO_SUSPECT_MARKED):
            return False
        visits, scale = self._visits[move.packet], slack / self._entrenchment
        if move.reading and move.reading.cat in ("V", "Aux", "Neg"):
            one_in = _RARE_FORM_ONE_IN if _selected_form(move) else _RARE_WORD_ONE_IN
            if self.sentences[move.key] < scale * visits / one_in:
                return True
        if (markedness := min(self._markedness.get(move.key, 0), DEVIANT)) < MARKED:
            return False
        # A packet that is seldom visited is judged as if half of the sentences had visited it.
        needed = scale * (markedness / DEVIANT) ** _STEEPNESS * max(visits, self.age / 2) / _DEVIANT_ONE_IN
        alike = sum(self.sentences[key] for key in self._alike[move.action, move.item])
        return alike < max(_FEWEST_FOR_MARKED, needed) or self.sentences[move.key] < needed / _PACKETS

    def stray_singleton(self, move: Move) -> bool:
        """Tell whether a key rests on one sentence, in a packet where new keys have stopped turning up."""
        if self.sentences[move.key] != 1 or not self._old_enough(_AGE_TO_SUSPECT_SINGLETONS):
            return False
        return self._visits[move.packet] >= self._entrenchment * math.sqrt(self._singletons[move.packet])
