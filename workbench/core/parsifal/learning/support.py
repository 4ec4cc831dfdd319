"""How many sentences stand behind each rule, so that bad sentences do no lasting harm."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from workbench.core.parsifal.grammar.schemas import DEVIANT, HIGHLY_MARKED, MARKED
from workbench.core.parsifal.grammar.nodes import Move

_GIVEN = 10**9  # the support of a rule that the user supplied, which no count can outweigh
_FEWEST_FOR_MARKED = 2  # sentences
# These are multiples of the option `entrenchment`.
_AGE_TO_SUSPECT_MARKED = 4  # sentences
_AGE_TO_SUSPECT_SINGLETONS = 8
_RARE_FORM_ONE_IN = 4  # uses of the auxiliary's packet


def _selected_form(move: Move) -> bool:
    """An auxiliary selects a form of the verb, so a form that is very rare after it is suspect too."""
    return move.action == "attach V" and move.node.outer_verb.startswith("Aux")


class Support:
    """The count of sentences behind each key. A sentence supports the keys of its latest analysis only."""

    def __init__(self, given: Iterable[str], entrenchment: int) -> None:
        self.sentences: Counter[str] = Counter(dict.fromkeys(given, _GIVEN))
        self._entrenchment = entrenchment
        self._analyses: dict[int, tuple[Move, ...]] = {}
        self._visits: Counter[str] = Counter()  # by packet, the total support of its keys
        self._alike: dict[tuple[str, str], set[str]] = defaultdict(set)  # marked keys, by action and item
        self._markedness: dict[str, float] = {}  # the least that each key has been used with
        # By packet: the keys with one sentence, and the marked keys.
        self._singletons: dict[str, dict[str, Move]] = defaultdict(dict)
        self._marked: dict[str, dict[str, Move]] = defaultdict(dict)

    @property
    def age(self) -> int:
        """How many different sentences have been analysed."""
        return len(self._analyses)

    def note_markedness(self, move: Move, markedness: float) -> None:
        """Record how marked one use of a key was. A key is as marked as its least marked use."""
        if markedness < self._markedness.get(move.key, math.inf):
            self._markedness[move.key] = markedness
            if markedness >= HIGHLY_MARKED:
                self._alike[move.action, move.item].add(move.key)
            else:
                self._alike[move.action, move.item].discard(move.key)
            if markedness >= HIGHLY_MARKED or _selected_form(move):
                self._marked[move.packet][move.key] = move
            else:
                self._marked[move.packet].pop(move.key, None)

    def involving(self, parameter: str) -> list[int]:
        """List the sentences whose analyses involve a reversed parameter, and forget how marked they were."""
        found = []
        for index, moves in list(self._analyses.items()):
            if involved := [move for move in moves if move.side and move.side.parameter == parameter]:
                found.append(index)
                for move in involved:
                    self._markedness.pop(move.key, None)
                    self._marked[move.packet].pop(move.key, None)
        return found

    def reanalyse(self, index: int, moves: Iterable[Move]) -> list[Move]:
        """Record a sentence's analysis. Return the moves whose standing may have changed."""
        new = {move.key: move for move in moves}
        old = {move.key: move for move in self._analyses.get(index, ())}
        if new.keys() == old.keys():
            return []
        self._analyses[index] = tuple(new.values())
        affected = {}
        for sign, these, others in ((-1, old, new), (1, new, old)):
            for key, move in these.items():
                if key in others:
                    continue
                self.sentences[key] += sign
                self._visits[move.packet] += sign
                singletons = self._singletons[move.packet]
                if self.sentences[key] == 1:
                    singletons[key] = move
                elif self.sentences[key] in (0, 2):  # It has just ceased to be a singleton.
                    singletons.pop(key, None)
                    affected[key] = move
                affected |= singletons
                affected |= self._marked[move.packet]
        return list(affected.values())

    def _in_any_packet(self, move: Move) -> int:
        return sum(self.sentences[key] for key in self._alike[move.action, move.item])

    def _old_enough(self, multiple: int) -> bool:
        """With no entrenchment, or in a small corpus, every sentence is believed."""
        return self._entrenchment > 0 and self.age >= multiple * self._entrenchment

    def rare_and_marked(self, move: Move, slack: float = 1) -> bool:
        """Tell whether a marked key lacks its share of the sentences. The more marked, the larger the share.

        `slack` scales the share that is needed.
        """
        if not self._old_enough(_AGE_TO_SUSPECT_MARKED):
            return False
        markedness = min(self._markedness.get(move.key, 0), DEVIANT)
        if markedness < HIGHLY_MARKED:
            if not _selected_form(move):
                return False
            needed = slack * self._visits[move.packet] / _RARE_FORM_ONE_IN / self._entrenchment
            return self.sentences[move.key] < needed
        share = (markedness - MARKED) / HIGHLY_MARKED / self._entrenchment
        # A packet that is seldom visited is judged as if half of the sentences had visited it.
        occasions = max(self._visits[move.packet], self.age / 2)
        return self._in_any_packet(move) < max(_FEWEST_FOR_MARKED, slack * share * occasions)

    def stray_singleton(self, move: Move) -> bool:
        """Tell whether a key rests on one sentence, in a packet where new keys have stopped turning up."""
        if self.sentences[move.key] != 1 or not self._old_enough(_AGE_TO_SUSPECT_SINGLETONS):
            return False
        singletons = len(self._singletons[move.packet])
        return self._visits[move.packet] >= self._entrenchment * math.sqrt(singletons)
