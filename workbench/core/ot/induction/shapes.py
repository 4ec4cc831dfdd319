"""A proposed constraint, and the families of them, each of which has a menu of classes for every place."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.induction.mappings import BYTE
from workbench.core.phonology.classes import NaturalClass
from workbench.core.phonology.features import MINUS
from workbench.core.phonology.inventory import Class

Mask = NDArray[np.bool_]  # It says, for each number that can stand in one place of a token, whether it fits.
ANYTHING: Mask = np.ones(BYTE, np.bool_)


class View(NamedTuple):
    """A kind of token: so many segments in a row on a tier."""

    length: int
    tier: Class | None = None


# These tokens are the input segment, the output segment, the position, and the neighbours on either side.
EDITS = View(0)


def mask_of(members: Class) -> Mask:
    mask = np.zeros(BYTE, np.bool_)
    mask[list(members)] = True
    return mask


@dataclass(frozen=True)
class Proposal:
    definition: str  # in the notation
    complexity: float = field(compare=False)
    view: View = field(compare=False)
    masks: Sequence[Mask] = field(compare=False)
    relation: Mask | None = field(default=None, compare=False)  # the pairs that a token may begin with
    name: str = field(default="", compare=False)  # in the library, if it is from there

    @property
    def is_faithfulness(self) -> bool:
        return self.view == EDITS


class Relation(NamedTuple):
    """A condition on the first two numbers of a token, with how it is written."""

    pairs: Mask | None = None
    complexity: float = 0
    # For markedness, these are the variables on the first two classes, such as αvoice and -αvoice.
    # For faithfulness, `first` holds only the head of the definition, such as Max or Ident(voice).
    first: tuple[str, ...] = ()
    second: tuple[str, ...] = ()


class Menu(NamedTuple):
    """The classes that may stand in one place of a constraint."""

    classes: Sequence[NaturalClass]
    masks: NDArray[np.bool_]
    complexities: NDArray[np.float32]

    @classmethod
    def of(cls, classes: Sequence[NaturalClass]) -> "Menu":
        masks = np.array([mask_of(each.members) for each in classes])
        return cls(classes, masks, np.array([each.complexity for each in classes], np.float32))


class Shape(NamedTuple):
    """A family of constraints, with one for each choice from its menus."""

    view: View
    menus: Sequence[Menu]
    relation: Relation
    complexity: float  # apart from that of the classes
    tier: str = ""

    def proposal(self, choices: Sequence[int]) -> Proposal:
        classes = [menu.classes[each] for menu, each in zip(self.menus, choices, strict=True)]
        masks = [menu.masks[each] for menu, each in zip(self.menus, choices, strict=True)]
        complexity = self.complexity + sum(each.complexity for each in classes)
        text = self._faithfulness(classes) if self.view == EDITS else self._markedness(classes)
        return Proposal(text, complexity, self.view, masks, self.relation.pairs)

    def _markedness(self, classes: Sequence[NaturalClass]) -> str:
        _, _, first, second = self.relation
        tier = f" on {self.tier}" * bool(self.tier)
        if len(first) == 1 and second == (MINUS + first[0],) and classes[1:] == classes[:1]:
            limit = f" in {classes[0].written()}" * bool(classes[0].values or classes[0].symbol)
            return f"Agree({first[0][1:]}){limit}{tier}"
        variables = [first, second, (), ()]
        return f"*{''.join(each.written(*own) for each, own in zip(classes, variables, strict=False))}{tier}"

    def _faithfulness(self, classes: Sequence[NaturalClass]) -> str:
        before, after, position, left, right = (each.written() if each.complexity else "" for each in classes)
        head, limit = self.relation.first[0], before or after
        if limit:
            head += f" in {limit}" if head.startswith("Ident") else f"({limit})"
        return f"{head} {position}".strip() + f" / {left}_{right}" * bool(left or right)
