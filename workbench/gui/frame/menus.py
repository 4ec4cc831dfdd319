"""The menu bar, built from one table of commands."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from workbench.gui.frame.adopting import adopt
from workbench.gui.frame.opening import Opener
from workbench.gui.frame.presentation import Presentation
from workbench.gui.frame.saving import save, save_as
from workbench.gui.frame.shell import Shell
from workbench.gui.widgets.basic import commit_typing, unaccelerated

_Key = QKeySequence.StandardKey
_LAST_DIGIT = 9
_PRESENT_KEYS = "F11", "Ctrl+Shift+P"  # macOS keeps F11 for itself.
# macOS moves these to the application's menu. Left to itself, it would go by their wording.
_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}


class Target(NamedTuple):
    """What a command acts on."""

    window: Shell
    opener: Opener


def _ask_focused(target: Target, verb: str) -> None:
    """Cut, Copy and Paste go to whatever has the keyboard. On the start page, Paste opens a table."""
    if act := getattr(QApplication.focusWidget(), verb, None):
        act()
    elif verb == "copy":
        from workbench.gui.export.tables import copy_rows

        copy_rows(QApplication.focusWidget())
    elif verb == "paste" and not target.window.workspace:
        target.opener.paste()


def _find(window: Shell) -> None:
    assert window.workspace
    editor: Any = window.workspace.show_panel("editor")
    editor.finder.open()


def _mark_exercise(window: Shell) -> None:
    about = window.controller.document.about
    marked = replace(about, exercise=not about.exercise)
    label = "Make an Exercise" if marked.exercise else "End the Exercise"
    window.controller.edit(label, lambda document: replace(document, about=marked))


class Command(NamedTuple):
    name: str
    menu: str
    text: str
    run: Callable[[Target], object] | None  # None: a submenu, filled as it opens
    keys: tuple[_Key | str, ...] = ()
    needs_project: bool = False
    divided: bool = False  # a line goes above it


COMMANDS = (
    Command("new", "&File", "&New", None),
    Command("open", "&File", "&Open…", lambda on: on.opener.choose(), (_Key.Open,)),
    Command("recent", "&File", "Open &Recent", None),
    Command("examples", "&File", "Open E&xample", None),
    Command("data", "&File", "Load &Data…", lambda on: on.opener.choose_data(), ("Ctrl+D",), True),
    Command("reload", "&File", "Re&load", lambda on: on.opener.importer.reload(), ("Ctrl+R",), True),
    Command(
        "reread",
        "&File",
        "Read Di&fferently…",
        lambda on: on.opener.importer.reload(ask=True),
        (),
        True,
    ),
    Command("save", "&File", "&Save", lambda on: save(on.window), (_Key.Save,), True, True),
    Command("save-as", "&File", "Save &As…", lambda on: save_as(on.window), ("Ctrl+Shift+S",), True),
    Command("export", "&File", "&Export", None, (), True),
    Command(
        "close",
        "&File",
        "&Close Project",
        lambda on: adopt(on.window, None),
        (_Key.Close,),
        True,
        True,
    ),
    Command("quit", "&File", "&Quit", lambda on: on.window.close(), ("Ctrl+Q",)),
    Command("undo", "&Edit", "&Undo", lambda on: on.window.undo(), (_Key.Undo,), True),
    Command("redo", "&Edit", "&Redo", lambda on: on.window.controller.redo(), (_Key.Redo,), True),
    Command("cut", "&Edit", "Cu&t", lambda on: _ask_focused(on, "cut"), (_Key.Cut,), True, True),
    Command("copy", "&Edit", "&Copy", lambda on: _ask_focused(on, "copy"), (_Key.Copy,), True),
    Command("paste", "&Edit", "&Paste", lambda on: _ask_focused(on, "paste"), (_Key.Paste,)),
    Command("paste-new", "&Edit", "Paste as &New Project", lambda on: on.opener.paste(), ("Ctrl+Shift+V",)),
    Command("find", "&Edit", "&Find…", lambda on: _find(on.window), (_Key.Find,), True, True),
    Command(
        "exercise", "&Edit", "Make This an E&xercise", lambda on: _mark_exercise(on.window), (), True, True
    ),
    Command("activities", "&View", "&Go To", None, (), True),
    Command("panels", "&View", "&Panels", None, (), True),
    Command("present", "&View", "P&resent", lambda on: Presentation.toggle(on.window), _PRESENT_KEYS, True),
    Command("layout", "&View", "Reset La&yout", lambda on: on.window.reset_layout(), (), True),
    Command(
        "zoom-in",
        "&View",
        "&Larger Text",
        lambda on: on.window.zoom(1),
        (_Key.ZoomIn, "Ctrl+="),
        False,
        True,
    ),
    Command("zoom-out", "&View", "&Smaller Text", lambda on: on.window.zoom(-1), (_Key.ZoomOut,)),
    Command("zoom-reset", "&View", "&Usual Text Size", lambda on: on.window.zoom(0), ("Ctrl+0",)),
    Command("appearance", "&View", "&Appearance", None),
    Command("manual", "&Help", "&Manual", lambda on: on.window.show_manual(), (_Key.HelpContents,)),
    Command("about", "&Help", "&About Grammar Workbench", lambda on: on.window.show_about()),
)


class Menus(QObject):
    def __init__(self, window: Shell, opener: Opener) -> None:
        super().__init__(window)
        self._window, self._opener = window, opener
        window.project_changed.connect(self._show_project)
        window.state_changed.connect(self._show_history)
        titles = ("&File", "&Edit", "&View", "&Learn", "&Help")
        self.menus = {title: window.menuBar().addMenu(title) for title in titles}
        self.commands: dict[str, QAction] = {}
        for command in COMMANDS:
            self._add(command, self.menus[command.menu])
        self.commands["exercise"].setCheckable(True)

    def _add(self, command: Command, menu: QMenu) -> None:
        if command.divided:
            menu.addSeparator()
        if command.run:
            action = menu.addAction(command.text, partial(command.run, Target(self._window, self._opener)))
            keys = (
                QKeySequence.keyBindings(each) if isinstance(each, _Key) else [QKeySequence(each)]
                for each in command.keys
            )
            action.setShortcuts([sequence for sequences in keys for sequence in sequences])
        else:
            submenu = self.menus[command.name] = QMenu(command.text, menu)
            menu.addMenu(submenu)
            if fill := getattr(self, f"_fill_{command.name}", None):
                submenu.aboutToShow.connect(partial(self._refill, fill, submenu))
            action = submenu.menuAction()
        action.setMenuRole(_ROLES.get(command.name, QAction.MenuRole.NoRole))
        self.commands[command.name] = action

    @staticmethod
    def _refill(fill: Callable[[QMenu], None], menu: QMenu) -> None:
        menu.clear()
        fill(menu)

    def _fill_new(self, menu: QMenu) -> None:
        from workbench.core.ot.generators import generators

        systems = {name: each.title for name, each in generators().items()}
        for name, title in {
            "ot": "&Tableaux",
            "paradigms": "P&aradigms",
            "phonotactics": "Word &List",
            **systems,
            "parsifal": "&Parsifal Language",
        }.items():
            menu.addAction(title, partial(self._opener.new, name))

    def _fill_recent(self, menu: QMenu) -> None:
        for path in self._window.preferences.recent:
            menu.addAction(unaccelerated(str(path)), partial(self._opener.open, path))
        if menu.isEmpty():
            menu.addAction("Nothing yet").setEnabled(False)

    def _fill_examples(self, menu: QMenu) -> None:
        from workbench.project.examples import examples

        for each in examples():
            menu.addAction(unaccelerated(each.title), partial(self._opener.open_example, each.name))

    def _fill_export(self, menu: QMenu) -> None:
        from workbench.gui.frame.exporting import fill_export_menu

        assert self._window.workspace
        commit_typing(self._window)
        workspace = self._window.workspace
        workspace.panel(workspace.stage_name).catch_up()  # The present activity may not show it.
        fill_export_menu(menu, self._window, workspace)

    def _fill_appearance(self, menu: QMenu) -> None:
        group = QActionGroup(menu)
        for name, text in (("system", "Follow the &System"), ("light", "&Light"), ("dark", "&Dark")):
            action = group.addAction(menu.addAction(text, partial(self._window.set_appearance, name)))
            action.setCheckable(True)
            action.setChecked(name == self._window.preferences.appearance)

    def _show_project(self) -> None:
        workspace = self._window.workspace
        for command in COMMANDS:
            self.commands[command.name].setEnabled(workspace is not None or not command.needs_project)
        learn, activities, panels = (self.menus[name] for name in ("&Learn", "activities", "panels"))
        for menu in (learn, activities, panels):
            menu.clear()
        learn.menuAction().setEnabled(workspace is not None)
        if not workspace:
            return
        learn.addActions(list(workspace.transport.commands.values()))
        for name, activity in workspace.activities.items():
            activities.addAction(activity.title, partial(workspace.go_to, name))
        activities.addSeparator()
        for text, keys, steps in (("&Next", "Ctrl+PgDown", 1), ("&Previous", "Ctrl+PgUp", -1)):
            activities.addAction(text, partial(workspace.go_on, steps)).setShortcut(keys)
        for number, (name, spec) in enumerate(workspace.specs.items(), 1):
            action = panels.addAction(spec.title, partial(workspace.focus_panel, name))
            action.setData(name)
            if number <= _LAST_DIGIT and name != "exercise":
                action.setShortcut(f"Ctrl+{number}")
        workspace.header.offer({name: self.commands[name] for name in ("present", "export", "save")})

    def _show_history(self) -> None:
        session = self._window.session
        self.commands["exercise"].setEnabled(
            bool(self._window.workspace and "exercise" in self._window.workspace.specs)
        )
        self.commands["exercise"].setChecked(session is not None and session.document.about.exercise)
        if workspace := self._window.workspace:
            for action in self.menus["panels"].actions():
                action.setVisible(workspace.offers(action.data()))
        origin = session.document.about.origin if session else None
        self.commands["reload"].setText(f"Re&load {unaccelerated(origin.file) if origin else ''}".strip())
        for name in ("reload", "reread"):
            self.commands[name].setEnabled(origin is not None)
        for name, history in (("undo", session and session.past), ("redo", session and session.future)):
            self.commands[name].setEnabled(bool(history))
            self.commands[name].setText(
                f"&{name.title()} {unaccelerated(history[-1].label) if history else ''}".strip()
            )
