"""What Gen may do to a word, which follows from the faithfulness constraints."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from workbench.core.phonology.definition import Definition
from workbench.core.phonology.features import Feature
from workbench.core.phonology.inventory import Class, Inventory
from workbench.core.wording import listed

# With simple syllables, an onset or a coda has at most one consonant.
Syllables = Literal["none", "simple", "complex"]

_NAMED_SEGMENTS, _NAMED_FEATURES = 8, 10
_SHAPES: dict[Syllables, str] = {
    "none": "",
    "simple": " It builds syllables of the shape (C)V(C).",
    "complex": " It builds syllables, with any number of consonants round one vowel.",
}


class Operations(NamedTuple):
    deletes: bool = False
    insertable: Class = frozenset()
    changeable: tuple[Feature, ...] = ()
    swaps: bool = False
    fuses: bool = False
    syllables: Syllables = "none"
    inserts_codas: bool = True
    stressed: Class = frozenset()  # If there are any, a candidate has exactly one of these.

    @classmethod
    def allowed_by(cls, definitions: Sequence[Definition], insertable: Class) -> "Operations":
        """Gen may do only what some constraint would mark."""
        kinds = {each.kind for each in definitions}
        return cls(
            "Max" in kinds,
            insertable if "Dep" in kinds else frozenset(),
            tuple(sorted({feature for each in definitions for feature in each.features})),
            "Linearity" in kinds,
            "Uniformity" in kinds,
        )

    @property
    def requirement(self) -> str:
        """This names what every candidate must have, for the message about an input that has none."""
        return "one main stress" if self.stressed else "syllables"

    def changing(self, features: Iterable[Feature]) -> "Operations":
        """Let these features change too."""
        return self._replace(changeable=tuple(sorted({*self.changeable, *features})))

    def in_words(self, inventory: Inventory, deleted: str = "any segment") -> str:
        inserted = listed(
            [inventory.spellings[each] for each in sorted(self.insertable)], "or", _NAMED_SEGMENTS
        )
        if self.insertable == inventory.everything:
            inserted = "any segment"
        changed = listed([each.name for each in self.changeable], "or", _NAMED_FEATURES)
        abilities = {
            f"delete {deleted}": self.deletes,
            f"insert {inserted}": self.insertable,
            f"change {changed}": self.changeable,
            "swap two neighbours": self.swaps,
            "fuse two neighbours": self.fuses,
        }
        shape = _SHAPES[self.syllables] + " Each candidate has exactly one main stress." * bool(self.stressed)
        if not (able := [what for what, may in abilities.items() if may]):
            return "Gen changes nothing until there is a Max, a Dep or an Ident." + shape
        able[-1] = f"and {able[-1]}" if able[1:] else able[-1]
        return f"Gen may {('; ' if able[2:] else ', ').join(able)}.{shape}"
