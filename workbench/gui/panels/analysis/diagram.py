"""The Hasse diagram, on the screen and on paper."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QHBoxLayout, QVBoxLayout, QWidget

from workbench.core.ot.analysis import wording
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.erc import Erc
from workbench.gui import theme
from workbench.gui.panels.analysis.jobs import MOST_LINES, Drawn, Lettering
from workbench.gui.widgets import small_capitals
from workbench.gui.widgets.basic import Label, tool_button
from workbench.gui.widgets.pictures import Picture, save_picture
from workbench.render.hasse import NODE_HEIGHT, OWN_TEXTS, Edge, Hasse

_EM = 16  # everything is painted at this many pixels to the em, and scaled
_SMALLEST, _LARGEST = 0.7, 1.7  # of the text, against the window's own
_NOTHING = Hasse(0, 0, (), ())
_STEPS = {Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1}


def _font() -> QFont:
    font = theme.form_font(theme.base_font())
    font.setPixelSize(_EM)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def text_width(text: str, small: bool = False) -> float:
    """Measure a text in ems. It may be in small capitals."""
    return (
        small_capitals.width(text, _font()) if small else QFontMetricsF(_font()).horizontalAdvance(text)
    ) / _EM


def lettering(constraints: Sequence[Constraint]) -> Lettering:
    labels = [each.label for each in constraints]
    return Lettering(labels, {text: text_width(text) for text in (*labels, *OWN_TEXTS)})


def hasse_picture(diagram: Hasse, small: bool = False) -> Picture:
    size = QSizeF(diagram.width, diagram.height) * _EM
    return Picture(size, lambda painter: _paint(painter, diagram, theme.LIGHT, small=small))


def _segments(edge: Edge) -> list[QLineF]:
    return [QLineF(QPointF(*start) * _EM, QPointF(*end) * _EM) for start, end in pairwise(edge.points)]


def _paint_edge(painter: QPainter, edge: Edge, colour: QColor, width: float) -> None:
    segments = _segments(edge)
    painter.setPen(QPen(colour, width, Qt.PenStyle.DashLine if edge.dashed else Qt.PenStyle.SolidLine))
    painter.drawPolyline([segments[0].p1(), *(each.p2() for each in segments)])
    if edge.arrowhead:
        painter.setPen(QPen(colour, width))
        painter.drawPolyline([QPointF(*each) * _EM for each in edge.arrowhead])


def _paint(
    painter: QPainter, diagram: Hasse, colours: theme.Colours, lit: Collection[Edge] = (), small: bool = False
) -> None:
    for edge in sorted(diagram.edges, key=lit.__contains__):
        _paint_edge(painter, edge, *((colours.accent, 3) if edge in lit else (colours.ink, 1.1)))
    for node in diagram.nodes:
        box = QRectF(0, 0, node.width * _EM, NODE_HEIGHT * _EM)
        box.moveCenter(QPointF(node.x, node.y) * _EM)
        font = _font()
        font.setItalic(node.kind != "constraint")
        painter.setFont(font)
        painter.setPen(QPen(colours.faint if node.kind == "caption" else colours.ink, 1))
        painter.setBrush(colours.paper)
        if node.kind == "junction":
            painter.drawEllipse(box)
        elif node.kind == "constraint":
            painter.fillRect(box, colours.paper)
        if small and node.kind == "constraint":
            small_capitals.draw(painter, box, node.text, font)
        else:
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, node.text)


def _distance(point: QPointF, line: QLineF) -> float:
    along = QPointF.dotProduct(point - line.p1(), line.p2() - line.p1()) / max(line.length() ** 2, 1e-9)
    return QLineF(point, line.pointAt(min(1, max(0, along)))).length()


class HasseView(QAbstractScrollArea):
    """It shrinks to fit while the text stays legible, and then scrolls."""

    edge_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Hasse diagram")
        self.diagram, self.lit = _NOTHING, list[Edge]()
        self._place = -1  # among the solid lines, for the keyboard

    def show_diagram(self, diagram: Hasse, description: str) -> None:
        self.diagram, self.lit, self._place = diagram, [], -1
        self.setAccessibleDescription(description)
        self._lay_out()
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().maximum() // 2)

    def light(self, erc: int, below: Collection[int]) -> None:
        self.lit = [each for each in self.diagram.edges if each.erc == erc and set(each.below) & set(below)]
        if self.lit:
            middle = self.position(self.lit[-1])
            if not self.viewport().rect().contains(middle.toPoint()):
                for bar, at in (
                    (self.horizontalScrollBar(), middle.x()),
                    (self.verticalScrollBar(), middle.y()),
                ):
                    bar.setValue(round(bar.value() + at - bar.pageStep() / 2))
        self.viewport().update()

    def position(self, edge: Edge) -> QPointF:
        """A point of the line, in the viewport."""
        return _segments(edge)[-1].center() * self._scale + self._origin

    def picture(self) -> Picture:
        return hasse_picture(self.diagram)

    def copy(self) -> None:
        if self.diagram.nodes:
            self.picture().copy()

    @property
    def _size(self) -> QSizeF:
        return QSizeF(self.diagram.width, self.diagram.height) * _EM

    @property
    def _scale(self) -> float:
        usual, room = 1.2 * self.fontInfo().pixelSize() / _EM, self.maximumViewportSize()
        fitting = min(room.width() / (self._size.width() + 1), room.height() / (self._size.height() + 1))
        return min(_LARGEST * usual, max(_SMALLEST * usual, fitting))

    @property
    def _origin(self) -> QPointF:
        spare = (QSizeF(self.viewport().size()) - self._size * self._scale) / 2
        scrolled = QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        return QPointF(max(0, spare.width()), max(0, spare.height())) - scrolled

    def _lay_out(self) -> None:
        size, room = self._size * self._scale, self.viewport().size()
        for bar, whole, seen in (
            (self.horizontalScrollBar(), size.width(), room.width()),
            (self.verticalScrollBar(), size.height(), room.height()),
        ):
            bar.setRange(0, max(0, int(whole) - seen))
            bar.setPageStep(seen)
            bar.setSingleStep(_EM)
        self.viewport().update()

    def sizeHint(self) -> QSize:
        return QSize(360, 240)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._lay_out()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colours().paper)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self._origin)
            painter.scale(self._scale, self._scale)
            _paint(painter, self.diagram, theme.colours(), self.lit)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = (event.position() - self._origin) / self._scale
        distances = {
            edge: min(_distance(point, each) for each in _segments(edge)) for edge in self.diagram.edges
        }
        if distances and min(distances.values()) < 0.7 * _EM:
            self._choose(min(distances, key=distances.__getitem__))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := _STEPS.get(Qt.Key(event.key()))) and (solid := self._solid()):
            self._choose(solid[max(self._place + step, -1) % len(solid)])
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def _solid(self) -> list[Edge]:
        return sorted(
            (each for each in self.diagram.edges if not each.dashed),
            key=lambda each: (each.erc, each.points[-1]),
        )

    def _choose(self, edge: Edge) -> None:
        self._place = self._place if edge.dashed else self._solid().index(edge)
        self.light(edge.erc, edge.below)
        self.edge_chosen.emit(edge)


class Diagram(QWidget):
    """The view, with a key to it and a way to save it."""

    def __init__(self) -> None:
        super().__init__()
        self.view, self.key = HasseView(), Label(faint=True)
        self.save_button = tool_button(
            "Save Picture…",
            "As PDF, SVG or PNG",
            lambda: save_picture(self, "Hasse diagram", self.view.picture()),
        )
        foot = QHBoxLayout()
        foot.addWidget(self.key, 1)
        foot.addWidget(self.save_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.view, 1)
        layout.addLayout(foot)

    def show_drawn(self, drawn: Drawn | None, constraints: Sequence[Constraint]) -> None:
        skeletal: Sequence[Erc] = drawn.skeletal if drawn else ()
        diagram = drawn.diagram if drawn else None
        self.view.show_diagram(
            diagram or _NOTHING, wording.conditions(skeletal, constraints) if drawn else ""
        )
        self.save_button.setEnabled(diagram is not None)
        if drawn and not diagram:
            self.key.setText(f"Not drawn: it would have more than {MOST_LINES} lines.")
        else:
            self.key.setText(wording.diagram_key(skeletal))
