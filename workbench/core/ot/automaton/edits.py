"""The single steps from which Gen builds a candidate, and the faithfulness marks of each."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import Literal, NamedTuple, get_args

from workbench.core.ot.automaton.operations import Operations
from workbench.core.phonology.definition import Definition, Kind, Morpheme
from workbench.core.phonology.inventory import Inventory
from workbench.core.phonology.patterns import Event, Letter, Role

NONE = -1  # in place of a segment
_CACHED_GENS = 6
MORPHEMES: tuple[Morpheme, ...] = ("root", "affix")

# Swapping and fusing each take two steps, one for each input segment. Fusion's second step is silent.
Action = Literal["begin", "keep", "delete", "insert", "swap", "swapped", "fuse", "fused", "end"]
_EVENTS: dict[Action, Event] = {"delete": "deleted", "insert": "inserted"}


class Symbol(NamedTuple):
    """All that the automata see of an edit."""

    action: Action
    segment: int = NONE  # in the output, or else the one that is deleted
    role: Role = ""
    focus: tuple[int, ...] = ()  # the constraints that mark it if it turns out to stand in their context

    @property
    def sound(self) -> int | None:
        return None if self.segment == NONE or self.action == "delete" else self.segment

    @property
    def output(self) -> tuple[int, Role]:
        """Two segments can fuse only if each could be kept as the same segment in the same role."""
        return self.segment, self.role

    def letter(self, constraint: int) -> Letter | None:
        """Return what the pattern of a constraint is shown of it, if anything."""
        if self.segment == NONE:
            return None
        return Letter(_EVENTS.get(self.action, "kept"), self.segment, self.role, self.focus.count(constraint))


class Edit(NamedTuple):
    symbol: Symbol
    marks: tuple[int, ...] = ()  # the constraints that mark it wherever it stands, once for each mark
    faithful: bool = True


class Slot(NamedTuple):
    """A segment of an input."""

    segment: int
    morpheme: Morpheme
    guarded: tuple[int, ...]  # the Max constraints that would mark its deletion


class Edits:
    """The edits that some operations allow. A definition of None gives no marks."""

    def __init__(
        self, inventory: Inventory, definitions: Sequence[Definition | None], operations: Operations
    ) -> None:
        self._inventory, self._operations = inventory, operations
        self._defined = [(place, each) for place, each in enumerate(definitions) if each]
        self._in_context = {place for place, each in self._defined if each.pattern}
        self.outputs, self.of_kind = cache(self._outputs), cache(self._of_kind)
        self.keeping, self.inserting = cache(self._keeping), cache(self._inserting)

    def _of_kind(self, kind: Kind) -> list[tuple[int, Definition]]:
        return [(place, each) for place, each in self._defined if each.kind == kind]

    def _outputs(self, segment: int) -> list[int]:
        """List what a segment may become, with itself first."""
        inventory, changeable = self._inventory, self._operations.changeable
        return [segment, *inventory.reachable(segment, changeable)]

    def _roles(self, segment: int) -> tuple[Role, ...]:
        if self._operations.syllables == "none":
            return ("",)
        return ("nucleus",) if segment in self._inventory.vowels else ("onset", "coda")

    def _edit(
        self, action: Action, segment: int, role: Role, marking: Sequence[int], *, faithful: bool
    ) -> Edit:
        focus = tuple(sorted(each for each in marking if each in self._in_context))
        marks = tuple(each for each in marking if each not in self._in_context)
        return Edit(Symbol(action, segment, role, focus), marks, faithful)

    def _marking(
        self, kind: Kind, segments: Sequence[int], morphemes: Sequence[Morpheme], role: Role
    ) -> list[int]:
        """Find the constraints of a kind whose class, morpheme and place in the syllable all fit."""
        return [
            place
            for place, each in self.of_kind(kind)
            if each.segments.issuperset(segments)
            and each.role in ("", role)
            and (not each.morpheme or set(morphemes) == {each.morpheme})
        ]

    def _keeping(self, segment: int, morpheme: Morpheme) -> list[Edit]:
        edits, identities = [], dict(self.of_kind("Ident"))
        watching = {role: self._marking("Ident", [segment], [morpheme], role) for role in get_args(Role)}
        for output in self.outputs(segment):
            broken = {place for place, each in identities.items() if self._breaks(each, segment, output)}
            for role in self._roles(output):
                marking = [each for each in watching[role] if each in broken]
                edits.append(self._edit("keep", output, role, marking, faithful=output == segment))
        return edits

    def _breaks(self, identity: Definition, segment: int, output: int) -> bool:
        for feature in identity.features:
            if (values := self._inventory.values(feature))[segment] != values[output]:
                return identity.outputs is None or output in identity.outputs
        return False

    def _inserting(self, within: Morpheme) -> list[Edit]:
        """List the insertions inside a root, inside an affix, at a boundary, or at an edge of the word."""
        return [
            self._edit(
                "insert", segment, role, self._marking("Dep", [segment], [within], role), faithful=False
            )
            for segment in sorted(self._operations.insertable)
            for role in self._roles(segment)
            if role != "coda" or self._operations.inserts_codas
        ]

    def consuming(self, before: Slot | None, slot: Slot, after: Slot | None) -> Iterator[Edit]:
        """Yield the edits that use up a segment of the input, given its neighbours."""
        operations = self._operations
        yield from self.keeping(slot.segment, slot.morpheme)
        if operations.deletes:
            yield Edit(Symbol("delete", slot.segment), slot.guarded, faithful=False)
        if operations.swaps and after and after.segment != slot.segment:
            yield from self._moved("swap", after, self._of_pair("Linearity", slot, after))
        if operations.swaps and before and before.segment != slot.segment:
            yield from self._moved("swapped", before, ())
        if operations.fuses and after:
            yield from self._fusing(slot, after)
        if operations.fuses and before:
            yield Edit(Symbol("fused"), faithful=False)

    def _of_pair(self, kind: Kind, one: Slot, other: Slot) -> tuple[int, ...]:
        return tuple(self._marking(kind, [one.segment, other.segment], [one.morpheme, other.morpheme], ""))

    def _moved(self, action: Action, slot: Slot, marks: tuple[int, ...]) -> Iterator[Edit]:
        for symbol, own, _ in self.keeping(slot.segment, slot.morpheme):
            yield Edit(symbol._replace(action=action), own + marks, faithful=False)

    def _fusing(self, one: Slot, other: Slot) -> Iterator[Edit]:
        """The fused segment corresponds to both, so it must be something that each could have become."""
        marks = self._of_pair("Uniformity", one, other)
        second = {each.symbol.output: each for each in self.keeping(other.segment, other.morpheme)}
        for symbol, own, _ in self.keeping(one.segment, one.morpheme):
            if too := second.get(symbol.output):
                focus = tuple(sorted(symbol.focus + too.symbol.focus))
                yield Edit(
                    symbol._replace(action="fuse", focus=focus), own + too.marks + marks, faithful=False
                )

    @cached_property
    def symbols(self) -> list[Symbol]:
        """These are all the symbols that an edit of any input can have."""
        operations, segments = self._operations, range(len(self._inventory))
        kept = {Symbol("keep", each, role) for each in segments for role in self._roles(each)}
        if self._in_context.intersection(dict(self.of_kind("Ident"))):
            kept |= {edit.symbol for pair in product(segments, MORPHEMES) for edit in self.keeping(*pair)}
        found = {Symbol("begin"), Symbol("end"), *kept}
        found |= {edit.symbol for within in get_args(Morpheme) for edit in self.inserting(within)}
        if operations.deletes:
            found |= {Symbol("delete", each) for each in segments}
        if operations.swaps:
            found |= {each._replace(action=action) for each in kept for action in ("swap", "swapped")}
        if operations.fuses:
            pairs = ((one, other) for one, other in product(kept, kept) if one.output == other.output)
            found |= {
                one._replace(action="fuse", focus=tuple(sorted(one.focus + other.focus)))
                for one, other in pairs
            }
            found.add(Symbol("fused"))
        return sorted(found)


# A change to a markedness constraint leaves the edits as they were.
edits_of = lru_cache(maxsize=_CACHED_GENS)(Edits)
