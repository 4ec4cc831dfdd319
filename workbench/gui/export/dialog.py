"""File ▸ Export ▸ Tableaux for a Paper."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QDialog, QGridLayout, QHBoxLayout, QPushButton, QScrollArea, QWidget

from workbench.core.ot.document import OtDocument
from workbench.formats import export
from workbench.formats.catalogue import WRITERS, Format
from workbench.gui.export import paint
from workbench.gui.export.choices import Choices
from workbench.gui.export.clipboard import copy_text
from workbench.gui.export.preview import Candidates, Copied, Page, copied, preview
from workbench.gui.export.saving import ask_where, write_in_worker
from workbench.gui.tasks import Task
from workbench.gui.widgets.basic import Label, named, sentence
from workbench.render.tableau import View

_FORMATS = [each for each in WRITERS if each.draws_tableaux]
_COPIES = {"word": "Copy for &Word", "latex": "Copy as &LaTeX", "typst": "Copy as &Typst"}
_SETTLE_MS = 60  # Ticks and keys come in bursts.
_SHARE_OF_WINDOW = 0.92


class _Sheet(QWidget):
    """The page is white in the dark as well, as it will be in print."""

    image = QImage()

    def show_page(self, page: Page | None) -> None:
        self.image, self._page = QImage(), page  # The image only points at the page's pixels.
        if page:
            self.image = QImage(page.pixels, page.width, page.height, QImage.Format.Format_RGB32)
            self.image.setDevicePixelRatio(page.scale)
        self.setMinimumSize(self.image.deviceIndependentSize().toSize())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), Qt.GlobalColor.white)
            painter.drawImage(0, 0, self.image)


class ExportDialog(QDialog):
    """The earlier preview stays on show while a new one is drawn, but `current` is then false."""

    def __init__(self, window: QWidget, document: OtDocument, name: str, view: View, tableau: int) -> None:
        super().__init__(window)
        self.setWindowTitle("Tableaux for a Paper")
        self._document, self._name, self.current = document, name, False
        self.choices, self.sheet, self.message = Choices(document, view, tableau), _Sheet(), Label()
        self.format = named(QComboBox(), "File format")
        self.format.addItems([each.title for each in _FORMATS])
        self.copy_buttons = {format: QPushButton(text, autoDefault=False) for format, text in _COPIES.items()}
        self.export_button, close = (
            QPushButton("E&xport…", default=True),
            QPushButton("Close", autoDefault=False),
        )
        self._lay_out(close)
        self.resize(window.size() * _SHARE_OF_WINDOW)

        self._drawing, self._copying = Task(self), Task(self)
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._timer.timeout.connect(self._draw)
        self._drawing.produced.connect(self._receive)
        self._drawing.failed.connect(self._fail)
        self._copying.produced.connect(lambda results: self._put_on_clipboard(results[0]))
        self._copying.failed.connect(lambda message: self.message.setText(sentence(message)))
        for signal in (self.choices.changed, self.format.currentIndexChanged):
            signal.connect(self._redraw)
        for format, button in self.copy_buttons.items():
            button.clicked.connect(partial(self._copy, format))
        self.export_button.clicked.connect(self._export)
        close.clicked.connect(self.reject)
        self.finished.connect(self._drawing.cancel)
        self.message.setText("Drawing the preview…")
        self._timer.start()  # By then the dialog has its size.

    def _lay_out(self, close: QPushButton) -> None:
        self._scroller = scroller = named(QScrollArea(widgetResizable=True), "Preview")
        scroller.setWidget(self.sheet)
        buttons = QHBoxLayout()
        for button in self.copy_buttons.values():
            buttons.addWidget(button)
        buttons.addStretch()
        for widget in (Label("File format:", wrap=False), self.format, self.export_button, close):
            buttons.addWidget(widget)
        grid = QGridLayout(self)
        grid.addWidget(self.choices, 0, 0, 2, 1)
        grid.addWidget(scroller, 0, 1)
        grid.addWidget(self.message, 1, 1)
        grid.addLayout(buttons, 2, 0, 1, 2)
        grid.setRowStretch(0, 1)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 2)

    @property
    def _format(self) -> Format:
        return _FORMATS[self.format.currentIndex()]

    def _redraw(self) -> None:
        self.current = False
        self._drawing.cancel()
        self._timer.start()

    def _draw(self) -> None:
        choices, scroller = self.choices, self._scroller
        room = scroller.maximumViewportSize().width() - scroller.verticalScrollBar().sizeHint().width()
        self._drawing.start(
            preview,
            self._document,
            choices.view,
            self._format,
            choices.tableau,
            room,
            self.devicePixelRatio(),
        )

    def _receive(self, items: list[Candidates | Page]) -> None:
        for item in items:
            if isinstance(item, Candidates):
                self.choices.show_candidates(item)
            else:
                self._show(item, " ".join(item.notes))

    def _fail(self, message: str) -> None:
        self._show(None, sentence(message))

    def _show(self, page: Page | None, message: str) -> None:
        self.current = True
        self.sheet.show_page(page)
        self.message.setText(message)
        for button in (self.export_button, *self.copy_buttons.values()):
            button.setEnabled(page is not None)

    def _copy(self, format: str) -> None:
        self.message.setText("Copying…")
        self._copying.start(copied, self._document, self.choices.view, format)

    def _put_on_clipboard(self, result: Copied) -> None:
        copy_text(result.text, result.html)
        self.message.setText(" ".join(["Copied.", *result.notes]))

    def _export(self) -> None:
        if path := ask_where(self, f"{self._name} tableaux", self._format):
            write_in_worker(
                self, path, export, self._document, path, self._format.name, self.choices.view, paint
            )
            self.accept()
