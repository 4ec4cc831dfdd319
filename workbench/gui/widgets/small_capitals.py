"""Measuring and painting a constraint's name, of which parts may be in small capitals."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from workbench.render.small_capitals import spans

_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value | Qt.TextFlag.TextDontClip.value


def _runs(name: str, font: QFont) -> list[tuple[str, QFont, float]]:
    small_font = QFont(font)
    small_font.setCapitalization(QFont.Capitalization.SmallCaps)
    runs = [(text, small_font if small else font) for text, small in spans(name, True)]
    return [(text, each, QFontMetricsF(each).horizontalAdvance(text)) for text, each in runs]


def width(name: str, font: QFont) -> float:
    return sum(advance for _, _, advance in _runs(name, font))


def draw(painter: QPainter, rect: QRectF, name: str, font: QFont) -> None:
    """Paint the name in the middle of the rectangle."""
    left = rect.center().x() - width(name, font) / 2
    for text, each, advance in _runs(name, font):
        painter.setFont(each)
        painter.drawText(QRectF(left, rect.y(), advance, rect.height()), _LEFT, text)
        left += advance
