"""Tableaux as Typst, in a document that compiles as it stands and needs no package."""

from collections.abc import Iterable

from workbench.core.ot.document import OtDocument
from workbench.formats.results import Exported
from workbench.formats.writers.common import one_line
from workbench.formats.writers.paper import Diagram, paper
from workbench.formats.writers.plain_table import LETTERS_ACROSS, Part, PlainTable
from workbench.formats.writers.printed import Heading, Printed
from workbench.render.hasse import NODE_HEIGHT, Node, strokes
from workbench.render.small_capitals import spans
from workbench.render.tableau import View

_PAGE = """#set page(margin: 2cm)
// The first of these that is installed is used. Typst brings the last one itself.
#set text(font: ("Charis SIL", "Libertinus Serif"), ligatures: false)
"""
_DEFINITIONS = """#let solid = 0.6pt
#let dotted = (thickness: 0.6pt, dash: "dotted")
#let ruled(..lines) = (x, y) => (left: lines.at(x), right: lines.at(x + 1), y: solid)
#let shaded = table.cell.with(fill: luma(85%))
// This shrinks what would overrun the page.
#let fitted(body) = layout(page => {
  let size = measure(body)
  let factor = calc.min(1, page.width / size.width, 0.9 * page.height / size.height)
  scale(factor * 100%, reflow: true, box(width: size.width, body))
})"""


def string(text: str) -> str:
    """Users' text always goes into a string, where Typst sees no markup."""
    return '"' + one_line(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _name(text: str, small_capitals: bool) -> str:
    parts = (
        f"smallcaps({string(run)})" if small else string(run) for run, small in spans(text, small_capitals)
    )
    return " + ".join(parts) or '""'


def write(document: OtDocument, view: View) -> Exported:
    content = paper(document, view)
    grammar = f"#par({_name(content.grammar, view.small_capitals)})"
    return Exported(_whole(content.title, [grammar, snippet(content.tables, content.diagram)]), content.notes)


def _whole(title: str, parts: Iterable[str]) -> bytes:
    heading = [f"#heading({string(title)})"] if title else []
    return "\n".join([_PAGE, *heading, *parts]).encode()


def snippet(tables: Iterable[Printed], diagram: Diagram | None) -> str:
    """For the clipboard: the tables and the diagram, under the definitions that they need."""
    figures = [_diagram(diagram)] if diagram else []
    return "\n\n".join([_DEFINITIONS, *map(_tableau, tables), *figures]) + "\n"


def _fitted(body: str, remark: str) -> str:
    below = f"\n#text(0.8em, {string(remark)})" if remark else ""
    return f"#block(breakable: false, above: 1.8em)[#fitted({body}){below}]"


def _tableau(printed: Printed) -> str:
    def heading(each: Heading) -> str:
        name = _name(each.text, each.small_capitals)
        name = f"rotate(-90deg, reflow: true, {name})" if printed.sideways else name
        return f"{name} + linebreak() + {string(each.weight)}" if each.weight else name

    lefts = ["solid", "none", *("solid" if each.solid else "dotted" for each in printed.headings), "solid"]
    lines = [
        f"columns: {len(lefts) - 1}",
        "align: (x, y) => bottom + if x < 2 { left } else { center }",
        f"stroke: ruled({', '.join(lefts)})",
        f"table.header({', '.join([string(''), string(printed.input), *map(heading, printed.headings)])})",
    ]
    for line in printed.lines:
        cells = (f"shaded({string(text)})" if shaded else string(text) for text, shaded in line.cells)
        lines.append(", ".join([string(line.signs), string(line.form), *cells]))
    return _fitted(_call("table", lines), printed.remark)


def _diagram(diagram: Diagram) -> str:
    def placed(node: Node) -> str:
        text = (
            _name(node.text, diagram.small_capitals)
            if node.kind == "constraint"
            else f"emph({string(node.text)})"
        )
        shape = "ellipse(stroke: 0.5pt, inset: 0pt, " if node.kind == "junction" else "box("
        corner = f"dx: {node.x - node.width / 2:.2f}em, dy: {node.y - NODE_HEIGHT / 2:.2f}em"
        size = f"width: {node.width:.2f}em, height: {NODE_HEIGHT}em"
        return f"place({corner}, {shape}{size}, place(center + horizon, box(width: 200%, {text}))))"

    layout, parts = diagram.layout, []
    for ((x, y), *rest), dashed in strokes(layout):
        steps = [
            f"curve.move(({x:.2f}em, {y:.2f}em))",
            *(f"curve.line(({x:.2f}em, {y:.2f}em))" for x, y in rest),
        ]
        stroke = '(thickness: 0.5pt, dash: "dashed")' if dashed else "0.5pt"
        parts.append(f"place(curve(stroke: {stroke}, {', '.join(steps)}))")
    body = "".join(f"  {each}\n" for each in [*parts, *map(placed, layout.nodes)])
    return _fitted(
        f"box(width: {layout.width:.2f}em, height: {layout.height:.2f}em, {{\n{body}}})", diagram.caption
    )


def write_table(table: PlainTable) -> Exported:
    parts, notes = table.parts()
    return Exported(_whole(table.title, ["#set text(9pt)", *map(_plain, parts)]), notes)


def _plain(part: Part) -> str:
    widths = "".join(f"{width / LETTERS_ACROSS:.0%}, " for width in part.widths)
    names = ", ".join(f"strong({string(each)})" for each in part.headings)
    head = [f"table.header({names}, table.hline())"] if names else []
    rows = (", ".join(map(string, row)) for row in part.rows)
    settings = [f"columns: ({widths})", "stroke: none", "inset: 4pt"]
    return f"#{_call('table', [*settings, *head, *rows, 'table.hline()'])}\n"


def _call(function: str, lines: Iterable[str]) -> str:
    arguments = "".join(f"  {line},\n" for line in lines)
    return f"{function}(\n{arguments})"
