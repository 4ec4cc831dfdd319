"""A panel's own button for exporting what it shows."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from workbench.gui.widgets.basic import tool_button, unaccelerated
from workbench.gui.widgets.plot_view import PlotView


def export_button(panel: QWidget, more: Mapping[str, Callable[[], None]] | None = None) -> QToolButton:
    """Its menu has the tables and the figure that are on show when it opens, and any `more` commands."""
    menu = QMenu(panel)

    def fill() -> None:
        from workbench.gui.export.tables import add_table_actions, tables_in

        for old in menu.findChildren(QMenu):  # Clearing a menu leaves its submenus behind.
            old.deleteLater()
        menu.clear()
        views = tables_in(panel)
        for view in views:
            add_table_actions(menu.addMenu(unaccelerated(view.accessibleName())) if views[1:] else menu, view)
        for title, command in (more or {}).items():
            menu.addAction(title, command)
        menu.addSeparator()
        for figure in filter(PlotView.isVisible, panel.findChildren(PlotView)):
            figure.add_actions(menu)

    menu.aboutToShow.connect(fill)
    return tool_button("Export", "Copy or export the table or the figure", menu)
