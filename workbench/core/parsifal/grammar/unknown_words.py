"""What a word that the lexicon lacks might be, judging by how the listed words end."""

import math
from collections import Counter, defaultdict

from workbench.core.parsifal.grammar.lexicon import OPEN_CLASSES, Entry, Lexicon, spelling

Guess = tuple[Entry, float]  # a possible entry, and the doubt about it

# The order of preference among function words, for a learner that has been told of none.
_FUNCTION_WORDS = {
    "Det": 0.2,
    "Aux": 0.4,
    "P": 0.5,
    "Adj": 0.6,
    "C": 0.6,
    "Adv": 1.5,
    "Neg": 1.4,
    "Conj": 1.8,
}


class Guesser:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._size = -1
        self._endings: dict[str, Counter[tuple[str, str]]] = {}
        self._given: set[str] = set()

    def _survey(self) -> None:
        if len(self._lexicon.entries) <= self._size * 1.2:
            return
        self._size = len(self._lexicon.entries)
        self._endings = defaultdict(Counter)
        for word, entries in self._lexicon.entries.items():
            for entry in entries:
                reading = entry.readings[0]
                if not entry.learned:
                    self._given.add(reading.cat)
                if reading.cat in OPEN_CLASSES and not reading.cls and not reading.wh:
                    for ending in {"", word[-1:], word[-2:], word[-3:]}:
                        self._endings[ending][reading.cat, entry.features] += 1

    def guesses(self, word: str, first: bool) -> list[Guess]:
        """The likeliest entries for a word as it was typed; `first` if it begins the sentence."""
        self._survey()
        name = spelling(word)
        if any(entry.category == "?" for entry in self._lexicon.entries.get(name, ())):
            return self._function_words(name, 0)
        if name.replace(".", "").isdigit():
            return [(Entry(name, "N", "num", learned=True), 0)]
        found = self._content_words(name)
        if word[:1].isupper() and not first:
            found = [(entry, doubt + 1.5) for entry, doubt in found[:3]]
        if word[:1].isupper() or word == word.upper():
            found.append((Entry(word, "N", "name sg", learned=True), 0))
        else:
            found.append((Entry(name, "N", "name sg", learned=True), 1))
        return found + [
            each for each in self._function_words(name, 0.4) if each[0].category not in OPEN_CLASSES
        ]

    def _content_words(self, name: str) -> list[Guess]:
        everywhere = self._endings[""]
        odds = {kind: (count / everywhere.total()) ** 0.5 for kind, count in everywhere.most_common(9)}
        for ending in (name[-1:], name[-2:], name[-3:]):
            seen = self._endings.get(ending, Counter())
            odds = {kind: (seen[kind] + 3 * share) / (seen.total() + 3) for kind, share in odds.items()}
        best = max(odds.values(), default=1)
        doubts = {
            kind: round(min(2.4, 0.45 * math.log(best / share)) + 0.5 * (kind[0] == "Adv"), 1)
            for kind, share in odds.items()
        }
        for cat, doubt in (("N", 0.0), ("V", 0.0), ("Adj", 0.8), ("Adv", 1.2)):
            if all(kind[0] != cat for kind in doubts):
                doubts[cat, ""] = doubt
        ranked = sorted(doubts.items(), key=lambda each: each[1])
        return [
            (Entry(name, cat, features, "*" * (cat == "V"), learned=True), doubt)
            for (cat, features), doubt in ranked
        ]

    def _function_words(self, name: str, doubt: float) -> list[Guess]:
        """A class that the user has listed words of seldom takes new ones."""
        # Each new auxiliary is a class of its own, so that it can select its own verb form.
        inflected = any(cat == "V" and features for cat, features in self._endings[""])
        own_class = f"class={name}" if inflected and name.replace("'", "").isalnum() else ""
        return [
            (
                Entry(name, cat, own_class * (cat == "Aux"), learned=True),
                doubt + rank + 1.5 * (cat in self._given),
            )
            for cat, rank in _FUNCTION_WORDS.items()
        ]
