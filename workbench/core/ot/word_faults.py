"""What the editor's problems list says of a project that starts from words."""

from collections.abc import Iterator, Sequence

from workbench.core.errors import Fault, InputError
from workbench.core.ot.generators.words import Words
from workbench.core.phonology.forms import SYLLABLE_BREAK
from workbench.core.wording import listed, quoted


def word_faults(words: Words, rows: Sequence[int], transcriptions: Sequence[str]) -> Iterator[Fault]:
    """`rows` gives the editor's row for each constraint. The Segments tab lists unknown symbols first."""
    inventory, blueprint = words.inventory, words.con.blueprint
    for place, mistake in words.mistakes.items():
        constraint = words.constraints[place]
        if constraint.name or constraint.pattern:
            yield Fault(
                f"{constraint.name}: {str(mistake).rstrip('.')}.".replace("?.", "?"),
                "constraints",
                rows[place],
                "pattern",
            )
    unknown = inventory.unknown_symbols(transcriptions)
    for row, symbol in enumerate(unknown):
        yield Fault(
            f"The symbol {quoted(symbol)} is unknown. Define it on the Segments tab.", "segments", row, "like"
        )
    for twins in inventory.twins():
        names = listed([inventory.spellings[each] for each in twins])
        yield Fault(f"{names} have the same features.", "segments", len(unknown) + twins[-1], "like")
    try:
        words.check_options()
    except InputError as error:
        yield Fault(f"Under System, {error}.", "segments")
    attested = (each.form for each in words.material.entries if each.frequency)
    syllables_ignored = blueprint.operations.syllables != "none" and not blueprint.syllabified
    if syllables_ignored and (
        dotted := next((each for each in attested if SYLLABLE_BREAK in each.strip(" .[]")), "")
    ):
        row = [each.form for each in words.material.entries].index(dotted)
        yield Fault(
            f"Only some forms show their syllables, as {dotted} does, so the breaks are ignored.",
            "inputs",
            row,
            "form",
        )
