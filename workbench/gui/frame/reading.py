"""Reading a file for the window: at once if it is small, and otherwise in a worker, with a way to cancel."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtWidgets import QProgressDialog, QWidget

from workbench.core.errors import InputError
from workbench.gui.tasks import Task
from workbench.gui.widgets.dialogs import show_error

if TYPE_CHECKING:
    from workbench.formats.sources import Place

# A smaller file is read sooner than it could be handed to a worker.
BACKGROUND_BYTES = 100_000
# These are compressed, and their libraries are slow to load, so each byte counts as many.
_PACKED, _PACKING = (".xlsx", ".xlsm", ".xlsb", ".ods", ".docx"), 25

Read = TypeVar("Read")


def is_large(place: "Place") -> bool:
    """Say whether reading this would hold the window up."""
    if not isinstance(place, Path):
        return len(place.text) >= BACKGROUND_BYTES
    packed = place.suffix.casefold() in _PACKED
    return place.is_file() and place.stat().st_size >= BACKGROUND_BYTES // (_PACKING if packed else 1)


def read(
    window: QWidget,
    place: "Place",
    use: Callable[[Read], None],
    function: Callable[..., Read],
    *arguments: Any,
) -> None:
    """Call a function that reads the file, in the background if it is large, and use its result."""
    if not is_large(place):
        try:
            result = function(*arguments)
        except InputError as error:
            refuse(window, error)
        else:
            use(result)
        return
    progress = QProgressDialog("Reading the file…", "Cancel", 0, 0, window)
    progress.setModal(True)
    task, results = Task(progress), list[Any]()
    task.produced.connect(results.extend)
    progress.canceled.connect(task.cancel)
    for ended in (task.finished, task.failed, progress.canceled):
        ended.connect(progress.hide)
        ended.connect(progress.deleteLater)
    task.finished.connect(lambda: use(results[0]))
    task.failed.connect(lambda message: refuse(window, InputError(message)))
    task.start(function, *arguments)
    progress.show()


def refuse(window: QWidget, error: InputError) -> None:
    show_error(window, "That could not be opened.", str(error))
