"""Conflict resolution: where several rules match, making the parser fire the one that a derivation needs."""

from collections.abc import Sequence

from msgspec.structs import replace

from workbench.core.parsifal.analysis.search import Trail
from workbench.core.parsifal.grammar.features import Cell
from workbench.core.parsifal.grammar.nodes import Move
from workbench.core.parsifal.grammar.rules import DEFAULT_PRIORITY, Features, Rule
from workbench.core.parsifal.learning.diagnostics import ChoiceMemory
from workbench.core.parsifal.learning.learner import Learner
from workbench.core.parsifal.learning.steps import REMOVED, RERANKED, Change


class ConflictResolver:
    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._rules = learner.rules
        self._choices = ChoiceMemory()
        self._remembered: dict[int, tuple[int, ...]] = {}  # for each sentence, the choices made in it

    def remembers(self, index: int) -> bool:
        return index in self._remembered

    def resolve(
        self, index: int, trail: Trail, snapshots: Sequence[Features], words: tuple[Cell, ...]
    ) -> list[int]:
        """Make sure that the parser would take every step of a derivation. Return the rules that fire."""
        for number in self._remembered.pop(index, ()):
            self._choices.release(number)
        used, remembered = [], []
        for at, ((state, move), seen) in enumerate(zip(trail, snapshots, strict=True)):
            offered = self._rules.candidates(state, words)
            fired = self._rules.best(offered, seen) if len(offered) > 1 else None
            if fired:
                wrong = fired[0].key != move.key
                remembered.append(self._choices.remember(seen, offered, move, wrong))
                if wrong:
                    self._correct(offered, move, seen, at)
                    fired = self._rules.best(offered, seen)
            if fired and fired[0].key == move.key:
                used.append(fired[1].number)
            else:
                used.append(self._learner.general.get(move.key, 0))
        self._remembered[index] = tuple(number for number in remembered if number is not None)
        return used

    def _correct(self, offered: Sequence[Move], move: Move, seen: Features, at: int) -> None:
        """Rerank the rules that match here and, if the wrong one still fires, add a diagnostic rule."""
        for key in dict.fromkeys(each.key for each in offered):
            for rule in [each for each in self._rules.by_key[key] if each.pattern <= seen]:
                self._rerank(rule, key == move.key, at)
        fired = self._rules.best(offered, seen)
        if fired is None or fired[0].key == move.key or not self._learner.options["diagnostics"]:
            return
        pattern, errors = self._choices.distinguish(move.key, seen)
        priority = self._choices.priority(move.key, pattern)
        if not errors:
            priority = max(priority, fired[1].priority + 1)
        if priority > fired[1].priority:
            self._remove_subsumed(move.key, pattern, priority, at)
            self._learner.add_rule(move, pattern, at, priority=priority, diagnostic=True)

    def _remove_subsumed(self, key: str, pattern: Features, priority: int, at: int) -> None:
        """Remove the learned diagnostic rules that are right only where a new one will be."""
        covered, _ = self._choices.matching(key, pattern)
        for old in [each for each in self._rules.by_key[key] if each.diagnostic and each.sources]:
            right, _ = self._choices.matching(key, old.pattern)
            if not right & ~covered and old.priority <= priority:
                self._learner.record(Change(REMOVED, old, at))

    def _rerank(self, rule: Rule, right: bool, at: int) -> None:
        """Promote a right rule, or demote a wrong one, to the priority that its record has earned.

        A learned diagnostic rule that is wrong more often than right is removed. A rule with no sources
        was written by the user, and is kept.
        """
        priority = self._choices.priority(rule.key, rule.pattern)
        earned = priority > rule.priority if right else priority < rule.priority
        if rule.diagnostic and priority < DEFAULT_PRIORITY and rule.sources:
            self._learner.record(Change(REMOVED, rule, at))
        elif earned:
            self._learner.record(Change(RERANKED, replace(rule, priority=priority), at))
