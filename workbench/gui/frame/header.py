"""The bar along the top of a project: its title, the activities, the optional panels, and Save and Export."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QFontMetrics, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from workbench.gui import theme
from workbench.gui.controller import AnyController
from workbench.gui.frame.icons import icon
from workbench.gui.panels.catalogue import Activity, PanelSpec
from workbench.gui.widgets.basic import named, tool_button

_LONGEST_TITLE = 300
_ROOM_FOR_TITLE = 12  # in lines of text
_UNDERLINE = 3


class ActivityButton(QAbstractButton):
    def __init__(self, activity: Activity) -> None:
        super().__init__(checkable=True, autoExclusive=True, text=activity.title)
        self.setToolTip(activity.help)
        self._icon = activity.name
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        bold = QFontMetrics(theme.label_font(self.font(), bold=True))
        return QSize(bold.horizontalAdvance(self.text()) + 3 * bold.height(), 2 * bold.height() + _UNDERLINE)

    def minimumSizeHint(self) -> QSize:
        return QSize(2 * self.fontMetrics().height(), self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, painter, em = theme.colours(), QPainter(self), self.fontMetrics().height()
        if self.isChecked() or self.underMouse():
            painter.fillRect(self.rect(), colours.paper if self.isChecked() else colours.shade)
        if self.isChecked():
            painter.fillRect(0, self.height() - _UNDERLINE, self.width(), _UNDERLINE, colours.accent)
        ink = colours.accent if self.isChecked() else colours.ink
        painter.setPen(ink)
        painter.setFont(theme.label_font(self.font(), bold=self.isChecked()))
        words = painter.fontMetrics().horizontalAdvance(self.text())
        # With large text there may be room only for the icon.
        content = em + em // 3 + words if self.width() >= words + 2 * em else em
        picture = QRect((self.width() - content) // 2, (self.height() - em) // 2, em, em)
        icon(self._icon, ink).paint(painter, picture)
        if content > em:
            beside = self.rect().adjusted(picture.right() + em // 3, 0, 0, 0)
            painter.drawText(beside, Qt.AlignmentFlag.AlignVCenter, self.text())
        if self.hasFocus():
            painter.drawRect(self.rect().adjusted(1, 1, -2, -2))


class Title(QLineEdit):
    """It looks like a heading until it is pointed at."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__(frame=False, maxLength=_LONGEST_TITLE)
        self.setToolTip("Click to change the project’s title")
        self._controller = controller
        self.setObjectName("title")
        self.setAccessibleName("Title of the project")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.textEdited.connect(self._store)
        self.editingFinished.connect(self.clearFocus)
        self.editingFinished.connect(lambda: self.home(False))
        controller.edited.connect(self._show)
        self._restyle()
        self._show()

    def wanted_width(self) -> int:
        metrics = self.fontMetrics()
        whole = metrics.horizontalAdvance(self.text() or self.placeholderText()) + 2 * metrics.height()
        return min(whole, _ROOM_FOR_TITLE * metrics.height())

    def _show(self) -> None:
        self.setPlaceholderText(self._controller.session.name)
        if self.text() != (title := self._controller.document.about.title):
            self.setText(title)
            self.home(False)

    def _store(self, title: str) -> None:
        about = replace(self._controller.document.about, title=title)
        self._controller.edit("Edit Title", lambda document: replace(document, about=about), continues=True)

    def _restyle(self) -> None:
        self.setFont(theme.label_font(theme.base_font(), 1.05, bold=True))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ApplicationFontChange:
            self._restyle()
        return super().event(event)


class Header(QWidget):
    activity_chosen = Signal(str)
    panel_toggled = Signal(str, bool)

    def __init__(self, controller: AnyController, activities: Mapping[str, Activity]) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.tabs = {name: ActivityButton(each) for name, each in activities.items()}
        self.title = Title(controller)
        self.toggles: dict[str, QToolButton] = {}
        self.buttons: dict[str, QToolButton] = {}
        self._row, self._toggles = QHBoxLayout(self), QHBoxLayout()
        self._row.setContentsMargins(0, 0, 6, 1)
        self._row.setSpacing(0)
        for name, tab in self.tabs.items():
            tab.clicked.connect(partial(self.activity_chosen.emit, name))
            self._row.addWidget(tab)
        self._row.addSpacing(12)
        self._row.addWidget(self.title, 1)
        self._row.addSpacing(6)
        self._toggles.setSpacing(2)
        self._row.addLayout(self._toggles)
        self._row.addSpacing(14)

    def offer(self, commands: Mapping[str, QAction]) -> None:
        """Add a button for each of these commands of the menus, with the icon of its name."""
        for name, command in commands.items():
            menu = command.menu()
            keys = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            tip = f"{command.iconText()} ({keys})" if keys else command.iconText()
            button = self.buttons[name] = tool_button(
                command.iconText(), tip, menu if isinstance(menu, QMenu) else command.trigger
            )
            button.setAutoRaise(True)
            self._row.addWidget(named(button, command.iconText()))
            button.show()  # Qt would show it only later, and until then the row leaves it out of its width.
        self._restyle()

    def show_activity(
        self, activity: Activity, optional: Sequence[PanelSpec], shown: Collection[str]
    ) -> None:
        self.tabs[activity.name].setChecked(True)
        for name, toggle in self.toggles.items():
            toggle.setVisible(any(spec.name == name for spec in optional))
        for place, spec in enumerate(optional):
            if spec.name not in self.toggles:
                self.toggles[spec.name] = self._toggle_for(spec)
            self._toggles.insertWidget(place, self.toggles[spec.name])
            self.toggles[spec.name].show()
            self.toggles[spec.name].setChecked(spec.name in shown)
        self._restyle()

    def _toggle_for(self, spec: PanelSpec) -> QToolButton:
        title = spec.title.replace("&", "")
        toggle = named(tool_button(title, f"Show or hide the panel {title}"), title)
        toggle.setCheckable(True)
        toggle.setAutoRaise(True)
        toggle.setProperty("place", spec.place)
        toggle.clicked.connect(lambda: self.panel_toggled.emit(spec.name, toggle.isChecked()))
        return toggle

    def _restyle(self) -> None:
        """To leave room for the title, the commands give up their words, and then the toggles do."""
        commands = {button: name for name, button in self.buttons.items()}
        toggles = {toggle: toggle.property("place") for toggle in self.toggles.values()}
        for button, picture in (commands | toggles).items():
            button.setIcon(icon(picture))
            button.setIconSize(QSize(1, 1) * self.fontMetrics().height())
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for group in (commands, toggles):
            self._toggles.invalidate()
            self._row.invalidate()
            if self._row.sizeHint().width() + self.title.wanted_width() > self.width():
                for button in group:
                    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            QTimer.singleShot(0, self, self._restyle)  # The buttons have yet to hear of the change.
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(0, self.height() - 1, self.width(), 1, theme.colours().rule)
