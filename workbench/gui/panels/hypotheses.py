"""The hypotheses that inconsistency detection keeps alive."""

from PySide6.QtWidgets import QVBoxLayout

from workbench.core.ot.document import OtDocument
from workbench.core.ot.learners.idl import SHOWN_HYPOTHESES
from workbench.core.ot.notation import write_ranking
from workbench.core.wording import counted
from workbench.gui.controller import Controller
from workbench.gui.panels.base import Panel
from workbench.gui.widgets.basic import Label, Placeholder
from workbench.gui.widgets.listing import Listing


class HypothesesPanel(Panel[OtDocument]):
    def __init__(self, controller: Controller[OtDocument]) -> None:
        super().__init__(controller)
        self.empty, self.summary = Placeholder(), Label()
        self.listing = Listing("Live hypotheses", [1])
        self.first_focus = self.listing
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 4, 4, 2)
        layout.setSpacing(2)
        for widget in (self.empty, self.summary, self.listing):
            layout.addWidget(widget)

    def refresh(self) -> None:
        self.show_step(0)

    def show_step(self, milliseconds: int) -> None:
        step, run = self.controller.step, self.controller.session.live_run
        alive = step.hypotheses if step else ()
        self.empty.setVisible(not alive)
        for widget in (self.summary, self.listing):
            widget.setVisible(bool(alive))
        if not step or not alive or not run:
            died = step and step.outcome and self.controller.document.learner_name == "idl"
            self.empty.setText(
                "No hypothesis is left, so no ranking fits these data."
                if died
                else (
                    "Choose the learner Inconsistency Detection and press Step. Its rival hypotheses "
                    "are listed here."
                )
            )
            return
        problem = self.controller.document.problem
        earlier = run.steps[run.position - 2].hypotheses if run.position > 1 else ()
        heard = step.heard if step.tableau is not None else ""
        rows = []
        for number, hierarchy in enumerate(alive, 1):
            parse = ""
            if heard and step.tableau is not None:
                parse = problem.sources[step.tableau].best_parses(heard, hierarchy)[0].form
            fresh = step.informative and hierarchy not in earlier
            rows.append(
                [
                    f"{number} (new)" if fresh else str(number),
                    parse,
                    write_ranking(hierarchy, problem.constraints),
                ]
            )
        self.listing.show_rows(["Hypothesis", f"Its parse of {heard}", "Ranking"], rows)
        self.listing.setColumnHidden(1, not heard)
        count = (
            f"The first {len(alive)} hypotheses"
            if len(alive) == SHOWN_HYPOTHESES
            else counted(len(alive), "hypothesis", "hypotheses")
        )
        self.summary.setText(f"{count} alive. The tableau shows the first.")
