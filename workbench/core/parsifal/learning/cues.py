"""Word order as it shows in which words stand side by side, without any analysis.

Real sentences are seldom simple enough to be triggers, and the few that seem so are often misread. But a
preposition still has a noun after it far more often than before it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from workbench.core.parsifal.learning.distribution import EDGE, Word

_FEWEST = 20  # cues, before they decide anything
_MAJORITY = 2 / 3
_SUBJECT_FIRST = 0.4  # Subjects are often unspoken, so a smaller share shows that they come first.
_HARMONY = 0.5  # how much a cue to the order of objects counts towards that of adpositions
_PERHAPS_RAISED = 0.25  # A verb with no auxiliary may have been raised past its object, so it shows less.
_NOUNS, _VERBS = ("N", "pro"), ("V", "Aux")
# For each kind of function word or modifier: its parameter, what it goes with, and what may begin that.
_PARTNERS = {
    "P": ("adposition", _NOUNS, (*_NOUNS, "Det", "Adj")),
    "Det": ("determiner", ("N",), ("N", "Adj")),
    "Adj": ("adjective", ("N",), ("N", "Adj", "Det")),
}


def _cues(words: Sequence[Word], statement: bool) -> Iterator[tuple[str, bool, float]]:
    """Yield parameters, each with whether the dependent was seen before its head, and the cue's weight."""
    kinds = [EDGE, *(word.kind for word in words), EDGE]
    for before, kind, after in zip(kinds, kinds[1:], kinds[2:], strict=False):
        if kind in _PARTNERS and before and after:
            parameter, ending, beginning = _PARTNERS[kind]
            if (before in ending) != (after in beginning):
                # An adposition is the head of its partner. The others are dependents.
                yield parameter, (before in ending) == (kind == "P"), 1
        elif kind == "Aux" and after and after != "Aux":
            yield "auxiliary", after not in (EDGE, "C", "Prt"), 1
    if not all(kinds) or "V" not in kinds:
        return
    last = max(at for at, kind in enumerate(kinds) if kind == "V")
    if "N" in kinds[last:]:
        yield "object", False, 1 if "Aux" in kinds else _PERHAPS_RAISED
    elif kinds[:last].count("N") > 1:
        yield "object", True, 1
    if statement:
        first = min(at for at, word in enumerate(words) if word.kind in _VERBS)
        cases = {word.case for word in words[:first] if word.kind in _NOUNS}
        yield "subject", not cases.isdisjoint(("", "nom", "erg", "abs")), 1


class Cues:
    def __init__(self) -> None:
        self._counts: dict[tuple[str, bool], float] = defaultdict(float)
        self.decided: dict[str, bool] = {}  # for each parameter that they settle, its value

    def count(self, words: Sequence[Word], statement: bool) -> None:
        for name, before, weight in _cues(words, statement):
            self._add(name, before, weight)
            if name == "object":  # An adposition between two nouns is no cue, so harmony has a say.
                self._add("adposition", before, weight * _HARMONY)

    def _add(self, name: str, before: bool, weight: float) -> None:
        self._counts[name, before] += weight
        total = self._counts[name, True] + self._counts[name, False]
        share = self._counts[name, before] / total
        enough = before and share >= _SUBJECT_FIRST if name == "subject" else share >= _MAJORITY
        if enough and total >= _FEWEST:
            self.decided[name] = before
