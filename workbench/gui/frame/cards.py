"""A card of the start page: an example with its picture, or a file."""

from pathlib import Path

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QVBoxLayout, QWidget

from workbench.gui import theme
from workbench.gui.widgets.basic import Heading, Label

_PICTURE_LINES = 3  # A picture is at least as tall as so many lines of text.


class Thumbnail(QWidget):
    """The file holds only how much ink each point has, so one picture suits both light and dark."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.ink = QImage(str(path))
        self.ink.reinterpretAsFormat(QImage.Format.Format_Alpha8)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.MinimumExpanding)

    def sizeHint(self) -> QSize:
        return QSize(0, _PICTURE_LINES * self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatio()
        room = (self.size() * ratio).boundedTo(self.ink.size())
        image = self.ink.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied).scaled(
            room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        with QPainter(image) as tint:
            tint.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            tint.fillRect(image.rect(), theme.colours().accent)
        place = QRect(self.rect().topLeft(), image.size() / ratio)
        place.moveCenter(self.rect().center())
        QPainter(self).drawImage(place, image)


class Card(QAbstractButton):
    def __init__(self, title: str, summary: str = "", picture: Path | None = None) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.setAccessibleDescription(summary)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 7, 8, 7)
        layout.setSpacing(2)
        layout.addWidget(Heading(title))
        if summary:
            layout.addWidget(Label(summary, faint=True))
        if picture:
            layout.addWidget(Thumbnail(picture), 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, painter = theme.colours(), QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(
            QPen(colours.accent, 2) if self.hasFocus() or self.underMouse() else QPen(colours.rule)
        )
        painter.setBrush(colours.accent_wash if self.isDown() else colours.paper)
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)
