"""The layout of a Hasse diagram, as plain data. Lengths are in ems, and y runs down the page.

A skeletal ERC with one W is drawn as solid lines. One with several says only that *some* W dominates
its Ls, so dashed lines run from the Ws to a junction marked "or", and solid ones from there.
"""

from cmath import phase, rect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import radians
from statistics import fmean
from typing import Literal, NamedTuple

from workbench.core.ot.analysis.bases import collected
from workbench.core.ot.erc import Erc, rank

Point = tuple[float, float]

NODE_HEIGHT = 1.5
MOST_PRINTED_LINES = 150  # in a diagram that can still be read on a page
_BARB, _BARB_ANGLE = 0.6, radians(20)  # each of the two strokes of an arrowhead
_JUNCTION_WIDTH = 2.0
_PADDING, _GAP, _LEVEL, _MARGIN = 0.8, 1.0, 3.4, 0.6
_LEAST_WIDTH = 34.0  # rows of separate parts may grow this wide before they wrap
_CHARACTER_WIDTH = 0.62  # on average, where there is no font to measure
_RUN_PER_RISE = 16  # Levels move apart by one em for each so many that the widest line runs sideways.
_SWEEPS = 12  # down the levels and up again, in centring nodes among their neighbours
_OR, _CAPTION = OWN_TEXTS = "or", "Not crucially ranked:"


class Node(NamedTuple):
    kind: Literal["constraint", "junction", "caption"]
    text: str
    x: float  # of its centre
    y: float
    width: float
    constraint: int | None = None


class Edge(NamedTuple):
    """A line that says: one of `above` dominates each of `below`."""

    points: tuple[Point, ...]  # towards what is dominated: downwards, but for a few dashed lines
    dashed: bool
    erc: int  # its place in the basis
    above: tuple[int, ...]
    below: tuple[int, ...]

    @property
    def arrowhead(self) -> tuple[Point, ...]:
        """Only a line that runs upwards needs its direction shown."""
        if self.points[-1][1] >= self.points[0][1]:
            return ()
        before, tip = (complex(*each) for each in self.points[-2:])
        left, right = (tip + rect(_BARB, phase(before - tip) + turn) for turn in (-_BARB_ANGLE, _BARB_ANGLE))
        return tuple((each.real, each.imag) for each in (left, tip, right))


Links = dict[tuple[int, int], Edge]  # from the upper node to the lower


@dataclass(frozen=True)
class Hasse:
    width: float
    height: float
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]


def strokes(diagram: Hasse) -> Iterator[tuple[tuple[Point, ...], bool]]:
    """Yield every line and arrowhead as the points to join, with whether it is dashed."""
    for edge in diagram.edges:
        yield edge.points, edge.dashed
        if edge.arrowhead:
            yield edge.arrowhead, False


def line_count(skeletal: Sequence[Erc]) -> int:
    return sum(len(erc.w) + len(erc.l) - 1 for erc in skeletal)


def guess_width(text: str) -> float:
    return _CHARACTER_WIDTH * len(text)


def hasse(
    skeletal: Sequence[Erc], labels: Sequence[str], measure: Callable[[str], float] = guess_width
) -> Hasse:
    """Lay out a skeletal basis. `measure` gives the width of a text in ems."""
    links: Links = {}
    shapes = [
        Node("constraint", text, 0, 0, measure(text) + _PADDING, each) for each, text in enumerate(labels)
    ]
    for place, erc in enumerate(skeletal):
        top = erc.w[0]
        if len(erc.w) > 1:
            top = len(shapes)
            shapes.append(Node("junction", _OR, 0, 0, _JUNCTION_WIDTH))
            links |= {(each, top): Edge((), True, place, erc.w, erc.l) for each in erc.w}
        links |= {(top, each): Edge((), False, place, erc.w, (each,)) for each in erc.l}
    parts = _parts(shapes, _acyclic(links, skeletal, len(labels))) if links else []
    parts.sort(key=lambda part: (-len(part.nodes), min(node.constraint or 0 for node in part.nodes)))
    linked = {end for link in links for end in link}
    loose = [shape for place, shape in enumerate(shapes) if place not in linked]
    if loose:
        loose.insert(0, Node("caption", _CAPTION, 0, 0, measure(_CAPTION) + _PADDING))
    width = max([_LEAST_WIDTH, *(part.width for part in parts)])
    singles = [
        Hasse(node.width, NODE_HEIGHT, (node._replace(x=node.width / 2, y=NODE_HEIGHT / 2),), ())
        for node in loose
    ]
    rows = [*_rows(parts, width, 2 * _GAP), *_rows(singles, width, _GAP / 2)]
    return _stacked(rows)


def _acyclic(links: Links, skeletal: Sequence[Erc], size: int) -> Links:
    """“A or B ≫ C” and “C or D ≫ A” can both hold. A dashed link that would close a cycle is turned round."""
    hierarchy = rank(collected(skeletal, size))
    assert hierarchy

    def doubtful(link: tuple[int, int]) -> bool:
        levels = hierarchy.levels
        return links[link].dashed and levels[link[0]] > min(levels[each] for each in links[link].above)

    kept: Links = {}
    beneath = {end: {end} for link in links for end in link}
    for link in sorted(links, key=doubtful):
        top, bottom = link[::-1] if link[0] in beneath[link[1]] else link
        kept[top, bottom] = links[link]
        for lower in beneath.values():
            if top in lower:
                lower |= beneath[bottom]
    return kept


