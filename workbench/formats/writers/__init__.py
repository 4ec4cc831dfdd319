"""Every export: a function from a project to bytes and notes, and one safe way onto the disk."""

from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import count
from pathlib import Path

from workbench.core.document import AnyDocument
from workbench.core.errors import InputError, blamed_on
from workbench.formats.atomic import write_file
from workbench.formats.catalogue import Format, find_writer
from workbench.formats.results import Companion, Exported
from workbench.render.tableau import View

Writer = Callable[..., Exported]

# Pictures and PDF are painted by Qt, which only the window's package may import. It lends its writers here.
LENT: dict[str, Writer] = {}


def write(document: AnyDocument, path: Path, name: str | None, view: View) -> tuple[str, ...]:
    chosen = find_writer(document.kind, path, name)
    with blamed_on(f"{path}: not written"):
        exported = _writer(chosen)(document, view) if chosen.draws_tableaux else _writer(chosen)(document)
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


def _writer(chosen: Format) -> Writer:
    if chosen.writer:
        module, _, function = chosen.writer.partition(":")
        found: Writer = getattr(import_module(f"{__name__}.{module}"), function)
        return found
    if chosen.name not in LENT:
        raise InputError("pictures and PDF need Qt; call workbench.gui.export.lend_painters() first")
    return LENT[chosen.name]
