"""The usual questions and messages."""

import re
import sys
from pathlib import Path

from PySide6.QtCore import QDir, QStandardPaths, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from workbench.gui.widgets.basic import sentence

# An app that was started with a double click has a working folder that means nothing to the user.
_last_folder = Path(
    QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    if getattr(sys, "frozen", False)
    else QDir.currentPath()
)


def present(dialog: QDialog) -> None:
    """Show a dialog over its window without stopping the program, and free it afterwards."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def message_box(parent: QWidget | None, icon: QMessageBox.Icon, headline: str, detail: str) -> QMessageBox:
    box = QMessageBox(icon, "Grammar Workbench", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{headline}\n\n{detail}".strip())
    return box


def show_error(parent: QWidget, headline: str, message: str) -> None:
    present(message_box(parent, QMessageBox.Icon.Warning, headline, sentence(message)))


def _chosen(dialog: QFileDialog) -> Path | None:
    global _last_folder
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    _last_folder = path.parent if path else _last_folder
    return path


def ask_open_path(parent: QWidget, title: str, filters: list[str]) -> Path | None:
    dialog = QFileDialog(parent, title, str(_last_folder))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters(filters)
    return _chosen(dialog)


def ask_save_path(parent: QWidget, title: str, name: str, filters: list[str]) -> Path | None:
    """Filters read like `Picture (*.png)`. A name typed without an extension gets the chosen filter's."""
    dialog = QFileDialog(parent, title, str(_last_folder))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(filters)

    def use(chosen: str) -> None:
        dialog.setDefaultSuffix(re.findall(r"\*\.(\w+)", chosen)[0])

    dialog.filterSelected.connect(use)
    use(filters[0])
    dialog.selectFile(re.sub(r'[\\/:*?"<>|.]+', " ", name).strip())
    return _chosen(dialog)
