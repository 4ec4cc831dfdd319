"""The controls of the export dialog, which together make a `View`."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QHBoxLayout, QSpinBox, QWidget

from workbench.core.ot.document import OtDocument
from workbench.gui.export.preview import Candidates
from workbench.gui.widgets.basic import Heading, named, tool_button
from workbench.gui.widgets.ticks import Ticks
from workbench.render.tableau import MOST_CHOSEN_ROWS, MOST_ROWS, View, shown_input

_FIRST, _CONTENDERS, _ALL = _RULES = "The first", "Winners and contenders", "All candidates"
_VIOLATION, _COMPARATIVE, _COMBINATION = _STYLES = (
    "Violation: marks",
    "Comparative: W, L and e",
    "Combination: marks, W and L",
)
_LONGEST_INPUT = 12  # in a heading


class Choices(QWidget):
    changed = Signal()

    def __init__(self, document: OtDocument, view: View, tableau: int) -> None:
        """It starts from the view and the tableau that are on the screen."""
        super().__init__()
        self._pooled, self._order = view.pooled, document.grammar.hierarchy.order
        self._inputs = [shown_input(each.input) for each in document.problem.tableaux]
        self._picked: dict[int, frozenset[int]] = {}
        self._listed: Candidates | None = None
        self.tableaux, self.columns, self.rows = (
            Ticks("Tableaux", browsed=True),
            Ticks("Columns"),
            Ticks("Rows"),
        )
        self.tableaux.offer(self._inputs, [tableau])
        self.tableaux.view.setCurrentIndex(self.tableaux.view.model().index(tableau, 0))
        self.columns.offer(
            [document.constraints[each].label for each in self._order], range(len(self._order))
        )
        self.only_button = tool_button(
            "Only the Highlighted One", "", lambda: self.tableaux.choose([self.tableau])
        )
        self.rule = named(QComboBox(), "Rows of every tableau")
        self.rule.addItems(_RULES)
        self.rule.setToolTip("For every tableau. What is attested is shown wherever it stands.")
        self.count = named(QSpinBox(minimum=1, maximum=MOST_CHOSEN_ROWS, value=MOST_ROWS), "How many rows")
        self.style_box = named(QComboBox(), "Format of the tableaux")
        self.style_box.addItems(_STYLES)
        self.style_box.setCurrentText(_COMPARATIVE if view.comparative else _VIOLATION)
        self.lettered = QCheckBox("L&etter the candidates a., b., …")
        self.small_capitals = QCheckBox("&Small capitals for constraints")
        self.hasse = QCheckBox("Add the &Hasse diagram")
        self._lay_out()

        for signal in (
            self.tableaux.changed,
            self.tableaux.view.selectionModel().currentChanged,
            self.columns.changed,
            self.style_box.currentIndexChanged,
            *(box.toggled for box in (self.lettered, self.small_capitals, self.hasse)),
        ):
            signal.connect(self.changed)
        self.rule.activated.connect(self._follow_rule)
        self.count.valueChanged.connect(self._follow_rule)
        self.rows.changed.connect(self._pick)

    def _lay_out(self) -> None:
        rule = QHBoxLayout()
        rule.addWidget(self.rule, 1)
        rule.addWidget(self.count)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(self.tableaux, 0, 0)
        grid.addWidget(self.only_button, 1, 0)
        grid.addWidget(self.rows, 0, 1)
        grid.addLayout(rule, 1, 1)
        looks = (Heading("Format"), self.style_box, self.lettered, self.small_capitals, self.hasse)
        for row, widget in enumerate(looks, 2):
            grid.addWidget(widget, row, 1)
        grid.addWidget(self.columns, 2, 0, len(looks) + 1, 1)
        for row in (0, 2 + len(looks)):
            grid.setRowStretch(row, 1 if row else 2)

    @property
    def tableau(self) -> int:
        """This is the tableau whose rows are listed."""
        return self.tableaux.view.currentIndex().row()

    @property
    def view(self) -> View:
        rule, style = self.rule.currentText(), self.style_box.currentText()
        return View(
            comparative=style == _COMPARATIVE,
            combination=style == _COMBINATION,
            pooled=self._pooled,
            lettered=self.lettered.isChecked(),
            small_capitals=self.small_capitals.isChecked(),
            hasse=self.hasse.isChecked(),
            tableaux=tuple(sorted(self.tableaux.ticked)),
            columns=frozenset(self._order[each] for each in self.columns.ticked),
            most_rows=self.count.value() if rule == _FIRST else MOST_CHOSEN_ROWS,
            contenders=rule == _CONTENDERS,
            rows=dict(self._picked),
        )

    def show_candidates(self, listed: Candidates) -> None:
        self._listed = listed
        name = self._inputs[listed.tableau]
        self.rows.heading.setText(
            f"Rows of {name if len(name) <= _LONGEST_INPUT else name[:_LONGEST_INPUT] + '…'}"
        )
        self.rows.offer(listed.texts, (place for place, row in enumerate(listed.rows) if row in listed.shown))

    def _follow_rule(self) -> None:
        self._picked.clear()
        self.count.setEnabled(self.rule.currentText() == _FIRST)
        self.changed.emit()

    def _pick(self) -> None:
        if self._listed:
            self._picked[self._listed.tableau] = frozenset(
                self._listed.rows[each] for each in self.rows.ticked
            )
            self.changed.emit()
