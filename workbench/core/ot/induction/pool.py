"""The constraints that could be proposed, and how complex each is.

Markedness is a run of up to four natural classes, on the segments or on a tier of vowels, whose first two
may be tied by a variable. Faithfulness is limited to a class, a position or a context. There are millions,
so they are never listed: `pricing` picks out those that bear on some pairs.
"""

from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np

from workbench.core.ot.automaton.operations import Operations
from workbench.core.ot.induction.mappings import BYTE, EDGE, POSITIONS
from workbench.core.ot.induction.shapes import (
    ANYTHING,
    EDITS,
    Mask,
    Menu,
    Proposal,
    Relation,
    Shape,
    View,
    mask_of,
)
from workbench.core.phonology.classes import (
    MAJOR_CLASS,
    NaturalClass,
    complexity_of,
    natural_classes,
    short_name,
)
from workbench.core.phonology.features import MINUS, PLACE, PLUS, Feature
from workbench.core.phonology.inventory import Class
from workbench.core.phonology.likeness import NULL, Likeness

# Complexity is counted in features, and these are what the other parts of a constraint add to it.
ANY_CONSTRAINT, _WILDCARD = 1.0, 1.0
FOR_PLACES = {1: 0.4, 2: 0.8, 3: 1.4, 4: 2.2}  # by the length of the run
_VOWEL_TIER, _OTHER_TIER, _ONE_VALUE, _POSITION = 0.3, 0.8, 0.5, 0.4
_CONTEXT, _IN_A_CONTEXT = 0.5, 1.6  # Each feature of a faithfulness constraint's context counts for more.
_AGREEING, _VARIABLES_IN_A_CONTEXT = 0.6, 0.7
_IDLE_FEATURE = 0.3  # for an Ident whose feature changes only along with another
_ALWAYS_AT_HAND = 2.05  # Positional faithfulness up to this complexity is proposed in every search.
# For runs of each length, this is the most complex class that may stand in one.
_RICHEST = {1: 3.5, 2: 3.2, 3: 2.2, 4: 1.4}
_RICHEST_WITH_VARIABLES, _RICHEST_CONTEXT = 1.4, 2.0
# Two segments that are the same in these are in effect a geminate.
_IDENTITY = (PLACE, "sonorant", "continuant")
_PHRASES = {"root": "in root", "affix": "in affix", "boundary": "between morphemes"}
_SHARED = (PLACE, "high", "back", "round")  # A constraint may ban two segments that agree in one of these.


