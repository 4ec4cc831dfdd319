"""The sentence beneath a view, which says what has just happened."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from workbench.gui import theme

_NARROW = 38  # A caption narrower than so many line heights gets one more line.


class Caption(QPlainTextEdit):
    """Its height is fixed, so that the view above does not jump from step to step. A long text scrolls."""

    def __init__(self, lines: int = 3) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self._lines, self._screen_height = lines, 0
        self.setAccessibleName("What happened")
        self.setFrameShape(QFrame.Shape.NoFrame)
        # With two scroll bars, Qt can go on for ever showing one to make room for the other.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.document().setDocumentMargin(2)
        self._restyle()

    def say(self, text: str) -> None:
        if text != self.toPlainText():
            self.setPlainText(text)

    def fill(self, screen_height: int) -> None:
        """Take the size that suits a presentation of this height or, if it is zero, the usual size."""
        if screen_height != self._screen_height:
            self._screen_height = screen_height
            self._restyle()

    def _restyle(self) -> None:
        usual = theme.label_font(theme.base_font(), 1.1)
        self.setFont(theme.presented_font(self._screen_height) if self._screen_height else usual)
        self._fit()

    def _fit(self) -> None:
        line = self.fontMetrics().lineSpacing()
        lines = self._lines + (1 if self.width() < _NARROW * line else 0)
        self.setFixedHeight(line * lines + 10)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ApplicationFontChange:
            self._restyle()
        return super().event(event)
