"""A real window, and a user who works it with the mouse and the keyboard."""

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLineEdit

from workbench.gui.frame.window import MainWindow

LEFT = Qt.MouseButton.LeftButton
PATIENCE = 120_000  # Only a failing test waits this long; a worker may have to compile on a busy machine.


class User:
    def __init__(self, qtbot, window, folder):
        self.qtbot, self.window, self.folder = qtbot, window, folder

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def controller(self):
        return self.window.controller

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def click(self, widget, point=None):
        assert widget.isVisible() and widget.isEnabled()
        self.qtbot.mouseClick(widget, LEFT, pos=point or widget.rect().center())

    def drag(self, widget, start, end):
        self.qtbot.mousePress(widget, LEFT, pos=start)
        self.qtbot.mouseMove(widget, end)
        self.qtbot.mouseRelease(widget, LEFT, pos=end)

    def focused(self):
        """With no window manager, nothing hands the keyboard back when a dialog or a list closes."""
        QApplication.processEvents()
        if not (active := QApplication.activeWindow()) or not active.isVisible():
            front = QApplication.activeModalWidget() or self.window
            front.activateWindow()
            self.wait(lambda: QApplication.activeWindow() is front)
        return QApplication.focusWidget() or QApplication.activeWindow()

    def press(self, *sequences):
        """Keys such as "Ctrl+Z" or "Return"."""
        for keys in sequences:
            self.qtbot.keySequence(self.focused(), keys)
            self.qtbot.wait(1)

    def type(self, text):
        """Tabs and line ends in the text are pressed as keys."""
        for letter in text:
            if letter in "\t\n":
                self.press("Tab" if letter == "\t" else "Return")
            elif letter.isascii():
                self.qtbot.keyClick(self.focused(), letter)
            else:
                event = QKeyEvent(QKeyEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
                QApplication.sendEvent(self.focused(), event)

    def menu(self, *titles):
        """Go through the menu bar, as in `user.menu("File", "Open Example", "CV syllables")`."""
        self._through(self.window.menuBar(), titles)

    def pick(self, button, *titles):
        """Choose from the menu that a button opens."""
        button.menu().popup(button.mapToGlobal(button.rect().bottomLeft()))
        self._through(button.menu(), titles)

    def _through(self, menu, titles):
        for title in titles:
            self.wait(menu.isVisible)
            [action] = [each for each in menu.actions() if each.text().replace("&", "").rstrip("…") == title]
            assert action.isEnabled(), title
            self.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
            if title != titles[-1] and menu is self.window.menuBar() and not action.menu().isVisible():
                # Straight after a menu has closed, Qt takes a click on its title as the one that closed it.
                self.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
            menu = action.menu() if title != titles[-1] else None
        QApplication.processEvents()

    def choose(self, combo, text):
        combo.showPopup()
        index = combo.model().index(combo.findText(text), 0)
        assert index.isValid(), text
        combo.view().setCurrentIndex(index)
        self.qtbot.keyClick(combo.view(), Qt.Key.Key_Return)

    def open_example(self, name):
        before = self.workspace
        if before:
            self.window.opener.open_example(name)
        else:
            self.click(self.window.start_page.cards[name])
        self._opened(before)

    def open_file(self, path):
        before = self.workspace
        self.will_answer(path)
        self.press("Ctrl+O")
        self._opened(before)

    def _opened(self, before):
        self.wait(lambda: self.workspace is not before)
        self.qtbot.wait(20)

    def panel(self, name):
        """Bring a panel to the front through the View menu."""
        panel = self.workspace.panel(name)
        if not panel.isVisible():
            self.menu("View", "Panels", self.workspace.specs[name].title.replace("&", ""))
        self.wait(panel.isVisible)
        self.qtbot.wait(5)
        return panel

    def double_click_cell(self, grid, row, column):
        self.click_cell(grid, row, column)
        point = grid.visualRect(grid.model().index(row, column)).center()
        self.qtbot.mouseDClick(grid.viewport(), LEFT, pos=point)

    def open_text(self, text, name="own.txt"):
        """Open a file with this text, and return the editor."""
        (path := self.folder / name).write_text(text, "utf-8")
        self.open_file(path)
        return self.panel("editor")

    def go_to(self, activity):
        self.click(self.workspace.header.tabs[activity])
        self.qtbot.wait(5)

    def showing(self):
        """The names of the panels that can be seen."""
        return {
            name
            for name in self.workspace.specs
            if (panel := self.workspace.built(name)) and panel.isVisible()
        }

    def transport(self, name):
        """Click restart, back, play, step, end, settings or cancel."""
        self.click(self.workspace.transport.button(name))

    def step(self):
        position = self.window.session.position
        self.transport("step")
        self.wait(lambda: self.window.session.position > position)

    def run_to_end(self, learner=None):
        if learner:
            self.choose(self.workspace.transport.learner, self.controller.document.learners()[learner].title)
        self.transport("end")
        self.wait(lambda: self.controller.at_end)

    def click_cell(self, grid, row, column):
        index = grid.model().index(row, column)
        # Qt lays out new rows a moment after they arrive.
        self.wait(
            lambda: grid.scrollTo(index) or grid.viewport().rect().contains(grid.visualRect(index).center())
        )
        self.click(grid.viewport(), grid.visualRect(index).center())

    def open_tab(self, tabs, title):
        bar = tabs.tabBar() if hasattr(tabs, "tabBar") else tabs
        [place] = [each for each in range(bar.count()) if bar.tabText(each).replace("&", "") == title]
        self.click(bar, bar.tabRect(place).center())

    def dialog(self):
        """The dialog now open."""
        self.wait(QApplication.activeModalWidget)
        dialog = QApplication.activeModalWidget()
        dialog.activateWindow()
        self.wait(dialog.isActiveWindow)
        return dialog

    def answer(self, dialog, answer):
        """Type a path into a file dialog, or click the button with this text in any other."""
        if isinstance(dialog, QFileDialog):
            line = dialog.findChild(QLineEdit, "fileNameEdit")
            dialog.setDirectory(str(answer.parent))
            line.setText(answer.name)
            self.qtbot.keyClick(line, Qt.Key.Key_Return)
        else:
            buttons = dialog.findChildren(QAbstractButton)
            self.click(next(each for each in buttons if answer in each.text().replace("&", "")))

    def will_answer(self, *answers):
        """Have answers ready for the next dialogs, which would otherwise hold up the test."""

        def attempt():
            if isinstance(dialog := QApplication.activeModalWidget(), QDialog) and not dialog.property(
                "answered"
            ):
                dialog.setProperty("answered", True)
                if answers[1:]:
                    self.will_answer(*answers[1:])
                self.answer(dialog, answers[0])
            else:
                QTimer.singleShot(10, self.window, attempt)

        QTimer.singleShot(10, self.window, attempt)

    def look(self, stage):
        """Check that the window still fits a small screen, and leave a picture in the test's folder."""
        self.qtbot.wait(500)
        self.window.grab().save(str(self.folder / f"{stage}.png"))
        assert self.window.width() <= 1366 and self.window.height() <= 768

    def leave(self):
        for dialog in self.window.findChildren(QDialog):
            dialog.close()
        self.window.show_session(None)
        self.window.close()
        self.window.deleteLater()
        QApplication.clipboard().clear()


@pytest.fixture
def new_user(qtbot, tmp_path):
    """Starts the program. Windows made in one test share their preferences and recovery folder."""
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    users = []

    def start():
        window = MainWindow(tmp_path / "home")
        window.resize(1366, 740)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        users.append(User(qtbot, window, tmp_path))
        return users[-1]

    yield start
    for each in users:
        each.leave()
    qtbot.wait(1)


@pytest.fixture
def user(new_user):
    return new_user()
