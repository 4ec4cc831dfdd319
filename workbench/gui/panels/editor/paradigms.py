"""What the editor shows beside a table of paradigms: a morpheme's alternants aligned, and the exceptions."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from workbench.core.errors import Fault
from workbench.core.ot.document import OtDocument
from workbench.gui.controller import Controller
from workbench.gui.tasks import Task
from workbench.gui.widgets.listing import Listing

# The alignment has so many rows before it scrolls, or one for every so many of the editor's.
_FEWEST_SHOWN, _SHARE = 3, 7
_GAP = 2  # in lines of text
_SETTLE_MS = 150


class Alignment(Listing):
    def __init__(self) -> None:
        super().__init__("Alternants", ())
        self.setHeaderHidden(True)
        self.header().setMinimumSectionSize(self.fontMetrics().height())
        self.hide()

    def show_alignment(self, rows: list[list[str]]) -> None:
        self.form_columns = range(len(rows[0]) if rows else 0)
        self.setColumnCount(len(self.form_columns))
        self.show_rows([""] * len(self.form_columns), rows)
        if rows:  # Without a gap, the words after the last segment would read as more segments.
            last = self.columnCount() - 2
            self.setColumnWidth(last, self.sizeHintForColumn(last) + _GAP * self.fontMetrics().height())
        editor = self.parentWidget()
        shown = max(_FEWEST_SHOWN, editor.height() // (_SHARE * self.fontMetrics().height()) if editor else 0)
        self.setFixedHeight(
            self.sizeHintForRow(0) * min(len(rows), shown) + 2 * self.frameWidth() if rows else 0
        )
        self.setVisible(bool(rows))


class Exceptions(Task):
    """It looks for them in a worker, once the grammar has stopped changing."""

    changed = Signal()

    def __init__(self, controller: Controller[OtDocument], parent: QWidget) -> None:
        super().__init__(parent)
        self._controller = controller
        self.faults: list[Fault] = []
        self._soon = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._soon.timeout.connect(self._look)
        self.produced.connect(self._receive)

    def look_again(self) -> None:
        self.cancel()
        self.faults = []
        self._soon.start()

    def _look(self) -> None:
        controller = self._controller
        # Until a learner has had its last word, what it does not derive is no exception.
        finished = not (run := controller.session.live_run) or run.position == len(run.steps)
        if finished and controller.document.paradigms and controller.document.paradigms.analysed:
            from workbench.project.sheets.paradigms import exception_faults

            self.start(exception_faults, controller.session.current())

    def _receive(self, faults: list[Fault]) -> None:
        self.faults += faults
        self.changed.emit()
