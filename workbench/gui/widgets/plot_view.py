"""A figure whose points can be pointed at and picked."""

from PySide6.QtCore import QEvent, QPointF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QMenu, QToolTip, QWidget

from workbench.gui import theme
from workbench.gui.widgets.basic import tooltip
from workbench.gui.widgets.pictures import save_picture
from workbench.gui.widgets.plot_painter import PlotPainter, margins, plot_picture
from workbench.render.plot import Mark, Plot

_SMALLEST = QSize(150, 100)


class PlotView(QWidget):
    picked = Signal(int)  # the row of the table that goes with a point

    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name)
        self.plot: Plot | None = None
        self._chosen = -1
        self.setMinimumSize(_SMALLEST)

    def sizeHint(self) -> QSize:
        return QSize(340, 340)

    def show_plot(self, plot: Plot | None, description: str) -> None:
        self.plot = plot
        self.setAccessibleDescription(description)
        lines = len(plot.y.ticks) + margins(plot) if plot and plot.rows else 0
        self.setMinimumHeight(max(_SMALLEST.height(), lines * self.fontMetrics().height()))
        self.update()

    def show_chosen(self, row: int) -> None:
        self._chosen = row
        self.update()

    def add_actions(self, menu: QMenu) -> None:
        """Add the commands that export the figure."""
        if plot := self.plot:
            menu.addAction("&Plot as Picture…", lambda: save_picture(self, plot.title, plot_picture(plot)))
            menu.addAction("Copy P&lot", lambda: plot_picture(plot).copy())

    def _painter(self) -> PlotPainter:
        assert self.plot
        return PlotPainter(self.plot, QSizeF(self.size()), self.font())

    def position(self, mark: Mark) -> QPointF:
        return self._painter().place(mark.x, mark.y)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.paper)
            if not self.plot:
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            (drawing := self._painter()).paint(painter, colours)
            painter.setPen(QPen(colours.series[1], 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for mark in (each for each in self.plot.marks if each.row == self._chosen and each.size):
                radius = drawing.radius(mark) + self.fontMetrics().height() / 4
                painter.drawEllipse(drawing.place(mark.x, mark.y), radius, radius)

    def _near(self, point: QPointF) -> Mark | None:
        if not self.plot or not self.plot.marks:
            return None
        drawing = self._painter()

        def distance(mark: Mark) -> float:
            return (drawing.place(mark.x, mark.y) - point).manhattanLength()

        nearest = min(self.plot.marks, key=distance)
        return nearest if distance(nearest) < self.fontMetrics().height() else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if mark := self._near(event.position()):
            self.picked.emit(mark.row)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (near := self._near(QPointF(event.pos()))):
            QToolTip.showText(event.globalPos(), tooltip(near.tip), self)
            return True
        return super().event(event)
