"""The first thing a user sees: a place for their own data, their recent projects, and the examples."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from workbench.gui import theme
from workbench.gui.frame.cards import Card
from workbench.gui.widgets.basic import Heading, Label, tooltip
from workbench.project.examples import Example, examples

_ACROSS = 5
_MOST_RECENT = 6
_LONGEST_NAME = 200  # pixels
_THEORIES = {
    "ot": "Optimality Theory: learning a ranking",
    "parsifal": "Lparsifal: learning to parse",
    "phonotactics": "From a word list",
}
_PARADIGMS = "From paradigms: the workbench finds the underlying forms"
_DERIVATIONS = "In steps and in levels"
_WORDS, _EXERCISES = "From words: the workbench finds the candidates", "Exercises"


class DropZone(QWidget):
    """The whole window takes a dropped file. This shows the user that it does."""

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, painter = theme.colours(), QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colours.accent, 1.5, Qt.PenStyle.DashLine))
        painter.setBrush(colours.accent_wash)
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 8, 8)


class StartPage(QScrollArea):
    example_chosen = Signal(str)
    file_chosen = Signal(object)
    recovery_chosen = Signal(object)
    command_chosen = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(page := QWidget())  # Given a new parent later, every card would be styled twice.
        layout = QHBoxLayout(page)
        layout.setContentsMargins(18, 10, 18, 10)
        layout.setSpacing(18)
        self.cards: dict[str, Card] = {}
        self.buttons: dict[str, QPushButton] = {}
        layout.addLayout(self._own_work(), 2)
        layout.addLayout(self._examples(), 9)

    def _button(self, name: str, text: str) -> QPushButton:
        button = self.buttons[name] = QPushButton(text, autoDefault=True)
        button.clicked.connect(partial(self.command_chosen.emit, name))
        return button

    def _own_work(self) -> QVBoxLayout:
        column, title = QVBoxLayout(), Heading("Grammar Workbench", 1.4)
        column.setSpacing(6)
        title.setWordWrap(False)
        column.addWidget(title)
        column.addWidget(Label("Watch grammars being learned, and try your own.", faint=True))
        self.drop_zone = DropZone()
        inside, buttons = QVBoxLayout(self.drop_zone), QHBoxLayout()
        inside.setContentsMargins(12, 14, 12, 12)
        kinds = "Paradigms, words or tableaux from Excel, Word, OTSoft or Praat, or a corpus of sentences"
        for label in (Heading("Drop or paste your data", 1.1), Label(kinds)):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            inside.addWidget(label)
        buttons.addWidget(self._button("open", "Open…"))
        buttons.addWidget(self._button("paste", "Paste"))
        inside.addSpacing(4)
        inside.addLayout(buttons)
        column.addWidget(self.drop_zone)
        column.addWidget(self._button("new-paradigms", "New Paradigms"))
        column.addWidget(self._button("new-words", "New Words"))
        column.addWidget(self._button("new-phonotactics", "New Word List"))
        column.addWidget(self._button("new-ot", "New Tableaux"))
        column.addWidget(self._button("new-parsifal", "New Parsifal Language"))
        self._lists = QVBoxLayout()
        column.addLayout(self._lists)
        column.addStretch(1)
        return column

    def _examples(self) -> QGridLayout:
        """A section begins a new row, unless it fits in the rest of the last one."""
        titles = (
            _PARADIGMS,
            _THEORIES["phonotactics"],
            _WORDS,
            _DERIVATIONS,
            _THEORIES["ot"],
            _EXERCISES,
            _THEORIES["parsifal"],
        )
        sections: dict[str, list[Example]] = {title: [] for title in titles}
        for example in examples():
            kinds = {
                _DERIVATIONS: example.derivations,
                _PARADIGMS: example.paradigms,
                _WORDS: example.words,
                _EXERCISES: example.exercise,
            }
            section = next((title for title, fits in kinds.items() if fits), _THEORIES[example.kind])
            sections[section].append(example)
        grid, place = QGridLayout(), 0
        grid.setSpacing(6)
        for title, members in sections.items():
            if place % _ACROSS + len(members) > _ACROSS:
                place += -place % _ACROSS  # to the start of the next row
            row, column = divmod(place, _ACROSS)
            # Rows of headings and rows of cards alternate.
            grid.addWidget(Heading(title, 1.1), 2 * row, column, 1, _ACROSS - column)
            for example in members:
                card = self.cards[example.name] = Card(example.title, example.summary, example.picture)
                card.setToolTip(tooltip(f"Source: {example.source}"))
                card.clicked.connect(partial(self.example_chosen.emit, example.name))
                row, column = divmod(place, _ACROSS)
                grid.addWidget(card, 2 * row + 1, column)
                grid.setColumnStretch(column, 1)
                grid.setRowStretch(2 * row + 1, bool(example.picture))
                place += 1
        return grid

    def show_files(self, recent: Sequence[Path], recovered: Sequence[tuple[Path, str, str]]) -> None:
        """`recovered` gives each copy's file, its project's name, and when it was made."""
        while item := self._lists.takeAt(0):
            if widget := item.widget():
                widget.deleteLater()
        self.recovered = self._list("Recovered work", recovered, self.recovery_chosen.emit)
        self.recent = self._list(
            "Recent projects",
            [(path, path.name, "") for path in recent[:_MOST_RECENT]],
            self.file_chosen.emit,
        )

    def _list(
        self, title: str, files: Sequence[tuple[Path, str, str]], choose: Callable[[Path], None]
    ) -> list[Card]:
        cards = []
        if files:
            heading = Heading(title, 1.1)
            heading.setContentsMargins(0, 12, 0, 0)
            self._lists.addWidget(heading)
        for path, name, detail in files:
            short = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, _LONGEST_NAME)
            cards.append(Card(short, detail))
            cards[-1].setToolTip(tooltip(str(path)))
            cards[-1].clicked.connect(partial(choose, path))
            self._lists.addWidget(cards[-1])
        return cards
