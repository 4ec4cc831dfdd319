"""Tableaux as HTML. Every style is written on its cell, which is all that Word and Qt take from a paste."""

from collections.abc import Iterable, Sequence
from html import escape

from workbench.core.ot.document import OtDocument
from workbench.formats.results import Exported
from workbench.formats.writers.paper import Diagram, paper
from workbench.formats.writers.printed import Heading, Printed
from workbench.render.hasse import NODE_HEIGHT, strokes
from workbench.render.small_capitals import spans
from workbench.render.tableau import View

FONTS = "'Charis SIL', 'Doulos SIL', 'DejaVu Serif', 'Times New Roman', serif"
_SOLID, _DOTTED = "1px solid #000", "1px dotted #000"
_EM = 16  # pixels, in a diagram
_STYLE = f"""
body {{ font-family: {FONTS}; color: #000; background: #fff; }}
@media screen {{ body {{ max-width: 62em; margin: 2em auto; padding: 0 1em; line-height: 1.35; }} }}
table {{ break-inside: avoid; }}
figure {{ margin: 1.5em 0; }}
figcaption {{ font-style: italic; }}
img {{ max-width: 100%; height: auto; }}
"""


def write(document: OtDocument, view: View) -> Exported:
    content = paper(document, view)
    parts = [f"<p>{name(content.grammar, view.small_capitals)}</p>", *map(table, content.tables)]
    if content.diagram:
        parts.append(_figure(content.diagram))
    return Exported(page(content.title, parts).encode(), content.notes)


def page(title: str, parts: Iterable[str]) -> str:
    head = f'<meta charset="utf-8">\n<title>{escape(title or "Tableaux")}</title>\n<style>{_STYLE}</style>'
    body = "\n".join([f"<h1>{escape(title)}</h1>" if title else "", *parts])
    return f"<!DOCTYPE html>\n<html>\n<head>\n{head}\n</head>\n<body>\n{body}\n</body>\n</html>\n"


def fragment(tables: Iterable[Printed]) -> str:
    """For the clipboard."""
    return f'<html><head><meta charset="utf-8"></head><body>{"".join(map(table, tables))}</body></html>'


def paragraph(text: str) -> str:
    return f"<p>{escape(text).replace(chr(10), '<br>')}</p>"


def name(text: str, small_capitals: bool, tag: str = "span") -> str:
    return "".join(
        f'<{tag} style="font-variant:small-caps">{escape(run)}</{tag}>' if small else escape(run)
        for run, small in spans(text, small_capitals)
    )


def _figure(diagram: Diagram) -> str:
    layout, parts = diagram.layout, []
    for points, dashed in strokes(layout):
        path = " ".join(f"{x * _EM:.1f},{y * _EM:.1f}" for x, y in points)
        dashes = "4 3" if dashed else "none"
        parts.append(f'<polyline points="{path}" fill="none" stroke="#000" stroke-dasharray="{dashes}"/>')
    for node in layout.nodes:
        x, y, named = f"{node.x * _EM:.1f}", f"{node.y * _EM:.1f}", node.kind == "constraint"
        if node.kind == "junction":
            radii = f'rx="{node.width * _EM / 2}" ry="{NODE_HEIGHT * _EM / 2}"'
            parts.append(f'<ellipse cx="{x}" cy="{y}" {radii} fill="none" stroke="#000"/>')
        text = name(node.text, diagram.small_capitals and named, "tspan")
        parts.append(
            f'<text x="{x}" y="{y}" dy="0.3em" font-style="{"normal" if named else "italic"}">{text}</text>'
        )
    width, height = round(layout.width * _EM), round(layout.height * _EM)
    frame = f'width="{width}" viewBox="0 0 {width} {height}" style="max-width:100%"'
    picture = "\n".join(
        [f'<svg role="img" {frame} font-size="{_EM}" text-anchor="middle">', *parts, "</svg>"]
    )
    return f"<figure>{picture}<figcaption>{escape(diagram.caption)}</figcaption></figure>"


def table(printed: Printed) -> str:
    headings = printed.headings
    names = [
        name(each.text, each.small_capitals) + (f"<br>{each.weight}" if each.weight else "")
        for each in headings
    ]
    rows = [_row("th", ["", escape(printed.input)], [(each, False) for each in names], headings)]
    for line in printed.lines:
        cells = [(escape(text), shaded) for text, shaded in line.cells]
        rows.append(_row("td", [line.signs, escape(line.form)], cells, headings))
    style = f"border-collapse: collapse; margin-top: 16px; margin-bottom: 6px; font-family: {FONTS}"
    remark = f"\n<p><small>{escape(printed.remark)}</small></p>" if printed.remark else ""
    return (
        f'<table cellspacing="0" cellpadding="4" style="{style}">\n' + "\n".join(rows) + f"\n</table>{remark}"
    )


def _row(
    tag: str, lead: Sequence[str], cells: Sequence[tuple[str, bool]], headings: Sequence[Heading]
) -> str:
    lefts = [_SOLID, "none", *(_SOLID if each.solid else _DOTTED for each in headings)]
    written = []
    for column, (text, shaded) in enumerate([*((text, False) for text in lead), *cells]):
        right = lefts[column + 1] if column + 1 < len(lefts) else _SOLID
        style = f"border-top:{_SOLID};border-bottom:{_SOLID};border-left:{lefts[column]};border-right:{right}"
        style += ";font-weight:normal" * (tag == "th") + ";background-color:#d9d9d9" * shaded
        # Excel would take a pasted =la for a formula, and 1-2 for a date.
        if column == 1 or tag == "th":
            style += ";white-space:nowrap;mso-number-format:'\\@'"
        written.append(f'<{tag} align="{"left" if column < 2 else "center"}" style="{style}">{text}</{tag}>')
    return f"<tr>{''.join(written)}</tr>"
