"""Bringing projects and data into the window: new, from a file, dropped, pasted or recovered."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QProgressDialog

from workbench.core.errors import InputError
from workbench.gui.frame.saving import may_leave
from workbench.gui.tasks import Task
from workbench.gui.widgets.dialogs import ask_open_path, message_box, present, show_error
from workbench.project.session import Session

if TYPE_CHECKING:
    from workbench.formats.sources import Place
    from workbench.gui.frame.importing import Importer
    from workbench.gui.frame.window import MainWindow

# A smaller file is read sooner than it could be handed to a worker.
BACKGROUND_BYTES = 100_000
_PACKED, _PACKING = (".xlsx", ".xlsm", ".xlsb", ".ods", ".docx"), 25

_Button = QMessageBox.StandardButton


class Opener(QObject):
    """The core is imported inside the methods, so that the start page does not wait for it."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window

    @cached_property
    def importer(self) -> "Importer":
        from workbench.gui.frame.importing import Importer

        return Importer(self._window)

    def adopt(self, session: Session | None, notes: tuple[str, ...] = ()) -> bool:
        if not may_leave(self._window):
            return False
        self._window.show_session(session)
        self.tell(notes)
        return True

    def tell(self, notes: tuple[str, ...]) -> None:
        """Say what was read. No lexicon is lent unasked, since many languages share words with English."""
        self._window.tell(" ".join(notes))
        if notes and (session := self._window.session) and session.document.kind == "parsifal":
            from workbench.project.parsifal_edits import lacks_lexicon, with_english_lexicon

            if lacks_lexicon((controller := self._window.controller).document):
                use = partial(controller.try_edit, "Use the English Lexicon", with_english_lexicon)
                self._window.banner.offer("Use the English Lexicon", use)

    def new(self, system: str) -> None:
        """`system` is ot, parsifal, or the name of a generator."""
        from workbench.project.opening import new_session

        self.adopt(new_session(system))

    def choose(self) -> None:
        from workbench.formats.catalogue import open_filters

        if path := ask_open_path(self._window, "Open", open_filters()):
            self.open(path)

    def open_named(self, name: str) -> None:
        from workbench.project.opening import locate

        try:
            self.open(locate(name))
        except InputError as error:
            self._refuse(error)

    def open_example(self, name: str) -> None:
        from workbench.project.examples import example_path

        if path := example_path(name):
            self.open(path)

    def open(self, path: Path) -> None:
        from workbench.formats import is_project
        from workbench.project.opening import open_session

        def opened(session: Session) -> None:
            if not session.example:
                self._window.preferences.remember(path)
            # Saving, when asked, may write the very file that has just been read.
            if not self.adopt(session):
                return
            if session.changed_on_disk:
                self.open(path)
            else:
                self.offer_recovery(path.stem)

        if is_project(path):
            self.read(path, opened, open_session, path)
        else:
            self.importer.open(path)

    def offer_recovery(self, name: str) -> None:
        for copy, project, when in self._window.autosave.abandoned():
            if project == name:
                headline = (
                    f"A project called “{name}” had unsaved changes when the workbench last stopped ({when})."
                )
                detail = "Open the recovered copy instead? If not, it stays on the start page."
                box = message_box(self._window, QMessageBox.Icon.Question, headline, detail)
                box.setStandardButtons(_Button.Yes | _Button.No)
                box.button(_Button.Yes).clicked.connect(partial(self.recover, copy))
                present(box)
                return

    def recover(self, path: Path) -> None:
        from workbench.project.opening import recover_session

        def recovered(session: Session) -> None:
            if self.adopt(
                session, ("This work was recovered, and is in no file of yours yet. Save it to keep it.",)
            ):
                self._window.autosave.adopt(path, session)

        self.read(path, recovered, recover_session, path)

    def drop(self, path: Path) -> None:
        """Data, a priori rankings and priors go into the open project. Anything else opens."""
        from workbench import formats

        small = path.is_file() and path.stat().st_size < 10 * BACKGROUND_BYTES
        if (
            self._window.session
            and self._window.session.document.kind == "ot"
            and small
            and formats.is_companion(path)
        ):
            self.load_data(path)
        else:
            self.open(path)

    def paste(self) -> None:
        from workbench.formats.sources import Pasted

        copied = QGuiApplication.clipboard().mimeData()
        self.importer.open(
            Pasted(copied.text() if copied else "", copied.html() if copied else "", "the clipboard")
        )

    def choose_data(self) -> None:
        from workbench.formats.catalogue import open_filters

        if path := ask_open_path(self._window, "Load Data", open_filters()):
            self.load_data(path)

    def load_data(self, path: Path) -> None:
        if self._window.workspace:
            self.importer.load_data(path)

    @staticmethod
    def is_large(place: "Place") -> bool:
        """A workbook or a document is compressed, and its library is slow to load."""
        if not isinstance(place, Path):
            return len(place.text) >= BACKGROUND_BYTES
        packed = place.suffix.casefold() in _PACKED
        return place.is_file() and place.stat().st_size >= BACKGROUND_BYTES // (_PACKING if packed else 1)

    def read(self, place: "Place", use: Any, function: Any, *arguments: Any) -> None:
        """Call a function that reads the file, in the background if it is large, and use its result."""
        if not self.is_large(place):
            try:
                result = function(*arguments)
            except InputError as error:
                self._refuse(error)
            else:
                use(result)
            return
        progress = QProgressDialog("Reading the file…", "Cancel", 0, 0, self._window)
        progress.setModal(True)
        task, results = Task(progress), list[Any]()
        task.produced.connect(results.extend)
        progress.canceled.connect(task.cancel)
        for ended in (task.finished, task.failed, progress.canceled):
            ended.connect(progress.hide)
            ended.connect(progress.deleteLater)
        task.finished.connect(lambda: use(results[0]))
        task.failed.connect(lambda message: self._refuse(InputError(message)))
        task.start(function, *arguments)
        progress.show()

    def _refuse(self, error: InputError) -> None:
        show_error(self._window, "That could not be opened.", str(error))
