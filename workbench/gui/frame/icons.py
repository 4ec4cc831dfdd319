"""The frame's icons, drawn in the theme's ink so that they suit light, dark and any scale."""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap

from workbench.gui import theme

_GRID, _PIXELS = 16, 64
_STROKE = 1.3

# A shape is a list of points on the grid.
_Shape = list[tuple[float, float]]


class _Drawing(NamedTuple):
    filled: list[_Shape]
    stroked: tuple[_Shape, ...] = ()


def _box(left: float, top: float, right: float, bottom: float) -> _Shape:
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _bar(left: float, width: float = 2) -> _Shape:
    return _box(left, 3, left + width, 13)


def _arrow(base: float, tip: float) -> _Shape:
    return [(base, 3), (tip, 8), (base, 13)]


def _dot(x: float, y: float) -> _Shape:
    return _box(x - 1.8, y - 1.8, x + 1.8, y + 1.8)


_WINDOW = _box(1.5, 2.5, 14.5, 13.5)

_DRAWINGS = {
    "restart": _Drawing([_bar(1), _arrow(9, 3), _arrow(15, 9)]),
    "back": _Drawing([_arrow(10, 3), _bar(11)]),
    "play": _Drawing([[(4, 2), (14, 8), (4, 14)]]),
    "pause": _Drawing([_bar(4, 3), _bar(9, 3)]),
    "cancel": _Drawing([_bar(3, 10)]),
    "step": _Drawing([_bar(3), _arrow(6, 13)]),
    "end": _Drawing([_arrow(1, 7), _arrow(7, 13), _bar(13)]),
    "data": _Drawing([], (_WINDOW, [(1.5, 6), (14.5, 6)], [(1.5, 9.8), (14.5, 9.8)], [(6, 2.5), (6, 13.5)])),
    "learn": _Drawing([], ([(1.5, 13.5), (5.5, 13.5), (5.5, 8.5), (10, 8.5), (10, 3.5), (14.5, 3.5)],)),
    "explain": _Drawing([_dot(8, 3), _dot(3, 13), _dot(13, 13)], ([(3, 13), (8, 3), (13, 13)],)),
    "frequencies": _Drawing([_box(2, 8, 5, 14), _box(6.5, 2, 9.5, 14), _box(11, 5.5, 14, 14)]),
    "models": _Drawing([_dot(6, 4), _dot(10, 12)], ([(1.5, 4), (10.5, 4)], [(5.5, 12), (14.5, 12)])),
    "typology": _Drawing(
        [_box(2, 2, 7, 7), _box(9, 9, 14, 14)], (_box(9.5, 2.5, 13.5, 6.5), _box(2.5, 9.5, 6.5, 13.5))
    ),
    "experiment": _Drawing(
        [[(4.5, 10), (11.5, 10), (14, 14), (2, 14)]],
        ([(5, 2), (11, 2)], [(6.3, 2), (6.3, 6.5), (2, 14), (14, 14), (9.7, 6.5), (9.7, 2)]),
    ),
    "test": _Drawing(
        [_dot(5.5, 10), _dot(9, 7.5), _dot(12.5, 3.5)], ([(1.5, 1.5), (1.5, 14.5), (14.5, 14.5)],)
    ),
    "generate": _Drawing([_dot(5, 5.5), _dot(11, 10.5)], (_WINDOW,)),
    "save": _Drawing(
        [_box(5, 9, 11, 13.5)],
        ([(2.5, 2.5), (11, 2.5), (13.5, 5), (13.5, 13.5), (2.5, 13.5), (2.5, 2.5)], [(5.5, 5.5), (9.5, 5.5)]),
    ),
    "export": _Drawing(
        [], ([(2.5, 9), (2.5, 13.5), (13.5, 13.5), (13.5, 9)], [(8, 10), (8, 2)], [(5, 5), (8, 2), (11, 5)])
    ),
    "present": _Drawing([], (_box(1.5, 2.5, 14.5, 10.5), [(5, 14.5), (8, 10.5), (11, 14.5)])),
    "left": _Drawing([_box(1.5, 2.5, 6.5, 13.5)], (_WINDOW,)),
    "right": _Drawing([_box(9.5, 2.5, 14.5, 13.5)], (_WINDOW,)),
    "under-left": _Drawing([_box(1.5, 8.5, 7.5, 13.5)], (_WINDOW,)),
    "under-right": _Drawing([_box(6.5, 8.5, 14.5, 13.5)], (_WINDOW,)),
}


def icon(name: str, ink: QColor | None = None) -> QIcon:
    colours = theme.colours()
    return _icon(name, (ink or colours.ink).name(), colours.rule.name())


@cache
def _icon(name: str, ink: str, disabled: str) -> QIcon:
    result, drawing = QIcon(), _DRAWINGS[name]
    for mode, colour in ((QIcon.Mode.Normal, QColor(ink)), (QIcon.Mode.Disabled, QColor(disabled))):
        pixmap = QPixmap(_PIXELS, _PIXELS)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(_PIXELS / _GRID, _PIXELS / _GRID)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            for shape in drawing.filled:
                painter.drawPolygon([QPointF(*point) for point in shape])
            painter.setPen(QPen(colour, _STROKE))
            for shape in drawing.stroked:
                painter.drawPolyline([QPointF(*point) for point in shape])
        result.addPixmap(pixmap, mode)
    return result
