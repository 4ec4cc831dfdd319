"""A tableau, or the chain of a derivation, on the clipboard."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from workbench.formats.writers import html, latex
from workbench.formats.writers.printed import Printed, as_text, printed
from workbench.render.tableau import Drawing, View


def copy_text(text: str, markup: str = "") -> None:
    """Word makes a table of the HTML. There is no picture alongside, which some programs would prefer."""
    data = QMimeData()
    if markup:
        data.setHtml(markup)
    data.setText(text)
    QGuiApplication.clipboard().setMimeData(data)


def _tables(drawings: Sequence[Drawing], comparative: bool) -> list[Printed]:
    return [table for each in drawings for table in printed(each, View(comparative))]


def copy_table(drawings: Sequence[Drawing], comparative: bool) -> None:
    tables = _tables(drawings, comparative)
    copy_text(as_text(tables), html.fragment(tables))


def copy_latex(drawings: Sequence[Drawing], comparative: bool) -> None:
    copy_text(latex.snippet(_tables(drawings, comparative)))
