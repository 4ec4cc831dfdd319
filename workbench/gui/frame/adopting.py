"""Putting a project in the window, in place of the one that is open, and recovering unsaved work."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QMessageBox

from workbench.gui.frame.reading import read
from workbench.gui.frame.saving import may_leave
from workbench.gui.frame.shell import Shell
from workbench.gui.tasks import wait_for
from workbench.gui.widgets.dialogs import message_box, present

if TYPE_CHECKING:
    from workbench.core.parsifal.document import ParsifalDocument
    from workbench.gui.controller import Controller
    from workbench.project.session import AnySession

_Button = QMessageBox.StandardButton


def adopt(window: Shell, session: "AnySession | None", notes: tuple[str, ...] = ()) -> bool:
    if not may_leave(window):
        return False
    if session and hasattr(session.document, "entries"):
        if window.workspace:  # It must not search the same automata while another thread does.
            window.controller.cancel()
        wait_for(session.document.faults)  # This finds the candidates, which would hold the window.
    window.show_session(session)
    tell_what_was_read(window, notes)
    return True


def tell_what_was_read(window: Shell, notes: tuple[str, ...]) -> None:
    """Say what was read. No lexicon is lent unasked, since many languages share words with English."""
    window.tell(" ".join(notes))
    if notes and (session := window.session) and session.document.kind == "parsifal":
        from workbench.project.parsifal_edits import lacks_lexicon, with_english_lexicon

        controller = cast("Controller[ParsifalDocument]", window.controller)
        if lacks_lexicon(controller.document):
            use = partial(controller.try_edit, "Use the English Lexicon", with_english_lexicon)
            window.banner.offer("Use the English Lexicon", use)


def offer_recovery(window: Shell, name: str) -> None:
    for copy, project, when in window.autosave.abandoned():
        if project == name:
            headline = (
                f"A project called “{name}” had unsaved changes when the workbench last stopped ({when})."
            )
            detail = "Open the recovered copy instead? If not, it stays on the start page."
            box = message_box(window, QMessageBox.Icon.Question, headline, detail)
            box.setStandardButtons(_Button.Yes | _Button.No)
            box.button(_Button.Yes).clicked.connect(partial(recover, window, copy))
            present(box)
            return


def recover(window: Shell, path: Path) -> None:
    from workbench.project.opening import recover_session

    def recovered(session: "AnySession") -> None:
        if adopt(
            window, session, ("This work was recovered, and is in no file of yours yet. Save it to keep it.",)
        ):
            window.autosave.adopt(path, session)

    read(window, path, recovered, recover_session, path)
