"""Analysing a sentence whether or not the parser accepts it.

The parser itself stays deterministic. Where it stops, a search finds the nearest derivation: the cheapest
that the schemas allow, if need be with rules that the grammar lacks, new uses of words, and repairs.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from msgspec.structs import replace

from workbench.core.parsifal.analysis import likelihood
from workbench.core.parsifal.analysis.dependencies import dependencies
from workbench.core.parsifal.analysis.pricing import Pricing
from workbench.core.parsifal.analysis.repairs import ABANDON, STRAY, repairs
from workbench.core.parsifal.analysis.search import Derivation, Prices, cheapest
from workbench.core.parsifal.grammar.features import PAUSE, Cell, write_frames
from workbench.core.parsifal.grammar.lexicon import Entry, spelling
from workbench.core.parsifal.grammar.licences import Lookahead, licences_of
from workbench.core.parsifal.grammar.nodes import Move, Node, Op
from workbench.core.parsifal.grammar.rules import Grammar
from workbench.core.parsifal.grammar.schemas import Revisions
from workbench.core.parsifal.grammar.sentences import FORCES, LONGEST, Sentence, Token, force_of
from workbench.core.parsifal.parser.parsing import Parse, Parser
from workbench.core.parsifal.parser.rejection import spoken
from workbench.core.parsifal.parser.state import padded, start
from workbench.core.parsifal.parser.trees import Builder, Tree, frames_in, tree_of

_REMEMBERED = 10_000
_EFFORT = 2  # The search is wider than the learner's, which may give up.
_LOGS_PER_COST, _FOR_REJECTION = 3, 3  # what a cost of 1 takes from the score, and what a rejection does
_UNUSUAL = -3  # Below this score, the parser's derivation may not be the best.
NO_SCORE = -1e6  # for a sentence with no words, or too many


@dataclass(frozen=True)
class Analysis:
    """The parser's derivation of a sentence or, if it has none, the nearest."""

    sentence: Sentence
    parse: Parse
    words: Sequence[str]  # with any commas that the derivation takes
    force: str
    moves: Sequence[Move]  # none if the sentence has no words, or too many
    analyst: "Analyst" = field(repr=False)

    @property
    def accepted(self) -> bool:
        return self.parse.accepted

    @property
    def parser(self) -> Parser:
        return self.analyst.parser

    @cached_property
    def tree(self) -> Tree | None:
        return tree_of(self.words, self.moves) if self.moves else None

    @cached_property
    def dependencies(self) -> list[Token]:
        return dependencies(self.sentence, self.words, self.tree)

    @cached_property
    def score(self) -> float:
        """Say how good the sentence is by its best derivation. Higher is better, and about 0 is ordinary."""
        if not self.moves:
            return NO_SCORE
        own = self.analyst.score(self.words, self.moves)
        if not self.accepted:
            return own - _FOR_REJECTION
        if self.sentence.tags or (own > _UNUSUAL and not self.parse.unknown):
            return own
        # The parser may have taken a rare reading where a search would find a commoner one. Nor does it price
        # its guesses at unknown words.
        words, found = self.analyst.nearest(self.sentence, commas=False)
        searched = self.analyst.score(words, found.moves) if found else own
        return searched if self.parse.unknown else max(own, searched)

    @cached_property
    def lacking(self) -> list[Move]:
        """The steps that schemas allow, and that no rule in force takes."""
        known = self.parser.rules.by_key
        return list(
            {each.key: each for each in self.moves if each.schemas and each.key not in known}.values()
        )

    @cached_property
    def repairs(self) -> list[str]:
        """Say what had to be done that no schema allows."""
        builder, found = Builder(self.words), []
        for move in self.moves:
            if move.action == STRAY and (what := spoken(builder.buffer(1)[0])) != ",":
                found.append(f"“{what}” has no place in the {move.node.cat}")
            elif move.action == ABANDON:
                found.append(f"the {move.node.cat} “{spoken(builder.stack()[-1])}” is unfinished")
            builder.take(move)
        return found

    @cached_property
    def new_uses(self) -> list[Entry]:
        """The entries that the derivation needs and the lexicon lacks: new words, categories and frames."""
        if self.tree is None or self.sentence.tags:
            return []
        lexicon, found = self.parser.lexicon, []
        frames = {verb.position: frame for verb, frame in frames_in(self.tree)}
        for leaf in self.tree.walk():
            cell = lexicon.cell(leaf.word)
            if leaf.position < 0 or leaf.word == "," or leaf.reading is None or leaf.reading in cell.readings:
                continue
            reading, listed = leaf.reading, lexicon.entries.get(spelling(leaf.word), ())
            alike = [each for each in listed if any(own.core == reading.core for own in each.readings)]
            word = leaf.word if reading.cls == "name" else spelling(leaf.word)
            entry = alike[0] if alike else Entry(word, reading.cat, reading.features)
            if leaf.position in frames:
                entry = replace(entry, frames=write_frames([frames[leaf.position]], not alike))
            found.append(replace(entry, learned=False))
        return list(dict.fromkeys(found))


