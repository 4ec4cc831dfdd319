"""What readers and writers hand back."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from workbench.core.document import AnyDocument
from workbench.render.plot import Plot
from workbench.render.tableau import View

if TYPE_CHECKING:
    from workbench.core.phonology.features import FeatureTable


class Imported(NamedTuple):
    document: AnyDocument
    notes: tuple[str, ...] = ()  # what was read and what was assumed, as plain text


class Phonology(NamedTuple):
    """What is known of the constraints and the feature table that come with a file."""

    table: "FeatureTable | None" = None
    has_faithfulness: bool = False


class Companion(NamedTuple):
    """What another tool keeps in a file of its own."""

    name: str  # its path from the main file's folder, with {0} for the main file's stem
    what: str
    data: bytes | None  # None if the project has nothing of the kind


class Exported(NamedTuple):
    data: bytes
    notes: Sequence[str] = ()  # what the format could not hold
    companions: Sequence[Companion] = ()


# Pictures and PDF are painted by Qt, which only the window's package may import, so a caller supplies this.
# It is given the project or a figure, the name of the format and the way to show tableaux.
Painter = Callable[[AnyDocument | Plot, str, View], Exported]
