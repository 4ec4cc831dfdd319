"""From a path through the machine to the candidate that a linguist would write."""

from collections.abc import Iterator

from workbench.core.ot.account import Account, Change, Piece, Stretch
from workbench.core.ot.automaton.edits import NONE, Action
from workbench.core.ot.automaton.legality import opens_syllable
from workbench.core.ot.automaton.machine import Machine, Path
from workbench.core.ot.automaton.watchers import marked_stretches
from workbench.core.phonology.forms import SYLLABLE_BREAK
from workbench.core.phonology.inventory import Inventory
from workbench.core.phonology.patterns import Role

_CHANGES: dict[Action, Change] = {
    "keep": "changed",
    "insert": "inserted",
    "delete": "deleted",
    "swap": "moved",
    "swapped": "moved",
    "fuse": "fused",
}


def _pieces(inventory: Inventory, path: Path) -> Iterator[tuple[int, str, Change]]:
    """Yield each segment with its place in the path, and each syllable break with none."""
    previous: Role = ""
    for place, (symbol, _, faithful) in enumerate(arc.edit for arc in path):
        if symbol.role:
            if opens_syllable(previous, symbol.role):
                yield NONE, SYLLABLE_BREAK, ""
            previous = symbol.role
        if symbol.segment != NONE:
            yield place, inventory.spellings[symbol.segment], "" if faithful else _CHANGES[symbol.action]


def spelled(inventory: Inventory, path: Path, *, syllabified: bool) -> tuple[str, str]:
    """Return a candidate's form and its overt form.

    A candidate that both deletes and inserts could be taken for one that changes, so its form shows what
    it deletes, as in pa⟨d⟩t.
    """
    pieces = list(_pieces(inventory, path))
    inserts = any(change == "inserted" for _, _, change in pieces)
    form = [
        f"⟨{text}⟩" if change == "deleted" else text
        for _, text, change in pieces
        if inserts or change != "deleted"
    ]
    overt = [text for place, text, change in pieces if change != "deleted" and (syllabified or place != NONE)]
    return inventory.written(form), inventory.written(overt)


def account(machine: Machine, path: Path) -> Account:
    pieces, starts = list[Piece](), {}
    found = list(_pieces(machine.inventory, path))
    texts = machine.inventory.with_stress_placed([text for _, text, _ in found])
    for (place, _, change), text in zip(found, texts, strict=True):
        if pieces and machine.inventory.spaced:
            pieces.append(Piece(" "))
        starts[place] = len(pieces)
        pieces.append(Piece(text, change))

    def stretch(first: int, last: int) -> Stretch:
        inside = [starts[each] for each in range(first, last + 1) if each in starts] or [len(pieces)]
        return Stretch(inside[0], min(inside[-1] + 1, len(pieces)), first == 0, last == len(path) - 1)

    def marks(constraint: int) -> list[Stretch]:
        definition = machine.definitions[constraint]
        if definition and definition.pattern and definition.kind != "Max":
            symbols = [arc.edit.symbol for arc in path]
            return [stretch(*each) for each in marked_stretches(definition.pattern, constraint, symbols)]
        both = definition is not None and definition.kind == "Linearity"
        return [
            stretch(place, place + both) for place, arc in enumerate(path) if constraint in arc.edit.marks
        ]

    return Account(pieces, marks)
