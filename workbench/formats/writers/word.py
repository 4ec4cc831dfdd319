"""Tableaux as a Word document, in real tables."""

import io
from collections.abc import Iterable, Sequence
from itertools import chain
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import docx
from docx.enum.section import WD_ORIENT
from docx.shared import Cm, Pt

from workbench.core.ot.document import OtDocument
from workbench.formats.results import Exported
from workbench.formats.writers.common import one_line
from workbench.formats.writers.paper import Diagram, paper
from workbench.formats.writers.plain_table import LETTERS_ACROSS, Part, PlainTable
from workbench.formats.writers.printed import Printed
from workbench.formats.writers.word_diagram import drawing
from workbench.render.hasse import Node
from workbench.render.small_capitals import spans
from workbench.render.tableau import View

_POINTS = 11
_LETTER, _MARGINS = 145, 300  # about how wide a letter is, and a cell's padding, in twentieths of a point
_UPRIGHT_PAGE, _WIDE_PAGE = 9900, 13500  # the room between the margins, in the same unit
_TWENTIETHS = 20  # in a point
_SMALL_POINTS = 9  # the size of the type in remarks and plain tables
_TALLEST_DIAGRAM = 400  # points


def write(document: OtDocument, view: View) -> Exported:
    content = paper(document, view)
    room = _WIDE_PAGE if max(sum(_widths(each)) for each in content.tables) > _UPRIGHT_PAGE else _UPRIGHT_PAGE
    blocks = chain(
        [f"<w:p>{_runs(content.grammar, 2 * _POINTS, view.small_capitals)}</w:p>"],
        (_table(each, room) + _remark(each.remark) for each in content.tables),
        [_figure(content.diagram, room)] if content.diagram else [],
    )
    return Exported(_filled(_frame(content.title, room), blocks), content.notes)


def write_table(table: PlainTable) -> Exported:
    parts, notes = table.parts()
    return Exported(
        _filled(_frame(table.title, _UPRIGHT_PAGE), (_plain(each) + _remark("") for each in parts)), notes
    )


def _frame(title: str, room: int) -> io.BytesIO:
    """A document with nothing in it but the title."""
    file = docx.Document()
    file.core_properties.author = file.core_properties.comments = ""
    style = file.styles["Normal"]
    style.font.name, style.font.size = "Times New Roman", Pt(_POINTS)  # It has IPA, and everyone has it.
    style.paragraph_format.space_after = Pt(6)
    section = file.sections[0]
    section.left_margin = section.right_margin = Cm(2)
    if room > _UPRIGHT_PAGE:
        section.orientation = WD_ORIENT.LANDSCAPE
        section.page_width, section.page_height = section.page_height, section.page_width
    if title:
        file.add_paragraph().add_run(one_line(title)).bold = True
    file.save(frame := io.BytesIO())
    return frame


