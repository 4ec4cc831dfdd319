"""The careful learner, which finds a whole derivation before it commits to any rule.

It is this program's own, and not Berwick's. For each sentence:

1. It searches for the cheapest derivation (`deriving`). If none is within reach, the sentence is too hard.
2. It waits if the derivation needs a parameter that is not yet set (`triggers`, `cues`), or a new use of a
   word that too few sentences have shown (`word_learning`).
3. It makes or merges a rule for every step. A rule that few sentences need is provisional (`support`).
4. Wherever the parser would have taken another action, it settles the conflict (`conflicts`).

It also counts what it hears (`experience`). Now and then the counts reprice its steps, and give words their
categories (`categories`) and features (`distribution`).
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from workbench.core.parsifal.analysis.pricing import expected
from workbench.core.parsifal.analysis.search import Derivation, follow, replay, same_step
from workbench.core.parsifal.grammar.features import Cell
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.nodes import Move
from workbench.core.parsifal.grammar.rules import PARAMETERS, Grammar
from workbench.core.parsifal.grammar.schemas import HIGHLY_MARKED, Revisions
from workbench.core.parsifal.grammar.sentences import force_of
from workbench.core.parsifal.learning.conflicts import ConflictResolver
from workbench.core.parsifal.learning.deriving import Deriver
from workbench.core.parsifal.learning.distribution import Neighbours
from workbench.core.parsifal.learning.experience import Experience
from workbench.core.parsifal.learning.learner import Learner, Result
from workbench.core.parsifal.learning.steps import (
    CONFIRMED,
    LAPSED,
    LEARNED,
    PARSED,
    REMOVED,
    TOO_HARD,
    WAITED,
    Change,
)
from workbench.core.parsifal.learning.support import Support
from workbench.core.parsifal.learning.triggers import LONGEST_TRIGGER, Votes
from workbench.core.parsifal.learning.word_learning import Heard
from workbench.core.parsifal.parser.state import initial_pattern, padded, snapshot, start, window

# What has been heard must grow by these factors before the learner does each thing again.
_REPRICING, _RECOUNTING, _REVIEWING = 1.05, 1.5, 1.5
_ENOUGH_TO_NARROW = 2000  # sentences, unless the corpus is smaller
_GROWTH = 1.1  # how much the grammar must grow before a new search is likely to find anything new
_WORDS_PER_RULE = 4  # how many learned words count as one rule in that growth

# When the learner waits.
_EARLY = 100  # statements that are examined as triggers, whatever is already set
_WELL_SET = 10  # triggers, after which a contrary sentence is no reason to question a parameter
_MOST_UNKNOWN, _MOST_UNKNOWN_SHARE = 3, 0.6  # A sentence may have whichever is more of unknown words.
_MOST_POSTPONEMENTS = 2  # After so many passes, no simpler sentence is coming.
_YOUNG = 20  # Until so many sentences are analysed, one with a step as costly as an ellipsis is postponed.
_SLACK_IN_FORCE = 0.7  # A rule in force needs less support than a new one, so that it does not flicker.

_OUT_OF_REACH = Result(TOO_HARD, "Too hard for now: no derivation is within reach of the rules so far.")


class Careful(Learner):
    def __init__(
        self, entries: Iterable[Entry], grammar: Grammar, options: Mapping[str, Any], revisions: Revisions
    ) -> None:
        super().__init__(entries, grammar, options, revisions)
        self._support = Support(self.rules.by_key, options["entrenchment"])
        self.deriver = Deriver(self, self._support)
        self._experience = Experience(grammar.frequencies)
        self._votes = Votes(self.rules.licences, self.sides)
        self._conflicts = ConflictResolver(self)
        self._presented = self._repriced = self._recounted = 0  # in presentations
        self._reviewed = 0  # in different sentences
        self._waits: Counter[tuple[str, bool]] = Counter()  # by parameter, and the value that was needed
        # The rest is kept by the index of the sentence.
        self._postponed: Counter[int] = Counter()
        self._unconfirmed: Counter[int] = Counter()  # how often it has waited for a new use of a word
        self._examined: set[int] = set()  # as triggers
        self._retry_at: dict[int, float] = {}  # the size of grammar at which one too hard is tried again

    def recount(self) -> None:
        self.frequencies, self._recounted = self._experience.frequencies(), self._presented

    def take_stock(self, index: int) -> None:
        """Now and then, bring the counts up to date, and see what they show of the words."""
        self._presented += 1
        heard = self._experience.sentences
        # Once a sentence comes round again the whole corpus has been heard, and any growth is worth a review.
        if len(heard) > self._reviewed * (1 if index in heard else _REVIEWING):
            self._reviewed = len(heard)
            self._review_words(all_heard=index in heard)
        if self._presented > self._recounted * _RECOUNTING:
            self.recount()
        if self._presented > self._repriced * _REPRICING:
            self._repriced = self._presented
            self._review(self._support.moves.values())
            self.deriver.reprice()

    def _review_words(self, all_heard: bool) -> None:
        heard = self._experience.sentences.values()
        self.words.reconsider(heard)
        neighbours = Neighbours(heard, self.sides.get("adposition", False))
        for word, features in neighbours.classes():
            self.words.classify(word, features)
        self.deriver.adnominal_cases = neighbours.adnominal_cases()
        # A narrowed word is seldom analysed otherwise again, so a few sentences must not decide.
        if all_heard or len(heard) >= _ENOUGH_TO_NARROW:
            self.words.narrow(self._experience.uses)

    def learn_from(self, index: int, heard: Heard) -> Result:
        sides = dict(self.sides)
        if index not in self._experience.sentences:
            self._experience.hear(index, heard)
            for parameter in self._votes.overrule(self._experience.cues.decided):
                self._retract(parameter)
        unclassified = {word.lower() for word in self.words.unclassified(heard)}
        if obstacle := self._too_many_new_words(index, heard, len(unclassified)):
            return Result(TOO_HARD, f"Too hard for now: {obstacle}.")
        words = padded(self.words.with_guesses(heard, new_uses=False))
        if len(self._examined) < _EARLY and index not in self._examined:
            self._examine_as_trigger(index, heard, words)
        if unclassified or sides != self.sides:
            self.deriver.reprice(bool(unclassified))
            self._repriced = 0

        unaided = self.deriver.unaided(heard)
        size = len(self.general) + len(self.sides) + len(self.words.learned) / _WORDS_PER_RULE
        if not unaided and size < self._retry_at.get(index, 0):
            return _OUT_OF_REACH
        retry_at = size * _GROWTH if self._support.age > _EARLY else size
        new_uses = self._unconfirmed[index] < _MOST_POSTPONEMENTS
        found = self.deriver.derive(heard, words, unaided, new_uses)
        sides = dict(self.sides)
        if found and (waiting := self._waiting_for_parameter(index, heard, words, found)):
            return waiting
        if sides != self.sides:  # A new parameter value changes what every derivation costs.
            self.deriver.reprice(bool(unclassified))
            found = self.deriver.derive(heard, words, None, new_uses)
        self.deriver.note(index, found is not None)
        if found is None:
            self._withdraw(index)
            self._retry_at[index] = retry_at
            return _OUT_OF_REACH
        if found is not unaided and self._is_premature(index, found):
            self.undecided = True
            return Result(WAITED, "Waited: the derivation is very marked, and simpler sentences come first.")
        if found is unaided and self._is_settled(index, found):
            return Result(PARSED, "Parsed.", found.force, (), found.used)
        if word := self.words.learn(index, heard, found.moves, cautious=bool(self.options["entrenchment"])):
            self._unconfirmed[index] += 1
            self.undecided |= new_uses
            return Result(WAITED, f"Waited: this would be a new use of “{word}”, which needs more sentences.")
        return self._commit(index, heard, found, unaided)

    def _is_settled(self, index: int, found: Derivation) -> bool:
        """Tell whether the parser has just taken the very steps that this sentence has already taught."""
        keys = {move.key for move in found.moves}
        return not self.summary() and self._conflicts.remembers(index) and self._support.keys(index) == keys

    def _is_premature(self, index: int, found: Derivation) -> bool:
        """A young grammar believes every sentence, so a far-fetched analysis would stay for good."""
        if self._support.age > _YOUNG or not self.options["entrenchment"]:
            return False
        if all(move.cost < self.rules.licences.costs["ellipsis"] for move in found.moves):
            return False
        self._postponed[index] += 1
        return self._postponed[index] <= _MOST_POSTPONEMENTS

    def _too_many_new_words(self, index: int, heard: Heard, unclassified: int) -> str:
        """Say why a sentence has too many new words to learn from, or return "" if it has not."""
        unknown = sum(not cell.readings for cell in heard.cells)
        if not self.parser.lexicon.entries:
            return "the lexicon is empty"
        if unknown > max(_MOST_UNKNOWN, _MOST_UNKNOWN_SHARE * len(heard.words)):
            return f"{unknown} of its {len(heard.words)} words are unknown"
        if unclassified <= 1 or self._postponed[index] >= _MOST_POSTPONEMENTS:
            return ""
        self._postponed[index] += 1
        self.undecided = True
        return "function words are learned one at a time"

    # Step 2: wait for the parameters that it needs.

    def _waiting_for_parameter(
        self, index: int, heard: Heard, words: tuple[Cell, ...], found: Derivation
    ) -> Result | None:
        if unsettled := self._unsettled(found):
            self._examine_as_trigger(index, heard, words)
            if unset := self._set_overdue([name for name in unsettled if name not in self.sides], found):
                self.undecided = True
                self.deriver.awaited.update({move.key for move in found.moves})
                question = PARAMETERS[unset].replace(", and", " before or after")
                note = f"Waited: nothing has yet shown whether to put {question}."
                return Result(WAITED, note, found.force, found.moves)
        return None

    def _examine_as_trigger(self, index: int, heard: Heard, words: tuple[Cell, ...]) -> None:
        """Let a simple statement vote on the parameters, and withdraw what any reversed value taught."""
        simple = len(heard.words) <= LONGEST_TRIGGER and not self.words.unclassified(heard)
        if self.options["triggers"] and simple and force_of(heard.text) in (".", ""):
            self._examined.add(index)
            for parameter in self._votes.count(index, words):
                self._retract(parameter)

    def _retract(self, parameter: str) -> None:
        for index in self._support.involving(parameter):
            self._withdraw(index)
        self.recount()

    def _withdraw(self, index: int) -> None:
        self._review(self._support.reanalyse(index, ()))
        self._experience.withdraw(index)

    def _unsettled(self, found: Derivation) -> list[str]:
        """List the parameters in a derivation that are unset, or contradicted and thinly supported."""
        sides = (move.side for move in found.moves if move.side)
        return [
            side.parameter
            for side in sides
            if side.can_set
            and self.sides.get(side.parameter) != side.before
            and self._votes.triggers[side.parameter] < _WELL_SET
        ]

    def _set_overdue(self, unset: Sequence[str], found: Derivation) -> str:
        """Set overdue parameters as most of the waiting sentences would. Return one that is still unset."""
        sides = (move.side for move in found.moves if move.side and move.side.parameter in unset)
        self._waits.update({(side.parameter, side.before) for side in sides})
        patience = self.options["patience"] if self.options["triggers"] else 0
        for name in unset:
            if self._waits[name, True] + self._waits[name, False] > patience:
                self.sides[name] = self._waits[name, True] >= self._waits[name, False]
        return next((name for name in unset if name not in self.sides), "")

    # Steps 3 and 4: make its rules, and see that the parser follows them.

    def _commit(self, index: int, heard: Heard, found: Derivation, unaided: Derivation | None) -> Result:
        words = self.deriver.untagged_cells(heard)
        if unaided and found.moves == unaided.moves and not self.words.changed:
            trail = replay(start(found.force), words, found.moves)
        else:
            trail = follow(
                self.rules.licences, start(found.force), words, len(found.moves), same_step(found.moves)
            )
        if len(trail) < len(found.moves):
            return Result(
                WAITED, "Waited: the derivation needs a reading that the lexicon does not yet allow."
            )
        moves = [move for _, move in trail]
        snapshots = [snapshot(state, window(state, words)) for state, _ in trail]
        affected, supported = self._add_support(index, moves)
        self._experience.count(index, heard, moves)
        for at, (move, seen) in enumerate(zip(moves, snapshots, strict=True)):
            if move.key not in supported:
                continue
            if existing := self.general_rule(move):
                self.merge(existing, seen, at)
            else:
                self.add_rule(move, initial_pattern(seen), at, provisional=self._may_be_noise(move))
                self.deriver.known_actions.add(move.action)
        self._review(affected)
        if any(move.key not in self.rules.by_key for move in moves):
            note = "Waited: it needs a rule that few other sentences have needed, which stays provisional."
            return Result(WAITED, note, found.force, moves)

        used = self._conflicts.resolve(index, trail, snapshots, words)
        news = self.summary()
        if unaided and [move.key for move in unaided.moves] == [move.key for move in moves]:
            if news:
                return Result(PARSED, f"Parsed; {news}.", found.force, moves, used)
            return Result(PARSED, "Parsed.", found.force, (), used)
        if not news:
            note = "Too hard: five cells cannot tell this analysis from a commoner one."
            return Result(TOO_HARD, note, found.force, moves)
        return Result(LEARNED, f"Learned: {news}.", found.force, moves, used)

    def _add_support(self, index: int, moves: Sequence[Move]) -> tuple[list[Move], set[str]]:
        """Count a sentence towards its keys. Return the moves to review, and the keys that it supports.

        A sentence that needs rare, marked keys which are not in force may be noise, so it supports only them.
        """
        for move in moves:
            against = move.side is not None and expected(move.side.parameter, self.sides) != move.side.before
            self._support.note_markedness(move, move.cost + HIGHLY_MARKED if against else move.cost)
        affected = self._support.reanalyse(index, moves)
        rare = [move for move in moves if move.key not in self.rules.by_key and self._support.too_rare(move)]
        if rare:
            affected += self._support.reanalyse(index, rare)
        return affected, {move.key for move in rare or moves}

    def _may_be_noise(self, move: Move, slack: float = 1) -> bool:
        return self._support.stray_singleton(move) or self._support.too_rare(move, slack)

    def _review(self, moves: Iterable[Move]) -> None:
        """Remove, suspend or confirm the rules for some moves, as the sentences now support them."""
        for move in moves:
            if (rule := self.general_rule(move)) is None:
                continue
            if not self._support.sentences[move.key]:
                for each in dict.fromkeys([rule, *self.rules.by_key.get(move.key, ())]):
                    self.record(Change(REMOVED, each))
            elif not rule.provisional and self._may_be_noise(move, _SLACK_IN_FORCE):
                for each in list(self.rules.by_key.get(move.key, ())):
                    if each.diagnostic:
                        self.record(Change(REMOVED, each))
                    else:
                        self.record(Change(LAPSED, replace(each, provisional=True)))
            elif rule.provisional and self._support.sentences[move.key] > 1 and not self._may_be_noise(move):
                self.record(Change(CONFIRMED, replace(rule, provisional=False)))
