"""Small widgets that show users' text as text. Qt would otherwise read <C> as a tag."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QHBoxLayout,
    QLabel,
    QMenu,
    QToolButton,
    QWidget,
)

from workbench.gui import theme

Widget = TypeVar("Widget", bound=QWidget)


def tooltip(text: str) -> str:
    return f'<p style="white-space:pre-wrap">{html.escape(text)}</p>' if text else ""


def named(widget: Widget, name: str) -> Widget:
    """Give a widget the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def commit_typing(window: QWidget) -> None:
    """Buttons and shortcuts leave the keyboard where it is, so what is half typed must be taken in first."""
    for focused in {QApplication.focusWidget(), window.window().focusWidget()}:
        viewport = focused.parentWidget() if focused else None
        view = viewport.parentWidget() if viewport else None
        if isinstance(focused, QAbstractSpinBox):
            focused.interpretText()
        elif focused and isinstance(view, QAbstractItemView) and viewport is view.viewport():
            view.commitData(focused)
            view.closeEditor(focused, QAbstractItemDelegate.EndEditHint.NoHint)


def tool_button(text: str, tip: str = "", action: Callable[[], object] | QMenu | None = None) -> QToolButton:
    """A button that does something, or opens a menu. A click leaves the keyboard where it was."""
    button = QToolButton()
    button.setText(text)
    button.setToolTip(tip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if isinstance(action, QMenu):
        button.setMenu(action)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    elif action:
        button.clicked.connect(lambda: action())
    return button


def unaccelerated(text: str) -> str:
    """For menus, buttons and tabs, where & marks a shortcut."""
    return text.replace("&", "&&")


class Label(QLabel):
    def __init__(self, text: str = "", *, faint: bool = False, wrap: bool = True) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setText(text)
        if faint:
            self.setForegroundRole(QPalette.ColorRole.PlaceholderText)


class _InOwnFont(Label):
    """A label whose font is made from the usual one, and so keeps its proportion when text is zoomed."""

    def __init__(self, text: str, font_from: Callable[[QFont], QFont]) -> None:
        super().__init__(text)
        self._font_from = font_from
        self._restyle()

    def _restyle(self) -> None:
        self.setFont(self._font_from(theme.base_font()))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ApplicationFontChange:
            self._restyle()
        return super().event(event)


class Heading(_InOwnFont):
    def __init__(self, text: str, scale: float = 1.0) -> None:
        super().__init__(text, lambda usual: theme.label_font(usual, scale, bold=True))


class Gloss(_InOwnFont):
    """A label in the font for forms, such as the members of a class."""

    def __init__(self, scale: float = 0.9) -> None:
        super().__init__("", lambda usual: theme.form_font(usual, scale))


class Placeholder(Label):
    """What an empty panel says to do next."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text, faint=True)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setMargin(16)


class Banner(QWidget):
    """A message in place, which blocks nothing. It is hidden while it has nothing to say."""

    def __init__(self) -> None:
        super().__init__()
        self.label, self._error = Label(), False
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.close_button = named(tool_button("✕", "", self.hide), "Dismiss the message")
        self.close_button.setAutoRaise(True)
        self.offers: list[QToolButton] = []
        self._row = layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 4, 4, 4)
        layout.addWidget(self.label, 1)
        layout.addWidget(self.close_button, 0, Qt.AlignmentFlag.AlignTop)
        self.hide()

    def say(self, text: str, *, error: bool = False) -> None:
        while self.offers:
            self.offers[-1].hide()
            self.offers.pop().deleteLater()
        self._error = error
        self.label.setText(f"⚠ {sentence(text)}" if error else text)
        self.setVisible(bool(text))
        self.update()

    def offer(self, text: str, action: Callable[[], object]) -> None:
        """Add a button to the message that is showing."""
        self.offers.append(tool_button(text, "", action))
        self._row.insertWidget(len(self.offers), self.offers[-1], 0, Qt.AlignmentFlag.AlignTop)

    def withdraw_error(self) -> None:
        if self._error:
            self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        QPainter(self).fillRect(self.rect(), colours.bad_wash if self._error else colours.note_wash)


def sentence(message: str) -> str:
    """An error's message, which may begin with a file's name, as a sentence."""
    first = message.partition(" ")[0]
    message = message[:1].upper() + message[1:] if first.isascii() and first.isalpha() else message
    return message if message.endswith((".", "?", "!")) else message + "."
