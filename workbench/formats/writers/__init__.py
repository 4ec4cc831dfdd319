"""Every export: a function from a project to bytes and notes, and one safe way onto the disk."""

from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.core.document import AnyDocument
from workbench.core.errors import InputError, blamed_on
from workbench.formats.atomic import write_file
from workbench.formats.catalogue import Format, find_writer
from workbench.formats.results import Companion, Exported, Painter
from workbench.render.tableau import View

if TYPE_CHECKING:
    from workbench.formats.writers.plain_table import PlainTable


def write(
    document: AnyDocument, path: Path, name: str | None, view: View, painter: Painter | None
) -> tuple[str, ...]:
    chosen = find_writer(document.kind, path, name)
    with blamed_on(f"{path}: not written"):
        exported = _exported(document, chosen, view, painter)
    return save(exported, path)


def write_table(table: "PlainTable", path: Path, chosen: Format) -> tuple[str, ...]:
    with blamed_on(f"{path}: not written"):
        exported = writer_of(chosen)(table)
    return save(exported, path)


def save(exported: Exported, path: Path) -> tuple[str, ...]:
    again = path.exists()
    write_file(path, exported.data)
    notes = list(exported.notes)
    for companion in exported.companions:
        if companion.data or again:
            notes += _save_companion(companion, path)
    return tuple(notes)


def _save_companion(companion: Companion, main: Path) -> Iterator[str]:
    """An earlier companion would be read as the new file's. Nobody was asked about it, so it is set aside."""
    name = companion.name.format(main.stem)
    path = main.parent / name
    try:
        if path.is_file() and path.read_bytes() != companion.data:
            names = (path.with_stem(f"{path.stem}-old{number}") for number in count(1))
            aside = path.rename(next(each for each in names if not each.exists()))
            yield f"The earlier {name} does not go with this export, and is now called {aside.name}."
        if companion.data:
            path.parent.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(
            f"{path}: {main.name} was written, but this could not be ({error.strerror})"
        ) from None
    if companion.data:
        write_file(path, companion.data)
        yield f"The {companion.what} are in {name}, beside it."


def _exported(document: AnyDocument, chosen: Format, view: View, painter: Painter | None) -> Exported:
    if not chosen.writer:
        if not painter:
            raise InputError("pictures, PDF and reports need Qt; write them with `workbench convert`")
        return painter(document, chosen.name, view)
    return writer_of(chosen)(document, view) if chosen.draws_tableaux else writer_of(chosen)(document)


def writer_of(chosen: Format) -> Callable[..., Exported]:
    module, _, function = chosen.writer.partition(":")
    writer: Callable[..., Exported] = getattr(import_module(f"{__name__}.{module}"), function)
    return writer
