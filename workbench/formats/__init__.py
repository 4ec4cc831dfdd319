"""Files in and out. Each reader and writer is imported when a file first needs it."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.core.document import AnyDocument
from workbench.core.errors import InputError, blamed_on
from workbench.core.ot.document import OtDocument
from workbench.core.wording import counted, itemised
from workbench.formats.catalogue import APRIORI_FILE
from workbench.formats.choices import NO_CHOICES, Choices
from workbench.formats.results import Imported, Unrecognised
from workbench.formats.text import decode, read_bytes, with_newlines
from workbench.render.tableau import USUAL_VIEW, View

if TYPE_CHECKING:
    from workbench.formats.tables.layouts import Contents

__all__ = [
    "Imported",
    "export",
    "is_companion",
    "languages",
    "open_file",
    "open_text",
    "with_data",
]

_PROJECT = re.compile(r"^format[ \t]*=[ \t]*\d", re.MULTILINE)
_MOST_NOTES = 30


def open_file(path: Path, language: str | None = None) -> Imported:
    """A project, or any file that can become one."""
    data = read_bytes(path)
    try:
        with blamed_on(path):
            if path.suffix.casefold() == ".toml":
                return _project(decode(data))
            document, notes = _alone(_contents(data), language)
    except Unrecognised:
        if data.startswith(b"PK\x03\x04"):
            raise
        return _corpus(None, path)
    if notes:
        from workbench.formats.reading import siblings

        document, notes = _with_apriori_rankings(Imported(document, notes), path)
        if names := siblings(path):
            notes += (
                f"Not read, but beside this file: {itemised(names)}. "
                "Add data and rankings to an open grammar.",
            )
        document = replace(document, about=replace(document.about, title=path.stem))
    return _brief(Imported(document, notes))


def _with_apriori_rankings(imported: Imported, path: Path) -> Imported:
    """OTSoft keeps the a priori rankings for NAME.txt in its folder of results."""
    document, apriori = imported.document, path.parent / APRIORI_FILE.format(path.stem)
    if not isinstance(document, OtDocument) or not apriori.is_file():
        return imported
    name = f"{apriori.parent.name}/{apriori.name}"
    try:
        contents = _contents(read_bytes(apriori))
        if getattr(contents, "fixed", None) is None:
            raise InputError("it is not a table of a priori rankings")
        document, notes = _onto(document, contents, None, NO_CHOICES)
    except InputError as error:
        return Imported(document, (*imported.notes, f"{name} was not used: {error}."))
    return Imported(document, (*imported.notes, f"OTSoft’s {name} belongs with it.", *notes))


def open_text(text: str, name: str = "the pasted text") -> Imported:
    with blamed_on(name):
        return _brief(_alone(_text_contents(with_newlines(text)), None))


def with_data(
    document: AnyDocument, path: Path, language: str | None = None, choices: Choices = NO_CHOICES
) -> Imported:
    """The project with this file's training data, a priori rankings or priors in place of its own.

    A grammar that was learned stays in force, so that it can be tried on the new data.
    """
    if not isinstance(document, OtDocument):
        return _corpus(document, path)
    data = read_bytes(path)
    with blamed_on(path):
        return _brief(_onto(document, _contents(data), language, choices))


def languages(document: AnyDocument, path: Path, choices: Choices = NO_CHOICES) -> dict[str, Imported]:
    """A project for each language in a data file. A file with no language column is one, named after it."""
    from workbench.formats.data import Data

    if not isinstance(document, OtDocument):
        return {path.stem: _corpus(document, path)}
    data = read_bytes(path)
    with blamed_on(path):
        contents = _contents(data)
        if not isinstance(contents, Data) or not contents.rows:
            return {path.stem: _onto(document, contents, None, choices)}
        return {name or path.stem: each.onto(document) for name, each in contents.by_language().items()}


def is_companion(path: Path) -> bool:
    """Whether a file holds data, rankings or priors for an OT grammar, and no grammar itself."""
    try:
        return path.suffix.casefold() != ".toml" and not isinstance(_contents(read_bytes(path)), Imported)
    except InputError:
        return False


def export(
    document: AnyDocument, path: Path, format: str | None = None, view: View = USUAL_VIEW
) -> tuple[str, ...]:
    """Write the format that the extension names, and say what it could not hold."""
    from workbench.formats.writers import write

    return write(document, path, format, view)


def _project(text: str) -> Imported:
    from workbench.formats.project_file import loads

    return Imported(loads(text))


def _contents(data: bytes) -> "Contents":
    from workbench.formats.reading import read_binary

    return read_binary(data) or _text_contents(decode(data))


def _text_contents(text: str) -> "Contents":
    from workbench.formats.reading import read_contents

    return _project(text) if _PROJECT.search(text[:2000]) else read_contents(text)


def _alone(contents: "Contents", language: str | None) -> Imported:
    from workbench.formats.data import Data

    if isinstance(contents, Imported):
        return contents
    return contents.alone(language) if isinstance(contents, Data) else contents.alone()


def _onto(document: OtDocument, contents: "Contents", language: str | None, choices: Choices) -> Imported:
    from workbench.formats.data import Data

    if isinstance(contents, Data):
        return contents.chosen(language).onto(document)
    if not isinstance(contents, Imported):
        return contents.chosen(choices).onto(document)
    if not isinstance(other := contents.document, OtDocument):
        raise InputError("this is a Parsifal project, which has no data for Optimality Theory")
    names = [each.name for each in document.constraints]
    if document.system or not other.problem.data or [each.name for each in other.constraints] != names:
        return Data.of(other).onto(document)
    tableaux = other.problem.tableaux
    document = replace(document, tableaux=tableaux, hidden=other.hidden, lesson=(), left_out=(), position=0)
    return Imported(
        document, (f"The file’s {counted(len(tableaux), 'tableau', 'tableaux')} replaced the project’s.",)
    )


def _corpus(document: AnyDocument | None, path: Path) -> Imported:
    from workbench.core.parsifal.document import ParsifalDocument
    from workbench.formats.corpora import with_corpus

    assert document is None or isinstance(document, ParsifalDocument)
    document, notes = with_corpus(document or ParsifalDocument(), path)
    return Imported(document, tuple(notes))


def _brief(imported: Imported) -> Imported:
    if len(notes := imported.notes) <= _MOST_NOTES:
        return imported
    skipped = f"({len(notes) - _MOST_NOTES + 1:,} more notes of the same kinds.)"
    return Imported(imported.document, (*notes[: _MOST_NOTES - 6], skipped, *notes[-5:]))
