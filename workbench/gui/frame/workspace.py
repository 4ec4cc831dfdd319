"""One open project: the header, the panels of the present activity, and the transport bar."""

from functools import partial
from typing import get_args

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QVBoxLayout, QWidget

from workbench.core.ot.theories import PARALLEL
from workbench.gui.controller import Controller
from workbench.gui.frame.header import Header
from workbench.gui.frame.preferences import Preferences
from workbench.gui.frame.transport import Transport
from workbench.gui.panels.base import AnyPanel
from workbench.gui.panels.catalogue import ACTIVITIES, PANELS, Activity, Place
from workbench.gui.tasks import Task
from workbench.gui.widgets.basic import commit_typing
from workbench.gui.widgets.splitter import Halves
from workbench.project.session import UNTITLED, AnySession

_UPPER_SHARES = {"left": 0.62, "right": 0.7}  # of the height, when a panel is shown underneath
_OVER_WEIGHTS = 0.5  # the upper share on the right, when the table of weights is underneath
_FEWEST_LINES = 30  # In a lower window, panels one above another would each be too small to use.


def _place() -> QWidget:
    place = QWidget(autoFillBackground=True)
    place.setBackgroundRole(QPalette.ColorRole.Base)
    QVBoxLayout(place).setContentsMargins(0, 0, 0, 0)
    return place


