"""Tableaux, trees and reports through the window's own painters, with or without a window."""

from base64 import b64encode
from collections.abc import Iterator
from functools import partial
from html import escape
from typing import Any

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QAbstractTextDocumentLayout, QPainter, QTextDocument
from PySide6.QtWidgets import QApplication

from workbench.core.document import AnyDocument
from workbench.core.ot.document import OtDocument
from workbench.formats.results import Exported
from workbench.formats.writers import report
from workbench.formats.writers.paper import hasse_diagram
from workbench.formats.writers.printed import drawings
from workbench.gui import theme
from workbench.gui.export.pages import Piece, flowed, page_each, stacked, text_area
from workbench.gui.panels.tableau.painter import tableau_picture
from workbench.gui.widgets.pictures import Picture
from workbench.gui.widgets.plot_painter import plot_picture
from workbench.render.chart import Chart
from workbench.render.excerpt import Excerpt, excerpt
from workbench.render.plot import Plot
from workbench.render.tableau import Drawing, View

_TALLEST = 10_000  # of one picture; Qt paints on images of at most 32,767 pixels a side


def start_qt() -> None:
    if not QApplication.instance():
        QApplication(["workbench", "-platform", "offscreen"])
        theme.apply("light")
    theme.load_fonts()


def write(document: AnyDocument | Plot, format: str, view: View) -> Exported:
    start_qt()
    if isinstance(document, Plot):
        return Exported(plot_picture(document).encoded(f".{format}"))
    if format == "report":
        return report.write(document, partial(_image, document))
    if format == "report-pdf":
        return Exported(flowed(_pieces(document), report.title_of(document)))
    pictures, notes = _pictures(document, view)
    suffix = format.rpartition("-")[2]
    if suffix == "pdf":
        return Exported(page_each([stacked([each]) for each in pictures], document.about.title), notes)
    count = 1
    while count < len(pictures) and stacked(pictures[: count + 1]).size.height() <= _TALLEST:
        count += 1
    if count < len(pictures):
        notes.append(f"One picture has room for only the first {count:,}. A PDF has a page for each.")
    return Exported(stacked(pictures[:count]).encoded(f".{suffix}"), notes)


def _pictures(document: AnyDocument, view: View) -> tuple[list[Picture], list[str]]:
    if isinstance(document, OtDocument):
        shown, notes = drawings(document, view)
        diagram, more = diagram_pictures(document, view)
        pages = (page for each in shown for page in excerpt(each, view).pages())
        return [*map(excerpt_picture, pages), *diagram], [*notes, *more]
    from workbench.formats.writers.trees import MOST_DRAWN, some_parsed

    trees, notes = some_parsed(document, MOST_DRAWN)  # type: ignore[arg-type]
    return [
        stacked([text_picture(escape(text)), _figure(document, tree)], gap=4) for text, tree in trees
    ], notes


def excerpt_picture(page: Excerpt) -> Picture:
    picture = tableau_picture(page.drawing, page.rows, view=page.view, letters=page.letters)
    return _remarked(picture, page.remark)


def diagram_pictures(document: OtDocument, view: View) -> tuple[list[Picture], list[str]]:
    """Return the Hasse diagram if it is wanted and there is one, and the notes on it."""
    if not view.hasse:
        return [], []
    from workbench.gui.panels.analysis.diagram import hasse_picture, text_width

    diagram, notes = hasse_diagram(document, view, partial(text_width, small=view.small_capitals))
    if not diagram:
        return [], notes
    return [_remarked(hasse_picture(diagram.layout, view.small_capitals), diagram.caption)], notes


def _remarked(picture: Picture, remark: str) -> Picture:
    return (
        stacked([picture, text_picture(f"<small>{escape(remark)}</small>")], gap=2, margin=0)
        if remark
        else picture
    )


def _figure(document: AnyDocument, subject: Any) -> Picture:
    if isinstance(subject, Plot):
        return plot_picture(subject)
    if isinstance(subject, Chart):
        from workbench.gui.panels.plots.view import chart_picture

        return chart_picture(subject)
    if isinstance(document, OtDocument):
        from workbench.gui.panels.analysis.diagram import hasse_picture, text_width
        from workbench.render.hasse import hasse

        return hasse_picture(hasse(subject, [each.label for each in document.problem.ranked], text_width))
    from workbench.gui.panels.inspector.tree_painter import tree_picture

    return tree_picture(subject)


def _image(document: AnyDocument, figure: report.Figure) -> str:
    """As PNG, since a reader of the page may not have the fonts that an SVG would name."""
    picture, buffer = _figure(document, figure.subject), QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    picture.image(2).save(buffer, "PNG")  # type: ignore[call-overload]
    source = f"data:image/png;base64,{b64encode(buffer.data().data()).decode()}"
    return f'<img alt="{escape(figure.caption)}" width="{round(picture.size.width())}" src="{source}">'


def _pieces(document: AnyDocument) -> Iterator[Piece]:
    yield Piece(text_picture(f"<h1>{escape(report.title_of(document))}</h1>"), heads=True)
    for block in report.blocks(document):
        if isinstance(block, Drawing):
            yield Piece(excerpt_picture(excerpt(block)))
        elif isinstance(block, report.Figure):
            yield Piece(text_picture(f"<i>{escape(block.caption)}</i>"), heads=True)
            yield Piece(_figure(document, block.subject))
        elif isinstance(block, report.Table):
            yield from map(Piece, _table_parts(block))
        else:
            yield Piece(text_picture(report.as_html(block)), heads=isinstance(block, report.Title))


def _table_parts(table: report.Table) -> Iterator[Picture]:
    """Halved until each part fits a page."""
    picture, half = text_picture(report.as_html(table)), len(table.rows) // 2
    if not half or picture.size.height() < 0.9 * text_area().height():
        yield picture
        return
    for rows in (table.rows[:half], table.rows[half:]):
        yield from _table_parts(table._replace(rows=rows))


def text_picture(html: str, wrap: bool = True) -> Picture:
    text = QTextDocument()
    text.setDefaultFont(theme.form_font(theme.base_font(), 0.9))
    text.setDocumentMargin(0)
    text.setHtml(html)
    text.setTextWidth(text_area().width() if wrap else -1)
    text.setTextWidth(text.idealWidth() + 1)

    def paint(painter: QPainter) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette = theme.palette(theme.LIGHT)
        text.documentLayout().draw(painter, context)

    return Picture(text.size(), paint)
