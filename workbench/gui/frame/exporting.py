"""File ▸ Export."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu
from shiboken6 import isValid

from workbench.formats import export
from workbench.formats.catalogue import GROUPS, WRITERS, Format
from workbench.formats.writers.printed import shown_rows
from workbench.gui.export import paint
from workbench.gui.export.clipboard import copy_latex, copy_table
from workbench.gui.frame.shell import Shell
from workbench.gui.frame.workspace import Workspace
from workbench.gui.panels.tableau.painter import tableau_picture
from workbench.gui.tasks import Task
from workbench.gui.widgets.dialogs import ask_save_path, show_error
from workbench.gui.widgets.pictures import Picture, save_picture
from workbench.render.tableau import USUAL_VIEW, Drawing


def fill_export_menu(menu: QMenu, window: Shell, workspace: Workspace) -> None:
    for old in menu.findChildren(QMenu):  # Clearing a menu leaves its submenus behind.
        old.deleteLater()
    if workspace.kind == "ot":
        _add_shown_tableau(menu.addMenu("This &Tableau"), workspace)
    else:
        _add_shown_tree(menu.addMenu("T&his Tree"), workspace)
    for group, title in GROUPS.items():
        if suited := [each for each in WRITERS if each.group == group and workspace.kind in each.kinds]:
            part = menu.addMenu(title)
            for each in suited:
                part.addAction(f"{each.title}…", partial(_export, window, workspace, each))


def _add_shown_tableau(menu: QMenu, workspace: Workspace) -> None:
    panel: Any = workspace.panel("tableau")
    drawing: Drawing | None = panel.drawing
    if drawing is None:
        menu.setEnabled(False)
        return
    comparative: bool = panel.view.comparative

    def picture() -> Picture:
        return tableau_picture(drawing, shown_rows(drawing), comparative=comparative)

    def add_copy(title: str, copy: Callable[[], None], said: str) -> None:
        action = menu.addAction(title, copy)
        action.triggered.connect(lambda: workspace.controller.told.emit(said, False))

    add_copy("Copy for &Word", partial(copy_table, drawing, comparative), "Copied. It pastes as a table.")
    add_copy("Copy as &LaTeX", partial(copy_latex, drawing, comparative), "Copied as LaTeX.")
    add_copy("Copy as &Picture", lambda: picture().copy(), "Copied as a picture.")
    menu.addAction("&Save as Picture…", lambda: save_picture(workspace, drawing.tableau.input, picture()))


def _add_shown_tree(menu: QMenu, workspace: Workspace) -> None:
    from workbench.gui.panels.inspector.export import fill_menu

    panel: Any = workspace.panel("inspector")
    if panel.tree is None:
        menu.setEnabled(False)
    else:
        fill_menu(menu, workspace, panel.story.sentence, panel.tree)


def _export(window: Shell, workspace: Workspace, format: Format) -> None:
    controller = workspace.controller
    name = controller.session.name + ("" if format.group == "data" else f" {format.group}")
    if not (path := ask_save_path(window, "Export", name, [format.filter])):
        return
    if path.suffix.casefold() == ".toml":
        show_error(window, "Nothing was exported.", f"{path.name} is the name of a project; choose another")
        return
    # The task belongs to the window, so that opening another project does not cut an export short.
    task, notes = Task(window), list[str]()
    tell = partial(_tell, workspace)
    task.produced.connect(lambda results: notes.extend(results[0]))
    task.finished.connect(lambda: tell(" ".join([f"Exported {path.name}.", *notes])))
    task.failed.connect(lambda message: show_error(window, "Nothing was exported.", message))
    task.failed.connect(lambda: tell(f"{path.name} was not exported."))
    for ended in (task.finished, task.failed):
        ended.connect(lambda: window.exports.pop(task))
        ended.connect(task.deleteLater)
    window.exports[task] = path.name
    stage: Any = workspace.panel(workspace.stage_name)
    tell(f"Exporting {path.name}…")
    task.start(
        export,
        controller.session.current(),
        path,
        format.name,
        stage.chosen_view if format.draws_tableaux else USUAL_VIEW,
        paint,
    )


def _tell(workspace: Workspace, message: str) -> None:
    if isValid(workspace):
        workspace.controller.told.emit(message, False)
