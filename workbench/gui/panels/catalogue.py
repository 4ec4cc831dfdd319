"""The tables of panels and of activities, from which the workspace and the View menu are built."""

from importlib import import_module
from typing import Literal, NamedTuple

from workbench.core.document import Kind
from workbench.gui.panels.base import AnyPanel

Place = Literal["left", "under-left", "right", "under-right"]


class PanelSpec(NamedTuple):
    name: str
    title: str
    kinds: tuple[Kind, ...]
    place: Place  # It holds one panel at a time.
    source: str  # module:class, in this folder; loaded when the panel is first shown
    learner: str = ""  # choosing this learner brings the panel up

    def load(self) -> type[AnyPanel]:
        module, name = self.source.split(":")
        panel: type[AnyPanel] = getattr(import_module(f"{__package__}.{module}"), name)
        return panel


class Activity(NamedTuple):
    """Something that a user does, with the panels that it needs."""

    name: str
    title: str
    help: str
    kinds: tuple[Kind, ...]
    main: str  # This panel is always shown, and has the keyboard at first.
    optional: tuple[str, ...] = ()  # These come when they are wanted, and a button shows or hides each.
    left_share: float = 0.6  # of the width, when there are panels on both sides
    usual: tuple[str, ...] = ()  # the optional panels that are shown at first


_OT: tuple[Kind, ...] = ("ot",)
_PARSIFAL: tuple[Kind, ...] = ("parsifal",)
_WORD_LIST: tuple[Kind, ...] = ("phonotactics",)
_BOTH, _ALL = (*_OT, *_PARSIFAL), (*_OT, *_PARSIFAL, *_WORD_LIST)

# The first nine of each kind have the documented shortcuts Ctrl+1 to Ctrl+9, so new panels go last.
PANELS = (
    PanelSpec("editor", "&Editor", _OT, "left", "editor.ot:OtEditor"),
    PanelSpec("editor", "&Editor", _PARSIFAL, "left", "editor.parsifal:ParsifalEditor"),
    PanelSpec("editor", "&Editor", _WORD_LIST, "left", "editor.phonotactics:PhonotacticEditor"),
    PanelSpec("tableau", "&Tableau", _WORD_LIST, "right", "phonotactics.tableau:WordTableauPanel"),
    PanelSpec("tableau", "&Tableau", _OT, "right", "tableau.panel:TableauPanel"),
    PanelSpec("inspector", "&Inspector", _PARSIFAL, "right", "inspector.panel:InspectorPanel"),
    PanelSpec("plots", "&Plots", _ALL, "under-right", "plots.panel:PlotsPanel"),
    PanelSpec("notes", "&Notes", _ALL, "under-left", "notes:NotesPanel"),
    PanelSpec("analysis", "&Analysis", _OT, "left", "analysis.panel:AnalysisPanel"),
    PanelSpec("typology", "T&ypology", _OT, "left", "analysis.typology:TypologyPanel"),
    PanelSpec("suite", "Test &Suite", _PARSIFAL, "left", "inspector.suite:SuitePanel"),
    PanelSpec(
        "generate", "&Generated Sentences", _PARSIFAL, "under-left", "inspector.generate:GeneratePanel"
    ),
    PanelSpec("experiment", "E&xperiment", _BOTH, "left", "experiment.panel:ExperimentPanel"),
    PanelSpec("frequencies", "&Frequencies", _OT, "left", "frequencies.panel:FrequenciesPanel"),
    PanelSpec("inventory", "In&ventory", _OT, "right", "inventory:InventoryPanel"),
    PanelSpec("hypotheses", "&Hypotheses", _OT, "under-right", "hypotheses:HypothesesPanel", "idl"),
    PanelSpec("exercise", "Exer&cise", _OT, "left", "exercise.ot:OtExercise"),
    PanelSpec("exercise", "Exer&cise", _PARSIFAL, "left", "exercise.parsifal:ParsifalExercise"),
    PanelSpec("models", "&Models", _OT, "left", "models.panel:ModelsPanel"),
    PanelSpec("weights", "&Weights", _OT, "under-right", "models.weights:WeightsPanel", "maxent"),
    PanelSpec("scores", "&Scores", _WORD_LIST, "left", "phonotactics.scores:ScoresPanel"),
    PanelSpec("new-words", "New &Words", _WORD_LIST, "left", "phonotactics.new_words:NewWordsPanel"),
)

_ENTER, _WATCH = "Enter and change the data", "Watch the learner, step by step"
_BESIDE_LEARNING = ("exercise", "editor", "notes", "plots")

ACTIVITIES = (
    Activity("data", "Data", _ENTER, _OT, "editor", ("tableau", "notes"), 0.53, ("tableau",)),
    Activity("data", "Data", _ENTER, _PARSIFAL, "editor", ("inspector", "notes"), 0.45, ("inspector",)),
    Activity("data", "Data", _ENTER, _WORD_LIST, "editor", ("tableau", "notes"), 0.53, ("tableau",)),
    Activity("learn", "Learn", _WATCH, _WORD_LIST, "tableau", ("editor", "notes", "plots"), 0.42),
    Activity("learn", "Learn", _WATCH, _OT, "tableau", (*_BESIDE_LEARNING, "hypotheses", "weights"), 0.31),
    Activity("learn", "Learn", _WATCH, _PARSIFAL, "inspector", _BESIDE_LEARNING, 0.31),
    Activity(
        "explain",
        "Explain",
        "See what the data require of the ranking, and what the grammar produces",
        _OT,
        "analysis",
        ("tableau", "inventory"),
    ),
    Activity(
        "explain",
        "Test",
        "Try the grammar on sentences that it never heard, and see what else it allows",
        _PARSIFAL,
        "suite",
        ("generate", "inspector"),
        0.35,
        ("generate", "inspector"),
    ),
    Activity(
        "frequencies",
        "Frequencies",
        "Set what the grammar predicts beside what was observed",
        _OT,
        "frequencies",
        ("tableau",),
    ),
    Activity(
        "models",
        "Models",
        "Compare MaxEnt models, test their constraints, and cross-validate them",
        _OT,
        "models",
        ("weights",),
        0.58,
        ("weights",),
    ),
    Activity(
        "test",
        "Test",
        "Score new words, and set the scores beside ratings",
        _WORD_LIST,
        "scores",
        ("tableau",),
    ),
    Activity(
        "generate",
        "Generate",
        "Make up probable words, or words that break one constraint",
        _WORD_LIST,
        "new-words",
        ("tableau",),
        0.5,
        ("tableau",),
    ),
    Activity("typology", "Typology", "List every language that the constraints allow", _OT, "typology"),
    Activity("experiment", "Experiment", "Run many learners on many languages", _BOTH, "experiment"),
)
