"""Paints a tree, on the stage or on paper."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from workbench.core.parsifal.parser.trees import Tree
from workbench.gui import theme
from workbench.gui.widgets.pictures import Picture
from workbench.render.nearest import is_marked
from workbench.render.tree import WORD_DROP, Layout, label_text, layout, word_text

LABEL, OPEN, CURRENT, MARKED, WORD, SILENT = range(6)


class Pose(NamedTuple):
    """A label or a word, centred on a point."""

    text: str
    look: int
    x: float
    y: float
    scale: float = 1
    opacity: float = 1
    in_tree: bool = True


def label_look(node: Tree) -> int:
    return MARKED if is_marked(node) else LABEL


class TreePainter:
    def __init__(self, base: QFont) -> None:
        self._fonts = theme.symbol_font(base, 1.1), theme.form_font(base, 1.15)
        for font in self._fonts:
            font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # Hinted text scales unevenly.
        self._metrics = [QFontMetricsF(each) for each in self._fonts]
        self._widths: dict[tuple[str, bool], float] = {}
        self.line = self._metrics[0].height()
        self.row = self.line * 1.85

    def width(self, text: str, *, word: bool) -> float:
        if (width := self._widths.get((text, word))) is None:
            width = self._widths[text, word] = self._metrics[word].horizontalAdvance(text)
        return width

    def layout(self, tree: Tree) -> Layout:
        def width_of(node: Tree) -> float:
            return max(self.width(label_text(node), word=False), self.width(word_text(node), word=True))

        return layout(tree, width_of, self.line * 0.85)

    def size(self, laid: Layout) -> QSizeF:
        """With margins. The layout's origin is then at `self.origin`."""
        return QSizeF(laid.width + 2 * self.origin.x(), laid.depth * self.row + 2 * self.origin.y())

    @property
    def origin(self) -> QPointF:
        return QPointF(self.line * 0.6, self.line * 0.75)

    def text(self, painter: QPainter, colours: theme.Colours, pose: Pose) -> None:
        word = pose.look >= WORD
        width = self.width(pose.text, word=word)
        painter.save()
        painter.translate(pose.x, pose.y)
        painter.scale(pose.scale, pose.scale)
        painter.setOpacity(pose.opacity)
        if wash := {OPEN: colours.accent_wash, CURRENT: colours.accent, MARKED: colours.bad_wash}.get(
            pose.look
        ):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(wash)
            painter.drawRoundedRect(QRectF(-width / 2 - 5, -self.line / 2, width + 10, self.line), 5, 5)
        inks = (colours.ink, colours.accent, colours.paper, colours.bad, colours.ink, colours.accent)
        painter.setPen(inks[pose.look])
        painter.setFont(self._fonts[word])
        painter.drawText(QPointF(-width / 2, self._metrics[word].capHeight() / 2), pose.text)
        painter.restore()

    def branch(
        self, painter: QPainter, colour: QColor, parent: Pose, child: Pose, loose: bool = False
    ) -> None:
        painter.setPen(
            QPen(colour, 1.2 * parent.scale, Qt.PenStyle.DotLine if loose else Qt.PenStyle.SolidLine)
        )
        painter.drawLine(
            QPointF(parent.x, parent.y + self.line * 0.48 * parent.scale),
            QPointF(child.x, child.y - self.line * 0.5 * child.scale),
        )

    def arrow(self, painter: QPainter, colour: QColor, trace: Pose, target: Pose, floor: float) -> None:
        unit = self.line * trace.scale
        start, end = QPointF(trace.x, trace.y + unit * 0.7), QPointF(target.x, target.y + unit * 0.7)
        bend = min(unit * 0.5, max(0, floor - max(start.y(), end.y())))
        turn = bend if end.x() > start.x() else -bend
        path = QPainterPath(start)
        path.lineTo(start.x(), floor - bend)
        path.quadTo(start.x(), floor, start.x() + turn, floor)
        path.lineTo(end.x() - turn, floor)
        path.quadTo(end.x(), floor, end.x(), floor - bend)
        path.lineTo(end + QPointF(0, unit * 0.3))
        painter.strokePath(path, QPen(colour, 1.3 * trace.scale))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawPolygon([end, end + QPointF(-0.2, 0.42) * unit, end + QPointF(0.2, 0.42) * unit])


def tree_picture(tree: Tree) -> Picture:
    """The tree in black on white, but for any marked nodes."""
    pen = TreePainter(theme.base_font())
    laid, origin = pen.layout(tree), pen.origin
    labels = {
        identity: Pose(
            label_text(place.node),
            label_look(place.node),
            origin.x() + place.x,
            origin.y() + place.row * pen.row,
        )
        for identity, place in laid.places.items()
    }
    words = {
        identity: Pose(
            word_text(place.node), WORD, labels[identity].x, labels[identity].y + WORD_DROP * pen.row
        )
        for identity, place in laid.places.items()
        if place.node.word
    }

    def paint(painter: QPainter) -> None:
        ink = theme.LIGHT.ink
        for identity, place in laid.places.items():
            if place.parent is not None:
                pen.branch(painter, ink, labels[place.parent], labels[identity])
        for pose in (*labels.values(), *words.values()):
            pen.text(painter, theme.LIGHT, pose)
        for arrow in laid.arrows:
            pen.arrow(
                painter, ink, words[arrow.trace], words[arrow.target], origin.y() + arrow.floor * pen.row
            )

    return Picture(pen.size(laid), paint)