class Analyst:
    """A parser with what it needs to find nearest derivations. Keep one: it gets faster with use."""

    def __init__(self, parser: Parser, grammar: Grammar, revisions: Revisions) -> None:
        self.parser, self._frequencies = parser, grammar.frequencies
        # A grammar for the short list of 1981 is measured against all that could be built.
        self._licences = licences_of("careful", revisions)
        sides = {each.name: each.before for each in grammar.parameters}
        self._pricing = Pricing(self._licences.costs, sides, grammar.frequencies)
        self._possible, self._prices = lru_cache(maxsize=_REMEMBERED)(self._moves), Prices(self._cost)

    def analyse(self, sentence: str | Sentence, commas: bool = True) -> Analysis:
        """Analyse a sentence. `commas` says whether a nearest derivation may use them, as no rule can."""
        sentence = Sentence(sentence) if isinstance(sentence, str) else sentence
        parse = self.parser.parse(sentence)
        words, force, moves = parse.words, parse.force, [move for move, _ in parse.firings]
        if not parse.accepted and 0 < len(words) <= LONGEST:
            words, found = self.nearest(sentence, commas)
            force, moves = (found.force, found.moves) if found else (force, [])
        return Analysis(sentence, parse, words, force, moves, self)

    def nearest(self, sentence: Sentence, commas: bool) -> tuple[list[str], Derivation | None]:
        words, cells = self.parser.read(sentence, commas)
        if not sentence.tags:
            cells = [self._with_new_uses(words[at], at, cell) for at, cell in enumerate(cells)]
        typed = force_of(sentence.text)
        starts = [start(each) for each in ("!." if typed == "!" else typed or FORCES)]
        found = cheapest(starts, padded(cells), self._possible, self._prices, math.inf, _EFFORT)
        # Words that were set aside can overflow the buffer, which no repair mends.
        return words, found or cheapest(starts, padded(cells), self._without_shifts, self._prices, math.inf)

    def score(self, words: Sequence[str], moves: Sequence[Move]) -> float:
        """Weigh a derivation's probability with its innate costs, of which those that can fade count half."""
        cost = sum(each.cost - each.fading / 2 + each.guess for each in moves)
        return likelihood.log_odds(self._frequencies, words, moves) - _LOGS_PER_COST * cost

    def _with_new_uses(self, word: str, at: int, cell: Cell) -> Cell:
        new = {} if cell is PAUSE else self.parser.guesser.new_uses(word, at == 0, cell)
        costs = (
            *likelihood.reading_costs(self._frequencies, word, cell.readings),
            *(cost for _, cost in new.values()),
        )
        return Cell((*cell.readings, *new), cell.name, costs) if any(costs) or new else cell

    def _cost(self, move: Move) -> float:
        """A step that lacks a rule bears half the cost of novelty, since its rarity is counted as well."""
        if not move.schemas:
            return move.cost
        lacking = move.key not in self.parser.rules.by_key
        return self._pricing.cost(move) + (self._licences.costs["novelty"] / 2 if lacking else 0)

    def _moves(self, node: Node, first: Cell, second: Lookahead) -> tuple[Move, ...]:
        return (*self._licences.moves(node, first, second), *repairs(node, first, self._licences.costs))

    def _without_shifts(self, node: Node, first: Cell, second: Lookahead) -> list[Move]:
        return [each for each in self._possible(node, first, second) if each.op is not Op.SHIFT]
