"""The choices that make up an experiment."""

from collections.abc import Collection, Mapping
from pathlib import Path

from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from workbench.core.document import AnyDocument
from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.starts import named_starts
from workbench.gui.widgets.basic import named
from workbench.gui.widgets.dialogs import ask_open_path
from workbench.gui.widgets.ticks import Ticks
from workbench.project.sweep.plan import TOKENS, Sweep

OWN, SAMPLED, FILE = "This project’s", "Sampled", "From a file…"
_FROM_OVERT_FORMS = ("rip-cd", "idl", "best-fit")


class Checklist(Ticks):
    """Tick boxes for things that have a name and a title."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._titles: dict[str, str] = {}
        self._names: list[str] = []

    def offer_named(self, titles: Mapping[str, str], ticked: Collection[str]) -> None:
        """Those ticked come first. The user's ticks stay for as long as the choices do."""
        if titles != self._titles:
            self._titles, self._names = dict(titles), sorted(titles, key=lambda each: each not in ticked)
            self.offer([titles[each] for each in self._names], map(self._names.index, ticked))

    @property
    def names(self) -> list[str]:
        return [self._names[each] for each in sorted(self.ticked)]


class ExperimentForm(QWidget):
    def __init__(self, document: AnyDocument) -> None:
        super().__init__()
        ranked = isinstance(document, OtDocument)
        self.path: Path | None = None
        self.source = named(QComboBox(), "Languages")
        self.source.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.source.addItems([OWN, SAMPLED, FILE] if ranked else [OWN, FILE])
        self.count = QSpinBox(minimum=1, maximum=10_000, value=40)
        self.learners, self.starts = Checklist("Learners"), Checklist("Start from")
        self.seeds = QSpinBox(minimum=1, maximum=10_000, value=1 if ranked else 10)
        self.noise = QSpinBox(maximum=100, singleStep=5, suffix="%")
        self.noise.setSpecialValueText("None")
        self.noise.setToolTip(
            f"{TOKENS:,} tokens are drawn from each language, and this share get a wrong form"
        )
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setVerticalSpacing(3)
        self._rows.addRow("Languages", self.source)
        self._rows.addRow("How many", self.count)
        self._rows.addRow(self.learners)
        if ranked:
            self._rows.addRow(self.starts)
        self._rows.addRow("Seeds" if ranked else "Orders", self.seeds)
        self.seeds.setToolTip(
            "Each run is repeated with this many seeds"
            if ranked
            else "How many orders of the sentences to try"
        )
        if ranked:
            self._rows.addRow("Wrong tokens", self.noise)
        self.source.setCurrentText(SAMPLED if isinstance(document, OtDocument) and document.hidden else OWN)
        self._chosen = self.source.currentIndex()
        self._rows.setRowVisible(self.count, self.source.currentText() == SAMPLED)
        self.source.activated.connect(self._choose)

    def show_document(self, document: AnyDocument) -> None:
        titles = {name: each.title for name, each in document.learners().items()}
        if isinstance(document, OtDocument) and document.hidden:
            titles = {name: titles[name] for name in _FROM_OVERT_FORMS if name in titles} | titles
        self.learners.offer_named(titles, [document.settings.learner or document.suitable_learner()])
        if isinstance(document, OtDocument):
            named = {name: each.title for name, each in named_starts(document.constraints).items()}
            self.starts.offer_named(
                {"": "The project’s own start", **named}, named if document.hidden else [""]
            )

    def _choose(self, index: int) -> None:
        """The last item asks for a file, which then gets an item of its own just above that one."""
        last = self.source.count() - 1
        if index == last:
            if path := ask_open_path(self, "Languages to Learn", ["Any file (*)"]):
                if self.path:
                    last -= 1
                    self.source.removeItem(last)
                self.path = path
                self.source.insertItem(last, path.name, True)
                self._chosen = last
            index = self._chosen
        self._chosen = index
        self.source.setCurrentIndex(index)
        self._rows.setRowVisible(self.count, self.source.currentText() == SAMPLED)

    def sweep(self) -> Sweep:
        if not self.learners.ticked:
            raise InputError("tick at least one learner")
        return Sweep(
            data=self.path if self.source.currentData() else None,
            sample=self.count.value() if self.source.currentText() == SAMPLED else 0,
            learners=self.learners.names,
            starts=self.starts.names,
            runs=self.seeds.value(),
            noise=self.noise.value() / 100,
        )
