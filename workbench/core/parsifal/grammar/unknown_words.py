"""What a word that the lexicon lacks might be, judging by how the listed words end."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from workbench.core.parsifal.grammar.features import Cell, Reading
from workbench.core.parsifal.grammar.lexicon import OPEN_CLASSES, Entry, Lexicon, reopened, spelling

# A guess costs on the same scale as a move: see `schemas`.
_NEW_FRAME = 1.0
_NEW_CATEGORY_IF_TENTATIVE, _NEW_CATEGORY_IF_LISTED = 0.7, 3.5
# A guess is tried if it costs less than the first of these in all, or less than the second before the
# surcharge for giving a known word a new category.
_TOO_COSTLY_IN_ALL, _TOO_COSTLY_ALONE = 3.6, 1.2
_FUNCTION_WORD_COSTS = {
    **{"Det": 0.2, "Aux": 0.4, "P": 0.5, "Adj": 0.6},
    **{"C": 0.6, "Adv": 1.5, "Neg": 1.4, "Conj": 1.8},
}
_UNSEEN_CLASSES = {"N": 1, "V": 1, "Adj": 0.17, "Adv": 0.2}  # the odds of a class that has no listed word
_UNLISTED_FUNCTION_WORD = 0.4  # for a word that is not even listed as “?”
_CLOSED_CLASS = 1.5  # for a new function word in a class that the user has listed words of
_CAPITALIZED_CONTENT_WORD = 1.5  # for taking a capitalized word inside a sentence for anything but a name
_LOWER_CASE_NAME = 1
_ADVERB = 0.5
_COST_PER_LOG_ODDS = 0.45
_LEAST_ODDS, _LEAST_TOGETHER = 0.005, 0.05  # No evidence makes a guess less likely than this.

_ENDING_LENGTHS = (1, 2, 3)
_SMOOTHING = 3  # how many words' worth of weight the estimate from a shorter ending keeps
_KINDS = 12  # how many of the commonest kinds of content word are considered
_KINDS_IF_CAPITALIZED = 3
_LARGE = 500  # A lexicon with more words than this is taken to have its function words, even if learned.
_TRUST_IN_NEIGHBOURS = 2  # Neighbours sum up all of a word's uses, and a derivation sees only one.
_GROWTH = 1.2  # the factor by which the lexicon must grow before its endings are counted again


Kind = tuple[str, str]  # a category, with features
# Readings that may be tried, each with any entry that it would add to the lexicon, and its cost.
Hypotheses = dict[Reading, tuple[Entry | None, float]]


class Guess(NamedTuple):
    entry: Entry
    cost: float


class Guesser:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._size = -1  # of the lexicon, when its endings were last counted
        # For each ending, how many content words of each kind have it.
        self._endings: dict[str, Counter[Kind]] = {}
        self._together: dict[Kind, Counter[Kind]] = {}  # for each kind, the kinds that its words also have
        self.beliefs: Mapping[str, Mapping[str, float]] = {}  # what their neighbours say of new words
        self._listed_categories: set[str] = set()

    def _count_endings(self) -> None:
        if len(self._lexicon.entries) <= self._size * _GROWTH:
            return
        self._size = len(self._lexicon.entries)
        self._endings, self._together = defaultdict(Counter), defaultdict(Counter)
        for word, entries in self._lexicon.entries.items():
            for entry in entries:
                reading = entry.readings[0]
                if not entry.learned or (self._lexicon.guesses and self._size > _LARGE):
                    self._listed_categories.add(reading.cat)
                if reading.cat in OPEN_CLASSES and not reading.cls and not reading.wh:
                    self._together[reading.cat, entry.features].update(
                        {(each.category, each.features) for each in entries}
                    )
                    for ending in {"", *_endings_of(word)}:
                        self._endings[ending][reading.cat, entry.features] += 1

    def guesses(self, word: str, first: bool) -> list[Guess]:
        """List the likeliest entries for a word as it was typed. `first` says that it begins the sentence."""
        self._count_endings()
        name = spelling(word)
        if any(entry.category == "?" for entry in self._lexicon.entries.get(name, ())):
            return self._function_words(name, 0)
        if name.replace(".", "").isdigit():
            return [Guess(Entry(name, "N", "num", learned=True), 0)]
        found = self._content_words(name)
        if word[:1].isupper() and not first:
            likeliest = found[:_KINDS_IF_CAPITALIZED]
            found = [Guess(entry, cost + _CAPITALIZED_CONTENT_WORD) for entry, cost in likeliest]
        if word[:1].isupper() or word == word.upper():
            found.append(Guess(Entry(word, "N", "name sg", learned=True), 0))
        else:
            found.append(Guess(Entry(name, "N", "name sg", learned=True), _LOWER_CASE_NAME))
        function_words = self._function_words(name, _UNLISTED_FUNCTION_WORD)
        return found + [each for each in function_words if each.entry.category not in OPEN_CLASSES]

    def new_uses(self, word: str, first: bool, cell: Cell, tentative: bool = False) -> Hypotheses:
        """List the readings that a word might have besides those of its cell."""
        found: Hypotheses = {
            reopened(each): (None, _NEW_FRAME) for each in cell.readings if each.cat == "V" and not each.open
        }
        entries = self._lexicon.entries.get(spelling(word), ())
        learned = all(entry.learned for entry in entries)
        # A function word, a name or a pronoun takes no new category, unless it may have been a wrong guess.
        if not (tentative or all(each.cat in OPEN_CLASSES and not each.cls for each in cell.readings)):
            return found
        for entry, cost in sorted(self.guesses(word, first), key=lambda each: each.cost):
            if not cell.readings:
                extra = 0.0
            elif entry.readings[0].cls == "name" and word.islower():
                continue
            elif not learned:
                extra = _NEW_CATEGORY_IF_LISTED
            elif tentative or any(each.category == entry.category for each in entries):
                extra = _NEW_CATEGORY_IF_TENTATIVE
            else:
                extra = self._cost_beside(entries, entry)
            if cost + extra < max(_TOO_COSTLY_IN_ALL, extra + _TOO_COSTLY_ALONE):
                for reading in self._lexicon.readings(entry):
                    if reading not in cell.readings:
                        found.setdefault(reading, (entry, round(cost + extra, 1)))
        return found

    def _cost_beside(self, entries: Sequence[Entry], new: Entry) -> float:
        """Price a new use of a word by how many of the words that share its known uses have that one too."""
        others = (self._together.get((each.category, each.features), Counter()) for each in entries)
        share = max(
            (each[new.category, new.features] / max(each.values()) for each in others if each), default=0
        )
        return _NEW_CATEGORY_IF_TENTATIVE + _cost_of(max(share, _LEAST_TOGETHER))

    def _odds(self, name: str) -> dict[Kind, float]:
        """Estimate how likely each kind of content word is, from ever longer endings."""
        self._count_endings()
        overall = self._endings[""]
        # The square root keeps the commonest kinds from swamping the evidence of the ending.
        odds = {kind: (count / overall.total()) ** 0.5 for kind, count in overall.most_common(_KINDS)}
        for ending in _endings_of(name):
            seen = self._endings.get(ending, Counter())
            total = seen.total() + _SMOOTHING
            odds = {kind: (seen[kind] + _SMOOTHING * share) / total for kind, share in odds.items()}
        best, seen_categories = max(odds.values(), default=1), {cat for cat, _ in odds}
        return odds | {
            (cat, ""): best * share for cat, share in _UNSEEN_CLASSES.items() if cat not in seen_categories
        }

    def by_ending(self, name: str) -> dict[str, float]:
        """Give the odds of each open class, on the evidence of a word's ending alone."""
        odds = self._odds(name)
        return {cat: max(each for kind, each in odds.items() if kind[0] == cat) for cat in OPEN_CLASSES}

    def _content_words(self, name: str) -> list[Guess]:
        """List the kinds of content word, cheapest first."""
        odds, costs = self._odds(name), {}
        best, belief, prior = max(odds.values()), self.beliefs.get(name), self.by_ending(name)
        for kind, share in odds.items():
            if belief:  # The neighbours choose the category, and the ending only chooses within it.
                cost = _TRUST_IN_NEIGHBOURS * _cost_of(belief[kind[0]] / max(belief.values()))
                cost += _cost_of(share / prior[kind[0]])
            else:
                cost = _cost_of(share / best) + _ADVERB * (kind[0] == "Adv")
            costs[kind] = round(cost, 1)
        return [
            Guess(Entry(name, cat, features, "*" if cat == "V" else "", learned=True), cost)
            for (cat, features), cost in sorted(costs.items(), key=lambda each: each[1])
        ]

    def _function_words(self, name: str, base_cost: float) -> list[Guess]:
        # Each new auxiliary is a class of its own, so that it can select its own verb form.
        inflected = any(cat == "V" and features for cat, features in self._endings[""])
        own_class = f"class={name}" if inflected and name.replace("'", "").isalnum() else ""
        found = []
        for cat, class_cost in _FUNCTION_WORD_COSTS.items():
            cost = base_cost + class_cost
            if cat in self._listed_categories:
                cost += _CLOSED_CLASS
            found.append(Guess(Entry(name, cat, own_class if cat == "Aux" else "", learned=True), cost))
        return found


def _cost_of(odds: float) -> float:
    return -_COST_PER_LOG_ODDS * math.log(max(odds, _LEAST_ODDS))


def _endings_of(word: str) -> list[str]:
    return [word[-length:] for length in _ENDING_LENGTHS]
