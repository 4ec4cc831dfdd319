"""The menu of the tableau's Set Ranking button."""

from functools import partial

from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from workbench.core.ot.document import OtDocument
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.starts import named_starts, read_rankings, write_rankings
from workbench.gui.controller import Controller
from workbench.gui.panels.tableau.typed_weights import ask_for_weights
from workbench.gui.widgets.basic import unaccelerated
from workbench.gui.widgets.dialogs import present
from workbench.project import ot_edits


class RankingMenu(QMenu):
    def __init__(self, panel: QWidget, controller: Controller[OtDocument]) -> None:
        super().__init__(panel)
        self._panel, self._controller = panel, controller
        self.aboutToShow.connect(self._offer_rankings)

    def _offer_rankings(self) -> None:
        document = self._controller.document
        self.clear()
        for title, hierarchy in named_starts(document.constraints).values():
            self.addAction(unaccelerated(title), partial(self._rerank_within_fixed, hierarchy))
        self.addAction("&Type a Ranking…", self._ask_for_ranking)
        if not document.problem.derives:
            self.addAction("Type or Paste &Weights…", lambda: ask_for_weights(self._panel, self._controller))

    def _rerank_within_fixed(self, hierarchy: Hierarchy) -> None:
        self._controller.try_edit(
            "Set Ranking", lambda old: ot_edits.reranked(old, hierarchy.respecting(old.fixed))
        )

    def _ask_for_ranking(self) -> None:
        dialog = QInputDialog(self._panel)
        dialog.setWindowTitle("Set Ranking")
        document = self._controller.document
        between = "Put commas within a stratum and >> between strata"
        if document.levels:
            between += ", and ; between levels"
        dialog.setLabelText(f"{between}. Constraints left out come last.")
        dialog.setTextValue(write_rankings(self._controller.grammar, document.constraints, document.levels))
        dialog.textValueSelected.connect(
            lambda text: self._controller.try_edit(
                "Set Ranking",
                lambda old: ot_edits.with_ranking(
                    old, read_rankings(text, old.constraints, old.fixed, old.levels)
                ),
            )
        )
        present(dialog)
