"""The Typology panel: every language that the constraints allow."""

from functools import cache
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QPushButton, QSizePolicy, QSpinBox, QSplitter, QTabWidget

from workbench.core.ot.analysis import wording
from workbench.core.ot.analysis.limits import MEMORY, TooLarge
from workbench.core.ot.analysis.target import languages_where, with_target
from workbench.core.ot.analysis.together import together
from workbench.core.ot.analysis.typology import OT, THEORIES, Typology
from workbench.core.ot.document import OtDocument
from workbench.core.ot.theories import PARALLEL, SERIAL
from workbench.gui.controller import Controller
from workbench.gui.panels.analysis import jobs
from workbench.gui.panels.analysis.arguments import column
from workbench.gui.panels.analysis.background import BackgroundPanel, Job
from workbench.gui.panels.analysis.comparison import ComparisonPanel, TheoriesPanel
from workbench.gui.panels.analysis.diagram import Diagram, lettering
from workbench.gui.panels.analysis.filters import OutputFilter
from workbench.gui.panels.analysis.tables import Outputs, Rows, Table
from workbench.gui.tasks import Task
from workbench.gui.widgets.basic import Label, named, sentence

_LONGEST = 9


class TypologyPanel(BackgroundPanel):
    def __init__(self, controller: Controller[OtDocument]) -> None:
        tabs = QTabWidget(documentMode=True)
        super().__init__(controller, tabs)
        self.tabs = tabs
        self.typology: Typology | None = None
        self._listed: list[int] = []
        self._chosen: int | None = None
        self._drawing = Task(self)
        self._add_settings()

        self.filter, self.matching, self.languages = OutputFilter(), Label(faint=True), Table("Languages")
        self.first_focus = self.languages
        self.about, self.diagram, self.weights = Label(), Diagram(), Table("Weights")
        grammars = QSplitter(childrenCollapsible=False)
        grammars.addWidget(self.weights)
        grammars.addWidget(self.diagram)
        grammars.setSizes([700, 1300])
        self.derivations = Table("Derivations", stretch=True)
        self.target_button = QPushButton("Make This the Learner’s Target")
        self.target_button.setToolTip(
            "Replace the project’s data with this language’s outputs. Undo brings them back."
        )
        halves = QSplitter(childrenCollapsible=False)
        halves.addWidget(column(self.filter, self.languages, self.matching))
        language = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        language.addWidget(self.derivations)
        language.addWidget(grammars)
        language.setSizes([800, 1200])
        language.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        halves.addWidget(column(self.about, language))
        halves.setSizes([1150, 850])
        self.about_implications, self.implications = Label(), Table("T-order", stretch=True)
        tabs.setCornerWidget(self.target_button)
        tabs.currentChanged.connect(lambda page: self.target_button.setVisible(not page))
        tabs.addTab(halves, "Languages")
        tabs.addTab(column(self.about_implications, self.implications), "T-order")
        self.comparison = ComparisonPanel(controller, self._settings)
        tabs.addTab(self.comparison.page, "Compare")
        self.theories = TheoriesPanel(controller, self._settings)
        tabs.addTab(self.theories, "Parallel and Serial")
        self.smaller_button = QPushButton("Compare Smaller Sets")
        self.top.addWidget(self.smaller_button)
        self.smaller_button.hide()
        self.smaller_button.clicked.connect(self._compare_only)

        self.filter.changed.connect(self._list)
        self.languages.moved_to.connect(self._choose)
        self.target_button.clicked.connect(self._make_target)
        self._drawing.produced.connect(lambda items: self._show_conditions(items[-1]))
        self._drawing.failed.connect(lambda message: self.diagram.key.setText(sentence(message)))

    def _add_settings(self) -> None:
        self.theory = named(QComboBox(), "Rankings or weights")
        self.theory.setToolTip("Harmonic Grammar weighs the constraints. Its languages include those of OT.")
        for name, title in THEORIES.items():
            self.theory.addItem(title, name)
        self.inputs = named(QComboBox(), "Inputs")
        self.inputs.addItem("The project’s inputs")
        self.inputs.addItems([f"Every input up to length {each}" for each in range(1, _LONGEST + 1)])
        self.memory = QSpinBox(minimum=10, maximum=16_000, singleStep=100, value=MEMORY)
        self.memory.setKeyboardTracking(False)
        self.memory.setPrefix("Memory cap: ")
        self.memory.setSuffix(" MB")
        self.memory.setAccessibleName("Memory cap")
        self.top.addWidget(self.theory)
        self.top.addWidget(self.inputs)
        self.top.addWidget(self.memory)
        self.memory.hide()
        self.theory.currentIndexChanged.connect(lambda: self.refresh())
        self.inputs.currentIndexChanged.connect(lambda: self.refresh())
        self.memory.valueChanged.connect(lambda: self.refresh())

    def _longest(self) -> int:
        return self.inputs.currentIndex() if self.controller.document.system else 0

    def _settings(self) -> tuple[int, int, str]:
        weighs = self.controller.document.theory == PARALLEL
        return self._longest(), self.memory.value(), self.theory.currentData() if weighs else OT

    def has_own_inputs(self) -> bool:
        return bool(self._longest())

    def question(self) -> list[Any]:
        return [*super().question(), *self._settings()]

    def refresh(self) -> None:
        document = self.controller.document
        self.inputs.setVisible(bool(document.system))
        self.theory.setVisible(document.theory == PARALLEL)
        self.tabs.setTabVisible(self.tabs.indexOf(self.theories), SERIAL.name in document.theories)
        super().refresh()
        for panel in (self.comparison, self.theories):
            if panel.isVisible():
                panel.refresh()

    def fail(self, message: str) -> None:
        super().fail(message)
        self.memory.show()  # Until something goes wrong, it would only take up room.
        self.smaller_button.show()

    def _compare_only(self) -> None:
        """The typology of all the constraints may be too large where those of two sets are not."""
        self._enable_own_tabs(False)
        self._pages.setCurrentWidget(self.tabs)

    def _enable_own_tabs(self, enabled: bool) -> None:
        self.smaller_button.hide()
        for page in range(self.tabs.indexOf(self.comparison.page)):
            self.tabs.setTabEnabled(page, enabled)

    def job(self) -> Job:
        return jobs.explore, (self.controller.document, *self._settings())

    def present(self, result: jobs.Explored) -> None:
        earlier, found, lines = self.typology, result.typology, result.implications
        if earlier is None or earlier.rankings != found.rankings:
            self._chosen = int(found.attested.argmax())
        self.typology = found
        self._enable_own_tabs(True)
        if not found.whole:
            self.memory.show()  # With more, every language might be listed.
        self.weights.setVisible(bool(found.weights))
        self.derivations.setVisible(found.derives)
        self.headline.setText(result.overview)
        self.filter.show_typology(found)
        self._list()

        def cells(line: int) -> list[str]:
            mappings = lines[line].reshape(2, 2).tolist()
            return [
                text for a, b in mappings for text in (found.problem.tableaux[a].input, found.output(a, b))
            ]

        self.about_implications.setText(result.about_implications)
        self.implications.show_rows(
            Rows(["If this input", "gives", "then this input", "gives"], len(lines), cells)
        )

    def _list(self) -> None:
        found, wishes = self.typology, self.filter.wishes
        assert found
        listed, output = languages_where(found, wishes), cache(found.output)

        def cells(line: int) -> Outputs:
            language = listed[line]
            name = f"{language + 1}{' ✓' if found.attested[language] else ''}"
            theories = [wording.theories(found, language)] if found.weights else []
            count = found.rankings[language]
            rankings = wording.number(count) if found.whole else wording.share(count, found.total)
            return Outputs([name, *theories, rankings], found.winners[language].tolist(), output)

        self._listed = listed
        heads = ["Language", *["Theory"] * bool(found.weights), "Rankings" if found.whole else "Share"]
        heads += [each.input for each in found.problem.tableaux]
        self.languages.show_rows(
            Rows(heads, len(listed), cells, marked=lambda line: not found.rankings[listed[line]])
        )
        self.matching.setText(
            f"{self.filter.description()}. {wording.selection(found, listed)}"
            if wishes
            else wording.extent(found)
        )
        self.target_button.setEnabled(bool(listed))
        if listed:
            self.languages.selectRow(listed.index(self._chosen) if self._chosen in listed else 0)
            self.languages.scrollTo(self.languages.currentIndex(), Table.ScrollHint.PositionAtCenter)
        else:
            self._drawing.cancel()
            self.about.clear()
            self._show_weights([])
            self._show_derivations([])
            self._show_conditions(None)
        if wishes and not found.whole:
            self._answer_exactly(found, listed)

    def _answer_exactly(self, sample: Typology, listed: list[int]) -> None:
        """If no sampled language has the chosen outputs, the diagram shows what a ranking needs for them."""
        try:
            answer = together(sample, self.filter.wishes)
        except TooLarge as error:
            self.matching.setText(sentence(str(error)))
            return
        self.matching.setText(f"{self.filter.description()}. {wording.occurring(sample, listed, answer)}")
        if answer.ercs and not listed:
            self.about.setText("Any ranking that meets these conditions gives them.")
            self._drawing.start(jobs.draw_language, answer.ercs, lettering(sample.problem.constraints))

    def _choose(self, line: int) -> None:
        found = self.typology
        assert found
        self._chosen = language = self._listed[line]
        about = f"{wording.language(found, language)}."
        self.about.setText(f"{about} {wording.EXAMPLE_WEIGHTS}" if found.weights else about)
        self._show_weights(wording.weight_cells(found, language) if found.weights else [])
        self._show_derivations(found.winners[language].tolist() if found.derives else [])
        self._show_conditions(None)
        self.diagram.setVisible(bool(found.rankings[language]))
        if found.rankings[language]:
            self._drawing.start(
                jobs.draw_language, found.ercs(language), lettering(found.problem.constraints)
            )
        else:
            self._drawing.cancel()

    def _show_weights(self, rows: list[list[str]]) -> None:
        self.weights.show_rows(Rows(wording.WEIGHT_HEADS, len(rows), rows.__getitem__))

    def _show_derivations(self, winners: list[int]) -> None:
        found = self.typology
        assert found
        self.derivations.show_rows(
            Rows(["Derivation"], len(winners), lambda at: [found.mapping(at, winners[at])])
        )

    def _show_conditions(self, drawn: jobs.Drawn | None) -> None:
        assert self.typology
        self.diagram.show_drawn(drawn, self.typology.problem.constraints)

    def _make_target(self) -> None:
        found, language = self.typology, self._chosen
        if not self.current or found is None or language is None:
            return
        if self.controller.try_edit(
            "Choose Target Language", lambda each: with_target(each, found, language)
        ):
            advice = (
                "Press Play to learn it."
                if found.rankings[language]
                else "No ranking gives it, so choose a learner of weights, and press Play."
            )
            self.controller.told.emit(f"The data are now those of language {language + 1}. {advice}", False)
