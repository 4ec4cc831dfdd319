"""The button that chooses a project's feature table."""

from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QMenu, QToolButton

from workbench.formats.phonology import read_feature_table
from workbench.gui.panels.base import Panel
from workbench.gui.widgets.basic import tool_button
from workbench.gui.widgets.dialogs import ask_open_path
from workbench.project.ot_edits import with_feature_table


def features_button(editor: Panel[Any]) -> QToolButton:
    def use(path: Path | None) -> None:
        editor.controller.try_edit(
            "Change Feature Table",
            lambda old: with_feature_table(old, read_feature_table(path) if path else None),
        )

    def ask() -> None:
        if path := ask_open_path(editor, "Load a Feature Table", ["All files (*)"]):
            use(path)

    menu = QMenu(editor)
    menu.addAction("&Load My Own Table…", ask)
    menu.addAction("Use &IPA", lambda: use(None))
    return tool_button("Features", "Choose the feature table", menu)
