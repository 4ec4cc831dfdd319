"""The careful learner: it finds a whole derivation before it commits to any rule."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import Cell
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.nodes import Move, Op
from workbench.core.parsifal.grammar.rules import PARAMETERS, Grammar
from workbench.core.parsifal.grammar.sentences import FORCES, force_of
from workbench.core.parsifal.learning.learner import Learner, Result
from workbench.core.parsifal.learning.rehearsal import Rehearsal
from workbench.core.parsifal.learning.search import Derivation, cheapest, follow, replay, same_step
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
from workbench.core.parsifal.learning.support import MARKED, Support
from workbench.core.parsifal.learning.triggers import LONGEST_TRIGGER, Votes, harmonic
from workbench.core.parsifal.learning.word_learning import Heard
from workbench.core.parsifal.parser.state import padded, salient, snapshot, start, window

_NOVELTY = (1, 0.5, 0.25)  # the price of a key, by the number of sentences behind it
_AGAINST_PARAMETER = 3.0
_ODD = 2.0  # an analysis that costs more than this may well have a better rival
_EARLY = 100  # statements that are examined as triggers, whatever is already set
_TRUSTED = len(_NOVELTY)  # sentences behind a key, from which on it is no longer new
_NEGLIGIBLE = 0.05  # less than any difference in markedness, so no rival analysis can be cheaper
_WELL_SET = 10  # triggers, after which a contrary sentence is no reason to doubt a parameter
_REACH_PER_WORD = 0.35  # a longer sentence has more steps at which to need something new
_GROWTH = 1.1  # how much the grammar must grow before a new search is likely to find anything new
_RAISING = {"attach V": 2, "attach V2": -1}  # what a verb-second language adds to the markedness of each
_FEEDS = {Op.SWITCH: "attach subj", Op.INSERT: "attach subj", Op.TRACE: "attach obj"}

_OUT_OF_REACH = Result(TOO_HARD, "Too hard for now: no derivation is within reach of the rules so far.")


class Careful(Learner):
    def __init__(self, entries: Iterable[Entry], grammar: Grammar, options: Mapping[str, Any]) -> None:
        super().__init__(entries, grammar, options)
        self._support = Support(self.rules.by_key, options["entrenchment"])
        self._votes = Votes(self.sides)
        self._rehearsal = Rehearsal(self)
        self._novelty = 0.3
        self._crowded: Counter[int] = Counter()
        self._examined: set[int] = set()
        self._retry_at: dict[int, float] = {}
        # By sentence: the size of grammar at which to search again, its words, and what was found.
        self._derived: dict[int, tuple[float, tuple[Cell, ...], Derivation | None]] = {}
        self._waits: Counter[tuple[str, bool]] = Counter()
        self._actions = {rule.action for rule in grammar.rules}

    def price(self, move: Move) -> float:
        """What a move costs in a derivation: its markedness, and its novelty."""
        support = self._support.sentences.get(move.key, 0)
        cost = move.cost
        if support < _TRUSTED:
            # Novelty counts for more as the grammar ages, and less for merely opening or closing a phrase.
            cost += _NOVELTY[support] * self._novelty * (0.5 if move.op in (Op.OPEN, Op.CLOSE) else 1)
        if not support:
            banned = self.options["ban"] and move.op in _FEEDS and _FEEDS[move.op] not in self._actions
            cost += math.inf if banned else 0.3 * move.cost
        if (side := move.side) is not None:
            before = self.sides.get(side.parameter)
            if before is None:
                cost += 0.3 * (side.before != harmonic(side.parameter, self.sides))
            elif before != side.before:
                cost += _AGAINST_PARAMETER
        if move.action == "insert pro" and self._support.widespread(move):
            cost -= MARKED  # in a language that has null subjects, one more is no surprise
        if move.action in _RAISING and move.node.kind == "fin" and self._verb_second():
            cost += _RAISING[move.action] * (move.node.outer_verb in ("V", "V fin"))
        return math.inf if move.key in self.rules.barred else cost

    def _verb_second(self) -> bool:
        """Objects precede the verb and yet auxiliaries come first, so a lone finite verb has been raised."""
        return self.sides.get("object", False) and self.sides.get("auxiliary", False)

    def _known_price(self, move: Move) -> float:
        return self.price(move) if move.key in self.general else math.inf

    def learn_from(self, index: int, heard: Heard) -> Result:
        unclassified = {word.lower() for word in self.vocabulary.unclassified(heard)}
        if obstacle := self._too_many_new_words(index, heard, len(unclassified)):
            return Result(TOO_HARD, f"Too hard for now: {obstacle}.")
        # A new kind of word is bound to need new rules, so they should not count against it.
        self._novelty = 0.1 if unclassified else min(0.8, 0.3 + self._support.age / 600)
        words = padded(self.vocabulary.widened(heard, stretch=False))
        if len(self._examined) < _EARLY and index not in self._examined:
            self._examine(index, heard, words)
        unaided = self._unaided(heard)
        # A sentence that was too hard is tried again only when the grammar has grown.
        size = len(self.general) + len(self.sides) + len(self.vocabulary.learned) / 4
        if not unaided and size < self._retry_at.get(index, 0):
            return _OUT_OF_REACH
        retry_at = size * (_GROWTH if self._support.age > _EARLY else 1)
        until, same_words, found = self._derived.get(index, (0, (), None))
        if size >= until or words != same_words:
            found = self._derive(heard, words, unaided)
            self._derived[index] = (retry_at, words, found)
        elif found:  # the known keys are quickly tried, and may since have come to offer a better analysis
            bound = sum(map(self.price, found.moves)) - _NEGLIGIBLE
            found = cheapest([start(found.force)], words, self._known_price, bound) or found
        sides = dict(self.sides)
        if found and (waiting := self._waiting_for_parameter(index, heard, words, found)):
            return waiting
        if sides != self.sides:
            self._derived.clear()
            found = self._derive(heard, words, None)
        if found is None:
            self._review(self._support.reanalyse(index, ()))
            self._retry_at[index] = retry_at
            return _OUT_OF_REACH
        if word := self.vocabulary.learn(index, heard, found.moves, bool(self.options["entrenchment"])):
            return Result(WAITED, f"Waited: this would be a new use of “{word}”, which needs more sentences.")
        return self._commit(index, heard, found, unaided)

    def _too_many_new_words(self, index: int, heard: Heard, unclassified: int) -> str:
        unknown = sum(not cell.readings for cell in heard.cells)
        if unknown > max(3, 0.6 * len(heard.words)):
            return f"{unknown} of its {len(heard.words)} words are unknown"
        if unclassified < 2 or self._crowded[index] == 2:  # by then no simpler sentence is coming
            return ""
        self._crowded[index] += 1
        self.undecided = True
        return "function words are learned one at a time"

    def _waiting_for_parameter(
        self, index: int, heard: Heard, words: tuple[Cell, ...], found: Derivation
    ) -> Result | None:
        if doubted := self._unsettled(found):
            self._examine(index, heard, words)
            if unset := self._out_of_patience([name for name in doubted if name not in self.sides], found):
                self.undecided = True
                question = PARAMETERS[unset].replace(", and", " before or after")
                note = f"Waited: nothing has yet shown whether to put {question}."
                return Result(WAITED, note, found.force, found.moves)
        return None

    def _plain_cells(self, heard: Heard) -> tuple[Cell, ...]:
        """The words without their tags, so that what a tagged corpus teaches serves for plain text."""
        return padded([self.parser.lexicon.cell(word) for word in heard.words])

    def _unaided(self, heard: Heard) -> Derivation | None:
        """The parser's own derivation, if it has one and the tags do not contradict it."""
        cells = self._plain_cells(heard)
        if not all(cell.readings for cell in cells[: len(heard.words)]):
            return None
        parse = self.parser.attempt(heard.text, heard.words, cells)
        if not parse.accepted:
            return None
        moves = [move for move, _ in parse.firings]
        if heard.tagged and len(
            follow(start(parse.force), padded(heard.cells), len(moves), same_step(moves))
        ) < len(moves):
            return None
        return Derivation(parse.force, moves, sum(map(self.price, moves)))

    def _weak(self, heard: Heard, found: Derivation) -> bool:
        support = self._support.sentences
        return (
            found.cost > _ODD + 0.1 * len(heard.words)
            or any(support[move.key] < _TRUSTED for move in found.moves)
            or any(map(self.vocabulary.doubtful, heard.words))
        )

    def _derive(self, heard: Heard, words: tuple[Cell, ...], best: Derivation | None) -> Derivation | None:
        """Search with the known keys, then with new ones, then with new uses of known words."""
        if best and best.cost < _NEGLIGIBLE and not self._weak(heard, best):
            return best
        typed = force_of(heard.text)
        starts = [start(force) for force in typed or FORCES]
        # A young grammar needs many rules at once. An older one should need few.
        reach = self.options["reach"] + _REACH_PER_WORD * len(heard.words) + 200 / (20 + len(self.general))

        effort = 3 if self._support.age < _EARLY / 2 and len(heard.words) < 8 else 1

        def better(cells: tuple[Cell, ...], known: bool) -> Derivation | None:
            bound = best.cost - 0.04 if best else reach
            return cheapest(starts, cells, self._known_price if known else self.price, bound, effort) or best

        best = better(words, known=True)
        if best is None or self._weak(heard, best):
            best = better(words, known=False)
            if not heard.tagged and (
                best is None or best.cost > _ODD or any(map(self.vocabulary.doubtful, heard.words))
            ):
                best = better(padded(self.vocabulary.widened(heard, stretch=True)), known=False)
        return best

    def _examine(self, index: int, heard: Heard, words: tuple[Cell, ...]) -> None:
        simple = len(heard.words) <= LONGEST_TRIGGER and not self.vocabulary.unclassified(heard)
        if self.options["triggers"] and simple and force_of(heard.text) in (".", ""):
            self._examined.add(index)
            for parameter in self._votes.count(index, words):
                self._review(self._support.retract(parameter))

    def _unsettled(self, found: Derivation) -> list[str]:
        """The parameters in a derivation that are unset, or contradicted and thinly supported."""
        sides = (move.side for move in found.moves if move.side)
        return [
            side.parameter
            for side in sides
            if self.sides.get(side.parameter) != side.before
            and self._votes.triggers[side.parameter] < _WELL_SET
        ]

    def _out_of_patience(self, unset: Sequence[str], found: Derivation) -> str:
        """Set overdue parameters as most of the waiting sentences would. Returns one that is not due."""
        sides = (move.side for move in found.moves if move.side and move.side.parameter in unset)
        self._waits.update({(side.parameter, side.before) for side in sides})
        patience = self.options["patience"] if self.options["triggers"] else 0
        for name in unset:
            if self._waits[name, True] + self._waits[name, False] > patience:
                self.sides[name] = self._waits[name, True] >= self._waits[name, False]
        return next((name for name in unset if name not in self.sides), "")

    def _commit(self, index: int, heard: Heard, found: Derivation, unaided: Derivation | None) -> Result:
        words = self._plain_cells(heard)
        if unaided and found.moves == unaided.moves and not self.vocabulary.changed:
            trail = replay(start(found.force), words, found.moves)
        else:
            trail = follow(start(found.force), words, len(found.moves), same_step(found.moves))
        if len(trail) < len(found.moves):
            return Result(
                WAITED, "Waited: the derivation needs a reading that the lexicon does not yet allow."
            )
        moves = [move for _, move in trail]
        snapshots = [snapshot(state, window(state, words)) for state, _ in trail]
        affected, believed = self._weigh(index, moves)
        for at, (move, seen) in enumerate(zip(moves, snapshots, strict=True)):
            if move.key not in believed:
                continue
            if (number := self.general.get(move.key)) is None:
                self.add_rule(move, salient(seen), at, provisional=self._suspect(move))
                self._actions.add(move.action)
            elif not self.rules.rules[number].pattern <= seen:
                self.merge(self.rules.rules[number], seen, at)
        self._review(affected)
        if any(move.key not in self.rules.by_key for move in moves):
            note = "Waited: it needs a rule that few other sentences have needed, which stays provisional."
            return Result(WAITED, note, found.force, moves)
        used = self._rehearsal.rehearse(index, trail, snapshots, words)
        news = self.summary()
        if unaided and [move.key for move in unaided.moves] == [move.key for move in moves]:
            return Result(
                PARSED, f"Parsed; {news}." if news else "Parsed.", found.force, moves if news else (), used
            )
        if not news:
            return Result(
                TOO_HARD,
                "Too hard: five cells cannot tell this analysis from a commoner one.",
                found.force,
                moves,
            )
        return Result(LEARNED, f"Learned: {news}.", found.force, moves, used)

    def _weigh(self, index: int, moves: Sequence[Move]) -> tuple[list[Move], set[str]]:
        """Count a sentence towards its keys; if one is marked and not in force, towards that alone."""
        for move in moves:
            against = move.side is not None and self.sides.get(move.side.parameter) != move.side.before
            self._support.note_markedness(move, move.cost + MARKED * against)
        affected = self._support.reanalyse(index, moves)
        doubts = [
            move
            for move in moves
            if move.key not in self.rules.by_key and self._support.rare_and_marked(move)
        ]
        if doubts:
            affected += self._support.reanalyse(index, doubts)
        return affected, {move.key for move in doubts or moves}

    def _suspect(self, move: Move, slack: float = 1) -> bool:
        return self._support.lonely(move) or self._support.rare_and_marked(move, slack)

    def _review(self, moves: Iterable[Move]) -> None:
        for move in moves:
            self._review_key(move)

    def _review_key(self, move: Move) -> None:
        """Bring a key's rules into line with the sentences that now support it."""
        if (number := self.general.get(move.key)) is None:
            return
        rule = self.rules.rules[number]
        if not self._support.sentences[move.key]:
            for each in dict.fromkeys([rule, *self.rules.by_key.get(move.key, ())]):
                self.record(Change(REMOVED, each))
        elif not rule.provisional and self._suspect(move, slack=0.7):
            for each in list(self.rules.by_key.get(move.key, ())):
                self.record(
                    Change(REMOVED, each)
                    if each.diagnostic
                    else Change(LAPSED, replace(each, provisional=True))
                )
        elif rule.provisional and self._support.sentences[move.key] > 1 and not self._suspect(move):
            self.record(Change(CONFIRMED, replace(rule, provisional=False)))
