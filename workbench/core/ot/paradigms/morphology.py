"""The morphemes of a table, and the lexicons that are worth trying for them."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice, product
from typing import NamedTuple

from workbench.core.ot.induction.mappings import Mapping as Derivation
from workbench.core.ot.paradigms.alternants import (
    MOST_FORMS,
    Slot,
    Stem,
    forms_from,
    lined_up,
    values_for,
    without_gaps,
)
from workbench.core.ot.paradigms.segmentation import Affix
from workbench.core.phonology.features import MINUS, PLUS
from workbench.core.phonology.likeness import GAP, NULL, Likeness, Segments

_ANNEXATIONS = 2  # that are tried for each affix


class Change(NamedTuple):
    """New values for some slots of stems, and new forms for some affixes."""

    slots: tuple[tuple[tuple[int, int], int], ...] = ()  # each is known by its stem and its place there
    affixes: tuple[tuple[int, Affix], ...] = ()


class Guess(NamedTuple):
    """A lexicon. Each stem has a segment, or NULL, for each of its slots."""

    stems: tuple[Segments, ...]
    affixes: tuple[Affix, ...]

    def after(self, change: Change) -> "Guess":
        stems, affixes = list(self.stems), dict(change.affixes)
        for (row, place), value in change.slots:
            if without_gaps(form := (*stems[row][:place], value, *stems[row][place + 1 :])):
                stems[row] = form
        return Guess(tuple(stems), tuple(affixes.get(*each) for each in enumerate(self.affixes)))


class Morphology:
    """The stems and the affixes of a table, for one way of dividing its words."""

    def __init__(
        self,
        likeness: Likeness,
        stems: dict[int, Stem],
        affixes: Sequence[Affix],
        pinned: Sequence[Affix | None],
    ) -> None:
        """The stems are given by their rows, and a typical alternant of each affix by its column."""
        self._likeness, self.stems, self.typical, self.pinned = likeness, stems, tuple(affixes), pinned
        self._stems = list(stems.values())

    @property
    def fleeting(self) -> set[int]:
        """These are the segments that alternate with nothing, in a stem or an affix."""
        slots = [slot for stem in self._stems for slot in stem.slots]
        for forms in self.affix_forms:
            slots += (
                slot
                for side in zip(*forms, strict=True)
                for slot in lined_up(self._likeness, dict(enumerate(side)))
            )
        return {each for slot in slots if NULL in slot.values() for each in slot.values()} - {NULL}

    @cached_property
    def affix_forms(self) -> list[list[Affix]]:
        """For each column, these are the underlying forms to try, with the likeliest first."""
        return [[own] if own else self._affix_forms(column) for column, own in enumerate(self.pinned)]

    def _affix_forms(self, column: int) -> list[Affix]:
        heard = Counter(each.affix(column) for each in self._stems if column in each.row).most_common()
        longer = (each.affixes[0][1] for each in self._annexations(column))
        return list(dict.fromkeys([self.typical[column], *(each for each, _ in heard), *longer]))

    def _annexations(self, column: int) -> Iterator[Change]:
        """An affix may own what comes and goes next to it, unless that differs from stem to stem."""
        claims: dict[Affix, list[tuple[int, int]]] = {}
        for row, stem in enumerate(self._stems):
            if column in stem.row and not self.pinned[column] and (greedy := stem.greedy_affix(column))[1]:
                claims.setdefault(greedy[0], []).extend((row, place) for place in greedy[1])
        for affix in sorted(claims, key=lambda each: -len(claims[each]))[:_ANNEXATIONS]:
            alike = (each for each in claims if self._likeness.distance(sum(each, ()), sum(affix, ())) < GAP)
            yield Change(tuple((slot, NULL) for each in alike for slot in claims[each]), ((column, affix),))

    def mixed_affix_forms(self, column: int) -> list[Affix]:
        """List those forms, and then every other that can be built from them."""
        forms = self.affix_forms[column]
        sides = (
            islice(forms_from(self._likeness, lined_up(self._likeness, dict(enumerate(side)))), MOST_FORMS)
            for side in zip(*forms, strict=True)
        )
        return list(dict.fromkeys([*forms, *islice((Affix(*each) for each in product(*sides)), MOST_FORMS)]))

    def derivations(self, guess: Guess) -> list[Derivation]:
        pairs = zip(self._stems, guess.stems, strict=True)
        return [each for stem, form in pairs for each in stem.derivations(without_gaps(form), guess.affixes)]

    def stems_in(self, guess: Guess) -> dict[int, Segments]:
        """Give the underlying form that a lexicon has for each stem, by its row."""
        return dict(zip(self.stems, map(without_gaps, guess.stems), strict=True))

    def derivations_from(self, forms: Mapping[int, Segments], affixes: Sequence[Affix]) -> list[Derivation]:
        """The stems' underlying forms are given by their rows."""
        return [each for row, stem in self.stems.items() for each in stem.derivations(forms[row], affixes)]

    def first_guesses(self) -> list[Guess]:
        """Each stem is taken from one column, or from the most of them, or from the longest."""

        def guess(*columns: int, longest: bool = False) -> Guess:
            stems = (tuple(_chosen(slot, columns, longest) for slot in each.slots) for each in self._stems)
            return Guess(tuple(stems), self.typical)

        guesses = [guess(), guess(longest=True), *map(guess, range(len(self.typical)))]
        return [each for each in dict.fromkeys(guesses) if all(map(without_gaps, each.stems))] or [
            guess(longest=True)
        ]

    def contrastive_guesses(self) -> list[Guess]:
        """Each slot takes the alternant from which its others are best predicted.

        Under final devoicing that is d: it always alternates with t, while t may or may not alternate.

        In the first of the two, an accent that comes and goes is taken to be the grammar's doing.
        """
        likeness, company = self._likeness, dict[tuple[int, int], set[frozenset[int]]]()
        for slot in (slot for stem in self._stems for slot in stem.slots):
            for heard in slot.items():
                company.setdefault(heard, set()).add(frozenset(slot.values()))

        def telling(slot: Slot) -> int:
            # The absence of a segment could alternate with anything, so it predicts least.
            return min(slot.items(), key=lambda heard: (heard[1] == NULL, len(company[heard])))[1]

        def unaccented(slot: Slot) -> int:
            plain = [
                each for each in values_for(likeness, slot) if each not in likeness.accented and each != NULL
            ]
            value = telling(slot)
            return (
                min(plain, key=likeness.distances[value].__getitem__)
                if plain and value in likeness.accented
                else value
            )

        stems = (
            tuple(tuple(map(choose, each.slots)) for each in self._stems) for choose in (unaccented, telling)
        )
        return [Guess(each, self.typical) for each in dict.fromkeys(stems)]

    def _stem_changes(self) -> Iterator[Change]:
        """Slots that alternate alike are changed together, and the broadest groups come first."""
        groups: dict[tuple[int, Hashable], dict[tuple[int, int], Slot]] = {}
        for row, stem in enumerate(self._stems):
            for place, slot in enumerate(stem.slots):
                for key in enumerate(self._kinds(slot)):
                    groups.setdefault(key, {})[row, place] = slot
        for _, slots in sorted(groups.items(), key=lambda each: each[0][0]):
            yield from (Change(tuple(each.items())) for each in self._ways(slots))

    def _kinds(self, slot: Slot) -> list[Hashable]:
        """Describe how a slot alternates, at five levels of detail from the broadest to the narrowest."""
        values = list(dict.fromkeys(slot.values()))
        if len(values) == 1:
            return []
        sounds = without_gaps(values)
        features = frozenset(each for other in sounds for each in self._likeness.changed(sounds[0], other))
        kind = NULL in values, sounds[0] in self._likeness.vowels, features
        ordered = sorted(values)
        pattern = tuple((column, ordered.index(each)) for column, each in slot.items())
        return [kind[:2], kind, (kind, pattern), frozenset(values), tuple(slot.items())]

    def _ways(self, slots: dict[tuple[int, int], Slot]) -> Iterator[dict[tuple[int, int], int]]:
        """The slots can all take the value of one column, or all the first of their values, and so on."""
        for column in sorted({column for slot in slots.values() for column in slot}):
            yield {place: slot[column] for place, slot in slots.items() if column in slot}
        values = {place: sorted(values_for(self._likeness, slot)) for place, slot in slots.items()}
        for turn in range(-1, max(map(len, values.values())) - 1):
            yield {place: each[min(turn, len(each) - 1)] for place, each in values.items()}

    def _affix_changes(self) -> Iterator[Change]:
        """The affixes can all take one value of a feature, or else change one at a time."""
        inventory, forms = self._likeness.inventory, self.affix_forms
        annexations = list(chain.from_iterable(map(self._annexations, range(len(forms)))))
        for annexation in annexations:
            # Several affixes may have a claim on the same slots, and no one of them can be let off alone.
            joint = [
                each
                for each in annexations
                if 2 * len({*each.slots} & {*annexation.slots}) > len(annexation.slots)
            ]
            slots = tuple(each for each in annexation.slots if all(each in other.slots for other in joint))
            yield from (annexation, Change(slots, tuple(each.affixes[0] for each in reversed(joint))))
        for feature, value in product(self._likeness.features, (PLUS, MINUS)):
            having = inventory.having(value, feature)
            counts = [[sum(map(having.__contains__, sum(each, ()))) for each in own] for own in forms]
            varying = ((column, own) for column, own in enumerate(counts) if min(own) < max(own))
            yield Change(
                affixes=tuple((column, forms[column][own.index(max(own))]) for column, own in varying)
            )
        yield from (Change(affixes=((column, each),)) for column, own in enumerate(forms) for each in own)

    @cached_property
    def changes(self) -> list[Change]:
        """Each of these treats one kind of alternation, or some affixes, in one way."""
        return list(dict.fromkeys([*self._stem_changes(), *self._affix_changes()]))


def _chosen(slot: Slot, columns: Sequence[int], longest: bool) -> int:
    values = [slot[each] for each in columns if each in slot] or list(slot.values())
    return Counter((without_gaps(values) if longest else None) or values).most_common(1)[0][0]
