"""What the editor's problems list says of a project that starts from words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from workbench.core.errors import Fault, InputError
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.paradigms.table import Paradigms, sides_of
from workbench.core.phonology.inventory import Inventory
from workbench.core.wording import listed, quoted

if TYPE_CHECKING:
    from workbench.core.ot.generators.words import Words


def definition_faults(
    constraints: Sequence[Constraint], mistakes: Mapping[int, InputError], rows: Sequence[int]
) -> Iterator[Fault]:
    """`rows` gives the editor's row for each constraint."""
    for place, mistake in mistakes.items():
        if constraints[place].notation:
            message = f"{constraints[place].name}: {str(mistake).rstrip('.')}.".replace("?.", "?")
            yield Fault(message, "constraints", rows[place], "pattern")


def segment_faults(inventory: Inventory, unknown: Sequence[str]) -> Iterator[Fault]:
    """The Segments tab lists unknown symbols first."""
    for place, symbol in enumerate(unknown):
        message = f"The symbol {quoted(symbol)} is unknown. Define it on the Segments tab."
        yield Fault(message, "segments", place, "like")
    for twins in inventory.twins():
        names = listed([inventory.spellings[each] for each in twins])
        yield Fault(f"{names} have the same features.", "segments", len(unknown) + twins[-1], "like")


def word_faults(words: "Words", rows: Sequence[int], paradigms: Paradigms | None) -> Iterator[Fault]:
    blueprint = words.con.blueprint
    yield from definition_faults(words.constraints, words.mistakes, rows)
    yield from segment_faults(words.inventory, words.lexicon.unknown_symbols)
    try:
        words.check_options()
    except InputError as error:
        yield Fault(f"Under System, {error}.", "segments")
    if blueprint.operations.syllables != "none" and (row := words.lexicon.stray_syllables) is not None:
        form = words.material.entries[row].form
        message = f"Only some forms show their syllables, as {form} does, so the breaks are ignored."
        if paradigms:
            cell = list(paradigms.words)[row]
            yield Fault(message, "paradigms", cell.row, str(cell.column))
        else:
            yield Fault(message, "inputs", row, "form")


def paradigm_faults(paradigms: Paradigms, inventory: Inventory) -> Iterator[Fault]:
    """The Lexicon tab lists the affixes first."""
    for cell, text in paradigms.cells():
        try:
            inventory.read(text)
        except InputError as error:
            yield Fault(
                f"{paradigms.place(cell)}: {quoted(text)}: {error}.", "paradigms", cell.row, str(cell.column)
            )
    for row, morpheme in enumerate([*paradigms.affixes, *paradigms.stems]):
        try:
            for text in sides_of(morpheme.underlying) if morpheme.pinned else ():
                inventory.read(text)
        except InputError as error:
            yield Fault(f"/{morpheme.underlying}/: {error}.", "lexicon", row, "underlying")
