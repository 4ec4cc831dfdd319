"""A tableau on the clipboard."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from workbench.formats.writers import html, latex
from workbench.formats.writers.printed import as_text, printed
from workbench.render.tableau import Drawing, View


def copy_text(text: str, markup: str = "") -> None:
    """Word makes a table of the HTML. There is no picture alongside, which some programs would prefer."""
    data = QMimeData()
    if markup:
        data.setHtml(markup)
    data.setText(text)
    QGuiApplication.clipboard().setMimeData(data)


def copy_table(drawing: Drawing, comparative: bool) -> None:
    tables = printed(drawing, View(comparative))
    copy_text(as_text(tables), html.fragment(tables))


def copy_latex(drawing: Drawing, comparative: bool) -> None:
    copy_text(latex.snippet(printed(drawing, View(comparative))))
