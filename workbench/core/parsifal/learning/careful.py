"""The careful learner, which finds a whole derivation before it commits to any rule.

It is this program's own, and not Berwick's. For each sentence:

1. It searches for the cheapest derivation (`search`). If none is within reach, the sentence is too hard.
2. It waits if the derivation needs a parameter that no trigger has set (`triggers`), or a new use of a
   word that too few sentences have shown (`word_learning`).
3. It makes or merges a rule for every step. A rule that few sentences need is provisional (`support`).
4. Wherever the parser would have taken another action, it settles the conflict (`conflicts`).
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from workbench.core.parsifal.analysis.likelihood import events
from functools import cache
from typing import Any

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import Cell
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.schemas import HIGHLY_MARKED, Revisions
from workbench.core.parsifal.grammar.frequencies import Frequencies
from workbench.core.parsifal.analysis.pricing import Pricing, K
from workbench.core.parsifal.grammar.nodes import Move, Op
from workbench.core.parsifal.grammar.rules import PARAMETERS, Grammar
from workbench.core.parsifal.grammar.sentences import FORCES, force_of
from workbench.core.parsifal.learning.conflicts import ConflictResolver
from workbench.core.parsifal.learning.learner import Learner, Result
from workbench.core.parsifal.analysis.search import (
    costed,
    Derivation,
    cheapest,
    follow,
    replay,
    same_step,
)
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

# What a move costs beyond its markedness.
_NOVELTY = (1, 0.5, 0.25)  # of a key, by the number of sentences that support it
_TRUSTED = len(_NOVELTY)  # a key with this many sentences is no longer new
_FIRST_NOVELTY_WEIGHT, _LAST_NOVELTY_WEIGHT = 0.3, 0.8  # Novelty counts for more as the grammar ages.
_SENTENCES_PER_UNIT_WEIGHT = 600
_NOVELTY_WEIGHT_WITH_NEW_WORD = 0.1
_BRACKET_DISCOUNT = 0.5  # Merely opening or closing a phrase is less of a novelty.
_FIRST_USE_SURCHARGE = 0.3  # as a share of the move's markedness
_DISHARMONIC = 0.3
_AGAINST_PARAMETER = 3.0
_VERB_SECOND = {"attach V": 2, "attach V2": -1}  # what a verb-second language adds to the cost of each
# The attachment that must be known before each transformation can be learned.
_FEEDS = {Op.SWITCH: "attach subj", Op.INSERT: "attach subj", Op.TRACE: "attach obj"}

# How far the search goes.
_NEGLIGIBLE = 0.05  # less than any difference in markedness, so no rival analysis can be cheaper
_IMPROVEMENT = 0.04  # how much cheaper a rival must be to replace an analysis
_COSTLY, _COSTLY_PER_WORD = 2.0, 0.1  # An analysis that costs more may well have a better rival.
_REACH_PER_WORD = K("RW", 0.6)  # A longer sentence has more steps at which to need something new.
# A young grammar needs many rules at once, so it has extra reach, which is halved at this many rules.
_FIRST_EXTRA_REACH, _RULES_AT_HALF_REACH = 10, 20
_YOUNG, _SHORT, _EXTRA_EFFORT = 50, 8, 3  # In the first sentences, the short ones are searched more widely.
_GROWTH = 1.1  # how much the grammar must grow before a new search is likely to find anything new
_WORDS_PER_RULE = 4  # how many learned words count as one rule in that growth

# When the learner waits.
_EARLY = 100  # statements that are examined as triggers, whatever is already set
_WELL_SET = 10  # triggers, after which a contrary sentence is no reason to question a parameter
_MOST_UNKNOWN, _MOST_UNKNOWN_SHARE = 3, 0.6  # A sentence may have whichever is more of unknown words.
_MOST_POSTPONEMENTS = 2  # After so many passes, no simpler sentence is coming.
_SLACK_IN_FORCE = 0.7  # A rule in force needs less support than a new one, so that it does not flicker.

_OUT_OF_REACH = Result(TOO_HARD, "Too hard for now: no derivation is within reach of the rules so far.")


class Careful(Learner):
    def __init__(
        self, entries: Iterable[Entry], grammar: Grammar, options: Mapping[str, Any], revisions: Revisions
    ) -> None:
        super().__init__(entries, grammar, options, revisions)
        self._licences = self.rules.licences
        self._pricing = Pricing(self._licences.costs, self.sides, self.frequencies)
        self._counts_ = Counter()
        self._counted = {}
        self._recount_at = 0
        self._heard = 0
        self._support = Support(self.rules.by_key, options["entrenchment"])
        self._votes = Votes(self._licences, self.sides)
        self._conflicts = ConflictResolver(self)
        self._novelty_weight = _FIRST_NOVELTY_WEIGHT
        self._known_actions = {rule.action for rule in grammar.rules}
        self._waits: Counter[tuple[str, bool]] = Counter()  # by parameter, and the value that was needed
        # The rest is kept by the index of the sentence.
        self._postponed: Counter[int] = Counter()
        self._examined: set[int] = set()  # as triggers
        self._retry_at: dict[int, float] = {}  # the size of grammar at which one too hard is tried again
        # The size of grammar at which to search again, the words that were searched, and what was found.
        self._derived: dict[int, tuple[float, tuple[Cell, ...], Derivation | None]] = {}

    def learn_from(self, index: int, heard: Heard) -> Result:
        self._heard += 1
        if self._heard >= self._recount_at:
            self._recount_at = self._heard * 1.25
            self.recount()
        unclassified = {word.lower() for word in self.words.unclassified(heard)}
        if obstacle := self._too_many_new_words(index, heard, len(unclassified)):
            return Result(TOO_HARD, f"Too hard for now: {obstacle}.")
        if (
            unclassified
        ):  # A new kind of word is bound to need new rules, so they should not count against it.
            self._novelty_weight = _NOVELTY_WEIGHT_WITH_NEW_WORD
        else:
            grown = _FIRST_NOVELTY_WEIGHT + self._support.age / _SENTENCES_PER_UNIT_WEIGHT
            self._novelty_weight = min(_LAST_NOVELTY_WEIGHT, grown)
        words = padded(self.words.with_guesses(heard, new_uses=False))
        if len(self._examined) < _EARLY and index not in self._examined:
            self._examine_as_trigger(index, heard, words)

        unaided = self._unaided(heard)
        size = len(self.general) + len(self.sides) + len(self.words.learned) / _WORDS_PER_RULE
        if not unaided and size < self._retry_at.get(index, 0):
            return _OUT_OF_REACH
        retry_at = size * _GROWTH if self._support.age > _EARLY else size
        until, same_words, found = self._derived.get(index, (0, (), None))
        if size >= until or words != same_words:
            found = self._derive(heard, words, unaided)
            self._derived[index] = (retry_at, words, found)
        elif found:  # The known keys are quickly tried, and may since have come to offer a better analysis.
            bound = sum(map(self.cost, found.moves)) - _NEGLIGIBLE
            found = cheapest([start(found.force)], words, self.offers(self._cost_if_known), bound) or found

        sides = dict(self.sides)
        if found and (waiting := self._waiting_for_parameter(index, heard, words, found)):
            return waiting
        if sides != self.sides:  # A new parameter value changes what every derivation costs.
            self._derived.clear()
            found = self._derive(heard, words, None)
        if found is None:
            self._review(self._support.reanalyse(index, ()))
            self._retry_at[index] = retry_at
            return _OUT_OF_REACH
        if word := self.words.learn(index, heard, found.moves, cautious=bool(self.options["entrenchment"])):
            return Result(WAITED, f"Waited: this would be a new use of “{word}”, which needs more sentences.")
        return self._commit(index, heard, found, unaided)

    def _too_many_new_words(self, index: int, heard: Heard, unclassified: int) -> str:
        """Say why a sentence has too many new words to learn from, or return "" if it has not."""
        unknown = sum(not cell.readings for cell in heard.cells)
        if unknown > max(_MOST_UNKNOWN, _MOST_UNKNOWN_SHARE * len(heard.words)):
            return f"{unknown} of its {len(heard.words)} words are unknown"
        if unclassified <= 1 or self._postponed[index] == _MOST_POSTPONEMENTS:
            return ""
        self._postponed[index] += 1
        self.undecided = True
        return "function words are learned one at a time"

    # Step 1: find the cheapest derivation.

    def cost(self, move: Move) -> float:
        """Add up what a move costs in a derivation: its markedness, its novelty and its word order."""
        support = self._support.sentences.get(move.key, 0)
        cost = self._pricing.cost(move)
        if support < _TRUSTED:
            novelty = _NOVELTY[support] * self._novelty_weight
            cost += novelty * _BRACKET_DISCOUNT if move.op in (Op.OPEN, Op.CLOSE) else novelty
        if not support:
            if self.options["ban"] and move.op in _FEEDS and _FEEDS[move.op] not in self._known_actions:
                return math.inf
            cost += _FIRST_USE_SURCHARGE * move.cost
        if move.action == "insert pro" and self._support.widespread(move):
            cost -= HIGHLY_MARKED  # In a language that has null subjects, one more is no surprise.
        if move.action in _VERB_SECOND and self._must_be_raised(move):
            cost += _VERB_SECOND[move.action]
        return math.inf if move.key in self.rules.disabled_keys else cost

    def offers(self, cost):
        return cache(lambda node, first, second: costed(self._licences.moves(node, first, second), cost))

    def recount(self):
        self.frequencies = Frequencies(self._counts_)
        self._pricing = Pricing(self._licences.costs, self.sides, self.frequencies)

    def _must_be_raised(self, move: Move) -> bool:
        """If objects precede the verb and yet auxiliaries come first, a lone finite verb has been raised."""
        verb_second = self.sides.get("object", False) and self.sides.get("auxiliary", False)
        return verb_second and move.node.kind == "fin" and move.node.outer_verb in ("V", "V fin")

    def _cost_if_known(self, move: Move) -> float:
        return self.cost(move) if move.key in self.general else math.inf

    def _untagged_cells(self, heard: Heard) -> tuple[Cell, ...]:
        """Look the words up without their tags, so that a tagged corpus teaches rules for plain text."""
        return padded([self.parser.lexicon.cell(word) for word in heard.words])

    def _unaided(self, heard: Heard) -> Derivation | None:
        """Return the parser's own derivation, if it has one and the tags do not contradict it."""
        cells = self._untagged_cells(heard)
        if not all(cell.readings for cell in cells[: len(heard.words)]):
            return None
        parse = self.parser.attempt(heard.text, heard.words, cells)
        if not parse.accepted:
            return None
        moves = [move for move, _ in parse.firings]
        if heard.tagged:
            allowed_by_tags = follow(
                self._licences, start(parse.force), padded(heard.cells), len(moves), same_step(moves)
            )
            if len(allowed_by_tags) < len(moves):
                return None
        return Derivation(parse.force, moves, sum(map(self.cost, moves)))

    def _may_have_better_rival(self, heard: Heard, found: Derivation) -> bool:
        support = self._support.sentences
        return (
            sum(m.cost for m in found.moves) > _COSTLY + _COSTLY_PER_WORD * len(heard.words)
            or any(support[move.key] < _TRUSTED for move in found.moves)
            or any(map(self.words.is_tentative, heard.words))
        )

    def _derive(self, heard: Heard, words: tuple[Cell, ...], best: Derivation | None) -> Derivation | None:
        """Try to improve on `best`: with the known keys, then new ones, then new uses of known words."""
        if best and best.cost < _NEGLIGIBLE and not self._may_have_better_rival(heard, best):
            return best
        starts = [start(force) for force in force_of(heard.text) or FORCES]
        extra_reach = _FIRST_EXTRA_REACH * _RULES_AT_HALF_REACH / (_RULES_AT_HALF_REACH + len(self.general))
        reach = self.options["reach"] + _REACH_PER_WORD * len(heard.words) + extra_reach
        effort = _EXTRA_EFFORT if self._support.age < _YOUNG and len(heard.words) < _SHORT else 1

        def improved(cells: tuple[Cell, ...], cost: Callable[[Move], float]) -> Derivation | None:
            bound = best.cost - _IMPROVEMENT if best else reach
            return cheapest(starts, cells, self.offers(cost), bound, effort) or best

        best = improved(words, self._cost_if_known)
        if best is None or self._may_have_better_rival(heard, best):
            best = improved(words, self.cost)
            if not heard.tagged and (
                best is None or best.cost > _COSTLY or any(map(self.words.is_tentative, heard.words))
            ):
                best = improved(padded(self.words.with_guesses(heard, new_uses=True)), self.cost)
        return best

    # Step 2: wait for the parameters that it needs.

    def _waiting_for_parameter(
        self, index: int, heard: Heard, words: tuple[Cell, ...], found: Derivation
    ) -> Result | None:
        if unsettled := self._unsettled(found):
            self._examine_as_trigger(index, heard, words)
            if unset := self._set_overdue([name for name in unsettled if name not in self.sides], found):
                self.undecided = True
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
                self._review(self._support.retract(parameter))

    def _unsettled(self, found: Derivation) -> list[str]:
        """List the parameters in a derivation that are unset, or contradicted and thinly supported."""
        sides = (move.side for move in found.moves if move.side)
        return [
            side.parameter
            for side in sides
            if self.sides.get(side.parameter) != side.before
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
        words = self._untagged_cells(heard)
        if unaided and found.moves == unaided.moves and not self.words.changed:
            trail = replay(start(found.force), words, found.moves)
        else:
            trail = follow(
                self._licences, start(found.force), words, len(found.moves), same_step(found.moves)
            )
        if len(trail) < len(found.moves):
            return Result(
                WAITED, "Waited: the derivation needs a reading that the lexicon does not yet allow."
            )
        moves = [move for _, move in trail]
        snapshots = [snapshot(state, window(state, words)) for state, _ in trail]
        affected, supported = self._add_support(index, moves)
        old = self._counted.get(index)
        if old != moves:
            if old:
                self._counts_.subtract(events(heard.words, old))
            self._counts_.update(events(heard.words, moves))
            self._counted[index] = moves
        for at, (move, seen) in enumerate(zip(moves, snapshots, strict=True)):
            if move.key not in supported:
                continue
            if existing := self.general_rule(move):
                self.merge(existing, seen, at)
            else:
                self.add_rule(move, initial_pattern(seen), at, provisional=self._may_be_noise(move))
                self._known_actions.add(move.action)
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
            against = move.side is not None and self.sides.get(move.side.parameter) != move.side.before
            self._support.note_markedness(move, move.cost + HIGHLY_MARKED if against else move.cost)
        affected = self._support.reanalyse(index, moves)
        rare = [
            move
            for move in moves
            if move.key not in self.rules.by_key and self._support.rare_and_marked(move)
        ]
        if rare:
            affected += self._support.reanalyse(index, rare)
        return affected, {move.key for move in rare or moves}

    def _may_be_noise(self, move: Move, slack: float = 1) -> bool:
        return self._support.stray_singleton(move) or self._support.rare_and_marked(move, slack)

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
