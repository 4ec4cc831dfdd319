"""Whether a word that a grammar misses looks opaque (Kiparsky 1973).

One ranking sees only the input and the output. So it misses a change whose cause is gone from the surface,
and it makes a change whose cause only another change has brought about.
"""

from contextlib import suppress
from itertools import combinations

from workbench.core.errors import InputError
from workbench.core.ot.automaton.gen_and_con import Con
from workbench.core.ot.hierarchy import Costs
from workbench.core.ot.induction.mappings import Mapping
from workbench.core.ot.induction.producer import Producer, sounds_of
from workbench.core.ot.paradigms.segment_table import spelled
from workbench.core.phonology.likeness import NULL, Alignment, likeness_of

_MOST_CHANGES = 5


def _after(mapping: Mapping, pairs: Alignment, made: tuple[int, ...]) -> Mapping:
    """Return the mapping that is left to do, once some of the changes are made."""
    segments, morphemes, read = [], [], 0
    for place, (before, after) in enumerate(pairs):
        if (segment := after if place in made else before) != NULL:
            segments.append(segment)
            morphemes.append(mapping.morphemes[max(0, read - (before == NULL))])
        read += before != NULL
    return Mapping(tuple(segments), tuple(morphemes), mapping.output)


def opacity(con: Con, costs: Costs, input: str, output: str) -> str:
    """Say in a sentence how a mapping is opaque, or say nothing if it does not look so."""
    with suppress(InputError):  # Some form on the way may have no syllables.
        return _diagnosis(con, costs, input, output)
    return ""


def _diagnosis(con: Con, costs: Costs, input: str, output: str) -> str:
    inventory, producer = con.inventory, Producer(con.machine, costs)
    mapping = Mapping(*con.morphemes(input), inventory.read(output)[0])
    pairs = likeness_of(inventory).aligned(mapping.input, mapping.output)
    changes = tuple(place for place, (before, after) in enumerate(pairs) if before != after)
    if not 0 < len(changes) <= _MOST_CHANGES or not con.plainest(input, output):
        return ""
    markedness = [
        place for place, each in enumerate(con.blueprint.definitions) if each and each.kind == "markedness"
    ]

    def marks(segments: tuple[int, ...]) -> list[float]:
        text = spelled(inventory, segments)
        found = con.plainest(text, text) if text else None
        return [found.marks[each] if found else 0 for each in markedness]

    def exceeds(one: tuple[int, ...], other: tuple[int, ...]) -> set[int]:
        return {
            place
            for place, (mine, theirs) in enumerate(zip(marks(one), marks(other), strict=True))
            if mine > theirs
        }

    said = sounds_of(next(iter(producer.errors(mapping)), ()))
    for made in (each for size in range(1, len(changes)) for each in combinations(changes, size)):
        middle = _after(mapping, pairs, made)
        # The first change repairs something, and the grammar does the rest itself, but skips that change.
        skipped = said == _after(mapping, pairs, tuple(each for each in changes if each not in made)).input
        if skipped and exceeds(mapping.input, middle.input) and not producer.errors(middle):
            return (
                f"It looks opaque: it follows by way of {spelled(inventory, middle.input)}, and the second "
                "change takes away the reason for the first (counterbleeding)."
            )
    further = [sounds_of(each) for each in producer.errors(_after(mapping, pairs, changes))]
    brought_about = further and exceeds(mapping.output, further[0]) & exceeds(mapping.output, mapping.input)
    if brought_about and exceeds(mapping.input, mapping.output):
        return (
            f"It looks opaque: the grammar would go on from {output} to {spelled(inventory, further[0])}, "
            "but only the first change gave it a reason to (counterfeeding)."
        )
    return ""
