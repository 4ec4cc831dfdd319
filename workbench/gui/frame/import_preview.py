"""The import preview: how a file is being read, with every choice open to change."""

import codecs
from contextlib import suppress
from dataclasses import replace

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from workbench.core.document import AnyDocument
from workbench.core.origin import RowChoice
from workbench.formats.choices import FOR_SCORING, KINDS, PRIORS, Ambiguous, Choices, doubts_in
from workbench.formats.preview import Preview, preview
from workbench.formats.sources import Place
from workbench.formats.tables.roles import SINGLE, Role
from workbench.gui.frame.role_sheet import COLUMN_ROLES, ROW_ROLES, RoleSheet
from workbench.gui.tasks import Task
from workbench.gui.widgets.basic import Banner, Heading, Label, named, sentence

_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp1250": "Central European (Windows)",
    "cp1257": "Baltic (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp949": "Korean",
}
_TITLES = {
    "sheet": "&Sheet",
    "kind": "&Holds",
    "encoding": "&Encoding",
    "language": "&Language",
    "priors": "&Third column",
}
_SHARE_OF_WINDOW = 0.85
_NOTE_LINES = 4


class ImportPreview(QDialog):
    """When it is accepted, `shown` has the choices and the document that they give."""

    def __init__(
        self, parent: QWidget, place: Place, first: Preview, onto: AnyDocument | None, slow: bool
    ) -> None:
        """A `slow` file is read again in the background."""
        super().__init__(parent)
        self.shown, self._place, self._onto, self._slow = first, place, onto, slow
        self._choices = first.choices
        self.setWindowTitle(f"Import Preview – {place.name}")
        self.resize(parent.size() * _SHARE_OF_WINDOW)
        self.banner, self.counts, self.sheet = Banner(), Heading(""), RoleSheet()
        self._task = Task(self)
        self._task.produced.connect(lambda results: self._show(results[0]))
        self._task.failed.connect(lambda message: self.banner.say(message, error=True))
        self.finished.connect(self._task.cancel)
        self.banner.close_button.hide()
        self.notes = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "What was assumed")
        self.notes.setFixedHeight(self.fontMetrics().lineSpacing() * (_NOTE_LINES + 1))
        self.boxes: dict[str, QComboBox] = {}
        self._labels: dict[str, Label] = {}
        top, self._roles = QHBoxLayout(), QWidget()
        for name, title in _TITLES.items():
            self._add_box(top, name, title).activated.connect(lambda _, name=name: self._choose(name))
        top.addStretch()
        roles = QHBoxLayout(self._roles)
        roles.setContentsMargins(0, 0, 0, 0)
        for name, titles, give in (
            ("column", COLUMN_ROLES, self._give_columns),
            ("row", ROW_ROLES, self._give_rows),
        ):
            box = self._add_box(roles, name, f"&{name.title()}")
            for role, title in titles.items():
                box.addItem(title, str(role))
            box.activated.connect(lambda _, box=box, give=give: give(box.currentData()))
        roles.addWidget(Label("Or click the heading of a column or a row.", faint=True), 1)
        self.sheet.column_role_chosen.connect(self._give_columns)
        self.sheet.row_role_chosen.connect(self._give_rows)
        self.sheet.selectionModel().currentChanged.connect(self._show_roles)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Open | standard.Cancel | standard.Reset)
        self.open_button = buttons.button(standard.Open)
        buttons.button(standard.Reset).clicked.connect(lambda: self._read(Choices()))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addLayout(top)
        for widget in (self.sheet, self._roles, self.banner, self.counts, self.notes, buttons):
            layout.addWidget(widget)
        # Only a button that is already in the dialog can become its default. Otherwise Reset would.
        self.open_button.setDefault(True)
        self._show(first)
        self.sheet.go_to_doubt()
        self.sheet.setFocus()

    def _add_box(self, row: QHBoxLayout, name: str, title: str) -> QComboBox:
        box, label = named(QComboBox(), title.replace("&", "")), Label(title, wrap=False)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        box.setPlaceholderText("Choose…")
        label.setBuddy(box)
        row.addWidget(label)
        row.addWidget(box)
        row.addSpacing(self.fontMetrics().height() // 2)
        self.boxes[name], self._labels[name] = box, label
        return box

    def _choose(self, name: str) -> None:
        """Roles belong to the sheet and the kind of data that they were chosen for."""
        choices = replace(self._choices, **{name: self.boxes[name].currentData()})
        if name == "sheet" or choices.kind in ("sentences", *FOR_SCORING):
            choices = replace(choices, columns=(), rows=(), language="")
        self._read(choices)

    def _give_columns(self, role: str) -> None:
        keys = [each.key for each in self.sheet.chosen_columns()]
        keys = keys[:1] if role in SINGLE else keys
        # Another column that had such a role gives it up, and the reader guesses afresh what that one holds.
        kept = [
            each
            for each in self._choices.columns
            if each[0] not in keys and not (role in SINGLE and each[1] == role)
        ]
        language = (
            self._choices.language
            if any(each.role is Role.LANGUAGE and each.key not in keys for each in self.shown.columns)
            else ""
        )
        self._read(replace(self._choices, columns=(*kept, *((key, role) for key in keys)), language=language))

    def _give_rows(self, role: str) -> None:
        chosen = [RowChoice(each.number, role, each.words) for each in self.sheet.chosen_rows()]
        numbers = {each.number for each in chosen}
        kept = [each for each in self._choices.rows if each.number not in numbers]
        self._read(replace(self._choices, rows=(*kept, *chosen)))

    def _read(self, choices: Choices) -> None:
        self._choices = choices
        if self._slow:
            self.counts.setText("Reading…")
            self.open_button.setEnabled(False)
            self._task.start(preview, self._place, choices, self._onto)
        else:
            self._show(preview(self._place, choices, self._onto))

    def _show(self, shown: Preview) -> None:
        self.shown, notes = shown, shown.imported.notes if shown.imported else ()
        doubts = doubts_in(notes)
        asked = shown.error.option if isinstance(shown.error, Ambiguous) else ""
        encoding = shown.encoding
        with suppress(LookupError):  # A workbook has none, and a project file may name any.
            encoding = codecs.lookup(encoding).name.replace("ascii", "utf-8")
        encodings = (
            _ENCODINGS if not encoding or encoding in _ENCODINGS else {encoding: encoding, **_ENCODINGS}
        )
        self._offer("sheet", {name: name for name in shown.sheets}, shown.sheet)
        self._offer("kind", KINDS if shown.kind in KINDS or shown.columns else {}, shown.kind)
        self._offer("encoding", encodings if encoding or asked == "encoding" else {}, encoding)
        self._offer("language", {name: name for name in shown.languages}, shown.choices.language)
        self._offer(
            "priors", PRIORS if asked == "priors" or shown.choices.priors else {}, shown.choices.priors
        )
        self.sheet.show_preview(shown)
        self._roles.setVisible(bool(shown.columns))
        self._show_roles()
        if shown.error:
            self.banner.say(str(shown.error).removeprefix(f"{self._place}: "), error=True)
        else:
            self.banner.say(" ".join(doubts))
        self.counts.setText(sentence(notes[0]) if notes else "Nothing can be read yet.")
        self.notes.setPlainText(" ".join(note for note in notes[1:] if note not in doubts))
        self.open_button.setEnabled(shown.imported is not None)

    def _offer(self, name: str, titles: dict[str, str], current: str) -> None:
        box = self.boxes[name]
        box.clear()
        for value, title in titles.items():
            box.addItem(title, value)
        box.setCurrentIndex(box.findData(current))
        for widget in (box, self._labels[name]):
            widget.setVisible(bool(titles))

    def _show_roles(self) -> None:
        current = self.sheet.currentIndex()
        if self.shown.columns and current.isValid():
            column, row = self.shown.columns[current.column()], self.shown.rows[current.row()]
            self._labels["column"].setText(f"&Column {column.letter} holds")
            self._labels["row"].setText(f"&Row {row.number} holds")
            for name, role in (("column", column.role), ("row", row.role)):
                self.boxes[name].setCurrentIndex(self.boxes[name].findData(str(role)))
