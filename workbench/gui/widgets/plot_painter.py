"""Painting a figure of points and intervals, for the screen and for paper alike."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from workbench.gui import theme
from workbench.gui.widgets.pictures import Picture
from workbench.render.plot import Line, Mark, Plot

_ALIGN = Qt.AlignmentFlag
DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
_MOST_NAMES, _MOST_TRIED = 14, 60  # of points, since more names would hide them
_CROWD = 200  # With so many points, each is drawn smaller.
_OPACITY = 150  # out of 255, so that the points of a scatter plot show through one another
_FOR_LABELS = 0.45  # the most of the width that the labels of y take
# These are in lines of text.
_RADIUS, _SAMPLE, _ROW = 0.26, 1.8, 1.3
_PAPER_WIDTH, _PAPER_HEIGHT = 26, 18
_MARGINS, _UPPER_AXIS = 4, 2  # above and below the rows
_FEW_ROWS = 10  # Under any more, the axis may be scrolled out of sight, and so is repeated above them.


def _upper_axis(plot: Plot) -> int:
    return _UPPER_AXIS if plot.rows and len(plot.y.ticks) > _FEW_ROWS else 0


def margins(plot: Plot) -> int:
    """Count the lines of text that a figure of rows needs besides them."""
    return _MARGINS + _upper_axis(plot)


class PlotPainter:
    def __init__(self, plot: Plot, size: QSizeF, font: QFont) -> None:
        self._plot, self._font, self._metrics = plot, font, QFontMetricsF(font)
        self._line = line = self._metrics.height()
        self._labels = min(
            max(self._width(text) for _, text in plot.y.ticks or [(0, "")]), _FOR_LABELS * size.width()
        )
        left = self._labels + (2 if plot.y.label else 0.8) * line
        self._legend = self._placed_legend(size.width())
        top = max((corner.y() for corner, _ in self._legend), default=0) + (0.9 + _upper_axis(plot)) * line
        self.frame = frame = QRectF(
            QPointF(left, top), QPointF(size.width() - 1.3 * line, size.height() - 2.9 * line)
        )
        if plot.square:
            side, centre = max(line, min(frame.width(), frame.height())), frame.center()
            frame.setSize(QSizeF(side, side))
            frame.moveCenter(centre)

    def _width(self, text: str) -> float:
        return self._metrics.horizontalAdvance(text)

    def _placed_legend(self, width: float) -> list[tuple[QPointF, Line]]:
        named = [each for each in self._plot.lines if each.name]
        placed, x, y = list[tuple[QPointF, Line]](), self._line / 2, 0.7 * self._line
        for each in named if named[1:] else ():
            room = (_SAMPLE + 1.3) * self._line + self._width(each.name)
            if placed and x + room > width:
                x, y = self._line / 2, y + self._line
            placed.append((QPointF(x, y), each))
            x += room
        return placed

    def place(self, x: float, y: float) -> QPointF:
        """A value beyond an axis is put at its end."""
        axes = zip((x, y), (self._plot.x, self._plot.y), strict=True)
        across, up = (min(1, max(0, (at - axis.low) / (axis.high - axis.low))) for at, axis in axes)
        return self.frame.bottomLeft() + QPointF(across * self.frame.width(), -up * self.frame.height())

    def radius(self, mark: Mark) -> float:
        return mark.size * _RADIUS * self._line * (1 if len(self._plot.marks) < _CROWD else 0.6)

    def paint(self, painter: QPainter, colours: theme.Colours) -> None:
        painter.setFont(self._font)
        self._paint_axes(painter, colours)
        for each in self._plot.lines:
            painter.setPen(_pen(each, colours))
            painter.drawPolyline([self.place(*point) for point in each.points])
        for corner, each in self._legend:
            painter.setPen(_pen(each, colours))
            painter.drawLine(corner, end := corner + QPointF(_SAMPLE * self._line, 0))
            self._write(painter, colours.ink, end + QPointF(self._line / 3, 0), each.name, 0)
        for mark in self._plot.marks:
            self._paint_interval(painter, mark, colours)
        for mark in (each for each in self._plot.marks if each.size):
            colour = colours.series[mark.series % len(colours.series)]
            fill = QColor(colours.paper if mark.hollow else colour)
            fill.setAlpha(_OPACITY if self._plot.square else 255)
            painter.setPen(QPen(colour, 1.2 if mark.hollow else 0.6))
            painter.setBrush(fill)
            painter.drawEllipse(self.place(mark.x, mark.y), self.radius(mark), self.radius(mark))
        self._paint_names(painter, colours)

    def _write(self, painter: QPainter, ink: QColor, at: QPointF, text: str, anchor: float) -> None:
        """`anchor` is 0 for text that starts at the point, and 1 for text that ends there."""
        painter.setPen(ink)
        painter.drawText(at + QPointF(-anchor * self._width(text), self._metrics.capHeight() / 2), text)

    def _paint_axes(self, painter: QPainter, colours: theme.Colours) -> None:
        plot, frame, line = self._plot, self.frame, self._line
        free = -frame.width()  # A label that began left of this would run into the one before.
        # Each edge that carries the x axis is paired with a step of one line away from the frame.
        edges = [(frame.bottom(), line), *([(frame.top(), -line)] if _upper_axis(plot) else [])]
        for value, text in plot.x.ticks:
            x = self.place(value, 0).x()
            painter.setPen(colours.shade)
            painter.drawLine(QLineF(x, frame.top(), x, frame.bottom()))
            if x - self._width(text) / 2 > free:
                for edge, out in edges:
                    self._write(painter, colours.faint, QPointF(x, edge + 0.8 * out), text, 0.5)
                free = x + self._width(text) / 2 + line / 2
        last = -frame.height()
        for value, text in plot.y.ticks:
            y = self.place(0, value).y()
            painter.setPen(colours.shade)
            painter.drawLine(QLineF(frame.left(), y, frame.right(), y))
            if abs(y - last) > 0.8 * line:
                last = y
                shown = self._metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, self._labels + 1)
                ink = colours.ink if plot.rows else colours.faint
                self._write(painter, ink, QPointF(frame.left() - 0.5 * line, y), shown, 1)
        painter.setPen(colours.rule)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(frame)
        for edge, out in edges:
            self._write(painter, colours.ink, QPointF(frame.center().x(), edge + 2 * out), plot.x.label, 0.5)
        painter.save()
        painter.translate(frame.left() - self._labels - 1.3 * line, frame.center().y())
        painter.rotate(-90)
        self._write(painter, colours.ink, QPointF(), plot.y.label, 0.5)
        painter.restore()

    def _paint_interval(self, painter: QPainter, mark: Mark, colours: theme.Colours) -> None:
        colour = QColor(colours.series[mark.series % len(colours.series)])
        if self._plot.square:  # The longest intervals are those of the smallest points, which matter least.
            colour.setAlpha(min(_OPACITY, round(_OPACITY * mark.size / 2.5)))
        painter.setPen(QPen(colour, 1.4))
        if mark.up:
            painter.drawLine(*(self.place(mark.x, each) for each in mark.up))
        if mark.across:
            start, end = (self.place(each, mark.y) for each in mark.across)
            painter.drawLine(start, end)
            if mark.across[1] > self._plot.x.high:  # An arrow says that it goes on.
                barb = self._line / 4
                painter.drawPolyline([end + QPointF(-barb, -barb), end, end + QPointF(-barb, barb)])

    def _paint_names(self, painter: QPainter, colours: theme.Colours) -> None:
        """Name the earliest points, wherever a name would cover no other name and none of those points."""
        plot, line = self._plot, self._line
        corner = self.frame.topLeft() + QPointF(line / 2, line)
        self._write(painter, colours.ink, corner, plot.remark, 0)
        for mark in (each for each in plot.marks if not each.size):
            if self.frame.height() > 0.8 * line * len(plot.y.ticks):
                self._write(
                    painter, colours.faint, self.place(mark.x, mark.y) + QPointF(line / 3, 0), mark.name, 0
                )
        points = [(each, self.place(each.x, each.y)) for each in plot.marks[:_MOST_TRIED] if each.size]
        taken = [QRectF(corner.x(), corner.y() - line / 2, self._width(plot.remark), line)]
        taken += [QRectF(at, at).adjusted(-(r := self.radius(each)), -r, r, r) for each, at in points]
        painter.setFont(font := theme.form_font(self._font, 0.75))
        painter.setPen(colours.ink)
        metrics, named = QFontMetricsF(font), 0
        for mark, at in (each for each in points if each[0].name):
            width, gap = metrics.horizontalAdvance(mark.name), self.radius(mark) + 3
            boxes = (
                QRectF(x, at.y() - 0.4 * line, width, 0.8 * line)
                for x in (at.x() + gap, at.x() - gap - width)
            )
            free = (box for box in boxes if self.frame.contains(box) and not any(map(box.intersects, taken)))
            if named < _MOST_NAMES and (box := next(free, None)):
                painter.drawText(box, _ALIGN.AlignCenter | Qt.TextFlag.TextDontClip, mark.name)
                taken.append(box)
                named += 1


def _pen(line: Line, colours: theme.Colours) -> QPen:
    if line.series is None:
        return QPen(colours.faint, 1, Qt.PenStyle.DashLine)
    return QPen(colours.series[line.series % len(colours.series)], 1.6, DASHES[line.series % len(DASHES)])


def plot_picture(plot: Plot) -> Picture:
    font = theme.base_font()
    if plot.rows:
        height = _ROW * len(plot.y.ticks) + margins(plot)
    else:
        height = _PAPER_WIDTH - 2 if plot.square else _PAPER_HEIGHT
    metrics = QFontMetricsF(font)
    labels = max((metrics.horizontalAdvance(text) for _, text in plot.y.ticks), default=0)
    size = QSizeF(max(_PAPER_WIDTH * metrics.height(), labels / _FOR_LABELS + 1), height * metrics.height())
    return Picture(size, lambda painter: PlotPainter(plot, size, font).paint(painter, theme.LIGHT))
