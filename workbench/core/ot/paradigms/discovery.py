"""Finding the morphemes, their underlying forms, the constraints and the ranking, from surface forms alone.

The analysis sought is the shortest: lexicon, constraints and exceptions together. Lexicons are tried in the
order of a quick estimate, and a grammar is found for each.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain, takewhile
from typing import NamedTuple

from workbench.core.ot.induction.finder import Attempt, Finder, Found
from workbench.core.ot.induction.mappings import Mapping, regular
from workbench.core.ot.induction.polishing import polished
from workbench.core.ot.induction.regularity import Regularity
from workbench.core.ot.induction.selection import EXCEPTION
from workbench.core.ot.induction.shapes import Proposal
from workbench.core.ot.paradigms.morphology import Guess, Morphology
from workbench.core.phonology.likeness import NULL

_SEGMENT, _ACCENT = 0.35, 0.15  # what each costs in the lexicon, in features
_ALONE = 2.2  # With one column, a shorter lexicon is the only sign of an affix, so it counts for more.
_CONTRASTIVE = 2.0  # in favour of a lexicon that stores each contrast, where a default could supply a value
_CLEARLY = 1.1  # A lexicon takes the place of a likelier one only if it is shorter by so much.
# A lexicon whose estimate is worse than the best one's by more than this is passed over.
_WORTH_TRYING = 12.0
# The first few lexicons after a better one are worked on even if their sketches are a little longer.
_HOPEFUL, _WORTH_PROVING = 4, 2.0
_MOST_FRUITLESS = 16  # lexicons in a row
_ESTIMATING_PASSES = 3
_FOR_LEXICONS = 0.6  # the share of the effort, after which the best is polished
_FOR_ESTIMATES = 0.3  # the same for improving on the first guess
_FOR_A_WORD, _FOR_TWO_RULES = 12, 0.02  # effort, in an estimate


class Solution(NamedTuple):
    morphology: Morphology
    guess: Guess
    found: Found | None


class Discovery:
    def __init__(self, finder: Finder) -> None:
        self.finder, self._likeness, self._effort = finder, finder.likeness, finder.effort
        self._regularity = Regularity(finder.likeness)
        self._estimate = cache(self._new_estimate)
        accented = finder.likeness.accented
        self._sizes = {NULL: 0.0} | {
            each: _SEGMENT + _ACCENT * (each in accented) for each in finder.likeness.inventory.everything
        }

    def _size(self, guess: Guess) -> float:
        forms = (*guess.stems, *(each.prefix + each.suffix for each in guess.affixes))
        return sum(map(self._sizes.__getitem__, chain.from_iterable(forms))) * (
            1 if guess.affixes[1:] else _ALONE
        )

    def _new_estimate(self, morphology: Morphology, guess: Guess) -> float:
        mappings = morphology.derivations(guess)
        length = self._regularity.length(mappings)
        self._effort.spent += _FOR_A_WORD * len(mappings) + _FOR_TWO_RULES * length**2
        return length + self._size(guess)

    def likeliest(self, morphology: Morphology) -> Guess:
        """Improve on the best first guess, by one change at a time."""
        estimate = partial(self._estimate, morphology)
        guess = min(*morphology.first_guesses(), *morphology.contrastive_guesses(), key=estimate)
        for _ in range(_ESTIMATING_PASSES):
            before = guess
            for change in morphology.changes:
                if not self._effort.past(_FOR_ESTIMATES):
                    guess = min(guess, guess.after(change), key=estimate)
            if guess == before:
                break
        return guess

    def solutions(
        self, morphologies: Sequence[Morphology], hints: Sequence[Proposal] = ()
    ) -> Iterator[Solution]:
        """Yield analyses that are each better than the last."""
        waiting = [(each, self.likeliest(each)) for each in morphologies]
        # The estimate can be misled by contexts that it cannot see, so these are tried whatever it says.
        due = [(waiting[0][0], each) for each in waiting[0][0].contrastive_guesses()]
        favoured = {guess for _, guess in due}
        best: tuple[Attempt, Solution] | None = None
        tried: set[tuple[Mapping, ...]] = set()
        # The best analysis so far has the length `shortest`, and its lexicon had the estimate `standard`.
        fruitless, standard, shortest = 0, float("inf"), float("inf")
        while (
            (waiting or due)
            and fruitless < _MOST_FRUITLESS
            and not (best and self._effort.past(_FOR_LEXICONS))
        ):
            if best and due:
                trial = due.pop(0)
            else:
                affordable = takewhile(lambda _: not self._effort.past(_FOR_LEXICONS), waiting[1:])
                waiting.remove(
                    trial := min(chain(waiting[:1], affordable), key=lambda each: self._estimate(*each))
                )
                if self._estimate(*trial) > standard + _WORTH_TRYING:
                    break
            morphology, guess = trial
            if (mappings := tuple(morphology.derivations(guess))) in tried:
                continue
            tried.add(mappings)
            kept = regular(self._likeness, mappings)
            listing = self._size(guess) + EXCEPTION * (len(mappings) - len(kept))
            listing -= _CONTRASTIVE * (guess in favoured)
            attempt = Attempt(self.finder, kept, hints)
            fruitless += 1
            if not best and (rough := attempt.rough()):
                yield Solution(morphology, guess, rough)
            if (
                attempt.sketched().length + listing
                > shortest + _WORTH_PROVING * (fruitless < _HOPEFUL) - _CLEARLY
            ):
                continue
            attempt.simplify()
            if (found := attempt.proved(shortest - listing)) and found.length + listing < shortest - _CLEARLY:
                best, hints = (attempt, Solution(morphology, guess, found)), found.constraints
                fruitless, standard, shortest = 0, self._estimate(*trial), found.length + listing
                waiting += (
                    (morphology, each) for each in dict.fromkeys(map(guess.after, morphology.changes))
                )
                yield best[1]
        assert best
        attempt, solution = best
        assert solution.found
        for found in polished(self.finder, attempt, solution.found):
            yield solution._replace(found=found)