def _parts(shapes: list[Node], links: Links) -> list[Hasse]:
    """Lay out a diagram for each connected part. The library orders the levels, but knows no widths.

    Where a line passes a level it adds a dummy node, whose number is `len(ends)` or more.
    """
    from fast_sugiyama import from_edges

    ends = sorted({end for link in links for end in link})
    number = {end: place for place, end in enumerate(ends)}
    parts = []
    for places, _, _, segments in from_edges([(number[a], number[b]) for a, b in links], dummy_vertices=True):
        left_to_right = sorted(places, key=lambda each: each[1])
        levels = [
            [node for node, (_, y) in left_to_right if y == height]
            for height in sorted({y for _, (_, y) in places}, reverse=True)
        ]
        widths = {node: shapes[ends[node]].width if node < len(ends) else 0.0 for node, _ in places}
        across = _across(levels, widths, segments)
        step = _LEVEL + max(abs(across[a] - across[b]) for a, b in segments) / _RUN_PER_RISE
        at = {
            node: (across[node], NODE_HEIGHT / 2 + depth * step)
            for depth, level in enumerate(levels)
            for node in level
        }
        onward = {a: b for a, b in segments if a >= len(ends)}
        edges = []
        for path in sorted([a, b] for a, b in segments if a < len(ends)):
            while path[-1] in onward:
                path.append(onward[path[-1]])
            # Lines pass the levels between upright, so that none seems to touch a name.
            sides = [(at[node][0], at[node][1] + side * NODE_HEIGHT / 2) for node in path for side in (-1, 1)]
            points = sides[1:-1]
            edge = links[ends[path[0]], ends[path[-1]]]
            turned = edge.dashed and shapes[ends[path[0]]].kind == "junction"
            edges.append(edge._replace(points=tuple(points[::-1] if turned else points)))
        nodes = [shapes[ends[node]]._replace(x=x, y=y) for node, (x, y) in at.items() if node < len(ends)]
        width = max(across[node] + widths[node] / 2 for node in at)
        parts.append(Hasse(width, NODE_HEIGHT + (len(levels) - 1) * step, tuple(nodes), tuple(edges)))
    return parts


def _across(
    levels: list[list[int]], widths: dict[int, float], segments: list[tuple[int, int]]
) -> dict[int, float]:
    """Give each node an x as near the middle of its neighbours as the order and the widths allow."""
    neighbours: dict[int, list[int]] = {node: [] for node in widths}
    for a, b in segments:
        neighbours[a].append(b)
        neighbours[b].append(a)
    across = dict.fromkeys(widths, 0.0)
    for level in [*levels, *reversed(levels)] * _SWEEPS + levels[-1:]:
        offsets = [0.0]
        for left, right in pairwise(level):
            offsets.append(offsets[-1] + (widths[left] + widths[right]) / 2 + _GAP)
        # Runs of nodes that would overlap move as one, to the mean of the places that they would take.
        runs: list[tuple[float, int]] = []
        for node, offset in zip(level, offsets, strict=True):
            total, size = fmean([across[each] for each in neighbours[node]]) - offset, 1
            while runs and runs[-1][0] / runs[-1][1] > total / size:
                total, size = total + runs[-1][0], size + runs.pop()[1]
            runs.append((total, size))
        starts = [total / size for total, size in runs for _ in range(size)]
        across |= {node: start + offset for node, start, offset in zip(level, starts, offsets, strict=True)}
    left_edge = min(across[node] - widths[node] / 2 for node in across)
    return {node: x - left_edge for node, x in across.items()}


def _moved(part: Hasse, right: float, down: float) -> Hasse:
    nodes = tuple(node._replace(x=node.x + right, y=node.y + down) for node in part.nodes)
    edges = tuple(
        edge._replace(points=tuple((x + right, y + down) for x, y in edge.points)) for edge in part.edges
    )
    return Hasse(part.width + right, part.height + down, nodes, edges)


def _joined(parts: Sequence[Hasse]) -> Hasse:
    return Hasse(
        max((part.width for part in parts), default=0),
        max((part.height for part in parts), default=0),
        tuple(node for part in parts for node in part.nodes),
        tuple(edge for part in parts for edge in part.edges),
    )


def _rows(parts: Sequence[Hasse], width: float, gap: float) -> list[Hasse]:
    rows: list[list[Hasse]] = []
    for part in parts:
        if rows and rows[-1][-1].width + gap + part.width <= width:
            rows[-1].append(_moved(part, rows[-1][-1].width + gap, 0))
        else:
            rows.append([part])
    return list(map(_joined, rows))


def _stacked(rows: Sequence[Hasse]) -> Hasse:
    width, top, placed = _joined(rows).width, _MARGIN, []
    for row in rows:
        placed.append(_moved(row, _MARGIN + (width - row.width) / 2, top))
        top = placed[-1].height + (1.5 * _GAP if row.edges else 0)
    whole = _joined(placed)
    return Hasse(width + 2 * _MARGIN, whole.height + _MARGIN, whole.nodes, whole.edges)
