"""Sentences made up from a learned grammar, to show what else it allows."""

import math
import random
from collections import defaultdict

from workbench.core.parsifal.grammar.features import END, Cell, Reading
from workbench.core.parsifal.grammar.licences import Lookahead, lookahead
from workbench.core.parsifal.grammar.sentences import FORCES
from workbench.core.parsifal.parser.parsing import Parse, Parser
from workbench.core.parsifal.parser.state import State, apply, padded, start, window

_ATTEMPTS = 60  # for each sentence asked for
_ANALYSES = 12  # kept alive while words are drawn
_FORCE_WEIGHTS = (6, 3, 1)  # statements, questions and commands
_LEAST_CHANCE_OF_ENDING = 0.15  # The chance grows with each word.
_ANYTHING = Cell((Reading("N"), Reading("P")))  # stands for a word that has not been drawn yet


def generate(parser: Parser, count: int, seed: int = 0, longest: int = 10) -> list[Parse]:
    """Make up `count` different sentences that the parser accepts, or fewer if they are hard to find."""
    chosen = random.Random(seed)
    kinds: dict[str, list[str]] = defaultdict(list)
    for word in parser.lexicon.entries:
        for reading in parser.lexicon.cell(word).readings:
            kinds[reading.core].append(word)
    found: dict[str, Parse] = {}
    for _ in range(count * _ATTEMPTS if kinds and parser.rules.by_key else 0):
        force = chosen.choices(list(FORCES), _FORCE_WEIGHTS)[0]
        if words := _draw(parser, list(kinds.values()), force, chosen, longest):
            text = " ".join(parser.lexicon.entries[word][0].word for word in words).replace(" '", "'")
            if (parse := parser.parse(text[0].upper() + text[1:] + force)).accepted:
                found[parse.sentence] = parse
        if len(found) == count:
            break
    return list(found.values())


def _draw(
    parser: Parser, kinds: list[list[str]], force: str, chosen: random.Random, longest: int
) -> list[str]:
    """Add words that some rule can take, until the sentence can end."""
    words: list[str] = []
    cells: tuple[Cell, ...] = ()
    states = [start(force)]
    while len(words) < longest:
        # A random order in which the larger classes of word tend to come first.
        for kind in sorted(kinds, key=lambda each: chosen.expovariate(math.sqrt(len(each)))):
            word = chosen.choice(kind)
            longer = (*cells, parser.lexicon.cell(word))
            if reached := _advance(parser, states, (*longer, _ANYTHING, END, END), len(longer)):
                break
        else:
            return []
        words, cells, states = [*words, word], longer, reached
        time_to_end = chosen.random() < _LEAST_CHANCE_OF_ENDING + len(words) / longest
        if time_to_end and _advance(parser, states, padded(cells), None):
            return words
    return []


def _advance(parser: Parser, states: list[State], words: tuple[Cell, ...], goal: int | None) -> list[State]:
    """Follow the rules to states in which `goal` words are taken or, with no goal, the sentence is closed."""
    todo, seen = list(states), set(states)
    reached: list[State] = []
    while todo and len(reached) < _ANALYSES:
        state = todo.pop()
        if state.node is None:
            if goal is None:
                reached.append(state)
            continue
        if state.position == goal:
            reached.append(state)
            continue
        first, second, _ = window(state, words)
        ahead = (
            Lookahead(nominal=True)
            if second is _ANYTHING and first.readings[0].cat != "NP"
            else lookahead(second)
        )
        for move in parser.rules.choices(state.node, first, ahead):
            if (after := apply(state, move, words)) and after not in seen:
                seen.add(after)
                todo.append(after)
    return reached
