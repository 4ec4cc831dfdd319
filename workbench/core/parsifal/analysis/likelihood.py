"""How probable a derivation is, by how often its steps were taken and its words heard.

Each step is predicted from its packet, and then more finely from the verb of its phrase or else the last
word. Each word is predicted in two stages: first its features, and then which word it is. The same choices
are counted and scored.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from workbench.core.parsifal.analysis.pricing import occasion
from workbench.core.parsifal.grammar.features import Reading
from workbench.core.parsifal.grammar.frequencies import Event, Frequencies
from workbench.core.parsifal.grammar.nodes import Move, Op
from workbench.core.parsifal.parser.trees import words_taken

# The chance of an outcome that nothing has been counted for.
_NEW_STEP, _NEW_FEATURES, _NEW_WORD = 0.05, 0.1, 0.0005
_COST_PER_LOG_ODDS = 0.25  # of a word's reading, against its commonest
_ANY_WORD = "word"  # the context in which every word is counted


class _Choice(NamedTuple):
    outcome: str
    contexts: tuple[str, ...]  # coarsest first
    unseen: float


@dataclass
class _Phrase:
    """What an open node has been through, besides what its packet says."""

    verb: str = ""
    begun: str = ""  # the action that made the first cell, which leaves little choice of the next


@lru_cache(maxsize=4096)
def _names(reading: Reading) -> tuple[str, str]:
    return str(reading), reading.core


def _choices(words: Sequence[str], moves: Sequence[Move]) -> Iterator[_Choice]:
    last, phrases = "#", [_Phrase()]
    for move, position in zip(moves, words_taken(moves), strict=True):
        if position >= 0 and words[position] == ",":
            continue
        phrase = phrases[-1]
        contexts = (move.context, f"{move.context}, by {phrase.begun}") if phrase.begun else (move.context,)
        yield _Choice(move.key, (*contexts, f"{contexts[-1]}, after {phrase.verb or last}"), _NEW_STEP)
        fills_cell = move.op is not Op.ATTACH and (move.child is None or move.child.cat not in ("S", "VP"))
        phrase.begun = move.action if fills_cell else ""
        if move.child is not None:
            phrases.append(_Phrase())
        elif move.op is Op.CLOSE:
            phrases.pop()
        if position >= 0 and move.reading:
            word, (kind, core) = words[position].lower(), _names(move.reading)
            slot = f"{move.slot} [{core}]"
            yield _Choice(kind, (slot, f"{slot} after {last}"), _NEW_FEATURES)
            yield _Choice(word, (f"[{kind}]",), _NEW_WORD)
            last = word
            if move.slot in ("V", "V2"):
                phrase.verb = word


def events(words: Sequence[str], moves: Sequence[Move]) -> list[Event]:
    """List what a derivation adds to the counts."""
    choices = [(context, each.outcome) for each in _choices(words, moves) for context in each.contexts]
    heard = [(_ANY_WORD, word.lower()) for word in words if word != ","]
    return choices + heard + [occasion(move) for move in moves]


def log_odds(frequencies: Frequencies, words: Sequence[str], moves: Sequence[Move]) -> float:
    """Say how much likelier the words are by this derivation than each is by itself, as a logarithm.

    A sentence is thus not worse for having rare words.
    """
    total = 0.0
    for outcome, contexts, probability in _choices(words, moves):
        for context in contexts:
            probability = frequencies.probability(context, outcome, probability)
        total += math.log(probability)
    alone = (frequencies.probability(_ANY_WORD, word.lower(), _NEW_WORD) for word in words if word != ",")
    return total - sum(map(math.log, alone))


def reading_costs(frequencies: Frequencies, word: str, readings: Sequence[Reading]) -> list[float]:
    """Price the readings of a word by how much rarer each has been than its commonest."""
    counts = [frequencies.count(f"[{each}]", word.lower()) + 1 for each in readings]
    return [round(math.log(max(counts) / count) * _COST_PER_LOG_ODDS, 1) for count in counts]
