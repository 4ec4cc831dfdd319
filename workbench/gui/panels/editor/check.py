"""Check My Tableaux: the miscounted cells and the forgotten candidates of a typed table."""

from dataclasses import replace

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from workbench.core.ot.analysis.checking import FORGOTTEN_HEADS, MISCOUNT_HEADS, Check, check
from workbench.core.ot.document import OtDocument
from workbench.gui.controller import Controller
from workbench.gui.panels.analysis.tables import Rows, Table
from workbench.gui.tasks import Task
from workbench.gui.widgets.basic import Heading, Label, sentence

_WIDTH = 48  # in lines of text


class CheckDialog(QDialog):
    def __init__(self, controller: Controller[OtDocument], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Check My Tableaux")
        self._controller = controller
        self.found: Check | None = None
        self.verdict, self.caveats = Heading("Checking…", 1.1), Label(faint=True)
        self.miscounts, self.forgotten = (
            Table("Miscounted cells", stretch=True),
            Table("Forgotten candidates", stretch=True),
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.mend_button = buttons.addButton("&Put Everything Right", QDialogButtonBox.ButtonRole.AcceptRole)
        self.mend_button.setToolTip("Correct the cells and add the candidates. Undo takes that back.")
        layout = QVBoxLayout(self)
        for widget in (self.verdict, self.miscounts, self.forgotten, self.caveats, buttons):
            layout.addWidget(widget)
        for each in (self.miscounts, self.forgotten, self.mend_button):
            each.hide()
        self.setMinimumWidth(_WIDTH * self.fontMetrics().height())
        buttons.accepted.connect(self._mend)
        buttons.rejected.connect(self.reject)
        self._task = Task(self)
        self._task.produced.connect(lambda results: self._show(results[0]))
        self._task.failed.connect(lambda message: self.verdict.setText(sentence(message)))
        self.finished.connect(self._task.cancel)
        self._task.start(check, controller.document)

    def _show(self, found: Check) -> None:
        self.found = found
        self.verdict.setText(found.verdict)
        self.caveats.setText(" ".join(filter(None, [found.gen, *found.caveats])))
        tables = (
            (self.miscounts, MISCOUNT_HEADS, list(map(found.miscount_cells, found.miscounts))),
            (self.forgotten, FORGOTTEN_HEADS, list(map(found.forgotten_cells, found.forgotten))),
        )
        for table, heads, rows in tables:
            table.show_rows(Rows(heads, len(rows), rows.__getitem__))
            table.setVisible(bool(rows))
        self.mend_button.setVisible(bool(found.miscounts or found.forgotten))
        self.adjustSize()

    def _mend(self) -> None:
        assert self.found
        tableaux = self.found.mended().tableaux
        self._controller.edit("Put Tableaux Right", lambda old: replace(old, tableaux=tableaux))
        self.accept()
