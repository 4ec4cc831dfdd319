"""The live tableau under the mouse and the keyboard: columns are reranked and losers chosen."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QToolTip

from workbench.gui import theme
from workbench.gui.panels.tableau.layout import Pose
from workbench.gui.panels.tableau.scene import Scene
from workbench.gui.panels.tableau.surface import Surface
from workbench.gui.widgets.basic import tooltip

_SHORTEST_DRAG = 6  # pixels; any less is a click
_SCROLL_EDGE = _SCROLL_STEP = 20  # pixels; a column dragged so near the edge scrolls the tableau
_BESIDE = 0.25  # A drop within this share of a column from the end of a stratum goes beside the stratum.


class _Drag(NamedTuple):
    constraint: int
    taken: float  # where, across the viewport
    now: float


class TableauView(Surface):
    # A constraint, a stratum, and whether the constraint shares that stratum or goes above it.
    column_moved = Signal(int, int, bool)
    row_chosen = Signal(int)
    cell_chosen = Signal(int, int)  # a row and a constraint
    copy_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.viewport().setMouseTracking(True)
        self.cell = (0, 0)  # the keyboard's place: a row's place from the top, and a constraint
        self._drag: _Drag | None = None

    def show_scene(self, scene: Scene, milliseconds: int = 0) -> None:
        shown = [each.constraint for each in scene.after.columns]
        nearest = min(shown, key=lambda each: abs(each - self.cell[1]), default=-1)
        self.cell = min(self.cell[0], len(scene.rows) - 1), nearest
        super().show_scene(scene, milliseconds)

    def _handle_at(self, point: QPointF) -> int | None:
        """Return the constraint whose heading is here, if it can be dragged. A word list has no ranking."""
        return self._heading_at(point) if self.scene and self.scene.after.evaluation.competes else None

    def pose(self) -> Pose:
        pose = super().pose()
        if drag := self._drag:
            pose.lefts[drag.constraint] += drag.now - drag.taken
            pose.sliding = (drag.constraint,)
        return pose

    def _paint(self, painter: QPainter, colours: theme.Colours) -> None:
        """Over the tableau goes the place where a column would drop, or else the keyboard's place."""
        super()._paint(painter, colours)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(colours.accent, 3 if self._drag else 1.5))
        if self._drag:
            painter.drawRect(self._drop(self._drag.now)[2])
        elif self.hasFocus() and self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
            place, constraint = self.cell
            for rect in (self.row_rect(place), *([self.column_rect(constraint)] if constraint >= 0 else [])):
                painter.drawRect(rect.adjusted(2, 2, -3, -3))

    def _drop(self, x: float) -> tuple[int, bool, QRectF]:
        """Return the stratum that a drop here gives, whether it is shared, and the place to outline."""
        assert self.scene
        columns, place = self.scene.after.columns, self._column_at(x)
        stratum = sum(each.solid for each in columns[: place + 1]) - 1
        rect = self.column_rect(columns[place].constraint)
        share = (x - rect.left()) / rect.width()
        above = share < _BESIDE and columns[place].solid
        below = share > 1 - _BESIDE and (place + 1 == len(columns) or columns[place + 1].solid)
        if above or below:
            line = QRectF(rect.right() if below else rect.left(), 0, 1, self.viewport().height())
            return stratum + below, False, line
        return stratum, True, rect

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.scene:
            if (constraint := self._handle_at(event.position())) is not None:
                self.animation.stop()
                self._time, self.cell = 1.0, (self.cell[0], constraint)
                self._drag = _Drag(constraint, event.position().x(), event.position().x())
            elif (place := self._row_at(event.position())) is not None:
                self.cell = place, self.cell[1]
                self.row_chosen.emit(self.scene.rows[place])
            elif cell := self._cell_at(event.position()):
                self.cell = cell
                self._spotlight()
            self.viewport().update()

    def _spotlight(self) -> None:
        """Show where the marks of the keyboard's cell fall."""
        assert self.scene
        self.spotlit = self.scene.rows[self.cell[0]], self.cell[1]
        self.cell_chosen.emit(*self.spotlit)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, shape = event.position(), Qt.CursorShape.ArrowCursor
        if self._drag:
            bar, before = self.horizontalScrollBar(), self.horizontalScrollBar().value()
            at_right = point.x() > self.viewport().width() - _SCROLL_EDGE
            at_left = point.x() < self.metrics.stub_width
            bar.setValue(before + _SCROLL_STEP * (at_right - at_left))
            self._drag = self._drag._replace(taken=self._drag.taken + before - bar.value(), now=point.x())
            self.viewport().update()
        if self._drag or self._handle_at(point) is not None:
            shape = Qt.CursorShape.ClosedHandCursor if self._drag else Qt.CursorShape.OpenHandCursor
        elif self._row_at(point) is not None or self._cell_at(point):
            shape = Qt.CursorShape.PointingHandCursor
        self.viewport().setCursor(shape)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        if drag and abs(event.position().x() - drag.taken) > _SHORTEST_DRAG:
            self.column_moved.emit(drag.constraint, *self._drop(event.position().x())[:2])
        self.viewport().update()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.scene:
            text = ""
            if (place := self._heading_at(QPointF(event.pos()))) is not None:
                constraint = self.scene.after.constraints[place]
                pattern = "" if constraint.pattern == constraint.name else constraint.pattern
                hint = "Drag to rerank." if self.scene.after.evaluation.competes else ""
                text = "\n".join(filter(None, [constraint.name, pattern, constraint.definition, hint]))
            elif (place := self._row_at(QPointF(event.pos()))) is not None:
                explained = self.scene.after.account(self.scene.rows[place])
                result = "see why it wins or loses" if explained else "make this candidate the next loser"
                text = f"Click to {result if self.scene.after.evaluation.competes else 'list its marks'}."
            elif self._cell_at(QPointF(event.pos())):
                text = "Click to see where the marks fall."
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows move about, Shift with Left or Right reranks, and Enter takes a candidate as the loser."""
        key = Qt.Key(event.key())
        down = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(key, 0)
        across = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(key, 0)
        chosen = key in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not self.scene or not self.scene.after.columns or not (down or across or chosen):
            super().keyPressEvent(event)
            return
        self.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        (place, constraint), order = self.cell, [each.constraint for each in self.scene.after.columns]
        if chosen:
            self.row_chosen.emit(self.scene.rows[place])
        elif across and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._nudge(constraint, across)
        else:
            constraint = order[max(0, min(order.index(constraint) + across, len(order) - 1))]
            self.cell = max(0, min(place + down, len(self.scene.rows) - 1)), constraint
            self._reveal(constraint)
            if self.scene.after.account(self.scene.rows[self.cell[0]]):
                self._spotlight()
            rect, bar = self.row_rect(self.cell[0]), self.verticalScrollBar()
            shift = min(0, rect.top() - self.metrics.header_height) + max(
                0, rect.bottom() - self.viewport().height()
            )
            bar.setValue(bar.value() + round(shift))
        self.viewport().update()

    def _nudge(self, constraint: int, across: int) -> None:
        """Out of a shared stratum into one of its own, or out of its own into the next."""
        assert self.scene
        strata = self.scene.after.strata
        stratum = next(place for place, members in enumerate(strata) if constraint in members)
        if len(strata[stratum]) > 1:
            self.column_moved.emit(constraint, stratum + (across > 0), False)
        elif 0 <= stratum + across < len(strata):
            self.column_moved.emit(constraint, stratum + across, True)

    def copy(self) -> None:
        self.copy_wanted.emit()
