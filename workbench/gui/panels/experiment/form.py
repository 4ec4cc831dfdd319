"""The choices that make up an experiment."""

from collections.abc import Collection, Mapping
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from workbench.core.document import AnyDocument
from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.starts import named_starts
from workbench.gui.widgets.basic import Label, named, tooltip
from workbench.gui.widgets.dialogs import ask_open_path
from workbench.project.sweep.plan import TOKENS, Sweep

OWN, SAMPLED, FILE = "This project’s", "Sampled", "From a file…"
_FROM_OVERT_FORMS = ("rip-cd", "idl", "best-fit")
_NAME = Qt.ItemDataRole.UserRole


class Checklist(QListWidget):
    """A click anywhere on a line, or Space, ticks it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.MinimumExpanding)
        self._offered: dict[str, str] = {}
        self.itemClicked.connect(self._toggle)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentItem():
            self._toggle(self.currentItem())
        else:
            super().keyPressEvent(event)

    def _toggle(self, item: QListWidgetItem) -> None:
        ticked = item.checkState() == Qt.CheckState.Checked
        item.setCheckState(Qt.CheckState.Unchecked if ticked else Qt.CheckState.Checked)

    def offer(self, titles: Mapping[str, str], ticked: Collection[str]) -> None:
        """The user's ticks stay for as long as the choices do."""
        if titles == self._offered:
            return
        self._offered = dict(titles)
        self.clear()
        for name in sorted(titles, key=lambda each: each not in ticked):
            item = QListWidgetItem(titles[name], self)
            # Qt would act on a click on the box as well, and so undo it.
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
            item.setData(_NAME, name)
            item.setToolTip(tooltip(f"{titles[name]} ({name})" if name else titles[name]))
            item.setCheckState(Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(0, self.sizeHintForRow(0) * min(self.count(), 4) + 2 * self.frameWidth())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    @property
    def ticked(self) -> list[str]:
        items = map(self.item, range(self.count()))
        return [each.data(_NAME) for each in items if each.checkState() == Qt.CheckState.Checked]


class ExperimentForm(QWidget):
    def __init__(self, document: AnyDocument) -> None:
        super().__init__()
        ranked = isinstance(document, OtDocument)
        self.path: Path | None = None
        self.source = named(QComboBox(), "Languages")
        self.source.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.source.addItems([OWN, SAMPLED, FILE] if ranked else [OWN, FILE])
        self.count = QSpinBox(minimum=1, maximum=10_000, value=40)
        self.learners, self.starts = Checklist("Learners"), Checklist("Initial hierarchies")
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
        for title, checklist in [("Learners", self.learners), ("Start from", self.starts)][: 1 + ranked]:
            self._rows.addRow(Label(title))
            self._rows.addRow(checklist)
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
            titles = {name: titles[name] for name in _FROM_OVERT_FORMS} | titles
        self.learners.offer(titles, [document.settings.learner or document.suitable_learner()])
        if isinstance(document, OtDocument):
            named = {name: each.title for name, each in named_starts(document.constraints).items()}
            self.starts.offer({"": "The project’s own start", **named}, named if document.hidden else [""])

    def _choose(self, index: int) -> None:
        last = self.source.count() - 1
        if index == last:
            if path := ask_open_path(self, "Languages to Learn", ["Any file (*)"]):
                if self.path:
                    self.source.removeItem(last := last - 1)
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
            learners=self.learners.ticked,
            starts=self.starts.ticked,
            runs=self.seeds.value(),
            noise=self.noise.value() / 100,
        )
