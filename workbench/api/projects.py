"""Loading and saving projects."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from workbench import formats
from workbench.api.views import narrowed
from workbench.core.document import AnyDocument, Kind
from workbench.core.errors import InputError
from workbench.core.origin import RowChoice
from workbench.core.ot.document import OtDocument
from workbench.formats.choices import Choices
from workbench.project import opening
from workbench.render.tableau import View

if TYPE_CHECKING:
    from workbench.core.ot.phonotactics.document import PhonotacticDocument
    from workbench.core.parsifal.document import ParsifalDocument

# What a project of each kind is, and what a command for that kind is for.
_KINDS: dict[Kind, tuple[str, str]] = {
    "ot": ("an Optimality Theory project", "Optimality Theory"),
    "parsifal": ("a Parsifal project", "Parsifal"),
    "phonotactics": ("a word list with no inputs", "a word list"),
}


def tell(notes: Iterable[str]) -> None:
    """Notes on what was read or assumed go to standard error, so that standard output is only the result."""
    for note in notes:
        print(note, file=sys.stderr)


def load(
    file: str | Path,
    *,
    constraints: str | Path | None = None,
    features: str | Path | None = None,
    **choices: Any,
) -> AnyDocument:
    """A project, another tool's file, or an example by name. The choices say how to read a file.

    `constraints` and `features` name a file of definitions and a feature table.
    """
    companions = (Path(each) if each else None for each in (constraints, features))
    project, notes = opening.with_phonology(opening.locate(str(file)), choices_of(**choices), *companions)
    tell(notes)
    return project


def with_data(
    project: AnyDocument, file: str | Path, parts: Sequence[str] = (), **choices: Any
) -> AnyDocument:
    """The project with other training data. `parts` picks a language of a table, or speakers of a corpus."""
    if parts:
        choices |= {"language": parts[0]} if isinstance(project, OtDocument) else {"speakers": tuple(parts)}
    changed, notes = opening.with_data(project, Path(file), choices_of(**choices))
    tell(notes)
    return changed


def choices_of(
    columns: Mapping[str, str] | None = None, rows: Mapping[int, str] | None = None, **others: Any
) -> Choices:
    chosen_rows = tuple(RowChoice(number, role) for number, role in (rows or {}).items())
    return Choices(columns=tuple((columns or {}).items()), rows=chosen_rows, **others)


def with_english_lexicon(project: AnyDocument) -> AnyDocument:
    """A Parsifal project with the words of the example `english` added to its own."""
    from workbench.project import parsifal_edits

    return parsifal_edits.with_english_lexicon(as_parsifal(project))


def save(
    project: AnyDocument,
    file: str | Path,
    format: str | None = None,
    *,
    comparative: bool = False,
    pooled: bool = False,
    combination: bool = False,
    lettered: bool = False,
    small_caps: bool = False,
    hasse: bool = False,
    inputs: Sequence[str] = (),
    constraints: str | None = None,
    candidates: int | str | None = None,
) -> None:
    """Write the format that the extension names. The options say how tableaux are printed."""
    view = View(comparative, pooled, combination, lettered, small_caps, hasse)
    tell(
        formats.export(project, Path(file), format, narrowed(view, project, inputs, constraints, candidates))
    )


def require_kind(project: AnyDocument, *kinds: Kind) -> None:
    if project.kind not in kinds:
        raise InputError(f"this is {_KINDS[project.kind][0]}, and that is for {_KINDS[kinds[0]][1]}")


def as_ot(project: AnyDocument) -> OtDocument:
    require_kind(project, "ot")
    return cast(OtDocument, project)


def as_parsifal(project: AnyDocument) -> "ParsifalDocument":
    require_kind(project, "parsifal")
    return cast("ParsifalDocument", project)


def as_phonotactics(project: AnyDocument) -> "PhonotacticDocument":
    require_kind(project, "phonotactics")
    return cast("PhonotacticDocument", project)
