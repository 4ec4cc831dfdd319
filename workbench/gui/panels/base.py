"""What all panels share."""

from typing import Generic

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from workbench.core.document import AnyDocument
from workbench.gui.controller import Controller
from workbench.project.session import Project


class Panel(QWidget, Generic[Project]):
    """A view of one open project. A hidden panel does no work, and catches up when it is shown."""

    def __init__(self, controller: Controller[Project]) -> None:
        super().__init__()
        self.controller = controller
        # Not a focus proxy, which would make Tab skip everything between the panel and it.
        self.first_focus: QWidget | None = None
        self._behind = True
        controller.edited.connect(self._on_edited)
        controller.moved.connect(self._on_moved)
        controller.run_changed.connect(self._on_run_changed)

    def refresh(self) -> None:
        """Show the document, grammar and run as they now are: on first showing, and after an edit."""

    def show_step(self, milliseconds: int) -> None:
        """The cursor has moved, so the grammar may have changed. Animate within this time, if at all."""

    def show_run(self) -> None:
        """Steps have arrived, or the learner or playback has started or stopped."""

    def _in_view(self) -> bool:
        """Say whether to show a change now. A hidden panel notes instead that it has fallen behind."""
        self._behind |= not self.isVisible()
        return not self._behind

    def _on_edited(self) -> None:
        if self._in_view():
            self.refresh()

    def _on_moved(self, milliseconds: int) -> None:
        if self._in_view():
            self.show_step(milliseconds)

    def _on_run_changed(self) -> None:
        if self._in_view():
            self.show_run()

    def catch_up(self) -> None:
        if self._behind:
            self._behind = False
            self.refresh()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """A table with no menu of its own passes the event up to here."""
        from workbench.gui.export.tables import add_table_actions, tables_in

        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        for view in tables_in(self):
            if view.hasFocus() if by_key else view.rect().contains(view.mapFrom(self, event.pos())):
                menu = QMenu(view)
                menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
                add_table_actions(menu, view)
                menu.popup(event.globalPos())
                return
        super().contextMenuEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()
        super().showEvent(event)


AnyPanel = Panel[AnyDocument]
