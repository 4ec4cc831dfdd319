"""What both learners share: a grammar under construction, with a journal of its changes."""

from abc import ABC, abstractmethod
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.nodes import Move
from workbench.core.parsifal.grammar.rules import KINDS, Features, Grammar, Parameter, Rule
from workbench.core.parsifal.grammar.schemas import Revisions
from workbench.core.parsifal.grammar.sentences import LONGEST, Sentence
from workbench.core.parsifal.learning.steps import MERGED, NEW, REMOVED, TOO_HARD, Change, Step
from workbench.core.parsifal.learning.word_learning import Heard, WordLearner
from workbench.core.parsifal.parser.parsing import Parser

_SOURCES = 4  # how many of the sentences that made a rule it keeps


class Result(NamedTuple):
    """What came of one sentence. The fields are those of `Step`."""

    outcome: str
    note: str
    force: str = "."
    path: Sequence[Move] = ()
    used: Sequence[int] = ()


class Learner(ABC):
    def __init__(
        self, entries: Iterable[Entry], grammar: Grammar, options: Mapping[str, Any], revisions: Revisions
    ) -> None:
        self.options, self.revisions, self._initial = options, revisions, grammar
        self.frequencies = grammar.frequencies
        self.parser = Parser(entries, grammar, revisions)
        self.rules = self.parser.rules
        self.words = WordLearner(self.parser, grammar.words)
        # For each base parameter that is set, whether the dependent precedes its head.
        self.sides = {each.name: each.before for each in grammar.parameters}
        # For each key, the number of the rule that merging generalizes, whether or not it is in force.
        self.general = {rule.key: rule.number for rule in reversed(grammar.rules) if not rule.diagnostic}
        self.undecided = False  # a sentence is waiting for something that another pass will settle
        self._next_number = grammar.next_number()
        self._uses = Counter({rule.number: rule.uses for rule in grammar.rules})
        self._counts = Counter(grammar.counts())
        self._changes: list[Change] = []
        self._text = ""

    @abstractmethod
    def learn_from(self, index: int, heard: Heard) -> Result:
        """Learn what can be learned from the training sentence with this index."""

    def take_stock(self, index: int) -> None:
        """Do whatever is due before the training sentence with this index is heard."""
        return

    def recount(self) -> None:
        """Bring `frequencies` up to date, if this learner keeps any."""
        return

    def present(self, trial: int, index: int, sentence: Sentence) -> Step:
        """Learn from one sentence, and return the record of what changed."""
        self._text, sides, frequencies = sentence.text, dict(self.sides), self.frequencies
        self.take_stock(index)
        heard = self.words.hear(sentence)
        if len(heard.words) > LONGEST:
            result = Result(
                TOO_HARD, f"The sentence has {len(heard.words)} words, and the limit is {LONGEST}."
            )
        else:
            result = self.learn_from(index, heard)
        self._uses.update(result.used)
        changes, self._changes = tuple(self._changes), []
        self.parser.guessing = self._initial.guesses or bool(self.words.learned)
        return Step(
            trial=trial,
            sentence=index,
            outcome=result.outcome,
            note=result.note,
            counts=tuple([self._counts[kind] for kind in KINDS]),
            force=result.force,
            path=tuple([move.key for move in result.path]),
            used=array("I", result.used).tobytes(),
            changes=changes,
            parameters=None if sides == self.sides else self._parameters(),
            words=self.words.take_journal(),
            frequencies=None if frequencies is self.frequencies else self.frequencies,
        )

    def grammar(self) -> Grammar:
        rules = tuple(replace(rule, uses=self._uses[number]) for number, rule in self.rules.rules.items())
        return replace(
            self._initial,
            rules=rules,
            parameters=self._parameters(),
            words=tuple(self.words.learned),
            frequencies=self.frequencies,
        )

    def _parameters(self) -> tuple[Parameter, ...]:
        return tuple(Parameter(name, before) for name, before in self.sides.items())

    def general_rule(self, move: Move) -> Rule | None:
        """Find the rule with the same packet, item and action, which a new one would be merged with."""
        number = self.general.get(move.key)
        return None if number is None else self.rules.rules[number]

    def add_rule(self, move: Move, pattern: Features, at: int, **settings: Any) -> Rule:
        """Make a rule for a move. `at` is the move's place in the derivation."""
        rule = Rule(
            self._next_number, move.packet, move.item, move.action, pattern, sources=(self._text,), **settings
        )
        self._next_number += 1
        if not rule.diagnostic:
            self.general[move.key] = rule.number
        self.record(Change(NEW, rule, at))
        return rule

    def merge(self, rule: Rule, seen: Features, at: int) -> None:
        """Generalize a rule to a new state: keep only the features that the two share."""
        if rule.pattern <= seen:
            return
        sources = rule.sources if self._text in rule.sources else (*rule.sources, self._text)[:_SOURCES]
        general = replace(rule, pattern=rule.pattern & seen, sources=sources)
        self.record(Change(MERGED, general, at, dropped=rule.pattern - seen))

    def record(self, change: Change) -> None:
        """Make a change to the rules, and enter it in the journal."""
        rule = change.rule
        old = self.rules.rules.get(rule.number)
        if old and old.active:
            self._counts[rule.kind] -= 1
        if rule.active and change.what != REMOVED:
            self._counts[rule.kind] += 1
        if change.what == REMOVED:
            self.rules.remove(rule.number)
            if self.general.get(rule.key) == rule.number:
                del self.general[rule.key]
        else:
            self.rules.put(rule)
        self._changes.append(change)

    def summary(self) -> str:
        """Say in a phrase what has changed during this sentence."""
        done = Counter(change.what for change in self._changes)
        parts = [
            f"{count} {'rule' if count == 1 else 'rules'} {what}"
            for what, count in done.items()
            if what != NEW
        ]
        if done[NEW]:
            parts.insert(0, f"{done[NEW]} new {'rule' if done[NEW] == 1 else 'rules'}")
        return ", ".join(parts + self.words.news())
