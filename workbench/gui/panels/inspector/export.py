"""A tree's ways out of the window: as a picture, as labelled brackets, for LaTeX, and as CoNLL-U."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from workbench.core.parsifal.analysis.analyst import Analysis
from workbench.core.parsifal.parser.trees import Tree
from workbench.formats.atomic import write_file
from workbench.gui.panels.inspector.tree_painter import tree_picture
from workbench.gui.widgets.pictures import save_as, save_picture


def fill_menu(
    menu: QMenu, parent: QWidget, sentence: str, tree: Tree, analysis: Callable[[], Analysis]
) -> None:
    from workbench.formats.writers.conll_u import block
    from workbench.formats.writers.trees import forest, forest_document

    name, clipboard = sentence[:60], QGuiApplication.clipboard()

    def write_brackets(path: Path) -> None:
        write_file(path, f"{tree.bracketing()}\n".encode())

    def write_forest(path: Path) -> None:
        write_file(path, forest_document([(sentence, tree)]))

    def write_conllu(path: Path) -> None:
        write_file(path, block(analysis()).encode())

    menu.addAction("&Picture…", lambda: save_picture(parent, name, tree_picture(tree)))
    menu.addAction("Labelled &Brackets…", lambda: save_as(parent, name, ["Text (*.txt)"], write_brackets))
    menu.addAction("&LaTeX (forest)…", lambda: save_as(parent, name, ["LaTeX (*.tex)"], write_forest))
    menu.addAction("CoNLL-&U…", lambda: save_as(parent, name, ["CoNLL-U (*.conllu)"], write_conllu))
    menu.addSeparator()
    menu.addAction("&Copy Picture", lambda: tree_picture(tree).copy())
    menu.addAction("Copy B&rackets", lambda: clipboard.setText(tree.bracketing()))
    menu.addAction("Copy La&TeX", lambda: clipboard.setText(forest(tree)))
    menu.addAction("Copy Co&NLL-U", lambda: clipboard.setText(block(analysis())))


def copy_tree(tree: Tree) -> None:
    """A word processor takes the picture, and a text editor the brackets."""
    data = QMimeData()
    data.setText(tree.bracketing())
    data.setImageData(tree_picture(tree).image())
    QGuiApplication.clipboard().setMimeData(data)
