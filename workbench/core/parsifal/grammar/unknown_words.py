"""What a word that the lexicon lacks might be, judging by how the listed words end."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from workbench.core.parsifal.grammar.features import Cell, Reading
from workbench.core.parsifal.grammar.lexicon import OPEN_CLASSES, Entry, Lexicon, reopened, spelling

# A guess costs on the same scale as a move: see `schemas`.
_NEW_FRAME = 0.9
_NEW_CATEGORY_IF_TENTATIVE, _NEW_CATEGORY_IF_LEARNED, _NEW_CATEGORY_IF_LISTED = 0.7, 1.5, 2.5
_TOO_COSTLY = 3.6  # for a guess to be tried at all
_FUNCTION_WORD_COSTS = {
    **{"Det": 0.2, "Aux": 0.4, "P": 0.5, "Adj": 0.6},
    **{"C": 0.6, "Adv": 1.5, "Neg": 1.4, "Conj": 1.8},
}
_UNSEEN_CLASS_COSTS = {"N": 0.0, "V": 0.0, "Adj": 0.8, "Adv": 1.2}  # when no listed word is of the class
_UNLISTED_FUNCTION_WORD = 0.4  # for a word that is not even listed as “?”
_CLOSED_CLASS = 1.5  # for a new function word in a class that the user has listed words of
_CAPITALIZED_CONTENT_WORD = 1.5  # for taking a capitalized word inside a sentence for anything but a name
_LOWER_CASE_NAME = 1
_ADVERB = 0.5
_COST_PER_LOG_ODDS = 0.45
_MOST_FOR_ENDING = 2.4

_ENDING_LENGTHS = (1, 2, 3)
_SMOOTHING = 3  # how many words' worth of weight the estimate from a shorter ending keeps
_KINDS = 9  # how many of the commonest kinds of content word are considered
_KINDS_IF_CAPITALIZED = 3
_GROWTH = 1.2  # the factor by which the lexicon must grow before its endings are counted again


# Readings that may be tried, each with any entry that it would add to the lexicon, and its cost.
Hypotheses = dict[Reading, tuple[Entry | None, float]]


class Guess(NamedTuple):
    entry: Entry
    cost: float


class Guesser:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._size = -1  # of the lexicon, when its endings were last counted
        # For each ending, how many content words of each kind have it. A kind is a category with features.
        self._endings: dict[str, Counter[tuple[str, str]]] = {}
        self._listed_categories: set[str] = set()

    def _count_endings(self) -> None:
        if len(self._lexicon.entries) <= self._size * _GROWTH:
            return
        self._size = len(self._lexicon.entries)
        self._endings = defaultdict(Counter)
        for word, entries in self._lexicon.entries.items():
            for entry in entries:
                reading = entry.readings[0]
                if not entry.learned:
                    self._listed_categories.add(reading.cat)
                if reading.cat in OPEN_CLASSES and not reading.cls and not reading.wh:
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
        learned = all(entry.learned for entry in self._lexicon.entries.get(spelling(word), ()))
        # A listed function word, name or pronoun never takes a new category.
        if not learned and not all(each.cat in OPEN_CLASSES and not each.cls for each in cell.readings):
            return found
        extra = (
            _NEW_CATEGORY_IF_TENTATIVE
            if tentative
            else _NEW_CATEGORY_IF_LEARNED
            if learned
            else _NEW_CATEGORY_IF_LISTED
        )
        for entry, cost in sorted(self.guesses(word, first), key=lambda each: each.cost):
            if (total := round(cost + extra if cell.readings else cost, 1)) < _TOO_COSTLY:
                for reading in self._lexicon.readings(entry):
                    if reading not in cell.readings:
                        found.setdefault(reading, (entry, total))
        return found

    def _content_words(self, name: str) -> list[Guess]:
        """Estimate how likely each kind of word is from ever longer endings, and list the cheapest first."""
        overall = self._endings[""]
        # The square root keeps the commonest kinds from swamping the evidence of the ending.
        odds = {kind: (count / overall.total()) ** 0.5 for kind, count in overall.most_common(_KINDS)}
        for ending in _endings_of(name):
            seen = self._endings.get(ending, Counter())
            total = seen.total() + _SMOOTHING
            odds = {kind: (seen[kind] + _SMOOTHING * share) / total for kind, share in odds.items()}
        best = max(odds.values(), default=1)
        costs = {}
        for (cat, features), share in odds.items():
            cost = min(_MOST_FOR_ENDING, _COST_PER_LOG_ODDS * math.log(best / share))
            costs[cat, features] = round(cost + _ADVERB if cat == "Adv" else cost, 1)
        for cat, cost in _UNSEEN_CLASS_COSTS.items():
            if all(kind[0] != cat for kind in costs):
                costs[cat, ""] = cost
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


def _endings_of(word: str) -> list[str]:
    return [word[-length:] for length in _ENDING_LENGTHS]
