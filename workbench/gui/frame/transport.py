"""The transport bar: theory, learner, settings, seed, the buttons, speed, and the timeline."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox, QSpinBox, QToolBar, QToolButton

from workbench.core.ot.theories import TITLES
from workbench.gui import theme
from workbench.gui.controller import AnyController
from workbench.gui.frame.icons import icon
from workbench.gui.frame.settings_dialog import SettingsDialog
from workbench.gui.frame.timeline import Timeline
from workbench.gui.panels.catalogue import PANELS
from workbench.gui.widgets.basic import Label, commit_typing, named, tooltip
from workbench.gui.widgets.dialogs import present

if TYPE_CHECKING:
    from workbench.core.ot.document import OtDocument

_ICON_ONLY = Qt.ToolButtonStyle.ToolButtonIconOnly

# Milliseconds for each step.
SPEEDS = {"½×": 4800, "1×": 2400, "2×": 1200, "5×": 480, "20×": 120, "100×": 24, "1000×": 2.4, "10000×": 0.24}


class Transport(QToolBar):
    def __init__(self, controller: AnyController) -> None:
        super().__init__("Transport")
        self.setObjectName("transport")
        self.setContentsMargins(4, 3, 4, 2)
        self.setIconSize(QSize(16, 16))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._controller = controller
        self.commands: dict[str, QAction] = {}
        self._add_learner()
        self.addSeparator()
        self._command("restart", "&Restart", "F4", controller.restart, worded=False)
        self._command("back", "&Back", "F6", controller.back)
        self._command("play", "&Play", "F5", controller.toggle)
        self._command("step", "&Step", "F7", controller.forward)
        self._command("end", "Run to &End", "F8", controller.run_to_end, worded=False)
        self._command("cancel", "&Cancel Learning", "Ctrl+.", controller.stop, worded=False)
        self.speed = named(QComboBox(), "Speed")
        self.speed.setToolTip("Speed of playback")
        self.speed.addItems(list(SPEEDS))
        self.speed.currentTextChanged.connect(self._set_speed)
        self.speed.setCurrentText("1×")
        self.addWidget(self.speed)
        self.timeline = Timeline()
        self.timeline.valueChanged.connect(controller.go_to)
        self.addWidget(self.timeline)
        self.status = Label(wrap=False)
        self.status.setMargin(4)
        self.addWidget(self.status)
        controller.edited.connect(self._show_settings)
        controller.moved.connect(self._show_run)
        controller.run_changed.connect(self._show_run)
        self._playing = False
        self._restyle()
        self._show_settings()
        self._show_run()

    def _add_learner(self) -> None:
        self.theory = named(QComboBox(), "Theory")
        self.theory.setToolTip("The same data and constraints run under any of these theories.")
        self.theory.activated.connect(self._choose_theory)
        self._theory_place = self.addWidget(self.theory)
        self.learner = named(QComboBox(maxVisibleItems=20), "Learner")
        for box in (self.theory, self.learner):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.learner.activated.connect(self._choose_learner)
        self.addWidget(self.learner)
        self._command("settings", "Se&ttings…", "Ctrl+,", self._edit_settings)
        self.commands["settings"].setMenuRole(QAction.MenuRole.PreferencesRole)
        self.seed = named(QSpinBox(prefix="Seed ", maximum=2**31 - 1), "Seed")
        self.seed.setKeyboardTracking(False)
        self.seed.setToolTip("The same seed gives the same run.")
        self.seed.valueChanged.connect(self._choose_seed)
        self.addWidget(self.seed)

    def _command(
        self, name: str, text: str, keys: str, slot: Callable[[], None], *, worded: bool = True
    ) -> None:
        action = self.commands[name] = self.addAction(text)
        action.setShortcut(QKeySequence(keys))
        action.setToolTip(
            f"{action.iconText()} ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})"
        )
        action.triggered.connect(lambda: commit_typing(self))
        action.triggered.connect(slot)
        self.button(name).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if not worded:
            self.button(name).setToolButtonStyle(_ICON_ONLY)

    def button(self, name: str) -> QToolButton:
        button = self.widgetForAction(self.commands[name])
        assert isinstance(button, QToolButton)
        return button

    def _choose_theory(self) -> None:
        self._controller.edit(
            "Change Theory", lambda old: cast("OtDocument", old).under(self.theory.currentData())
        )

    def _choose_learner(self) -> None:
        self._controller.change_settings("Choose Learner", learner=self.learner.currentData())
        for spec in PANELS:
            if spec.learner == self.learner.currentData():
                self._controller.panel_wanted.emit(spec.name)

    def _choose_seed(self, seed: int) -> None:
        self._controller.change_settings("Change Seed", seed=seed)

    def _edit_settings(self) -> None:
        present(SettingsDialog(self._controller, self))

    def _set_speed(self, label: str) -> None:
        # A sentence takes dozens of actions, each of which should be seen.
        self._controller.step_ms = SPEEDS[label] * (3 if self._controller.document.kind == "parsifal" else 1)

    def _offer_theories(self) -> None:
        """The switch is there only for a system that has a choice."""
        document = cast("OtDocument", self._controller.document)
        theories = document.theories if document.kind == "ot" else []
        self._theory_place.setVisible(len(theories) > 1)
        if self.theory.count() != len(theories):
            self.theory.clear()
            for name in theories:
                self.theory.addItem(TITLES[name], name)
        if theories:
            self.theory.setCurrentIndex(theories.index(document.theory))

    def _show_settings(self) -> None:
        document = self._controller.document
        self._offer_theories()
        if [self.learner.itemData(each) for each in range(self.learner.count())] != list(document.learners()):
            self.learner.clear()
            for place, learner in enumerate(document.learners().values()):
                self.learner.addItem(learner.title, learner.name)
                self.learner.setItemData(place, tooltip(learner.summary), Qt.ItemDataRole.ToolTipRole)
        self.learner.setCurrentIndex(self.learner.findData(document.learner_name))
        self.learner.setToolTip(tooltip(document.learners()[document.learner_name].summary))
        self.seed.blockSignals(True)
        self.seed.setValue(min(document.settings.seed, self.seed.maximum()))
        self.seed.blockSignals(False)

    def _show_run(self) -> None:
        controller, session = self._controller, self._controller.session
        run = session.live_run
        self.timeline.show_run(session.run)
        self.timeline.setEnabled(run is not None)
        self.commands["restart"].setEnabled(
            bool(session.position) or (not run and session.document.learned is not None)
        )
        self.commands["back"].setEnabled(bool(run and run.position))
        self.commands["step"].setEnabled(not controller.at_end)
        self.commands["end"].setEnabled(not controller.at_end)
        self.commands["cancel"].setEnabled(controller.working)
        if run:
            status = f"Step {run.position:,} of {len(run.steps):,}{'' if run.finished else '…'}"
        else:
            status = (
                "Learning…" if controller.working else "Stale: Play again" if session.stale else "Not started"
            )
        self.status.setText(status)
        if controller.playing != self._playing:
            self._playing = controller.playing
            self._restyle()

    def _restyle(self) -> None:
        for name in ("restart", "back", "step", "end", "cancel"):
            self.commands[name].setIcon(icon(name))
        self.commands["play"].setIcon(icon("pause" if self._playing else "play"))
        self.commands["play"].setText("&Pause" if self._playing else "&Play")
        # Room for the longest text, so that nothing shifts under the pointer.
        width = self.fontMetrics().horizontalAdvance
        self.button("play").setMinimumWidth(width("Pause") + 40)
        self.status.setMinimumWidth(width("Step 888 of 888…") + 8)
        # With large text, the buttons give up their words before the timeline gives up its length.
        crowded = width("n") * 150 > self.width()
        for name in ("back", "step"):
            self.button(name).setToolButtonStyle(_ICON_ONLY if crowded else self.toolButtonStyle())
        self.learner.setMaximumWidth(self.width() // 5 if crowded else width("n") * 50)
        self.seed.setMaximumWidth(width("Seed 88888") + 24)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.isVisible():
            self._restyle()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(0, 0, self.width(), 1, theme.colours().rule)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()
