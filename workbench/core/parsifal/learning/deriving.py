"""The careful learner's first step: finding the cheapest derivation of a sentence."""

import math
from collections import Counter
from collections.abc import Iterable

from workbench.core.parsifal.analysis.pricing import Pricing
from workbench.core.parsifal.analysis.search import Derivation, Prices, cheapest, follow, same_step
from workbench.core.parsifal.grammar.features import Cell
from workbench.core.parsifal.grammar.nodes import Move, Op
from workbench.core.parsifal.grammar.schemas import HIGHLY_MARKED, MARKED
from workbench.core.parsifal.grammar.sentences import FORCES, force_of
from workbench.core.parsifal.learning.learner import Learner
from workbench.core.parsifal.learning.support import Support
from workbench.core.parsifal.learning.word_learning import Heard
from workbench.core.parsifal.parser.state import State, padded, start

# The share of the cost “novelty” that a key bears, by the number of sentences that support it.
_NOVELTY = (1, 0.5, 0.25)
_TRUSTED = len(_NOVELTY)  # a key with this many sentences is no longer new
_FIRST_WARINESS, _SENTENCES_TO_FULL_WARINESS = 0.4, 500  # Novelty counts for more as the grammar ages.
_WARINESS_WITH_NEW_WORD = 0.125  # A new kind of word is bound to need new rules.
_BRACKET_DISCOUNT = 0.5  # Merely opening or closing a phrase is less of a novelty.
_FIRST_USE_SURCHARGE = 0.3  # as a share of the move's markedness
_AS_IF_RARE = 0.5  # added to a step whose markedness cannot fade, however many sentences have needed it
# What a verb-second language adds to the price of each action, in multiples of the cost “displacement”.
_VERB_SECOND = {"attach V": 2, "attach V2": -1}
# What a case that goes with nouns adds, in multiples of the cost “juxtaposition”.
_ADNOMINAL = {"attach mod": -1, "attach obj": 1}
# The attachment that must be known before each transformation can be learned.
_FEEDS = {Op.SWITCH: "attach subj", Op.INSERT: "attach subj", Op.TRACE: "attach obj"}

_IMPROVEMENT = 0.04  # how much cheaper a rival must be to replace an analysis
_COSTLY, _COSTLY_PER_WORD = 1.5, 0.1  # An analysis whose schemas cost more may have misread a word.
_REACH_PER_WORD = 0.6  # A longer sentence has more steps at which to need something new.
# A young grammar needs many rules at once, so it has extra reach, which is halved at this many rules.
_FIRST_EXTRA_REACH, _RULES_AT_HALF_REACH = 10, 20
_YOUNG, _SHORT, _EXTRA_EFFORT = 50, 8, 3  # In the first sentences, the short ones are searched more widely.
# Where many sentences are too hard, the language needs marked steps. These are added if all of them are.
_REACH_IF_HARD, _EFFORT_IF_HARD = 15, 2
_SMALL_CORPUS = 500  # With fewer sentences, each is worth a wider search before it is given up.
_PRESUMED_EASY = 10  # sentences, so that the first few do not decide


