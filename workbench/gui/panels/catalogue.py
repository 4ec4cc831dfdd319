"""The table of panels, from which the workspace and the View menu are built."""

from importlib import import_module
from typing import Literal, NamedTuple

from workbench.gui.controller import AnyController
from workbench.gui.panels.base import AnyPanel


class PanelSpec(NamedTuple):
    name: str
    title: str
    kinds: tuple[str, ...]
    # The first panel in a place is shown, and the others are its tabs.
    place: Literal["notes", "side", "stage", "below"]
    source: str  # module:class, in this folder; loaded when the panel is first shown
    learner: str = ""  # choosing this learner brings the panel up

    def build(self, controller: AnyController) -> AnyPanel:
        module, name = self.source.split(":")
        panel: AnyPanel = getattr(import_module(f"{__package__}.{module}"), name)(controller)
        return panel


_OT, _PARSIFAL, _BOTH = ("ot",), ("parsifal",), ("ot", "parsifal")

PANELS = (
    PanelSpec("editor", "&Editor", _OT, "side", "editor.ot:OtEditor"),
    PanelSpec("editor", "&Editor", _PARSIFAL, "side", "editor.parsifal:ParsifalEditor"),
    PanelSpec("tableau", "&Tableau", _OT, "stage", "tableau.panel:TableauPanel"),
    PanelSpec("inspector", "&Inspector", _PARSIFAL, "stage", "inspector.panel:InspectorPanel"),
    PanelSpec("plots", "&Plots", _BOTH, "below", "plots.panel:PlotsPanel"),
    PanelSpec("notes", "&Notes", _BOTH, "notes", "notes:NotesPanel"),
    PanelSpec("analysis", "&Analysis", _OT, "stage", "analysis.panel:AnalysisPanel"),
    PanelSpec("typology", "T&ypology", _OT, "stage", "analysis.typology:TypologyPanel"),
    PanelSpec("suite", "Test &Suite", _PARSIFAL, "side", "inspector.suite:SuitePanel"),
    PanelSpec("generate", "&Generated Sentences", _PARSIFAL, "side", "inspector.generate:GeneratePanel"),
    PanelSpec("experiment", "E&xperiment", _BOTH, "stage", "experiment.panel:ExperimentPanel"),
    PanelSpec("frequencies", "&Frequencies", _OT, "stage", "frequencies.panel:FrequenciesPanel"),
    PanelSpec("inventory", "In&ventory", _OT, "side", "inventory:InventoryPanel"),
    PanelSpec("hypotheses", "&Hypotheses", _OT, "below", "hypotheses:HypothesesPanel", "idl"),
)