class Pool:
    def __init__(self, likeness: Likeness, operations: Operations) -> None:
        self._likeness, self._operations, self._inventory = likeness, operations, likeness.inventory
        self._classes = natural_classes(self._inventory)
        self._menu = cache(self._new_menu)

    @cached_property
    def general_faithfulness(self) -> list[Proposal]:
        """These are what give Gen its operations."""
        names = ["Max"] * self._operations.deletes + ["Dep"] * bool(self._operations.insertable)
        names += (f"Ident({self._name(each)})" for each in self._operations.changeable)
        shapes = {each.relation.first[0]: each for each in self.shapes if each.view == EDITS}
        return [shapes[name].proposal([0] * len(shapes[name].menus)) for name in names]

    @cached_property
    def positional_faithfulness(self) -> list[Proposal]:
        """These have one simple limit each. They are always at hand, to shield words from markedness."""
        return [
            shape.proposal([pick * (place == limited) for place in range(len(shape.menus))])
            for shape in self.shapes
            if shape.view == EDITS
            for limited, menu in enumerate(shape.menus)
            for pick in np.flatnonzero(shape.complexity + menu.complexities <= _ALWAYS_AT_HAND).tolist()
        ]

    def has_use_for(self, proposal: Proposal) -> bool:
        """Faithfulness against what Gen does not do would only widen Gen."""
        heads = tuple(each.relation.first[0] for each in self.shapes if each.view == EDITS)
        return not proposal.is_faithfulness or proposal.definition.startswith(heads)

    @cached_property
    def shapes(self) -> list[Shape]:
        return [*self._faithfulness(), *self._markedness()]

    def _name(self, feature: Feature) -> str:
        return short_name(self._inventory, feature)

    @cached_property
    def _changes(self) -> list[tuple[int, int]]:
        inventory, changeable = self._inventory, self._operations.changeable
        return [
            (one, other) for one in range(len(inventory)) for other in inventory.reachable(one, changeable)
        ]

    def _pairs(self, feature: Feature, *, same: bool, opposite: bool = False) -> Mask:
        values, size = np.array(self._inventory.values(feature)), len(self._inventory)
        pairs = np.zeros((BYTE, BYTE), np.bool_)
        pairs[:size, :size] = (values[:, None] == values) == same
        if feature.binary and (same or opposite):  # A variable is + or -, and never 0.
            specified = np.isin(values, [PLUS, MINUS])
            pairs[:size, :size] &= specified[:, None] & specified
        return pairs

    def _new_menu(
        self, richest: float, tier: Class | None = None, *, edge: bool = False, complements: bool = False
    ) -> Menu:
        """On a tier, a class is described only as far as it must be to tell it from the others there."""
        on_tier: dict[Class, NaturalClass] = {}
        for each in [*self._classes, *(self._complements if complements else ())]:
            if each.complexity <= richest and (members := each.members & tier if tier else each.members):
                on_tier.setdefault(members, each._replace(members=members))
        classes = list(on_tier.values())
        if edge:
            classes.append(NaturalClass(frozenset({EDGE}), MAJOR_CLASS, symbol="#"))
            if not tier and self._likeness.vowels:
                consonants = self._inventory.everything - self._likeness.vowels
                classes.append(NaturalClass(consonants | {EDGE}, 2 * MAJOR_CLASS, symbol="{C,#}"))
        return Menu.of(classes)

    @cached_property
    def _complements(self) -> list[NaturalClass]:
        return [each.complement(self._inventory) for each in self._classes[1:]]

    def _faithfulness(self) -> Iterator[Shape]:
        anything = NaturalClass(frozenset(range(BYTE)), 0)
        unlimited, classes = Menu.of([anything]), self._menu(_RICHEST[2])
        sides = self._menu(_RICHEST_CONTEXT, edge=True).classes[1:]
        context = Menu.of(
            [
                anything,
                *(each._replace(complexity=_CONTEXT + _IN_A_CONTEXT * each.complexity) for each in sides),
            ]
        )

        def shape(head: str, pairs: Mask, complexity: float = 0) -> Shape:
            inserts = head == "Dep"
            positions = [
                NaturalClass(frozenset({place}), _POSITION * (1 + (name != "root")), symbol=_PHRASES[name])
                for place, name in enumerate(POSITIONS)
                if name and (inserts or name != "boundary")
            ]
            segments = (unlimited, classes) if inserts else (classes, unlimited)
            menus = *segments, Menu.of([anything, *positions]), context, context
            return Shape(EDITS, menus, Relation(pairs, first=(head,)), ANY_CONSTRAINT + complexity)

        absent = mask_of(frozenset({NULL}))
        if self._operations.deletes:
            yield shape("Max", np.outer(ANYTHING, absent))
        if self._operations.insertable:
            yield shape("Dep", np.outer(absent, ANYTHING))
        for feature in self._likeness.features:
            pairs = self._pairs(feature, same=False)
            if feature in self._operations.changeable or any(pairs[each] for each in self._changes):
                complexity = complexity_of(self._inventory, feature) - 1
                complexity += _IDLE_FEATURE * (feature not in self._operations.changeable)
                yield shape(f"Ident({self._name(feature)})", pairs, complexity)
                for value in (PLUS, MINUS) if feature.binary else ():
                    having = mask_of(self._inventory.having(value, feature))[:, None]
                    yield shape(
                        f"Ident({value}{self._name(feature)})", pairs & having, complexity + _ONE_VALUE
                    )

    def _markedness(self) -> Iterator[Shape]:
        vowels = self._likeness.vowels
        for length in _RICHEST:
            yield self.runs(length)
            if vowels and length > 1:
                yield self.runs(length, NaturalClass(vowels, _VOWEL_TIER, symbol="V"))
        for relation in self._relations():
            yield self._run(View(2), _RICHEST_WITH_VARIABLES, relation)
            yield self._run(View(3), _RICHEST_WITH_VARIABLES, relation, more=_VARIABLES_IN_A_CONTEXT)
            if vowels:
                yield self._run(View(2, vowels), _RICHEST_WITH_VARIABLES, relation, "V", _VOWEL_TIER)
        for feature in self._operations.changeable:
            # Harmony may pass over the segments that have no partner with the other value.
            paired = {
                each for each in self._inventory.everything if self._inventory.reachable(each, [feature])
            }
            for tier in (vowels & paired, frozenset(paired - vowels)):
                if tier and tier != vowels and feature.binary:
                    written = f"[{self._inventory.listing(tier)}]"
                    yield self._run(View(2, tier), 0, self._disagreeing(feature), written, _OTHER_TIER)

    def runs(self, length: int, tier: NaturalClass | None = None, *, complements: bool = False) -> Shape:
        """Return the bans on so many classes in a row, with no variables. A complement is all but a class."""
        view, on_tier = (
            View(length, tier and tier.members),
            (tier.written(), tier.complexity) if tier else ("", 0),
        )
        return self._run(view, _RICHEST[length], Relation(), *on_tier, complements=complements)

    def _run(
        self,
        view: View,
        richest: float,
        relation: Relation,
        tier: str = "",
        more: float = 0,
        *,
        complements: bool = False,
    ) -> Shape:
        # Variables tie the first two places, which must then be segments. Any other end of a run may be #.
        tied = 2 if relation.first else 0
        edges = [each for each in (0, view.length - 1) if each >= tied and view.length > 1]
        menus = [
            self._menu(richest, view.tier, edge=place in edges, complements=complements)
            for place in range(view.length)
        ]
        for place in range(tied, view.length):
            first, *rest = menus[place].classes  # Any segment at all is seldom what a constraint means.
            any_segment = (
                first._replace(complexity=MAJOR_CLASS, symbol=tier)
                if tier
                else first._replace(complexity=_WILDCARD)
            )
            menus[place] = menus[place]._replace(
                classes=[any_segment, *rest],
                complexities=np.array([each.complexity for each in (any_segment, *rest)], np.float32),
            )
        complexity = ANY_CONSTRAINT + FOR_PLACES[view.length] + relation.complexity + more
        return Shape(view, menus, relation, complexity, tier)

    def _disagreeing(self, feature: Feature) -> Relation:
        name, complexity = self._name(feature), complexity_of(self._inventory, feature)
        return Relation(
            self._pairs(feature, same=False, opposite=True), complexity, (f"α{name}",), (f"-α{name}",)
        )

    def _relations(self) -> Iterator[Relation]:
        table = self._inventory.table
        yield from map(self._disagreeing, self._operations.changeable)
        for names in (*zip(_SHARED), _IDENTITY):
            if all(map(table.has, names)):
                features = list(map(table.feature, names))
                pairs = np.logical_and.reduce([self._pairs(each, same=True) for each in features])
                values = tuple(
                    variable + self._name(each) for variable, each in zip("αβγ", features, strict=False)
                )
                yield Relation(pairs, 1 + _AGREEING, values, values)
