"""Parsing typed sentences with a finished grammar."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from workbench.core.parsifal.grammar.features import PAUSE, Cell, merged
from workbench.core.parsifal.grammar.lexicon import Entry, Lexicon
from workbench.core.parsifal.grammar.licences import licences_of
from workbench.core.parsifal.grammar.rules import Grammar
from workbench.core.parsifal.grammar.schemas import Revisions
from workbench.core.parsifal.grammar.sentences import (
    FORCES,
    LONGEST,
    Sentence,
    commas_before,
    force_of,
    split_words,
    tagged_words,
)
from workbench.core.parsifal.grammar.unknown_words import Guesser
from workbench.core.parsifal.parser.interpreter import Firing, RuleBase
from workbench.core.parsifal.parser.rejection import why_stuck
from workbench.core.parsifal.parser.state import State, padded
from workbench.core.parsifal.parser.trees import Tree, tree_of

_PLAUSIBLE = 1  # how much more than the best guess at an unknown word another may cost and still be tried


@dataclass(frozen=True)
class Parse:
    """What the parser made of one sentence. The tree and the reason are worked out on demand."""

    sentence: str
    words: Sequence[str]
    cells: tuple[Cell, ...] = ()
    force: str = "."
    firings: Sequence[Firing] = ()
    state: State | None = None  # where it stopped; None if it never began
    unknown: tuple[str, ...] = ()  # words that the lexicon lacks
    rules: RuleBase | None = field(default=None, repr=False)

    @property
    def accepted(self) -> bool:
        return self.state is not None and self.state.node is None

    @cached_property
    def tree(self) -> Tree | None:
        return tree_of(self.words, (move for move, _ in self.firings)) if self.accepted else None

    @property
    def stopped_at(self) -> int:
        """The number of words that had left the input when the parser stopped."""
        if self.state is None:
            return self.words.index(self.unknown[0]) if self.unknown else 0
        return self.state.position

    @cached_property
    def reason(self) -> str:
        """Where and why the sentence was rejected; empty if it was accepted."""
        if self.accepted:
            return ""
        names = ", ".join(f"“{word}”" for word in dict.fromkeys(self.unknown))
        lacking = f"{names} {'is' if len(set(self.unknown)) == 1 else 'are'} not in the lexicon"
        if self.state and self.rules:
            stuck = why_stuck(
                self.words, [move for move, _ in self.firings], self.state, self.cells, self.rules
            )
            return f"{stuck} ({lacking}, so the category was a guess)" if self.unknown else stuck
        if len(self.words) > LONGEST:
            return f"the sentence has {len(self.words)} words, and the limit is {LONGEST}"
        return lacking if self.unknown else "there are no words in it"


class Parser:
    """A grammar and a lexicon, ready to parse. Keep one: it gets faster with use."""

    def __init__(self, entries: Iterable[Entry], grammar: Grammar, revisions: Revisions) -> None:
        self.lexicon = Lexicon((*entries, *grammar.words), grammar.guesses)
        self.rules = RuleBase(grammar.rules, grammar.nearest, licences_of(grammar.endowment, revisions))
        self.guesser = Guesser(self.lexicon)
        self.guessing = grammar.guesses or bool(grammar.words)

    def read(self, sentence: Sentence, commas: bool = False) -> tuple[list[str], list[Cell]]:
        """Split a sentence into words, and look up their cells. Any tags narrow the readings.

        If `commas` are asked for, each is a word whose cell is `PAUSE`.
        """
        if sentence.tags and (tagged := tagged_words(sentence)):
            words, cells = (
                [word for word, _ in tagged],
                [self.lexicon.tagged(word, tag) for word, tag in tagged],
            )
        else:
            words = split_words(sentence.text, self.lexicon.entries)
            cells = [self.lexicon.cell(word) for word in words]
        for at in reversed(commas_before(sentence.text, words)) if commas else ():
            words.insert(at, ",")
            cells.insert(at, PAUSE)
        return words, cells

    def parse(self, sentence: str | Sentence) -> Parse:
        sentence = Sentence(sentence) if isinstance(sentence, str) else sentence
        found = self._parse(sentence.text, *self.read(sentence))
        if not found.accepted and (series := _as_series(*self.read(sentence, commas=True))):
            again = self._parse(sentence.text, *series)
            return again if again.accepted else found
        return found

    def _parse(self, text: str, words: list[str], cells: list[Cell]) -> Parse:
        unknown = tuple(word for word, cell in zip(words, cells, strict=True) if not cell.readings)
        if not 0 < len(words) <= LONGEST or (unknown and not self.guessing):
            return Parse(text, words, unknown=unknown)
        if unknown:
            cells = [cell if cell.readings else self._guessed(words[at], at) for at, cell in enumerate(cells)]
        found = self.attempt(text, words, padded(cells))
        return replace(found, unknown=unknown) if unknown else found

    def attempt(self, text: str, words: Sequence[str], cells: tuple[Cell, ...]) -> Parse:
        """Run the parser once for each force that the punctuation leaves open, until it accepts."""
        typed = force_of(text)
        failures = []
        for force in (typed,) if typed else FORCES:
            found = Parse(text, words, cells, force, *self.rules.run(cells, force), rules=self.rules)
            if found.accepted:
                return found
            failures.append(found)
        if typed == "!":  # It may be an exclaimed statement, if it has a spoken subject.
            found = Parse(text, words, cells, ".", *self.rules.run(cells, "."))
            if found.accepted and not any(move.action == "insert pro" for move, _ in found.firings):
                return found
        return max(failures, key=lambda each: each.stopped_at)

    def _guessed(self, word: str, at: int) -> Cell:
        guesses = self.guesser.guesses(word, at == 0)
        guesses.sort(key=lambda each: each.cost)
        likely = (entry for entry, cost in guesses if cost <= guesses[0].cost + _PLAUSIBLE)
        return Cell(merged(reading for entry in likely for reading in self.lexicon.readings(entry)))


def _as_series(words: list[str], cells: list[Cell]) -> tuple[list[str], list[Cell]] | None:
    """Read each comma as the coordinator after it, as in “John, Mary and Sue”. None if none can be."""
    read: list[tuple[str, Cell]] = []
    coordinator = None
    for word, cell in zip(reversed(words), reversed(cells), strict=True):
        if cell is not PAUSE:
            read.append((word, cell))
            coordinator = cell if any(each.cat == "Conj" for each in cell.readings) else coordinator
        elif coordinator and read[-1][1] != coordinator:
            read.append((word, coordinator))
    words = [word for word, _ in reversed(read)]
    return (words, [cell for _, cell in reversed(read)]) if "," in words else None
