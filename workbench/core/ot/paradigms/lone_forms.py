"""The underlying form of a stem that is heard in only one word.

Lexicon optimisation takes the most faithful input. But where the word's affix begins is a guess too, and the
most faithful guess may leave a stem of a shape that the language does not have. So shape counts as well.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from workbench.core.ot.induction.mappings import Mapping, changes_in
from workbench.core.ot.induction.producer import Producer
from workbench.core.ot.paradigms.alternants import Stem
from workbench.core.ot.paradigms.segmentation import Affix
from workbench.core.phonology.likeness import NULL, Likeness, Segments

_CHANGE, _SEGMENT = 1.6, 0.3  # what each adds to a form's surprisal, in nats
_UNSEEN = 0.1  # the count of a shape that no stem has
_KINDS = "CVL#"  # L is a long vowel.


class LoneForms:
    def __init__(self, likeness: Likeness, mappings: Iterable[Mapping]) -> None:
        """The mappings are those of the stems that are better known."""
        self._likeness, mappings = likeness, list(mappings)
        long = likeness.inventory.marked("long")
        self._kinds = [
            "C" if each not in likeness.vowels else "VL"[each in long]
            for each in range(len(likeness.inventory))
        ]
        self._shapes = Counter(run for stem in {each.stem for each in mappings} for run in self._runs(stem))
        changes = Counter(pair for each in mappings for pair in changes_in(likeness, each))
        self._changes = [pair for pair, _ in changes.most_common()]

    def _runs(self, stem: Segments) -> Iterator[str]:
        shape = f"##{''.join(map(self._kinds.__getitem__, stem))}#"
        return (shape[start : start + 3] for start in range(len(shape) - 2))

    def _surprise(self, stem: Segments) -> float:
        """Give the surprisal of a stem's shape under trigrams of C, V and L, with a cost for its length."""
        counts = (
            ([self._shapes[run[:2] + each] + _UNSEEN for each in _KINDS], run) for run in self._runs(stem)
        )
        return _SEGMENT * len(stem) - sum(
            math.log(each[_KINDS.index(run[2])] / sum(each)) for each, run in counts
        )

    def _undone(self, stem: Segments) -> Iterator[Segments]:
        """Yield the forms that one of the language's changes would turn into this."""
        for before, after in self._changes:
            for place in range(len(stem) + 1):
                if after == NULL or stem[place : place + 1] == (after,):
                    yield (*stem[:place], *[before] * (before != NULL), *stem[place + (after != NULL) :])

    def form(self, stem: Stem, producer: Producer, affixes: Sequence[Affix]) -> Segments:
        """Find the likeliest form that gives the word. If none does, it is empty."""
        forms = filter(None, dict.fromkeys([*stem.forms, *self._undone(stem.forms[0])]))
        mappings = {form: stem.derivations(form, affixes)[0] for form in forms}

        def cost(form: Segments) -> float:
            return self._surprise(form) + _CHANGE * len(changes_in(self._likeness, mappings[form]))

        return next((each for each in sorted(mappings, key=cost) if not producer.errors(mappings[each])), ())
