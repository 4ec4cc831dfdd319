"""What a constraint counts, once its definition has been read against an inventory."""

from typing import Literal, NamedTuple

from workbench.core.phonology.features import Feature
from workbench.core.phonology.inventory import Class
from workbench.core.phonology.patterns import Pattern, Role

Kind = Literal["markedness", "Max", "Dep", "Ident", "Linearity", "Uniformity", "Contiguity", "Anchor"]
Morpheme = Literal["", "root", "affix", "boundary"]  # Only an inserted segment can stand at a boundary.


class Definition(NamedTuple):
    """Markedness, Contiguity and Anchor are a pattern alone. The other kinds mark one kind of change."""

    kind: Kind
    pattern: Pattern | None = None  # For a change, this is its context, if it has one.
    # The rest say which changes are marked. Only for Dep is the class that of the output segment.
    segments: Class = frozenset()
    features: tuple[Feature, ...] = ()
    role: Role = ""
    morpheme: Morpheme = ""
    outputs: Class | None = None  # For Ident, the output segment must be one of these.
    classes: tuple[tuple[str, Class], ...] = ()  # each class that it names, as it was typed

    @property
    def needs_syllables(self) -> bool:
        return bool(self.role) or (self.pattern is not None and self.pattern.needs_syllables)
