"""Bringing projects and data into the window: new, from a file, dropped, pasted or recovered."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QProgressDialog

from workbench.core.errors import InputError
from workbench.gui.frame.saving import may_leave
from workbench.gui.tasks import Task
from workbench.gui.widgets.basic import commit_typing
from workbench.gui.widgets.dialogs import ask_open_path, message_box, present, show_error
from workbench.project.session import Session

if TYPE_CHECKING:
    from workbench.formats.choices import Choices
    from workbench.gui.frame.window import MainWindow

# A smaller file is read sooner than it could be handed to a worker.
BACKGROUND_BYTES = 100_000

_Button = QMessageBox.StandardButton


class Opener(QObject):
    """The core is imported inside the methods, so that the start page does not wait for it."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window

    def adopt(self, session: Session | None, notes: tuple[str, ...] = ()) -> bool:
        if not may_leave(self._window):
            return False
        self._window.show_session(session)
        self._tell(notes)
        return True

    def _tell(self, notes: tuple[str, ...]) -> None:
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
        from workbench.project.opening import open_session

        def opened(result: tuple[Session, tuple[str, ...]]) -> None:
            if not result[0].example:
                self._window.preferences.remember(path)
            # Saving, when asked, may write the very file that has just been read.
            if not self.adopt(*result):
                return
            if result[0].changed_on_disk:
                self.open(path)
            else:
                self._offer_recovery(path.stem)

        self._read(path, opened, open_session, path)

    def _offer_recovery(self, name: str) -> None:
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

        self._read(path, recovered, recover_session, path)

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
        from workbench import formats

        try:
            document, notes = formats.open_text(QGuiApplication.clipboard().text(), "the clipboard")
        except InputError as error:
            self._refuse(error)
        else:
            self.adopt(Session(document, in_no_file=True), notes)

    def choose_data(self) -> None:
        from workbench.formats.catalogue import open_filters

        if path := ask_open_path(self._window, "Load Data", open_filters()):
            self.load_data(path)

    def load_data(self, path: Path, choices: "Choices | None" = None) -> None:
        """Training data, a priori rankings or priors for the open project."""
        from workbench.formats.choices import NO_CHOICES, Ambiguous
        from workbench.gui.frame.data_choice import ask_which_part, ask_which_reading
        from workbench.project.opening import data_parts, with_data

        if not (workspace := self._window.workspace):
            return
        controller, chosen_reading = workspace.controller, choices or NO_CHOICES
        commit_typing(self._window)

        def loaded(result: Any) -> None:
            controller.edit("Load Data", lambda _: result.document)
            kept = "The grammar that was learned is still in force. Play learns afresh from these data."
            self._tell((*result.notes, kept) if result.document.learned else result.notes)

        def refused(error: InputError) -> None:
            if not isinstance(error, Ambiguous):
                self._refuse(error)
            elif answer := ask_which_reading(self._window, error):
                self.load_data(path, replace(chosen_reading, **{error.choice: answer}))

        def surveyed(parts: list[str]) -> None:
            if (chosen := ask_which_part(self._window, workspace.kind, parts)) is not None:
                self._read(
                    path, loaded, with_data, controller.session.current(), path, chosen, chosen_reading
                )

        self._read(path, surveyed, data_parts, controller.document, path, chosen_reading, refused=refused)

    def _read(self, path: Path, use: Any, function: Any, *arguments: Any, refused: Any = None) -> None:
        """Call a function that reads the file, in the background if it is large, and use its result."""
        refused = refused or self._refuse
        if not path.is_file() or path.stat().st_size < BACKGROUND_BYTES:
            try:
                result = function(*arguments)
            except InputError as error:
                refused(error)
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
        task.failed.connect(lambda message: refused(task.error or InputError(message)))
        task.start(function, *arguments)
        progress.show()

    def _refuse(self, error: InputError) -> None:
        show_error(self._window, "That could not be opened.", str(error))
