"""File ▸ Export."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from workbench.formats import export
from workbench.formats.catalogue import GROUPS, WRITERS, Format
from workbench.gui.export import paint
from workbench.gui.export.clipboard import copy_latex, copy_table
from workbench.gui.export.pages import stacked
from workbench.gui.export.saving import ask_where, write_in_worker
from workbench.gui.export.tables import add_table_actions, tables_in
from workbench.gui.frame.shell import Shell
from workbench.gui.frame.workspace import Workspace
from workbench.gui.panels.tableau.painter import tableau_picture
from workbench.gui.widgets.basic import unaccelerated
from workbench.gui.widgets.dialogs import present
from workbench.gui.widgets.pictures import Picture, save_picture
from workbench.render.excerpt import shown_rows
from workbench.render.tableau import USUAL_VIEW, Drawing, View


def fill_export_menu(menu: QMenu, window: Shell, workspace: Workspace) -> None:
    for old in menu.findChildren(QMenu):  # Clearing a menu leaves its submenus behind.
        old.deleteLater()
    if workspace.stage_name == "tableau":
        panel: Any = workspace.panel("tableau")
        for_paper = menu.addAction("Tableaux for a &Paper…", partial(_open_dialog, window, workspace, panel))
        for_paper.setEnabled(bool(panel.drawings))
        _add_shown_tableau(
            menu.addMenu("This Deriva&tion" if panel.drawings[1:] else "This &Tableau"), workspace, panel
        )
    else:
        _add_shown_tree(menu.addMenu("T&his Tree"), workspace)
    _add_shown_tables(menu.addMenu("This Ta&ble"), workspace)
    for group, title in GROUPS.items():
        if suited := [each for each in WRITERS if each.group == group and workspace.kind in each.kinds]:
            part = menu.addMenu(title)
            for each in suited:
                part.addAction(f"{each.title}…", partial(_export, window, workspace, each))


def _open_dialog(window: Shell, workspace: Workspace, panel: Any) -> None:
    from workbench.gui.export.dialog import ExportDialog

    session: Any = workspace.controller.session
    present(ExportDialog(window, session.current(), session.name, panel.chosen_view, panel.index))


def _add_shown_tables(menu: QMenu, workspace: Workspace) -> None:
    for view in tables_in(workspace):
        add_table_actions(menu.addMenu(unaccelerated(view.accessibleName())), view)
    menu.setEnabled(not menu.isEmpty())


def _add_shown_tableau(menu: QMenu, workspace: Workspace, panel: Any) -> None:
    drawings: list[Drawing] = panel.drawings
    if not drawings:
        menu.setEnabled(False)
        return
    comparative: bool = panel.view.comparative

    def picture() -> Picture:
        view = View(comparative)
        pictures = [tableau_picture(each, shown_rows(each, view), view=view) for each in drawings]
        return stacked(pictures) if pictures[1:] else pictures[0]

    def add_copy(title: str, copy: Callable[[], None], said: str) -> None:
        action = menu.addAction(title, copy)
        action.triggered.connect(lambda: workspace.controller.told.emit(said, False))

    add_copy("Copy for &Word", partial(copy_table, drawings, comparative), "Copied. It pastes as a table.")
    add_copy("Copy as &LaTeX", partial(copy_latex, drawings, comparative), "Copied as LaTeX.")
    add_copy("Copy as &Picture", lambda: picture().copy(), "Copied as a picture.")
    menu.addAction("&Save as Picture…", lambda: save_picture(workspace, drawings[0].tableau.input, picture()))


def _add_shown_tree(menu: QMenu, workspace: Workspace) -> None:
    from workbench.gui.panels.inspector.export import fill_menu

    panel: Any = workspace.panel("inspector")
    if panel.tree is None:
        menu.setEnabled(False)
    else:
        fill_menu(menu, workspace, panel.story.sentence, panel.tree, panel.analysis)


def _export(window: Shell, workspace: Workspace, format: Format) -> None:
    controller = workspace.controller
    name = controller.session.name + ("" if format.group == "data" else f" {format.group}")
    if path := ask_where(window, name, format):
        stage: Any = workspace.panel(workspace.stage_name)
        view = stage.chosen_view if format.draws_tableaux else USUAL_VIEW
        write_in_worker(window, path, export, controller.session.current(), path, format.name, view, paint)