class Deriver:
    """Costs are worked out once and kept, until `reprice` is called."""

    def __init__(self, learner: Learner, support: Support) -> None:
        self._learner, self._support = learner, support
        self._licences = learner.rules.licences
        self.known_actions = {rule.action for rule in learner.rules.rules.values()}
        self.adnominal_cases: set[str] = set()
        # The keys of sentences that waited for a parameter, so that no rival analysis gains on them.
        self.awaited: Counter[str] = Counter()
        self._tried: set[int] = set()
        self._too_hard: set[int] = set()
        self.reprice()

    def note(self, index: int, derived: bool) -> None:
        self._tried.add(index)
        (self._too_hard.discard if derived else self._too_hard.add)(index)

    def reprice(self, new_word: bool = False) -> None:
        learner = self._learner
        self._pricing = Pricing(self._licences.costs, learner.sides, learner.frequencies)
        grown = min(1, _FIRST_WARINESS + self._support.age / _SENTENCES_TO_FULL_WARINESS)
        self._novelty = self._licences.costs["novelty"] * (_WARINESS_WITH_NEW_WORD if new_word else grown)
        self._prices = Prices(self._price)
        self.cost = self._prices.of

    def cheapest(
        self, starts: Iterable[State], words: tuple[Cell, ...], bound: float, effort: float = 1
    ) -> Derivation | None:
        return cheapest(starts, words, self._licences.moves, self._prices, bound, effort)

    def _price(self, move: Move) -> float:
        """Add up what a move costs in a derivation: its markedness, its rarity, its novelty and its order."""
        cost, costs = self._pricing.cost(move) + self._for_novelty(move), self._licences.costs
        if move.action in _VERB_SECOND and self._must_be_raised(move):
            return max(0, cost + _VERB_SECOND[move.action] * costs["displacement"])
        if move.reading and move.reading.case in self.adnominal_cases:
            return max(0, cost + _ADNOMINAL.get(move.action, 0) * costs["juxtaposition"])
        return cost

    def _for_novelty(self, move: Move) -> float:
        support = self._support.sentences.get(move.key, 0)
        banned = (
            self._learner.options["ban"] and move.op in _FEEDS and _FEEDS[move.op] not in self.known_actions
        )
        if move.key in self._learner.rules.disabled_keys or (banned and not support):
            return math.inf
        if support >= _TRUSTED and move.cost - move.fading >= MARKED and self._support.is_marked(move.key):
            # If its rule made it cheap, an early misanalysis would keep out the right one.
            return self._novelty + _FIRST_USE_SURCHARGE * move.cost + _AS_IF_RARE
        if self._support.age > _YOUNG:
            support = max(support, self.awaited[move.key])
        if support >= _TRUSTED:
            return 0
        novelty = (
            _NOVELTY[support] * self._novelty * (_BRACKET_DISCOUNT if move.op in (Op.OPEN, Op.CLOSE) else 1)
        )
        return novelty if support else novelty + _FIRST_USE_SURCHARGE * move.cost

    def _must_be_raised(self, move: Move) -> bool:
        """If objects precede the verb and yet auxiliaries come first, a lone finite verb has been raised."""
        sides = self._learner.sides
        verb_second = sides.get("object", False) and sides.get("auxiliary", False)
        return verb_second and move.context.startswith("VP fin") and move.item in ("V", "V fin")

    def untagged_cells(self, heard: Heard) -> tuple[Cell, ...]:
        """Look the words up without their tags, so that a tagged corpus teaches rules for plain text."""
        return padded([self._learner.parser.lexicon.cell(word) for word in heard.words])

    def unaided(self, heard: Heard) -> Derivation | None:
        """Return the parser's own derivation, if it has one and the tags do not contradict it."""
        cells = self.untagged_cells(heard)
        if not all(cell.readings for cell in cells[: len(heard.words)]):
            return None
        parse = self._learner.parser.attempt(heard.text, heard.words, cells)
        if not parse.accepted:
            return None
        moves = [move for move, _ in parse.firings]
        if heard.tagged:
            allowed = follow(
                self._licences, start(parse.force), padded(heard.cells), len(moves), same_step(moves)
            )
            if len(allowed) < len(moves):
                return None
        return Derivation(parse.force, moves, [rule.number for _, rule in parse.firings])

    def _is_strained(self, heard: Heard, found: Derivation) -> bool:
        """Tell whether a derivation is so marked that one of its words may have been misread."""
        cost = sum(move.cost + move.guess for move in found.moves)
        tentative = any(map(self._learner.words.is_tentative, heard.words))
        deviant = any(move.cost >= HIGHLY_MARKED for move in found.moves)
        return tentative or deviant or cost > _COSTLY + _COSTLY_PER_WORD * len(heard.words)

    def _is_routine(self, found: Derivation) -> bool:
        """Tell whether every step is common and unmarked, so that a search would only find it again."""
        support = self._support
        usual = (
            support.sentences[move.key] >= _TRUSTED and move.fading == move.cost < MARKED
            for move in found.moves
        )
        return support.age > _YOUNG and all(usual)

    def derive(
        self, heard: Heard, words: tuple[Cell, ...], best: Derivation | None, new_uses: bool
    ) -> Derivation | None:
        """Try to improve on `best`: first with the words as they are known, and then with new uses.

        Without `new_uses`, the search is wider, and those are tried only if nothing else will do.
        """
        if best and self._is_routine(best) and not self._is_strained(heard, best):
            return best
        learner = self._learner
        starts = [start(force) for force in force_of(heard.text) or FORCES]
        youth = _RULES_AT_HALF_REACH / (_RULES_AT_HALF_REACH + len(learner.general))
        hard = len(self._too_hard) / (len(self._tried) + _PRESUMED_EASY)
        reach = learner.options["reach"] + _REACH_PER_WORD * len(heard.words)
        reach += _FIRST_EXTRA_REACH * youth + _REACH_IF_HARD * hard
        effort = 1 + _EFFORT_IF_HARD * hard
        if not new_uses or (self._support.age < _YOUNG and len(heard.words) < _SHORT):
            effort *= _EXTRA_EFFORT

        def improved(cells: tuple[Cell, ...]) -> Derivation | None:
            bound = sum(map(self.cost, best.moves)) - _IMPROVEMENT if best else reach
            return self.cheapest(starts, cells, bound, effort) or best

        best = improved(words)
        if best is None and effort < _EXTRA_EFFORT and len(self._tried) < _SMALL_CORPUS:
            best = self.cheapest(starts, words, reach, _EXTRA_EFFORT)
        if not heard.tagged and (best is None or (new_uses and self._is_strained(heard, best))):
            best = improved(padded(learner.words.with_guesses(heard, new_uses=True)))
        return best
