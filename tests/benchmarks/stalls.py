"""How long each panel holds the window's thread, for `growth`."""

import time

from PySide6.QtWidgets import QApplication, QMenu

from workbench.gui.frame.exporting import fill_export_menu
from workbench.gui.frame.window import MainWindow
from workbench.gui.tasks import Task
from workbench.project.session import Session

CALM_SECONDS = 0.2  # longer than a panel waits before it starts a task


def panel(name):
    return lambda workspace: workspace.show_panel(name)


def edit(workspace):
    model = workspace.panel("editor").grid.model()
    model.setData(model.index(1, 4), "3")


def copy_tableau(workspace):
    fill_export_menu(menu := QMenu(), workspace.window(), workspace)
    menu.actions()[1].menu().actions()[0].trigger()


ACTIONS = {
    "run, with tableau and plots": lambda workspace: workspace.controller.run_to_end(),
    "edit a cell": edit,
    "Export, Copy for Word": copy_tableau,
    **{
        name.title(): panel(name)
        for name in ("hypotheses", "inventory", "experiment", "frequencies", "models", "analysis", "typology")
    },
}


def longest_hold(window, action):
    """In milliseconds, from an action until the work that it starts is done and shown."""
    longest, calm = 0, time.monotonic() + CALM_SECONDS
    while time.monotonic() < calm:
        began = time.thread_time()
        if action:
            action(window.workspace)
        QApplication.processEvents()
        longest, action = max(longest, time.thread_time() - began), None
        time.sleep(0.005)
        if any(task.running for task in window.findChildren(Task)):
            calm = time.monotonic() + CALM_SECONDS
    return 1000 * longest


def stalls(documents, home):
    application = QApplication.instance() or QApplication(["workbench", "-platform", "offscreen"])
    window = MainWindow(home)
    window.resize(1366, 740)
    window.show()
    for document in documents:
        actions = {"open": lambda _, document=document: window.show_session(Session(document)), **ACTIONS}
        yield {name: longest_hold(window, action) for name, action in actions.items()}
        window.workspace.reset_layout()
        window.show_session(None)
    application.clipboard().clear()