class Workspace(QWidget):
    """Each panel has a fixed place, and is built when it is first wanted. Activities say which to show."""

    def __init__(self, session: AnySession, preferences: Preferences) -> None:
        super().__init__()
        self.kind, self._preferences = session.document.kind, preferences
        self.controller = Controller(session, self)
        self.specs = {spec.name: spec for spec in PANELS if self.kind in spec.kinds}
        self.activities = {each.name: each for each in ACTIVITIES if self.kind in each.kinds}
        self.activity = self.activities["learn"]
        self._panels: dict[str, AnyPanel] = {}
        self._wanted: dict[str, set[str]] = {}  # the optional panels that each activity shows
        self._plots_are_due = True  # They come up with the first run, unless the user has chosen.
        self._alone = False
        self.header, self.transport = Header(self.controller, self.activities), Transport(self.controller)
        self._lay_out()
        self.header.activity_chosen.connect(self.go_to)
        self.header.panel_toggled.connect(self._toggle)
        self.controller.panel_wanted.connect(self.show_panel)
        self.controller.started.connect(self._follow_run)
        self.controller.edited.connect(self._follow_edit)
        self._is_exercise = session.document.about.exercise

    def _lay_out(self) -> None:
        places = self._places = {name: _place() for name in get_args(Place)}
        self._sides = {
            side: Halves(Qt.Orientation.Vertical, [places[side], places[f"under-{side}"]])
            for side in _UPPER_SHARES
        }
        self._dividers = {
            "across": Halves(Qt.Orientation.Horizontal, list(self._sides.values())),
            **self._sides,
        }
        for name, divider in self._dividers.items():
            divider.splitterMoved.connect(partial(self._remember, name))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.header)
        layout.addWidget(self._dividers["across"], 1)
        layout.addWidget(self.transport)

    def begin(self) -> None:
        """Show what suits the project. Call this once the workspace has its size."""
        session = self.controller.session
        self._want_the_usual()
        is_new = session.name == UNTITLED and not session.modified
        self.go_to("data" if is_new else "learn", Qt.FocusReason.OtherFocusReason)

    def reset_layout(self) -> None:
        self._preferences.forget(f"shares/{self.kind}")
        self._want_the_usual()
        self._show()

    def _want_the_usual(self) -> None:
        session, about = self.controller.session, self.controller.document.about
        self._wanted = {name: set(each.usual) for name, each in self.activities.items()}
        self._wanted["learn"] = {"exercise" if about.exercise and "exercise" in self.specs else "editor"}
        # An exercise shows the notes itself, and its plots would give the answer away.
        self._plots_are_due = not about.exercise
        if about.notes and not about.exercise and not self._cramped:
            self._wanted["learn"].add("notes")
        if session.position:
            self._follow_run()
        for spec in self.specs.values():
            if spec.learner and spec.learner == session.document.settings.learner:
                self._want(self.activities["learn"], spec.name)

    @property
    def _cramped(self) -> bool:
        return self.height() < _FEWEST_LINES * self.fontMetrics().height()

    def _follow_run(self) -> None:
        # A chain of tableaux needs all the height.
        derives = getattr(self.controller.document, "theory", PARALLEL) != PARALLEL
        if self._plots_are_due and not self._cramped and not derives:
            fits = self.controller.document.learner_name == "maxent"  # Its result matters, and not its path.
            self._want(self.activities["learn"], "weights" if fits else "plots")
            self._show()

    def _follow_edit(self) -> None:
        if "weights" in self._wanted["learn"] and self.controller.document.learner_name != "maxent":
            # MaxEnt's weights would be mistaken for those of the learner that is now chosen.
            self._wanted["learn"].remove("weights")
            self._plots_are_due = not self._is_exercise
            self._show()
        if self._is_exercise != (is_exercise := self.controller.document.about.exercise):
            self._is_exercise = is_exercise
            self._want(self.activities["learn"], "exercise" if is_exercise else "editor")
            self.go_to("learn")

    @property
    def stage_name(self) -> str:
        """This names the panel in which learning is watched: the tableau or the inspector."""
        return self.activities["learn"].main

    def panel(self, name: str) -> AnyPanel:
        if name not in self._panels:
            self._panels[name] = panel = self.specs[name].load()(self.controller)
            panel.hide()
            layout = self._places[self.specs[name].place].layout()
            assert layout
            layout.addWidget(panel)
        return self._panels[name]

    def built(self, name: str) -> AnyPanel | None:
        """Return the panel, if it has been wanted yet."""
        return self._panels.get(name)

    def offers(self, name: str) -> bool:
        return name != "exercise" or self.controller.document.about.exercise

    def go_to(self, activity: str, reason: Qt.FocusReason = Qt.FocusReason.MouseFocusReason) -> None:
        commit_typing(self)
        self.activity = self.activities[activity]
        self._show()
        self.focus_panel(self.activity.main, reason)

    def go_on(self, steps: int) -> None:
        """Go to the next activity, or to the one before."""
        names = list(self.activities)
        self.go_to(names[(names.index(self.activity.name) + steps) % len(names)])

    def show_panel(self, name: str) -> AnyPanel:
        """Show a panel beside the present activity if it belongs there, and else go to where it does."""
        if not self.panel(name).isVisible():
            commit_typing(self)
            candidates = [self.activity, self.activities["learn"], *self.activities.values()]
            self.activity = next(each for each in candidates if name in (each.main, *each.optional))
            self._want(self.activity, name)
            self._show()
        return self.panel(name)

    def focus_panel(self, name: str, reason: Qt.FocusReason = Qt.FocusReason.ShortcutFocusReason) -> None:
        """After a shortcut, panels show where the keyboard is."""
        panel = self.show_panel(name)
        (panel.first_focus or panel).setFocus(reason)

    def show_stage_alone(self, alone: bool) -> None:
        """Give the tableau or the inspector all the room, or bring back the rest."""
        self._alone = alone
        self.header.setVisible(not alone)
        self.transport.setVisible(not alone)
        self._show()

    def _want(self, activity: Activity, name: str) -> None:
        """A panel takes the place of any other that was there."""
        place = self.specs[name].place
        others = {each for each in self._wanted[activity.name] if self.specs[each].place != place}
        self._wanted[activity.name] = others | ({name} & set(activity.optional))
        self._plots_are_due &= place != self.specs["plots"].place

    def _toggle(self, name: str, shown: bool) -> None:
        commit_typing(self)
        self._want(self.activity, name)
        if not shown:
            self._wanted[self.activity.name].discard(name)
        self._show()

    def _show(self) -> None:
        activity = self.activity
        shown = {self.stage_name} if self._alone else {activity.main, *self._wanted[activity.name]}
        filled = {self.specs[name].place for name in shown}
        # Hiding comes first, so that the window is never asked to hold both the old panels and the new.
        for name, panel in self._panels.items():
            if name not in shown:
                panel.hide()
        for place, widget in self._places.items():
            widget.setVisible(place in filled)
        for side, divider in self._sides.items():
            divider.setVisible(bool(filled & {side, f"under-{side}"}))
        usual = {"across": activity.left_share, **_UPPER_SHARES}
        usual["right"] = _OVER_WEIGHTS if "weights" in shown else usual["right"]
        for name, divider in self._dividers.items():
            divider.divide(self._preferences.share(self._key(name), usual[name]))
        for name in sorted(shown):
            self.panel(name).show()
        learner = self.controller.document.learner_name
        optional = [
            spec
            for spec in map(self.specs.__getitem__, activity.optional)
            if self.offers(spec.name)
            and (spec.learner in ("", learner) or spec.name in (*shown, *activity.usual))
        ]
        self.header.show_activity(activity, optional, shown)

    def _key(self, divider: str) -> str:
        return f"shares/{self.kind}/{self.activity.name}/{divider}"

    def _remember(self, divider: str, *_: int) -> None:
        self._preferences.set(self._key(divider), self._dividers[divider].share)

    def shut(self) -> None:
        self.controller.cancel()
        self.hide()
        for timer in self.findChildren(QTimer):
            timer.stop()
        for task in self.findChildren(Task):
            task.cancel()
        self.deleteLater()
