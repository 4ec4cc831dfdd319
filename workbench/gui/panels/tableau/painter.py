"""Paints a tableau as the book draws it, for the screen and for pictures."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from workbench.core.wording import with_minus
from workbench.gui import theme
from workbench.gui.panels.tableau.forms import paint_form
from workbench.gui.panels.tableau.layout import Metrics, Pose
from workbench.gui.widgets import small_capitals
from workbench.gui.widgets.pictures import Picture
from workbench.render.tableau import USUAL_VIEW, Cell, Drawing, View

_CENTRED = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextDontClip.value
_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value | Qt.TextFlag.TextDontClip.value
_MARK = "∗"  # An ordinary asterisk sits too high to be circled or struck out.


class TableauPainter:
    """Paints one frame. The header and the candidates' column stay put; the marks move by `scroll`."""

    def __init__(self, painter: QPainter, pose: Pose, metrics: Metrics, colours: theme.Colours) -> None:
        self.painter, self.pose, self.metrics, self.colours = painter, pose, metrics, colours
        self.drawing = pose.drawing

    def paint(self, size: QSizeF, scroll: QPointF) -> None:
        metrics, pose, painter = self.metrics, self.pose, self.painter
        self.top = metrics.header_height - scroll.y()
        self.bottom = min(self.top + pose.height, size.height())
        self.right = min(metrics.width - scroll.x(), size.width())
        self.lefts = [left - scroll.x() for left in pose.lefts]
        shown = [
            each
            for each in self.drawing.columns
            if metrics.stub_width - metrics.widths[each.constraint]
            < self.lefts[each.constraint]
            < size.width()
        ]
        resting = [each.constraint for each in shown if each.constraint not in pose.sliding]
        for row, y in pose.rows:
            # Each row is finished before the next is begun, so that a moving row hides what it passes over.
            self._ground(row, self.top + y)
            self._marks(row, y, resting)
        painter.fillRect(QRectF(0, 0, self.right, metrics.header_height), self.colours.paper)
        for column in shown:
            if column.constraint not in pose.sliding:
                self._heading(column.constraint, column.label, column.weight)
                self._rule(self.lefts[column.constraint], solid=column.solid and pose.settled)
        for column in shown:
            if column.constraint in pose.sliding:
                self._lifted(column.constraint)
                self._heading(column.constraint, column.label, column.weight)
        self._stub()
        self._frame()

    def _wash(self, row: int) -> QColor:
        colours, pose = self.colours, self.pose
        if row in (pose.winner, pose.loser):
            return colours.good_wash if row == pose.winner else colours.bad_wash
        return colours.accent_wash if row in pose.lit else colours.paper

    def _ground(self, row: int, y: float) -> None:
        height = self.metrics.row_height
        self.painter.fillRect(QRectF(0, y, self.right, height), self._wash(row))
        shaded = self.drawing.first_shaded(row)
        has_marks = self.pose.compared is None or self.metrics.view.combination
        if shaded is not None and self.pose.settled and has_marks:
            shade = QColor(self.colours.faint)
            shade.setAlpha(48)
            self.painter.fillRect(
                QRectF(self.lefts[shaded], y, max(0, self.right - self.lefts[shaded]), height), shade
            )
        self.painter.fillRect(QRectF(0, y + height - 1, self.right, 1), self.colours.rule)

    def _text(self, rect: QRectF, text: str, font: QFont, colour: QColor, flags: int = _CENTRED) -> None:
        self.painter.setFont(font)
        self.painter.setPen(colour)
        self.painter.drawText(rect, flags, text)

    def _marks(self, row: int, y: float, constraints: Sequence[int]) -> None:
        metrics, compared = self.metrics, self.pose.compared
        marks = self.drawing.tableau.violations[row].tolist()
        as_letters = compared is not None and compared != row
        for constraint in constraints if as_letters else filter(marks.__getitem__, constraints):
            rect = QRectF(
                self.lefts[constraint], self.top + y, metrics.widths[constraint], metrics.row_height
            )
            letter = (
                self.drawing.letter(compared, row, constraint) if compared is not None and as_letters else ""
            )
            if letter and not metrics.view.combination:
                self._letter(rect, letter)
                continue
            if (row, constraint) == self.pose.spotlit:
                self.painter.fillRect(rect.adjusted(2, 1, -1, -2), self.colours.bad_wash)
            if marks[constraint]:
                self._cell(rect.adjusted(0, 0, -metrics.verdict_width, 0), row, constraint)
            if letter in ("W", "L"):
                self._letter(rect.adjusted(rect.width() - 1.5 * metrics.verdict_width, 0, 0, 0), letter)

    def _letter(self, rect: QRectF, letter: str) -> None:
        colour = {"W": self.colours.good, "L": self.colours.bad, "e": self.colours.faint}[letter]
        self._text(rect, letter, self.metrics.label_font if letter == "e" else self.metrics.bold_font, colour)

    def _cell(self, rect: QRectF, row: int, constraint: int) -> None:
        cell, pose = self.drawing.cell(row, constraint), self.pose
        cell = cell if pose.settled else cell._replace(fatal=0)
        shared = 0.0
        if pose.winner is not None and pose.loser is not None and row in (pose.winner, pose.loser):
            shared = self.drawing.shared(pose.winner, pose.loser, constraint)
        circled = pose.circled if row == pose.winner and pose.loser is not None else 0
        if cell.numeric:
            self._text(rect, with_minus(cell.text), self.metrics.label_font, self.colours.ink)
            self._adorn(
                rect.center(), 0.75, pose.struck * (shared == cell.marks), circled * (cell.marks > shared)
            )
        else:
            self._asterisks(rect, cell, int(shared), circled)

    def _asterisks(self, rect: QRectF, cell: Cell, shared: int, circled: float) -> None:
        metrics, colours = self.metrics, self.colours
        bang = 0.45 * metrics.em
        step = min(
            metrics.mark_width, (rect.width() - bang * bool(cell.fatal) - 0.4 * metrics.em) / cell.marks
        )
        x = rect.center().x() - (cell.marks * step + bang * bool(cell.fatal)) / 2
        for mark in range(1, int(cell.marks) + 1):
            struck, box = self.pose.struck * (mark <= shared), QRectF(x, rect.y(), step, rect.height())
            self._text(box, _MARK, metrics.mark_font, colours.faint if struck else colours.ink)
            self._adorn(box.center(), 0.47, struck, circled * (mark > shared))
            x += step
            if mark == cell.fatal:
                self._text(QRectF(x, rect.y(), bang, rect.height()), "!", metrics.fatal_font, colours.ink)
                x += bang

    def _adorn(self, centre: QPointF, ems: float, struck: float, circled: float) -> None:
        """A stroke through a cancelled mark or a ring round a winner's, each drawn as far as it has got."""
        radius = ems * self.metrics.em
        if struck:
            start = centre + QPointF(-radius, radius)
            self.painter.setPen(QPen(self.colours.ink, 1.4))
            self.painter.drawLine(start, start + QPointF(2 * radius, -2 * radius) * struck)
        if circled:
            self.painter.setPen(QPen(self.colours.accent, 1.6))
            ring = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
            self.painter.drawArc(ring, 90 * 16, round(-360 * 16 * circled))

    def _heading(self, constraint: int, label: str, weight: str) -> None:
        metrics, moving = self.metrics, constraint in self.pose.sliding
        rect = QRectF(self.lefts[constraint], 0, metrics.widths[constraint], metrics.label_height)
        colour = self.colours.accent if moving else self.colours.ink
        if metrics.narrow:
            self.painter.save()
            self.painter.translate(rect.bottomLeft())
            self.painter.rotate(-90)
            self._text(
                QRectF(0.35 * metrics.em, 0, rect.height(), rect.width()),
                label,
                metrics.heading_font,
                colour,
                _LEFT,
            )
            self.painter.restore()
        elif metrics.view.small_capitals:
            self.painter.setPen(colour)
            small_capitals.draw(self.painter, rect, label, metrics.heading_font)
        else:
            self._text(rect, label, metrics.heading_font, colour)
        if weight:
            below = QRectF(rect.x(), rect.bottom() - 0.3 * metrics.em, rect.width(), metrics.em)
            self._text(below, with_minus(weight), metrics.label_font, self.colours.faint)

    def _lifted(self, constraint: int) -> None:
        rect = QRectF(self.lefts[constraint], 1, self.metrics.widths[constraint], self.bottom - 1)
        self.painter.setPen(QPen(self.colours.accent, 1.5))
        self.painter.setBrush(self.colours.accent_wash)
        self.painter.drawRoundedRect(rect, 4, 4)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        for row, y in self.pose.rows:
            self._marks(row, y, [constraint])
        self.painter.fillRect(
            rect.adjusted(2, 2, -2, self.metrics.header_height - self.bottom), self.colours.accent_wash
        )

    def _rule(self, x: float, *, solid: bool) -> None:
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.setPen(
            QPen(self.colours.ink, 2) if solid else QPen(self.colours.faint, 1, Qt.PenStyle.DotLine)
        )
        self.painter.drawLine(QLineF(x, 0, x, self.bottom - 1))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _stub(self) -> None:
        """Paint the part that does not scroll sideways: the input, and the candidates with their figures."""
        metrics, colours, drawing, em = self.metrics, self.colours, self.drawing, self.metrics.em
        height, left = metrics.row_height, metrics.letters_width
        self.painter.fillRect(QRectF(0, 0, metrics.stub_width, self.bottom), colours.paper)
        for row, y in self.pose.rows:
            y += self.top
            self.painter.fillRect(QRectF(0, y, metrics.stub_width, height), self._wash(row))
            self.painter.fillRect(QRectF(0, y + height - 1, metrics.stub_width, 1), colours.rule)
            if letter := self.pose.letters.get(row):
                self._text(QRectF(0.4 * em, y, left, height), letter, metrics.form_font, colours.ink, _LEFT)
            if row in drawing.optimal:
                self._text(
                    QRectF(left + 0.2 * em, y, 1.5 * em, height),
                    "☞",
                    theme.label_font(metrics.mark_font, 1.45),
                    colours.ink,
                )
            if row in drawing.attested or row == self.pose.loser:
                sign, colour = ("✓", colours.good) if row in drawing.attested else ("✗", colours.bad)
                self._text(QRectF(left + 1.7 * em, y, 1.1 * em, height), sign, metrics.fatal_font, colour)
            account = drawing.account(row)
            self._stub_row(
                y,
                height,
                "" if account and account.pieces else drawing.tableau.forms[row],
                drawing.figures(row),
            )
            if account:
                spotlit = (
                    account.marks(self.pose.spotlit[1])
                    if self.pose.spotlit and self.pose.spotlit[0] == row
                    else ()
                )
                room = QRectF(metrics.signs_width, y, metrics.forms_width, height)
                paint_form(self.painter, room, account, metrics.form_font, colours, spotlit)
        self.painter.fillRect(QRectF(0, 0, metrics.stub_width, metrics.header_height), colours.paper)
        self._stub_row(0, metrics.header_height, self.drawing.heading, drawing.figure_names)

    def _stub_row(self, y: float, height: float, form: str, figures: Sequence[str]) -> None:
        metrics, ink = self.metrics, self.colours.ink
        self._text(
            QRectF(metrics.signs_width, y, metrics.forms_width, height), form, metrics.form_font, ink, _LEFT
        )
        for place, figure in enumerate(figures):
            left = metrics.forms_width + place * metrics.figure_width
            self._text(QRectF(left, y, metrics.figure_width, height), figure, metrics.label_font, ink)

    def _frame(self) -> None:
        metrics, ink, fill = self.metrics, self.colours.ink, self.painter.fillRect
        for y, thickness in ((0, 1), (metrics.header_height - 2, 2), (self.top + self.pose.height - 1, 1)):
            fill(QRectF(0, y, self.right, thickness), ink)
        for x, thickness in ((0, 1), (metrics.stub_width - 1, 2), (self.right - 1, 1)):
            fill(QRectF(x, 0, thickness, self.bottom), ink)
        if self.pose.divider and self.top + self.pose.divider > metrics.header_height:
            fill(QRectF(0, self.top + self.pose.divider - 2, self.right, 2), self.colours.faint)


def tableau_picture(
    drawing: Drawing,
    rows: Sequence[int] | None = None,
    *,
    view: View = USUAL_VIEW,
    letters: Mapping[int, str] | None = None,
) -> Picture:
    metrics = Metrics(drawing, theme.base_font(), view=view)
    pose = Pose.still(drawing, metrics, drawing.rows if rows is None else rows)
    pose.compared, pose.letters = drawing.winner if view.compares else None, letters or {}
    size = QSizeF(metrics.width, metrics.header_height + pose.height)
    return Picture(
        size, lambda painter: TableauPainter(painter, pose, metrics, theme.LIGHT).paint(size, QPointF())
    )
