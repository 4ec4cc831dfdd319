"""Bringing the deterministic parser into line with a derivation that the learner has found."""

from collections.abc import Sequence

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import Cell
from workbench.core.parsifal.grammar.nodes import Move
from workbench.core.parsifal.grammar.rules import Rule
from workbench.core.parsifal.learning.diagnostics import Choices
from workbench.core.parsifal.learning.learner import Learner
from workbench.core.parsifal.learning.steps import REMOVED, RERANKED, Change
from workbench.core.parsifal.parser.state import Features, State

Trail = list[tuple[State, Move]]


class Rehearsal:
    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._rules = learner.rules
        self._choices = Choices()
        self._remembered: dict[int, tuple[int, ...]] = {}  # the choices made in each sentence

    def rehearse(
        self, index: int, trail: Trail, snapshots: Sequence[Features], words: tuple[Cell, ...]
    ) -> list[int]:
        """Make sure that the parser would take every step of a derivation. Returns the rules that fire."""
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
            used.append(
                fired[1].number
                if fired and fired[0].key == move.key
                else self._learner.general.get(move.key, 0)
            )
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
            covered, _ = self._choices.matching(move.key, pattern)
            for old in [each for each in self._rules.by_key[move.key] if each.diagnostic and each.sources]:
                if (
                    not self._choices.matching(move.key, old.pattern)[0] & ~covered
                    and old.priority <= priority
                ):
                    self._learner.record(Change(REMOVED, old, at))
            self._learner.add_rule(move, pattern, at, priority=priority, diagnostic=True)

    def _rerank(self, rule: Rule, right: bool, at: int) -> None:
        priority = self._choices.priority(rule.key, rule.pattern)
        if rule.diagnostic and priority < 50 and rule.sources:
            self._learner.record(Change(REMOVED, rule, at))
        elif priority > rule.priority if right else priority < rule.priority:
            self._learner.record(Change(RERANKED, replace(rule, priority=priority), at))
