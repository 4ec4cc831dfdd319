"""Bringing projects and data into the window: new, from a file, dropped or pasted."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from workbench.core.errors import InputError
from workbench.gui.frame.adopting import adopt, offer_recovery
from workbench.gui.frame.reading import BACKGROUND_BYTES, read, refuse
from workbench.gui.frame.shell import Shell
from workbench.gui.widgets.dialogs import ask_open_path

if TYPE_CHECKING:
    from workbench.gui.frame.importing import Importer
    from workbench.project.session import AnySession


class Opener(QObject):
    """The core is imported inside the methods, so that the start page does not wait for it."""

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window = window

    @cached_property
    def importer(self) -> "Importer":
        from workbench.gui.frame.importing import Importer

        return Importer(self._window)

    def new(self, system: str) -> None:
        """`system` is a kind of project, paradigms, or the name of a generator."""
        from workbench.project.opening import new_session

        adopt(self._window, new_session(system))

    def choose(self) -> None:
        from workbench.formats.catalogue import open_filters

        if path := ask_open_path(self._window, "Open", open_filters()):
            self.open(path)

    def open_named(self, name: str) -> None:
        from workbench.project.opening import locate

        try:
            self.open(locate(name))
        except InputError as error:
            refuse(self._window, error)

    def open_example(self, name: str) -> None:
        from workbench.project.examples import example_path

        if path := example_path(name):
            self.open(path)

    def open(self, path: Path) -> None:
        from workbench.formats import is_project
        from workbench.project.opening import open_session

        def opened(session: "AnySession") -> None:
            if not session.example:
                self._window.preferences.remember(path)
            # Saving, when asked, may write the very file that has just been read.
            if not adopt(self._window, session):
                return
            if session.changed_on_disk:
                self.open(path)
            else:
                offer_recovery(self._window, path.stem)

        if is_project(path):
            read(self._window, path, opened, open_session, path)
        else:
            self.importer.open(path)

    def drop(self, path: Path) -> None:
        """A file that only adds to a project, as priors or features do, goes into it. Any other opens."""
        from workbench import formats

        small = path.is_file() and path.stat().st_size < 10 * BACKGROUND_BYTES
        tests = {"ot": formats.is_companion, "phonotactics": formats.is_for_word_list}
        belongs = self._window.session and tests.get(self._window.session.document.kind)
        if belongs and small and belongs(path):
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

    def choose_scoring_data(self, kind: str) -> None:
        from workbench.formats.catalogue import open_filters
        from workbench.formats.choices import Choices
        from workbench.gui.frame.importing import IMPORTS

        if path := ask_open_path(self._window, IMPORTS[kind], open_filters()):
            self.importer.load_data(path, Choices(kind=kind))

    def choose_new_data(self) -> None:
        from workbench.formats.catalogue import open_filters

        if path := ask_open_path(self._window, "Apply to New Data", open_filters()):
            self.importer.apply_to(path)

    def load_data(self, path: Path) -> None:
        if self._window.workspace:
            self.importer.load_data(path)
