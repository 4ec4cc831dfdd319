"""Success against cost, and the ages at which constructions are mastered. Both have a ratio scale across."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from workbench.gui import theme
from workbench.gui.widgets.pictures import Picture
from workbench.gui.widgets.plot_painter import DASHES
from workbench.project.sweep.results import COSTS, Condition, cost

ENVELOPE = "envelope"
_MOST_POINTS = 400
_SAMPLE = 26  # pixels of each curve that the legend shows


class _Canvas:
    def __init__(self, painter: QPainter, size: QSizeF, font: QFont, colours: theme.Colours) -> None:
        self.painter, self.colours, self.metrics = painter, colours, QFontMetricsF(font)
        self.line = self.metrics.height()
        self.box = QRectF(0, self.line, size.width() - self.line, size.height() - 3.4 * self.line)
        self.low = self.high = 1.0
        painter.setFont(font)

    def write(self, x: float, y: float, text: str, anchor: float = 0) -> None:
        """`anchor` is 0 for text that starts at x, and 1 for text that ends there."""
        self.painter.setPen(self.colours.ink)
        left = x - anchor * self.metrics.horizontalAdvance(text)
        self.painter.drawText(QPointF(left, y + self.metrics.capHeight() / 2), text)

    def pen(self, place: int) -> QPen:
        series = self.colours.series
        return QPen(series[place % len(series)], 2, DASHES[place % len(DASHES)])

    def x(self, value: float) -> float:
        along = math.log(max(value, self.low) / self.low) / math.log(self.high / self.low)
        return self.box.left() + along * self.box.width()

    def legend(self, names: Sequence[str]) -> None:
        """In rows along the top, which push the plot down."""
        x, y = self.line / 2, self.line * 0.7
        for place, name in enumerate(names):
            width = _SAMPLE + self.metrics.horizontalAdvance(name) + 1.5 * self.line
            if x > self.line and x + width > self.box.right() + 2 * self.line:
                x, y = self.line / 2, y + self.line
            self.painter.setPen(self.pen(place))
            self.painter.drawLine(QLineF(x, y, x + _SAMPLE, y))
            self.write(x + _SAMPLE + 5, y, name)
            x += width
        self.box.setTop(min(y + self.line * 1.1, self.box.bottom() - self.line))

    def across(self, values: Sequence[float], label: str, *, above: bool = False) -> None:
        """The scale goes above a plot that is tall enough to scroll."""
        positive = [each for each in values if each > 0] or [1]
        lowest = math.floor(math.log10(min(positive)))
        ticks = [digit * 10.0**power for power in range(lowest, lowest + 16) for digit in (1, 2, 5)]
        self.low = max(each for each in ticks if each <= min(positive) * 1.000001)
        self.high = next(each for each in ticks if each > max(positive))
        if above:
            self.box.translate(0, 1.9 * self.line)
        edge, away = (self.box.top(), -self.line) if above else (self.box.bottom(), self.line)
        crowded = (
            math.log10(self.high / self.low) * 3 * self.metrics.horizontalAdvance("0,000") > self.box.width()
        )
        for tick in ticks[:: 3 if crowded else 1]:
            if self.low <= tick <= self.high:
                self.painter.setPen(self.colours.shade)
                self.painter.drawLine(QLineF(self.x(tick), self.box.top(), self.x(tick), self.box.bottom()))
                self.write(
                    self.x(tick), edge + away * 0.7, f"{tick:,.10g}", 0.8 if tick == self.high else 0.5
                )
        self.write(self.box.center().x(), edge + away * 1.7, label, 0.5)


def _paint_success(canvas: _Canvas, conditions: Sequence[Condition], kind: str) -> None:
    box, painter = canvas.box, canvas.painter
    canvas.legend([f"{each.name}: {each.total('learned'):,} of {len(each.results):,}" for each in conditions])
    box.setLeft(canvas.metrics.horizontalAdvance("100%") + 1.9 * canvas.line)
    costs = [cost(one, kind) for each in conditions for one in each.results if one.record["learned"]]
    canvas.across(costs, f"{COSTS[kind]} allowed")
    for share in (0, 0.5, 1):
        y = box.bottom() - share * box.height()
        painter.setPen(canvas.colours.rule)
        painter.drawLine(QLineF(box.left(), y, box.right(), y))
        canvas.write(box.left() - 4, y, f"{share:.0%}", 1)
    painter.save()
    painter.translate(canvas.line * 0.8, box.center().y())
    painter.rotate(-90)
    canvas.write(0, 0, "Runs learned", 0.5)
    painter.restore()
    for place, condition in enumerate(conditions):
        corners = list(zip(*condition.success_by_cost(kind), strict=True))
        points = [box.bottomLeft()]
        stride = 1 + len(corners) // _MOST_POINTS
        # Thinning starts from the end, so that the curve always reaches its final height.
        for spent, share in reversed(corners[::-stride]):
            points += [
                QPointF(canvas.x(spent), points[-1].y()),
                QPointF(canvas.x(spent), box.bottom() - share * box.height()),
            ]
        painter.setPen(canvas.pen(place))
        painter.drawPolyline([*points, QPointF(box.right(), points[-1].y())])


def _constructions(conditions: Sequence[Condition]) -> list[str]:
    return list(dict.fromkeys(span.construction for each in conditions for span in each.envelope()))


def _paint_envelope(canvas: _Canvas, conditions: Sequence[Condition]) -> None:
    box, painter, names = canvas.box, canvas.painter, _constructions(conditions)
    if not names:
        canvas.write(
            box.center().x(),
            box.center().y(),
            "Add test sentences, labelled by construction, to see this plot.",
            0.5,
        )
        return
    canvas.legend(
        [f"{each.name}: earliest, median ● and latest of {len(each.results):,} orders" for each in conditions]
    )
    widest = min(max(map(canvas.metrics.horizontalAdvance, names)), box.width() / 3)
    box.setLeft(widest + canvas.line)
    box.setRight(box.right() - canvas.metrics.horizontalAdvance("in 00 of 00"))
    envelopes = [each.envelope() for each in conditions]
    canvas.across(
        [
            age or 1
            for each in envelopes
            for span in each
            for age in (span.earliest, span.median, span.latest)
        ],
        "Sentences heard when first mastered",
        above=True,
    )
    height = box.height() / len(names)
    for row, name in enumerate(names):
        label = canvas.metrics.elidedText(name, Qt.TextElideMode.ElideRight, widest + 1)
        canvas.write(box.left() - canvas.line / 2, box.top() + (row + 0.5) * height, label, 1)
    for place, envelope in enumerate(envelopes):
        for name, runs, *ages in envelope:
            y = box.top() + (names.index(name) + (place + 0.5) / len(conditions)) * height
            if runs < (total := len(conditions[place].results)):
                canvas.write(box.right() + 6, y, f"in {runs} of {total}" if runs else "never")
            if runs:
                earliest, middle, latest = (canvas.x(age or 1) for age in ages)
                painter.setPen(canvas.pen(place))
                painter.setBrush(canvas.pen(place).color())
                painter.drawLine(QLineF(earliest, y, latest, y))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.drawEllipse(QPointF(middle, y), 4, 4)


class ExperimentPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.conditions: Sequence[Condition] = ()
        self.kind = "updates"  # a cost, or ENVELOPE

    def show_conditions(self, conditions: Sequence[Condition], kind: str) -> None:
        self.conditions, self.kind = conditions, kind
        rows = len(_constructions(conditions)) * len(conditions) if kind == ENVELOPE else 4
        self.setMinimumHeight(self.fontMetrics().height() * (rows + 5 + len(conditions) // 2))
        self.setAccessibleName(
            "Plot: " + ("developmental envelope" if kind == ENVELOPE else "success against cost")
        )
        self.setAccessibleDescription(" ".join(f"{each.name}: {each.verdict}." for each in conditions))
        self.update()

    def _paint(self, painter: QPainter, size: QSizeF, colours: theme.Colours) -> None:
        canvas = _Canvas(painter, size, self.font(), colours)
        if self.kind == ENVELOPE:
            _paint_envelope(canvas, self.conditions)
        else:
            _paint_success(canvas, self.conditions, self.kind)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), theme.colours().paper)
            self._paint(painter, QSizeF(self.size()), theme.colours())

    def picture(self) -> Picture:
        size = QSizeF(760, max(360, self.minimumHeight()))
        return Picture(size, lambda painter: self._paint(painter, size, theme.LIGHT))
