"""From a path through the machine to the candidate that a linguist would write."""

from collections.abc import Callable, Iterator, Sequence

from workbench.core.ot.account import Account, Change, Piece, Stretch
from workbench.core.ot.automaton.edits import NONE, Action, Symbol
from workbench.core.ot.automaton.legality import opens_syllable
from workbench.core.ot.automaton.machine import Machine, Path
from workbench.core.ot.automaton.watchers import marked_stretches
from workbench.core.phonology.forms import SYLLABLE_BREAK
from workbench.core.phonology.inventory import Inventory
from workbench.core.phonology.patterns import Pattern, Role

_Spans = Callable[[int], list[tuple[int, int]]]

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


def _laid_out(
    inventory: Inventory, found: Sequence[tuple[int, str, Change]], steps: int, spans: _Spans
) -> Account:
    """`spans` gives the first and the last of the steps that each of a constraint's marks falls on."""
    pieces, starts = list[Piece](), {}
    texts = inventory.with_stress_placed([text for _, text, _ in found])
    for (place, _, change), text in zip(found, texts, strict=True):
        if pieces and inventory.spaced:
            pieces.append(Piece(" "))
        starts[place] = len(pieces)
        pieces.append(Piece(text, change))

    def stretch(first: int, last: int) -> Stretch:
        inside = [starts[each] for each in range(first, last + 1) if each in starts] or [len(pieces)]
        return Stretch(inside[0], min(inside[-1] + 1, len(pieces)), first == 0, last == steps - 1)

    return Account(pieces, lambda constraint: [stretch(*each) for each in spans(constraint)])


def account(machine: Machine, path: Path) -> Account:
    def spans(constraint: int) -> list[tuple[int, int]]:
        definition = machine.definitions[constraint]
        if definition and definition.pattern and definition.kind != "Max":
            return marked_stretches(definition.pattern, constraint, [arc.edit.symbol for arc in path])
        both = definition is not None and definition.kind == "Linearity"
        return [(place, place + both) for place, arc in enumerate(path) if constraint in arc.edit.marks]

    return _laid_out(machine.inventory, list(_pieces(machine.inventory, path)), len(path), spans)


def account_of_word(inventory: Inventory, word: Sequence[int], patterns: Sequence[Pattern | None]) -> Account:
    """Give the same for a word that has no input, under some markedness constraints."""
    symbols = [Symbol("begin"), *(Symbol("keep", each) for each in word), Symbol("end")]

    def spans(constraint: int) -> list[tuple[int, int]]:
        return marked_stretches(pattern, constraint, symbols) if (pattern := patterns[constraint]) else []

    found: list[tuple[int, str, Change]] = [
        (at, inventory.spellings[each], "") for at, each in enumerate(word, 1)
    ]
    return _laid_out(inventory, found, len(symbols), spans)
