"""The live tableau's surface: it fits a tableau to its room, scrolls, and plays scenes."""

import math
from bisect import bisect_right

from PySide6.QtCore import QEvent, QMargins, QPointF, QRectF, QSizeF, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from workbench.gui import theme
from workbench.gui.panels.tableau.layout import Metrics, Pose
from workbench.gui.panels.tableau.painter import TableauPainter
from workbench.gui.panels.tableau.scene import Scene

_SHORTEST_SCENE_MS = 80
_LEAST_ENLARGEMENT, _LARGEST_SCALE, _LESSENING = 1.05, 1.5, 0.97
# An enlarged tableau must leave room for its rows, counted as no fewer and no more than these.
_FEWEST_ROWS, _FEWEST_ROWS_PRESENTED, _MOST_ROWS = 6, 4, 10
_SMALLEST_IN_A_CHAIN, _PRESENTED_IN_A_CHAIN = 0.8, 1.7  # scales of a tableau in a derivation
_SPARE_WIDTH = 20  # for a scroll bar
_TALLEST_HEADER = 0.45  # of the height


class Surface(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Tableau")
        self.scene: Scene | None = None
        self.comparative = False
        self.spotlit: tuple[int, int] | None = None  # as in a Pose
        self.fills = self._filled = False  # When it is presented, a tableau grows as large as will fit.
        self.chained = False  # It is one of several, and is just as tall as its rows.
        self._time = 1.0
        self.animation = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self.animation.valueChanged.connect(self._advance)

    def show_scene(self, scene: Scene, milliseconds: int = 0) -> None:
        """A new scene cuts the old one short, so that animation never delays input."""
        self.animation.stop()
        old, self.scene, self.spotlit = self.scene, scene, None
        if not old or old.after.tableau is not scene.after.tableau or not self._measured_like(old):
            self._measure()
        if scene.pair or scene.lit or not old or old.after.tableau.input != scene.after.tableau.input:
            self.verticalScrollBar().setValue(0)
        self._time = 1.0
        if milliseconds >= _SHORTEST_SCENE_MS:
            self._time = 0.0
            self.animation.setDuration(milliseconds)
            self.animation.start()
        if scene.pair and not scene.demoted:
            for constraint in scene.after.rivals(scene.pair.winner, scene.pair.loser):
                self._reveal(constraint)
        self.setAccessibleDescription(self._description(scene))
        self.viewport().update()

    def _measured_like(self, old: Scene) -> bool:
        assert self.scene
        one, other = old.after, self.scene.after
        return (one.constraints, one.figure_names, self.fills) == (
            other.constraints,
            other.figure_names,
            self._filled,
        )

    @staticmethod
    def _description(scene: Scene) -> str:
        drawing = scene.after
        columns = "".join(f"{' ≫' if each.solid else ','} {each.label}" for each in drawing.columns)[3:]
        optima = ", ".join(drawing.tableau.forms[row] for row in sorted(drawing.optimal)[:5])
        return f"{drawing.heading}: {columns}. Optimal: {optima}"

    def _advance(self, time: float) -> None:
        self._time = time
        if self.scene and self.scene.demoted:
            self._reveal(self.scene.demoted[0])
        self.viewport().update()

    def _measure(self) -> None:
        """A small tableau is enlarged, for the back of a lecture hall, and a wide one is narrowed."""
        if not self.scene:
            return
        drawing, room, self._filled = self.scene.after, self.size(), self.fills
        self.metrics = metrics = Metrics(drawing, self.font())
        rows = max(_FEWEST_ROWS_PRESENTED if self.fills else _FEWEST_ROWS, min(len(drawing.rows), _MOST_ROWS))
        across = (room.width() - _SPARE_WIDTH) / metrics.width
        # A chain repeats its headings, so it sooner has smaller letters than headings on end.
        if across < (_SMALLEST_IN_A_CHAIN if self.chained else 1):
            narrow = Metrics(drawing, self.font(), narrow=True)
            if self.chained or narrow.header_height < _TALLEST_HEADER * room.height():
                self.metrics = metrics = narrow
            across = (room.width() - _SPARE_WIDTH) / metrics.width
        down = (room.height() - 1) / (metrics.header_height + metrics.row_height * rows)
        scale, least = min(across, down, math.inf if self.fills else _LARGEST_SCALE), _LEAST_ENLARGEMENT
        if self.chained:
            scale, least = (
                min(across, _PRESENTED_IN_A_CHAIN if self.fills else 1),
                _SMALLEST_IN_A_CHAIN * _LESSENING**2,
            )
        # Fonts come in whole sizes, so the scale is tried, and lessened until the tableau does fit.
        while scale > least:
            scaled = Metrics(drawing, self.font(), scale, narrow=metrics.narrow)
            if scaled.width <= room.width() - _SPARE_WIDTH:
                self.metrics = scaled
                break
            scale *= _LESSENING
        if self.chained:
            bar = self.horizontalScrollBar().sizeHint().height() * (self.metrics.width > room.width())
            self.setFixedHeight(
                self.metrics.header_height + len(drawing.rows) * self.metrics.row_height + bar + 1
            )
        else:
            self._centre(self.scene)
        self._fit_scrollbars()

    def _centre(self, scene: Scene) -> None:
        """A presented tableau stands a little above the middle, with room under it for one more row."""
        metrics = self.metrics
        beside = max(0, self.width() - _SPARE_WIDTH - metrics.width)
        beneath = max(0, self.height() - metrics.header_height - (len(scene.rows) + 1) * metrics.row_height)
        self.setViewportMargins(QMargins(beside // 2, beneath // 3, 0, 0) if self.fills else QMargins())

    def _fit_scrollbars(self) -> None:
        if self.scene:
            metrics, room = self.metrics, self.viewport().size()
            height = metrics.header_height + len(self.scene.rows) * metrics.row_height
            bars = (
                (self.horizontalScrollBar(), metrics.width, room.width()),
                (self.verticalScrollBar(), height, room.height()),
            )
            for bar, whole, page in bars:
                bar.setRange(0, max(0, whole - page))
                bar.setPageStep(page // 2)
                bar.setSingleStep(metrics.row_height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._measure()
        super().changeEvent(event)

    @property
    def _scroll(self) -> QPointF:
        return QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    def pose(self) -> Pose:
        """What is on the screen now."""
        assert self.scene
        first = self.verticalScrollBar().value() // self.metrics.row_height
        places = range(first, first + self.viewport().height() // self.metrics.row_height + 1)
        pose = self.scene.pose(self._time, self.metrics, places)
        pose.spotlit = self.spotlit
        if self.comparative:
            pose.compared = pose.drawing.winner if pose.winner is None else pose.winner
        return pose

    def column_rect(self, constraint: int) -> QRectF:
        """A constraint's heading, in the viewport."""
        assert self.scene
        left = self.scene.pose(self._time, self.metrics, range(0)).lefts[constraint] - self._scroll.x()
        return QRectF(left, 0, self.metrics.widths[constraint], self.metrics.header_height)

    def row_rect(self, place: int) -> QRectF:
        """A candidate's name, in the viewport."""
        top = self.metrics.header_height + place * self.metrics.row_height - self._scroll.y()
        return QRectF(0, top, self.metrics.stub_width, self.metrics.row_height)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colours.paper)
            if self.scene:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint(painter, colours)

    def _paint(self, painter: QPainter, colours: theme.Colours) -> None:
        room = QSizeF(self.viewport().size())
        TableauPainter(painter, self.pose(), self.metrics, colours).paint(room, self._scroll)

    def _column_at(self, x: float) -> int:
        """The place, from the left, of the column nearest to a point in the viewport."""
        assert self.scene
        order = [each.constraint for each in self.scene.after.columns]
        lefts = self.metrics.lefts(order)
        return max(0, bisect_right(order, x + self._scroll.x(), key=lefts.__getitem__) - 1)

    def _heading_at(self, point: QPointF) -> int | None:
        if not self.scene or not self.scene.after.columns or point.y() > self.metrics.header_height:
            return None
        inside = self.metrics.stub_width <= point.x() < self.metrics.width - self._scroll.x()
        return self.scene.after.columns[self._column_at(point.x())].constraint if inside else None

    def _cell_at(self, point: QPointF) -> tuple[int, int] | None:
        """Return the place from the top, and the constraint, of a cell whose marks can be located."""
        place, constraint = self._row_at(QPointF(0, point.y())), self._heading_at(QPointF(point.x(), 0))
        if (
            not self.scene
            or place is None
            or constraint is None
            or not self.scene.after.account(self.scene.rows[place])
        ):
            return None
        return place, constraint

    def _row_at(self, point: QPointF) -> int | None:
        if not self.scene or point.y() <= self.metrics.header_height or point.x() > self.metrics.stub_width:
            return None
        place = int(point.y() - self.metrics.header_height + self._scroll.y()) // self.metrics.row_height
        return place if place < len(self.scene.rows) else None

    def _reveal(self, constraint: int) -> None:
        rect, bar = self.column_rect(constraint), self.horizontalScrollBar()
        shift = min(0, rect.left() - self.metrics.stub_width) or max(
            0, rect.right() - self.viewport().width()
        )
        bar.setValue(bar.value() + round(shift))
