"""What the careful learner has counted of the sentences that it has heard."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from workbench.core.parsifal.analysis.likelihood import events
from workbench.core.parsifal.grammar.frequencies import Event, Frequencies
from workbench.core.parsifal.grammar.nodes import Move
from workbench.core.parsifal.grammar.sentences import commas_before, force_of
from workbench.core.parsifal.learning.agreement import uses_in
from workbench.core.parsifal.learning.cues import Cues
from workbench.core.parsifal.learning.distribution import COMMA, Word, word_of
from workbench.core.parsifal.learning.word_learning import Heard
from workbench.core.parsifal.parser.trees import tree_of


class _Counted(NamedTuple):
    words: Sequence[str]
    moves: Sequence[Move]
    uses: list[tuple[Word, str]]


class Experience:
    """A sentence is counted once, by its latest analysis."""

    def __init__(self, given: Frequencies) -> None:
        self._counts: Counter[Event] = Counter(
            {
                (context, outcome): count
                for context, each in given.table.items()
                for outcome, count in each.items()
            }
        )
        self._counted: dict[int, _Counted] = {}
        # A word that has several categories has no kind until an analysis chooses one.
        self.sentences: dict[int, list[Word]] = {}
        self.cues = Cues()
        self.uses: dict[Word, Counter[str]] = defaultdict(Counter)

    def frequencies(self) -> Frequencies:
        return Frequencies(self._counts)

    def hear(self, index: int, heard: Heard) -> None:
        words = [word_of(word, cell.readings) for word, cell in zip(heard.words, heard.cells, strict=True)]
        for at in reversed(commas_before(heard.text, heard.words)):
            words.insert(at, COMMA)
        self.sentences[index] = words
        self.cues.count(words, force_of(heard.text) in (".", ""))

    def withdraw(self, index: int) -> None:
        if old := self._counted.pop(index, None):
            self._counts.subtract(events(old.words, old.moves))
            for word, use in old.uses:
                self.uses[word][use] -= 1

    def count(self, index: int, heard: Heard, moves: Sequence[Move]) -> None:
        """Count a derivation, in place of any earlier one of the same sentence."""
        old = self._counted.get(index)
        if old and [each.key for each in old.moves] == [each.key for each in moves]:
            return
        self.withdraw(index)
        tree = tree_of(heard.words, moves)
        self._counts.update(events(heard.words, moves))
        self._counted[index] = counted = _Counted(heard.words, moves, list(uses_in(tree)))
        for word, use in counted.uses:
            self.uses[word][use] += 1
        if not heard.tagged:
            leaves = sorted(
                (each for each in tree.walk() if each.position >= 0), key=lambda each: each.position
            )
            found = (word_of(leaf.word, [leaf.reading] if leaf.reading else []) for leaf in leaves)
            self.sentences[index] = [word if word is COMMA else next(found) for word in self.sentences[index]]
