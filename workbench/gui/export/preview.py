"""What the export dialog asks of a worker: a picture of the page, and text for the clipboard."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from workbench.core.ot.document import OtDocument
from workbench.formats.catalogue import Format
from workbench.formats.writers import html, latex, typst
from workbench.formats.writers.paper import paper
from workbench.formats.writers.printed import as_text, drawings, grammar_line, printed, signs
from workbench.gui.export import painted
from workbench.gui.export.pages import stacked
from workbench.gui.widgets.pictures import Picture
from workbench.render.derivation import drawings_of
from workbench.render.excerpt import excerpt, shown_rows
from workbench.render.tableau import MOST_CHOSEN_ROWS, Drawing, View

_MOST_CELLS, _MOST_TABLES = 2500, 6  # in a preview
_MARGIN = 20
_SMALLEST = 0.6  # A wide page shrinks so far to fit, and then scrolls.


class Candidates(NamedTuple):
    """The rows of one tableau, from the most harmonic down."""

    tableau: int
    rows: list[int]
    texts: list[str]
    shown: set[int]


class Page(NamedTuple):
    """It is not compressed, since unpacking it would hold up the window."""

    pixels: bytes
    width: int
    height: int
    scale: float
    notes: list[str]


class Copied(NamedTuple):
    text: str
    html: str
    notes: list[str]


def preview(
    document: OtDocument, view: View, format: Format, tableau: int, room: int, scale: float
) -> Iterator[Candidates | Page]:
    """The candidates come first, so that they can be ticked even while nothing else is.

    The page is drawn for a window with `room` across, and `scale` dots to the pixel.
    """
    listed, picked = Candidates(tableau, [], [], set()), view.rows.get(tableau)
    chain = drawings_of(document.problem, tableau, document.grammar, pooled=view.pooled)
    for number, drawing in enumerate(chain, 1):
        unpicked = picked is not None and picked.isdisjoint(drawing.first_row + row for row in drawing.rows)
        shown = set() if unpicked else set(shown_rows(drawing, view))
        for place, row in enumerate(drawing.rows):
            if place < MOST_CHOSEN_ROWS or row in drawing.attested or row in shown:
                listed.rows.append(drawing.first_row + row)
                text = f"{signs(drawing, row)} {drawing.tableau.forms[row]}".strip()
                listed.texts.append(f"{number}. {text}" if chain[1:] else text)
        listed.shown.update(drawing.first_row + row for row in shown)
    yield listed

    painted.start_qt()
    chosen, notes = drawings(document, view)
    pictures, cells = list[Picture](), 0
    for picture, size in _tables(chosen, view, format):
        if len(pictures) == _MOST_TABLES or cells > _MOST_CELLS:
            pictures.append(painted.text_picture("<i>The preview stops here. The export goes on.</i>"))
            break
        pictures.append(picture)
        cells += size
    if format.writer:
        title = f"<b>{escape(document.about.title)}</b><br>" if document.about.title else ""
        pictures.insert(
            0, painted.text_picture(title + html.name(grammar_line(document), view.small_capitals))
        )
    diagram, more = painted.diagram_pictures(document, view)
    page = stacked([*pictures, *diagram], gap=8 if format.writer else 24, margin=_MARGIN)
    image = page.image(scale * min(1, max(_SMALLEST, room / page.size.width())))
    yield Page(bytes(image.constBits()), image.width(), image.height(), scale, [*notes, *more])


def _tables(chosen: list[Drawing], view: View, format: Format) -> Iterator[tuple[Picture, int]]:
    """Yield each table with its number of cells. Every kind of document looks much like the web page."""
    for drawing in chosen:
        if format.writer:
            for table in printed(drawing, view):
                yield (
                    painted.text_picture(html.table(table), wrap=False),
                    len(table.lines) * len(table.headings),
                )
        else:
            for page in excerpt(drawing, view).pages():
                yield painted.excerpt_picture(page), len(page.rows) * len(page.drawing.columns)


def copied(document: OtDocument, view: View, format: str) -> Copied:
    if format != "word":
        content = paper(document, view)
        return Copied(
            (latex if format == "latex" else typst).snippet(content.tables, content.diagram),
            "",
            content.notes,
        )
    content = paper(document, view._replace(hasse=False))
    lost = ["A paste cannot carry the Hasse diagram; export a Word file for that."] if view.hasse else []
    return Copied(as_text(content.tables), html.fragment(content.tables), [*content.notes, *lost])
