"""The Typology panel's tabs that compare two sets of constraints, or two theories."""

from collections.abc import Callable
from functools import cache
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from workbench.core.ot.analysis import wording
from workbench.core.ot.analysis.comparison import Comparison, comparing, comparing_theories
from workbench.core.ot.document import OtDocument
from workbench.gui.controller import Controller
from workbench.gui.panels.analysis.arguments import column
from workbench.gui.panels.analysis.background import BackgroundPanel, Job
from workbench.gui.panels.analysis.tables import Outputs, Rows, Table
from workbench.gui.widgets.basic import Label
from workbench.gui.widgets.ticks import Ticks

Settings = Callable[[], tuple[int, int, str]]  # the length of the longest input, the memory cap, the theory


class _SideBySide(BackgroundPanel):
    def __init__(self, controller: Controller[OtDocument], settings: Settings, name: str) -> None:
        table, caveats = Table(name), Label(faint=True)
        super().__init__(controller, column(table, caveats))
        self.languages, self.caveats, self._settings = table, caveats, settings

    def has_own_inputs(self) -> bool:
        return bool(self._settings()[0])

    def question(self) -> list[Any]:
        return [*super().question(), *self._settings()]

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()  # The settings may have changed while another tab was in front.

    def present(self, result: Comparison) -> None:
        matches = [*result.only_first, *result.only_second, *result.both]
        outputs = {each: cache(each.output) for each in (result.first, result.second)}

        def cells(line: int) -> Outputs:
            typology, winners = result.outputs(matches[line])
            return Outputs(wording.match_cells(result, matches[line]), winners, outputs[typology])

        inputs = [each.input for each in result.first.problem.tableaux]
        self.languages.show_rows(Rows([*wording.match_heads(result), *inputs], len(matches), cells))
        self.headline.setText(wording.comparison(result))
        self.caveats.setText(wording.comparison_caveats(result))


class TheoriesPanel(_SideBySide):
    def __init__(self, controller: Controller[OtDocument], settings: Settings) -> None:
        super().__init__(controller, settings, "Languages of the two theories")

    def job(self) -> Job:
        longest, memory, _ = self._settings()
        return comparing_theories, (self.controller.document, longest, memory)


class ComparisonPanel(_SideBySide):
    """The ticks stand beside this panel, so that they stay within reach when a typology is refused."""

    def __init__(self, controller: Controller[OtDocument], settings: Settings) -> None:
        super().__init__(controller, settings, "Compared languages")
        self.sets = Ticks("First set"), Ticks("Second set")
        self._names: list[str] = []
        self.page = QWidget()
        layout = QHBoxLayout(self.page)
        layout.setContentsMargins(0, 4, 0, 0)
        for ticks in self.sets:
            ticks.changed.connect(self.refresh)
            layout.addWidget(ticks, 1)
        layout.addWidget(self, 5)

    def _offer_constraints(self) -> None:
        """A constraint stays unticked through edits, for as long as it keeps its name."""
        constraints = self.controller.document.constraints
        for ticks in self.sets:
            off = {name for place, name in enumerate(self._names) if place not in ticks.ticked}
            on = [place for place, each in enumerate(constraints) if each.name not in off]
            ticks.offer([each.label for each in constraints], on)
        self._names = [each.name for each in constraints]

    def question(self) -> list[Any]:
        return [*super().question(), *(each.ticked for each in self.sets)]

    def refresh(self) -> None:
        if self._names != [each.name for each in self.controller.document.constraints]:
            self._offer_constraints()
        if self.sets[0].ticked != self.sets[1].ticked:
            super().refresh()
            return
        self._asked, self.current = self.question(), False
        self._stop("Untick constraints in either set, to see which languages are lost and which are gained.")

    def job(self) -> Job:
        return comparing, (self.controller.document, [each.ticked for each in self.sets], *self._settings())
