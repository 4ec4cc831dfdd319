"""Saving the open project, and asking before its work could be lost."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QMessageBox
from shiboken6 import isValid

from workbench.core.errors import InputError
from workbench.core.wording import listed
from workbench.gui.frame.shell import Shell
from workbench.gui.tasks import Task, wait_for
from workbench.gui.widgets.basic import commit_typing
from workbench.gui.widgets.dialogs import ask_save_path, message_box, show_error

if TYPE_CHECKING:
    from workbench.project.session import AnySession

_Button = QMessageBox.StandardButton


def may_leave(window: Shell) -> bool:
    """Whether the open project may be closed, having asked about unsaved work."""
    commit_typing(window)
    session = window.session
    if not _may_stop_experiment(window):
        return False
    if not session or not session.modified:
        return True
    headline = f"Save the changes to “{session.name}”?"
    box = message_box(window, QMessageBox.Icon.Question, headline, "If you do not, they will be lost.")
    if session.document.experiment is not (session.saved and session.saved.experiment):
        box.setText(f"{box.text()} So will the results of the experiment.")
    box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
    box.setDefaultButton(_Button.Save)
    answer = box.exec()
    box.deleteLater()
    return save(window) if answer == _Button.Save else answer == _Button.Discard


def _may_stop_experiment(window: Shell) -> bool:
    """The runs that have finished then join the project, which is asked about next."""
    panel: Any = window.workspace and window.workspace.built("experiment")
    if not panel or not panel.task.running:
        return True
    detail = "Stopping it keeps the runs that have finished."
    box = message_box(window, QMessageBox.Icon.Question, "An experiment is still running.", detail)
    stop = box.addButton("&Stop It", QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(_Button.Cancel))
    box.exec()
    box.deleteLater()
    if box.clickedButton() is stop:
        panel.stop()
    return box.clickedButton() is stop


def may_drop_exports(window: Shell) -> bool:
    """Whether the program may end, having waited for any exports or been told not to."""
    if not window.exports:
        return True
    names = list(window.exports.values())
    headline = f"{listed(names)} {'are' if names[1:] else 'is'} still being exported."
    box = message_box(
        window, QMessageBox.Icon.Question, headline, "The workbench will close when that is done."
    )
    drop = box.addButton("&Quit Without It", QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(_Button.Cancel))
    waiting = set(window.exports)

    def exported(task: Task) -> None:
        waiting.discard(task)
        if not waiting and isValid(box):
            box.accept()

    for task in waiting:
        task.finished.connect(partial(exported, task))
        task.failed.connect(box.reject)  # Its message must be read.
    box.exec()
    box.deleteLater()
    return not waiting or box.clickedButton() is drop


def save(window: Shell) -> bool:
    session = window.session
    if not session or not session.path:
        return save_as(window)
    if session.changed_on_disk:
        headline = f"Something else has changed “{session.path.name}” since you opened or saved it."
        box = message_box(window, QMessageBox.Icon.Warning, headline, "Overwriting loses those changes.")
        elsewhere = box.addButton("Save &As…", QMessageBox.ButtonRole.AcceptRole)
        overwrite = box.addButton("&Overwrite", QMessageBox.ButtonRole.DestructiveRole)
        box.addButton(_Button.Cancel)
        box.setDefaultButton(elsewhere)
        box.exec()
        box.deleteLater()
        if box.clickedButton() is not overwrite:
            return box.clickedButton() is elsewhere and save_as(window)
    return _write(window, session, session.path)


def save_as(window: Shell) -> bool:
    session = window.session
    path = session and ask_save_path(window, "Save As", session.name, ["Workbench project (*.toml)"])
    if not session or not path:
        return False
    if path.suffix.lower() != ".toml":
        message = f"{path.name} does not end in .toml, as a project does. File ▸ Export writes other formats"
        show_error(window, "The project was not saved.", message)
        return False
    return _write(window, session, path)


def _write(window: Shell, session: "AnySession", path: Path) -> bool:
    commit_typing(window)
    try:
        session.save(path, wait_for)
    except InputError as error:
        show_error(window, "The project was not saved. Your work is still open.", str(error))
        return False
    window.preferences.remember(path)
    window.banner.hide()
    window.show_state()
    return True
