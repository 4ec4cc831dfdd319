"""A Hasse diagram as a group of Word's own shapes, which print sharply and can be edited."""

from collections.abc import Callable, Sequence
from xml.sax.saxutils import quoteattr

from workbench.formats.writers.paper import Diagram
from workbench.render.hasse import NODE_HEIGHT, Node, Point, strokes

_POINT = 12_700  # in the units of a drawing
_OFFICE, _WORD = (
    "http://schemas.openxmlformats.org/drawingml/2006",
    "http://schemas.microsoft.com/office/word/2010",
)
_NAMESPACES = (
    f'xmlns:wp="{_OFFICE}/wordprocessingDrawing" xmlns:a="{_OFFICE}/main" '
    f'xmlns:wpg="{_WORD}/wordprocessingGroup" xmlns:wps="{_WORD}/wordprocessingShape"'
)
_INK = '<a:solidFill><a:srgbClr val="000000"/></a:solidFill>'
_THIN = _POINT // 2
_SPARE = 0.5  # ems on each side of a name, whose width in the reader's font is only a guess


def drawing(diagram: Diagram, points: float, paragraph: Callable[[Node], str]) -> str:
    """Return a run with the diagram at so many points to the em. `paragraph` sets the text of a node."""
    layout, em = diagram.layout, points * _POINT
    shapes = [_line(*stroke, em) for stroke in strokes(layout)]
    shapes += (_node(node, em, paragraph(node)) for node in layout.nodes)
    group = "".join(
        f'<wps:wsp><wps:cNvPr id="{number}" name="Shape {number}"/><wps:cNvSpPr/>{shape}</wps:wsp>'
        for number, shape in enumerate(shapes, 2)
    )
    size = f'cx="{layout.width * em:.0f}" cy="{layout.height * em:.0f}"'
    frame = f'<a:xfrm><a:off x="0" y="0"/><a:ext {size}/><a:chOff x="0" y="0"/><a:chExt {size}/></a:xfrm>'
    return (
        f"<w:r><w:drawing {_NAMESPACES}><wp:inline><wp:extent {size}/>"
        f'<wp:docPr id="1" name="Hasse diagram" descr={quoteattr(diagram.caption)}/>'
        f'<a:graphic><a:graphicData uri="{_WORD}/wordprocessingGroup">'
        f"<wpg:wgp><wpg:cNvGrpSpPr/><wpg:grpSpPr>{frame}</wpg:grpSpPr>{group}</wpg:wgp>"
        "</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
    )


def _box(left: float, top: float, width: float, height: float) -> str:
    return (
        f'<a:xfrm><a:off x="{left:.0f}" y="{top:.0f}"/><a:ext cx="{width:.0f}" cy="{height:.0f}"/></a:xfrm>'
    )


def _line(points: Sequence[Point], dashed: bool, em: float) -> str:
    across, down = [round(x * em) for x, _ in points], [round(y * em) for _, y in points]
    left, top = min(across), min(down)
    width, height = max(_THIN, max(across) - left), max(_THIN, max(down) - top)
    first, *rest = (f'<a:pt x="{x - left}" y="{y - top}"/>' for x, y in zip(across, down, strict=True))
    steps = "".join(f"<a:lnTo>{each}</a:lnTo>" for each in rest)
    path = f'<a:path w="{width}" h="{height}" fill="none"><a:moveTo>{first}</a:moveTo>{steps}</a:path>'
    pen = f'<a:ln w="{_THIN}">{_INK}<a:prstDash val="{"dash" if dashed else "solid"}"/></a:ln>'
    shape = f"<a:custGeom><a:pathLst>{path}</a:pathLst></a:custGeom><a:noFill/>{pen}"
    return f"<wps:spPr>{_box(left, top, width, height)}{shape}</wps:spPr><wps:bodyPr/>"


def _node(node: Node, em: float, paragraph: str) -> str:
    ringed = node.kind == "junction"
    width = node.width if ringed else node.width + 2 * _SPARE
    box = _box((node.x - width / 2) * em, (node.y - NODE_HEIGHT / 2) * em, width * em, NODE_HEIGHT * em)
    outline = f'<a:prstGeom prst="{"ellipse" if ringed else "rect"}"><a:avLst/></a:prstGeom>'
    pen = f'<a:ln w="{_THIN}">{_INK if ringed else "<a:noFill/>"}</a:ln>'
    return (
        f"<wps:spPr>{box}{outline}<a:noFill/>{pen}</wps:spPr>"
        f"<wps:txbx><w:txbxContent>{paragraph}</w:txbxContent></wps:txbx>"
        '<wps:bodyPr lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"/>'
    )
