"""How many sentences stand behind each rule, so that bad sentences do no lasting harm."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from workbench.core.parsifal.grammar.nodes import Move

MARKED = 1.5  # from this cost on, a rule must earn a share of the sentences
_GIVEN = 10**9  # the support of a rule that the user supplied, which no count can outweigh


def _selected(move: Move) -> bool:
    """An auxiliary selects a form of the verb, so a form that is very rare after it is suspect too."""
    return move.action == "attach V" and move.node.outer_verb.startswith("Aux")


class Support:
    """Each sentence supports the keys of its latest analysis only."""

    def __init__(self, given: Iterable[str], entrenchment: int) -> None:
        self.sentences: Counter[str] = Counter(dict.fromkeys(given, _GIVEN))
        self._entrenchment = entrenchment
        self._analyses: dict[int, tuple[Move, ...]] = {}
        self._visits: Counter[str] = Counter()
        self._alike: dict[tuple[str, str], set[str]] = defaultdict(set)  # marked keys, by action and item
        self._markedness: dict[str, float] = {}  # the least that each key has been used with
        # By packet: the keys with one sentence, and the marked keys.
        self._lonely: dict[str, dict[str, Move]] = defaultdict(dict)
        self._marked: dict[str, dict[str, Move]] = defaultdict(dict)

    @property
    def age(self) -> int:
        """How many different sentences have been analysed."""
        return len(self._analyses)

    def note_markedness(self, move: Move, markedness: float) -> None:
        if markedness < self._markedness.get(move.key, 1000):
            self._markedness[move.key] = markedness
            if markedness >= MARKED:
                self._alike[move.action, move.item].add(move.key)
            else:
                self._alike[move.action, move.item].discard(move.key)
            if markedness >= MARKED or _selected(move):
                self._marked[move.packet][move.key] = move
            else:
                self._marked[move.packet].pop(move.key, None)

    def retract(self, parameter: str) -> list[Move]:
        """Withdraw every analysis that involved a parameter whose value has been reversed."""
        affected = []
        for index, moves in list(self._analyses.items()):
            if involved := [move for move in moves if move.side and move.side.parameter == parameter]:
                affected += self.reanalyse(index, ())
                for move in involved:
                    self._markedness.pop(move.key, None)
                    self._marked[move.packet].pop(move.key, None)
        return affected

    def reanalyse(self, index: int, moves: Iterable[Move]) -> list[Move]:
        """Record a sentence's analysis. Returns the moves whose standing may have changed."""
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
                lonely = self._lonely[move.packet]
                if self.sentences[key] == 1:
                    lonely[key] = move
                elif self.sentences[key] <= 2:
                    lonely.pop(key, None)
                    affected[key] = move
                affected |= lonely
                affected |= self._marked[move.packet]
        return list(affected.values())

    def _in_any_packet(self, move: Move) -> int:
        return sum(self.sentences[key] for key in self._alike[move.action, move.item])

    def widespread(self, move: Move) -> bool:
        """Whether a marked action has been needed in more than a tenth of the sentences."""
        return self._in_any_packet(move) > 5 + self.age / 10

    def rare_and_marked(self, move: Move, slack: float = 1) -> bool:
        """A marked rule must earn a share of the sentences: the more marked, the larger."""
        markedness = min(self._markedness.get(move.key, 0), 3)
        if not 0 < 4 * self._entrenchment <= self.age:
            return False
        if markedness < MARKED:
            return (
                _selected(move)
                and self.sentences[move.key] < slack * self._visits[move.packet] / 4 / self._entrenchment
            )
        share = (markedness - 1) / 1.5 / self._entrenchment
        return self._in_any_packet(move) < max(
            2, slack * share * max(self._visits[move.packet], self.age / 2)
        )

    def lonely(self, move: Move) -> bool:
        """Whether a key rests on one sentence in a packet where new keys have stopped turning up."""
        if not 0 < 8 * self._entrenchment <= self.age or self.sentences[move.key] != 1:
            return False
        return bool(self._visits[move.packet] >= self._entrenchment * len(self._lonely[move.packet]) ** 0.5)
