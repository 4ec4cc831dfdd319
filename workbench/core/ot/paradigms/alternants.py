"""The alternants of each morpheme, lined up, and the underlying forms that can be built from them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, product

from workbench.core.ot.induction.mappings import Mapping as Derivation
from workbench.core.ot.induction.mappings import is_suppletive
from workbench.core.ot.induction.producer import Producer
from workbench.core.ot.paradigms.segmentation import Affix, Cut, Divider, Row
from workbench.core.phonology.definition import Morpheme
from workbench.core.phonology.likeness import NULL, Likeness, Segments

MOST_FORMS = 256  # that are tried for one morpheme

Slot = dict[int, int]  # what stands in one place of a morpheme, in each of its words


def derivation(stem: Segments, affix: Affix, output: Segments) -> Derivation:
    kinds: tuple[Morpheme, ...] = "affix", "root", "affix"
    parts = affix.prefix, stem, affix.suffix
    morphemes = tuple((number, kinds[number]) for number, part in enumerate(parts) for _ in part)
    return Derivation(affix.prefix + stem + affix.suffix, morphemes, output)


def lined_up(
    likeness: Likeness, alternants: Mapping[int, Segments], first: Segments | None = None
) -> list[Slot]:
    """Align some strings, each with those before it. They start from the longest, unless another is given."""
    longest_first = sorted(alternants.items(), key=lambda each: -len(each[1]))
    backbone = list(longest_first[0][1] if first is None else first)
    slots: list[Slot] = [{} for _ in backbone]
    for key, alternant in longest_first:
        for place, (known, segment) in enumerate(likeness.aligned(tuple(backbone), alternant)):
            if known == NULL:
                backbone.insert(place, segment)
                slots.insert(place, {})
            slots[place][key] = segment
    return [{key: slot.get(key, NULL) for key in alternants} for slot in slots]


def without_gaps(segments: Iterable[int]) -> Segments:
    return tuple(each for each in segments if each != NULL)


def values_for(likeness: Likeness, slot: Slot) -> list[int]:
    """List what could underlie a slot: whatever is heard there, commonest first, and any mixture of those."""
    heard = [each for each, _ in Counter(slot.values()).most_common()]
    segments = likeness.inventory.segments
    if len(sounds := without_gaps(heard)) < 2:
        return heard
    columns = list(zip(*(segments[each].values for each in sounds), strict=True))
    mixed = (
        place for place, each in enumerate(segments) if all(map(tuple.__contains__, columns, each.values))
    )
    return list(dict.fromkeys([*heard, *mixed]))


def forms_from(likeness: Likeness, slots: Sequence[Slot]) -> Iterator[Segments]:
    return map(without_gaps, product(*(values_for(likeness, each) for each in slots)))


class Stem:
    def __init__(
        self,
        likeness: Likeness,
        divider: Divider,
        row: Row,
        affixes: Sequence[Affix],
        pinned: Segments | None,
    ) -> None:
        self._likeness, self.row, self.pinned = likeness, row, pinned
        self._divider, self._affixes = divider, affixes
        self.cuts: dict[int, Cut] = divider.divided(row, affixes, pinned)
        if pinned is None:
            self.slots = lined_up(likeness, {column: cut.stem for column, cut in self.cuts.items()})
        else:
            self.slots = [dict.fromkeys(row, each) for each in pinned]

    @cached_property
    def forms(self) -> list[Segments]:
        """These are built from its alternants, and after them come the stems that other cuts would leave."""
        if self.pinned is not None:
            return [self.pinned]
        built = islice(forms_from(self._likeness, self.slots), MOST_FORMS)
        recut = (
            cut.stem
            for column, word in self.row.items()
            for cut in self._divider.cuts(word, self._affixes[column])
        )
        return list(filter(None, dict.fromkeys([*built, *recut])))

    def derivations(self, form: Segments, affixes: Sequence[Affix]) -> list[Derivation]:
        return [derivation(form, affixes[column], word.segments) for column, word in self.row.items()]

    def best_form(
        self, producer: Producer, affixes: Sequence[Affix], likeliest: Segments = (), most: int | None = None
    ) -> tuple[Segments, list[int]]:
        """Find the form from which a grammar derives most of its words, and the columns that it misses."""
        if likeliest and any(
            is_suppletive(self._likeness, each) for each in self.derivations(likeliest, affixes)
        ):
            likeliest = ()  # It may be a blend of two unrelated stems.
        best: tuple[Segments, list[int]] | None = None
        for form in filter(None, dict.fromkeys([likeliest, *self.forms[:most]])):
            wrong: list[int] = []
            for column, mapping in zip(self.row, self.derivations(form, affixes), strict=True):
                wrong += [column] * bool(producer.errors(mapping))
                if best and len(wrong) > len(best[1]):
                    break
            # Of two words that cannot both be regular, the one in the earlier column is taken to be.
            if not best or len(wrong) < len(best[1]) or (len(wrong) == len(best[1]) and wrong > best[1]):
                best = form, wrong
            if not wrong:
                break
        assert best
        return best

    def affix(self, column: int) -> Affix:
        segments, cut = self.row[column].segments, self.cuts[column]
        return Affix(segments[: cut.start], segments[cut.end :])

    def greedy_affix(self, column: int) -> tuple[Affix, list[int]]:
        """Widen a word's affix by the segments at its stem's edges that another word lacks.

        Return that affix, and the slots of the stem that it takes over.
        """
        word, cut = self.row[column], self.cuts[column]
        firm = [place for place, each in enumerate(self.slots) if NULL not in each.values()]
        if word.boundaries or not firm:
            return self.affix(column), []
        filled = [place for place, each in enumerate(self.slots) if each[column] != NULL]
        before, after = (
            [each for each in filled if each < firm[0]],
            [each for each in filled if each > firm[-1]],
        )
        return Affix(
            word.segments[: cut.start + len(before)], word.segments[cut.end - len(after) :]
        ), before + after
