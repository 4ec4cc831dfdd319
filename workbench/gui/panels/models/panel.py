"""The Models panel, with a page for each question that a study asks."""

from PySide6.QtWidgets import QTabWidget, QVBoxLayout

from workbench.core.ot.document import OtDocument
from workbench.gui.controller import Controller
from workbench.gui.panels.base import Panel
from workbench.gui.panels.models.side_by_side import SideBySide
from workbench.gui.panels.models.subsets import BestSubset, DropEach
from workbench.gui.panels.models.validation import CrossValidation
from workbench.gui.widgets.basic import named


class ModelsPanel(Panel[OtDocument]):
    """Each page is a panel too, and so does no work while it is hidden."""

    def __init__(self, controller: Controller[OtDocument]) -> None:
        super().__init__(controller)
        self.compare, self.drop = SideBySide(controller), DropEach(controller)
        self.search, self.validation = BestSubset(controller), CrossValidation(controller)
        self.tabs = named(QTabWidget(documentMode=True), "Questions")
        self.tabs.addTab(self.compare, "Compare")
        self.tabs.addTab(self.drop, "Drop each")
        self.tabs.addTab(self.search, "Best subset")
        self.tabs.addTab(self.validation, "Cross-validate")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.tabs)
        self.first_focus = self.compare.view
