"""New words, drawn from a grammar's distribution: probable ones, or ones that break one constraint."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.automaton.tables import START
from workbench.core.ot.phonotactics.marking import Marker, marks_of
from workbench.core.ot.phonotactics.sums import Strings
from workbench.core.ot.phonotactics.word_list import BEGIN, END, LONGEST_WORD, WordList, rows_of
from workbench.core.ot.violations import Floats, Indices
from workbench.core.phonology.likeness import Segments

MOST_WORDS = 1000
_DRAWS_FOR_A_WORD, _FEWEST_DRAWS = 5, 2000
# These are added in turn to the other constraints' weights. Under the first, a word that can do without
# their marks does. The rest find words with few and light ones, if there are not enough with none.
_DETERRENTS = (20, 2, 0)


class _Paths(NamedTuple):
    """An automaton with weights. Its first axis is the states."""

    start: int
    targets: Indices
    odds: Floats
    ending: Floats

    @classmethod
    def of(cls, strings: Strings, weights: Floats) -> "_Paths":
        odds = strings.odds(weights)
        return cls(
            strings.start, strings.targets, odds[:, : strings.segments], odds[:, strings.segments + END]
        )

    def with_one_mark(self, strings: Strings, constraint: int) -> "_Paths":
        """Keep the paths with just one mark of a constraint. Each state gets a twin, for after the mark."""
        marks = strings.on_arcs(np.eye(strings.constraints)[constraint]).astype(np.intp)
        inside, at_end, size = marks[:, : strings.segments], marks[:, strings.segments + END], strings.states
        at_first = int(marks[START, strings.segments + BEGIN])
        return _Paths(
            self.start + size * min(at_first, 1),
            np.vstack([self.targets + size * (inside > 0), self.targets + size]),
            np.vstack([self.odds * (inside <= 1), self.odds * (inside == 0)]),
            np.concatenate([self.ending * (at_end == 1), self.ending * (at_end == 0)]),
        )

    def drawn(self, by_length: Floats, count: int, chance: np.random.Generator) -> list[Segments]:
        """Draw lengths as the list has them, and then each segment, knowing how many are still to come."""
        onward = [self.ending]
        for _ in by_length[1:]:
            weights = (self.odds * onward[-1][self.targets]).sum(axis=1)
            onward.append(weights / (weights.max() or 1))
        remaining = np.array(onward)
        if not (possible := by_length * (remaining[:, self.start] > 0)).any():
            return []
        lengths = chance.choice(len(possible), count, p=possible / possible.sum())
        words, states = np.zeros((count, lengths.max()), np.intp), np.full(count, self.start)
        for place in range(lengths.max()):
            going = np.flatnonzero(lengths > place)
            here, left = states[going], lengths[going, None] - place - 1
            running = (self.odds[here] * remaining[left, self.targets[here]]).cumsum(axis=1)
            words[going, place] = (running <= chance.random((len(going), 1)) * running[:, -1:]).sum(axis=1)
            states[going] = self.targets[here, words[going, place]]
        return [tuple(word[:length]) for word, length in zip(words.tolist(), lengths.tolist(), strict=True)]


class Order(NamedTuple):
    """What new words are wanted."""

    wanted: int = 20
    length: int = 0  # in segments; with 0 they are as long as the list's words are
    breaking: int | None = None  # the place of a constraint that each is to violate once
    seed: int = 0


def invented(words: WordList, markers: Sequence[Marker], weights: Floats, order: Order) -> list[Segments]:
    """Draw different words that are not in the list. There may be fewer than were wanted."""
    if not 0 < order.wanted <= MOST_WORDS or not 0 <= order.length <= LONGEST_WORD:
        raise InputError(f"ask for 1 to {MOST_WORDS:,} words, of at most {LONGEST_WORD} segments")
    if not order.length and not words.words:
        raise InputError("there is no word list to say how long words are, so give a length")
    by_length = np.eye(order.length + 1)[-1] if order.length else words.by_length(words.counts)
    strings, chance = Strings.of(words.inventory, markers), np.random.default_rng(order.seed)
    others = np.arange(len(weights)) != order.breaking

    def new(paths: _Paths, count: int) -> list[Segments]:
        drawn = paths.drawn(by_length, max(_FEWEST_DRAWS, count), chance)
        return [each for each in dict.fromkeys(drawn) if each not in words.attested][:count]

    draws = _DRAWS_FOR_A_WORD * order.wanted
    if order.breaking is None:
        found = new(_Paths.of(strings, weights), draws)
    else:
        tries = (_Paths.of(strings, (weights + each) * others) for each in _DETERRENTS)
        found = [word for each in tries for word in new(each.with_one_mark(strings, order.breaking), draws)]
    found = list(dict.fromkeys(found))
    marks = marks_of(markers, rows_of(found, words.inventory)) * others
    # The best are kept. A longer word has room for more marks, so they are counted by the segment.
    costs = marks @ weights / np.fromiter(map(len, found), np.intp)
    best = np.lexsort((costs, marks.any(axis=1)))[: order.wanted]
    return [found[each] for each in best.tolist()]
