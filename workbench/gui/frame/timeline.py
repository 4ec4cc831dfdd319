"""The timeline: a slider over a run's steps, with a tick wherever something was learned."""

from bisect import bisect_left

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QSlider

from workbench.gui import theme
from workbench.project.session import Run

_MARGIN = 9
_CLOSEST_TICKS = 2  # pixels; any closer, they would only blur into one


class Timeline(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName("Timeline")
        self.setToolTip("Drag to move through the run. A tick marks a step where something was learned.")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.ticks: list[int] = []
        self._run: Run | None = None
        self._counted = 0

    def sizeHint(self) -> QSize:
        return QSize(120, 28)

    def show_run(self, run: Run | None) -> None:
        if run is not self._run:
            self._run, self.ticks, self._counted = run, [], 0
        steps = run.steps if run else []
        fresh = range(self._counted, len(steps))
        self.ticks += [place + 1 for place in fresh if steps[place].informative]
        self._counted = len(steps)
        self.blockSignals(True)
        self.setRange(0, len(steps))
        self.setPageStep(max(1, len(steps) // 10))
        self.setValue(run.position if run else 0)
        self.blockSignals(False)
        self.update()

    def x_of(self, position: float) -> float:
        return _MARGIN + (self.width() - 2 * _MARGIN) * position / max(1, self.maximum())

    def _position_at(self, x: float) -> float:
        return (x - _MARGIN) * self.maximum() / max(1, self.width() - 2 * _MARGIN)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setValue(round(self._position_at(event.position().x())))

    mouseMoveEvent = mousePressEvent

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, painter, middle = theme.colours(), QPainter(self), self.height() / 2
        strong = colours.accent if self.isEnabled() else colours.rule
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        here = self.x_of(self.value())
        painter.fillRect(QRectF(_MARGIN, middle - 2, self.width() - 2 * _MARGIN, 4), colours.rule)
        painter.fillRect(QRectF(_MARGIN, middle - 2, here - _MARGIN, 4), strong)
        lines, index = [], 0
        while index < len(self.ticks):
            x = self.x_of(self.ticks[index])
            lines.append(QLineF(x, middle - 9, x, middle - 3))
            index = bisect_left(self.ticks, self._position_at(x + _CLOSEST_TICKS), index + 1)
        painter.setPen(QPen(colours.ink if self.isEnabled() else colours.rule, 1))
        painter.drawLines(lines)
        painter.setPen(QPen(strong, 2))
        painter.setBrush(strong if self.hasFocus() else colours.paper)
        painter.drawEllipse(QPointF(here, middle), 6, 6)