def _filled(frame: io.BytesIO, blocks: Iterable[str]) -> bytes:
    """Splice the blocks' XML into the frame. Building them with python-docx would take 6 KB for each cell."""
    data = io.BytesIO()
    with ZipFile(frame) as source, ZipFile(data, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            with target.open(name, "w") as part:
                if name != "word/document.xml":
                    part.write(source.read(name))
                    continue
                text, *ending = source.read(name).rpartition(b"<w:sectPr")
                part.writelines(chain([text], map(str.encode, blocks), ending))
    return data.getvalue()


def _length(text: str) -> int:
    """In lower-case letters. Capitals and signs are wider."""
    return len(text) + sum(not each.islower() for each in text) // 3


def _widths(printed: Printed) -> list[int]:
    lead = max(_length(printed.input), *(_length(line.form) for line in printed.lines))
    letters = [max(3, *(_length(line.signs) for line in printed.lines)), lead]
    for column, heading in enumerate(printed.headings):
        name = 0 if printed.sideways else _length(heading.text)
        letters.append(
            max(2, name, len(heading.weight), *(len(line.cells[column][0]) for line in printed.lines))
        )
    return [count * _LETTER + _MARGINS for count in letters]


def _table(printed: Printed, room: int) -> str:
    widths, headings = _widths(printed), printed.headings
    scale = min(1, room / sum(widths))
    widths = [int(each * scale) for each in widths]
    lefts = ["single", "nil", *("single" if each.solid else "dotted" for each in headings), "single"]
    small_capitals = [False, False, *(each.small_capitals for each in headings)]
    half_points = max(12, int(2 * _POINTS * scale))

    def row(texts: Sequence[tuple[str, bool]], head: bool = False, turned: bool = False) -> str:
        cells = [
            f'<w:tc><w:tcPr><w:tcW w:w="{widths[column]}" w:type="dxa"/>'
            + _borders(lefts[column], lefts[column + 1])
            + '<w:shd w:val="clear" w:color="auto" w:fill="D9D9D9"/>' * shaded
            + '<w:textDirection w:val="btLr"/>' * (turned and column > 1)
            + '<w:vAlign w:val="center"/></w:tcPr>'
            + _text(
                _runs(text, half_points, head and small_capitals[column]),
                "left" if column < 2 or turned else "center",
            )
            + "</w:tc>"
            for column, (text, shaded) in enumerate(texts)
        ]
        height = int(max(_length(each.text) for each in headings) * _LETTER * scale) + _MARGINS
        properties = "<w:cantSplit/>" + f'<w:trHeight w:val="{height}"/>' * turned + "<w:tblHeader/>" * head
        return f"<w:tr><w:trPr>{properties}</w:trPr>{''.join(cells)}</w:tr>"

    names = ["", printed.input, *(each.text for each in headings)]
    rows = [row([(name, False) for name in names], head=True, turned=printed.sideways)]
    if printed.weighted:
        rows.append(row([(text, False) for text in ("", "", *(each.weight for each in headings))], head=True))
    rows += [row([(line.signs, False), (line.form, False), *line.cells]) for line in printed.lines]
    return _grid(widths, rows)


def _plain(part: Part) -> str:
    widths = [each * _UPRIGHT_PAGE // LETTERS_ACROSS for each in part.widths]

    def row(texts: Sequence[str], properties: str) -> str:
        cells = "".join(
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{_borders("nil", "nil")}</w:tcPr>'
            f"{_text(_runs(text, 2 * _SMALL_POINTS), 'left', keep=False)}</w:tc>"
            for width, text in zip(widths, texts, strict=True)
        )
        return f"<w:tr><w:trPr>{properties}</w:trPr>{cells}</w:tr>"

    head = [row(part.headings, "<w:tblHeader/>")] if part.headings else []
    return _grid(widths, [*head, *(row(each, "<w:cantSplit/>") for each in part.rows)])


def _figure(diagram: Diagram, room: int) -> str:
    layout = diagram.layout
    points = min(_POINTS, room / _TWENTIETHS / layout.width, _TALLEST_DIAGRAM / layout.height)

    def paragraph(node: Node) -> str:
        small_capitals = diagram.small_capitals and node.kind == "constraint"
        runs = _runs(node.text, max(2, int(2 * points)), small_capitals)
        return f'<w:p><w:pPr><w:spacing w:after="0" w:line="240"/><w:jc w:val="center"/></w:pPr>{runs}</w:p>'

    return _text(drawing(diagram, points, paragraph), "left") + _remark(diagram.caption)


def _grid(widths: Sequence[int], rows: Iterable[str]) -> str:
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    size = f'<w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
    return f"<w:tbl><w:tblPr>{size}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{''.join(rows)}</w:tbl>"


def _borders(left: str, right: str) -> str:
    sides = {"top": "single", "left": left, "bottom": "single", "right": right}
    lines = "".join(f'<w:{side} w:val="{kind}" w:sz="6" w:color="000000"/>' for side, kind in sides.items())
    return f"<w:tcBorders>{lines}</w:tcBorders>"


def _text(runs: str, align: str, keep: bool = True) -> str:
    """With `keep`, it stays on the same page as the next."""
    spacing = '<w:spacing w:before="30" w:after="30" w:line="240" w:lineRule="auto"/>'
    layout = f'{"<w:keepNext/>" if keep else ""}{spacing}<w:jc w:val="{align}"/>'
    return f"<w:p><w:pPr>{layout}</w:pPr>{runs}</w:p>"


def _remark(text: str) -> str:
    """Even an empty paragraph is needed, or Word would join one table to the next."""
    return f"<w:p>{_runs(text, 2 * _SMALL_POINTS)}</w:p>"


def _runs(text: str, half_points: int, small_capitals: bool = False) -> str:
    return "".join(
        f'<w:r><w:rPr>{"<w:smallCaps/>" if small else ""}<w:sz w:val="{half_points}"/></w:rPr>'
        f'<w:t xml:space="preserve">{escape(run)}</w:t></w:r>'
        for run, small in spans(text, small_capitals)
    )
