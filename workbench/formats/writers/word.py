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
from workbench.formats.writers.printed import Printed, all_printed, grammar_line
from workbench.render.tableau import View

_POINTS = 11
_LETTER, _MARGINS = 145, 300  # about how wide a letter is, and a cell's padding, in twentieths of a point
_UPRIGHT_PAGE, _WIDE_PAGE = 9900, 13500


def write(document: OtDocument, view: View) -> Exported:
    tables, notes = all_printed(document, view)
    file = docx.Document()
    file.core_properties.author = file.core_properties.comments = ""
    style = file.styles["Normal"]
    style.font.name, style.font.size = "Times New Roman", Pt(_POINTS)  # It has IPA, and everyone has it.
    style.paragraph_format.space_after = Pt(6)
    section, room = file.sections[0], _UPRIGHT_PAGE
    section.left_margin = section.right_margin = Cm(2)
    if max(sum(_widths(each)) for each in tables) > room:
        section.orientation, room = WD_ORIENT.LANDSCAPE, _WIDE_PAGE
        section.page_width, section.page_height = section.page_height, section.page_width
    if document.about.title:
        file.add_paragraph().add_run(one_line(document.about.title)).bold = True
    file.add_paragraph(grammar_line(document))
    file.save(frame := io.BytesIO())
    return Exported(_filled(frame, (_table(each, room) + _remark(each.remark) for each in tables)), notes)


def _filled(frame: io.BytesIO, blocks: Iterable[str]) -> bytes:
    """With the blocks at the end of its text. As python-docx's tree they would take 6 KB for each cell."""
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
    letters = [3, lead]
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

    def row(texts: Sequence[tuple[str, bool]], head: bool = False, turned: bool = False) -> str:
        cells = [
            f'<w:tc><w:tcPr><w:tcW w:w="{widths[column]}" w:type="dxa"/>'
            + _borders(lefts[column], lefts[column + 1])
            + '<w:shd w:val="clear" w:color="auto" w:fill="D9D9D9"/>' * shaded
            + '<w:textDirection w:val="btLr"/>' * (turned and column > 1)
            + '<w:vAlign w:val="center"/></w:tcPr>'
            + _text(text, "left" if column < 2 or turned else "center", max(12, int(2 * _POINTS * scale)))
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
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    size = f'<w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
    return f"<w:tbl><w:tblPr>{size}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{''.join(rows)}</w:tbl>"


def _borders(left: str, right: str) -> str:
    sides = {"top": "single", "left": left, "bottom": "single", "right": right}
    lines = "".join(f'<w:{side} w:val="{kind}" w:sz="6" w:color="000000"/>' for side, kind in sides.items())
    return f"<w:tcBorders>{lines}</w:tcBorders>"


def _text(text: str, align: str, half_points: int) -> str:
    spacing = '<w:spacing w:before="30" w:after="30" w:line="240" w:lineRule="auto"/>'
    layout = f'<w:keepNext/>{spacing}<w:jc w:val="{align}"/>'
    return f"<w:p><w:pPr>{layout}</w:pPr>{_run(text, half_points)}</w:p>"


def _remark(text: str) -> str:
    """Even an empty paragraph is needed, or Word would join one table to the next."""
    return f"<w:p>{_run(text, 18)}</w:p>"


def _run(text: str, half_points: int) -> str:
    content = f'<w:t xml:space="preserve">{escape(text)}</w:t>'
    return f'<w:r><w:rPr><w:sz w:val="{half_points}"/></w:rPr>{content}</w:r>' if text else ""
