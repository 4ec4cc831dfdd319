"""The frame of both editors: a tab for each sheet, the IPA palette and the problems list."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QMenu, QTabWidget, QToolButton, QVBoxLayout

from workbench.core.errors import Fault
from workbench.gui.controller import Controller
from workbench.gui.panels.base import Panel
from workbench.gui.panels.editor.finder import Finder
from workbench.gui.panels.editor.grid import Grid
from workbench.gui.panels.editor.ipa import IpaPalette
from workbench.gui.widgets.basic import Banner, Gloss, Label, named, tool_button, tooltip
from workbench.project.session import Project
from workbench.project.sheets.base import Sheet

MOST_PROBLEMS = 200


class Editor(Panel[Project]):
    def __init__(self, controller: Controller[Project]) -> None:
        super().__init__(controller)
        self.grids: dict[str, Grid] = {}
        self.faults: list[Fault] = []
        self.tabs = QTabWidget(documentMode=True, usesScrollButtons=False)
        self.banner, self.hint = Banner(), Label(faint=True)
        self.gloss = named(Gloss(), "What the cell means")
        self.tabs.currentChanged.connect(self._show_tab)
        self.tabs.currentChanged.connect(self.banner.hide)
        self.problems = named(QListWidget(), "Problems")
        self.problems.setWordWrap(True)
        self.problems.hide()
        self.problems.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.problems.itemClicked.connect(self._jump)
        self.problems.itemActivated.connect(self._jump)
        self.tools, self.extras, self.details = QHBoxLayout(), QVBoxLayout(), QVBoxLayout()
        self.ipa_button = self.add_tool("IPA", "Show a palette of symbols", self._toggle_palette)
        self.ipa_button.setCheckable(True)
        self.rows_button = tool_button("Rows", "Insert, delete, sort or filter rows", QMenu(self))
        self.rows_button.menu().aboutToShow.connect(self._offer_row_actions)
        self.tools.addWidget(self.rows_button)
        self.finder = Finder(lambda: self.grid)
        self.find_button = self.add_tool(
            "Find", "Find text or a constraint, and filter the rows", self.finder.open
        )
        self.tabs.currentChanged.connect(self.finder.dismiss)
        self.tools.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self.ipa: IpaPalette | None = None
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 4, 4, 4)
        layout.setSpacing(4)
        layout.addWidget(self.tabs, 1)
        layout.addLayout(self.details)
        layout.addWidget(self.gloss)
        layout.addWidget(self.banner)
        layout.addWidget(self.finder)
        layout.addLayout(self.tools)
        layout.addLayout(self.extras)
        layout.addWidget(self.hint)
        layout.addWidget(self.problems)
        # Looking for faults can wait until the edit itself is on the screen.
        self._check = QTimer(self, singleShot=True, interval=60)
        self._check.timeout.connect(self._show_faults)
        controller.cell_wanted.connect(self.show_cell)

    def sheet_types(self) -> Sequence[type[Sheet[Any]]]:
        raise NotImplementedError

    def sheet_document(self) -> Any:
        """The document that the sheets show."""
        return self.controller.document

    @property
    def grid(self) -> Grid:
        grid = self.tabs.currentWidget()
        assert isinstance(grid, Grid)
        return grid

    def add_tool(self, text: str, tip: str, slot: Callable[[], object]) -> QToolButton:
        button = tool_button(text, tip, slot)
        self.tools.addWidget(button)
        return button

    def _offer_row_actions(self) -> None:
        self.rows_button.menu().clear()
        self.rows_button.menu().addActions(self.grid.row_actions)

    def refresh(self) -> None:
        self.banner.hide()
        types = self.sheet_types()
        if [each.name for each in types] != list(self.grids):
            self._build_tabs(types)
        self._show_tab()
        self._check.start()

    def _build_tabs(self, types: Sequence[type[Sheet[Any]]]) -> None:
        self.finder.unfilter()
        self.tabs.blockSignals(True)
        self.tabs.clear()
        for grid in self.grids.values():
            grid.deleteLater()
        self.grids = {each.name: Grid(self.controller, each(self.sheet_document())) for each in types}
        for each, grid in zip(types, self.grids.values(), strict=True):
            grid.refused.connect(lambda reason: self.banner.say(reason, error=True))
            grid.filter_wanted.connect(self.finder.filter_by_column)
            grid.unfilter_wanted.connect(self.finder.unfilter)
            grid.selectionModel().currentChanged.connect(self.follow_cursor)
            grid.selectionModel().currentChanged.connect(lambda: self._show_gloss())
            grid.sheet_model.typing.connect(self._show_gloss)
            self.tabs.addTab(grid, each.title)
        self.tabs.blockSignals(False)
        for earlier, later in pairwise([self.tabs.tabBar(), *self.grids.values()]):
            self.setTabOrder(earlier, later)

    def _show_tab(self) -> None:
        """Only the sheet in front is kept up to date."""
        grid = self.grid
        grid.show_sheet(type(grid.sheet_model.sheet)(self.sheet_document()))
        self.hint.setText(grid.sheet_model.sheet.hint)
        self.hint.setVisible(bool(self.hint.text()) and not self.ipa_button.isChecked())
        self.first_focus = grid
        self._show_gloss()

    def _show_gloss(self, typing: str | None = None) -> None:
        """Say what the current cell means, or what it would if the typing stopped here."""
        model, index = self.grid.sheet_model, self.grid.currentIndex()
        text = model.text(index.row(), index.column()) if typing is None and index.isValid() else typing or ""
        key = model.columns[max(0, index.column())].key
        self.gloss.setText(model.sheet.gloss(self.grid.current_sheet_row, key, text))
        self.gloss.setVisible(bool(self.gloss.text()))

    def follow_cursor(self) -> None:
        """The current cell of a grid has changed."""

    def found_faults(self) -> list[Fault]:
        return self.controller.document.faults()

    def _show_faults(self) -> None:
        self.faults = self.found_faults()
        for grid in self.grids.values():
            grid.sheet_model.show_faults(self.faults)
            grid.viewport().update()
        self.problems.clear()
        self.problems.addItems([f"⚠ {each.message}" for each in self.faults[:MOST_PROBLEMS]])
        if len(self.faults) > MOST_PROBLEMS:
            self.problems.addItem(f"… and {len(self.faults) - MOST_PROBLEMS:,} more")
        self.problems.setToolTip(tooltip("Click a problem to go to its cell."))
        self.problems.setFixedHeight(self.fontMetrics().height() * min(5, 1 + 2 * len(self.faults)) + 6)
        self.problems.setVisible(bool(self.faults))

    def _jump(self) -> None:
        fault = self.faults[self.problems.currentRow()]
        self.show_cell(fault.sheet, fault.row, fault.column)
        self.grid.setFocus()

    def show_cell(self, sheet: str, row: int, key: str) -> None:
        self.catch_up()
        if grid := self.grids.get(sheet):
            self.tabs.setCurrentWidget(grid)
            self.finder.unfilter()
            keys = [each.key for each in grid.sheet_model.columns]
            grid.go_to(row, keys.index(key) if key in keys else 0)

    def _toggle_palette(self) -> None:
        if not self.ipa:
            self.ipa = IpaPalette()
            self.ipa.chosen.connect(self._insert)
            self.extras.insertWidget(0, self.ipa)
        self.ipa.setVisible(self.ipa_button.isChecked())
        self.hint.setVisible(bool(self.hint.text()) and not self.ipa_button.isChecked())

    def _insert(self, symbol: str) -> None:
        typing = self.grid.indexWidget(self.grid.currentIndex())
        if line := self.grid.line_editor():
            if not typing:
                line.end(False)
            line.insert(symbol)
            line.setFocus()
