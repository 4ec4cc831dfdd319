"""Paints a candidate with its changes marked."""

from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPen

from workbench.core.ot.account import Account, Stretch
from workbench.gui import theme

KEY = "    ".join(
    each.replace(" ", "\xa0") for each in ("underlined: changed", "boxed: inserted", "struck out: deleted")
)

# These are shares of the height of the letters.
_UNDERLINE, _STRIKE, _ABOVE, _BELOW, _EDGE = 0.17, 0.3, 0.85, 0.25, 0.35


def drawn(account: Account) -> list[str]:
    """Return the text of each piece. An inserted one has thin spaces round it, to make room for its box."""
    return [f"\u2009{text}\u2009" if change == "inserted" else text for text, change in account.pieces]


def paint_form(
    painter: QPainter,
    room: QRectF,
    account: Account,
    font: QFont,
    colours: theme.Colours,
    spotlit: Sequence[Stretch] = (),
) -> None:
    """Each kind of change has a line of its own as well as a colour, so that it shows in print too."""
    metrics, texts = QFontMetricsF(font), drawn(account)
    size, baseline = metrics.capHeight() * 1.4, room.center().y() + (metrics.ascent() - metrics.descent()) / 2
    lefts = list(accumulate(map(metrics.horizontalAdvance, texts), initial=room.left()))

    def box(left: float, right: float) -> QRectF:
        return QRectF(QPointF(left, baseline - _ABOVE * size), QPointF(right, baseline + _BELOW * size))

    painter.setPen(QPen(colours.bad, 1.5))
    painter.setBrush(colours.bad_wash)
    for first, end, initial, final in spotlit:
        around = box(lefts[first] - _EDGE * size * initial, lefts[end] + _EDGE * size * final)
        painter.drawRoundedRect(around.adjusted(-1, -2, 1, 2), 3, 3)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setFont(font)
    for text, (_, change), left, right in zip(texts, account.pieces, lefts, lefts[1:], strict=False):
        colour = {"": colours.ink, "deleted": colours.faint, "inserted": colours.good}.get(
            change, colours.accent
        )
        painter.setPen(QPen(colour, 1.2))
        painter.drawText(QPointF(left, baseline), text)
        if change == "inserted":
            painter.drawRoundedRect(box(left + 1, right - 1), 2, 2)
        elif change:
            y = baseline - _STRIKE * size if change == "deleted" else baseline + _UNDERLINE * size
            painter.drawLine(QLineF(left, y, right, y))
