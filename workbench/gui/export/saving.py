"""Writing an export in a worker, and saying how it went."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from workbench.formats.catalogue import Format
from workbench.gui.tasks import Task
from workbench.gui.widgets.dialogs import ask_save_path, show_error


def _main_window(widget: QWidget) -> Any:
    while parent := widget.parentWidget():
        widget = parent
    return widget


def tell(widget: QWidget, message: str) -> None:
    if workspace := _main_window(widget).workspace:
        workspace.controller.told.emit(message, False)


def ask_where(widget: QWidget, name: str, format: Format) -> Path | None:
    path = ask_save_path(widget, "Export", name, [format.filter])
    if path and path.suffix.casefold() == ".toml":
        show_error(widget, "Nothing was exported.", f"{path.name} is the name of a project; choose another")
        return None
    return path


def write_in_worker(
    widget: QWidget, path: Path, write: Callable[..., Sequence[str]], *arguments: Any
) -> None:
    """`write` writes the file, and returns notes on what it could not hold."""
    window = _main_window(widget)
    # The task belongs to the window, so that opening another project does not cut an export short.
    task, notes = Task(window), list[str]()
    task.produced.connect(lambda results: notes.extend(results[0]))
    task.finished.connect(lambda: tell(window, " ".join([f"Exported {path.name}.", *notes])))
    task.failed.connect(lambda message: show_error(window, "Nothing was exported.", message))
    task.failed.connect(lambda: tell(window, f"{path.name} was not exported."))
    for ended in (task.finished, task.failed):
        ended.connect(lambda: window.exports.pop(task))
        ended.connect(task.deleteLater)
    window.exports[task] = path.name
    tell(window, f"Exporting {path.name}…")
    task.start(write, *arguments)
